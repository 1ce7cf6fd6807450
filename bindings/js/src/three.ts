import { MathUtils, Quaternion, Vector3 } from "three";
import type { Box3, Camera, OrthographicCamera, PerspectiveCamera, Sphere } from "three";
import { number, record, wrongType } from "./check.js";
import { OrbitalError } from "./error.js";
import { Gestures } from "./gestures.js";
import { OrbitControlsSettings, snapshot, unchanged, viewerSettings } from "./three-settings.js";
import type { Snapshot } from "./three-settings.js";
import type { Vec3Like } from "./types.js";
import { At, Viewer, type FitOptions, type FlightOptions } from "./viewer.js";

export { OrbitalError };
export type { OrbitControlsEventMap } from "./three-settings.js";

// Stands in for the time since the last update, after a sleep.
const oneFrame = 1 / 60;

function isOrthographic(camera: Camera): camera is OrthographicCamera {
  return (camera as OrthographicCamera).isOrthographicCamera === true;
}

function checkCamera(camera: Camera): void {
  if (
    !(camera as PerspectiveCamera | null)?.isPerspectiveCamera &&
    !(camera && isOrthographic(camera))
  ) {
    throw wrongType("camera", "a PerspectiveCamera or an OrthographicCamera", camera);
  }
}

function checkElement(element: EventTarget): void {
  if (typeof record(element, "element").addEventListener !== "function") {
    throw wrongType("element", "an element", element);
  }
}

/**
 * Stands in for three.js's OrbitControls. Call `update()` on every frame, or never: while they are
 * connected and moving, the controls step themselves on any frame that you do not.
 */
export class OrbitControls<TCamera extends Camera = Camera> extends OrbitControlsSettings {
  /** The camera. You may move it, zoom it, change its `up` or replace it; then call `update()`. */
  object: TCamera;
  /** What the camera goes around. You may move it too. */
  target = new Vector3();

  readonly #viewer: Viewer;
  #element: HTMLElement | null = null;
  #gestures: Gestures | null = null;
  #keyTarget: EventTarget | null = null;
  readonly #onKey = (event: Event) => this.#gestures?.key(event as KeyboardEvent);

