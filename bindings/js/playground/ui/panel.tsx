// The shot, as controls or as text, and what is wrong with it.
import type { KeyboardEvent, MouseEvent } from "react";
import { flushSync } from "react-dom";
import { draft, goToDiagnostic, mostDiagnostics, view } from "../editor/editor.js";
import { longestOutlined } from "../editor/language.js";
import { useCell } from "../store/cell.js";
import { diagnostics, failure, film } from "../store/filming.js";
import { tab } from "../store/selection.js";
import { openId } from "../store/works.js";
import { Inspector } from "./controls/inspector.js";
import { Holder } from "./parts.js";

const tabs = { controls: "Controls", text: "Text" } as const;

function Problems() {
  const all = useCell(diagnostics);
  const failed = useCell(failure);
  const caveats = useCell(film)?.take.caveats ?? [];
  return (
    <div id="problems" role="status">
      {failed && <p className="error">{failed}</p>}
      {all.slice(0, mostDiagnostics).map((diagnostic, i) => (
        <button
          key={i}
          className={diagnostic.severity}
          onClick={() => {
            flushSync(() => (tab.value = "text"));
            goToDiagnostic(diagnostic);
          }}
        >
          {diagnostic.message}
        </button>
      ))}
      {all.length > mostDiagnostics && <p>And {all.length - mostDiagnostics} more.</p>}
      {caveats.map((caveat) => (
        <p key={caveat}>{caveat}</p>
      ))}
    </div>
  );
}

function Controls() {
  const { root, text } = useCell(draft);
  const id = useCell(openId);
  return root ? (
    <Inspector key={id} root={root} />
  ) : (
    <p className="empty">
      {text.length > longestOutlined
        ? "This text is over a million characters, which is too long for the controls. It can still be edited as text, played and saved."
        : "The controls are off until the text can be read. Mend the fault below, or undo."}
    </p>
  );
}

/** A button that the keyboard presses may remove itself. The focus then goes to the control before. */
function keepFocus({ detail, target, currentTarget }: MouseEvent<HTMLElement>): void {
  const isFromKeyboard = detail === 0;
  if (isFromKeyboard) {
    const all = [...currentTarget.querySelectorAll<HTMLElement>("button, select, input")];
    const before = all.slice(0, all.indexOf(target as HTMLElement));
    setTimeout(() => {
      if (document.activeElement === document.body) {
        before.findLast((control) => control.isConnected)?.focus();
      }
    });
  }
}

export function Panel() {
  const shown = useCell(tab);
  const onKeyDown = ({ key }: KeyboardEvent) => {
    if (key === "ArrowLeft" || key === "ArrowRight") {
      tab.value = shown === "text" ? "controls" : "text";
      document.getElementById(`${tab.value}-tab`)?.focus();
    }
  };
  return (
    <aside>
      <div id="tabs" role="tablist" onKeyDown={onKeyDown}>
        {(["controls", "text"] as const).map((name) => (
          <button
            key={name}
            id={`${name}-tab`}
            role="tab"
            aria-controls={name}
            aria-selected={name === shown}
            tabIndex={name === shown ? 0 : -1}
            onClick={() => (tab.value = name)}
          >
            {tabs[name]}
          </button>
        ))}
      </div>
      <div
        id="controls"
        role="tabpanel"
        aria-labelledby="controls-tab"
        hidden={shown !== "controls"}
        onClickCapture={keepFocus}
      >
        {shown === "controls" && <Controls />}
      </div>
      <div id="text" role="tabpanel" aria-labelledby="text-tab" hidden={shown !== "text"}>
        <Holder className="editor" element={view.dom} />
      </div>
      <Problems />
    </aside>
  );
}
