// OrbitControls and MapControls with three.js's own defaults and habits.
import { MOUSE, Plane, Raycaster, TOUCH, Vector2, Vector3 } from "three";
import type { Camera, OrthographicCamera } from "three";
import { OrbitControls as Controls } from "./three-controls.js";
import { clamp, isNested, isOrthographic, leastLength, mostLength } from "./three-link.js";
import { Motion, normalised, type Area, type Given } from "./three-motion.js";
import {
  azimuthRange,
  dampingShare,
  fullTurn,
  range,
  spinSpeed,
  wrapAngle,
} from "./three-settings.js";
import type { Options, Vec2 } from "./types.js";
import type { ViewerSettings } from "./viewer.js";

export { OrbitalError } from "./error.js";
export type { OrbitControlsEventMap } from "./three-controls.js";

// Damping never quite ends, so what is owed is paid at once below this, in radians or pictures.
const negligible = 1e-6;
// A zoom along the ground leaves the target alone if the camera looks down by less than 20 degrees.
const shallow = Math.sin((20 * Math.PI) / 180);

/**
 * The viewer is rigid here. A turn or a pan is owed, and each update pays a share of it, whatever
 * the time and even against a limit. A zoom is never damped.
 */
class ClassicMotion extends Motion {
  static override readonly classic = true;
  readonly owedPan = new Vector3();
  #owedYaw = 0;
  #owedPitch = 0;
  #factor = 1;
  /** Where the coming zoom is toward, on the screen and as a direction. */
  #cursor: { screen: Vec2; ray: Vector3 } | null = null;
  #disturbed = false;
  #mayBeFlying = false;
  // From the settings.
  #spinSpeed = 0;
  #share = 1;
  #azimuth: [low: number, high: number] | null = null;

  override settings(): Options<ViewerSettings> {
    this.#spinSpeed = spinSpeed(this.controls);
    this.#share = dampingShare(this.controls);
    const [low, high] = azimuthRange(this.controls);
    // One limit alone is no limit.
    const limited = high - low < Infinity;
    const first = high - low < fullTurn && Math.abs(low) > Math.PI ? wrapAngle(low) : low;
    this.#azimuth = limited ? [first, first + (high - low)] : null;
    const [minYaw, maxYaw] = this.#azimuth ?? [-Infinity, Infinity];
    return { halflife: 0, inertiaHalflife: 0, minYaw, maxYaw };
  }

  override get atRest(): boolean {
    const owes = this.#owedYaw !== 0 || this.#owedPitch !== 0 || this.owedPan.lengthSq() !== 0;
    return !owes && !this.controls.autoRotate && super.atRest;
  }

  override disturb(): void {
    this.#disturbed = true;
  }

  override drop(): void {
    this.#owedYaw = this.#owedPitch = 0;
    this.owedPan.set(0, 0, 0);
    this.#disturbed = false;
    this.#mayBeFlying = true;
  }

  override grab(_area: Area, _panFrom: Vec2 | null): void {}

  override turn(yaw: number, pitch: number): void {
    this.#owedYaw += yaw;
    this.#owedPitch += pitch;
  }

  override pan(area: Area, from: Vec2, to: Vec2, speed: number, _byMouse: boolean): void {
    this.owedPan.add(this.slide(area, (to[0] - from[0]) * speed, (to[1] - from[1]) * speed));
  }

  override zoom(factor: number, cursor: Vec2 | null): void {
    const camera = this.controls.object;
    this.#factor *= factor;
    if (cursor) {
      camera.updateWorldMatrix(true, false);
      const ray = new Vector3(...cursor, 1).unproject(camera).sub(camera.position).normalize();
      this.#cursor = Number.isFinite(ray.lengthSq()) ? { screen: cursor, ray } : null;
    }
  }

