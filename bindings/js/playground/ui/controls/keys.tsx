// A field's keys: when each is, what it holds, and how the value gets from one to the next.
import { flushSync } from "react-dom";
import { keyPathFields, type Field } from "../../engine/tables.js";
import { pauseForKey } from "../../store/clock.js";
import { commit, refuse } from "../../store/edit.js";
import { revealed } from "../../store/selection.js";
import {
  addKey,
  indexAfterMove,
  itemAt,
  moveInTime,
  removeInTime,
  timeOf,
  travels,
} from "../../text/keys.js";
import { inline } from "../../text/layout.js";
import { sameName } from "../../text/outline.js";
import { isKeyed } from "../../text/shot.js";
import type { Slot } from "../../text/slot.js";
import { IconButton, Some } from "../parts.js";
import { NumberBox } from "./boxes.js";
import { useReveal } from "./reveal.js";
import { setValue, ValueControl, type ValueProps } from "./values.js";

/** `unset` is the field's value where the file gives none. */
export function keyAtPlayhead(slot: Slot, field: Field, unset: unknown): void {
  const time = pauseForKey();
  const there = itemAt(slot.at("keys"), time);
  if (there) {
    revealed.value = { id: there.id };
    refuse(`there is a key at ${time} s already; move the playhead to add another`);
  } else if (!isKeyed(slot.value)) {
    setValue(slot, `{ "keys": [[${time}, ${slot.source ?? inline(unset)}]] }`);
  } else {
    try {
      commit(slot, addKey(slot, field, time));
    } catch {
      refuse("what lies between keys is known only once the shot has no error");
    }
  }
}

/** The time of a key or an entry. The focus goes along when that changes their order. */
export function TimeBox({ item, label }: { item: Slot; label: string }) {
  const onNumber = (time: number) => {
    const hadFocus = document.activeElement?.closest(`[data-slot="${item.id}"]`);
    const moved = flushSync(() => commit(item, moveInTime(item, time)));
    const { id } = item.parent!.at(indexAfterMove(item, time));
    if (moved && hadFocus) {
      document.querySelector<HTMLElement>(`[data-slot="${id}"] input`)?.focus();
    }
    return moved;
  };
  return (
    <label className="part time">
      <NumberBox waits step={0.1} label={label} value={timeOf(item)} onNumber={onNumber} />
      <span>s</span>
    </label>
  );
}

const [curveField, interpolationField, ...pointFields] = keyPathFields;

function Key({
  item,
  field,
  label,
  hasCurve,
}: {
  item: Slot;
  field: Field;
  label: string;
  hasCurve: boolean;
}) {
  return (
    <div className="key-row" data-slot={item.id} ref={useReveal(item.id)}>
      <TimeBox item={item} label={`${label} time`} />
      <ValueControl slot={item.at(1)} field={field} label={label} />
      <IconButton
        icon="close"
        label={`Remove ${label}`}
        className="quiet"
        onClick={() => commit(item, removeInTime(item))}
      />
      {hasCurve && (
        <ValueControl
          slot={item.at(2)}
          field={{ ...curveField, default: null }}
          label={`${label} curve`}
          optional
        />
      )}
    </div>
  );
}

/** Smooth keys take no curve, shape or pivot, so those go when it is switched on. */
function setSmooth(slot: Slot, smooth: boolean): void {
  const interpolation = slot.at(interpolationField.name);
  if (!smooth) {
    commit(slot, interpolation.remove());
    return;
  }
  const keys = slot.at("keys");
  const curves = keys.items.flatMap((key) => key.at(2).remove());
  const others = slot.value!.items.filter((member) => member !== keys.value);
  const end = keys.value!.end;
  commit(slot, [
    ...curves,
    { start: end, end, text: ', "interpolation": "smooth"' },
    ...slot.without(others),
  ]);
}

const isSmooth = (slot: Slot) => sameName(slot.at(interpolationField.name).word, "smooth");

/** The fields beside "keys" that have an effect on this one. */
export function pathFields(slot: Slot, field: Field): Field[] {
  const isPoint =
    field.type === "target" || (Array.isArray(field.default) && field.default.length === 3);
  return !travels(field) || isSmooth(slot)
    ? []
    : isPoint
      ? [curveField, ...pointFields]
      : [curveField];
}

export function Keys({ slot, field, label, detailed }: ValueProps & { detailed: boolean }) {
  const hasCurve = (item: Slot) =>
    item.at(2).value !== undefined ||
    (detailed && item.step !== 0 && pathFields(slot, field).length > 0);
  return (
    <Some of={slot.at("keys").items}>
      {(item, i) => (
        <Key
          key={i}
          {...{ item, field }}
          label={`${label} key ${i + 1}`}
          hasCurve={hasCurve(item)}
        />
      )}
    </Some>
  );
}

export function SmoothSwitch({ slot, label }: ValueProps) {
  const smooth = isSmooth(slot);
  return (
    <label className="switch">
      <input
        type="checkbox"
        aria-label={`${label} smooth`}
        checked={smooth}
        onChange={() => setSmooth(slot, !smooth)}
      />
      Smooth
    </label>
  );
}
