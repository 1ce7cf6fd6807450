// Ties a world to a three.js scene. It is handed its world, so that a page which imports only the
// controls does not download that module.
import { Quaternion, Vector3 } from "three";
import type { Camera, Object3D, PerspectiveCamera } from "three";
import { finite, options, wrongType } from "./check.js";
import { checkFinite, isNested, isOrthographic } from "./three-link.js";
import type { Obstacles } from "./three-obstacles.js";
import type { Frame, Lens, View } from "./types.js";
import type { Placement, WorldNode } from "./world-node.js";
import type { World } from "./world.js";

export interface CameraSystemOptions {
  /** What collision keeps the camera out of. Without it, the world keeps the caster that it has. */
  obstacles?: Object3D[] | undefined;
  /** Which of the world's channels the camera shows. Default 0. */
  channel?: number | undefined;
}

// three.js's WebGPUCoordinateSystem, and the orb_depth_range values that it and the others need.
const webGpu = 2001;
const depthOf = (camera: Camera) =>
  (camera as { reversedDepth?: boolean }).reversedDepth
    ? 2
    : camera.coordinateSystem === webGpu
      ? 1
      : 0;

// Stands for no far plane. With Infinity, three.js's matrices and depth shaders give NaN.
const furthest = 1e15;

const aspectOf = (camera: Camera) =>
  isOrthographic(camera)
    ? Math.abs((camera.right - camera.left) / (camera.top - camera.bottom))
    : (camera as PerspectiveCamera).aspect;
const isUsable = (aspect: number) => aspect > 1e-4 && aspect < 1e4;

function checkObject(object: Object3D, name: string): Object3D {
  if (!object?.isObject3D) {
    throw wrongType(name, "an Object3D", object);
  }
  return object;
}

function checkObstacles(obstacles: Object3D[]): void {
  if (!Array.isArray(obstacles)) {
    throw wrongType("obstacles", "an array", obstacles);
  }
  obstacles.forEach((object, i) => object?.isObject3D || checkObject(object, `obstacles[${i}]`));
}

function placementOf(object: Object3D, world: World): Placement {
  const [position, rotation] = [new Vector3(), new Quaternion()];
  // The third argument makes three.js heed a `matrix` that was set by hand.
  (object.updateWorldMatrix as (...flags: boolean[]) => void).call(object, true, false, true);
  object.matrixWorld.decompose(position, rotation, new Vector3());
  checkFinite(position, `${object.name || object.type}.position`);
  // In three.js only cameras and lights face -Z. Other objects face +Z, as lookAt() turns them.
  if (world.facesMinusZ && !("isCamera" in object || "isLight" in object)) {
    rotation.multiply(new Quaternion(0, 1, 0, 0));
  }
  // An object that is scaled to nothing has no rotation.
  return object.matrixWorld.determinant() ? { position, rotation } : { position };
}

// A yaw of 0 is in front of an object that faces +Z, and from there an orbit never swings round.
function startBehind(node: WorldNode, placements: Map<unknown, Placement>): void {
  for (const rig of [node.find("dynamic-orbit"), node.find("third-person")]) {
    const rotation = placements.get(rig?.given.target ?? node.find("camera")?.given.target)?.rotation;
    if (rig?.given.recenter && rig.given.yaw === undefined && rotation && node.world.facesMinusZ) {
      const back = new Vector3(0, 0, 1).applyQuaternion(rotation as Quaternion);
      rig.given.yaw = Math.atan2(back.x, back.z);
      rig.set({ yaw: rig.settings.yaw + rig.given.yaw });
    }
  }
}

/** Lets a world's components follow your objects, avoid your meshes, and drive your camera. */
export class CameraSystem {
  /** Collision meets every visible mesh under these, but for tracked bodies. Change it freely. */
  obstacles: Object3D[];
  readonly #channel: number;
  readonly #tracked = new Map<Object3D, WorldNode>();
  #caster: Obstacles | undefined;
  /** The camera whose updateProjectionMatrix has been replaced. */
  #patched: Partial<PerspectiveCamera> | undefined;
  #fitted = "";
  #started = -1;

  constructor(
    readonly world: World,
    /** It takes the view's pose and lens, and gives the world's cameras its aspect. */
    public camera: Camera,
    settings: CameraSystemOptions = {},
  ) {
    if (typeof world?.addNode !== "function") {
      throw wrongType("world", "a World", world);
    }
    checkObject(camera, "camera");
    const { obstacles, channel = 0 } = options(settings, "options", ["obstacles", "channel"]);
    checkObstacles(obstacles === undefined ? [] : obstacles);
    world.frame(channel);
    this.#channel = channel;
    this.obstacles = obstacles ?? [];
    if (obstacles) {
      this.#startCasting();
    }
  }

