// The controls inside React, react-three-fiber and Vue, as each is commonly written. Bundled by
// frameworks.test.ts, in development mode, where StrictMode runs every effect twice.
import { Canvas, useFrame, useThree } from "@react-three/fiber";
import { OrbitControls as Default } from "orbital-camera/three";
import { OrbitControls as Compat } from "orbital-camera/three/compat";
import {
  createElement,
  StrictMode,
  useEffect,
  useMemo,
  useRef,
  type FunctionComponent,
} from "react";
import { createRoot } from "react-dom/client";
import { PerspectiveCamera } from "three";
import { createApp, h, onMounted, onUnmounted, ref } from "vue";

const page = { mount, unmount: () => {}, controls: null as Default | null };
export type App = typeof page;
Object.assign(window, { app: page });

const size = { width: "600px", height: "400px" };
const newCamera = () => new PerspectiveCamera().translateZ(5);

function inReact(component: FunctionComponent, host: HTMLElement): () => void {
  const root = createRoot(host);
  root.render(createElement(StrictMode, null, createElement(component)));
  return () => root.unmount();
}

/** Calls `update()` on every frame, until the result is called. */
function loop(update: () => void): () => void {
  let request = requestAnimationFrame(function frame() {
    update();
    request = requestAnimationFrame(frame);
  });
  return () => cancelAnimationFrame(request);
}

const frameworks = {
  react: (Controls: typeof Default, host: HTMLElement) =>
    inReact(() => {
      const canvas = useRef<HTMLCanvasElement>(null);
      const controls = useMemo(() => new Controls(newCamera()), []);
      useEffect(() => loop(() => controls.update()), [controls]);
      useEffect(() => {
        controls.connect(canvas.current!);
        page.controls = controls;
        return () => controls.dispose();
      }, [controls]);
      return createElement("canvas", { ref: canvas, style: size });
    }, host),

  fiber(Controls: typeof Default, host: HTMLElement) {
    function Orbiting() {
      const { camera, gl } = useThree();
      const controls = useMemo(() => new Controls(camera), [camera]);
      useFrame((_, dt) => controls.update(dt));
      useEffect(() => {
        controls.connect(gl.domElement);
        page.controls = controls;
        return () => controls.dispose();
      }, [controls, gl]);
      return createElement("primitive", { object: controls, maxDistance: 50, "target-x": 0 });
    }
    const children = createElement(StrictMode, null, createElement(Orbiting));
    return inReact(() => createElement(Canvas, { style: size, children }), host);
  },

  vue(Controls: typeof Default, host: HTMLElement) {
    const app = createApp({
      setup() {
        const canvas = ref<HTMLCanvasElement>();
        const controls = ref<Default>();
        const stop = loop(() => controls.value?.update());
        onMounted(() => {
          controls.value = new Controls(ref(newCamera()).value as PerspectiveCamera, canvas.value);
          controls.value.maxDistance = 50;
          page.controls = controls.value;
        });
        onUnmounted(() => [stop(), controls.value?.dispose()]);
        return () => h("canvas", { ref: canvas, style: size });
      },
    });
    app.mount(host);
    return () => app.unmount();
  },
};

export type Framework = keyof typeof frameworks;

function mount(framework: Framework, compat: boolean): void {
  page.controls = null;
  page.unmount = frameworks[framework](compat ? Compat : Default, document.querySelector("div")!);
}
