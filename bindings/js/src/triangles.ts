// Makes an orb_mesh, in any module that has the mesh caster.
import { integer, options, wrongType } from "./check.js";
import { codes, OrbitalError } from "./error.js";
import type { Exports as World } from "./generated/world.js";
import type { Triangles } from "./types.js";
import type { Common, Wasm } from "./wasm.js";

type MeshModule = Wasm<Common & Pick<World, "web_mesh_create">>;

// In an orb_mesh_fault, the item follows an orb_fault.
const itemInFault = 12;

function numbers(value: unknown, name: string): ArrayLike<number> {
  if (Array.isArray(value)) {
    const at = value.findIndex((item) => typeof item !== "number");
    if (at >= 0) {
      throw wrongType(`${name}[${at}]`, "a number", value[at]);
    }
  } else if (!ArrayBuffer.isView(value) || !("length" in value)) {
    throw wrongType(name, "an array of numbers", value);
  }
  return value as ArrayLike<number>;
}

function checkMultiple(length: number, of: number, name: string, each: string): void {
  if (length % of !== 0) {
    throw new RangeError(`${name} has ${length} numbers, but needs ${of} for each ${each}`);
  }
}

/**
 * Returns the mesh's address, for orb_mesh_destroy. `prefix` goes before "vertices" or "indices" in
 * an error. `convert` may change each vertex in place, given its address.
 */
export function createMesh(
  wasm: MeshModule,
  triangles: Triangles,
  prefix = "",
  convert?: (vertex: number) => void,
): number {
  const given = options(triangles, prefix.slice(0, -1) || "triangles", ["vertices", "indices"]);
  const vertices = numbers(given.vertices, `${prefix}vertices`);
  const indices = given.indices == null ? null : numbers(given.indices, `${prefix}indices`);
  checkMultiple(vertices.length, indices ? 3 : 9, `${prefix}vertices`, indices ? "vertex" : "triangle");
  const [vertexCount, indexCount] = [vertices.length / 3, indices?.length ?? 0];
  checkMultiple(indexCount, 3, `${prefix}indices`, "triangle");
  for (let i = 0; indices && i < indexCount; ++i) {
    if (indices[i] >>> 0 !== indices[i] || indices[i] >= vertexCount) {
      integer(indices[i], `${prefix}indices[${i}]`, 0, vertexCount - 1);
    }
  }

  const start = wasm.allocate(4 * (vertices.length + indexCount));
  try {
    const indicesAt = start + 4 * vertices.length;
    wasm.floats.set(vertices, start >>> 2);
    wasm.ints.set(indices ?? [], indicesAt >>> 2);
    for (let i = 0; convert && i < vertexCount; ++i) {
      convert(start + 12 * i);
    }
    const [mesh, fault] = [wasm.slot(), wasm.slot()];
    const list = indices ? indicesAt : 0;
    const status = wasm.c.web_mesh_create(start, vertexCount, list, indexCount, mesh, fault);
    if (codes[status - 1] === "not-finite") {
      const field = `${prefix}vertices`;
      const message = `${field}: vertex ${wasm.int(fault + itemInFault)} is not finite`;
      throw new OrbitalError("not-finite", message, field);
    }
    wasm.check(status);
    return wasm.int(mesh) >>> 0;
  } finally {
    wasm.c.free(start);
  }
}
