// The field tables, for editors of shot files.
import { Choices } from "./settings.js";
import { c, wasm } from "./shot-module.js";

// In the order of orb_field_type and orb_unit.
const types = [
  "number",
  "number",
  "integer",
  "integer",
  "boolean",
  "choice",
  "vector",
  "vector",
  "vector",
  "object",
  null,
] as const;
const units = [
  "none",
  "length",
  "seconds",
  "degrees",
  "degrees-per-second",
  "length-per-second",
  "hertz",
  "screen",
  "millimetres",
] as const;

/** A field as a shot file has it: its key is in snake case, and its angles are in degrees. */
export interface FieldInfo {
  name: string;
  /** A "target" is a node's name or a point. */
  type: "number" | "integer" | "boolean" | "choice" | "vector" | "target" | "object" | "list";
  unit: (typeof units)[number];
  help: string;
  /** Null for an object or a list. */
  default: number | number[] | boolean | string | null;
  /** Of each number in it; infinite where there is none. The bound itself may be refused. */
  minimum: number;
  maximum: number;
  /** Whether it may be given keys. */
  keyable: boolean;
  /** Empty unless it is a choice. */
  choices: { name: string; label: string }[];
}

export interface ShotTables {
  components: { name: string; help: string; fields: FieldInfo[] }[];
  /** The fields of an entry in `blends`, beside `from` and `to`. */
  rule: FieldInfo[];
}

const optionalText = (address: number) => (address ? wasm.text(address) : "");

function choicesOf(type: number): FieldInfo["choices"] {
  return new Choices(wasm, type).names.flatMap((name, value) => ({
    name,
    label: optionalText(c.orb_enum_label(type, value)),
  }));
}

/** Describes the field that web_field has just listed. Null for axes, which files leave out. */
function describe(field: number, defaults: number): FieldInfo | null {
  const [name, typeValue, width, enumAddress] = wasm.results;
  const plainType = types[typeValue];
  if (plainType === null) {
    return null;
  }
  c.web_field_details(field);
  const [help, unitValue, minimum, maximum, live, list, target] = wasm.results;
  const type = list ? "list" : target ? "target" : plainType;
  const unit = units[unitValue];
  // A float has six sure digits: more would show 50 degrees as 49.999999.
  const inFile = (value: number) =>
    Number((unit.startsWith("degrees") ? c.orb_degrees(value) : value).toPrecision(6));

  let initial: FieldInfo["default"] = null;
  if (type !== "list" && type !== "object") {
    c.web_field_read(field, c.web_field_at(field, defaults));
    const numbers = [...wasm.results.subarray(0, width)].map(inFile);
    const [first] = numbers;
    initial = width > 1 ? numbers : type === "boolean" ? first !== 0 : first;
    initial = type === "choice" ? new Choices(wasm, enumAddress).names[first] : initial;
  }
  return {
    name: wasm.text(name),
    type,
    unit,
    help: optionalText(help),
    default: initial,
    minimum: inFile(minimum),
    maximum: inFile(maximum),
    keyable: live !== 0,
    choices: enumAddress ? choicesOf(enumAddress) : [],
  };
}

function fieldsOf(table: number): FieldInfo[] {
  const defaults = wasm.allocate(c.web_table_size(table));
  c.orb_table_defaults(table, defaults);
  const fields = [];
  for (let field; (field = c.web_field(table, fields.length));) {
    fields.push(describe(field, defaults));
  }
  c.web_free(defaults);
  return fields.filter((field) => field !== null);
}

/** Every component type and its fields, from the tables that the library itself checks with. */
export function shotTables(): ShotTables {
  const components: ShotTables["components"] = [];
  for (let table; (table = c.web_component_type(components.length));) {
    const [name, help] = wasm.results;
    components.push({ name: wasm.text(name), help: optionalText(help), fields: fieldsOf(table) });
  }
  return { components, rule: fieldsOf(c.orb_rule_table()) };
}
