// Moves settings between objects and C structs, by the library's own field tables and enums.
import { flag, number, options, record, vector, wrongType } from "./check.js";
import { codes, OrbitalError } from "./error.js";
import { slotBytes, type Wasm } from "./wasm.js";

/** Values of orb_field_type. */
export const enum FieldType {
  float,
  double,
  int,
  uint,
  bool,
  choice,
  vec2,
  vec3,
  quat,
  struct,
  axes,
}

/** Values of orb_field_fact. */
export const enum Fact {
  type,
  unit,
  flags,
  offset,
  width,
  minimum = 6,
  maximum,
}

/** The ORB_FLAG_ bits. */
export const enum Flag {
  live = 1,
  target = 16,
  list = 32,
  onlyTied = 128,
}

// An orb_axes is these five vectors and no more.
const axesVectors = ["right", "up", "forward", "cameraUp", "cameraForward"] as const;

export function camelCase(name: string): string {
  return name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
}

/** An orb_enum. */
export class Choices<Name extends string = string> {
  readonly #values = new Map<unknown, number>();
  readonly names: Name[] = [];

  constructor(wasm: Wasm, type: number) {
    const item = wasm.slot();
    for (let i = 0; wasm.c.orb_enum_value_at(type, i, item); ++i) {
      const value = wasm.int(item);
      this.names[value] = wasm.text(wasm.c.orb_enum_name(type, value)) as Name;
      this.#values.set(this.names[value], value);
    }
  }

  value(choice: unknown, name: string): number {
    const value = this.#values.get(choice);
    if (value === undefined) {
      throw wrongType(name, `one of ${this.names.map((text) => `"${text}"`).join(", ")}`, choice);
    }
    return value;
  }
}

/** A row of an orb_table. */
export interface Field {
  address: number;
  /** In camel case. */
  name: string;
  type: FieldType;
  offset: number;
  width: number;
  choices: Choices | null;
  /** Of a struct or axes. */
  fields: Field[];
}

export function fieldsOf(wasm: Wasm, table: number): Field[] {
  const { c } = wasm;
  const fields: Field[] = [];
  for (let address; table && (address = c.orb_table_field_at(table, fields.length));) {
    const choices = c.orb_field_choices(address);
    fields.push({
      address,
      name: camelCase(wasm.text(c.orb_field_name(address))),
      type: c.orb_field_describe(address, Fact.type),
      offset: c.orb_field_describe(address, Fact.offset) | 0,
      width: c.orb_field_describe(address, Fact.width) | 0,
      choices: choices ? new Choices(wasm, choices) : null,
      fields: fieldsOf(wasm, c.orb_field_table(address)),
    });
  }
  return fields;
}

/** The bytes of a struct that is to pass through slots. */
function slotSize(wasm: Wasm, table: number): number {
  const size = wasm.c.orb_table_size(table);
  if (size > slotBytes) {
    throw new Error("a struct has outgrown its slot");
  }
  return size;
}

/** Where each field is in its struct, in bytes, by paths such as "lens.nearClip". */
export function layout<Path extends string>(wasm: Wasm, table: number): Record<Path, number> {
  slotSize(wasm, table);
  const places = (fields: Field[], prefix: string, start: number): [string, number][] =>
    fields.flatMap(({ name, offset, fields: inner }) => [
      [prefix + name, start + offset],
      ...places(inner, `${prefix}${name}.`, start + offset),
    ]);
  return Object.fromEntries(places(fieldsOf(wasm, table), "", 0)) as Record<Path, number>;
}

/** The value of a field that is no list, in the struct at `owner`. */
export function readField(wasm: Wasm, field: Field, owner: number): unknown {
  const { type, width, choices, fields } = field;
  const at = (owner >>> 0) + field.offset;
  if (width !== 1) {
    return width ? wasm.read(at, width) : readFields(wasm, fields, at);
  }
  switch (type) {
    case FieldType.double:
      return new Float64Array(wasm.bytes.buffer, at, 1)[0];
    case FieldType.int:
      return wasm.int(at);
    case FieldType.uint:
      return wasm.int(at) >>> 0;
    case FieldType.bool:
      return wasm.bytes[at] !== 0;
    default:
      return choices ? choices.names[wasm.int(at)] : wasm.floats[at >>> 2];
  }
}

function readFields(wasm: Wasm, fields: Field[], owner: number): unknown {
  return Object.fromEntries(fields.map((field) => [field.name, readField(wasm, field, owner)]));
}

