// Enough of a page to drive controls under Node: an element, input events, frames and a clock.
import type { TestContext } from "node:test";

export type Pixel = [x: number, y: number];

export class FakeElement extends EventTarget {
  readonly ownerDocument = new EventTarget();
  readonly style = { touchAction: "", cursor: "" };
  captured: number | null = null;

  constructor(
    public clientWidth = 600,
    public clientHeight = 400,
    readonly left = 0,
    readonly top = 0,
  ) {
    super();
  }

  get html(): HTMLElement {
    return this as unknown as HTMLElement;
  }

  getBoundingClientRect() {
    return { left: this.left, top: this.top, width: this.clientWidth, height: this.clientHeight };
  }

  getRootNode = () => this.ownerDocument;
  setPointerCapture = (id: number) => (this.captured = id);
  releasePointerCapture = () => (this.captured = null);

  resize(height: number): void {
    this.clientHeight = height;
  }

  /** Sends an event that bubbles up to the page. Returns whether its default was prevented. */
  send(type: string, fields: object): boolean {
    const event = Object.assign(new Event(type, { cancelable: true }), fields);
    this.dispatchEvent(event);
    if (!event.cancelBubble) {
      this.ownerDocument.dispatchEvent(event);
    }
    return event.defaultPrevented;
  }

  pointer(phase: "down" | "move" | "up", [x, y]: Pixel, more: object = {}): void {
    const place = { clientX: x, clientY: y, pageX: x, pageY: y };
    this.send(`pointer${phase}`, {
      pointerId: 1,
      pointerType: "mouse",
      button: 0,
      ...place,
      ...more,
    });
  }

  finger(phase: "down" | "move" | "up", id: number, at: Pixel): void {
    this.pointer(phase, at, { pointerId: 10 + id, pointerType: "touch" });
  }

  drag(from: Pixel, to: Pixel, more: object = {}): void {
    this.pointer("down", from, more);
    this.pointer("move", to, more);
    this.pointer("up", to, more);
  }

  wheel(deltaY: number, [clientX, clientY]: Pixel = [300, 200], more: object = {}): boolean {
    return this.send("wheel", { deltaY, deltaMode: 0, clientX, clientY, ...more });
  }
}

/** Animation frames and `performance.now()`, which move only when the result is called. */
export function fakeFrames(context: TestContext) {
  const waiting = new Map<number, () => void>();
  let [now, lastId] = [0, 0];
  const clock = Object.getOwnPropertyDescriptor(globalThis, "performance")!;
  Object.defineProperty(globalThis, "performance", {
    value: { now: () => now },
    configurable: true,
  });
  Object.assign(globalThis, {
    requestAnimationFrame: (callback: () => void) => (waiting.set(++lastId, callback), lastId),
    cancelAnimationFrame: (id: number) => waiting.delete(id),
  });
  context.after(() => {
    Object.defineProperty(globalThis, "performance", clock);
    Object.assign(globalThis, { requestAnimationFrame: undefined });
  });
  /** Returns whether another frame is asked for. */
  return (count: number, each: (frame: number) => void = () => {}): boolean => {
    for (let frame = 0; frame < count; ++frame) {
      now += 1000 / 60;
      const due = [...waiting.values()];
      waiting.clear();
      due.forEach((callback) => callback());
      each(frame);
    }
    return waiting.size > 0;
  };
}
