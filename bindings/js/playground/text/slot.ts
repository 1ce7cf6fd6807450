// A place for a value in the text, which may still be empty. Its edits leave the rest as it was typed.
import { find, type Outline, type Span, type Value } from "./outline.js";

export interface Edit extends Span {
  text: string;
}

/** The edits must not overlap. */
export function apply(text: string, edits: readonly Edit[]): string {
  let result = "";
  let done = 0;
  for (const edit of [...edits].sort((a, b) => a.start - b.start)) {
    result += text.slice(done, edit.start) + edit.text;
    done = edit.end;
  }
  return result + text.slice(done);
}

const startOf = (value: Value) => value.key?.start ?? value.start;
const cut = (start: number, end: number): Edit => ({ start, end, text: "" });
const indented = (json: string, indent: string) => json.replaceAll("\n", `\n${indent}`);

export class Slot {
  private constructor(
    readonly text: string,
    readonly value: Value | undefined,
    readonly parent: Slot | undefined,
    readonly step: string | number,
  ) {}

  static root({ text, root }: Outline): Slot {
    return new Slot(text, root, undefined, "");
  }

  /** A member or an item. */
  at(step: string | number): Slot {
    return new Slot(this.text, find(this.value, step), this, step);
  }

  get items(): Slot[] {
    return this.value?.kind === "list" ? this.value.items.map((_, i) => this.at(i)) : [];
  }

  /** The same for the same place in a later text. */
  get id(): string {
    return this.parent ? `${this.parent.id}/${this.step}` : "";
  }

  /** The value as it was typed. */
  get source(): string | undefined {
    return this.value && this.text.slice(this.value.start, this.value.end);
  }

  /** The value, if it is text in quotes. */
  get word(): string | undefined {
    return typeof this.value?.plain === "string" ? this.value.plain : undefined;
  }

  set(json: string): Edit[] {
    const { value, parent, step } = this;
    if (value) {
      return [{ start: value.start, end: value.end, text: indented(json, this.#indent(value)) }];
    }
    return typeof step === "number" ? parent!.insert(json) : parent!.#add(`"${step}": ${json}`);
  }

  /** Puts an item in a list: before `index`, or at its end. */
  insert(json: string, index = Infinity): Edit[] {
    if (this.value?.kind !== "list" || this.value.items.length === 0) {
      return this.set(json[0] === "{" ? `[\n  ${indented(json, "  ")}\n]` : `[${json}]`);
    }
    const next = this.value.items[index];
    if (!next) {
      return this.#after(this.value.items.at(-1)!, json);
    }
    const text = `${indented(json, this.#indent(next))},${this.#gap(next)}`;
    return [{ start: next.start, end: next.start, text }];
  }

  remove(): Edit[] {
    return this.value ? this.parent!.without([this.value]) : [];
  }

  /** Takes out some of its items or members with their commas, and keeps every comment. */
  without(values: readonly Value[]): Edit[] {
    const { items, start: opening } = this.value!;
    const gone = new Set(values);
    const edits = items.flatMap((item, i) => {
      if (!gone.has(item)) {
        return [];
      }
      const before = (items[i - 1]?.comma ?? opening) + 1;
      const from = this.text.slice(before, startOf(item)).trim() ? startOf(item) : before;
      const comma = item.comma === undefined ? [] : [cut(item.comma, item.comma + 1)];
      return [cut(from, item.end), ...comma];
    });
    const comma = items.findLast((item) => !gone.has(item))?.comma;
    const trails = items.at(-1)?.comma !== undefined;
    return comma === undefined || trails ? edits : [...edits, cut(comma, comma + 1)];
  }

  #add(member: string): Edit[] {
    const last = this.value?.kind === "object" ? this.value.items.at(-1) : undefined;
    return last ? this.#after(last, member) : this.set(`{ ${member} }`);
  }

  #after(last: Value, json: string): Edit[] {
    const text = `,${this.#gap(last)}${indented(json, this.#indent(last))}`;
    return [{ start: last.end, end: last.end, text }];
  }

  /** What stands before the value on its line. */
  #lead(value: Value): string {
    return this.text.slice(this.text.lastIndexOf("\n", startOf(value)) + 1, startOf(value));
  }

  #indent(value: Value): string {
    return /^[ \t]*/.exec(this.#lead(value))![0];
  }

  /** What parts a new neighbour from it: a line of its own if the value has one. */
  #gap(value: Value): string {
    return this.#lead(value).trim() ? " " : `\n${this.#lead(value)}`;
  }
}
