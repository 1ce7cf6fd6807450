// The cards for each part of a shot.
import type { ReactNode } from "react";
import * as tables from "../../engine/tables.js";
import type { Field } from "../../engine/tables.js";
import * as additions from "../../store/additions.js";
import { pauseForKey } from "../../store/clock.js";
import { commit, refuse } from "../../store/edit.js";
import { rowOf } from "../../store/order.js";
import { select } from "../../store/selection.js";
import { goLive } from "../../text/keys.js";
import { removeNode, renameNode } from "../../text/nodes.js";
import { isCamera, nameOf, nodesOf, titleOf, typeOf } from "../../text/shot.js";
import type { Edit, Slot } from "../../text/slot.js";
import { formIn, titleOfForm } from "../../text/volumes.js";
import { ShotName } from "../header.js";
import { Icon, IconButton, Some } from "../parts.js";
import { pick } from "../picker.js";
import { NameBox } from "./boxes.js";
import { TimeBox } from "./keys.js";
import { useReveal } from "./reveal.js";
import { Row, Rows } from "./rows.js";

interface CardProps {
  slot: Slot;
  title: string;
  help?: string;
  /** What takes it out of the shot. */
  removal?: () => Edit[];
  /** Whether the shot would have no camera without it. */
  isOnlyCamera?: boolean;
  children: ReactNode;
}

function Card({ slot, title, help, removal, isOnlyCamera, children }: CardProps) {
  return (
    <div
      className="card"
      role="group"
      aria-label={title}
      data-slot={slot.id}
      ref={useReveal(slot.id)}
    >
      <div className="heading">
        <h2 title={help}>{title}</h2>
        {removal && (
          <IconButton
            icon="close"
            label={`Remove ${title}`}
            className="quiet"
            onClick={() =>
              isOnlyCamera
                ? refuse("a shot needs a camera, so add another before you remove this one")
                : commit(slot, removal())
            }
          />
        )}
      </div>
      {children}
    </div>
  );
}

function PlainRow({
  title,
  className = "",
  children,
}: {
  title: string;
  className?: string;
  children: ReactNode;
}) {
  return (
    <div className={`row given ${className}`}>
      <span>{title}</span>
      <div className="value">{children}</div>
    </div>
  );
}

function AddButton({ children, onClick }: { children: string; onClick: () => void }) {
  return (
    <button onClick={onClick}>
      <Icon name="add" /> {children}
    </button>
  );
}

/** The named fields first, and without those that are left out. */
function arranged(fields: Field[], first: string[], without: string[] = []): { fields: Field[] } {
  const rank = ({ name }: Field) => (first.includes(name) ? first.indexOf(name) : first.length);
  return {
    fields: fields.filter(({ name }) => !without.includes(name)).sort((a, b) => rank(a) - rank(b)),
  };
}

function ComponentCard({ component, isOnlyCamera }: { component: Slot; isOnlyCamera: boolean }) {
  const type = typeOf(component.value);
  const isLens = type?.name === "camera";
  const first = isLens ? ["fov", "priority"] : [];
  // Many types take a target that they have no need of, so it comes last.
  const [target, ...own] = type?.fields ?? [];
  const fields = !type ? [] : type.needsTarget ? type.fields : [...own, target];
  return (
    <Card
      slot={component}
      title={tables.inWords(type?.name ?? "unknown component")}
      help={type?.help}
      removal={() => component.remove()}
      isOnlyCamera={isLens && isOnlyCamera}
    >
      <Rows owner={component} of={arranged(fields, first)} shown={isLens ? first.length : 4} />
    </Card>
  );
}

