// Keeps the page's canvases drawn. It draws on demand, so a paused page costs nothing.
import { shapes, viewAt } from "../film/take.js";
import { Cell } from "../store/cell.js";
import { shownFrame, time } from "../store/clock.js";
import { film } from "../store/filming.js";
import { model } from "../store/models.js";
import { Overview } from "./overview.js";
import { drawPicture } from "./picture.js";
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
  overview.draw(set, trails, frame);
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
  set = film.value && new FilmSet(film.value.take, film.value.unit, model.value);
  if (set) {
    trails = trailsOf(set.take);
    isNew ? overview.frame(set) : overview.follow(set);
  }
  redraw();
}

export const frameOverview = () => set && overview.frame(set);

film.watch(() => buildSet(film.value?.isNew ?? true));
model.watch(() => buildSet(false));
time.watch(() => shownFrame() !== drawnFrame && redraw());
showsZones.watch(redraw);
const sizes = new ResizeObserver((entries) => {
  if (set && entries.some(({ target }) => target === overview.canvas)) {
    overview.refit(set);
  }
  redraw();
});
canvases.forEach((each) => sizes.observe(each));
