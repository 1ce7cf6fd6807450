// The controls as a program sees them. They have no private fields, so a proxy may stand for them.
import * as THREE from "three";
import { EventDispatcher, MOUSE, Quaternion, TOUCH, Vector3 } from "three";
import type { Box3, Camera, PerspectiveCamera, Sphere } from "three";
import { checkRange, number, record, vector, wrongType } from "./check.js";
import { OrbitalError } from "./error.js";
import { Engine } from "./three-engine.js";
import { inParent, setNestedPivot } from "./three-fit.js";
import { checkFinite, isNested } from "./three-link.js";
import { Motion } from "./three-motion.js";
import { wrapAngle } from "./three-settings.js";
import type { Vec3Like } from "./types.js";
import { fit, flight, type FitOptions, type FlightOptions } from "./viewer.js";

export interface OrbitControlsEventMap {
  /** The camera moved: draw. */
  change: {};
  /** A drag, pinch or turn of the wheel began. */
  start: {};
  /** It ended, though the camera may still be moving. */
  end: {};
  /** The camera has stopped, and will not move until there is more input. */
  rest: {};
}

function checkElement(element: EventTarget): void {
  if (typeof record(element, "element").addEventListener !== "function") {
    throw wrongType("element", "an element", element);
  }
}

function point(value: unknown, name: string): Vector3 {
  const numbers = vector(value, name, 3);
  checkFinite(numbers, name);
  return new Vector3().fromArray(numbers);
}

/** An argument that three.js would do arithmetic on. */
function amount(value: unknown, name: string): number {
  const given = typeof value === "string" && !Number.isNaN(+value) ? +value : number(value, name);
  checkFinite([given], name);
  return given;
}

function scale(value: unknown): number {
  const given = amount(value, "dollyScale");
  checkRange(given >= 0, "dollyScale", "not be negative");
  return given;
}

/**
 * Stands in for three.js's OrbitControls. Call `update()` on every frame, or never: while they are
 * connected and moving, the controls step themselves if you do not. Properties are read at each
 * update, so they may be set in any order.
 */
export class OrbitControls<
  TCamera extends Camera = Camera,
