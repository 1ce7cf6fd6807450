// Plays a shot through at its own frame rate, as `orbital bake` and `orbital review` do.
import { layout, Table } from "../../src/settings.js";
import { c, doublesAt, wasm, withShot } from "../engine/module.js";
import type { Shape } from "../engine/turntable.js";
import { shapeEveryBlend } from "../text/nodes.js";
import { outline } from "../text/outline.js";
import { nodesOf, titleOf } from "../text/shot.js";
import { apply, Slot } from "../text/slot.js";
import { aimedPoint, castOf, channelsOf, upOf } from "./cast.js";
import { basisOf, meshOf } from "./scenery.js";
import { cutFloat, nodeFloats, shapes, View, viewFloats, volumeFloats } from "./take.js";
import type { Finding, Path, Take, Verdict } from "./take.js";

// Limits that keep the page's memory, and the wait, in bounds. A take says when it meets one.
const mostActors = 200;
const mostRegions = 500;
const mostFloats = 12e6;
const mostFrames = 500_000;
const mostNodeSteps = 2e7;

const bakes = new Table<{ channel: number; duration: number }>(wasm, c.orb_bake_table());
const findingAt = layout<"kind" | "start" | "end" | "value" | "unit">(wasm, c.orb_finding_table());
// By orb_unit.
const findingUnits = ["", "", " s", "°", "°/s"];

interface Plan {
  channel: number;
  duration: number;
  /** Every so many frames one is kept, and so is the last. */
  stride: number;
  /** The orb_mesh of the set, or 0. */
  mesh: number;
}

/** Has C write floats, and returns them. They last until the next call of C. */
function written(count: number, write: (address: number) => void): Float32Array {
  if (count > scratch.floats) {
    c.free(scratch.address);
    Object.assign(scratch, { address: wasm.allocate(4 * count), floats: count });
  }
  write(scratch.address);
  return wasm.floats.subarray(scratch.address >>> 2, (scratch.address >>> 2) + count);
}
const scratch = { address: 0, floats: 0 };

function findingsOf(bake: number): Finding[] {
  return Array.from({ length: c.orb_bake_finding_count(bake) }, (_, i) => {
    const at = c.orb_bake_finding_at(bake, i);
    const unit = findingUnits[wasm.int(at + findingAt.unit)] ?? "";
    const value = wasm.floats[(at + findingAt.value) >>> 2];
    const figure = Number((unit.startsWith("°") ? c.orb_degrees(value) : value).toPrecision(3));
    const [measure, advice] = [c.orb_finding_measure(at), c.orb_finding_advice(at)];
    return {
      start: doublesAt(at + findingAt.start, 1)[0],
      end: doublesAt(at + findingAt.end, 1)[0],
      kind: wasm.text(c.orb_enum_name(c.orb_finding_kind_enum(), wasm.int(at + findingAt.kind))),
      camera: wasm.text(c.orb_bake_finding_camera(bake, i)),
      detail: `${wasm.text(measure)} is ${figure}${unit}; ${wasm.text(advice)}`,
    };
  });
}

/** In degrees. The chord keeps its accuracy for small turns, where the dot product would not. */
function turnBetween(a: Float32Array, b: Float32Array): number {
  const chord = (sign: number) => Math.hypot(...a.map((value, i) => value + sign * b[i]));
  return (4 * Math.asin(Math.min(chord(1), chord(-1)) / 2) * 180) / Math.PI;
}

function judged(verdict: Verdict | null, before: View, now: View, dt: number): Verdict | null {
  if (!now.blending || now.cut) {
    return verdict;
  }
  return {
    closest: Math.min(verdict?.closest ?? Infinity, now.pivotDistance || Infinity),
    fastestTurn: Math.max(
      verdict?.fastestTurn ?? 0,
      turnBetween(before.rotation, now.rotation) / dt,
    ),
  };
}

const keptOf = (frames: number, stride: number) => Math.ceil((frames - 1) / stride) + 1;

