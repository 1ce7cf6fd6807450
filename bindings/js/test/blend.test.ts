import assert from "node:assert/strict";
import { test } from "node:test";
import { blendPose, blendPoses, blendPosition, blendPositions, lookRotation } from "orbital-camera";
import { projectionMatrix, viewMatrix, type Vec3 } from "orbital-camera";
import { PerspectiveCamera, Vector3 } from "three";
import { near, randomFloats, refuses, untyped } from "./support.js";

const origin: Vec3 = [0, 0, 0];
const [east, west]: Vec3[] = [
  [5, 0, 0],
  [-5, 0, 0],
];

test("opposite points keep their radius", () => {
  assert.deepEqual(blendPosition(east, west, origin, 0.5, "spherical", [0, 0, 1]), [0, 5, 0]);
  near(blendPosition(east, west, origin, 0.5), [0, 0, -5], 1e-6);
  near(blendPosition(east, west, origin, 0.5, "linear"), origin, 0);
});

test("vectors may be arrays, typed arrays or objects", () => {
  const mixed = blendPosition(new Vector3(...east), new Float64Array(west), origin, 0.3);
  assert.deepEqual(mixed, blendPosition(east, west, origin, 0.3));
});

test("a batch gives the single call's bits, across blocks and in place", () => {
  for (const count of [0, 1, 7, 1024, 2051]) {
    const [a, b, pivots] = [1, 2, 3].map((seed) => randomFloats(count * 3, seed));
    const t = randomFloats(count, 4, 0, 1);
    const at = (array: Float32Array, i: number) => array.subarray(i * 3, i * 3 + 3);
    const singly = (blend: (i: number) => Vec3) =>
      new Float32Array(Array.from(t, (_, i) => blend(i)).flat());

    const each = singly((i) => blendPosition(at(a, i), at(b, i), at(pivots, i), t[i], "spherical"));
    const shared = singly((i) => blendPosition(at(a, i), at(b, i), east, 0.3));
    assert.deepEqual(blendPositions(new Float32Array(count * 3), a, b, east, 0.3), shared);
    assert.deepEqual(blendPositions(a, a, b, pivots, t, "spherical"), each);
  }
});

test("a batch that makes the memory grow is right, and so is the next call", () => {
  const a = new Float32Array(3_000_000).fill(1);
  const out = blendPositions(
    new Float32Array(a.length),
    a,
    a.map(() => 3),
    origin,
    0.5,
    "linear",
  );
  assert.ok(out.every((item) => item === 2));
  near(blendPosition(east, west, origin, 0.25, "linear"), [2.5, 0, 0]);
});

test("a refused batch names the place and leaves out alone", () => {
  const [out, a, b] = [1, 2, 3].map((seed) => randomFloats(6000, seed));
  const before = out.slice();
  b[5000] = NaN;
  refuses(
    () => blendPositions(out, a, b, origin, 0),
    "not-finite",
    "b[5000]: a value is not finite",
  );
  assert.throws(() => blendPositions(out, a, a.subarray(3), origin, 0), /b has 5997 .* needs 6000/);
  assert.throws(() => blendPositions(out, a, a, origin, a), /t has 6000 .* needs 2000/);
  assert.throws(() => blendPositions(out.subarray(1), a, a, origin, 0), /3 for each point/);
  assert.throws(() => blendPositions(out, untyped([1]), a, origin, 0), /a must be a Float32Array/);
  assert.deepEqual(out, before);
});

test("wrong types and numbers that are not finite are named", () => {
  assert.throws(
    () => blendPosition([1, 2], west, origin, 0),
    /a must be 3 numbers, not Array\(2\)/,
  );
  assert.throws(
    () => blendPosition(east, untyped([1, "2", 3]), origin, 0),
    /b\[1\] must be a number/,
  );
  assert.throws(() => blendPosition(east, west, untyped(null), 0), TypeError);
  assert.throws(() => blendPosition(east, west, origin, untyped("1")), /t must be a number/);
  assert.throws(() => blendPosition(east, west, origin, 0, untyped("round")), /one of "linear"/);
  refuses(() => blendPosition(east, west, origin, NaN), "not-finite", "t: a value is not finite");
  refuses(() => blendPosition([1e39, 0, 0], west, origin, 0), "not-finite");
  refuses(() => blendPosition(east, west, origin, 3e38, "linear"), "not-finite");
});

test("a blended pose faces the pivot, in any axes", () => {
  for (const axes of ["gltf", "blender", "unity"] as const) {
    const facing = (position: Vec3) => ({
      position,
      rotation: lookRotation(position, origin, axes),
    });
    const { position, rotation } = blendPose(facing(east), facing(west), origin, 0.5, { axes });
    near([Math.hypot(...position), position[0], position[axes === "blender" ? 2 : 1]], [5, 0, 0]);
    const expected = lookRotation(position, origin, axes);
    near([Math.abs(rotation.reduce((sum, item, i) => sum + item * expected[i], 0))], [1]);
  }
  refuses(() => lookRotation(east, east), "degenerate", "the geometry is degenerate");
});

test("matrices match three.js's", () => {
  const camera = new PerspectiveCamera(60, 2, 0.5, 50);
  camera.position.set(1, 2, 3);
  camera.lookAt(0, 1, 0);
  camera.updateMatrixWorld();
  const view = { position: camera.position, rotation: camera.quaternion };
  near(viewMatrix(view), camera.matrixWorldInverse.elements);
  const lens = { fov: Math.PI / 3, aspect: 2, nearClip: 0.5, farClip: 50 };
  near(projectionMatrix(lens), camera.projectionMatrix.elements);
});

test("a batch of poses has the bits of single blends, and a refusal leaves it alone", () => {
  const count = 1500;
  const [a, b] = [1, 2].map((seed) => {
    const poses = randomFloats(7 * count, seed);
    for (let at = 3; at < poses.length; at += 7) {
      const turn = poses.subarray(at, at + 4);
      const length = Math.hypot(...turn);
      turn.set(turn.map((part) => part / length));
    }
    return poses;
  });
  const [pivots, t] = [randomFloats(3 * count, 3), randomFloats(count, 4, 0, 1)];
  const poseIn = (poses: Float32Array, i: number) => ({
    position: [...poses.subarray(7 * i, 7 * i + 3)],
    rotation: [...poses.subarray(7 * i + 3, 7 * i + 7)],
  });
  const out = new Float32Array(a.length);
  for (const how of [{}, { shape: "spherical", rotation: "slerp", axes: "blender" }] as const) {
    assert.equal(blendPoses(out, a, b, pivots, t, how), out);
    for (let i = 0; i < count; ++i) {
      const pivot = pivots.subarray(3 * i, 3 * i + 3);
      assert.deepEqual(poseIn(out, i), blendPose(poseIn(a, i), poseIn(b, i), pivot, t[i], how));
    }
  }
  const last = blendPose(poseIn(a, count - 1), poseIn(b, count - 1), [1, 2, 3], 0.25);
  assert.deepEqual(poseIn(blendPoses(a, a, b, [1, 2, 3], 0.25), count - 1), last);

  const before = out.slice();
  b[7 * 1400] = NaN;
  assert.throws(() => blendPoses(out, a, b, pivots, t), { field: "b[9800]" });
  assert.throws(() => blendPoses(out.subarray(1), a, b, pivots, t), /needs 7 for each pose/);
  assert.throws(() => blendPoses(out, a, b, a, t), /pivots has 10500 numbers, but needs 4500/);
  assert.deepEqual(out, before);
});
