// What the tests of the controls share. "Real" is three.js's own.
import assert from "node:assert/strict";
import { describe } from "node:test";
import { OrbitControls } from "orbital-camera/three";
import { OrbitControls as Compat } from "orbital-camera/three/compat";
import { OrthographicCamera, PerspectiveCamera, Vector3, type Box3, type Camera } from "three";
import { OrbitControls as Real } from "three/addons/controls/OrbitControls.js";
import { FakeElement, type Pixel } from "./page.js";
import { near } from "./support.js";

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

export function describeBoth(tests: (Controls: Kind, name: string) => void): void {
  describe("default", () => tests(OrbitControls, "default"));
  describe("compat", () => tests(Compat, "compat"));
}

/** Ours and the real controls end alike. */
export function asReal(
  Controls: Kind,
  play: (page: Page) => void,
  settings: object = {},
  camera?: () => AnyCamera,
): void {
  const [ours, real] = [Controls, Real].map((kind) => {
    const page = open(kind, { enableDamping: false, zoomToCursor: false, ...settings }, camera?.());
    play(page);
    page.run(3);
    return page.pose();
  });
  near(ours, real, 1e-4);
}

export const corners = ({ min, max }: Box3) =>
  [0, 1, 2, 3, 4, 5, 6, 7].map(
    (i) => new Vector3(i & 1 ? max.x : min.x, i & 2 ? max.y : min.y, i & 4 ? max.z : min.z),
  );

/** How far the box reaches on screen, and that none of it is clipped. */
export function reach(camera: Camera, box: Box3): number {
  camera.updateMatrixWorld();
  const points = corners(box).map((corner) => corner.project(camera));
  assert.ok(
    points.every(({ z }) => Math.abs(z) < 1),
    "it is clipped",
  );
  return Math.max(...points.flatMap(({ x, y }) => [Math.abs(x), Math.abs(y)]));
}

export const frustums: Record<string, () => AnyCamera> = {
  "a view offset": () => {
    const camera = new PerspectiveCamera(50, 1.5);
    camera.setViewOffset(1200, 800, 600, 100, 600, 400);
    return camera;
  },
  "off-centre": () => new OrthographicCamera(0, 12, 8, 0),
  "y-down": () => new OrthographicCamera(-6, 6, -4, 4),
  "non-square": () => new OrthographicCamera(-2, 2, 5, -5),
  "an orthographic view offset": () => {
    const camera = new OrthographicCamera(-2, 10, 5, -3);
    camera.setViewOffset(1200, 800, 600, 100, 600, 400);
    return camera;
  },
};
