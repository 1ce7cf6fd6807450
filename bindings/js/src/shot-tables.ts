// The field tables, for editors of shot files.
import { Fact, fieldsOf, Flag, readField, type Field } from "./settings.js";
import { c, wasm } from "./world-module.js";

// In the order of orb_field_type and orb_unit.
const types = [
  "number",
  "number",
  "integer",
  "integer",
  "boolean",
  "choice",
  "vector",
  "vector",
  "vector",
  "object",
  null,
] as const;
const units = [
  "none",
  "length",
  "seconds",
  "degrees",
  "degrees-per-second",
  "length-per-second",
  "hertz",
  "screen",
  "millimetres",
] as const;

/** A field as a shot file has it: its key is in snake case, and its angles are in degrees. */
export interface FieldInfo {
  name: string;
  /** A "target" is a node's name or a point. */
  type: "number" | "integer" | "boolean" | "choice" | "vector" | "target" | "object" | "list";
  unit: (typeof units)[number];
  help: string;
  /** Null for an object or a list. */
  default: number | number[] | boolean | string | null;
  /** Of each number in it; infinite where there is none. The bound itself may be refused. */
  minimum: number;
  maximum: number;
  /** Whether it may be given keys. */
  keyable: boolean;
  /** Empty unless it is a choice. */
  choices: { name: string; label: string }[];
}

export interface ShotTables {
  components: { name: string; help: string; fields: FieldInfo[] }[];
  /** The fields of an entry in `blends`, beside `from` and `to`. */
  rule: FieldInfo[];
}

function choicesOf({ address, choices }: Field): FieldInfo["choices"] {
  return (choices?.names ?? []).flatMap((name, value) => {
    const label = c.orb_enum_label(c.orb_field_choices(address), value);
    return { name, label: label ? wasm.text(label) : "" };
  });
}

/** Null for axes, which files leave out. */
function describe(field: Field, defaults: number): FieldInfo | null {
  const plainType = types[field.type];
  if (plainType === null) {
    return null;
  }
  const fact = (which: Fact) => c.orb_field_describe(field.address, which);
  const flags = fact(Fact.flags);
  const type = flags & Flag.list ? "list" : flags & Flag.target ? "target" : plainType;
  const unit = units[fact(Fact.unit)];
  // A float has six sure digits: more would show 50 degrees as 49.999999.
  const inFile = (value: number) =>
    Number((unit.startsWith("degrees") ? c.orb_degrees(value) : value).toPrecision(6));

  const initial = (
    type === "list" || type === "object" ? null : readField(wasm, field, defaults)
  ) as FieldInfo["default"];
  return {
    name: wasm.text(c.orb_field_name(field.address)),
    type,
    unit,
    help: wasm.text(c.orb_field_help(field.address)),
    default: Array.isArray(initial)
      ? initial.map(inFile)
      : typeof initial === "number"
        ? inFile(initial)
        : initial,
    minimum: inFile(fact(Fact.minimum)),
    maximum: inFile(fact(Fact.maximum)),
    keyable: (flags & Flag.live) !== 0,
    choices: choicesOf(field),
  };
}

function describeAll(table: number): FieldInfo[] {
  const defaults = wasm.allocate(c.orb_table_size(table));
  c.orb_table_defaults(table, defaults);
  const fields = fieldsOf(wasm, table).map((field) => describe(field, defaults));
  c.free(defaults);
  return fields.filter((field) => field !== null);
}

/** Every component type and its fields, from the tables that the library itself checks with. */
export function shotTables(): ShotTables {
  const components: ShotTables["components"] = [];
  for (let type; (type = c.orb_builtin_type_at(components.length));) {
    components.push({
      name: wasm.text(c.orb_type_name(type)),
      help: wasm.text(c.orb_type_help(type)),
      fields: describeAll(c.orb_type_settings(type)),
    });
  }
  return { components, rule: describeAll(c.orb_rule_table()) };
}
