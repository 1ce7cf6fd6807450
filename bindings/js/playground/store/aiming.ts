// Points cameras from the pictures: at a point of the set, or as the overview looks.
import type { Vector3 } from "three";
import { draft } from "../editor/editor.js";
import { viewAt } from "../film/take.js";
import { aimAt } from "../text/aim.js";
import { freshName } from "../text/nodes.js";
import { isCamera, nameOf, nodesOf } from "../text/shot.js";
import { inSteps, type Edit, type Slot } from "../text/slot.js";
import { keyView, takesViews, type Viewpoint } from "../text/views.js";
import { newCamera, pickedPoint, shotAxes } from "./additions.js";
import { pauseForKey, shownFrame } from "./clock.js";
import { commit, refuse } from "./edit.js";
import { film } from "./filming.js";
import { dismiss, notices, notify } from "./notices.js";
import { select, selectedNode, selection, selectionOf } from "./selection.js";
import { picked } from "./stage.js";

/** Keys the chosen camera, or one called "view" if a rig would overrule the keys. */
export function keyChosenCamera(root: Slot, view: Viewpoint): void {
  const [time, nodes] = [pauseForKey(), nodesOf(root)];
  const own = nodes.filter((node) => /^view( \d+)?$/.test(nameOf(node) ?? ""));
  const known = [selectedNode(root, selection.value) ?? [], own].flat().find(takesViews);
  const name = known ? nameOf(known) : freshName(root, "view");
  let edits: Edit[];
  try {
    edits = inSteps(
      known ?? root.at("nodes").at(nodes.length),
      () => (known ? [] : newCamera(root, time > 0, { name }, {}, [])),
      (node) => keyView(node, time, view, shotAxes()),
    );
  } catch {
    refuse("a view can be keyed only once the shot has no error");
    return;
  }
  if (commit(root, edits)) {
    select(`node:${name}`);
    if (draft.value.root?.at("sequence").json !== root.at("sequence").json) {
      const text = `The sequence was changed, so that "${name}" is shown at this time.`;
      notify({ topic: "work", severity: "note", text });
    }
  }
}

/** The chosen camera, or else the one that is live. */
function aimChosenCamera(point: number[]): void {
  const { root } = draft.value;
  if (!root || !film.value) {
    refuse("a camera can be aimed only once the shot has no error");
    return;
  }
  const live = nodesOf(root)[viewAt(film.value.take, shownFrame()).live];
  const node = [selectedNode(root, selection.value), live].find((each) => each && isCamera(each));
  if (node && commit(root, aimAt(node, point, pauseForKey()))) {
    select(selectionOf(node));
  }
}

/** A point stays picked for as long as the notice of it is shown. */
export function pick(point: Vector3 | null): void {
  picked.value = point;
  const place = pickedPoint();
  if (place) {
    const text = `Picked ${place.join(", ")}. New cameras and keyed views look at it.`;
    const action = { label: "Aim at it", run: () => aimChosenCamera(place) };
    notify({ topic: "picked", severity: "note", text, action });
  }
}

picked.watch(() => picked.value ?? dismiss("picked"));
notices.watch(() => notices.value.some(({ topic }) => topic === "picked") || (picked.value = null));
