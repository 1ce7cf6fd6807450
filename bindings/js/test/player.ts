// Gives one set of controls a seeded run of settings, input, listeners and changes by hand, in Node
// or in a browser. What it never does is among the differences that docs/web-controls.md lists.
import { Group, MathUtils, MOUSE, OrthographicCamera, PerspectiveCamera } from "three";
import { TOUCH, Vector3 } from "three";
import type { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { FakeElement, Pixel } from "./page.js";
import { randomFloats } from "./random.js";
import { Trace } from "./trace.js";

type Controls = OrbitControls<PerspectiveCamera | OrthographicCamera>;

export type Kinds = { OrbitControls: unknown; MapControls: unknown };

/** Both sides have dice of their own, with the same seed. */
class Dice {
  readonly #numbers: Float32Array;
  #used = 0;

  constructor(seed: number) {
    this.#numbers = randomFloats(3000, seed, 0, 1);
  }

  between = (low: number, high: number) => low + (high - low) * this.#numbers[this.#used++];
  chance = (share: number) => this.between(0, 1) < share;
  pick = <T>(...items: T[]): T => items[Math.floor(this.between(0, items.length - 1e-3))];
  vector = (size: number) =>
    new Vector3().fromArray([0, 0, 0].map(() => this.between(-size, size)));
}

export class Player {
  readonly dice: Dice;
  readonly element: FakeElement;
  readonly controls: Controls;
  /** The scene's unit of length. */
  readonly unit: number;
  readonly log: string[] = [];
  readonly trace: Trace;
  /** The most that the camera has been from its target, or that has been from where it began. */
  size = 0;
  /** three.js lets one update overshoot azimuth limits that pass behind the target. */
  overshot = false;
  #act = "";
  readonly #home: Vector3;
  readonly #undo: (() => void)[] = [];

  constructor(seed: number, kinds: Kinds, Element: typeof FakeElement) {
    const dice = (this.dice = new Dice(seed));
    const unit = (this.unit = dice.pick(0.01, 1, 1, 1000));
    const [width, height] = [dice.between(300, 1200), dice.between(300, 900)].map(Math.round);
    this.element = new Element(width, height, 40, 25);
    const camera = this.#camera(width / height);
    // Any smaller, and at a pole three.js's own rounding out there would decide the heading.
    const far = dice.chance(0.15) && unit >= 1;
    const home = (this.#home = far ? new Vector3(5e5, 1, 4.65e6) : dice.vector(unit));
    camera.up.copy(
      dice.pick(camera.up, camera.up, new Vector3(0, 0, 1), dice.vector(1).normalize()),
    );
    camera.position.copy(dice.chance(0.05) ? new Vector3(0, 8 * unit, 0) : dice.vector(9 * unit));
    if (dice.chance(0.1)) {
      const parent = new Group().add(camera);
      parent.position.copy(dice.vector(unit));
      parent.rotation.y = dice.between(-3, 3);
    }
    const kind = dice.chance(0.3) ? "MapControls" : "OrbitControls";
    this.#handle("earlier");
    const controls = new (kinds[kind] as typeof OrbitControls)(camera, this.element.html);
    this.controls = controls as Controls;
    this.trace = new Trace(this.controls);
    this.#handle("later");
    this.log.push(kind, camera.type, camera.parent ? "in a group" : "");
    controls.addEventListener("change", () => {
      const { minAzimuthAngle: low, maxAzimuthAngle: high } = controls;
      const past = MathUtils.euclideanModulo(
        controls.getAzimuthalAngle() - low + 1e-6,
        2 * Math.PI,
      );
      this.overshot ||= past > MathUtils.euclideanModulo(high - low, 2 * Math.PI) + 1e-5;
    });
    controls.listenToKeyEvents(this.element.html);
    if (!camera.parent) {
      for (const point of [camera.position, controls.target, controls.cursor]) {
        point.add(home);
      }
    }
    home.copy(controls.target);
    controls.saveState();
    for (let i = 0; i < 6; ++i) {
      this.change();
    }
    this.frames(1);
  }

  /** The page's own handlers. With Alt held, one of them keeps a move to itself. */
  #handle(when: string): void {
    const { html } = this.element;
    for (const [name, to] of Object.entries({ element: html, page: html.ownerDocument })) {
      for (const type of ["pointerdown", "pointermove", "pointerup", "wheel", "keydown"]) {
        const handler = (event: Event) => {
          this.#mark(`${when} ${type} on the ${name}${event.defaultPrevented ? ", taken" : ""}`);
          if (type === "pointermove" && (event as PointerEvent).altKey && when === "later") {
            event.stopPropagation();
          }
        };
        to.addEventListener(type, handler);
        this.#undo.push(() => to.removeEventListener(type, handler));
      }
    }
  }

  #mark(name: string): void {
    this.trace.mark(name, this.log.length);
  }

  #camera(aspect: number) {
    const { dice, unit } = this;
    const half = dice.between(2, 8) * unit;
    const [x, y] = dice.chance(0.3) ? [dice.between(-2, 2) * half, half] : [0, 0];
    const [across, up] = [half * dice.pick(aspect, 1), half * dice.pick(1, 1, -1)];
    const camera = dice.chance(0.3)
      ? new OrthographicCamera(x - across, x + across, y + up, y - up, unit / 10, 1000 * unit)
      : new PerspectiveCamera(dice.between(20, 90), aspect, unit / 10, 1000 * unit);
    camera.zoom = dice.pick(1, 1, 1.5);
    if (dice.chance(0.15)) {
      camera.setViewOffset(1000 * aspect, 1000, 300, 100, 500 * aspect, 500);
    }
    camera.updateProjectionMatrix();
    return camera;
  }

  /** As a renderer would. */
  draw(): void {
    const { object, target } = this.controls;
    object.updateWorldMatrix(true, false);
    this.size = Math.max(
      this.size,
      object.position.distanceTo(target),
      target.distanceTo(this.#home),
    );
  }

  frames(count: number): void {
    for (let frame = 0; frame < count; ++frame) {
      this.controls.update(frame % 2 ? 1 / 50 : null);
      this.draw();
    }
    this.#mark("frames");
  }

  change(): void {
    const { dice, unit } = this;
    const { between, chance, pick } = dice;
    const low = between(-Math.PI, Math.PI);
    const button = () => pick(MOUSE.ROTATE, MOUSE.PAN, MOUSE.DOLLY, null);
    const change = pick<object>(
      { enableDamping: chance(0.8), dampingFactor: pick(0.05, 0.1, 0.25, 1) },
      { enableDamping: true },
      { zoomToCursor: chance(0.8) },
      { screenSpacePanning: chance(0.5) },
      { rotateSpeed: pick<unknown>(-1, "0.5", 2), panSpeed: between(0.3, 2) },
      { zoomSpeed: pick(-1, 0.5, 2), keyPanSpeed: between(1, 40), keyRotateSpeed: between(1, 40) },
      { minDistance: between(0, 6) * unit, maxDistance: between(5, 20) * unit },
      { minZoom: between(0.2, 1.1), maxZoom: between(0.9, 4) },
      { minPolarAngle: pick(0, between(0, 1.3)), maxPolarAngle: between(1.2, 3.3) },
      { minAzimuthAngle: low, maxAzimuthAngle: low + between(0.1, 3) },
      { minAzimuthAngle: low, maxAzimuthAngle: pick(between(-3.1, 3.1), Infinity) },
      { minTargetRadius: 0, maxTargetRadius: between(0.5, 5) * unit },
      { autoRotate: chance(0.7), autoRotateSpeed: between(-9, 9) },
      { [pick("enableRotate", "enablePan", "enableZoom", "enabled")]: chance(0.5) },
      { mouseButtons: { LEFT: button(), MIDDLE: button(), RIGHT: button() } },
      {
        touches: {
          ONE: pick(TOUCH.ROTATE, TOUCH.PAN),
          TWO: pick(TOUCH.DOLLY_PAN, TOUCH.DOLLY_ROTATE),
        },
      },
    );
    this.log.push(JSON.stringify(change));
    Object.assign(this.controls, change);
  }

  pixel(): Pixel {
    const { left, top, clientWidth, clientHeight } = this.element;
    const { between } = this.dice;
    return [left + between(0, clientWidth), top + between(0, clientHeight)];
  }

  /** Moves each point in turn, to and fro, with or without frames between. */
  wander(points: Pixel[], move: (id: number, to: Pixel) => void): void {
    const { between, pick } = this.dice;
    for (let moves = pick(1, 3, 6); moves > 0; --moves) {
      points.forEach(([x, y], id) => {
        move(id, (points[id] = [x + between(-50, 50), y + between(-50, 50)]));
        this.draw();
      });
      this.frames(pick(0, 1, 2));
    }
  }

  drag(): void {
    const { pick, chance } = this.dice;
    const how = { button: pick(0, 0, 1, 2), [pick("shiftKey", "ctrlKey", "metaKey")]: chance(0.2) };
    const points = [this.pixel()];
    this.log.push(JSON.stringify(how));
    const grabsGround = this.log[0] === "MapControls" && !this.controls.screenSpacePanning;
    if (grabsGround && !this.#seesGround(points[0])) {
      points.pop();
    }
    points.forEach((at) => this.element.pointer("down", at, how));
    this.wander(points, (_, to) => {
      if (!grabsGround || this.#seesGround(to)) {
        this.element.pointer("move", to, { ...how, altKey: chance(0.15) });
      }
    });
    points.forEach((at) => this.element.pointer("up", at, how));
  }

  /** Near the horizon a map's drag has no bound, and so magnifies rounding without bound. */
  #seesGround([x, y]: Pixel): boolean {
    const { object, target } = this.controls;
    const { left, top, clientWidth, clientHeight } = this.element;
    const screen = [((x - left) / clientWidth) * 2 - 1, 1 - ((y - top) / clientHeight) * 2];
    const [near, far] = [-1, 1].map((z) => new Vector3(...screen, z).unproject(object));
    const slope = far.sub(near).normalize().dot(object.up);
    return Math.abs(slope) > 0.1 && target.clone().sub(near).dot(object.up) / slope > 0;
  }

  touch(): void {
    const { enableZoom, enablePan, enableRotate, touches } = this.controls;
    const twoAct = enableZoom || (touches.TWO === TOUCH.DOLLY_PAN ? enablePan : enableRotate);
    const points = Array.from({ length: twoAct ? this.dice.pick(1, 2, 2, 3) : 1 }, () =>
      this.pixel(),
    );
    points.forEach((at, id) => this.element.finger("down", id, at));
    while (points.length > 0) {
      this.wander(points, (id, to) => this.element.finger("move", id, to));
      this.element.finger("up", points.length - 1, points.pop()!);
    }
  }

  wheel(): void {
    const { pick, chance, between } = this.dice;
    const [deltaMode, most] = pick([0, 300], [0, 300], [1, 9], [2, 2]);
    const [ctrlKey, held] = [chance(0.3), chance(0.5)];
    this.element.send(ctrlKey && held ? "keydown" : "keyup", { key: "Control" });
    const delta = between(-most, most) / (ctrlKey && !held ? 5 : 1);
    this.element.wheel(delta, this.pixel(), { deltaMode, ctrlKey });
  }

  key(): void {
    const code = this.dice.pick("ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Equal");
    this.element.send("keydown", {
      code,
      key: code === "Equal" ? "=" : code,
      shiftKey: this.dice.chance(0.4),
    });
  }

  call(): void {
    const { controls } = this;
    const { pick, between } = this.dice;
    const [x, y] = [between(-1, 1), between(-1, 1)];
    pick(
      () => controls.pan(90 * x, 90 * y),
      () => controls.dollyIn(1 + x / 2),
      () => controls.dollyOut(1 + x / 2),
      () => controls.rotateLeft(2 * x),
      () => controls.rotateUp(x),
      () => controls.saveState(),
      () => controls.reset(),
    )();
  }

  byHand(): void {
    const { object, target } = this.controls;
    const step = this.dice.vector(3 * this.unit);
    this.dice.pick<() => unknown>(
      () => object.position.add(step),
      () => target.add(step),
      () => [object.position.add(step), target.add(step)],
      () => object.rotateY(1),
      () => Object.assign(object, { zoom: object.zoom * 1.3 }).updateProjectionMatrix(),
      () => [object.position.add(step), object.lookAt(step), target.sub(step)],
      () => this.element.resize(this.element.clientHeight + 50),
    )();
  }

  /** Does one thing from inside the next event of a kind. */
  listen(): void {
    const { controls, dice, element, unit } = this;
    const type = dice.pick<"start" | "change" | "end">("start", "change", "end");
    const [amount, step] = [dice.between(0.2, 1), dice.vector(unit)];
    const acts = {
      reset: () => controls.reset(),
      save: () => controls.saveState(),
      turn: () => controls.rotateLeft(amount),
      dolly: () => controls.dollyIn(amount),
      aim: () => controls.target.add(step),
      limit: () => (controls.maxPolarAngle = 1.3 + amount),
      spin: () => (controls.autoRotate = !controls.autoRotate),
      disable: () => (controls.enabled = false),
      lock: () => (controls.enableRotate &&= !controls.enableZoom),
      reconnect: () => {
        // three.js would forget that Ctrl is held, or take the old fingers for new ones.
        if (this.#act === "wheel" || this.#act === "touch") {
          return;
        }
        controls.dispose();
        this.trace.endGesture();
        controls.connect(element.html);
        controls.listenToKeyEvents(element.html);
      },
    };
    const act = dice.pick(...(Object.keys(acts) as (keyof typeof acts)[]));
    this.log.push(`${act} on ${type}`);
    this.trace.once(type, () => [acts[act](), this.draw()], 0.05 * Math.max(unit, 1));
  }

  dispose(): void {
    this.#undo.forEach((undo) => undo());
    this.controls.dispose();
  }

  play(): this {
    for (let count = 0; count < 10; ++count) {
      const act = this.dice.pick(
        "drag",
        "drag",
        "touch",
        "wheel",
        "key",
        "call",
        "byHand",
        "listen",
        "listen",
        "change" as const,
      );
      this.log.push((this.#act = act));
      this[act as "drag"]();
      this.#mark(act);
      this.draw();
      this.frames(this.dice.pick(0, 1, 1, 5, 30));
      this.controls.enabled = this.dice.chance(0.5) || this.controls.enabled;
    }
    this.trace.forgetListeners();
    this.controls.autoRotate = false;
    this.frames(this.controls.enableDamping ? 14 / this.controls.dampingFactor : 3);
    return this;
  }
}
