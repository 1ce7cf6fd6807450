// The trees of three.js's geometries. Each is built once, for all the meshes and systems that use it.
import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute } from "three";
import { MeshCaster } from "./mesh.js";

type Attribute = BufferAttribute | InterleavedBufferAttribute;

/** The least x, y and z, and then the greatest. */
export type Box = number[];

/** The first of a run of a geometry's corners, and the one after its last. */
export type Run = readonly [start: number, end: number];

export const emptyBox = (): Box => [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];

/** Triangles, whose tree is built when it is first needed. */
export class Shape {
  #tree: MeshCaster | null = null;

  constructor(
    readonly box: Box,
    /** Gives a new array, with nine numbers for each triangle. */
    readonly triangles: () => Float32Array,
  ) {}

  build(): MeshCaster {
    return (this.#tree ??= new MeshCaster({ vertices: withoutBroken(this.triangles()) }));
  }

  free(): void {
    this.#tree?.dispose();
    this.#tree = null;
  }

  /** A copy that a matrix has turned, scaled and sheared, but not moved. */
  transformed(m: ArrayLike<number>): Shape {
    return new Shape(emptyBox(), () => {
      const numbers = this.triangles();
      for (let i = 0; i < numbers.length; i += 3) {
        const [x, y, z] = [numbers[i], numbers[i + 1], numbers[i + 2]];
        for (let axis = 0; axis < 3; ++axis) {
          numbers[i + axis] = m[axis] * x + m[4 + axis] * y + m[8 + axis] * z;
        }
      }
      return numbers;
    });
  }
}

/** A triangle with a corner that is not finite is not drawn, so it is given no area. */
function withoutBroken(numbers: Float32Array): Float32Array {
  for (let i = 0; i < numbers.length; ++i) {
    if (!Number.isFinite(numbers[i])) {
      numbers.fill(0, i - (i % 9), i - (i % 9) + 9);
    }
  }
  return numbers;
}

const versionOf = (attribute: Attribute | null) =>
  attribute && ("data" in attribute ? attribute.data : attribute).version;

// A ShapeGeometry's positions may have only x and y.
const depthAt = (attribute: Attribute, i: number) => (attribute.itemSize > 2 ? attribute.getZ(i) : 0);

/** Around the listed vertices, or else all of them. */
function boxOf(attribute: Attribute, vertices?: number[]): Box {
  const box = emptyBox();
  const include = (axis: number, value: number) => {
    if (Number.isFinite(value)) {
      box[axis] = Math.min(box[axis], value);
      box[axis + 3] = Math.max(box[axis + 3], value);
    }
  };
  for (let i = 0; i < (vertices?.length ?? attribute.count); ++i) {
    const vertex = vertices?.[i] ?? i;
    include(0, attribute.getX(vertex));
    include(1, attribute.getY(vertex));
    include(2, depthAt(attribute, vertex));
  }
  return box;
}

/** Adds the listed vertices, times `weight`, to `sums`, and returns it. */
function addVertices(sums: Float32Array, attribute: Attribute, vertices: number[], weight = 1) {
  vertices.forEach((vertex, i) => {
    sums[3 * i] += weight * attribute.getX(vertex);
    sums[3 * i + 1] += weight * attribute.getY(vertex);
    sums[3 * i + 2] += weight * depthAt(attribute, vertex);
  });
  return sums;
}

const surfaces = new WeakMap<BufferGeometry, Surface>();

// Like its buffers on the graphics card, a geometry's trees go when it is disposed of or collected.
function forget({ target }: { target: BufferGeometry }): void {
  surfaces.get(target)?.free();
  surfaces.delete(target);
}

/** A geometry as it stands, with the shapes that have been cut from it. */
export class Surface {
  readonly #geometry: BufferGeometry;
  readonly #position: Attribute;
  readonly #index: BufferAttribute | null;
  readonly #positionVersion: number | null;
  readonly #indexVersion: number | null;
  readonly #start: number;
  readonly #count: number;
  /** One that has changed may do so in every frame, as water does, so its trees wait for a cast. */
  readonly #hasChanged: boolean;
  readonly #shapes = new Map<string, Shape>();
  readonly #boneShapes = new Map<string, Map<number, Shape>>();
  readonly #boxes = new Map<Attribute, Box>();
  #isFreed = false;

  static of(geometry: BufferGeometry): Surface {
    const known = surfaces.get(geometry);
    if (known?.matches(geometry)) {
      return known;
    }
    known?.free();
    const surface = new Surface(geometry, known !== undefined);
    surfaces.set(geometry, surface);
    geometry.addEventListener("dispose", forget);
    return surface;
  }

