// What a CameraSystem's collision meets in a three.js scene.
import assert from "node:assert/strict";
import { test } from "node:test";
import { World, type Caster } from "orbital-camera";
import { CameraSystem } from "orbital-camera/three";
import * as THREE from "three";
import { Box3, BoxGeometry, Group, Matrix4, Mesh, Object3D, Scene, Vector3 } from "three";
import { Line2 } from "three/addons/lines/Line2.js";
import { LineGeometry } from "three/addons/lines/LineGeometry.js";
import { near, randomFloats } from "./support.js";

const material = () => new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });
/** Its near face is half a metre before `z`. */
const wallAt = (z: number) => new Mesh(new BoxGeometry(10, 10, 1), material()).translateZ(z);
const shifted = (z: number) => new Matrix4().makeTranslation(0, 0, z);

/** A camera that would stand at z = 6, with 0.25 of room. */
function stage(objects: Object3D[], subject = new Object3D(), pitch = 0) {
  const [scene, camera, world] = [new Scene(), new THREE.PerspectiveCamera(), new World()];
  objects.forEach((object) => scene.add(object));
  let caster: Caster | null = null;
  const { setCaster } = world;
  world.setCaster = (given) => setCaster.call(world, (caster = given));
  const system = new CameraSystem(world, camera, { obstacles: [scene] });
  const eye = world.addNode();
  eye.add("camera", { target: system.track(subject) });
  eye.add("orbit-rig", { distance: 6, pitch });
  eye.add("collision", { radius: 0.25, lean: 0, halflife: 0 });
  /** How far from its subject the camera lands. */
  const arm = () => {
    world.reset();
    system.update(0);
    return camera.position.distanceTo(subject.getWorldPosition(new Vector3()));
  };
  const expectArm = (length: number) => near([arm()], [length], 2e-3);
  return { scene, system, arm, expectArm, caster: caster! as Caster };
}

test("lines, points, sprites and whatever is hidden never block", () => {
  const square = () => new THREE.PlaneGeometry(9, 9).translate(0, 0, 3);
  const [hidden, unpainted, inHidden, nothing] = [3, 3, 3, 3].map(wallAt);
  hidden.visible = unpainted.material.visible = false;
  nothing.scale.setScalar(0);
  const { expectArm, system, scene } = stage([
    new Line2(new LineGeometry().setPositions([-9, 0, 3, 9, 0, 3])).translateZ(3),
    new THREE.Line(square()),
    new THREE.Points(square()),
    new THREE.Sprite().translateZ(3),
    new Mesh(),
    wallAt(NaN),
    ...[hidden, unpainted, nothing],
    Object.assign(new Group().add(inHidden), { visible: false }),
  ]);
  expectArm(6);
  system.obstacles = [scene, inHidden];
  expectArm(6);
  hidden.visible = true;
  hidden.layers.disableAll();
  expectArm(2.25);
});

test("a mesh blocks from either side, and is followed as it moves, grows, comes and goes", () => {
  const wall = new Mesh(new THREE.PlaneGeometry(9, 9)).translateZ(4);
  const holder = new Group().add(wall);
  const { expectArm, scene } = stage([holder]);
  expectArm(3.75);
  holder.position.z = -1;
  expectArm(2.75);
  holder.scale.set(-1, 2, 1.5);
  expectArm(4.75);
  wall.scale.z = 0;
  expectArm(4.75);
  holder.matrixAutoUpdate = wall.matrixAutoUpdate = scene.matrixAutoUpdate = false;
  wall.matrix.copy(shifted(2));
  expectArm(1.75);
  wall.removeFromParent();
  expectArm(6);
  scene.add(wallAt(5));
  expectArm(4.25);
});

