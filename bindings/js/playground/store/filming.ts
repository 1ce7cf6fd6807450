// Keeps a take of the open shot up to date with its text.
import type { Diagnostic } from "orbital-camera";
import { draft, showDiagnostics } from "../editor/editor.js";
import { Studio } from "../film/studio.js";
import type { Take } from "../film/take.js";
import { unitOf } from "../scene/scale.js";
import { Cell } from "./cell.js";
import { causeOf } from "./notices.js";
import { recall, remember } from "./shelf.js";
import { models } from "./stage.js";
import { openId, openWork } from "./works.js";

export interface Film {
  take: Take;
  /** About a metre. It holds through edits, so that no control resizes the scene. */
  unit: number;
  /** Whether it is another shot, not an edit of the last. */
  isNew: boolean;
}

/** Of the open shot's last text that had no error. */
export const film = new Cell<Film | null>(null);
export const diagnostics = new Cell<readonly Diagnostic[]>([]);
/** Why a shot with no error could not be played. */
export const failure = new Cell("");
export const channel = new Cell(0);
export const isBusy = new Cell(true);

// Long enough that a half-typed word is not reported as a fault.
const typingPause = 250;
// A job that is out of date may run this long, which is cheaper than starting another worker.
const patience = 1500;

const studio = new Studio();
const goodTexts = new Map<string, string>();
/** Counts the changes that call for a new take, and holds the last that replaced the shot. */
const changes = { last: 0, filmed: 0, replacing: 0, shown: 0 };
let isRunning = false;
let [pause, deadline] = [0, 0];

async function filmDraft(change: number): Promise<void> {
  const { text } = draft.value;
  const { id, sample } = openWork();
  const result = await studio.run("film", text, channel.value);
  if (!result || id !== openId.value) {
    return;
  }
  let { take } = result;
  const good = take ? text : (goodTexts.get(id) ?? recall(`good.${id}`) ?? sample?.text);
  remember(`good.${id}`, take ? null : (good ?? null));
  if (good !== undefined) {
    goodTexts.set(id, good);
  }
  failure.value = "";
  if (text === draft.value.text) {
    diagnostics.value = result.diagnostics;
    showDiagnostics(result.diagnostics);
  }
  if (!take && !film.value && good !== undefined) {
    take = (await studio.run("film", good, channel.value))?.take ?? null;
  }
  if (take && id === openId.value) {
    const last = film.value;
    const isNew = !last || changes.shown < changes.replacing;
    const isRescaled = isNew || take.metresPerUnit !== last.take.metresPerUnit;
    changes.shown = change;
    film.value = { take, unit: isRescaled ? unitOf(take) : last.unit, isNew };
  }
}

async function run(): Promise<void> {
  pause = 0;
  if (isRunning) {
    deadline ||= window.setTimeout(() => studio.stop(), patience);
    return;
  }
  isRunning = true;
  while (changes.filmed < changes.last && !pause) {
    await filmDraft((changes.filmed = changes.last)).catch((error) => {
      diagnostics.value = [];
      failure.value = `This shot cannot be played here: ${causeOf(error)}`;
    });
    clearTimeout(deadline);
    deadline = 0;
  }
  isRunning = false;
  isBusy.value = pause !== 0;
}

function request(delay: number): void {
  ++changes.last;
  isBusy.value = true;
  clearTimeout(pause);
  pause = window.setTimeout(run, delay);
}

export function startFilming(): void {
  openId.watch(() => {
    [film.value, diagnostics.value, failure.value, channel.value] = [null, [], "", 0];
  });
  draft.watch(() => {
    const { cause } = draft.value;
    request(cause === "typing" ? typingPause : 0);
    changes.replacing = cause === "replacing" ? changes.last : changes.replacing;
  });
  channel.watch(() => request(0));
  models.watch(() => {
    const set = models.value.set?.shape ?? null;
    if (set !== studio.set) {
      studio.set = set;
      request(0);
    }
  });
}
