// What a shot file may hold, from the tables that the library checks it with.
import {
  Choices,
  Fact,
  FieldType,
  fieldsOf,
  Flag,
  readField,
  type Field as Row,
} from "../../src/settings.js";
import { c, wasm } from "./module.js";

export interface Field {
  /** As a file has it. */
  name: string;
  label: string;
  help: string;
  /** A "node" or a "camera" is the name of one, and a "target" is a node's name or a point. */
  type:
    | ("number" | "integer" | "boolean" | "choice" | "vector" | "rotation" | "text")
    | ("target" | "node" | "camera" | "object" | "component");
  /** The sign to show after a number. */
  unit: string;
  isLength: boolean;
  isList: boolean;
  keyable: boolean;
  /** In a file's units. Null if there is none. */
  default: number | number[] | boolean | string | null;
  /** Null for a number that has no slider. */
  slider: [low: number, high: number] | null;
  /** Whether 0, though the slider may start there, is refused. */
  positive: boolean;
  choices: { name: string; label: string }[];
  fields: Field[];
  /** If an object has only some of its fields, as a volume is a sphere or a box: each such group. */
  forms: Field[][];
  /** Of a field in a form: whether the form may go without it, and whether it is the form's last. */
  isOptional: boolean;
  endsForm: boolean;
}

export interface ComponentType {
  name: string;
  help: string;
  needsTarget: boolean;
  /** Whether it writes its node's position or rotation. */
  moves: boolean;
  fields: Field[];
}

// In the order of orb_field_type and orb_unit.
const types = [
  ...(["number", "number", "integer", "integer", "boolean", "choice"] as const),
  ...(["vector", "vector", "rotation", "object", "object"] as const),
];
const unitSigns = ["", "", "s", "°", "°/s", "/s", "Hz", "", "mm"];
// From <orbital/inspect.h>, <orbital/reflect.h> and src/reflect/field.h.
const [sliderMinimum, sliderMaximum] = [8, 9];
const needsTargetFact = 1;
const [lengthUnit, positiveFlag, endsFormFlag, optionalFlag] = [1, 4, 1 << 24, 1 << 25];

export const inWords = (name: string) =>
  name[0].toUpperCase() + name.slice(1).replace(/[_-]/g, " ");

function plain(name: string, type: Field["type"], help: string, rest: Partial<Field> = {}): Field {
  return {
    ...{ name, type, help, label: inWords(name), unit: "", default: null, slider: null },
    ...{ isLength: false, isList: false, keyable: false, positive: false },
    ...{ isOptional: false, endsForm: false, forms: formsOf(rest.fields ?? []) },
    ...{ choices: [], fields: [], ...rest },
  };
}

function choicesOf(type: number): Field["choices"] {
  return new Choices(wasm, type).names.flatMap((name, value) => ({
    name,
    label: wasm.text(c.orb_enum_label(type, value)),
  }));
}

function formsOf(fields: Field[]): Field[][] {
  const ends = fields.flatMap(({ endsForm }, i) => (endsForm ? i + 1 : []));
  return ends.map((end, i) => fields.slice(ends[i - 1] ?? 0, end));
}

/** Keys reach no list within a list, such as a polygon's corners. */
const withoutKeysIfList = (field: Field): Field => ({
  ...field,
  keyable: field.keyable && !field.isList,
});

function describe(row: Row, defaults: number, inKeyable: boolean): Field {
  const { address } = row;
  const flags = c.orb_field_describe(address, Fact.flags);
  const unit = c.orb_field_describe(address, Fact.unit);
  // A float has six sure digits: more would show 50 degrees as 49.999999.
  const inFile = (value: number) =>
    Number((unitSigns[unit].startsWith("°") ? c.orb_degrees(value) : value).toPrecision(6));
  const isList = (flags & Flag.list) !== 0;
  const keyable = inKeyable || (flags & Flag.live) !== 0;
  const initial = isList || row.fields.length ? null : readField(wasm, row, defaults);
  const type = flags & Flag.target ? "target" : types[row.type];
  return plain(wasm.text(c.orb_field_name(address)), type, wasm.text(c.orb_field_help(address)), {
    label: wasm.text(c.orb_field_label(address, wasm.slot(), 80)),
    unit: unitSigns[unit],
    isLength: unit === lengthUnit,
    isList,
    keyable,
    // A box that is not turned holds zeros, which are no rotation that a file may give.
    default:
      type === "rotation"
        ? [0, 0, 0, 1]
        : Array.isArray(initial)
          ? initial.map(inFile)
          : typeof initial === "number"
            ? inFile(initial)
            : (initial as Field["default"]),
    slider: [
      inFile(c.orb_field_describe(address, sliderMinimum)),
      inFile(c.orb_field_describe(address, sliderMaximum)),
    ],
    positive: (flags & positiveFlag) !== 0,
    choices: row.choices ? choicesOf(c.orb_field_choices(address)) : [],
    fields: isList
      ? describeTable(c.orb_field_table(address), keyable).map(withoutKeysIfList)
      : row.fields.map((inner) => describe(inner, defaults + row.offset, keyable)),
    isOptional: (flags & optionalFlag) !== 0,
    endsForm: (flags & endsFormFlag) !== 0,
  });
}

