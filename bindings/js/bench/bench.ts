// Orbital beside what a three.js programmer would use instead, in one run.
import { createRequire } from "node:module";
import { blendPositions, Viewer } from "orbital-camera";
import { OrbitControls } from "orbital-camera/three";
import { OrbitControls as Compat } from "orbital-camera/three/compat";
import * as THREE from "three";
import { randomFloats } from "../test/support.js";
import { compare, row } from "./compare.js";
import { levels } from "./levels.js";

// Node loads its CommonJS build, which an import would wrap in a second default.
const CameraControls = createRequire(import.meta.url)("camera-controls").default as {
  install(library: { THREE: typeof THREE }): void;
  new (camera: THREE.Camera): {
    azimuthAngle: number;
    polarAngle: number;
    update(dt: number): void;
  };
};
// Its constructor makes one of these even when it has no element to listen to.
Object.assign(globalThis, { DOMRect: class {} });
CameraControls.install({ THREE });

// The rival allocates nothing, and guards against nothing.
const [from, to, pivot] = [new THREE.Vector3(), new THREE.Vector3(), new THREE.Vector3()];
const formulas = {
  spherical(t: number): void {
    const start = from.length();
    const end = to.length();
    const angle = Math.acos(from.dot(to) / (start * end));
    const scale = (start + (end - start) * t) / Math.sin(angle);
    from.multiplyScalar((Math.sin((1 - t) * angle) * scale) / start);
    from.addScaledVector(to, (Math.sin(t * angle) * scale) / end);
  },
  cylindrical(t: number): void {
    const start = Math.sqrt(from.x * from.x + from.z * from.z);
    const end = Math.sqrt(to.x * to.x + to.z * to.z);
    const angle = t * Math.atan2(from.z * to.x - from.x * to.z, from.x * to.x + from.z * to.z);
    const scale = (start + (end - start) * t) / start;
    const sine = Math.sin(angle) * scale;
    const cosine = Math.cos(angle) * scale;
    const height = from.y + (to.y - from.y) * t;
    from.set(from.x * cosine + from.z * sine, height, from.z * cosine - from.x * sine);
  },
};

function batch(shape: keyof typeof formulas, count: number): void {
  const [a, b, pivots, ours, theirs] = [1, 2, 3, 4, 5].map((seed) => randomFloats(count * 3, seed));
  const t = randomFloats(count, 6, 0, 1);
  const formula = formulas[shape];
  compare(
    `${count} ${shape} blends, three.js vectors`,
    count,
    3,
    () => blendPositions(ours, a, b, pivots, t, shape),
    () => {
      for (let i = 0; i < count; ++i) {
        pivot.fromArray(pivots, i * 3);
        from.fromArray(a, i * 3).sub(pivot);
        to.fromArray(b, i * 3).sub(pivot);
        formula(t[i]);
        from.add(pivot).toArray(theirs, i * 3);
      }
    },
  );
  if (!ours.every((item, i) => Math.abs(item - theirs[i]) < 0.01)) {
    throw new Error("the rival is not the same blend");
  }
}

/** Each frame has input, damping, and a new place for the camera. */
function updates(): void {
  const frames = 200;
  const dt = 1 / 60;
  const pitch = (frame: number) => (frame & 64 ? 0.01 : -0.01);
  const [ourCamera, theirCamera] = [1, 2].map(() => new THREE.PerspectiveCamera().translateZ(5));

  // Its setters do less than rotate(), which also makes a promise; they skip its damping too.
  const rival = new CameraControls(theirCamera);
  const runRival = () => {
    for (let frame = 0; frame < frames; ++frame) {
      rival.azimuthAngle += 0.01;
      rival.polarAngle += pitch(frame);
      rival.update(dt);
    }
  };

  const viewer = new Viewer({ distance: 5 });
  const runViewer = () => {
    for (let frame = 0; frame < frames; ++frame) {
      viewer.turn(0.01, pitch(frame));
      viewer.step(dt);
      const { position, rotation } = viewer.view;
      ourCamera.position.fromArray(position);
      ourCamera.quaternion.fromArray(rotation);
    }
  };
  compare("Viewer to a camera, camera-controls", frames, 1, runViewer, runRival);

  const controls = new OrbitControls(ourCamera);
  const runControls = () => {
    for (let frame = 0; frame < frames; ++frame) {
      controls.turn(0.01, pitch(frame));
      controls.update(dt);
    }
  };
  compare("OrbitControls' update, camera-controls", frames, 1, runControls, runRival);

  // Its turn() updates too, as three.js's own input does.
  const compat = new Compat(new THREE.PerspectiveCamera().translateZ(5));
  compat.enableDamping = true;
  const runCompat = () => {
    for (let frame = 0; frame < frames; ++frame) {
      compat.turn(0.01, pitch(frame));
    }
  };
  compare("compat's update, camera-controls", frames, 1, runCompat, runRival);
}

row(`Node ${process.version}; nanoseconds each, copying included`, [
  "Orbital",
  "rival",
  "ratio",
  "goal",
]);
for (const count of [10_000, 100_000]) {
  batch("spherical", count);
  batch("cylindrical", count);
}
updates();
levels();
