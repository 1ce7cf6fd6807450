// The timeline's lanes: review's findings, the sequence, and each keyed field.
import { useMemo, useState, type KeyboardEvent, type PointerEvent, type ReactNode } from "react";
import { flushSync } from "react-dom";
import { draft } from "../editor/editor.js";
import type { Finding, Take } from "../film/take.js";
import { addEntry } from "../store/additions.js";
import { useCell } from "../store/cell.js";
import { onFrame, seek } from "../store/clock.js";
import { commit } from "../store/edit.js";
import { film } from "../store/filming.js";
import { notify } from "../store/notices.js";
import { retime } from "../store/order.js";
import { select, selectionOf, type Selection } from "../store/selection.js";
import { indexAfterMove, removeInTime, timeOf } from "../text/keys.js";
import { isKeyed, leavesOfNode, nodesOf, titleOf } from "../text/shot.js";
import type { Slot } from "../text/slot.js";
import { keyAtPlayhead } from "./controls/keys.js";
import { IconButton, Some } from "./parts.js";
import { along, arrowStep, Playhead } from "./transport.js";

// More would lie on top of each other. The controls list them all.
const mostMarks = 200;
// In pixels. A shorter drag is a click.
const leastDrag = 3;

const spread = <Item,>(items: Item[]) =>
  items.filter((_, i) => i % Math.ceil(items.length / mostMarks) === 0);

interface MarkProps {
  item: Slot;
  title: string;
  owner: Selection;
  take: Take;
}

/** A key or an entry. It is dragged, or moved by the arrows, and Delete removes it. */
function Mark({ item, title, owner, take: { duration, fps } }: MarkProps) {
  const [drag, setDrag] = useState<{ from: number; to: number | null } | null>(null);
  const time = drag?.to ?? timeOf(item);
  const camera = item.at("camera").word;
  const focus = (index: number) =>
    (
      document.getElementById(`mark${item.parent!.at(index).id}`) ?? document.getElementById("time")
    )?.focus();
  const show = () => {
    seek(time);
    select(owner, item.id);
  };
  const move = (to: number) => {
    if (flushSync(() => retime(item, to))) {
      seek(to);
      focus(indexAfterMove(item, to));
    }
  };
  const onPointerMove = ({ clientX, currentTarget }: PointerEvent) => {
    if (drag && (drag.to !== null || Math.abs(clientX - drag.from) > leastDrag)) {
      const { left, width } = currentTarget.parentElement!.getBoundingClientRect();
      const to = onFrame(Math.min(1, (clientX - left) / width) * duration);
      setDrag({ ...drag, to });
      seek(to);
    }
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (arrowStep(event, fps)) {
      move(onFrame(time + arrowStep(event, fps)));
    } else if (event.key === "Delete" || event.key === "Backspace") {
      flushSync(() => commit(item, removeInTime(item)));
      focus(Math.max(0, Number(item.step) - 1));
    } else if (event.key === "Enter") {
      flushSync(show);
      document.querySelector<HTMLElement>(`[data-slot="${item.id}"] input`)?.focus();
    } else {
      return;
    }
    event.preventDefault();
  };
  return (
    <span
      id={`mark${item.id}`}
      className={camera === undefined ? "key" : "entry"}
      style={along(time, duration)}
      role="slider"
      tabIndex={0}
      aria-label={`${title} ${camera === undefined ? "key" : "entry"} ${Number(item.step) + 1}`}
      aria-valuenow={time}
      aria-valuemax={Math.max(time, duration)}
      aria-valuetext={`${time} s`}
      title={`${time} s: ${camera ?? item.at(1).json}`}
      data-late={time > duration || undefined}
      onPointerDown={({ currentTarget, pointerId, clientX }) => {
        currentTarget.setPointerCapture(pointerId);
        setDrag({ from: clientX, to: null });
      }}
      onPointerMove={onPointerMove}
      onPointerUp={() => drag && (drag.to === null ? show() : move(drag.to))}
      onLostPointerCapture={() => setDrag(null)}
      onKeyDown={onKeyDown}
    >
      {camera}
    </span>
  );
}

function Lane(props: { title: ReactNode; add?: ReactNode; children: ReactNode }) {
  return (
    <div className="lane">
      <div>
        <span className="title">{props.title}</span>
        {props.add}
      </div>
      <div className="track">{props.children}</div>
    </div>
  );
}

function FindingMark({ finding, take: { duration, fps } }: { finding: Finding; take: Take }) {
  const { start, end, kind, camera, detail } = finding;
  const text = `${kind} at ${start.toFixed(2)} s, camera "${camera}": ${detail}`;
  const go = () => {
    // It starts with the step that leads to its first frame.
    seek(Math.min(end, start + 1 / fps));
    notify({ topic: "finding", severity: "warning", text });
  };
  return (
    <button
      className="finding"
      style={along(start, duration, end)}
      aria-label={text}
      title={text}
      onClick={go}
    >
      {kind}
    </button>
  );
}

function keyedFields(root: Slot) {
  return nodesOf(root).flatMap((node) =>
    [...leavesOfNode(node)]
      .filter(({ slot }) => isKeyed(slot.value))
      .map((leaf) => ({ node, ...leaf })),
  );
}

export function Lanes() {
  const take = useCell(film)?.take;
  const { root } = useCell(draft);
  const keyed = useMemo(() => (root ? keyedFields(root) : []), [root]);
  const marks = (list: Slot, title: string, owner: Selection) =>
    spread(list.items)
      .filter((item) => timeOf(item) >= 0)
      .map((item) => <Mark key={item.step} {...{ item, title, owner }} take={take!} />);
  return (
    <section id="lanes" aria-label="Timeline">
      {take && (
        <div>
          {take.findings.length > 0 && (
            <Lane title={`Review: ${take.findings.length}`}>
              {spread(take.findings).map((finding, i) => (
                <FindingMark key={i} finding={finding} take={take} />
              ))}
            </Lane>
          )}
          {root && (
            <Lane
              title="Sequence"
              add={
                <IconButton
                  icon="add"
                  label="Add an entry at the playhead"
                  className="quiet"
                  onClick={() => addEntry(root)}
                />
              }
            >
              {marks(root.at("sequence"), "Sequence", "sequence")}
            </Lane>
          )}
          <Some of={keyed}>
            {({ node, slot, field }) => {
              const title = `${titleOf(node)} ${field.name}`;
              const add = () => keyAtPlayhead(slot, field, null);
              return (
                <Lane
                  key={slot.id}
                  title={
                    <>
                      <span>{titleOf(node)}</span> <b>{field.name}</b>
                    </>
                  }
                  add={
                    <IconButton
                      icon="add"
                      label={`Add a key to ${title}`}
                      className="quiet"
                      onClick={add}
                    />
                  }
                >
                  {marks(slot.at("keys"), title, selectionOf(node))}
                </Lane>
              );
            }}
          </Some>
          <Playhead duration={take.duration} />
        </div>
      )}
    </section>
  );
}
