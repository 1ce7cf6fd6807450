// Which row of the controls shows which key or entry. A row goes along when its item changes places,
// and so do the focus and whatever is being typed there.
import { indexAfterMove, moveInTime } from "../text/keys.js";
import type { Slot } from "../text/slot.js";
import { commit } from "./edit.js";

/** For a list's id, the row of each of its first items. The rest are in order. */
const rows = new Map<string, number[]>();

export const rowOf = ({ parent, step }: Slot) => rows.get(parent!.id)?.[Number(step)] ?? step;

export function retime(item: Slot, time: number, gesture?: object): boolean {
  const [list, index] = [item.parent!, indexAfterMove(item, time)];
  if (!commit(item, moveInTime(item, time), gesture)) {
    return false;
  }
  const known = rows.get(list.id) ?? [];
  const order = Array.from(
    { length: Math.max(known.length, list.items.length) },
    (_, i) => known[i] ?? i,
  );
  order.splice(index, 0, ...order.splice(Number(item.step), 1));
  rows.set(list.id, order);
  return true;
}
