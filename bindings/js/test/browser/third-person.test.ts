// The example page, played.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Object3D, PerspectiveCamera } from "three";
import { packageFolder } from "../../playground/server.js";
import { near } from "../support.js";
import { newPage, url } from "./chromium.js";

declare const game: { hero: Object3D; camera: PerspectiveCamera };

test("the camera follows the hero, stays out of the wall, and is turned by a drag", async (context) => {
  const page = await newPage(context, { viewport: { width: 640, height: 400 } });
  await page.goto(`${url}examples/third-person.html`);
  await page.evaluate(`import("./third-person.js").then((game) => { window.game = game; })`);
  await page.waitForFunction(() => game.camera.position.z > 5);
  await page.screenshot({ path: `${packageFolder}/build/screenshots/third-person.png` });

  await page.keyboard.down("s");
  await page.waitForFunction(() => game.hero.position.z > 6.5);
  await page.keyboard.up("s");
  const { z, onScreen } = await page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    const onScreen = game.hero.position.clone().project(game.camera).toArray().slice(0, 2);
    return { z: game.camera.position.z, onScreen };
  });
  assert.ok(z > 6.5 && z < 8, `the wall's face is at 8, and the camera at ${z}`);
  near(onScreen, [0, 0], 1e-3);

  await page.mouse.move(500, 200);
  await page.mouse.down();
  await page.mouse.move(186, 200, { steps: 2 });
  await page.mouse.up();
  await page.waitForFunction(() => game.camera.position.x > 5);
});
