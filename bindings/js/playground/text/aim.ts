// Aims a camera at a point.
import { setKey } from "./keys.js";
import { inline } from "./layout.js";
import { componentOf, isKeyed } from "./shot.js";
import type { Edit, Slot } from "./slot.js";

/** By the aim that it has, or else by a new one. A target that is keyed gets a key at `time`. */
export function aimAt(node: Slot, point: number[], time: number): Edit[] {
  const types = ["look-at", "composer", "position-composer"];
  const [aim] = types.flatMap((type) => componentOf(node, type) ?? []);
  if (!aim) {
    return node.at("components").insert(inline({ type: "look-at", target: point }));
  }
  const target = aim.at("target");
  return isKeyed(target.value) ? setKey(target, time, inline(point)) : target.set(inline(point));
}
