// Runs one set of controls: reads the camera, steps, writes it back, and sends the events.
import { Gestures, type Surface } from "./gestures.js";
import type { OrbitControls } from "./three-controls.js";
import { CameraLink, checkFinite, isOrthographic, mostLength } from "./three-link.js";
import type { Given, Motion } from "./three-motion.js";
import { isRigid, limits, range, snapshot, unchanged, type Snapshot } from "./three-settings.js";

// Stands in for the time since the last update, after a sleep.
const oneFrame = 1 / 60;
// Updates that are at most this many milliseconds apart are taken to be the program's loop.
const slowestLoop = 250;

export class Engine {
  gestures: Gestures | null = null;
  readonly classic: boolean;
  readonly #controls: OrbitControls;
  readonly #Motion: typeof Motion;
  #motion: Motion | null = null;
  #settings: Snapshot | null = null;

  // A turn that waits for the next `read`, which saves one: it is most of the cost of a turn.
  #turning = false;
  #yawDelta = 0;
  #pitchDelta = 0;
  /** Seconds that are left of a flight. */
  #flight = 0;
  /** A `rest` is to come. */
  #moving = false;
  #dispatching = false;
  /** The camera was moved, by a listener, since the last `change`. */
  #unannounced = false;

  #frameRequest = 0;
  #updatedSinceFrame = false;
  // In milliseconds.
  #lastStep: number | null = null;
  #lastUpdate = -Infinity;
  #loopUntil = 0;
  #lastChanged = false;

  constructor(controls: OrbitControls, kind: typeof Motion) {
    this.#controls = controls;
    this.#Motion = kind;
    this.classic = kind.classic;
  }

  /** Vue leaves a tagged object out of its proxies, which private fields do not survive. */
  get [Symbol.toStringTag](): string {
    return "Engine";
  }

  /** As the last update, and any input since, left it. */
  get motion(): Motion {
    return this.#motion && !this.#turning ? this.#motion : this.read();
  }

