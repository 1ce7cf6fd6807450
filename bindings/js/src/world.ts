import {
  checkRange,
  finite,
  finiteNumbers,
  flag,
  integer,
  number,
  options,
  string,
  vector,
  wrongType,
} from "./check.js";
import type { Rule } from "./director.js";
import { codes, OrbitalError } from "./error.js";
import type { ComponentType } from "./generated/components.js";
import { Handle } from "./handle.js";
import { layout, Table } from "./settings.js";
import { keep, openShot, type Diagnostic } from "./shot-file.js";
import { Obstacles } from "./three-obstacles.js";
import type { AxesLike, Frame, Lens, Options, Vec3, Vec3Like } from "./types.js";
import type { OutputPath } from "./view.js";
import { checkFault, typeNames } from "./world-fields.js";
import { c, idAt, idSlot, listIds, views, wasm, withCallbacks } from "./world-module.js";
import type { Callbacks, Id } from "./world-module.js";
import { idOf, transformOf, WorldNode, type NodeOptions } from "./world-node.js";

export interface WorldOptions {
  axes?: AxesLike | undefined;
  /** For `advance`. Default 1/60. */
  fixedStep?: number | undefined;
  /** In one `advance`, which drops any time beyond them. Default 16. */
  maxSteps?: number | undefined;
}

/** How collision asks about your scene. It must not use the world that is asking. */
export interface Caster {
  /**
   * The fraction of the way at which a sphere first touches something: 1 or more if it never does,
   * and 0 if it starts inside. Leave out the subject's own body.
   */
  cast(from: Vec3, to: Vec3, radius: number): number;
  /** `radius` is then always 0, and the camera keeps its margins along the line only. */
  raysOnly?: boolean | undefined;
}

const worlds = new Table<WorldOptions>(wasm, c.orb_world_table());
const worldAt = layout<"axes.forward">(wasm, c.orb_world_table());
const rules = new Table<Rule>(wasm, c.orb_rule_table());
const outputAt = layout<OutputPath | "aim.origin" | "aim.direction">(wasm, c.orb_channel_output_table());

// Below ORB_MAX_CHANNELS.
const channelOf = (channel: unknown) => integer(channel, "channel", 0, 63);
const ruleOrNull = (rule?: Options<Rule>) => (rule === undefined ? 0 : rules.write(rule, "rule"));

/** What `fromShot` gives the constructor in place of options. */
class Opened {
  constructor(readonly shot: number) {}
}

// Made outside the class, since a closure that held the World would keep it from being collected.
const releaseOf = (shot: number) => (shot ? () => c.orb_shot_destroy(shot) : c.orb_world_destroy);

function createWorld(settings: WorldOptions): number {
  integer(settings?.maxSteps ?? 1, "maxSteps", 1);
  const def = worlds.write(settings, "options");
  return wasm.create((result) => c.orb_world_create(def, result));
}

/**
 * Nodes, with components that place them, aim them, keep them out of walls and offer them as cameras.
 * Each frame, move your targets, step it, and draw from `frame()`.
 */
export class World extends Handle {
  /** The name of every type of component. */
  static readonly types = Object.freeze(typeNames) as readonly ComponentType[];

  /** @internal Counts the components that were added or retuned. */
  revision = 0;
  /** @internal Whether a node with no rotation does. */
  readonly facesMinusZ: boolean;
  readonly #nodes = new Map<number, WorldNode>();
  /** The orb_shot that owns it, or 0. */
  readonly #shot: number;
  #warnings: readonly Diagnostic[] = [];
  #renamed = 0;
  #caster: Caster | null = null;
  #stepping = false;
  #casting = false;

  constructor(settings: WorldOptions = {}) {
    const shot = settings instanceof Opened ? settings.shot : 0;
    super(wasm, "World", shot ? c.orb_shot_world(shot) : createWorld(settings), releaseOf(shot));
    this.#shot = shot;
    const def = wasm.slot();
    c.orb_world_get_def(def, this.address);
    this.facesMinusZ = wasm.read(def + worldAt["axes.forward"], 3)[2] === -1;
  }

  /**
   * The world of a shot file, or of what `save()` gave. `step` plays its keys and sequence too, and its
   * obstacles are the caster until you set another. Throws a ShotError if the file has faults.
   */
  static fromShot(source: string | Uint8Array, settings: { name?: string | undefined } = {}): World {
    const { name = "" } = options(settings, "options", ["name"]);
    const { address, diagnostics } = openShot(keep(source), name);
    const world = new World(new Opened(address) as WorldOptions);
    world.#warnings = diagnostics;
    for (const id of listIds((next, after) => c.orb_node_next(next, world.address, after))) {
      const node = new WorldNode(world, id, wasm.text(c.orb_node_name(world.address, idSlot(id))));
      node.adoptComponents();
      world.#nodes.set(id[0], node);
    }
    return world;
  }