  private constructor(geometry: BufferGeometry, hasChanged: boolean) {
    this.#geometry = geometry;
    this.#position = geometry.attributes.position;
    this.#index = geometry.index;
    this.#positionVersion = versionOf(this.#position);
    this.#indexVersion = versionOf(this.#index);
    ({ start: this.#start, count: this.#count } = geometry.drawRange);
    this.#hasChanged = hasChanged;
  }

  matches(geometry: BufferGeometry): boolean {
    const { attributes, index, drawRange } = geometry;
    return (
      !this.#isFreed &&
      geometry === this.#geometry &&
      attributes.position === this.#position &&
      index === this.#index &&
      versionOf(this.#position) === this.#positionVersion &&
      versionOf(index) === this.#indexVersion &&
      drawRange.start === this.#start &&
      drawRange.count === this.#count
    );
  }

  free(): void {
    this.#isFreed = true;
    for (const shapes of [this.#shapes, ...this.#boneShapes.values()]) {
      shapes.forEach((shape) => shape.free());
    }
  }

  /** The triangles of these runs, or else all that are drawn. */
  shape(runs?: Run[]): Shape {
    const key = runs ? `[${runs}]` : "";
    let shape = this.#shapes.get(key);
    if (!shape) {
      const box = runs ? boxOf(this.#position, this.#vertices(runs)) : this.#boxOf(this.#position);
      this.#shapes.set(key, (shape = this.#cut(box, () => this.#vertices(runs))));
    }
    return shape;
  }

  /** The same triangles, by the bone that has most weight in each one's first corner. */
  shapesByBone(runs?: Run[]): Map<number, Shape> {
    const key = runs ? `[${runs}]` : "";
    let shapes = this.#boneShapes.get(key);
    if (!shapes) {
      const { skinIndex, skinWeight } = this.#geometry.attributes;
      const [vertices, lists] = [this.#vertices(runs), new Map<number, number[]>()];
      const four = (of: Attribute, i: number) => [of.getX(i), of.getY(i), of.getZ(i), of.getW(i)];
      for (let i = 0; i < vertices.length; i += 3) {
        const weights = four(skinWeight, vertices[i]);
        const bone = four(skinIndex, vertices[i])[weights.indexOf(Math.max(...weights))];
        const list = lists.get(bone) ?? [];
        lists.set(bone, list);
        list.push(vertices[i], vertices[i + 1], vertices[i + 2]);
      }
      shapes = new Map();
      for (const [bone, list] of lists) {
        shapes.set(bone, this.#cut(boxOf(this.#position, list), () => list));
      }
      this.#boneShapes.set(key, shapes);
    }
    return shapes;
  }

  /** The same triangles, under these weights of its morph targets. The caller frees it. */
  morphed(weights: number[], runs?: Run[]): Shape {
    const { morphAttributes, morphTargetsRelative } = this.#geometry;
    const terms = (morphAttributes.position ?? [])
      .map((target, i) => [target, weights[i]] as const)
      .filter(([, weight]) => weight);
    const taken = morphTargetsRelative ? 0 : terms.reduce((sum, [, weight]) => sum + weight, 0);
    terms.push([this.#position, 1 - taken]);
    // The sum of the terms' boxes holds the sum of their vertices, and costs nothing for each vertex.
    const box = [0, 0, 0, 0, 0, 0];
    for (const [attribute, weight] of terms) {
      const own = this.#boxOf(attribute);
      box.forEach((_, i) => (box[i] += weight * own[weight < 0 ? (i + 3) % 6 : i]));
    }
    return new Shape(box, () => {
      const vertices = this.#vertices(runs);
      const sums = new Float32Array(3 * vertices.length);
      terms.forEach(([attribute, weight]) => addVertices(sums, attribute, vertices, weight));
      return sums;
    });
  }

  #boxOf(attribute: Attribute): Box {
    const box = this.#boxes.get(attribute) ?? boxOf(attribute);
    this.#boxes.set(attribute, box);
    return box;
  }

  #cut(box: Box, list: () => number[]): Shape {
    const shape = new Shape(box, () => {
      const vertices = list();
      return addVertices(new Float32Array(3 * vertices.length), this.#position, vertices);
    });
    if (!this.#hasChanged) {
      shape.build();
    }
    return shape;
  }

  /** Three for each triangle. */
  #vertices(runs: Run[] = [[0, Infinity]]): number[] {
    const index = this.#index;
    const last = Math.min((index ?? this.#position).count, this.#start + this.#count);
    const vertices: number[] = [];
    for (const [from, to] of runs) {
      const [start, end] = [Math.max(from, this.#start), Math.min(to, last)];
      for (let i = start; i < end - ((end - start) % 3); ++i) {
        vertices.push(index ? index.getX(i) : i);
      }
    }
    return vertices;
  }
}