  /** @internal Vue leaves a tagged object out of its proxies, which private fields do not survive. */
  get [Symbol.toStringTag](): string {
    return "CameraSystem";
  }

  /**
   * The node that goes wherever the object does, to use as a target. Destroy it to stop. In a world
   * that was made from a file, pass the node that stands for the object.
   */
  track(object: Object3D, node?: WorldNode): WorldNode {
    const known = this.#tracked.get(checkObject(object, "object"));
    if (node === undefined) {
      const { world } = this;
      node = known?.exists ? known : world.addNode({ name: object.name, ...placementOf(object, world) });
    } else if (node?.world === this.world) {
      node.setParent(null);
    } else {
      throw wrongType("node", "a node of this world", node);
    }
    this.#tracked.set(object, node);
    return node;
  }

  /** The object has jumped to where it is: what follows it goes along, and does not swoop. */
  teleport(object: Object3D): void {
    this.track(object).teleport(placementOf(object, this.world));
  }

  /** Reads the objects, steps the world by `dt` seconds, and writes the camera. */
  update(dt: number): Frame<WorldNode> {
    const { world, camera } = this;
    // A page's first frame may come with a slightly negative time.
    const seconds = Math.max(finite(dt, "dt"), 0);
    checkObstacles(this.obstacles);
    this.#tracked.forEach((node, object) => node.exists || this.#tracked.delete(object));
    // Every object is checked before any node is moved.
    const moves = [...this.#tracked].map(
      ([object, node]) => [node, placementOf(object, world)] as const,
    );
    moves.forEach(([node, placement]) => node.move(placement));
    if (!this.#caster && this.obstacles.length > 0) {
      this.#startCasting();
    }
    const aspect = aspectOf(camera);
    const fitted = `${aspect} ${world.revision}`;
    if (fitted !== this.#fitted && isUsable(aspect)) {
      for (const offered of world.nodes.map((node) => node.find("camera"))) {
        if (offered?.settings.channel === this.#channel) {
          offered.set({ aspect });
        }
      }
      this.#fitted = fitted;
    }
    if (world.revision !== this.#started) {
      const placements = new Map(moves);
      world.nodes.forEach((node) => startBehind(node, placements));
      this.#started = world.revision;
    }
    this.#caster?.watch(this.obstacles, [...this.#tracked.keys()], camera);
    world.step(seconds);
    const frame = world.frame(this.#channel);
    if (frame.live) {
      this.#show(frame.view);
    }
    return frame;
  }

  /**
   * Until the next update, lets the camera work out its own projection again. Call it before other
   * code takes the camera over from a lens that is shifted, or is not of the camera's kind.
   */
  release(): void {
    delete this.#patched?.updateProjectionMatrix;
    this.#patched = undefined;
  }

  #startCasting(): void {
    this.world.setCaster((this.#caster = this.world.makeObstacles()));
  }

  #show({ position, rotation, lens }: View): void {
    const camera = this.camera as PerspectiveCamera;
    camera.position.fromArray(position);
    camera.quaternion.fromArray(rotation);
    if (isNested(camera)) {
      camera.parent!.worldToLocal(camera.position);
      camera.quaternion.premultiply(camera.parent!.getWorldQuaternion(new Quaternion()).invert());
    }
    this.#showLens(lens);
  }

  #showLens(lens: Lens): void {
    const camera = this.camera as PerspectiveCamera;
    camera.near = lens.nearClip;
    camera.far = Math.min(lens.farClip, furthest);
    const flat = isOrthographic(this.camera) && this.camera;
    if (flat) {
      flat.zoom = Math.abs(flat.top - flat.bottom) / lens.orthoHeight;
    } else {
      camera.fov = (lens.fov * 180) / Math.PI;
      camera.zoom = 1;
    }
    this.release();
    const alike = !!flat === (lens.projection === "orthographic") && (flat || lens.flatness === 0);
    if (!alike || lens.shift) {
      // This class of camera cannot describe the lens. Renderers and resize handlers call its method too.
      this.#patched = camera;
      camera.updateProjectionMatrix = () => {
        const aspect = isUsable(aspectOf(camera)) ? aspectOf(camera) : lens.aspect;
        camera.projectionMatrix.fromArray(this.world.projection({ ...lens, aspect }, depthOf(camera)));
        camera.projectionMatrixInverse.copy(camera.projectionMatrix).invert();
      };
    }
    camera.updateProjectionMatrix();
  }
}
