// The visitor's own model. Each shot may have one, which the browser keeps beside it.
import * as database from "idb-keyval";
import { turntable } from "../engine/turntable.js";
import type { Model } from "../scene/model.js";
import { laidOut } from "../text/layout.js";
import { Cell } from "./cell.js";
import { isPlaying } from "./clock.js";
import { causeOf, dismiss, notify } from "./notices.js";
import { create, openId, openWork, works } from "./works.js";

/** The open shot's. */
export const model = new Cell<Model | null>(null);
const models = new Map<string, Model | null>();
const keyOf = (id: string) => `orbital.model.${id}`;

// The loaders are large, and most visitors never need them.
const read = async (file: File) => (await import("../scene/model.js")).readModel(file);

function attach(id: string, attached: Model | null): void {
  models.set(id, attached);
  model.value = models.get(openId.value) ?? null;
}

async function keep(id: string, kept: Model | null): Promise<void> {
  attach(id, kept);
  try {
    await (kept ? database.set(keyOf(id), kept.file) : database.del(keyOf(id)));
  } catch {
    const text = "This browser will not store the model, so open it again after a reload.";
    notify({ topic: "model", severity: "warning", text });
  }
}

/** The history is of the text alone, so a model that leaves a shot has its own way back. */
function replace(id: string, next: Model | null): Promise<void> {
  const last = models.get(id);
  const name = works.value.find((work) => work.id === id)?.name;
  if (last) {
    const action = { label: "Bring it back", run: () => void keep(id, last) };
    const text = `${last.file.name} is no longer the model of "${name}".`;
    notify({ topic: "model-gone", severity: "note", text, action });
  }
  return keep(id, next);
}

export async function openModel(file: File): Promise<void> {
  const id = openId.value;
  try {
    // A copy, since a file on disk may change or go.
    const opened = await read(new File([await file.arrayBuffer()], file.name));
    const text = `${file.name} uses other files, which are left out. Export it as one GLB.`;
    opened.isWhole ? dismiss("model") : notify({ topic: "model", severity: "warning", text });
    await replace(id, opened);
  } catch (error) {
    const text = `${file.name} could not be read as a model: ${causeOf(error)}`;
    notify({ topic: "model", severity: "error", text });
  }
}

export const removeModel = () => replace(openId.value, null);

export function duplicateWithModel(): void {
  const own = model.value;
  const id = create(openWork());
  if (own) {
    void keep(id, own);
  }
}

export function makeTurntable(of: Model): Promise<void> {
  const id = create({
    name: `${of.name} turntable`,
    text: `${laidOut(turntable(of.shape, of.name))}\n`,
  });
  isPlaying.value = true;
  return keep(id, of);
}

async function restore(id: string): Promise<void> {
  const file = await database.get<File>(keyOf(id));
  const restored = file && (await read(file));
  if (restored && !models.has(id)) {
    attach(id, restored);
  }
}

/** A deleted shot keeps its model until the next visit, since until then it can be brought back. */
export async function forgetUnusedModels(): Promise<void> {
  const kept = await database.keys<string>();
  const used = new Set(works.value.map(({ id }) => keyOf(id)));
  await database.delMany(kept.filter((key) => `${key}`.startsWith(keyOf("")) && !used.has(key)));
}

openId.watch(() => {
  model.value = models.get(openId.value) ?? null;
  if (!models.has(openId.value)) {
    // Where storage is refused, there is nothing to restore.
    restore(openId.value).catch(() => {});
  }
});
