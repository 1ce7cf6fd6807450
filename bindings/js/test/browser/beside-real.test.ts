// Both entry points beside three.js's own controls, under real input in Chromium and in Firefox.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import type { OrbitControls } from "orbital-camera/three";
import { launch, type LaunchOptions, type Page } from "puppeteer-core";
import { serve } from "../../playground/server.js";
import { near, randomFloats } from "../support.js";
import type { Differential } from "./differential-page.js";

declare const all: OrbitControls[];
declare const differential: Differential;
declare const ends: number;
declare function setUp(selector: string, withReal: boolean): void;

type Pixel = [x: number, y: number];

const path = (name: string) => process.env[name] ?? assert.fail(`${name} is not set`);
const patience = { timeout: 120_000, polling: 20 };
const browsers: Record<string, LaunchOptions> = {
  Chromium: {
    executablePath: path("CHROMIUM"),
    args: ["--no-sandbox", "--disable-quic", "--disable-component-update", "--disable-gpu"],
  },
  Firefox: { browser: "firefox", executablePath: path("FIREFOX") },
};

/** Plays some input, waits until `done`, and returns each camera's position and target. */
async function play(
  page: Page,
  input: () => Promise<unknown>,
  done: () => boolean,
  selector = "div",
  withReal = true,
) {
  await page.evaluate((...given) => setUp(...given), selector, withReal);
  await input();
  await page.waitForFunction(done, patience);
  const places = await page.evaluate(() =>
    all.map(({ object, target }) => [...object.position, ...target]),
  );
  places.forEach((place) => near(place, places.at(-1)!, 1e-4));
  return places[0];
}

async function drag({ mouse }: Page, xs: number[], button: "left" | "middle" | "right" = "left") {
  await mouse.move(250, 250);
  await mouse.down({ button });
  for (const x of xs) {
    await mouse.move(x, button === "left" ? 250 : x);
  }
  await mouse.up({ button });
}

const { outputFiles } = await build({
  entryPoints: [fileURLToPath(new URL("differential-page.js", import.meta.url))],
  bundle: true,
  write: false,
});

/** One seeded drag, turn of the wheel or press of a key, perhaps with another key held. */
async function actAtRandom(page: Page, dice: Float32Array): Promise<void> {
  let used = 0;
  const pick = <T>(...items: T[]) => items[Math.floor(dice[used++] * items.length)];
  const move = () => page.mouse.move(...([0, 0].map(() => pick(90, 200, 270, 400)) as Pixel));
  const held = pick(null, null, "Shift" as const);
  const action = pick("drag", "drag", "wheel", "key");
  await move();
  if (action === "wheel") {
    const turned = page.evaluate(`new Promise((done) => (window.onwheel = () => done()))`);
    await page.evaluate("0"); // so that the listener is there
    await page.mouse.wheel({ deltaY: pick(-120, 60, 240) });
    return void (await turned);
  }
  await (held && page.keyboard.down(held));
  if (action === "key") {
    await page.keyboard.press(pick("ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"));
  } else {
    const button = pick<"left" | "middle">("left", "left", "middle");
    await page.mouse.down({ button });
    await move();
    const alt = pick(false, true);
    await (alt && page.keyboard.down("Alt"));
    await move();
    await (alt && page.keyboard.up("Alt"));
    await page.mouse.up({ button });
  }
  await (held && page.keyboard.up(held));
}

const allEnded = () => ends >= all.length;

