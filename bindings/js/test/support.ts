import assert from "node:assert/strict";
import { OrbitalError, type ErrorCode } from "orbital-camera";

export { randomFloats } from "./random.js";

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