  connect(element: Surface): void {
    this.disconnect();
    this.gestures = new Gestures(this.#controls, this, element);
    // Settings such as autoRotate usually follow on the next lines.
    this.wake();
  }

  disconnect(): void {
    const { gestures } = this;
    if (this.#frameRequest !== 0) {
      cancelAnimationFrame(this.#frameRequest);
    }
    this.#frameRequest = 0;
    this.gestures = this.#lastStep = null;
    gestures?.stop();
  }

  free(): void {
    this.#motion?.link.viewer.dispose();
    this.#motion = this.#settings = null;
    this.#turning = false;
    this.#flight = 0;
  }

  /** Tells the viewer what the program has changed. */
  read(): Motion {
    const controls = this.#controls;
    const { object } = controls;
    const settings = this.#settings;
    const motion =
      settings && unchanged(controls, isOrthographic(object), settings)
        ? this.#motion!
        : this.#applySettings();
    if (motion.link.read(object, controls.target, controls.minDistance)) {
      this.#flight = 0;
      motion.disturb();
    }
    if (this.#turning) {
      this.#turning = false;
      motion.turn(this.#yawDelta, this.#pitchDelta);
    }
    return motion;
  }

  turn(yawDelta: number, pitchDelta: number): void {
    if (this.#turning) {
      this.read();
    }
    this.#turning = true;
    this.#yawDelta = yawDelta;
    this.#pitchDelta = pitchDelta;
    try {
      this.commit();
    } catch (error) {
      this.#turning = false;
      throw error;
    }
  }

  #applySettings(): Motion {
    const controls = this.#controls;
    // Made on demand, so that controls may be used again after `dispose()`.
    const motion = (this.#motion ??= new this.#Motion(controls, new CameraLink()));
    const { link } = motion;
    const orthographic = isOrthographic(controls.object);
    const still = link.viewer.atRest;
    link.viewer.set({ ...limits(controls, orthographic), ...motion.settings() });
    this.#settings = snapshot(controls, orthographic);
    // As in three.js, a still camera is inside new limits after one update.
    if (still) {
      link.viewer.reset();
      link.viewer.step(0);
    }
    link.stale = true;
    motion.disturb();
    return motion;
  }

  /** Follows any input, and shows what is to show at once. */
  commit(): void {
    this.#flight = 0;
    if (this.classic && !this.#dispatching) {
      this.#controls.update(); // which a subclass may override
    } else if (this.classic) {
      this.advance(0, null);
    } else if (isRigid(this.#controls)) {
      this.advance(0);
    } else {
      this.wake();
    }
  }

  /** Follows the start of a flight, which may be of no time. */
  takeOff(seconds: number): void {
    this.motion.drop();
    this.#flight = seconds * 1.00001; // beyond any rounding of the viewer's own count
    this.#lastStep = null;
    this.advance(0);
  }

  announce(type: "start" | "end"): void {
    if (type === "start") {
      this.#moving = true;
      this.#flight = 0;
    }
    this.wake();
    this.#controls.dispatchEvent({ type });
  }

  /** The next update sends `change`, even if the camera seems not to have moved. */
  touch(): void {
    this.#unannounced = true;
  }

  update(given: number | null): boolean {
    // A listener that draws often updates too, and no time has passed for it.
    if (this.#dispatching) {
      return this.advance(0);
    }
    if (given !== null) {
      this.#lastStep = null;
    }
    // With three.js's habits, only a flight goes by the clock.
    const seconds = given ?? (this.classic && this.#flight <= 0 ? 0 : this.#elapsed());
    const changed = this.advance(Math.max(seconds, 0), given);
    if (this.gestures && !this.classic) {
      // Drawing on demand also updates frame after frame, but stops once nothing changes.
      const now = performance.now();
      const looping = now - this.#lastUpdate < slowestLoop && (changed || !this.#lastChanged);
      this.#loopUntil = looping ? now + slowestLoop : 0;
      this.#lastUpdate = now;
      this.#lastChanged = changed;
      this.#updatedSinceFrame = true;
    }
    return changed;
  }

  advance(seconds: number, given?: Given): boolean {
    const changed = this.#move(seconds, given);
    this.#unannounced ||= changed;
    if (!this.#dispatching) {
      // What listeners moved is drawn too. One that always moves it waits for the next frame.
      if (this.#dispatch() || (this.#unannounced && this.#dispatch())) {
        this.#lastStep = null;
      } else {
        this.wake();
      }
    }
    return changed;
  }

  wake(): void {
    const asleep = this.gestures && this.#frameRequest === 0 && !this.classic;
    if (asleep && typeof requestAnimationFrame === "function") {
      this.#frameRequest = requestAnimationFrame(() => this.#onFrame());
    }
  }

  #move(seconds: number, given: Given): boolean {
    const controls = this.#controls;
    const { object, target, cursor } = controls;
    const bounded = controls.minTargetRadius !== 0 || controls.maxTargetRadius !== Infinity;
    const radii = bounded ? range(controls, "TargetRadius", 0, mostLength) : null;
    if (radii) {
      checkFinite(cursor, "cursor");
    }
    const motion = this.read();
    const { link } = motion;
    const view = motion.step(seconds, given, !!this.gestures?.dragging)
      ? link.follow(link.viewer.steppedView)
      : null;
    this.#flight -= seconds;
    if (radii) {
      link.confine(cursor, ...radii);
    }
    const moved = link.write(object, target, view);
    return motion.finish() || moved;
  }

  /** Returns whether the camera is at rest, with nothing left to announce. */
  #dispatch(): boolean {
    const changed = this.#unannounced;
    this.#unannounced = false;
    this.#moving ||= changed;
    this.#dispatching = true;
    try {
      if (changed) {
        this.#controls.dispatchEvent({ type: "change" });
      }
      const resting = !this.#unannounced && !this.#turning && this.#motion?.atRest !== false;
      if (resting && this.#moving) {
        this.#moving = false;
        this.#controls.dispatchEvent({ type: "rest" });
      }
      return resting && !this.#unannounced;
    } finally {
      this.#dispatching = false;
    }
  }

  #elapsed(): number {
    const now = performance.now();
    const seconds = this.#lastStep === null ? oneFrame : (now - this.#lastStep) / 1000;
    this.#lastStep = now;
    return seconds;
  }

  #onFrame(): void {
    this.#frameRequest = 0;
    const driven = this.#updatedSinceFrame || performance.now() < this.#loopUntil;
    this.#updatedSinceFrame = false;
    if (!this.#controls.enabled && this.#flight <= 0) {
      // The camera is the program's. Enabling the controls wakes them.
      this.#lastStep = driven ? this.#lastStep : null;
    } else if (!driven) {
      this.advance(this.#elapsed(), null);
    } else if (this.#unannounced || this.#moving || !this.read().atRest) {
      this.wake();
    }
  }
}
