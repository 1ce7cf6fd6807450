// Runs Khronos's validator on the files given. Any error or warning is a failure.
"use strict";
const fs = require("fs");
const validator = require("gltf-validator");

async function main(paths) {
  let faults = 0;
  for (const path of paths) {
    const { issues } = await validator.validateBytes(new Uint8Array(fs.readFileSync(path)));
    faults += issues.numErrors + issues.numWarnings;
    for (const { severity, code, pointer, message } of issues.messages) {
      const kind = ["error", "warning", "note", "hint"][severity];
      console.log(`${path}: ${kind} ${code} at ${pointer}: ${message}`);
    }
  }
  console.log(`${paths.length} files, ${faults} errors and warnings (validator ${validator.version()})`);
  return paths.length > 0 && faults === 0;
}

process.exitCode = 1;
main(process.argv.slice(2)).then((passed) => {
  process.exitCode = passed ? 0 : 1;
}, console.error);
