/// \file
/// Meshes: a caster for programs that have triangles and no physics engine.
///
/// Building a mesh allocates. A cast allocates nothing and changes nothing, so any number of
/// threads may cast at once.
#ifndef ORBITAL_MESH_H
#define ORBITAL_MESH_H

#include "collision.h"

ORB_BEGIN_DECLS

typedef struct orb_mesh orb_mesh;

/// Write one with designated initialisers. The mesh copies what it needs.
typedef struct orb_mesh_def {
    const void *vertices; ///< each starts with three floats: x, y and z
    size_t vertex_count;
    size_t stride; ///< in bytes, from one vertex to the next; 0 if they are packed
    /// Three for each triangle, in either winding. If it is null, and `index_count` is 0, every
    /// three vertices are a triangle.
    const uint32_t *indices;
    size_t index_count;
    orb_allocator allocator;
} orb_mesh_def;

/// Why orb_mesh_create failed.
typedef struct orb_mesh_fault {
    orb_fault reason;
    size_t item; ///< which of the "vertices" or "indices" is at fault, from 0; otherwise 0
} orb_mesh_fault;

/// Skips triangles that have no area. A mesh with no triangles is an empty scene.
///
/// Fails on a vertex that is not finite, an index of `vertex_count` or more, a count that does not
/// make whole triangles, a null array with a count above 0, a stride too short for a vertex, or
/// 2^31 triangles or more. `*mesh` is then null, and `fault`, which may be null, says why.
ORB_API orb_status orb_mesh_create(const orb_mesh_def *def, orb_mesh **mesh, orb_mesh_fault *fault);
/// Ignores null.
ORB_API void orb_mesh_destroy(orb_mesh *mesh);

/// Does not count the triangles that were skipped.
ORB_API size_t orb_mesh_triangle_count(const orb_mesh *mesh);

/// The fraction of the way from `from` to `to` at which a sphere first touches either side of a
/// triangle: 0 if it starts in contact, and 1 if it never does. A null mesh is empty. Gives NaN for
/// a negative radius, and for anything that is not finite.
///
/// A `radius` of 0 is a ray. It cannot slip between triangles that share an edge or a corner. It
/// misses a triangle that it sees edge-on, and misses everything if it has no length.
ORB_API float orb_mesh_cast(const orb_mesh *mesh, orb_vec3 from, orb_vec3 to, float radius);

/// The mesh must outlive the caster.
ORB_API orb_caster orb_mesh_caster(const orb_mesh *mesh);

/// A mesh with a transform. Several instances may share a mesh.
typedef struct orb_mesh_instance {
    const orb_mesh *mesh; ///< null leaves the instance out
    /// The scale may be non-uniform, negative or zero. The rotation may have any length but zero.
    orb_transform transform;
} orb_mesh_instance;

/// Several meshes as one scene. You own the array, and may change it between casts.
typedef struct orb_mesh_scene {
    const orb_mesh_instance *instances;
    size_t count;
} orb_mesh_scene;

/// As orb_mesh_cast, for the first contact with any instance. Also gives NaN if a transform is not
/// finite, or has a zero rotation.
ORB_API float orb_mesh_scene_cast(const orb_mesh_scene *scene, orb_vec3 from, orb_vec3 to,
                                  float radius);

/// The caster reads `scene` in every cast, so the scene must outlive it.
ORB_API orb_caster orb_mesh_scene_caster(const orb_mesh_scene *scene);

ORB_END_DECLS
#endif
