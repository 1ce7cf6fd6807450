// Turns an element's pointer, wheel and key events into the controls' input.
import { MOUSE, TOUCH } from "three";
import type { OrbitControls } from "./three-controls.js";
import type { Engine } from "./three-engine.js";
import { checkFinite } from "./three-link.js";
import { normalised, type Area } from "./three-motion.js";
import { fullTurn, setting } from "./three-settings.js";
import type { Vec2 } from "./types.js";

export type Surface = HTMLElement | SVGElement;
type Drag = "rotate" | "pan" | "dolly";

// As in three.js, a wheel's notch of 100 pixels takes the camera to 0.95 of its distance.
const notchFactor = 0.95;
const notchPixels = 100;
// For each WheelEvent.deltaMode: pixels, lines and pages.
const pixelsPerDelta = [1, 16, 100];
// A trackpad's pinch comes as a wheel that claims Ctrl is held, in much smaller steps.
const trackpadGain = 10;

// three.js's `state` for a drag with the mouse, with one finger and with two.
const states = { rotate: [0, 3, 6], pan: [2, 4, 5], dolly: [1] };

const buttonNames = ["LEFT", "MIDDLE", "RIGHT"] as const;
const arrows = { LEFT: [1, 0], UP: [0, 1], RIGHT: [-1, 0], BOTTOM: [0, -1] } as const;
const zoomKeys: Partial<Record<string, number>> = { "+": -1, "=": -1, "-": 1 };

const isModified = (event: MouseEvent | KeyboardEvent) =>
  event.ctrlKey || event.metaKey || event.shiftKey;
const between = (a: Vec2, b: Vec2): Vec2 => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
const gap = (a: Vec2, b: Vec2) => Math.hypot(a[0] - b[0], a[1] - b[1]);

function isForTyping(event: Event): boolean {
  const origin = (event.composedPath?.()[0] ?? event.target) as Partial<HTMLElement> | null;
  return !!origin?.isContentEditable || /^(INPUT|TEXTAREA|SELECT)$/.test(origin?.tagName ?? "");
}

/** Returns what stops the listening. */
function listen<E>(to: EventTarget, type: string, act: (event: E) => void, capture = false) {
  const how = { passive: false, capture };
  to.addEventListener(type, act as EventListener, how);
  return () => to.removeEventListener(type, act as EventListener, how);
}

/** What an element was like before any controls were connected to it, and those that now are. */
interface Loan {
  users: Set<Gestures>;
  touchAction: string;
  /** Null while the element shows its own. */
  cursor: string | null;
  tabIndexAdded: boolean;
}

// A framework may connect new controls before it disposes of the old.
const loans = new WeakMap<Surface, Loan>();

export class Gestures {
  readonly #controls: OrbitControls;
  readonly #engine: Engine;
  readonly #loan: Loan;
  /** A drag goes on outside the element. A stand-in for one, as in a worker, may have no page. */
  readonly #page: EventTarget;
  readonly #undo: (() => void)[];
  #undoDrag: (() => void)[] = [];
  /** Where each pointer that is down last was, in the window's pixels. */
  readonly #pointers = new Map<number, Vec2>();
  /** What moving them does. Two fingers zoom as well. */
  #drag: Drag | null = null;
  #pressedAt: Vec2 = [0, 0];
  #started = false;
  #controlHeld = false;

