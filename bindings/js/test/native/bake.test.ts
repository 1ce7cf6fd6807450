// WebAssembly against the native command, which ORBITAL_COMMAND names. tools/checks/web.sh runs it.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { blendPositions, checkShot, Shot } from "orbital-camera";
import { sampleFolder, samples } from "../../playground/server.js";

const command = process.env.ORBITAL_COMMAND ?? assert.fail("ORBITAL_COMMAND is not set");
const folder = mkdtempSync(join(tmpdir(), "orbital-"));
after(() => rmSync(folder, { recursive: true }));

for (const [name, text] of Object.entries(samples())) {
  test(`${name} bakes to the command's bytes`, () => {
    const formats = ["csv", "glb", "gltf", "svg", "py"] as const;
    const shot = new Shot(text, { name: `${name}.json` });
    for (const format of formats) {
      // From standard output, since the command adds a checksum to a file.
      const words = ["bake", join(sampleFolder, `${name}.json`), "--format", format];
      const native = execFileSync(command, words, { stdio: "pipe", maxBuffer: Infinity });
      assert.ok(native.equals(shot.bake(format).bytes), format);
    }
  });
}

test("a batch gives the command's bits", () => {
  for (const shape of ["linear", "cylindrical", "spherical"] as const) {
    const ends = ["--from", "5,1,0.3", "--to", "-4,2,1", "--pivot", "0.1,0.2,0.3"];
    const how = ["--shape", shape, "--curve", "linear", "--fps", "256"];
    const csv = execFileSync(command, ["blend", ...ends, ...how], { encoding: "utf8" });
    const rows = csv
      .trimEnd()
      .split("\n")
      .slice(1)
      .map((row) => row.split(",").map(Number));
    const column = (pick: (row: number[]) => number[]) => new Float32Array(rows.flatMap(pick));
    const [a, b, t] = [
      column(() => [5, 1, 0.3]),
      column(() => [-4, 2, 1]),
      column(([time]) => [time]),
    ];
    assert.equal(t.length, 257);
    assert.deepEqual(
      blendPositions(a, a, b, [0.1, 0.2, 0.3], t, shape),
      column((row) => row.slice(1, 4)),
    );
  }
});

test("a fault has the command's message", () => {
  const name = join(folder, "broken.json");
  const text = samples()["face-off"].replace('"distance": 5', '"distance": -5');
  writeFileSync(name, text);
  const { stdout, stderr } = spawnSync(command, ["check", name], { encoding: "utf8" });
  assert.ok((stdout + stderr).includes(checkShot(text, { name })[0].message));
});
