// Keys that work anywhere on the page.
import { redo, undo } from "../editor/editor.js";
import { isPlaying } from "../store/clock.js";
import { saveShot } from "../store/files.js";

/** A box that waits for Enter acts when it is left, too. */
function finishTyping(): void {
  const box = document.querySelector<HTMLElement>("[data-typing]:focus");
  box?.blur();
  box?.focus();
}

export function listenForShortcuts(): void {
  addEventListener("keydown", (event) => {
    const target = event.target as HTMLElement;
    const key = event.key.toLowerCase();
    const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey;
    // A name or a time that is being typed is not in the shot yet, so its box has its own undo.
    const hasOwnUndo = target.matches("[data-typing], .cm-panel *");
    const action = !isCommand
      ? key === " " && target.matches("body, canvas, [type=range]")
        ? () => (isPlaying.value = !isPlaying.value)
        : undefined
      : key === "s"
        ? () => (finishTyping(), saveShot())
        : hasOwnUndo
          ? undefined
          : { z: event.shiftKey ? redo : undo, y: redo }[key];
    if (action && !event.defaultPrevented) {
      event.preventDefault();
      action();
    }
  });
}
