// A CameraSystem's whole frame, beside only its casts as rays through three.js's Raycaster.
import { World, type Vec3 } from "orbital-camera";
import { CameraSystem } from "orbital-camera/three";
import * as THREE from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { compare } from "./compare.js";

const triangles = 100_000;
const spacing = 4;
const frames = 45;

/** In milliseconds. A round is too long to run undisturbed on a busy machine. */
function cpuTime(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** A grid of pillars that have `triangles` between them, with an aisle along the z axis. */
function pillars(count: number) {
  const shape = new THREE.CylinderGeometry(0.6, 0.6, 5, 25, triangles / count / 50, true);
  const side = 2 * Math.ceil(Math.sqrt(count) / 2);
  const along = (cell: number) => spacing * (cell - (side - 1) / 2);
  const places = Array.from({ length: count }, (_, i) =>
    new THREE.Matrix4().makeTranslation(along(i % side), 2.5, along(Math.floor(i / side))),
  );
  return { shape, places };
}

function oneMesh(count: number): THREE.Object3D[] {
  const { shape, places } = pillars(count);
  return [new THREE.Mesh(mergeGeometries(places.map((place) => shape.clone().applyMatrix4(place))))];
}

function meshes(count: number): THREE.Object3D[] {
  const { shape, places } = pillars(count);
  return places.map((place) => {
    const mesh = new THREE.Mesh(shape.clone());
    mesh.applyMatrix4(place);
    return mesh;
  });
}

function instances(count: number): THREE.Object3D[] {
  const { shape, places } = pillars(count);
  const mesh = new THREE.InstancedMesh(shape, new THREE.MeshBasicMaterial(), count);
  places.forEach((place, i) => mesh.setMatrixAt(i, place));
  return [mesh];
}

function walkThrough(name: string, objects: THREE.Object3D[], rounds = 20): void {
  const [scene, hero, world] = [new THREE.Scene().add(...objects), new THREE.Group(), new World()];
  let casts: [Vec3, Vec3][] | null = null;
  const { setCaster } = world;
  world.setCaster = (caster) =>
    setCaster.call(world, {
      cast: (from, to, radius) => (casts?.push([from, to]), caster!.cast(from, to, radius)),
    });
  const system = new CameraSystem(world, new THREE.PerspectiveCamera(), { obstacles: [scene] });
  const eye = world.addNode();
  eye.add("camera", { target: system.track(hero) });
  const rig = eye.add("third-person", { offset: [0, 1.6, 0], pitch: 0.2 });
  eye.add("collision");

  // In every round he runs the same 12 m of the aisle, while the camera circles him once.
  const play = () => {
    casts = [];
    rig.set({ yaw: 0 });
    world.reset();
    for (let frame = 0; frame < frames; ++frame) {
      hero.position.z = 6 - (12 * frame) / frames;
      world.turn((2 * Math.PI) / frames, 0);
      system.update(3 / frames);
    }
  };
  const rays = new THREE.Raycaster();
  const castRays = () => {
    for (const [from, to] of casts!) {
      const { origin, direction } = rays.ray;
      rays.far = direction.fromArray(to).sub(origin.fromArray(from)).length();
      direction.normalize();
      rays.intersectObjects(objects, false);
    }
  };
  // Past the first frames, in which the trees are built and the code is not yet compiled.
  Array.from({ length: 40 }, play);
  compare(`A frame in ${name}, Raycaster`, frames, 10, play, castRays, { rounds, now: cpuTime });
}

export function levels(): void {
  walkThrough("one mesh", oneMesh(200), 3);
  walkThrough("20 meshes", meshes(20));
  walkThrough("200 meshes", meshes(200));
  walkThrough("2,000 meshes", meshes(2000));
  walkThrough("2,000 instances", instances(2000));
}