  /** Those of the file that it was made from. */
  get warnings(): readonly Diagnostic[] {
    return this.#warnings;
  }

  /**
   * A shot file from which `fromShot` resumes bit for bit, even in the middle of a blend. Your caster is
   * not in it. A node with no name, or with that of an earlier one, is given a name with a number.
   */
  save(): string {
    this.#checkNotStepping("save()");
    const [text, { address }] = [wasm.slot(), this];
    wasm.check(this.#shot ? c.orb_shot_save(this.#shot, text) : c.orb_world_save(address, text));
    try {
      return wasm.text(wasm.int(text));
    } finally {
      c.orb_text_release(text);
    }
  }

  /** @internal */
  override get address(): number {
    if (this.#casting) {
      throw new OrbitalError("busy", "a caster must not use the world that is asking");
    }
    return super.address;
  }

  override dispose(): void {
    this.#checkNotStepping("dispose()");
    super.dispose();
  }

  addNode(settings: NodeOptions = {}): WorldNode {
    const known = ["name", "parent", "position", "rotation", "scale"];
    const { name = "", parent = null } = options(settings, "options", known);
    string(name, "name");
    const transform = transformOf(settings);
    if (idOf(this, parent, "parent") && !parent!.exists) {
      throw wasm.refusal("stale-handle", "parent");
    }
    const node = new WorldNode(this, this.#createNode(name), name);
    node.setParent(parent);
    this.call(c.orb_node_teleport, idSlot(node.id), wasm.slotOf(transform));
    this.#nodes.set(node.id[0], node);
    return node;
  }

  get nodes(): WorldNode[] {
    return [...this.#nodes.values()].filter((node) => node.exists);
  }

  /** The first node with that name. */
  find(name: string): WorldNode | null {
    string(name, "name");
    return this.nodes.find((node) => node.name === name) ?? null;
  }

  /** Null is an empty scene. If it throws, the step is finished without it, and then throws. */
  setCaster(caster: Caster | null): void {
    if (caster !== null && typeof caster?.cast !== "function") {
      throw wrongType("caster", "an object with a cast function, or null", caster);
    }
    const raysOnly = flag(caster?.raysOnly ?? false, "caster.raysOnly");
    c.web_world_set_caster(this.address, Number(caster !== null), raysOnly);
    this.#caster = caster;
  }

  /** Chooses each live camera, runs the rigs, blends, and finishes the views. */
  step(dt: number): void {
    this.#run(this.#shot ? (_, time) => c.orb_shot_step(this.#shot, time) : c.orb_world_step, dt);
  }

  /**
   * Runs the whole fixed steps that `dt` completes, with `beforeStep` ahead of each. Views and poses
   * then lie between the last two steps, so that nothing jitters at any frame rate. A shot's keys and
   * sequence stand still.
   */
  advance(dt: number, beforeStep?: (dt: number) => void): void {
    if (beforeStep !== undefined && typeof beforeStep !== "function") {
      throw wrongType("beforeStep", "a function", beforeStep);
    }
    this.#run(c.web_world_advance, dt, beforeStep);
  }

  /** What a channel shows. */
  frame(channel = 0): Frame<WorldNode> {
    const output = wasm.slot();
    wasm.checkFrame(c.orb_world_get_output(this.address, channelOf(channel), output));
    return views.readFrame(output, outputAt, (address) => {
      const [index, generation] = idAt(address);
      const node = this.#nodes.get(index);
      return node?.id[1] === generation ? node : null;
    });
  }

  /**
   * Where a channel's crosshair points, without shake or a lean. The ray starts beside the hero, so it
   * misses whatever is between him and the camera.
   */
  aim(channel = 0): { origin: Vec3; direction: Vec3 } {
    const output = wasm.slot();
    wasm.checkFrame(c.orb_world_get_output(this.address, channelOf(channel), output));
    return {
      origin: wasm.read(output + outputAt["aim.origin"], 3),
      direction: wasm.read(output + outputAt["aim.direction"], 3),
    };
  }

  /** Turns the look that a channel's "third-person" cameras share: to the left, and down. */
  turn(yaw: number, pitch: number, channel = 0): void {
    const angles = [finite(yaw, "yaw"), finite(pitch, "pitch")] as const;
    const status = c.orb_world_turn(this.address, channelOf(channel), ...angles);
    checkFault(status, "turn", (fault) => c.orb_world_fault(fault, this.address));
  }

  /**
   * For slow motion, or with 0 a pause. Steps still take real time, and so do the look, collision and
   * blends with `realTime`. Default 1.
   */
  get timeScale(): number {
    return c.orb_world_time_scale(this.address);
  }

  set timeScale(scale: number) {
    checkRange(finite(scale, "timeScale") >= 0, "timeScale", "not be negative");
    this.call(c.orb_world_set_time_scale, scale);
  }

  /** True when further steps would change nothing. */
  get atRest(): boolean {
    return c.orb_world_at_rest(this.address) !== 0;
  }

  /** For a respawn: in the next step every component lands on its goal, and every channel cuts. */
  reset(): void {
    c.orb_world_reset(this.address);
  }

  /** Adds to every position that it holds, for a game that moves its origin. It is no motion. */
  shift(by: Vec3Like): void {
    const status = c.orb_world_shift(
      this.address,
      wasm.slotOf(finiteNumbers(vector(by, "by", 3), "by")),
    );
    checkFault(status, "shift", (fault) => c.orb_world_fault(fault, this.address));
  }

  /** How to get from one camera to another. Null means any camera. */
  setRule(from: WorldNode | null, to: WorldNode | null, rule: Options<Rule>): void {
    const def = rules.write(rule, "rule");
    this.call(c.orb_world_set_rule, this.#node(from, "from"), this.#node(to, "to"), def);
  }

  removeRule(from: WorldNode | null, to: WorldNode | null): void {
    this.call(c.orb_world_remove_rule, this.#node(from, "from"), this.#node(to, "to"));
  }

  /** Adds to a camera's priority on behalf of `source`, replacing its earlier amount. */
  setInfluence(camera: WorldNode, source: number, amount: number): void {
    const cause = integer(source, "source", 0, 2 ** 32 - 1);
    this.call(c.orb_world_set_influence, this.#camera(camera), cause, integer(amount, "amount"));
  }

  /** Makes a camera live whatever the priorities, or with null hands back to them. */
  order(camera: WorldNode | null, rule?: Options<Rule>, channel = 0): void {
    const def = ruleOrNull(rule);
    this.call(c.orb_world_order, channelOf(channel), this.#camera(camera), def);
  }

  /** The camera's next view will be somewhere else: travel there instead of jumping. */
  travel(camera: WorldNode, rule?: Options<Rule>): void {
    const def = ruleOrNull(rule);
    this.call(c.orb_world_travel, this.#camera(camera), def);
  }

  /** The next step lands on the live camera. */
  cut(channel = 0): void {
    this.call(c.orb_world_cut, channelOf(channel));
  }

  /** @internal `depth` is an orb_depth_range. */
  projection(lens: Lens, depth: number): number[] {
    const matrix = wasm.slot();
    wasm.check(c.orb_projection_matrix(views.lenses.write(lens, "lens"), depth, 0, matrix));
    return wasm.read(matrix, 16);
  }

  /** @internal For a CameraSystem. It is made here so that a page with only the controls is spared it. */
  makeObstacles(): Obstacles {
    return new Obstacles();
  }

  /** In the library, and so in a save, no two nodes share a name. */
  #createNode(label: string): Id {
    for (let name = label; ; name = `${++this.#renamed}: ${label}`) {
      const made = wasm.slot();
      const status = wasm.borrow(name, (text) => c.web_node_create(this.address, text, made));
      if (codes[status - 1] !== "duplicate") {
        wasm.check(status);
        return idAt(made);
      }
    }
  }

  #node(node: WorldNode | null, name: string): number {
    return idSlot(idOf(this, node, name));
  }

  #camera(node: WorldNode | null): number {
    const slot = this.#node(node, "camera");
    if (node?.exists && !node.find("camera")) {
      throw new OrbitalError(
        "not-found",
        'camera must be a node with a "camera" component',
        "camera",
      );
    }
    return slot;
  }

  #checkNotStepping(call: string): void {
    if (this.#stepping) {
      throw new OrbitalError("busy", `${call} must wait until the world's step is over`);
    }
  }

  #run(step: typeof c.orb_world_step, dt: number, beforeStep?: (dt: number) => void): void {
    this.#checkNotStepping("a step");
    checkRange(finite(dt, "dt") >= 0, "dt", "not be negative");
    const { address } = this;
    const thrown: unknown[] = [];
    const guarded = (call: () => number): number => {
      try {
        return thrown.length > 0 ? NaN : call();
      } catch (error) {
        thrown.push(error);
        return NaN;
      } finally {
        this.#casting = false;
      }
    };
    const callbacks: Callbacks = {
      cast: (from, to, radius) =>
        guarded(() => {
          this.#casting = true;
          const share = this.#caster!.cast(wasm.read(from, 3), wasm.read(to, 3), radius);
          return number(share, "the result of caster.cast");
        }),
      beforeStep: (seconds) => guarded(() => (beforeStep?.(seconds), 0)),
    };
    this.#stepping = true;
    try {
      wasm.check(withCallbacks(callbacks, () => step(address, dt)));
    } finally {
      this.#stepping = false;
    }
    if (thrown.length > 0) {
      throw thrown[0];
    }
  }
}
