// Keeps shots in the browser's local storage, which every tab shares. It may be full, or refused.
import { withVersion } from "../text/nodes.js";
import { dismiss, notify } from "./notices.js";

export interface Kept {
  name: string;
  text: string;
}

const prefix = "orbital.shot.";

/** What this tab last read or wrote, by which to tell that another tab has written since. */
const seen = new Map<string, string | null>();
/** The shots whose last change could not be kept. */
const unkept = new Set<string>();

export const isUnkept = (id: string) => unkept.has(id);
addEventListener("beforeunload", (event) => unkept.size > 0 && event.preventDefault());

function attempt<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** A damaged record comes back as the text of a shot, so that what is in it can be rescued. */
function parse(json: string): Kept {
  const kept = attempt(() => JSON.parse(json) as Partial<Kept> | null);
  if (typeof kept?.name !== "string" || typeof kept.text !== "string") {
    return { name: "recovered", text: json };
  }
  // Only release 0.2.0 stored an encoding, and to that release a shot with no version had version 1.
  return { name: kept.name, text: "encoding" in kept ? withVersion(kept.text, 1) : kept.text };
}

export const keptIds = (): string[] =>
  (attempt(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length));

export function fetchKept(id: string): Kept | null {
  const json = attempt(() => localStorage.getItem(prefix + id)) ?? null;
  seen.set(id, json);
  return json === null ? null : parse(json);
}

/** What another tab has kept under this id since this one last looked, if anything. */
export function keptElsewhere(id: string): Kept | null {
  const before = seen.get(id);
  const kept = fetchKept(id);
  return seen.get(id) === before ? null : kept;
}

/** Null forgets the shot. */
export function keep(id: string, kept: Kept | null): void {
  const json = kept && JSON.stringify({ name: kept.name, text: kept.text });
  try {
    json === null ? localStorage.removeItem(prefix + id) : localStorage.setItem(prefix + id, json);
    seen.set(id, json);
    unkept.delete(id);
  } catch (error) {
    kept ? unkept.add(id) : unkept.delete(id);
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    const cause = isFull ? "This browser's storage is full" : "This browser refuses storage";
    const text = `${cause}, so a reload would lose these edits. Use "Save shot" to keep them.`;
    notify({ topic: "storage", severity: "error", text });
  }
  if (unkept.size === 0) {
    dismiss("storage");
  }
}

export function watchOtherTabs(changed: (id: string) => void): void {
  addEventListener(
    "storage",
    ({ key }) => key?.startsWith(prefix) && changed(key.slice(prefix.length)),
  );
  // A page that comes back from the browser's cache has missed its events.
  addEventListener("pageshow", ({ persisted }) => persisted && keptIds().forEach(changed));
}

/** For conveniences, whose loss loses no work. Null forgets it. */
export function remember(name: string, value: string | null): void {
  const key = `orbital.${name}`;
  attempt(() => (value === null ? localStorage.removeItem(key) : localStorage.setItem(key, value)));
}

export const recall = (name: string) =>
  attempt(() => localStorage.getItem(`orbital.${name}`)) ?? null;
