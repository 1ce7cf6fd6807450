// Numbers in as few digits as will do.

export const tidy = (value: number, digits = 5) => Number(value.toPrecision(digits)) + 0;

/**
 * The nearest multiple of the largest power of ten that is no more than `most`. A place is rounded
 * so, since how many digits it needs depends on the size of what stands there, and not on its own.
 */
export function onGrid(value: number, most: number): number {
  const grid = 10 ** Math.floor(Math.log10(most));
  return tidy(Math.round(value / grid) * grid, 15);
}
