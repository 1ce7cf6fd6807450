// OrbitControls' properties, and the viewer's settings that mean the same.
import { EventDispatcher, MOUSE, TOUCH } from "three";
import { number } from "./check.js";
import type { Options } from "./types.js";
import type { ViewerSettings } from "./viewer.js";

export interface OrbitControlsEventMap {
  /** The camera moved: draw. */
  change: {};
  /** A drag, pinch or turn of the wheel began. */
  start: {};
  /** It ended, though the camera may still be moving. */
  end: {};
  /** The camera has stopped, and will not move until there is more input. */
  rest: {};
}

/** These are read at each update, so they may be set in any order. */
export class OrbitControlsSettings extends EventDispatcher<OrbitControlsEventMap> {
  /** When false, input is ignored. */
  enabled = true;
  enableRotate = true;
  enablePan = true;
  enableZoom = true;
  rotateSpeed = 1;
  panSpeed = 1;
  zoomSpeed = 1;
  /** Pixels of drag that one press of an arrow stands for. */
  keyPanSpeed = 7;
  keyRotateSpeed = 7;

  minDistance = 0;
  maxDistance = Infinity;
  /** For an orthographic camera. */
  minZoom = 0;
  maxZoom = Infinity;
  /** Radians down from straight above. */
  minPolarAngle = 0;
  maxPolarAngle = Math.PI;
  minAzimuthAngle = -Infinity;
  maxAzimuthAngle = Infinity;

  /** Needs no animation loop, and so is on by default. */
  enableDamping = true;
  /** The share of the way that is covered in 1/60 s, at any frame rate. */
  dampingFactor = 0.2;
  /** Applies while `enablePan` is true. */
  zoomToCursor = true;
  /** When false, panning is along the ground. */
  screenSpacePanning = true;
  autoRotate = false;
  /** Turns a minute. */
  autoRotateSpeed = 2;

  keys = { LEFT: "ArrowLeft", UP: "ArrowUp", RIGHT: "ArrowRight", BOTTOM: "ArrowDown" };
  mouseButtons: Partial<Record<"LEFT" | "MIDDLE" | "RIGHT", MOUSE | null | undefined>> = {
    LEFT: MOUSE.ROTATE,
    MIDDLE: MOUSE.DOLLY,
    RIGHT: MOUSE.PAN,
  };
  touches: Partial<Record<"ONE" | "TWO", TOUCH | null | undefined>> = {
    ONE: TOUCH.ROTATE,
    TWO: TOUCH.DOLLY_PAN,
  };
}

/** @internal What the viewer's settings are made from, as they were when last applied. */
export type Snapshot = ReturnType<typeof snapshot>;

/** @internal */
export function snapshot(s: OrbitControlsSettings) {
  return {
    rotateSpeed: number(s.rotateSpeed, "rotateSpeed"),
    panSpeed: number(s.panSpeed, "panSpeed"),
    zoomSpeed: number(s.zoomSpeed, "zoomSpeed"),
    minDistance: number(s.minDistance, "minDistance"),
    maxDistance: number(s.maxDistance, "maxDistance"),
    minZoom: number(s.minZoom, "minZoom"),
    maxZoom: number(s.maxZoom, "maxZoom"),
    minPolarAngle: number(s.minPolarAngle, "minPolarAngle"),
    maxPolarAngle: number(s.maxPolarAngle, "maxPolarAngle"),
    minAzimuthAngle: number(s.minAzimuthAngle, "minAzimuthAngle"),
    maxAzimuthAngle: number(s.maxAzimuthAngle, "maxAzimuthAngle"),
    dampingFactor: number(s.dampingFactor, "dampingFactor"),
    autoRotateSpeed: number(s.autoRotateSpeed, "autoRotateSpeed"),
    enableDamping: s.enableDamping,
    screenSpacePanning: s.screenSpacePanning,
    autoRotate: s.autoRotate,
  };
}

/** @internal Written out, since a loop over the names would cost more than the rest of an update. */
export function unchanged(s: OrbitControlsSettings, was: Snapshot): boolean {
  return (
    s.rotateSpeed === was.rotateSpeed &&
    s.panSpeed === was.panSpeed &&
    s.zoomSpeed === was.zoomSpeed &&
    s.minDistance === was.minDistance &&
    s.maxDistance === was.maxDistance &&
    s.minZoom === was.minZoom &&
    s.maxZoom === was.maxZoom &&
    s.minPolarAngle === was.minPolarAngle &&
    s.maxPolarAngle === was.maxPolarAngle &&
    s.minAzimuthAngle === was.minAzimuthAngle &&
    s.maxAzimuthAngle === was.maxAzimuthAngle &&
    s.dampingFactor === was.dampingFactor &&
    s.autoRotateSpeed === was.autoRotateSpeed &&
    s.enableDamping === was.enableDamping &&
    s.screenSpacePanning === was.screenSpacePanning &&
    s.autoRotate === was.autoRotate
  );
}

// A viewer's limits must be above 0, where OrbitControls allows 0 itself.
const leastLength = 1e-9;
const turn = 2 * Math.PI;
// The viewer's default, which is well above the half-life of the default damping.
const inertiaHalflife = 0.15;

/** @internal A change of units. `height` is an orthographic picture's at a zoom of 1. */
export function viewerSettings(s: Snapshot, height: number): Options<ViewerSettings> {
  const damped = s.enableDamping && s.dampingFactor !== 0 && !(s.dampingFactor >= 1);
  // OrbitControls takes a minimum above the maximum to be a range that passes behind the target.
  const passesBehind = s.minAzimuthAngle > s.maxAzimuthAngle;
  return {
    rotateSpeed: s.rotateSpeed,
    panSpeed: s.panSpeed,
    zoomSpeed: s.zoomSpeed,
    minDistance: Math.max(s.minDistance, leastLength),
    maxDistance: s.maxDistance,
    minOrthoHeight: Math.max(height / s.maxZoom, leastLength),
    maxOrthoHeight: height / Math.max(s.minZoom, 0),
    minPitch: Math.PI / 2 - Math.min(s.maxPolarAngle, Math.PI),
    maxPitch: Math.PI / 2 - Math.max(s.minPolarAngle, 0),
    minYaw: s.minAzimuthAngle,
    maxYaw: s.maxAzimuthAngle + (passesBehind ? turn : 0),
    halflife: damped ? -1 / 60 / Math.log2(1 - s.dampingFactor) : 0,
    inertiaHalflife: damped ? inertiaHalflife : 0,
    panMode: s.screenSpacePanning ? "picture" : "ground",
    autoRotateSpeed: s.autoRotate ? (-s.autoRotateSpeed * turn) / 60 : 0,
  };
}
