import { checkRange, finite, number, options } from "./check.js";
import { binary, type Exports } from "./generated/viewer.js";
import { Handle, make } from "./handle.js";
import type { OrbitSettings } from "./orbit.js";
import { Table } from "./settings.js";
import type { Lens, Options, Projection, Vec2, Vec2Like, Vec3, Vec3Like } from "./types.js";
import type { QuatLike, View, ViewLike } from "./types.js";
import { Views } from "./view.js";
import { Wasm } from "./wasm.js";

type ViewerLens = Omit<Lens, "flatness" | "shift" | "focusDistance" | "fStop" | "sensorHeight">;

export interface ViewerSettings extends OrbitSettings, ViewerLens {
  /** What the camera turns around. Default the origin. */
  pivot: Vec3;
  /** How far the pivot is right of and above the line of sight. Default 0. */
  pivotOffset: Vec2;
  /** The bounds of panning. Default infinite. */
  minPivot: Vec3;
  maxPivot: Vec3;
  minFov: number;
  maxFov: number;
  minOrthoHeight: number;
  maxOrthoHeight: number;
  /** What zooming changes under perspective. Default "distance". */
  zoomMode: "distance" | "fov";
  /** The plane in which the pivot is panned. Default "picture". */
  panMode: "picture" | "ground";
  /** Turns for a drag as long as the picture is high. Default 1. */
  rotateSpeed: number;
  /** Default 1, at which the grabbed point stays under the cursor. */
  panSpeed: number;
  /** The power to which each zoom factor is raised. Default 1. */
  zoomSpeed: number;
  /** Of the picture behind its goal. Default 0.05; 0 is rigid. */
  halflife: number;
  /** Of the speed after a release. Default 0.15; no inertia unless it is above `halflife`. */
  inertiaHalflife: number;
  /** Radians of yaw a second, when idle. Default 0. */
  autoRotateSpeed: number;
  /** Default 2. */
  autoRotateDelay: number;
  /** Whether the clipping planes are multiples of the distance. Default false. */
  relativeClip: boolean;
}

export interface FlightOptions {
  /** How long the camera takes to get there. Default 0: at once. */
  seconds?: number | undefined;
}

export interface FitOptions extends FlightOptions {
  /** The margin at each edge, as a share of half the picture. Default 0. */
  padding?: number | undefined;
}

const wasm = new Wasm<Exports>(binary);
const { c } = wasm;
const views = new Views(wasm);
const table = new Table<ViewerSettings>(wasm, c.orb_viewer_table());

// Fixed places for the results of every frame.
const changed = wasm.allocate(1);
const shown = wasm.allocate(c.orb_table_size(c.orb_view_table()));
const shownAt = (offset: number) => (shown + offset) >>> 2;

/** @internal Where a view's parts start in what `listView` returns. */
export const At = Object.freeze({
  position: shownAt(views.at["pose.position"]),
  rotation: shownAt(views.at["pose.rotation"]),
  pivot: shownAt(views.at["pivot.point"]),
  orthoHeight: shownAt(views.at["lens.orthoHeight"]),
});

const screen = (value: Vec2Like, name: string) => wasm.vector(value, name, 2);
const point = (value: Vec3Like, name: string) => wasm.vector(value, name, 3);

/** @internal */
export function flight(given: FlightOptions): number {
  const { seconds = 0 } = options(given, "options", ["seconds"]);
  checkRange(finite(seconds, "seconds") >= 0, "seconds", "not be negative");
  return seconds;
}

/** @internal */
export function fit(given: FitOptions): [padding: number, seconds: number] {
  const { padding = 0, seconds = 0 } = options(given, "options", ["padding", "seconds"]);
  checkRange(finite(padding, "padding") >= 0 && padding < 1, "padding", "be from 0 to under 1");
  return [padding, flight({ seconds })];
}

/**
 * The whole camera of a model viewer, for any renderer: a damped orbit, an aim and a lens.
 *
 * Input moves a goal, and each step moves the picture toward it. Input is in screen positions, from
 * -1 to 1 with +x right and +y up, and ends any flight, inertia or auto-rotation.
 */
export class Viewer extends Handle {
  constructor(settings: Options<ViewerSettings> = {}) {
    const def = table.write(settings, "settings");
    const address = make(wasm, c.web_viewer_size(), (viewer) => c.orb_viewer_init(viewer, def));
    super(wasm, "Viewer", address, c.free);
  }

  /** A copy of the settings, with the goal's angles, distance, pivot and lens. */
  get settings(): ViewerSettings {
    const def = wasm.slot();
    c.orb_viewer_get_def(def, this.address);
    return table.read(def);
  }

  /** Changes any settings but the axes. The picture is damped to a new goal, or into new limits. */
  set(settings: Options<ViewerSettings>): void {
    const def = table.write(settings, "settings", (to) => c.orb_viewer_get_def(to, this.address));
    this.call(c.orb_viewer_set, def);
  }

  /** Switches at once, and keeps the size of things at the pivot's depth. */
  setProjection(projection: Projection): void {
    this.call(c.orb_viewer_set_projection, views.projections.value(projection, "projection"));
  }

