// The example's level: a house with a hall, a low passage and a back room, in a walled yard.
import * as THREE from "three";

export const level = new THREE.Group();

/** What the hero cannot walk through. @type {THREE.Box3[]} */
export const barriers = [];

const [grass, tiles, plaster, ceiling, brick, wood] = [
  0x6f9b5f, 0x8a7a6a, 0xe4dac6, 0xf4f1ea, 0xb0705a, 0x6b4a32,
].map((color) => new THREE.MeshLambertMaterial({ color }));
const cube = new THREE.BoxGeometry();

/**
 * Each pair is the box's extent along an axis.
 * @param {THREE.Material} material @param {number[]} x @param {number[]} y @param {number[]} z
 */
function block(material, x, y, z) {
  const box = new THREE.Box3().setFromArray([x[0], y[0], z[0], x[1], y[1], z[1]]);
  const mesh = new THREE.Mesh(cube, material);
  box.getCenter(mesh.position);
  box.getSize(mesh.scale);
  level.add(mesh);
  barriers.push(box);
  return { mesh, box };
}

// The yard
block(grass, [-14, 14], [-1, -0.01], [-24, 8]);
block(brick, [-14, 14], [0, 2.6], [7.5, 8]);
block(brick, [-14, 14], [0, 2.6], [-24, -23.5]);
block(brick, [-14, -13.5], [0, 2.6], [-23.5, 7.5]);
block(brick, [13.5, 14], [0, 2.6], [-23.5, 7.5]);

// The house
block(tiles, [-6, 6], [-1, 0], [-20, -4]);
block(ceiling, [-6.4, 6.4], [3.4, 3.7], [-20.4, -3.6]);
block(plaster, [-6, -5.7], [0, 3.4], [-20, -4]);
block(plaster, [5.7, 6], [0, 3.4], [-20, -4]);
block(plaster, [-5.7, 5.7], [0, 3.4], [-20, -19.7]);
block(plaster, [-5.7, -1], [0, 3.4], [-4.3, -4]);
block(plaster, [1, 5.7], [0, 3.4], [-4.3, -4]);
block(plaster, [-1, 1], [2.5, 3.4], [-4.3, -4]);
block(brick, [-5.7, -0.9], [0, 3.4], [-15, -12]);
block(brick, [0.9, 5.7], [0, 3.4], [-15, -12]);
block(brick, [-0.9, 0.9], [2.3, 3.4], [-15, -12]);
block(wood, [3.4, 5.2], [0, 1.2], [-19.2, -17.8]);
block(wood, [-5.7, -5.1], [0, 2.4], [-19, -16]);

const pillars = new THREE.InstancedMesh(new THREE.CylinderGeometry(0.3, 0.3, 3.4), wood, 4);
for (let i = 0; i < pillars.count; ++i) {
  const centre = new THREE.Vector3(i % 2 ? 2.6 : -2.6, 1.7, i < 2 ? -6.6 : -9.6);
  pillars.setMatrixAt(i, new THREE.Matrix4().setPosition(centre));
  barriers.push(new THREE.Box3().setFromCenterAndSize(centre, new THREE.Vector3(0.6, 3.4, 0.6)));
}
level.add(pillars);

for (const z of [-8, -17.5]) {
  level.add(new THREE.PointLight(0xffe6c0, 9).translateY(2.3).translateZ(z));
}

const door = block(wood, [-1, 1], [0, 2.5], [-4.2, -4.1]);
const doorway = new THREE.Vector3(0, 0, -4.15);

/** The door slides aside while the hero is near. @param {THREE.Vector3} hero @param {number} dt */
export function moveDoor(hero, dt) {
  const { position } = door.mesh;
  position.x = THREE.MathUtils.damp(position.x, hero.distanceTo(doorway) < 5 ? 1.95 : 0, 4, dt);
  door.box.setFromObject(door.mesh);
}
