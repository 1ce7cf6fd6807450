// The parts of a shot to choose from, and the chosen one's cards.
import type { ReactNode } from "react";
import { inWords } from "../../engine/tables.js";
import * as additions from "../../store/additions.js";
import { useCell } from "../../store/cell.js";
import { film } from "../../store/filming.js";
import {
  select,
  selectedNode,
  selection,
  selectionOf,
  type Selection,
} from "../../store/selection.js";
import { isCamera, nodesOf, titleOf } from "../../text/shot.js";
import type { Slot } from "../../text/slot.js";
import { cameraRecipes } from "../../text/starters.js";
import { Icon, Some } from "../parts.js";
import { pick } from "../picker.js";
import { BlendCards, NodeCards, ObstacleCards, SequenceCards, ShotCard } from "./cards.js";

const parts = {
  blends: BlendCards,
  sequence: SequenceCards,
  obstacles: ObstacleCards,
  shot: ShotCard,
};

function chooseAddition(root: Slot): void {
  pick("Add to the shot", [
    {
      label: "Subject",
      help: "A node for cameras to look at.",
      run: () => additions.addSubject(root),
    },
    ...cameraRecipes.map((recipe) => ({
      label: `${inWords(recipe.name)} camera`,
      help: recipe.help,
      run: () => additions.addCamera(root, recipe),
    })),
    {
      label: "Blend rule",
      help: "How one camera hands over to another.",
      run: () => additions.addRule(root),
    },
    {
      label: "Sequence entry",
      help: "A change of camera at the playhead.",
      run: () => additions.addEntry(root),
    },
    {
      label: "Obstacle",
      help: "A box that hides things and stops cameras.",
      run: () => additions.addObstacle(root, "box"),
    },
  ]);
}

export function Inspector({ root }: { root: Slot }) {
  const wanted = useCell(selection);
  useCell(film); // its unit sets the sliders' ends
  const node = selectedNode(root, wanted);
  const chosen = node ? selectionOf(node) : wanted;
  const chip = (choice: Selection, key: string | number, ...children: [ReactNode, ReactNode?]) => (
    <button key={key} aria-pressed={choice === chosen} onClick={() => select(choice)}>
      {children[0]}
      {children[1]}
    </button>
  );
  const Part = parts[chosen as keyof typeof parts] ?? ShotCard;
  return (
    <>
      <nav aria-label="Parts of the shot">
        <div className="chips">
          <button className="add" onClick={() => chooseAddition(root)}>
            <Icon name="add" /> Add
          </button>
          <Some of={nodesOf(root)} first={40}>
            {(each, i) =>
              chip(
                selectionOf(each),
                i,
                <Icon name={isCamera(each) ? "camera" : "node"} />,
                <span>{titleOf(each)}</span>,
              )
            }
          </Some>
        </div>
        <div className="parts">
          {(Object.keys(parts) as (keyof typeof parts)[]).map((part) =>
            chip(part, part, part === "shot" ? "Settings" : inWords(part)),
          )}
        </div>
      </nav>
      <div id="cards" key={node?.id ?? chosen}>
        {node ? <NodeCards {...{ root, node }} /> : <Part root={root} />}
      </div>
    </>
  );
}
