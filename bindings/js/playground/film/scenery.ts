// A model as a shot's set, placed as `orbital bake --scene` places it.
import type { Triangles } from "orbital-camera";
import { createMesh } from "../../src/triangles.js";
import { c, wasm } from "../engine/module.js";
import type { Shape } from "../engine/turntable.js";

/** Where the shot's x, y and z point, in glTF's axes, and then how many metres its unit is. */
export function basisOf(shot: number): number[] {
  const axes = wasm.slot();
  c.web_film_axes(shot, axes);
  return [...wasm.read(axes, 9), c.orb_shot_metres_per_unit(shot)];
}

/** In the shot's axes and unit. */
export function trianglesOf({ points, centre, indices }: Shape, basis: number[]): Triangles {
  const vertices = points.map((_, i) => {
    const [vertex, axis] = [i - (i % 3), 3 * (i % 3)];
    const along = (part: number) => (points[vertex + part] + centre[part]) * basis[axis + part];
    return (along(0) + along(1) + along(2)) / basis[9];
  });
  return { vertices, indices };
}

let built: { set: Shape | null; basis: string; mesh: number } = { set: null, basis: "", mesh: 0 };

/** An orb_mesh, or 0 for no set. Sorting one is slow, so it is kept for the next edit of the shot. */
export function meshOf(set: Shape | null, basis: number[]): number {
  if (set !== built.set || `${basis}` !== built.basis) {
    const mesh = set ? createMesh(wasm, trianglesOf(set, basis)) : 0;
    c.orb_mesh_destroy(built.mesh);
    built = { set, basis: `${basis}`, mesh };
  }
  return built.mesh;
}
