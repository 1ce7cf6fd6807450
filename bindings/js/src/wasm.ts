// A running WebAssembly module, and the ways in and out of its memory.
import { vector } from "./check.js";
import { codes, OrbitalError, type ErrorCode } from "./error.js";
import type { Exports as Core } from "./generated/core.js";
import type { Exports as Viewer } from "./generated/viewer.js";
import type { Quat, Vec2, Vec3 } from "./types.js";

/** What every module exports. */
export type Common = Pick<Core, keyof Core & keyof Viewer>;

// The C library links in calls for files and the clock. Nothing here needs them, so each one fails.
const notImplemented = 52;
const noSystem = new Proxy({}, { get: () => () => notImplemented });

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const encoder = new TextEncoder();

/** Codes 35 to 122 are the bytes 0 to 87. A 123 before one adds 88 to it, and a 124 twice that. */
function decode(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let i = 0; i < text.length; ++i) {
    const code = text.charCodeAt(i);
    bytes[length++] = (code > 122 ? (code - 122) * 88 + text.charCodeAt(++i) : code) - 35;
  }
  return bytes.subarray(0, length);
}

// Arguments and results that are not plain numbers pass through slots. They are used in rotation,
// and no call needs as many as there are.
export const slotBytes = 512;
const slotCount = 16;

export class Wasm<Exports extends Common = Common> {
  readonly c: Exports;
  readonly #slots: number;
  #lastSlot = 0;
  // Growing the memory empties every view of it, so these are reached only through the getters.
  #bytes = new Uint8Array();
  #floats = new Float32Array();
  #ints = new Int32Array();

  // Compiling synchronously spares users both an init call and a top-level await.
  constructor(binary: string, callbacks: WebAssembly.ModuleImports = {}) {
    const imports = { wasi_snapshot_preview1: noSystem, env: callbacks };
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(decode(binary)), imports);
    // Engines look names up slowly in the exports object itself, and quickly in a prototype.
    this.c = Object.create({ ...exports }) as Exports;
    this.#slots = this.allocate(slotCount * slotBytes);
  }

  get bytes(): Uint8Array {
    return this.#bytes.length ? this.#bytes : (this.#bytes = new Uint8Array(this.c.memory.buffer));
  }

  /** The whole memory: the float at an address is at `address >>> 2`. */
  get floats(): Float32Array {
    return this.#floats.length
      ? this.#floats
      : (this.#floats = new Float32Array(this.c.memory.buffer));
  }

  /** Likewise. Enums and addresses are these too. */
  get ints(): Int32Array {
    return this.#ints.length ? this.#ints : (this.#ints = new Int32Array(this.c.memory.buffer));
  }

  int(address: number): number {
    return this.ints[address >>> 2];
  }

  slot(): number {
    this.#lastSlot = (this.#lastSlot + 1) % slotCount;
    return this.#slots + this.#lastSlot * slotBytes;
  }

  /** Copies a struct to a slot, and returns its address. */
  copy(address: number, size: number): number {
    return this.move(this.slot(), address, size);
  }

  /** Copies whole words, and returns `to`. For so few, a loop is faster than copyWithin. */
  move(to: number, from: number, size: number): number {
    const ints = this.ints;
    for (let i = 0; i < size >>> 2; ++i) {
      ints[(to >>> 2) + i] = ints[(from >>> 2) + i];
    }
    return to;
  }

  /** Returns the object that `create` writes the address of, unless it refuses. */
  create(create: (result: number) => number): number {
    const result = this.slot();
    this.check(create(result));
    return this.int(result) >>> 0;
  }

  text(address: number): string {
    const start = address >>> 0;
    const bytes = this.bytes.subarray(start, this.bytes.indexOf(0, start));
    return decoder.decode(bytes);
  }

  /** Runs `use` on a copy of some bytes, with a terminator after them. */
  borrow<Result>(
    data: string | Uint8Array,
    use: (address: number, size: number) => Result,
  ): Result {
    const bytes = typeof data === "string" ? encoder.encode(data) : data;
    const address = this.allocate(bytes.length + 1);
    try {
      this.bytes.set(bytes, address);
      this.bytes[address + bytes.length] = 0;
      return use(address, bytes.length);
    } finally {
      this.c.free(address);
    }
  }

  /** Copies a vector to a slot, and returns its address. */
  vector(value: unknown, name: string, width: 2 | 3 | 4): number {
    return this.slotOf(vector(value, name, width));
  }

  slotOf(numbers: readonly number[]): number {
    return this.write(this.slot(), numbers);
  }

  /** Writes floats, and returns their address. */
  write(address: number, numbers: readonly number[]): number {
    const floats = this.floats;
    for (let i = 0; i < numbers.length; ++i) {
      floats[(address >>> 2) + i] = numbers[i];
    }
    return address;
  }

  read(address: number, width: 2): Vec2;
  read(address: number, width: 3): Vec3;
  read(address: number, width: 4): Quat;
  read(address: number, width: number): number[];
  read(address: number, width: number): number[] {
    const floats = this.floats;
    const at = address >>> 2;
    if (width === 3 || width === 4) {
      // An array that is made whole is faster than one that grows.
      return width === 3
        ? [floats[at], floats[at + 1], floats[at + 2]]
        : [floats[at], floats[at + 1], floats[at + 2], floats[at + 3]];
    }
    const numbers: number[] = [];
    for (let i = 0; i < width; ++i) {
      numbers.push(floats[at + i]);
    }
    return numbers;
  }

  /** Throws unless the status is ORB_OK. */
  check(status: number): void {
    if (status !== 0) {
      throw this.refusal(codes[status - 1]);
    }
  }

  /** The same for a call that gives a frame. Having no camera is an answer, which `live` gives. */
  checkFrame(status: number): void {
    this.check(status !== 0 && codes[status - 1] === "no-camera" ? 0 : status);
  }

  refusal(code: ErrorCode, field?: string): OrbitalError {
    const text = this.text(this.c.orb_status_text(codes.indexOf(code) + 1));
    return new OrbitalError(code, field ? `${field}: ${text}` : text, field);
  }

  /** The caller frees it. */
  allocate(size: number): number {
    const address = size < 2 ** 31 ? this.c.malloc(size || 1) >>> 0 : 0;
    if (address === 0) {
      throw this.refusal("out-of-memory");
    }
    return address;
  }
}
