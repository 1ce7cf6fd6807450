import assert from "node:assert/strict";
import { test } from "node:test";
import { Director, lookRotation, Orbit, Viewer } from "orbital-camera";
import type { Rule, Vec3, ViewerSettings } from "orbital-camera";
import { near, refuses, untyped } from "./support.js";

const origin: Vec3 = [0, 0, 0];

test("an orbit is placed by its angles, within its limits", () => {
  const orbit = new Orbit({ distance: 4, maxDistance: 6 });
  near(orbit.place([0, 1, 0]), [0, 1, 4]);
  orbit.turn(Math.PI / 2, 0);
  near(orbit.place([0, 1, 0]), [4, 1, 0]);
  orbit.dolly(100);
  orbit.pitch = 10;
  assert.deepEqual([orbit.distance, orbit.pitchLimitHits], [6, 1]);
  orbit.setFrom([0, 0, -2], origin);
  near([orbit.yaw, orbit.pitch, orbit.distance], [Math.PI, 0, 2]);
});

test("settings go round, with axes of one's own", () => {
  const { settings } = new Orbit({ axes: "blender", yaw: 0.1 });
  assert.deepEqual([settings.axes.up, settings.yaw, settings.maxYaw], [[0, 0, 1], 0.1, Infinity]);
  assert.deepEqual(new Orbit(settings).settings, settings);
});

test("a refusal has C's message and changes nothing", () => {
  refuses(() => new Orbit({ distance: 0 }), "out-of-range", "distance must be above 0");
  assert.throws(() => new Orbit({ minDistance: NaN }), { field: "minDistance" });
  const viewer = new Viewer({ distance: 3 });
  const before = viewer.settings;
  refuses(() => viewer.turn(1, NaN), "not-finite", "a value is not finite");
  refuses(() => viewer.step(-1), "out-of-range", "a value is out of range");
  refuses(() => viewer.set({ axes: "unity" }), "fixed-field", "axes may not change after init");
  assert.throws(() => viewer.set({ distance: 9, pitch: untyped("1") }), /pitch must be a number/);
  assert.throws(() => viewer.set(untyped({ distanse: 9 })), /no "distanse"; choose from: yaw/);
  assert.throws(() => viewer.lookAt([1, 1, 1], origin, untyped({ time: 1 })), /no "time"/);
  assert.deepEqual(viewer.settings, before);
});

test("the types name every field of the tables", () => {
  const names = <T>(all: Record<keyof T, 0>) => Object.keys(all).sort();
  const viewer = names<ViewerSettings>({
    yaw: 0,
    pitch: 0,
    distance: 0,
    minYaw: 0,
    maxYaw: 0,
    minPitch: 0,
    maxPitch: 0,
    minDistance: 0,
    maxDistance: 0,
    axes: 0,
    projection: 0,
    fov: 0,
    orthoHeight: 0,
    aspect: 0,
    nearClip: 0,
    farClip: 0,
    pivot: 0,
    pivotOffset: 0,
    minPivot: 0,
    maxPivot: 0,
    minFov: 0,
    maxFov: 0,
    minOrthoHeight: 0,
    maxOrthoHeight: 0,
    zoomMode: 0,
    panMode: 0,
    rotateSpeed: 0,
    panSpeed: 0,
    zoomSpeed: 0,
    halflife: 0,
    inertiaHalflife: 0,
    autoRotateSpeed: 0,
    autoRotateDelay: 0,
    relativeClip: 0,
  });
  assert.deepEqual(Object.keys(new Viewer().settings).sort(), viewer);
  const rule = names<Rule>({
    time: 0,
    curve: 0,
    shape: 0,
    pivot: 0,
    rotation: 0,
    inherit: 0,
    quickReturn: 0,
    realTime: 0,
  });
  assert.deepEqual(Object.keys(faceOff().nextChange()?.rule ?? {}).sort(), rule);
});

