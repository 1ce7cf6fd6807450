// Moves views in and out of a module.
import { options, vector } from "./check.js";
import { Choices, layout, Table } from "./settings.js";
import type { Frame, Lens, Projection, View, ViewLike } from "./types.js";
import type { Wasm } from "./wasm.js";

type ViewPath =
  `pose.${"position" | "rotation"}` | `pivot.${"point" | "valid"}` | "lens" | `lens.${keyof Lens}`;

/** What the outputs of a director and of a world's channel have in common. */
export type OutputPath = "view" | "live" | "previous" | "events" | "blending" | "progress";

/** The ORB_EVENT_ bits. */
const enum Event {
  cameraChanged = 1,
  blendBegan = 2,
  blendEnded = 4,
  cut = 8,
  jump = 16,
}

// The default sensor's height.
const fullFrame = 24;

export class Views {
  readonly #wasm: Wasm;
  readonly #lensSize: number;
  readonly at: Record<ViewPath, number>;
  readonly lenses: Table<Lens>;
  readonly projections: Choices<Projection>;

  constructor(wasm: Wasm) {
    const { c } = wasm;
    this.#wasm = wasm;
    this.#lensSize = c.orb_table_size(c.orb_lens_table());
    this.at = layout(wasm, c.orb_view_table());
    this.lenses = new Table(wasm, c.orb_lens_table());
    this.projections = new Choices(wasm, c.orb_projection_enum());
  }

  /** Copies a view to a slot, and returns its address. */
  write(view: ViewLike): number {
    const wasm = this.#wasm;
    const { at } = this;
    const known = ["position", "rotation", "lens", "pivot"];
    const { position, rotation, lens = {}, pivot = null } = options(view, "view", known);
    const slot = wasm.slot();
    wasm.c.orb_view_defaults(slot);
    wasm.write(slot + at["pose.position"], vector(position, "view.position", 3));
    wasm.write(slot + at["pose.rotation"], vector(rotation, "view.rotation", 4));
    wasm.move(slot + at.lens, this.lenses.write(lens, "view.lens"), this.#lensSize);
    if (pivot !== null) {
      wasm.write(slot + at["pivot.point"], vector(pivot, "view.pivot", 3));
      wasm.bytes[slot + at["pivot.valid"]] = 1;
    }
    return slot;
  }

  read(view: number): View {
    const wasm = this.#wasm;
    const { at } = this;
    const n = wasm.floats;
    const p = (view + at["pose.position"]) >>> 2;
    const q = (view + at["pose.rotation"]) >>> 2;
    const v = (view + at["pivot.point"]) >>> 2;
    const result: View = {
      position: [n[p], n[p + 1], n[p + 2]],
      rotation: [n[q], n[q + 1], n[q + 2], n[q + 3]],
      pivot: wasm.bytes[view + at["pivot.valid"]] ? [n[v], n[v + 1], n[v + 2]] : null,
      lens: {
        projection: this.projections.names[wasm.int(view + at["lens.projection"])],
        fov: n[(view + at["lens.fov"]) >>> 2],
        orthoHeight: n[(view + at["lens.orthoHeight"]) >>> 2],
        aspect: n[(view + at["lens.aspect"]) >>> 2],
        nearClip: n[(view + at["lens.nearClip"]) >>> 2],
        farClip: n[(view + at["lens.farClip"]) >>> 2],
        flatness: n[(view + at["lens.flatness"]) >>> 2],
      },
    };
    const { lens } = result;
    const s = (view + at["lens.shift"]) >>> 2;
    const focusDistance = n[(view + at["lens.focusDistance"]) >>> 2];
    const fStop = n[(view + at["lens.fStop"]) >>> 2];
    const sensorHeight = n[(view + at["lens.sensorHeight"]) >>> 2];
    if (n[s] || n[s + 1]) lens.shift = [n[s], n[s + 1]];
    if (focusDistance) lens.focusDistance = focusDistance;
    if (fStop) lens.fStop = fStop;
    if (sensorHeight && sensorHeight !== fullFrame) lens.sensorHeight = sensorHeight;
    return result;
  }

  /** `nameAt` names the camera that is stored at an address. */
  readFrame<Camera>(
    output: number,
    at: Record<OutputPath, number>,
    nameAt: (address: number) => Camera | null,
  ): Frame<Camera> {
    const wasm = this.#wasm;
    const events = wasm.int(output + at.events);
    return {
      view: this.read(output + at.view),
      live: nameAt(output + at.live),
      previous: nameAt(output + at.previous),
      blending: wasm.bytes[output + at.blending] !== 0,
      progress: wasm.floats[(output + at.progress) >>> 2],
      events: {
        cameraChanged: (events & Event.cameraChanged) !== 0,
        blendBegan: (events & Event.blendBegan) !== 0,
        blendEnded: (events & Event.blendEnded) !== 0,
        cut: (events & Event.cut) !== 0,
        jump: (events & Event.jump) !== 0,
      },
    };
  }
}
