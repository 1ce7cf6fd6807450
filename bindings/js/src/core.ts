// The module of the blend, the orbit rig and the director.
import { finiteNumbers, number, options, vector } from "./check.js";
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
  return Math.fround(finiteNumbers([number(value, name)], name)[0]);
}

/** Copies a vector to a slot, and returns its address. */
export function finiteVector(value: unknown, name: string, width: 3 | 4): number {
  return wasm.slotOf(finiteNumbers(vector(value, name, width), name));
}

const poseKeys = ["position", "rotation", "lens", "pivot"];

/** Copies a pose, or a view's, to a slot as its seven floats, and returns its address. */
export function finitePose(pose: PoseLike, name: string): number {
  const { position, rotation } = options(pose, name, poseKeys);
  const slot = finiteVector(position, `${name}.position`, 3);
  const turn = `${name}.rotation`;
  wasm.write(slot + 12, finiteNumbers(vector(rotation, turn, 4), turn));
  return slot;
}

/** Finite arguments may still overflow. */
export function finiteResult<Numbers extends number[]>(numbers: Numbers): Numbers {
  return finiteNumbers(numbers, "the result");
}
