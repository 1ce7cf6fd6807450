// A world's nodes and components.
import { finite, finiteNumbers, flag, options, record, vector, wrongType } from "./check.js";
import { OrbitalError } from "./error.js";
import type { ComponentOptions, ComponentSettings, ComponentType } from "./generated/components.js";
import { Table } from "./settings.js";
import type { Options, Pose, QuatLike, Vec3, Vec3Like } from "./types.js";
import { checkFault, kindOf, type Edits, type Kind } from "./world-fields.js";
import { c, idAt, idSlot, listIds, wasm, type Id } from "./world-module.js";
import type { World } from "./world.js";

/** Relative to the parent. What is left out stays as it is, or for a new node has no effect. */
export interface Placement {
  position?: Vec3Like | undefined;
  /** A quaternion. */
  rotation?: QuatLike | undefined;
  scale?: Vec3Like | undefined;
}

export interface NodeOptions extends Placement {
  /** For `World.find`, and for a save. */
  name?: string | undefined;
  parent?: WorldNode | null | undefined;
}

/** A jolt, for a component that shakes. */
export interface Impulse {
  /** At first, and at `position`. Default 1. */
  trauma: number;
  /** Default 1. */
  duration: number;
  position: Vec3;
  /** From `position`. Default infinite: the same everywhere. */
  reach: number;
}

// In an orb_node_def, the transform follows an address and a handle.
const transformInDef = 12;
// An orb_target is a kind, a point, an address and a handle.
const targetBytes = 28;

const impulses = new Table<Impulse>(wasm, c.orb_impulse_table());
const isNode = (value: unknown): value is WorldNode => value instanceof WorldNode;

/** @internal The ten floats of an orb_transform. */
export function transformOf(given: Placement, was = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1]): number[] {
  const { position = was.slice(0, 3), rotation = was.slice(3, 7), scale = was.slice(7) } = given;
  const turn = finiteNumbers(vector(rotation, "rotation", 4), "rotation");
  if (!turn.some(Math.fround)) {
    throw new OrbitalError("out-of-range", "rotation must not be zero", "rotation");
  }
  return finiteNumbers(vector(position, "position", 3), "position").concat(
    turn,
    finiteNumbers(vector(scale, "scale", 3), "scale"),
  );
}

/** @internal Null stands for the null handle. */
export function idOf(world: World, node: unknown, name: string): Id | undefined {
  if (node !== null && !(isNode(node) && node.world === world)) {
    throw wrongType(name, "a node of this world", node);
  }
  return node?.id;
}

/** Something with a place in a world: a target that you move, or a camera that components move. */
export class WorldNode {
  /** @internal */
  readonly id: Id;
  readonly #components = new Map<string, unknown>();

  /** @internal */
  constructor(
    readonly world: World,
    id: Id,
    readonly name: string,
  ) {
    this.id = id;
  }

  /** @internal Vue leaves a tagged object out of its proxies, which private fields do not survive. */
  get [Symbol.toStringTag](): string {
    return "WorldNode";
  }

  /** False once it, or an ancestor, has been destroyed. */
  get exists(): boolean {
    return c.orb_node_exists(this.world.address, idSlot(this.id)) !== 0;
  }

  /** In the world, with corrections and shake, at the moment that the views show. */
  get pose(): Pose {
    const pose = wasm.slot();
    this.world.call(c.orb_node_get_drawn_pose, idSlot(this.id), pose);
    return { position: wasm.read(pose, 3), rotation: wasm.read(pose + 12, 4) };
  }

  /** To whatever follows it, the node moves there steadily through the next step. */
  move(to: Placement): void {
    this.#place(c.orb_node_set_transform, to);
  }

  /** A jump: the rigs and blends that follow the node go along. */
  teleport(to: Placement): void {
    this.#place(c.orb_node_teleport, to);
  }

  /** Its placement stays relative to the parent. Refuses a cycle. */
  setParent(parent: WorldNode | null): void {
    const id = idOf(this.world, parent, "parent");
    this.world.call(c.orb_node_set_parent, idSlot(this.id), idSlot(id));
  }

  /** A node runs only while it and its ancestors are enabled. */
  setEnabled(enabled: boolean): void {
    this.world.call(c.orb_node_set_enabled, idSlot(this.id), flag(enabled, "enabled"));
  }

