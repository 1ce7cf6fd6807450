// A shot is made from nothing, through the controls alone.
import assert from "node:assert/strict";
import { test } from "node:test";
import { checkShot, Shot } from "orbital-camera";
import type { Locator } from "playwright-core";
import { desktop, phone, phoneOnItsSide, Playground } from "./playground-page.js";

/** How a visitor reaches a control and works it. */
interface Hands {
  press(control: Locator): Promise<void>;
  type(control: Locator, text: string): Promise<void>;
  goToSecond(second: number): Promise<void>;
}

function byPointer({ page }: Playground, press: Hands["press"]): Hands {
  return {
    press,
    async type(control, text) {
      await press(control);
      await page.keyboard.press("Control+a");
      await page.keyboard.type(`${text}\n`);
    },
    async goToSecond(second) {
      await page.fill("#time", String(60 * second));
    },
  };
}

function byKeyboard({ page }: Playground): Hands {
  const reach = async (control: Locator) => {
    const element = (await control.elementHandle())!;
    const way = () =>
      element.evaluate((wanted) => {
        const isBehind =
          wanted.compareDocumentPosition(document.activeElement!) &
          Node.DOCUMENT_POSITION_FOLLOWING;
        return wanted === document.activeElement ? "" : isBehind ? "Shift+Tab" : "Tab";
      });
    for (let presses = 0, key; (key = await way()); ++presses) {
      assert.ok(presses < 100, `Tab does not reach ${control}`);
      await page.keyboard.press(key);
    }
  };
  return {
    async press(control) {
      await reach(control);
      await page.keyboard.press("Enter");
    },
    async type(control, text) {
      await reach(control);
      await page.keyboard.type(`${text}\n`);
    },
    async goToSecond(second) {
      await reach(page.locator("#time"));
      for (const key of ["Home", ...Array<string>(second).fill("Shift+ArrowRight")]) {
        await page.keyboard.press(key);
      }
    },
  };
}

async function makeShot(app: Playground, hands: Hands, screenshot: string): Promise<void> {
  const press = async (...names: (string | RegExp)[]) => {
    for (const name of names) {
      await hands.press(app.button(name));
    }
    await app.settled();
  };
  await press("More", /^New shot/);
  await press("Add", /^Subject/, "Key position");
  await hands.goToSecond(6);
  await press("Key position");
  await hands.type(app.box("position key 2 x"), "6");
  await hands.goToSecond(0);
  await press("Add", /^Orbit camera/);
  await hands.type(app.box("distance"), "4");
  await hands.goToSecond(2);
  await press("Add", /^Tripod camera/);
  await press("Add", /^Blend rule/);
  await hands.type(app.box("time"), "2");
  await hands.goToSecond(3);
  await app.screenshot(screenshot);

  const text = (await app.downloaded(() => press("Save shot"))).bytes.toString();
  assert.deepEqual(checkShot(text), []);
  const shot = new Shot(text);
  assert.deepEqual([shot.frame().live, shot.frame().blending], ["orbit", false]);
  assert.ok(Math.abs(shot.frame().view.position[1] - 1 - 4 * Math.sin(Math.PI / 12)) < 1e-4);
  shot.advanceTo(3);
  const { previous, live, progress } = shot.frame();
  assert.deepEqual([previous, live, progress], ["orbit", "tripod", 0.5]);
  assert.deepEqual(shot.pose("hero").position, [3, 1, 0]);
}

test("a shot is made with a mouse", async (context) => {
  const app = await Playground.open(context, desktop);
  await makeShot(
    app,
    byPointer(app, (control) => control.click()),
    "made-by-mouse",
  );
});

test("a shot is made by keyboard", async (context) => {
  const app = await Playground.open(context, desktop);
  await makeShot(app, byKeyboard(app), "made-by-keyboard");
  await app.button("Unset time").press("Enter");
  await app.box("time").and(app.page.locator(":focus")).waitFor();
});

