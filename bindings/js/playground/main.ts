// The playground. The text is the one source: controls edit it, and the pictures follow from it.
import { Shot, ShotError } from "orbital-camera";
import { byId, make } from "./dom.js";
import { showDiagnostics, showMessage, text } from "./editor.js";
import { showFields } from "./fields.js";
import { drawPicture, Overview } from "./screens.js";
import { FilmSet } from "./set.js";
import { Comparison, onShapeChosen } from "./shapes.js";
import { apply, find, parse, setMember, withShape, type Path } from "./source.js";
import { record, type Take } from "./take.js";
import { caption, Transport } from "./transport.js";

const firstSample = "face-off";
// Long enough that a half-typed word is not reported as a fault.
const typingPause = 250;

const samples = byId("samples", HTMLSelectElement);
const download = byId("download", HTMLButtonElement);
const picture = byId("picture", HTMLCanvasElement);
const live = byId("live", HTMLElement);

/** The last shot that had no fault. */
let good: { take: Take; comparison: Comparison; set: FilmSet } | null = null;

const transport = new Transport((index) => {
  if (good) {
    const { take, comparison, set } = good;
    const moment = take.moments[index];
    set.pose(moment);
    live.textContent = caption(moment);
    drawPicture(picture, set, moment.view);
    overview.draw(set, take, comparison.trails, index);
    comparison.draw(set, index);
  }
});
const overview = new Overview(byId("overview", HTMLCanvasElement), () => transport.redraw());
new ResizeObserver(() => transport.redraw()).observe(picture);

function report(error: unknown): void {
  showDiagnostics(error instanceof ShotError ? error.diagnostics : []);
  if (!(error instanceof ShotError)) {
    showMessage(error instanceof Error ? error.message : String(error), "error");
  }
}

/** Films the text, and returns whether it could. */
function film(isNew = false): boolean {
  try {
    const take = record(text.value, true);
    const comparison = new Comparison(text.value, take);
    const set = new FilmSet(take, comparison.takes);
    good?.set.dispose();
    good = { take, comparison, set };
    if (isNew) {
      overview.frame(set);
    }
    transport.load(take.moments, isNew);
    showDiagnostics(take.warnings);
    download.disabled = false;
  } catch (error) {
    report(error);
    download.disabled = true;
  }
  return !download.disabled;
}

let pending = 0;
function soon(action: () => void, delay: number): void {
  clearTimeout(pending);
  pending = window.setTimeout(action, delay);
}

function setField(path: Path, key: string, json: string): void {
  const owner = find(parse(text.value), ...path);
  if (owner?.kind === "object") {
    text.value = apply(text.value, [setMember(owner, key, json)]);
    soon(film, 0);
  }
}

function filmWithFields(isNew = false): void {
  if (film(isNew) || isNew) {
    showFields(() => text.value, setField);
  }
}

text.addEventListener("input", () => soon(filmWithFields, typingPause));
onShapeChosen((shape) => {
  text.value = withShape(text.value, shape);
  filmWithFields();
});

download.onclick = () => {
  let shot: Shot | undefined;
  try {
    shot = new Shot(text.value, { name: samples.value });
    const { bytes, warnings } = shot.bake("glb");
    const href = URL.createObjectURL(new Blob([bytes as BlobPart], { type: "model/gltf-binary" }));
    make("a", { href, download: `${samples.value}.glb` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    warnings.forEach((warning) => showMessage(warning, "warning"));
  } catch (error) {
    report(error);
  } finally {
    shot?.dispose();
  }
};

// Each sample keeps its edits while another is shown.
const texts: Record<string, string> = await (await fetch("samples.json")).json();
let shown = firstSample;
samples.append(...Object.keys(texts).map((name) => make("option", { value: name }, name)));
samples.onchange = () => {
  texts[shown] = text.value;
  open(samples.value);
};

function open(name: string): void {
  samples.value = shown = name;
  text.value = texts[name];
  filmWithFields(true);
  transport.play(!matchMedia("(prefers-reduced-motion: reduce)").matches);
}
open(firstSample);
