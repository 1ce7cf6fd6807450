// The editor, the controls and the timeline.
import assert from "node:assert/strict";
import { test } from "node:test";
import { checkShot, shotTables } from "orbital-camera";
import { samples } from "../../playground/server.js";
import { faceOff, Playground } from "./playground-page.js";

test("a fault shows in place, and the shot keeps its own last good picture", async (context) => {
  const app = await Playground.open(context);
  const mine = faceOff.replace('"distance": 5', '"distance": 9');
  await app.paste(mine);
  const good = await app.picture();
  for (const [mistake, message, marked] of [
    ['"pich": 15', /did you mean "pitch"/, '"pich": 15'],
    ['"pitch": 15 oops', /oops/, "oops"],
  ] as const) {
    await app.paste(mine.replace('"pitch": 15', mistake));
    await app.says(message);
    assert.equal(
      (await app.page.locator(".cm-lintRange-error").allTextContents()).join(""),
      marked,
    );
    assert.ok((await app.picture()) === good);
  }
  assert.ok(await app.page.locator(".cm-lineNumbers").getByText("10", { exact: true }).isVisible());
  await app.screenshot("broken");
  await app.choose("turntable");
  await app.choose("face-off (edited)");
  assert.ok((await app.picture()) === good);
  await app.page.reload();
  assert.ok((await app.picture()) === good);
  assert.match(await app.text(), /oops/);
  await app.drop("never.json", Buffer.from("{"));
  await app.page.getByText("There is no picture until").waitFor();
  assert.equal(await app.extentOf("robot"), null);
});

test("the editor completes from the tables", async (context) => {
  const app = await Playground.openWithoutWebGl(context);
  await app.showTab("Text");
  await app.page.locator(".cm-line", { hasText: '"look-at"' }).first().click();
  for (const key of ["End", "ArrowLeft", "ArrowLeft"]) {
    await app.page.keyboard.press(key);
  }
  await app.page.keyboard.type(', "max_t');
  await app.page.getByRole("option", { name: /^max_turn_rate/ }).click();
  await app.page.keyboard.type("90");
  assert.equal(await app.text(), faceOff.replace('"hero" }', '"hero", "max_turn_rate": 90 }'));
});

test("controls work on whatever the reader takes, and names stay text", async (context) => {
  const app = await Playground.openWithoutWebGl(context);
  const name = "</text><script>throw 1</script><img src=x>";
  const text = `# "distance": 1 { é😀\n${faceOff}`
    .replace('"from": "front", "to": "back"', '"From": "Any", /* } */ "to": "any",')
    .replace(",, ", ", ")
    .replaceAll('"front"', JSON.stringify(name));
  await app.paste(text);
  await app.showTab("Controls");
  await app.enter("distance", "9");
  await app.page.click("button[name=linear]");
  assert.equal(
    await app.text(),
    text.replace('"distance": 5', '"distance": 9').replace("cylindrical", "linear"),
  );
  assert.equal(await app.page.textContent("#live"), name);
  assert.equal(await app.page.locator("body script, body img").count(), 0);
});

test("controls make only valid text, and can unset a field", async (context) => {
  const app = await Playground.openWithoutWebGl(context);
  await app.page
    .getByRole("group", { name: "Camera" })
    .getByText(/more fields/)
    .click();
  await app.enter("focal_length", "35");
  assert.equal(await app.text(), faceOff.replace('"fov": 50', '"focal_length": 35'));
  await app.enter("focal_length", "");
  const unset = faceOff.replace(', "fov": 50', "");
  assert.equal(await app.text(), unset);
  await app.box("fov").clear();
  await app.page.keyboard.type("200\n");
  await app.says(/Not changed.*fov/);
  assert.equal(await app.text(), unset);
  await app.box("distance").press("Shift+ArrowUp");
  await app.box("distance").press("ArrowDown");
  assert.equal(await app.text(), unset.replace('"distance": 5', '"distance": 5.9'));
  for (const name of ["fov", "distance", "near_clip", "aspect"]) {
    await app.mark(`${name} slider`).press("Home");
    assert.deepEqual(checkShot(await app.text()), []);
  }

  await app.paste(faceOff.replace('"fov": 50', '"fov": 50, "focal_length": 35'));
  await app.showTab("Controls");
  await app.press("Unset focal_length");
  assert.equal(await app.text(), faceOff);
});

test("while the text has an error, a control edits its own camera or none", async (context) => {
  const app = await Playground.openWithoutWebGl(context);
  await app.press("back");
  const shifted = faceOff.replace('"nodes": [', '"nodes": [{ "name": "new", "wrong": 1 },');
  await app.paste(shifted);
  await app.showTab("Controls");
  await app.enter("distance", "9");
  assert.equal(await app.text(), shifted.replace('"distance": 7', '"distance": 9'));
  await app.paste(shifted.replace("[{", "[{{"));
  await app.showTab("Controls");
  assert.equal(await app.page.locator("#controls input, #lanes [role=slider]").count(), 0);
});

