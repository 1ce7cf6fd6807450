// Checks of type, which C cannot make. They leave values for C to judge, where it can name them.
import { OrbitalError } from "./error.js";

function describe(value: unknown): string {
  if (typeof value === "string") {
    return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}...` : value);
  }
  if (typeof value === "function" || (typeof value === "object" && value !== null)) {
    const kind = Object.prototype.toString.call(value).slice("[object ".length, -1);
    return isList(value) ? `${kind}(${value.length})` : kind;
  }
  return typeof value === "bigint" ? `${value}n` : String(value);
}

export function wrongType(name: string, wanted: string, value: unknown): TypeError {
  return new TypeError(`${name} must be ${wanted}, not ${describe(value)}`);
}

export function number(value: unknown, name: string): number {
  if (typeof value !== "number") {
    throw wrongType(name, "a number", value);
  }
  return value;
}

/** Refuses NaN, and numbers too large for a float. */
export function finiteNumbers<Numbers extends number[]>(numbers: Numbers, name: string): Numbers {
  for (let i = 0; i < numbers.length; ++i) {
    if (!Number.isFinite(Math.fround(numbers[i]))) {
      throw new OrbitalError("not-finite", `${name}: a value is not finite`, name);
    }
  }
  return numbers;
}

export const finite = (value: unknown, name: string) =>
  finiteNumbers([number(value, name)], name)[0];

/** For a limit that C would refuse without a name. `rule` follows the word "must". */
export function checkRange(within: boolean, name: string, rule: string): void {
  if (!within) {
    throw new OrbitalError("out-of-range", `${name} must ${rule}`, name);
  }
}

/** WebAssembly would silently round or wrap any other. */
export function integer(
  value: unknown,
  name: string,
  low = -(2 ** 31),
  high = 2 ** 31 - 1,
): number {
  const given = number(value, name);
  if (!Number.isInteger(given) || given < low || given > high) {
    throw new RangeError(`${name} must be a whole number from ${low} to ${high}, not ${given}`);
  }
  return given;
}

export function flag(value: unknown, name: string): number {
  if (typeof value !== "boolean") {
    throw wrongType(name, "true or false", value);
  }
  return Number(value);
}

export function string(value: unknown, name: string): string {
  if (typeof value !== "string") {
    throw wrongType(name, "a string", value);
  }
  return value;
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

export function record(value: unknown, name: string): Record<string, unknown> {
  if (typeof value !== "object" || value === null || isList(value)) {
    throw wrongType(name, "an object", value);
  }
  return value as Record<string, unknown>;
}

/** Refuses a misspelt option, which would otherwise do nothing. */
export function options<T extends object>(value: T, name: string, known: readonly string[]): T {
  for (const key of Object.keys(record(value, name))) {
    if (!known.includes(key)) {
      throw new TypeError(`${name} has no ${describe(key)}; choose from: ${known.join(", ")}`);
    }
  }
  return value;
}

/** A copy of a vector's `width` numbers. */
export function vector(value: unknown, name: string, width: number): number[] {
  // An array that is made whole is several times faster than one that grows.
  if (Array.isArray(value) && value.length === width && width > 2) {
    const { 0: x, 1: y, 2: z } = value as unknown[];
    const w: unknown = width === 4 ? value[3] : 0;
    if (
      typeof x === "number" &&
      typeof y === "number" &&
      typeof z === "number" &&
      typeof w === "number"
    ) {
      return width === 4 ? [x, y, z, w] : [x, y, z];
    }
  }
  const list = isList(value);
  if (list ? value.length !== width : typeof value !== "object" || !value || !("x" in value)) {
    throw wrongType(name, `${width} numbers`, value);
  }
  const numbers: number[] = [];
  for (let i = 0; i < width; ++i) {
    const item = list ? value[i] : (value as Record<string, unknown>)["xyzw"[i]];
    if (typeof item !== "number") {
      throw wrongType(list ? `${name}[${i}]` : `${name}.${"xyzw"[i]}`, "a number", item);
    }
    numbers.push(item);
  }
  return numbers;
}
