// Where in the text a diagnostic points.
import type { Diagnostic } from "orbital-camera";
import { find, itemsOf, sameName, type Outline, type Span } from "./outline.js";

/** The token at a line and column, which count from 1 and in whole characters. */
function tokenAt({ text, places }: Outline, line: number, column: number): Span {
  let start = 0;
  for (let i = 1; i < line && text.includes("\n", start); ++i) {
    start = text.indexOf("\n", start) + 1;
  }
  for (let i = 1; i < column && start < text.length - 1; ++i) {
    start += text.codePointAt(start)! > 0xffff ? 2 : 1;
  }
  const end = places.findIndex((place, i) => i % 2 === 1 && place > start);
  return end > 0 && places[end - 1] <= start
    ? { start: places[end - 1], end: places[end] }
    : { start, end: Math.min(start + 1, text.length) };
}

/** The most of the diagnostic's node, component and field that the text has. */
export function locate(outline: Outline, diagnostic: Diagnostic): Span | null {
  const { line, column, node, component, field, cause } = diagnostic;
  if (line !== null) {
    return tokenAt(outline, line, column ?? 1);
  }
  const root = outline.wellFormed ? outline.root : undefined;
  const host = itemsOf(root, "nodes").find((item) => find(item, "name")?.plain === node);
  const part = itemsOf(host, "components").find((item) =>
    sameName(find(item, "type")?.plain, component),
  );
  const owner = part ?? host ?? root;
  let value = owner;
  for (const [, index, key] of (field ?? "").matchAll(/\[(\d+)\]|([^.[]+)/g)) {
    value = find(value, key ?? Number(index)) ?? value;
  }
  // A key that should not be there is no field, but the cause quotes it.
  value = value?.items.find(({ key }) => key && cause.includes(`"${key.name}"`)) ?? value;
  if (value === owner) {
    value = find(part, "type") ?? find(host, "name");
  }
  return value ? { start: value.key?.start ?? value.start, end: value.end } : null;
}
