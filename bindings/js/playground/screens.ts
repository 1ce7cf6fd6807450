// Draws on the page's canvases. One WebGL context renders for them all.
import { projectionMatrix, type Pose, type View } from "orbital-camera";
import { OrbitControls } from "orbital-camera/three";
import * as THREE from "three";
import type { FilmSet } from "./set.js";
import type { Take } from "./take.js";

const renderer = new THREE.WebGLRenderer({ antialias: true });
const mostPixelRatio = 2;

/** Renders to a canvas, and returns its context, in CSS pixels, for drawing on top. */
function render(canvas: HTMLCanvasElement, set: FilmSet, camera: THREE.Camera) {
  const ratio = Math.min(devicePixelRatio, mostPixelRatio);
  const width = Math.max(1, Math.round(canvas.clientWidth * ratio));
  const height = Math.max(1, Math.round(canvas.clientHeight * ratio));
  const source = renderer.domElement;
  if (source.width < width || source.height < height) {
    renderer.setSize(Math.max(source.width, width), Math.max(source.height, height), false);
  }
  if (canvas.width !== width || canvas.height !== height) {
    Object.assign(canvas, { width, height });
  }
  renderer.setViewport(0, source.height - height, width, height);
  renderer.render(set.scene, camera);
  const pen = canvas.getContext("2d")!;
  pen.resetTransform();
  pen.drawImage(source, 0, 0, width, height, 0, 0, width, height);
  pen.scale(ratio, ratio);
  return pen;
}

const aspectOf = (canvas: HTMLCanvasElement) => canvas.clientWidth / canvas.clientHeight || 1;
const lensCamera = new THREE.Camera();

/** The picture is as high as the shot's, and as wide as the canvas. */
export function drawPicture(canvas: HTMLCanvasElement, set: FilmSet, view: View): void {
  lensCamera.position.fromArray(view.position);
  lensCamera.quaternion.fromArray(view.rotation);
  lensCamera.projectionMatrix.fromArray(
    projectionMatrix({ ...view.lens, aspect: aspectOf(canvas) }),
  );
  render(canvas, set, lensCamera);
}

export interface Trail {
  take: Take;
  colour: string;
  /** The shot as it is written, not a shape to compare it with. */
  chosen: boolean;
}

export class Overview {
  readonly #canvas: HTMLCanvasElement;
  readonly #camera = new THREE.PerspectiveCamera(35);
  readonly #controls: OrbitControls;

  constructor(canvas: HTMLCanvasElement, redraw: () => void) {
    this.#canvas = canvas;
    this.#controls = new OrbitControls(this.#camera, canvas);
    this.#controls.addEventListener("change", redraw);
  }

  frame({ bounds, points }: FilmSet): void {
    const camera = this.#camera;
    const { target } = this.#controls;
    const { radius } = bounds.getBoundingSphere(new THREE.Sphere());
    Object.assign(camera, { aspect: aspectOf(this.#canvas), near: radius / 10, far: radius * 100 });
    camera.updateProjectionMatrix();
    camera.position.set(1, 0.75, 0.62).multiplyScalar(radius).add(bounds.getCenter(target));
    this.#controls.fitBox(bounds);
    this.#controls.update(0);

    // A path leaves the corners of its box empty, so close in until it nears the picture's edge.
    const edge = 0.84;
    for (let attempt = 0; attempt < 3; ++attempt) {
      camera.updateMatrixWorld();
      const reach = points.reduce((most, point) => {
        const { x, y } = point.clone().project(camera);
        return Math.max(most, Math.abs(x), Math.abs(y));
      }, edge / 2);
      camera.position.lerp(target, 1 - Math.sqrt(reach / edge));
    }
    this.#controls.update(0);
  }

  draw(set: FilmSet, take: Take, trails: readonly Trail[], index: number): void {
    const camera = this.#camera;
    const distance = this.#controls.getDistance();
    Object.assign(camera, {
      aspect: aspectOf(this.#canvas),
      near: distance / 50,
      far: distance * 50,
    });
    camera.updateProjectionMatrix();
    const pen = render(this.#canvas, set, camera);
    Object.assign(pen, { lineJoin: "round", lineCap: "round", textAlign: "center" });
    pen.font = "12px system-ui, sans-serif";

    const { poses } = take.moments[index];
    const size = set.bounds.getSize(new THREE.Vector3()).length() / 16;
    take.nodes.forEach(({ isCamera }, i) => {
      if (isCamera) {
        Object.assign(pen, { strokeStyle: "#97a2b8", lineWidth: 1 });
        this.#drawCamera(pen, poses[i], 0.7 * size);
      }
    });
    for (const trail of trails.toSorted((a, b) => Number(a.chosen) - Number(b.chosen))) {
      this.#drawTrail(pen, trail, index, size);
    }
    take.nodes.forEach(({ name, isCamera }, i) => {
      const above = new THREE.Vector3(0, isCamera ? 0.6 * size : 0.6 * set.height, 0);
      const pixel = this.#pixel(above.add(new THREE.Vector3(...poses[i].position)));
      if (pixel) {
        Object.assign(pen, { fillStyle: "#e6eaf2", strokeStyle: "#0c0f16b0", lineWidth: 3 });
        pen.strokeText(name, pixel[0], pixel[1] - 4);
        pen.fillText(name, pixel[0], pixel[1] - 4);
      }
    });
  }

  /** Null behind the overview's camera. */
  #pixel(point: THREE.Vector3): [number, number] | null {
    const { x, y, z } = point.clone().project(this.#camera);
    const { clientWidth, clientHeight } = this.#canvas;
    return Math.abs(z) <= 1 ? [((1 + x) / 2) * clientWidth, ((1 - y) / 2) * clientHeight] : null;
  }

  /** A null point lifts the pen. */
  #stroke(pen: CanvasRenderingContext2D, points: (THREE.Vector3 | null)[]): void {
    let down = false;
    pen.beginPath();
    for (const pixel of points.map((point) => point && this.#pixel(point))) {
      if (pixel) {
        pen[down ? "lineTo" : "moveTo"](...pixel);
      }
      down = pixel !== null;
    }
    pen.stroke();
  }

  #drawCamera(pen: CanvasRenderingContext2D, { position, rotation }: Pose, size: number): void {
    const eye = new THREE.Vector3(...position);
    const turn = new THREE.Quaternion(...rotation);
    const [a, b, c, d] = [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
    ].map(([x, y]) =>
      new THREE.Vector3(0.5 * x, 0.32 * y, -1).multiplyScalar(size).applyQuaternion(turn).add(eye),
    );
    this.#stroke(pen, [eye, a, b, eye, c, d, eye, null, a, d, null, b, c]);
  }

  #drawTrail(pen: CanvasRenderingContext2D, trail: Trail, index: number, size: number): void {
    const { take, colour, chosen } = trail;
    const points = take.moments.flatMap(({ view, events }) => {
      const point = new THREE.Vector3(...view.position);
      return events.cut ? [null, point] : [point];
    });
    Object.assign(pen, { strokeStyle: colour, lineWidth: chosen ? 3.5 : 2 });
    pen.setLineDash(chosen ? [] : [2, 5]);
    this.#stroke(pen, points);
    pen.setLineDash([]);
    pen.lineWidth = chosen ? 2 : 1.5;
    this.#drawCamera(pen, take.moments[index].view, size);
  }
}
