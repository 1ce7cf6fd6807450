// Rooms, zones and obstacles, each of which is a box, a sphere or a polygon.
import type { Field } from "../engine/tables.js";
import { tidy } from "./numbers.js";
import { numberOf, numbersOf } from "./outline.js";
import { valuesOf } from "./shot.js";
import type { Slot } from "./slot.js";

const titles: Record<string, string> = { center: "Sphere", points: "Polygon", min: "Box" };
export const titleOfForm = ([first]: Field[]) => titles[first.name];

/** As the reader has it: the last form of which the object has a field, or else the first. */
export const formIn = (slot: Slot, forms: Field[][]) =>
  forms.findLast((form) => form.some(({ name }) => slot.at(name).value)) ?? forms[0];

/** Of a keyed point, it is the first key's. */
export function pointIn(slot: Slot): number[] {
  const { value } = valuesOf(slot)[0] ?? {};
  return value ? numbersOf(value, 3) : [0, 0, 0];
}

export const midway = (a: number[], b: number[]) =>
  a.map((value, i) => tidy((value + b[i]) / 2, 12));

function cornersOf(volume: Slot): number[][] {
  const radius = numberOf(valuesOf(volume.at("radius"))[0]?.value);
  if (radius) {
    return [-radius, radius].map((by) =>
      pointIn(volume.at("center")).map((at) => tidy(at + by, 12)),
    );
  }
  const points = volume.at("points").items;
  return (points.length ? points : [volume.at("min"), volume.at("max")]).map(pointIn);
}

/** A volume of another form, of about the same size and in the same place. */
export function volumeAs(volume: Slot, [first]: Field[]): object {
  const corners = cornersOf(volume);
  const [min, max] = [Math.min, Math.max].map((end) =>
    [0, 1, 2].map((i) => end(...corners.map((corner) => corner[i]))),
  );
  const center = midway(min, max);
  const [thin, across, along] = [2, 1, 0].sort((a, b) => max[a] - min[a] - (max[b] - min[b]));
  const half = (max[along] - min[along]) / 2;
  if (first.name === "center") {
    return { center, radius: tidy(half) };
  }
  if (first.name === "points") {
    const corner = (a: number[], b: number[]) =>
      center.map((middle, i) => (i === along ? a[i] : i === across ? b[i] : middle));
    return { points: [corner(min, min), corner(max, min), corner(max, max), corner(min, max)] };
  }
  // A polygon goes on for ever at right angles to its plane, and a box needs some depth there.
  const depth = min[thin] === max[thin] ? half : 0;
  const moved = (corner: number[], by: number) =>
    corner.map((at, i) => (i === thin ? tidy(at + by, 12) : at));
  return { min: moved(min, -depth), max: moved(max, depth) };
}
