// The history of a shot's text. Each edit by a control is one step, and so is each gesture.
import * as commands from "@codemirror/commands";
import { Annotation, Transaction, type TransactionSpec } from "@codemirror/state";
import { changesOf, type Edit } from "../text/slot.js";

/** On a control's edit: whether it goes on from the last, in one gesture. */
export const goesOn = Annotation.define<boolean>();

export const history = commands.history({
  minDepth: 500,
  joinToEvent: (each, touches) => each.annotation(goesOn) ?? touches,
});

/** `began` is when its gesture did. */
export function transactionOf(
  edits: readonly Edit[],
  continues: boolean,
  began: number,
): TransactionSpec {
  return {
    changes: changesOf(edits),
    annotations: [goesOn.of(continues), Transaction.time.of(began)],
  };
}
