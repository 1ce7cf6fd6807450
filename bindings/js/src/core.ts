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

function allFinite<Numbers extends number[]>(numbers: Numbers, name: string): Numbers {
  for (let i = 0; i < numbers.length; ++i) {
    finite(numbers[i], name);
  }
  return numbers;
}

/** Copies a vector to a slot, and returns its address. */
export function finiteVector(value: unknown, name: string, width: 3 | 4): number {
  return wasm.slotOf(allFinite(vector(value, name, width), name));
}

/** Copies a pose, or a view's, to a slot as its seven floats, and returns its address. */
export function finitePose(pose: PoseLike, name: string): number {
  const { position, rotation } = options(pose, name, ["position", "rotation", "lens", "pivot"]);
  const slot = finiteVector(position, `${name}.position`, 3);
  const turn = `${name}.rotation`;
  wasm.write(slot + 12, allFinite(vector(rotation, turn, 4), turn));
  return slot;
}

/** Finite arguments may still overflow. */
export function finiteResult<Numbers extends number[]>(numbers: Numbers): Numbers {
  return allFinite(numbers, "the result");
}
