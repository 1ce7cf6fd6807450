// The module of shot files.
import { binary, type Exports } from "./generated/shot.js";
import type { Diagnostic } from "./shot.js";
import { Views } from "./view.js";
import { Wasm } from "./wasm.js";

export const wasm = new Wasm<Exports>(binary);
export const { c } = wasm;
export const views = new Views(wasm);

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** What the glue has written since this was last called. */
export function takeOutput(): Uint8Array {
  const status = c.web_take_output();
  const [address, size] = wasm.results;
  try {
    wasm.check(status);
    return wasm.bytes.slice(address, address + size);
  } finally {
    c.web_free(address);
  }
}

export function terminatedTexts(bytes: Uint8Array): string[] {
  return decoder.decode(bytes).split("\0").slice(0, -1);
}

export function takeDiagnostics(): Diagnostic[] {
  const bytes = takeOutput();
  const numbers = new DataView(bytes.buffer);
  let at = 0;
  const number = () => numbers.getUint32((at += 4) - 4, true);
  const text = () => decoder.decode(bytes.subarray(at, (at = bytes.indexOf(0, at) + 1) - 1));

  const diagnostics: Diagnostic[] = [];
  while (at < bytes.length) {
    diagnostics.push({
      severity: number() ? "warning" : "error",
      line: number() || null,
      column: number() || null,
      message: text(),
      node: text() || null,
      component: text() || null,
      field: text() || null,
      cause: text(),
      nearest: text() || null,
    });
  }
  return diagnostics;
}