  constructor(
    controls: OrbitControls,
    engine: Engine,
    readonly element: Surface,
  ) {
    this.#controls = controls;
    this.#engine = engine;
    const page = (this.#page = element.ownerDocument ?? element);
    const onControl = ({ key, type }: KeyboardEvent) => {
      this.#controlHeld = key === "Control" ? type === "keydown" : this.#controlHeld;
    };
    this.#undo = [
      listen(element, "pointerdown", (event: PointerEvent) => this.#press(event)),
      listen(element, "pointercancel", (event: PointerEvent) => this.#lift(event)),
      listen(element, "wheel", (event: WheelEvent) => this.#wheel(event)),
      listen(element, "contextmenu", (event: Event) => controls.enabled && event.preventDefault()),
      listen(page, "keydown", onControl, true),
      listen(page, "keyup", onControl, true),
    ];

    const loan = (this.#loan = loans.get(element) ?? {
      users: new Set(),
      touchAction: element.style.touchAction,
      cursor: null,
      tabIndexAdded: false,
    });
    loans.set(element, loan);
    loan.users.add(this);
    element.style.touchAction = "none";
    if (!engine.classic && element.hasAttribute?.("tabindex") === false) {
      element.tabIndex = 0; // so that it can be given keys
      loan.tabIndexAdded = true;
    }
    this.showCursor();
  }

  get dragging(): boolean {
    return this.#drag !== null;
  }

  /** Null if the element has no size to measure input against. */
  get area(): Area | null {
    const { element } = this;
    // The root stands for the window. Its own box has no height if the canvas is positioned.
    const { left, top, width, height } =
      element === element.ownerDocument?.documentElement
        ? { left: 0, top: 0, width: element.clientWidth, height: element.clientHeight }
        : element.getBoundingClientRect();
    const clientWidth = element.clientWidth || width;
    const clientHeight = element.clientHeight || height;
    return width > 0 && height > 0 ? { left, top, width, height, clientWidth, clientHeight } : null;
  }

  showCursor(): void {
    const { style } = this.element;
    const loan = this.#loan;
    const grabber = [...loan.users].find((user) => user.#controls.cursorStyle === "grab");
    if (grabber) {
      loan.cursor ??= style.cursor;
      style.cursor = grabber.#pointers.size > 0 ? "grabbing" : "grab";
    } else if (loan.cursor !== null) {
      style.cursor = loan.cursor;
      loan.cursor = null;
    }
  }

  /** The pointers that are down do nothing more. */
  cancel(): void {
    this.#drag = null;
    this.#controls.state = -1;
  }

  stop(): void {
    const { element } = this;
    const loan = this.#loan;
    [...this.#undo, ...this.#undoDrag].forEach((undo) => undo());
    this.#pointers.clear();
    loan.users.delete(this);
    this.showCursor();
    if (loan.users.size === 0) {
      loans.delete(element);
      element.style.touchAction = loan.touchAction;
      if (loan.tabIndexAdded) {
        element.removeAttribute("tabindex");
      }
    }
    if (this.#started) {
      this.#engine.motion.link.viewer.grab(); // no inertia: nothing may be left to step it
      this.#engine.motion.link.viewer.release();
      this.#end();
    }
  }

  key(event: KeyboardEvent): void {
    const controls = this.#controls;
    const { classic } = this.#engine;
    const name = (Object.keys(arrows) as (keyof typeof arrows)[]).find(
      (arrow) => controls.keys[arrow] === event.code,
    );
    // With Ctrl, plus and minus zoom the page; with Alt, arrows go through its history.
    const notches = classic || event.ctrlKey || event.metaKey ? 0 : (zoomKeys[event.key] ?? 0);
    const drag = name ? (isModified(event) ? "rotate" : "pan") : notches ? "dolly" : null;
    const taken = classic ? drag && controls.enabled : this.#allows(drag) && !event.altKey;
    const area = taken && !isForTyping(event) && this.area;
    if (!area) {
      return;
    }
    event.preventDefault();
    if (!name) {
      this.#zoom(area, notchFactor ** notches, null);
    } else if (this.#allows(drag)) {
      const pixels = this.#speed(drag === "pan" ? "keyPanSpeed" : "keyRotateSpeed");
      const from: Vec2 = [area.left + area.width / 2, area.top + area.height / 2];
      const to: Vec2 = [from[0] + arrows[name][0] * pixels, from[1] + arrows[name][1] * pixels];
      this.#slide(area, from, to, drag, classic ? 1 : undefined);
    }
    this.#engine.commit();
  }

  #speed(name: `${"rotate" | "pan" | "zoom" | "keyPan" | "keyRotate"}Speed`): number {
    const speed = setting(this.#controls, name);
    checkFinite([speed], name);
    return speed;
  }

  #allows(drag: Drag | null, enabled = this.#controls.enabled): boolean {
    const { enableRotate, enablePan, enableZoom } = this.#controls;
    return enabled && !!drag && { rotate: enableRotate, pan: enablePan, dolly: enableZoom }[drag];
  }

  #slide(area: Area, from: Vec2, to: Vec2, drag: Drag | null, speed?: number, mouse = false): void {
    if (drag === "pan") {
      this.#engine.read().pan(area, from, to, speed ?? this.#speed("panSpeed"), mouse);
    } else {
      const rate = ((speed ?? this.#speed("rotateSpeed")) * fullTurn) / area.clientHeight;
      this.#engine.read().turn((from[0] - to[0]) * rate, (to[1] - from[1]) * rate);
    }
  }

  #zoom(area: Area, factor: number, at: Vec2 | null): void {
    const { zoomToCursor, enablePan } = this.#controls;
    // Zooming toward the cursor moves the target, so it needs leave to pan.
    const toCursor = at && zoomToCursor && (enablePan || this.#engine.classic);
    const scaled = factor ** this.#speed("zoomSpeed");
    this.#engine.read().zoom(scaled, toCursor ? normalised(area, at) : null);
  }

  #mouseDrag(event: PointerEvent): Drag | null {
    const action = this.#controls.mouseButtons[buttonNames[event.button]];
    if (action === MOUSE.ROTATE || action === MOUSE.PAN) {
      return (action === MOUSE.PAN) === !isModified(event) ? "pan" : "rotate";
    }
    return action === MOUSE.DOLLY ? "dolly" : null;
  }

  #touchDrag(): Drag | null {
    const { ONE, TWO } = this.#controls.touches;
    if (this.#pointers.size === 1) {
      return ONE === TOUCH.ROTATE ? "rotate" : ONE === TOUCH.PAN ? "pan" : null;
    }
    const two = TWO === TOUCH.DOLLY_PAN ? "pan" : TWO === TOUCH.DOLLY_ROTATE ? "rotate" : null;
    return this.#pointers.size === 2 ? two : null;
  }

  #begin(drag: Drag | null, mouse: boolean): void {
    const { area } = this;
    // A drag that loses a finger while the controls are disabled goes on once they are enabled.
    const pinches = this.#pointers.size === 2 && this.#allows("dolly", true);
    this.cancel();
    if (area && drag && (pinches || this.#allows(drag, true))) {
      this.#drag = drag;
      this.#controls.state = states[drag][mouse ? 0 : this.#pointers.size];
      this.#engine.motion.grab(area, mouse && drag === "pan" ? this.#pressedAt : null);
      if (drag === "dolly") {
        this.#zoom(area, 1, this.#pressedAt); // which in three.js puts the target dead ahead
      }
      if (!this.#started) {
        this.#started = true;
        this.#engine.announce("start");
      }
    }
  }

  #end(): void {
    this.#started = false;
    this.#engine.announce("end");
    this.cancel();
  }

  #press(event: PointerEvent): void {
    if (!this.#controls.enabled) {
      return;
    }
    const touch = event.pointerType === "touch";
    const drag = touch ? null : this.#mouseDrag(event);
    // A first finger that does nothing may yet become half of a pinch.
    if (!touch && !this.#allows(drag)) {
      return;
    }
    if (this.#pointers.size === 0) {
      // Added only now, as in three.js, these come after the page's own handlers, which may stop
      // them. A release that is stopped still ends the pointer's capture.
      const page = this.#page;
      this.#undoDrag = [
        listen(page, "pointermove", (move: PointerEvent) => this.#move(move)),
        listen(page, "pointerup", (up: PointerEvent) => this.#lift(up)),
        listen(page, "lostpointercapture", (e: PointerEvent) => e.buttons || this.#lift(e), true),
      ];
    }
    this.#pressedAt = [event.clientX, event.clientY];
    this.#pointers.set(event.pointerId, this.#pressedAt);
    // Captured, it reports its release even over an iframe. A child that was pressed does the
    // capturing, and so keeps its click.
    const pressed = (event.composedPath?.()[0] ?? this.element) as Partial<Element>;
    try {
      pressed.setPointerCapture?.(event.pointerId);
    } catch {
      // The pointer of a scripted event cannot be captured.
    }
    this.showCursor();
    this.#begin(touch ? this.#touchDrag() : drag, !touch);
  }

  #lift(event: PointerEvent): void {
    if (!this.#pointers.delete(event.pointerId)) {
      return;
    }
    this.showCursor();
    if (this.#pointers.size > 0) {
      // In three.js, a pinch that a third finger ended does not start again.
      this.#begin(
        this.#engine.classic && this.#pointers.size > 1 ? null : this.#touchDrag(),
        false,
      );
      return;
    }
    this.#undoDrag.forEach((undo) => undo());
    if (this.#started) {
      this.#engine.motion.release();
      this.#end();
    }
  }

