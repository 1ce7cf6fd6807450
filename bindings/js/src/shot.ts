import { integer, number, options } from "./check.js";
import { codes, OrbitalError } from "./error.js";
import { Handle } from "./handle.js";
import { axesFloats, axesNumbers, Choices, fieldsOf, layout, readField, Table } from "./settings.js";
import { keep, name, openShot, type Diagnostic } from "./shot-file.js";
import { createMesh } from "./triangles.js";
import type { AxesLike, Frame, Pose, Quat, Triangles, Vec3 } from "./types.js";
import type { OutputPath } from "./view.js";
import { c, idSlot, listIds, reported, views, wasm, written } from "./world-module.js";

export interface ShotOptions {
  /** The file's name, for diagnostics and to name the camera in what is baked. */
  name?: string | undefined;
  /** The axes in which to give frames, poses and obstacles. Default the shot's own. */
  axes?: AxesLike | undefined;
  /**
   * The set, in those axes and the shot's unit. Collision, clear shots and the review see it beside
   * the shot's obstacles, and an SVG outlines it. It is copied.
   */
  scene?: Triangles | undefined;
}

/** Every point within `radius` of a box: a sphere has both corners on its centre. */
export interface Obstacle {
  min: Vec3;
  max: Vec3;
  radius: number;
  /** Of the box, about its centre. Only a box that is turned has one. */
  rotation?: Quat;
}

/** The file's ending. "py" is a script for Blender. */
export type BakeFormat =
  | "csv"
  | "gltf"
  | "glb"
  | "svg"
  | "py"
  | "usda"
  | "chan"
  | "csv-full"
  | "nerfstudio-path"
  | "nerf-transforms"
  | "colmap-cameras"
  | "colmap-images"
  | "colmap-points";

export interface BakeOptions {
  /** Default the shot's. */
  fps?: number | undefined;
  /** Bakes this node's pose instead of the director's view. */
  node?: string | undefined;
  /** Default 0. */
  channel?: number | undefined;
}

export interface Baked {
  bytes: Uint8Array;
  /** What the format could not carry, and what went amiss in playing. */
  warnings: string[];
}

/** Something that a viewer would notice. */
export interface Finding {
  /** Such as "hidden" or "pop". */
  kind: string;
  /** In seconds. */
  start: number;
  end: number;
  /** The name of the live camera. */
  camera: string;
  /** The figure at its worst. Angles are in radians. */
  value: number;
  /** What `value` measures. */
  measure: string;
  /** What usually fixes it. */
  advice: string;
}

const findingFields = fieldsOf(wasm, c.orb_finding_table());
const formats = new Choices<BakeFormat>(wasm, c.orb_bake_format_enum());
const bakes = new Table<BakeOptions>(wasm, c.orb_bake_table());
const outputAt = layout<OutputPath>(wasm, c.orb_channel_output_table());
const worldAt = layout<"axes">(wasm, c.orb_world_table());

// A struct that is passed by value is the callee's to overwrite, so each call gets a copy.
const nodeAt = (address: number) => wasm.copy(address, 8);
const poseAt = (address: number) => wasm.copy(address, 28);

/** Null for a null or stale handle. */
function nodeName(world: number, node: number): string | null {
  return c.orb_node_exists(world, nodeAt(node))
    ? wasm.text(c.orb_node_name(world, nodeAt(node)))
    : null;
}

function ownAxes(shot: number): number[] {
  const def = wasm.slot();
  c.orb_world_get_def(def, c.orb_shot_world(shot));
  return wasm.read(def + worldAt.axes, axesFloats);
}

/** What a shot holds in the module. The addresses of the set are 0 if it has none. */
interface Parts {
  shot: number;
  mesh: number;
  /** The bake through which the shot sees the mesh. */
  holder: number;
}

function dropScene(parts: Parts): void {
  c.orb_bake_destroy(parts.holder);
  parts.holder = 0;
}

function holdScene(parts: Parts): void {
  if (parts.mesh) {
    parts.holder = wasm.create((result) => c.web_shot_hold_scene(parts.shot, parts.mesh, result));
  }
}

// Made outside the class, since a closure that held the Shot would keep it from being collected.
const releaseOf = (parts: Parts) => () => {
  dropScene(parts);
  c.orb_shot_destroy(parts.shot);
  c.orb_mesh_destroy(parts.mesh);
};

function playToEnd(bake: number): void {
  for (let frames = c.orb_bake_frame_count(bake); frames > 0; --frames) {
    wasm.check(c.orb_bake_step(bake));
  }
}

