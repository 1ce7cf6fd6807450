// A row for each field of an object. Nothing here names a field: the tables do.
import { useState } from "react";
import type { Field } from "../../engine/tables.js";
import { addItem } from "../../store/additions.js";
import { commit } from "../../store/edit.js";
import { travels } from "../../text/keys.js";
import { inline } from "../../text/layout.js";
import { isKeyed, itemField, shorthandField } from "../../text/shot.js";
import type { Slot } from "../../text/slot.js";
import { formIn, titleOfForm, volumeAs } from "../../text/volumes.js";
import { IconButton, Some } from "../parts.js";
import { keyAtPlayhead, Keys, pathFields, SmoothSwitch } from "./keys.js";
import { useReveal } from "./reveal.js";
import { Select, unsetValue, ValueControl, type ValueProps } from "./values.js";

/** Takes a field out of the file, or an item out of its list. */
function Unset({ slot, label, optional }: ValueProps) {
  const verb = typeof slot.step === "number" ? "Remove" : "Unset";
  return slot.value && optional ? (
    <IconButton
      icon="close"
      label={`${verb} ${label}`}
      className="quiet"
      onClick={() => commit(slot, slot.remove())}
    />
  ) : (
    <span />
  );
}

function ValueRow(props: ValueProps & { title: string }) {
  const { slot, field, label, title } = props;
  const [detailed, setDetailed] = useState(false);
  const keyed = isKeyed(slot.value);
  const addKey = () => keyAtPlayhead(slot, field, unsetValue(slot, field));
  const more = keyed ? pathFields(slot, field) : [];
  return (
    <div ref={useReveal(slot.id)}>
      <div className={slot.value ? "row given" : "row"}>
        <span title={`${field.name}: ${field.help}`}>{title}</span>
        {keyed ? (
          <div className="value">
            {travels(field) && <SmoothSwitch {...props} />}
            {more.length > 0 && (
              <button
                className="quiet"
                aria-label={`${label} curves`}
                aria-expanded={detailed}
                onClick={() => setDetailed(!detailed)}
              >
                Curves
              </button>
            )}
          </div>
        ) : (
          <ValueControl {...props} />
        )}
        {field.keyable ? (
          <IconButton
            icon="key"
            label={`Key ${label}`}
            title="Add a key at the playhead"
            className={keyed ? "quiet keyed" : "quiet"}
            onClick={addKey}
          />
        ) : (
          <span />
        )}
        <Unset {...props} />
      </div>
      {keyed && (
        <div className="inner">
          <Keys {...props} detailed={detailed} />
          {more
            .filter(({ name }) => detailed || (slot.at(name).value && name !== "interpolation"))
            .map((each) => (
              <Row key={each.name} slot={slot.at(each.name)} field={each} prefix={`${label} `} />
            ))}
        </div>
      )}
    </div>
  );
}

function ListRow(props: ValueProps & { title: string }) {
  const { slot, field, label, title } = props;
  return (
    <div>
      <div className={slot.value ? "row given" : "row"}>
        <span title={field.help}>{title}</span>
        <span />
        <IconButton
          icon="add"
          label={`Add to ${label}`}
          className="quiet"
          onClick={() => addItem(slot.root, slot, field)}
        />
        <Unset {...props} />
      </div>
      <div className="inner">
        <Some of={slot.items}>
          {(item, i) => (
            <Row
              key={i}
              slot={item}
              field={{ ...itemField(field), label: `${i + 1}` }}
              prefix={`${label} `}
            />
          )}
        </Some>
      </div>
    </div>
  );
}

function FormChoice({ slot, field: { forms }, label }: ValueProps) {
  const onChoice = (index: string) =>
    commit(slot, slot.set(inline(volumeAs(slot, forms[Number(index)]))));
  return (
    <div className="value">
      <Select
        label={`${label} form`}
        value={`${forms.indexOf(formIn(slot, forms))}`}
        onChoice={onChoice}
      >
        {forms.map((form, i) => (
          <option key={i} value={i}>
            {titleOfForm(form)}
          </option>
        ))}
      </Select>
    </div>
  );
}

function ObjectRow(props: ValueProps & { title: string }) {
  const { slot, field, label, title } = props;
  const short = shorthandField(field, slot.value);
  const spellOut = () => commit(slot, slot.wrap(`{ "${short!.name}": `, " }"));
  return short ? (
    <>
      <ValueRow {...props} field={{ ...short, keyable: false }} />
      <button className="quiet more" onClick={spellOut}>
        More for {label}
      </button>
    </>
  ) : (
    <div>
      <div className={slot.value ? "row given" : "row"}>
        <span title={field.help}>{title}</span>
        {field.forms.length > 0 ? <FormChoice {...props} /> : <span />}
        <span />
        <Unset {...props} />
      </div>
      <div className="inner">
        <Rows owner={slot} of={field} prefix={`${label} `} shown={Infinity} />
      </div>
    </div>
  );
}

/** `prefix` starts the name that a screen reader gives its control. */
export function Row(props: { slot: Slot; field: Field; prefix?: string; optional?: boolean }) {
  const { slot, field, prefix = "", optional = true } = props;
  const isObject =
    field.type === "object" || (field.fields.length > 0 && slot.value?.kind === "object");
  const Kind = field.isList ? ListRow : isObject ? ObjectRow : ValueRow;
  const name = typeof slot.step === "number" ? field.label : field.name;
  return <Kind {...{ slot, field, optional }} title={field.label} label={prefix + name} />;
}

interface RowsProps {
  owner: Slot;
  of: Pick<Field, "fields"> & Partial<Field>;
  prefix?: string;
  /** How many come first. The rest show if the file gives them, or on request. */
  shown: number;
}

export function Rows({ owner, of, prefix, shown }: RowsProps) {
  const [showsAll, setShowsAll] = useState(false);
  const form = formIn(owner, of.forms ?? []) as Field[] | undefined;
  const fields = form ?? of.fields;
  // A row that has been seen stays, so that unsetting a field does not take its control away.
  const [seen] = useState(() => new Set<string>());
  fields.forEach(
    ({ name, isOptional }, i) =>
      (owner.at(name).value || (form ? !isOptional : i < shown)) && seen.add(name),
  );
  const hidden = fields.filter(({ name }) => !seen.has(name)).length;
  return (
    <>
      {fields
        .filter(({ name }) => showsAll || seen.has(name))
        .map((field) => (
          <Row
            key={field.name}
            slot={owner.at(field.name)}
            {...{ field, prefix }}
            optional={!form || field.isOptional}
          />
        ))}
      {hidden > 0 && (
        <button
          className="quiet more"
          aria-expanded={showsAll}
          onClick={() => setShowsAll(!showsAll)}
        >
          {showsAll ? "Fewer fields" : `${hidden} more field${hidden > 1 ? "s" : ""}`}
        </button>
      )}
    </>
  );
}