for (const [name, options] of Object.entries(browsers)) {
  test(name, async (context) => {
    const { server, url } = await serve(0);
    context.after(() => server.close());
    const browser = await launch({ ...options, timeout: patience.timeout });
    try {
      const page = await browser.newPage();
      const faults: unknown[] = [];
      page.on("pageerror", (error) => faults.push(error));
      await page.setViewport({ width: 800, height: 600, hasTouch: name === "Chromium" });
      await page.goto(`${url}tests/beside-real.html`, patience);

      await context.test("each button drags, on an SVG element too", async () => {
        near(await play(page, () => drag(page, [200, 150]), allEnded), [12, 0, 0, 0, 0, 0], 1e-4);
        near(
          await play(page, () => drag(page, [200, 150]), allEnded, "svg"),
          [12, 0, 0, 0, 0, 0],
          1e-4,
        );
        near([(await play(page, () => drag(page, [200, 150], "middle"), allEnded))[2]], [11.4]);
        assert.ok((await play(page, () => drag(page, [200, 150], "right"), allEnded))[3] > 2);
      });

      await context.test("the wheel, with Ctrl and without", async () => {
        await page.mouse.move(250, 250);
        const wheel = () => page.mouse.wheel({ deltaY: -100 });
        const [, , plain] = await play(page, wheel, allEnded);
        assert.ok(plain < 11.9 && plain > 10);
        const withControl = async () => [await page.keyboard.down("Control"), await wheel()];
        near([(await play(page, withControl, allEnded))[2]], [plain]);
        await page.keyboard.up("Control");
      });

      await context.test("keys", async () => {
        const press = () => page.keyboard.press("ArrowRight");
        const moved = () => all.every(({ target }) => target.x > 0);
        near(
          [(await play(page, press, moved))[3]],
          [(7 / 400) * 24 * Math.tan((25 * Math.PI) / 180)],
        );
      });

      await context.test("a drag that is released over an iframe ends", async () => {
        // Without the real controls, whose capture of the pointer would serve ours too.
        const place = await play(page, () => drag(page, [260, 550]), allEnded, "div", false);
        near(place, [12, 0, 0, 0, 0, 0], 1e-4);
        await page.mouse.move(100, 100);
        near(await page.evaluate(() => all[0].object.position.toArray()), [12, 0, 0], 1e-4);
      });

      await context.test("a click on a child of the element goes to the child", async () => {
        await page.evaluate(
          `addEventListener("click", (event) => (window.clicked = event.target))`,
        );
        await play(page, () => page.mouse.click(250, 250), allEnded, "div", false);
        await page.waitForFunction("window.clicked", patience);
        assert.equal(await page.evaluate("clicked.tagName"), "rect");
      });

      await context.test("a drag ends though a child keeps its release to itself", async () => {
        await page.evaluate(`document.querySelector("rect").addEventListener(
          "pointerup", (event) => event.stopPropagation(), { once: true })`);
        const place = await play(page, () => drag(page, [200, 150]), allEnded, "div", false);
        near(place, [12, 0, 0, 0, 0, 0], 1e-4);
      });

      await context.test("on the root element, whose own box has no height", async () => {
        const place = await play(page, () => drag(page, [200, 100]), allEnded, "html");
        near(place, [12, 0, 0, 0, 0, 0], 1e-4);
      });

      await context.test("a pinch", async () => {
        const pinch = async () => {
          const fingers = [
            await page.touchscreen.touchStart(200, 250),
            await page.touchscreen.touchStart(300, 250),
          ];
          await page.evaluate(() => all.forEach((controls) => (controls.enablePan = false)));
          await fingers[0].move(100, 250);
          await fingers[1].move(400, 250);
          await page.waitForFunction(() => all.at(-1)!.getDistance() < 4.1, patience);
          for (const finger of fingers) {
            await finger.end();
          }
        };
        near(await play(page, pinch, allEnded), [0, 0, 4, 0, 0, 0], 1e-4);
      });

      const load = async () => {
        await page.goto(`${url}tests/beside-real.html`, patience);
        await page.addScriptTag({ content: outputFiles[0].text });
      };

      await context.test("300 scripted sequences give the same cameras and events", async () => {
        await load();
        const { misses, events } = await page.evaluate(() => differential.scripted(300));
        assert.deepEqual(misses, []);
        assert.ok(events > 30_000);
      });

      await context.test("so does a random run of the browser's own input", async () => {
        await load();
        const both = await page.evaluateHandle(() => differential.listenToBoth());
        for (let seed = 0; seed < 24; ++seed) {
          const [damping, cursor, polar, event] = randomFloats(4, 100 + seed, 0, 1);
          await both.evaluate(
            (controls, ...how) => controls.change(...how),
            { enableDamping: damping < 0.5, zoomToCursor: cursor < 0.5, maxPolarAngle: 1 + polar },
            event < 0.5 ? ("start" as const) : ("end" as const),
          );
          await actAtRandom(page, randomFloats(16, seed, 0, 0.999));
        }
        const { parting, names } = await both.evaluate((controls) => controls.result());
        assert.equal(parting, null);
        assert.ok(names.filter((mark) => mark === "end").length >= 12);
      });
      assert.deepEqual(faults, []);
    } finally {
      await browser.close();
    }
  });
}