function findingsOf(bake: number): Finding[] {
  playToEnd(bake);
  return Array.from({ length: c.orb_bake_finding_count(bake) }, (_, i) => {
    const at = c.orb_bake_finding_at(bake, i);
    const { kind, start, end, value } = Object.fromEntries(
      findingFields.map((field) => [field.name, readField(wasm, field, at)]),
    ) as Pick<Finding, "kind" | "start" | "end" | "value">;
    const camera = wasm.text(c.orb_bake_finding_camera(bake, i));
    const measure = wasm.text(c.orb_finding_measure(at));
    return { kind, start, end, camera, value, measure, advice: wasm.text(c.orb_finding_advice(at)) };
  });
}

function fileOf(bake: number, format: BakeFormat): Baked {
  const bytes = written((write) => {
    wasm.check(wasm.borrow(format, (text) => c.orb_bake_add_output(bake, text, write, 0)));
    playToEnd(bake);
  });
  const dropped = c.orb_bake_output_warning(bake, 0);
  const amiss = reported("", (def) => c.orb_bake_report(bake, def)).map(({ message }) => message);
  return { bytes, warnings: dropped ? [wasm.text(dropped), ...amiss] : amiss };
}

/** A shot file, playing. It starts on its first frame. */
export class Shot extends Handle {
  readonly warnings: readonly Diagnostic[];
  readonly #source: string | Uint8Array;
  readonly #name: string;
  readonly #parts: Parts;
  /** The floats of two orb_axes. Null when results need no converting. */
  readonly #axes: { own: number[]; wanted: number[] } | null;

