// The order of a set of controls' events among a page's own, with where the camera was at each.
import type { OrthographicCamera, PerspectiveCamera, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

type Controls = OrbitControls<PerspectiveCamera | OrthographicCamera>;
type Memory = Controls & { _lastPosition?: Vector3; _lastTargetPosition?: Vector3 };
type EventType = "start" | "change" | "end";

interface Mark {
  name: string;
  /** Position, then target. */
  place: number[];
  /** There was a `change` since the last mark. */
  changed: boolean;
  /** The camera is not where the last `change` showed it. */
  unannounced: boolean;
  /** For the caller's own use. */
  note: number;
}

// three.js sends no `change` for a move under 0.001 units.
const leastMove = 0.002;

const gap = (a: number[], b: number[]) => Math.max(...a.map((x, i) => Math.abs(x - b[i])));

export class Trace {
  readonly marks: Mark[] = [];
  readonly #controls: Controls;
  readonly #real: boolean;
  readonly #waiting = new Map<EventType, { act: () => unknown; move: number }>();
  #announced: number[];
  #changed = false;
  #started = false;

  constructor(controls: Controls) {
    this.#controls = controls;
    this.#real = controls instanceof OrbitControls;
    this.#announced = this.#place();
    controls.addEventListener("change", () => {
      this.#changed = true;
      this.#notify("change", gap(this.#announced, this.#place()));
      this.#announced = this.#place();
    });
    controls.addEventListener("start", () => this.#gesture("start"));
    controls.addEventListener("end", () => this.#gesture("end"));
  }

  /** Runs `act` in the next such event: for a `change`, the next that is of more than `move`. */
  once(type: EventType, act: () => unknown, move: number): void {
    this.#waiting.set(type, { act, move });
  }

  forgetListeners(): void {
    this.#waiting.clear();
  }

  /** three.js sends no `end` if it is disconnected during a drag. */
  endGesture(): void {
    if (this.#real) {
      this.#gesture("end");
    }
  }

  mark(name: string, note = this.marks.at(-1)?.note ?? 0): void {
    const place = this.#place();
    // three.js does not count the `change` of a reset, so only it knows what it last announced.
    const { _lastPosition: position, _lastTargetPosition: target } = this.#controls as Memory;
    const announced = position && target ? [...position, ...target] : this.#announced;
    const unannounced = gap(place, announced) > leastMove;
    this.marks.push({ name, place, changed: this.#changed, unannounced, note });
    this.#changed = false;
  }

  /** Where this first differs from another, and how. Places may be `within` apart. */
  parting(other: Trace, within: number): { how: string; note: number } | null {
    for (const [i, mark] of this.marks.entries()) {
      const { name, place, changed, note } = mark;
      const twin = other.marks[i];
      if (twin?.name !== name) {
        return { how: `"${twin?.name}" in place of "${name}"`, note };
      }
      if (changed !== twin.changed && (changed ? twin : mark).unannounced) {
        return { how: `${changed ? "no" : "an early"} change before "${name}"`, note };
      }
      if (!(gap(place, twin.place) <= within)) {
        return { how: `${gap(place, twin.place) / within} times too far at "${name}"`, note };
      }
    }
    const extra = other.marks[this.marks.length];
    return extra ? { how: `an extra "${extra.name}"`, note: extra.note } : null;
  }

  #place(): number[] {
    return [...this.#controls.object.position, ...this.#controls.target];
  }

  /** Of three.js's events, only those that make pairs count. All of Orbital's do. */
  #gesture(type: "start" | "end"): void {
    if (!this.#real || this.#started !== (type === "start")) {
      this.#started = type === "start";
      this.mark(type);
      this.#notify(type, Infinity);
    }
  }

  #notify(type: EventType, move: number): void {
    const waiter = this.#waiting.get(type);
    if (waiter && move > waiter.move) {
      this.#waiting.delete(type);
      waiter.act();
    }
  }
}
