// A field's keys: when each is, what it holds, and how the value gets from one to the next.
import { keyPathFields, type Field } from "../../engine/tables.js";
import { pauseForKey } from "../../store/clock.js";
import { commit, refuse } from "../../store/edit.js";
import { retime, rowOf } from "../../store/order.js";
import { revealed } from "../../store/selection.js";
import {
  addKey,
  firstKey,
  isSmooth,
  itemAt,
  removeInTime,
  setSmooth,
  timeOf,
  travels,
} from "../../text/keys.js";
import { isKeyed } from "../../text/shot.js";
import type { Slot } from "../../text/slot.js";
import { IconButton, Some } from "../parts.js";
import { NumberBox } from "./boxes.js";
import { useReveal } from "./reveal.js";
import { ValueControl, type ValueProps } from "./values.js";

/** `unset` is the field's value where the file gives none. */
export function keyAtPlayhead(slot: Slot, field: Field, unset: unknown): void {
  const time = pauseForKey();
  const there = itemAt(slot.at("keys"), time);
  if (there) {
    revealed.value = { id: there.id };
    refuse(`there is a key at ${time} s already; move the playhead to add another`);
  } else if (!isKeyed(slot.value)) {
    commit(slot, firstKey(slot, time, unset));
  } else {
    try {
      commit(slot, addKey(slot, field, time));
    } catch {
      refuse("what lies between keys is known only once the shot has no error");
    }
  }
}

/** The time of a key or an entry. */
export function TimeBox({ item, label }: { item: Slot; label: string }) {
  const onNumber = (time: number, gesture: object) => retime(item, time, gesture);
  return (
    <label className="part time">
      <NumberBox waits step={0.1} label={label} value={timeOf(item)} onNumber={onNumber} />
      <span>s</span>
    </label>
  );
}

const [curveField] = keyPathFields;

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

/** The fields beside "keys" that have an effect on this one. */
export function pathFields(slot: Slot, field: Field): Field[] {
  const width = Array.isArray(field.default) ? field.default.length : 3;
  const isPoint = field.type === "target" || (field.type === "vector" && width === 3);
  const smooth = isSmooth(slot);
  const applies: Record<string, boolean> = {
    curve: !smooth,
    interpolation: smooth && isPoint,
    shape: !smooth && isPoint,
    pivot: !smooth && isPoint,
    look_ahead: slot.step === "position" && slot.parent!.parent?.step === "nodes",
  };
  return keyPathFields.filter(({ name }) => travels(field) && applies[name]);
}

export function Keys({ slot, field, label, detailed }: ValueProps & { detailed: boolean }) {
  const hasCurve = (item: Slot) =>
    item.at(2).value !== undefined ||
    (detailed && item.step !== 0 && pathFields(slot, field).includes(curveField));
  return (
    <Some of={slot.at("keys").items}>
      {(item, i) => (
        <Key
          key={rowOf(item)}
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
        onChange={() => commit(slot, setSmooth(slot, !smooth))}
      />
      Smooth
    </label>
  );
}
