// One WebGL context renders for all of the page's canvases.
import * as THREE from "three";
import type { FilmSet } from "./set.js";

const source = document.createElement("canvas");
const context = source.getContext("webgl2", { antialias: true });
const renderer = context && new THREE.WebGLRenderer({ canvas: source, context });
const mostPixelRatio = 2;

export const hasWebGl = renderer !== null;

/** Clears a canvas, and returns its context, in CSS pixels. */
export function penOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const ratio = Math.min(devicePixelRatio, mostPixelRatio);
  const width = Math.max(1, Math.round(canvas.clientWidth * ratio));
  const height = Math.max(1, Math.round(canvas.clientHeight * ratio));
  if (canvas.width !== width || canvas.height !== height) {
    Object.assign(canvas, { width, height });
  }
  const pen = canvas.getContext("2d")!;
  pen.reset();
  pen.scale(ratio, ratio);
  return pen;
}

/** Returns the canvas's context, for drawing on top. */
export function render(canvas: HTMLCanvasElement, set: FilmSet, camera: THREE.Camera) {
  const pen = penOf(canvas);
  const { width, height } = canvas;
  if (renderer && canvas.clientWidth > 0) {
    if (source.width < width || source.height < height) {
      renderer.setSize(Math.max(source.width, width), Math.max(source.height, height), false);
    }
    set.seeFrom(camera.position);
    renderer.setViewport(0, source.height - height, width, height);
    renderer.render(set.scene, camera);
    pen.save();
    pen.resetTransform();
    pen.drawImage(source, 0, 0, width, height, 0, 0, width, height);
    pen.restore();
  }
  return pen;
}
