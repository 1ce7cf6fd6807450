import assert from "node:assert/strict";
import { test } from "node:test";
import { compareSequences } from "./differential.js";
import { FakeElement } from "./page.js";

const sequences = Number(process.env.SEQUENCES ?? 3000);
const firstSeed = Number(process.env.FIRST_SEED ?? 0);

test(`compat moves and sends events as three.js does, in ${sequences} sequences`, (context) => {
  context.mock.method(console, "warn", () => {});
  const { share, degrees, overshoots, misses } = compareSequences(
    firstSeed,
    sequences,
    FakeElement,
  );
  context.diagnostic(`at rest, at worst ${share} of the scene's size, and ${degrees} degrees`);
  context.diagnostic(`${overshoots} more were left out, in which three.js overshot its limits`);
  assert.equal(misses.length, 0, `${misses.length} differ:\n${misses.slice(0, 12).join("\n")}`);
});
