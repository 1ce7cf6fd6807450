// A shot file as text with places in it, so that a control can change one value and leave the rest
// as it was typed. Orbital judges the file; this reads only as much as it takes to find things.

export interface Span {
  start: number;
  end: number;
}

export interface Value extends Span {
  kind: "object" | "list" | "plain";
  /** Of a plain value. */
  plain?: unknown;
  items: Value[];
  /** Of an object's member. */
  key?: Span & { name: string };
}

/** The keys and indices that lead from the root to a value. */
export type Path = readonly (string | number)[];

const tokenPattern = /\/\/.*|\/\*[^]*?\*\/|"(?:[^"\\]|\\.)*"|[[\]{}]|[^\s,:[\]{}"/]+/g;

function plainValue(token: string): unknown {
  try {
    return JSON.parse(token);
  } catch {
    return token;
  }
}

/** Null if the text is not one closed object. */
export function parse(text: string): Value | null {
  const open: Value[] = [];
  let key: Value["key"];
  for (const { 0: token, index: start } of text.matchAll(tokenPattern)) {
    const end = start + token.length;
    const parent = open.at(-1);
    if (token[0] === "/") {
      continue;
    } else if (token === "}" || token === "]") {
      if (!parent) {
        return null;
      }
      parent.end = end;
      open.pop();
      if (open.length === 0) {
        return parent.kind === "object" ? parent : null;
      }
    } else if (parent?.kind === "object" && !key) {
      key = { start, end, name: String(plainValue(token)) };
    } else {
      const kind = token === "{" ? "object" : token === "[" ? "list" : "plain";
      const value: Value = { start, end, kind, items: [], key };
      key = undefined;
      parent?.items.push(value);
      if (kind === "plain") {
        value.plain = plainValue(token);
      } else {
        open.push(value);
      }
    }
  }
  return null;
}

/** Orbital matches names without case, spaces, hyphens or underscores. */
export function sameName(a: unknown, b: unknown): boolean {
  const bare = (name: unknown) => String(name).toLowerCase().replace(/[ _-]/g, "");
  return bare(a) === bare(b);
}

export function find(from: Value | null | undefined, ...path: Path): Value | undefined {
  return path.reduce<Value | undefined>(
    (value, step) =>
      typeof step === "number"
        ? value?.items[step]
        : value?.items.find((item) => item.key && sameName(item.key.name, step)),
    from ?? undefined,
  );
}

export interface Edit extends Span {
  text: string;
}

/** Adds to the end of a list or an object. */
export function append(owner: Value, text: string): Edit {
  const last = owner.items.at(-1);
  const at = last?.end ?? owner.start + 1;
  return { start: at, end: at, text: last ? `, ${text}` : ` ${text} ` };
}

export function setMember(owner: Value, key: string, json: string): Edit {
  const old = find(owner, key);
  return old ? { start: old.start, end: old.end, text: json } : append(owner, `"${key}": ${json}`);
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

/** The same shot with every blend in one shape. */
export function withShape(text: string, shape: string): string {
  const root = parse(text);
  if (!root) {
    return text;
  }
  const blends = find(root, "blends");
  const rules = blends?.items.filter((rule) => rule.kind === "object") ?? [];
  const cues = find(root, "sequence")?.items.filter((cue) => find(cue, "shape")) ?? [];
  const edits = [...rules, ...cues].map((rule) => setMember(rule, "shape", `"${shape}"`));

  const isAny = (rule: Value, end: string) => (find(rule, end)?.plain ?? "any") === "any";
  if (!rules.some((rule) => isAny(rule, "from") && isAny(rule, "to"))) {
    const rest = `{ "from": "any", "to": "any", "shape": "${shape}" }`;
    edits.push(
      blends?.kind === "list" ? append(blends, rest) : setMember(root, "blends", `[${rest}]`),
    );
  }
  return apply(text, edits);
}
