// Runs one set of controls: reads the camera, steps, writes it back, and sends the events.
import type { PerspectiveCamera } from "three";
import { Gestures, type Surface } from "./gestures.js";
import type { OrbitControls } from "./three-controls.js";
import { fitShape, frustumOf, type Shape } from "./three-fit.js";
import { CameraLink, checkFinite, isOrthographic, mostLength } from "./three-link.js";
import type { Given, Motion } from "./three-motion.js";
import { isRigid, limits, range, snapshot, unchanged, type Snapshot } from "./three-settings.js";

// Stands in for the time since the last update, after a sleep.
const oneFrame = 1 / 60;
// Updates that are at most this many milliseconds apart are taken to be the program's loop.
const slowestLoop = 250;

/** The settings that wake the controls when they are assigned. */
const wakers = ["enabled", "autoRotate"] as const;

/** A fit that was made while the picture had no size, and is to be made again once it has. */
interface HiddenFit {
  frustum: string;
  shape: Shape;
  padding: number;
  observer: ResizeObserver | undefined;
}

export class Engine {
  gestures: Gestures | null = null;
  readonly classic: boolean;
  readonly #controls: OrbitControls;
  readonly #motion: Motion;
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
  /** The program has turned, panned or zoomed controls that are disabled. */
  #commanded = false;
  #hiddenFit: HiddenFit | null = null;

  #frameRequest = 0;
  #updatedSinceFrame = false;
  // In milliseconds.
  #lastStep: number | null = null;
  #lastUpdate = -Infinity;
  #loopUntil = 0;
  #lastChanged = false;

  constructor(controls: OrbitControls, kind: typeof Motion) {
    this.#controls = controls;
    this.#motion = new kind(controls, new CameraLink(kind.classic));
    this.classic = kind.classic;
  }

  /** Vue leaves a tagged object out of its proxies, which private fields do not survive. */
  get [Symbol.toStringTag](): string {
    return "Engine";
  }

