// Something to film. It follows from the subjects alone: no lens or rig changes its size.
import * as THREE from "three";
import { nodeAt, regionsAt, someFrames, viewAt, volumesIn } from "../film/take.js";
import type { Take, Volume } from "../film/take.js";
import type { Models } from "../store/stage.js";
import { onGrid } from "../text/numbers.js";
import type { Model } from "./model.js";
import * as props from "./props.js";
import { flatRotation, rotationOf, vectorOf } from "./scale.js";

const night = 0x151b2b;
// The overview cannot frame what is further away, since the square of its distance overflows a float.
const furthest = 1e15;
// In metres.
const [figureHeight, stoneSize, stageMargin, tile] = [2, 0.16, 11, 1.2];

function place(object: THREE.Object3D, { centre, size, rotation }: Volume): THREE.Object3D {
  object.quaternion.fromArray(rotation);
  object.position.fromArray(centre);
  object.scale.fromArray(size);
  return object;
}

function cornersOf(centre: THREE.Vector3, size: THREE.Vector3): THREE.Vector3[] {
  return [-0.5, 0.5].map((side) => centre.clone().addScaledVector(size, side));
}

function instancesOf(form: "box" | "sphere", all: Volume[]): THREE.InstancedMesh {
  const volumes = all.filter(({ isSphere }) => isSphere === (form === "sphere"));
  const { geometry, material } = props.solids[form];
  const instances = new THREE.InstancedMesh(geometry, material, volumes.length);
  const pattern = new THREE.Object3D();
  volumes.forEach((volume, i) => {
    place(pattern, volume).updateMatrix();
    instances.setMatrixAt(i, pattern.matrix);
  });
  return instances;
}

/** The eight corners, in the model's own metres. */
function boxOf({ shape: { centre, size } }: Model): THREE.Vector3[] {
  const [low, high] = cornersOf(vectorOf(centre), vectorOf(size));
  return [low, high].flatMap(({ x }) =>
    [low, high].flatMap(({ y }) => [low, high].map(({ z }) => new THREE.Vector3(x, y, z))),
  );
}

function atTrueSize({ body, shape }: Model, metresPerUnit: number): THREE.Object3D {
  body.position.fromArray(shape.centre).divideScalar(metresPerUnit);
  body.quaternion.identity();
  body.scale.setScalar(1 / metresPerUnit);
  body.updateMatrixWorld();
  return body;
}

interface Figure {
  /** Its place in the cast, or -1 if it stands on a point. */
  actor: number;
  body: THREE.Object3D;
  /** Of the body, unscaled. */
  size: THREE.Vector3;
  /** Its longest side, where the node has no bounds and no scale. */
  length: number;
  /** What shows a robot's bounds. */
  box: THREE.Object3D | undefined;
}

export class FilmSet {
  readonly scene = new THREE.Scene();
  /** The camera's rotation, if the shot is 2D. */
  readonly flat: THREE.Quaternion | null;
  /** Along every subject's path and every camera's, and around the scenery. */
  readonly points: THREE.Vector3[];
  readonly bounds = new THREE.Box3();
  /** Around the subjects' paths, the obstacles and the model that is the set. */
  readonly scenery = new THREE.Box3();
  readonly #location: THREE.Object3D | undefined;
  readonly #figures: Figure[] = [];
  readonly #regions: THREE.Object3D[];
  readonly #obstacles: THREE.InstancedMesh[];

  constructor(
    readonly take: Take,
    readonly unit: number,
    { subject, set }: Models,
  ) {
    this.flat = flatRotation(take);
    this.#cast(subject);
    this.#location = set && atTrueSize(set, take.metresPerUnit ?? 1);
    const obstacles = volumesIn(take.obstacles);
    const regions = regionsAt(take, 0);
    this.#obstacles = [instancesOf("box", obstacles), instancesOf("sphere", obstacles)];
    this.#regions = regions.map(({ isSphere }) => props.wires[isSphere ? "sphere" : "box"].clone());

    const frames = someFrames(take, 120);
    const extentOf = ({ centre, size, rotation }: Volume) =>
      cornersOf(vectorOf(centre), vectorOf(size).applyQuaternion(rotationOf(rotation)));
    const scenery = [
      ...frames.flatMap((frame) => this.#figures.flatMap((figure) => this.#extent(figure, frame))),
      ...obstacles.flatMap(extentOf),
      ...(set ? boxOf(set).map((corner) => corner.multiply(set.body.scale)) : []),
    ];
    const eyes = [take, ...take.others].flatMap((path) =>
      frames.map((frame) => vectorOf(viewAt(path, frame).position)),
    );
    if (scenery.length === 0) {
      scenery.push(new THREE.Vector3());
    }
    const points = [...scenery, ...regions.flatMap(extentOf), ...eyes];
    this.points = points.filter((point) => point.length() < furthest);
    this.bounds.setFromPoints(this.points);
    this.scenery.setFromPoints(scenery);

    const sun = new THREE.DirectionalLight(0xffffff, 1.9);
    sun.position.set(2, 4, 2);
    const sky = new THREE.HemisphereLight(0xdde6ff, 0x6a7494, 1.8);
    if (take.up !== "fixed") {
      const sunBelow = sun.clone();
      sunBelow.position.negate();
      this.scene.add(sunBelow);
    }
    this.scene.background = new THREE.Color(night);
    this.scene.add(
      sun,
      sky,
      ...(set ? [set.body] : this.#stage()),
      ...this.#obstacles,
      ...this.#regions,
    );
  }

  /** The model plays the first subject. */
  #cast(model: Model | undefined): void {
    const { cast, aimedPoint } = this.take;
    const actors = cast.flatMap(({ role }, i) => (role === "subject" || role === "prop" ? i : []));
    const needsStandIn = cast[0]?.role !== "subject" && (aimedPoint || model);
    for (const actor of needsStandIn ? [-1, ...actors] : actors) {
      const isProp = cast[actor]?.role === "prop";
      const own = this.#figures.length === 0 && model;
      const figure: Figure = {
        actor,
        body: own ? own.body : (isProp ? props.stone : props.robot).clone(),
        size: own ? vectorOf(own.shape.size) : props.robotSize,
        length: (isProp ? stoneSize : figureHeight) * this.unit,
        box: own || isProp ? undefined : props.wires.bounds.clone(),
      };
      this.#figures.push(figure);
      this.scene.add(figure.body, ...(figure.box ? [figure.box] : []));
    }
  }

  /** `room` is the size of its node's bounds, which it is scaled to fit. */
  #standing({ actor, size, length }: Figure, frame: number) {
    const scale = length / Math.max(...size);
    if (actor < 0) {
      const { aimedPoint = [0, 0, 0], axes } = this.take;
      const centre = vectorOf(aimedPoint).applyMatrix3(new THREE.Matrix3().fromArray(axes));
      return { centre, rotation: new THREE.Quaternion(), scale, room: null };
    }
    const node = nodeAt(this.take, frame, actor);
    const fits = [...node.size].map((side, i) => side / size.getComponent(i));
    const fit = Math.min(...fits.filter((ratio) => ratio > 0));
    const room = fit < Infinity ? node.size : null;
    const [centre, rotation] = [vectorOf(node.centre), rotationOf(node.rotation)];
    return { centre, rotation, scale: room ? fit : scale * node.scale, room };
  }

