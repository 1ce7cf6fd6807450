// What keys hold between their times, as the library works it out.
import { onGrid } from "../text/numbers.js";
import { c, doublesAt, wasm, withShot } from "./module.js";
import type { Field } from "./tables.js";

/** Which of a shot's fields is keyed. */
export interface KeyAddress {
  node: number;
  /** Empty for a node's own field. */
  component: string;
  /** The outermost field on the way to it, and the place in that if it is a list. */
  top: string;
  index: number;
}

// Values of orb_value_kind.
const [numbers, angles, heading] = [0, 1, 2];

/**
 * The value at a time between two keys, as a file would give it, or null if it is a node or nothing.
 * It is exact to a share of the way from one key to the other, however far out they are.
 */
export function keyedValue(
  text: string,
  at: KeyAddress,
  field: Field,
  times: [lastKey: number, wanted: number, nextKey: number],
): unknown {
  const result = wasm.slot();
  const valueAt = (shot: number, time: number) => ({
    kind: wasm.borrow(at.component, (type) =>
      wasm.borrow(at.top, (top) =>
        wasm.borrow(field.name, (name) =>
          c.web_keyed_value(shot, at.node, type, top, at.index, name, time, result),
        ),
      ),
    ),
    parts: doublesAt(result, 4),
  });
  const [last, { kind, parts }, next] = withShot(text, (shot) =>
    times.map((time) => valueAt(shot, time)),
  );
  const moves = parts.flatMap((part, i) => [part - last.parts[i], part - next.parts[i]]);
  const way = Math.min(...[moves, parts].map((all) => Math.max(...all.map(Math.abs))));
  const values = parts.map((part) => (way > 0 ? onGrid(part, way / 1e4) : part));
  if (kind === angles) {
    return { yaw: values[0], pitch: values[1], roll: values[2] };
  }
  if (kind === heading) {
    return { heading: values[0] };
  }
  const width = Array.isArray(field.default) ? field.default.length : 3;
  return kind !== numbers ? null : field.type === "number" ? values[0] : values.slice(0, width);
}
