// usage: node validate-schema.js COMMAND SHOT...
// The schema must accept each shot given. It must refuse each fault below at the right place, and
// the command must refuse it too.
"use strict";
const { execFileSync, spawnSync } = require("child_process");
const fs = require("fs");
const os = require("os");
const path = require("path");
const Ajv = require("ajv");
const jsonc = require("jsonc-parser");

const sound = {
  orbital: 2,
  nodes: [
    { name: "hero", position: [0, 1, 0] },
    {
      name: "eye",
      components: [
        { type: "camera" },
        { type: "orbit-rig", target: "hero" },
        { type: "look-at", target: "hero" },
        { type: "zone", target: "hero", volumes: [{ min: [0, 0, 0], max: [1, 1, 1] }] },
      ],
    },
  ],
  blends: [{ time: 1 }],
  sequence: [{ at: 1, camera: "eye" }],
  obstacles: [{ center: [5, 0, 0], radius: 1 }],
};

// Each sets one place in the sound shot, or with `undefined` takes it out.
const faults = [
  ["/orbital", 99],
  ["/fsp", 30],
  ["/fps", 0],
  ["/duration", -1],
  ["/axes", "sideways"],
  ["/nodes", {}],
  ["/nodes/0/name", 7],
  ["/nodes/0/postion", [0, 0, 0]],
  ["/nodes/0/position", [0, 1]],
  ["/nodes/0/position", { keys: [] }],
  ["/nodes/0/position", { keys: [[0]] }],
  ["/nodes/0/position", { keys: [[-1, [0, 0, 0]]] }],
  ["/nodes/0/rotation", [0, 0, 1]],
  ["/nodes/0/enabled", "perhaps"],
  ["/nodes/0/authority", "mine"],
  ["/nodes/1/components/0/fov", 200],
  ["/nodes/1/components/0/priority", 1.5],
  ["/nodes/1/components/0/channel", 64],
  ["/nodes/1/components/0/projection", "fisheye"],
  ["/nodes/1/components/1/type", "orbit-rug"],
  ["/nodes/1/components/1/type", undefined],
  ["/nodes/1/components/1/pich", 10],
  ["/nodes/1/components/1/target", true],
  ["/nodes/1/components/1/distance", 0],
  ["/nodes/1/components/1/distance", { keys: [[0, -2]] }],
  ["/nodes/1/components/1/yaw", { keys: [[0, 0]], curve: "wobbly" }],
  ["/nodes/1/components/1/min_pitch", { keys: [[0, 0]] }],
  ["/nodes/1/components/2/halflife", -1],
  ["/nodes/1/components/3/volumes/0/max", undefined],
  ["/nodes/1/components/3/volumes/0/radius", 1],
  ["/blends/0/time", -1],
  ["/blends/0/shape", "cubical"],
  ["/sequence/0/camera", undefined],
  ["/obstacles/0/radius", -1],
];

function withFault(place, value) {
  const shot = structuredClone(sound);
  const keys = place.split("/").slice(1);
  const last = keys.pop();
  keys.reduce((part, key) => part[key], shot)[last] = value;
  return JSON.stringify(shot);
}

function placeOf({ instancePath, params }) {
  const key = params.additionalProperty ?? params.missingProperty;
  return key ? `${instancePath}/${key}` : instancePath;
}

const [command, ...shots] = process.argv.slice(2);
const schema = JSON.parse(execFileSync(command, ["schema"], { maxBuffer: Infinity }));
// Strict mode refuses a keyword that draft 7 lacks. A key's optional third item is meant.
const options = { allErrors: true, allowUnionTypes: true, strictTuples: false, strictTypes: false };
const validate = new Ajv(options).compile(schema);

function fail(message) {
  console.error(message);
  process.exitCode = 1;
}

for (const shot of shots) {
  const syntaxErrors = [];
  const value = jsonc.parse(fs.readFileSync(shot, "utf8"), syntaxErrors, { allowTrailingComma: true });
  if (syntaxErrors.length > 0) fail(`${shot}: is not JSON`);
  else if (!validate(value)) fail(`${shot}: ${validate.errors.map((e) => `${placeOf(e)} ${e.message}`).join("\n  ")}`);
}

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "orbital-schema-"));
function statusOfBake(text) {
  const file = path.join(folder, "shot.json");
  fs.writeFileSync(file, text);
  return spawnSync(command, ["bake", file], { stdio: "ignore" }).status;
}

if (!validate(sound) || statusOfBake(JSON.stringify(sound)) !== 0) fail("The sound shot is refused.");
for (const [place, value] of faults) {
  const text = withFault(place, value);
  const fault = `${place} = ${JSON.stringify(value)}`;
  if (validate(JSON.parse(text))) fail(`${fault}: the schema accepts it`);
  else if (!validate.errors.some((e) => placeOf(e).startsWith(place))) fail(`${fault}: the schema blames another place`);
  if (statusOfBake(text) !== 1) fail(`${fault}: the command does not refuse it`);
}
fs.rmSync(folder, { recursive: true });

if (shots.length === 0) fail("No shot was given.");
console.log(`${shots.length} shots and ${faults.length} faulty files were checked.`);
