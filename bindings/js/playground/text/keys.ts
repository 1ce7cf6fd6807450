// Edits to what stands on the timeline: a field's keys, and the sequence's entries.
import { keyedValue } from "../engine/keyed-value.js";
import type { Field } from "../engine/tables.js";
import { inline } from "./layout.js";
import { numberOf, sameName } from "./outline.js";
import { addressOf, isKeyed } from "./shot.js";
import { inSteps, type Edit, type Slot } from "./slot.js";
import { setField } from "./values.js";

/** A key is [time, value], and an entry is {"at": time}. */
export const timeSlot = (item: Slot) => item.at(item.value?.kind === "list" ? 0 : "at");
export const timeOf = (item: Slot) => numberOf(timeSlot(item).value);

/** Whether a value moves between its keys. The others change at a stroke. */
export const travels = ({ type }: Field) =>
  ["number", "vector", "rotation", "target"].includes(type);

const sameTime = 1e-4;
export const itemAt = (list: Slot, time: number) =>
  list.items.findLast((item) => Math.abs(timeOf(item) - time) < sameTime);

export function insertInTime(list: Slot, time: number, json: string): Edit[] {
  const later = list.items.findIndex((item) => timeOf(item) > time);
  return list.insert(json, later < 0 ? Infinity : later);
}

/** Where an item stands in its list once it has that time. */
export function indexAfterMove(item: Slot, time: number): number {
  const stays = (other: Slot) =>
    timeOf(other) < time || (timeOf(other) === time && other.step < item.step);
  return item.parent!.items.filter((other) => other.step !== item.step && stays(other)).length;
}

/** Gives an item another time, and keeps its list in order. */
export function moveInTime(item: Slot, time: number): Edit[] {
  return inSteps(
    item,
    () => timeSlot(item).set(String(time)),
    (retimed) => retimed.move(indexAfterMove(item, time)),
  );
}

/** Makes a field's value its one key. */
export function firstKey(slot: Slot, time: number, unset: unknown): Edit[] {
  const [before, after] = [`{ "keys": [[${time}, `, "]] }"];
  return slot.value ? slot.wrap(before, after) : setField(slot, before + inline(unset) + after);
}

/** Sets a keyed field's value at a time, by a new key or the one that is there. */
export function setKey(slot: Slot, time: number, json: string): Edit[] {
  const keys = slot.at("keys");
  return itemAt(keys, time)?.at(1).set(json) ?? insertInTime(keys, time, `[${time}, ${json}]`);
}

/** Keys a field, and makes its keys smooth unless they have been given a curve or a shape. */
export function setSmoothKey(slot: Slot, time: number, json: string): Edit[] {
  const isPlain = (keyed: Slot) =>
    keyed.value!.items.length === 1 && keyed.at("keys").items.every((key) => !key.at(2).value);
  return inSteps(
    slot,
    () => (isKeyed(slot.value) ? [] : firstKey(slot, time, 0)),
    (keyed) => setKey(keyed, time, json),
    (keyed) => (isPlain(keyed) ? setSmooth(keyed, true) : []),
  );
}

export const isSmooth = (slot: Slot) =>
  ["smooth", "round"].some((name) => sameName(slot.at("interpolation").word, name));

/** Smooth keys take no curve, shape or pivot, so those go when it is switched on. */
export function setSmooth(slot: Slot, smooth: boolean): Edit[] {
  if (!smooth) {
    return slot.at("interpolation").remove();
  }
  return inSteps(
    slot,
    () => slot.at("keys").items.flatMap((key) => key.at(2).remove()),
    (now) => now.without(["curve", "shape", "pivot"].flatMap((name) => now.at(name).value ?? [])),
    (now) => now.at("interpolation").set('"smooth"'),
  );
}

/** Adds a key that holds what the keys give at that time. Throws if the shot has an error. */
export function addKey(slot: Slot, field: Field, time: number): Edit[] {
  const keys = slot.at("keys").items;
  const [last, next] = [
    keys.findLast((key) => timeOf(key) <= time),
    keys.find((key) => timeOf(key) > time),
  ];
  const between =
    last && next && travels(field)
      ? keyedValue(slot.text, addressOf(slot), field, [timeOf(last), time, timeOf(next)])
      : null;
  return setKey(slot, time, between === null ? (last ?? keys[0]).at(1).json! : inline(between));
}

/** A field that loses its last key keeps that key's value. */
export function removeInTime(item: Slot): Edit[] {
  const list = item.parent!;
  const isLastKey = list.step === "keys" && list.items.length === 1;
  return isLastKey && item.at(1).value ? list.parent!.reduceTo(item.at(1)) : item.remove();
}

/** Makes a camera live from a time on. */
export function goLive(root: Slot, camera: string, time: number): Edit[] {
  const sequence = root.at("sequence");
  return (
    itemAt(sequence, time)?.at("camera").set(inline(camera)) ??
    insertInTime(sequence, time, inline({ at: time, camera }))
  );
}
