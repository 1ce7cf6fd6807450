import { integer, number, options, string, wrongType } from "./check.js";
import { OrbitalError } from "./error.js";
import { Handle } from "./handle.js";
import { axesSlot, Choices } from "./settings.js";
import { c, takeDiagnostics, takeOutput, terminatedTexts, views, wasm } from "./shot-module.js";
import type { AxesLike, Frame, Pose, Vec3 } from "./types.js";

/** One fault in a shot file. Whatever does not apply to it is null. */
export interface Diagnostic {
  /** A warning does not stop the load. */
  severity: "error" | "warning";
  /** All of what follows, as one sentence. */
  message: string;
  /** From 1, for a fault of syntax. */
  line: number | null;
  column: number | null;
  node: string | null;
  component: string | null;
  /** Such as "rings[1].height" or "blends[0].to". */
  field: string | null;
  cause: string;
  /** The valid name that is most like a misspelt one. */
  nearest: string | null;
}

/** A shot file has faults. The message has a line for each. */
export class ShotError extends OrbitalError {
  override name = "ShotError";

  constructor(readonly diagnostics: readonly Diagnostic[]) {
    super("bad-file", diagnostics.map(({ message }) => message).join("\n"));
  }
}

export interface ShotOptions {
  /** The file's name, for diagnostics and to name the camera in what is baked. */
  name?: string | undefined;
  /** The axes in which to give frames, poses and obstacles. Default the shot's own. */
  axes?: AxesLike | undefined;
}

/** Every point within `radius` of a box: a sphere has both corners on its centre. */
export interface Obstacle {
  min: Vec3;
  max: Vec3;
  radius: number;
}

/** The file's ending. "py" is a script for Blender. */
export type BakeFormat = "csv" | "gltf" | "glb" | "svg" | "py";

export interface BakeOptions {
  /** Default the shot's. */
  fps?: number | undefined;
  /** Bakes this node's pose instead of the director's view. */
  node?: string | undefined;
  /** Default 0. */
  channel?: number | undefined;
}

export interface Baked {
  bytes: Uint8Array;
  /** What the format could not carry, and what went amiss in playing. */
  warnings: string[];
}

const formats = new Choices<BakeFormat>(wasm, c.orb_bake_format_enum());

/** C would read only as far as a zero. */
function name(value: unknown, argument: string): string {
  if (string(value, argument).includes("\0")) {
    throw wrongType(argument, "free of zero characters", value);
  }
  return value as string;
}

/** A copy that the caller cannot change. */
function keep(source: unknown): string | Uint8Array {
  if (ArrayBuffer.isView(source)) {
    return new Uint8Array(source.buffer, source.byteOffset, source.byteLength).slice();
  }
  if (typeof source !== "string") {
    throw wrongType("source", "a shot file's text, or its bytes in a Uint8Array", source);
  }
  return source;
}

/** The address is 0 if the file has faults. */
function load(data: string | Uint8Array, file: string) {
  const status = wasm.borrow(file, (title) =>
    wasm.borrow(data, (bytes, size) => c.web_shot_load(bytes, size, title)),
  );
  const [address] = wasm.results;
  const diagnostics = takeDiagnostics();
  if (!diagnostics.some(({ severity }) => severity === "error")) {
    wasm.check(status);
  }
  return { address, diagnostics };
}

/** Every fault and warning in a shot file. It loads if none is an error. */
export function checkShot(
  source: string | Uint8Array,
  settings: Pick<ShotOptions, "name"> = {},
): Diagnostic[] {
  const { name: file = "" } = options(settings, "options", ["name"]);
  const { address, diagnostics } = load(keep(source), name(file, "name"));
  c.orb_shot_destroy(address);
  return diagnostics;
}

/** A shot file, playing. It starts on its first frame. */
export class Shot extends Handle {
  readonly warnings: readonly Diagnostic[];
  readonly #source: string | Uint8Array;
  readonly #name: string;
  /** The floats of an orb_axes. */
  readonly #axes: number[] | null;

