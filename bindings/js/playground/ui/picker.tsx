// A list to choose one action from, with a line of help for each.
import type { KeyboardEvent } from "react";
import { Cell, useCell } from "../store/cell.js";
import { IconButton } from "./parts.js";

export interface Choice {
  label: string;
  help: string;
  run: () => void;
}

const offered = new Cell<{ title: string; choices: Choice[] } | null>(null);

export function pick(title: string, choices: Choice[]): void {
  offered.value = { title, choices };
}

/** Arrows move through the choices, and a letter goes to the next that starts with it. */
function moveFocus({ key, currentTarget }: KeyboardEvent<HTMLElement>): void {
  const buttons = [...currentTarget.querySelectorAll("button")];
  const at = buttons.indexOf(document.activeElement as HTMLButtonElement);
  const onward = [...buttons.slice(at + 1), ...buttons.slice(0, at)];
  const byLetter = onward.find(({ textContent }) => textContent?.[0].toLowerCase() === key);
  (key === "ArrowDown" ? onward[0] : key === "ArrowUp" ? onward.at(-1) : byLetter)?.focus();
}

function show(dialog: HTMLDialogElement | null): void {
  if (dialog && !dialog.open) {
    dialog.showModal();
    dialog.querySelector<HTMLElement>(".choices button")?.focus();
  }
}

export function Picker() {
  const shown = useCell(offered);
  // Closing it, before it is taken away, gives the focus back to what opened it.
  const close = () => {
    document.querySelector("dialog")?.close();
    offered.value = null;
  };
  return (
    shown && (
      <dialog
        key={shown.title}
        ref={show}
        aria-label={shown.title}
        onCancel={close}
        onClick={({ target, currentTarget }) => target === currentTarget && close()}
      >
        <div className="heading">
          <h2>{shown.title}</h2>
          <IconButton icon="close" label="Close" className="quiet" onClick={close} />
        </div>
        <div className="choices" onKeyDown={moveFocus}>
          {shown.choices.map(({ label, help, run }) => (
            <button key={label} onClick={() => (close(), run())}>
              <b>{label}</b> <span>{help}</span>
            </button>
          ))}
        </div>
      </dialog>
    )
  );
}