  /** Gives it a component. It may have one of each type. */
  add<Type extends ComponentType>(
    type: Type,
    settings: ComponentOptions[Type] = {},
  ): Component<Type> {
    if (this.exists && this.#components.has(type)) {
      throw new OrbitalError("duplicate", `${type}: the node has one already; find() returns it`);
    }
    const component = new Component(this, type, settings);
    this.#components.set(type, component);
    this.world.revision++;
    return component;
  }

  find<Type extends ComponentType>(type: Type): Component<Type> | null {
    return (this.#components.get(kindOf(type).name) as Component<Type> | undefined) ?? null;
  }

  /** Destroys its components and descendants too. Whatever targets them goes idle. */
  destroy(): void {
    this.world.call(c.orb_node_destroy, idSlot(this.id));
    this.#components.clear();
  }

  /** @internal For a node that came from a file. */
  adoptComponents(): void {
    const { address } = this.world;
    const next = (result: number, after: number) =>
      c.orb_component_next(result, address, idSlot(this.id), after);
    for (const id of listIds(next)) {
      const type = wasm.text(c.orb_type_name(c.orb_component_get_type(address, idSlot(id))));
      this.#components.set(type, new Component(this, type as ComponentType, {}, id));
    }
  }

  /** @internal */
  forget(type: string): void {
    this.#components.delete(type);
  }

  #place(call: typeof c.orb_node_teleport, to: Placement): void {
    options(to, "placement", ["position", "rotation", "scale"]);
    const def = wasm.slot();
    this.world.call(c.orb_node_get_def, idSlot(this.id), def);
    const numbers = transformOf(to, wasm.read(def + transformInDef, 10));
    this.world.call(call, idSlot(this.id), wasm.slotOf(numbers));
  }
}

/** What a path follows: a node, a point (only `target` can), or nothing. */
type Tie = WorldNode | number[] | null;

/** A rig, an aim, a correction, a shake or a camera, on a node. */
export class Component<Type extends ComponentType = ComponentType> {
  readonly #kind: Kind;
  readonly #id: Id;
  /** @internal What it was added with. */
  given: { target?: unknown; recenter?: boolean; yaw?: number } = {};

