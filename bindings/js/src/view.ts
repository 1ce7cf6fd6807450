// Moves views in and out of a module. The order of their numbers is web_list_view's.
import { options } from "./check.js";
import { Choices, Table } from "./settings.js";
import type { Frame, Lens, Projection, View, ViewLike } from "./types.js";
import type { Wasm } from "./wasm.js";

/** Where a view's parts start among the results. */
export const enum At {
  position = 0,
  rotation = 3,
  pivot = 7,
  hasPivot = 10,
  projection,
  fov,
  orthoHeight,
  aspect,
  nearClip,
  farClip,
  flatness,
}

/** How many results a view takes. Whatever else a call lists comes after them. */
export const viewLength = At.flatness + 1;

export class Views {
  readonly #wasm: Wasm;
  readonly lenses: Table<Lens>;
  readonly projections: Choices<Projection>;

  constructor(wasm: Wasm) {
    const { c } = wasm;
    this.#wasm = wasm;
    this.lenses = new Table(wasm, c.orb_lens_table());
    this.projections = new Choices(wasm, c.orb_projection_enum());
  }

  /** Copies a view to a slot, and returns its address. */
  write(view: ViewLike): number {
    const wasm = this.#wasm;
    const known = ["position", "rotation", "lens", "pivot"];
    const { position, rotation, lens = {}, pivot = null } = options(view, "view", known);
    return wasm.c.web_view(
      wasm.vector(position, "view.position", 3),
      wasm.vector(rotation, "view.rotation", 4),
      this.lenses.write(lens, "view.lens"),
      pivot === null ? 0 : wasm.vector(pivot, "view.pivot", 3),
    );
  }

  /** The view that the last call listed. */
  read(): View {
    const n = this.#wasm.results;
    return {
      position: [n[At.position], n[At.position + 1], n[At.position + 2]],
      rotation: [n[At.rotation], n[At.rotation + 1], n[At.rotation + 2], n[At.rotation + 3]],
      pivot: n[At.hasPivot] ? [n[At.pivot], n[At.pivot + 1], n[At.pivot + 2]] : null,
      lens: {
        projection: this.projections.names[n[At.projection]],
        fov: n[At.fov],
        orthoHeight: n[At.orthoHeight],
        aspect: n[At.aspect],
        nearClip: n[At.nearClip],
        farClip: n[At.farClip],
        flatness: n[At.flatness],
      },
    };
  }

  /** The frame that the last call listed. */
  readFrame(live: string | null, previous: string | null): Frame {
    const n = this.#wasm.results;
    return {
      view: this.read(),
      live,
      previous,
      blending: n[viewLength] !== 0,
      progress: n[viewLength + 1],
      events: {
        cameraChanged: n[viewLength + 2] !== 0,
        blendBegan: n[viewLength + 3] !== 0,
        blendEnded: n[viewLength + 4] !== 0,
        cut: n[viewLength + 5] !== 0,
      },
    };
  }
}
