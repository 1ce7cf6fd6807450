// What only one of the two entry points does.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { OrbitControls } from "orbital-camera/three";
import { OrbitControls as Compat, MapControls } from "orbital-camera/three/compat";
import { Group, PerspectiveCamera, Vector3 } from "three";
import { MapControls as RealMap } from "three/addons/controls/MapControls.js";
import { OrbitControls as Real } from "three/addons/controls/OrbitControls.js";
import { open, type Page } from "./controls.js";
import { fakeFrames } from "./page.js";
import { near } from "./support.js";

describe("with no loop of the program's", () => {
  test("a plain click rests, and autoRotate in a rest listener spins", (context) => {
    const frames = fakeFrames(context);
    const { controls, element, events } = open(OrbitControls);
    frames(30);
    element.drag([9, 9], [9, 9]);
    assert.equal(frames(30), false);
    assert.deepEqual(events, ["start", "end", "rest"]);
    controls.addEventListener("rest", () => (controls.autoRotate = true));
    element.wheel(100);
    assert.equal(frames(200), true);
    assert.ok(controls.getAzimuthalAngle() < -0.3);
  });

  test("a loop at 30 or 10 frames a second is the only one", (context) => {
    const frames = fakeFrames(context);
    for (const every of [2, 6]) {
      const { controls, events } = open(OrbitControls, { autoRotate: true, enableDamping: false });
      const loop = (frame: number) => frame % every || controls.update(every / 60);
      frames(12, loop);
      events.length = 0;
      const before = controls.getAzimuthalAngle();
      frames(60, loop);
      assert.equal(events.length, 60 / every);
      near([before - controls.getAzimuthalAngle()], [(2 * Math.PI) / 30]);
      // When the loop ends, the controls take over.
      frames(60);
      assert.ok(events.length > 60 / every + 30);
      controls.dispose();
    }
  });

  test("disabled controls leave the camera alone, but for a flight", (context) => {
    const frames = fakeFrames(context);
    const { camera, controls } = open(OrbitControls, { autoRotate: true });
    frames(30);
    controls.enabled = false;
    camera.position.set(1, 2, 3);
    assert.equal(frames(30), false);
    assert.deepEqual([...camera.position], [1, 2, 3]);
    controls.lookAt([0, 0, 7], [0, 0, 0], { seconds: 0.5 });
    assert.equal(frames(60), false);
    near(camera.position, [0, 0, 7], 0.02);
    controls.enabled = true;
    frames(60);
    assert.ok(camera.position.x < -1);
  });

  test("a throw that is disabled or disconnected does not come back later", (context) => {
    const frames = fakeFrames(context);
    const pauses: ((page: Page, paused: boolean) => unknown)[] = [
      ({ controls }, paused) => (controls.enabled = !paused),
      ({ controls, element }, paused) =>
        paused ? controls.dispose() : controls.connect(element.html),
    ];
    for (const pause of pauses) {
      const page = open(OrbitControls);
      frames(30);
      page.element.pointer("down", [0, 200]);
      frames(5, (frame) => page.element.pointer("move", [30 * frame, 200]));
      page.element.pointer("up", [120, 200]);
      frames(2);
      assert.ok(!page.controls.atRest);
      const before = [...page.camera.position];
      pause(page, true);
      assert.equal(frames(60), false);
      pause(page, false);
      assert.equal(frames(60), false);
      near(page.camera.position, before, 1e-4);
    }
  });

  test("the program's own turn of disabled controls shows", (context) => {
    const frames = fakeFrames(context);
    const { camera, controls } = open(OrbitControls, { enabled: false });
    frames(30);
    controls.turn(Math.PI / 2, 0);
    assert.equal(frames(5), false);
    near(camera.position, [12, 0, 0]);
  });

  test("auto-rotation starts when its speed is raised from 0, or its limit is lifted", (context) => {
    const frames = fakeFrames(context);
    for (const [held, freed] of [
      [{ autoRotateSpeed: 0 }, { autoRotateSpeed: 2 }],
      [{ minAzimuthAngle: 0 }, { minAzimuthAngle: -1 }],
    ]) {
      const { controls } = open(OrbitControls, { autoRotate: true, enableDamping: false, ...held });
      frames(60);
      Object.assign(controls, freed);
      frames(60);
      near([controls.getAzimuthalAngle()], [(-2 * Math.PI) / 30], 0.005);
    }
  });

  test("a subclass's own autoRotate field wakes the controls too", (context) => {
    const frames = fakeFrames(context);
    const { controls } = open(
      class extends OrbitControls {
        override autoRotate = false;
      },
    );
    assert.equal(frames(30), false);
    controls.autoRotate = true;
    frames(60);
    assert.ok(controls.getAzimuthalAngle() < -0.1);
  });

  test("under a turned parent, the wheel zooms to the target and not away from the cursor", () => {
    const { camera, controls, element, run } = open(OrbitControls);
    new Group().add(camera).rotateY(Math.PI);
    element.wheel(-100, [500, 200]);
    run();
    near([...controls.target, controls.getDistance()], [0, 0, 0, 11.4]);
  });

  test("plus and minus zoom", () => {
    const { controls, element } = open(OrbitControls, { enableDamping: false });
    element.send("keydown", { key: "+" });
    near([controls.getDistance()], [11.4]);
    element.send("keydown", { key: "-" });
    near([controls.getDistance()], [12]);
  });

  test("a pinch carries on after a third finger, and Alt with an arrow is the browser's", () => {
    const { controls, element } = open(OrbitControls, { enableDamping: false, enablePan: false });
    [100, 200, 500].forEach((x, id) => element.finger("down", id, [x, 200]));
    element.finger("up", 2, [500, 200]);
    element.finger("move", 1, [300, 200]);
    near([controls.getDistance()], [6]);
    controls.enablePan = true;
    assert.equal(element.send("keydown", { code: "ArrowLeft", altKey: true }), false);
  });

  test("compat asks for no frames after input", (context) => {
    const frames = fakeFrames(context);
    const { element } = open(Compat, { autoRotate: true, enableDamping: true });
    element.drag([9, 9], [99, 9]);
    assert.equal(frames(0), false);
  });
});

