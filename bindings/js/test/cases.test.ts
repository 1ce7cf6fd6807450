// Pages that break controls, with the default entry point and with compat. "Real" is three.js's own.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { OrbitControls } from "orbital-camera/three";
import { OrbitControls as Compat } from "orbital-camera/three/compat";
import { Box3, Camera, Group, OrthographicCamera, PerspectiveCamera, Sphere, Vector3 } from "three";
import { OrbitControls as Real } from "three/addons/controls/OrbitControls.js";
import { ref } from "vue";
import { open, type AnyCamera, type Page } from "./controls.js";
import { FakeElement, fakeFrames } from "./page.js";
import { near, untyped } from "./support.js";

const corners = ({ min, max }: Box3) =>
  [0, 1, 2, 3, 4, 5, 6, 7].map(
    (i) => new Vector3(i & 1 ? max.x : min.x, i & 2 ? max.y : min.y, i & 4 ? max.z : min.z),
  );

/** How far the box reaches on screen, and that none of it is clipped. */
function reach(camera: Camera, box: Box3): number {
  camera.updateMatrixWorld();
  const points = corners(box).map((corner) => corner.project(camera));
  assert.ok(
    points.every(({ z }) => Math.abs(z) < 1),
    "it is clipped",
  );
  return Math.max(...points.flatMap(({ x, y }) => [Math.abs(x), Math.abs(y)]));
}

const frustums: Record<string, () => AnyCamera> = {
  "a view offset": () => {
    const camera = new PerspectiveCamera(50, 1.5);
    camera.setViewOffset(1200, 800, 600, 100, 600, 400);
    return camera;
  },
  "off-centre": () => new OrthographicCamera(0, 12, 8, 0),
  "y-down": () => new OrthographicCamera(-6, 6, -4, 4),
  "non-square": () => new OrthographicCamera(-2, 2, 5, -5),
  "an orthographic view offset": () => {
    const camera = new OrthographicCamera(-2, 10, 5, -3);
    camera.setViewOffset(1200, 800, 600, 100, 600, 400);
    return camera;
  },
};

for (const [name, Controls] of Object.entries({ default: OrbitControls, compat: Compat })) {
  /** Ours and the real controls end alike. */
  const asReal = (play: (page: Page) => void, settings: object = {}, camera?: () => AnyCamera) => {
    const [ours, real] = [Controls, Real].map((kind) => {
      const page = open(
        kind,
        { enableDamping: false, zoomToCursor: false, ...settings },
        camera?.(),
      );
      play(page);
      page.run(3);
      return page.pose();
    });
    near(ours, real, 1e-4);
  };

  describe(name, () => {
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

    test("a camera in a moved and turned parent", () => {
      asReal(({ camera, element, run, pixelOf, controls }) => {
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
      asReal(({ controls }) =>
        [-0.001, NaN, undefined, untyped("0.1")].map((dt) => controls.update(dt)),
      );
      asReal(drag, { rotateSpeed: "0.5", maxDistance: "9", minAzimuthAngle: undefined });
      asReal(drag, {
        dampingFactor: undefined,
        autoRotateSpeed: NaN,
        maxZoom: undefined,
        panSpeed: NaN,
      });
      asReal(drag, { minDistance: 20, maxDistance: 5, minPolarAngle: 2, maxPolarAngle: 1 });
      asReal(drag, { minZoom: 3, maxZoom: 2, minDistance: -1 }, frustums["y-down"]);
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
        asReal(play, { screenSpacePanning: false });
        const page = open(Controls, { screenSpacePanning: false, zoomToCursor: true });
        play(page);
        [10, 190, 205, 390].forEach((y) => page.element.wheel(-200, [400, y]));
        page.run();
        near([page.controls.target.y], [0]);
        assert.ok(page.controls.target.length() < 3);
      }
    });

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

    test("a loop that aims the camera gets no change", () => {
      const { camera, controls, events, run } = open(Controls);
      camera.position.set(3, 4, 5);
      run(1);
      events.length = 0;
      run(20, () => camera.lookAt(controls.target));
      assert.deepEqual(events, []);
    });

    test("the middle button, a sideways swipe, Ctrl with the wheel, and a trackpad's pinch", () => {
      asReal(({ element }) => element.drag([300, 200], [300, 290], { button: 1 }));
      asReal(({ element }) => assert.ok(element.wheel(0, [9, 9], { deltaX: 50 })));
      for (const deltaY of [-3, -49, -51]) {
        asReal(({ element }) => element.wheel(deltaY, [9, 9], { ctrlKey: true }));
        asReal(({ element }) => {
          element.send("keydown", { key: "Control" });
          element.wheel(deltaY, [9, 9], { ctrlKey: true });
        });
      }
    });

    test("it works after dispose() and connect(), and through a proxy", () => {
      for (const wrap of [
        (own: OrbitControls) => ref(own).value,
        (own: OrbitControls) => new Proxy(own, {}),
      ]) {
        const page = open(Controls, { enableDamping: false });
        const controls = wrap(page.controls);
        controls.dispose();
        controls.dispose();
        page.element.wheel(-100);
        controls.connect(page.element.html);
        controls.maxDistance = 11;
        controls.update();
        page.element.wheel(-100);
        near([controls.getDistance()], [11 * 0.95]);
      }
    });

    test("a camera may start on its target, and comes back from any depth of zoom", () => {
      asReal(({ camera, controls, run }) => {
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

    test("a model of 2 cm is fitted beyond a near plane of 10 cm", () => {
      const { camera, controls } = open(Controls);
      const box = new Box3(new Vector3(), new Vector3(0.02, 0.02, 0.02));
      controls.fitBox(box);
      assert.ok(reach(camera, box) > 0.2);
    });

    test("the target's radius, and the pan, dolly and rotate methods", () => {
      const bounds = { cursor: new Vector3(1, 0, 0), minTargetRadius: 0.5, maxTargetRadius: 2 };
      asReal(({ element }) => element.drag([300, 200], [0, 0], { button: 2 }), bounds);
      asReal(({ controls }) => controls.target.set(1.1, 0, 0), bounds);
      asReal(({ controls, run }) => {
        controls.rotateLeft(0.4);
        controls.rotateUp(0.2);
        controls.dollyIn(0.5);
        controls.dollyOut(0.8);
        run(1);
        controls.pan(30, -50);
        controls.position0.set(1, 2, 3);
      });
      asReal(({ controls }) => [controls.target0.set(1, 2, 3), controls.reset()]);
    });

    test("cursorStyle, and assigning domElement", () => {
      const { controls, element } = open(Controls, { enableDamping: false, cursorStyle: "grab" });
      const cursors = [element.style.cursor];
      element.pointer("down", [1, 1]);
      cursors.push(element.style.cursor);
      element.pointer("up", [1, 1]);
      cursors.push(element.style.cursor);
      const other = new FakeElement();
      controls.domElement = other.html;
      assert.deepEqual(
        [...cursors, element.style.cursor, other.style.cursor],
        ["grab", "grabbing", "grab", "", "grab"],
      );
      element.wheel(100);
      other.wheel(-100);
      near([controls.getDistance()], [11.4]);
    });
  });
}
