// Keeps a three.js camera and a viewer in step.
//
// The viewer works in a frame of its own: +Y is up, and the target is the origin, so that its floats
// hold only short lengths. Its lens is always square, 90 degrees wide and 1 / zoom high. The camera's
// real frustum only converts positions on the screen, so no change to it disturbs any motion.
import { Matrix4, Quaternion, Vector3 } from "three";
import type { Camera, OrthographicCamera } from "three";
import { OrbitalError } from "./error.js";
import type { Vec2, Vec3 } from "./types.js";
import { At, Viewer } from "./viewer.js";

/** A viewer's lengths lie between these, where three.js allows 0 and any size. */
export const leastLength = 1e-9;
export const mostLength = 1e20;

const yUp = new Vector3(0, 1, 0);
const zero: Vec3 = [0, 0, 0];
const identity = new Matrix4();
const [scratch, arm, facing] = [new Vector3(), new Vector3(), new Quaternion()];

export function isOrthographic(camera: Camera): camera is OrthographicCamera {
  return (camera as OrthographicCamera).isOrthographicCamera === true;
}

export const clamp = (value: number, low: number, high: number) =>
  Math.max(low, Math.min(value, high));

export function checkFinite(values: Iterable<unknown>, name: string): void {
  for (const value of values) {
    if (!(Math.abs(value as number) <= mostLength)) {
      throw new OrbitalError("not-finite", `${name} must be finite, not ${value}`, name);
    }
  }
}

const heightAt = (zoom: number) => clamp(1 / Math.abs(zoom || 1), leastLength, mostLength);

/** Whether its parents move, turn or scale it. */
export function isNested({ parent }: Camera): boolean {
  parent?.updateWorldMatrix(true, false);
  return !!parent && !parent.matrixWorld.equals(identity);
}

export class CameraLink {
  readonly viewer = new Viewer({ autoRotateDelay: 0, fov: Math.PI / 2, aspect: 1 });
  /** Where the viewer's origin is. Moving it carries the camera and all its motion. */
  readonly origin = new Vector3();
  /** From the viewer's frame to the scene's, and back. */
  readonly toScene = new Quaternion();
  readonly toViewer = new Quaternion();
  /** The target is off the line of sight. */
  offCentre = false;
  /** The camera must be written even if the viewer has not moved. */
  stale = true;

