// Whose each comment is. An item of a list, or a member of an object, owns the comments just above it,
// those beside it and those inside it. One that a blank line sets apart belongs to no item.
import type { Span, Value } from "./outline.js";

/** The comments between two tokens, where the reader has found nothing else but blanks. */
export function commentsIn(text: string, start: number, end: number): Span[] {
  return Array.from(text.slice(start, end).matchAll(/\/\*[^]*?\*\/|(\/\/|#)[^\n]*/g), (found) => ({
    start: start + found.index,
    end: start + found.index + found[0].length,
  }));
}

export const breaksIn = (blank: string) => blank.split("\n").length - 1;
export const startOf = (item: Value) => item.key?.start ?? item.start;

/** An item with its comma and its comments. */
export interface Extent extends Span {
  /** Where its comma is, or would go. */
  comma: number;
}

/** The end of the comments that follow a token on its line. Those before an item there are its. */
function endOfRemarks(text: string, start: number, next: number): number {
  let end = start;
  for (const comment of [...commentsIn(text, start, next), { start: next, end: next }]) {
    if (breaksIn(text.slice(end, comment.start)) > 0) {
      return end;
    }
    end = comment.start < next ? comment.end : end;
  }
  return "]}".includes(text[next]) ? end : start;
}

/** Where the opening bracket's own comments end. */
export function endOfOpening(text: string, { start, end, items }: Value): number {
  return endOfRemarks(text, start + 1, items.length ? startOf(items[0]) : end - 1);
}

function endOfItem(text: string, owner: Value, index: number): number {
  const [item, next] = [owner.items[index], owner.items[index + 1]];
  const from = item.comma === undefined ? item.end : item.comma + 1;
  return endOfRemarks(text, from, next ? startOf(next) : owner.end - 1);
}

export function extentOf(text: string, owner: Value, index: number): Extent {
  const item = owner.items[index];
  const before = index > 0 ? endOfItem(text, owner, index - 1) : endOfOpening(text, owner);
  let start = startOf(item);
  for (const comment of commentsIn(text, before, start).reverse()) {
    if (breaksIn(text.slice(comment.end, start)) > 1) {
      break;
    }
    start = comment.start;
  }
  const end = endOfItem(text, owner, index);
  const endsLine = breaksIn(text.slice(end, owner.end)) > 0;
  return { start, end, comma: item.comma ?? (endsLine ? item.end : end) };
}

/** Every comment between a value's brackets. */
export function commentsWithin(text: string, value: Value): Span[] {
  if (value.kind === "plain") {
    return [];
  }
  const solid = value.items.flatMap((item) => (item.key ? [item.key, item] : [item]));
  const gaps = [value.start, ...solid.map(({ end }) => end)].flatMap((start, i) =>
    commentsIn(text, start, solid[i]?.start ?? value.end),
  );
  const inner = value.items.flatMap((item) => commentsWithin(text, item));
  return [...gaps, ...inner].sort((a, b) => a.start - b.start);
}