  #extent(figure: Figure, frame: number): THREE.Vector3[] {
    const { centre, scale, room } = this.#standing(figure, frame);
    return cornersOf(centre, room ? vectorOf(room) : figure.size.clone().multiplyScalar(scale));
  }

  #stage(): THREE.Object3D[] {
    const box = this.scenery;
    const { center, radius } = box.getBoundingSphere(new THREE.Sphere());
    // A subject with bounds sets the scale, since a model may be of any size.
    const room = this.#figures[0] && this.#standing(this.#figures[0], 0).room;
    const metre = room ? Math.max(...room) / figureHeight : this.unit;
    if (this.flat) {
      const wall = props.backdrop(2 * radius + 6 * stageMargin * metre, figureHeight * metre);
      wall.quaternion.copy(this.flat);
      wall.position.copy(center);
      return [wall.translateZ(-2 * metre)];
    }
    // A small subject's cameras may still stand metres away.
    const reach = radius + stageMargin * Math.max(metre, this.unit);
    const floor = props.floor(reach, tile * Math.max(metre, this.unit / 4));
    floor.position.set(center.x, box.min.y, center.z);
    const stars = props.stars.clone();
    stars.position.copy(center);
    stars.scale.setScalar(4 * reach);
    return { fixed: [floor], turning: [floor, stars], radial: [stars] }[this.take.up];
  }

  pose(frame: number): void {
    for (const figure of this.#figures) {
      const { centre, rotation, scale, room } = this.#standing(figure, frame);
      for (const part of figure.box ? [figure.body, figure.box] : [figure.body]) {
        part.position.copy(centre);
        part.quaternion.copy(rotation);
      }
      figure.body.scale.setScalar(scale);
      if (figure.box) {
        figure.box.visible = room !== null;
        figure.box.scale.fromArray(room ?? [1, 1, 1]);
      }
    }
    regionsAt(this.take, frame).forEach((region, i) => place(this.#regions[i], region));
  }

  /** The middle of each subject, as it is posed. */
  get subjects(): THREE.Vector3[] {
    return this.#figures
      .filter(({ actor }) => this.take.cast[actor]?.role !== "prop")
      .map(({ body }) => body.position.clone());
  }

  /** For an eye that sees the set from afar: the middle of its top, which no part of it hides. */
  summitFrom(eye: THREE.Vector3): THREE.Vector3 | null {
    const { center, radius } = this.scenery.getBoundingSphere(new THREE.Sphere());
    return this.#location && eye.distanceTo(center) > radius
      ? center.setY(this.scenery.max.y)
      : null;
  }

  /** What the set's model shows at a place in a camera's picture, from -1 to 1 each way. */
  pointAt(camera: THREE.Camera, { x, y }: THREE.Vector2Like): THREE.Vector3 | null {
    const [near, further] = [-1, 0].map((z) => new THREE.Vector3(x, y, z).unproject(camera));
    const ray = new THREE.Raycaster(near, further.sub(near).normalize());
    const hits = this.#location ? ray.intersectObject(this.#location) : [];
    const distance = hits.find(({ face }) => face)?.distance;
    if (!distance) {
      return null;
    }
    // It stands just clear of the surface, so that rounding cannot put it behind.
    const point = ray.ray.at(0.999 * distance, new THREE.Vector3());
    return vectorOf(point.toArray().map((value) => onGrid(value, distance / 1e4)));
  }

  /** Hides a robot from a camera that is inside it, as a first-person game would. */
  seeFrom(eye: THREE.Vector3): void {
    for (const { body, box } of this.#figures) {
      const { x, y, z } = body.worldToLocal(eye.clone());
      body.visible = !box || Math.hypot(x, z) > 0.19 || Math.abs(y) > 0.5;
    }
  }

  /** How far above an actor its label goes. */
  headroom(actor: number): number {
    const figure = this.#figures.find((each) => each.actor === actor);
    return figure ? 0.55 * figure.size.y * figure.body.scale.y : 0;
  }

  dispose(): void {
    this.#obstacles.forEach((instances) => instances.dispose());
  }
}
