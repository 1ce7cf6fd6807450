// Fits a shape in a three.js camera's real frustum, which the link's viewer does not have.
import { Quaternion, Vector3 } from "three";
import type { PerspectiveCamera, Camera } from "three";
import { clamp, isOrthographic, leastLength, type CameraLink } from "./three-link.js";
import { Viewer } from "./viewer.js";

/** A box has `half` its size along each axis. A sphere has only a radius. */
export interface Shape {
  centre: Vector3;
  radius: number;
  half?: Vector3;
}

/** Sends the link's viewer to where the whole shape is in the picture, and in the middle of it. */
export function fitShape(
  link: CameraLink,
  camera: Camera,
  { centre, radius, half }: Shape,
  [padding, seconds]: [number, number],
): void {
  (camera as Partial<PerspectiveCamera>).updateProjectionMatrix?.();
  const [low, high] = [link.screen(camera, [-1, -1]), link.screen(camera, [1, 1])];
  const sized = low && high && low[0] !== high[0] && low[1] !== high[1];
  const [[left, bottom], [right, top]] = sized
    ? [low, high]
    : [
        [-1, -1],
        [1, 1],
      ];
  const [x, y] = [(left + right) / 2, (bottom + top) / 2];
  const halfHeight = Math.abs(top - bottom) / 2;
  const flat = isOrthographic(camera);

  const { yaw, pitch, projection, fov, orthoHeight } = link.viewer.settings;
  const turn = (x: number, y: number, z: number) =>
    new Vector3(x, y, z).applyQuaternion(link.toScene);
  const up = turn(0, 1, 0);
  const near = (camera as Partial<PerspectiveCamera>).near ?? 0;
  // This one has the scene's axes, along which a box lies.
  const fitter = new Viewer({
    axes: {
      right: turn(1, 0, 0),
      up,
      forward: turn(0, 0, -1),
      cameraUp: [0, 1, 0],
      cameraForward: [0, 0, -1],
    },
    yaw,
    pitch,
    minPitch: -Math.PI / 2,
    maxPitch: Math.PI / 2,
    minDistance: leastLength,
    minOrthoHeight: leastLength,
    projection,
    fov: flat ? fov : clamp(2 * Math.atan(halfHeight), 1e-3, 3.1),
    aspect: Math.abs(right - left) / 2 / halfHeight,
    // A little beyond the plane, so that rounding cannot put the shape's front behind it.
    nearClip: Math.max(near * 1.001, radius * 0.02, leastLength),
    farClip: 1e30,
  });
  try {
    // A frustum that leans sees the shape sheared, which a larger sphere still holds.
    const lean = flat ? 0 : Math.hypot(x, y);
    if (half && lean < 1e-9) {
      fitter.fitBox(half.clone().negate(), half, { padding });
    } else {
      fitter.fitSphere([0, 0, 0], radius * (1 + lean), { padding });
    }
    const { distance, orthoHeight: height } = fitter.settings;
    const fitted = flat ? height / halfHeight : orthoHeight;
    const offset = flat
      ? [x * fitted + camera.left + camera.right, y * fitted + camera.top + camera.bottom]
      : [2 * x * distance, 2 * y * distance];
    const rotation = new Quaternion().fromArray(fitter.view.rotation).premultiply(link.toViewer);
    const arm = new Vector3(-offset[0] / 2, -offset[1] / 2, distance).applyQuaternion(rotation);
    const lens = { projection, fov, orthoHeight: fitted };
    link.travel(centre, (pivot) => {
      link.viewer.flyTo({ position: arm.add(pivot), rotation, pivot, lens }, { seconds });
    });
    link.offCentre = Math.hypot(offset[0], offset[1]) > 1e-9 * distance;
  } finally {
    fitter.dispose();
  }
}
