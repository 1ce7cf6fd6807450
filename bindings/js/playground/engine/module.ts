// The playground's own WebAssembly module: the shot library, with c/playground.c.
import { Wasm } from "../../src/wasm.js";
import { binary, type Exports } from "../generated/module.js";

let tokenEnds: number[] = [];
let decoded = "";

export const wasm: Wasm<Exports> = new Wasm<Exports>(binary, {
  js_token: (start: number, end: number) => void tokenEnds.push(start, end),
  js_decoded(start: number, size: number): void {
    decoded = new TextDecoder().decode(wasm.bytes.subarray(start >>> 0).subarray(0, size));
  },
});
export const { c } = wasm;

/** Where the C reader finds each token, as a start and an end in `text`, and its verdict. */
export function readTokens(text: string): { places: number[]; wellFormed: boolean } {
  const bytes = new TextEncoder().encode(text);
  const places: number[] = (tokenEnds = []);
  const wellFormed = wasm.borrow(bytes, c.web_read_tokens) !== 0;
  // The reader counts bytes of UTF-8, and a string counts units of UTF-16.
  for (let i = 0, byte = 0, unit = 0; i < places.length; ++i) {
    for (; byte < places[i]; ++byte) {
      unit += bytes[byte] >= 0xf0 ? 2 : (bytes[byte] & 0xc0) === 0x80 ? 0 : 1;
    }
    places[i] = unit;
  }
  return { places, wellFormed };
}

/** Runs `use` on a loaded shot. Throws if the text has faults. */
export function withShot<Result>(text: string, use: (shot: number) => Result): Result {
  const shot = wasm.borrow(text, (bytes, size) =>
    wasm.create((result) => c.orb_shot_load(bytes, size, 0, result)),
  );
  try {
    return use(shot);
  } finally {
    c.orb_shot_destroy(shot);
  }
}

export const doublesAt = (address: number, count: number): number[] => [
  ...new Float64Array(wasm.bytes.buffer, address >>> 0, count),
];

/** A file's text, as the reader decodes it, with the editor's line endings. */
export function decode(bytes: Uint8Array): string {
  wasm.check(wasm.borrow(bytes, c.web_decode));
  return decoded.replace(/\r\n?/g, "\n");
}
