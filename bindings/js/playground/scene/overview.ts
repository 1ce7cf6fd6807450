// The view from outside, which the visitor steers.
import { OrbitControls } from "orbital-camera/three";
import * as THREE from "three";
import { render } from "./renderer.js";
import type { FilmSet } from "./set.js";
import { Sketch } from "./sketch.js";
import type { Trail } from "./trails.js";

/** In glTF's axes, and with a shot file's angles and lens. */
export interface Viewpoint {
  position: number[];
  yaw: number;
  pitch: number;
  lens: object;
}

const fov = 35;
// How near to the picture's edge a framed scene comes.
const edge = 0.84;
const [keyTurn, keyZoom] = [Math.PI / 18, 1.15];

export class Overview {
  #camera: THREE.PerspectiveCamera | THREE.OrthographicCamera = new THREE.PerspectiveCamera(fov);
  #controls: OrbitControls | undefined;
  /** What it last framed. */
  #framed = new THREE.Sphere();
  #isSteered = false;

  constructor(
    readonly canvas: HTMLCanvasElement,
    readonly redraw: () => void,
  ) {}

  /** Frames the set if it has left the view that was made for the last one. */
  follow(set: FilmSet): void {
    const { center, radius } = set.bounds.getBoundingSphere(new THREE.Sphere());
    const framed = this.#framed;
    const hasLeft = this.#isSteered
      ? center.distanceTo(framed.center) + radius > 8 * framed.radius
      : this.#reach(set.points) > 1;
    const hasShrunk = radius < framed.radius / 8 && !this.#isSteered;
    const isFlat = this.#camera instanceof THREE.OrthographicCamera;
    if (hasLeft || hasShrunk || isFlat !== (set.flat !== null)) {
      this.frame(set);
    }
  }

  /** For a pane that has changed its shape. */
  refit(set: FilmSet): void {
    if (!this.#isSteered) {
      this.frame(set);
    }
  }

  frame({ bounds, points, flat, unit }: FilmSet): void {
    const { center, radius: least } = bounds.getBoundingSphere(this.#framed);
    const radius = least > 0 ? least : 4 * unit;
    this.#controls?.dispose();
    const camera = flat
      ? new THREE.OrthographicCamera(-1, 1, radius, -radius)
      : new THREE.PerspectiveCamera(fov);
    this.#camera = camera;
    const back = flat
      ? new THREE.Vector3(0, 0, 1).applyQuaternion(flat)
      : new THREE.Vector3(1, 0.75, 0.62);
    camera.position.copy(back.setLength(4 * radius)).add(center);
    camera.lookAt(center);

    // A path leaves the corners of its box empty, so close in until it nears the picture's edge.
    for (let attempt = 0; attempt < 6 && least > 0; ++attempt) {
      this.#fitLens(camera.position.distanceTo(center));
      const closer = Math.sqrt(Math.max(this.#reach(points) / edge, 0.5));
      const distance = Math.max(1.5 * radius, closer * camera.position.distanceTo(center));
      flat ? (camera.zoom /= closer) : camera.position.copy(back.setLength(distance)).add(center);
    }

    const controls = (this.#controls = new OrbitControls(camera, this.canvas));
    controls.target.copy(center);
    if (flat) {
      controls.enableRotate = false;
      controls.mouseButtons.LEFT = THREE.MOUSE.PAN;
      controls.touches.ONE = THREE.TOUCH.PAN;
    }
    controls.update(0);
    controls.addEventListener("change", this.redraw);
    controls.addEventListener("start", () => (this.#isSteered = true));
    this.#isSteered = false;
    this.redraw();
  }

  /** How far from the picture's centre the furthest point is, where 1 is its edge. */
  #reach(points: THREE.Vector3[]): number {
    return points.reduce((most, point) => {
      const { x, y } = point.clone().project(this.#camera);
      return Math.max(most, Math.abs(x), Math.abs(y));
    }, 0);
  }

  #fitLens(distance: number): void {
    const camera = this.#camera;
    const { clientWidth, clientHeight } = this.canvas;
    const aspect = clientWidth && clientHeight ? clientWidth / clientHeight : 1;
    Object.assign(camera, { near: distance / 50, far: distance * 50 + 4 * this.#framed.radius });
    if (camera instanceof THREE.PerspectiveCamera) {
      camera.aspect = aspect;
    } else {
      Object.assign(camera, { left: -aspect * camera.top, right: aspect * camera.top });
    }
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }

  /** Arrows go round, or with Shift slide; plus and minus zoom. Returns whether it took the key. */
  steer({ key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
    const [camera, controls] = [this.#camera, this.#controls];
    const right = Number(key === "ArrowRight") - Number(key === "ArrowLeft");
    const up = Number(key === "ArrowUp") - Number(key === "ArrowDown");
    const zoom = keyZoom ** (Number(key === "+" || key === "=") - Number(key === "-"));
    if (!controls || ctrlKey || metaKey || altKey || (right === 0 && up === 0 && zoom === 1)) {
      return false;
    }
    const isFlat = camera instanceof THREE.OrthographicCamera;
    const offset = new THREE.Spherical().setFromVector3(
      camera.position.clone().sub(controls.target),
    );
    if (shiftKey || isFlat) {
      const step = new THREE.Vector3(right, up, 0).applyQuaternion(camera.quaternion);
      controls.target.addScaledVector(step, offset.radius / 30 / camera.zoom);
    } else {
      offset.theta += right * keyTurn;
      offset.phi = THREE.MathUtils.clamp(offset.phi - up * keyTurn, 0.01, Math.PI - 0.01);
    }
    isFlat ? (camera.zoom *= zoom) : (offset.radius /= zoom);
    camera.position.setFromSpherical(offset).add(controls.target);
    camera.lookAt(controls.target);
    controls.update(0);
    this.#isSteered = true;
    this.redraw();
    return true;
  }

  /** Asking for it counts as steering, so that the key which follows does not move the view. */
  takeViewpoint(): Viewpoint {
    const camera = this.#camera;
    const { x, y, z } = camera.getWorldDirection(new THREE.Vector3());
    this.#isSteered = true;
    this.#framed.expandByPoint(camera.position);
    return {
      position: camera.position.toArray(),
      yaw: THREE.MathUtils.radToDeg(Math.atan2(-x, -z)),
      pitch: THREE.MathUtils.radToDeg(Math.atan2(-y, Math.hypot(x, z))),
      lens:
        camera instanceof THREE.PerspectiveCamera
          ? { fov }
          : {
              projection: "orthographic",
              ortho_height: Number(((2 * camera.top) / camera.zoom).toPrecision(4)),
            },
    };
  }

  draw(set: FilmSet, trails: readonly Trail[], frame: number): void {
    this.#fitLens(this.#controls?.getDistance() ?? 1);
    new Sketch(render(this.canvas, set, this.#camera), this.#camera, set, frame).draw(trails);
  }
}