/** `keep` is called at each frame that is kept, with its number and how many there will be. */
function play(shot: number, plan: Plan, keep?: (frame: number, count: number) => void) {
  const { channel, duration, stride, mesh } = plan;
  const def = c.web_bake_set_scene(bakes.write({ channel, duration }, "plan"), mesh);
  const bake = wasm.create((result) => c.orb_bake_create(shot, 0, 0, def, result));
  try {
    const frames = c.orb_bake_frame_count(bake);
    const times = new Float64Array(keptOf(frames, stride));
    const path: Path = { views: new Float32Array(times.length * viewFloats), verdict: null };
    const [before, now] = [0, 1].map(() => new View(new Float32Array(viewFloats)));
    for (let i = 0, kept = 0, cut = false; i < frames; ++i) {
      wasm.check(c.orb_bake_step(bake));
      const time = c.orb_bake_frame_time(bake, i);
      before.floats.set(now.floats);
      now.floats.set(written(viewFloats, (out) => c.web_film_view(shot, channel, out)));
      if (i > 0) {
        path.verdict = judged(path.verdict, before, now, time - c.orb_bake_frame_time(bake, i - 1));
      }
      cut ||= now.cut;
      if (i % stride === 0 || i === frames - 1) {
        path.views.set(now.floats, kept * viewFloats);
        path.views[kept * viewFloats + cutFloat] = Number(cut);
        cut = false;
        times[kept] = time;
        keep?.(kept, times.length);
        ++kept;
      }
    }
    return { path, times, findings: findingsOf(bake) };
  } finally {
    c.orb_bake_destroy(bake);
  }
}

/** The text must have no error. Without cameras on `wanted`, it films the first channel with some. */
export function record(text: string, wanted: number, set: Shape | null): Take {
  const root = Slot.root(outline(text));
  const names = nodesOf(root).map(titleOf);
  const cast = castOf(root, set !== null).slice(0, mostActors);
  const channels = [...new Set(channelsOf(root))].sort((a, b) => a - b);
  if (channels.length === 0) {
    throw new Error("There is no camera to look through.");
  }
  const channel = channels.includes(wanted) ? wanted : channels[0];

  return withShot(text, (shot) => {
    const fps = c.orb_shot_fps(shot);
    const whole = Math.max(0, c.orb_shot_duration(shot) - c.orb_shot_time(shot));
    const duration = Math.min(whole, Math.min(mostFrames, mostNodeSteps / names.length) / fps);
    const regionCount = c.web_film_regions(shot, 0);
    const regionFloats = Math.min(regionCount, mostRegions) * volumeFloats;
    const castFloats = cast.length * nodeFloats;
    const frameFloats = (1 + shapes.length) * viewFloats + castFloats + regionFloats;
    const stride = Math.max(1, Math.ceil((duration * fps * frameFloats) / mostFloats));
    const basis = basisOf(shot);
    const plan = { channel, duration, stride, mesh: meshOf(set, basis) };

    let [nodes, regions] = [new Float32Array(), new Float32Array()];
    const { path, times, findings } = play(shot, plan, (frame, count) => {
      if (frame === 0) {
        [nodes, regions] = [castFloats, regionFloats].map((each) => new Float32Array(each * count));
      }
      cast.forEach(({ node, role }, i) => {
        const film = (out: number) => c.web_film_node(shot, node, Number(role === "camera"), out);
        nodes.set(written(nodeFloats, film), frame * castFloats + i * nodeFloats);
      });
      if (regionCount > 0) {
        const all = written(regionCount * volumeFloats, (out) => c.web_film_regions(shot, out));
        regions.set(all.subarray(0, regionFloats), frame * regionFloats);
      }
    });
    const others = (path.verdict ? shapes : []).map((shape) =>
      withShot(apply(text, shapeEveryBlend(root, shape)), (other) => play(other, plan).path),
    );
    const obstacleFloats = c.web_film_obstacles(shot, 0) * volumeFloats;
    return {
      ...{ ...path, fps, duration, times, channel, channels, names, cast, nodes, regions },
      obstacles: written(obstacleFloats, (out) => c.web_film_obstacles(shot, out)).slice(),
      aimedPoint: set ? undefined : aimedPoint(root),
      up: upOf(root),
      axes: basis.slice(0, 9),
      metresPerUnit: set || root.at("metres_per_unit").value ? basis[9] : undefined,
      others,
      findings,
      caveats: [
        duration < whole &&
          `Only the first ${Number(duration.toPrecision(4))} s are played here. A download has them all.`,
        stride > 1 &&
          `The pictures show one frame in ${stride}. Figures and findings use every frame.`,
        names.length > cast.length &&
          `${cast.length} of ${names.length} nodes are drawn, subjects and cameras first.`,
        regionCount > mostRegions &&
          `${mostRegions} of ${regionCount} rooms and volumes are drawn.`,
      ].filter((caveat) => caveat !== false),
    };
  });
}
