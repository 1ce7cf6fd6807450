// The control for one value of each type of field.
import type { ReactNode } from "react";
import { angleFields, headingFields, type Field } from "../../engine/tables.js";
import { pickedPoint, surroundings } from "../../store/additions.js";
import { commit, refuse } from "../../store/edit.js";
import { film } from "../../store/filming.js";
import { inline } from "../../text/layout.js";
import { isAny } from "../../text/nodes.js";
import { flagOf, numberOf, numbersOf, sameName } from "../../text/outline.js";
import { formOf, rotationAs, type RotationForm } from "../../text/rotations.js";
import { componentOf, isCamera, namesOf, nodesOf } from "../../text/shot.js";
import type { Slot } from "../../text/slot.js";
import { rivals, setField, setPart } from "../../text/values.js";
import { NumberBox, Slider, stepOf } from "./boxes.js";

export interface ValueProps {
  slot: Slot;
  field: Field;
  label: string;
  /** Whether the field may be left out. */
  optional?: boolean;
}

const setValue = (slot: Slot, json: string, gesture?: object) =>
  commit(slot, setField(slot, json), gesture);

const nodeOf = (slot: Slot): Slot | undefined =>
  slot.parent?.step === "nodes" ? slot : slot.parent && nodeOf(slot.parent);

/** Undefined while the rotation or the shot's axes have a fault. */
function convert(slot: Slot, form: RotationForm): object | null | undefined {
  try {
    return rotationAs(slot, form);
  } catch {
    return undefined;
  }
}

/** What a field is when the file leaves it out, as a file would give it. */
export function unsetValue(slot: Slot, field: Field): unknown {
  const node = nodeOf(slot);
  if (field.type === "rotation") {
    // Under Blender's axes, a camera that is not turned looks straight down.
    const isOfCamera = node && slot.parent!.id === node.id && isCamera(node);
    return (isOfCamera && convert(slot.parent!.at(""), "angles")) || { heading: 0 };
  }
  return field.type === "target" ? surroundings(slot.root, node).target : field.default;
}

function NumberControl({ slot, field, label, optional }: ValueProps) {
  const value = slot.value ? numberOf(slot.value) : Number(field.default);
  const onNumber = (number: number, gesture: object) => setValue(slot, inline(number), gesture);
  const onClear = optional ? (gesture: object) => commit(slot, slot.remove(), gesture) : undefined;
  // A default of 0 that a file may not give means that the field is not in use.
  const isUnused =
    !slot.value &&
    value === 0 &&
    (field.positive || field.name in rivals || field.name === "duration");
  const isOverruled = !slot.value && slot.parent!.at(rivals[field.name] ?? "").value !== undefined;
  const scale = field.isLength ? (film.value?.unit ?? 1) : 1;
  const step = field.slider ? stepOf(field, scale * (field.slider[1] - field.slider[0])) : 1;
  return (
    <>
      {field.slider && <Slider {...{ label, value, field, scale, onNumber }} />}
      <NumberBox
        {...{ label, step, onNumber, onClear }}
        value={isUnused || isOverruled ? NaN : value}
      />
      <small>{field.unit}</small>
    </>
  );
}

function VectorControl({ slot, field, label }: ValueProps) {
  const unset = Array.isArray(field.default) ? field.default : [0, 0, 0];
  const numbers = slot.value ? numbersOf(slot.value, unset.length) : unset;
  return numbers.map((value, i) => (
    <label key={i} className="part">
      <span>{"xyzw"[i]}</span>
      <NumberBox
        label={`${label} ${"xyzw"[i]}`}
        value={value}
        step={field.isLength ? (film.value?.unit ?? 1) / 10 : 0.05}
        onNumber={(number, gesture) => commit(slot, setPart(slot, numbers, i, number), gesture)}
      />
    </label>
  ));
}

export function Select(props: {
  label: string;
  value: string;
  onChoice: (value: string) => void;
  children: ReactNode;
}) {
  return (
    <select
      aria-label={props.label}
      value={props.value}
      onChange={({ target }) => props.onChoice(target.value)}
    >
      {props.children}
    </select>
  );
}

function changeForm(slot: Slot, form: RotationForm): void {
  const same = convert(slot, form);
  if (same) {
    setValue(slot, inline(same));
  } else {
    refuse(
      same === null
        ? "this rotation has a tilt, and a heading only turns about the up axis"
        : "a rotation can change its form only once it has no fault",
    );
  }
}

