// The pictures tell the truth.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Shot } from "orbital-camera";
import { samples } from "../../playground/server.js";
import { framesRequested } from "./chromium.js";
import { desktop, faceOff, Playground } from "./playground-page.js";

function near(value: number, wanted: number, within: number): void {
  assert.ok(Math.abs(value - wanted) <= within, `${value} is not within ${within} of ${wanted}`);
}

async function robotHeight(app: Playground): Promise<number> {
  const { top, bottom } = (await app.extentOf("robot"))!;
  return top - bottom;
}

/** face-off, changed as values. */
function variant(change: (shot: ReturnType<typeof JSON.parse>) => void): string {
  const shot = JSON.parse(faceOff);
  change(shot);
  return JSON.stringify(shot, null, 1);
}

test("it opens on face-off, playing beside the three shapes, and rests when paused", async (context) => {
  const app = await Playground.open(context, { ...desktop, reducedMotion: null });
  assert.equal(await app.page.inputValue("#samples"), "face-off");
  await app.page.locator("#live", { hasText: "front → back" }).waitFor();
  assert.deepEqual(await app.page.locator("#shapes b").allTextContents(), [
    "linear",
    "cylindrical",
    "spherical",
  ]);
  await app.press("Pause");
  await app.settled();
  assert.equal(await framesRequested(app.page), 0);
  await app.scrub(0.4);
  // A line passes closest to the robot, so it is largest there.
  const [linear, cylindrical] = [
    await app.extentOf("robot", "[name=linear] canvas"),
    await app.extentOf("robot", "[name=cylindrical] canvas"),
  ];
  assert.ok(linear!.right - linear!.left > 2 * (cylindrical!.right - cylindrical!.left));
  assert.equal(await app.page.getAttribute("#shapes [aria-pressed=true]", "name"), "cylindrical");
});

test("each sample loads and moves; volumes and zones are drawn, and 2D is flat", async (context) => {
  const app = await Playground.open(context);
  for (const name of Object.keys(samples())) {
    await app.choose(name);
    const first = await app.picture();
    await app.scrub(0.4);
    // Only its focus moves, and the page draws no blur.
    assert.equal((await app.picture()) === first, name === "focus-pull", name);
    assert.equal(await app.page.textContent("#problems"), "", name);
    await app.screenshot(name);
  }
  await app.choose("roadside");
  const volumes = (await app.extentOf("yellow", "#overview"))!;
  assert.ok(volumes.right - volumes.left > 0.6);

  await app.choose("platformer");
  const zone = (await app.extentOf("blue"))!;
  near(zone.right, 0.1, 0.02);
  near(zone.top, -0.2 + 0.4, 0.02);
  await app.press("Zones");
  assert.ok((await app.extentOf("blue"))?.top !== zone.top);
  // Face on, the rooms keep their proportions: 66 by 25.
  const rooms = (await app.extentOf("yellow", "#overview"))!;
  const { width, height } = (await app.page.locator("#overview").boundingBox())!;
  near(((rooms.right - rooms.left) * width) / ((rooms.top - rooms.bottom) * height), 66 / 25, 0.08);
});

test("a lens or a distance zooms the picture, and the scene stays", async (context) => {
  const app = await Playground.open(context);
  const tangent = (degrees: number) => Math.tan((degrees * Math.PI) / 360);
  await app.enter("distance", "14");
  await app.enter("fov", "10");
  const long = await robotHeight(app);
  await app.enter("fov", "80");
  near(long / (await robotHeight(app)), tangent(80) / tangent(10), 1);
  await app.enter("fov", "20");
  await app.enter("distance", "7");
  const close = await robotHeight(app);
  await app.enter("distance", "28");
  near(close / (await robotHeight(app)), 4, 0.3);
});

