// Flights and listeners.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Vec3 } from "orbital-camera";
import { OrthographicCamera, PerspectiveCamera } from "three";
import { describeBoth, open } from "./controls.js";
import { fakeFrames } from "./page.js";
import { near } from "./support.js";

describeBoth((Controls) => {
  test("a flight arrives through resizes, and a draw function that aims the camera", () => {
    for (const camera of [new PerspectiveCamera(50, 1.5), new OrthographicCamera(-6, 6, 4, -4)]) {
      const { controls, run } = open(Controls, {}, camera);
      controls.addEventListener("change", () => camera.lookAt(controls.target));
      controls.lookAt([9, 4, 0], [1, 1, 1], { seconds: 1 });
      let size = 4;
      const resize = () =>
        Object.assign(camera, { aspect: ++size, fov: size, top: size }).updateProjectionMatrix();
      run(30, resize);
      assert.ok(camera.position.z > 3 && camera.position.z < 11, `${camera.position.z}`);
      run(31, resize);
      near([...camera.position, ...controls.target], [9, 4, 0, 1, 1, 1]);
    }
  });

  test("reset() in a rest listener is drawn", () => {
    const { camera, controls, element, run } = open(Controls, { enableDamping: true });
    let drawn = 0;
    controls.addEventListener("change", () => (drawn = camera.position.x));
    controls.addEventListener("rest", () => camera.position.x !== 0 && controls.reset());
    element.drag([300, 200], [200, 200]);
    while (!controls.atRest) {
      run(1);
    }
    assert.deepEqual([drawn, camera.position.x], [0, 0]);
  });

  test("a loop that aims the camera gets no change", () => {
    const { camera, controls, events, run } = open(Controls);
    camera.position.set(3, 4, 5);
    run(1);
    events.length = 0;
    run(20, () => camera.lookAt(controls.target));
    assert.deepEqual(events, []);
  });

  for (const looping of [false, true]) {
    const how = looping ? "with a loop" : "with no loop";

    test(`a flight may begin in any listener, ${how}`, (context) => {
      const frames = fakeFrames(context);
      for (const type of ["start", "change", "end", "rest"] as const) {
        for (const input of ["wheel", "drag"]) {
          const { camera, controls, element, events } = open(Controls);
          const loop = () => looping && controls.update();
          frames(30, loop);
          controls.addEventListener(type, function fly() {
            controls.removeEventListener(type, fly);
            controls.lookAt([8, 2, 0], [1, 0, 0], { seconds: 0.5 });
          });
          // Moving a pointer would interrupt a flight that its press began.
          if (input === "wheel") {
            element.wheel(100);
          } else if (type === "start") {
            element.pointer("down", [9, 9]);
            element.pointer("up", [9, 9]);
          } else {
            element.drag([9, 9], [60, 9]);
          }
          assert.equal(frames(300, loop), false);
          near([...camera.position, ...controls.target], [8, 2, 0, 1, 0, 0]);
          assert.equal(events.at(-1), "rest");
        }
      }
    });

    test(`a tour goes on from each rest, even past a stop where it already is, ${how}`, (context) => {
      const frames = fakeFrames(context);
      const { camera, controls } = open(Controls);
      const tour: Vec3[] = [
        [0, 0, 12],
        [8, 2, 0],
        [8, 2, 0],
        [0, 2, -8],
      ];
      const visited: number[] = [];
      const next = () => {
        const stop = tour[visited.length / 3];
        return stop && controls.lookAt(stop, [0, 0, 0], { seconds: 0.5 });
      };
      frames(30);
      controls.addEventListener("rest", () => [visited.push(...camera.position), next()]);
      next();
      assert.equal(
        frames(150, () => looping && controls.update(1 / 60)),
        false,
      );
      near(visited, tour.flat());
    });
  }

  test("an arrow that may not pan leaves no flight hanging", (context) => {
    const frames = fakeFrames(context);
    const { controls, element } = open(Controls, { enablePan: false });
    controls.listenToKeyEvents(element.html);
    controls.lookAt([8, 2, 0], [0, 0, 0], { seconds: 0.5 });
    element.send("keydown", { code: "ArrowLeft" });
    frames(60, () => controls.update());
    assert.ok(controls.atRest);
  });
});
