// A camera under a parent that is moved, turned or scaled.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Box3, Group, OrthographicCamera, PerspectiveCamera, Sphere, Vector3 } from "three";
import {
  describeBoth,
  asReal,
  corners,
  frustums,
  open,
  type AnyCamera,
  type Page,
} from "./controls.js";
import { fakeFrames } from "./page.js";
import { near } from "./support.js";

describeBoth((Controls) => {
  test("a camera in a moved and turned parent", () => {
    asReal(Controls, ({ camera, element, run, pixelOf, controls }) => {
      const parent = new Group().add(camera);
      parent.position.set(3, 1, -2);
      parent.rotation.set(0.1, 0.7, 0);
      run(1);
      near(pixelOf(controls.target), [300, 200], 1e-3);
      element.drag([300, 200], [340, 230]);
      run(1);
      element.drag([300, 200], [340, 230], { button: 2 });
      parent.position.x = -4;
    });
  });

  /** A page whose camera rides on something that is moved, turned and enlarged. */
  const riding = (camera?: AnyCamera, settings: object = {}) => {
    const page = open(Controls, settings, camera);
    const parent = new Group().add(page.camera);
    parent.position.set(3, 1, -2);
    parent.rotation.set(0.1, 2.2, 0.2);
    parent.scale.setScalar(camera instanceof OrthographicCamera ? 1 : 1.5);
    page.run(1);
    return { ...page, place: () => page.camera.getWorldPosition(new Vector3()) };
  };

  test("under a moved parent, lookAt goes to a place in the world", (context) => {
    const frames = fakeFrames(context);
    for (const seconds of [0, 0.5]) {
      const { controls, place, pixelOf } = riding();
      controls.lookAt([9, 4, 0], [1, 1, 1], { seconds });
      frames(40, () => controls.update(1 / 60));
      near([...place(), ...pixelOf(new Vector3(1, 1, 1))], [9, 4, 0, 300, 200], 1e-3);
    }
  });

  test("under a moved parent, a fit is the one that a free camera gets from that side", () => {
    const box = new Box3(new Vector3(4, 1, -2), new Vector3(6, 4, 1));
    const fits: ((page: Page) => void)[] = [
      ({ controls }) => controls.fitBox(box, { padding: 0.1 }),
      ({ controls }) => controls.fitSphere(box.getBoundingSphere(new Sphere())),
    ];
    for (const make of [() => new PerspectiveCamera(50, 1.5), ...Object.values(frustums)]) {
      for (const fit of fits) {
        const [rider, free] = [riding(make()), open(Controls, {}, make())];
        free.controls.lookAt(rider.place(), [0, 0, 0]);
        const [ridden, expected] = [rider, free].map((page) => {
          fit(page);
          page.run(3);
          return corners(box).flatMap(page.pixelOf);
        });
        near(ridden, expected, 0.05);
      }
    }
  });

  test("under a moved parent, setPivot holds the picture, and a turn holds the pivot", () => {
    const { camera, controls, run, pose, pixelOf, place } = riding();
    const picture = () => pose().slice(0, 15);
    const before = picture();
    const pivot = new Vector3(2, 1.5, 1);
    const pixel = pixelOf(pivot);
    assert.equal(controls.setPivot(place().multiplyScalar(2)), false);
    controls.minDistance = 11.99;
    assert.equal(controls.setPivot(new Vector3(0, 0, 2)), false);
    controls.minDistance = 0;
    assert.equal(controls.setPivot(pivot), true);
    run(3);
    near([...picture(), ...controls.target], [...before, ...pivot], 1e-4);
    controls.saveState();
    controls.turn(0.6, 0.3);
    run();
    near([...pixelOf(pivot), camera.matrixWorld.elements[1]], [...pixel, 0], 1e-2);
    assert.ok(camera.position.x > 3);
    controls.reset();
    run(1);
    near(picture(), before, 1e-4);
  });
});
