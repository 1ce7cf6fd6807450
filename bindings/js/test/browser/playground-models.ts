// The visitor's own model.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Shot } from "orbital-camera";
import { BoxGeometry } from "three";
import { emptyShot } from "../../playground/text/starters.js";
import { near } from "../support.js";
import { desktop, Playground } from "./playground-page.js";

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

test("a model that release 0.2.0 stored is still its shot's subject", async (context) => {
  const app = await Playground.open(context);
  await app.page.evaluate(
    (bytes) =>
      new Promise((stored) => {
        const opening = indexedDB.open("keyval-store");
        opening.onsuccess = () => {
          const change = opening.result.transaction("keyval", "readwrite");
          const file = new File([new Uint8Array(bytes)], "old.glb");
          change.objectStore("keyval").put(file, "orbital.model.face-off");
          change.oncomplete = () => stored(null);
        };
      }),
    [...glb(1)],
  );
  await app.page.reload();
  assert.equal(await app.list("Role of old.glb").inputValue(), "subject");
  assert.ok(await app.extentOf("green"));
});

test("three keyed views go round a model, however far out it stands", async (context) => {
  const app = await Playground.open(context);
  const far = { nodes: [{ mesh: 0, translation: [12_000.25, 0, 0] }] };
  await app.drop("far.glb", glb(1, far));
  await app.press("Make a turntable", "Pause");
  const pictures = [];
  for (const share of [0.375, 0, 0.875]) {
    await app.scrub(share);
    await app.press("Key this view");
    pictures.push({ share, extent: (await app.extentOf("green"))! });
    for (let turn = 0; turn < 12; ++turn) {
      await app.page.locator("#overview").press("ArrowRight");
    }
  }
  const { components } = JSON.parse(await app.text()).nodes[2];
  assert.deepEqual(components[1].target, [12_000.25, 0, 0]);
  for (const { share, extent } of pictures) {
    await app.scrub(share);
    near(Object.values((await app.extentOf("green"))!), Object.values(extent), 0.01);
  }
  for (let share = 0; share < 1; share += 1 / 16) {
    await app.scrub(share);
    assert.equal(await app.page.textContent("#live"), "view");
    assert.ok(Object.values((await app.extentOf("green"))!).every((edge) => Math.abs(edge) < 0.9));
  }
  assert.equal(await app.page.locator(".finding, #problems > *").count(), 0);
});

test("on a new stage, the overview zooms in on the model, and keyed views hold it", async (context) => {
  const app = await Playground.open(context);
  await app.press("New");
  await app.drop("box.glb", glb(1));
  await app.page.locator("#model").waitFor();
  for (const share of [0, 1]) {
    await app.scrub(share);
    for (const key of ["+", "+", "+", ...Array<string>(17).fill("ArrowLeft")]) {
      await app.page.locator("#overview").press(key);
    }
    await app.press("Key this view");
  }
  await app.scrub(0.5);
  const { left, right, bottom, top } = (await app.extentOf("green"))!;
  near([left + right, bottom + top], [0, 0], 0.1);
});

test("a set has its true size, and collision, the review and downloads see it", async (context) => {
  const app = await Playground.open(context);
  // In metres and glTF's axes, the box runs from z = 2 to 5, and the camera is at z = 8.
  const box = glb(1, { nodes: [{ mesh: 0, translation: [0, 0, 3.5] }] });
  const shotIn = (
    axes: string,
    unit: number,
  ) => `{ "axes": "${axes}", "metres_per_unit": ${1 / unit}, "duration": 1,
    "nodes": [{ "name": "hero" }, { "name": "eye", "components": [
      { "type": "camera", "target": "hero", "fov": 90, "aspect": 2, "far_clip": 5000 },
      { "type": "orbit-rig", "distance": ${8 * unit} }, { "type": "look-at" }] }] }`;
  await app.drop("box.glb", box);
  await app.list("Role of box.glb").selectOption("set");
  for (const [axes, unit] of [
    ["unreal", 100],
    ["blender", 1],
    ["gltf", 1],
  ] as const) {
    await app.paste(shotIn(axes, unit));
    near(Object.values((await app.extentOf("green"))!), [-1 / 12, 1 / 12, -1 / 3, 1 / 3], 0.01);
    assert.deepEqual(await app.page.locator(".finding").allTextContents(), ["hidden"]);
    await app.showTab("Controls");
    await app.press("Add a component", /^Collision/);
    assert.equal(await app.extentOf("green"), null);
    assert.equal(await app.page.locator(".finding").count(), 0);
  }
  const scene = {
    vertices: new BoxGeometry(1, 2, 3).translate(0, 0, 3.5).toNonIndexed().attributes.position
      .array,
  };
  const shot = new Shot(await app.text(), { scene });
  const { bytes } = await app.downloaded(() => app.press("Download…", /^CSV/));
  assert.ok(shot.frame().view.position[2] < 2 && bytes.equals(shot.bake("csv").bytes));

  await app.press("Undo");
  await app.page.reload();
  await app.page.locator("#set").waitFor();
  await app.page.locator(".finding").waitFor();
  await app.press("Remove the set");
  await app.settled();
  assert.equal(await app.page.locator(".finding").count(), 0);
});

