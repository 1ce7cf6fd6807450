// Keyed views and rotations, judged by looking through the shot that results.
import assert from "node:assert/strict";
import { test } from "node:test";
import { checkShot, projectionMatrix, Shot, type View } from "orbital-camera";
import { MathUtils, Matrix4, Quaternion, Vector3 } from "three";
import { withShot } from "../playground/engine/module.js";
import { basisOf } from "../playground/film/scenery.js";
import { samples } from "../playground/server.js";
import { inline } from "../playground/text/layout.js";
import { outline } from "../playground/text/outline.js";
import { rotationAs } from "../playground/text/rotations.js";
import { nodesOf } from "../playground/text/shot.js";
import { apply, Slot } from "../playground/text/slot.js";
import { keyView, type Viewpoint } from "../playground/text/views.js";

const everyAxes = ["gltf", "unity", "unreal", "o3de", "blender"];
const random = () => MathUtils.seededRandom();
const rootOf = (text: string) => Slot.root(outline(text));
const stage = (axes: string) =>
  inline({
    axes,
    fps: 30,
    duration: 8,
    nodes: [{ name: "eye", components: [{ type: "camera", fov: 35 }] }],
  });

/** From a yaw and a pitch, with the subject `off` the middle by those shares of its distance. */
function viewOf(
  subject: Vector3,
  yaw: number,
  pitch: number,
  distance: number,
  off = [0, 0],
): Viewpoint {
  const turn = (vector: Vector3) =>
    vector
      .applyAxisAngle(new Vector3(1, 0, 0), MathUtils.degToRad(-pitch))
      .applyAxisAngle(new Vector3(0, 1, 0), MathUtils.degToRad(yaw));
  const position = turn(new Vector3(off[0], off[1], 1).multiplyScalar(distance))
    .add(subject)
    .toArray();
  return {
    position,
    yaw,
    pitch,
    lens: { fov: 35 },
    sights: [subject.toArray()],
    reach: 2 * distance,
  };
}

/** Keys the last node. */
function keyed(text: string, time: number, view: Viewpoint): string {
  return apply(text, keyView(nodesOf(rootOf(text)).at(-1)!, time, view, withShot(text, basisOf)));
}

function framesOf(text: string): View[] {
  assert.deepEqual(checkShot(text), []);
  const shot = new Shot(text, { axes: "gltf" });
  return Array.from(
    { length: shot.duration * shot.fps + 1 },
    (_, i) => (shot.advanceTo(i / shot.fps), shot.frame().view),
  );
}

const seenBy = ({ position, rotation }: View, point: Vector3) =>
  point
    .clone()
    .sub(new Vector3(...position))
    .applyQuaternion(new Quaternion(...rotation).invert());

function assertShows(frame: View, { position }: Viewpoint, within: number): void {
  const miss = new Vector3(...frame.position).distanceTo(new Vector3(...position));
  assert.ok(miss < within, `the camera is ${miss} from the view`);
}

test("random views are each shown at their time, and their subject never leaves the picture", () => {
  for (let seed = 1; seed <= 60; ++seed) {
    MathUtils.seededRandom(seed);
    const between = (low: number, high: number) => low + (high - low) * random();
    const [far, size] = [
      [0, 1],
      [12_000, 2],
      [0, 0.01],
      [0, 2000],
    ][seed % 4];
    const subject = new Vector3(far + between(0, size), between(0, size), -far);
    const times = [0, 1, 3, 4, 6.5, 8].sort(() => random() - 0.5).slice(0, 2 + (seed % 3));
    const views = times.map(() =>
      viewOf(subject, between(-180, 180), between(-20, 89), size * 2 ** between(0, 5), [
        between(-0.5, 0.5),
        between(-0.3, 0.3),
      ]),
    );
    const text = views.reduce(
      (last, view, i) => keyed(last, times[i], view),
      stage(everyAxes[seed % 5]),
    );
    const frames = framesOf(text);
    const distances = views.map(({ position }) => subject.distanceTo(new Vector3(...position)));
    views.forEach((view, i) => assertShows(frames[30 * times[i]], view, 2e-3 * distances[i]));
    for (const frame of frames) {
      const seen = seenBy(frame, subject);
      assert.ok(seen.length() > 0.8 * Math.min(...distances), `seed ${seed} cuts past the subject`);
      const onScreen = seen.applyMatrix4(new Matrix4().fromArray(projectionMatrix(frame.lens)));
      assert.ok(
        onScreen.toArray().every((part) => Math.abs(part) < 1),
        `seed ${seed}: ${text}`,
      );
    }
  }
});

