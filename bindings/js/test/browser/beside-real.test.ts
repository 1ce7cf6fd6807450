// Both entry points beside three.js's own controls, under real input in Chromium and in Firefox.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { OrbitControls } from "orbital-camera/three";
import { launch, type LaunchOptions, type Page } from "puppeteer-core";
import { serve } from "../../playground/server.js";
import { near } from "../support.js";

declare const all: OrbitControls[];
declare const ends: number;
declare function setUp(selector: string, withReal: boolean): void;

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
      assert.deepEqual(faults, []);
    } finally {
      await browser.close();
    }
  });
}
