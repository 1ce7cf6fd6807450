// The differential test's side in the browser. beside-real.test.ts bundles it.
import { OrbitControls as Compat } from "orbital-camera/three/compat";
import { PerspectiveCamera } from "three";
import { OrbitControls as Real } from "three/addons/controls/OrbitControls.js";
import { compareSequences } from "../differential.js";
import { FakeElement } from "../page.js";
import { Trace } from "../trace.js";

const div = document.querySelector("div")!;

/** The page's own element, sent events of the browser's own classes. */
class PageElement extends FakeElement {
  constructor(...place: ConstructorParameters<typeof FakeElement>) {
    super(...place);
    Object.assign(div.style, {
      left: `${this.left}px`,
      top: `${this.top}px`,
      width: `${this.clientWidth}px`,
    });
    this.resize(this.clientHeight);
    // three.js would throw, since the pointer of a scripted event cannot be captured.
    div.setPointerCapture = div.releasePointerCapture = () => {};
  }

  override get html(): HTMLElement {
    return div;
  }

  override resize(height: number): void {
    super.resize(height);
    div.style.height = `${height}px`;
  }

  override send(type: string, fields: object): boolean {
    const Kind = type === "wheel" ? WheelEvent : /^key/.test(type) ? KeyboardEvent : PointerEvent;
    return !div.dispatchEvent(new Kind(type, { bubbles: true, cancelable: true, ...fields }));
  }
}

/** Puts both controls on the element, for input from the browser itself. */
function listenToBoth() {
  const traces: Trace[] = [];
  const handle = (when: string) => {
    for (const [name, to] of Object.entries({ element: div, page: document, window })) {
      for (const type of ["pointerdown", "pointermove", "pointerup", "wheel", "keydown"]) {
        to.addEventListener(type, (event) => {
          traces.forEach((trace) => trace.mark(`${when} ${type} on the ${name}`));
          if (type === "pointermove" && (event as PointerEvent).altKey) {
            event.stopPropagation();
          }
        });
      }
    }
  };
  handle("earlier");
  const both = [Real, Compat].map((Controls) => {
    const controls: Real<PerspectiveCamera> = new Controls(new PerspectiveCamera(), div);
    controls.object.position.set(3, 4, 12);
    controls.update();
    controls.saveState();
    controls.listenToKeyEvents(window);
    controls.addEventListener("change", () => controls.object.updateMatrixWorld());
    traces.push(new Trace(controls));
    return controls;
  });
  handle("later");
  return {
    change(settings: object, turnOn: "start" | "end"): void {
      both.forEach((controls, i) => {
        Object.assign(controls, settings).update();
        traces[i].once(turnOn, () => controls.rotateLeft(0.3), 0);
      });
    },
    result: () => ({
      parting: traces[0].parting(traces[1], 0.005),
      names: traces[0].marks.map(({ name }) => name),
    }),
  };
}

const differential = {
  scripted: (count: number) => compareSequences(0, count, PageElement),
  listenToBoth,
};
export type Differential = typeof differential;
Object.assign(window, { differential });
