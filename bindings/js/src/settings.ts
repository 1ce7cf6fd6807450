// Moves settings between objects and C structs, by the library's own field tables and enums.
import { flag, number, options, record, vector, wrongType } from "./check.js";
import { codes, OrbitalError } from "./error.js";
import type { Axes } from "./types.js";
import type { Wasm } from "./wasm.js";

// Values of orb_field_type.
const boolField = 4;
const axesField = 10;

const axesVectors = ["right", "up", "forward", "cameraUp", "cameraForward"] as const;

function camelCase(name: string): string {
  return name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
}

/** An orb_enum. */
export class Choices<Name extends string = string> {
  readonly #values = new Map<unknown, number>();
  readonly names: Name[] = [];

  constructor(wasm: Wasm, type: number) {
    for (let i = 0; wasm.c.web_enum_item(type, i); ++i) {
      const [value, name] = wasm.results;
      this.names[value] = wasm.text(name) as Name;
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

/** Checks the type of axes, and returns what writes them at an address. */
function axesWriter(wasm: Wasm, axes: unknown): (address: number) => void {
  const { c } = wasm;
  if (typeof axes === "string") {
    const preset = new Choices(wasm, c.orb_axes_preset_enum()).value(axes, "axes");
    return (address) => c.orb_axes_from_preset(address, preset);
  }
  const given = options(record(axes, "axes"), "axes", axesVectors);
  const vectors = axesVectors.map((name) => vector(given[name], `axes.${name}`, 3));
  return (address) =>
    vectors.forEach((numbers, i) => wasm.floats.set(numbers, c.web_axes_vector(address, i) >>> 2));
}

/** Copies axes to a slot, and returns its address. */
export function axesSlot(wasm: Wasm, axes: unknown): number {
  const { c } = wasm;
  const slot = c.web_slot();
  if (axes === undefined) {
    c.orb_axes_gltf(slot);
  } else {
    axesWriter(wasm, axes)(slot);
    wasm.check(c.orb_axes_check(slot));
  }
  return slot;
}

interface Field {
  address: number;
  type: number;
  width: number;
  choices: Choices | null;
}

/** An orb_table of numbers, vectors, flags, enums and axes. */
export class Table<Settings> {
  readonly #wasm: Wasm;
  readonly #table: number;
  readonly #fields = new Map<string, Field>();
  readonly #names: string[];

  constructor(wasm: Wasm, table: number) {
    this.#wasm = wasm;
    this.#table = table;
    for (let i = 0, address; (address = wasm.c.web_field(table, i)); ++i) {
      const [name, type, width, choices] = wasm.results;
      this.#fields.set(camelCase(wasm.text(name)), {
        address,
        type,
        width,
        choices: choices ? new Choices(wasm, choices) : null,
      });
    }
    this.#names = [...this.#fields.keys()];
  }

  /**
   * Returns a slot that holds checked settings: those given, laid over the defaults, or over the
   * present ones if `getPresent` is there to write them.
   */
  write(given: object, name: string, getPresent?: (address: number) => void): number {
    const { c } = this.#wasm;
    const writers = Object.entries(options(given, name, this.#names))
      .filter(([, value]) => value !== undefined)
      .map(([key, value]) => this.#writer(key, value));

    const next = c.web_slot();
    const present = getPresent ? c.web_slot() : 0;
    c.orb_table_defaults(this.#table, next);
    getPresent?.(next);
    getPresent?.(present);
    writers.forEach((write) => write(next));

    const status = c.web_check(this.#table, present, next);
    if (status !== 0) {
      const field = this.#wasm.text(this.#wasm.results[0]);
      const cause = this.#wasm.text(this.#wasm.results[1]);
      throw new OrbitalError(codes[status - 1], `${field} ${cause}`, camelCase(field));
    }
    return next;
  }

  read(owner: number): Settings {
    const entries = [...this.#fields].map(([name, field]) => [name, this.#value(field, owner)]);
    return Object.fromEntries(entries) as Settings;
  }

  #writer(name: string, value: unknown): (owner: number) => void {
    const { c } = this.#wasm;
    const { address, type, width, choices } = this.#fields.get(name)!;
    if (type === axesField) {
      const write = axesWriter(this.#wasm, value);
      return (owner) => write(c.web_field_at(address, owner));
    }
    const scalar = choices ? choices.value.bind(choices) : type === boolField ? flag : number;
    const [x, y = 0, z = 0, w = 0] = width > 1 ? vector(value, name, width) : [scalar(value, name)];
    return (owner) => c.web_field_write(address, c.web_field_at(address, owner), x, y, z, w);
  }

  #value({ address, type, width, choices }: Field, owner: number): unknown {
    const wasm = this.#wasm;
    const at = wasm.c.web_field_at(address, owner);
    if (type === axesField) {
      const vectors = axesVectors.map((name, i) => [
        name,
        wasm.read(wasm.c.web_axes_vector(at, i), 3),
      ]);
      return Object.fromEntries(vectors) as Axes;
    }
    wasm.c.web_field_read(address, at);
    const first = wasm.results[0];
    if (width > 1) {
      return [...wasm.results.subarray(0, width)];
    }
    return choices ? choices.names[first] : type === boolField ? first !== 0 : first;
  }
}
