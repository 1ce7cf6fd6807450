// The controls' properties, read as leniently as three.js does, and the viewer's settings that mean
// the same.
import { wrongType } from "./check.js";
import { OrbitalError } from "./error.js";
import type { OrbitControls } from "./three-controls.js";
import { clamp, leastLength, mostLength } from "./three-link.js";
import type { Options } from "./types.js";
import type { ViewerSettings } from "./viewer.js";

type NumberName = {
  [Name in keyof OrbitControls]: OrbitControls[Name] extends number ? Name : never;
}[keyof OrbitControls];

/** A property as arithmetic would take it, so "0.5" from a form is a number, and null is 0. */
export function setting(controls: OrbitControls, name: NumberName): number {
  const given: unknown = controls[name];
  const value = Number(given);
  if (Number.isNaN(value)) {
    throw typeof given === "number"
      ? new OrbitalError("not-finite", `${name} must not be NaN`, name)
      : wrongType(name, "a number", given);
  }
  return value;
}

/** What the viewer's settings are made from, as they were when last applied. */
export type Snapshot = ReturnType<typeof snapshot>;

export function snapshot(s: OrbitControls, orthographic: boolean) {
  return {
    orthographic,
    minDistance: s.minDistance,
    maxDistance: s.maxDistance,
    minZoom: s.minZoom,
    maxZoom: s.maxZoom,
    minPolarAngle: s.minPolarAngle,
    maxPolarAngle: s.maxPolarAngle,
    minAzimuthAngle: s.minAzimuthAngle,
    maxAzimuthAngle: s.maxAzimuthAngle,
    dampingFactor: s.dampingFactor,
    autoRotateSpeed: s.autoRotateSpeed,
    enableDamping: s.enableDamping,
    screenSpacePanning: s.screenSpacePanning,
    autoRotate: s.autoRotate,
  };
}

/** Written out, since a loop over the names would cost more than the rest of an update. */
export function unchanged(s: OrbitControls, orthographic: boolean, was: Snapshot): boolean {
  return (
    orthographic === was.orthographic &&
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

const warned = new WeakMap<OrbitControls, Set<string>>();

/** A pair of limits, each kept from `least` to `most`. If they cross, the minimum holds. */
export function range(
  s: OrbitControls,
  name: "Distance" | "Zoom" | "PolarAngle" | "TargetRadius",
  least: number,
  most: number,
): [low: number, high: number] {
  const [low, high] = [setting(s, `min${name}`), setting(s, `max${name}`)];
  if (low > high && !warned.get(s)?.has(name)) {
    warned.set(s, (warned.get(s) ?? new Set<string>()).add(name));
    console.warn(`OrbitControls: min${name} is above max${name}, so the minimum is used for both.`);
  }
  return [clamp(low, least, most), clamp(Math.max(low, high), least, most)];
}

export const fullTurn = 2 * Math.PI;
export const wrapAngle = (angle: number) => angle - fullTurn * Math.round(angle / fullTurn);

/** A minimum above the maximum is a range that passes behind the target. */
export function azimuthRange(s: OrbitControls): [low: number, high: number] {
  const limit = (given: number, none: number) => (Math.abs(given) < mostLength ? +given : none);
  const [low, high] = [limit(s.minAzimuthAngle, -Infinity), limit(s.maxAzimuthAngle, Infinity)];
  return [low, low > high ? high + fullTurn * Math.ceil((low - high) / fullTurn) : high];
}

/** The share of the way that is covered in one frame. */
export function dampingShare(s: OrbitControls): number {
  // `setting` is slower, and needed only for its errors.
  return s.enableDamping ? clamp(+s.dampingFactor || setting(s, "dampingFactor"), 0, 1) : 1;
}

/** Whether input shows at once. */
export function isRigid(s: OrbitControls): boolean {
  const share = dampingShare(s);
  return share === 0 || share === 1;
}

/** Radians of yaw a second. */
export function spinSpeed(s: OrbitControls): number {
  const turnsAMinute = s.autoRotate ? setting(s, "autoRotateSpeed") : 0;
  return (-clamp(turnsAMinute, -mostLength, mostLength) * fullTurn) / 60;
}

// As in three.js, the camera stays this far from a pole, so that its position keeps its heading.
const poleMargin = 1e-6;

/** A change of units. */
export function limits(s: OrbitControls, orthographic: boolean): Options<ViewerSettings> {
  const [minDistance, maxDistance] = range(s, "Distance", leastLength, mostLength);
  const [minPolar, maxPolar] = range(s, "PolarAngle", poleMargin, Math.PI - poleMargin);
  const [minZoom, maxZoom] = orthographic
    ? range(s, "Zoom", 1 / mostLength, 1 / leastLength)
    : [1, 1];
  const [minYaw, maxYaw] = azimuthRange(s);
  return {
    projection: orthographic ? "orthographic" : "perspective",
    minDistance,
    maxDistance,
    minOrthoHeight: 1 / maxZoom,
    maxOrthoHeight: 1 / minZoom,
    minPitch: Math.PI / 2 - maxPolar,
    maxPitch: Math.PI / 2 - minPolar,
    minYaw,
    maxYaw,
  };
}