test("centimetres are framed, the aspect is the shot's, and helpers are small", async (context) => {
  const app = await Playground.open(context);
  const usual = await robotHeight(app);
  const overview = (await app.extentOf("robot", "#overview"))!;
  await app.paste(
    variant(({ nodes }) => {
      nodes[0].position.keys = [
        [0, [0, 100, 0]],
        [6, [600, 100, 0]],
      ];
      nodes[1].components[1].distance *= 100;
      nodes[2].components[1].distance *= 100;
    }),
  );
  near(await robotHeight(app), usual, 0.02);
  near((await app.extentOf("robot", "#overview"))!.left, overview.left, 0.02);

  await app.paste(
    variant(({ nodes }) => {
      nodes[1].components[0].aspect = 2.39;
      nodes[1].components[1].pitch = 0; // so that the robot stands upright in the picture
      nodes[1].components[2] = {
        type: "composer",
        target: "hero",
        screen: [0.66, 0],
        hard_zone: 2,
      };
    }),
  );
  const { left, right } = (await app.extentOf("robot"))!;
  const { width, height } = (await app.page.locator("#picture").boundingBox())!;
  near((left + right) / 2, 0.66, 0.03);
  near(width / height, 2.39, 0.01);

  const props = Array.from({ length: 300 }, (_, i) => ({
    name: `prop ${i}`,
    position: [i / 30, 0, -3],
  }));
  await app.paste(
    variant(({ nodes }) => {
      nodes[1].parent = "crane";
      nodes.unshift(...props, { name: "crane", position: [0, 2, 4] });
      nodes.push({ name: "all", components: [{ type: "group", members: ["hero", "front"] }] });
    }),
  );
  await app.says("200 of 305 nodes are drawn");
  near(await robotHeight(app), usual, 0.02);
});

test("an hour-long shot has the right figures, and any channel shows", async (context) => {
  const app = await Playground.open(context);
  const figures = await app.page.textContent("#shapes");
  const first = await app.picture();
  await app.paste(
    variant(({ nodes }) =>
      nodes.slice(1).forEach(({ components }: (typeof nodes)[0]) => (components[0].channel = 1)),
    ),
  );
  assert.equal(await app.list("Channel").inputValue(), "1");
  assert.ok((await app.picture()) === first);
  await app.paste(faceOff.replace('"duration": 6', '"duration": 3600'));
  await app.says("Figures and findings use every frame");
  assert.equal(await app.page.textContent("#shapes"), figures);
});

test("without WebGL it says so, and the controls still work", async (context) => {
  const app = await Playground.openWithoutWebGl(context);
  await app.page.getByText("This browser has no WebGL").waitFor();
  await app.enter("distance", "9");
  assert.match(await app.text(), /"distance": 9/);
});

test("a finding is a mark on the timeline, and a click goes there", async (context) => {
  const app = await Playground.open(context);
  await app.paste(
    faceOff.replace("[1, 20]] }", '[1, 20]] }, "far_clip": { "keys": [[5, 99], [5, 2]] }'),
  );
  await app.press(/^clipped at 4\.98 s, camera "back".*far_clip/);
  assert.match((await app.page.textContent("#clock"))!, /^5\.00/);
  assert.equal(await app.extentOf("robot"), null);
  await app.screenshot("finding");
});

test("a keyed view is the overview's, in any axes", async (context) => {
  const app = await Playground.open(context);
  const views: number[][] = [];
  for (const axes of ["gltf", "blender", "unreal"]) {
    await app.paste(`{ "axes": "${axes}", "duration": 4, "nodes": [{ "name": "hero" }, { "name": "eye",
      "components": [{ "type": "camera" }, { "type": "orbit-rig", "target": "hero", "pitch": 20, "distance": 5 }] }] }`);
    await app.scrub(0);
    await app.press("Key this view");
    await app.scrub(1);
    await app.page.locator("#overview").press("ArrowRight");
    await app.press("Key this view");
    const text = await app.text();
    const { rotation } = JSON.parse(text).nodes[2];
    assert.deepEqual([rotation.keys.length, rotation.interpolation], [2, "smooth"]);
    near(rotation.keys[1][1].yaw - rotation.keys[0][1].yaw, 10, 0.02);
    const { view } = new Shot(text, { axes: "gltf" }).frame();
    views.push(view.position);
    assert.ok(await app.extentOf("robot"), axes);
  }
  views.forEach((position) => position.forEach((value, i) => near(value, views[0][i], 1e-3)));
});

test("a small subject has a small stand-in, and a planet has no floor", async (context) => {
  const app = await Playground.open(context);
  const usual = await robotHeight(app);
  assert.ok(await app.extentOf("floor"));
  await app.paste(variant(({ nodes }) => (nodes[0].scale = [0.5, 0.5, 0.5])));
  near(await robotHeight(app), usual / 2, 0.03);

  await app.choose("product-film");
  await app.scrub(5.9 / 12);
  const closeUp = (await app.extentOf("robot"))!;
  assert.ok(closeUp.top > 0.5 && Object.values(closeUp).every((edge) => Math.abs(edge) < 0.95));

  await app.choose("planet");
  await app.scrub(0.5);
  assert.equal(await app.extentOf("floor"), null);
  assert.equal(await app.extentOf("floor", "#overview"), null);
});
