// Work is kept: reloads, files, undo, storage and tabs.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { Shot, type BakeFormat } from "orbital-camera";
import { unzipSync } from "three/addons/libs/fflate.module.js";
import { packageFolder } from "../../playground/server.js";
import { near } from "../support.js";
import { newPage, url } from "./chromium.js";
import { desktop, faceOff, Playground } from "./playground-page.js";

const further = faceOff.replace('"distance": 5', '"distance": 9');

test("edits outlive a reload and Back, and a sample can be reset", async (context) => {
  const app = await Playground.openWithoutWebGl(context);
  await app.enter("distance", "9");
  await app.page.reload();
  assert.equal(await (await app.settled()).text(), further);
  await app.page.goto("about:blank");
  await app.page.goBack();
  assert.equal(await (await app.settled()).text(), further);
  await app.press("More", /^Reset sample/);
  assert.equal(await app.text(), faceOff);
  await app.press("Undo");
  assert.equal(await app.text(), further);
});

test("a file is opened or dropped, named, saved as UTF-8, and deleted", async (context) => {
  const app = await Playground.openWithoutWebGl(context);
  const buffer = Buffer.from(`\ufeff# é\r\n${faceOff.replaceAll("\n", "\r\n")}`, "utf16le");
  const [chooser] = await Promise.all([app.page.waitForEvent("filechooser"), app.press("Open…")]);
  await chooser.setFiles({ name: "mine.json", mimeType: "application/json", buffer });
  await app.page.locator("option", { hasText: "mine" }).waitFor({ state: "attached" });
  await app.page.getByRole("textbox", { name: "Shot name" }).fill("duel");
  await app.page.keyboard.press("Enter");
  await app.page.reload();
  assert.deepEqual(await app.downloaded(() => app.press("Save shot")), {
    name: "duel.json",
    bytes: Buffer.from(`# é\n${faceOff}`),
  });

  await app.drop("duel.json", Buffer.from(further));
  await app.page.locator("option", { hasText: "duel 2" }).waitFor({ state: "attached" });
  await app.drop("photo.png", Buffer.from("\x89PNG"));
  await app.says("photo.png was not opened");
  await app.press("More", /^Delete shot/);
  assert.equal(await app.text(), faceOff);
  await app.press("Bring it back");
  assert.equal(await app.text(), further);
});

