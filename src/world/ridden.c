// The frame in which a camera blends when it has no reference, but rides on a node in a frame.
#include "world/frame.h"

static void mark_subjects(orb_world *world, const orb_node_record *node) {
    for (const orb_component_record *record = node->components; record; record = record->next) {
        const bool has_subject =
            writes_transform(record->type) && targeted_node(world, &record->target);
        for (uint32_t index = has_subject ? record->target.node.index : 0;
             index != 0 && !world->nodes[index].is_frame; index = world->nodes[index].parent) {
            world->nodes[index].is_frame = true;
        }
    }
}

void orb_framed_mark_targets(orb_world *world) {
    orb_node_record *nodes = world->nodes;
    for (uint32_t i = 1; i < world->node_end; ++i) {
        nodes[i].is_frame = false;
    }
    // The subjects come first, since the way up from one stops at a node that is marked.
    for (uint32_t i = 1; i < world->node_end; ++i) {
        if (nodes[i].alive && node_reference(&nodes[i])) {
            mark_subjects(world, &nodes[i]);
        }
    }
    for (uint32_t i = 1; i < world->node_end; ++i) {
        const orb_component_record *reference = nodes[i].alive ? node_reference(&nodes[i]) : NULL;
        orb_node_record *target = reference ? targeted_node(world, &reference->target) : NULL;
        if (target) {
            target->is_frame = true;
        }
    }
    world->frames_stale = false;
}

bool orb_framed_find_ridden(orb_framed_run *run, orb_world *world, const orb_node_record *node) {
    for (uint32_t index = node->parent; index != 0; index = world->nodes[index].parent) {
        const orb_node_record *ancestor = &world->nodes[index];
        orb_component_record *reference = ancestor->is_output ? NULL : node_reference(ancestor);
        if (reference) {
            orb_framed_open(run, world, reference);
            const orb_node_record *target = targeted_node(world, &reference->target);
            run->jumped = target && target->jumped;
            run->start = ancestor->jumped ? run->rig.frame : run->start;
            return true;
        }
        if (ancestor->is_frame) {
            run->rig = (orb_reference){
                .frame = node_pose(ancestor), .last_frame = ancestor->previous, .started = true};
            run->start = node_start(ancestor);
            run->jumped = ancestor->jumped;
            return true;
        }
    }
    return false;
}
