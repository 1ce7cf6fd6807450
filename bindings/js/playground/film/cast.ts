// Who plays each node. A shot has only points, so the page decides what to draw at them.
import { numberOf, numbersOf, sameName } from "../text/outline.js";
import {
  componentOf,
  isViewCamera,
  leavesOfNode,
  nameOf,
  nodesOf,
  references,
  titleOf,
  valuesOf,
} from "../text/shot.js";
import type { Slot } from "../text/slot.js";

/** A subject is a figure, a prop is a small stone, and a mark shows only in the overview. */
export type Role = "camera" | "subject" | "prop" | "mark";

export interface Actor {
  /** Its place in the file's nodes. */
  node: number;
  name: string;
  role: Role;
}

/** Those that matter most come first: subjects, cameras, then the rest. */
export function castOf(root: Slot, hasSet = false): Actor[] {
  const [watched, parents, helpers] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const { name, field, component } of references(root)) {
    // A camera's `target` is its subject, but its `focus` is not.
    const helps = component === "reference" || (component === "camera" && field.name !== "target");
    (field.type === "node" ? parents : helps ? helpers : watched).add(name);
  }
  const roleOf = (node: Slot): Role => {
    const name = nameOf(node) ?? "";
    if (componentOf(node, "camera")) {
      return "camera";
    }
    if (node.at("bounds").value) {
      return "subject";
    }
    if (parents.has(name) || componentOf(node, "group") || componentOf(node, "output")) {
      return "mark";
    }
    return watched.has(name) ? "subject" : helpers.has(name) ? "mark" : "prop";
  };
  const cast = nodesOf(root).map((node, i) => ({
    node: i,
    name: titleOf(node),
    role: roleOf(node),
  }));
  const withRole = (wanted: Role) => cast.filter(({ role }) => role === wanted);
  // The first prop has the stage, unless a figure is to stand on a point that a camera aims at.
  if (withRole("subject").length === 0 && (hasSet || !aimedPoint(root))) {
    Object.assign(withRole("prop")[0] ?? {}, { role: "subject" });
  }
  return (["subject", "camera", "mark", "prop"] as const).flatMap(withRole);
}

/**
 * The first point, as opposed to a node, that a component has for its target. A keyed view looks at
 * what is there already, so its points do not count.
 */
export function aimedPoint(root: Slot): number[] | undefined {
  const nodes = nodesOf(root).filter((node) => !isViewCamera(node));
  for (const { slot, field } of nodes.flatMap((node) => [...leavesOfNode(node)])) {
    const { value } = valuesOf(slot)[0] ?? {};
    const point = field.name === "target" && value?.items.length === 3 && numbersOf(value, 3);
    if (point && point.every(Number.isFinite)) {
      return point;
    }
  }
  return undefined;
}

/** Which way is up for its cameras: one way, a way that may turn, or away from a planet's centre. */
export type Up = "fixed" | "turning" | "radial";

export function upOf(root: Slot): Up {
  const frames = nodesOf(root).flatMap((node) => componentOf(node, "reference") ?? []);
  const modes = frames.flatMap((frame) => valuesOf(frame.at("mode")));
  const isRadial = modes.some(({ word }) => sameName(word, "radial"));
  return isRadial ? "radial" : frames.length ? "turning" : "fixed";
}

/** The channel of each camera. */
export function channelsOf(root: Slot): number[] {
  return nodesOf(root).flatMap((node) => {
    const camera = componentOf(node, "camera");
    return camera ? numberOf(valuesOf(camera.at("channel"))[0].value) || 0 : [];
  });
}