test("what release 0.2.0 stored opens, plays as it did, and can be edited", async (context) => {
  // All of that release's local storage, and where its cameras stood at some times.
  const file = join(packageFolder, "test/browser/playground-stored-by-0.2.0.json");
  const { storage, eyes } = JSON.parse(readFileSync(file, "utf8")) as {
    storage: Record<string, string>;
    eyes: Record<string, number[][]>;
  };
  const app = await Playground.openWithoutWebGl(context);
  await app.page.evaluate(
    (all) => (Object.assign(localStorage, all), history.replaceState(null, "")),
    storage,
  );
  await app.page.reload();
  assert.equal(await app.page.getByRole("textbox", { name: "Shot name" }).inputValue(), "untitled");
  const records = Object.keys(storage).filter((key) => key.startsWith("orbital.shot."));
  assert.equal(records.length, 6);
  for (const { name, text } of records.map((key) => JSON.parse(storage[key]))) {
    await app.choose(name === "face-off" ? "face-off (edited)" : name);
    const opened = await app.text();
    assert.equal(opened, name === "no version" ? text.replace("{", '{\n  "orbital": 1,') : text);
    assert.equal((await app.page.textContent("#problems")) === "", name !== "broken", name);
    for (const [time, ...eye] of name === "broken" ? [] : eyes[name]) {
      const shot = new Shot(opened);
      shot.advanceTo(time);
      near(shot.frame().view.position, eye, 1e-4);
    }
  }
  await app.choose("utf-16");
  await app.enter("distance", "8");
  await app.page.reload();
  assert.match(await (await app.settled()).text(), /# café 😀\n.*"distance": 8/);
});

test("saving takes in a time or a name that is still being typed", async (context) => {
  const app = await Playground.openWithoutWebGl(context);
  const saved = () => app.downloaded(() => app.page.keyboard.press("Control+s"));
  await app.press("hero");
  await app.box("position key 2 time").fill("4");
  assert.match(`${(await saved()).bytes}`, /\[4, \[6, 1, 0\]\]/);
  await app.page.getByRole("textbox", { name: "name", exact: true }).fill("ann");
  assert.match(`${(await saved()).bytes}`, /"target": "ann"/);
  await app.page.getByRole("textbox", { name: "Shot name" }).fill("duel");
  assert.equal((await saved()).name, "duel.json");
  assert.equal(await app.page.locator(":focus").inputValue(), "duel");
});

test("undo and redo cover typing, controls, a drag and a shape, a step each", async (context) => {
  const app = await Playground.openWithoutWebGl(context);
  const texts = [faceOff];
  const note = async () => texts.push(await app.text());
  await app.box("distance").clear();
  await app.page.keyboard.type("12.5\n");
  await note();
  const { x, y, width } = (await app.mark("pitch slider").boundingBox())!;
  await app.page.mouse.move(x + 0.6 * width, y + 10);
  await app.page.mouse.down();
  await app.page.mouse.move(x + 0.8 * width, y + 10, { steps: 3 });
  await app.page.mouse.up();
  await note();
  await app.page.click("button[name=linear]");
  await note();
  await app.showTab("Text");
  await app.page.getByRole("textbox", { name: "Shot file" }).press("Control+End");
  await app.page.keyboard.insertText("# mine");
  await note();
  assert.equal(new Set(texts).size, 5);
  await app.showTab("Controls");
  for (const text of texts.slice(0, -1).reverse()) {
    await app.page.keyboard.press("Control+z");
    assert.equal(await app.text(), text);
  }
  for (const text of texts.slice(1)) {
    await app.press("Redo");
    assert.equal(await app.text(), text);
  }
});

test("every format downloads as the library bakes it", async (context) => {
  const app = await Playground.openWithoutWebGl(context);
  const baked = (format: BakeFormat) =>
    Buffer.from(new Shot(faceOff, { name: "face-off" }).bake(format).bytes);
  const labels = {
    ...{
      glb: "GLB",
      gltf: "glTF",
      py: "Blender",
      usda: "USD",
      chan: "Chan",
      csv: "CSV",
      svg: "SVG",
    },
    ...{ "csv-full": "Full", "nerfstudio-path": "Nerfstudio", "nerf-transforms": "NeRF" },
  };
  const fetched = (label: string) =>
    app.downloaded(() => app.press("Download…", new RegExp(`^${label} `)));
  for (const [format, label] of Object.entries(labels)) {
    assert.ok((await fetched(label)).bytes.equals(baked(format as BakeFormat)), format);
  }
  const { name, bytes } = await fetched("COLMAP");
  const files = unzipSync(bytes);
  assert.deepEqual(
    [name, ...Object.keys(files)],
    ["face-off-colmap.zip", "cameras.txt", "images.txt", "points3D.txt"],
  );
  assert.ok(baked("colmap-images").equals(files["images.txt"]));
});

test("a very large paste fills the storage, says so, and can be saved and undone", async (context) => {
  const app = await Playground.openWithoutWebGl(context);
  const large = faceOff + `# ${"x".repeat(100)}\n`.repeat(60_000);
  await app.paste(large);
  await app.says("storage is full");
  assert.ok((await app.text()) === large);
  await app.showTab("Controls");
  await app.page.getByText("too long for the controls").waitFor();
  await app.press("Undo");
  assert.equal(await app.text(), faceOff);
  assert.equal(await app.page.textContent("#notices"), "");
});

test("where storage is refused, it says so and goes on", async (context) => {
  const app = await Playground.open(context, desktop, () => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    Object.defineProperties(window, { localStorage: { get }, indexedDB: { get } });
  });
  await app.enter("distance", "9");
  await app.says("refuses storage");
  await app.choose("turntable");
  await app.choose("face-off (edited)");
  assert.equal(await app.text(), further);
});

test("two tabs follow each other, and a clash keeps both versions", async (context) => {
  const app = await Playground.openWithoutWebGl(context);
  const other = new Playground(await app.page.context().newPage());
  await other.page.goto(url);
  await other.enter("distance", "9");
  await app.says("Another tab changed this shot");
  assert.equal(await app.text(), further);
  await other.page.close();

  // A tab hears nothing of its own writes, so this is a change that it has missed.
  const missed = `${further}# theirs`;
  await app.page.evaluate(
    (text) =>
      localStorage.setItem("orbital.shot.face-off", JSON.stringify({ name: "face-off", text })),
    missed,
  );
  await app.enter("distance", "5");
  await app.says("Its version is in the list");
  assert.equal(await app.text(), faceOff);
  await app.choose("face-off (other tab)");
  assert.equal(await app.text(), missed);
});

test("the static files work under any path", async (context) => {
  const cwd = mkdtempSync(join(tmpdir(), "orbital-"));
  context.after(() => rmSync(cwd, { recursive: true }));
  execFileSync(join(packageFolder, "../../dev"), ["playground", "--out", "my site"], {
    cwd,
    stdio: "pipe",
  });
  const page = await newPage(context, { ...desktop, reducedMotion: "reduce" });
  const base = `${url}some/where/`;
  await page.context().route(`${url}**`, (route) => {
    const path = route.request().url().replace(base, "");
    return route.fulfill({ path: join(cwd, "my site", path || "index.html") });
  });
  await page.goto(base);
  assert.ok(await new Playground(page).extentOf("robot"));
});
