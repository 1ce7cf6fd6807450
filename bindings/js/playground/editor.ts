// The shot's text, with each fault marked where it is and listed below.
import type { Diagnostic } from "orbital-camera";
import { byId, make } from "./dom.js";
import { find, parse, sameName, type Span, type Value } from "./source.js";

export const text = byId("text", HTMLTextAreaElement);
const marks = byId("marks", HTMLDivElement);
const problems = byId("problems", HTMLDivElement);
const tabs = [byId("fields-tab", HTMLButtonElement), byId("file-tab", HTMLButtonElement)];

function openTab(chosen: HTMLButtonElement): void {
  for (const tab of tabs) {
    tab.ariaSelected = String(tab === chosen);
    byId(tab.getAttribute("aria-controls") ?? "", HTMLDivElement).hidden = tab !== chosen;
  }
}

tabs.forEach((tab) => (tab.onclick = () => openTab(tab)));
text.addEventListener("scroll", () => (marks.scrollTop = text.scrollTop));
text.addEventListener("input", () => marks.replaceChildren());

function lineSpan(line: number): Span {
  const lines = text.value.split("\n");
  const index = Math.min(line, lines.length) - 1;
  const before = lines.slice(0, index).reduce((sum, { length }) => sum + length + 1, 0);
  const indent = lines[index].length - lines[index].trimStart().length;
  return { start: before + indent, end: before + lines[index].length };
}

/** The most of the diagnostic's node, component and field that the text has. */
function locate(root: Value | null, diagnostic: Diagnostic): Span | null {
  const { line, node, component, field, cause } = diagnostic;
  if (line !== null) {
    return lineSpan(line);
  }
  const host = find(root, "nodes")?.items.find((item) => find(item, "name")?.plain === node);
  const part = find(host, "components")?.items.find((item) =>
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
    value = find(part, "type") ?? find(host, "name") ?? null;
  }
  return value && { start: value.key?.start ?? value.start, end: value.end };
}

function reveal({ start, end }: Span): void {
  openTab(tabs[1]);
  text.focus();
  text.setSelectionRange(start, end);
  const mark = marks.querySelector<HTMLElement>(`[data-start="${start}"]`);
  text.scrollTop = (mark?.offsetTop ?? text.scrollTop) - text.clientHeight / 2;
}

export function showDiagnostics(diagnostics: readonly Diagnostic[]): void {
  const root = parse(text.value);
  const spans = diagnostics.map((diagnostic) => locate(root, diagnostic));
  problems.replaceChildren(
    ...diagnostics.map(({ message, severity }, i) => {
      const span = spans[i];
      return make("button", { className: severity, onclick: () => span && reveal(span) }, message);
    }),
  );

  marks.replaceChildren();
  let done = 0;
  for (const { start, end } of spans
    .filter((span) => span !== null)
    .sort((a, b) => a.start - b.start)) {
    if (start >= done) {
      const mark = make("mark", {}, text.value.slice(start, end));
      mark.dataset.start = String(start);
      marks.append(text.value.slice(done, start), mark);
      done = end;
    }
  }
  marks.append(`${text.value.slice(done)}\n`);
  marks.scrollTop = text.scrollTop;
  text.ariaInvalid = String(diagnostics.some(({ severity }) => severity === "error"));
}

/** For what has no place in the text. */
export function showMessage(message: string, severity: Diagnostic["severity"]): void {
  if (![...problems.children].some((shown) => shown.textContent === message)) {
    problems.append(make("div", { className: severity }, message));
  }
}
