import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Shot, shotTables, World, type ComponentOptions, type OrbitalError } from "orbital-camera";
import { CameraSystem } from "orbital-camera/three";
import {
  Box3,
  BoxGeometry,
  Group,
  Mesh,
  OrthographicCamera,
  PerspectiveCamera,
  Ray,
  Scene,
  Vector3,
} from "three";
import { ref } from "vue";
import { near, refuses, untyped } from "./support.js";

function orbiting(world = new World(), hero = world.addNode({ position: [1, 2, 3] })) {
  const eye = world.addNode({ name: "eye" });
  const orbit = eye.add("orbit-rig", { target: hero, distance: 5 });
  eye.add("look-at", { target: hero });
  return { world, hero, eye, orbit, lens: eye.add("camera") };
}

const seenFrom = (world: World, dt = 0) => (world.step(dt), world.frame().view.position);

test("a rig follows its target and takes the player's input", () => {
  const { world, hero, eye, orbit } = orbiting();
  near(seenFrom(world), [1, 2, 8]);
  assert.equal(world.frame().live, eye);
  orbit.turn(Math.PI / 2, 0);
  orbit.dolly(1);
  orbit.set({ pitch: 0 });
  hero.move({ position: [0, 0, 0] });
  near(seenFrom(world, 0.1), [6, 0, 0]);
  near(
    [orbit.settings.yaw, orbit.settings.distance, ...eye.pose.position],
    [Math.PI / 2, 6, 6, 0, 0],
  );
  orbit.set({ target: [0, 9, 0] });
  near(seenFrom(ref(world).value as unknown as World), [6, 9, 0]);
  world.shift([100, 0, 0]);
  near(seenFrom(world, 0.1), [106, 9, 0]);
});

test("the player's cameras share a look, and turn in a pause", () => {
  const world = new World();
  refuses(() => world.turn(1, 0), "not-found");
  const hero = world.addNode();
  const [explore, aim] = [4, 2].map((distance) => {
    const node = world.addNode();
    node.add("camera", { target: hero });
    return { node, rig: node.add("third-person", { distance, offset: [0, 1, 0] }) };
  });
  world.order(explore.node);
  world.step(0);
  world.timeScale = 0;
  world.turn(Math.PI / 2, 0);
  near(seenFrom(world, 0.1), [4, 1, 0]);
  world.order(aim.node, { time: 0.5, realTime: true });
  near(seenFrom(world, 0.5), [2, 1, 0]);
  near([...world.aim().origin, ...world.aim().direction], [0, 1, 0, -1, 0, 0]);

  refuses(() => world.turn(NaN, 0), "not-finite");
  refuses(() => (world.timeScale = -1), "out-of-range");
  assert.equal(world.timeScale, 0);
  const foe = world.addNode({ position: [0, 1, 9] });
  for (const lock of [foe, null]) {
    aim.rig.set({ lock, lockPitch: 0 });
    foe.move({ position: [lock ? 0 : 9, 1, 9] });
    for (let i = 0; i < 30; i++) world.step(0.1);
    near(world.aim().direction, [0, 0, 1], 1e-3);
  }
});

test("components with no target of their own use their camera's", () => {
  const world = new World();
  const [hero, foe] = [world.addNode({ position: [1, 2, 3] }), world.addNode()];
  const eye = world.addNode();
  const orbit = eye.add("orbit-rig", { distance: 5 });
  const lens = eye.add("camera", { target: hero });
  near(seenFrom(world), [1, 2, 8]);
  lens.set({ target: foe });
  near(seenFrom(world, 0.1), [0, 0, 5]);
  orbit.set({ target: hero });
  near(seenFrom(world, 0.1), [1, 2, 8]);
  orbit.set({ target: null });
  near(seenFrom(world, 0.1), [0, 0, 5]);
});

test("every type can be made, read, and given back what was read", () => {
  assert.deepEqual(
    World.types,
    shotTables().components.map(({ name }) => name),
  );
  const needs: Partial<ComponentOptions> = {
    "track-rig": {
      points: [
        [0, 0, 0],
        [1, 0, 0],
      ],
    },
  };
  for (const type of World.types) {
    const world = new World();
    const node = world.addNode();
    const target = world.addNode();
    let component;
    try {
      component = node.add(type, { ...needs[type], target });
    } catch (error) {
      // A list that must not be empty gets one item with its defaults.
      component = node.add(type, { [(error as OrbitalError).field!]: [{}], target });
    }
    const { settings } = component;
    component.retune(settings);
    assert.deepEqual(component.settings, settings, type);
    world.step(0.1);
    assert.equal(node.find(type), component);
    component.destroy();
    assert.equal(node.find(type), null);
    refuses(() => component.reset(), "stale-handle");
  }
});