  // What the viewer was last told, or last wrote. Anything else is the program's doing.
  #settings: Snapshot | null = null;
  readonly #known = {
    position: new Vector3(NaN),
    quaternion: new Quaternion(),
    target: new Vector3(),
    up: new Vector3(0, 1, 0),
    zoom: NaN,
    /** A perspective camera's fov, or an orthographic one's height. */
    size: NaN,
    orthographic: false,
  };
  readonly #saved = { position: new Vector3(), target: new Vector3(), zoom: 1 };

  #disposed = false;
  #movedByHand = false;
  #moving = false;
  #dispatching = false;
  #updatedSinceFrame = false;
  #frameRequest = 0;
  /** In milliseconds; null while asleep. */
  #lastTime: number | null = null;

  constructor(camera: TCamera, element: HTMLElement | null = null) {
    super();
    checkCamera(camera);
    this.object = camera;
    // The camera keeps its own clipping planes. These only stop a fit from ending inside the model.
    this.#viewer = new Viewer({ autoRotateDelay: 0, relativeClip: true, nearClip: 0.01 });
    this.saveState();
    this.#advance(0);
    this.#moving = false;
    if (element !== null) {
      this.connect(element);
    }
  }

  get domElement(): HTMLElement | null {
    return this.#element;
  }

  /** Listens to an element's pointers and wheel, and to keys while it has the focus. */
  connect(element: HTMLElement): void {
    this.#checkLive();
    checkElement(element);
    this.disconnect();
    this.#gestures = new Gestures(this, this.#viewer, element, {
      prepare: () => this.#prepare(),
      announce: (type) => this.dispatchEvent({ type }),
    });
    this.#element = element;
    this.listenToKeyEvents(element);
    // Settings such as autoRotate usually follow on the next lines.
    this.#wake();
  }

  disconnect(): void {
    const gestures = this.#gestures;
    this.stopListenToKeyEvents();
    if (this.#frameRequest !== 0) {
      cancelAnimationFrame(this.#frameRequest);
    }
    this.#frameRequest = 0;
    this.#element = this.#gestures = this.#lastTime = null;
    gestures?.stop();
  }

  /** Disconnects, and frees the viewer. Any later use throws; another `dispose()` does nothing. */
  dispose(): void {
    this.disconnect();
    this.#disposed = true;
    this.#viewer.dispose();
  }

  /** Takes keys from somewhere else, such as `window`, but never from a text field. */
  listenToKeyEvents(source: EventTarget): void {
    this.#checkLive();
    checkElement(source);
    this.stopListenToKeyEvents();
    source.addEventListener("keydown", this.#onKey);
    this.#keyTarget = source;
  }

  stopListenToKeyEvents(): void {
    this.#keyTarget?.removeEventListener("keydown", this.#onKey);
    this.#keyTarget = null;
  }

  /** Advances by `dt` seconds, or by the clock. Returns whether the camera moved. */
  update(dt: number | null = null): boolean {
    this.#checkLive();
    // A listener that draws often updates too.
    if (this.#dispatching) {
      return false;
    }
    this.#updatedSinceFrame = true;
    if (dt === null) {
      return this.#advance(this.#elapsed());
    }
    this.#lastTime = null;
    return this.#advance(number(dt, "dt"));
  }

  /** True when the camera will not move until there is more input. */
  get atRest(): boolean {
    this.#checkLive();
    return this.#viewer.atRest;
  }

  getPolarAngle(): number {
    this.#checkLive();
    return Math.PI / 2 - this.#viewer.orbit[1];
  }

  /** From -pi to pi. */
  getAzimuthalAngle(): number {
    this.#checkLive();
    const [yaw] = this.#viewer.orbit;
    return yaw - 2 * Math.PI * Math.round(yaw / (2 * Math.PI));
  }

  getDistance(): number {
    this.#checkLive();
    return this.object.position.distanceTo(this.target);
  }

  /** Keeps the position, target and zoom for `reset()`. */
  saveState(): void {
    this.#checkLive();
    this.#saved.position.copy(this.object.position);
    this.#saved.target.copy(this.target);
    this.#saved.zoom = this.#camera.zoom;
  }

  reset(): void {
    this.#checkLive();
    this.#viewer.reset();
    this.object.position.copy(this.#saved.position);
    this.target.copy(this.#saved.target);
    this.#camera.zoom = this.#saved.zoom;
    this.#camera.updateProjectionMatrix();
    this.#known.position.x = NaN;
    this.update(0);
  }

  // What OrbitControls lacks, or has only lately. Each shows from the next update.

  /** Adds to the azimuth, and raises the camera, in radians. */
  turn(yawDelta: number, pitchDelta: number): void {
    this.#prepare();
    this.#viewer.turn(yawDelta, pitchDelta);
  }

  /** Goes around to a new place. Any input interrupts it. */
  lookAt(eye: Vec3Like, target: Vec3Like, how?: FlightOptions): void {
    this.#prepare();
    this.#viewer.lookAt(eye, target, how);
  }

  fitBox(box: Box3, how?: FitOptions): void {
    record(box, "box");
    this.#prepareToFit();
    this.#viewer.fitBox(box.min, box.max, how);
  }

  fitSphere(sphere: Sphere, how?: FitOptions): void {
    record(sphere, "sphere");
    this.#prepareToFit();
    this.#viewer.fitSphere(sphere.center, sphere.radius, how);
  }

  /**
   * Makes a picked point the target, without moving the picture. Returns false, and does nothing, if
   * it is behind the camera or outside the limits.
   */
  setPivot(point: Vec3Like): boolean {
    this.#prepare();
    return attempt(() => this.#viewer.setPivot(point), "degenerate", "out-of-range");
  }

  get #camera(): PerspectiveCamera | OrthographicCamera {
    return this.object as Camera as PerspectiveCamera | OrthographicCamera;
  }

  #checkLive(): void {
    if (this.#disposed) {
      throw new OrbitalError("stale-handle", "these OrbitControls were used after dispose()");
    }
  }

  #elapsed(): number {
    const now = performance.now();
    const dt = this.#lastTime === null ? oneFrame : (now - this.#lastTime) / 1000;
    this.#lastTime = now;
    return dt;
  }

  #prepare(): void {
    this.#checkLive();
    this.#readCamera();
    this.#wake();
  }

  #prepareToFit(): void {
    this.#prepare();
    const camera = this.#camera;
    const aspect = isOrthographic(camera)
      ? Math.abs((camera.right - camera.left) / (camera.top - camera.bottom))
      : camera.aspect;
    this.#viewer.set({ aspect });
  }

  #wake(): void {
    if (this.#element && this.#frameRequest === 0 && typeof requestAnimationFrame === "function") {
      this.#frameRequest = requestAnimationFrame(() => this.#onFrame());
    }
  }

  #onFrame(): void {
    this.#frameRequest = 0;
    if (this.#updatedSinceFrame) {
      this.#updatedSinceFrame = false;
      if (this.#movedByHand || !this.#viewer.atRest) {
        this.#wake();
      }
    } else {
      this.#advance(this.#elapsed());
    }
  }

  /** Tells the viewer what the program has changed. False while the camera is on its target. */
  #readCamera(): boolean {
    const camera = this.#camera;
    const known = this.#known;
    const orthographic = isOrthographic(camera);
    const size = orthographic ? Math.abs(camera.top - camera.bottom) : camera.fov;
    const sameLens =
      orthographic === known.orthographic && size === known.size && camera.zoom === known.zoom;
    const sameUp = known.up.equals(camera.up);

    if (!sameLens || !this.#settings || !unchanged(this, this.#settings)) {
      checkCamera(camera);
      const settings = snapshot(this);
      const still = this.#viewer.atRest;
      this.#viewer.set({
        ...viewerSettings(settings, orthographic ? size : 1),
        projection: orthographic ? "orthographic" : "perspective",
        fov: orthographic ? undefined : camera.getEffectiveFOV() * MathUtils.DEG2RAD,
      });
      this.#settings = settings;
      // As in OrbitControls, a still camera is inside new limits after one update.
      if (still) {
        this.#viewer.reset();
      }
    }
    if (!sameUp) {
      this.#viewer.setUp(camera.up);
    }
    const samePlace =
      known.position.equals(camera.position) &&
      known.target.equals(this.target) &&
      known.quaternion.equals(camera.quaternion);
    if (!samePlace || !sameUp || (orthographic && !sameLens)) {
      const height = orthographic ? size / camera.zoom : 1;
      // A new camera stands on the default target, until the program places it.
      if (
        !attempt(() => this.#viewer.displace(camera.position, this.target, height), "degenerate")
      ) {
        return false;
      }
      this.#movedByHand = true;
      this.#remember();
    }
    known.up.copy(camera.up);
    known.orthographic = orthographic;
    known.size = size;
    known.zoom = camera.zoom;
    return true;
  }

  #remember(): void {
    this.#known.position.copy(this.object.position);
    this.#known.quaternion.copy(this.object.quaternion);
    this.#known.target.copy(this.target);
  }

  /** Returns whether that moved the camera. */
  #writeCamera(): boolean {
    const camera = this.#camera;
    const known = this.#known;
    const view = this.#viewer.listView();
    const height = view[At.orthoHeight];
    camera.position.fromArray(view, At.position);
    camera.quaternion.fromArray(view, At.rotation);
    this.target.set(
      unrounded(this.target.x, view[At.pivot]),
      unrounded(this.target.y, view[At.pivot + 1]),
      unrounded(this.target.z, view[At.pivot + 2]),
    );
    let moved =
      !known.position.equals(camera.position) ||
      !known.quaternion.equals(camera.quaternion) ||
      !known.target.equals(this.target);
    if (known.orthographic && Math.fround(known.size / camera.zoom) !== height) {
      known.zoom = camera.zoom = known.size / height;
      camera.updateProjectionMatrix();
      moved = true;
    }
    this.#remember();
    return moved;
  }

  #advance(dt: number): boolean {
    if (!this.#readCamera()) {
      return false;
    }
    const stepped = this.#viewer.step(dt);
    const changed = ((stepped || this.#movedByHand) && this.#writeCamera()) || this.#movedByHand;
    const resting = this.#viewer.atRest;
    const stopped = resting && (this.#moving || changed);
    this.#movedByHand = false;
    this.#moving = !resting && (this.#moving || changed);
    if (resting) {
      this.#lastTime = null;
    } else {
      this.#wake();
    }
    this.#dispatching = true;
    try {
      if (changed) {
        this.dispatchEvent({ type: "change" });
      }
      if (stopped) {
        this.dispatchEvent({ type: "rest" });
      }
    } finally {
      this.#dispatching = false;
    }
    return changed;
  }
}

/** The program's own number, if the viewer's float is only that rounded. */
function unrounded(own: number, float: number): number {
  return Math.fround(own) === float ? own : float;
}

/** False if the action is refused for one of these reasons. */
function attempt(action: () => void, ...expected: OrbitalError["code"][]): boolean {
  try {
    action();
    return true;
  } catch (error) {
    if (error instanceof OrbitalError && expected.includes(error.code)) {
      return false;
    }
    throw error;
  }
}
