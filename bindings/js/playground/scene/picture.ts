// What a shot's camera sees.
import { Camera } from "three";
import type { View } from "../film/take.js";
import { render } from "./renderer.js";
import type { FilmSet } from "./set.js";

const camera = new Camera();

/** It lasts until the next call. */
export function cameraOf(view: View): Camera {
  camera.position.fromArray(view.position);
  camera.quaternion.fromArray(view.rotation);
  camera.updateMatrixWorld();
  camera.projectionMatrixInverse.copy(camera.projectionMatrix.fromArray(view.projection)).invert();
  return camera;
}

/** The hard zone is what the red leaves clear, the dead zone is blue, and the aim is the dot. */
function drawZones(pen: CanvasRenderingContext2D, { screen, deadZone, hardZone }: View): void {
  const { clientWidth: width, clientHeight: height } = pen.canvas;
  const [x, y] = [((1 + screen[0]) / 2) * width, ((1 - screen[1]) / 2) * height];
  const box = ([across, up]: Float32Array) =>
    [x - (across * width) / 2, y - (up * height) / 2, across * width, up * height] as const;
  pen.rect(0, 0, width, height);
  pen.rect(...box(hardZone));
  pen.fillStyle = "#ff7a8530";
  pen.fill("evenodd");
  Object.assign(pen, { fillStyle: "#8fb0ff28", strokeStyle: "#8fb0ff" });
  pen.fillRect(...box(deadZone));
  pen.strokeRect(...box(deadZone));
  pen.fillStyle = "#f5c26b";
  pen.fillRect(x - 2.5, y - 2.5, 5, 5);
}

export const hasZones = ({ hardZone, deadZone }: View) => [...hardZone, ...deadZone].some(Boolean);

/** The canvas takes the view's aspect, through its style. */
export function drawPicture(
  canvas: HTMLCanvasElement,
  set: FilmSet,
  view: View,
  zones = false,
): void {
  canvas.style.setProperty("--aspect", String(view.aspect));
  const pen = render(canvas, set, cameraOf(view));
  if (zones && hasZones(view) && !view.blending) {
    drawZones(pen, view);
  }
}
