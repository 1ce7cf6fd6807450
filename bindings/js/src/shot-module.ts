// The module of shot files.
import { binary, type Exports } from "./generated/shot.js";
import type { Diagnostic } from "./shot.js";
import { Views } from "./view.js";
import { Wasm } from "./wasm.js";

// What the library has said through its callbacks during the present call.
let diagnostics: Diagnostic[] = [];
let chunks: Uint8Array[] = [];
let room = 0;

// A file that is any larger could not be joined into one array in every engine.
const mostBytes = 2 ** 30;

// These must not throw, which would skip the rest of the C function that called them.
const callbacks = {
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
