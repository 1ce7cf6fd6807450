// The playhead. It asks for animation frames only while it plays.
import { frameAt } from "../film/take.js";
import { Cell } from "./cell.js";
import { film } from "./filming.js";

export const time = new Cell(0);
export const isPlaying = new Cell(false);

let request = 0;
/** Where it was put. It waits at the end of a shot that is shorter, as 1 s is on the way to 12. */
let wanted = 0;

function moveTo(seconds: number): void {
  wanted = seconds;
  time.value = Math.min(seconds, film.value?.take.duration ?? 0);
}

function tick(last: number | null): void {
  request = requestAnimationFrame((now) => {
    const { duration = 0 } = film.value?.take ?? {};
    moveTo(duration > 0 ? (time.value + (now - (last ?? now)) / 1000) % duration : 0);
    tick(now);
  });
}

function runOrRest(): void {
  cancelAnimationFrame(request);
  if (isPlaying.value && film.value && film.value.take.duration > 0) {
    tick(null);
  }
}

isPlaying.watch(runOrRest);
film.watch(() => {
  moveTo(film.value ? wanted : 0);
  runOrRest();
});

export function seek(to: number): void {
  isPlaying.value = false;
  moveTo(Math.max(0, Math.min(to, film.value?.take.duration ?? 0)));
}

/** The time of the nearest frame, in few digits. It is rounded down, so that the frame shows a key. */
export function onFrame(seconds: number): number {
  const fps = film.value?.take.fps ?? 60;
  return Math.max(0, Math.floor((Math.round(seconds * fps) / fps) * 1e4 + 1e-4) / 1e4);
}

/** Pauses, and returns the time for a new key. */
export function pauseForKey(): number {
  seek(time.value);
  return onFrame(time.value);
}

export const shownFrame = () => (film.value ? frameAt(film.value.take, time.value) : 0);
