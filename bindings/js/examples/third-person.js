// A third-person camera with collision. `./dev playground` serves it at /examples/third-person.html.
import { World } from "orbital-camera";
import { CameraSystem } from "orbital-camera/three";
import * as THREE from "three";

// ---- A scene ----

const renderer = new THREE.WebGLRenderer({ antialias: true });
const canvas = document.body.appendChild(renderer.domElement);
export const camera = new THREE.PerspectiveCamera();
const sun = new THREE.DirectionalLight(0xffffff, 1.5);
sun.position.set(2, 5, 3);
const scene = new THREE.Scene().add(sun, new THREE.HemisphereLight(0xffffff, 0x445566, 1.5));
scene.background = new THREE.Color(0x9cc4e4);

/** @param {THREE.BufferGeometry} shape @param {number} color @param {number[]} position */
function solid(shape, color, position) {
  const mesh = new THREE.Mesh(shape, new THREE.MeshLambertMaterial({ color }));
  scene.add(mesh);
  mesh.position.fromArray(position);
  return mesh;
}
export const hero = solid(new THREE.CapsuleGeometry(0.4, 1), 0xe8702a, [0, 0.9, 0]);
const walls = [
  solid(new THREE.BoxGeometry(40, 1, 40), 0x6f9b5f, [0, -0.5, 0]),
  solid(new THREE.BoxGeometry(16, 6, 1), 0xb9b2a6, [0, 3, 8.5]),
  solid(new THREE.BoxGeometry(1.5, 5, 1.5), 0xb9b2a6, [-4, 2.5, -3]),
  solid(new THREE.BoxGeometry(1.5, 5, 1.5), 0xb9b2a6, [4, 2.5, -6]),
];

// ---- The camera ----

const world = new World();
const system = new CameraSystem(world, camera, { obstacles: walls });
const eye = world.addNode();
eye.add("camera", { target: system.track(hero) });
const orbit = eye.add("orbit-rig", { distance: 6, pitch: 0.3 });
eye.add("look-at");
eye.add("collision");
canvas.addEventListener("pointermove", (event) => {
  if (event.buttons) orbit.turn(-event.movementX / 200, event.movementY / 200);
});

// ---- The game ----

const held = new Set();
addEventListener("keydown", (event) => held.add(event.code));
addEventListener("keyup", (event) => held.delete(event.code));
addEventListener("blur", () => held.clear());

/** @param {number} dt */
function walk(dt) {
  const [right, left, back, ahead] = ["D", "A", "S", "W"].map((key) => +held.has(`Key${key}`));
  const step = new THREE.Vector3(right - left, 0, back - ahead).setLength(4 * dt);
  const next = step.applyAxisAngle(camera.up, orbit.settings.yaw).add(hero.position);
  const blocked = walls.some(
    (wall) => new THREE.Box3().setFromObject(wall).distanceToPoint(next) < 0.8,
  );
  if (!blocked) hero.position.copy(next);
}

function resize() {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
}
addEventListener("resize", resize);
resize();

let last = 0;
renderer.setAnimationLoop((now) => {
  const dt = Math.min((now - last) / 1000, 0.1);
  last = now;
  walk(dt);
  system.update(dt);
  renderer.render(scene, camera);
});
