// The example's input: keys or a finger on the left walk, and a mouse or a finger on the right looks.
import { Vector2 } from "three";

const stickRadius = 50;

/**
 * Returns a function that gives the way to walk: to the right and back, of length 1 at most.
 * @param {HTMLElement} canvas @param {(right: number, down: number) => void} look takes pixels
 */
export function listen(canvas, look) {
  const held = new Set();
  addEventListener("keydown", (event) => held.add(event.code));
  addEventListener("keyup", (event) => held.delete(event.code));
  addEventListener("blur", () => held.clear());

  const stick = /** @type {HTMLElement} */ (document.getElementById("stick"));
  const knob = /** @type {HTMLElement} */ (stick.firstElementChild);
  const push = new Vector2();
  /** The finger on the stick. @type {number | null} */
  let walker = null;
  /** Where that finger landed, and where each other pointer last was. @type {Map<number, Vector2>} */
  const places = new Map();

  canvas.addEventListener("pointerdown", ({ pointerId, pointerType, clientX, clientY }) => {
    canvas.setPointerCapture(pointerId);
    places.set(pointerId, new Vector2(clientX, clientY));
    if (pointerType === "touch" && clientX < innerWidth / 2 && walker === null) {
      walker = pointerId;
      Object.assign(stick.style, { left: `${clientX}px`, top: `${clientY}px` });
      knob.style.translate = "";
      stick.hidden = false;
    }
  });
  canvas.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    const place = places.get(pointerId);
    if (place && pointerId === walker) {
      push.set(clientX, clientY).sub(place).clampLength(0, stickRadius);
      knob.style.translate = `${push.x}px ${push.y}px`;
    } else if (place) {
      look(clientX - place.x, clientY - place.y);
      place.set(clientX, clientY);
    }
  });
  /** @param {PointerEvent} event */
  function lift({ pointerId }) {
    places.delete(pointerId);
    if (pointerId === walker) {
      walker = null;
      push.set(0, 0);
      stick.hidden = true;
    }
  }
  canvas.addEventListener("pointerup", lift);
  canvas.addEventListener("pointercancel", lift);

  return () => {
    const [right, left, back, ahead] = ["D", "A", "S", "W"].map((key) => +held.has(`Key${key}`));
    const keys = new Vector2(right - left, back - ahead);
    return keys.addScaledVector(push, 1 / stickRadius).clampLength(0, 1);
  };
}
