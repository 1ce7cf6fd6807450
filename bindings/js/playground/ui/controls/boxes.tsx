// Boxes to type in. Each shows the shot's value, except while it holds something that is being typed.
import { useEffect, useRef, useState, type KeyboardEvent } from "react";
import { change, draft } from "../../editor/editor.js";
import type { Field } from "../../engine/tables.js";

interface NumberProps {
  label: string;
  value: number;
  /** Returns whether the shot took it. Edits with one `gesture` are undone together. */
  onNumber: (value: number, gesture: object) => boolean;
  /** What an emptied box does. Without it, the box goes back to its value. */
  onClear?: (gesture: object) => void;
  /** Whether it acts only on Enter or when it is left, and not at each keystroke. */
  waits?: boolean;
  /** How far an arrow key goes. With Shift it goes ten times as far. */
  step?: number;
}

/** One stretch of typing: the shot's text before it, and after its last edit. */
interface Typing {
  before: string;
  after: string;
}

/** Takes back what the typing did on its way, as 2 and 20 are on the way to a refused 200. */
function takeBack(typing: Typing): void {
  const { before, after } = typing;
  if (before !== after && draft.value.text === after) {
    change([{ start: 0, end: after.length, text: before }], typing);
    typing.after = before;
  }
}

export function NumberBox({ label, value, onNumber, onClear, waits, step = 1 }: NumberProps) {
  const [typed, setTyped] = useState<string | null>(null);
  const typing = useRef<Typing | null>(null);
  const stepping = useRef<object | null>(null);
  const isOwnEdit = useRef(false);
  const stop = () => {
    typing.current = null;
    setTyped(null);
  };
  // An undo, say, ends the typing.
  useEffect(() => draft.watch(() => isOwnEdit.current || stop()), []);

  const send = (number: number) => {
    const { text } = draft.value;
    const gesture = (typing.current ??= { before: text, after: text });
    isOwnEdit.current = true;
    onNumber(number, gesture) ? (gesture.after = draft.value.text) : takeBack(gesture);
    isOwnEdit.current = false;
  };
  const finish = (box: HTMLInputElement) => {
    if (typed === "" && !box.validity.badInput) {
      onClear?.(typing.current ?? {});
    } else if (typed && waits) {
      send(Number(typed));
    }
    stop();
    if (box.validity.badInput) {
      box.value = shown;
    }
  };
  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>) => {
    const steps = Number(event.key === "ArrowUp") - Number(event.key === "ArrowDown");
    if (event.key === "Enter") {
      finish(event.currentTarget);
    } else if (steps !== 0) {
      event.preventDefault();
      // A step that is refused takes back nothing, so each is typing of its own.
      stop();
      const next = (Number(shown) || 0) + steps * step * (event.shiftKey ? 10 : 1);
      onNumber(
        Number(next.toFixed(Math.max(6, 3 - Math.floor(Math.log10(step))))),
        (stepping.current ??= {}),
      );
    }
  };
  const shown = Number.isFinite(value) ? String(Number(value.toPrecision(9))) : "";
  return (
    <input
      type="number"
      step="any"
      aria-label={label}
      placeholder="none"
      data-typing={waits && typed !== null ? true : undefined}
      value={typed ?? shown}
      onChange={({ target }) => {
        setTyped(target.value);
        if (!waits && Number.isFinite(target.valueAsNumber)) {
          send(target.valueAsNumber);
        }
      }}
      onBlur={({ target }) => finish(target)}
      onKeyDown={onKeyDown}
      onKeyUp={() => (stepping.current = null)}
    />
  );
}

/** A round step that crosses a range in a hundred to a thousand. */
export const stepOf = ({ type }: Field, range: number) =>
  type === "integer" ? 1 : 10 ** Math.floor(Math.log10(range / 100));

/** The box beside it does the same for the keyboard, so it is no stop of the Tab key. */
export function Slider(
  props: Pick<NumberProps, "label" | "value" | "onNumber"> & { field: Field; scale: number },
) {
  const { label, value, field, scale, onNumber } = props;
  // Its ends hold still during a drag.
  const [drag, setDrag] = useState<{ from: number } | null>(null);
  const reach = [drag?.from ?? value].filter(Number.isFinite);
  const [usualLow, usualHigh] = field.slider!.map((end) => end * scale);
  const [low, high] = [Math.min(usualLow, ...reach), Math.max(usualHigh, ...reach)];
  const step = stepOf(field, high - low);
  const first = Math.ceil(low / step) * step;
  return (
    <input
      type="range"
      tabIndex={-1}
      aria-label={`${label} slider`}
      min={(field.positive && first <= 0 ? step : first).toPrecision(6)}
      max={high}
      step={step.toPrecision(1)}
      value={Math.max(low, Math.min(value || 0, high))}
      onPointerDown={() => setDrag({ from: value })}
      onPointerUp={() => setDrag(null)}
      onInput={({ currentTarget }) => onNumber(currentTarget.valueAsNumber, drag ?? {})}
    />
  );
}

/** It acts on Enter or when it is left. An empty name is none. */
export function NameBox({
  label,
  value,
  onName,
}: {
  label: string;
  value: string;
  onName: (name: string) => void;
}) {
  const [typed, setTyped] = useState<string | null>(null);
  const finish = () => {
    if (typed?.trim() && typed !== value) {
      onName(typed.trim());
    }
    setTyped(null);
  };
  const onKeyDown = ({ key }: KeyboardEvent) =>
    key === "Enter" ? finish() : key === "Escape" && setTyped(null);
  return (
    <input
      type="text"
      aria-label={label}
      spellCheck={false}
      autoCapitalize="off"
      data-typing={typed === null ? undefined : true}
      value={typed ?? value}
      onChange={({ target }) => setTyped(target.value)}
      onBlur={finish}
      onKeyDown={onKeyDown}
    />
  );
}
