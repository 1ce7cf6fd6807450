// The playground's work on text, which needs no browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { checkShot } from "orbital-camera";
import { decode } from "../playground/engine/module.js";
import { componentTypes } from "../playground/engine/tables.js";
import { castOf } from "../playground/film/cast.js";
import { samples } from "../playground/server.js";
import { complete } from "../playground/text/complete.js";
import { addKey, moveInTime, removeInTime } from "../playground/text/keys.js";
import { laidOut } from "../playground/text/layout.js";
import { removeNode, renameNode, shapeEveryBlend } from "../playground/text/nodes.js";
import { outline } from "../playground/text/outline.js";
import { isKeyed, leaves, nodesOf } from "../playground/text/shot.js";
import { apply, Slot, type Edit } from "../playground/text/slot.js";
import { cameraRecipes, newComponent } from "../playground/text/starters.js";
import { titleOfForm, volumeAs } from "../playground/text/volumes.js";

const rootOf = (text: string) => Slot.root(outline(text));
const edited = (text: string, edit: (root: Slot) => Edit[]) => apply(text, edit(rootOf(text)));
const errorsIn = (text: string) => checkShot(text).filter(({ severity }) => severity === "error");
const faceOff = samples()["face-off"];

test("edits leave the rest of the text as it was typed", () => {
  const text =
    '{ # "shape": é😀 {\n "Blends": [{ "from": "a/*#", "Shape" : "linear", }, /* ] */ ], }';
  assert.equal(
    edited(text, (root) => shapeEveryBlend(root, "spherical")),
    text.replace(
      '"linear", }, /* ] */',
      '"spherical", }, /* ] */\n   { "from": "any", "to": "any", "shape": "spherical" },',
    ),
  );
  const wild = '{ "blends": [{ "from": "Any", "shape": "linear" }] }';
  assert.equal(
    edited(wild, (root) => shapeEveryBlend(root, "spherical")),
    wild.replace("linear", "spherical"),
  );
});

test("a stored shot opens with the collision settings of release 0.2", () => {
  const text = `{ "orbital": 1, "nodes": [{ "name": "eye", "components": [{ "type": "camera" },
    { "type": "orbit-rig", "target": [0, 0, 0] },
    { "type": "collision", "radius": 0.3, "soft_radius": 0.5, "delay": 0.1,
      "hold": { "keys": [[0, 0], [1, 0.2]] } }] }] }`;
  for (const stored of [text, text.replace('"orbital": 1,', "")]) {
    assert.deepEqual(checkShot(stored), []);
    const shown = [...leaves(rootOf(stored))].filter(({ component }) => component === "collision");
    assert.deepEqual(
      shown.map(({ field }) => field.name),
      ["radius"],
    );
  }
  const { fields } = componentTypes.find(({ name }) => name === "collision")!;
  const lean = fields.find(({ name }) => name === "lean")!;
  assert.deepEqual([lean.default, lean.unit, lean.slider], [36, "°", [0, 90]]);
});

test("removing any members leaves good syntax, and the comments of the rest", () => {
  const texts = [
    '{ "a": 1, "b": 2, "c": 3 }',
    '{ // own\n "a": 1 /* of1 */ , # of1\n "b": 2, // of2\n "c": 3, }',
  ];
  for (const text of texts) {
    for (let gone = 0; gone < 8; ++gone) {
      const result = edited(text, (root) =>
        root.without(root.value!.items.filter((_, i) => gone & (1 << i))),
      );
      const { wellFormed, root } = outline(result);
      const left = [1, 2, 3].filter((_, i) => !(gone & (1 << i)));
      assert.ok(wellFormed, result);
      assert.deepEqual(
        root!.items.map(({ plain }) => plain),
        left,
      );
      assert.deepEqual(result.match(/own|of\d/g), text.match(new RegExp(`own|of[${left}]`, "g")));
    }
  }
});

test("in every sample, any node can be renamed, and any key added, moved or removed", () => {
  for (const text of Object.values(samples())) {
    const root = rootOf(text);
    const all = [
      shapeEveryBlend(root, "linear"),
      ...nodesOf(root).map((node) => renameNode(root, node, 'a"b')),
    ];
    for (const { slot, field } of [...leaves(root)].filter(({ slot }) => isKeyed(slot.value))) {
      const first = slot.at("keys").at(0);
      all.push(addKey(slot, field, 0.123), moveInTime(first, 99), removeInTime(first));
    }
    all.forEach((edits) => assert.deepEqual(errorsIn(apply(text, edits)), []));
  }
});

