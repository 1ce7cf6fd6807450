// usage: node playground/bundle.js FOLDER
// Writes the page's scripts, styles and samples, and the licences of the libraries in them.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";

const folder = process.argv[2] ?? "";
const read = (/** @type {string[]} */ ...path) => readFileSync(join(...path), "utf8");

const { metafile } = await build({
  entryPoints: {
    main: "playground/main.tsx",
    worker: "playground/film/worker.ts",
    style: "playground/style/index.css",
  },
  outdir: folder,
  bundle: true,
  splitting: true,
  minify: true,
  metafile: true,
  format: "esm",
  target: "es2022",
  logLevel: "warning",
});

const shots = "../../examples/shots";
const samples = readdirSync(shots)
  .filter((file) => file.endsWith(".json"))
  .map((file) => [basename(file, ".json"), read(shots, file)]);
writeFileSync(join(folder, "samples.json"), JSON.stringify(Object.fromEntries(samples)));

const libraries = Object.keys(metafile.inputs).flatMap(
  (path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
);
const licences = [...new Set(libraries)].sort().map((library) => {
  const files = readdirSync(library).filter((file) => /^licen[cs]e/i.test(file));
  const texts = files.map((file) => read(library, file));
  return [`== ${library.replace(/^.*node_modules\//, "")}\n`, ...texts].join("\n");
});
const draco = `== Draco\n\n${read("node_modules/three/examples/jsm/libs/draco/README.md")}`;
const all = [read("../../LICENSE"), read("LICENSE-third-party"), ...licences, draco];
writeFileSync(join(folder, "LICENSES.txt"), all.join("\n"));
