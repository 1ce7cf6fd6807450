// Checks the caller's triangles, and makes a mesh of them.
#include "mesh/mesh.h"

#include "math/memory.h"
#include "mesh/triangle.h"

static orb_status refuse_mesh(orb_mesh_fault *fault, orb_status status, const char *field,
                              size_t item, const char *cause) {
    if (fault) {
        *fault = (orb_mesh_fault){{field, cause, 0}, item};
    }
    return status;
}

static size_t mesh_def_corner_count(const orb_mesh_def *def) {
    return def->indices ? def->index_count : def->vertex_count;
}

// By memcpy, since a stride need not keep the floats aligned.
static orb_vec3 mesh_def_vertex(const orb_mesh_def *def, size_t index) {
    orb_vec3 vertex;
    const size_t stride = def->stride ? def->stride : sizeof vertex;
    memcpy(&vertex, (const char *)def->vertices + index * stride, sizeof vertex);
    return vertex;
}

static mesh_triangle mesh_def_triangle(const orb_mesh_def *def, size_t number) {
    mesh_triangle triangle;
    for (size_t i = 0; i < 3; ++i) {
        const size_t corner = 3 * number + i;
        const orb_vec3 vertex = mesh_def_vertex(def, def->indices ? def->indices[corner] : corner);
        memcpy(triangle.corners[i], &vertex, sizeof vertex);
    }
    return triangle;
}

static orb_status check_mesh_layout(const orb_mesh_def *def, orb_mesh_fault *fault) {
    const orb_status bad = ORB_ERROR_OUT_OF_RANGE;
    if (!def->vertices && def->vertex_count > 0) {
        return refuse_mesh(fault, bad, "vertex_count", 0, "must be 0 if vertices is null");
    }
    if (!def->indices && def->index_count > 0) {
        return refuse_mesh(fault, bad, "index_count", 0, "must be 0 if indices is null");
    }
    if (def->stride != 0 && def->stride < sizeof(orb_vec3)) {
        return refuse_mesh(fault, bad, "stride", 0, "must be 0, or at least 12 bytes");
    }
    const char *counted = def->indices ? "index_count" : "vertex_count";
    if (mesh_def_corner_count(def) % 3 != 0) {
        return refuse_mesh(fault, bad, counted, 0, "must be a multiple of 3");
    }
    if (mesh_def_corner_count(def) / 3 >= MESH_TRIANGLE_BIT) {
        return refuse_mesh(fault, ORB_ERROR_FULL, counted, 0, "must make under 2^31 triangles");
    }
    return ORB_OK;
}

static orb_status check_mesh_arrays(const orb_mesh_def *def, orb_mesh_fault *fault) {
    for (size_t i = 0; i < def->vertex_count; ++i) {
        if (!vec3_is_finite(mesh_def_vertex(def, i))) {
            return refuse_mesh(fault, ORB_ERROR_NOT_FINITE, "vertices", i, "must be finite");
        }
    }
    for (size_t i = 0; def->indices && i < def->index_count; ++i) {
        if (def->indices[i] >= def->vertex_count) {
            return refuse_mesh(fault, ORB_ERROR_OUT_OF_RANGE, "indices", i,
                               "must be below vertex_count");
        }
    }
    return ORB_OK;
}

static bool triangle_has_area(const mesh_triangle *triangle) {
    const mesh_vector a = mesh_vector_of(triangle->corners[0]);
    const mesh_vector normal = mesh_cross(mesh_sub(mesh_vector_of(triangle->corners[1]), a),
                                          mesh_sub(mesh_vector_of(triangle->corners[2]), a));
    return mesh_dot(normal, normal) > 0;
}

static orb_box triangle_box(const mesh_triangle *triangle) {
    orb_vec3 corners[3];
    memcpy(corners, triangle->corners, sizeof corners);
    return box_including(box_including((orb_box){corners[0], corners[0]}, corners[1]), corners[2]);
}

// `items` has room for all of the def's triangles. False if memory runs out.
static bool fill_mesh(orb_mesh *mesh, const orb_mesh_def *def, mesh_item *items) {
    size_t count = 0;
    for (size_t i = 0; i < mesh_def_corner_count(def) / 3; ++i) {
        const mesh_triangle triangle = mesh_def_triangle(def, i);
        if (triangle_has_area(&triangle)) {
            items[count++] = (mesh_item){triangle_box(&triangle), (uint32_t)i};
        }
    }
    if (count == 0) {
        return true;
    }
    if (!orb_mesh_build_tree(mesh, items, count)) {
        return false;
    }
    mesh->triangles = orb_allocate(&mesh->allocator, count, sizeof *mesh->triangles);
    if (!mesh->triangles) {
        return false;
    }
    mesh->triangle_count = count;
    for (size_t i = 0; i < count; ++i) {
        mesh->triangles[i] = mesh_def_triangle(def, items[i].source);
    }
    return true;
}

// Null if memory runs out.
static orb_mesh *build_mesh(const orb_mesh_def *def) {
    orb_mesh *mesh = orb_allocate(&def->allocator, 1, sizeof *mesh);
    if (!mesh) {
        return NULL;
    }
    mesh->allocator = def->allocator;
    const size_t given = mesh_def_corner_count(def) / 3;
    mesh_item *items = orb_allocate(&def->allocator, given, sizeof *items);
    if (!items || !fill_mesh(mesh, def, items)) {
        orb_mesh_destroy(mesh);
        mesh = NULL;
    }
    orb_release(&def->allocator, items, given, sizeof *items);
    return mesh;
}

orb_status orb_mesh_create(const orb_mesh_def *def, orb_mesh **mesh, orb_mesh_fault *fault) {
    *mesh = NULL;
    orb_status status = check_mesh_layout(def, fault);
    if (status == ORB_OK) {
        status = check_mesh_arrays(def, fault);
    }
    if (status != ORB_OK) {
        return status;
    }
    *mesh = build_mesh(def);
    return *mesh ? ORB_OK
                 : refuse_mesh(fault, ORB_ERROR_OUT_OF_MEMORY, "allocator", 0, "ran out of memory");
}

void orb_mesh_destroy(orb_mesh *mesh) {
    if (!mesh) {
        return;
    }
    const orb_allocator allocator = mesh->allocator;
    orb_release(&allocator, mesh->triangles, mesh->triangle_count, sizeof *mesh->triangles);
    orb_release(&allocator, mesh->nodes, mesh->node_count, sizeof *mesh->nodes);
    orb_release(&allocator, mesh, 1, sizeof *mesh);
}

size_t orb_mesh_triangle_count(const orb_mesh *mesh) { return mesh ? mesh->triangle_count : 0; }
