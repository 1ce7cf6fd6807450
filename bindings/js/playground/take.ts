// A shot played through once, so that it can be scrubbed in either direction.
import { Shot } from "orbital-camera";
import type { Diagnostic, Frame, Obstacle, Pose, View } from "orbital-camera";
import { Quaternion, Vector3 } from "three";

export interface Moment extends Frame {
  time: number;
  /** One for each of the take's nodes. */
  poses: Pose[];
}

export interface Take {
  moments: Moment[];
  nodes: { name: string; isCamera: boolean }[];
  obstacles: readonly Obstacle[];
  warnings: readonly Diagnostic[];
}

// A long or crowded shot is sampled more thinly, so that typing stays quick.
const samplesPerSecond = 60;
const mostSamples = 1800;
const mostNodes = 32;

/** Throws a ShotError for a broken shot. Results are in three.js's axes. */
export function record(text: string, withNodes: boolean): Take {
  const shot = new Shot(text, { axes: "gltf" });
  try {
    const cameras = new Set(shot.cameras);
    const names = withNodes ? shot.nodes.slice(0, mostNodes) : [];
    const steps = Math.min(Math.ceil(shot.duration * samplesPerSecond), mostSamples);
    const moments = Array.from({ length: steps + 1 }, (_, i) => {
      const time = steps === 0 ? 0 : (shot.duration * i) / steps;
      shot.advanceTo(time);
      return { ...shot.frame(), time, poses: names.map((name) => shot.pose(name)) };
    });
    const nodes = names.map((name) => ({ name, isCamera: cameras.has(name) }));
    return { moments, nodes, obstacles: shot.obstacles, warnings: shot.warnings };
  } finally {
    shot.dispose();
  }
}

export function pivotDistance({ position, pivot }: View): number {
  return pivot ? new Vector3(...position).distanceTo(new Vector3(...pivot)) : Infinity;
}

/** How a take's blends treat the audience: null if it has none. The turn is in degrees a second. */
export function judge({ moments }: Take): { closest: number; fastestTurn: number } | null {
  let result = null;
  for (let i = 1; i < moments.length; ++i) {
    const [before, now] = [moments[i - 1], moments[i]];
    if (now.blending && !now.events.cut) {
      const [from, to] = [before, now].map(({ view }) =>
        new Quaternion(...view.rotation).normalize(),
      );
      const turn = (from.angleTo(to) * 180) / Math.PI / (now.time - before.time);
      result ??= { closest: Infinity, fastestTurn: 0 };
      result.closest = Math.min(result.closest, pivotDistance(now.view));
      result.fastestTurn = Math.max(result.fastestTurn, turn);
    }
  }
  return result;
}
