// The adapter without a page. test/browser/ gives it real input.
import assert from "node:assert/strict";
import { test } from "node:test";
import { OrbitControls } from "orbital-camera/three";
import { Box3, OrthographicCamera, PerspectiveCamera, Sphere, Vector3 } from "three";
import { OrbitControls as Original } from "three/addons/controls/OrbitControls.js";
import { near, refuses, untyped } from "./support.js";

function setUp(camera: PerspectiveCamera | OrthographicCamera = new PerspectiveCamera()) {
  camera.position.set(0, 0, 5);
  const controls = new OrbitControls(camera);
  const events: string[] = [];
  controls.addEventListener("change", () => events.push("change"));
  controls.addEventListener("rest", () => events.push("rest"));
  return { camera, controls, events };
}

test("it agrees with OrbitControls on limits and angles, whichever way is up", () => {
  for (const up of [
    [0, 1, 0],
    [0, 0, 1],
    [0, -1, 0],
    [0.6, 0, 0.8],
  ]) {
    const [ours, theirs] = [OrbitControls, Original].map((Controls) => {
      const camera = new PerspectiveCamera();
      camera.up.fromArray(up);
      const controls = new Controls(camera);
      camera.position.set(7, 8, -9);
      controls.target.set(1, 0.1, 2);
      Object.assign(controls, { maxDistance: 6, minPolarAngle: 1, maxPolarAngle: 1.2 });
      Object.assign(controls, { minAzimuthAngle: -0.5, maxAzimuthAngle: 0.7 });
      controls.update();
      const facing = camera.getWorldDirection(new Vector3());
      const top = new Vector3(0, 1, 0).applyQuaternion(camera.quaternion);
      const angles = [controls.getPolarAngle(), controls.getAzimuthalAngle()];
      return [...camera.position, ...facing, ...top, ...angles, controls.getDistance()];
    });
    near(ours, theirs, 1e-4);
  }
});

test("change comes while the camera moves, and rest comes once", () => {
  const { camera, controls, events } = setUp();
  assert.equal(controls.update(0.1), false);
  controls.turn(Math.PI / 2, 0);
  for (let frame = 0; frame < 200; ++frame) {
    controls.update(1 / 60);
  }
  near(camera.position, [5, 0, 0]);
  assert.ok(events.length > 10 && events.length < 80);
  assert.equal(events.indexOf("rest"), events.length - 1);
});

test("a listener may update", () => {
  const { controls, events } = setUp();
  controls.addEventListener("change", () => controls.update());
  controls.turn(1, 0);
  controls.update();
  assert.deepEqual(events, ["change"]);
});

test("a camera that is carried on every frame can still be turned", () => {
  const { camera, controls } = setUp();
  controls.turn(Math.PI / 2, 0);
  for (let frame = 0; frame < 100; ++frame) {
    camera.position.y += 0.1;
    controls.target.y += 0.1;
    controls.update(1 / 60);
  }
  near(camera.position, [5, 10, 0], 1e-3);
});

test("a target set by hand keeps its digits, and the camera turns to it", () => {
  const { camera, controls } = setUp();
  controls.target.set(5.1, 0, 5);
  assert.equal(controls.update(), true);
  assert.equal(controls.target.x, 5.1);
  near([...camera.position, ...camera.getWorldDirection(new Vector3())], [0, 0, 5, 1, 0, 0]);
});

test("new limits hold after one update, and reset goes back", () => {
  const { camera, controls } = setUp();
  controls.maxDistance = 3;
  controls.update(0);
  near(camera.position, [0, 0, 3]);
  controls.maxDistance = Infinity;
  controls.turn(1, 1);
  controls.update(0.02);
  controls.reset();
  controls.update(1);
  near(camera.position, [0, 0, 5]);
});

test("an orthographic camera is fitted and limited by its zoom", () => {
  const { camera, controls } = setUp(new OrthographicCamera(-4, 4, 2, -2));
  controls.fitSphere(new Sphere(new Vector3(), 1));
  controls.update(0);
  near([camera.zoom, camera.projectionMatrix.elements[5]], [2, 1]);
  controls.maxZoom = 3;
  camera.zoom = 10;
  controls.update(0);
  near([camera.zoom], [3]);
});

test("a fit, a pick and auto-rotation", () => {
  const { camera, controls } = setUp(new PerspectiveCamera(90, 1));
  controls.fitBox(new Box3(new Vector3(-1, -1, -1), new Vector3(1, 1, 1)));
  controls.update(0);
  near(camera.position, [0, 0, 2]);
  assert.deepEqual([controls.setPivot([0, 0, 9]), controls.setPivot([1, 0, 0])], [false, true]);
  controls.update(0);
  near([...camera.position, ...controls.target], [0, 0, 2, 1, 0, 0]);
  Object.assign(controls, { autoRotate: true, enableDamping: false });
  controls.update(7.5);
  near([controls.getAzimuthalAngle()], [-Math.PI / 2]);
});

test("bad input throws, and the controls carry on once it is mended", () => {
  assert.throws(() => new OrbitControls(untyped(null)), /must be a PerspectiveCamera/);
  const { camera, controls } = setUp();
  assert.throws(() => controls.connect(untyped("#canvas")), /element must be an object/);
  controls.maxDistance = untyped("far");
  assert.throws(() => controls.update(), /maxDistance must be a number/);
  controls.maxDistance = 9;
  controls.target.x = NaN;
  refuses(() => controls.update(), "not-finite", "target must be finite, not NaN");
  controls.target.x = 0;
  controls.update();
  near(camera.position, [0, 0, 5]);
  refuses(
    () => controls.lookAt([1, NaN, 0], [0, 0, 0]),
    "not-finite",
    "eye must be finite, not NaN",
  );
  refuses(() => controls.lookAt([1, 1, 1], [1, 1, 1]), "degenerate", "eye must not be on target");
  const ball = new Sphere(new Vector3(), 1);
  const faults: [() => unknown, RegExp][] = [
    [() => controls.lookAt([1, 2, 3], [0, 0, 0], { seconds: -1 }), /^seconds must not be neg/],
    [() => controls.fitSphere(ball, { seconds: NaN }), /^seconds: /],
    [() => controls.fitSphere(ball, { padding: 1 }), /^padding must be from 0/],
    [() => controls.fitSphere(new Sphere()), /^sphere.radius must be above 0/],
    [() => controls.fitBox(new Box3()), /^box must not be empty/],
    [() => controls.fitBox(new Box3(ball.center, ball.center)), /^box must be larger than/],
    [() => controls.connect(untyped(new EventTarget())), /^element must be an element/],
  ];
  for (const [action, message] of faults) {
    assert.throws(action, { message });
  }
  refuses(() => controls.dollyIn(NaN), "not-finite", "dollyScale must be finite, not NaN");
  assert.equal(controls.update(), false);
  near([...camera.position, ...controls.target], [0, 0, 5, 0, 0, 0], 1e-12);
});
