// The shot's text, which is the one source of all else, and its history.
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import * as commands from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, type ViewUpdate } from "@codemirror/view";
import type { Diagnostic } from "orbital-camera";
import { Cell } from "../store/cell.js";
import { locate } from "../text/locate.js";
import { Slot, type Edit } from "../text/slot.js";
import { goesOn, history, transactionOf } from "./history.js";
import { outlineField, shotLanguage } from "./language.js";

export interface Draft {
  text: string;
  /** Null while its syntax has a fault, or it is too long to outline. */
  root: Slot | null;
  /** "replacing" is another shot's text, or a paste over most of it. */
  cause: "typing" | "editing" | "replacing";
  canUndo: boolean;
  canRedo: boolean;
}

function draftOf(state: EditorState, cause: Draft["cause"]): Draft {
  const outline = state.field(outlineField);
  return {
    text: outline?.text ?? state.doc.toString(),
    root: outline?.wellFormed ? Slot.root(outline) : null,
    cause,
    canUndo: commands.undoDepth(state) > 0,
    canRedo: commands.redoDepth(state) > 0,
  };
}

function causeOf({ changes, startState, transactions }: ViewUpdate): Draft["cause"] {
  let removed = 0;
  changes.iterChangedRanges((from, to) => (removed += to - from));
  const isTyped = transactions.some(
    (each) => each.isUserEvent("input") || each.isUserEvent("delete"),
  );
  const isControl = transactions.some((each) => each.annotation(goesOn) !== undefined);
  return !isControl && removed > startState.doc.length / 2
    ? "replacing"
    : isTyped
      ? "typing"
      : "editing";
}

const extensions = [
  shotLanguage,
  lineNumbers(),
  lintGutter(),
  bracketMatching(),
  closeBrackets(),
  history,
  keymap.of([
    ...closeBracketsKeymap,
    ...commands.defaultKeymap,
    ...commands.historyKeymap,
    ...searchKeymap,
  ]),
  EditorView.lineWrapping,
  EditorView.darkTheme.of(true),
  EditorView.contentAttributes.of({ "aria-label": "Shot file" }),
  // A dropped file is the page's to open, not text to insert.
  EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
  EditorView.updateListener.of((update) => {
    if (update.docChanged) {
      gesture = update.transactions[0].annotation(goesOn) === undefined ? undefined : gesture;
      draft.value = draftOf(update.state, causeOf(update));
    }
  }),
];

export const newState = (doc: string) => EditorState.create({ doc, extensions });
export const view = new EditorView({ state: newState("") });
export const draft = new Cell(draftOf(view.state, "replacing"));

export function showState(state: EditorState): void {
  gesture = undefined;
  view.setState(state);
  draft.value = draftOf(state, "replacing");
}

let gesture: { id: object | undefined; time: number } | undefined;

/** Edits with the same `id`, one after another, are one step of the history. */
export function change(edits: readonly Edit[], id?: object): void {
  const continues = id !== undefined && id === gesture?.id;
  gesture = { id, time: continues ? gesture!.time : Date.now() };
  view.dispatch(transactionOf(edits, continues, gesture.time));
}

export function replaceText(insert: string): void {
  const changes = { from: 0, to: view.state.doc.length, insert };
  view.dispatch({ changes, annotations: commands.isolateHistory.of("full") });
}

export const undo = () => commands.undo(view);
export const redo = () => commands.redo(view);

function spanOf(diagnostic: Diagnostic): { from: number; to: number } | null {
  const outline = view.state.field(outlineField);
  const { doc } = view.state;
  if (!outline) {
    return diagnostic.line === null ? null : doc.line(Math.min(diagnostic.line, doc.lines));
  }
  const span = locate(outline, diagnostic);
  return span && { from: span.start, to: span.end };
}

/** More would only hide the text. */
export const mostDiagnostics = 100;

export function showDiagnostics(diagnostics: readonly Diagnostic[]): void {
  const marks = diagnostics.slice(0, mostDiagnostics).flatMap((diagnostic) => {
    const { message, severity } = diagnostic;
    const span = spanOf(diagnostic);
    return span ? { from: span.from, to: span.to, message, severity } : [];
  });
  view.dispatch(setDiagnostics(view.state, marks));
}

export function goToDiagnostic(diagnostic: Diagnostic): void {
  const span = spanOf(diagnostic);
  view.focus();
  if (span) {
    const effects = EditorView.scrollIntoView(span.from, { y: "center" });
    view.dispatch({ selection: { anchor: span.from, head: span.to }, effects });
  }
}
