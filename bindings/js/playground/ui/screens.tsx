// The camera's picture and the overview, with what belongs on them.
import { useMemo, useSyncExternalStore } from "react";
import { draft } from "../editor/editor.js";
import { captionAt, someFrames, viewAt } from "../film/take.js";
import { hasZones } from "../scene/picture.js";
import { hasWebGl } from "../scene/renderer.js";
import { frameOverview, overview, picture, showsZones } from "../scene/screens.js";
import { keyView } from "../store/additions.js";
import { Cell, useCell } from "../store/cell.js";
import { shownFrame, time } from "../store/clock.js";
import { channel, diagnostics, failure, film, isBusy } from "../store/filming.js";
import { makeTurntable, model, removeModel } from "../store/models.js";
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
  return (
    <figure id="overview-pane">
      <figcaption>
        <span className="title">Overview</span>
        <IconButton icon="frame" label="Frame everything" onClick={frameOverview} />
        <button
          disabled={!root}
          title="Key the chosen camera to this view, at the playhead"
          onClick={() => keyView(root!, overview.takeViewpoint())}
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

function ModelBar() {
  const own = useCell(model);
  return (
    own && (
      <div id="model">
        <span>{own.file.name}</span>
        <button className="primary" onClick={() => void makeTurntable(own)}>
          Make a turntable
        </button>
        <IconButton
          icon="close"
          label="Remove the model"
          className="quiet"
          onClick={() => void removeModel()}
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
      <ModelBar />
    </section>
  );
}
