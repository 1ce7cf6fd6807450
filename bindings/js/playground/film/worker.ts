// Checks, films and bakes shots away from the page, which so stays quick however long they are.
import { checkShot, Shot, type BakeFormat, type Baked, type Diagnostic } from "orbital-camera";
import { withShot } from "../engine/module.js";
import type { Shape } from "../engine/turntable.js";
import { record } from "./record.js";
import { basisOf, trianglesOf } from "./scenery.js";
import type { Take } from "./take.js";

let set: Shape | null = null;

const jobs = {
  /** The take is null if the text has an error. */
  film(text: string, channel: number): { diagnostics: Diagnostic[]; take: Take | null } {
    const diagnostics = checkShot(text);
    const isBroken = diagnostics.some(({ severity }) => severity === "error");
    return { diagnostics, take: isBroken ? null : record(text, channel, set) };
  },

  bake(text: string, name: string, formats: BakeFormat[], channel: number): Baked[] {
    const scene = set ? trianglesOf(set, withShot(text, basisOf)) : undefined;
    const shot = new Shot(text, { name: `${name}.json`, scene });
    try {
      return formats.map((format) => shot.bake(format, { channel }));
    } finally {
      shot.dispose();
    }
  },
};
export type Jobs = typeof jobs;
export type Answer = { result: unknown } | { error: string };
/** A set holds for later jobs too, until another comes. */
export type Order = { name: keyof Jobs; given: unknown[]; set?: Shape | null };

onmessage = ({ data: { name, given, ...rest } }: MessageEvent<Order>) => {
  set = rest.set === undefined ? set : rest.set;
  let answer: Answer;
  try {
    answer = { result: Reflect.apply(jobs[name], jobs, given) };
  } catch (error) {
    answer = { error: (error as Error).message };
  }
  postMessage(answer);
};
