// Play, pause and scrub, over a band that shows which camera is live.
import { memo, type CSSProperties, type KeyboardEvent } from "react";
import { captionAt, viewAt, type Take } from "../film/take.js";
import { useCell } from "../store/cell.js";
import { isPlaying, seek, time } from "../store/clock.js";
import { film } from "../store/filming.js";
import { IconButton } from "./parts.js";

const mostStretches = 300;

/** Where a time stands along the timeline, for its style. */
export const along = (start: number, duration: number, end = start) =>
  ({
    "--start": Math.min(1, start / duration || 0),
    "--end": Math.min(1, end / duration || 0),
  }) as CSSProperties;

const Band = memo(({ take }: { take: Take }) => {
  const stretches: { start: number; caption: string; blending: boolean }[] = [];
  take.times.forEach((start, frame) => {
    const caption = captionAt(take, frame);
    const last = stretches.at(-1);
    if (!last || (caption !== last.caption && start - last.start > take.duration / mostStretches)) {
      stretches.push({ start, caption, blending: viewAt(take, frame).blending });
    }
  });
  return stretches.map(({ start, caption, blending }, i) => (
    <span
      key={i}
      className={blending ? "blending" : ""}
      style={along(start, take.duration, stretches[i + 1]?.start ?? take.duration)}
    >
      {caption}
    </span>
  ));
});

/** How far an arrow key moves a time: a frame, or with Shift a second. */
export function arrowStep({ key, shiftKey }: KeyboardEvent, fps: number): number {
  return (Number(key === "ArrowRight") - Number(key === "ArrowLeft")) / (shiftKey ? 1 : fps);
}

export function Transport() {
  const take = useCell(film)?.take;
  const [now, playing] = [useCell(time), useCell(isPlaying)];
  const { duration = 0, fps = 60 } = take ?? {};
  const skip = (event: KeyboardEvent) => {
    if (event.shiftKey && arrowStep(event, fps)) {
      event.preventDefault();
      seek(now + arrowStep(event, fps));
    }
  };
  return (
    <div id="transport" className="lane">
      <div>
        <IconButton
          id="play"
          icon={playing ? "pause" : "play"}
          label={playing ? "Pause" : "Play"}
          onClick={() => (isPlaying.value = !playing)}
        />
        <output id="clock" aria-live="off">
          {now.toFixed(2)} <span>/ {Number(duration.toFixed(2))} s</span>
        </output>
      </div>
      <div className="track">
        <div id="band" aria-hidden>
          {take && <Band take={take} />}
        </div>
        <input
          id="time"
          type="range"
          aria-label="Time"
          aria-valuetext={`${now.toFixed(2)} s`}
          max={Math.ceil(duration * fps - 1e-6)}
          value={Math.round(now * fps)}
          // React withholds onChange for the value that it saw last, though a new `max` has undone it.
          onInput={({ currentTarget }) => seek(currentTarget.valueAsNumber / fps)}
          onKeyDown={skip}
        />
      </div>
    </div>
  );
}

export function Playhead({ duration }: { duration: number }) {
  return <i id="playhead" style={along(useCell(time), duration)} />;
}
