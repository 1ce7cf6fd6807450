// A third-person camera with collision. `./dev playground` serves it at /examples/third-person.html.
import { World } from "orbital-camera";
import { CameraSystem } from "orbital-camera/three";
import * as THREE from "three";
import { listen } from "./third-person-input.js";
import { barriers, level, moveDoor } from "./third-person-level.js";

// ---- A scene ----

export const renderer = new THREE.WebGLRenderer({ antialias: true });
const canvas = document.body.appendChild(renderer.domElement);
export const camera = new THREE.PerspectiveCamera();
const sun = new THREE.DirectionalLight(0xffffff, 1.2);
sun.position.set(2, 5, 3);
export const scene = new THREE.Scene();
scene.add(level, sun, new THREE.HemisphereLight(0xffffff, 0x778088, 1.3));
scene.background = new THREE.Color(0x9cc4e4);

// His origin is at his feet, and like any object in three.js he faces +Z.
const [coat, visor] = [0xe8702a, 0x223344].map(
  (color) => new THREE.MeshLambertMaterial({ color, transparent: true }),
);
export const hero = new THREE.Group().add(
  new THREE.Mesh(new THREE.CapsuleGeometry(0.3, 0.9, 8, 16), coat).translateY(0.75),
  new THREE.Mesh(new THREE.BoxGeometry(0.36, 0.12, 0.2), visor).translateY(1.2).translateZ(0.22),
);
hero.position.z = 2;
hero.rotation.y = Math.PI;
scene.add(hero);

// ---- The camera ----

export const world = new World();
const system = new CameraSystem(world, camera, { obstacles: [scene] });
const eye = world.addNode();
eye.add("camera", { target: system.track(hero), fov: Math.PI / 3 });
// The pivot is just over his head, so a camera that a wall pushes in passes above him.
const rig = eye.add("third-person", { offset: [0, 1.7, 0], pitch: 0.25, minPitch: -0.4 });
eye.add("collision");

const readWalk = listen(canvas, (right, down) => world.turn(-right / 200, down / 200));

/** He fades as the camera comes close, so that he does not fill the picture. */
function fadeHero() {
  const chest = new THREE.Vector3(0, 1.2, 0).add(hero.position);
  const clear = THREE.MathUtils.smoothstep(camera.position.distanceTo(chest), 0.5, 1.3);
  coat.opacity = visor.opacity = THREE.MathUtils.lerp(0.35, 1, clear);
}

// ---- The game ----

/** @param {number} dt */
function walk(dt) {
  const { x, y } = readWalk().multiplyScalar(4 * dt);
  const step = new THREE.Vector3(x, 0, y).applyAxisAngle(camera.up, rig.settings.yaw);
  if (step.lengthSq() > 0) {
    hero.lookAt(step.clone().add(hero.position));
  }
  hero.position.add(step);
  // Whatever he has walked into pushes him back out, so he slides along walls.
  const radius = 0.45;
  for (const barrier of barriers) {
    const waist = hero.position.clone().setY(0.75);
    const away = waist.clone().sub(barrier.clampPoint(waist, new THREE.Vector3()));
    if (away.length() < radius) {
      hero.position.add(away.setLength(radius - away.length()));
    }
  }
}

/** @param {number} dt */
export function update(dt) {
  moveDoor(hero.position, dt);
  walk(dt);
  system.update(dt);
  fadeHero();
}

function resize() {
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
}
addEventListener("resize", resize);
resize();

let last = 0;
renderer.setAnimationLoop((now) => {
  update(Math.min((now - last) / 1000, 0.1));
  last = now;
  renderer.render(scene, camera);
});
