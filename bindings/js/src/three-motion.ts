// What input does to the camera. The two entry points differ here, and share everything else.
import { Vector3 } from "three";
import type { PerspectiveCamera } from "three";
import type { OrbitControls } from "./three-controls.js";
import { clamp, isNested, isOrthographic, mostLength, type CameraLink } from "./three-link.js";
import { dampingShare, isRigid, spinSpeed } from "./three-settings.js";
import type { Options, Vec2 } from "./types.js";
import type { ViewerSettings } from "./viewer.js";

/** Where the element is in the window, and its size before any CSS transform. */
export interface Area {
  left: number;
  top: number;
  width: number;
  height: number;
  clientWidth: number;
  clientHeight: number;
}

export type Given = number | null | undefined;

/** A position in the window's pixels, as one from -1 to 1 with +y up. */
export function normalised(area: Area, [x, y]: Vec2): Vec2 {
  return [((x - area.left) / area.width) * 2 - 1, 1 - ((y - area.top) / area.height) * 2];
}

// The viewer's default, which is well above the half-life of the default damping.
const inertiaHalflife = 0.15;
// No one event zooms by more, so that none can overflow.
const mostZoom = 1e9;

/** The viewer's own ways: damping by the clock, inertia, and a point that stays under the cursor. */
export class Motion {
  /** Whether these are three.js's habits instead. */
  static readonly classic: boolean = false;

  constructor(
    readonly controls: OrbitControls,
    readonly link: CameraLink,
  ) {}

  /** The viewer's settings, beside its limits. */
  settings(): Options<ViewerSettings> {
    const share = dampingShare(this.controls);
    const rigid = isRigid(this.controls);
    return {
      halflife: rigid ? 0 : Math.min(-1 / 60 / Math.log2(1 - share), mostLength),
      inertiaHalflife: rigid ? 0 : inertiaHalflife,
      panMode: this.controls.screenSpacePanning ? "picture" : "ground",
      autoRotateSpeed: spinSpeed(this.controls),
    };
  }

  get atRest(): boolean {
    return this.link.viewer.atRest;
  }

  /** The program has moved the camera, or changed its limits. */
  disturb(): void {}

  /** Forgets the input that has yet to show. */
  drop(): void {}

  /**
   * `seconds` is the time that has passed. `given` is the argument of `update`, and undefined when
   * the camera is only being shown as it stands. Returns whether the viewer's picture changed.
   */
  step(seconds: number, _given: Given, _dragging: boolean): boolean {
    return this.link.viewer.step(seconds);
  }

  /** A last change to the camera, once it is written. Returns whether there was one. */
  finish(): boolean {
    return false;
  }

  /** A drag begins, or changes its fingers. `panFrom` is given if it is a pan with the mouse. */
  grab(_area: Area, _panFrom: Vec2 | null): void {
    this.link.viewer.grab();
  }

  release(): void {
    this.link.viewer.release();
  }

  turn(yaw: number, pitch: number): void {
    this.link.viewer.turn(yaw, pitch);
  }

  /** Positions are in the window's pixels. */
  pan(area: Area, from: Vec2, to: Vec2, speed: number, _byMouse: boolean): void {
    const { link } = this;
    const camera = this.controls.object;
    const [right, down] = [(to[0] - from[0]) * speed, (to[1] - from[1]) * speed];
    if (isNested(camera)) {
      // The viewer's picture is not the camera's, so it has nothing under the cursor.
      const slide = this.slide(area, right, down).applyQuaternion(link.toViewer);
      link.viewer.turn(0, 0);
      link.viewer.set({ pivot: slide.add(new Vector3(...link.viewer.settings.pivot)) });
      return;
    }
    const start = link.screen(camera, normalised(area, from));
    const end = link.screen(camera, normalised(area, [from[0] + right, from[1] + down]));
    if (start && end) {
      link.viewer.pan(start, end);
    }
  }

  /** Makes things `factor` times as large, about `cursor` from -1 to 1, or else the target. */
  zoom(factor: number, cursor: Vec2 | null): void {
    const { link } = this;
    const camera = this.controls.object;
    let held = cursor && !isNested(camera) ? link.screen(camera, cursor) : null;
    if (!held && link.offCentre) {
      const { pivotOffset, distance, orthoHeight } = link.viewer.settings;
      const half = isOrthographic(camera) ? orthoHeight / 2 : distance;
      held = [pivotOffset[0] / half, pivotOffset[1] / half];
    }
    link.viewer.zoom(clamp(factor, 1 / mostZoom, mostZoom), held ?? [0, 0]);
  }

  /** How far three.js moves the target for a drag of so many pixels. */
  slide({ clientWidth, clientHeight }: Area, right: number, down: number): Vector3 {
    const { object: camera, target, screenSpacePanning } = this.controls;
    const halfFov = ((camera as PerspectiveCamera).fov * Math.PI) / 360;
    const height = 2 * camera.position.distanceTo(target) * Math.tan(halfFov);
    const [x, y] = isOrthographic(camera)
      ? [
          (camera.right - camera.left) / camera.zoom / clientWidth,
          (camera.top - camera.bottom) / camera.zoom / clientHeight,
        ]
      : [height / clientHeight, height / clientHeight];
    const across = new Vector3(1, 0, 0).applyQuaternion(camera.quaternion);
    const along = screenSpacePanning
      ? new Vector3(0, 1, 0).applyQuaternion(camera.quaternion)
      : camera.up.clone().cross(across);
    across.multiplyScalar(-right * x).addScaledVector(along, down * y);
    return across.length() < mostLength ? across : across.set(0, 0, 0);
  }
}
