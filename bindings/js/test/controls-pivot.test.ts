// Limits, a target that is off the line of sight, and views that a program puts back.
import assert from "node:assert/strict";
import { test } from "node:test";
import { OrbitControls } from "orbital-camera/three";
import {
  Box3,
  Euler,
  Group,
  OrthographicCamera,
  PerspectiveCamera,
  Quaternion,
  Sphere,
  Spherical,
  Vector3,
} from "three";
import { OrbitControls as Real } from "three/addons/controls/OrbitControls.js";
import { describeBoth, open, type Page } from "./controls.js";
import { near, randomFloats } from "./support.js";

describeBoth((Controls) => {
  test("reset() shows the picture that was saved", () => {
    const ways: ((page: Page) => unknown)[] = [
      ({ controls }) => controls.fitBox(new Box3(new Vector3(1, 2, 3), new Vector3(2, 4, 5))),
      ({ controls }) => controls.setPivot([3, 1, 2]),
      ({ controls }) => controls.lookAt([0, 10, 0], [0, 0, 0]),
      ({ controls, run }) => [controls.turn(1, 3), run()],
      ({ camera, run }) => [camera.position.set(0, 10, 0), run(1)],
    ];
    for (const way of ways) {
      const page = open(Controls, { enableDamping: true });
      way(page);
      page.controls.saveState();
      page.camera.updateMatrixWorld();
      const saved = page.pose();
      page.run();
      near(page.pose(), saved);
      page.element.drag([300, 200], [380, 150]);
      page.run(5);
      page.controls.reset();
      page.run();
      near(page.pose(), saved, 1e-4);
    }
  });

  test("after setPivot, the picture holds through a resize, a zoom and being carried", () => {
    for (const camera of [new PerspectiveCamera(50, 1.5), new OrthographicCamera(-6, 6, 4, -4)]) {
      const { controls, run } = open(Controls, {}, camera);
      controls.setPivot([3, 1, 2]);
      Object.assign(camera, { aspect: 1, top: 6, bottom: -6, zoom: 2 }).updateProjectionMatrix();
      const step = new Vector3(0.1, 0, 0.03);
      run(100, () => [camera.position.add(step), controls.target.add(step)]);
      near(
        [...camera.position, ...camera.quaternion, camera.zoom],
        [10, 0, 15, 0, 0, 0, 1, 2],
        1e-4,
      );
    }
  });

  test("a camera inside new azimuth limits stays", () => {
    const degrees = Math.PI / 180;
    for (const [turned, low, high] of [
      [1090, -45, 45],
      [-170, 90, 270],
      [-170, 150, -150],
      [170, -270, -90],
      [-890, 150, -150],
    ]) {
      const { controls, run, pose } = open(Controls, { enableDamping: true });
      controls.turn(turned * degrees, 0);
      run();
      const before = pose();
      Object.assign(controls, {
        minAzimuthAngle: low * degrees,
        maxAzimuthAngle: high * degrees,
      });
      run(30, () => near(pose(), before, 1e-4));
    }
  });

  test("limits hold on every frame, wherever the pivot is", () => {
    const limits = {
      minPolarAngle: 0.2,
      maxPolarAngle: Math.PI / 2 - 0.05,
      minAzimuthAngle: -1.2,
      maxAzimuthAngle: 1.2,
      minDistance: 2,
      maxDistance: 25,
    };
    let picked = 0;
    for (let seed = 0; seed < 60; ++seed) {
      const lens = seed % 3 ? undefined : new OrthographicCamera(-6, 6, 4, -4);
      const { camera, controls, element, run } = open(Controls, limits, lens);
      controls.enableDamping = seed % 2 === 0;
      controls.lookAt([3, 4, 8], [0, 0, 0]);
      const check = () => {
        const arm = camera.position.clone().sub(controls.target);
        const { phi, theta, radius } = new Spherical().setFromVector3(arm);
        const excess = [0.2 - phi, phi - limits.maxPolarAngle, Math.abs(theta) - 1.2];
        assert.ok(Math.max(...excess, 2 - radius, radius - 25) < 1e-3, `seed ${seed}`);
      };
      for (let round = 0; round < 5; ++round) {
        const [x, z, right, down, wheel] = randomFloats(5, 5 * seed + round, -1, 1);
        picked += Number(controls.setPivot([8 * x, 0, 8 * z]));
        element.pointer("down", [300, 200]);
        element.pointer("move", [300 + 150 * right, 200 + 150 * down]);
        run(2, check);
        element.pointer("up", [300, 200]);
        run(30, check);
        element.wheel(1500 * wheel);
        run(30, check);
      }
    }
    assert.ok(picked > 100, `only ${picked} pivots were taken`);
  });

  test("a drag about a far point of the floor stops at the limit, above the floor", () => {
    const { camera, controls, element, run } = open(Controls, { maxPolarAngle: 1.5 });
    controls.lookAt([3, 4, 8], [0, 0, 0]);
    assert.equal(controls.setPivot([0, 5, 0]), false);
    assert.equal(controls.setPivot([-2, 0, -8]), true);
    element.drag([300, 300], [300, 100]);
    run();
    near([camera.position.y], [Math.hypot(5, 4, 16) * Math.cos(1.5)], 1e-3);
  });

  /** Picks a pivot, and returns what puts that view back on a page. */
  const pivotAndKeep = (page: Page) => {
    page.controls.lookAt([3, 4, 8], [0, 0, 0]);
    assert.ok(page.controls.setPivot([2, 1, 0]));
    page.run(1);
    const [kept, target] = [page.camera.clone(), page.controls.target.clone()];
    const pose = page.pose();
    return ({ camera, controls, run, pose: now }: Page) => {
      camera.position.copy(kept.position);
      camera.quaternion.copy(kept.quaternion);
      controls.target.copy(target);
      run(3);
      near(now(), pose, 1e-4);
    };
  };

  test("a view with a picked pivot is restored from its position, quaternion and target", () => {
    const ways: ((page: Page) => unknown)[] = [
      ({ element }) => element.drag([300, 200], [380, 150]),
      ({ element }) => [element.wheel(300), element.drag([9, 9], [80, 50], { button: 2 })],
      ({ controls }) => controls.setPivot([-1, 0, 1]),
      ({ controls }) => controls.fitSphere(new Sphere(new Vector3(), 1)),
      ({ controls }) => controls.reset(),
    ];
    for (const way of ways) {
      for (const turn of [0, 0.3]) {
        const page = open(Controls);
        new Group().add(page.camera).rotateY(turn);
        const restore = pivotAndKeep(page);
        way(page);
        page.run();
        restore(page);
      }
    }
    if (Controls === OrbitControls) {
      pivotAndKeep(open(Controls))(open(Controls));
    }
  });

  test("after setPivot, a new position and target alone still face the target", () => {
    const page = open(Controls);
    pivotAndKeep(page);
    page.camera.position.set(3, 4, 9);
    page.controls.target.set(1, 0, 0);
    page.run(1);
    near(page.pixelOf(page.controls.target), [300, 200], 1e-3);
  });

  test("a picked pivot lasts through dispose() and connect()", () => {
    const page = open(Controls);
    pivotAndKeep(page);
    const before = page.pose();
    page.controls.dispose();
    page.controls.connect(page.element.html);
    page.run(3);
    near(page.pose(), before);
  });

  test("a view cube that sets up on its way ends where it does with the real controls", () => {
    const faces = [new Euler(-Math.PI / 2, 0, 0), new Euler(1.4, 0, 0), new Euler(0, 2, 0)];
    for (const limits of [
      {},
      { maxPolarAngle: 1.2 },
      { minAzimuthAngle: -1, maxAzimuthAngle: 1 },
      { minPolarAngle: 0.2, maxPolarAngle: Math.PI / 2 },
    ]) {
      for (const face of faces) {
        const [ours, real] = [Controls, Real].map((kind) => {
          const { camera, run, pose } = open(kind, limits);
          camera.position.set(3, 4, 5);
          run(1);
          const [turn, goal] = [camera.quaternion.clone(), new Quaternion().setFromEuler(face)];
          const path = [];
          while (turn.angleTo(goal) > 0.01) {
            turn.rotateTowards(goal, 0.1);
            camera.position.set(0, 0, 7).applyQuaternion(turn);
            camera.up.set(0, 1, 0).applyQuaternion(turn);
            run(2);
            path.push(...pose());
          }
          camera.up.set(0, 1, 0);
          run(1);
          return [...path, ...camera.position];
        });
        near(ours, real, 1e-4);
      }
    }
  });

  test("any other new up is the axis of the orbit and of its limits", () => {
    const level = open(Controls, { maxPolarAngle: 1.6 });
    level.camera.position.set(0, -10, 0);
    level.camera.up.set(0, 0, 1);
    level.run(1);
    near(level.camera.position, [0, -10, 0], 1e-4);
    // This one might be a view cube's, until there is input.
    const leaning = open(Controls);
    leaning.camera.up.set(0.6, 0.8, 0);
    leaning.run(1);
    leaning.controls.rotateLeft(Math.PI / 2);
    leaning.run();
    near(leaning.camera.position, [-0.8 * 12, 0.6 * 12, 0], 1e-4);
  });
});

test("with pans along the ground, neither the wheel nor a pan takes the camera under it", () => {
  const page = open(OrbitControls, { maxPolarAngle: Math.PI / 2, screenSpacePanning: false });
  let lowest = 0;
  for (const [deltaY, y] of [[100, 5], [-100, 395], [100, 395], [-100, 5]]) {
    for (let notch = 0; notch < 8; ++notch) {
      page.element.wheel(deltaY, [300, y]);
      page.run(20, () => (lowest = Math.min(lowest, page.camera.position.y)));
    }
    page.controls.pan(0, deltaY);
  }
  assert.ok(lowest > -1e-4 && page.camera.position.z !== 12, `it went down to ${lowest}`);
});
