// How a CameraSystem reads three.js's objects and writes its cameras.
import assert from "node:assert/strict";
import { test } from "node:test";
import { World, type ComponentOptions } from "orbital-camera";
import { CameraSystem } from "orbital-camera/three";
import { Group, OrthographicCamera, PerspectiveCamera, Vector3 } from "three";
import { near, untyped } from "./support.js";

function stage(
  lens: ComponentOptions["camera"] = {},
  camera: PerspectiveCamera | OrthographicCamera = new PerspectiveCamera(50, 2),
) {
  const [system, hero] = [new CameraSystem(new World(), camera), new Group()];
  const [target, eye] = [system.track(hero), system.world.addNode()];
  eye.add("camera", { target, ...lens });
  eye.add("look-at");
  const onScreen = (x: number, y: number, z: number) => {
    camera.updateMatrixWorld();
    return new Vector3(x, y, z).project(camera).toArray();
  };
  return { system, hero, eye, camera, onScreen };
}

test("a hero faces the way that lookAt turns him, so a camera that recentres is behind him", () => {
  const rigs = [
    ["leading-follow", { recenter: true }],
    ["follow-rig", { frame: "heading", offset: [0, 2, 5] }],
    ["dynamic-orbit", { recenter: true, recenterDelay: 0, yaw: 1.5 }],
    ["dynamic-orbit", { recenter: true }],
    ["third-person", { recenter: true }],
  ] as const;
  for (const [type, settings] of rigs) {
    for (const goal of [new Vector3(0, 0, 1000), new Vector3(-600, 0, -800)]) {
      const { system, hero, eye, camera } = stage();
      eye.add(type, settings);
      hero.lookAt(goal);
      for (let frame = 0; frame < 900; ++frame) {
        hero.translateZ(4 / 60);
        system.update(1 / 60);
      }
      const toHero = hero.position.clone().sub(camera.position).setY(0);
      assert.ok(toHero.angleTo(goal) < 0.05, `${type} is ${toHero.angleTo(goal)} from behind him`);
    }
  }
});

test("a tracked camera faces -Z, and an object that is placed by its matrix is not a frame late", () => {
  const { system, hero } = stage();
  const other = system.track(new PerspectiveCamera());
  hero.matrixAutoUpdate = false;
  system.update(0);
  hero.matrix.setPosition(8, 0, 0);
  system.update(0.1);
  near([...other.pose.rotation, ...system.track(hero).pose.position], [0, 0, 0, 1, 8, 0, 0]);
});

test("updateProjectionMatrix keeps a shift, no far plane, and a lens of the other kind", () => {
  const lenses: ComponentOptions["camera"][] = [
    { shift: [0.2, 0.4] },
    { farClip: Infinity },
    { farClip: Infinity, shift: [0, 0.4] },
    { projection: "orthographic", shift: [0.1, 0] },
  ];
  for (const lens of lenses) {
    for (const camera of [new PerspectiveCamera(50, 2), new OrthographicCamera(-2, 2, 1, -1)]) {
      const { system, eye, onScreen } = stage(lens, camera);
      eye.add("orbit-rig", { distance: 5 });
      system.update(0);
      const [x, y] = (lens.shift as number[] | undefined) ?? [0, 0];
      near(onScreen(0, 0, 0).slice(0, 2), [-x, -y]);
      const before = onScreen(1, 1, 0);
      camera.updateProjectionMatrix();
      near(onScreen(1, 1, 0), before);
      if (lens.farClip) {
        near([onScreen(0, 0, -1e9)[2]], [1]);
      }
      // As WebGPURenderer does at its first render.
      camera.coordinateSystem = 2001;
      camera.updateProjectionMatrix();
      near([...onScreen(1, 1, 0).slice(0, 2), onScreen(0, 0, 4.9)[2]], [before[0], before[1], 0], 1e-4);
    }
  }
});

test("a camera has its own projection again once its lens is plain, or it is released or replaced", () => {
  const ways: ((staged: ReturnType<typeof stage>) => void)[] = [
    ({ eye, system }) => (eye.find("camera")!.set({ shift: [0, 0] }), system.update(0.1)),
    ({ system }) => system.release(),
    ({ system }) => ((system.camera = new PerspectiveCamera()), system.update(0.1)),
  ];
  for (const way of ways) {
    const staged = stage({ shift: [0, 0.4] });
    staged.eye.add("orbit-rig");
    staged.system.update(0);
    way(staged);
    staged.camera.updateProjectionMatrix();
    near(staged.onScreen(0, 0, 0).slice(0, 2), [0, 0]);
  }
});

test("a perspective camera's zoom does not narrow the lens", () => {
  const { system, eye, camera, onScreen } = stage({ fov: Math.PI / 2 });
  eye.add("orbit-rig", { distance: 5 });
  camera.zoom = 2;
  system.update(0);
  near([onScreen(0, 5, 0)[1]], [1]);
});

test("an object takes over a node of a saved world, with no jump", () => {
  const { system, hero, eye, camera } = stage();
  eye.add("follow-rig", { frame: "heading", offset: [0, 2, 5], halflife: 0.5 });
  const walk = (...systems: CameraSystem[]) => {
    hero.rotateY(0.1).translateZ(0.3);
    systems.forEach((one) => one.update(0.1));
  };
  Array.from({ length: 5 }, () => walk(system));
  const world = World.fromShot(system.world.save());
  const resumed = new CameraSystem(world, new PerspectiveCamera(50, 2));
  assert.equal(resumed.track(hero, world.nodes[0]), resumed.track(hero));
  Array.from({ length: 5 }, () => walk(system, resumed));
  assert.deepEqual(resumed.camera.position, camera.position);
  assert.throws(() => resumed.track(hero, eye), /node must be a node of this world/);
  assert.throws(() => resumed.track(hero, untyped(null)), /node must be a node of this world/);
});