test("a shot is made on a phone, with the picture always in view", async (context) => {
  const app = await Playground.open(context, phone);
  await app.scrub(0.4);
  await app.screenshot("phone");
  const tap = async (control: Locator) => {
    await control.tap();
    const { y, height, width } = (await app.page.locator("#picture").boundingBox())!;
    assert.ok(y > 0 && y + height < phone.viewport.height / 2 && width > 140);
    assert.equal(
      await app.page.evaluate(() => document.documentElement.scrollWidth),
      phone.viewport.width,
    );
  };
  await makeShot(app, byPointer(app, tap), "made-on-a-phone");
  await tap(app.button("Overview"));
  await tap(app.button("Key this view"));
  await app.screenshot("phone-overview");
  await tap(app.page.getByRole("tab", { name: "Text" }));
  await tap(app.page.locator(".cm-line").nth(5));
  await app.screenshot("phone-text");
});

test("on a phone's side, the picture and the controls stand side by side", async (context) => {
  const app = await Playground.open(context, phoneOnItsSide);
  await app.enter("distance", "9");
  await app.screenshot("phone-on-its-side");
  const picture = (await app.page.locator("#picture").boundingBox())!;
  assert.ok(picture.height > 200 && picture.y + picture.height < phoneOnItsSide.viewport.height);
  assert.ok(picture.x + picture.width < (await app.box("distance").boundingBox())!.x);

  // The overview is left with a width and no height.
  await app.press("Overview");
  await app.page.setViewportSize({ width: 844, height: 150 });
  await app.choose("chase");
  assert.equal(await app.page.textContent("#problems"), "");
});

test("a camera that is added later in the shot waits for its entry", async (context) => {
  const app = await Playground.openWithoutWebGl(context);
  await app.press("New", "Add", /^Subject/);
  await app.scrub(0.5);
  await app.press("Add", /^Orbit camera/);
  await app.scrub(0.25);
  await app.press("Key this view");
  await app.scrub(1);
  await app.press("Add", /^Free camera/);
  await app.says("goes live as the shot ends");
  const shot = new Shot(await app.text());
  const liveAt = (time: number) => (shot.advanceTo(time), shot.frame().live);
  assert.deepEqual([0, 1.4, 1.6, 2.9, 3.1].map(liveAt), ["camera", "camera", "view", "view", "orbit"]);
});

test("a camera that is added at the start waits if its entry is moved", async (context) => {
  const app = await Playground.openWithoutWebGl(context);
  await app.press("New", "Add", /^Subject/, "Add", /^Orbit camera/);
  const file = JSON.parse(await app.text());
  assert.equal(new Shot(JSON.stringify(file)).frame().live, "orbit");
  file.sequence[0].at = 3;
  assert.equal(new Shot(JSON.stringify(file)).frame().live, "camera");
});

test("a new camera suits its subject's size and place", async (context) => {
  const app = await Playground.openWithoutWebGl(context);
  await app.paste(`{ "axes": "blender", "duration": 4, "nodes": [
    { "name": "ring", "position": [30, 10, 5], "bounds": { "min": [-0.03, -0.03, -0.03], "max": [0.03, 0.03, 0.03] } },
    { "name": "eye", "position": [30, 9.8, 5], "components": [{ "type": "camera" }] }] }`);
  await app.showTab("Controls");
  await app.press("Add", /^Tripod camera/);
  await app.press("Add", /^Follow camera/, "Add", /^Orbit camera/);
  const [tripod, follow, orbit] = JSON.parse(await app.text()).nodes.slice(2);
  // For a figure of 2 m they are 5 to its left, 6 in front and 1 above its middle, and so on.
  assert.deepEqual(tripod.position, [29.85, 9.82, 5.03]);
  assert.deepEqual(follow.components[1].offset, [0, -0.18, 0.045]);
  assert.equal(orbit.components[1].distance, 0.18);
});
