/** The two take turns, so that they meet the same noise, and the best round of each counts. */
export function compare(
  name: string,
  items: number,
  goal: number,
  ours: () => void,
  rival: () => void,
  // Many short rounds let some run undisturbed on a busy machine.
  { rounds = Math.max(60, 600_000 / items), now = () => performance.now() } = {},
): void {
  const best = [Infinity, Infinity];
  for (let round = 0; round < rounds; ++round) {
    [ours, rival].forEach((run, i) => {
      const start = now();
      run();
      best[i] = Math.min(best[i], ((now() - start) * 1e6) / items);
    });
  }
  const ratio = best[1] / best[0];
  const cells = [best[0].toFixed(1), best[1].toFixed(1), `${ratio.toFixed(2)}x`, `${goal}x`];
  row(name, cells, ratio < goal ? "  MISSED" : "");
}

export function row(name: string, cells: string[], note = ""): void {
  console.log(name.padEnd(52) + cells.map((cell) => cell.padStart(12)).join("") + note);
}
