/** Seeded numbers from `low` to `high`. */
export function randomFloats(length: number, seed: number, low = -10, high = 10): Float32Array {
  // Neighbouring seeds would give points in a row.
  let state = Math.floor(Math.sqrt(seed + 0.5) * 2 ** 32) >>> 0;
  return Float32Array.from({ length }, () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return low + (high - low) * (state / 2 ** 32);
  });
}
