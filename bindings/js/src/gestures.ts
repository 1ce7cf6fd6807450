// Turns an element's pointer, wheel and key events into a viewer's input.
import { MOUSE, TOUCH } from "three";
import type { OrbitControls } from "./three.js";
import type { Vec2 } from "./types.js";
import type { Viewer } from "./viewer.js";

export interface Hooks {
  /** Brings the viewer up to date with the camera and settings, and has it stepped soon. */
  prepare(): void;
  announce(type: "start" | "end"): void;
}

type Drag = "rotate" | "pan" | "dolly";

const middle: Vec2 = [0, 0];
// As in OrbitControls, a wheel's notch of 100 pixels takes the camera to 0.95 of its distance.
const notchFactor = 1 / 0.95;
const notchPixels = 100;
// For each WheelEvent.deltaMode: pixels, lines and pages.
const pixelsPerDelta = [1, 16, 100];
// A trackpad's pinch comes as a wheel with Ctrl held, in much smaller steps.
const trackpadGain = 10;

const buttonNames = ["LEFT", "MIDDLE", "RIGHT"] as const;
const arrows = { LEFT: [1, 0], UP: [0, 1], RIGHT: [-1, 0], BOTTOM: [0, -1] } as const;
const zoomKeys = new Map([
  ["+", 1],
  ["=", 1],
  ["-", -1],
]);

const isModified = (event: MouseEvent | KeyboardEvent) =>
  event.ctrlKey || event.metaKey || event.shiftKey;

function isForTyping(event: Event): boolean {
  const origin = event.composedPath()[0] as Partial<HTMLElement> | undefined;
  return !!origin?.isContentEditable || /^(INPUT|TEXTAREA|SELECT)$/.test(origin?.tagName ?? "");
}

export class Gestures {
  readonly #controls: OrbitControls;
  readonly #viewer: Viewer;
  readonly #element: HTMLElement;
  readonly #hooks: Hooks;
  readonly #listening = new AbortController();
  readonly #restore: () => void;
  /** Where each pointer that is down last was, in the window's pixels. */
  readonly #pointers = new Map<number, Vec2>();
  /** What one pointer does. */
  #drag: Drag | null = null;
  #corner: Vec2 = [0, 0];
  #size: Vec2 = [1, 1];

  constructor(controls: OrbitControls, viewer: Viewer, element: HTMLElement, hooks: Hooks) {
    this.#controls = controls;
    this.#viewer = viewer;
    this.#element = element;
    this.#hooks = hooks;

    const how = { signal: this.#listening.signal, passive: false };
    element.addEventListener("pointerdown", (event) => this.#press(event), how);
    element.addEventListener("wheel", (event) => this.#wheel(event), how);
    element.addEventListener(
      "contextmenu",
      (event) => controls.enabled && event.preventDefault(),
      how,
    );
    // A drag goes on outside the element. Capturing it instead would steal its children's clicks.
    const page = element.ownerDocument;
    const early = { ...how, capture: true };
    page.addEventListener("pointermove", (event) => this.#move(event), early);
    page.addEventListener("pointerup", (event) => this.#lift(event), early);
    page.addEventListener("pointercancel", (event) => this.#lift(event), early);

    const { touchAction } = element.style;
    const hadTabIndex = element.hasAttribute("tabindex");
    element.style.touchAction = "none";
    if (!hadTabIndex) {
      element.tabIndex = 0; // so that it can be given keys
    }
    this.#restore = () => {
      element.style.touchAction = touchAction;
      if (!hadTabIndex) {
        element.removeAttribute("tabindex");
      }
    };
  }

  stop(): void {
    this.#listening.abort();
    this.#restore();
    if (this.#pointers.size > 0) {
      this.#pointers.clear();
      this.#viewer.grab(); // no inertia: nothing may be left to step it
      this.#viewer.release();
      this.#hooks.announce("end");
    }
  }

  key(event: KeyboardEvent): void {
    const controls = this.#controls;
    const name = (Object.keys(arrows) as (keyof typeof arrows)[]).find(
      (arrow) => controls.keys[arrow] === event.code,
    );
    // With Ctrl, plus and minus zoom the page; with Alt, arrows go through its history.
    const notches = event.ctrlKey || event.metaKey ? undefined : zoomKeys.get(event.key);
    const drag = name ? (isModified(event) ? "rotate" : "pan") : notches ? "dolly" : null;
    if (!this.#allows(drag) || event.altKey || isForTyping(event) || !this.#begin()) {
      return;
    }
    event.preventDefault();
    if (name) {
      const pixels = drag === "pan" ? controls.keyPanSpeed : controls.keyRotateSpeed;
      const [x, y] = [this.#size[0] / 2, this.#size[1] / 2];
      const [right, down] = arrows[name];
      const to = this.#viewer.screenFromPixel([x + right * pixels, y + down * pixels]);
      this.#viewer[drag === "pan" ? "pan" : "rotate"](middle, to);
    } else {
      this.#viewer.zoom(notchFactor ** (notches ?? 0));
    }
  }

  #allows(drag: Drag | null): boolean {
    const { enabled, enableRotate, enablePan, enableZoom } = this.#controls;
    return enabled && !!drag && { rotate: enableRotate, pan: enablePan, dolly: enableZoom }[drag];
  }

  /** Readies the viewer for input. False if the element has no size to measure it against. */
  #begin(): boolean {
    const { left, top, width, height } = this.#element.getBoundingClientRect();
    if (!(width > 0 && height > 0)) {
      return false;
    }
    this.#hooks.prepare();
    this.#viewer.setViewport(width, height);
    this.#corner = [left, top];
    this.#size = [width, height];
    return true;
  }

  #screen([x, y]: Vec2): Vec2 {
    return this.#viewer.screenFromPixel([x - this.#corner[0], y - this.#corner[1]]);
  }

  /** Zooming toward the cursor moves the target, so it needs leave to pan. */
  get #zoomsToCursor(): boolean {
    return this.#controls.zoomToCursor && this.#controls.enablePan;
  }

  #dragFor(event: PointerEvent): Drag | null {
    if (event.pointerType === "touch") {
      const one = this.#controls.touches.ONE;
      return one === TOUCH.ROTATE ? "rotate" : one === TOUCH.PAN ? "pan" : null;
    }
    switch (this.#controls.mouseButtons[buttonNames[event.button]]) {
      case MOUSE.ROTATE:
        return isModified(event) ? "pan" : "rotate";
      case MOUSE.PAN:
        return isModified(event) ? "rotate" : "pan";
      case MOUSE.DOLLY:
        return "dolly";
      default:
        return null;
    }
  }

  #press(event: PointerEvent): void {
    const drag = this.#dragFor(event);
    // A first finger that does nothing may yet become half of a pinch.
    const wanted = event.pointerType === "touch" ? this.#controls.enabled : this.#allows(drag);
    if (!wanted || !this.#begin()) {
      return;
    }
    const first = this.#pointers.size === 0;
    this.#drag = drag;
    this.#pointers.set(event.pointerId, [event.clientX, event.clientY]);
    this.#viewer.grab();
    if (first) {
      this.#hooks.announce("start");
    }
  }

