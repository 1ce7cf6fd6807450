// The things that a set is built from. They share their geometry and materials, so a set is cheap to
// build and leaves nothing to release.
import * as THREE from "three";

function mesh(geometry: THREE.BufferGeometry, color: number, x = 0, y = 0, z = 0): THREE.Mesh {
  const made = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color }));
  made.position.set(x, y, z);
  return made;
}

function buildRobot(): THREE.Group {
  const [shell, trim, dark] = [0xf1f3f8, 0xffa24d, 0x1b2233];
  const limb = (radius: number, length: number) => new THREE.CapsuleGeometry(radius, length, 6, 14);
  const ball = (radius: number) => new THREE.SphereGeometry(radius, 32, 20);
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

/** Centred on its origin, facing +Z. */
export const robot = buildRobot();
export const robotSize = new THREE.Vector3(0.55, 1, 0.55);

// Each of these is one unit across.
export const stone = mesh(new THREE.OctahedronGeometry(0.5), 0xc9a7ff);
export const solids = {
  box: mesh(new THREE.BoxGeometry(), 0x566484),
  sphere: mesh(new THREE.SphereGeometry(0.5, 40, 24), 0x566484),
};
// Its facets show a camera's movement over it.
Object.assign(solids.sphere.material, { flatShading: true });

const wire = new THREE.LineBasicMaterial({ color: 0xf5c26b, opacity: 0.7, transparent: true });
const circle = new THREE.EdgesGeometry(new THREE.CircleGeometry(0.5, 48));
const rings = [circle, circle.clone().rotateX(Math.PI / 2), circle.clone().rotateY(Math.PI / 2)];
const edges = new THREE.EdgesGeometry(new THREE.BoxGeometry());
export const wires = {
  box: new THREE.LineSegments(edges, wire),
  sphere: new THREE.Group().add(...rings.map((ring) => new THREE.LineSegments(ring, wire))),
  bounds: new THREE.LineSegments(edges, new THREE.LineBasicMaterial({ color: 0x566484 })),
};

const [dim, bright] = [
  [38, 48, 72, 255],
  [47, 59, 87, 255],
];
const chequers = new THREE.DataTexture(new Uint8Array([dim, bright, bright, dim].flat()), 2, 2);
Object.assign(chequers, { colorSpace: THREE.SRGBColorSpace, needsUpdate: true });
chequers.wrapS = chequers.wrapT = THREE.RepeatWrapping;
// It writes no depth, so that it is behind everything and hides nothing that goes through it.
const tiles = new THREE.MeshBasicMaterial({ map: chequers, depthWrite: false });
const disc = new THREE.Mesh(new THREE.CircleGeometry(1, 96), tiles);
disc.renderOrder = -1;

const postCount = 24;
const posts = Array.from({ length: postCount }, (_, i) => {
  const angle = (i / postCount) * 2 * Math.PI;
  const height = i % 2 ? 0.09 : 0.16;
  const colour = new THREE.Color().setHSL(i / postCount, 0.3, 0.42, THREE.SRGBColorSpace).getHex();
  const shape = new THREE.CylinderGeometry(1 / 70, 1 / 70, height, 12);
  return mesh(shape, colour, 0.96 * Math.sin(angle), height / 2, 0.96 * Math.cos(angle));
});

// The golden angle spreads them evenly.
const starCount = 500;
const starPlaces = Array.from({ length: starCount }, (_, i) =>
  new THREE.Vector3().setFromSphericalCoords(1, Math.acos(1 - (2 * i + 1) / starCount), 2.4 * i),
);
/** One unit from its origin. They show how a camera turns when it cannot see the floor. */
export const stars = new THREE.Points(
  new THREE.BufferGeometry().setFromPoints(starPlaces),
  new THREE.PointsMaterial({ color: 0x76809a, size: 2, sizeAttenuation: false }),
);

/** A chequered disc that faces +Z. One set at a time may have one. */
export function backdrop(radius: number, tile: number): THREE.Group {
  chequers.repeat.setScalar(radius / Math.max(tile, radius / 200));
  const made = new THREE.Group().add(disc.clone());
  made.scale.setScalar(radius);
  return made;
}

/** That disc as a floor, with posts of every hue by which to tell how the camera turns. */
export function floor(radius: number, tile: number): THREE.Group {
  const made = backdrop(radius, tile);
  made.children[0].rotateX(-Math.PI / 2);
  return made.add(...posts);
}
