// Keeps a three.js camera and a viewer in step.
//
// The viewer works in a frame of its own: +Y is up, and the target is the origin, so that its floats
// hold only short lengths. Its lens is always square, 90 degrees wide and 1 / zoom high. The camera's
// real frustum only converts positions on the screen, so no change to it disturbs any motion.
import { Euler, Matrix4, Quaternion, Vector3 } from "three";
import type { Camera, OrthographicCamera } from "three";
import { OrbitalError } from "./error.js";
import type { Vec2, Vec3 } from "./types.js";
import { At, Viewer } from "./viewer.js";

/** A viewer's lengths lie between these, where three.js allows 0 and any size. */
export const leastLength = 1e-9;
export const mostLength = 1e20;

// A target within this many radians of the line of sight is on it, but for rounding.
const centred = 1e-5;
// A `lookAt` at the target, as many programs do before they draw, turns the camera by less.
const leastTurn = 1e-3;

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

const zoomOf = (camera: Camera) => (isOrthographic(camera) ? camera.zoom : 1);

const isZero = (view: Float32Array, at: number) =>
  view[at] === 0 && view[at + 1] === 0 && view[at + 2] === 0;

interface Place {
  position: Vector3;
  target: Vector3;
  zoom: number;
}

const holds = (place: Place, camera: Camera, target: Vector3) =>
  place.position.equals(camera.position) &&
  place.target.equals(target) &&
  place.zoom === zoomOf(camera);

/** Whether its parents move, turn or scale it. */
export function isNested({ parent }: Camera): boolean {
  parent?.updateWorldMatrix(true, false);
  return !!parent && !parent.matrixWorld.equals(identity);
}

/** For each camera that has had a target off centre: has its rotation been set since our write? */
const rotationWasSet = new WeakMap<Quaternion, boolean>();

// A pan, a zoom and `setPivot` all keep the rotation, so its value cannot tell a view that is being
// restored from a new position and target that the camera should turn to face.
function watchRotation(rotation: Quaternion): void {
  if (!rotationWasSet.has(rotation)) {
    const hooked = rotation as Quaternion & { _onChangeCallback: () => void };
    const updateEuler = hooked._onChangeCallback;
    hooked._onChangeCallback = () => {
      updateEuler();
      rotationWasSet.set(rotation, true);
    };
  }
  rotationWasSet.set(rotation, false);
}

/** Where a point of the world is in the camera's own frame. */
export function seenBy(camera: Camera, point: Vector3): Vector3 {
  const seen = point.clone().sub(camera.getWorldPosition(scratch));
  return seen.applyQuaternion(camera.getWorldQuaternion(facing).invert());
}