test("keys and entries are added, moved, changed and removed", async (context) => {
  const app = await Playground.openWithoutWebGl(context);
  const shot = async () => JSON.parse(await app.text());
  const keys = async () => JSON.stringify((await shot()).nodes[0].position.keys);
  await app.scrub(0.5);
  await app.press("Add a key to hero position");
  assert.equal(await keys(), "[[0,[0,1,0]],[3,[3,1,0]],[6,[6,1,0]]]");
  const track = (await app.page.locator("#band").boundingBox())!;
  const { y } = (await app.mark("hero position key 1").boundingBox())!;
  await app.page.mouse.move(track.x, y + 10);
  await app.page.mouse.down();
  await app.page.mouse.move(track.x + (track.width * 4) / 6, y + 10, { steps: 2 });
  await app.page.mouse.up();
  await app.page.keyboard.press("Shift+ArrowRight");
  await app.page.keyboard.press("Enter");
  await app.enter("position key 2 y", "2");
  assert.equal(await keys(), "[[3,[3,1,0]],[5,[0,2,0]],[6,[6,1,0]]]");
  await app.enter("position key 2 time", "1");
  await app.mark("hero position key 2").press("Delete");
  await app.page.getByRole("checkbox", { name: "position smooth" }).check();
  assert.equal(await keys(), "[[1,[0,2,0]],[6,[6,1,0]]]");
  assert.equal((await shot()).nodes[0].position.interpolation, "smooth");

  await app.scrub(0.75);
  await app.press("Add an entry at the playhead");
  await app.mark("Sequence entry 1").press("Shift+ArrowLeft");
  await app.list("camera").selectOption("back");
  await app.enter("time", "0");
  assert.deepEqual((await shot()).sequence, [{ at: 3.5, camera: "back", time: 0 }]);
  await app.mark("Sequence entry 1").press("Delete");
  assert.deepEqual((await shot()).sequence, []);
});

test("a typed time moves one key, in one step, and the focus goes with it", async (context) => {
  const app = await Playground.openWithoutWebGl(context);
  const text = samples()["fly-through"];
  const moved = text.replace(
    "[3, [2, -6, 1.5]], [5, [6, -1, 3]]",
    "[5, [6, -1, 3]], [6, [2, -6, 1.5]]",
  );
  await app.choose("fly-through");
  for (const [key, focused] of [
    ["Enter", "time"],
    ["Tab", "x"],
  ]) {
    await app.box("position key 2 time").fill("6");
    await app.page.keyboard.press(key);
    assert.equal(await app.text(), moved);
    assert.equal(await app.page.getAttribute(":focus", "aria-label"), `position key 3 ${focused}`);
    await app.page.keyboard.press("Control+z");
    assert.equal(await app.text(), text);
  }
  await app.box("position key 2 time").fill("6");
  await app.page.keyboard.press("Tab");
  await app.page.keyboard.type("7");
  assert.equal(await app.text(), moved.replace("[6, [2,", "[6, [7,"));
});

test("the controls keep comments, and a rotation through its forms", async (context) => {
  const app = await Playground.openWithoutWebGl(context);
  const text = `{ "duration": 1, "nodes": [{
    "position": [0, /* eye level */ 1.50, 8],
    "rotation": { "yaw": 90, "pitch": 0 }, // to the door
    "components": [{ "type": "camera" }] // the lens
  }] }`;
  await app.paste(text);
  await app.showTab("Controls");
  await app.enter("position x", "2");
  const edited = text.replace("[0,", "[2,");
  const turned = (json: string) => edited.replace('{ "yaw": 90, "pitch": 0 }', json);
  for (const [form, wanted] of [
    ["quaternion", turned("[0, 0.707107, 0, 0.707107]")],
    ["heading", turned('{ "heading": 90 }')],
    ["angles", edited],
  ]) {
    await app.list("rotation form").selectOption(form);
    assert.equal(await app.text(), wanted);
  }
  await app.enter("rotation pitch", "10");
  await app.list("rotation form").selectOption("heading");
  await app.says("has a tilt");
  assert.equal(await app.text(), edited.replace('"pitch": 0', '"pitch": 10'));
});

test("End reaches the end of each sample, and a typed duration leaves the playhead", async (context) => {
  const app = await Playground.openWithoutWebGl(context);
  const clock = () => app.page.textContent("#clock");
  await app.press("More", /^Duplicate/);
  for (const name of ["face-off", "face-off 2"]) {
    await app.choose(name);
    await app.page.locator("#time").press("End");
    assert.equal(await clock(), "6.00 / 6 s");
  }
  await app.scrub(0.5);
  await app.press("Settings");
  await app.box("duration").press("Control+a");
  for (const digit of "12") {
    await app.page.keyboard.type(digit);
    await app.settled();
  }
  assert.equal(await clock(), "3.00 / 12 s");
});

