// The README's program that needs a page. tools/checks/web.sh runs its others.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { packageFolder } from "../../playground/server.js";
import { newPage, url } from "./chromium.js";

test("the README's controls draw when dragged", async (context) => {
  const blocks = readFileSync(`${packageFolder}/README.md`, "utf8").matchAll(/```js\n(.*?)```/gs);
  const programs = [...blocks].map(([, code]) => code).filter((code) => code.includes("document."));
  assert.equal(programs.length, 1);
  const imports = { three: "/three/three.module.js", "orbital-camera/three": "/orbital/three.js" };
  const body = `<link rel="icon" href="data:,">
    <script type="importmap">${JSON.stringify({ imports })}</script>
    <script type="module">${programs[0]}; Object.assign(window, { camera, renderer });</script>`;
  const page = await newPage(context, {});
  await page.route(`${url}readme`, (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(`${url}readme`);
  await page.mouse.move(100, 80);
  await page.mouse.down();
  await page.mouse.move(130, 80);
  await page.waitForFunction("camera.position.x < 0 && renderer.info.render.frame > 1");
});
