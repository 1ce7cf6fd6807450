// The three.js adapter under real input, loaded with no bundler and with no animation loop.
import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";
import type { OrbitControls } from "orbital-camera/three";
import type { Page } from "playwright-core";
import type { OrthographicCamera, PerspectiveCamera } from "three";
import { near } from "../support.js";
import { framesRequested, newPage, url } from "./chromium.js";

declare const controls: OrbitControls<PerspectiveCamera | OrthographicCamera>;
declare const events: string[];

// The canvas is off the page's corner, so that a position measured from the wrong one shows.
const [left, top, width, height] = [100, 50, 600, 400];
const [x, y] = [left + width / 2, top + height / 2];
const cameras = {
  perspective: `PerspectiveCamera(50, ${width / height})`,
  orthographic: "OrthographicCamera(-3, 3, 2, -2)",
};

async function open(context: TestContext, camera = cameras.perspective, more = ""): Promise<Page> {
  const page = await newPage(context, { viewport: { width: 800, height: 600 }, hasTouch: true });
  const body = `<link rel="icon" href="data:,">
    <canvas width=${width} height=${height} style="position:absolute; left:${left}px; top:${top}px"></canvas>
    <script type="importmap">{"imports": {"three": "/three/three.module.js"}}</script>
    <script type="module">
      import * as THREE from "three";
      import { OrbitControls } from "/orbital/three.js";
      const controls = new OrbitControls(new THREE.${camera}, document.querySelector("canvas"));
      controls.object.position.z = 5;
      ${more};
      controls.update();
      Object.assign(window, { controls, events: [] });
      for (const type of ["start", "change", "end", "rest"]) {
        controls.addEventListener(type, () => events.at(-1) === type || events.push(type));
      }
    </script>`;
  await page.route(`${url}controls`, (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(`${url}controls`);
  return page;
}

async function atRest(page: Page) {
  await page.waitForFunction(() => events.length > 0 && controls.atRest, null, { polling: 20 });
  return page.evaluate(() => ({
    position: controls.object.position.toArray(),
    target: controls.target.toArray(),
    distance: controls.getDistance(),
    zoom: controls.object.zoom,
    events: events.splice(0),
  }));
}

/** Where a point of the scene is on the page. */
async function pixelOf(page: Page, point: number[]): Promise<[number, number]> {
  const [right, up] = await page.evaluate((numbers) => {
    controls.object.updateMatrixWorld();
    return controls.target.clone().fromArray(numbers).project(controls.object).toArray();
  }, point);
  return [x + (right * width) / 2, y - (up * height) / 2];
}

/** Ends held still, so that nothing is thrown. */
async function drag(page: Page, right: number, down: number, button: "left" | "right" = "left") {
  await page.mouse.move(x, y);
  await page.mouse.down({ button });
  await page.mouse.move(x + right, y + down, { steps: 5 });
  await page.waitForFunction(() => controls.atRest);
  await page.mouse.up({ button });
}

/** Each item is where all the fingers are at one moment. */
async function touch(page: Page, moments: number[][][]): Promise<void> {
  const session = await page.context().newCDPSession(page);
  for (const [i, fingers] of moments.entries()) {
    const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
    await session.send("Input.dispatchTouchEvent", {
      type: i ? "touchMove" : "touchStart",
      touchPoints,
    });
  }
  await page.waitForFunction(() => events.includes("change") && controls.atRest);
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

test("a drag orbits, and drawing stops at rest", async (context) => {
  const page = await open(context);
  await drag(page, -height / 4, 0);
  const { position, events } = await atRest(page);
  near(position, [5, 0, 0], 1e-3);
  assert.deepEqual([events[0], events[1], ...events.slice(-2)], ["start", "change", "rest", "end"]);
  await page.waitForTimeout(100);
  assert.equal(await framesRequested(page), 0);
  assert.deepEqual(await page.evaluate("events"), []);
});

test("a drag goes on outside the element, around any up", async (context) => {
  const page = await open(
    context,
    cameras.perspective,
    "controls.object.up.set(1, 0, 0); controls.rotateSpeed = 2 / 7",
  );
  await drag(page, -350, 0);
  near((await atRest(page)).position, [0, -5, 0], 1e-3);
});

for (const [name, camera] of Object.entries(cameras)) {
  test(`the wheel zooms to the cursor, and the right button pans: ${name}`, async (context) => {
    const page = await open(context, camera);
    const pixelsPerUnit = (await pixelOf(page, [1, 0, 0]))[0] - x;
    const point = [200 / pixelsPerUnit, 100 / pixelsPerUnit, 0];
    await page.mouse.move(x + 200, y - 100);
    await page.mouse.wheel(0, -1000);
    const { distance, zoom } = await atRest(page);
    near([distance / zoom], [5 * 0.95 ** 10], 1e-3);
    near(await pixelOf(page, point), [x + 200, y - 100], 0.1);
    await drag(page, -60, 30, "right");
    near(await pixelOf(page, point), [x + 140, y - 70], 0.1);
  });
}

test("a pinch zooms, and one finger orbits", async (context) => {
  const page = await open(context);
  await touch(
    page,
    [50, 75, 100].map((gap) => [
      [x - gap, y],
      [x + gap, y],
    ]),
  );
  near((await atRest(page)).position, [0, 0, 2.5], 1e-3);
  await touch(
    page,
    [0, 50, 100].map((right) => [[x + right, y]]),
  );
  near((await atRest(page)).position, [-2.5, 0, 0], 1e-3);
});

test("without leave to pan, a pinch and the wheel keep the target", async (context) => {
  const page = await open(context, cameras.perspective, "controls.enablePan = false");
  await touch(
    page,
    [50, 75, 100].map((gap) => [
      [x + 20, y + 40],
      [x + 20 + gap, y + 40],
    ]),
  );
  near((await atRest(page)).position, [0, 0, 2.5], 1e-3);
  await page.mouse.move(x + 200, y);
  await page.mouse.wheel(0, 100);
  assert.deepEqual((await atRest(page)).target, [0, 0, 0]);
});

test("keys pan, turn and zoom", async (context) => {
  const page = await open(context, cameras.orthographic, "controls.keyRotateSpeed = 100");
  await page.focus("canvas");
  await page.keyboard.press("ArrowRight");
  near((await atRest(page)).position, [0.07, 0, 5]);
  await page.keyboard.press("Shift+ArrowRight");
  near((await atRest(page)).position, [5.07, 0, 0], 1e-3);
  await page.keyboard.press("-");
  near([(await atRest(page)).zoom], [0.95]);
});

test("disabled or disconnected, it ignores input and leaves the element as it was", async (context) => {
  const page = await open(context, cameras.perspective, "controls.enabled = false");
  await drag(page, 50, 50);
  await page.evaluate(() => Object.assign(controls, { enabled: true }).disconnect());
  await drag(page, 50, 50);
  await page.mouse.wheel(0, 100);
  const state = await page
    .locator("canvas")
    .evaluate((canvas) => [canvas.tabIndex, canvas.style.touchAction, events]);
  assert.deepEqual(state, [-1, "", []]);
});

test("it may be disposed of in the middle of a drag", async (context) => {
  const page = await open(
    context,
    cameras.perspective,
    `controls.addEventListener("start", () => controls.dispose())`,
  );
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 50, y);
  await page.mouse.up();
  assert.equal(await framesRequested(page), 0);
});

test("controls that are made before the old are disposed of keep the element", async (context) => {
  const page = await open(
    context,
    cameras.orthographic,
    `const old = new OrbitControls(controls.object.clone(), controls.domElement);
    old.cursorStyle = controls.cursorStyle = "grab";
    controls.disconnect();
    controls.connect(old.domElement);
    old.dispose()`,
  );
  const state = () =>
    page
      .locator("canvas")
      .evaluate(({ tabIndex, style }) => [tabIndex, style.touchAction, style.cursor]);
  assert.deepEqual(await state(), [0, "none", "grab"]);
  await page.focus("canvas");
  await page.keyboard.press("ArrowRight");
  near((await atRest(page)).position, [0.07, 0, 5]);
  await page.evaluate(() => controls.dispose());
  assert.deepEqual(await state(), [-1, "", ""]);
});

test("a model that is fitted in a hidden tab is whole once that is shown", async (context) => {
  const page = await open(
    context,
    cameras.perspective,
    `const { object: camera, domElement: canvas } = controls;
    canvas.hidden = true;
    camera.aspect = NaN;
    controls.fitSphere(new THREE.Sphere(new THREE.Vector3(), 1));
    new ResizeObserver(() => {
      camera.aspect = canvas.clientWidth / canvas.clientHeight;
      camera.updateProjectionMatrix();
    }).observe(canvas)`,
  );
  await page.waitForTimeout(300);
  assert.equal(await framesRequested(page), 0);
  await page.locator("canvas").evaluate((canvas: HTMLCanvasElement) => {
    events.length = 0;
    Object.assign(canvas, { width: 200, hidden: false });
  });
  const halfWidth = Math.atan(0.5 * Math.tan((25 * Math.PI) / 180));
  near([(await atRest(page)).distance], [1 / Math.sin(halfWidth)], 1e-4);
});