  /** As the last update, and any input since, left it. */
  get motion(): Motion {
    return this.#turning ? this.read() : this.#motion;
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
      if (this.#moving && !this.flying && !this.#driven) {
        this.#halt();
      }
    }
    this.#frameRequest = 0;
    this.gestures = this.#lastStep = null;
    gestures?.stop();
  }

  /** Stops the viewer where it is. Motion that nothing steps would otherwise come back later. */
  #halt(): void {
    const { viewer } = this.#motion.link;
    if (!viewer.atRest) {
      viewer.flyTo(viewer.view);
      viewer.step(0);
    }
  }

  /** Tells the viewer what the program has changed. Input or a flight is to follow, by default. */
  read(forInput = true): Motion {
    const controls = this.#controls;
    const { object, target } = controls;
    const settings = this.#settings;
    const motion = this.#motion;
    if (!settings || !unchanged(controls, isOrthographic(object), settings)) {
      this.#applySettings();
    }
    if (this.#hiddenFit && (forInput || !motion.link.holds(object, target))) {
      this.#hiddenFit.observer?.disconnect();
      this.#hiddenFit = null;
    }
    if (motion.link.read(object, target, controls.minDistance, forInput)) {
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

  #applySettings(): void {
    const controls = this.#controls;
    const motion = this.#motion;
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
  }

  get flying(): boolean {
    return this.#flight > 0;
  }

  #endFlight(): void {
    if (this.flying) {
      this.#flight = 0;
      this.#motion.link.viewer.turn(0, 0);
    }
  }

  /** Follows any input, and shows what is to show at once. */
  commit(): void {
    this.#endFlight();
    this.#commanded = !this.classic && !this.#controls.enabled;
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
    // A flight to where the camera is changes nothing, and still ends in a `rest`.
    this.#moving ||= seconds > 0 || !this.#dispatching;
    this.wake();
    this.advance(0);
  }

  fit(shape: Shape, padding: number, seconds: number): void {
    const camera = this.#controls.object;
    const { far } = camera as PerspectiveCamera;
    const sized = fitShape(this.read().link, camera, shape, padding, seconds);
    this.#unannounced ||= far !== (camera as PerspectiveCamera).far;
    if (!sized || this.gestures?.area === null) {
      // The page's own observer, which resizes the camera, may come after this one.
      const element = this.gestures?.element;
      const observer =
        element &&
        globalThis.ResizeObserver &&
        new ResizeObserver(() => requestAnimationFrame(() => this.#hiddenFit && this.advance(0)));
      observer?.observe(element!);
      this.#hiddenFit = { frustum: frustumOf(camera), shape, padding, observer };
    }
    this.takeOff(seconds);
  }

  #fitIfResized(): void {
    const controls = this.#controls;
    this.read(this.#turning);
    const hidden = this.#hiddenFit;
    if (hidden && hidden.frustum !== frustumOf(controls.object)) {
      const saved = controls.position0.equals(controls.object.position);
      this.fit(hidden.shape, hidden.padding, Math.max(this.#flight, 0));
      if (saved && !this.flying) {
        controls.saveState();
      }
    }
  }

  announce(type: "start" | "end"): void {
    if (type === "start") {
      this.#moving = true;
      this.#endFlight();
    }
    this.wake();
    this.#controls.dispatchEvent({ type });
  }

  /** Owes a `change`, even if the camera seems not to have moved. three.js sends one at once too. */
  touch(): void {
    if (this.classic && !this.#dispatching) {
      this.#unannounced = true;
      this.#dispatch();
    }
    this.#unannounced = true;
  }

  /** With three.js's habits, only a flight goes by the clock, or steps itself. */
  get #byClock(): boolean {
    return !this.classic || this.flying;
  }

  /** Whether the program is calling `update` in a loop. */
  get #driven(): boolean {
    return this.#updatedSinceFrame || performance.now() < this.#loopUntil;
  }

  update(given: number | null): boolean {
    // A listener that draws often updates too, and no time has passed for it.
    if (this.#dispatching) {
      return this.advance(0);
    }
    if (given !== null) {
      this.#lastStep = null;
    }
    const seconds = given ?? (this.#byClock ? this.#elapsed() : 0);
    const changed = this.advance(Math.max(seconds, 0), given);
    if (this.gestures && this.#byClock) {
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
    if (this.#hiddenFit) {
      this.#fitIfResized();
    }
    const changed = this.#move(seconds, given);
    this.#unannounced ||= changed;
    if (!this.#dispatching) {
      // What listeners moved is drawn too. One that always moves it waits for the next frame.
      const resting = this.#dispatch() || (this.#unannounced && this.#dispatch());
      // Auto-rotation that its speed or a limit holds still may be set free at any time.
      if (resting && !this.#controls.autoRotate) {
        this.#lastStep = null;
      } else {
        this.wake();
      }
    }
    return changed;
  }

  wake(): void {
    const asleep = this.gestures && this.#frameRequest === 0 && this.#byClock;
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
    const motion = this.read(this.#turning);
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
      const resting = !this.#unannounced && !this.#turning && this.#motion.atRest;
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
    const controls = this.#controls;
    const driven = this.#driven;
    this.#updatedSinceFrame = false;
    // A subclass's field hides the accessor that would wake the controls.
    for (const name of wakers.filter((waker) => Object.hasOwn(controls, waker))) {
      const value = controls[name];
      Reflect.deleteProperty(controls, name);
      controls[name] = value;
    }
    if (!this.#byClock) {
      return;
    }
    if (driven) {
      if (this.#unannounced || this.#moving || controls.autoRotate || !this.motion.atRest) {
        this.wake();
      }
    } else if (controls.enabled || this.flying) {
      this.advance(this.#elapsed(), null);
    } else {
      // The camera is the program's. Enabling the controls wakes them.
      this.#lastStep = null;
      if (this.#commanded) {
        this.#commanded = false;
        this.read().link.viewer.reset();
        this.advance(0);
      } else {
        this.#halt();
        this.#dispatch();
      }
    }
  }
}
