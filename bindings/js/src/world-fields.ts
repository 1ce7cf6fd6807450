// Moves a component's settings between objects and C, by path, for any table.
import { flag, number, options, vector, wrongType } from "./check.js";
import { codes, OrbitalError } from "./error.js";
import { camelCase, Fact, fieldsOf, FieldType, Flag, type Field } from "./settings.js";
import { c, wasm } from "./world-module.js";

/** What a component's options ask for, once their types are checked. Paths are C's. */
export interface Edits {
  lengths: [path: string, length: number][];
  values: [path: string, numbers: number[]][];
  /** For each point that can follow a node: the node, or null if it was given as a point. */
  ties: [path: string, node: object | null][];
}

const has = (field: Field, bit: Flag) =>
  (c.orb_field_describe(field.address, Fact.flags) & bit) !== 0;
const ownName = (field: Field) => wasm.text(c.orb_field_name(field.address));
// The world's axes stand in for a component's own.
const settable = (fields: Field[]) => fields.filter(({ type }) => type !== FieldType.axes);
// A field that is only ever tied to a node, such as `lock`, has no value of its own.
const readable = (fields: Field[]): Field[] =>
  settable(fields).filter((field) => !has(field, Flag.onlyTied));

/** Throws what an orb_fault says, in JavaScript's names, unless the status is ORB_OK. */
export function checkFault(status: number, type: string, getFault: (fault: number) => void): void {
  if (status !== 0) {
    const fault = wasm.slot();
    getFault(fault);
    const [field, cause] = [fault, fault + 4].map((at) => camelCase(wasm.text(wasm.int(at))));
    // three.js has its field of view in degrees.
    const hint = /fov$/i.test(field) && cause.includes("above its") ? " (it is in radians)" : "";
    const message = `${type}: ${field ? `${field} ${cause}` : cause}${hint}`;
    throw new OrbitalError(codes[status - 1], message, field || undefined);
  }
}

/** One type of component. */
export class Kind {
  readonly #table: number;
  readonly #fields: Field[];

  constructor(
    readonly name: string,
    type: number,
  ) {
    this.#table = c.orb_type_settings(type);
    this.#fields = fieldsOf(wasm, this.#table);
  }

  /** `target`, which every type has, is left to the caller. */
  edits(given: object, isNode: (value: unknown) => value is object): Edits {
    const edits: Edits = { lengths: [], values: [], ties: [] };
    // A point in a list's item is tied by the item's path.
    const item = (field: Field, value: unknown, path: string, tiePath: string): void => {
      const name = camelCase(path);
      if (field.width === 0) {
        return struct(field.fields, value as object, path, has(field, Flag.list));
      }
      if (has(field, Flag.target)) {
        edits.ties.push([tiePath, isNode(value) ? value : null]);
        if (isNode(value) || (has(field, Flag.onlyTied) && value === null)) {
          return;
        }
        if (has(field, Flag.onlyTied)) {
          throw wrongType(name, "a node, or null", value);
        }
      }
      const scalar =
        field.type === FieldType.bool ? flag : (field.choices?.value.bind(field.choices) ?? number);
      edits.values.push([
        path,
        field.width > 1 ? vector(value, name, field.width) : [scalar(value, name)],
      ]);
    };
    const struct = (all: Field[], owner: object, prefix: string, listed: boolean): void => {
      const fields = settable(all);
      const names = fields.map(({ name }) => name);
      options(owner, camelCase(prefix) || this.name, prefix ? names : ["target", ...names]);
      for (const field of fields) {
        const value = (owner as Record<string, unknown>)[field.name];
        if (value === undefined) {
          continue;
        }
        const path = (prefix && `${prefix}.`) + ownName(field);
        if (!has(field, Flag.list)) {
          item(field, value, path, listed ? prefix : path);
        } else if (Array.isArray(value)) {
          edits.lengths.push([path, value.length]);
          [...value].forEach((one, i) => item(field, one, `${path}[${i}]`, `${path}[${i}]`));
        } else {
          throw wrongType(camelCase(path), "an array", value);
        }
      }
    };
    struct(this.#fields, given, "", false);
    return edits;
  }

  /** Gives `use` the defaults, or what `fill` writes, with the edits laid over them. */
  withDef<Result>(
    edits: Edits,
    fill: ((def: number, size: number) => void) | null,
    use: (def: number, size: number) => Result,
  ): Result {
    return this.#withSettings(fill, (settings) => {
      const check = (status: number) =>
        checkFault(status, this.name, (fault) => c.orb_settings_fault(fault, settings));
      for (const [path, length] of edits.lengths) {
        check(wasm.borrow(path, (at) => c.orb_settings_set_length(settings, at, length)));
      }
      for (const [path, numbers] of edits.values) {
        wasm.borrow(path, (at) => {
          const slot = wasm.slot();
          const doubles = new Float64Array(wasm.bytes.buffer, slot, numbers.length);
          check(c.orb_settings_get_field(settings, at, slot, numbers.length));
          // What was read may be given back, even a 0 that stands for "none" and cannot be set.
          if (numbers.some((item, i) => item !== doubles[i])) {
            doubles.set(numbers);
            check(c.orb_settings_set_field(settings, at, slot, numbers.length));
          }
        });
      }
      return use(c.orb_settings_data(settings), c.orb_table_size(this.#table));
    });
  }

  /** What `fill` writes, as an object. */
  read(fill: (def: number, size: number) => void): unknown {
    return this.#withSettings(fill, (settings) => {
      const item = ({ type, width, choices, fields }: Field, path: string): unknown => {
        if (width === 0) {
          return struct(fields, `${path}.`);
        }
        const slot = wasm.slot();
        wasm.check(wasm.borrow(path, (at) => c.orb_settings_get_field(settings, at, slot, width)));
        const numbers = [...new Float64Array(wasm.bytes.buffer, slot, width)];
        const [first] = numbers;
        return width > 1
          ? numbers
          : type === FieldType.bool
            ? !!first
            : (choices?.names[first] ?? first);
      };
      const member = (field: Field, path: string): unknown => {
        if (!has(field, Flag.list)) {
          return item(field, path);
        }
        const length = wasm.create((result) =>
          wasm.borrow(path, (at) => c.orb_settings_get_length(settings, at, result)),
        );
        return Array.from({ length }, (_, i) => item(field, `${path}[${i}]`));
      };
      const struct = (fields: Field[], prefix: string): unknown =>
        Object.fromEntries(
          readable(fields).map((field) => [field.name, member(field, prefix + ownName(field))]),
        );
      return struct(this.#fields, "");
    });
  }

  #withSettings<Result>(
    fill: ((def: number, size: number) => void) | null,
    use: (settings: number) => Result,
  ): Result {
    const settings = wasm.create((result) => c.orb_settings_create(this.#table, 0, result));
    try {
      fill?.(c.orb_settings_data(settings), c.orb_table_size(this.#table));
      return use(settings);
    } finally {
      c.orb_settings_destroy(settings);
    }
  }
}

const kinds = new Map<unknown, Kind>();
for (let type; (type = c.orb_builtin_type_at(kinds.size));) {
  const name = wasm.text(c.orb_type_name(type));
  kinds.set(name, new Kind(name, type));
}

export const typeNames = [...kinds.keys()] as string[];

export function kindOf(type: unknown): Kind {
  const kind = kinds.get(type);
  if (!kind) {
    throw wrongType("type", `one of "${typeNames.join('", "')}"`, type);
  }
  return kind;
}
