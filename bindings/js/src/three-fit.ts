// Sends the link's viewer to places that depend on what it does not know of a three.js camera: its
// real frustum, and its parents.
import { Quaternion, Vector3 } from "three";
import type { PerspectiveCamera, Camera } from "three";
import { checkRange } from "./check.js";
import { clamp, isNested, isOrthographic, leastLength, seenBy } from "./three-link.js";
import type { CameraLink } from "./three-link.js";
import type { Lens, Options } from "./types.js";
import { Viewer } from "./viewer.js";

// A far plane that must move goes this many times as far as the back of the shape.
const roomToZoomOut = 10;

/** A box has `half` its size along each axis. A sphere has only a radius. */
export interface Shape {
  centre: Vector3;
  radius: number;
  half?: Vector3;
}

type Side = "aspect" | "left" | "right" | "top" | "bottom";

/** Changes a point of the world into one of the space that the camera's position is in. */
export function inParent(camera: Camera, point: Vector3): Vector3 {
  return isNested(camera) ? camera.parent!.worldToLocal(point) : point;
}

/** The view, measured from its pivot, that shows `pivot` along `seen` to a camera at `position`. */
function viewFrom(link: CameraLink, position: Vector3, pivot: Vector3, seen: Vector3) {
  const sight = pivot.clone().sub(position);
  const rotation = link.aim(sight, seen);
  return { position: sight.negate().applyQuaternion(link.toViewer), rotation };
}

function flyTo(
  link: CameraLink,
  centre: Vector3,
  { position, rotation }: ReturnType<typeof viewFrom>,
  lens: Options<Lens>,
  seconds: number,
): void {
  link.travel(centre, (pivot) => {
    link.viewer.flyTo({ position: position.add(pivot), rotation, pivot, lens }, { seconds });
  });
}

/** As the viewer's `setPivot`, for a camera whose picture is not the viewer's. */
export function setNestedPivot(link: CameraLink, camera: Camera, pivot: Vector3): void {
  const seen = seenBy(camera, pivot);
  checkRange(seen.z < 0, "pivot", "be ahead of the camera");
  const view = viewFrom(link, camera.position, pivot, seen);
  const { lens } = link.viewer.view;
  // Limits would move the picture, so a copy of the viewer goes first.
  const scout = new Viewer(link.viewer.settings);
  try {
    scout.flyTo({ ...view, pivot: [0, 0, 0], lens });
    const { position, rotation } = scout.view;
    const reached = new Vector3(...position).negate();
    const turned = reached.clone().applyQuaternion(new Quaternion(...rotation).invert());
    const slip = reached.add(view.position).length() / view.position.length();
    checkRange(slip + turned.angleTo(seen) < 1e-4, "pivot", "be within the limits");
  } finally {
    scout.dispose();
  }
  flyTo(link, pivot, view, lens, 0);
}

/** Changes whenever a page resizes the camera's picture. */
export function frustumOf(camera: Camera): string {
  const { aspect, left, right, top, bottom } = camera as Camera & Partial<Record<Side, number>>;
  return [aspect, left, right, top, bottom].join();
}

/**
 * Sends the link's viewer to where the whole shape is in the picture, and in the middle of it.
 * Returns false if the frustum has no size, so that the picture was taken to be square.
 */
export function fitShape(
  link: CameraLink,
  camera: Camera,
  { centre, radius, half }: Shape,
  padding: number,
  seconds: number,
): boolean {
  const lens = camera as Partial<PerspectiveCamera>;
  const flat = isOrthographic(camera);
  lens.updateProjectionMatrix?.();
  const [low, high] = [link.screen(camera, [-1, -1]), link.screen(camera, [1, 1])];
  const sized = low && high && low[0] !== high[0] && low[1] !== high[1];
  const edge = (!flat && 1 / camera.projectionMatrix.elements[5]) || 1;
  const [left, bottom, right, top] = sized ? [...low, ...high] : [-edge, -edge, edge, edge];
  const [x, y] = [(left + right) / 2, (bottom + top) / 2];
  const halfHeight = Math.abs(top - bottom) / 2;

  const { projection, fov, orthoHeight, ...goal } = link.viewer.settings;
  const nested = isNested(camera);
  let { yaw, pitch } = goal;
  if (nested) {
    const back = camera.getWorldDirection(new Vector3()).negate().applyQuaternion(link.toViewer);
    yaw = Math.atan2(back.x, back.z);
    pitch = Math.atan2(back.y, Math.hypot(back.x, back.z));
  }
  const turn = (x: number, y: number, z: number) =>
    new Vector3(x, y, z).applyQuaternion(link.toScene);
  const up = turn(0, 1, 0);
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
    nearClip: Math.max((lens.near ?? 0) * 1.001, radius * 0.02, leastLength),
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
    const seen = new Vector3(offset[0] / 2, offset[1] / 2, -distance);
    const arm = seen.clone().negate().applyQuaternion(rotation);
    const eye = inParent(camera, arm.clone().applyQuaternion(link.toScene).add(centre));
    const view = nested ? viewFrom(link, eye, centre, seen) : { position: arm, rotation };
    flyTo(link, centre, view, { projection, fov, orthoHeight: fitted }, seconds);
    link.offCentre = Math.hypot(offset[0], offset[1]) > 1e-9 * distance;
    // Limits may keep the camera further off than the fit.
    const depth = Math.max(distance, link.viewer.settings.distance) + radius;
    if (lens.far! < depth) {
      lens.far = depth * roomToZoomOut;
      lens.updateProjectionMatrix!();
    }
    return !!sized;
  } finally {
    fitter.dispose();
  }
}
