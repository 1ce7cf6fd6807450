// Edits to one field's value.
import { inline } from "./layout.js";
import { inSteps, type Edit, type Slot } from "./slot.js";

// A file may give only one of each pair.
export const rivals: Record<string, string> = {
  ...{ fov: "focal_length", focal_length: "fov" },
  ...{ focus: "focus_distance", focus_distance: "focus" },
};

/** Sets a field, in place of its rival if the file has that. */
export function setField(slot: Slot, json: string): Edit[] {
  const rival = slot.parent!.at(rivals[slot.step] ?? "");
  return slot.value || !rival.value
    ? slot.set(json)
    : inSteps(
        slot,
        () => rival.rename(String(slot.step)),
        (renamed) => renamed.set(json),
      );
}

/** Sets one of a vector's `numbers`. A vector that is unset, or given as one number, is spelt out. */
export function setPart(slot: Slot, numbers: number[], index: number, number: number): Edit[] {
  const part = slot.at(slot.value?.kind === "object" ? "xyzw"[index] : index);
  return part.value
    ? part.set(inline(number))
    : setField(slot, inline(numbers.map((old, i) => (i === index ? number : old))));
}
