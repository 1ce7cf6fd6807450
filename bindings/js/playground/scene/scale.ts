// What a take says about its scene as a whole.
import { Quaternion, Vector3 } from "three";
import { nodeAt, someFrames, viewAt, type Take } from "../film/take.js";

export const vectorOf = (numbers: ArrayLike<number>) => new Vector3().fromArray(numbers);
export const rotationOf = (numbers: Float32Array) =>
  new Quaternion().fromArray(numbers).normalize();

// A shot whose cameras usually stand this far from their subject is taken to be in metres.
const [nearestInMetres, usualInMetres, furthestInMetres] = [0.3, 6, 100];

/** How many of the shot's units make a metre: as it says, or else a likely power of ten. */
export function unitOf(take: Take): number {
  if (take.metresPerUnit) {
    return 1 / take.metresPerUnit;
  }
  const distances = someFrames(take, 25)
    .map((frame) => {
      const { orthoHeight, pivotDistance, position } = viewAt(take, frame);
      const subject = take.cast[0]?.role === "subject" ? nodeAt(take, frame, 0).centre : [0, 0, 0];
      return orthoHeight || pivotDistance || vectorOf(position).distanceTo(vectorOf(subject));
    })
    .filter((distance) => distance > 0 && distance < Infinity)
    .sort((a, b) => a - b);
  const usual = distances[distances.length >> 1] ?? usualInMetres;
  const isInMetres = usual >= nearestInMetres && usual < furthestInMetres;
  return isInMetres ? 1 : 10 ** Math.round(Math.log10(usual / usualInMetres));
}

/** The rotation of a 2D shot's camera, which is orthographic, level and never turns. Else null. */
export function flatRotation(take: Take): Quaternion | null {
  const first = rotationOf(viewAt(take, 0).rotation);
  const isLevel = Math.abs(new Vector3(0, 0, 1).applyQuaternion(first).y) < 1e-3;
  const holds = someFrames(take, 50).every((frame) => {
    const { orthoHeight, rotation } = viewAt(take, frame);
    return orthoHeight > 0 && first.angleTo(rotationOf(rotation)) < 1e-2;
  });
  return isLevel && holds ? first : null;
}
