// Checks, films and bakes shots away from the page, which so stays quick however long they are.
import { checkShot, Shot, type BakeFormat, type Baked, type Diagnostic } from "orbital-camera";
import { record } from "./record.js";
import type { Take } from "./take.js";

const jobs = {
  /** The take is null if the text has an error. */
  film(text: string, channel: number): { diagnostics: Diagnostic[]; take: Take | null } {
    const diagnostics = checkShot(text);
    const isBroken = diagnostics.some(({ severity }) => severity === "error");
    return { diagnostics, take: isBroken ? null : record(text, channel) };
  },

  bake(text: string, name: string, formats: BakeFormat[], channel: number): Baked[] {
    const shot = new Shot(text, { name: `${name}.json` });
    try {
      return formats.map((format) => shot.bake(format, { channel }));
    } finally {
      shot.dispose();
    }
  },
};
export type Jobs = typeof jobs;
export type Answer = { result: unknown } | { error: string };

onmessage = ({ data: [name, ...given] }: MessageEvent<[keyof Jobs, ...unknown[]]>) => {
  let answer: Answer;
  try {
    answer = { result: Reflect.apply(jobs[name], jobs, given) };
  } catch (error) {
    answer = { error: (error as Error).message };
  }
  postMessage(answer);
};
