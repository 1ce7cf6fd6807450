// The one way by which a control changes the text.
import { checkShot } from "orbital-camera";
import { change, draft } from "../editor/editor.js";
import { apply, type Edit, type Slot } from "../text/slot.js";
import { dismiss, notify } from "./notices.js";

const errorsIn = (text: string) => checkShot(text).filter(({ severity }) => severity === "error");

/** Why the reader would not take the edits, if they leave the shot worse than it was. */
export function objectionTo(from: Slot, edits: readonly Edit[]): string | undefined {
  const after = errorsIn(apply(from.text, edits));
  const before = after.length ? errorsIn(from.text).map(({ message }) => message) : [];
  const isWorse = after.length > before.length || after.some(({ line }) => line !== null);
  const fresh = after.find(({ message }) => !before.includes(message)) ?? after[0];
  return isWorse ? fresh.message : undefined;
}

export function refuse(cause: string): false {
  notify({ topic: "refused", severity: "warning", text: `Not changed: ${cause}` });
  return false;
}

/**
 * Makes edits that were worked out from a slot's text, unless that is out of date or they would add
 * a fault. Those of one `gesture`, such as a drag, are undone together.
 */
export function commit(from: Slot, edits: readonly Edit[], gesture?: object): boolean {
  if (from.text !== draft.value.text) {
    return refuse("the text changed meanwhile; try again");
  }
  const objection = objectionTo(from, edits);
  if (objection) {
    return refuse(objection);
  }
  dismiss("refused");
  if (apply(from.text, edits) !== from.text) {
    change(edits, gesture);
  }
  return true;
}
