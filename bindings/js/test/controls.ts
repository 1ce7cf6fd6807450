import type { OrbitControls } from "orbital-camera/three";
import { PerspectiveCamera, type OrthographicCamera, type Vector3 } from "three";
import { FakeElement, type Pixel } from "./page.js";

export type AnyCamera = PerspectiveCamera | OrthographicCamera;
type Kind = typeof OrbitControls;
export type Page = ReturnType<typeof open>;

/** Controls of any class, on an element of 600 by 400, with the camera 12 from its target. */
export function open(
  Controls: unknown,
  settings: object = {},
  camera: AnyCamera = new PerspectiveCamera(50, 1.5),
) {
  const element = new FakeElement();
  camera.position.set(0, 0, 12);
  const controls = Object.assign(new (Controls as Kind)(camera, element.html), settings);
  const events: string[] = [];
  for (const type of ["start", "change", "end", "rest"] as const) {
    controls.addEventListener(type, () => events.push(type));
  }
  const run = (frames = 400, each = () => {}) => {
    for (let frame = 0; frame < frames; ++frame) {
      each();
      controls.update(1 / 60);
      camera.updateWorldMatrix(true, false);
    }
  };
  const pixelOf = (point: Vector3): Pixel => {
    camera.updateWorldMatrix(true, false);
    const { x, y } = point.clone().project(camera);
    return [(x + 1) * 300, (1 - y) * 200];
  };
  const pose = () => [
    ...camera.position,
    ...camera.matrixWorld.elements.slice(0, 12),
    ...controls.target,
    camera.zoom,
  ];
  run(1);
  return { element, camera, controls, events, run, pixelOf, pose };
}
