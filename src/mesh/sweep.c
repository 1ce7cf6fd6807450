// Takes one cast down a mesh's tree, nearest box first.
#include "mesh/mesh.h"

#include "mesh/boxes.h"
#include "mesh/triangle.h"

typedef struct sweep_visit {
    uint32_t child;
    float entry;
} sweep_visit;

enum { SWEEP_MAX_WAITING = (MESH_WIDTH - 1) * MESH_MAX_DEPTH + 1 };

// Adds the children that were met, with the nearest on top, and returns how many now wait.
static inline size_t sweep_push(sweep_visit *waiting, size_t count, const mesh_node *node,
                                unsigned met, const float entries[MESH_WIDTH]) {
    for (const size_t first = count; met != 0; met &= met - 1) {
        ORB_ASSERT(count < SWEEP_MAX_WAITING);
        const int slot = box_first_met(met);
        size_t place = count++;
        for (; place > first && waiting[place - 1].entry < entries[slot]; --place) {
            waiting[place] = waiting[place - 1];
        }
        waiting[place] = (sweep_visit){node->children[slot], entries[slot]};
    }
    return count;
}

double orb_mesh_sweep(const orb_mesh *mesh, const mesh_sweep *sweep, double limit) {
    const bool is_ray = sweep->radius == 0;
    ray_shear shear = {0};
    if (mesh->node_count == 0 || (is_ray && !ray_find_shear(sweep, &shear))) {
        return limit;
    }
    const box_probe probe = box_probe_of(sweep);
    float box_limit = (float)limit;
    sweep_visit waiting[SWEEP_MAX_WAITING];
    waiting[0] = (sweep_visit){0, 0};
    for (size_t count = 1; count > 0;) {
        const sweep_visit visit = waiting[--count];
        if (visit.entry > box_limit) {
            continue;
        }
        if (!(visit.child & MESH_TRIANGLE_BIT)) {
            const mesh_node *node = &mesh->nodes[visit.child];
            float entries[MESH_WIDTH];
            const unsigned met = box_probe_test(&probe, node, box_limit, entries);
            count = sweep_push(waiting, count, node, met, entries);
            continue;
        }
        const mesh_triangle *triangle = &mesh->triangles[visit.child & ~MESH_TRIANGLE_BIT];
        limit = is_ray ? ray_meets_triangle(sweep, &shear, triangle, limit)
                       : sphere_meets_triangle(sweep, triangle, limit);
        if (limit == 0) {
            break;
        }
        box_limit = (float)limit;
    }
    return limit;
}
