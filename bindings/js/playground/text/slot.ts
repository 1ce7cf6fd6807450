// A place for a value in the text, which may still be empty. Its edits leave the rest as it was typed.
import { ChangeSet } from "@codemirror/state";
import { commentsWithin, extentOf } from "./comments.js";
import {
  addItem,
  cut,
  indentAt,
  indented,
  leadAt,
  pieceOf,
  put,
  removeItems,
  type Edit,
} from "./items.js";
import { find, outline, type Outline, type Span, type Value } from "./outline.js";

export type { Edit };

const inOrder = (edits: readonly Edit[]) =>
  [...edits].sort((a, b) => a.start - b.start || a.end - b.end);

/** The edits must not overlap. */
export function apply(text: string, edits: readonly Edit[]): string {
  let result = "";
  let done = 0;
  for (const edit of inOrder(edits)) {
    result += text.slice(done, edit.start) + edit.text;
    done = edit.end;
  }
  return result + text.slice(done);
}

/** As CodeMirror takes them. */
export const changesOf = (edits: readonly Edit[]) =>
  inOrder(edits).map(({ start, end, text }) => ({ from: start, to: end, insert: text }));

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

  get root(): Slot {
    return this.parent?.root ?? this;
  }

  /** A member or an item. */
  at(step: string | number): Slot {
    return new Slot(this.text, find(this.value, step), this, step);
  }

  /** The same place under the root of another text. */
  under(root: Slot): Slot {
    return this.parent ? this.parent.under(root).at(this.step) : root;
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

  /** The value with no comments, for a copy of it. */
  get json(): string | undefined {
    return this.value && jsonOf(this.text, this.value);
  }

  /** The value, if it is text in quotes. */
  get word(): string | undefined {
    return typeof this.value?.plain === "string" ? this.value.plain : undefined;
  }

  /** Changes only the parts that differ. Comments in a value that changes its form go before it. */
  set(json: string): Edit[] {
    const { value, parent, step } = this;
    if (!value) {
      return typeof step === "number" ? parent!.insert(json) : parent!.#add(`"${step}": ${json}`);
    }
    const wanted = Slot.root(outline(`{"": ${json}}`)).at("");
    const parts = partsOf(value, wanted.value!);
    if (parts) {
      return parts.flatMap(([own, theirs]) => this.at(own).set(wanted.at(theirs).source!));
    }
    if (value.kind === "plain" && value.plain === wanted.value!.plain) {
      return [];
    }
    const text = indented(json, indentAt(this.text, value.start));
    return [...this.#rescue(value), { start: value.start, end: value.end, text }];
  }

  /** Makes the value a part of a larger one. */
  wrap(before: string, after: string): Edit[] {
    return [put(this.value!.start, before), put(this.value!.end, after)];
  }

  /** Leaves only a part of the value, in the place of the whole. */
  reduceTo({ value: part }: Slot): Edit[] {
    const { start, end } = this.value!;
    const around = [cut(start, part!.start), cut(part!.end, end)];
    return [...this.#rescue(...around), ...around];
  }

  /** Gives a member another name. */
  rename(name: string): Edit[] {
    const { start, end } = this.value!.key!;
    return [{ start, end, text: JSON.stringify(name) }];
  }

  /** Puts an item in a list: before `index`, or at its end. */
  insert(json: string, index = Infinity): Edit[] {
    return this.value?.kind === "list"
      ? addItem(this.text, this.value, json, index)
      : this.set(json[0] === "{" ? `[\n  ${indented(json, "  ")}\n]` : `[${json}]`);
  }

  /** Takes an item, with its comments, to where it will have that index. */
  move(index: number): Edit[] {
    if (index === this.step) {
      return [];
    }
    const piece = pieceOf(this.text, this.parent!.value!, Number(this.step));
    return inSteps(
      this,
      () => this.remove(),
      ({ text, parent }) => addItem(text, parent!.value!, piece, index),
    );
  }

  remove(): Edit[] {
    return this.value ? this.parent!.without([this.value]) : [];
  }

  /** Takes out some of its items or members, each with its own comments. */
  without(values: readonly Value[]): Edit[] {
    return removeItems(this.text, this.value!, new Set(values));
  }

  #add(member: string): Edit[] {
    return this.value?.kind === "object"
      ? addItem(this.text, this.value, member, Infinity)
      : this.set(`{ ${member} }`);
  }

  /** Copies the value's comments that lie in these spans to just before it. */
  #rescue(...spans: Span[]): Edit[] {
    const { text, parent, step } = this;
    const { start, key } = this.value!;
    const comments = commentsWithin(text, this.value!)
      .filter((each) => spans.some((span) => span.start <= each.start && each.end <= span.end))
      .map((each) => text.slice(each.start, each.end));
    if (comments.length === 0) {
      return [];
    }
    const first = key ? start : extentOf(text, parent!.value!, Number(step)).start;
    const startsLine = !leadAt(text, first).trim();
    const newLine = `\n${indentAt(text, first)}${startsLine ? "" : "  "}`;
    const endings = comments.map((each) => (each.startsWith("/*") ? " " : newLine));
    // On the line of the item before, a comment that ends the line would be that item's.
    const needsLine = !key && !startsLine && endings.includes(newLine);
    const copies = comments.map((each, i) => put(start, each + endings[i]));
    return needsLine ? [put(first, newLine), ...copies] : copies;
  }
}

/** The steps to each pair of parts, if two values have the same form. */
function partsOf(a: Value, b: Value): [string | number, string | number][] | null {
  if (a.kind === "plain" || b.kind === "plain" || a.items.length !== b.items.length) {
    return null;
  }
  // A vector may have been typed as {x, y, z}.
  const steps = b.items.map(({ key }, i) => key?.name ?? i);
  const own = a.kind === "object" && b.kind === "list" ? [..."xyzw"] : steps;
  const isAlike = a.kind === b.kind || (own !== steps && steps.length > 0);
  return isAlike && steps.every((_, i) => own[i] !== undefined && find(a, own[i]))
    ? steps.map((step, i) => [own[i], step])
    : null;
}

function jsonOf(text: string, { kind, start, end, items }: Value): string {
  const label = ({ key }: Value) => (key ? `${text.slice(key.start, key.end)}: ` : "");
  const inside = items.map((item) => label(item) + jsonOf(text, item)).join(", ");
  return { plain: text.slice(start, end), list: `[${inside}]`, object: `{ ${inside} }` }[kind];
}

/** Edits that build on each other, as one. Each step gets the slot as the steps before left it. */
export function inSteps(slot: Slot, ...steps: ((slot: Slot) => Edit[])[]): Edit[] {
  let { text } = slot;
  let all = ChangeSet.empty(text.length);
  for (const step of steps) {
    slot = text === slot.text ? slot : slot.under(Slot.root(outline(text)));
    const edits = step(slot);
    all = all.compose(ChangeSet.of(changesOf(edits), text.length, "\n"));
    text = apply(text, edits);
  }
  const edits: Edit[] = [];
  all.iterChanges((start, end, _from, _to, put) => edits.push({ start, end, text: `${put}` }));
  return edits;
}