test("a world made by hand gives the bits of the same shot file", () => {
  const rings = [
    { height: -0.5, radius: 4 },
    { height: 1, radius: 5 },
    { height: 4, radius: 3 },
  ];
  const components = [
    { type: "dynamic-orbit", target: "hero", rings },
    { type: "look-at", target: "hero" },
    { type: "camera" },
  ];
  const nodes = [
    { name: "hero", position: [1, 2, 3] },
    { name: "eye", components },
  ];
  const shot = new Shot(JSON.stringify({ orbital: 1, duration: 1, nodes }));
  const world = new World();
  const [target, eye] = [world.addNode({ position: [1, 2, 3] }), world.addNode()];
  assert.deepEqual(eye.add("dynamic-orbit", { target, rings }).settings.rings, rings);
  eye.add("look-at", { target });
  eye.add("camera");
  world.step(0);
  assert.deepEqual(world.frame().view, shot.frame().view);
});

test("a list's items follow nodes", () => {
  const world = new World();
  const [a, b, c] = [-2, 4, 10].map((x) => world.addNode({ position: [x, 0, 0] }));
  const middle = world.addNode();
  const group = middle.add("group", { members: [{ target: a }, { target: b }] });
  world.step(0);
  near(middle.pose.position, [1, 0, 0]);
  group.retune({ members: [{ target: [4, 0, 0] }, {}, { target: c }] });
  world.step(0);
  assert.ok(middle.pose.position[0] > 5.9);
});

test("cameras blend by rules, in steps or by the clock", () => {
  const { world, hero, eye } = orbiting();
  const back = orbiting(world, hero);
  back.orbit.set({ yaw: Math.PI });
  world.setInfluence(eye, 1, 5);
  world.setRule(null, back.eye, { time: 2 });
  world.step(0);
  world.order(back.eye);
  let steps = 0;
  for (let frame = 0; frame < 10; ++frame) {
    world.advance(0.1001, () => ++steps);
  }
  const { live, previous, blending, view } = world.frame();
  assert.ok(live === back.eye && previous === eye && blending && steps === 60);
  near([Math.hypot(view.position[0] - 1, view.position[2] - 3)], [5], 1e-3);
  world.cut();
  near(seenFrom(world), [1, 2, -2]);
  back.eye.destroy();
  assert.deepEqual(world.nodes, [hero, eye]);
});

