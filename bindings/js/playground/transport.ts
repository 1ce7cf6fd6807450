// Play, pause and scrub. It draws on demand, so a paused page costs nothing.
import { byId, make } from "./dom.js";
import type { Moment } from "./take.js";

const button = byId("play", HTMLButtonElement);
const slider = byId("time", HTMLInputElement);
const clock = byId("clock", HTMLOutputElement);
const takes = byId("takes", HTMLDivElement);

export const caption = ({ live, previous, blending }: Moment) =>
  blending && previous !== null ? `${previous} → ${live}` : (live ?? "none");

export class Transport {
  readonly #draw: (index: number) => void;
  #moments: readonly Moment[] = [];
  #time = 0;
  #playing = false;
  #lastTick: number | null = null;
  #requested = false;

  constructor(draw: (index: number) => void) {
    this.#draw = draw;
    button.onclick = () => this.play(!this.#playing);
    slider.oninput = () => {
      this.#time = this.#moments[slider.valueAsNumber]?.time ?? 0;
      this.play(false);
    };
  }

  get #duration(): number {
    return this.#moments.at(-1)?.time ?? 0;
  }

  load(moments: readonly Moment[], fromStart: boolean): void {
    this.#moments = moments;
    this.#time = fromStart ? 0 : Math.min(this.#time, this.#duration);
    slider.max = String(moments.length - 1);
    const starts = moments.flatMap((moment, i) =>
      i === 0 || caption(moment) !== caption(moments[i - 1]) ? [i] : [],
    );
    takes.replaceChildren(
      ...starts.map((start, i) => {
        const moment = moments[start];
        const span = make(
          "span",
          { className: moment.blending ? "blending" : "" },
          caption(moment),
        );
        span.style.flexGrow = String((starts[i + 1] ?? moments.length) - start);
        return span;
      }),
    );
    this.redraw();
  }

  play(playing: boolean): void {
    this.#playing = playing;
    this.#lastTick = null;
    button.textContent = playing ? "Pause" : "Play";
    this.redraw();
  }

  redraw(): void {
    if (!this.#requested && this.#moments.length > 0) {
      this.#requested = true;
      requestAnimationFrame((now) => this.#tick(now));
    }
  }

  #tick(now: number): void {
    this.#requested = false;
    const duration = this.#duration;
    if (this.#playing && duration > 0) {
      this.#time = (this.#time + (now - (this.#lastTick ?? now)) / 1000) % duration;
      this.#lastTick = now;
      this.redraw();
    }
    const index =
      duration > 0 ? Math.round((this.#time / duration) * (this.#moments.length - 1)) : 0;
    slider.value = String(index);
    clock.value = `${this.#time.toFixed(2)} / ${duration.toFixed(2)} s`;
    this.#draw(index);
  }
}
