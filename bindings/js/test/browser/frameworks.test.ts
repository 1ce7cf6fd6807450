import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { near } from "../support.js";
import { newPage, url } from "./chromium.js";
import type { App, Framework } from "./frameworks-app.js";

declare const app: App;

const { outputFiles } = await build({
  entryPoints: [fileURLToPath(new URL("frameworks-app.js", import.meta.url))],
  bundle: true,
  write: false,
  define: { "process.env.NODE_ENV": '"development"' },
  logLevel: "error",
});

for (const framework of ["react", "fiber", "vue"] satisfies Framework[]) {
  test(`${framework} mounts the controls, unmounts them and mounts them again`, async (context) => {
    const page = await newPage(context, { viewport: { width: 800, height: 600 } });
    const body = `<link rel="icon" href="data:,"><div></div>`;
    await page.route(`${url}app`, (route) => route.fulfill({ contentType: "text/html", body }));
    await page.goto(`${url}app`);
    await page.addScriptTag({ content: outputFiles[0].text });
    for (const compat of [false, false, true, true]) {
      await page.evaluate(([name, compat]) => app.mount(name, compat), [
        framework,
        compat,
      ] as const);
      await page.waitForFunction(() => app.controls?.domElement?.clientHeight === 400);
      await page.mouse.move(300, 200);
      await page.mouse.wheel(0, -100);
      await page.waitForFunction(() => app.controls!.getDistance() < 5 && app.controls!.atRest);
      // One notch: controls that were connected twice would make two.
      near([await page.evaluate(() => app.controls!.getDistance())], [4.75]);
      const canvas = await page.evaluateHandle(() => app.controls!.domElement!);
      await page.evaluate(() => app.unmount());
      await page.waitForFunction((element) => element.style.touchAction === "", canvas);
      assert.equal(await page.locator("canvas").count(), 0);
    }
  });
}
