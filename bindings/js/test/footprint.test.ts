import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

// The package keeps its memories to itself, so they are noted as it is imported.
const memories: WebAssembly.Memory[] = [];
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(module: WebAssembly.Module, imports?: WebAssembly.Imports) {
    super(module, imports);
    memories.push(this.exports.memory as WebAssembly.Memory);
  }
};
const { Director, Orbit, Viewer, World } = await import("orbital-camera");
const wasmBytes = () => memories.reduce((sum, memory) => sum + memory.buffer.byteLength, 0);

async function heapBytes(): Promise<number> {
  for (let i = 0; i < 3; ++i) {
    gc!();
    await setImmediate();
  }
  return process.memoryUsage().heapUsed;
}

test("making and disposing of 100,000 viewers and worlds does not grow memory", async () => {
  const churn = (count: number) => {
    for (let i = 0; i < count; ++i) {
      new Viewer({ distance: 2 }).dispose();
      new Orbit().dispose();
      new Director().dispose();
      const world = new World();
      const eye = world.addNode();
      eye.add("orbit-rig", { target: world.addNode(), distance: 2 });
      eye.add("camera");
      world.step(0);
      world.dispose();
    }
  };
  churn(1000);
  const [wasm, heap] = [wasmBytes(), await heapBytes()];
  churn(100_000);
  assert.ok(wasm > 0);
  assert.equal(wasmBytes(), wasm);
  // A leak of even one small object each would be several times this.
  assert.ok((await heapBytes()) - heap < 500_000);
});

test("viewers that are forgotten are freed, and the living survive growth", async () => {
  const survivor = new Viewer({ distance: 7 });
  const forget = async () => {
    Array.from({ length: 5000 }, () => new Viewer());
    await heapBytes();
    return wasmBytes();
  };
  const before = wasmBytes();
  const grown = await forget();
  assert.ok(grown > before);
  assert.equal(await forget(), grown);
  assert.deepEqual(survivor.view.position, [0, 0, 7]);
});

test("a viewer needs one module, in 36 KiB gzipped with a bundler and 38 without", async (context) => {
  for (const contents of [
    `export { OrbitControls } from "orbital-camera/three"`,
    `export * from "orbital-camera/three/compat"`,
    `export { Viewer } from "orbital-camera"`,
  ]) {
    const folder = fileURLToPath(new URL("..", import.meta.resolve("orbital-camera")));
    const { outputFiles, metafile } = await build({
      stdin: { contents, resolveDir: folder },
      absWorkingDir: folder,
      bundle: true,
      format: "esm",
      minify: true,
      external: ["three"],
      write: false,
      metafile: true,
    });
    const files = Object.keys(Object.values(metafile.outputs)[0].inputs)
      .filter((path) => path.startsWith("dist/"))
      .map((path) => readFileSync(`${folder}/${path}`));
    const bundled = gzipSync(outputFiles[0].contents).length;
    const separate = files.reduce((sum, file) => sum + gzipSync(file).length, 0);
    context.diagnostic(
      `${contents}: ${bundled} bytes bundled, ${separate} in ${files.length} files`,
    );
    assert.ok(bundled <= 36 * 1024 && separate <= 38 * 1024);
    // Each module's text begins with WebAssembly's four magic bytes, as embed.js writes them.
    assert.equal(files.join().split("#{,{>{8").length - 1, 1);
  }
});
