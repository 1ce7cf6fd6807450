// A turntable of a model, framed by the code that frames `orbital turntable`'s.
import { c, doublesAt, wasm } from "./module.js";

// The command's defaults.
const [duration, fps, pitch, fov, aspect] = [8, 30, 20, 35, 16 / 9];

export interface Shape {
  centre: number[];
  size: number[];
  /** The x, y and z of each vertex, from the centre. */
  points: Float32Array;
  /** Three vertices for each triangle. Lines and loose points have none. */
  indices: Uint32Array;
}

const rounded = (value: number, digits: number) => Number(value.toPrecision(digits));

/** The shot, as the values of its file. */
export function turntable({ centre, size, points }: Shape, name: string): object {
  const result = wasm.slot();
  const radius = Math.hypot(...size) / 2;
  wasm.borrow(new Uint8Array(points.buffer), (at) =>
    c.web_fit_turntable(at, points.length / 3, pitch, fov, aspect, radius, result),
  );
  const [distance, least, near, far] = doublesAt(result, 4);
  const target = ["camera", "any", ""].includes(name) ? "model" : name;
  const corner = (side: number) => size.map((length) => rounded((side * length) / 2, 7));
  const subject = {
    name: target,
    position: centre.map((value) => rounded(value, 9)),
    bounds: { min: corner(-1), max: corner(1) },
  };
  const lens = { fov, near_clip: rounded(near, 2), far_clip: rounded(far, 2) };
  const yaw = { keys: [0, 1].map((turns) => [turns * duration, turns * 360]) };
  const reach = { distance: rounded(distance, 6), min_distance: rounded(least, 1) };
  const components = [
    { type: "camera", ...lens },
    { type: "orbit-rig", target, yaw, pitch, ...reach },
    { type: "look-at", target },
  ];
  const nodes = [subject, { name: "camera", components }];
  return { orbital: 2, fps, duration, loop: true, nodes };
}