  /** The picture's size in pixels, which sets the lens's aspect. */
  setViewport(width: number, height: number): void {
    this.call(c.orb_viewer_set_viewport, number(width, "width"), number(height, "height"));
  }

  /** `pixel` is right and down from the top left corner. Refused until the viewport is set. */
  screenFromPixel(pixel: Vec2Like): Vec2 {
    const result = wasm.slot();
    this.call(c.orb_viewer_screen_from_pixel, screen(pixel, "pixel"), result);
    return wasm.read(result, 2);
  }

  /** A drag begins, and ends any inertia. Call it again whenever a finger is added or lifted. */
  grab(): void {
    c.orb_viewer_grab(this.address);
  }

  /** The drag ends. One that was still moving carries on with inertia. */
  release(): void {
    c.orb_viewer_release(this.address);
  }

  turn(yawDelta: number, pitchDelta: number): void {
    const yaw = number(yawDelta, "yawDelta");
    wasm.check(c.orb_viewer_turn(this.address, yaw, number(pitchDelta, "pitchDelta")));
  }

  /** Turns so that the near side of the model follows a drag. */
  rotate(from: Vec2Like, to: Vec2Like): void {
    this.call(c.orb_viewer_rotate, screen(from, "from"), screen(to, "to"));
  }

  /** Brings the point that is at `from`, in the plane of panning, to `to`. */
  pan(from: Vec2Like, to: Vec2Like): void {
    this.call(c.orb_viewer_pan, screen(from, "from"), screen(to, "to"));
  }

  /** Makes things `factor` times as large. What is under `cursor` stays there. */
  zoom(factor: number, cursor: Vec2Like = [0, 0]): void {
    this.call(c.orb_viewer_zoom, number(factor, "factor"), screen(cursor, "cursor"));
  }

  /** Pans and zooms as two fingers, a and b, are dragged. */
  pinch(fromA: Vec2Like, fromB: Vec2Like, toA: Vec2Like, toB: Vec2Like): void {
    const from = [screen(fromA, "fromA"), screen(fromB, "fromB")] as const;
    this.call(c.orb_viewer_pinch, ...from, screen(toA, "toA"), screen(toB, "toB"));
  }

  /**
   * Makes later rotations go around `pivot`, without moving the picture. Refuses a point that is
   * behind the camera or outside the limits.
   */
  setPivot(pivot: Vec3Like): void {
    this.call(c.orb_viewer_set_pivot, point(pivot, "pivot"));
  }

  /** Refuses an eye on its target. */
  lookAt(eye: Vec3Like, target: Vec3Like, how: FlightOptions = {}): void {
    this.call(c.orb_viewer_look_at, point(eye, "eye"), point(target, "target"), flight(how));
  }

  fitBox(low: Vec3Like, high: Vec3Like, how: FitOptions = {}): void {
    this.call(c.orb_viewer_fit_box, point(low, "low"), point(high, "high"), ...fit(how));
  }

  fitSphere(center: Vec3Like, radius: number, how: FitOptions = {}): void {
    const size = number(radius, "radius");
    this.call(c.orb_viewer_fit_sphere, point(center, "center"), size, ...fit(how));
  }

  /** Goes to a view that was kept, less its roll, aspect and clipping planes. */
  flyTo(view: ViewLike, how: FlightOptions = {}): void {
    this.call(c.orb_viewer_fly_to, views.write(view), flight(how));
  }

  /** Advances by `dt`. Returns whether the picture changed, which it does on the first step. */
  step(dt: number): boolean {
    wasm.check(c.orb_viewer_step(this.address, number(dt, "dt"), shown, changed));
    return wasm.bytes[changed] !== 0;
  }

  /** The picture as it stands. */
  get view(): View {
    this.listView();
    return views.read(shown);
  }

  /** Puts the picture on its goal, and keeps it there until the next step. */
  reset(): void {
    c.orb_viewer_reset(this.address);
  }

  /** True when no step will change the picture until another call does, so drawing can stop. */
  get atRest(): boolean {
    return c.orb_viewer_at_rest(this.address) !== 0;
  }

  /** @internal The view's numbers, good until the next call. This allocates nothing. */
  listView(): Float32Array {
    c.orb_viewer_get_view(shown, this.address);
    return wasm.floats;
  }

  /** @internal The same, as the step that has just returned left them. */
  get steppedView(): Float32Array {
    return wasm.floats;
  }

  /** @internal The picture's. */
  get yaw(): number {
    return c.orb_viewer_yaw(this.address);
  }

  /** @internal */
  get pitch(): number {
    return c.orb_viewer_pitch(this.address);
  }

  /** @internal */
  get distance(): number {
    return c.orb_viewer_distance(this.address);
  }

  /** @internal */
  shift(offset: Vec3Like): void {
    this.call(c.orb_viewer_shift, point(offset, "offset"));
  }

  /** @internal A null rotation faces the pivot. */
  displace(eye: Vec3Like, rotation: QuatLike | null, pivot: Vec3Like, orthoHeight: number): void {
    const facing = rotation ? wasm.vector(rotation, "rotation", 4) : 0;
    this.call(c.orb_viewer_displace, point(eye, "eye"), facing, point(pivot, "pivot"), orthoHeight);
  }
}
