// Prints a TypeScript module that holds a WebAssembly file, and the types of its exports. A C
// function that is renamed, or gains an argument, therefore fails to compile.
import { readFileSync } from "node:fs";

const bytes = readFileSync(process.argv[2] ?? "");
const module = new WebAssembly.Module(bytes);
const system = Object.fromEntries(
  WebAssembly.Module.imports(module).map(({ name }) => [name, () => 0]),
);
const { exports } = new WebAssembly.Instance(module, { wasi_snapshot_preview1: system, env: system });

const members = Object.entries(exports).map(([name, value]) => {
  if (typeof value !== "function") {
    return `  ${name}: WebAssembly.Memory;`;
  }
  const parameters = Array.from({ length: value.length }, (_, i) => `p${i}: number`);
  return `  ${name}: (${parameters.join(", ")}) => number;`;
});
console.log(`export interface Exports {\n${members.join("\n")}\n}`);
// Each byte is always the same one or two characters, so this gzips nearly as small as the bytes do,
// and a quarter smaller than base64. `decode` in src/wasm.ts reads it.
const text = Array.from(bytes, (byte) => {
  const [row, column] = [Math.floor(byte / 88), byte % 88];
  return String.fromCharCode(...(row ? [122 + row] : []), 35 + column);
});
console.log(`export const binary: string = ${JSON.stringify(text.join(""))};`);