function RotationControl(props: ValueProps) {
  const { slot, field, label } = props;
  const unset = (slot.value ? {} : unsetValue(slot, field)) as Record<string, number>;
  const form = "heading" in unset ? "heading" : formOf(slot);
  const setAngle = (name: string, number: number, gesture: object) =>
    slot.value
      ? setValue(slot.at(name), inline(number), gesture)
      : setValue(slot, inline({ ...unset, [name]: number }), gesture);
  return (
    <>
      <Select
        label={`${label} form`}
        value={form}
        onChoice={(chosen) => changeForm(slot, chosen as RotationForm)}
      >
        <option value="angles">Yaw, pitch and roll</option>
        <option value="heading">Heading</option>
        <option value="quaternion">Quaternion</option>
      </Select>
      <span className="line">
        {form === "quaternion" ? (
          <VectorControl {...props} />
        ) : (
          (form === "heading" ? headingFields : angleFields).map(({ name }) => (
            <label key={name} className="part" title={name}>
              <span>{name[0]}</span>
              <NumberBox
                label={`${label} ${name}`}
                value={numberOf(slot.at(name).value) || unset[name] || 0}
                onNumber={(number, gesture) => setAngle(name, number, gesture)}
              />
            </label>
          ))
        )}
      </span>
    </>
  );
}

function ChoiceControl({ slot, field, label, optional }: ValueProps) {
  const given = field.choices.find(({ name }) => sameName(name, slot.word))?.name;
  // These fields' defaults depend on others, so leaving one out is a choice of its own.
  const hasNoDefault = field.default === null || slot.parent?.parent?.step === "sequence";
  const value = given ?? (slot.value || hasNoDefault ? "" : String(field.default));
  const onChoice = (name: string) =>
    name ? setValue(slot, inline(name)) : commit(slot, slot.remove());
  return (
    <Select {...{ label, value, onChoice }}>
      {(value === "" || (hasNoDefault && optional)) && (
        <option value="">{slot.value && !given ? (slot.word ?? "Custom") : "As usual"}</option>
      )}
      {field.choices.map((choice) => (
        <option key={choice.name} value={choice.name}>
          {choice.label}
        </option>
      ))}
    </Select>
  );
}

function FlagControl({ slot, field, label }: ValueProps) {
  const checked = slot.value ? flagOf(slot.value) : field.default === true;
  return (
    <input
      type="checkbox"
      aria-label={label}
      checked={checked}
      onChange={() => setValue(slot, inline(!checked))}
    />
  );
}

/** A node, a camera or a target. Each option's value is what the file would say. */
function NameControl(props: ValueProps) {
  const { slot, field, label, optional } = props;
  const root = slot.root;
  const own = nodeOf(slot);
  const nodes = nodesOf(root).filter((node) => node.id !== own?.id);
  const names = namesOf(
    field.type === "camera" ? nodes.filter((node) => componentOf(node, "camera")) : nodes,
  );
  const word =
    field.default === "any" && isAny(root, slot) ? "any" : (slot.word ?? slot.at("node").word);
  const isPoint = word === undefined && (slot.value?.items.length ?? 0) >= 3;
  const all = new Set([field.default === "any" ? "any" : [], names, word ?? []].flat());
  const value = isPoint ? "point" : word === undefined ? "null" : inline(word);
  const onChoice = (json: string) =>
    json === "null" && optional
      ? commit(slot, slot.remove())
      : setValue(
          slot,
          json === "point" ? inline(pickedPoint() ?? surroundings(root).point(0, 1, 0)) : json,
        );
  return (
    <>
      <Select {...{ label, value, onChoice }}>
        {field.type !== "camera" && <option value="null">None</option>}
        {field.type === "target" && <option value="point">A point</option>}
        {[...all].map((name) => (
          <option key={name} value={inline(name)}>
            {name}
          </option>
        ))}
      </Select>
      {isPoint && (
        <span className="line">
          <VectorControl {...props} />
        </span>
      )}
    </>
  );
}

const controls: Partial<Record<Field["type"], (props: ValueProps) => ReactNode>> = {
  number: NumberControl,
  integer: NumberControl,
  vector: VectorControl,
  rotation: RotationControl,
  choice: ChoiceControl,
  boolean: FlagControl,
  target: NameControl,
  node: NameControl,
  camera: NameControl,
};

export function ValueControl(props: ValueProps) {
  const Control = controls[props.field.type]!;
  return (
    <div className="value">
      <Control {...props} />
    </div>
  );
}
