// Files in and out. All of it happens in the browser.
import type { BakeFormat } from "orbital-camera";
import { decode } from "../engine/module.js";
import { Studio } from "../film/studio.js";
import { film } from "./filming.js";
import { openModel } from "./models.js";
import { causeOf, dismiss, notify } from "./notices.js";
import { models } from "./stage.js";
import { create, openWork } from "./works.js";

// The reader's own limit.
const mostMebibytes = 64;

export interface Download {
  label: string;
  help: string;
  ending: string;
  /** Several make a zip file, under these names. */
  formats: Partial<Record<BakeFormat, string>>;
}

function single(format: BakeFormat, label: string, ending: string, help: string): Download {
  return { label, help, ending, formats: { [format]: "" } };
}

export const downloads: Download[] = [
  single("glb", "GLB", ".glb", "An animated camera for any 3D program."),
  single("gltf", "glTF", ".gltf", "The same, as text."),
  single("py", "Blender script", ".py", "Keys a camera, with its lens, in the open scene."),
  single("usda", "USD", ".usda", "A camera with time samples."),
  single("chan", "Chan", ".chan", "A row for each frame, for compositors."),
  single("csv", "CSV", ".csv", "The pose and the field of view in each frame."),
  single("csv-full", "Full CSV", "-full.csv", "With cuts and the rest of the lens."),
  single("svg", "SVG", ".svg", "A drawing of the path."),
  single("nerfstudio-path", "Nerfstudio path", "-path.json", "A camera path to render."),
  single("nerf-transforms", "NeRF transforms", "-transforms.json", "Poses for training."),
  {
    label: "COLMAP",
    help: "Its three text files, zipped.",
    ending: "-colmap.zip",
    formats: {
      "colmap-cameras": "cameras.txt",
      "colmap-images": "images.txt",
      "colmap-points": "points3D.txt",
    },
  },
];

function give(content: Uint8Array | string, download: string): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart]));
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function saveShot(): void {
  const { name, text } = openWork();
  give(text, `${name}.json`);
}

export async function download({ label, ending, formats }: Download): Promise<void> {
  const { name, text } = openWork();
  const studio = new Studio();
  studio.set = models.value.set?.shape ?? null;
  const action = { label: "Cancel", run: () => studio.stop() };
  notify({ topic: "download", severity: "note", text: `Baking ${label}…`, action });
  try {
    const wanted = Object.keys(formats) as BakeFormat[];
    const baked = await studio.run("bake", text, name, wanted, film.value?.take.channel ?? 0);
    dismiss("download");
    if (!baked) {
      return;
    }
    const parts = Object.fromEntries(wanted.map((format, i) => [formats[format], baked[i].bytes]));
    const zip = async () => (await import("three/addons/libs/fflate.module.js")).zipSync(parts);
    give(baked.length > 1 ? await zip() : baked[0].bytes, name + ending);
    const warnings = [...new Set(baked.flatMap((part) => part.warnings))];
    if (warnings.length) {
      notify({ topic: "download", severity: "warning", text: warnings.join("\n") });
    }
  } catch (error) {
    notify({
      topic: "download",
      severity: "error",
      text: `No ${label} was made: ${causeOf(error)}`,
    });
  } finally {
    studio.stop();
  }
}

async function openShot(file: File): Promise<void> {
  if (file.size > mostMebibytes * 2 ** 20) {
    throw new Error(`a shot file is at most ${mostMebibytes} MiB`);
  }
  const text = decode(new Uint8Array(await file.arrayBuffer()));
  if (!/\.json$/i.test(file.name) && !/^\s*\{/.test(text)) {
    throw new Error("it is neither a shot file (.json) nor a model (.glb)");
  }
  create({ name: file.name.replace(/(.)\.[^.]*$/, "$1"), text });
  if (text.includes("\ufffd")) {
    const cause = `${file.name} has characters that are not UTF-8 or UTF-16. They show as \ufffd.`;
    notify({ topic: "open", severity: "warning", text: cause });
  }
}

/** A shot becomes a new one in the list, so that it replaces nothing. A model joins the open shot. */
export async function openFiles(files: readonly File[]): Promise<void> {
  const isModel = ({ name }: File) => /\.(glb|gltf)$/i.test(name);
  dismiss("open");
  for (const file of files.filter((each) => !isModel(each))) {
    await openShot(file).catch((error) => {
      const text = `${file.name} was not opened: ${causeOf(error)}`;
      notify({ topic: "open", severity: "error", text });
    });
  }
  for (const file of files.filter(isModel)) {
    await openModel(file);
  }
}
