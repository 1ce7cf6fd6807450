// A shot that has been played through, so that it can be scrubbed in either direction. It is plain
// data, which passes from the worker to the page. Everything is in glTF's axes, as three.js's are.
import type { BlendShape } from "orbital-camera";
import type { Actor, Up } from "./cast.js";

// The floats of c/playground.c's web_view, web_node and web_volume.
export const viewFloats = 36;
export const cutFloat = 29;
export const nodeFloats = 14;
export const volumeFloats = 11;

export const shapes: readonly BlendShape[] = ["linear", "cylindrical", "spherical"];

/** One of `orbital review`'s. */
export interface Finding {
  start: number;
  end: number;
  kind: string;
  camera: string;
  /** The figure, and what mends it. */
  detail: string;
}

/** How a take's blends treat the audience. The turn is in degrees a second. */
export interface Verdict {
  closest: number;
  fastestTurn: number;
}

export interface Path {
  /** One for each of the take's times. */
  views: Float32Array;
  /** From every frame, kept or not. Null with no blend. */
  verdict: Verdict | null;
}

export interface Take extends Path {
  fps: number;
  duration: number;
  /** Of the frames that were kept. */
  times: Float64Array;
  channel: number;
  channels: number[];
  /** Of every node in the file. */
  names: string[];
  cast: Actor[];
  /** For each time, one for each of the cast. */
  nodes: Float32Array;
  /** For each time, every room and volume. */
  regions: Float32Array;
  obstacles: Float32Array;
  /** Where a figure stands when no node is a subject. */
  aimedPoint: number[] | undefined;
  up: Up;
  /** Where the shot's x, y and z point. */
  axes: number[];
  /** Unknown unless the shot says, or has a set. */
  metresPerUnit: number | undefined;
  /** The same shot with every blend in each of `shapes`. Empty if it has no blend. */
  others: Path[];
  findings: Finding[];
  /** What the page leaves out of a long or crowded shot. */
  caveats: string[];
}

/** Reads a web_view in place. */
export class View {
  constructor(readonly floats: Float32Array) {}

  get position() {
    return this.floats.subarray(0, 3);
  }
  get rotation() {
    return this.floats.subarray(3, 7);
  }
  get projection() {
    return this.floats.subarray(7, 23);
  }
  get aspect() {
    return this.floats[23];
  }
  get pivotDistance() {
    return this.floats[24];
  }
  get orthoHeight() {
    return this.floats[25];
  }
  get live() {
    return this.floats[26];
  }
  get previous() {
    return this.floats[27];
  }
  get blending() {
    return this.floats[28] !== 0;
  }
  get cut() {
    return this.floats[cutFloat] !== 0;
  }
  get screen() {
    return this.floats.subarray(30, 32);
  }
  get deadZone() {
    return this.floats.subarray(32, 34);
  }
  get hardZone() {
    return this.floats.subarray(34, 36);
  }
}

export const viewAt = ({ views }: Path, frame: number) =>
  new View(views.subarray(frame * viewFloats));

export function nodeAt({ nodes, cast }: Take, frame: number, actor: number) {
  const n = nodes.subarray((frame * cast.length + actor) * nodeFloats);
  return {
    position: n.subarray(0, 3),
    rotation: n.subarray(3, 7),
    centre: n.subarray(7, 10),
    size: n.subarray(10, 13),
    scale: n[13],
  };
}

export function volumesIn(floats: Float32Array) {
  return Array.from({ length: floats.length / volumeFloats }, (_, i) => {
    const n = floats.subarray(i * volumeFloats);
    return {
      centre: n.subarray(0, 3),
      size: n.subarray(3, 6),
      isSphere: n[6] !== 0,
      rotation: n.subarray(7, 11),
    };
  });
}
export type Volume = ReturnType<typeof volumesIn>[number];

export function regionsAt({ regions, times }: Take, frame: number): Volume[] {
  const each = regions.length / times.length;
  return volumesIn(regions.subarray(frame * each, (frame + 1) * each));
}

/** The kept frame that is nearest to a time. */
export function frameAt({ times }: Take, time: number): number {
  const last = times.length - 1;
  return last === 0 || time >= times[last] ? last : Math.min(last, Math.round(time / times[1]));
}

/** At most `count` frames, evenly spread, with the first and the last. */
export function someFrames({ times }: Take, count: number): number[] {
  const length = Math.min(count, times.length);
  const step = (times.length - 1) / Math.max(1, length - 1);
  return Array.from({ length }, (_, i) => Math.round(i * step));
}

export function captionAt(take: Take, frame: number): string {
  const { live, previous, blending } = viewAt(take, frame);
  const name = take.names[live] ?? "none";
  return blending && previous >= 0 ? `${take.names[previous]} → ${name}` : name;
}