function describeTable(table: number, keyable = false): Field[] {
  if (table === 0) {
    return [];
  }
  const defaults = wasm.allocate(c.orb_table_size(table));
  c.orb_table_defaults(table, defaults);
  const fields = fieldsOf(wasm, table)
    .filter(({ type }) => type !== FieldType.axes)
    .map((row) => describe(row, defaults, keyable));
  c.free(defaults);
  return fields;
}

const target = plain("target", "target", "A node, or a point.", { keyable: true, isLength: true });

export const componentTypes: ComponentType[] = [];
for (let type; (type = c.orb_builtin_type_at(componentTypes.length));) {
  componentTypes.push({
    name: wasm.text(c.orb_type_name(type)),
    help: wasm.text(c.orb_type_help(type)),
    needsTarget: c.orb_type_describe(type, needsTargetFact) !== 0,
    moves: c.orb_type_writes_transform(type) !== 0,
    fields: [target, ...describeTable(c.orb_type_settings(type))],
  });
}

export const typeField = plain("type", "choice", "What the component does.", {
  choices: componentTypes.map(({ name, help }) => ({ name, label: help })),
});

const inDegrees = (field: Field): Field => ({ ...field, unit: "°" });
export const angleFields = describeTable(c.orb_angles_table()).map(inDegrees);
export const headingFields = describeTable(c.orb_heading_table()).map(inDegrees);
export const keyPathFields = describeTable(c.orb_key_path_table());
export const keysField = plain("keys", "text", "[time, value] or [time, value, curve], in order.");
export const timeField = plain("at", "number", "When it happens.", { unit: "s", default: 0 });

const ruleFields = describeTable(c.orb_rule_table());
const listOf = (name: string, help: string, fields: Field[], rest: Partial<Field> = {}) =>
  plain(name, "object", help, { isList: true, fields, ...rest });

export const nodesField = listOf("nodes", "The cameras, and what they look at.", [
  plain("name", "text", 'Unique, and not "any".'),
  plain("parent", "node", "The node that carries it."),
  ...describeTable(c.orb_node_settings_table()),
  plain("components", "component", "One of each type at most.", { isList: true }),
]);
export const blendsField = listOf("blends", "How one camera hands over to another.", [
  plain("from", "camera", "The outgoing camera.", { default: "any" }),
  plain("to", "camera", "The incoming camera.", { default: "any" }),
  ...ruleFields,
]);
export const sequenceField = listOf("sequence", "An edit list, which outranks priorities.", [
  timeField,
  plain("camera", "camera", "The camera that goes live."),
  ...ruleFields,
]);
export const obstaclesField = listOf(
  "obstacles",
  "What collision keeps cameras out of.",
  describeTable(c.orb_obstacle_table()).map((field) => ({ ...field, keyable: false })),
);
export const settingFields = [
  ...describeTable(c.orb_timing_table()).map((field) => ({ ...field, slider: null })),
  plain("axes", "choice", "Which way is up.", {
    default: "gltf",
    choices: choicesOf(c.orb_axes_preset_enum()),
    fields: describeTable(c.orb_axes_table()),
  }),
];
export const fileField = plain("shot", "object", "", {
  fields: [
    plain("orbital", "integer", "The version of the format.", { default: 2 }),
    ...[...settingFields, nodesField, blendsField, sequenceField, obstaclesField],
  ],
});