test("three views at one distance make a circle, with no finding and only the keys that it needs", () => {
  const subject = new Vector3(0, 1, 0);
  const text = [0, 120, -120].reduce(
    (last, yaw, i) => keyed(last, 4 * i, viewOf(subject, yaw, 20, 6)),
    stage("gltf"),
  );
  for (const frame of framesOf(text)) {
    assert.ok(seenBy(frame, subject).distanceTo(new Vector3(0, 0, -6)) < 1e-3);
  }
  assert.deepEqual(new Shot(text).review(), []);
  assert.equal(text.match(/"keys"/g)!.length, 1);
  assert.match(text, /"yaw": 240/);
});

test("a view is shown at its time, whichever camera was live", () => {
  const shot = JSON.parse(samples()["face-off"]);
  const withView = (priority: unknown, sequence?: object[]) => {
    const nodes = [
      ...shot.nodes,
      { name: "view", components: [{ type: "camera", fov: 35, priority }] },
    ];
    return inline({ ...shot, fps: 30, nodes, sequence });
  };
  const views = [0, 90].map((yaw) => viewOf(new Vector3(), yaw, 10, 9));
  for (const text of [
    withView(-1),
    withView(-1, [{ at: 2.8, camera: "view", time: 2 }]),
    withView(-1, [
      { at: 1, camera: "front" },
      { at: 2, camera: "back" },
      { at: 5, camera: "view" },
    ]),
    withView({
      keys: [
        [0, -1],
        [2.9, 99],
      ],
    }),
  ]) {
    const first = keyed(text, 3, views[0]);
    assertShows(framesOf(first)[90], views[0], 0.01);
    const frames = framesOf(keyed(first, 1, views[1]));
    assertShows(frames[30], views[1], 0.01);
    assertShows(frames[90], views[0], 0.01);
    assert.deepEqual(frames[29], framesOf(text)[29]);
  }
});

test("a path that was keyed by hand gains a key, and keeps its own", () => {
  const text = stage("blender").replace(
    '"components"',
    '"position": { "keys": [[0, [12000.25, 0, 1]]] }, "components"',
  );
  const view = viewOf(new Vector3(12_000.4, 1, 0), 40, 10, 3);
  const frames = framesOf(keyed(text, 8, view));
  assert.deepEqual(
    frames[0].position.map((part) => part + 0),
    [12000.25, 1, 0],
  );
  assertShows(frames[240], view, 0.003);
});

test("a rotation is the same in each of its forms, under any axes", () => {
  MathUtils.seededRandom(1);
  const angle = () => Math.round(720 * random() - 360);
  for (const axes of everyAxes) {
    const textOf = (rotation: unknown) =>
      inline({ axes, nodes: [{ name: "a", rotation, components: [{ type: "camera" }] }] });
    const meant = (rotation: unknown) =>
      new Quaternion(...new Shot(textOf(rotation)).pose("a").rotation).normalize();
    const converted = (rotation: unknown, form: "angles" | "heading" | "quaternion") =>
      rotationAs(nodesOf(rootOf(textOf(rotation)))[0].at("rotation"), form);
    for (let i = 0; i < 10; ++i) {
      const tilted = [
        { yaw: angle(), pitch: angle(), roll: 33 },
        [random(), -random(), random(), 1],
        { yaw: angle(), pitch: -90 },
      ];
      const level = [undefined, { heading: angle() }, converted({ heading: angle() }, "angles")];
      for (const rotation of [...tilted, ...level]) {
        for (const form of ["angles", "quaternion", "heading"] as const) {
          const same = converted(rotation, form);
          if (form === "heading" && !level.includes(rotation)) {
            assert.equal(same, null);
          } else {
            assert.ok(
              meant(same).angleTo(meant(rotation)) < 1e-3,
              `${axes}: ${inline([rotation ?? null, same])}`,
            );
          }
        }
      }
    }
    assert.deepEqual(converted(converted({ heading: 400 }, "heading"), "heading"), {
      heading: 400,
    });
  }
});
