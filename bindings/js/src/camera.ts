// Aiming a camera, and the matrices for a renderer that has no camera class.
import { wrongType } from "./check.js";
import { c, finiteResult, views, wasm } from "./core.js";
import { axesSlot } from "./settings.js";
import type { AxesLike, Lens, Options, Quat, Vec3Like, ViewLike } from "./types.js";

/** The level rotation of a camera at `eye` that faces `target`. Refuses an eye on its target. */
export function lookRotation(eye: Vec3Like, target: Vec3Like, axes?: AxesLike): Quat {
  const rotation = wasm.slot();
  wasm.check(
    c.orb_look_rotation(
      wasm.vector(eye, "eye", 3),
      wasm.vector(target, "target", 3),
      axesSlot(wasm, axes),
      rotation,
    ),
  );
  return wasm.read(rotation, 4);
}

/** From the world to view space: 16 numbers, column-major. */
export function viewMatrix(view: ViewLike, axes?: AxesLike): number[] {
  const matrix = wasm.slot();
  c.orb_view_matrix(matrix, views.write(view), axesSlot(wasm, axes));
  return wasm.read(finiteResult(matrix, 16), 16);
}

/** The depth of the near and far planes: "minus-one-to-one" for WebGL, "zero-to-one" for WebGPU. */
export type DepthRange = "minus-one-to-one" | "zero-to-one" | "reversed";

// In the order of orb_depth_range.
const depthRanges: readonly DepthRange[] = ["minus-one-to-one", "zero-to-one", "reversed"];

/** From view space to clip space: 16 numbers, column-major. */
export function projectionMatrix(
  lens: Options<Lens>,
  depth: DepthRange = "minus-one-to-one",
  axes?: AxesLike,
): number[] {
  const range = depthRanges.indexOf(depth);
  if (range < 0) {
    throw wrongType("depth", `one of "${depthRanges.join('", "')}"`, depth);
  }
  const matrix = wasm.slot();
  wasm.check(
    c.orb_projection_matrix(views.lenses.write(lens, "lens"), range, axesSlot(wasm, axes), matrix),
  );
  return wasm.read(matrix, 16);
}
