// The build, on a machine that has other tools installed. tools/checks/web.sh runs it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { packageFolder } from "../../playground/server.js";

test("a wasm-opt on the PATH is not run", (context) => {
  const folder = mkdtempSync(join(tmpdir(), "orbital-"));
  context.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "wasm-opt"), "#!/bin/sh\nexit 1\n", { mode: 0o755 });
  const target = "build/wasm/viewer.wasm";
  const before = readFileSync(join(packageFolder, target));
  rmSync(join(packageFolder, target));
  const env = { ...process.env, PATH: folder + delimiter + process.env.PATH };
  execFileSync("make", ["--silent", "-f", "package.mk", target], { cwd: packageFolder, env });
  assert.ok(readFileSync(join(packageFolder, target)).equals(before));
});
