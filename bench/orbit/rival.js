// The npm package camera-controls, measured for orbit.c, which reads the one number printed.
//
//   node rival.js speed                    seconds for one turn and update
//   node rival.js drift SPEED SECONDS LAG  the gap between its paths at 30 and 240 fps, behind a
//                                          target at SPEED that it trails by LAG seconds
import { createRequire } from "node:module";
import * as THREE from "three";

// Node loads its CommonJS build, which an import would wrap in a second default.
/** @type {typeof import("camera-controls")} */
const { default: CameraControls } = createRequire(import.meta.url)("camera-controls");

// Its constructor makes one of these even when it has no element to listen to.
Object.assign(globalThis, { DOMRect: class {} });
CameraControls.install({ THREE });

function makeRig() {
  const camera = new THREE.PerspectiveCamera();
  camera.position.set(0, 0, 5);
  return { camera, controls: new CameraControls(camera) };
}

// The best round counts, as in timing.h; the first ones also warm the compiler up.
function secondsForUpdate() {
  const rounds = 150;
  const frames = 2000;
  const { camera, controls } = makeRig();
  let best = Infinity;
  for (let round = 0; round < rounds; ++round) {
    const start = performance.now();
    for (let frame = 0; frame < frames; ++frame) {
      // The setters do less than rotate(), which also makes a promise; nothing is damped.
      controls.azimuthAngle += 0.01;
      controls.polarAngle += frame & 64 ? 0.01 : -0.01;
      controls.update(1 / 60);
    }
    best = Math.min(best, (performance.now() - start) / 1000 / frames);
    controls.polarAngle = Math.PI / 2;
  }
  if (Math.abs(camera.position.length() - 5) > 1e-6) {
    throw new Error("the camera left its orbit");
  }
  return best;
}

/**
 * @param {number} fps
 * @param {number} speed
 * @param {number} seconds
 * @param {number} lag
 */
function positionAfterChase(fps, speed, seconds, lag) {
  const { camera, controls } = makeRig();
  controls.smoothTime = lag;
  for (let frame = 1; frame <= seconds * fps; ++frame) {
    void controls.moveTo((speed * frame) / fps, 0, 0, true);
    controls.update(1 / fps);
  }
  return camera.position;
}

const [mode, ...numbers] = process.argv.slice(2);
if (mode === "speed") {
  console.log(secondsForUpdate());
} else if (mode === "drift" && numbers.length === 3) {
  const [speed, seconds, lag] = numbers.map(Number);
  const slow = positionAfterChase(30, speed, seconds, lag);
  console.log(slow.distanceTo(positionAfterChase(240, speed, seconds, lag)));
} else {
  console.error("usage: node rival.js speed | drift SPEED SECONDS LAG");
  process.exitCode = 2;
}
