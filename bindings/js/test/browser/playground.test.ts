import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test, type TestContext } from "node:test";
import { Shot } from "orbital-camera";
import type { Page } from "playwright-core";
import { packageFolder, samples } from "../../playground/server.js";
import { framesRequested, newPage, url } from "./chromium.js";

const desktop = { width: 1360, height: 800 };
const phone = { width: 390, height: 844 };
const faceOff = samples()["face-off"];

const drawn = (page: Page) => page.evaluate(() => new Promise(requestAnimationFrame));

/** Asking for reduced motion makes it open paused. */
async function open(context: TestContext, viewport = desktop, playing = false): Promise<Page> {
  const page = await newPage(context, { viewport, reducedMotion: playing ? null : "reduce" });
  await page.goto(url);
  await page.locator("#live:not(:empty)").waitFor();
  return page;
}

async function scrub(page: Page, share: number): Promise<void> {
  const last = Number(await page.getAttribute("#time", "max"));
  await page.fill("#time", String(Math.round(last * share)));
  await page.locator("#time").blur();
  await drawn(page);
}

async function picture(page: Page): Promise<string> {
  await drawn(page);
  return page.locator("#picture").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
}

async function type(page: Page, text: string): Promise<void> {
  await page.click("#file-tab");
  await page.fill("#text", text);
}

const screenshot = (page: Page, name: string) =>
  page.screenshot({ path: join(packageFolder, `build/screenshots/${name}.png`), fullPage: true });

test("it opens on face-off, playing, and stops drawing when paused", async (context) => {
  const page = await open(context, desktop, true);
  assert.equal(await page.inputValue("#samples"), "face-off");
  await page.locator("#live", { hasText: "front → back" }).waitFor();
  await page.click("#play");
  await drawn(page);
  assert.equal(await framesRequested(page), 0);
});

test("each sample loads and moves", async (context) => {
  const page = await open(context);
  for (const name of Object.keys(samples())) {
    await page.selectOption("#samples", name);
    const first = await picture(page);
    await scrub(page, 0.4);
    assert.notEqual(await picture(page), first, name);
    assert.equal(await page.locator("#problems .error").count(), 0, name);
    await screenshot(page, name);
    await page.evaluate(() =>
      document.querySelectorAll("details").forEach((each) => (each.open = true)),
    );
    await drawn(page);
  }
});

test("it fits a phone", async (context) => {
  const page = await open(context, phone);
  await scrub(page, 0.4);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), phone.width);
  await screenshot(page, "phone");
});

test("a broken shot shows its fault in place, and keeps the text and the picture", async (context) => {
  const page = await open(context);
  await scrub(page, 0.4);
  const good = await picture(page);
  for (const [mistake, message, marked] of [
    ['"pich": 15', /did you mean "pitch"/, /^"pich": 15$/],
    ['"pitch": 15 oops', /oops/, /^\{ "type": "orbit-rig".*oops/],
  ] as const) {
    const broken = faceOff.replace('"pitch": 15', mistake);
    await type(page, broken);
    await page.locator("#problems .error", { hasText: message }).waitFor();
    assert.match((await page.textContent("#marks mark")) ?? "", marked);
    assert.equal(await page.inputValue("#text"), broken);
    assert.equal(await picture(page), good);
    assert.ok(await page.isDisabled("#download"));
  }
  await screenshot(page, "broken");
  await page.selectOption("#samples", "turntable");
  await page.selectOption("#samples", "face-off");
  assert.match(await page.inputValue("#text"), /oops/);
  await type(page, faceOff);
  await page.locator("#problems .error").first().waitFor({ state: "detached" });
});

test("names stay text", async (context) => {
  const page = await open(context);
  const name = "</text><script>throw 1</script><img src=x>";
  const text = faceOff.replaceAll('"front"', JSON.stringify(name));
  await type(page, text);
  await page.locator("#live", { hasText: name }).waitFor();
  await type(page, text.replace('"pitch"', '"pich"'));
  await page.locator("#problems", { hasText: name }).waitFor();
  assert.ok((await page.textContent("#fields"))?.includes(name));
  assert.equal(await page.locator("body script, body img").count(), 0);
});

test("a control and a shape each change one value in the text, and the picture", async (context) => {
  const page = await open(context);
  await scrub(page, 0.4);
  const first = await picture(page);
  await page.getByRole("spinbutton", { name: "distance", exact: true }).fill("9");
  const further = faceOff.replace('"distance": 5', '"distance": 9');
  assert.equal(await page.inputValue("#text"), further);
  await page.waitForTimeout(50);
  const second = await picture(page);
  await page.click("button[name=linear]");
  assert.equal(await page.getAttribute("button[name=linear]", "aria-pressed"), "true");
  assert.equal(await page.getByRole("combobox", { name: "shape" }).inputValue(), "linear");
  assert.equal(new Set([first, second, await picture(page)]).size, 3);
});

test("the GLB downloads", async (context) => {
  const page = await open(context);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  assert.equal(download.suggestedFilename(), "face-off.glb");
  const bytes = readFileSync(await download.path());
  assert.equal(bytes.toString("latin1", 0, 4), "glTF");
  assert.ok(bytes.equals(new Shot(faceOff, { name: "face-off" }).bake("glb").bytes));
});
