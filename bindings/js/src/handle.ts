import { OrbitalError } from "./error.js";
import type { Wasm } from "./wasm.js";

interface Memory {
  address: number;
  release: (address: number) => void;
}

const forgotten = new FinalizationRegistry<Memory>(({ address, release }) => release(address));

/** An object whose state is in WebAssembly's memory. */
export abstract class Handle {
  readonly #wasm: Wasm;
  readonly #kind: string;
  readonly #memory: Memory;

  /** @internal */
  constructor(wasm: Wasm, kind: string, address: number, release: (address: number) => void) {
    this.#wasm = wasm;
    this.#kind = kind;
    this.#memory = { address, release };
    forgotten.register(this, this.#memory, this);
  }

  /**
   * Frees its memory now, instead of whenever it is collected. Any later use throws; another
   * `dispose()` does nothing.
   */
  dispose(): void {
    const memory = this.#memory;
    if (memory.address !== 0) {
      forgotten.unregister(this);
      memory.release(memory.address);
      memory.address = 0;
    }
  }

  /** @internal Vue leaves a tagged object out of its proxies, which private fields do not survive. */
  get [Symbol.toStringTag](): string {
    return this.#kind;
  }

  /** @internal */
  get address(): number {
    const address = this.#memory.address;
    if (address === 0) {
      throw new OrbitalError("stale-handle", `this ${this.#kind} was used after dispose()`);
    }
    return address;
  }

  /**
   * @internal
   * Calls a C function that returns a status. The address is read after the arguments, since
   * reading those may run the caller's getters, which may dispose of this.
   */
  call<Rest extends number[]>(
    method: (self: number, ...rest: Rest) => number,
    ...rest: Rest
  ): void {
    this.#wasm.check(method(this.address, ...rest));
  }
}

/** @internal Allocates a struct, and returns its address if `init` accepts it. */
export function make(wasm: Wasm, size: number, init: (address: number) => number): number {
  const address = wasm.allocate(size);
  const status = init(address);
  if (status !== 0) {
    wasm.c.free(address);
  }
  wasm.check(status);
  return address;
}
