// The page as a whole, which takes dropped files anywhere.
import { useEffect, useState } from "react";
import { useCell } from "../store/cell.js";
import { openFiles } from "../store/files.js";
import { isBusy } from "../store/filming.js";
import { dismiss, notices } from "../store/notices.js";
import { Header } from "./header.js";
import { Lanes } from "./lanes.js";
import { Panel } from "./panel.js";
import { IconButton } from "./parts.js";
import { Picker } from "./picker.js";
import { Screens } from "./screens.js";
import { Shapes } from "./shapes.js";
import { Transport } from "./transport.js";

function Notices() {
  return (
    <div id="notices" role="status">
      {useCell(notices).map(({ topic, text, severity, action }) => (
        <div key={topic} className={severity}>
          <p>{text}</p>
          {action && <button onClick={() => (dismiss(topic), action.run())}>{action.label}</button>}
          <IconButton
            icon="close"
            label="Dismiss"
            className="quiet"
            onClick={() => dismiss(topic)}
          />
        </div>
      ))}
    </div>
  );
}

function DropZone() {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const hasFiles = ({ dataTransfer }: DragEvent) => dataTransfer?.types.includes("Files");
    window.ondragover = (event) =>
      void (hasFiles(event) && (event.preventDefault(), setOver(true)));
    window.ondragleave = ({ relatedTarget }) => void (relatedTarget ?? setOver(false));
    window.ondrop = (event) => {
      if (hasFiles(event)) {
        event.preventDefault();
        setOver(false);
        void openFiles([...event.dataTransfer!.files]);
      }
    };
  }, []);
  return (
    isOver && <div id="drop">Drop a shot (.json) or a model (.glb). It stays on this machine.</div>
  );
}

/** Shows, after a moment, that the pictures are behind the text. */
function Progress() {
  return <div id="progress" aria-hidden data-busy={useCell(isBusy)} />;
}

export function App() {
  return (
    <>
      <Header />
      <main>
        <Progress />
        <Screens />
        <Transport />
        <div id="rest">
          <Lanes />
          <Shapes />
          <Panel />
        </div>
      </main>
      <Notices />
      <Picker />
      <DropZone />
    </>
  );
}
