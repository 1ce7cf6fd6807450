// A mesh is a bounding volume hierarchy: a tree of boxes, with one triangle in each leaf.
//
// The boxes are tested in float, with a margin for rounding, and only rule triangles out. A cast's
// answer comes from the triangles alone, in double.
#ifndef ORB_MESH_MESH_H
#define ORB_MESH_MESH_H

#include "math/box.h"

#include <orbital/mesh.h>

enum {
    MESH_WIDTH = 8, // children of a node
    // The most levels of splits by cost, which at worst peel off one triangle each. Below that
    // depth, spans are split at the median, which takes at most 31 more.
    MESH_SPLITS_BY_COST = 48,
    MESH_MAX_DEPTH = MESH_SPLITS_BY_COST + 32
};

// Set in a child that is a triangle's index rather than a node's.
#define MESH_TRIANGLE_BIT 0x80000000U

typedef struct mesh_triangle {
    float corners[3][3];
} mesh_triangle;

// An unused child has a box that is inside out.
typedef struct mesh_node {
    float faces[2][3][MESH_WIDTH]; // minimum or maximum, axis, child
    uint32_t children[MESH_WIDTH];
} mesh_node;

struct orb_mesh {
    orb_allocator allocator;
    mesh_triangle *triangles;
    mesh_node *nodes; // the root is first; none if there are no triangles
    size_t triangle_count, node_count;
};

// A triangle while the tree is being built.
typedef struct mesh_item {
    orb_box box;
    uint32_t source; // its index among the caller's triangles
} mesh_item;

// A run of items that will lie under one child.
typedef struct mesh_span {
    mesh_item *items;
    size_t count;
    orb_box box;
    orb_box centers; // around the centres of the items' boxes
    int splits;      // how many splits lie above it
} mesh_span;

mesh_span orb_mesh_span(mesh_item *items, size_t count, int splits);

// Reorders a span of two items or more into two that are not empty, in time linear in its length.
void orb_mesh_split(mesh_span whole, mesh_span *first, mesh_span *second);

// Fills in the mesh's nodes, and reorders the items to match the leaves' indices. False if memory
// runs out.
bool orb_mesh_build_tree(orb_mesh *mesh, mesh_item *items, size_t count);

// Half of the surface area, which is in proportion to the share of casts that meet the box.
static inline double mesh_box_area(orb_box box) {
    const double x = (double)box.max.x - (double)box.min.x;
    const double y = (double)box.max.y - (double)box.min.y;
    const double z = (double)box.max.z - (double)box.min.z;
    return x * y + y * z + z * x;
}

// A cast in a mesh's local space, but with the scale applied to the mesh instead of undone on the
// cast. So the sphere stays a sphere under a non-uniform scale.
typedef struct mesh_sweep {
    double from[3], way[3], scale[3];
    double radius;
} mesh_sweep;

// The fraction of the way at which it first touches the mesh, or `limit` if that is less.
double orb_mesh_sweep(const orb_mesh *mesh, const mesh_sweep *sweep, double limit);

#endif
