import { checkRange, finite, finiteNumbers, vector } from "./check.js";
import { Handle } from "./handle.js";
import { createMesh } from "./triangles.js";
import type { Triangles, Vec3Like } from "./types.js";
import { c, wasm } from "./world-module.js";

/**
 * Triangles, sorted once into a tree through which spheres and rays are swept. Give it to a world's
 * `setCaster`. It keeps its own copy of them, and never changes.
 */
export class MeshCaster extends Handle {
  constructor(triangles: Triangles) {
    super(wasm, "MeshCaster", createMesh(wasm, triangles), c.orb_mesh_destroy);
  }

  /** Without those that have no area. */
  get triangleCount(): number {
    return c.orb_mesh_triangle_count(this.address);
  }

  /**
   * The fraction of the way at which a sphere first touches either side of a triangle: 0 if it starts
   * in contact, and 1 if it never does. A radius of 0 is a ray.
   */
  cast(from: Vec3Like, to: Vec3Like, radius = 0): number {
    const start = finiteNumbers(vector(from, "from", 3), "from");
    const end = finiteNumbers(vector(to, "to", 3), "to");
    checkRange(finite(radius, "radius") >= 0, "radius", "not be negative");
    return c.orb_mesh_cast(this.address, wasm.slotOf(start), wasm.slotOf(end), radius);
  }

  /** @internal The nine numbers are `from`, `to`, and the mesh's scale. */
  castScaled(numbers: readonly number[], radius: number): number {
    return c.web_mesh_cast_scaled(this.address, wasm.slotOf(numbers), radius);
  }
}
