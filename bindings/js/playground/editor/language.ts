// Colours, indents and completion, from the C reader's tokens.
import { autocompletion, type CompletionSource } from "@codemirror/autocomplete";
import { RangeSetBuilder, StateField, type EditorState } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { complete } from "../text/complete.js";
import { outline, type Outline } from "../text/outline.js";

// It is read again at each keystroke, which takes too long beyond this many characters.
export const longestOutlined = 1_000_000;

const read = ({ doc }: EditorState) =>
  doc.length > longestOutlined ? null : outline(doc.toString());

export const outlineField = StateField.define<Outline | null>({
  create: read,
  update: (value, { docChanged, state }) => (docChanged ? read(state) : value),
});

const [key, word, number, comment] = ["key", "word", "number", "comment"].map((name) =>
  Decoration.mark({ class: `token-${name}` }),
);

const colours = EditorView.decorations.of(({ state, viewport }) => {
  const marks = new RangeSetBuilder<Decoration>();
  const { text = "", places = [] } = state.field(outlineField) ?? {};
  for (let i = 0; i <= places.length && (places[i - 1] ?? 0) < viewport.to; i += 2) {
    const [gap, start, end] = [places[i - 1] ?? 0, places[i] ?? text.length, places[i + 1]];
    if ((end ?? start) < viewport.from) {
      continue;
    }
    if (text.slice(gap, start).trim()) {
      marks.add(gap, start, comment);
    }
    if (end !== undefined && !"{}[],:".includes(text[start])) {
      marks.add(
        start,
        end,
        text[start] !== '"' ? number : text[places[i + 2]] === ":" ? key : word,
      );
    }
  }
  return marks.finish();
});

/** A line that wraps goes on under its own indent. */
const hangingIndents = EditorView.decorations.of(({ state: { doc }, viewport }) => {
  const marks = new RangeSetBuilder<Decoration>();
  for (let i = doc.lineAt(viewport.from).number; i <= doc.lineAt(viewport.to).number; ++i) {
    const { from, text } = doc.line(i);
    const style = `--hang: ${/^ {0,14}/.exec(text)![0].length + 2}ch`;
    marks.add(from, from, Decoration.line({ attributes: { style } }));
  }
  return marks.finish();
});

const suggest: CompletionSource = ({ state, pos, explicit }) => {
  const outlined = state.field(outlineField);
  const { start, end, options } = outlined
    ? complete(outlined, pos)
    : { start: 0, end: 0, options: [] };
  if (options.length === 0 || (start === end && !explicit)) {
    return null;
  }
  const typed = state.sliceDoc(start, pos);
  const isWhole = /^".*"$/.test(typed);
  // An open quote runs to the end of its line, and all of that is not the word.
  const isClosed = /^(\w*|"[\w -]*")$/.test(state.sliceDoc(start, end));
  return isWhole && !explicit
    ? null
    : {
        from: start + Number(typed.startsWith('"')),
        options: options.map(({ json, help }) => ({
          label: json.replace(/^"|"(: )?$/g, ""),
          detail: help,
          apply: (view) =>
            view.dispatch({
              changes: { from: start, to: isClosed ? end : pos, insert: json },
              selection: { anchor: start + json.length },
              userEvent: "input.complete",
            }),
        })),
      };
};

export const shotLanguage = [
  outlineField,
  colours,
  hangingIndents,
  autocompletion({ override: [suggest], icons: false }),
];