  /** Throws a ShotError if the file has faults. */
  constructor(source: string | Uint8Array, settings: ShotOptions = {}) {
    const known = options(settings, "options", ["name", "axes", "scene"]);
    const { name: file = "", axes, scene } = known;
    const wanted = axes === undefined ? null : axesNumbers(wasm, axes);
    const kept = keep(source);
    const { address, diagnostics } = openShot(kept, file);
    const parts = { shot: address, mesh: 0, holder: 0 };
    super(wasm, "Shot", address, releaseOf(parts));
    this.#parts = parts;
    this.warnings = diagnostics;
    this.#source = kept;
    this.#name = file;
    const own = ownAxes(address);
    this.#axes = wanted?.some((item, i) => item !== own[i]) ? { own, wanted } : null;
    try {
      if (scene !== undefined) {
        parts.mesh = createMesh(wasm, scene, "scene.", (vertex) => this.#toOwnAxes(vertex));
        holdScene(parts);
      }
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  get fps(): number {
    return c.orb_shot_fps(this.address);
  }

  get duration(): number {
    return c.orb_shot_duration(this.address);
  }

  get time(): number {
    return c.orb_shot_time(this.address);
  }

  /** The names of all its nodes. */
  get nodes(): string[] {
    return this.#names(() => true);
  }

  /** The names of those that are cameras. */
  get cameras(): string[] {
    return wasm.borrow("camera", (type) =>
      this.#names((node) => c.orb_component_find(this.#world, node, type, wasm.slot()) === 0),
    );
  }

  get obstacles(): Obstacle[] {
    const obstacles: Obstacle[] = [];
    for (;;) {
      const [low, high, radius] = [wasm.slot(), wasm.slot(), wasm.slot()];
      if (c.orb_shot_get_obstacle(this.address, obstacles.length, low, high, radius) !== 0) {
        return obstacles;
      }
      const [a, b] = [low, high].map((corner) => wasm.read(this.#convertPoint(corner), 3));
      const turn = wasm.slot();
      c.orb_shot_obstacle_rotation(turn, this.address, obstacles.length);
      const isTurned = wasm.read(turn, 3).some((part) => part !== 0);
      obstacles.push({
        ...(isTurned && { rotation: wasm.read(this.#convertRotation(turn), 4) as Quat }),
        min: a.map((item, i) => Math.min(item, b[i])) as Vec3,
        max: a.map((item, i) => Math.max(item, b[i])) as Vec3,
        radius: wasm.floats[radius >>> 2],
      });
    }
  }

  /** Plays on to `time`, which may be past the duration. To go back, rewind first. */
  advanceTo(time: number): void {
    const status = c.orb_shot_advance_to(this.address, number(time, "time"));
    if (codes[status - 1] === "out-of-range") {
      const message = `time: ${time} is before the shot's time, ${this.time}; call rewind() first`;
      throw new OrbitalError("out-of-range", message, "time");
    }
    wasm.check(status);
  }

  step(dt: number): void {
    this.call(c.orb_shot_step, number(dt, "dt"));
  }

  rewind(): void {
    const { address } = this;
    dropScene(this.#parts);
    const status = c.orb_shot_rewind(address);
    holdScene(this.#parts);
    wasm.check(status);
  }

  /** What a channel shows now, and what happened on it in the last advance or step. */
  frame(channel = 0): Frame {
    const output = wasm.slot();
    const world = this.#world;
    wasm.checkFrame(c.orb_world_get_output(world, integer(channel, "channel", 0), output));
    this.#convertPose(output + outputAt.view + views.at["pose.position"]);
    this.#convertPoint(output + outputAt.view + views.at["pivot.point"]);
    return views.readFrame(output, outputAt, (node) => nodeName(world, node));
  }

  /** A node's pose in the world. Into other axes, its rotation is converted as a camera's is. */
  pose(node: string): Pose {
    const [found, pose] = [wasm.slot(), wasm.slot()];
    wasm.check(
      wasm.borrow(name(node, "node"), (text) => c.orb_node_find(this.#world, text, found)),
    );
    wasm.check(c.orb_node_get_pose(this.#world, found, pose));
    this.#convertPose(pose);
    return { position: wasm.read(pose, 3), rotation: wasm.read(pose + 12, 4) };
  }

  /** The bytes that `orbital bake` writes. It plays a copy from the start: this one stays put. */
  bake(format: BakeFormat, settings: BakeOptions = {}): Baked {
    const known = options(settings, "options", ["fps", "node", "channel"]);
    formats.value(format, "format");
    return this.#withBake(known, (bake) => fileOf(bake, format));
  }

  /** What `orbital review` finds, in the order that they start. It plays a copy too. */
  review(settings: Omit<BakeOptions, "node"> = {}): Finding[] {
    return this.#withBake(options(settings, "options", ["fps", "channel"]), findingsOf);
  }

  #withBake<Result>(settings: BakeOptions, use: (bake: number) => Result): Result {
    const { fps, node, channel = 0 } = settings;
    void this.address; // refuses a shot that was disposed of
    const how = { fps, channel: integer(channel, "channel", 0) };
    const chosen = node === undefined ? null : name(node, "node");
    // To the library, 0 means the shot's own.
    if (fps === 0) {
      throw wasm.refusal("out-of-range", "fps");
    }
    // The command's title is the file's name, less its folder and ending.
    const title = this.#name.replace(/^.*[/\\]/s, "").replace(/(.)\.[^.]*$/s, "$1");

    const copy = new Shot(this.#source);
    let bake = 0;
    try {
      const def = c.web_bake_set_scene(bakes.write(how, "options"), this.#parts.mesh);
      bake = wasm.borrow(chosen ?? title, (text) =>
        wasm.create((result) =>
          c.orb_bake_create(copy.address, chosen === null ? 0 : text, text, def, result),
        ),
      );
      return use(bake);
    } finally {
      c.orb_bake_destroy(bake);
      copy.dispose();
    }
  }

  get #world(): number {
    return c.orb_shot_world(this.address);
  }

  #names(wanted: (node: number) => boolean): string[] {
    const world = this.#world;
    return listIds((next, after) => c.orb_node_next(next, world, after))
      .filter((id) => wanted(idSlot(id)))
      .map((id) => wasm.text(c.orb_node_name(world, idSlot(id))));
  }

  #toOwnAxes(point: number): void {
    if (this.#axes) {
      const { own, wanted } = this.#axes;
      c.orb_axes_convert_point(point, wasm.copy(point, 12), wasm.slotOf(wanted), wasm.slotOf(own));
    }
  }

  /** Converts in place, and returns the address. */
  #convertPoint(point: number): number {
    if (this.#axes) {
      const { own, wanted } = this.#axes;
      c.orb_axes_convert_point(point, wasm.copy(point, 12), wasm.slotOf(own), wasm.slotOf(wanted));
    }
    return point;
  }

  #convertRotation(turn: number): number {
    if (this.#axes) {
      const { own, wanted } = this.#axes;
      c.orb_axes_convert_rotation(turn, wasm.copy(turn, 16), wasm.slotOf(own), wasm.slotOf(wanted));
    }
    return turn;
  }

  #convertPose(pose: number): void {
    if (this.#axes) {
      const { own, wanted } = this.#axes;
      c.orb_axes_convert_pose(pose, poseAt(pose), wasm.slotOf(own), wasm.slotOf(wanted));
    }
  }
}
