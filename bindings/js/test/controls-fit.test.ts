// Fitting a shape, in any frustum and at any size or distance.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Box3, OrthographicCamera, PerspectiveCamera, Sphere, Vector3 } from "three";
import { describeBoth, frustums, open, reach, type Page } from "./controls.js";
import { near } from "./support.js";

describeBoth((Controls, name) => {
  for (const [kind, make] of Object.entries(frustums)) {
    test(`the point stays under the cursor, and a fit is whole: ${kind}`, () => {
      const { camera, controls, element, run, pixelOf } = open(
        Controls,
        { zoomToCursor: true },
        make(),
      );
      const point = new Vector3(1, 0.5, 0);
      const [x, y] = pixelOf(point);
      element.wheel(-700, [x, y]);
      run();
      near(pixelOf(point), [x, y], 0.01);
      // As in three.js, compat's pan takes no account of a view offset.
      if (name === "default" || !camera.view) {
        element.drag([x, y], [x + 40, y - 30], { button: 2 });
        run();
        near(pixelOf(point), [x + 40, y - 30], 0.01);
      }
      controls.turn(0.5, 0.3);
      run();
      const box = new Box3(new Vector3(4, 1, -2), new Vector3(6, 4, 1));
      controls.fitBox(box, { padding: 0.1 });
      run(2);
      const reached = reach(camera, box);
      assert.ok(
        reached < 0.9001 && reached > (kind === "a view offset" ? 0.5 : 0.8999),
        `${reached}`,
      );
      near(pixelOf(box.getCenter(new Vector3())), [300, 200], 0.01);
    });
  }

  test("a fit is tight whichever way is up", () => {
    const { camera, controls, run } = open(Controls);
    camera.up.set(0.6, 0, 0.8);
    controls.turn(1, -0.4);
    run();
    const box = new Box3(new Vector3(4, 1, -2), new Vector3(9, 2, 1));
    controls.fitBox(box);
    near([reach(camera, box)], [1], 1e-4);
  });

  test("a target 4,650 km away is as steady as one at the origin", () => {
    const far = new Vector3(500_000, 1, 4_650_000);
    const [here, there] = [new Vector3(), far].map((home) => {
      const { camera, controls, element, run } = open(Controls, {
        enableDamping: true,
        zoomToCursor: true,
      });
      const path: number[] = [];
      const note = () =>
        path.push(...camera.position.clone().sub(home), ...controls.target.clone().sub(home));
      controls.lookAt(new Vector3(1, 2, 5).add(home), new Vector3(0.1, 0, 0.1).add(home));
      element.drag([300, 200], [380, 150]);
      element.drag([300, 200], [380, 150], { button: 2 });
      element.wheel(-300, [100, 100]);
      run(60, note);
      controls.fitSphere(new Sphere(new Vector3(0.3, 0, 2.1).add(home), 1), { seconds: 0.5 });
      run(40, note);
      return path;
    });
    near(there, here, 1e-5);
  });

  test("a model of 2 cm is fitted beyond a near plane of 10 cm", () => {
    const { camera, controls } = open(Controls);
    const box = new Box3(new Vector3(), new Vector3(0.02, 0.02, 0.02));
    controls.fitBox(box);
    assert.ok(reach(camera, box) > 0.2);
  });

  test("a model that is too large for the far plane is whole, from any side", () => {
    for (const camera of [new PerspectiveCamera(50, 1.5), new OrthographicCamera(-6, 6, 4, -4)]) {
      const { controls, events, run } = open(Controls, {}, camera);
      const box = new Box3(new Vector3(), new Vector3(9000, 4000, 7000));
      controls.fitBox(box);
      near([reach(camera, box)], [1], 1e-4);
      controls.turn(2.2, 0.5);
      run();
      reach(camera, box);
      controls.fitBox(box);
      camera.far = 100;
      events.length = 0;
      controls.fitBox(box);
      assert.equal(events[0], "change");
    }
    const { camera, controls } = open(Controls);
    controls.fitBox(new Box3(new Vector3(), new Vector3(9, 4, 7)));
    assert.equal(camera.far, 2000);
  });

  /** Fits a box while the element has no size. `aspect` is what the page then gives its camera. */
  const fitHidden = (aspect: number) => {
    const page = open(Controls);
    const resize = (height: number, aspect: number) => {
      page.element.resize(height);
      Object.assign(page.camera, { aspect }).updateProjectionMatrix();
    };
    const box = new Box3(new Vector3(-1, -1, -1), new Vector3(1, 1, 1));
    resize(0, aspect);
    page.controls.fitBox(box);
    return { ...page, box, resize };
  };

  test("a fit that is made while the picture is hidden is tight once it is shown", () => {
    for (const hiddenAspect of [NaN, Infinity, 0, 2]) {
      for (const aspect of [1.5, 0.4]) {
        const { camera, controls, run, box, resize } = fitHidden(hiddenAspect);
        near([controls.getDistance()], [1 + 1 / Math.tan((25 * Math.PI) / 180)], 1e-4);
        controls.saveState();
        run(5);
        resize(400, aspect);
        run(1);
        near([reach(camera, box)], [1], 1e-4);
        controls.reset();
        near([reach(camera, box)], [1], 1e-4);
        const fitted = controls.getDistance();
        resize(400, 0.2);
        run(1);
        near([controls.getDistance()], [fitted]);
      }
    }
  });

  test("a hidden fit is not made again once anything else has moved the camera", () => {
    const moves: ((page: Page) => unknown)[] = [
      ({ controls }) => controls.lookAt([0, 0, 9], [0, 0, 0]),
      ({ camera }) => camera.position.set(0, 0, 9),
    ];
    for (const move of moves) {
      const page = fitHidden(NaN);
      move(page);
      page.resize(400, 0.4);
      page.run(3);
      near(page.camera.position, [0, 0, 9]);
    }
  });
});