  /** Throws a ShotError if the file has faults. */
  constructor(source: string | Uint8Array, settings: ShotOptions = {}) {
    const { name: file = "", axes } = options(settings, "options", ["name", "axes"]);
    const axesNumbers = axes === undefined ? null : wasm.read(axesSlot(wasm, axes), 15);
    const kept = keep(source);
    const { address, diagnostics } = load(kept, name(file, "name"));
    if (address === 0) {
      throw new ShotError(diagnostics);
    }
    super(wasm, "Shot", address, c.orb_shot_destroy);
    this.warnings = diagnostics;
    this.#source = kept;
    this.#name = file;
    this.#axes = axesNumbers;
  }

  get fps(): number {
    return c.orb_shot_fps(this.address);
  }

  get duration(): number {
    return c.orb_shot_duration(this.address);
  }

  get time(): number {
    return c.orb_shot_time(this.address);
  }

  /** The names of all its nodes. */
  get nodes(): string[] {
    c.web_shot_names(this.address, 0);
    return terminatedTexts(takeOutput());
  }

  /** The names of those that are cameras. */
  get cameras(): string[] {
    c.web_shot_names(this.address, 1);
    return terminatedTexts(takeOutput());
  }

  get obstacles(): Obstacle[] {
    const obstacles: Obstacle[] = [];
    while (c.web_shot_obstacle(this.address, obstacles.length, this.#axesSlot())) {
      const corner = (at: number) => [...wasm.results.subarray(at, at + 3)] as Vec3;
      obstacles.push({ min: corner(0), max: corner(3), radius: wasm.results[6] });
    }
    return obstacles;
  }

  /** Plays on to `time`, which may be past the duration. To go back, rewind first. */
  advanceTo(time: number): void {
    this.call(c.orb_shot_advance_to, number(time, "time"));
  }

  step(dt: number): void {
    this.call(c.orb_shot_step, number(dt, "dt"));
  }

  rewind(): void {
    this.call(c.orb_shot_rewind);
  }

  /** What a channel shows now, and what happened on it in the last advance or step. */
  frame(channel = 0): Frame {
    const names = c.web_slot();
    this.call(c.web_shot_frame, integer(channel, "channel", 0), this.#axesSlot(), names);
    const [live, previous] = new Uint32Array(wasm.bytes.buffer, names, 2);
    return views.readFrame(live ? wasm.text(live) : null, previous ? wasm.text(previous) : null);
  }

  /** A node's pose in the world. Into other axes, its rotation is converted as a camera's is. */
  pose(node: string): Pose {
    wasm.borrow(name(node, "node"), (text) => this.call(c.web_shot_pose, text, this.#axesSlot()));
    const { position, rotation } = views.read();
    return { position, rotation };
  }

  /** The bytes that `orbital bake` writes. It plays a copy from the start: this one stays put. */
  bake(format: BakeFormat, settings: BakeOptions = {}): Baked {
    const ownFps = this.fps;
    const known = options(settings, "options", ["fps", "node", "channel"]);
    const { fps = ownFps, node, channel = 0 } = known;
    const how = [
      formats.value(format, "format"),
      number(fps, "fps"),
      integer(channel, "channel", 0),
    ] as const;
    const nodeName = node === undefined ? "" : name(node, "node");
    // The command's title is the file's name, less its folder and ending.
    const title = this.#name.replace(/^.*[/\\]/s, "").replace(/(.)\.[^.]*$/s, "$1");

    const copy = new Shot(this.#source);
    try {
      const status = wasm.borrow(title, (titleText) =>
        wasm.borrow(nodeName, (nodeText) =>
          c.web_shot_bake(copy.address, ...how, node === undefined ? 0 : nodeText, titleText),
        ),
      );
      const [size] = wasm.results;
      const output = takeOutput();
      wasm.check(status);
      return { bytes: output.slice(0, size), warnings: terminatedTexts(output.subarray(size)) };
    } finally {
      copy.dispose();
    }
  }

  #axesSlot(): number {
    return this.#axes ? wasm.slotOf(this.#axes) : 0;
  }
}