test("a new key holds what the keys gave at its time", () => {
  const root = rootOf(samples().turntable);
  const { slot, field } = [...leaves(root)].find(({ field }) => field.name === "distance")!;
  // A quarter of the way along a cubic in-out is 4 * 0.25^3 of the way from 9 to 5.
  assert.match(apply(root.text, addKey(slot, field, 2)), /\[\[0, 9\], \[2, 8\.75\], \[8, 5\]\]/);
});

test("a removed node takes its rules along, and leaves a point to aim at", () => {
  const without = (index: number) =>
    JSON.parse(edited(faceOff, (root) => removeNode(root, nodesOf(root)[index])));
  assert.deepEqual(without(1).blends, []);
  assert.deepEqual(without(0).nodes[0].components[1].target, [0, 1, 0]);
});

test("every component and every kind of camera starts as valid text", () => {
  const point = (...place: number[]) => place;
  const around = { target: "hero", unit: 1, point, step: point };
  const lists = [
    ...componentTypes.map((type) => [newComponent(type, around)]),
    ...cameraRecipes.map(({ make }) => [
      { type: "camera", ...make(around).lens },
      ...make(around).rigs,
    ]),
  ];
  for (const components of lists) {
    assert.deepEqual(
      errorsIn(edited(faceOff, (root) => root.at("nodes").insert(laidOut({ components })))),
      [],
    );
  }
});

test("completion offers what the tables allow at the cursor", () => {
  const offers = (marked: string) =>
    complete(outline(marked.replace("|", "")), marked.indexOf("|")).options.map(({ json }) => json);
  const inRig = (rest: string) =>
    offers(`{"nodes": [{"name": "a"}, {"components": [{"type": "orbit-rig", ${rest}`);
  assert.ok(inRig('"pi|').includes('"pitch": '));
  assert.ok(!inRig('"pitch": 1, |}').includes('"pitch": '));
  assert.deepEqual(inRig('"target": "|"'), ['"a"']);
  assert.ok(inRig('"yaw": {"keys": [[0, 1, "|"]]}').includes('"back-out"'));
  assert.ok(inRig('"yaw": {"keys": [], |}').includes('"interpolation": '));
  assert.deepEqual(inRig("# |"), []);
  assert.deepEqual(offers('{"loop": |}'), ["true", "false"]);
});

test("a file reads the same in every encoding that the reader takes", () => {
  const text = `# é😀\n${faceOff}`;
  const windows = `\ufeff${text.replaceAll("\n", "\r\n")}`;
  for (const bytes of [
    Buffer.from(text),
    Buffer.from(text.replaceAll("\n", "\r")),
    Buffer.from(windows),
    Buffer.from(windows, "utf16le"),
    Buffer.from(windows, "utf16le").swap16(),
    Buffer.from(text, "utf16le"),
  ]) {
    assert.equal(decode(bytes), text);
  }
  assert.equal(decode(new Uint8Array()), "");
});

test("a new key is exact far from the origin", () => {
  const position = {
    keys: [
      [0, [12_005, 7, 0]],
      [4, [12_005.25, 7, 0]],
    ],
  };
  const root = rootOf(JSON.stringify({ nodes: [{ position, components: [{ type: "camera" }] }] }));
  const { slot, field } = [...leaves(root)].find(({ slot }) => isKeyed(slot.value))!;
  assert.match(apply(root.text, addKey(slot, field, 2)), /\[2, \[12005\.125, 7, 0\]\]/);
});

test("a volume takes each of its other forms where it stands", () => {
  const { forms } = componentTypes
    .find(({ name }) => name === "zone")!
    .fields.find(({ name }) => name === "volumes")!;
  const changed = (volume: object, form: number) =>
    volumeAs(rootOf(JSON.stringify(volume)), forms[form]);
  assert.deepEqual(forms.map(titleOfForm), ["Sphere", "Polygon", "Box"]);
  const box = { min: [2, 0, 0], max: [6, 1, 3] };
  const polygon = {
    points: [
      [2, 0.5, 0],
      [6, 0.5, 0],
      [6, 0.5, 3],
      [2, 0.5, 3],
    ],
  };
  assert.deepEqual(changed(box, 0), { center: [4, 0.5, 1.5], radius: 2 });
  assert.deepEqual(changed(box, 1), polygon);
  assert.deepEqual(changed(polygon, 2), { min: [2, -1.5, 0], max: [6, 2.5, 3] });
});

test("a camera's target is drawn as a subject, and its focus as a mark", () => {
  const camera = { name: "eye", components: [{ type: "camera", target: "hero", focus: "spot" }] };
  const nodes = [{ name: "stone" }, { name: "spot" }, { name: "hero" }, camera];
  assert.deepEqual(
    castOf(rootOf(JSON.stringify({ nodes }))).map(({ name, role }) => `${name}: ${role}`),
    ["hero: subject", "eye: camera", "spot: mark", "stone: prop"],
  );
});
