// Adds things to the shot, in its own axes and at its own scale.
import { componentTypes, type ComponentType, type Field } from "../engine/tables.js";
import { aimedPoint, castOf } from "../film/cast.js";
import { nodeAt, viewAt } from "../film/take.js";
import type { Viewpoint } from "../scene/overview.js";
import { goLive, itemAt, setSmoothKey, timeOf } from "../text/keys.js";
import { inline, laidOut } from "../text/layout.js";
import { freshName, isAny } from "../text/nodes.js";
import { numberOf, numbersOf } from "../text/outline.js";
import { componentOf, isCamera, nameOf, namesOf, nodesOf, typeOf, valuesOf } from "../text/shot.js";
import type { Slot } from "../text/slot.js";
import * as starters from "../text/starters.js";
import { onFrame, pauseForKey, shownFrame } from "./clock.js";
import { commit, objectionTo, refuse } from "./edit.js";
import { film } from "./filming.js";
import { notify } from "./notices.js";
import { select, selectedNode, selection, selectionOf } from "./selection.js";

const { tidy } = starters;

/** From glTF's axes. */
function inShotAxes([x, y, z]: number[], digits?: number): number[] {
  const axes = film.value?.take.axes ?? [1, 0, 0, 0, 1, 0, 0, 0, 1];
  return [0, 3, 6].map((i) => tidy(x * axes[i] + y * axes[i + 1] + z * axes[i + 2], digits));
}

/** The nearest multiple of the largest power of ten that is no more than `most`. */
function onGrid(value: number, most: number): number {
  const grid = 10 ** Math.floor(Math.log10(most));
  return Math.round(value / grid) * grid;
}

/** Where a node is at the playhead, as if it were a figure two units tall. In glTF's axes. */
function footing(node: number | undefined): { unit: number; feet: number[] } {
  const { take, unit: usual = 1 } = film.value ?? {};
  const actor = take?.cast.findIndex((each) => each.node === node) ?? -1;
  if (!take || actor < 0) {
    return { unit: usual, feet: [0, 0, 0] };
  }
  const { centre, size, scale } = nodeAt(take, shownFrame(), actor);
  const unit = tidy(Math.max(...size) / 2 || scale * usual, 1) || usual;
  const [x, y, z] = [...centre].map((value) => onGrid(value, unit / 10));
  return { unit, feet: [x, y - unit, z] };
}

/** `host` is the node that the new thing goes in, which cannot be its own target. */
export function surroundings(root: Slot, host?: Slot): starters.Surroundings {
  const subjects = castOf(root).filter(
    ({ role, node }) => role === "subject" && node !== host?.step,
  );
  const [name] = namesOf(subjects.map(({ node }) => root.at("nodes").at(node)));
  const { unit, feet } = footing(subjects[0]?.node);
  const step = (...lengths: number[]) => inShotAxes(lengths.map((length) => length * unit));
  const along = (length: number, i: number) => onGrid(feet[i] + length * unit, unit / 100);
  const point = (...lengths: number[]) => inShotAxes(lengths.map(along), 7);
  return { unit, step, point, target: name ?? aimedPoint(root) ?? point(0, 1, 0) };
}

export function addSubject(root: Slot): void {
  const count = nodesOf(root).filter((node) => !isCamera(node)).length;
  const name = freshName(root, count ? "subject" : "hero");
  const position = surroundings(root).point(2 * count, 1, 0);
  if (commit(root, root.at("nodes").insert(inline({ name, position })))) {
    select(`node:${name}`);
  }
}

/**
 * Until the sequence's first entry, priorities choose, and a tie goes to the last camera in the file.
 * This is the priority, if it needs one, that keeps a new camera waiting until `time`.
 */
function waitingPriority(root: Slot, time: number): number | undefined {
  const least = nodesOf(root)
    .flatMap((node) => componentOf(node, "camera") ?? [])
    .flatMap((camera) => valuesOf(camera.at("priority")))
    .reduce((low, { value }) => Math.min(low, numberOf(value) || 0), Infinity);
  return time === 0 || least > 0 || itemAt(root.at("sequence"), 0) ? undefined : least - 1;
}

/** It goes live at the playhead, since a camera that nobody looks through seems to do nothing. */
function addLiveCamera(
  root: Slot,
  wanted: string,
  rest: object,
  lens: object,
  rigs: object[],
): void {
  const [name, time, unit] = [freshName(root, wanted), pauseForKey(), surroundings(root).unit];
  const clips = unit === 1 ? {} : { near_clip: tidy(unit / 10), far_clip: tidy(unit * 1000) };
  const camera = {
    type: "camera",
    channel: film.value?.take.channel || undefined,
    priority: waitingPriority(root, time),
    ...lens,
    ...clips,
  };
  const node = laidOut({ name, ...rest, components: [camera, ...rigs] }, 4);
  if (commit(root, [...root.at("nodes").insert(node), ...goLive(root, name, time)])) {
    select(`node:${name}`);
    const isAtEnd = time > 0 && time >= onFrame(film.value?.take.duration ?? Infinity);
    const text = isAtEnd
      ? `"${name}" goes live as the shot ends. To see it, drag its entry in the sequence earlier.`
      : `"${name}" goes live at ${Number(time.toFixed(2))} s, by an entry in the sequence.`;
    notify({ topic: "work", severity: "note", text });
  }
}

