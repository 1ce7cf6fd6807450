// Keys a view of the overview's into a camera.
//
// A position composer holds what the view looks at in its place in the picture, while the camera's
// rotation is keyed. So the camera arcs round that point. Smooth keys of `screen` never overshoot,
// so the point cannot leave the picture between two views that show it.
import { Shot, type Frame, type Lens } from "orbital-camera";
import { Euler, MathUtils, Matrix3, Quaternion, Vector3 } from "three";
import { goLive, itemAt, moveInTime, setSmoothKey, timeOf } from "./keys.js";
import { inline } from "./layout.js";
import { onGrid, tidy } from "./numbers.js";
import { numberOf } from "./outline.js";
import { nearTo } from "./rotations.js";
import { componentOf, isFreeCamera, isKeyed, isViewCamera, nameOf, valuesOf } from "./shot.js";
import { inSteps, type Edit, type Slot } from "./slot.js";

/** In glTF's axes, and with a shot file's angles. */
export interface Viewpoint {
  position: number[];
  yaw: number;
  pitch: number;
  /** One or the other. */
  lens: { fov: number } | { projection: "orthographic"; ortho_height: number };
  /** What it may be looking at, the likeliest first. The last is in the middle of its picture. */
  sights: number[][];
  /** How far off the furthest scenery is. */
  reach: number;
}

type Step = (node: Slot) => Edit[];

// Of the distance to what a view looks at. A pixel is some twenty times as much.
const precision = 1e-4;

export const takesViews = (node: Slot) =>
  nameOf(node) !== undefined && (isViewCamera(node) || isFreeCamera(node));

/** From glTF's axes, given where the shot's x, y and z point. */
export function inShotAxes(point: number[], axes: number[], within: number): number[] {
  const turned = new Vector3(...point).applyMatrix3(new Matrix3().fromArray(axes).transpose());
  return turned.toArray().map((value) => onGrid(value, within));
}

/** Plays the shot, for what the camera's channel shows. */
function watching<Result>(
  node: Slot,
  use: (at: (time: number) => Frame, fps: number) => Result,
): Result {
  const channel = numberOf(valuesOf(componentOf(node, "camera")!.at("channel"))[0].value) || 0;
  const shot = new Shot(node.text);
  try {
    return use(
      (time) => (shot.advanceTo(Math.max(time, shot.time)), shot.frame(channel)),
      shot.fps,
    );
  } finally {
    shot.dispose();
  }
}

const frameAt = (node: Slot, time: number) => watching(node, (at) => at(time));

/** When the camera took over, for the last time up to `time`. */
function liveSince(node: Slot, time: number): number {
  const entry = node.root.at("sequence").items.findLast((item) => timeOf(item) <= time);
  if (entry?.at("camera").word === nameOf(node)) {
    return timeOf(entry!);
  }
  return watching(node, (at, fps) => {
    let since = 0;
    for (let frame = 0; frame / fps <= time; ++frame) {
      since = at(frame / fps).live === nameOf(node) ? since : Math.floor((frame / fps) * 1e4) / 1e4;
    }
    return since;
  });
}

/** Edits the sequence, if it must, so that the picture at that time is the camera's alone. */
function showAt(node: Slot, time: number): Edit[] {
  const { live, blending } = frameAt(node, time);
  const [root, name] = [node.root, nameOf(node)!];
  if (live === name && !blending) {
    return [];
  }
  const start = live === name ? liveSince(node, time) : time;
  const entries = root.at("sequence");
  const next = entries.items.find((item) => timeOf(item) > start);
  const startsLater = !itemAt(entries, start) && next?.at("camera").word === name;
  const blendTime = inline(onGrid(time - start, 1e-4));
  return inSteps(
    root,
    () => (startsLater ? moveInTime(next!, start) : goLive(root, name, start)),
    (now) => (time > 0 ? itemAt(entries.under(now), start)!.at("time").set(blendTime) : []),
  );
}

/** The yaw is the nearest to that of the key before, so that the camera turns the short way. */
function keyRotation(node: Slot, time: number, { yaw, pitch }: Viewpoint): Edit[] {
  const keys = node.at("rotation").at("keys").items;
  const neighbour = keys.findLast((key) => timeOf(key) < time) ?? keys[0];
  const near = numberOf(neighbour?.at(1).at("yaw").value) || 0;
  const angles = { yaw: nearTo(near, yaw), pitch: onGrid(pitch, 1e-3) };
  return setSmoothKey(node.at("rotation"), time, inline(angles));
}

