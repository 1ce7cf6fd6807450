// What the open shot is filmed with, beside its text.
import type { Vector3 } from "three";
import type { Model } from "../scene/model.js";
import { Cell } from "./cell.js";

/** The subject is scaled to fit its node. The set has its true size and place. */
export const roles = ["subject", "set"] as const;
export type Role = (typeof roles)[number];
export type Models = Partial<Record<Role, Model>>;

export const models = new Cell<Models>({});
/** The point of the set that was last clicked, in glTF's axes. */
export const picked = new Cell<Vector3 | null>(null);

models.watch(() => (picked.value = null));
