// Finds the parts of a shot in its outline: nodes, components, keyed fields and uses of a name.
import type { KeyAddress } from "../engine/keyed-value.js";
import { componentTypes, fileField, nodesField } from "../engine/tables.js";
import type { ComponentType, Field } from "../engine/tables.js";
import { find, numberOf, sameName, type Value } from "./outline.js";
import type { Slot } from "./slot.js";

export const nodesOf = (root: Slot) => root.at("nodes").items;
export const nameOf = (node: Slot) => node.at("name").word;
export const titleOf = (node: Slot) => nameOf(node) || `node ${Number(node.step) + 1}`;
export const isKeyed = (value: Value | undefined) => find(value, "keys") !== undefined;

export function typeOf(component: Value | undefined): ComponentType | undefined {
  const name = find(component, "type")?.plain;
  return (
    componentTypes.find((type) => type.name === name) ??
    componentTypes.find((type) => sameName(type.name, name))
  );
}

export function componentOf(node: Slot, type: string): Slot | undefined {
  return node.at("components").items.find(({ value }) => typeOf(value)?.name === type);
}

export const isCamera = (node: Slot) => componentOf(node, "camera") !== undefined;
export const namesOf = (nodes: Slot[]) => nodes.flatMap((node) => nameOf(node) ?? []);

const moversOf = (node: Slot) =>
  node.at("components").items.filter(({ value }) => typeOf(value)?.moves);
const looksAhead = (node: Slot) => numberOf(node.at("position").at("look_ahead").value) > 0;
const isUncarried = (node: Slot) => isCamera(node) && node.at("parent").word === undefined;

/** Whether its own position and rotation are all that place it. */
export const isFreeCamera = (node: Slot) =>
  isUncarried(node) && moversOf(node).length === 0 && !looksAhead(node);

/** Whether it is made as "Key this view" makes one: keyed rotations, round a point. */
export function isViewCamera(node: Slot): boolean {
  const target = componentOf(node, "position-composer")?.at("target");
  const isPoint = target && valuesOf(target).every(({ value }) => value?.items.length === 3);
  return (
    isUncarried(node) &&
    isKeyed(node.at("rotation").value) &&
    !!isPoint &&
    moversOf(node).length === 1
  );
}

/** What each item of a list is. */
export const itemField = (field: Field): Field => ({ ...field, isList: false });

/** The fields that an object may hold. A component's depend on its type. */
export function fieldsIn(field: Field, value: Value | undefined): Field[] {
  return field.type === "component" ? (typeOf(value)?.fields ?? []) : field.fields;
}

/** A group's member, say, may be written as its target alone. */
export function shorthandField(field: Field, value: Value | undefined): Field | undefined {
  const isShort = field.type === "object" && value && value.kind !== "object";
  return isShort ? field.fields.find(({ type }) => type === "target") : undefined;
}

export interface Leaf {
  slot: Slot;
  field: Field;
  /** The type of the component that it is in, or else empty. */
  component: string;
}

/** Every field that the text gives a value or keys, below `slot`. */
export function* leaves(slot: Slot, field = fileField, component = ""): Generator<Leaf> {
  if (!slot.value) {
    return;
  }
  const short = shorthandField(field, slot.value);
  if (field.isList) {
    for (const item of slot.items) {
      yield* leaves(item, itemField(field), component);
    }
  } else if (short || (field.type !== "object" && field.type !== "component")) {
    yield { slot, field: short ?? field, component };
  } else {
    const type = field.type === "component" ? (typeOf(slot.value)?.name ?? "") : component;
    for (const inner of fieldsIn(field, slot.value)) {
      yield* leaves(slot.at(inner.name), inner, type);
    }
  }
}

export const leavesOfNode = (node: Slot) => leaves(node, itemField(nodesField));

/** Each value that a field takes: its own, or its keys'. */
export function valuesOf(slot: Slot): Slot[] {
  return isKeyed(slot.value) ? slot.at("keys").items.map((key) => key.at(1)) : [slot];
}

/** Every place that names a node. */
export function* references(root: Slot): Generator<Leaf & { name: string }> {
  for (const leaf of leaves(root)) {
    if (["target", "node", "camera"].includes(leaf.field.type)) {
      for (const value of valuesOf(leaf.slot)) {
        const slot = value.value?.kind === "object" ? value.at("node") : value;
        if (slot.word !== undefined) {
          yield { ...leaf, slot, name: slot.word };
        }
      }
    }
  }
}

/** Of a field in a node, or in one of its components. */
export function addressOf(slot: Slot): KeyAddress {
  const chain: Slot[] = [];
  for (let at = slot; at.parent; at = at.parent) {
    chain.unshift(at);
  }
  const inComponent = chain[2].step === "components";
  const [top, item] = chain.slice(inComponent ? 4 : 2);
  return {
    node: Number(chain[1].step),
    component: inComponent ? (typeOf(chain[3].value)?.name ?? "") : "",
    top: String(top.step),
    index: typeof item?.step === "number" ? item.step : 0,
  };
}
