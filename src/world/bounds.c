// The box that a node's model fills.
#include "world/world.h"

orb_status orb_box_check(orb_box box) {
    if (!vec3_is_finite(box.min) || !vec3_is_finite(box.max)) {
        return ORB_ERROR_NOT_FINITE;
    }
    return box.min.x <= box.max.x && box.min.y <= box.max.y && box.min.z <= box.max.z
               ? ORB_OK
               : ORB_ERROR_OUT_OF_RANGE;
}

orb_status orb_node_set_bounds(orb_world *world, orb_node node, orb_box bounds) {
    orb_node_record *record = world_node(world, node);
    orb_status status = check_change(world, record);
    status = status == ORB_OK ? orb_box_check(bounds) : status;
    if (status == ORB_OK) {
        record->bounds = bounds;
        record->has_bounds = !box_is_zero(bounds);
        world->edited = true;
    }
    return status;
}

void orb_node_measure(const orb_node_record *node, orb_step_target *target) {
    const orb_quat undo = quat_inverse(node->rotation);
    orb_box *box = &target->bounds;
    for (unsigned i = 0; i < ORB_BOX_CORNERS; ++i) {
        const orb_vec3 offset = affine_direction(&node->matrix, box_corner(node->bounds, i));
        const orb_vec3 corner = orb_quat_rotate(undo, offset);
        *box = i == 0 ? (orb_box){corner, corner} : box_including(*box, corner);
        target->radius = float_max(target->radius, orb_vec3_length(offset));
    }
}

orb_status orb_node_get_corners(const orb_world *world, orb_node node,
                                orb_vec3 corners[ORB_BOX_CORNERS]) {
    const orb_node_record *record = world_node(world, node);
    if (!record || !record->has_bounds || !record->placed) {
        return record ? ORB_ERROR_NOT_FOUND : ORB_ERROR_STALE_HANDLE;
    }
    orb_vec3 found[ORB_BOX_CORNERS];
    for (unsigned i = 0; i < ORB_BOX_CORNERS; ++i) {
        found[i] = affine_point(&record->matrix, box_corner(record->bounds, i));
        if (!vec3_is_finite(found[i])) {
            return ORB_ERROR_NOT_FINITE;
        }
    }
    for (unsigned i = 0; i < ORB_BOX_CORNERS; ++i) {
        corners[i] = found[i];
    }
    return ORB_OK;
}
