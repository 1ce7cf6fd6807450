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
// Hex keeps each byte whole, and so gzips a fifth smaller than base64.
console.log(`export const binary: string = "${bytes.toString("hex")}";`);
