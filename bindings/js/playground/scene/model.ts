// Reads a visitor's glTF model, and measures it as it is posed.
import * as THREE from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import type { Shape } from "../engine/turntable.js";

export interface Model {
  file: File;
  name: string;
  /** Centred on its origin. */
  body: THREE.Object3D;
  shape: Shape;
  /** False if it names other files, which are never fetched. */
  isWhole: boolean;
}

const draco = new DRACOLoader().setDecoderPath({
  js: "draco/draco_wasm_wrapper.js",
  wasm: "draco/draco_decoder.wasm",
});

/** `begin` is told of each mesh, and of each instance of it, before its vertices. */
function forEachVertex(
  scene: THREE.Object3D,
  visit: (vertex: THREE.Vector3) => void,
  begin?: (mesh: THREE.Mesh) => void,
): void {
  const vertex = new THREE.Vector3();
  const matrix = new THREE.Matrix4();
  scene.traverse((object) => {
    const positions = (object as Partial<THREE.Mesh>).geometry?.getAttribute("position");
    const instances = object instanceof THREE.InstancedMesh ? object : undefined;
    for (let copy = 0; positions && copy < (instances?.count ?? 1); ++copy) {
      instances ? instances.getMatrixAt(copy, matrix) : matrix.identity();
      matrix.premultiply(object.matrixWorld);
      if (object instanceof THREE.Mesh) {
        begin?.(object);
      }
      for (let i = 0; i < positions.count; ++i) {
        object instanceof THREE.Mesh
          ? object.getVertexPosition(i, vertex)
          : vertex.fromBufferAttribute(positions, i);
        visit(vertex.applyMatrix4(matrix));
      }
    }
  });
}

function measure(scene: THREE.Object3D): Shape {
  const box = new THREE.Box3();
  let count = 0;
  scene.updateMatrixWorld(true);
  forEachVertex(scene, (vertex) => (box.expandByPoint(vertex), ++count));
  const [centre, size] = [box.getCenter(new THREE.Vector3()), box.getSize(new THREE.Vector3())];
  if (!(size.length() > 0 && size.length() < Infinity)) {
    throw new Error(count ? "its geometry has no size, or is not finite" : "it has no geometry");
  }
  const points = new Float32Array(3 * count);
  const indices: number[] = [];
  const addTriangles = ({ geometry: { index, attributes } }: THREE.Mesh) => {
    const corners = (index ?? attributes.position).count;
    for (let i = 0; i < corners - (corners % 3); ++i) {
      indices.push(count + (index?.getX(i) ?? i));
    }
  };
  count = 0;
  forEachVertex(scene, (vertex) => vertex.sub(centre).toArray(points, 3 * count++), addTriangles);
  return {
    centre: centre.toArray(),
    size: size.toArray(),
    points,
    indices: Uint32Array.from(indices),
  };
}

/** The set has lights but no surroundings to reflect, in which bare metal would be black. */
function dullMetal(object: THREE.Object3D): void {
  for (const material of object instanceof THREE.Mesh ? [object.material].flat() : []) {
    material.metalness &&= Math.min(material.metalness, 0.4);
  }
}

export async function readModel(file: File): Promise<Model> {
  let isWhole = true;
  const manager = new THREE.LoadingManager().setURLModifier((url) => {
    const isInside = /^(blob|data):/.test(url);
    isWhole &&= isInside;
    return isInside ? url : "data:,";
  });
  const loader = new GLTFLoader(manager).setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
  const { scene } = await loader.parseAsync(await file.arrayBuffer(), "").catch((error) => {
    const isNoGltf = error instanceof SyntaxError || error instanceof RangeError;
    const cause = isNoGltf ? "it is not glTF, or it is cut short" : error.message;
    throw new Error(isWhole ? cause : "it needs other files; export it as one GLB");
  });
  const shape = measure(scene ?? new THREE.Group());
  scene.traverse(dullMetal);
  scene.position.fromArray(shape.centre).negate();
  const name = file.name.replace(/\.[^.]*$/, "");
  return { file, name, body: new THREE.Group().add(scene), shape, isWhole };
}
