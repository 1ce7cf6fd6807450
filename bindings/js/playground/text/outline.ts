// A shot file's values with their places. The C reader finds the tokens and judges the syntax; this
// only nests them, and goes on through a fault so that completion works in unfinished text.
import { readTokens } from "../engine/module.js";

export interface Span {
  start: number;
  end: number;
}

export interface Value extends Span {
  kind: "object" | "list" | "plain";
  /** Of a plain value. */
  plain?: unknown;
  items: Value[];
  /** Of an object's member. `bare` is what its name is matched by. */
  key?: Span & { name: string; bare: string };
  /** Where the comma after it is. */
  comma?: number;
}

export interface Outline {
  text: string;
  /** The start and the end of each token. What lies between tokens is blank, or a comment. */
  places: number[];
  wellFormed: boolean;
  /** A bracket that is never closed ends at infinity. */
  root: Value | undefined;
}

export function plainValue(token: string): unknown {
  try {
    return JSON.parse(token);
  } catch {
    return token;
  }
}

export function outline(text: string): Outline {
  const { places, wellFormed } = readTokens(text);
  const outside: Value = { start: 0, end: 0, kind: "list", items: [] };
  const open = [outside];
  let key: Value["key"];
  for (let i = 0; i < places.length; i += 2) {
    const [start, end] = [places[i], places[i + 1]];
    const first = text[start];
    const parent = open[open.length - 1];
    if (first === "}" || first === "]") {
      open.pop()!.end = end;
      key = undefined;
    } else if (first === ",") {
      Object.assign(parent.items.at(-1) ?? {}, { comma: start });
      key = undefined;
    } else if (text[places[i + 2]] === ":" && first === '"') {
      const name = String(plainValue(text.slice(start, end)));
      key = { start, end, name, bare: bare(name) };
    } else if (first !== ":") {
      const kind = first === "{" ? "object" : first === "[" ? "list" : "plain";
      const value: Value = { start, end, kind, items: [], key };
      key = undefined;
      parent.items.push(value);
      if (kind === "plain") {
        value.plain = plainValue(text.slice(start, end));
      } else {
        value.end = Infinity;
        open.push(value);
      }
    }
  }
  return { text, places, wellFormed, root: outside.items[0] };
}

const bare = (name: unknown) => String(name).toLowerCase().replace(/[ _-]/g, "");

/** Orbital matches names without case, spaces, hyphens or underscores. */
export const sameName = (a: unknown, b: unknown) => a === b || bare(a) === bare(b);

/** Follows keys and indices. */
export function find(from: Value | undefined, ...path: (string | number)[]): Value | undefined {
  let value = from;
  for (const step of path) {
    const wanted = value?.kind === "object" && bare(step);
    value =
      typeof step === "number"
        ? value?.items[step]
        : value?.items.find(({ key }) => key?.bare === wanted);
  }
  return value;
}

export const itemsOf = (from: Value | undefined, ...path: (string | number)[]): Value[] =>
  find(from, ...path)?.items ?? [];

/** A number in any of the ways that a file may give one; NaN for anything else. */
export function numberOf(value: Value | undefined): number {
  const word = typeof value?.plain === "string" ? value.plain : "";
  const [above, below = "1"] = word.split("/");
  return /^\W*inf/i.test(word)
    ? Infinity * (word.includes("-") ? -1 : 1)
    : word
      ? Number(above) / Number(below)
      : Number(value?.plain ?? NaN);
}

/** A vector given as a list, as {x, y, z} or as one number. */
export function numbersOf(value: Value, width: number): number[] {
  return [..."xyzw".slice(0, width)].map((name, i) =>
    numberOf(value.kind === "plain" ? value : find(value, value.kind === "list" ? i : name)),
  );
}

export const flagOf = (value: Value) =>
  ["true", "yes", "1"].some((word) => sameName(word, value.plain));
