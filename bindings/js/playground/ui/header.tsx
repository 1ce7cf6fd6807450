// Which shot is open, and what can be done with it as a file.
import { draft, redo, undo } from "../editor/editor.js";
import { useCell } from "../store/cell.js";
import { duplicateWithModels } from "../store/models.js";
import { download, downloads, openFiles, saveShot } from "../store/files.js";
import {
  create,
  open,
  openId,
  openWork,
  remove,
  rename,
  resetSample,
  works,
} from "../store/works.js";
import type { Work } from "../store/works.js";
import { emptyShot } from "../text/starters.js";
import { NameBox } from "./controls/boxes.js";
import { IconButton } from "./parts.js";
import { pick } from "./picker.js";

const newShot = () => create({ name: "untitled", text: emptyShot });

const chooser = Object.assign(document.createElement("input"), { type: "file", multiple: true });
chooser.accept = ".json,.glb,.gltf";
chooser.onchange = () => {
  void openFiles([...chooser.files!]);
  chooser.value = "";
};
const chooseFiles = () => chooser.click();

function chooseDownload(): void {
  pick(
    "Download",
    downloads.map((each) => ({ ...each, run: () => void download(each) })),
  );
}

function chooseAction(): void {
  const work = openWork();
  pick("This shot", [
    { label: "New shot", help: "An empty stage and one camera.", run: newShot },
    { label: "Open…", help: "A shot (.json) or a model (.glb).", run: chooseFiles },
    { label: "Download…", help: "The camera's frames, for another program.", run: chooseDownload },
    { label: "Duplicate", help: "A copy to try things in.", run: duplicateWithModels },
    work.sample
      ? { label: "Reset sample", help: "As it was before your edits.", run: resetSample }
      : { label: "Delete shot", help: "From this browser.", run: remove },
  ]);
}

export function ShotName() {
  useCell(works);
  const id = useCell(openId);
  return <NameBox key={id} label="Shot name" value={openWork().name} onName={rename} />;
}

function Group({ label, of }: { label: string; of: Work[] }) {
  const isEdited = ({ sample, text }: Work) => sample && sample.text !== text;
  return (
    of.length > 0 && (
      <optgroup label={label}>
        {of.map((work) => (
          <option key={work.id} value={work.id}>
            {work.name + (isEdited(work) ? " (edited)" : "")}
          </option>
        ))}
      </optgroup>
    )
  );
}

export function Header() {
  const all = useCell(works);
  const id = useCell(openId);
  const { canUndo, canRedo } = useCell(draft);
  return (
    <header>
      <h1>Orbital</h1>
      <p>A line cuts past the subject. An arc goes around.</p>
      <select
        id="samples"
        aria-label="Shot"
        value={id}
        onChange={({ target }) => open(target.value)}
      >
        <Group label="Your shots" of={all.filter(({ sample }) => !sample)} />
        <Group label="Samples" of={all.filter(({ sample }) => sample)} />
      </select>
      <label className="wide name">
        <span>Name</span>
        <ShotName />
      </label>
      <IconButton icon="undo" label="Undo" aria-disabled={!canUndo} onClick={undo} />
      <IconButton icon="redo" label="Redo" aria-disabled={!canRedo} onClick={redo} />
      <span className="wide">
        <button onClick={newShot}>New</button>
        <button onClick={chooseFiles}>Open…</button>
        <button onClick={chooseDownload}>Download…</button>
      </span>
      <button className="primary" onClick={saveShot}>
        Save shot
      </button>
      <IconButton icon="more" label="More" onClick={chooseAction} />
    </header>
  );
}
