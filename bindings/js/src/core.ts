// The module of the blend, the orbit rig and the director.
import { number, options, vector } from "./check.js";
import { binary, type Exports } from "./generated/core.js";
import type { PoseLike } from "./types.js";
import { Views } from "./view.js";
import { Wasm } from "./wasm.js";

export const wasm = new Wasm<Exports>(binary);
export const { c } = wasm;
export const views = new Views(wasm);

// C's pure functions refuse nothing, and would hand a NaN on. These refuse it for them, along with
// numbers too large for a float.

export function finite(value: unknown, name: string): number {
  const rounded = Math.fround(number(value, name));
  if (!Number.isFinite(rounded)) {
    throw wasm.refusal("not-finite", name);
  }
  return rounded;
}

/**
 * Returns `address`, unless a float there is not finite. Checking a caller's arrays instead is much
 * slower, since an engine stores those of whole numbers and of fractions in different ways.
 */
function finiteAt(address: number, count: number, name: string): number {
  if (!c.web_all_finite(address, count)) {
    throw wasm.refusal("not-finite", name);
  }
  return address;
}

/** Copies a vector to a slot, and returns its address. */
export function finiteVector(value: unknown, name: string, width: 3 | 4): number {
  return finiteAt(wasm.vector(value, name, width), width, name);
}

const poseKeys = ["position", "rotation", "lens", "pivot"];

/** Copies a pose, or a view's, to a slot as its seven floats, and returns its address. */
export function finitePose(pose: PoseLike, name: string): number {
  const { position, rotation } = options(pose, name, poseKeys);
  const slot = finiteVector(position, `${name}.position`, 3);
  const turn = `${name}.rotation`;
  finiteAt(wasm.write(slot + 12, vector(rotation, turn, 4)), 4, turn);
  return slot;
}

/** Finite arguments may still overflow. Returns the address. */
export function finiteResult(address: number, count: number): number {
  return finiteAt(address, count, "the result");
}
