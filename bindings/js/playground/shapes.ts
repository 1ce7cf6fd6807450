// The same shot with each of the three shapes, side by side.
import type { BlendShape } from "orbital-camera";
import { byId, make } from "./dom.js";
import { drawPicture, type Trail } from "./screens.js";
import type { FilmSet } from "./set.js";
import { withShape } from "./source.js";
import { judge, record, type Take } from "./take.js";

const colours: Record<BlendShape, string> = {
  linear: "#ff7a85",
  cylindrical: "#4fd6be",
  spherical: "#8fb0ff",
};
const mixedColour = "#e6eaf2";

const cards = Object.entries(colours).map(([shape, colour]) => {
  const canvas = make("canvas");
  const notes = [make("span"), make("span")];
  const title = `Make every blend ${shape}`;
  const button = make("button", { title, name: shape }, canvas, make("b", {}, shape), ...notes);
  button.style.setProperty("--colour", colour);
  byId("shapes", HTMLDivElement).append(button);
  return { shape, colour, canvas, notes, button };
});

export function onShapeChosen(choose: (shape: string) => void): void {
  cards.forEach(({ shape, button }) => (button.onclick = () => choose(shape)));
}

function samePath(a: Take, b: Take): boolean {
  return a.moments.every(({ view }, i) =>
    view.position.every((item, axis) => item === b.moments[i].view.position[axis]),
  );
}

export class Comparison {
  readonly takes: Take[];
  /** The paths worth drawing: the shot's own, and each shape's that differs from it. */
  readonly trails: Trail[];

  constructor(text: string, own: Take) {
    this.takes = cards.map(({ shape }) => record(withShape(text, shape), false));
    const same = this.takes.map((take) => samePath(take, own));
    // With no blend, every shape is the same and none is the shot's.
    const chosen = same.every(Boolean) ? -1 : same.lastIndexOf(true);
    this.trails = [
      { take: own, colour: cards[chosen]?.colour ?? mixedColour, chosen: true },
      ...this.takes.flatMap((take, i) =>
        same[i] ? [] : [{ take, colour: cards[i].colour, chosen: false }],
      ),
    ];
    cards.forEach(({ button, notes }, i) => {
      const verdict = judge(this.takes[i]);
      const closest = verdict?.closest ?? Infinity;
      button.ariaPressed = String(i === chosen);
      notes[0].textContent = verdict
        ? `peak turn ${verdict.fastestTurn.toFixed(0)}°/s`
        : "no blend in this shot";
      notes[1].textContent =
        closest < Infinity ? `closest pass ${closest.toFixed(closest < 1 ? 2 : 1)}` : "\u00a0";
    });
  }

  draw(set: FilmSet, index: number): void {
    cards.forEach(({ canvas }, i) => drawPicture(canvas, set, this.takes[i].moments[index].view));
  }
}