  override step(seconds: number, given: Given, dragging: boolean): boolean {
    const { controls, link } = this;
    const { viewer } = link;
    let stepped = false;
    if (this.#mayBeFlying || this.#disturbed || given === undefined) {
      // This lands a rigid viewer, unless it is in flight.
      stepped = viewer.step(seconds);
      this.#mayBeFlying = !viewer.atRest;
      if (this.#mayBeFlying || given === undefined) {
        return stepped;
      }
    }
    const spin = dragging ? 0 : this.#spinSpeed * (given ?? 1 / 60);
    const share = this.#share;
    if (spin !== 0) {
      this.#owedYaw += clamp(spin, -mostLength, mostLength);
    }

    const last = spin === 0 && Math.abs(this.#owedYaw) + Math.abs(this.#owedPitch) < negligible;
    const yaw = this.#owedYaw * (last ? 1 : share);
    const pitch = this.#owedPitch * (last ? 1 : share);
    this.#owedYaw -= yaw;
    this.#owedPitch -= pitch;
    if (this.#disturbed || this.#azimuth) {
      this.#turnBy(yaw, pitch);
    } else {
      viewer.turn(yaw, pitch);
    }
    if (this.owedPan.lengthSq() !== 0) {
      const { object } = controls;
      const size = isOrthographic(object)
        ? (object.top - object.bottom) / object.zoom
        : viewer.distance;
      const paid = this.owedPan.length() < negligible * Math.abs(size) ? 1 : share;
      link.origin.addScaledVector(this.owedPan, paid);
      this.owedPan.multiplyScalar(1 - paid);
      link.stale = true;
    }
    if (this.#factor !== 1 && !this.#cursor) {
      const { object } = controls;
      // The viewer has already brought what the program set inside the limits.
      const inside = isOrthographic(object)
        ? Math.abs(object.zoom) * viewer.view.lens.orthoHeight
        : link.offCentre
          ? 1
          : viewer.distance / (controls.getDistance() || leastLength);
      super.zoom(this.#factor * inside, null);
      this.#factor = 1;
    }
    this.#disturbed = false;
    return viewer.step(0) || stepped;
  }

  /** Limits apply after the turn, to angles that start wherever the program left the camera. */
  #turnBy(yaw: number, pitch: number): void {
    const { viewer, toViewer, offCentre } = this.link;
    const { object, target } = this.controls;
    let heading = viewer.yaw;
    if (this.#disturbed && !offCentre && !object.position.equals(target)) {
      const { x, y, z } = object.position.clone().sub(target).applyQuaternion(toViewer);
      heading = Math.atan2(x, z);
      pitch += Math.atan2(y, Math.hypot(x, z)) - viewer.pitch;
    }
    const [low, high] = this.#azimuth ?? [-Infinity, Infinity];
    let wanted = heading + yaw;
    if (high - low >= fullTurn) {
      wanted = viewer.yaw + wrapAngle(heading - viewer.yaw) + yaw;
    } else if (high > Math.PI) {
      // The range passes behind the target, and the gap in front is split between its ends.
      wanted -= heading > Math.PI ? fullTurn : 0;
      wanted += wanted > (low + high - fullTurn) / 2 ? 0 : fullTurn;
    }
    viewer.turn(wanted - viewer.yaw, pitch);
  }

  override finish(): boolean {
    const cursor = this.#cursor;
    if (!cursor) {
      return false;
    }
    const { object: camera, target, screenSpacePanning } = this.controls;
    const factor = this.#factor;
    this.#cursor = null;
    this.#factor = 1;
    let distance = camera.position.distanceTo(target);
    // At a pole, the rotation has too few digits to keep the heading.
    const sight =
      isNested(camera) || this.link.offCentre || distance === 0
        ? new Vector3(0, 0, -1).applyQuaternion(camera.quaternion)
        : target.clone().sub(camera.position).divideScalar(distance);
    if (isOrthographic(camera)) {
      this.#zoomFlat(camera, factor, cursor.screen);
    } else {
      const next = clamp(
        distance / factor,
        ...range(this.controls, "Distance", leastLength, mostLength),
      );
      camera.position.addScaledVector(cursor.ray, distance - next);
      distance = next;
    }
    // The target comes back to the line of sight, on its own ground if there is one.
    const slope = sight.dot(camera.up);
    const toGround = target.clone().sub(camera.position).dot(camera.up) / slope;
    if (!screenSpacePanning && Math.abs(slope) < shallow) {
      camera.lookAt(target);
    } else if (screenSpacePanning || toGround >= 0) {
      target.copy(camera.position).addScaledVector(sight, screenSpacePanning ? distance : toGround);
    }
    return factor !== 1 || isNested(camera);
  }

  #zoomFlat(camera: OrthographicCamera, factor: number, screen: Vec2): void {
    const held = new Vector3(...screen, 0).unproject(camera);
    const limits = range(this.controls, "Zoom", 1 / mostLength, 1 / leastLength);
    camera.zoom = clamp(camera.zoom * factor, ...limits);
    camera.updateProjectionMatrix();
    camera.position.add(held.sub(new Vector3(...screen, 0).unproject(camera)));
  }
}

/** The mouse holds a point of the ground. */
class MapMotion extends ClassicMotion {
  readonly #caster = new Raycaster();
  readonly #ground = new Plane();
  #held: Vector3 | null = null;

  override grab(area: Area, panFrom: Vec2 | null): void {
    if (panFrom) {
      this.owedPan.set(0, 0, 0);
      this.#ground.setFromNormalAndCoplanarPoint(this.controls.object.up, this.controls.target);
      this.#held = this.#pick(area, panFrom);
    }
  }

  override pan(area: Area, from: Vec2, to: Vec2, speed: number, byMouse: boolean): void {
    if (!byMouse || this.controls.screenSpacePanning) {
      return super.pan(area, from, to, speed, byMouse);
    }
    const reached = this.#pick(area, to);
    if (reached) {
      this.#held ??= reached;
      this.owedPan.subVectors(this.#held, reached);
    }
  }

  #pick(area: Area, pixel: Vec2): Vector3 | null {
    const camera = this.controls.object;
    camera.updateWorldMatrix(true, false);
    this.#caster.setFromCamera(new Vector2(...normalised(area, pixel)), camera);
    const point = this.#caster.ray.intersectPlane(this.#ground, new Vector3());
    return point && point.length() < mostLength ? point : null;
  }
}

/**
 * three.js's OrbitControls, with its defaults and its habits: it moves only on input, in
 * `update()` and in a flight, and damping and auto-rotation go by the number of updates.
 */
export class OrbitControls<TCamera extends Camera = Camera> extends Controls<TCamera> {
  /** @internal */
  static override readonly motion: typeof Motion = ClassicMotion;

  override enableDamping = false;
  /** The share of the way that each update covers. */
  override dampingFactor = 0.05;
  override zoomToCursor = false;
  override keyRotateSpeed = 1;
}

/** three.js's MapControls: the left button and one finger pan along the ground. */
export class MapControls<TCamera extends Camera = Camera> extends OrbitControls<TCamera> {
  /** @internal */
  static override readonly motion: typeof Motion = MapMotion;

  override screenSpacePanning = false;
  override mouseButtons: Controls["mouseButtons"] = {
    LEFT: MOUSE.PAN,
    MIDDLE: MOUSE.DOLLY,
    RIGHT: MOUSE.ROTATE,
  };
  override touches: Controls["touches"] = { ONE: TOUCH.PAN, TWO: TOUCH.DOLLY_ROTATE };
}
