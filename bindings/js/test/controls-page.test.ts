// How the controls share a page, an element and a class with a program.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { OrbitControls } from "orbital-camera/three";
import * as THREE from "three";
import { PerspectiveCamera } from "three";
import { OrbitControls as Real } from "three/addons/controls/OrbitControls.js";
import { ref } from "vue";
import { describeBoth, open } from "./controls.js";
import { FakeElement } from "./page.js";
import { near } from "./support.js";

describeBoth((Controls) => {
  test("it works after dispose() and connect(), and through a proxy", () => {
    for (const wrap of [
      (own: OrbitControls) => ref(own).value,
      (own: OrbitControls) => new Proxy(own, {}),
    ]) {
      const page = open(Controls, { enableDamping: false });
      const controls = wrap(page.controls);
      controls.dispose();
      controls.dispose();
      page.element.wheel(-100);
      controls.connect(page.element.html);
      controls.maxDistance = 11;
      controls.update();
      page.element.wheel(-100);
      near([controls.getDistance()], [11 * 0.95]);
    }
  });

  test("cursorStyle, and assigning domElement", () => {
    const { controls, element } = open(Controls, { enableDamping: false, cursorStyle: "grab" });
    const cursors = [element.style.cursor];
    element.pointer("down", [1, 1]);
    cursors.push(element.style.cursor);
    element.pointer("up", [1, 1]);
    cursors.push(element.style.cursor);
    const other = new FakeElement();
    controls.domElement = other.html;
    assert.deepEqual(
      [...cursors, element.style.cursor, other.style.cursor],
      ["grab", "grabbing", "grab", "", "grab"],
    );
    element.wheel(100);
    other.wheel(-100);
    near([controls.getDistance()], [11.4]);
  });

  test("the page's own handlers come first, and may keep a move to themselves", () => {
    const { camera, element, events } = open(Controls, { enableDamping: false });
    for (const to of [element, element.ownerDocument]) {
      to.addEventListener("pointerup", () => events.push("up"));
    }
    element.addEventListener("pointermove", (event) => {
      events.push("move");
      return (event as PointerEvent).altKey && event.stopPropagation();
    });
    element.drag([9, 9], [99, 9], { altKey: true });
    near(camera.position, [0, 0, 12]);
    events.length = 0;
    element.drag([9, 9], [99, 9]);
    assert.deepEqual(
      events.filter((type) => type !== "rest"),
      ["start", "move", "change", "up", "up", "end"],
    );
  });

  test("controls that are connected again as a notch begins still zoom", () => {
    const { controls, element } = open(Controls, { enableDamping: false });
    controls.addEventListener("start", () => controls.connect(element.html));
    element.wheel(-100);
    near([controls.getDistance()], [11.4]);
  });

  test("it is a Controls if three.js has that class, and gives the real state", () => {
    const [ours, real] = [Controls, Real].map((kind) => {
      const { controls, element } = open(kind);
      const states = [controls.state];
      for (const button of [0, 1, 2]) {
        element.pointer("down", [9, 9], { button });
        states.push(controls.state);
        element.pointer("up", [9, 9], { button });
      }
      for (const id of [0, 1, 2]) {
        element.finger("down", id, [9 + id, 9]);
        states.push(controls.state);
      }
      return states;
    });
    assert.deepEqual(ours, real);
    const controls = new Controls(new PerspectiveCamera());
    assert.ok(controls instanceof (THREE.Controls ?? THREE.EventDispatcher));
  });
});