  #tilted = false;
  /** The camera is on its target, as a new one is, and the viewer as near to that as it can be. */
  #onTarget = false;
  readonly #up = yUp.clone();
  // What was last read or written. Anything else is the program's doing.
  readonly #known = { position: new Vector3(NaN), target: new Vector3(), zoom: NaN };
  // What was last written, and so announced.
  readonly #shown = {
    position: new Vector3(NaN),
    quaternion: new Quaternion(),
    target: new Vector3(),
    zoom: NaN,
  };

  /** A point of the scene, in the viewer's frame. Changes and returns `point`. */
  local(point: Vector3): Vector3 {
    return point.sub(this.origin).applyQuaternion(this.toViewer);
  }

  /**
   * Lets `go` send the viewer to a point of the scene, which it is given in the viewer's frame. The
   * origin is there meanwhile, so that a distant point keeps its digits.
   */
  travel(point: Vector3, go: (local: Vector3) => void): void {
    this.#recentre(this.local(point.clone()));
    try {
      go(this.local(point.clone()));
    } finally {
      this.follow();
    }
  }

  /** Moves the viewer's origin to about `point` of its own frame, with no effect on the picture. */
  #recentre(point: Vector3): void {
    scratch.set(Math.fround(-point.x), Math.fround(-point.y), Math.fround(-point.z));
    this.viewer.shift(scratch);
    this.origin.sub(scratch.applyQuaternion(this.toScene));
  }

  /** Tells the viewer what the program has moved. Returns whether that changed the orbit. */
  read(camera: Camera, target: Vector3, minDistance: number): boolean {
    const known = this.#known;
    const sameUp = this.#up.equals(camera.up);
    const zoom = isOrthographic(camera) ? camera.zoom : 1;
    const samePlace = known.position.equals(camera.position) && known.target.equals(target);
    const mustLeave = this.#onTarget && minDistance > 0;
    if (sameUp && samePlace && !mustLeave && zoom === known.zoom) {
      return false;
    }
    checkFinite(target, "target");
    checkFinite(camera.position, "camera.position");
    checkFinite(camera.up, "camera.up");
    checkFinite([zoom], "camera.zoom");
    arm.subVectors(camera.position, target);
    // Adding one step to both the camera and the target rounds each in its own way.
    const rounding = 1e-9 * arm.length() + 1e-15 * target.length();
    const carried = scratch.subVectors(known.position, known.target).distanceTo(arm) <= rounding;
    if (!sameUp) {
      this.#up.copy(camera.up);
      this.toViewer.setFromUnitVectors(scratch.copy(camera.up).normalize(), yUp);
      this.toScene.copy(this.toViewer).invert();
      this.#tilted = this.toScene.w !== 1;
    }
    if (!sameUp || !carried || mustLeave) {
      this.place(camera, target, null, minDistance);
      return true;
    }
    this.origin.add(scratch.subVectors(target, known.target));
    if (zoom !== known.zoom) {
      const { position, rotation, pivot } = this.viewer.view;
      this.viewer.displace(position, rotation, pivot!, heightAt(zoom));
    }
    this.#remember(camera, target);
    return false;
  }

  /** Puts the viewer where the camera is. A null `rotation` faces the target. */
  place(camera: Camera, target: Vector3, rotation: Quaternion | null, minDistance: number): void {
    arm.subVectors(camera.position, target).applyQuaternion(this.toViewer);
    this.#onTarget = arm.lengthSq() === 0 && !(minDistance > 0);
    if (arm.lengthSq() === 0) {
      // A camera on its target faces -Z, or rises above it if it may not stay there.
      arm.set(0, minDistance > 0 ? leastLength : 0, minDistance > 0 ? 0 : leastLength);
    }
    if (Math.hypot(arm.x, arm.z) < 6e-7 * Math.abs(arm.y)) {
      // Too near a pole for the viewer to see a heading, where it would keep its last one.
      const across = Math.hypot(arm.x, arm.z) / (1e-6 * Math.abs(arm.y));
      arm.set(across ? arm.x / across : 0, arm.y, across ? arm.z / across : 1e-6 * Math.abs(arm.y));
    }
    arm.clampLength(leastLength, Infinity);
    const height = heightAt(isOrthographic(camera) ? camera.zoom : 1);
    const turned = rotation && facing.multiplyQuaternions(this.toViewer, rotation);
    this.viewer.displace(arm, turned, zero, height);
    this.origin.set(+target.x, +target.y, +target.z); // they may be strings from a form
    this.offCentre = !!rotation;
    this.#remember(camera, target);
  }

  /** Brings the origin to the picture's pivot, after a step. Returns the viewer's `listView()`. */
  follow(view = this.viewer.listView()): Float32Array {
    // A float takes up only part of a long way, so this may need a second go.
    for (let goes = 0; goes < 2 && arm.fromArray(view, At.pivot).lengthSq() !== 0; ++goes) {
      this.#recentre(arm);
      view = this.viewer.listView();
    }
    this.stale = true;
    return view;
  }

  /** Returns whether the camera differs from when it was last written. */
  write(camera: Camera, target: Vector3, listed: Float32Array | null): boolean {
    const shown = this.#shown;
    const { position, quaternion } = camera;
    const nested = isNested(camera);
    if (!this.stale && !nested && shown.quaternion.equals(quaternion)) {
      return false;
    }
    const view = listed ?? this.viewer.listView();
    arm.fromArray(view, At.position);
    facing.fromArray(view, At.rotation);
    if (this.#tilted) {
      arm.applyQuaternion(this.toScene);
      facing.premultiply(this.toScene);
    }
    target.copy(this.origin);
    position.copy(target);
    this.#onTarget &&= arm.length() < 1.5 * leastLength;
    if (!this.#onTarget) {
      position.add(arm);
    }
    if (nested) {
      // As in three.js, the orbit is in the parent's space and the aim in the world's.
      camera.lookAt(target);
    } else {
      quaternion.copy(facing);
    }
    if (isOrthographic(camera) && Math.fround(heightAt(camera.zoom)) !== view[At.orthoHeight]) {
      camera.zoom = 1 / view[At.orthoHeight];
      camera.updateProjectionMatrix();
    }
    this.#remember(camera, target);
    this.stale = false;
    const moved =
      !shown.position.equals(position) ||
      !shown.quaternion.equals(quaternion) ||
      !shown.target.equals(target) ||
      shown.zoom !== this.#known.zoom;
    shown.position.copy(position);
    shown.quaternion.copy(quaternion);
    shown.target.copy(target);
    shown.zoom = this.#known.zoom;
    return moved;
  }

  /**
   * The viewer's screen position for one of the camera's, from -1 to 1. Null if the frustum has no
   * size.
   */
  screen(camera: Camera, [x, y]: Vec2): Vec2 | null {
    const m = camera.projectionMatrix.elements;
    let screen: Vec2 = [(x + m[8]) / m[0], (y + m[9]) / m[5]];
    if (isOrthographic(camera)) {
      // Its zoom scales the picture about the frustum's middle, wherever that is.
      const scale = 2 * Math.abs(camera.zoom);
      screen = [
        ((x - m[12]) / m[0] - (camera.left + camera.right) / 2) * scale,
        ((y - m[13]) / m[5] - (camera.top + camera.bottom) / 2) * scale,
      ];
    }
    return Math.abs(screen[0]) + Math.abs(screen[1]) < mostLength ? screen : null;
  }

  #remember(camera: Camera, target: Vector3): void {
    this.#known.position.copy(camera.position);
    this.#known.target.copy(target);
    this.#known.zoom = isOrthographic(camera) ? camera.zoom : 1;
    this.stale = true;
  }
}
