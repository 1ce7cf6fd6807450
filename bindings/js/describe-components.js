// Prints the TypeScript types of every component's settings, from the tables in a WebAssembly module.
import { readFileSync } from "node:fs";

const nothing = new Proxy({}, { get: () => () => 0 });
const module = new WebAssembly.Module(readFileSync(process.argv[2] ?? ""));
const { exports } = new WebAssembly.Instance(module, {
  wasi_snapshot_preview1: nothing,
  env: nothing,
});
const c = /** @type {Record<string, (...numbers: number[]) => number>} */ (exports);
const memory = /** @type {WebAssembly.Memory} */ (exports.memory);

// Values of orb_field_fact, orb_field_type and the ORB_FLAG_ bits.
const fact = { type: 0, unit: 1, flags: 2, width: 4 };
const kind = { bool: 4, axes: 10 };
const flag = { live: 1, target: 16, list: 32, onlyTied: 128 };
// In the order of orb_unit.
const units = ["", "", "seconds", "radians", "radians a second", "lengths a second", "hertz"];

/** @param {number} address */
function text(address) {
  const bytes = new Uint8Array(memory.buffer, address);
  return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
}

/** @param {(index: number) => number} at */
function listed(at) {
  const items = [];
  for (let item; (item = at(items.length));) items.push(item);
  return items;
}

/** @param {number} choices */
function union(choices) {
  const value = c.malloc(4);
  const names = [];
  while (c.orb_enum_value_at(choices, names.length, value)) {
    const name = c.orb_enum_name(choices, new Int32Array(memory.buffer, value, 1)[0]);
    names.push(JSON.stringify(text(name)));
  }
  return names.join(" | ");
}

/** @param {number} field @param {boolean} given @param {string} indent @returns {string} */
function valueType(field, given, indent) {
  const width = c.orb_field_describe(field, fact.width);
  if (c.orb_field_table(field)) return struct(c.orb_field_table(field), given, indent);
  if (c.orb_field_choices(field)) return union(c.orb_field_choices(field));
  if (width === 1)
    return c.orb_field_describe(field, fact.type) === kind.bool ? "boolean" : "number";
  const vector = (width === 4 ? "Quat" : `Vec${width}`) + (given ? "Like" : "");
  const flags = given ? c.orb_field_describe(field, fact.flags) : 0;
  if (flags & flag.onlyTied) return "WorldNode | null";
  return flags & flag.target ? `${vector} | WorldNode` : vector;
}

/** @param {number} table @param {boolean} given @param {string} indent @returns {string} */
function struct(table, given, indent, first = "") {
  const inner = `${indent}  `;
  const members = listed((i) => c.orb_table_field_at(table, i))
    .filter((field) => c.orb_field_describe(field, fact.type) !== kind.axes)
    .map((field) => {
      const name = text(c.orb_field_name(field)).replace(/_(.)/g, (_, next) => next.toUpperCase());
      const flags = c.orb_field_describe(field, fact.flags);
      const unit = units[c.orb_field_describe(field, fact.unit)];
      const notes = [text(c.orb_field_help(field)).replace(/\.$/, ""), unit && `In ${unit}`];
      notes.push(flags & flag.live || c.orb_field_table(field) ? "" : "Only `retune` changes it");
      const one = valueType(field, given, inner);
      const type = flags & flag.list ? `${given ? "ReadonlyArray" : "Array"}<${one}>` : one;
      const member = given ? `${name}?: ${type} | undefined` : `${name}: ${type}`;
      return `${inner}/** ${notes.filter(Boolean).join(". ")}. */\n${inner}${member};\n`;
    });
  return `{\n${first}${members.join("")}${indent}}`;
}

/** @param {boolean} given */
function components(given) {
  const target = given ? "    target?: WorldNode | Vec3Like | null | undefined;\n" : "";
  const types = listed(c.orb_builtin_type_at).map((type) => {
    const settings = struct(c.orb_type_settings(type), given, "  ", target);
    return `  /** ${text(c.orb_type_help(type))} */\n  "${text(c.orb_type_name(type))}": ${settings};\n`;
  });
  return `{\n${types.join("")}}`;
}

const body = `/** Each type of component, and its settings as they are read. */
export interface ComponentSettings ${components(false)}

/** The same as they are given: any may be left out, and a target may be a node. */
export interface ComponentOptions ${components(true)}

export type ComponentType = keyof ComponentSettings;`;
const vectors = [...new Set(body.match(/\b(Vec[23]|Quat)(Like)?\b/g))].sort();
console.log(`import type { ${vectors.join(", ")} } from "../types.js";`);
console.log(`import type { WorldNode } from "../world-node.js";\n\n${body}`);