  /** @internal With `existing`, it stands for a component that the world already has. */
  constructor(
    readonly node: WorldNode,
    readonly type: Type,
    settings: ComponentOptions[Type],
    existing?: Id,
  ) {
    const { world } = node;
    this.#kind = kindOf(type);
    if (existing) {
      this.#id = existing;
      return;
    }
    const { edits, ties } = this.#parse(settings);
    this.given = { ...settings };
    this.#id = this.#kind.withDef(edits, null, (def, size) => {
      const [nothing, made] = [wasm.slot(), wasm.slot()];
      c.orb_target_nothing(nothing);
      const create = (name: number) =>
        c.orb_component_create(world.address, idSlot(node.id), name, def, size, nothing, made);
      this.#check(wasm.borrow(type, create));
      return idAt(made);
    });
    try {
      ties.forEach(([path, tie]) => this.#tie(path, tie));
    } catch (error) {
      c.orb_component_destroy(world.address, idSlot(this.#id));
      throw error;
    }
  }

  /** @internal Vue leaves a tagged object out of its proxies, which private fields do not survive. */
  get [Symbol.toStringTag](): string {
    return "Component";
  }

  /** A copy, with the angles and distance that the player has given it. */
  get settings(): ComponentSettings[Type] {
    return this.#kind.read(this.#fill) as ComponentSettings[Type];
  }

  /** Changes these settings and no others. They jump at the next step's start. */
  set(settings: ComponentOptions[Type]): void {
    this.#change(c.orb_component_set, settings);
  }

  /** The same, but they move steadily through the next step. Use it to animate them. */
  steer(settings: ComponentOptions[Type]): void {
    this.#change(c.orb_component_steer, settings);
  }

  /** Changes any settings, and starts the rig anew. A camera on screen travels to its new place. */
  retune(settings: ComponentOptions[Type]): void {
    this.#change(c.orb_component_retune, settings);
    this.node.world.revision++;
  }

  /** The player's input, in radians. Refused by a type that takes none, as are the next two. */
  turn(yawDelta: number, pitchDelta: number): void {
    this.#call(
      c.orb_component_turn,
      finite(yawDelta, "yawDelta"),
      finite(pitchDelta, "pitchDelta"),
    );
  }

  /** Goes `delta` further from the target. */
  dolly(delta: number): void {
    this.#call(c.orb_component_dolly, finite(delta, "delta"));
  }

  addImpulse(impulse: Options<Impulse> = {}): void {
    this.#call(c.orb_component_add_impulse, impulses.write(impulse, "impulse"));
  }

  /** The next step lands on the goal. */
  reset(): void {
    this.node.world.call(c.orb_component_reset, idSlot(this.#id));
  }

  destroy(): void {
    this.node.world.call(c.orb_component_destroy, idSlot(this.#id));
    this.node.forget(this.type);
  }

  readonly #fill = (def: number, size: number): void =>
    this.node.world.call(c.orb_component_get_def, idSlot(this.#id), def, size);

  #check(status: number): void {
    checkFault(status, this.type, (fault) => c.orb_world_fault(fault, this.node.world.address));
  }

  #call<Rest extends number[]>(
    method: (world: number, component: number, ...rest: Rest) => number,
    ...rest: Rest
  ): void {
    this.#check(method(this.node.world.address, idSlot(this.#id), ...rest));
  }

  #parse(settings: object): { edits: Edits; ties: [string, Tie][] } {
    const { target } = record(settings, this.type);
    const edits = this.#kind.edits(settings, isNode);
    const ties = [...edits.ties] as [string, Tie][];
    if (target === null || isNode(target)) {
      ties.push(["target", target]);
    } else if ((target as { isObject3D?: boolean } | undefined)?.isObject3D) {
      throw new TypeError(
        "target must be a node, not an Object3D: a CameraSystem's track() gives one",
      );
    } else if (target !== undefined) {
      ties.push(["target", finiteNumbers(vector(target, "target", 3), "target")]);
    }
    ties.forEach(([path, tie]) => isNode(tie) && idOf(this.node.world, tie, path));
    return { edits, ties };
  }

  #tie(path: string, tie: Tie): void {
    if (Array.isArray(tie)) {
      const target = wasm.slot();
      c.orb_target_point(target, wasm.slotOf(tie));
      this.node.world.call(c.orb_component_set_target, idSlot(this.#id), target);
    } else {
      wasm.borrow(path, (at) => this.#call(c.orb_component_tie, at, idSlot(tie?.id)));
    }
  }

  /** Ties a path, and returns what puts back the tie that it had. */
  #retie(path: string, tie: Tie): () => void {
    const { world } = this.node;
    const slot = wasm.slot();
    wasm.borrow(path, (at) => this.#call(c.orb_component_get_tie, at, slot));
    const before = wasm.ints.slice(slot >>> 2, (slot + targetBytes) >>> 2);
    this.#tie(path, tie);
    return () => {
      // Untied first, since the old tie is refused if its node has been destroyed.
      this.#tie(path, null);
      const target = wasm.slot();
      wasm.ints.set(before, target >>> 2);
      const [field, index = 0] = path.split(/[[\]]/);
      const id = idSlot(this.#id);
      wasm.borrow(field, (name) =>
        path === "target"
          ? c.orb_component_set_target(world.address, id, target)
          : c.orb_component_set_field_target(world.address, id, name, Number(index), target),
      );
    };
  }

  #change(apply: typeof c.orb_component_set, settings: object): void {
    const { edits, ties } = this.#parse(settings);
    const undoings: (() => void)[] = [];
    try {
      // Ties go first, since they can be undone. One to an item that a list is about to gain waits.
      const waiting = ties.filter(([path, tie]) => {
        try {
          undoings.push(this.#retie(path, tie));
          return false;
        } catch (error) {
          if (error instanceof OrbitalError && error.code === "not-found") {
            return true;
          }
          throw error;
        }
      });
      if (edits.values.length + edits.lengths.length > 0 || ties.length === 0) {
        this.#kind.withDef(edits, this.#fill, (def, size) => this.#call(apply, def, size));
      }
      waiting.forEach(([path, tie]) => this.#tie(path, tie));
    } catch (error) {
      undoings.forEach((undo) => undo());
      throw error;
    }
  }
}
