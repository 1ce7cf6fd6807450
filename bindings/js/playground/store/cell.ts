// A value that can be watched. All that the page knows is in a few of these.
import { useSyncExternalStore } from "react";

export class Cell<Value> {
  #value: Value;
  readonly #watchers = new Set<() => void>();

  constructor(value: Value) {
    this.#value = value;
  }

  get value(): Value {
    return this.#value;
  }

  set value(value: Value) {
    if (value !== this.#value) {
      this.#value = value;
      this.#watchers.forEach((watcher) => watcher());
    }
  }

  /** Returns what stops it. */
  readonly watch = (watcher: () => void): (() => void) => {
    this.#watchers.add(watcher);
    return () => this.#watchers.delete(watcher);
  };
}

export function useCell<Value>(cell: Cell<Value>): Value {
  return useSyncExternalStore(cell.watch, () => cell.value);
}