test("a change to a geometry is followed", () => {
  const wall = wallAt(0);
  wall.geometry.translate(0, 0, 3);
  const { expectArm } = stage([wall]);
  expectArm(2.25);
  wall.geometry.translate(0, 0, 1);
  expectArm(3.25);
  // The last of a box's six groups faces -Z.
  wall.geometry.setDrawRange(0, 30);
  expectArm(4.25);
  wall.geometry.setDrawRange(0, Infinity);
  const materials = Array.from({ length: 6 }, material);
  Object.assign(wall, { material: materials });
  expectArm(3.25);
  materials[5].visible = false;
  expectArm(4.25);
  wall.material = material();
  wall.geometry.dispose();
  expectArm(3.25);

  // As a compressed glTF has them: interleaved, and in fractions of 32,767. One triangle is broken.
  const shorts = new Int16Array([-1, -1, 0.5, 0, 1, -1, 0.5, 0, 0, 1, 0.5, 0].map((x) => x * 32767));
  const buffer = new THREE.InterleavedBuffer(shorts, 4);
  wall.geometry = new THREE.BufferGeometry() as BoxGeometry;
  wall.geometry.setAttribute("position", new THREE.InterleavedBufferAttribute(buffer, 3, 0, true));
  wall.scale.setScalar(4);
  expectArm(1.75);
  shorts[2] = shorts[6] = shorts[10] = 32767;
  buffer.needsUpdate = true;
  expectArm(3.75);
  const corners = [0, 0, 0.1, 1, 0, 0.1, NaN, 1, 0.1, -1, -1, 0.75, 1, -1, 0.75, 0, 1, 0.75];
  wall.geometry.setAttribute("position", new THREE.Float32BufferAttribute(corners, 3));
  expectArm(2.75);
  wall.name = "gate";
  Object.assign(wall.geometry.attributes.position, { array: null });
  assert.throws(() => expectArm(0), /^TypeError: gate: an obstacle must keep its geometry's arrays/);
});

test("instances are followed", () => {
  const walls = new THREE.InstancedMesh(new BoxGeometry(10, 10, 1), material(), 3);
  [5, 4, 3].forEach((z, i) => walls.setMatrixAt(i, shifted(z)));
  const { expectArm } = stage([walls]);
  expectArm(2.25);
  walls.count = 2;
  expectArm(3.25);
  walls.setMatrixAt(1, new Matrix4().makeScale(0, 0, 0).setPosition(0, 0, 2));
  walls.instanceMatrix.needsUpdate = true;
  expectArm(4.25);
  walls.position.z = -2;
  expectArm(2.25);
});

test("a batch's instances are followed", { skip: !THREE.BatchedMesh }, () => {
  const batch = new THREE.BatchedMesh(4, 99, 199, material());
  const [thin, thick] = [1, 2].map((depth) => batch.addGeometry(new BoxGeometry(10, 10, depth)));
  const ids = [thin, thick, thin].map((geometry) => batch.addInstance(geometry));
  ids.forEach((id, i) => batch.setMatrixAt(id, shifted(2 + 1.5 * i)));
  const { expectArm } = stage([batch]);
  expectArm(1.25);
  batch.deleteInstance(ids[0]);
  expectArm(2.25);
  batch.setVisibleAt(ids[1], false);
  expectArm(4.25);
  batch.setGeometryAt(thin, new BoxGeometry(10, 10, 4));
  expectArm(2.75);
});

/** A wall whose every vertex goes with the second of two bones. */
function skinned(geometry: THREE.BufferGeometry) {
  const each = (four: number[]) => Array(geometry.attributes.position.count).fill(four).flat();
  geometry.setAttribute("skinIndex", new THREE.Uint16BufferAttribute(each([0, 1, 0, 0]), 4));
  geometry.setAttribute("skinWeight", new THREE.Float32BufferAttribute(each([0, 1, 0, 0]), 4));
  const [mesh, root, bone] = [new THREE.SkinnedMesh(geometry), new THREE.Bone(), new THREE.Bone()];
  const model = new Group().add(mesh, root.add(bone.translateY(1))).translateZ(1);
  model.updateMatrixWorld();
  mesh.bind(new THREE.Skeleton([root, bone]));
  return { model, mesh, root, bone };
}

test("skinned and morphed meshes block where they are drawn", () => {
  const { model, bone } = skinned(new BoxGeometry(10, 10, 1).translate(0, 0, 2));
  const { expectArm } = stage([model]);
  expectArm(2.25);
  bone.position.z = 1;
  expectArm(3.25);
  model.position.z = 2;
  expectArm(4.25);

  for (const isRelative of [false, true]) {
    const geometry = new BoxGeometry(10, 10, 1).translate(0, 0, 20);
    const target = geometry.clone().scale(+!isRelative, +!isRelative, +!isRelative);
    geometry.morphAttributes.position = [target.translate(0, 0, -20).attributes.position];
    geometry.morphTargetsRelative = isRelative;
    const wall = new Mesh(geometry);
    const { expectArm } = stage([wall]);
    for (const [weight, arm] of [[0, 6], [0.8, 3.25], [0.9, 1.25], [0, 6]]) {
      wall.morphTargetInfluences![0] = weight;
      expectArm(arm);
    }
  }
});

test("a tracked head's body never blocks, and the set that holds it still does", () => {
  const part = (x: number, y: number, z: number, height: number) =>
    new Mesh(new BoxGeometry(x, y, z)).translateY(height);
  const torso = () => part(0.6, 1.5, 0.6, 0.75);
  const marker = () => new Object3D().translateY(1.9);
  const makers: (() => [whole: Object3D, head: Object3D])[] = [
    (head = marker()) => [new Group().add(torso(), head), head],
    (head = marker()) => [new Mesh(torso().geometry.translate(0, 0.75, 0)).add(head), head],
    (head = part(0.3, 0.3, 0.3, 1.9)) => [new Group().add(torso(), new Group().add(head)), head],
    (head = marker()) => [new Group().add(part(2, 1.4, 4.5, 0.7), head), head],
    // A giant, who is known by his skeleton.
    (giant = skinned(new BoxGeometry(4, 9, 4).translate(0, -4, 0))) => [giant.model, giant.bone],
  ];
  for (const make of makers) {
    const [whole, head] = make();
    // From below, the camera looks through the body.
    const level = new Group().add(whole, part(40, 1, 40, -40));
    const { expectArm, scene } = stage([level], head, -1.5);
    expectArm(6);
    const height = head.getWorldPosition(new Vector3()).y;
    level.add(part(40, 1, 40, height - 5));
    expectArm(4.25 / Math.sin(1.5));
    // A lift that he rides in.
    scene.clear().add(new Group().add(whole, part(2.4, 0.2, 2.4, height - 2.1)));
    expectArm(1.75 / Math.sin(1.5));
  }
  const landmark = marker();
  stage([new Group().add(landmark, wallAt(4))], landmark).expectArm(3.25);
});

test("rays agree with three.js's Raycaster, however meshes are turned, mirrored and sheared", () => {
  const numbers = [...randomFloats(9000, 3, -1, 1)];
  const next = (size = 1) => new Vector3(...numbers.splice(0, 3)).multiplyScalar(size);
  const scatter = <T extends Object3D>(object: T, size: number) => {
    object.position.copy(next(size));
    object.rotation.setFromVector3(next(3));
    object.scale.fromArray(next().toArray().map((x) => x + Math.sign(x) / 2));
    return object;
  };
  const knot = new THREE.TorusKnotGeometry(1, 0.4, 24, 6);
  const many = scatter(new THREE.InstancedMesh(knot, material(), 12), 1);
  for (let i = 0; i < many.count; ++i) {
    const place = scatter(new Object3D(), 5);
    many.setMatrixAt(i, new Matrix4().compose(place.position, place.quaternion, place.scale));
  }
  const meshes = Array.from({ length: 24 }, () => scatter(new Mesh(knot, material()), 5));
  const sheared = scatter(new Group(), 1).add(...meshes.splice(12));
  const { scene, arm, caster } = stage([many, sheared, ...meshes]);
  let hits = 0;
  for (let i = 0; i < 600; ++i) {
    if (i % 100 === 0) {
      scatter(sheared, 1);
      arm();
    }
    const [from, way] = [next(6), next(i % 2 ? 8 : 2)];
    const rays = new THREE.Raycaster(from, way.clone().normalize(), 0, way.length());
    const [hit] = rays.intersectObject(scene);
    hits += hit ? 1 : 0;
    const share = caster.cast(from.toArray(), from.clone().add(way).toArray(), 0);
    near([share * way.length()], [hit?.distance ?? way.length()], 1e-3);
  }
  assert.ok(hits > 150);
});

test("in random play, no wall comes into the near plane", () => {
  const walls = [
    [40, 1, 40, 0, -0.5, 0],
    [16, 6, 1, 0, 3, 8.5],
    [1.5, 5, 1.5, -4, 2.5, -3],
    [1.5, 5, 1.5, 4, 2.5, -6],
  ].map(([w, h, d, x, y, z]) => new Mesh(new BoxGeometry(w, h, d).translate(x, y, z)));
  const boxes = walls.map((wall) => new Box3().setFromObject(wall));
  for (const [fov, fps] of [[0.87, 60], [1.6, 60], [0.87, 15]]) {
    const [camera, hero] = [new THREE.PerspectiveCamera(50, 16 / 9), new Object3D().translateY(0.9)];
    const system = new CameraSystem(new World(), camera, { obstacles: walls });
    const eye = system.world.addNode();
    eye.add("camera", { target: system.track(hero), fov });
    const orbit = eye.add("orbit-rig", { distance: 6, pitch: 0.3 });
    eye.add("look-at");
    eye.add("collision");
    let nearest = Infinity;
    for (let second = 0; second < 150; ++second) {
      const [x, z, turn, pitch] = randomFloats(4, second, -1, 1);
      const step = new Vector3(x, 0, z).setLength(4 / fps);
      const tilt = 0.25 + 0.45 * pitch - orbit.settings.pitch;
      for (let frame = 0; frame < fps; ++frame) {
        orbit.turn((2 * turn) / fps, tilt / fps);
        const place = step.clone().add(hero.position);
        if (place.length() < 11 && boxes.every((box) => box.distanceToPoint(place) > 0.8)) {
          hero.position.copy(place);
        }
        system.update(1 / fps);
        camera.updateMatrixWorld();
        for (const corner of [0, 1, 2, 3]) {
          const point = new Vector3(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, -1).unproject(camera);
          nearest = Math.min(nearest, ...boxes.map((box) => box.distanceToPoint(point)));
        }
      }
    }
    assert.ok(nearest > 0 && nearest < 0.15, `a corner came within ${nearest} at ${fps} fps`);
  }
});
