// What new things start as. Lengths are multiples of `unit`, about a metre.
import type { ComponentType, Field } from "../engine/tables.js";
import { tidy } from "./numbers.js";

export type Point = number[];

export interface Surroundings {
  /** What a new camera or component should be about. */
  target: string | Point;
  unit: number;
  /** A step by its distances right, up and back, in the shot's own axes and unit. */
  step: (right: number, up: number, back: number) => Point;
  /** The point that is such a step from the subject's feet. */
  point: (right: number, up: number, back: number) => Point;
}

export const emptyShot = `{
  "orbital": 2,
  "duration": 6,
  "nodes": [
    {
      "name": "camera",
      "position": [0, 1.5, 8],
      "components": [
        { "type": "camera" }
      ]
    }
  ]
}
`;

export function box({ point }: Surroundings, half: number, shift = 0): object {
  const [a, b] = [point(shift - half, 0, -half), point(shift + half, 2 * half, half)];
  return {
    min: a.map((value, i) => Math.min(value, b[i])),
    max: a.map((value, i) => Math.max(value, b[i])),
  };
}

export const sphere = ({ point, unit }: Surroundings, shift = 0): object => ({
  center: point(shift, 1, 0),
  radius: unit,
});

/** The first items of a list. */
export function firstItems(field: Field, around: Surroundings): unknown[] {
  const { unit, point, target } = around;
  const ring = (height: number, radius: number) => ({
    height: tidy(height * unit),
    radius: tidy(radius * unit),
  });
  if (field.name === "rings") {
    return [ring(-0.5, 4), ring(1, 5), ring(4, 3)];
  }
  if (field.type !== "object") {
    return [point(-6, 2, 5), point(0, 2, 7), point(6, 2, 5)];
  }
  return field.fields.some(({ type }) => type === "target") ? [{ target }] : [box(around, 8)];
}

export function newComponent(type: ComponentType, around: Surroundings): object {
  const lists = type.fields.filter(({ isList }) => isList);
  return {
    type: type.name,
    target: type.needsTarget ? around.target : undefined,
    ...Object.fromEntries(lists.map((field) => [field.name, firstItems(field, around)])),
  };
}

interface CameraRecipe {
  name: string;
  help: string;
  make: (around: Surroundings) => { position?: Point; lens?: object; rigs: object[] };
}

export const cameraRecipes: CameraRecipe[] = [
  {
    name: "orbit",
    help: "Stands at an angle and a distance from the subject.",
    make: ({ target, unit }) => ({
      rigs: [
        { type: "orbit-rig", target, yaw: 30, pitch: 15, distance: tidy(6 * unit) },
        { type: "look-at", target },
      ],
    }),
  },
  {
    name: "follow",
    help: "Trails the subject, softly.",
    make: ({ target, step }) => ({
      rigs: [
        { type: "follow-rig", target, offset: step(0, 1.5, 6), halflife: 0.2 },
        { type: "look-at", target },
      ],
    }),
  },
  {
    name: "third-person",
    help: "Looks over the subject's shoulder, as in a game, and stays out of walls.",
    make: ({ target, step, unit }) => ({
      rigs: [
        { type: "third-person", target, distance: tidy(4 * unit), offset: step(0, 0.5, 0) },
        { type: "collision", radius: unit === 1 ? undefined : tidy(unit / 5) },
      ],
    }),
  },
  {
    name: "tripod",
    help: "Stays in one place, and turns to keep the subject composed.",
    make: ({ target, point }) => ({
      position: point(-5, 2, 6),
      rigs: [{ type: "composer", target, dead_zone: [0.15, 0.15] }],
    }),
  },
  {
    name: "side-on",
    help: "An orthographic view that slides, as in a 2D game.",
    make: ({ target, unit }) => ({
      lens: { projection: "orthographic", ortho_height: tidy(10 * unit) },
      rigs: [
        { type: "position-composer", target, distance: tidy(10 * unit), dead_zone: [0.1, 0.3] },
      ],
    }),
  },
  {
    name: "free",
    help: "Has no rig: key its position and rotation yourself.",
    make: ({ point }) => ({ position: point(0, 1.5, 8), rigs: [] }),
  },
];
