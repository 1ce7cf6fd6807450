// When a CameraSystem builds and frees its trees.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { BoxGeometry, InstancedMesh, Matrix4, Mesh, PerspectiveCamera, Scene } from "three";

// The package keeps its modules to itself, so their calls are counted as it is imported.
const trees = { built: 0, freed: 0 };
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(module: WebAssembly.Module, imports?: WebAssembly.Imports) {
    super(module, imports);
    const own = this.exports as Record<string, (...numbers: number[]) => number>;
    const value = {
      ...own,
      web_mesh_create: (...numbers: number[]) => (++trees.built, own.web_mesh_create(...numbers)),
      orb_mesh_destroy: (mesh: number) => (++trees.freed, own.orb_mesh_destroy(mesh)),
    };
    Object.defineProperty(this, "exports", { value });
  }
};
const { World } = await import("orbital-camera");
const { CameraSystem } = await import("orbital-camera/three");

function watch(scene: Scene): () => void {
  const system = new CameraSystem(new World(), new PerspectiveCamera(), { obstacles: [scene] });
  const eye = system.world.addNode();
  eye.add("camera", { target: [0, 0, 0] });
  eye.add("third-person");
  eye.add("collision");
  return () => void system.update(0.1);
}

test("a geometry has one tree, until it changes, is disposed of or is collected", async () => {
  const shared = new BoxGeometry();
  const [crate, crates] = [new Mesh(shared).translateZ(3), new InstancedMesh(shared, undefined, 50)];
  for (let i = 0; i < crates.count; ++i) {
    crates.setMatrixAt(i, new Matrix4().makeRotationY(i).setPosition(i - 25, 0, 4));
  }
  const scene = new Scene().add(crate, crates);
  const [update, updateOther] = [watch(scene), watch(scene)];
  for (let frame = 0; frame < 6; ++frame) {
    crate.rotateX(0.3).scale.y += 0.1;
    crate.visible = crates.visible = frame % 2 === 0;
    update();
    updateOther();
  }
  assert.deepEqual(trees, { built: 1, freed: 0 });
  scene.clear();
  shared.dispose();
  assert.deepEqual(trees, { built: 1, freed: 1 });

  // Water that is far from the camera changes in every frame, and needs no tree.
  scene.add(new Mesh(new BoxGeometry()).translateX(99));
  for (let frame = 0; frame < 6; ++frame) {
    update();
    (scene.children[0] as Mesh).geometry.translate(0, 0.1, 0);
  }
  assert.deepEqual(trees, { built: 2, freed: 2 });

  scene.clear().add(new Mesh(new BoxGeometry()).translateZ(3));
  update();
  assert.deepEqual(trees, { built: 3, freed: 2 });
  scene.clear();
  update();
  for (let i = 0; i < 10 && trees.freed < 3; ++i) {
    await setImmediate();
    gc!();
  }
  assert.deepEqual(trees, { built: 3, freed: 3 });
});
