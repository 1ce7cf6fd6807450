// A rotation in each of the forms that a file may give it. The reader says what each one means.
import { Shot, type AxesLike } from "orbital-camera";
import { Euler, MathUtils, Quaternion, Vector3 } from "three";
import { onGrid } from "./numbers.js";
import { numberOf } from "./outline.js";
import type { Slot } from "./slot.js";

export type RotationForm = "angles" | "heading" | "quaternion";

const unturned = "[0, 0, 0, 1]";
const inDegrees = (radians: number) => onGrid(MathUtils.radToDeg(radians), 1e-3);
/** The same angle, as near as whole turns bring it to another. */
export const nearTo = (other: number, angle: number) =>
  onGrid(angle + 360 * Math.round((other - angle) / 360), 1e-3);

export function formOf(slot: Slot): RotationForm {
  const has = (name: string) => slot.at(name).value !== undefined;
  return slot.value?.kind === "list" || has("x")
    ? "quaternion"
    : has("heading")
      ? "heading"
      : "angles";
}

/** In the shot's axes, or as a camera's in others. */
function quaternionOf(root: Slot, json: string, axes?: AxesLike): Quaternion {
  const node = `{ "name": "a", "rotation": ${json}, "components": [{ "type": "camera" }] }`;
  const shot = new Shot(`{ "axes": ${root.at("axes").json ?? '"gltf"'}, "nodes": [${node}] }`, {
    axes,
  });
  const { rotation } = shot.pose("a");
  shot.dispose();
  return new Quaternion(...rotation).normalize();
}

/**
 * The slot's rotation in another form, or null for a tilt that no heading can hold. An empty slot is
 * not turned. Throws if the rotation or the shot's axes have a fault.
 */
export function rotationAs(slot: Slot, form: RotationForm): object | null {
  const { root, json = unturned } = slot;
  // Keys turn through every degree that they are given, so whole turns are kept.
  const turned = numberOf(slot.at("heading").value ?? slot.at("yaw").value) || 0;
  if (form === "angles") {
    const { x, y, z } = new Euler().setFromQuaternion(quaternionOf(root, json, "gltf"), "YXZ");
    return {
      yaw: nearTo(turned, inDegrees(y)),
      pitch: inDegrees(-x),
      roll: inDegrees(z) || undefined,
    };
  }
  const { x, y, z, w } = quaternionOf(root, json);
  if (form === "quaternion") {
    return [x, y, z, w].map((part) => onGrid(part, 1e-6));
  }
  const axis = new Vector3().copy(quaternionOf(root, '{ "heading": 90 }')).normalize();
  const [along, across] = [axis.dot({ x, y, z }), axis.clone().cross({ x, y, z }).length()];
  const isLevel = across < 1e-5;
  return isLevel ? { heading: nearTo(turned, inDegrees(2 * Math.atan2(along, w))) } : null;
}