test("bad input names the JavaScript property, and changes nothing", () => {
  const { world, hero, eye, orbit } = orbiting();
  const before = orbit.settings;
  const other = world.addNode();
  const faults: [() => unknown, RegExp][] = [
    [() => orbit.set({ yaw: 1, distance: NaN }), /^orbit-rig: distance /],
    [() => orbit.set({ target: other, distance: -1 }), /^orbit-rig: distance must be above 0/],
    [() => orbit.retune({ minPitch: 1, maxPitch: 0 }), /minPitch must not be above maxPitch/],
    [() => orbit.set({ distance: 9, target: eye }), /^orbit-rig: /],
    [() => orbit.set({ distance: untyped("9") }), /^distance must be a number/],
    [() => orbit.set(untyped({ min_pitch: 0 })), /has no "min_pitch"; choose from: .*minPitch/],
    [() => orbit.set({ target: new World().addNode() }), /^target must be a node of this world/],
    [() => orbit.turn(0, NaN), /^pitchDelta/],
    [() => orbit.addImpulse(), /^orbit-rig: /],
    [
      () => other.add("dynamic-orbit", { rings: [{ radius: untyped(null) }] }),
      /^rings\[0\].radius must/,
    ],
    [() => other.add("look-at", { target: other }), /^look-at: /],
    [() => other.add(untyped("orbit")), /^type must be one of "/],
    [() => hero.move({ position: [0, NaN, 0] }), /^position/],
    [() => world.addNode({ rotation: [0, 0, 0, 0] }), /^rotation/],
    [() => world.step(-1), /^dt/],
    [() => orbit.set({ target: untyped(new Mesh()) }), /^target must be a node.*track\(\)/],
    [() => eye.find("camera")!.set({ fov: 50 }), /^camera: fov .*radians/],
    [() => eye.add("camera"), /^camera: the node has one already/],
    [() => world.order(hero), /^camera must be a node with a "camera" component/],
    [() => new World({ fixedStep: 0 }), /^fixed/],
  ];
  for (const [action, message] of faults) {
    assert.throws(action, { message });
  }
  assert.deepEqual([orbit.settings, world.nodes.length], [before, 3]);
  other.add("look-at");
  near(seenFrom(world), [1, 2, 8]);
  world.dispose();
  refuses(() => orbit.turn(1, 0), "stale-handle");
});

test("a caster that throws, or uses its world, spoils one step only", () => {
  const { world, eye } = orbiting();
  eye.add("collision", { radius: 0 });
  const misuses = [
    () => assert.fail("mine"),
    () => world.addNode(),
    () => world.dispose(),
    () => world.step(0),
    () => "1",
  ];
  for (const cast of misuses) {
    world.setCaster({ cast: untyped(cast) });
    assert.throws(() => world.step(0.1), /mine|caster|must wait/);
  }
  world.setCaster({ cast: (from, to) => (5 - from[2]) / (to[2] - from[2]) });
  near(seenFrom(world, 0.1), [1, 2, 5], 1e-3);
});

test("a world is busy to its caster, and to a step within a step", () => {
  const { world, eye } = orbiting();
  refuses(() => world.advance(0.1, () => world.step(0)), "busy");
  eye.add("collision");
  world.setCaster({ cast: () => (world.addNode(), 1) });
  refuses(() => world.step(0.1), "busy");
});

test("a camera system keeps the hero in the middle and the camera out of a wall", () => {
  const [hero, wall] = [new Mesh(new BoxGeometry()), new Mesh(new BoxGeometry(20, 20, 1))];
  const camera = new PerspectiveCamera(10, 2);
  const cart = new Group().add(camera);
  cart.position.set(7, 1, 2);
  cart.rotation.y = 1;
  wall.position.z = 6.5;
  const scene = new Scene().add(hero, wall, cart);
  const world = new World();
  const system = new CameraSystem(world, camera, { obstacles: [scene] });
  const { eye, lens } = orbiting(world, system.track(hero));
  eye.add("collision");
  const place = () => camera.getWorldPosition(new Vector3());
  system.update(-0.001);
  near([...place(), camera.fov, lens.settings.aspect], [0, 0, 5, 50, 2], 1e-4);
  for (let frame = 0; frame < 100; ++frame) {
    hero.position.z += 0.04;
    system.update(1 / 60);
    assert.ok(place().z < 5.9);
    near(hero.position.clone().project(camera).toArray().slice(0, 2), [0, 0], 1e-4);
  }
  assert.ok(place().z > 5.4);
  hero.position.set(100, 0, -50);
  system.teleport(hero);
  system.update(1 / 60);
  near(place(), [100, 0, -45], 1e-3);
});

test("meshes keep the camera in a room, and its hero in sight past a pillar", () => {
  const box = (size: number[], at: number[]) => {
    const mesh = new Mesh(new BoxGeometry(size[0], size[1], size[2]));
    mesh.position.fromArray(at);
    return mesh;
  };
  // The room reaches 4 m from its centre, and its ceiling is at 2.5 m.
  const walls = [-4.5, 4.5].flatMap((at) => [
    box([1, 9, 10], [at, 0, 0]),
    box([10, 9, 1], [0, 0, at]),
  ]);
  const obstacles = [...walls, box([10, 1, 10], [0, 3, 0]), box([0.6, 9, 0.6], [0, 0, 0])];
  const solids = obstacles.map((mesh) => new Box3().setFromObject(mesh));
  for (const fps of [30, 60, 240]) {
    const [camera, hero] = [new PerspectiveCamera(50, 16 / 9), new Group()];
    const system = new CameraSystem(new World(), camera, { obstacles });
    const { eye, orbit } = orbiting(system.world, system.track(hero));
    orbit.set({ pitch: 0.3 });
    eye.add("collision");
    for (let frame = 0; frame < 12 * fps; ++frame) {
      hero.position.set(2.5 * Math.sin(frame / fps), 1.5, 2.5 * Math.cos(frame / fps));
      orbit.turn(-1.5 / fps, 0);
      system.update(1 / fps);
      const sight = hero.position.clone().sub(camera.position);
      const ray = new Ray(camera.position, sight.clone().normalize());
      for (const solid of solids) {
        assert.ok(!solid.containsPoint(camera.position), `in a wall in frame ${frame} at ${fps}`);
        const hit = ray.intersectBox(solid, new Vector3());
        const clear = hit ? hit.distanceTo(camera.position) : Infinity;
        assert.ok(clear > sight.length(), `hidden in frame ${frame} at ${fps}`);
      }
    }
  }
});

test("collision has a lean, and names a setting that it no longer has", () => {
  const { eye } = orbiting();
  // @ts-expect-error: it is not in the types either.
  assert.throws(() => eye.add("collision", { softRadius: 0 }), /softRadius/);
  near([eye.add("collision").settings.lean], [(36 * Math.PI) / 180]);
});

test("a move keeps what it leaves out", () => {
  const world = new World();
  const parent = world.addNode({ position: [1, 2, 3], scale: [2, 2, 2] });
  const child = world.addNode({ parent, position: [1, 0, 0] });
  parent.move({ rotation: [0, 1, 0, 0] });
  world.step(0.1);
  near(child.pose.position, [-1, 2, 3]);
  parent.teleport({ position: [5, 0, 0] });
  world.step(0.1);
  near(child.pose.position, [3, 0, 0]);
});

test("a camera system takes obstacles that come later, and names an object that is at fault", () => {
  const [camera, hero, wall] = [new PerspectiveCamera(), new Group(), new Mesh(new BoxGeometry())];
  const system = new CameraSystem(new World(), camera);
  orbiting(system.world, system.track(hero)).eye.add("collision", { lean: 0 });
  system.update(0);
  system.obstacles.push(wall.translateZ(3));
  hero.scale.setScalar(0);
  system.update(0.1);
  assert.ok(camera.position.z > 1.5 && camera.position.z < 2.5);
  Object.assign(hero, { name: "hero" }).position.x = NaN;
  refuses(() => system.update(0.1), "not-finite", "hero.position must be finite, not NaN");
  system.obstacles = untyped(wall);
  assert.throws(() => system.update(0.1), /obstacles must be an array/);
});

test("a lens's shift and focus reach the view, and the shift reaches the picture", () => {
  const { world, lens } = orbiting();
  const camera = new PerspectiveCamera();
  const system = new CameraSystem(world, camera);
  assert.ok(!("shift" in system.update(0).view.lens));
  lens.set({ shift: [0.25, 0.5], focusDistance: 4, fStop: 2, sensorHeight: 16 });
  const { shift, focusDistance, fStop, sensorHeight } = system.update(0.1).view.lens;
  assert.deepEqual([shift, focusDistance, fStop, sensorHeight], [[0.25, 0.5], 4, 2, 16]);
  camera.updateMatrixWorld();
  near(new Vector3(1, 2, 3).project(camera).toArray().slice(0, 2), [-0.25, -0.5]);
});

test("either class of camera shows either kind of lens", () => {
  for (const camera of [new PerspectiveCamera(10, 2), new OrthographicCamera(-2, 2, 1, -1)]) {
    const { world, lens } = orbiting();
    const system = new CameraSystem(world, camera);
    for (const projection of ["orthographic", "perspective"] as const) {
      lens.retune({ projection, orthoHeight: 10, fov: Math.PI / 2 });
      world.reset();
      system.update(0);
      camera.updateMatrixWorld();
      near(new Vector3(6, 7, 3).project(camera).toArray().slice(0, 2), [0.5, 1]);
    }
  }
});

test("the types carry the tables' help", () => {
  const types = readFileSync(
    new URL("generated/components.d.ts", import.meta.resolve("orbital-camera")),
    "utf8",
  );
  for (const { name, fields } of shotTables().components) {
    assert.ok(
      [name, ...fields.map(({ help }) => help)].every((text) => types.includes(text)),
      name,
    );
  }
  // @ts-expect-error: a misspelt setting does not compile.
  assert.throws(() => new World().addNode().add("orbit-rig", { distanse: 1 }));
});