  #lift(event: PointerEvent): void {
    if (!this.#pointers.delete(event.pointerId)) {
      return;
    }
    if (this.#pointers.size > 0) {
      this.#viewer.grab();
      return;
    }
    this.#viewer.release();
    this.#hooks.prepare();
    this.#hooks.announce("end");
  }

  #move(event: PointerEvent): void {
    const before = this.#pointers.get(event.pointerId);
    if (!before) {
      return;
    }
    const now: Vec2 = [event.clientX, event.clientY];
    this.#pointers.set(event.pointerId, now);
    if (!this.#controls.enabled || !this.#begin()) {
      return;
    }
    const [from, to] = [this.#screen(before), this.#screen(now)];
    const others = [...this.#pointers].filter(([id]) => id !== event.pointerId);
    if (others.length === 1) {
      this.#pinch(from, to, this.#screen(others[0][1]));
    } else if (others.length === 0 && this.#drag && this.#allows(this.#drag)) {
      if (this.#drag === "dolly") {
        this.#viewer.zoom(notchFactor ** ((before[1] - now[1]) / (notchPixels / trackpadGain)));
      } else {
        this.#viewer[this.#drag](from, to);
      }
    }
  }

  /** One finger went from `from` to `to`, while the other stayed on `still`. */
  #pinch(from: Vec2, to: Vec2, still: Vec2): void {
    const two = this.#controls.touches.TWO;
    const drag = two === TOUCH.DOLLY_PAN ? "pan" : two === TOUCH.DOLLY_ROTATE ? "rotate" : null;
    const zooms = drag !== null && this.#allows("dolly");
    if (zooms && drag === "pan" && this.#zoomsToCursor) {
      this.#viewer.pinch(from, still, to, still);
      return;
    }
    // The fingers' gap, and the point between them, each on its own.
    const between = ([x, y]: Vec2): Vec2 => [(x + still[0]) / 2, (y + still[1]) / 2];
    const gap = ([x, y]: Vec2): Vec2 => [(x - still[0]) / 2, (y - still[1]) / 2];
    const opposite = ([x, y]: Vec2): Vec2 => [-x, -y];
    if (zooms) {
      this.#viewer.pinch(gap(from), opposite(gap(from)), gap(to), opposite(gap(to)));
    }
    if (drag && this.#allows(drag)) {
      this.#viewer[drag](between(from), between(to));
    }
  }

  #wheel(event: WheelEvent): void {
    if (!this.#allows("dolly") || event.deltaY === 0 || !this.#begin()) {
      return;
    }
    event.preventDefault();
    const pixels = event.deltaY * (pixelsPerDelta[event.deltaMode] ?? 1);
    // A real wheel with Ctrl held still comes in whole notches.
    const gain = event.ctrlKey && Math.abs(pixels) < notchPixels / 2 ? trackpadGain : 1;
    // No one event zooms so far that the scene is lost.
    const mostNotches = 20;
    const notches = Math.max(-mostNotches, Math.min((-pixels * gain) / notchPixels, mostNotches));
    const cursor = this.#zoomsToCursor ? this.#screen([event.clientX, event.clientY]) : middle;
    this.#viewer.zoom(notchFactor ** notches, cursor);
    if (this.#pointers.size === 0) {
      this.#hooks.announce("start");
      this.#hooks.announce("end");
    }
  }
}
