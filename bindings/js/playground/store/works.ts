// The samples and the visitor's own shots. Each has its own text and its own history.
import type { EditorState } from "@codemirror/state";
import { draft, newState, replaceText, showState, view } from "../editor/editor.js";
import { Cell } from "./cell.js";
import { dismiss, notify } from "./notices.js";
import * as shelf from "./shelf.js";

export interface Work extends shelf.Kept {
  id: string;
  /** The sample that it began as. */
  sample?: { name: string; text: string };
}

const firstSample = "face-off";

export const works = new Cell<readonly Work[]>([]);
export const openId = new Cell("");
const states = new Map<string, EditorState>();

const byId = (id: string) => works.value.find((work) => work.id === id);
export const openWork = () => byId(openId.value)!;

function list(work: Work): void {
  works.value = byId(work.id)
    ? works.value.map((other) => (other.id === work.id ? work : other))
    : [...works.value, work];
}

function add(kept: shelf.Kept): Work {
  const taken = new Set(works.value.map(({ name }) => name));
  let { name } = kept;
  for (let count = 2; taken.has(name); ++count) {
    name = `${kept.name} ${count}`;
  }
  const id = `own-${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 6)}`;
  const work = { id, name, text: kept.text };
  list(work);
  shelf.keep(id, work);
  return work;
}

/** Where two tabs have each changed a shot unseen by the other, both versions stay. */
function keepBoth(theirs: shelf.Kept): void {
  const { name } = add({ ...theirs, name: `${theirs.name} (other tab)` });
  const text = `Another tab changed this shot too. Its version is in the list as "${name}".`;
  notify({ topic: "tabs", severity: "warning", text });
}

function update(work: Work): void {
  const theirs = shelf.keptElsewhere(work.id);
  if (theirs && theirs.text !== work.text) {
    keepBoth(theirs);
  }
  list(work);
  shelf.keep(work.id, work);
}

export function open(id: string): void {
  states.set(openId.value, view.state);
  ["refused", "finding", "work", "download"].forEach(dismiss);
  openId.value = id;
  const { text } = openWork();
  const state = states.get(id);
  const isCurrent = state?.doc.toString() === text;
  // Another tab's change joins the history, so that it can be undone.
  const changes = isCurrent ? undefined : { from: 0, to: state?.doc.length, insert: text };
  showState(state ? state.update({ changes }).state : newState(text));
  shelf.remember("open", id);
  history.replaceState(id, "");
}

export function create(kept: shelf.Kept): string {
  const { id } = add(kept);
  open(id);
  return id;
}

export function rename(name: string): void {
  update({ ...openWork(), name });
}

export function resetSample(): void {
  replaceText(openWork().sample!.text);
  rename(openWork().sample!.name);
  notify({
    topic: "work",
    severity: "note",
    text: "The sample is reset. Undo brings your edits back.",
  });
}

export function remove(): void {
  const work = openWork();
  open(firstSample);
  works.value = works.value.filter((other) => other !== work);
  shelf.keep(work.id, null);
  const run = () => (update(work), open(work.id));
  const text = `"${work.name}" is deleted.`;
  notify({ topic: work.id, severity: "note", text, action: { label: "Bring it back", run } });
}

function followOtherTab(id: string): void {
  const [ours, theirs] = [byId(id), shelf.keptElsewhere(id)];
  if (ours && shelf.isUnkept(id)) {
    theirs && keepBoth(theirs);
  } else if (theirs) {
    list({ ...ours, ...theirs, id });
    if (id === openId.value && theirs.text !== draft.value.text) {
      replaceText(theirs.text);
      const text = "Another tab changed this shot. Undo brings back the version from before.";
      notify({ topic: "tabs", severity: "note", text });
    }
  } else if (ours && !ours.sample && !shelf.keptIds().includes(id)) {
    if (id === openId.value) {
      shelf.keep(id, ours);
      const text = "Another tab deleted this shot. It is kept, since it is open here.";
      notify({ topic: "tabs", severity: "warning", text });
    } else {
      works.value = works.value.filter((work) => work !== ours);
    }
  }
}

export function startWorks(samples: Record<string, string>): void {
  for (const [name, text] of Object.entries(samples)) {
    list({ id: name, name, text, sample: { name, text } });
  }
  for (const id of shelf.keptIds().sort()) {
    list({ ...byId(id), ...shelf.fetchKept(id)!, id });
  }
  draft.watch(() => {
    const { text } = draft.value;
    if (text !== openWork().text) {
      update({ ...openWork(), text });
    }
  });
  shelf.watchOtherTabs(followOtherTab);
  open([history.state, shelf.recall("open")].find(byId) ?? firstSample);
}
