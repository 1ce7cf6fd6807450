// One mesh of a three.js scene, as shapes that each have a place in the world.
import type { BatchedMesh, InstancedMesh, Matrix4, Mesh, SkinnedMesh } from "three";
import { emptyBox, Surface, type Box, type Run, type Shape } from "./three-shapes.js";
import type { Vec3 } from "./types.js";

// Axes that are this near to square count as square, which moves a point by 1 mm at 10 m at most.
// The matrices of instances, and rotations from files, are rounded by less.
const mostShear = 1e-4;

export const overlap = (a: Box, b: Box) =>
  a[0] <= b[3] && a[3] >= b[0] && a[1] <= b[4] && a[4] >= b[1] && a[2] <= b[5] && a[5] >= b[2];

/** A shape at a place. */
export class Piece {
  /** In the world. A piece that is not drawn has NaN here, and so overlaps nothing. */
  readonly box = emptyBox();
  readonly #matrix: number[];
  #shape: Shape;
  /** A tree can be turned and scaled, but not sheared, so a sheared piece has one of its own. */
  #sheared: Shape | null = null;

  constructor(shape: Shape, matrix: Matrix4) {
    this.#shape = shape;
    this.#matrix = matrix.toArray();
    this.place(shape, matrix);
  }

  place(shape: Shape, { elements }: Matrix4): void {
    const [m, { box }, own] = [this.#matrix, this, shape.box];
    let onlyMoved = shape === this.#shape;
    for (let i = 0; i < 16; ++i) {
      onlyMoved &&= i >= 12 || m[i] === elements[i];
      m[i] = elements[i];
    }
    if (!onlyMoved) {
      this.free();
    }
    this.#shape = shape;
    for (let row = 0; row < 3; ++row) {
      let low = m[12 + row];
      let high = low;
      for (let column = 0; column < 3; ++column) {
        const a = m[4 * column + row] * own[column];
        const b = m[4 * column + row] * own[column + 3];
        low += Math.min(a, b);
        high += Math.max(a, b);
      }
      box[row] = Number.isFinite(low + high) ? low : NaN;
      box[row + 3] = high;
    }
  }

  free(): void {
    this.#sheared?.free();
    this.#sheared = null;
  }

  cast(from: Vec3, to: Vec3, radius: number): number {
    const m = this.#matrix;
    const dot = (a: number, b: number) => m[a] * m[b] + m[a + 1] * m[b + 1] + m[a + 2] * m[b + 2];
    const scale = [Math.sqrt(dot(0, 0)), Math.sqrt(dot(4, 4)), Math.sqrt(dot(8, 8))];
    const isSquare = (a: number, b: number) =>
      Math.abs(dot(4 * a, 4 * b)) < mostShear * scale[a] * scale[b];
    const start = [from[0] - m[12], from[1] - m[13], from[2] - m[14]];
    const end = [to[0] - m[12], to[1] - m[13], to[2] - m[14]];
    if (isSquare(0, 1) && isSquare(1, 2) && isSquare(2, 0)) {
      const along = (v: number[], axis: number) =>
        (v[0] * m[4 * axis] + v[1] * m[4 * axis + 1] + v[2] * m[4 * axis + 2]) / scale[axis];
      const unturned = (v: number[]) => [along(v, 0), along(v, 1), along(v, 2)];
      return this.#shape.build().castScaled(unturned(start).concat(unturned(end), scale), radius);
    }
    // Instances are hidden by scaling them to nothing.
    if (!scale.some(Boolean)) {
      return 1;
    }
    this.#sheared ??= this.#shape.transformed(m);
    return this.#sheared.build().castScaled(start.concat(end, [1, 1, 1]), radius);
  }
}

/** Whether it draws triangles at the places that its geometry gives. */
export function isSolid(mesh: Mesh): boolean {
  if (!mesh.isMesh || (mesh.material as { visible?: boolean } | undefined)?.visible === false) {
    return false;
  }
  // Only a shader knows where an instanced geometry goes. Wide lines and text are drawn in that way.
  const isShaded = "isInstancedBufferGeometry" in mesh.geometry && !("isInstancedMesh" in mesh);
  const { position } = mesh.geometry.attributes;
  return !isShaded && position !== undefined && !("isGLBufferAttribute" in position);
}

/** With several materials, only the groups whose materials are visible are drawn. */
function drawnRuns({ material, geometry }: Mesh): Run[] | undefined {
  return Array.isArray(material)
    ? geometry.groups
        .filter(({ materialIndex = 0 }) => material[materialIndex]?.visible)
        .map(({ start, count }) => [start, start + count])
    : undefined;
}

export class Solid {
  readonly pieces: Piece[] = [];
  /** Around all of its pieces. */
  box = emptyBox();
  readonly #mesh: Mesh;
  readonly #scratch: Matrix4;
  // What the pieces were made from.
  readonly #matrix: Matrix4;
  #surface: Surface | null = null;
  #instances: unknown = null;
  #details = "";
  #morphed: Shape | null = null;
  #count = 0;

