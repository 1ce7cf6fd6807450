// The module of worlds, meshes and shot files.
import { binary, type Exports } from "./generated/world.js";
import type { Diagnostic } from "./shot-file.js";
import { Views } from "./view.js";
import { Wasm } from "./wasm.js";

/** What the world that is stepping calls back. Neither may throw, which would skip the rest of C. */
export interface Callbacks {
  cast(from: number, to: number, radius: number): number;
  beforeStep(dt: number): void;
}

let stepping: Callbacks;

// What the library has said through its callbacks during the present call.
let diagnostics: Diagnostic[] = [];
let chunks: Uint8Array[] = [];
let room = 0;

// A file that is any larger could not be joined into one array in every engine.
const mostBytes = 2 ** 30;

// These must not throw, which would skip the rest of the C function that called them.
const callbacks = {
  js_cast: (from: number, to: number, radius: number) => stepping.cast(from, to, radius),
  js_before_step: (dt: number) => stepping.beforeStep(dt),
  js_report(isWarning: number, line: number, column: number, ...texts: number[]): void {
    const [message, node, component, field, cause, nearest] = texts.map((at) => wasm.text(at));
    diagnostics.push({
      severity: isWarning ? "warning" : "error",
      line: line || null,
      column: column || null,
      message,
      node: node || null,
      component: component || null,
      field: field || null,
      cause,
      nearest: nearest || null,
    });
  },
  js_write(_context: number, address: number, size: number): boolean {
    room -= size;
    if (room >= 0) {
      chunks.push(wasm.bytes.slice(address >>> 0, (address >>> 0) + size));
    }
    return room >= 0;
  },
};

export const wasm: Wasm<Exports> = new Wasm<Exports>(binary, callbacks);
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

/** Gives `call` an orb_load_def, and returns what was reported to it. */
export function reported(file: string, call: (def: number) => void): Diagnostic[] {
  diagnostics = [];
  wasm.borrow(file, (name) => call(c.web_load_def(name)));
  return diagnostics;
}

/** Gives `call` a function to write with, and returns what was written. */
export function written(call: (write: number) => void): Uint8Array {
  room = mostBytes;
  try {
    call(c.web_get_writer());
    const bytes = new Uint8Array(mostBytes - room);
    let at = 0;
    for (const chunk of chunks) {
      bytes.set(chunk, at);
      at += chunk.length;
    }
    return bytes;
  } catch (error) {
    throw room < 0 ? wasm.refusal("out-of-memory") : error;
  } finally {
    chunks = [];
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

/** Lists handles. `next` writes the one after a handle, which for the last is the null one. */
export function listIds(next: (result: number, after: number) => void): Id[] {
  const ids: Id[] = [];
  for (;;) {
    const result = wasm.slot();
    next(result, idSlot(ids.at(-1)));
    if (wasm.int(result) === 0) {
      return ids;
    }
    ids.push(idAt(result));
  }
}