/** Checks the type of axes, and returns what writes them at an address. */
function axesWriter(wasm: Wasm, axes: unknown): (address: number) => void {
  const { c } = wasm;
  if (typeof axes === "string") {
    const preset = new Choices(wasm, c.orb_axes_preset_enum()).value(axes, "axes");
    return (address) => c.orb_axes_from_preset(address, preset);
  }
  const given = options(record(axes, "axes"), "axes", axesVectors);
  const vectors = axesVectors.map((name) => vector(given[name], `axes.${name}`, 3));
  return (address) => wasm.write(address, vectors.flat());
}

/** Copies axes to a slot, and returns its address. */
export function axesSlot(wasm: Wasm, axes: unknown): number {
  const { c } = wasm;
  const slot = wasm.slot();
  if (axes === undefined) {
    c.orb_axes_gltf(slot);
  } else {
    axesWriter(wasm, axes)(slot);
    wasm.check(c.orb_axes_check(slot));
  }
  return slot;
}

export const axesFloats = 3 * axesVectors.length;

/** The floats of checked axes. */
export function axesNumbers(wasm: Wasm, axes: unknown): number[] {
  return wasm.read(axesSlot(wasm, axes), axesFloats);
}

/** Checks the type of a field's value, and returns what writes it at an address. */
function fieldWriter(wasm: Wasm, field: Field, value: unknown): (address: number) => void {
  const { name, type, width, choices } = field;
  if (type === FieldType.axes) {
    return axesWriter(wasm, value);
  }
  if (width > 1) {
    const numbers = vector(value, name, width);
    return (at) => wasm.write(at, numbers);
  }
  if (type === FieldType.bool) {
    const bit = flag(value, name);
    return (at) => (wasm.bytes[at] = bit);
  }
  const x = choices ? choices.value(value, name) : number(value, name);
  if (type === FieldType.double) {
    return (at) => (new Float64Array(wasm.bytes.buffer, at, 1)[0] = x);
  }
  const whole = choices || type === FieldType.int || type === FieldType.uint;
  return (at) => ((whole ? wasm.ints : wasm.floats)[at >>> 2] = x);
}

/** An orb_table of numbers, vectors, flags, enums and axes. */
export class Table<Settings> {
  readonly #wasm: Wasm;
  readonly #table: number;
  readonly #size: number;
  readonly #fields: Field[];
  readonly #names: string[];
  // Two orb_settings, for the library to compare and check.
  readonly #next: number;
  readonly #present: number;

  constructor(wasm: Wasm, table: number) {
    this.#wasm = wasm;
    this.#table = table;
    this.#size = slotSize(wasm, table);
    this.#fields = fieldsOf(wasm, table);
    this.#names = this.#fields.map(({ name }) => name);
    const create = (result: number) => wasm.c.orb_settings_create(table, 0, result);
    this.#next = wasm.create(create);
    this.#present = wasm.create(create);
  }

  /**
   * Returns the address of checked settings: those given, laid over the defaults, or over the
   * present ones if `getPresent` is there to write them. They are in a slot.
   */
  write(given: object, name: string, getPresent?: (address: number) => void): number {
    const wasm = this.#wasm;
    const { c } = wasm;
    const writers = [];
    for (const key of Object.keys(options(given, name, this.#names))) {
      const value = (given as Record<string, unknown>)[key];
      if (value !== undefined) {
        const field = this.#fields[this.#names.indexOf(key)];
        writers.push({ offset: field.offset, write: fieldWriter(wasm, field, value) });
      }
    }

    const next = c.orb_settings_data(this.#next);
    if (getPresent) {
      getPresent(next);
      wasm.move(c.orb_settings_data(this.#present), next, this.#size);
    } else {
      c.orb_table_defaults(this.#table, next);
    }
    writers.forEach(({ offset, write }) => write(next + offset));

    const status = c.orb_settings_check(this.#next, getPresent ? this.#present : 0);
    if (status !== 0) {
      const fault = wasm.slot();
      c.orb_settings_fault(fault, this.#next);
      const [field, cause] = [fault, fault + 4].map((at) => wasm.text(wasm.int(at)));
      throw new OrbitalError(codes[status - 1], `${field} ${cause}`, camelCase(field));
    }
    return wasm.copy(next, this.#size);
  }

  read(owner: number): Settings {
    return readFields(this.#wasm, this.#fields, owner) as Settings;
  }
}
