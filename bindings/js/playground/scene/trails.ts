// The paths that the overview draws, and their colours.
import type { Path, Take } from "../film/take.js";

export const shapeColours = ["#ff7a85", "#4fd6be", "#8fb0ff"];
const ownColour = "#e6eaf2";

export interface Trail {
  path: Path;
  colour: string;
  /** The shot as it is written, not a shape to compare it with. */
  isOwn: boolean;
}

const samePath = (a: Path, b: Path) => a.views.every((value, i) => value === b.views[i]);

/** Which of the shapes all of the shot's blends have, or -1 if they differ or all look alike. */
export function shapeOf(take: Take): number {
  const same = take.others.map((other) => samePath(other, take));
  return same.every(Boolean) ? -1 : same.lastIndexOf(true);
}

/** Each shape's path that differs from the shot's own, and then that. */
export function trailsOf(take: Take): Trail[] {
  return [
    ...take.others.flatMap((path, i) =>
      samePath(path, take) ? [] : { path, colour: shapeColours[i], isOwn: false },
    ),
    { path: take, colour: shapeColours[shapeOf(take)] ?? ownColour, isOwn: true },
  ];
}