  #move(event: PointerEvent): void {
    const from = this.#pointers.get(event.pointerId);
    if (!from) {
      return;
    }
    // The release was lost, as it is when what captured the pointer leaves the page.
    if (event.isTrusted && event.pointerType === "mouse" && event.buttons === 0) {
      return this.#lift(event);
    }
    const to: Vec2 = [event.clientX, event.clientY];
    this.#pointers.set(event.pointerId, to);
    const drag = this.#drag;
    const still = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    const pinches = still && this.#allows("dolly");
    const area = drag && (pinches || this.#allows(drag)) && this.area;
    if (!area) {
      return;
    }
    if (drag === "dolly") {
      this.#zoom(area, notchFactor ** ((to[1] - from[1]) / notchPixels), this.#pressedAt);
    } else if (!still) {
      this.#slide(area, from, to, drag, undefined, event.pointerType !== "touch");
    } else {
      if (this.#allows(drag)) {
        this.#slide(area, between(from, still), between(to, still), drag);
      }
      if (pinches && gap(from, still) > 0 && gap(to, still) > 0) {
        this.#zoom(area, gap(to, still) / gap(from, still), between(to, still));
      }
    }
    this.#engine.commit();
  }

  #wheel(event: WheelEvent): void {
    const engine = this.#engine;
    const area = this.#allows("dolly") && !(engine.classic && this.#drag) && this.area;
    if (!area) {
      return;
    }
    event.preventDefault();
    const gain = event.ctrlKey && !this.#controlHeld ? trackpadGain : 1;
    const pixels = event.deltaY * (pixelsPerDelta[event.deltaMode] ?? 1) * gain;
    const alone = !this.#started;
    if (alone) {
      engine.announce("start");
    }
    // A listener may have disconnected the controls, or answered this notch with a flight.
    if (engine.gestures && !(alone && engine.flying)) {
      this.#zoom(area, notchFactor ** (pixels / notchPixels), [event.clientX, event.clientY]);
      engine.commit();
    }
    if (alone) {
      engine.announce("end");
    }
  }
}
