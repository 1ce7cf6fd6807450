// The visitor's own model.
import assert from "node:assert/strict";
import { test } from "node:test";
import { BoxGeometry } from "three";
import { Playground } from "./playground-page.js";

/** A green box of 1 by 2 by 3 times `scale`, far from its origin. */
function glb(scale: number, more: object = {}): Buffer {
  const data = Buffer.from(
    new BoxGeometry(1, 2, 3).toNonIndexed().getAttribute("position").array.buffer,
  );
  const json = JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0, scale: [scale, scale, scale], translation: [50 * scale, 0, 0] }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorFactor: [0, 1, 0, 1] } }],
    accessors: [
      {
        bufferView: 0,
        componentType: 5126,
        count: 36,
        type: "VEC3",
        min: [-0.5, -1, -1.5],
        max: [0.5, 1, 1.5],
      },
    ],
    bufferViews: [{ buffer: 0, byteLength: data.length }],
    buffers: [{ byteLength: data.length }],
    ...more,
  });
  const text = Buffer.from(json.padEnd(4 * Math.ceil(json.length / 4)));
  const word = (value: number) => Buffer.from(new Uint32Array([value]).buffer);
  const chunks = [
    word(text.length),
    Buffer.from("JSON"),
    text,
    word(data.length),
    Buffer.from("BIN\0"),
    data,
  ];
  return Buffer.concat([
    Buffer.from("glTF"),
    word(2),
    word(28 + text.length + data.length),
    ...chunks,
  ]);
}

test("a dropped model shows in both pictures, and one click frames a turntable", async (context) => {
  const app = await Playground.open(context);
  for (const scale of [0.01, 1000]) {
    await app.drop(`crate ${scale}.glb`, glb(scale));
    await app.page.locator("#model", { hasText: `crate ${scale}.glb` }).waitFor();
    assert.ok((await app.extentOf("green")) && (await app.extentOf("green", "#overview")));
    await app.press("Make a turntable", "Pause");
    let reach = 0;
    for (const degrees of [0, 18, 45, 90]) {
      await app.scrub(degrees / 360);
      reach = Math.max(reach, ...Object.values((await app.extentOf("green"))!).map(Math.abs));
    }
    // At 18 degrees a corner is nearest, and touches the padding.
    assert.ok(Math.abs(reach - 0.9) < 0.02, String(reach));
    assert.equal(await app.page.locator(".finding, #problems > *").count(), 0);
  }
  await app.press("Remove the model");
  assert.equal(await app.extentOf("green"), null);
  await app.says('crate 1000.glb is no longer the model of "crate 1000 turntable"');
  await app.press("Bring it back");
  await app.drop("other.glb", glb(1));
  await app.page.locator("#model", { hasText: "other.glb" }).waitFor();
  await app.press("Bring it back");
  await app.page.locator("#model", { hasText: "crate 1000.glb" }).waitFor();
  await app.page.reload();
  await app.page.locator("#model").waitFor();
  assert.ok(await app.extentOf("green"));
  await app.screenshot("model");

  const outside = { buffers: [{ byteLength: 432, uri: "beside.bin" }] };
  for (const [bytes, cause] of [
    [glb(1).subarray(0, 100), /cut short/],
    [glb(1, { nodes: [{}] }), /no geometry/],
    [glb(1, outside), /needs other files/],
  ] as const) {
    await app.drop("bad.glb", bytes);
    await app.says(cause);
  }
  assert.ok(await app.extentOf("green"));
});
