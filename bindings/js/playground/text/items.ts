// Puts items into a list or an object and takes them out, so that every comment keeps its owner.
import { breaksIn, endOfOpening, extentOf, startOf } from "./comments.js";
import type { Span, Value } from "./outline.js";

export interface Edit extends Span {
  text: string;
}

/** An item's text before its comma and after it, with its comments. */
export interface Piece {
  head: string;
  tail: string;
  /** Whether the head starts with comments that stand above the item. */
  needsLine: boolean;
}

export const put = (at: number, text: string): Edit => ({ start: at, end: at, text });
export const cut = (start: number, end: number): Edit => ({ start, end, text: "" });
export const indented = (json: string, indent: string) => json.replaceAll("\n", `\n${indent}`);

/** What stands before a place on its line. */
export const leadAt = (text: string, at: number) =>
  text.slice(text.lastIndexOf("\n", at - 1) + 1, at);
export const indentAt = (text: string, at: number) => /^[ \t]*/.exec(leadAt(text, at))![0];

function blankBefore(text: string, at: number): string {
  return text.slice(text.slice(0, at).trimEnd().length, at);
}

function blankAfter(text: string, at: number): string {
  return text.slice(at, text.length - text.slice(at).trimStart().length);
}

/** For a new line among the items, near a place. */
function itemIndent(text: string, owner: Value, near: number): string {
  const isOnOpeningLine = breaksIn(text.slice(owner.start, near)) === 0;
  return indentAt(text, near) + (isOnOpeningLine ? "  " : "");
}

export function pieceOf(text: string, owner: Value, index: number): Piece {
  const { start, end, comma } = extentOf(text, owner, index);
  const item = owner.items[index];
  return {
    head: text.slice(start, comma),
    tail: text.slice(comma + Number(item.comma !== undefined), end),
    needsLine: breaksIn(text.slice(start, startOf(item))) > 0,
  };
}

/** New JSON is indented to suit. A piece is from the same list, and goes in as it is. */
function fitted(item: string | Piece, indent: string): Piece {
  return typeof item === "string"
    ? { head: indented(item, indent), tail: "", needsLine: false }
    : item;
}

function addFirst(text: string, owner: Value, item: string | Piece): Edit[] {
  const [inside, closing] = [owner.start + 1, owner.end - 1];
  const outer = indentAt(text, owner.start);
  const { head, tail, needsLine } = fitted(item, `${outer}  `);
  const line = `\n${outer}  ${head}${tail}`;
  if (text.slice(inside, closing).trim()) {
    const at = endOfOpening(text, owner);
    return [put(at, breaksIn(blankAfter(text, at)) ? line : `${line}\n${outer}`)];
  }
  const padding = owner.kind === "object" ? " " : "";
  const isTall = head[0] === "{" || needsLine || tail || breaksIn(text.slice(inside, closing));
  const filling = isTall ? `${line}\n${outer}` : padding + head + padding;
  return [{ start: inside, end: closing, text: filling }];
}

function addLast(text: string, owner: Value, item: string | Piece): Edit[] {
  const last = extentOf(text, owner, owner.items.length - 1);
  const hasComma = owner.items.at(-1)!.comma !== undefined;
  const indent = itemIndent(text, owner, last.start);
  const { head, tail, needsLine } = fitted(item, indent);
  const hasTail = last.end > last.comma + Number(hasComma);
  const isOnNewLine = needsLine || hasTail || !leadAt(text, last.start).trim();
  const after = tail && !breaksIn(blankAfter(text, last.end)) ? `\n${indent}` : "";
  const gap = isOnNewLine ? `\n${indent}` : " ";
  const added = put(last.end, gap + head + (hasComma ? "," : "") + tail + after);
  return hasComma ? [added] : [put(last.comma, ","), added];
}

/** Before the item at `index`, or else at the end. */
export function addItem(text: string, owner: Value, item: string | Piece, index: number): Edit[] {
  if (index >= owner.items.length) {
    return (owner.items.length ? addLast : addFirst)(text, owner, item);
  }
  const { start } = extentOf(text, owner, index);
  const indent = itemIndent(text, owner, start);
  const { head, tail, needsLine } = fitted(item, indent);
  const blank = blankBefore(text, start);
  const gap = tail || breaksIn(blank) ? `\n${indent}` : " ";
  const added = `${head},${tail}${gap}`;
  return needsLine && !breaksIn(blank)
    ? [{ start: start - blank.length, end: start, text: `\n${indent}${added}` }]
    : [put(start, added)];
}

/** Of the blanks on its two sides, it leaves the one that keeps the neighbours on their lines. */
function cutWithBlank(text: string, owner: Value, { start, end }: Span): Edit {
  const [before, after] = [blankBefore(text, start), blankAfter(text, end)];
  const [from, to] = [start - before.length, end + after.length];
  const isLast = to === owner.end - 1;
  const isAfterToken =
    from === owner.start + 1 || owner.items.some((item) => item.comma === from - 1);
  if (isLast && isAfterToken) {
    return cut(from, from === owner.start + 1 ? to : end);
  }
  const more = breaksIn(after) - breaksIn(before);
  return more > 0 || (more === 0 && breaksIn(after) > 0) ? cut(from, end) : cut(start, to);
}

/** Each goes with its comma and its own comments. */
export function removeItems(text: string, owner: Value, gone: ReadonlySet<Value>): Edit[] {
  const runs: Span[] = [];
  owner.items.forEach((item, i) => {
    if (gone.has(item)) {
      const { start, end } = extentOf(text, owner, i);
      const joins = runs.length > 0 && !text.slice(runs.at(-1)!.end, start).trim();
      runs.push({ start: joins ? runs.pop()!.start : start, end });
    }
  });
  const edits = runs.map((run) => cutWithBlank(text, owner, run));
  const comma = owner.items.findLast((item) => !gone.has(item))?.comma;
  const trails = owner.items.at(-1)?.comma !== undefined;
  return comma === undefined || trails ? edits : [...edits, cut(comma, comma + 1)];
}
