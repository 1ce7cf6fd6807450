// Something to film: a shot has only points, so each subject is played by a robot on a stage.
import type { Obstacle } from "orbital-camera";
import * as THREE from "three";
import { pivotDistance, type Moment, type Take } from "./take.js";

const night = 0x151b2b;

function mesh(geometry: THREE.BufferGeometry, color: number, x = 0, y = 0, z = 0): THREE.Mesh {
  const made = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color }));
  made.position.set(x, y, z);
  return made;
}

/** One unit tall, centred on its origin, facing +Z. */
function robot(): THREE.Group {
  const [shell, trim, dark] = [0xf1f3f8, 0xffa24d, 0x1b2233];
  const limb = (radius: number, length: number) => new THREE.CapsuleGeometry(radius, length, 6, 14);
  const ball = (radius: number) => new THREE.SphereGeometry(radius, 40, 24);
  const pair = (make: (side: number) => THREE.Mesh) => [make(-1), make(1)];
  const shade = new THREE.MeshBasicMaterial({ color: 0, opacity: 0.35, transparent: true });
  const shadow = new THREE.CircleGeometry(0.27, 32).rotateX(-Math.PI / 2).translate(0, -0.5, 0);
  return new THREE.Group().add(
    new THREE.Mesh(shadow, shade),
    mesh(limb(0.16, 0.14), shell, 0, -0.04, 0),
    mesh(ball(0.165).scale(1.12, 0.92, 1), shell, 0, 0.33, 0),
    mesh(ball(0.125).scale(1.2, 0.66, 0.8), dark, 0, 0.335, 0.078),
    mesh(ball(0.04), trim, 0, 0.03, 0.14),
    mesh(new THREE.BoxGeometry(0.22, 0.25, 0.12), trim, 0, 0, -0.18),
    ...pair((side) => mesh(ball(0.024), 0x7dfbe4, side * 0.06, 0.34, 0.157)),
    ...pair((side) => mesh(limb(0.045, 0.2), trim, side * 0.215, -0.04, 0)),
    ...pair((side) => mesh(limb(0.06, 0.18), 0x8892aa, side * 0.08, -0.35, 0)),
  );
}

function obstacle({ min, max, radius }: Obstacle): THREE.Mesh {
  const box = new THREE.Box3(new THREE.Vector3(...min), new THREE.Vector3(...max));
  const geometry =
    radius > 0
      ? new THREE.SphereGeometry(radius, 32, 20)
      : new THREE.BoxGeometry(...box.getSize(new THREE.Vector3()));
  return mesh(geometry, 0x566484, ...box.getCenter(new THREE.Vector3()));
}

/** A chequered floor, and posts of every hue around it, by which to tell how the camera turns. */
function stage(radius: number, tile: number): THREE.Object3D[] {
  const [dim, bright] = [
    [38, 48, 72, 255],
    [47, 59, 87, 255],
  ];
  const map = new THREE.DataTexture(new Uint8Array([dim, bright, bright, dim].flat()), 2, 2);
  Object.assign(map, { colorSpace: THREE.SRGBColorSpace, needsUpdate: true });
  map.wrapS = map.wrapT = THREE.RepeatWrapping;
  map.repeat.setScalar(radius / tile);
  const disc = new THREE.CircleGeometry(radius, 96).rotateX(-Math.PI / 2);
  const posts = Array.from({ length: 24 }, (_, i) => {
    const angle = (i / 24) * 2 * Math.PI;
    const height = radius * (i % 2 ? 0.09 : 0.16);
    const colour = new THREE.Color().setHSL(i / 24, 0.3, 0.42, THREE.SRGBColorSpace).getHex();
    const shape = new THREE.CylinderGeometry(radius / 70, radius / 70, height, 12);
    return mesh(
      shape,
      colour,
      0.96 * radius * Math.sin(angle),
      height / 2,
      0.96 * radius * Math.cos(angle),
    );
  });
  return [new THREE.Mesh(disc, new THREE.MeshBasicMaterial({ map })), ...posts];
}

/** A height at which a subject fills a good part of the usual picture. */
function subjectHeight({ moments }: Take): number {
  const heights = moments
    .map(({ view }) =>
      view.lens.projection === "orthographic"
        ? view.lens.orthoHeight
        : 2 * pivotDistance(view) * Math.tan(view.lens.fov / 2),
    )
    .filter((height) => height > 0 && height < Infinity)
    .sort((a, b) => a - b);
  return heights.length ? 0.45 * heights[heights.length >> 1] : 1;
}

export class FilmSet {
  readonly scene = new THREE.Scene();
  /** Along every subject's path and every camera's. */
  readonly points: THREE.Vector3[];
  readonly bounds: THREE.Box3;
  readonly height: number;
  readonly #subjects: number[];
  readonly #robots: THREE.Group[];

  constructor(take: Take, others: readonly Take[]) {
    this.height = subjectHeight(take);
    this.#subjects = take.nodes.flatMap(({ isCamera }, i) => (isCamera ? [] : [i]));
    this.#robots = this.#places(take.moments[0]).map(robot);
    this.#robots.forEach((each) => each.scale.setScalar(this.height));

    const half = new THREE.Vector3(0, this.height / 2, 0);
    const subjects = take.moments.flatMap((moment) => this.#places(moment));
    const views = [take, ...others].flatMap(({ moments }) => moments.map(({ view }) => view));
    this.points = [
      ...subjects.flatMap((place) => [place.clone().sub(half), place.add(half)]),
      ...views.map(({ position }) => new THREE.Vector3(...position)),
    ];
    this.bounds = new THREE.Box3().setFromPoints(this.points);

    const { center, radius } = this.bounds.getBoundingSphere(new THREE.Sphere());
    const floor = new THREE.Group().add(...stage(1.5 * radius + this.height, this.height * 0.6));
    // Just under the lowest thing, so that an obstacle's face does not fight with it.
    floor.position.set(center.x, this.bounds.min.y - this.height / 100, center.z);
    const sun = new THREE.DirectionalLight(0xffffff, 1.9);
    sun.position.set(2, 4, 2);
    const sky = new THREE.HemisphereLight(0xdde6ff, 0x39415c, 1.8);
    this.scene.background = new THREE.Color(night);
    this.scene.add(floor, sun, sky, ...this.#robots, ...take.obstacles.map(obstacle));
  }

  /** With no node to film, a robot stands on the camera's pivot. */
  #places({ poses, view }: Moment): THREE.Vector3[] {
    const places = this.#subjects.length
      ? this.#subjects.map((i) => poses[i].position)
      : [view.pivot ?? [0, 0, 0]];
    return places.map((place) => new THREE.Vector3(...place));
  }

  pose(moment: Moment): void {
    this.#places(moment).forEach((place, i) => this.#robots[i].position.copy(place));
  }

  dispose(): void {
    this.scene.traverse((object) => {
      if (object instanceof THREE.Mesh) {
        object.geometry.dispose();
        object.material.map?.dispose();
        object.material.dispose();
      }
    });
  }
}