> extends EventDispatcher<OrbitControlsEventMap> {
  /** @internal */
  static readonly motion: typeof Motion = Motion;

  /** The camera. You may move it, zoom it, change its `up` or replace it; then call `update()`. */
  object: TCamera;
  /** What the camera goes around. You may move it too. */
  target = new Vector3();
  /** The target stays between these distances from `cursor`. */
  cursor = new Vector3();
  minTargetRadius = 0;
  maxTargetRadius = Infinity;

  enableRotate = true;
  enablePan = true;
  enableZoom = true;
  rotateSpeed = 1;
  panSpeed = 1;
  zoomSpeed = 1;
  /** Pixels of drag that one press of an arrow stands for. */
  keyPanSpeed = 7;
  keyRotateSpeed = 7;

  minDistance = 0;
  maxDistance = Infinity;
  /** For an orthographic camera. */
  minZoom = 0;
  maxZoom = Infinity;
  /** Radians down from straight above. */
  minPolarAngle = 0;
  maxPolarAngle = Math.PI;
  minAzimuthAngle = -Infinity;
  maxAzimuthAngle = Infinity;

  /** Needs no animation loop, and so is on by default. */
  enableDamping = true;
  /** The share of the way that is covered in 1/60 s, at any frame rate. */
  dampingFactor = 0.2;
  /** Applies while `enablePan` is true. */
  zoomToCursor = true;
  /** When false, panning is along the ground. */
  screenSpacePanning = true;
  /** Turns a minute. */
  autoRotateSpeed = 2;
  /** When false, input is ignored, and the controls step themselves only through a flight. */
  declare enabled: boolean;
  declare autoRotate: boolean;
  /** What the pointers are doing, by three.js's numbers: -1 when there is no drag. */
  state = -1;

  keys = { LEFT: "ArrowLeft", UP: "ArrowUp", RIGHT: "ArrowRight", BOTTOM: "ArrowDown" };
  mouseButtons: Partial<Record<"LEFT" | "MIDDLE" | "RIGHT", MOUSE | null | undefined>> = {
    LEFT: MOUSE.ROTATE,
    MIDDLE: MOUSE.DOLLY,
    RIGHT: MOUSE.PAN,
  };
  touches: Partial<Record<"ONE" | "TWO", TOUCH | null | undefined>> = {
    ONE: TOUCH.ROTATE,
    TWO: TOUCH.DOLLY_PAN,
  };

  /** What `saveState()` keeps and `reset()` goes back to. */
  target0 = new Vector3();
  position0 = new Vector3();
  zoom0 = 1;

  /** @internal */
  readonly _engine = new Engine(this, (this.constructor as typeof OrbitControls).motion);
  /** @internal */
  readonly _own = {
    enabled: true,
    autoRotate: false,
    cursorStyle: "" as "" | "grab",
    element: null as HTMLElement | SVGElement | null,
    keySource: null as EventTarget | null,
    onKey: (event: Event) => this._engine.gestures?.key(event as KeyboardEvent),
    /** The saved state, if its target was off the line of sight. */
    offCentre: null as { position: Vector3; target: Vector3; rotation: Quaternion } | null,
  };

  constructor(camera: TCamera, element: HTMLElement | SVGElement | null = null) {
    super();
    if (!camera?.isObject3D) {
      throw wrongType("camera", "a PerspectiveCamera or an OrthographicCamera", camera);
    }
    this.object = camera;
    this.position0.copy(camera.position);
    this.zoom0 = (camera as Camera as PerspectiveCamera).zoom;
    this._engine.advance(0);
    if (element !== null) {
      this.connect(element);
    }
  }

  static {
    // These are accessors, but typed as fields, so that a subclass may override them with its own.
    const accessors: ThisType<OrbitControls> & Pick<OrbitControls, "enabled" | "autoRotate"> = {
      get enabled() {
        return this._own.enabled;
      },
      set enabled(value) {
        this._own.enabled = value;
        this._engine.wake();
      },
      get autoRotate() {
        return this._own.autoRotate;
      },
      set autoRotate(value) {
        this._own.autoRotate = value;
        this._engine.wake();
      },
    };
    Object.defineProperties(this.prototype, Object.getOwnPropertyDescriptors(accessors));
    // three.js has had this base class since r168. With an older one, webpack refuses to build
    // unless the name is tested with `in`.
    if ("Controls" in THREE) {
      Object.setPrototypeOf(this.prototype, THREE.Controls.prototype);
    }
  }

  /** "grab" shows a hand over the element, which closes during a drag. */
  get cursorStyle(): "" | "grab" {
    return this._own.cursorStyle;
  }

  set cursorStyle(value: "" | "auto" | "grab") {
    this._own.cursorStyle = value === "grab" ? value : "";
    this._engine.gestures?.showCursor();
  }

  /** Setting it connects the controls to that element, or with null disconnects them. */
  get domElement(): HTMLElement | null {
    return this._own.element as HTMLElement | null;
  }

  set domElement(element: HTMLElement | SVGElement | null) {
    if (element) {
      this.connect(element);
    } else {
      this.disconnect();
      this._own.element = null;
    }
  }

  /** Listens to an element's pointers and wheel, and to keys while it has the focus. */
  connect(element: HTMLElement | SVGElement = this._own.element!): void {
    checkElement(element);
    if (!element.style) {
      throw wrongType("element", "an element", element);
    }
    const keySource = this._engine.gestures ? null : this._own.keySource;
    this.disconnect();
    this._engine.connect(element);
    this._own.element = element;
    if (keySource || !this._engine.classic) {
      this.listenToKeyEvents(keySource ?? element);
    }
  }

  disconnect(): void {
    this.stopListenToKeyEvents();
    this._own.element = this._engine.classic ? this._own.element : null;
    this._engine.disconnect();
  }

  /** Disconnects. The controls may be connected and used again. */
  dispose(): void {
    this.disconnect();
  }

  /** Takes keys from somewhere else, such as `window`, but never from a text field. */
  listenToKeyEvents(source: EventTarget): void {
    checkElement(source);
    this.stopListenToKeyEvents();
    source.addEventListener("keydown", this._own.onKey);
    this._own.keySource = source;
  }

  stopListenToKeyEvents(): void {
    this._own.keySource?.removeEventListener("keydown", this._own.onKey);
    this._own.keySource = null;
  }

  /** Advances by `dt` seconds, or by the clock. Returns whether the camera moved. */
  update(dt: number | null = null): boolean {
    return this._engine.update(dt !== null && Math.abs(dt) < 1e12 ? +dt : null);
  }

  /** True when the camera will not move until there is more input. */
  get atRest(): boolean {
    return this._engine.motion.atRest;
  }

  getPolarAngle(): number {
    return Math.PI / 2 - this._engine.motion.link.viewer.pitch;
  }

  /** From -pi to pi. */
  getAzimuthalAngle(): number {
    return wrapAngle(this._engine.motion.link.viewer.yaw);
  }

  getDistance(): number {
    return this.object.position.distanceTo(this.target);
  }

  /** Keeps the picture for `reset()`. */
  saveState(): void {
    const { object, target } = this;
    const { link } = this._engine.motion.link.offCentre
      ? this._engine.read(false)
      : this._engine.motion;
    this.position0.copy(object.position);
    this.target0.copy(target);
    this.zoom0 = (object as Camera as PerspectiveCamera).zoom;
    const rotation = new Quaternion()
      .fromArray(link.viewer.view.rotation)
      .premultiply(link.toScene);
    const state = { position: object.position.clone(), target: target.clone(), rotation };
    this._own.offCentre = link.offCentre ? state : null;
  }

  reset(): void {
    const camera = this.object as Camera as PerspectiveCamera;
    const [position, target] = [point(this.position0, "position0"), point(this.target0, "target0")];
    const saved = this._own.offCentre;
    const holds = saved?.position.equals(position) && saved.target.equals(target);
    // What the program did to the camera is about to be undone, even if it was NaN.
    camera.position.copy(position);
    this.target.copy(target);
    camera.zoom = this.zoom0;
    camera.updateProjectionMatrix?.();
    const motion = this._engine.read();
    motion.link.viewer.reset();
    motion.link.place(camera, target, holds ? saved!.rotation : null, this.minDistance);
    motion.drop();
    motion.disturb();
    this._engine.touch();
    this._engine.advance(0, null);
    this._engine.gestures?.cancel();
  }

  /** Pans as a drag of so many pixels, right and down, would. It needs an element to measure. */
  pan(deltaX: number, deltaY: number): void {
    const [right, down] = [amount(deltaX, "deltaX"), amount(deltaY, "deltaY")];
    const area = this._engine.gestures?.area;
    if (area) {
      const [x, y] = [area.left + area.width / 2, area.top + area.height / 2];
      this._engine.read().pan(area, [x, y], [x + right, y + down], 1, false);
      this._engine.commit();
    }
  }

  /** Multiplies the distance by `dollyScale`, so 0.5 comes closer. */
  dollyIn(dollyScale: number): void {
    this._engine.read().zoom(1 / scale(dollyScale), null);
    this._engine.commit();
  }

  /** Divides the distance by `dollyScale`. */
  dollyOut(dollyScale: number): void {
    this._engine.read().zoom(scale(dollyScale), null);
    this._engine.commit();
  }

  rotateLeft(angle: number): void {
    this.turn(-amount(angle, "angle"), 0);
  }

  rotateUp(angle: number): void {
    this.turn(0, amount(angle, "angle"));
  }

  // What three.js's controls lack. Their points and shapes are in the world, whatever the parent.

  /** Adds to the azimuth, and raises the camera, in radians. */
  turn(yawDelta: number, pitchDelta: number): void {
    if (
      !(Math.abs(number(yawDelta, "yawDelta")) + Math.abs(number(pitchDelta, "pitchDelta")) < 1e9)
    ) {
      checkFinite([yawDelta], "yawDelta");
      checkFinite([pitchDelta], "pitchDelta");
    }
    this._engine.turn(yawDelta, pitchDelta);
  }

  /** Goes around to a new place, at once unless given `seconds`. Any input interrupts it. */
  lookAt(eye: Vec3Like, target: Vec3Like, how: FlightOptions = {}): void {
    const [from, to, seconds] = [point(eye, "eye"), point(target, "target"), flight(how)];
    if (from.equals(to)) {
      throw new OrbitalError("degenerate", "eye must not be on target", "eye");
    }
    const { link } = this._engine.read();
    const place = inParent(this.object, from);
    link.travel(to, (pivot) => link.viewer.lookAt(link.local(place), pivot, { seconds }));
    link.offCentre = false;
    this._engine.takeOff(seconds);
  }

  /** Puts the whole box in the picture, and beyond the near plane. Moves `far` out if it must. */
  fitBox(box: Box3, how: FitOptions = {}): void {
    checkRange(!box?.isEmpty?.(), "box", "not be empty");
    const [low, high] = [point(record(box, "box").min, "box.min"), point(box.max, "box.max")];
    const half = high.sub(low).multiplyScalar(0.5);
    checkRange(half.length() > 0, "box", "be larger than a point");
    const shape = { centre: low.add(half), radius: half.length(), half };
    this._engine.fit(shape, ...fit(how));
  }

  fitSphere(sphere: Sphere, how: FitOptions = {}): void {
    const centre = point(record(sphere, "sphere").center, "sphere.center");
    const radius = amount(sphere.radius, "sphere.radius");
    checkRange(radius > 0, "sphere.radius", "be above 0");
    this._engine.fit({ centre, radius }, ...fit(how));
  }

  /**
   * Makes a picked point the target, without moving the picture. Returns false, and does nothing, if
   * it is behind the camera, or if the camera would be outside the limits as seen from it.
   */
  setPivot(pivot: Vec3Like): boolean {
    const picked = point(pivot, "pivot");
    const { link } = this._engine.read();
    const radius = picked.distanceTo(this.cursor);
    if (radius < this.minTargetRadius || radius > this.maxTargetRadius) {
      return false;
    }
    try {
      if (isNested(this.object)) {
        setNestedPivot(link, this.object, picked);
      } else {
        link.travel(picked, (local) => link.viewer.setPivot(local));
      }
    } catch (error) {
      if (error instanceof OrbitalError) {
        return false;
      }
      throw error;
    }
    link.offCentre = true;
    this._engine.takeOff(0);
    return true;
  }
}
