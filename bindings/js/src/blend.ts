import { options, wrongType } from "./check.js";
import { c, finite, finitePose, finiteResult, finiteVector, wasm } from "./core.js";
import { axesNumbers, Choices, layout } from "./settings.js";
import type {
  AxesLike,
  BlendShape,
  Pose,
  PoseLike,
  RotationMode,
  Vec3,
  Vec3Like,
} from "./types.js";

const shapes = new Choices<BlendShape>(wasm, c.orb_blend_shape_enum());
const rotationModes = new Choices<RotationMode>(wasm, c.orb_rotation_mode_enum());
const gltfUp: Vec3 = [0, 1, 0];

/**
 * The point at the fraction `t` of the short way from `a` to `b` around `pivot`. Beyond 0 and 1 the
 * arc continues. `axis` is the world's up, +Y by default: opposite ends travel counter-clockwise
 * about it. When an end is on the pivot or, for the cylinder, on the axis, the path is straight.
 */
export function blendPosition(
  a: Vec3Like,
  b: Vec3Like,
  pivot: Vec3Like,
  t: number,
  shape: BlendShape = "cylindrical",
  axis: Vec3Like = gltfUp,
): Vec3 {
  const result = wasm.slot();
  c.orb_blend_position(
    result,
    finiteVector(a, "a", 3),
    finiteVector(b, "b", 3),
    finiteVector(pivot, "pivot", 3),
    finite(t, "t"),
    shapes.value(shape, "shape"),
    finiteVector(axis, "axis", 3),
  );
  return wasm.read(finiteResult(result, 3), 3);
}

export interface BlendPoseOptions {
  /** Default "cylindrical". */
  shape?: BlendShape | undefined;
  /** Default "look-at-pivot". */
  rotation?: RotationMode | undefined;
  /** Default the up of `axes`. */
  axis?: Vec3Like | undefined;
  axes?: AxesLike | undefined;
}

const poseOptions = ["shape", "rotation", "axis", "axes"];
const defAt = layout<keyof BlendPoseOptions>(wasm, c.orb_blend_table());

/** Writes an orb_blend_def to a slot, and returns its address. */
function defOf(settings: BlendPoseOptions): number {
  const known = options(settings, "options", poseOptions);
  const { shape = "cylindrical", rotation = "look-at-pivot", axis, axes } = known;
  const def = wasm.slot();
  c.orb_blend_defaults(def);
  wasm.ints[(def + defAt.shape) >>> 2] = shapes.value(shape, "shape");
  wasm.ints[(def + defAt.rotation) >>> 2] = rotationModes.value(rotation, "rotation");
  if (axis !== undefined) {
    wasm.move(def + defAt.axis, finiteVector(axis, "axis", 3), 12);
  }
  if (axes !== undefined) {
    wasm.write(def + defAt.axes, axesNumbers(wasm, axes));
  }
  return def;
}

/** Blends a camera's position and rotation. Rotations must have unit length. */
export function blendPose(
  a: PoseLike,
  b: PoseLike,
  pivot: Vec3Like,
  t: number,
  settings: BlendPoseOptions = {},
): Pose {
  const from = finitePose(a, "a");
  const to = finitePose(b, "b");
  const about = finiteVector(pivot, "pivot", 3);
  const share = finite(t, "t");
  const def = defOf(settings);
  const pose = wasm.slot();
  c.orb_blend_pose(pose, from, to, about, share, def);
  return {
    position: wasm.read(finiteResult(pose, 3), 3),
    rotation: wasm.read(finiteResult(pose + 12, 4), 4),
  };
}

// Inputs are copied in this many items at a time, so that they are still in cache when blended.
const blockItems = 1024;
const floatBytes = Float32Array.BYTES_PER_ELEMENT;

/** One argument of a batch: an array with `width` numbers an item, or one item for all. */
class Input {
  readonly address: number;

  constructor(
    readonly name: string,
    readonly width: number,
  ) {
    this.address = wasm.allocate(blockItems * width * floatBytes);
  }

  /** Fills the block with copies of one item. */
  repeat(item: readonly number[], count: number): void {
    const floats = wasm.floats;
    const start = this.address >>> 2;
    const end = start + Math.min(count, blockItems) * this.width;
    floats.set(item, start);
    for (let filled = this.width; start + filled < end; filled *= 2) {
      floats.copyWithin(start + filled, start, start + Math.min(filled, end - start - filled));
    }
  }

