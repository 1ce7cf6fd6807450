// The view from outside, which the visitor steers.
import { OrbitControls } from "orbital-camera/three";
import * as THREE from "three";
import type { Viewpoint } from "../text/views.js";
import { render } from "./renderer.js";
import type { FilmSet } from "./set.js";
import { Sketch } from "./sketch.js";
import type { Trail } from "./trails.js";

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

  frame({ bounds, scenery, points, flat, unit }: FilmSet): void {
    bounds.getBoundingSphere(this.#framed);
    // It goes round the scenery and zooms in on that, wherever the cameras stand.
    const center = (flat ? bounds : scenery)
      .getCenter(new THREE.Vector3())
      .clamp(bounds.min, bounds.max);
    const least = this.#framed.radius + center.distanceTo(this.#framed.center);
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
    controls.stopListenToKeyEvents(); // `steer` has them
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

  /** The point that was picked, the subjects from the middle outward, the set, and what is ahead. */
  #sights(set: FilmSet, picked: THREE.Vector3 | null): THREE.Vector3[] {
    const camera = this.#camera;
    this.#fitLens(this.#controls!.getDistance());
    const subjects = set.subjects.sort((a, b) => this.#reach([a]) - this.#reach([b]));
    const known = [picked ?? [], subjects, set.summitFrom(camera.position) ?? []].flat();
    const ahead = camera
      .getWorldDirection(new THREE.Vector3())
      .setLength(this.#controls!.getDistance());
    return [...known, set.pointAt(camera, { x: 0, y: 0 }) ?? ahead.add(camera.position)];
  }

  get camera(): THREE.Camera {
    return this.#camera;
  }

  /** Turns to a point, and goes round it from then on. */
  turnTo(point: THREE.Vector3): void {
    const [camera, controls] = [this.#camera, this.#controls!];
    if (camera instanceof THREE.OrthographicCamera) {
      camera.position.add(point).sub(controls.target);
    }
    controls.target.copy(point);
    camera.lookAt(point);
    controls.update(0);
    this.#isSteered = true;
    this.redraw();
  }

  /** Asking for it counts as steering, so that the key which follows does not move the view. */
  takeViewpoint(set: FilmSet, picked: THREE.Vector3 | null): Viewpoint {
    const camera = this.#camera;
    const { x, y, z } = camera.getWorldDirection(new THREE.Vector3());
    this.#isSteered = true;
    this.#framed.expandByPoint(camera.position);
    const { center, radius } = set.scenery.getBoundingSphere(new THREE.Sphere());
    return {
      sights: this.#sights(set, picked).map((point) => point.toArray()),
      reach: camera.position.distanceTo(center) + radius,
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

  draw(set: FilmSet, trails: readonly Trail[], frame: number, picked: THREE.Vector3 | null): void {
    this.#fitLens(this.#controls?.getDistance() ?? 1);
    new Sketch(render(this.canvas, set, this.#camera), this.#camera, set, frame).draw(
      trails,
      picked,
    );
  }
}
