// The camera's picture and the overview, with what belongs on them.
import { useMemo, useSyncExternalStore } from "react";
import { draft } from "../editor/editor.js";
import { captionAt, someFrames, viewAt } from "../film/take.js";
import { hasZones } from "../scene/picture.js";
import { hasWebGl } from "../scene/renderer.js";
import { frameOverview, overview, picture, showsZones, takeViewpoint } from "../scene/screens.js";
import { keyChosenCamera } from "../store/aiming.js";
import { Cell, useCell } from "../store/cell.js";
import { shownFrame, time } from "../store/clock.js";
import { channel, diagnostics, failure, film, isBusy } from "../store/filming.js";
import { makeTurntable, recast, removeModel } from "../store/models.js";
import { models, roles, type Role } from "../store/stage.js";
import { Holder, Icon, IconButton } from "./parts.js";

function Live() {
  const take = useCell(film)?.take;
  const caption = useSyncExternalStore(time.watch, () => take && captionAt(take, shownFrame()));
  return <b id="live">{caption}</b>;
}

/** Why the picture is missing, or is not of the text as it stands. */
function Excuse() {
  const [shown, busy] = [useCell(film), useCell(isBusy)];
  const isBroken = useCell(diagnostics).some(({ severity }) => severity === "error");
  const hasFailed = useCell(failure) !== "";
  if (!hasWebGl) {
    return (
      <p className="empty">
        This browser has no WebGL, so there is no picture. The paths, the controls and downloads
        still work.
      </p>
    );
  }
  if (!shown) {
    return (
      !busy && (
        <p className="empty">
          There is no picture until this shot plays. The panel says why it does not.
        </p>
      )
    );
  }
  return (isBroken || hasFailed) && <p className="badge">Last good picture</p>;
}

/** Only a phone is too narrow to show it all the time. */
const showsOverview = new Cell(false);

function CameraPane() {
  const take = useCell(film)?.take;
  const zones = useCell(showsZones);
  const composes = useMemo(
    () => take && someFrames(take, 500).some((frame) => hasZones(viewAt(take, frame))),
    [take],
  );
  return (
    <figure id="picture-pane">
      <figcaption>
        <span className="title">
          <span>Camera</span> <Live />
        </span>
        {take && take.channels.join() !== "0" && (
          <select
            aria-label="Channel"
            value={take.channel}
            onChange={({ target }) => (channel.value = Number(target.value))}
          >
            {take.channels.map((each) => (
              <option key={each} value={each}>
                Channel {each}
              </option>
            ))}
          </select>
        )}
        {composes && (
          <button aria-pressed={zones} onClick={() => (showsZones.value = !zones)}>
            Zones
          </button>
        )}
        <button id="show-overview" onClick={() => (showsOverview.value = true)}>
          Overview
        </button>
      </figcaption>
      <Holder className="screen" element={picture} />
      <Excuse />
    </figure>
  );
}

function OverviewPane() {
  const { root } = useCell(draft);
  const hasPlayed = useCell(film) !== null;
  return (
    <figure id="overview-pane">
      <figcaption>
        <span className="title">Overview</span>
        <IconButton icon="frame" label="Frame everything" onClick={frameOverview} />
        <button
          disabled={!root || !hasPlayed}
          title="Key the chosen camera to this view, at the playhead"
          onClick={() => keyChosenCamera(root!, takeViewpoint()!)}
        >
          <Icon name="key" /> Key this view
        </button>
        <IconButton
          id="hide-overview"
          icon="close"
          label="Hide the overview"
          onClick={() => (showsOverview.value = false)}
        />
      </figcaption>
      <Holder className="screen" element={overview.canvas} />
    </figure>
  );
}

function ModelBar({ role }: { role: Role }) {
  const own = useCell(models)[role];
  return (
    own && (
      <div className="model" id={role === "set" ? "set" : "model"}>
        <span>{own.file.name}</span>
        {role === "set" ? (
          <small className="roomy">Click it to pick a point.</small>
        ) : (
          <button
            className="primary"
            aria-label="Make a turntable"
            onClick={() => void makeTurntable(own)}
          >
            <span className="roomy">Make a turntable</span>
            <span className="cramped">Turntable</span>
          </button>
        )}
        <select
          aria-label={`Role of ${own.file.name}`}
          value={role}
          onChange={({ target }) => void recast(role, target.value as Role)}
        >
          <option value="subject">Subject</option>
          <option value="set">Set</option>
        </select>
        <IconButton
          icon="close"
          label={role === "set" ? "Remove the set" : "Remove the model"}
          className="quiet"
          onClick={() => void removeModel(role)}
        />
      </div>
    )
  );
}

export function Screens() {
  return (
    <section id="screens" aria-label="Pictures" data-overview={useCell(showsOverview)}>
      <CameraPane />
      <OverviewPane />
      {roles.map((role) => (
        <ModelBar key={role} role={role} />
      ))}
    </section>
  );
}
