// The meshes of a three.js scene as a caster. Like the files that it uses, it imports only the types of
// three.js, since it is loaded with every world.
import type { Mesh, Object3D, SkinnedMesh } from "three";
import { emptyBox, type Box } from "./three-shapes.js";
import { isSolid, overlap, Solid, type Piece } from "./three-solid.js";
import type { Vec3 } from "./types.js";

// How far a body reaches from a point in it, in metres. A person is long in one direction only, which
// tells him from a lift that he rides in.
const carReach = 3;
const personReach = 1;

const solids = new WeakMap<Mesh, Solid>();

function solidOf(mesh: Mesh): Solid {
  let solid = solids.get(mesh);
  if (!solid) {
    solids.set(mesh, (solid = new Solid(mesh)));
  }
  return solid;
}

/** The object, and then its ancestors. */
function lineOf(object: Object3D | null): Object3D[] {
  const line = [];
  for (; object; object = object.parent) {
    line.push(object);
  }
  return line;
}

/** The third argument makes three.js heed a `matrix` that was set by hand. Old releases always do. */
function updateMatrix(object: Object3D): void {
  (object.updateWorldMatrix as (...flags: boolean[]) => void).call(object, false, false, true);
}

/** Whether it stays within `carReach` of the object along one axis, and `width` along the others. */
function isWithin({ box }: Solid, { matrixWorld: { elements } }: Object3D, width: number): boolean {
  const reaches = [0, 1, 2].map((axis) =>
    Math.max(elements[12 + axis] - box[axis], box[axis + 3] - elements[12 + axis]),
  );
  const [, middle, longest] = reaches.sort((a, b) => a - b);
  return longest <= carReach && middle <= width;
}

/** Lists the meshes that block, at their present places. */
function gather(roots: Object3D[], tracked: Object3D[], camera: Object3D): Solid[] {
  // A mesh that is part of a tracked body keeps its place, as null.
  const found: (Solid | null)[] = [];
  const skinned: Solid[] = [];
  const lines = tracked.map(lineOf);
  // For each ancestor of a tracked object, the run of `found` that is under it.
  const runs = new Map(lines.flat().map((ancestor) => [ancestor, [0, 0]]));
  const visit = (object: Object3D): void => {
    const run = runs.get(object);
    if (!object.visible || object === camera || (run && tracked.includes(object))) {
      return;
    }
    const start = found.length;
    updateMatrix(object);
    const { skeleton } = object as Partial<SkinnedMesh>;
    // A skin is a tracked object's own if that is one of its bones, or hangs from one.
    if (skeleton?.bones.some((bone) => runs.has(bone))) {
      found.push(null);
    } else if (isSolid(object as Mesh)) {
      const solid = solidOf(object as Mesh);
      found.push(solid);
      if (skeleton) {
        skinned.push(solid);
      } else {
        solid.refresh();
      }
    }
    for (const child of object.children) {
      visit(child);
    }
    run?.splice(0, 2, start, found.length);
  };
  for (const root of roots) {
    const above = lineOf(root.parent);
    if (above.every((ancestor) => ancestor.visible)) {
      above.reverse().forEach(updateMatrix);
      visit(root);
    }
  }

  // Only now are all the bones in their places.
  skinned.forEach((solid) => solid.refresh());

  // A tracked head leaves out its body too: the ancestors that are too small to be part of the set.
  for (const [object, ...ancestors] of lines) {
    let width = object.getObjectByProperty("isMesh", true) ? personReach : carReach;
    for (const ancestor of ancestors) {
      const [start, end] = runs.get(ancestor)!;
      const parts = found.slice(start, end);
      if ("isScene" in ancestor || parts.some((part) => part && !isWithin(part, object, width))) {
        break;
      }
      found.fill(null, start, end);
      width = start < end ? personReach : width;
    }
  }
  return found.filter((solid) => solid !== null);
}

export class Obstacles {
  #gather = (): Solid[] => [];
  #solids: Solid[] | null = null;
  /** A step's casts lie close together, so the pieces in a box around the first serve for most. */
  #region = emptyBox();
  #nearby: Piece[] = [];

  /** The next cast reads the scene again. A step that makes none costs nothing. */
  watch(roots: Object3D[], tracked: Object3D[], camera: Object3D): void {
    this.#gather = () => gather(roots, tracked, camera);
    this.#solids = null;
    this.#region = emptyBox();
    this.#nearby = [];
  }

  cast(from: Vec3, to: Vec3, radius: number): number {
    const box = emptyBox();
    for (let axis = 0; axis < 3; ++axis) {
      box[axis] = Math.min(from[axis], to[axis]) - radius;
      box[axis + 3] = Math.max(from[axis], to[axis]) + radius;
    }
    if (box.some((side, i) => (i < 3 ? side < this.#region[i] : side > this.#region[i]))) {
      this.#findNearby(box);
    }
    let first = 1;
    for (const piece of this.#nearby) {
      if (first > 0 && overlap(piece.box, box)) {
        first = Math.min(first, piece.cast(from, to, radius));
      }
    }
    return first;
  }

  #findNearby(box: Box): void {
    const solids = (this.#solids ??= this.#gather());
    const margin = Math.max(box[3] - box[0], box[4] - box[1], box[5] - box[2]);
    const region = (this.#region = box.map((side, i) => (i < 3 ? side - margin : side + margin)));
    const nearby: Piece[] = (this.#nearby = []);
    for (const solid of solids) {
      if (overlap(solid.box, region)) {
        for (const piece of solid.pieces) {
          if (overlap(piece.box, region)) {
            nearby.push(piece);
          }
        }
      }
    }
  }
}
