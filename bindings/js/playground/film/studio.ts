// The page's side of a worker, which does one job at a time.
import type { Shape } from "../engine/turntable.js";
import type { Answer, Jobs, Order } from "./worker.js";

export class Studio {
  /** What the next job is filmed in. */
  set: Shape | null = null;
  /** What the worker has. It may be large, so it is sent only once. */
  #sentSet: Shape | null = null;
  #worker: Worker | undefined;
  #abandon: (() => void) | undefined;

  /** Null if `stop` came first. */
  run<Name extends keyof Jobs>(
    name: Name,
    ...given: Parameters<Jobs[Name]>
  ): Promise<ReturnType<Jobs[Name]> | null> {
    const worker = (this.#worker ??= new Worker("worker.js", { type: "module" }));
    return new Promise((resolve, reject) => {
      this.#abandon = () => resolve(null);
      worker.onmessage = ({ data }: MessageEvent<Answer>) =>
        "error" in data ? fail(data.error) : resolve(data.result as ReturnType<Jobs[Name]>);
      worker.onerror = ({ message }) => fail(message ?? "the page's worker did not start");
      // A worker that has failed may have run out of memory, so the next job gets a new one.
      const fail = (message: string) => {
        reject(new Error(message));
        this.stop();
      };
      const set = this.set === this.#sentSet ? undefined : this.set;
      worker.postMessage({ name, given, set } satisfies Order);
      this.#sentSet = this.set;
    });
  }

  stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#sentSet = null;
    this.#abandon?.();
  }
}
