// Edits that reach across a shot: renaming and removing nodes, the shape of every blend, its version.
import { addItem } from "./items.js";
import { inline } from "./layout.js";
import { outline, sameName } from "./outline.js";
import { nameOf, namesOf, nodesOf, references, valuesOf } from "./shot.js";
import { apply, Slot, type Edit } from "./slot.js";

export function freshName(root: Slot, wanted: string): string {
  const taken = new Set(namesOf(nodesOf(root)));
  let name = wanted;
  for (let count = 2; taken.has(name); ++count) {
    name = `${wanted} ${count}`;
  }
  return name;
}

const usesOf = (root: Slot, node: Slot) =>
  [...references(root)].filter(({ name }) => name === nameOf(node));

export function renameNode(root: Slot, node: Slot, name: string): Edit[] {
  const slots = [node.at("name"), ...usesOf(root, node).map(({ slot }) => slot)];
  return slots.flatMap((slot) => slot.set(inline(name)));
}

/** Its rules and entries go with it, and what aimed at it aims at its first position. */
export function removeNode(root: Slot, node: Slot): Edit[] {
  const place = valuesOf(node.at("position"))[0]?.json ?? "[0, 0, 0]";
  const uses = usesOf(root, node).filter(({ slot }) => !slot.id.startsWith(`${node.id}/`));
  const inList = (list: Slot) => {
    const users = uses.filter(({ slot }) => slot.parent?.parent?.id === list.id);
    return users.length ? list.without(users.map(({ slot }) => slot.parent!.value!)) : [];
  };
  return [
    ...node.remove(),
    ...inList(root.at("blends")),
    ...inList(root.at("sequence")),
    ...uses.flatMap(({ slot, field }) =>
      field.type === "target" ? slot.set(place) : field.type === "node" ? slot.remove() : [],
    ),
  ];
}

/** Whether one end of a rule is the wildcard. "Any" is too, unless a node has that name. */
export function isAny(root: Slot, end: Slot): boolean {
  const { word = "any" } = end;
  return sameName(word, "any") && !namesOf(nodesOf(root)).includes(word);
}

export function shapeEveryBlend(root: Slot, shape: string): Edit[] {
  const rules = root.at("blends").items;
  const entries = root.at("sequence").items.filter((entry) => entry.at("shape").value);
  const edits = [...rules, ...entries].flatMap((rule) => rule.at("shape").set(inline(shape)));
  return rules.some((rule) => isAny(root, rule.at("from")) && isAny(root, rule.at("to")))
    ? edits
    : [...edits, ...root.at("blends").insert(inline({ from: "any", to: "any", shape }))];
}

/** Says which version a shot has, unless it does already, or its syntax has a fault. */
export function withVersion(text: string, version: number): string {
  const outlined = outline(text);
  const root = Slot.root(outlined);
  return outlined.wellFormed && !root.at("orbital").value
    ? apply(text, addItem(text, root.value!, `"orbital": ${version}`, 0))
    : text;
}