const isCentred = ({ x, y, z }: Vector3) => Math.hypot(x, y) < centred * -z;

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
  /** What the orbit goes around: the camera's `up`, unless that only rolls the picture. */
  readonly #axis = yUp.clone();
  readonly #up = yUp.clone();
  #rolled = false;
  #camera: Camera | null = null;
  /** The camera is in `rotationWasSet`, which is slower to ask. */
  #watched = false;
  // What was last read or written. Anything else is the program's doing.
  readonly #known: Place = { position: new Vector3(NaN), target: new Vector3(), zoom: NaN };
  // What was last announced: `#known` as the last write left it, unless this holds an older copy.
  #announced: Place | null = null;
  readonly #rotation = { x: 0, y: 0, z: 0, w: 1 };

  /** `classic` is for three.js's habit of facing the target whatever rotation the program set. */
  constructor(readonly classic: boolean) {}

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

  /** Whether the program has left the camera and its target where they were. */
  holds(camera: Camera, target: Vector3): boolean {
    return this.#up.equals(camera.up) && holds(this.#known, camera, target);
  }

  /** Tells the viewer what the program has moved. Returns whether that changed the orbit. */
  read(camera: Camera, target: Vector3, minDistance: number, forInput: boolean): boolean {
    const untouched =
      this.holds(camera, target) &&
      !(this.#onTarget && minDistance > 0) &&
      !(this.#rolled && forInput);
    return !untouched && this.#adopt(camera, target, minDistance, forInput);
  }

  // Apart from `read`, so that the check of every frame is small enough to be inlined.
  #adopt(camera: Camera, target: Vector3, minDistance: number, forInput: boolean): boolean {
    const known = this.#known;
    const sameUp = this.#up.equals(camera.up);
    const zoom = zoomOf(camera);
    const mustLeave = this.#onTarget && minDistance > 0;
    checkFinite(target, "target");
    checkFinite(camera.position, "camera.position");
    checkFinite(camera.up, "camera.up");
    checkFinite([zoom], "camera.zoom");
    arm.subVectors(camera.position, target);
    // Adding one step to both the camera and the target rounds each in its own way.
    const rounding = 1e-9 * arm.length() + 1e-15 * target.length();
    const carried = scratch.subVectors(known.position, known.target).distanceTo(arm) <= rounding;
    this.#up.copy(camera.up);
    const sameAxis = this.#axis.equals(camera.up);
    this.#rolled = !sameAxis && !forInput && (sameUp ? this.#rolled : this.#onlyRolls(camera));
    const newAxis = !sameAxis && !this.#rolled;
    if (newAxis) {
      this.#axis.copy(camera.up);
      this.toViewer.setFromUnitVectors(scratch.copy(camera.up).normalize(), yUp);
      this.toScene.copy(this.toViewer).invert();
      this.#tilted = this.toScene.w !== 1;
    }
    const rotation = this.#restoredRotation(camera, target);
    if (!sameUp || newAxis || !carried || mustLeave || rotation) {
      this.place(camera, target, rotation, minDistance);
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

  /**
   * A view cube sets `up` to the top of each picture on its way: square to the line of sight, and
   * at first within 60 degrees of the last picture's. The limits must not turn along with that.
   */
  #onlyRolls(camera: Camera): boolean {
    const top = scratch.copy(yUp).applyQuaternion(camera.quaternion);
    return (
      camera === this.#camera &&
      Math.abs(camera.up.angleTo(arm) - Math.PI / 2) < centred &&
      (this.#rolled || camera.up.angleTo(top) < Math.PI / 3)
    );
  }

  /** What to give `place`, if the program has put back a view whose target is off centre. */
  #restoredRotation(camera: Camera, target: Vector3): Quaternion | null {
    const { position, quaternion } = camera;
    const [known, { x, y, z, w }] = [this.#known, this.#rotation];
    const turned = facing.set(x, y, z, w).normalize().angleTo(quaternion) > leastTurn;
    // A view from an earlier visit comes to a camera that has never had such a target.
    const restored = this.#watched
      ? turned || rotationWasSet.get(quaternion)
      : turned && !this.classic && !known.position.equals(position) && !known.target.equals(target);
    const seen = restored && camera === this.#camera && seenBy(camera, target);
    if (!seen || !(seen.z < 0) || isCentred(seen)) {
      return null;
    }
    return isNested(camera)
      ? this.aim(target.clone().sub(position), seen).premultiply(this.toScene)
      : quaternion;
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
    const height = heightAt(zoomOf(camera));
    const turned = rotation && facing.multiplyQuaternions(this.toViewer, rotation);
    this.viewer.displace(arm, turned, zero, height);
    this.origin.set(+target.x, +target.y, +target.z); // they may be strings from a form
    this.offCentre = !!rotation;
    this.#remember(camera, target);
  }

  /** Brings the origin to the picture's pivot, after a step. Returns the viewer's `listView()`. */
  follow(view = this.viewer.listView()): Float32Array {
    // A float takes up only part of a long way, so this may need a second go.
    for (let goes = 0; goes < 2 && !isZero(view, At.pivot); ++goes) {
      this.#recentre(arm.fromArray(view, At.pivot));
      view = this.viewer.listView();
    }
    this.stale = true;
    return view;
  }

  /** Keeps the target between two distances from `centre`. */
  confine(centre: Vector3, least: number, most: number): void {
    const radius = this.origin.distanceTo(centre);
    // A target that was put on a bound is off it by rounding, and must not creep.
    if (radius < least * (1 - 1e-9) || radius > most * (1 + 1e-9) + 1e-15 * centre.length()) {
      this.origin.sub(centre).clampLength(least, most).add(centre);
      this.stale = true;
    }
  }

  /** Returns whether the camera differs from when it was last written. */
  write(camera: Camera, target: Vector3, listed: Float32Array | null): boolean {
    const { position, quaternion } = camera;
    const nested = isNested(camera);
    if (camera !== this.#camera) {
      this.#camera = camera;
      this.#watched = rotationWasSet.has(quaternion);
    }
    if (!this.stale && !nested && this.#faces(quaternion)) {
      this.#watch(quaternion);
      return false;
    }
    const view = listed ?? this.viewer.listView();
    const { x, y, z } = this.origin;
    target.set(x, y, z);
    if (nested || this.#tilted || this.#rolled || this.#onTarget) {
      this.#writePose(camera, view, nested);
    } else {
      const at = At.position;
      position.set(x + view[at], y + view[at + 1], z + view[at + 2]);
      quaternion.fromArray(view, At.rotation);
    }
    if (isOrthographic(camera) && Math.fround(heightAt(camera.zoom)) !== view[At.orthoHeight]) {
      camera.zoom = 1 / view[At.orthoHeight];
      camera.updateProjectionMatrix();
    }
    const known = this.#known;
    const moved = !this.#faces(quaternion) || !holds(this.#announced ?? known, camera, target);
    const rotation = this.#rotation;
    rotation.x = quaternion.x;
    rotation.y = quaternion.y;
    rotation.z = quaternion.z;
    rotation.w = quaternion.w;
    known.position.copy(position);
    known.target.set(x, y, z);
    known.zoom = zoomOf(camera);
    this.#announced = null;
    this.stale = false;
    this.#watch(quaternion);
    return moved;
  }

  #watch(rotation: Quaternion): void {
    this.#watched ||= this.offCentre;
    if (this.#watched) {
      watchRotation(rotation);
    }
  }

  #faces({ x, y, z, w }: Quaternion): boolean {
    const rotation = this.#rotation;
    return x === rotation.x && y === rotation.y && z === rotation.z && w === rotation.w;
  }

  /** The general case of `write`. */
  #writePose(camera: Camera, view: Float32Array, nested: boolean): void {
    const { origin } = this;
    arm.fromArray(view, At.position).applyQuaternion(this.toScene);
    facing.fromArray(view, At.rotation).premultiply(this.toScene);
    this.#onTarget &&= arm.length() < 1.5 * leastLength;
    camera.position.copy(origin).addScaledVector(arm, this.#onTarget ? 0 : 1);
    if (!nested && !this.#rolled) {
      camera.quaternion.copy(facing);
      return;
    }
    // As in three.js, the orbit is in the parent's space and the aim in the world's.
    const seen = arm.negate().applyQuaternion(facing.invert());
    if (this.#rolled || isCentred(seen)) {
      camera.lookAt(origin);
    } else {
      const sight = camera.getWorldPosition(scratch).sub(origin).negate();
      const turn = this.aim(sight, seen).premultiply(this.toScene);
      camera.parent!.getWorldQuaternion(facing).invert();
      camera.quaternion.multiplyQuaternions(facing, turn);
    }
  }

  /**
   * The level rotation, in the viewer's frame, with which what lies along `sight` in the scene lies
   * along `seen` in the camera's own frame. Near a pole there may be none, and it is the nearest.
   */
  aim(sight: Vector3, seen: Vector3): Quaternion {
    const { x, y, z } = sight.clone().applyQuaternion(this.toViewer).setLength(seen.length());
    const reach = Math.hypot(seen.y, seen.z);
    const rise = Math.asin(clamp(y / reach, -1, 1));
    const yaw = Math.atan2(x, z) - Math.atan2(seen.x, -reach * Math.cos(rise));
    const pitch = rise - Math.atan2(seen.y, -seen.z);
    return new Quaternion().setFromEuler(new Euler(pitch, yaw, 0, "YXZ"));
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
    const known = this.#known;
    this.#announced ??= {
      ...known,
      position: known.position.clone(),
      target: known.target.clone(),
    };
    known.position.copy(camera.position);
    known.target.copy(target);
    known.zoom = zoomOf(camera);
    this.stale = true;
  }
}
