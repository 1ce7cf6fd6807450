// Compiled, never run: what a program writes for three.js's controls must compile for Orbital's.
import { OrbitControls as Default } from "orbital-camera/three";
import { MapControls, OrbitControls } from "orbital-camera/three/compat";
import { MOUSE, PerspectiveCamera, type Controls } from "three";
import type { OrbitControls as Real } from "three/addons/controls/OrbitControls.js";

const [camera, canvas] = [new PerspectiveCamera(), document.createElement("canvas")];
const all = [
  new Default(camera, canvas),
  new OrbitControls(camera, canvas),
  new MapControls(camera, canvas),
];
for (const controls of all) {
  controls.object.fov = 30;
  controls.listenToKeyEvents(window);
  controls.addEventListener("change", (event) => event.target.getDistance());
  controls.mouseButtons = { LEFT: MOUSE.PAN, RIGHT: null };
  controls.touches.ONE = null;
  controls.domElement?.focus();
  controls.cursorStyle = "";
}

export const asBase: Controls<{}>[] = all;
export const asReal: Real[] = all;

export class Presentation extends OrbitControls {
  override enabled = false;
  override autoRotate = true;
  override update(dt?: number | null): boolean {
    return super.update(dt);
  }
}
