// The visitor's own models. Each shot may have a subject and a set, which the browser keeps beside it.
import * as database from "idb-keyval";
import { turntable } from "../engine/turntable.js";
import type { Model } from "../scene/model.js";
import { laidOut } from "../text/layout.js";
import { isPlaying } from "./clock.js";
import { causeOf, dismiss, notify } from "./notices.js";
import { models, roles, type Models, type Role } from "./stage.js";
import { create, openId, openWork, works } from "./works.js";

const loaded = new Map<string, Models>();
const none: Models = {};
const keyOf = (role: Role, id: string) => `orbital.${role === "set" ? "set" : "model"}.${id}`;

// The loaders are large, and most visitors never need them.
const read = async (file: File) => (await import("../scene/model.js")).readModel(file);

function attach(id: string, attached: Models): void {
  loaded.set(id, attached);
  models.value = loaded.get(openId.value) ?? none;
}

async function keep(id: string, kept: Models): Promise<void> {
  attach(id, kept);
  const store = (role: Role) =>
    kept[role] ? database.set(keyOf(role, id), kept[role].file) : database.del(keyOf(role, id));
  try {
    await Promise.all(roles.map(store));
  } catch {
    const text = "This browser will not store the model, so open it again after a reload.";
    notify({ topic: "model", severity: "warning", text });
  }
}

/** The history is of the text alone, so a model that leaves a shot has its own way back. */
function replace(id: string, changes: Models): Promise<void> {
  const last = loaded.get(id) ?? none;
  const next = { ...last, ...changes };
  const gone = roles.find((role) => last[role] && !Object.values(next).includes(last[role]));
  if (gone) {
    const name = works.value.find((work) => work.id === id)?.name;
    const action = { label: "Bring it back", run: () => void keep(id, last) };
    const text = `${last[gone]!.file.name} is no longer the ${gone === "set" ? "set" : "model"} of "${name}".`;
    notify({ topic: "model-gone", severity: "note", text, action });
  }
  return keep(id, next);
}

async function restore(id: string): Promise<void> {
  const restored: Models = {};
  for (const role of roles) {
    const file = await database.get<File>(keyOf(role, id));
    restored[role] = file && (await read(file));
  }
  if (!loaded.has(id)) {
    attach(id, restored.set || restored.subject ? restored : none);
  }
}

/** Settles when the open shot's stored models have been read. */
let restoring = Promise.resolve();

export async function openModel(file: File): Promise<void> {
  const [id, restored] = [openId.value, restoring];
  try {
    // A copy, since a file on disk may change or go.
    const opened = await read(new File([await file.arrayBuffer()], file.name));
    const text = `${file.name} uses other files, which are left out. Export it as one GLB.`;
    opened.isWhole ? dismiss("model") : notify({ topic: "model", severity: "warning", text });
    await restored;
    await replace(id, { subject: opened });
  } catch (error) {
    const text = `${file.name} could not be read as a model: ${causeOf(error)}`;
    notify({ topic: "model", severity: "error", text });
  }
}

export const removeModel = (role: Role) => replace(openId.value, { [role]: undefined });

export const recast = (from: Role, to: Role) =>
  replace(openId.value, { [from]: undefined, [to]: models.value[from] });

export function duplicateWithModels(): void {
  const own = models.value;
  const id = create(openWork());
  if (own !== none) {
    void keep(id, own);
  }
}

export function makeTurntable(of: Model): Promise<void> {
  const id = create({
    name: `${of.name} turntable`,
    text: `${laidOut(turntable(of.shape, of.name))}\n`,
  });
  isPlaying.value = true;
  return keep(id, { subject: of });
}

/** A deleted shot keeps its models until the next visit, since until then it can be brought back. */
export async function forgetUnusedModels(): Promise<void> {
  const kept = await database.keys<string>();
  const used = new Set(works.value.flatMap(({ id }) => roles.map((role) => keyOf(role, id))));
  const isOurs = (key: string) => roles.some((role) => `${key}`.startsWith(keyOf(role, "")));
  await database.delMany(kept.filter((key) => isOurs(key) && !used.has(key)));
}

openId.watch(() => {
  models.value = loaded.get(openId.value) ?? none;
  if (!loaded.has(openId.value)) {
    // Where storage is refused, there is nothing to restore.
    restoring = restore(openId.value).catch(() => {});
  }
});