/** A field on which all the views agree needs no keys. */
function keyField(type: string, name: string, time: number, value: unknown): Step {
  return (node) => {
    const [slot, json] = [componentOf(node, type)!.at(name), inline(value)];
    const others = node
      .at("rotation")
      .at("keys")
      .items.map(timeOf)
      .filter((each) => each !== time);
    if (isKeyed(slot.value)) {
      return setSmoothKey(slot, time, json);
    }
    if (!slot.value || others.length === 0 || slot.set(json).length === 0) {
      return slot.set(json);
    }
    const keyed = (at: number, held: string) => (now: Slot) => setSmoothKey(now, at, held);
    return inSteps(slot, ...others.map((each) => keyed(each, slot.json!)), keyed(time, json));
  };
}

/** The first of a view's sights that the lens shows, with its depth and its place in the picture. */
function sightOf({ position, yaw, pitch, sights }: Viewpoint, lens: Lens) {
  const angles = new Euler(MathUtils.degToRad(-pitch), MathUtils.degToRad(yaw), 0, "YXZ");
  const back = new Quaternion().setFromEuler(angles).invert();
  const all = sights.map((point) => {
    const { x, y, z } = new Vector3(...point).sub(new Vector3(...position)).applyQuaternion(back);
    const half =
      lens.projection === "orthographic" ? lens.orthoHeight / 2 : -z * Math.tan(lens.fov / 2);
    return { point, depth: -z, screen: [x / half / lens.aspect, y / half] };
  });
  return all.find(({ depth, screen }) => depth > 0 && screen.every((part) => Math.abs(part) <= 1))!;
}

/** A lens whose planes would cut the view is given others. */
function fitClipping(node: Slot, lens: Lens, depth: number, reach: number): Edit[] {
  const widen = (name: string, isCut: boolean, value: number) => (camera: Slot) =>
    isCut && !isKeyed(camera.at(name).value) ? camera.at(name).set(inline(tidy(value, 1))) : [];
  return inSteps(
    componentOf(node, "camera")!,
    widen("near_clip", lens.nearClip > depth / 4, depth / 20),
    widen("far_clip", lens.farClip < reach, 2 * reach),
  );
}

function keyPlace(node: Slot, time: number, view: Viewpoint, axes: number[]): Edit[] {
  const { lens } = frameAt(node, time).view;
  const { point, depth, screen } = sightOf(view, lens);
  const place = (of: number[]) => inShotAxes(of, axes, precision * depth);
  const clip: Step = (now) => fitClipping(now, lens, depth, view.reach);
  const rotate: Step = (now) => keyRotation(now, time, view);
  // A path that has been keyed by hand goes on as it began.
  if (
    !isViewCamera(node) &&
    ["position", "rotation"].some((name) => isKeyed(node.at(name).value))
  ) {
    const move: Step = (now) =>
      setSmoothKey(now.at("position"), time, inline(place(view.position)));
    return inSteps(node, move, rotate, clip);
  }
  const type = "position-composer";
  const rigid = JSON.stringify({ type, halflife: 0, hard_zone: 0 }, null, 2);
  return inSteps(
    node,
    () => (isViewCamera(node) ? [] : node.at("components").insert(rigid)),
    keyField(type, "target", time, place(point)),
    keyField(type, "distance", time, onGrid(depth, precision * depth)),
    keyField(
      type,
      "screen",
      time,
      screen.map((part) => onGrid(part, precision)),
    ),
    rotate,
    clip,
  );
}

/** A camera with no lens of its own takes the overview's with its first view. */
function keyLens(node: Slot, time: number, { lens }: Viewpoint): Edit[] {
  const camera = componentOf(node, "camera")!;
  const has = (name: string) => camera.at(name).value !== undefined;
  if (!["projection", "fov", "focal_length"].some(has) && !isKeyed(node.at("rotation").value)) {
    const steps = Object.entries(lens).map(
      ([name, value]) =>
        (now: Slot) =>
          now.at(name).set(inline(value)),
    );
    return inSteps(camera, ...steps);
  }
  // An orthographic view zooms by its lens.
  return "ortho_height" in lens && has("ortho_height")
    ? keyField("camera", "ortho_height", time, lens.ortho_height)(node)
    : [];
}

/** Throws if the shot has an error. `axes` are where its x, y and z point. */
export function keyView(node: Slot, time: number, view: Viewpoint, axes: number[]): Edit[] {
  return inSteps(
    node,
    () => showAt(node, time),
    (now) => keyLens(now, time, view),
    (now) => keyPlace(now, time, view, axes),
  );
}
