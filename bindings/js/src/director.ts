import { flag, integer, number, options, string } from "./check.js";
import { c, finitePose, views, wasm } from "./core.js";
import { Handle, make } from "./handle.js";
import { axesSlot, layout, Table } from "./settings.js";
import type { AxesLike, BlendShape, Frame, Options, PoseLike } from "./types.js";
import type { RotationMode, View, ViewLike } from "./types.js";
import type { OutputPath } from "./view.js";

type Easing = "quad" | "cubic" | "quart" | "quint" | "sine" | "expo" | "circ" | "back" | "elastic";
export type Curve = "linear" | `${Easing | "bounce"}-${"in" | "out" | "in-out"}`;

/** How the director gets from one camera to another. */
export interface Rule {
  /** Default 1. 0 is a cut. */
  time: number;
  /** Default "sine-in-out". */
  curve: Curve;
  /** Default "cylindrical". Between views with no pivot, the path is straight. */
  shape: BlendShape;
  /** Whose pivot to go around. Default "shared", their midpoint. */
  pivot: "source" | "destination" | "shared";
  /** Default "keep-framing". */
  rotation: RotationMode;
  /** A request, read through `nextChange`, to start the incoming rig from the outgoing view. */
  inherit: boolean;
  /** Going back while the blend away still runs takes only the time spent. Default false. */
  quickReturn?: boolean;
  /** In a world, it takes real time, whatever the `timeScale`. Default false. */
  realTime?: boolean;
}

export interface DirectorOptions {
  /** Default 64. */
  maxCameras?: number | undefined;
  /** Default 256. */
  maxRules?: number | undefined;
  axes?: AxesLike | undefined;
}

export interface CameraChange {
  from: string | null;
  to: string;
  rule: Rule;
  /** What is on screen now. */
  view: View;
}

const rules = new Table<Rule>(wasm, c.orb_rule_table());
const outputAt = layout<OutputPath>(wasm, c.orb_director_output_table());
const changeAt = layout<keyof CameraChange>(wasm, c.orb_camera_change_table());

// ORB_CAMERA_ANY and ORB_CAMERA_NONE, and an id that no name is ever given.
const anyCamera = -1;
const noCamera = -2;
const unknownCamera = 2 ** 31 - 1;
// Keeps the size of the storage far from overflow.
const mostSlots = 1_000_000;

function ruleOrNull(rule: Options<Rule> | undefined): number {
  return rule === undefined ? 0 : rules.write(rule, "rule");
}

/** Gives each name the same id for the director's life, since rules outlive cameras. */
class Ids {
  readonly #ids = new Map([["any", anyCamera]]);
  readonly #names: string[] = [];

  find(name: unknown, argument: string): number {
    return this.#ids.get(string(name, argument)) ?? unknownCamera;
  }

  assign(name: unknown, argument: string): number {
    const text = string(name, argument);
    if (!this.#ids.has(text)) {
      this.#ids.set(text, this.#names.push(text) - 1);
    }
    return this.find(text, argument);
  }

  readonly nameAt = (address: number): string | null => {
    const id = wasm.int(address);
    return id < 0 ? null : this.#names[id];
  };
}

/**
 * Picks the live camera among many, and hands over between them along the arc. Cameras are names;
 * "any" is kept for rules. Each frame, give it the view of every camera that moved, and step it.
 */
export class Director extends Handle {
  readonly #ids: Ids;

  constructor(settings: DirectorOptions = {}) {
    const known = options(settings, "options", ["maxCameras", "maxRules", "axes"]);
    const { maxCameras = 64, maxRules = 256 } = known;
    integer(maxCameras, "maxCameras", 1, mostSlots);
    integer(maxRules, "maxRules", 0, mostSlots);
    const axes = axesSlot(wasm, known.axes);
    const address = make(wasm, c.web_director_size(maxCameras, maxRules), (director) =>
      c.web_director_init(director, maxCameras, maxRules, axes),
    );
    super(wasm, "Director", address, c.free);
    this.#ids = new Ids();
  }

  /**
   * The enabled camera with the highest priority is live; in a tie, the one added, enabled or raised
   * last. A camera can go live once it has a view.
   */
  addCamera(camera: string, priority = 0): void {
    const id = this.#ids.assign(camera, "camera");
    this.call(c.orb_director_add_camera, id, integer(priority, "priority"));
  }

  /** A blend from it still finishes smoothly. Rules that name it stay. */
  removeCamera(camera: string): void {
    this.call(c.orb_director_remove_camera, this.#id(camera));
  }

  setEnabled(camera: string, enabled: boolean): void {
    this.call(c.orb_director_set_enabled, this.#id(camera), flag(enabled, "enabled"));
  }

  setPriority(camera: string, priority: number): void {
    this.call(c.orb_director_set_priority, this.#id(camera), integer(priority, "priority"));
  }

  /** Adds to a priority on behalf of `source`, replacing its earlier amount: 0 takes it off. */
  setInfluence(camera: string, source: number, amount: number): void {
    const cause = integer(source, "source", 0, 2 ** 32 - 1);
    this.call(c.orb_director_set_influence, this.#id(camera), cause, integer(amount, "amount"));
  }

  /**
   * Where the camera will be at the end of the coming step. After a pose that is not finite, the
   * camera cannot go live, or holds if it is live, until it has a good one.
   */
  setView(camera: string, view: ViewLike): void {
    this.call(c.orb_director_set_view, this.#id(camera), views.write(view));
  }

  /** The first of these that exists applies: both names, "any" to it, it to "any", "any" to "any". */
  setRule(from: string, to: string, rule: Options<Rule>): void {
    const def = rules.write(rule, "rule");
    const ids = this.#ids;
    this.call(c.orb_director_set_rule, ids.assign(from, "from"), ids.assign(to, "to"), def);
  }

  removeRule(from: string, to: string): void {
    this.call(c.orb_director_remove_rule, this.#ids.find(from, "from"), this.#ids.find(to, "to"));
  }

  /** Makes a camera live whatever the priorities, or with null hands back to them. */
  order(camera: string | null, rule?: Options<Rule>): void {
    this.call(
      c.orb_director_order,
      camera === null ? noCamera : this.#id(camera),
      ruleOrNull(rule),
    );
  }

  /** The camera's next view will be somewhere else: travel there instead of jumping. */
  travel(camera: string, rule?: Options<Rule>): void {
    this.call(c.orb_director_travel, this.#id(camera), ruleOrNull(rule));
  }

  /** The next step lands on the live camera. */
  cut(): void {
    c.orb_director_cut(this.address);
  }

  /** The subject teleported, and the cameras with it. A running blend carries on there. */
  warp(from: PoseLike, to: PoseLike): void {
    this.call(c.orb_director_warp, finitePose(from, "from"), finitePose(to, "to"));
  }

  /** The change of camera that the next step will make, if any. */
  nextChange(): CameraChange | null {
    const change = wasm.slot();
    if (!c.orb_director_next_change(this.address, change)) {
      return null;
    }
    return {
      from: this.#ids.nameAt(change + changeAt.from),
      to: this.#ids.nameAt(change + changeAt.to)!,
      view: views.read(change + changeAt.view),
      rule: rules.read(change + changeAt.rule),
    };
  }

  /** A `dt` of 0 picks the live camera and makes cuts, but advances no blend. */
  step(dt: number): Frame {
    const output = wasm.slot();
    wasm.checkFrame(c.orb_director_step(this.address, number(dt, "dt"), output));
    return views.readFrame(output, outputAt, this.#ids.nameAt);
  }

  #id(camera: string): number {
    return this.#ids.find(camera, "camera");
  }
}
