// Lays values out as a person would write them.

const width = 96;

/** JSON on one line. */
export function inline(value: unknown): string {
  if (Array.isArray(value)) {
    return `[${value.map(inline).join(", ")}]`;
  }
  if (typeof value === "object" && value !== null) {
    const members = entries(value).map(([key, item]) => `"${key}": ${inline(item)}`);
    return members.length ? `{ ${members.join(", ")} }` : "{}";
  }
  const isInfinite = value === Infinity || value === -Infinity;
  return JSON.stringify(isInfinite ? String(value).toLowerCase() : value);
}

const entries = (value: object) => Object.entries(value).filter(([, item]) => item !== undefined);

/** JSON that breaks into lines where one would be too long, after `margin` columns of indent. */
export function laidOut(value: unknown, margin = 0): string {
  const line = inline(value);
  if (typeof value !== "object" || value === null || margin + line.length <= width) {
    return line;
  }
  const isList = Array.isArray(value);
  const lines = entries(value).map(([key, item]) => {
    const label = isList ? "" : `"${key}": `;
    return `\n${label}${laidOut(item, margin + 2 + label.length)}`.replaceAll("\n", "\n  ");
  });
  return isList ? `[${lines.join(",")}\n]` : `{${lines.join(",")}\n}`;
}
