// Reads a shot file, and reports its faults.
import { options, string, wrongType } from "./check.js";
import { OrbitalError } from "./error.js";
import { c, reported, wasm } from "./world-module.js";

/** One fault in a shot file. Whatever does not apply to it is null. */
export interface Diagnostic {
  /** A warning does not stop the load. */
  severity: "error" | "warning";
  /** All of what follows, as one sentence. */
  message: string;
  /** From 1, for a fault of syntax. */
  line: number | null;
  column: number | null;
  node: string | null;
  component: string | null;
  /** Such as "rings[1].height" or "blends[0].to". */
  field: string | null;
  cause: string;
  /** The valid name that is most like a misspelt one. */
  nearest: string | null;
}

/** A shot file has faults. The message has a line for each. */
export class ShotError extends OrbitalError {
  override name = "ShotError";

  constructor(readonly diagnostics: readonly Diagnostic[]) {
    super("bad-file", diagnostics.map(({ message }) => message).join("\n"));
  }
}

/** @internal C would read only as far as a zero. */
export function name(value: unknown, argument: string): string {
  if (string(value, argument).includes("\0")) {
    throw wrongType(argument, "free of zero characters", value);
  }
  return value as string;
}

/** @internal A copy that the caller cannot change. */
export function keep(source: unknown): string | Uint8Array {
  if (ArrayBuffer.isView(source)) {
    return new Uint8Array(source.buffer, source.byteOffset, source.byteLength).slice();
  }
  if (typeof source !== "string") {
    throw wrongType("source", "a shot file's text, or its bytes in a Uint8Array", source);
  }
  return source;
}

/** The address is 0 if the file has faults. */
function load(data: string | Uint8Array, file: string) {
  const result = wasm.slot();
  let status = 0;
  const diagnostics = reported(file, (def) => {
    status = wasm.borrow(data, (bytes, size) => c.orb_shot_load(bytes, size, def, result));
  });
  const address = status === 0 ? wasm.int(result) >>> 0 : 0;
  if (!diagnostics.some(({ severity }) => severity === "error")) {
    wasm.check(status);
  }
  return { address, diagnostics };
}

/** @internal Gives an orb_shot, and the file's warnings. Throws a ShotError if it has faults. */
export function openShot(data: string | Uint8Array, file: string) {
  const { address, diagnostics } = load(data, name(file, "name"));
  if (address === 0) {
    throw new ShotError(diagnostics);
  }
  return { address, diagnostics };
}

/** Every fault and warning in a shot file. It loads if none is an error. */
export function checkShot(
  source: string | Uint8Array,
  settings: { name?: string | undefined } = {},
): Diagnostic[] {
  const { name: file = "" } = options(settings, "options", ["name"]);
  const { address, diagnostics } = load(keep(source), name(file, "name"));
  c.orb_shot_destroy(address);
  return diagnostics;
}
