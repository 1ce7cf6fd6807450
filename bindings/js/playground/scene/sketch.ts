// The lines and labels over the overview: paths, cameras and marks.
import { Matrix4, Vector3, type Camera } from "three";
import { nodeAt, someFrames, viewAt, type View } from "../film/take.js";
import { rotationOf, vectorOf } from "./scale.js";
import type { FilmSet } from "./set.js";
import type { Trail } from "./trails.js";

const mostTrailPoints = 600;
const mostSubjectPaths = 8;
const corners = [-1, 1].flatMap((y) => [y, -y].map((x) => [x, y]));

export class Sketch {
  /** Of a camera's outline. */
  readonly #size: number;

  constructor(
    readonly pen: CanvasRenderingContext2D,
    readonly camera: Camera,
    readonly set: FilmSet,
    readonly frame: number,
  ) {
    this.#size = set.bounds.getSize(new Vector3()).length() / 20 || set.unit / 2;
    Object.assign(pen, { lineJoin: "round", lineCap: "round", font: "12px system-ui, sans-serif" });
  }

  draw(trails: readonly Trail[], picked: Vector3 | null): void {
    const { pen, set, frame } = this;
    Object.assign(pen, { strokeStyle: "#97a2b8", lineWidth: 1 });
    set.take.cast.forEach(({ role }, i) => {
      const node = nodeAt(set.take, frame, i);
      if (role === "camera" && !set.flat) {
        this.#drawCamera(node, 0.7 * this.#size);
      }
      if (role === "subject" && i < mostSubjectPaths) {
        this.#stroke(
          someFrames(set.take, 200).map((each) => vectorOf(nodeAt(set.take, each, i).position)),
        );
      }
      const pixel = role === "mark" && this.#pixel(vectorOf(node.position));
      if (pixel) {
        pen.strokeRect(pixel[0] - 2.5, pixel[1] - 2.5, 5, 5);
      }
    });
    trails.forEach((trail) => this.#drawTrail(trail));
    this.#drawLabels();
    const pixel = picked && this.#pixel(picked);
    if (pixel) {
      Object.assign(pen, { fillStyle: "#f5c26b", strokeStyle: "#0c0f16", lineWidth: 2 });
      pen.beginPath();
      pen.arc(...pixel, 5, 0, 2 * Math.PI);
      pen.fill();
      pen.stroke();
    }
  }

  /** Those that matter most come first, and a label that would cover another is left out. */
  #drawLabels(): void {
    const { pen, set, frame } = this;
    const taken: { x: number; y: number; half: number }[] = [];
    Object.assign(pen, { fillStyle: "#e6eaf2", strokeStyle: "#0c0f16b0", lineWidth: 3 });
    pen.textAlign = "center";
    set.take.cast.forEach(({ name, role }, i) => {
      const above = vectorOf(nodeAt(set.take, frame, i).centre);
      above.y += role === "camera" ? 0.5 * this.#size : set.headroom(i);
      const pixel = this.#pixel(above);
      const width = pen.canvas.clientWidth;
      if (!pixel || pixel[0] < 0 || pixel[0] > width || (role === "camera" && set.flat)) {
        return;
      }
      const half = Math.min(pen.measureText(name).width, 160) / 2;
      const [x, y] = [Math.max(half + 2, Math.min(pixel[0], width - half - 2)), pixel[1]];
      if (
        taken.every(
          (other) => Math.abs(other.x - x) > other.half + half || Math.abs(other.y - y) > 12,
        )
      ) {
        taken.push({ x, y, half });
        pen.strokeText(name, x, y - 6, 2 * half);
        pen.fillText(name, x, y - 6, 2 * half);
      }
    });
  }

  /** Null behind the overview's camera. */
  #pixel(point: Vector3): [number, number] | null {
    const { x, y, z } = point.clone().project(this.camera);
    const { clientWidth, clientHeight } = this.pen.canvas;
    return Math.abs(z) <= 1 ? [((1 + x) / 2) * clientWidth, ((1 - y) / 2) * clientHeight] : null;
  }

  /** A null point lifts the pen. */
  #stroke(points: (Vector3 | null)[]): void {
    let down = false;
    this.pen.beginPath();
    for (const pixel of points.map((point) => point && this.#pixel(point))) {
      if (pixel) {
        this.pen[down ? "lineTo" : "moveTo"](...pixel);
      }
      down = pixel !== null;
    }
    this.pen.stroke();
  }

  #drawCamera({ position, rotation }: Pick<View, "position" | "rotation">, size: number): void {
    const [eye, turn] = [vectorOf(position), rotationOf(rotation)];
    const [a, b, c, d] = corners.map(([x, y]) =>
      new Vector3(0.5 * x, 0.32 * y, -1).multiplyScalar(size).applyQuaternion(turn).add(eye),
    );
    this.#stroke([eye, a, b, eye, c, d, eye, null, a, d, null, b, c]);
  }

  /** A 2D camera is the edge of its picture. */
  #drawFrame({ position, rotation, projection }: View): void {
    const unproject = new Matrix4().fromArray(projection).invert();
    const [eye, turn] = [vectorOf(position), rotationOf(rotation)];
    const edge = corners.map(([x, y]) =>
      new Vector3(x, y, -1).applyMatrix4(unproject).applyQuaternion(turn).add(eye),
    );
    this.#stroke([...edge, edge[0]]);
  }

  #drawTrail({ path, colour, isOwn }: Trail): void {
    const { pen, set } = this;
    const points = someFrames(set.take, mostTrailPoints).flatMap((frame, i, frames) => {
      const { position, cut, live, blending } = viewAt(path, frame);
      // Between the frames that are drawn there may be a cut too.
      const breaks = cut || (!blending && live !== viewAt(path, frames[i - 1] ?? 0).live);
      return breaks ? [null, vectorOf(position)] : [vectorOf(position)];
    });
    Object.assign(pen, { strokeStyle: colour, lineWidth: isOwn ? 3 : 2 });
    pen.setLineDash(isOwn ? [] : [2, 5]);
    this.#stroke(points);
    pen.setLineDash([]);
    pen.lineWidth = isOwn ? 2 : 1.5;
    const view = viewAt(path, this.frame);
    set.flat ? this.#drawFrame(view) : this.#drawCamera(view, this.#size);
  }
}
