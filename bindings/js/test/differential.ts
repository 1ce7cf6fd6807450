// Plays the same sequences on three.js's controls and on compat's, in Node or in a browser.
import * as Compat from "orbital-camera/three/compat";
import { MapControls } from "three/addons/controls/MapControls.js";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { FakeElement } from "./page.js";
import { Player, type Kinds } from "./player.js";

export function compareSequences(firstSeed: number, count: number, Element: typeof FakeElement) {
  const play = (seed: number, kinds: Kinds) => {
    const player = new Player(seed, kinds, Element).play();
    player.dispose();
    return player;
  };
  const result = { share: 0, degrees: 0, events: 0, overshoots: 0, misses: [] as string[] };
  for (let seed = firstSeed; seed < firstSeed + count + result.overshoots; ++seed) {
    const [real, ours] = [play(seed, { OrbitControls, MapControls }), play(seed, Compat)];
    if (ours.overshot) {
      result.misses.push(`seed ${seed} left its limits`);
    }
    if (real.overshot) {
      if (++result.overshoots >= 5 + count / 100) {
        throw new Error("too many sequences are left out");
      }
      continue;
    }
    const [a, b] = [real.controls, ours.controls];
    const share = Math.max(
      a.object.position.distanceTo(b.object.position) / real.size,
      a.target.distanceTo(b.target) / real.size,
      Math.abs(a.object.zoom / b.object.zoom - 1),
    );
    const turn = a.object.quaternion.clone().invert().multiply(b.object.quaternion);
    const degrees =
      (2 * Math.asin(Math.min(Math.hypot(turn.x, turn.y, turn.z), 1)) * 180) / Math.PI;
    const parting = real.trace.parting(ours.trace, 0.001 * real.size);
    if (parting || !(share <= 0.001 && degrees <= 0.05)) {
      const how = parting?.how ?? `${share} of the scene and ${degrees} degrees at rest`;
      result.misses.push(
        `seed ${seed}: ${how}, from: ${real.log.slice(0, parting?.note).join(" ")}`,
      );
    }
    result.share = Math.max(result.share, share);
    result.degrees = Math.max(result.degrees, degrees);
    result.events += real.trace.marks.length;
  }
  return result;
}