test("a viewer is damped by its half-life, and comes to rest", () => {
  const viewer = new Viewer({ distance: 8, halflife: 0.25 });
  assert.equal(viewer.step(0), true);
  viewer.zoom(2);
  viewer.step(0.25);
  near(viewer.view.position, [0, 0, 6]);
  assert.equal(viewer.atRest, false);
  viewer.step(5);
  assert.deepEqual([viewer.atRest, viewer.step(1)], [true, false]);
});

test("a viewer fits a box, and flies back to a view that was kept", () => {
  const viewer = new Viewer({ axes: "blender", fov: Math.PI / 6, distance: 2 });
  const kept = viewer.view;
  viewer.lookAt([1, 0, 0], origin);
  viewer.fitBox([-10, -40, -2.5], [10, 40, 2.5]);
  near(viewer.view.position, [93.971, 0, 0], 1e-3);
  viewer.flyTo(kept, { seconds: 1 });
  viewer.step(1);
  near(viewer.view.position, kept.position);
  viewer.setViewport(200, 100);
  assert.deepEqual(viewer.screenFromPixel([150, 0]), [0.5, 1]);
});

function faceOff(): Director {
  const director = new Director();
  for (const [name, z] of [["front", 5] as const, ["back", -5] as const]) {
    director.addCamera(name, z);
    const position: Vec3 = [0, 0, z];
    director.setView(name, { position, rotation: lookRotation(position, origin), pivot: origin });
  }
  return director;
}

test("a director hands over along the arc, by its rule", () => {
  const director = faceOff();
  director.setRule("any", "back", { time: 2, curve: "linear" });
  assert.deepEqual(director.step(0).events.cut, true);
  director.setInfluence("back", 7, 100);
  const change = director.nextChange();
  assert.deepEqual([change?.from, change?.to, change?.rule.time], ["front", "back", 2]);
  const { view, live, previous, progress, events } = director.step(1);
  near(view.position, [5, 0, 0]);
  assert.deepEqual([live, previous, progress, events.blendBegan], ["back", "front", 0.5, true]);
  assert.equal(director.step(1).events.blendEnded, true);
  director.order("front", { time: 0 });
  near(director.step(0).view.position, [0, 0, 5]);
});

test("a director tells of a jump that is no cut", () => {
  const director = faceOff();
  director.step(0);
  assert.equal(director.step(0.01).events.jump, false);
  const position = [0, 0, 2] as const;
  director.setView("front", { position, rotation: lookRotation(position, origin), pivot: origin });
  const { cut, jump } = director.step(0.01).events;
  assert.deepEqual([cut, jump], [false, true]);
});

test("a director refuses what C does, and has no camera until it is given one", () => {
  const director = new Director({ maxCameras: 1 });
  assert.equal(director.step(0).live, null);
  director.addCamera("__proto__");
  refuses(() => director.addCamera("__proto__"), "duplicate");
  refuses(() => director.addCamera("more"), "full", "there is no room for more");
  refuses(() => director.setPriority("nobody", 1), "not-found");
  refuses(() => director.setRule("any", "any", { time: -1 }), "out-of-range");
  assert.throws(() => director.setPriority("__proto__", 2 ** 32), RangeError);
  assert.throws(() => new Director({ maxRules: 2 ** 30 }), RangeError);
});

test("use after dispose throws, and cannot reach the memory's next owner", () => {
  const old = new Viewer();
  old.dispose();
  old.dispose();
  const heir = new Viewer({ distance: 3 });
  refuses(() => old.turn(1, 1), "stale-handle", "this Viewer was used after dispose()");
  refuses(() => old.view, "stale-handle");
  refuses(() => old.set({ distance: 1 }), "stale-handle");
  near(heir.view.position, [0, 0, 3]);

  const orbit = new Orbit();
  const disposing = {
    get x() {
      orbit.dispose();
      return 1;
    },
    y: 0,
    z: 0,
  };
  refuses(() => orbit.setFrom(disposing, origin), "stale-handle");
});
