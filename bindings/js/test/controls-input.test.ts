// What input and loose settings do to the camera, with both entry points.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Camera, OrthographicCamera, PerspectiveCamera, Vector3 } from "three";
import { describeBoth, asReal, frustums, open, type Page } from "./controls.js";
import { near, untyped } from "./support.js";

describeBoth((Controls, name) => {
  for (const dampingFactor of [0.2, 0.05]) {
    test(`new input drops no motion that is owed, at a factor of ${dampingFactor}`, () => {
      const { element, controls, run } = open(Controls, { enableDamping: true, dampingFactor });
      element.finger("down", 0, [250, 200]);
      element.finger("down", 1, [350, 200]);
      element.finger("move", 0, [150, 200]);
      element.finger("move", 1, [450, 200]);
      run(1);
      element.finger("up", 0, [150, 200]);
      element.finger("up", 1, [450, 200]);
      run();
      near([controls.getDistance()], [4]);

      for (let drag = 0; drag < 4; ++drag) {
        element.drag([300, 200], [275, 200]);
        run(1);
      }
      run();
      near([controls.getAzimuthalAngle()], [Math.PI / 2], 1e-4);

      controls.autoRotate = true;
      for (let notch = 0; notch < 10; ++notch) {
        run(2);
        element.wheel(100);
      }
      run();
      near([controls.getDistance()], [4 / 0.95 ** 10], 1e-4);
    });
  }

  test("turns keep their order at a limit, and show in atRest", () => {
    const { controls, run } = open(Controls, { minAzimuthAngle: -1, maxAzimuthAngle: 1 });
    controls.turn(2, 0);
    controls.turn(-0.5, 0);
    assert.equal(controls.atRest, name === "compat");
    run();
    near([controls.getAzimuthalAngle()], [0.5]);
  });

  test("a turn that throws is forgotten", () => {
    const { camera, controls, run } = open(Controls, { enableDamping: false });
    controls.target.x = NaN;
    assert.throws(() => controls.turn(1, 0), /target must be finite/);
    controls.target.x = 0;
    run(1);
    near(camera.position, [0, 0, 12]);
  });

  test("what the real controls put up with stops no loop", (context) => {
    const warn = context.mock.method(console, "warn", () => {});
    const drag = ({ element }: Page) => element.drag([300, 200], [340, 230]);
    asReal(Controls, ({ controls }) =>
      [-0.001, NaN, undefined, untyped("0.1")].map((dt) => controls.update(dt)),
    );
    asReal(Controls, drag, { rotateSpeed: "0.5", maxDistance: "9", minAzimuthAngle: undefined });
    asReal(Controls, drag, {
      dampingFactor: undefined,
      autoRotateSpeed: NaN,
      maxZoom: undefined,
      panSpeed: NaN,
    });
    asReal(Controls, drag, { minDistance: 20, maxDistance: 5, minPolarAngle: 2, maxPolarAngle: 1 });
    asReal(Controls, drag, { minZoom: 3, maxZoom: 2, minDistance: -1 }, frustums["y-down"]);
    assert.deepEqual(
      warn.mock.calls.map((call) => /min\w+/.exec(String(call.arguments[0]))?.[0]),
      ["minDistance", "minPolarAngle", "minZoom"],
    );
    for (const camera of [
      new OrthographicCamera(0, 0, 0, 0),
      new PerspectiveCamera(0, NaN),
      untyped(new Camera()),
    ]) {
      const page = open(Controls, { zoomToCursor: true }, camera);
      drag(page);
      page.element.drag([300, 200], [340, 230], { button: 2 });
      page.element.wheel(100, [10, 10]);
      page.run();
      assert.ok([...camera.position, ...page.controls.target].every(Number.isFinite));
      near([page.controls.getAzimuthalAngle()], [-Math.PI / 5], 1e-3);
    }
  });

  test("near the horizon, a pan is as short as the real one and the target stays on the ground", () => {
    for (const height of [0, 0.3, 0.7, 2, 4]) {
      const play = ({ camera, element, run }: Page) => {
        camera.position.y = height;
        run(1);
        element.drag([300, 200], [300, 220], { button: 2 });
      };
      asReal(Controls, play, { screenSpacePanning: false });
      const page = open(Controls, { screenSpacePanning: false, zoomToCursor: true });
      play(page);
      [10, 190, 205, 390].forEach((y) => page.element.wheel(-200, [400, y]));
      page.run();
      near([page.controls.target.y], [0]);
      assert.ok(page.controls.target.length() < 3);
    }
  });

  test("undamped input shows before end", () => {
    const { element, controls, events } = open(Controls, { enableDamping: false });
    const atEnd: number[] = [];
    controls.addEventListener("end", () =>
      atEnd.push(controls.getDistance(), controls.getAzimuthalAngle()),
    );
    element.wheel(-100);
    element.drag([300, 200], [200, 200]);
    near(atEnd, [11.4, 0, 11.4, Math.PI / 2]);
    assert.deepEqual(
      events.filter((type) => type !== "rest"),
      ["start", "change", "end", "start", "change", "end"],
    );
  });

  test("the middle button, a sideways swipe, Ctrl with the wheel, and a trackpad's pinch", () => {
    asReal(Controls, ({ element }) => element.drag([300, 200], [300, 290], { button: 1 }));
    asReal(Controls, ({ element }) => assert.ok(element.wheel(0, [9, 9], { deltaX: 50 })));
    for (const deltaY of [-3, -49, -51]) {
      asReal(Controls, ({ element }) => element.wheel(deltaY, [9, 9], { ctrlKey: true }));
      asReal(Controls, ({ element }) => {
        element.send("keydown", { key: "Control" });
        element.wheel(deltaY, [9, 9], { ctrlKey: true });
      });
    }
  });

  test("a camera may start on its target, and comes back from any depth of zoom", () => {
    asReal(Controls, ({ camera, controls, run }) => {
      camera.position.set(0, 0, 0);
      run(1);
      controls.minDistance = 2;
    });
    for (const zoomToCursor of [false, true]) {
      const { camera, controls, element, run } = open(Controls, { zoomToCursor });
      camera.position.x = 12;
      run(200, () => element.wheel(-500));
      run(100, () => element.wheel(500));
      assert.ok(controls.getDistance() > 1);
      near([controls.getAzimuthalAngle()], [Math.PI / 4], 1e-3);
    }
  });

  test("the target's radius, and the pan, dolly and rotate methods", () => {
    const bounds = { cursor: new Vector3(1, 0, 0), minTargetRadius: 0.5, maxTargetRadius: 2 };
    asReal(Controls, ({ element }) => element.drag([300, 200], [0, 0], { button: 2 }), bounds);
    asReal(Controls, ({ controls }) => controls.target.set(1.1, 0, 0), bounds);
    asReal(Controls, ({ controls, run }) => {
      controls.rotateLeft(0.4);
      controls.rotateUp(0.2);
      controls.dollyIn(0.5);
      controls.dollyOut(0.8);
      run(1);
      controls.pan(30, -50);
      controls.position0.set(1, 2, 3);
    });
    asReal(Controls, ({ controls }) => [controls.target0.set(1, 2, 3), controls.reset()]);
  });
});