  load(array: Float32Array, first: number, count: number): void {
    const block = array.subarray(first * this.width, (first + count) * this.width);
    wasm.floats.set(block, this.address >>> 2);
    if (!c.web_all_finite(this.address, block.length)) {
      const index = array.findIndex((item) => !Number.isFinite(item));
      throw wasm.refusal("not-finite", `${this.name}[${index}]`);
    }
  }
}

const [pivotInput, timeInput] = [new Input("pivots", 3), new Input("t", 1)];
const endsOf = (item: string, width: number) => ({
  item,
  width,
  a: new Input("a", width),
  b: new Input("b", width),
});
const [points, poses] = [endsOf("point", 3), endsOf("pose", 7)];

// Unlike instanceof, this knows the arrays of other frames and of test runners' sandboxes.
function isFloats(value: unknown): value is Float32Array {
  return (
    ArrayBuffer.isView(value) && (value as Float32Array)[Symbol.toStringTag] === "Float32Array"
  );
}

function checkArray(array: unknown, name: string, length: number): void {
  if (!isFloats(array)) {
    throw wrongType(name, "a Float32Array", array);
  }
  if (array.length !== length) {
    throw new RangeError(`${name} has ${array.length} numbers, but needs ${length} to match out`);
  }
}

/** `blend` is given the addresses of the results and of each input, and then a count. */
function blendBatch(
  ends: typeof points,
  [out, a, b]: Float32Array[],
  pivots: Float32Array | Vec3Like,
  t: Float32Array | number,
  blend: (...block: [number, number, number, number, number, number]) => void,
): void {
  const { item, width } = ends;
  const manyPivots = isFloats(pivots) && pivots.length !== 3;
  const onePivot = manyPivots ? null : wasm.read(finiteVector(pivots, "pivots", 3), 3);
  checkArray(out, "out", out?.length);
  const count = out.length / width;
  if (!Number.isInteger(count)) {
    throw new RangeError(`out has ${out.length} numbers, but needs ${width} for each ${item}`);
  }
  checkArray(a, "a", out.length);
  checkArray(b, "b", out.length);
  if (onePivot) {
    pivotInput.repeat(onePivot, count);
  } else {
    checkArray(pivots, "pivots", count * 3);
  }
  if (typeof t === "number") {
    timeInput.repeat([finite(t, "t")], count);
  } else {
    checkArray(t, "t", count);
  }

  // The results wait here until all are known to be good.
  const results = wasm.allocate(out.length * floatBytes);
  try {
    for (let first = 0; first < count; first += blockItems) {
      const items = Math.min(blockItems, count - first);
      const block = results + first * width * floatBytes;
      ends.a.load(a, first, items);
      ends.b.load(b, first, items);
      if (manyPivots) {
        pivotInput.load(pivots, first, items);
      }
      if (typeof t !== "number") {
        timeInput.load(t, first, items);
      }
      blend(block, ends.a.address, ends.b.address, pivotInput.address, timeInput.address, items);
      if (!c.web_all_finite(block, items * width)) {
        throw wasm.refusal("not-finite", "the result");
      }
    }
    out.set(wasm.floats.subarray(results >>> 2, (results >>> 2) + out.length));
  } finally {
    c.free(results);
  }
}

/**
 * `blendPosition` for many points, packed x, y, z, with the same bits. `pivots` may be one point for
 * all, and `t` one number. `out` may be an input, and is untouched if the call throws. Returns `out`.
 */
export function blendPositions<Out extends Float32Array>(
  out: Out,
  a: Float32Array,
  b: Float32Array,
  pivots: Float32Array | Vec3Like,
  t: Float32Array | number,
  shape: BlendShape = "cylindrical",
  axis: Vec3Like = gltfUp,
): Out {
  const shapeValue = shapes.value(shape, "shape");
  const axisNumbers = wasm.read(finiteVector(axis, "axis", 3), 3);
  blendBatch(points, [out, a, b], pivots, t, (...block) =>
    c.orb_blend_positions(...block, shapeValue, wasm.slotOf(axisNumbers)),
  );
  return out;
}

/**
 * `blendPose` for many poses, with the same bits. Each is seven numbers: a position, and then a rotation
 * as x, y, z, w. The other arguments are as for `blendPositions`.
 */
export function blendPoses<Out extends Float32Array>(
  out: Out,
  a: Float32Array,
  b: Float32Array,
  pivots: Float32Array | Vec3Like,
  t: Float32Array | number,
  settings: BlendPoseOptions = {},
): Out {
  const def = defOf(settings);
  blendBatch(poses, [out, a, b], pivots, t, (...block) => c.orb_blend_poses(...block, def));
  return out;
}
