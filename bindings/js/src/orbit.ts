import { number } from "./check.js";
import { c, wasm } from "./core.js";
import { Handle, make } from "./handle.js";
import { Table } from "./settings.js";
import type { Axes, Options, Vec3, Vec3Like } from "./types.js";

export interface OrbitSettings {
  /** Default 0, which in glTF's axes is the target's +Z side. It grows toward +X, and never wraps. */
  yaw: number;
  /** Default 0. Positive is above the target. */
  pitch: number;
  /** Default 1. */
  distance: number;
  /** By default yaw has no limits. */
  minYaw: number;
  maxYaw: number;
  /** Default 0.001 short of straight below and straight above. */
  minPitch: number;
  maxPitch: number;
  /** Default 0.001 and Infinity. */
  minDistance: number;
  maxDistance: number;
  axes: Axes;
}

const table = new Table<OrbitSettings>(wasm, c.orb_orbit_table());

/** A place on a sphere around a target. Values are clamped to the limits, which are fixed. */
export class Orbit extends Handle {
  constructor(settings: Options<OrbitSettings> = {}) {
    const def = table.write(settings, "settings");
    const address = make(wasm, c.web_orbit_size(), (rig) => c.orb_orbit_init(rig, def));
    super(wasm, "Orbit", address, c.free);
  }

  /** A copy of the present values, limits and axes. */
  get settings(): OrbitSettings {
    const def = wasm.slot();
    c.orb_orbit_get_def(def, this.address);
    return table.read(def);
  }

  get yaw(): number {
    return c.orb_orbit_yaw(this.address);
  }
  set yaw(yaw: number) {
    this.call(c.orb_orbit_set_yaw, number(yaw, "yaw"));
  }

  get pitch(): number {
    return c.orb_orbit_pitch(this.address);
  }
  set pitch(pitch: number) {
    this.call(c.orb_orbit_set_pitch, number(pitch, "pitch"));
  }

  get distance(): number {
    return c.orb_orbit_distance(this.address);
  }
  set distance(distance: number) {
    this.call(c.orb_orbit_set_distance, number(distance, "distance"));
  }

  /** How many sets and turns the pitch limits have clamped. */
  get pitchLimitHits(): number {
    return c.orb_orbit_pitch_limit_hits(this.address) >>> 0;
  }

  turn(yawDelta: number, pitchDelta: number): void {
    this.call(c.orb_orbit_turn, number(yawDelta, "yawDelta"), number(pitchDelta, "pitchDelta"));
  }

  /** Moves `delta` further from the target; a negative one moves closer. */
  dolly(delta: number): void {
    this.call(c.orb_orbit_dolly, number(delta, "delta"));
  }

  /** Takes the angles and distance of `eye` around `target`. Refuses an eye on its target. */
  setFrom(eye: Vec3Like, target: Vec3Like): void {
    this.call(c.orb_orbit_set_from, wasm.vector(eye, "eye", 3), wasm.vector(target, "target", 3));
  }

  /** Where the camera stands. `lookRotation` aims it. */
  place(target: Vec3Like): Vec3 {
    const position = wasm.slot();
    this.call(c.orb_orbit_place, wasm.vector(target, "target", 3), position);
    return wasm.read(position, 3);
  }
}
