// Ties a world to a three.js scene. It is handed its world, so that a page which imports only the
// controls does not download that module.
import { Quaternion, Raycaster, Vector3 } from "three";
import type { Camera, Mesh, Object3D, PerspectiveCamera } from "three";
import { finite, options, wrongType } from "./check.js";
import { checkFinite, isNested, isOrthographic } from "./three-link.js";
import type { Frame, Vec3, View } from "./types.js";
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

function placementOf(object: Object3D): Placement {
  const [position, rotation] = [new Vector3(), new Quaternion()];
  object.updateWorldMatrix(true, false);
  object.matrixWorld.decompose(position, rotation, new Vector3());
  checkFinite(position, `${object.name || object.type}.position`);
  // An object that is scaled to nothing has no rotation.
  return object.matrixWorld.determinant() ? { position, rotation } : { position };
}

/** Lets a world's components follow your objects, avoid your meshes, and drive your camera. */
export class CameraSystem {
  /** Collision meets every mesh under these, hidden or not, unless it is tracked. Change it freely. */
  obstacles: Object3D[];
  readonly #channel: number;
  readonly #tracked = new Map<Object3D, WorldNode>();
  readonly #rays = new Raycaster();
  /** Gathered for the first cast of each update. */
  #meshes: Object3D[] | null = null;
  #casting = false;
  #fitted = "";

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

  /** The node that goes wherever the object does, to use as a target. Destroy it to stop. */
  track(object: Object3D): WorldNode {
    let node = this.#tracked.get(checkObject(object, "object"));
    if (!node?.exists) {
      node = this.world.addNode({ name: object.name, ...placementOf(object) });
      this.#tracked.set(object, node);
    }
    return node;
  }

  /** The object has jumped to where it is: what follows it goes along, and does not swoop. */
  teleport(object: Object3D): void {
    this.track(object).teleport(placementOf(object));
  }

  /** Reads the objects, steps the world by `dt` seconds, and writes the camera. */
  update(dt: number): Frame<WorldNode> {
    const { world, camera } = this;
    // A page's first frame may come with a slightly negative time.
    const seconds = Math.max(finite(dt, "dt"), 0);
    checkObstacles(this.obstacles);
    this.#tracked.forEach((node, object) => node.exists || this.#tracked.delete(object));
    // Every object is checked before any node is moved.
    const moves = [...this.#tracked].map(([object, node]) => [node, placementOf(object)] as const);
    moves.forEach(([node, placement]) => node.move(placement));
    if (!this.#casting && this.obstacles.length > 0) {
      this.#startCasting();
    }
    const aspect = isOrthographic(camera)
      ? Math.abs((camera.right - camera.left) / (camera.top - camera.bottom))
      : (camera as PerspectiveCamera).aspect;
    const fitted = `${aspect} ${world.revision}`;
    if (fitted !== this.#fitted && aspect > 1e-4 && aspect < 1e4) {
      for (const offered of world.nodes.map((node) => node.find("camera"))) {
        if (offered?.settings.channel === this.#channel) {
          offered.set({ aspect });
        }
      }
      this.#fitted = fitted;
    }
    this.#meshes = null;
    world.step(seconds);
    const frame = world.frame(this.#channel);
    if (frame.live) {
      this.#show(frame.view);
    }
    return frame;
  }

  #startCasting(): void {
    this.world.setCaster({ cast: (from, to) => this.#cast(from, to), raysOnly: true });
    this.#casting = true;
  }

  #cast(from: Vec3, to: Vec3): number {
    const { ray } = this.#rays;
    ray.origin.fromArray(from);
    const length = (this.#rays.far = ray.direction.fromArray(to).sub(ray.origin).length());
    ray.direction.normalize();
    this.#rays.layers.enableAll();
    if (!this.#meshes) {
      const meshes: Object3D[] = (this.#meshes = []);
      const gather = (object: Object3D): void => {
        if (!this.#tracked.has(object) && object !== this.camera) {
          meshes.push(...((object as Mesh).isMesh ? [object] : []));
          object.children.forEach(gather);
        }
      };
      for (const object of this.obstacles) {
        object.updateWorldMatrix(true, true);
        gather(object);
      }
    }
    const [hit] = length > 0 ? this.#rays.intersectObjects(this.#meshes, false) : [];
    return hit ? hit.distance / length : 1;
  }

  #show({ position, rotation, lens }: View): void {
    const camera = this.camera as PerspectiveCamera;
    camera.position.fromArray(position);
    camera.quaternion.fromArray(rotation);
    if (isNested(camera)) {
      camera.parent!.worldToLocal(camera.position);
      camera.quaternion.premultiply(camera.parent!.getWorldQuaternion(new Quaternion()).invert());
    }
    camera.near = lens.nearClip;
    camera.far = lens.farClip;
    const flat = isOrthographic(this.camera) && this.camera;
    if (flat) {
      flat.zoom = Math.abs(flat.top - flat.bottom) / lens.orthoHeight;
    } else {
      camera.fov = (lens.fov * 180) / Math.PI;
    }
    const alike = !!flat === (lens.projection === "orthographic") && (flat || lens.flatness === 0);
    if (alike && lens.farClip < Infinity && !lens.shift) {
      camera.updateProjectionMatrix();
    } else {
      // A lens that this class of camera cannot describe.
      camera.projectionMatrix.fromArray(this.world.projection(lens, depthOf(camera)));
      camera.projectionMatrixInverse.copy(camera.projectionMatrix).invert();
    }
  }
}