  constructor(mesh: Mesh) {
    this.#mesh = mesh;
    this.#matrix = mesh.matrixWorld.clone();
    this.#scratch = mesh.matrixWorld.clone();
  }

  /** Follows any change in the mesh, whose world matrix must be up to date. */
  refresh(): void {
    const mesh = this.#mesh as Mesh & Partial<InstancedMesh> & { isSkinnedMesh?: true; isBatchedMesh?: true };
    const { geometry, matrixWorld, instanceMatrix } = mesh;
    if (!geometry.attributes.position.array || geometry.index?.array === null) {
      const name = mesh.name || mesh.type;
      throw new TypeError(`${name}: an obstacle must keep its geometry's arrays after upload`);
    }
    const surface = this.#surface?.matches(geometry) ? this.#surface : Surface.of(geometry);
    const runs = drawnRuns(mesh);
    const weights = mesh.morphTargetInfluences?.some(Boolean) ? mesh.morphTargetInfluences : null;
    const details =
      runs || weights || instanceMatrix
        ? `${runs} ${weights} ${instanceMatrix?.version} ${mesh.count}`
        : "";
    const isReshaped =
      surface !== this.#surface || instanceMatrix !== this.#instances || details !== this.#details;
    // Nothing tells of a change to bones, or to the instances of a batch.
    if (!isReshaped && !mesh.isSkinnedMesh && !mesh.isBatchedMesh && matrixWorld.equals(this.#matrix)) {
      return;
    }

    if (isReshaped) {
      this.#morphed?.free();
      this.#morphed = weights && surface.morphed([...weights], runs);
    }
    this.#count = 0;
    this.box = emptyBox();
    if (mesh.isSkinnedMesh) {
      this.#addBones(this.#mesh as SkinnedMesh, surface.shapesByBone(runs));
    } else if (mesh.isBatchedMesh) {
      this.#addBatch(this.#mesh as BatchedMesh, surface);
    } else if (instanceMatrix) {
      this.#addInstances(this.#mesh as InstancedMesh, this.#morphed ?? surface.shape(runs));
    } else {
      this.#add(this.#morphed ?? surface.shape(runs), matrixWorld);
    }
    this.pieces.splice(this.#count).forEach((piece) => piece.free());
    this.#matrix.copy(matrixWorld);
    [this.#surface, this.#instances, this.#details] = [surface, instanceMatrix, details];
  }

  #add(shape: Shape, matrix: Matrix4): void {
    const at = this.#count++;
    if (at < this.pieces.length) {
      this.pieces[at].place(shape, matrix);
    } else {
      this.pieces.push(new Piece(shape, matrix));
    }
    const [all, { box }] = [this.box, this.pieces[at]];
    for (let axis = 0; axis < 3; ++axis) {
      // By comparison, which passes over NaN.
      if (box[axis] < all[axis]) all[axis] = box[axis];
      if (box[axis + 3] > all[axis + 3]) all[axis + 3] = box[axis + 3];
    }
  }

  #addInstances(mesh: InstancedMesh, shape: Shape): void {
    for (let i = 0; i < Math.min(mesh.count, mesh.instanceMatrix.count); ++i) {
      mesh.getMatrixAt(i, this.#scratch);
      this.#add(shape, this.#scratch.premultiply(mesh.matrixWorld));
    }
  }

  #addBatch(mesh: BatchedMesh, surface: Surface): void {
    // No public call lists the instances, and each one throws for an instance that was deleted.
    const instances = (mesh as { _instanceInfo?: { active: boolean }[] })._instanceInfo;
    if (!instances) {
      const name = mesh.name || mesh.type;
      throw new TypeError(`${name}: a BatchedMesh can be an obstacle only from three.js r170 on`);
    }
    const shapes: Shape[] = [];
    const shapeOf = (id: number) => {
      const { start, count } = mesh.getGeometryRangeAt(id)!;
      return surface.shape([[start, start + count]]);
    };
    instances.forEach(({ active }, i) => {
      if (active && mesh.getVisibleAt(i)) {
        const id = mesh.getGeometryIdAt(i);
        mesh.getMatrixAt(i, this.#scratch);
        this.#add((shapes[id] ??= shapeOf(id)), this.#scratch.premultiply(mesh.matrixWorld));
      }
    });
  }

  /** Each triangle goes rigidly with one bone, so that no pose needs a new tree. */
  #addBones(mesh: SkinnedMesh, shapes: Map<number, Shape>): void {
    const { bones, boneInverses } = mesh.skeleton;
    // An attached mesh is placed by its bones alone.
    const outer =
      mesh.bindMode === "detached" && mesh.bindMatrix.clone().invert().premultiply(mesh.matrixWorld);
    shapes.forEach((shape, bone) => {
      const matrix = this.#scratch.multiplyMatrices(bones[bone].matrixWorld, boneInverses[bone]);
      matrix.multiply(mesh.bindMatrix);
      this.#add(shape, outer ? matrix.premultiply(outer) : matrix);
    });
  }
}