test("a click on the set picks a point, to aim at or to go round", async (context) => {
  const app = await Playground.open(context);
  await app.press("New");
  await app.drop("box.glb", glb(1, { nodes: [{ mesh: 0, translation: [0, 1.5, 0] }] }));
  await app.list("Role of box.glb").selectOption("set");
  await app.settled();
  // The camera is 6.5 from the box's face, and level with its middle.
  const { width, height } = (await app.page.locator("#picture").boundingBox())!;
  const pixels = height / 2 / (6.5 * Math.tan((25 * Math.PI) / 180));
  await app.page.click("#picture", {
    position: { x: width / 2 + 0.25 * pixels, y: height / 2 - 0.5 * pixels },
  });
  await app.press("Aim at it");
  const nodes = async () => JSON.parse(await app.text()).nodes;
  const { type, target } = (await nodes())[0].components[1];
  assert.equal(type, "look-at");
  near(target, [0.25, 2, 1.5], 0.03);
  assert.equal(await app.extentOf("robot"), null);

  // The overview has turned to the point, so a click in its middle finds it again.
  await app.page.click("#overview");
  await app.press("Add", /^Orbit camera/, "Key this view");
  await app.scrub(1);
  await app.page.locator("#overview").press("ArrowRight");
  await app.press("Key this view");
  const [, orbit, view] = await nodes();
  near(orbit.components[1].target, target, 0.1);
  near(view.components[1].target, orbit.components[1].target, 0.001);
  near(view.components[1].screen, [0, 0], 0.001);
  await app.page.click("#overview", { position: { x: 2, y: 2 } });
  assert.equal(await app.button("Aim at it").count(), 0);

  // With no point picked, views from afar go round the set as a whole, which hides nothing.
  await app.paste(emptyShot);
  for (const share of [0, 1]) {
    await app.scrub(share);
    await app.press("Key this view");
    for (let turn = 0; turn < 15; ++turn) {
      await app.page.locator("#overview").press("ArrowRight");
    }
  }
  assert.deepEqual((await nodes())[0].components[1].target, [0, 2.5, 0]);
  assert.equal(await (await app.settled()).page.locator(".finding").count(), 0);
});

test("at 320 pixels, nothing is cut off", async (context) => {
  const app = await Playground.open(context, { ...desktop, viewport: { width: 320, height: 640 } });
  const cutOff = () =>
    app.page
      .locator("button, select, input, #clock, #live, .row > span")
      .evaluateAll((all: HTMLElement[]) =>
        all
          .filter((part) => {
            const { left, right, width } = part.getBoundingClientRect();
            const room = (
              part.closest("figure, aside, .model") ?? document.body
            ).getBoundingClientRect();
            const spills =
              part.scrollWidth > part.clientWidth + 1 &&
              !part.matches(".finding, select, [type=text]");
            const isSqueezed = width < 60 && part.matches("select");
            return width > 0 && (left < room.left || right > room.right || spills || isSqueezed);
          })
          .map((part) => part.ariaLabel ?? part.textContent),
      );
  await app.drop("a model with a long name.glb", glb(1));
  await app.page.locator("#model").waitFor();
  assert.deepEqual(await cutOff(), []);
  for (const name of ["fly-through", "platformer", "roadside"]) {
    await app.choose(name);
    await app.scrub(1);
    assert.deepEqual(await cutOff(), [], name);
    await app.press("Overview");
    assert.deepEqual(await cutOff(), [], name);
    await app.screenshot(`narrow-${name}`);
    await app.press("Hide the overview");
  }
  await app.press("Overview", "Key this view");
  assert.deepEqual(await cutOff(), []);
});