export function addCamera(root: Slot, recipe: (typeof starters.cameraRecipes)[number]): void {
  const { position, lens = {}, rigs } = recipe.make(surroundings(root));
  addLiveCamera(root, recipe.name, { position }, lens, rigs);
}

/** The types that the node does not have yet. */
export function typesToAdd(node: Slot): ComponentType[] {
  const present = node.at("components").items.map(({ value }) => typeOf(value));
  return componentTypes.filter((type) => !present.includes(type));
}

export function addComponent(root: Slot, node: Slot, type: ComponentType): void {
  const list = node.at("components");
  const { id } = list.at(list.items.length);
  if (
    commit(root, list.insert(laidOut(starters.newComponent(type, surroundings(root, node)), 8)))
  ) {
    select(selection.value, id);
  }
}

const cameraNames = (root: Slot) => namesOf(nodesOf(root).filter(isCamera));

/** For the first pair of cameras that has none. */
export function addRule(root: Slot): void {
  const endOf = (end: Slot) => (isAny(root, end) ? "any" : end.word);
  const rules = root.at("blends").items;
  const taken = rules.map((rule) => inline([endOf(rule.at("from")), endOf(rule.at("to"))]));
  const ends = ["any", ...cameraNames(root).slice(0, taken.length + 1)];
  const pair = ends
    .flatMap((from) => ends.map((to) => [from, to]))
    .find(([from, to]) => (from !== to || to === "any") && !taken.includes(inline([from, to])));
  if (!pair) {
    refuse("every pair of cameras has a rule already");
  } else if (
    commit(root, root.at("blends").insert(inline({ from: pair[0], to: pair[1], time: 1 })))
  ) {
    select("blends", root.at("blends").at(rules.length).id);
  }
}

/** At the playhead, for the camera after the one that is live there. */
export function addEntry(root: Slot): void {
  const cameras = cameraNames(root);
  const take = film.value?.take;
  const live = take ? cameras.indexOf(take.names[viewAt(take, shownFrame()).live]) : -1;
  if (cameras.length === 0) {
    refuse("an entry needs a camera that has a name");
  } else if (commit(root, goLive(root, cameras[(live + 1) % cameras.length], pauseForKey()))) {
    select("sequence");
  }
}

export function addObstacle(root: Slot, form: "box" | "sphere"): void {
  const [list, around] = [root.at("obstacles"), surroundings(root)];
  const shift = 3 * (list.items.length + 1);
  const made = form === "box" ? starters.box(around, 1, shift) : starters.sphere(around, shift);
  if (commit(root, list.insert(inline(made)))) {
    select("obstacles", list.at(list.items.length).id);
  }
}

/** Adds to a component's list whichever likely item the reader takes. */
export function addItem(root: Slot, list: Slot, field: Field): void {
  const host = list.parent!.parent!.parent;
  const first = starters.firstItems(field, surroundings(root, host));
  const [before, last] = [-2, -1].map((i) => list.items.at(i)?.value);
  const [a, b] = [before, last].map((value) => value && numbersOf(value, 3));
  const onward = field.type === "vector" && a && b ? [b.map((end, i) => tidy(2 * end - a[i]))] : [];
  const unused = namesOf(nodesOf(root).filter((node) => !isCamera(node) && node.id !== host?.id))
    .filter((name) => !list.source?.includes(inline(name)))
    .slice(0, field.fields.some(({ type }) => type === "target") ? 1 : 0);
  const choices = last
    ? [...onward, ...unused, ...first.toReversed()].map((item) => list.insert(inline(item)))
    : [list.set(inline(first))];
  commit(root, choices.find((edits) => !objectionTo(root, edits)) ?? choices[0]);
}

/** Whether its own position and rotation are all that place it. */
function isFreeCamera(node: Slot): boolean {
  const isMoved = node.at("components").items.some(({ value }) => typeOf(value)?.moves);
  return isCamera(node) && !isMoved && node.at("parent").word === undefined;
}

/** Keys the chosen camera, or one called "view" if a rig would overrule the keys. */
export function keyView(root: Slot, { position, yaw, pitch, lens }: Viewpoint): void {
  const time = pauseForKey();
  const chosen = selectedNode(root, selection.value);
  const node =
    chosen && isFreeCamera(chosen)
      ? chosen
      : nodesOf(root).find((other) => nameOf(other) === "view" && isFreeCamera(other));
  // The yaw nearest to that of the key before, so that the camera turns the short way.
  const keys = node?.at("rotation").at("keys").items ?? [];
  const neighbour = keys.findLast((key) => timeOf(key) < time) ?? keys[0];
  const near = numberOf(neighbour?.at(1).at("yaw").value) || 0;
  const turns = Math.round((near - yaw) / 360);
  const place = inShotAxes(position);
  const angles = { yaw: Number((yaw + 360 * turns).toFixed(2)), pitch: Number(pitch.toFixed(2)) };
  if (!node) {
    const smooth = (value: unknown) => ({ keys: [[time, value]], interpolation: "smooth" });
    addLiveCamera(root, "view", { position: smooth(place), rotation: smooth(angles) }, lens, []);
    return;
  }
  const edits = [
    ...setSmoothKey(node.at("position"), time, inline(place)),
    ...setSmoothKey(node.at("rotation"), time, inline(angles)),
  ];
  if (commit(root, edits)) {
    select(selectionOf(node), node.at("position").id);
  }
}
