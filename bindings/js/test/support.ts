import assert from "node:assert/strict";
import { OrbitalError, type ErrorCode } from "orbital-camera";

export function near(actual: Iterable<number>, expected: Iterable<number>, within = 1e-5): void {
  const [have, want] = [[...actual], [...expected]];
  const close = have.every((item, i) => Math.abs(item - want[i]) <= within);
  assert.ok(close && have.length === want.length, `[${have}] is not within ${within} of [${want}]`);
}

export function refuses(action: () => unknown, code: ErrorCode, message?: string): void {
  assert.throws(action, (error) => {
    assert.ok(error instanceof OrbitalError, String(error));
    assert.equal(error.code, code);
    assert.equal(error.message, message ?? error.message);
    return true;
  });
}

/** What a program without types could pass. */
export const untyped = (value: unknown) => value as never;

/** Seeded numbers from `low` to `high`. */
export function randomFloats(length: number, seed: number, low = -10, high = 10): Float32Array {
  // Neighbouring seeds would give points in a row.
  let state = Math.floor(Math.sqrt(seed + 0.5) * 2 ** 32) >>> 0;
  return Float32Array.from({ length }, () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return low + (high - low) * (state / 2 ** 32);
  });
}
