// What may be typed at a place in the text, from the tables.
import * as tables from "../engine/tables.js";
import type { Field } from "../engine/tables.js";
import { find, plainValue, sameName, type Outline, type Span, type Value } from "./outline.js";
import { fieldsIn, isCamera, isKeyed, itemField, namesOf, nodesOf } from "./shot.js";
import { Slot } from "./slot.js";

export interface Suggestion {
  /** As it goes in the text. */
  json: string;
  help?: string;
}

/** The keys that an object may have, where `field` is what it is the value of. */
function membersOf(field: Field, value: Value): Field[] {
  if (field.type === "component") {
    return [tables.typeField, ...fieldsIn(field, value)];
  }
  const keys = { ...field, name: "keys", help: tables.keysField.help, keyable: false };
  if (field.type === "object" || !field.keyable) {
    return field.type === "rotation" ? rotationFields : field.fields;
  }
  const own = field.type === "rotation" ? rotationFields : [];
  return isKeyed(value) ? [keys, ...tables.keyPathFields] : [keys, ...own];
}

const rotationFields = [...tables.angleFields, ...tables.headingFields];
const named = (fields: Field[], name: unknown) => fields.find((one) => sameName(one.name, name));

/** What an item of a list is. The keys' field passes through their list to each key's parts. */
function fieldOfItem(field: Field, list: Value, index: number): Field | undefined {
  if (field.name !== "keys" || list.key) {
    return itemField(field);
  }
  return [undefined, { ...field, name: "" }, tables.keyPathFields[0]][index];
}

function valuesFor(field: Field, root: Slot): Suggestion[] {
  const quoted = (name: string, help?: string) => ({ json: JSON.stringify(name), help });
  if (field.type === "camera") {
    const wildcard = field.default === "any" ? ["any"] : [];
    return [...wildcard, ...namesOf(nodesOf(root).filter(isCamera))].map((name) => quoted(name));
  }
  if ([field, ...field.fields].some(({ type }) => type === "target") || field.type === "node") {
    return namesOf(nodesOf(root)).map((name) => quoted(name));
  }
  return field.type === "boolean"
    ? [{ json: "true" }, { json: "false" }]
    : field.choices.map(({ name, label }) => quoted(name, label));
}

/** The span is that of the word to replace, which may be empty. */
export function complete(outline: Outline, cursor: number): Span & { options: Suggestion[] } {
  const { text, places, root } = outline;
  let index = 0;
  const isWord = (at: number) => !"{}[],:".includes(text[places[at]]);
  while (places[index + 1] < cursor || (places[index + 1] === cursor && !isWord(index))) {
    index += 2;
  }
  const inWord = places[index] < cursor;
  const span = inWord
    ? { start: places[index], end: places[index + 1] }
    : { start: cursor, end: cursor };
  const before = text[places[index - 2]];
  const inComment = /#|\/[/*]/.test(
    text
      .slice(places[index - 1], span.start)
      .split("\n")
      .at(-1)!,
  );

  let [field, owner]: [Field | undefined, Value | undefined] = [tables.fileField, root];
  const holdsCursor = ({ kind, start, end }: Value) =>
    kind !== "plain" && start < cursor && cursor < end;
  for (let inner; field && owner && (inner = owner.items.find(holdsCursor)); owner = inner) {
    field =
      owner.kind === "list"
        ? fieldOfItem(field, owner, owner.items.indexOf(inner))
        : named(membersOf(field, owner), inner.key?.name);
  }
  if (!field || !owner || !holdsCursor(owner) || inComment) {
    return { ...span, options: [] };
  }
  if (owner.kind === "object" && before !== ":") {
    const colon = text[places[inWord ? index + 2 : index]] === ":" ? "" : ": ";
    const isFree = ({ name }: Field) =>
      (find(owner, name)?.key?.start ?? span.start) === span.start;
    const free = membersOf(field, owner).filter(isFree);
    return {
      ...span,
      options: free.map(({ name, help }) => ({ json: `"${name}"${colon}`, help })),
    };
  }
  const wanted =
    owner.kind === "object"
      ? named(membersOf(field, owner), plainValue(text.slice(places[index - 4], places[index - 3])))
      : fieldOfItem(field, owner, owner.items.filter(({ end }) => end <= span.start).length);
  return { ...span, options: wanted ? valuesFor(wanted, Slot.root(outline)) : [] };
}
