// Keeps the page's canvases drawn. It draws on demand, so a paused page costs nothing.
import type { Camera } from "three";
import { shapes, viewAt } from "../film/take.js";
import { pick } from "../store/aiming.js";
import { Cell } from "../store/cell.js";
import { shownFrame, time } from "../store/clock.js";
import { film } from "../store/filming.js";
import { models, picked } from "../store/stage.js";
import { Overview } from "./overview.js";
import { cameraOf, drawPicture } from "./picture.js";
import { penOf } from "./renderer.js";
import { FilmSet } from "./set.js";
import { trailsOf, type Trail } from "./trails.js";

const canvas = (properties: Partial<HTMLCanvasElement>) =>
  Object.assign(document.createElement("canvas"), properties);

export const picture = canvas({ id: "picture", role: "img", ariaLabel: "The camera's picture" });
export const shapePictures = shapes.map(() => canvas({}));
export const overview = new Overview(
  canvas({
    id: "overview",
    role: "application",
    tabIndex: 0,
    ariaLabel: "An overview of the camera's path",
    title: "Drag or use the arrow keys to go round. Scroll, or press + and -, to zoom.",
  }),
  redraw,
);
overview.canvas.addEventListener(
  "keydown",
  (event) => overview.steer(event) && event.preventDefault(),
);
const canvases = [picture, overview.canvas, ...shapePictures];

export const showsZones = new Cell(true);

let set: FilmSet | null = null;
let trails: Trail[] = [];
let isRequested = false;
let drawnFrame = -1;

function draw(): void {
  isRequested = false;
  const frame = (drawnFrame = shownFrame());
  if (!set) {
    canvases.forEach(penOf);
    return;
  }
  set.pose(frame);
  drawPicture(picture, set, viewAt(set.take, frame), showsZones.value);
  overview.draw(set, trails, frame, picked.value);
  set.take.others.forEach((path, i) => drawPicture(shapePictures[i], set!, viewAt(path, frame)));
}

function redraw(): void {
  if (!isRequested) {
    isRequested = true;
    requestAnimationFrame(draw);
  }
}

function buildSet(isNew: boolean): void {
  set?.dispose();
  set = film.value && new FilmSet(film.value.take, film.value.unit, models.value);
  if (set) {
    trails = trailsOf(set.take);
    isNew ? overview.frame(set) : overview.follow(set);
  }
  redraw();
}

export const frameOverview = () => set && overview.frame(set);

/** Null until the shot has played. */
export function takeViewpoint() {
  set?.pose(shownFrame());
  return set && overview.takeViewpoint(set, picked.value);
}

// In pixels. A shorter drag is a click.
const leastDrag = 4;

function pickOnClick(canvas: HTMLCanvasElement, camera: (of: FilmSet) => Camera): void {
  let [x, y] = [0, 0];
  canvas.addEventListener("pointerdown", (event) => ([x, y] = [event.offsetX, event.offsetY]));
  canvas.addEventListener("click", ({ offsetX, offsetY }) => {
    if (set && Math.hypot(offsetX - x, offsetY - y) < leastDrag) {
      const place = { x: (2 * x) / canvas.clientWidth - 1, y: 1 - (2 * y) / canvas.clientHeight };
      const point = set.pointAt(camera(set), place);
      pick(point);
      if (point) {
        overview.turnTo(point);
      }
    }
  });
}

pickOnClick(overview.canvas, () => overview.camera);
pickOnClick(picture, ({ take }) => cameraOf(viewAt(take, shownFrame())));

film.watch(() => buildSet(film.value?.isNew ?? true));
let framedSet = models.value.set;
models.watch(() => {
  buildSet(models.value.set !== framedSet);
  framedSet = models.value.set;
});
picked.watch(redraw);
time.watch(() => shownFrame() !== drawnFrame && redraw());
showsZones.watch(redraw);
const sizes = new ResizeObserver((entries) => {
  if (set && entries.some(({ target }) => target === overview.canvas)) {
    overview.refit(set);
  }
  redraw();
});
canvases.forEach((each) => sizes.observe(each));
