// Edits to what stands on the timeline: a field's keys, and the sequence's entries.
import { keyedValue } from "../engine/keyed-value.js";
import type { Field } from "../engine/tables.js";
import { inline } from "./layout.js";
import { numberOf } from "./outline.js";
import { addressOf, isKeyed } from "./shot.js";
import type { Edit, Slot } from "./slot.js";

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
  if (!timeSlot(item).value) {
    return timeSlot(item).set(String(time));
  }
  const { items } = item.parent!;
  const [whole, old] = [item.value!, timeSlot(item).value!];
  const moved =
    item.text.slice(whole.start, old.start) + time + item.text.slice(old.end, whole.end);
  const sources = items.filter(({ step }) => step !== item.step).map(({ source }) => source!);
  sources.splice(indexAfterMove(item, time), 0, moved);
  return items.flatMap(({ value, source }, i) =>
    source === sources[i] ? [] : { start: value!.start, end: value!.end, text: sources[i] },
  );
}

/** Sets a keyed field's value at a time, by a new key or the one that is there. */
function setKey(slot: Slot, time: number, json: string): Edit[] {
  const keys = slot.at("keys");
  return itemAt(keys, time)?.at(1).set(json) ?? insertInTime(keys, time, `[${time}, ${json}]`);
}

/** Keys a field, and makes its keys smooth unless they have been given a curve or a shape. */
export function setSmoothKey(slot: Slot, time: number, json: string): Edit[] {
  if (!isKeyed(slot.value)) {
    return slot.set(`{ "keys": [[${time}, ${json}]], "interpolation": "smooth" }`);
  }
  const isPlain =
    slot.value!.items.length === 1 && slot.at("keys").items.every((key) => !key.at(2).value);
  return [
    ...setKey(slot, time, json),
    ...(isPlain ? slot.at("interpolation").set('"smooth"') : []),
  ];
}

/** Adds a key that holds what the keys give at that time. Throws if the shot has an error. */
export function addKey(slot: Slot, field: Field, time: number): Edit[] {
  const between = travels(field) ? keyedValue(slot.text, addressOf(slot), field, time) : null;
  const keys = slot.at("keys").items;
  const held = keys.findLast((key) => timeOf(key) <= time) ?? keys[0];
  return setKey(slot, time, between === null ? held.at(1).source! : inline(between));
}

/** A field that loses its last key keeps that key's value. */
export function removeInTime(item: Slot): Edit[] {
  const list = item.parent!;
  const isLastKey = list.step === "keys" && list.items.length === 1;
  const { source } = item.at(1);
  return isLastKey && source ? list.parent!.set(source) : item.remove();
}

/** Makes a camera live from a time on. */
export function goLive(root: Slot, camera: string, time: number): Edit[] {
  const sequence = root.at("sequence");
  return (
    itemAt(sequence, time)?.at("camera").set(inline(camera)) ??
    insertInTime(sequence, time, inline({ at: time, camera }))
  );
}
