// Adds things to the shot, in its own axes and at its own scale.
import { componentTypes, type ComponentType, type Field } from "../engine/tables.js";
import { aimedPoint, castOf } from "../film/cast.js";
import { nodeAt, viewAt } from "../film/take.js";
import { goLive } from "../text/keys.js";
import { inline, laidOut } from "../text/layout.js";
import { freshName, isAny } from "../text/nodes.js";
import { onGrid, tidy } from "../text/numbers.js";
import { numberOf } from "../text/outline.js";
import { componentOf, isCamera, namesOf, nodesOf, typeOf, valuesOf } from "../text/shot.js";
import { inSteps, type Edit, type Slot } from "../text/slot.js";
import * as starters from "../text/starters.js";
import { inShotAxes } from "../text/views.js";
import { midway, pointIn } from "../text/volumes.js";
import { onFrame, pauseForKey, shownFrame } from "./clock.js";
import { commit, objectionTo, refuse } from "./edit.js";
import { film } from "./filming.js";
import { notify } from "./notices.js";
import { select, selection } from "./selection.js";
import { models, picked } from "./stage.js";

/** Where the shot's x, y and z point. */
export const shotAxes = () => film.value?.take.axes ?? [1, 0, 0, 0, 1, 0, 0, 0, 1];

/** In the shot's axes. It was rounded when it was picked. */
export const pickedPoint = () =>
  picked.value ? inShotAxes(picked.value.toArray(), shotAxes(), 1e-9) : undefined;

/**
 * Where new things go, in glTF's axes: at the picked point, or at a node as if it were a figure two
 * units tall, or else in the middle of the set.
 */
function footing(node: number | undefined): { unit: number; feet: number[] } {
  const { take, unit: usual = 1 } = film.value ?? {};
  const actor = take?.cast.findIndex((each) => each.node === node) ?? -1;
  if (picked.value || !take || actor < 0) {
    const middle = models.value.set?.shape.centre.map((metres) => metres * usual);
    return { unit: usual, feet: picked.value?.toArray() ?? middle ?? [0, 0, 0] };
  }
  const { centre, size, scale } = nodeAt(take, shownFrame(), actor);
  const unit = tidy(Math.max(...size) / 2 || scale * usual, 1) || usual;
  const [x, y, z] = [...centre].map((value) => onGrid(value, unit / 10));
  return { unit, feet: [x, y - unit, z] };
}

/** `host` is the node that the new thing goes in, which cannot be its own target. */
export function surroundings(root: Slot, host?: Slot): starters.Surroundings {
  const subjects = castOf(root, models.value.set !== undefined).filter(
    ({ role, node }) => role === "subject" && node !== host?.step,
  );
  const [name] = namesOf(subjects.map(({ node }) => root.at("nodes").at(node)));
  const { unit, feet } = footing(subjects[0]?.node);
  const inShot = (lengths: number[], from: number[], within: number) =>
    inShotAxes(
      lengths.map((length, i) => from[i] + length * unit),
      shotAxes(),
      within,
    );
  const step = (...lengths: number[]) => inShot(lengths, [0, 0, 0], unit / 1000);
  const point = (...lengths: number[]) => inShot(lengths, feet, unit / 100);
  return { unit, step, point, target: pickedPoint() ?? name ?? aimedPoint(root) ?? point(0, 1, 0) };
}

export function addSubject(root: Slot): void {
  const count = nodesOf(root).filter((node) => !isCamera(node)).length;
  const name = freshName(root, count ? "subject" : "hero");
  const position = surroundings(root).point(picked.value ? 0 : 2 * count, 1, 0);
  if (commit(root, root.at("nodes").insert(inline({ name, position })))) {
    picked.value = null;
    select(`node:${name}`);
  }
}

/**
 * Until the sequence's first entry, priorities choose, and a tie goes to the last camera in the file.
 * This is the priority, if it needs one, that keeps a new camera waiting for its entry.
 */
function waitingPriority(root: Slot): number | undefined {
  const least = nodesOf(root)
    .flatMap((node) => componentOf(node, "camera") ?? [])
    .flatMap((camera) => valuesOf(camera.at("priority")))
    .reduce((low, { value }) => Math.min(low, numberOf(value) || 0), Infinity);
  return least > 0 ? undefined : least - 1;
}

/** Adds a camera. If it `waits`, only an entry in the sequence shows it, wherever that is dragged. */
export function newCamera(
  root: Slot,
  waits: boolean,
  node: object,
  lens: object,
  rigs: object[],
): Edit[] {
  const { unit } = surroundings(root);
  const clips = unit === 1 ? {} : { near_clip: tidy(unit / 10), far_clip: tidy(unit * 1000) };
  const camera = {
    type: "camera",
    channel: film.value?.take.channel || undefined,
    priority: waits ? waitingPriority(root) : undefined,
    ...lens,
    ...clips,
  };
  return root.at("nodes").insert(laidOut({ ...node, components: [camera, ...rigs] }, 4));
}

/** It goes live at the playhead, since a camera that nobody looks through seems to do nothing. */
export function addCamera(root: Slot, recipe: (typeof starters.cameraRecipes)[number]): void {
  const { position, lens = {}, rigs } = recipe.make(surroundings(root));
  const [name, time] = [freshName(root, recipe.name), pauseForKey()];
  const edits = inSteps(
    root,
    () => newCamera(root, true, { name, position }, lens, rigs),
    (now) => goLive(now, name, time),
  );
  if (commit(root, edits)) {
    select(`node:${name}`);
    const isAtEnd = time > 0 && time >= onFrame(film.value?.take.duration ?? Infinity);
    const text = isAtEnd
      ? `"${name}" goes live as the shot ends. To see it, drag its entry in the sequence earlier.`
      : `"${name}" goes live at ${Number(time.toFixed(2))} s, by an entry in the sequence.`;
    notify({ topic: "work", severity: "note", text });
  }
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

/** A track goes on as it was going. A polygon gains a corner in the middle of its last side. */
function nextPoint(list: Slot, isPolygon: boolean): number[] {
  const [first, before, last] = [0, -2, -1].map((i) => pointIn(list.items.at(i)!));
  return isPolygon ? midway(last, first) : last.map((end, i) => tidy(2 * end - before[i], 12));
}

/** Adds to a component's list whichever likely item the reader takes. */
export function addItem(root: Slot, list: Slot, field: Field): void {
  const host = nodesOf(root).find(({ id }) => list.id.startsWith(`${id}/`));
  const first = starters.firstItems(field, surroundings(root, host));
  const last = list.items.at(-1);
  const onward =
    field.type === "vector" && list.items.length > 1 ? [nextPoint(list, field.endsForm)] : [];
  const unused = namesOf(nodesOf(root).filter((node) => !isCamera(node) && node.id !== host?.id))
    .filter((name) => !list.json?.includes(inline(name)))
    .slice(0, field.fields.some(({ type }) => type === "target") ? 1 : 0);
  const choices = last
    ? [...onward, ...unused, ...first.toReversed()].map((item) => list.insert(inline(item)))
    : [list.set(inline(first))];
  commit(root, choices.find((edits) => !objectionTo(root, edits)) ?? choices[0]);
}
