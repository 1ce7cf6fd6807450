import assert from "node:assert/strict";
import { test } from "node:test";
import { checkShot, Shot, ShotError, shotTables } from "orbital-camera";
import { samples } from "../playground/server.js";
import { near, refuses, untyped } from "./support.js";

const { "face-off": faceOff, turntable } = samples();

test("a shot plays, and rewinds", () => {
  const shot = new Shot(faceOff);
  assert.deepEqual([shot.duration, shot.fps], [6, 60]);
  assert.deepEqual(
    [shot.nodes, shot.cameras],
    [
      ["hero", "front", "back"],
      ["front", "back"],
    ],
  );
  const first = shot.frame();
  shot.advanceTo(2.5);
  const { view, live, previous, progress, events } = shot.frame();
  assert.deepEqual([live, previous, progress, events.blendBegan], ["back", "front", 0.5, true]);
  near(shot.pose("hero").position, [2.5, 1, 0]);
  near([view.position[2]], [0], 1e-4);
  assert.throws(() => shot.advanceTo(1), {
    code: "out-of-range",
    field: "time",
    message: "time: 1 is before the shot's time, 2.5; call rewind() first",
  });
  refuses(() => shot.advanceTo(Infinity), "not-finite");
  refuses(() => shot.step(NaN), "not-finite");
  refuses(() => shot.pose("villain"), "not-found");
  refuses(() => shot.frame(64), "out-of-range");
  shot.rewind();
  assert.deepEqual(shot.frame(), first);
  shot.dispose();
  refuses(() => shot.frame(), "stale-handle");
  refuses(() => shot.bake("csv"), "stale-handle");
});

test("results come in the axes asked for", () => {
  const text = turntable.replace(
    "{",
    '{"obstacles": [{"min": [21, 22, 23], "max": [24, 25, 26]}],',
  );
  const [x, y, z] = new Shot(text).frame().view.position;
  const converted = new Shot(text, { axes: "gltf" });
  near(converted.frame().view.position, [x, z, -y]);
  assert.deepEqual(converted.obstacles, [{ min: [21, 23, -25], max: [24, 26, -22], radius: 0 }]);
});

test("faults come with their places", () => {
  const misspelt = faceOff.replace('"pitch"', '"pich"');
  const [fault] = checkShot(misspelt, { name: "a.json" });
  assert.deepEqual(
    [fault.severity, fault.node, fault.component, fault.nearest],
    ["error", "front", "orbit-rig", "pitch"],
  );
  assert.match(fault.message, /^a\.json: .*"pich"/);
  assert.throws(() => new Shot(misspelt, { name: "a.json" }), new ShotError([fault]));
  assert.equal(checkShot('{\n  "nodes": oops\n}')[0].line, 2);
  assert.deepEqual(checkShot(faceOff), []);
  assert.throws(() => new Shot(untyped(JSON.parse(faceOff))), /source must be a shot file's text/);
});

test("no truncated or deeply nested file upsets the module", () => {
  for (let length = 0; length < faceOff.trimEnd().length; ++length) {
    assert.notDeepEqual(checkShot(faceOff.slice(0, length)), []);
  }
  assert.notDeepEqual(checkShot(`{"nodes": ${"[".repeat(100_000)}`), []);
  assert.deepEqual(checkShot(faceOff), []);
});

test("bytes in any encoding, and any name, come through", () => {
  const name = "</text><script>é😀";
  const text = faceOff.replaceAll('"front"', JSON.stringify(name));
  assert.equal(new Shot(Buffer.from(`\ufeff${text}`, "utf16le")).frame().live, name);
});

test("a bake starts from the start, and says what its format drops", () => {
  const shot = new Shot(faceOff);
  const rows = (fps: number, node?: string) =>
    new TextDecoder().decode(shot.bake("csv", { fps, node }).bytes).trimEnd().split("\n");
  shot.advanceTo(3);
  assert.equal(rows(10).length, 1 + 61);
  assert.match(rows(1, "hero")[3], /^2,2,1,0,/);
  assert.deepEqual(shot.bake("glb").warnings, []);
  const zooming = new Shot(faceOff.replace('"fov": 50', '"fov": 35'));
  assert.match(zooming.bake("glb").warnings[0], /the lens changes/);
  refuses(() => shot.bake("csv", { fps: 0 }), "out-of-range");
  refuses(() => shot.bake("csv", { node: "villain" }), "not-found");
  assert.throws(() => shot.bake(untyped("fbx")), /format must be one of "csv"/);
  assert.equal(shot.time, 3);
});

test("the tables are in a file's units", () => {
  const { components, rule } = shotTables();
  const fov = components
    .find(({ name }) => name === "camera")
    ?.fields.find(({ name }) => name === "fov");
  assert.deepEqual([fov?.default, fov?.unit, fov?.keyable], [50, "degrees", true]);
  const curve = rule.find(({ name }) => name === "curve");
  assert.deepEqual([curve?.default, curve?.choices.length], ["sine-in-out", 31]);
});
