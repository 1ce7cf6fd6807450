// The reference frame in which a camera blends. A camera with no reference of its own, such as one
// parented to a car, uses the nearest ancestor that has a reference or is marked `is_frame`. Marked
// are the target of a reference, the subject of a node with a reference, and that subject's
// ancestors.
#include "world/world.h"

static const orb_reference *own_reference(const orb_node_record *node) {
    return node->is_output ? NULL : node_reference(node);
}

static void mark_subject(orb_world *world, const orb_node_record *node) {
    const orb_target *subject = orb_node_subject(world, node);
    for (uint32_t index = subject && targeted_node(world, subject) ? subject->node.index : 0;
         index != 0 && !world->nodes[index].is_frame; index = world->nodes[index].parent) {
        world->nodes[index].is_frame = true;
    }
}

void orb_world_mark_frames(orb_world *world) {
    orb_node_record *nodes = world->nodes;
    for (uint32_t i = 1; i < world->node_end; ++i) {
        nodes[i].is_frame = false;
    }
    // Mark the subjects first, since the climb from each stops at a node that is already marked.
    for (uint32_t i = 1; i < world->node_end; ++i) {
        if (node_reference(&nodes[i])) {
            mark_subject(world, &nodes[i]);
        }
    }
    for (uint32_t i = 1; i < world->node_end; ++i) {
        const orb_component_record *reference = nodes[i].reference;
        orb_node_record *target =
            reference ? targeted_node(world, record_target(&nodes[i], reference)) : NULL;
        if (target) {
            target->is_frame = true;
        }
    }
    // Parents come first in the order.
    for (uint32_t i = 0; i < world->order_count; ++i) {
        orb_node_record *node = &nodes[world->order[i]];
        const orb_node_record *parent = node->parent != 0 ? &nodes[node->parent] : NULL;
        const bool gives_frame = parent && (parent->is_frame || own_reference(parent));
        node->frame_node = gives_frame ? node->parent : parent ? parent->frame_node : 0;
    }
}

bool orb_camera_frame(const orb_world *world, const orb_node_record *node, orb_pose *frame,
                      orb_pose *last_frame) {
    if (!own_reference(node) && node->frame_node == 0) {
        return false;
    }
    const orb_node_record *at = own_reference(node) ? node : &world->nodes[node->frame_node];
    const orb_reference *reference = own_reference(at);
    *frame = reference ? reference->frame : node_pose(at);
    *last_frame = reference ? reference->last_frame : at->previous;
    return true;
}
