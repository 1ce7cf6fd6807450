import assert from "node:assert/strict";
import { test } from "node:test";
import { MeshCaster, Shot, World, type Triangles } from "orbital-camera";
import { near, refuses, untyped } from "./support.js";

/** A square across the z axis. */
const wallAt = (z: number, half = 9) => ({
  vertices: [-half, -half, z, half, -half, z, half, half, z, -half, half, z],
  indices: [0, 1, 2, 0, 2, 3],
});

const camera = (name: string, yaw: number, ...more: object[]) => ({
  name,
  components: [
    { type: "camera", target: "hero" },
    { type: "orbit-rig", distance: 5, yaw },
    { type: "look-at" },
    ...more,
  ],
});
const shotOf = (cameras: object[], more = {}) =>
  JSON.stringify({ orbital: 2, duration: 1, nodes: [{ name: "hero" }, ...cameras], ...more });
const colliding = camera("eye", 0, { type: "collision", radius: 0.25 });

test("a mesh caster sweeps spheres and rays from either side, and serves a world", () => {
  const caster = new MeshCaster(wallAt(3));
  assert.equal(caster.triangleCount, 2);
  near([caster.cast([0, 0, 0], [0, 0, 4]), caster.cast([0, 0, 7], [0, 0, 2], 0.5)], [0.75, 0.7]);
  assert.equal(caster.cast([0, 0, 0], { x: 0, y: 0, z: -4 }, 1), 1);
  const loose = new MeshCaster({ vertices: new Float64Array(wallAt(3).vertices.slice(0, 9)) });
  near([loose.cast([1, 0, 0], [1, 0, 4]), loose.cast([-1, 0, 0], [-1, 0, 4])], [0.75, 1]);

  const world = new World();
  const eye = world.addNode();
  eye.add("camera", { target: world.addNode() });
  eye.add("third-person");
  eye.add("collision", { radius: 0.25 });
  world.setCaster(caster);
  world.step(0);
  near(world.frame().view.position, [0, 0, 2.75], 0.01);
  refuses(() => caster.cast([0, 0, 0], [0, 0, 1], -1), "out-of-range");
  caster.dispose();
  refuses(() => world.step(0.1), "stale-handle");
});

test("bad triangles are refused by their place", () => {
  const { vertices, indices } = wallAt(3);
  const faults: [Triangles, RegExp][] = [
    [{ vertices }, /vertices has 12 numbers, but needs 9 for each triangle/],
    [{ vertices, indices: [0, 1] }, /indices has 2 numbers/],
    [{ vertices, indices: [0, 1, 4] }, /indices\[2\] must be a whole number from 0 to 3, not 4/],
    [{ vertices, indices: [0, 1.5, 2] }, /indices\[1\] must be a whole number/],
    [{ vertices: vertices.map((x, i) => (i === 7 ? NaN : x)), indices }, /vertex 2 is not finite/],
    [{ vertices: untyped([[0, 0, 0]]) }, /vertices\[0\] must be a number/],
    [untyped({ positions: vertices }), /has no "positions"/],
  ];
  for (const [scene, message] of faults) {
    assert.throws(() => new MeshCaster(scene), message);
    assert.throws(() => new Shot(shotOf([colliding]), { scene }), { message: /^scene/ });
  }
});

test("a shot's collision sees its set from the first frame, after a rewind and in a bake", () => {
  const shot = new Shot(shotOf([colliding]), { scene: wallAt(3) });
  const first = shot.frame();
  near(first.view.position, [0, 0, 2.75], 0.01);
  shot.advanceTo(1);
  near(shot.frame().view.position, [0, 0, 2.75], 0.01);
  shot.rewind();
  assert.deepEqual(shot.frame(), first);
  const { bytes, warnings } = shot.bake("csv");
  const row = new TextDecoder().decode(bytes).split("\n")[1].split(",").map(Number);
  near(row.slice(1, 4), first.view.position);
  assert.deepEqual(warnings, []);
  shot.dispose();
  refuses(() => shot.rewind(), "stale-handle");
  refuses(() => shot.review(), "stale-handle");
});

test("a set counts beside the obstacles, in the axes asked for, on any channel", () => {
  const obstacles = [{ min: [-9, -9, 2], max: [9, 9, 3] }];
  for (const z of [1, 4]) {
    const shot = new Shot(shotOf([colliding], { obstacles }), { scene: wallAt(z) });
    near(shot.frame().view.position, [0, 0, Math.min(z, 2) - 0.25], 0.01);
  }
  const converted = new Shot(shotOf([colliding], { axes: "blender" }), {
    axes: "gltf",
    scene: wallAt(3),
  });
  near(converted.frame().view.position, [0, 0, 2.75], 0.01);
  const second = shotOf([colliding]).replace('"target"', '"channel":5,"target"');
  near(new Shot(second, { scene: wallAt(3) }).frame(5).view.position, [0, 0, 2.75], 0.01);
});

test("clear shots, the review and the SVG see a set", () => {
  const clear = { type: "clear-shot" };
  const choice = shotOf([camera("front", 0, clear), camera("back", 180, clear)]);
  assert.equal(new Shot(choice, { scene: wallAt(3) }).frame().live, "back");
  assert.equal(new Shot(choice, { scene: wallAt(-3) }).frame().live, "front");

  const text = shotOf([camera("eye", 0)]);
  const [bare, walled] = [new Shot(text), new Shot(text, { scene: wallAt(3) })];
  assert.deepEqual(bare.review(), []);
  const [{ kind, start, end, camera: name }] = walled.review();
  assert.deepEqual([kind, start, end, name], ["hidden", 0, 1, "eye"]);
  // A wall that hides nothing changes the picture only by its outline.
  const svg = (shot: Shot) => shot.bake("svg").bytes.length;
  assert.ok(svg(new Shot(text, { scene: wallAt(-0.5) })) > svg(bare));
});