export function NodeCards({ root, node }: { root: Slot; node: Slot }) {
  const name = nameOf(node);
  const components = node.at("components").items;
  const isMoved = components.some(({ value }) => typeOf(value)?.moves);
  const isOnlyCamera = isCamera(node) && nodesOf(root).filter(isCamera).length === 1;
  const fields = arranged(
    tables.nodesField.fields,
    ["position", "rotation"],
    ["name", "components"],
  );
  const rename = (to: string) => commit(root, renameNode(root, node, to)) && select(`node:${to}`);
  const chooseComponent = () =>
    pick(
      "Add a component",
      additions.typesToAdd(node).map((type) => ({
        label: tables.inWords(type.name),
        help: type.help,
        run: () => additions.addComponent(root, node, type),
      })),
    );
  return (
    <>
      <Card
        slot={node}
        title={titleOf(node)}
        removal={() => removeNode(root, node)}
        isOnlyCamera={isOnlyCamera}
      >
        <PlainRow title="Name">
          <NameBox label="name" value={name ?? ""} onName={rename} />
        </PlainRow>
        <Rows owner={node} of={fields} shown={isMoved ? 0 : 2} />
      </Card>
      {components.map((component, i) => (
        <ComponentCard key={typeOf(component.value)?.name ?? i} {...{ component, isOnlyCamera }} />
      ))}
      <div className="actions">
        <AddButton onClick={chooseComponent}>Add a component</AddButton>
        {name && isCamera(node) && (
          <button onClick={() => commit(root, goLive(root, name, pauseForKey()))}>
            Go live at the playhead
          </button>
        )}
      </div>
    </>
  );
}

interface ListProps {
  list: Slot;
  field: Field;
  titleOf: (item: Slot) => string;
  rows: (item: Slot) => ReactNode;
  /** The buttons that add to it. */
  children: ReactNode;
}

function ListCards({ list, field, titleOf, rows, children }: ListProps) {
  return (
    <>
      <p className="hint">{field.help}</p>
      <Some of={list.items}>
        {(item) => (
          <Card key={rowOf(item)} slot={item} title={titleOf(item)} removal={() => item.remove()}>
            {rows(item)}
          </Card>
        )}
      </Some>
      <div className="actions">{children}</div>
    </>
  );
}

export function BlendCards({ root }: { root: Slot }) {
  const field = tables.blendsField;
  return (
    <ListCards
      {...{ field, list: root.at("blends") }}
      titleOf={(rule) => `${rule.at("from").word ?? "any"} → ${rule.at("to").word ?? "any"}`}
      rows={(rule) => <Rows owner={rule} of={field} shown={5} />}
    >
      <AddButton onClick={() => additions.addRule(root)}>Add a rule</AddButton>
    </ListCards>
  );
}

export function SequenceCards({ root }: { root: Slot }) {
  const [, camera, ...rule] = tables.sequenceField.fields;
  const ofBlend = rule.map((field) => ({
    ...field,
    ...(field.name === "time" && { label: "Blend time", default: NaN }),
  }));
  const rows = (entry: Slot) => (
    <>
      <PlainRow title="At">
        <TimeBox item={entry} label="at" />
      </PlainRow>
      <Row slot={entry.at("camera")} field={camera} optional={false} />
      <Rows owner={entry} of={{ fields: ofBlend }} shown={1} />
    </>
  );
  return (
    <ListCards
      {...{ rows, field: tables.sequenceField, list: root.at("sequence") }}
      titleOf={({ step }) => `Entry ${Number(step) + 1}`}
    >
      <AddButton onClick={() => additions.addEntry(root)}>Add an entry</AddButton>
    </ListCards>
  );
}

export function ObstacleCards({ root }: { root: Slot }) {
  const field = tables.obstaclesField;
  return (
    <ListCards
      {...{ field, list: root.at("obstacles") }}
      titleOf={(item) => `${titleOfForm(formIn(item, field.forms))} ${Number(item.step) + 1}`}
      rows={(item) => <Rows owner={item} of={field} shown={0} />}
    >
      <AddButton onClick={() => additions.addObstacle(root, "box")}>Add a box</AddButton>
      <AddButton onClick={() => additions.addObstacle(root, "sphere")}>Add a sphere</AddButton>
    </ListCards>
  );
}

export function ShotCard({ root }: { root: Slot }) {
  return (
    <Card slot={root} title="Settings">
      <PlainRow title="Name" className="narrow">
        <ShotName />
      </PlainRow>
      <Rows owner={root} of={arranged(tables.settingFields, ["duration"])} shown={Infinity} />
    </Card>
  );
}