describe("where compat means to differ", () => {
  test("it has the real defaults, and every public name", () => {
    const isPublic = (key: string) => !/^(_|state$|object$|constructor$)/.test(key);
    for (const pair of [
      [Compat, Real],
      [MapControls, RealMap],
    ]) {
      const [ours, real] = pair.map(
        (Controls) => new Controls(new PerspectiveCamera()) as unknown as Record<string, unknown>,
      );
      for (const key of Object.keys(real).filter(isPublic)) {
        assert.deepEqual(structuredClone(ours[key]), structuredClone(real[key]), key);
      }
      for (const key of Object.getOwnPropertyNames(Real.prototype).filter(isPublic)) {
        assert.equal(typeof ours[key], typeof real[key], key);
      }
    }
  });

  test("input calls a subclass's update, and a flight goes by the clock", (context) => {
    const frames = fakeFrames(context);
    const { camera, controls, element } = open(Compat);
    const update = context.mock.method(controls, "update");
    element.wheel(100);
    assert.equal(update.mock.callCount(), 1);
    controls.lookAt([3, 0, 0], [0, 0, 0], { seconds: 0.3 });
    frames(9, () => controls.update());
    near([controls.getAzimuthalAngle()], [Math.PI / 4], 1e-3);
    frames(11, () => controls.update());
    assert.ok(controls.atRest);
    near(camera.position, [3, 0, 0]);
  });

  test("it orbits an up that was changed later, and tells of the least move", () => {
    const { camera, controls, events } = open(Compat);
    camera.up.set(1, 0, 0);
    controls.rotateLeft(Math.PI / 2);
    near(camera.position, [0, 12, 0]);
    events.length = 0;
    controls.rotateLeft(1e-5);
    assert.equal(events[0], "change");
  });

  test("a pinch on a scrolled page zooms between the fingers", () => {
    const { element, pixelOf } = open(Compat, { zoomToCursor: true, enablePan: false });
    const point = new Vector3(2, 1, 0);
    const [x, y] = pixelOf(point);
    const finger = (phase: "down" | "move", pointerId: number, at: number) =>
      element.pointer(phase, [at, y], { pointerId, pointerType: "touch", pageY: y + 900 });
    finger("down", 1, x - 50);
    finger("down", 2, x + 20);
    finger("move", 2, x + 50);
    near(pixelOf(point), [x, y], 0.01);
  });

  test("start and end come in pairs", () => {
    const { element, events } = open(Compat, { enablePan: false });
    element.drag([9, 9], [9, 9], { button: 2 });
    element.finger("down", 0, [100, 100]);
    element.finger("down", 1, [300, 100]);
    element.finger("up", 0, [100, 100]);
    element.finger("up", 1, [300, 100]);
    assert.deepEqual(events, ["start", "end"]);
  });

  test("keys in a text field are left alone", () => {
    const { element, controls } = open(Compat);
    controls.listenToKeyEvents(Object.assign(element, { tagName: "INPUT" }));
    assert.equal(element.send("keydown", { code: "ArrowLeft" }), false);
    near(controls.target, [0, 0, 0]);
  });

  test("azimuth limits a whole turn apart, or behind the target, hold as written", () => {
    const wide = open(Compat, { minAzimuthAngle: 0, maxAzimuthAngle: 2 * Math.PI });
    wide.controls.rotateLeft(-4);
    near([wide.controls.getAzimuthalAngle()], [4 - 2 * Math.PI]);
    const { controls } = open(Compat, { minAzimuthAngle: 3, maxAzimuthAngle: -3 });
    controls.rotateLeft(controls.getAzimuthalAngle() > 0 ? -1 : 1);
    near([Math.abs(controls.getAzimuthalAngle())], [3]);
  });

  test("two fingers that may do nothing do nothing", () => {
    const { element, camera } = open(Compat, { enablePan: false, enableZoom: false });
    element.finger("down", 0, [100, 100]);
    element.finger("down", 1, [300, 100]);
    element.finger("move", 1, [301, 100]);
    near(camera.position, [0, 0, 12]);
  });

  test("a map's drag that begins in the sky takes hold where it first meets the ground", () => {
    const { camera, controls, element, run } = open(MapControls);
    camera.position.y = 2;
    run(1);
    element.pointer("down", [300, 5]);
    element.pointer("move", [300, 300]);
    near(controls.target, [0, 0, 0]);
    element.pointer("move", [300, 350]);
    assert.ok(controls.target.z < -0.1);
  });
});
