// Which part of the shot the controls show.
import { isCamera, nodesOf, titleOf } from "../text/shot.js";
import type { Slot } from "../text/slot.js";
import { Cell } from "./cell.js";

/** A node is chosen by its name, so that an edit to the text cannot put another in its place. */
export type Selection = "shot" | "blends" | "sequence" | "obstacles" | `node:${string}`;

export const selection = new Cell<Selection>("node:");
export const tab = new Cell<"controls" | "text">("controls");
/** The id of a slot whose control should come into view. */
export const revealed = new Cell<{ id: string } | null>(null);

export const selectionOf = (node: Slot): Selection => `node:${titleOf(node)}`;

/** With the chosen node gone, it is the first camera. */
export function selectedNode(root: Slot, chosen: Selection): Slot | undefined {
  const nodes = chosen.startsWith("node:") ? nodesOf(root) : [];
  return nodes.find((node) => selectionOf(node) === chosen) ?? nodes.find(isCamera) ?? nodes[0];
}

export function select(chosen: Selection, id?: string): void {
  selection.value = chosen;
  tab.value = "controls";
  revealed.value = id === undefined ? null : { id };
}