test("polygons, turned boxes, a third-person camera and look_ahead have controls", async (context) => {
  const app = await Playground.openWithoutWebGl(context);
  const shot = async () => JSON.parse(await app.text());
  await app.press("Add", /^Third person camera/, "Add a component", /^Confiner/);
  await app.enter("shoulder x", "0.5");
  await app.page
    .getByRole("group", { name: "Third person" })
    .getByText(/more fields/)
    .click();
  await app.list("lock").selectOption("back");
  await app.press("Add to rooms");
  await app.list("rooms 1 form").selectOption("Polygon");
  await app.press("Add to rooms 1 points");
  assert.equal(await app.button("Key rooms 1 points 1").count(), 0);
  await app.page.getByRole("group", { name: "Confiner" }).getByText("1 more field").first().click();
  await app.enter("rooms 2 rotation heading", "30");
  const [, player, , { rooms }] = (await shot()).nodes[3].components;
  assert.deepEqual([player.type, player.shoulder, player.lock], ["third-person", [0.5, 0], "back"]);
  assert.deepEqual([rooms[0].points.length, rooms[1].rotation], [5, { heading: 30 }]);

  await app.press("Add", /^Obstacle A box/, "1 more field");
  await app.enter("rotation heading", "45");
  assert.deepEqual((await shot()).obstacles[0].rotation, { heading: 45 });

  await app.press("hero", "position curves");
  await app.enter("position look_ahead", "0.5");
  await app.page.getByRole("checkbox", { name: "position smooth" }).check();
  await app.list("position interpolation").selectOption("round");
  assert.ok(await app.page.getByRole("checkbox", { name: "position smooth" }).isChecked());
  const { look_ahead, interpolation } = (await shot()).nodes[0].position;
  assert.deepEqual([look_ahead, interpolation], [0.5, "round"]);
  await app.settled();
  assert.equal(await app.page.textContent("#problems"), "");
});

test("a node is renamed everywhere, and removed with its rules", async (context) => {
  const app = await Playground.openWithoutWebGl(context);
  await app.page.getByRole("textbox", { name: "name", exact: true }).fill("wide");
  await app.page.keyboard.press("Enter");
  assert.equal(await app.text(), faceOff.replaceAll('"front"', '"wide"'));
  await app.press("Remove wide", "Remove back");
  await app.says("add another before you remove this one");
  const { nodes, blends } = JSON.parse(await app.text());
  assert.deepEqual([nodes.length, blends], [2, []]);
});

test("values of the wrong kind anywhere leave the controls standing", async (context) => {
  const app = await Playground.openWithoutWebGl(context);
  const wrong = [null, 3, "x", [], {}, [[]], { keys: 3 }, { keys: [1, [], [0], {}] }];
  for (const value of wrong) {
    const shot = JSON.parse(faceOff, (_, old) => (typeof old === "number" ? value : old));
    await app.paste(
      JSON.stringify({ ...shot, orbital: 1, sequence: wrong, obstacles: wrong, axes: value }),
    );
    await app.showTab("Controls");
    await app.page.locator("nav [aria-pressed]").evaluateAll(async (parts: HTMLElement[]) => {
      for (const part of parts) {
        part.click();
        await new Promise((done) => setTimeout(done));
      }
    });
    assert.ok(await app.page.getByRole("group", { name: "Settings" }).isVisible());
  }
});

test("every component can be added from the list, and shows all of its fields", async (context) => {
  const app = await Playground.openWithoutWebGl(context);
  await app.press("Add", /^Subject/, "Add a component", /^Camera/);
  const { components } = shotTables();
  for (let left = components.length - 1; left > 0; --left) {
    // The focus comes back to the button, and the list opens on its first choice.
    await app.page.keyboard.press("Enter");
    await app.page.keyboard.press("Enter");
  }
  const { nodes } = JSON.parse(await app.text());
  assert.equal(nodes[3].components.length, components.length);
  await app.page
    .locator("#cards .more")
    .evaluateAll((all: HTMLElement[]) => all.forEach((more) => more.click()));
  const shown = await app.page.locator(".row > [title]:first-child").count();
  assert.ok(shown > components.flatMap(({ fields }) => fields).length);
  await app.press("Add to points", "Add to rooms", "Add to members", "Add to volumes");
  assert.equal((await app.text()).match(/"min"/g)!.length, 4);
  assert.equal(await app.page.textContent("#notices"), "");
});
