// The module of worlds.
import { binary, type Exports } from "./generated/world.js";
import { Views } from "./view.js";
import { Wasm } from "./wasm.js";

/** What the world that is stepping calls back. Neither may throw, which would skip the rest of C. */
export interface Callbacks {
  cast(from: number, to: number, radius: number): number;
  beforeStep(dt: number): void;
}

let stepping: Callbacks;

export const wasm: Wasm<Exports> = new Wasm<Exports>(binary, {
  js_cast: (from: number, to: number, radius: number) => stepping.cast(from, to, radius),
  js_before_step: (dt: number) => stepping.beforeStep(dt),
});
export const { c } = wasm;
export const views = new Views(wasm);

/** A callback may step another world, so the outer one's are put back. */
export function withCallbacks(callbacks: Callbacks, step: () => number): number {
  const outer = stepping;
  stepping = callbacks;
  try {
    return step();
  } finally {
    stepping = outer;
  }
}

/** An orb_node or an orb_component. */
export type Id = readonly [index: number, generation: number];

export function idAt(address: number): Id {
  return [wasm.int(address), wasm.int(address + 4)];
}

/** Copies a handle, or the null one, to a slot, and returns its address. */
export function idSlot([index, generation]: Id = [0, 0]): number {
  const slot = wasm.slot();
  wasm.ints[slot >>> 2] = index;
  wasm.ints[(slot >>> 2) + 1] = generation;
  return slot;
}
