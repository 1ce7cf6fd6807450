// Teleports. Before any time passes, each rig that follows a teleported node is given that node's
// rigid motion, and moves its own node to match. That motion is passed on in turn to the node's
// followers, and for a camera to its director. So nothing has to guess whether a move was a
// teleport.
#include "world/run.h"

// Sets `jolted` if the node depends on a teleported one, even indirectly. Returns whether it does
// so directly.
static bool depends_on_a_jump(const orb_world *world, orb_node_record *node) {
    bool directly = false;
    orb_link_cursor cursor = first_link(node);
    for (uint32_t other; (other = orb_next_dependency(world, &cursor)) != 0;) {
        directly = directly || world->nodes[other].jumped;
        node->jolted = node->jolted || directly || world->nodes[other].jolted;
    }
    return directly;
}

static bool target_jumped(const orb_world *world, const orb_target *target) {
    const orb_node_record *node = targeted_node(world, target);
    return node && node->jumped;
}

// For a group: whether every member that is still enabled has teleported.
static bool all_members_jumped(const orb_world *world, const orb_component_record *record) {
    bool any = false;
    for (uint32_t link = 1; link <= record->extra_count; ++link) {
        const orb_target *member = orb_record_link(record, link);
        const orb_node_record *node = targeted_node(world, member);
        const bool is_lost = member->kind == ORB_TARGET_NODE && !(node && node->active);
        if (!is_lost && !target_jumped(world, member)) {
            return false;
        }
        any = any || !is_lost;
    }
    return any;
}

// A pan-tilt has no target. It turns through a portal with the node's subject, or else its parent.
static orb_target carrier_of_angles(const orb_world *world, const orb_node_record *node) {
    const orb_target *subject = orb_node_subject(world, node);
    if (subject) {
        return *subject;
    }
    return node->parent != 0 ? orb_target_node(world_node_handle(world, node->parent))
                             : orb_target_nothing();
}

// Tells the rig if its target teleported in the rig's own space. That includes a target left behind
// by a reference frame that teleports. Returns whether the node goes along.
static bool warp_rig(orb_world *world, const orb_node_record *node, orb_component_record *record,
                     bool frame_jumped) {
    const orb_component_type *type = record->type;
    const orb_target *target = record_target(node, record);
    const bool is_carried = type->turn && target->kind == ORB_TARGET_NOTHING;
    const orb_target carrier = is_carried ? carrier_of_angles(world, node) : *target;
    const bool drives = writes_transform(type) && is_driven_by_rigs(node) && !is_carried;
    target = &carrier;
    orb_target_motion motion;
    if (!orb_target_find(world, target, &motion)) {
        const bool goes_along =
            drives && target->kind == ORB_TARGET_NOTHING && all_members_jumped(world, record);
        if (goes_along && type->warp) {
            type->warp(record->rig, node->previous, node->previous);
        }
        return goes_along;
    }
    if (node->new_targets & new_target_bit(type->stage, 0)) {
        return false;
    }
    const orb_reference *frame = orb_record_reference(world, record);
    if (frame) {
        motion = (orb_target_motion){orb_pose_to_frame(frame->last_frame, motion.before),
                                     orb_pose_to_frame(frame->frame, motion.now)};
    }
    if (frame && target->kind != ORB_TARGET_NODE) {
        motion.before.rotation = motion.now.rotation = quat_identity();
    }
    // After orb_world_reset, angles start as the game has set them.
    if (type->warp && world->stepped && (target_jumped(world, target) || (frame && frame_jumped))) {
        type->warp(record->rig, motion.before, motion.now);
    }
    return drives && target_jumped(world, target);
}

// Returns whether the node goes along.
static bool warp_rigs(orb_world *world, const orb_node_record *node) {
    const bool frame_jumped =
        node_reference(node) && target_jumped(world, record_target(node, node->reference));
    bool goes_along = frame_jumped && is_driven_by_rigs(node);
    for (orb_component_record *record = node->components; record; record = record->next) {
        if (orb_record_is_running(world, record)) {
            goes_along = warp_rig(world, node, record, frame_jumped) || goes_along;
        } else if (record->type->turn) {
            warp_rig(world, node, record, frame_jumped); // a sleeping camera's yaw must turn too
        }
    }
    return goes_along;
}

// Collision or a confiner with no target of its own teleports with its node.
static void warp_finishers(const orb_node_record *node) {
    for (orb_component_record *record = node->components; record; record = record->next) {
        if (record->type->warp && !writes_transform(record->type) &&
            record_target(node, record)->kind == ORB_TARGET_NOTHING) {
            record->type->warp(record->rig, node->previous, node_pose(node));
        }
    }
}

static void warp_camera(orb_world *world, uint32_t index) {
    const orb_node_record *node = &world->nodes[index];
    if (!node->camera || !node->active || node->asleep) {
        return;
    }
    orb_channel *channel = orb_record_channel(world, node->camera);
    const orb_teleport motion = orb_camera_warp(&channel->director, orb_node_slot(world, index));
    channel->warp = channel->director.live == (int32_t)index ? motion : channel->warp;
}

static void carry_node(orb_world *world, uint32_t index) {
    orb_node_record *node = &world->nodes[index];
    const orb_transform moved_to = node->local;
    // Set aside the node's ordinary moves, which belong to the step itself.
    if (node->moved) {
        node->local.position = node->pose_after_teleport.position;
        node->local.rotation = orb_quat_ensure_unit(node->pose_after_teleport.rotation);
    }
    orb_node_place(world, index);
    node->jumped = warp_rigs(world, node) || node->teleported ||
                   (node->parent != 0 && world->nodes[node->parent].jumped);
    const orb_pose wish = local_pose(node);
    const orb_pivot pivot = node->pivot;
    orb_node_wish(world, index, no_time);
    // A reference frame that only gives a camera its up may teleport without moving that camera.
    node->jumped = node->jumped &&
                   (node->teleported || node->parent != 0 || !pose_equal(wish, local_pose(node)) ||
                    !vec3_equal(pivot.point, node->pivot.point));
    if (node->jumped) {
        warp_finishers(node);
        warp_camera(world, index);
    }
    if (!finishes_with_channel(world, index)) {
        orb_node_finish(world, index, no_time, true);
    }
    node->local = node->moved ? moved_to : node->local;
    node->wished = false;
}

void orb_world_carry_teleports(orb_world *world) {
    for (uint32_t i = 0; i < world->order_count; ++i) {
        const uint32_t index = world->order[i];
        orb_node_record *node = &world->nodes[index];
        if (!node->placed) {
            orb_node_place(world, index);
        }
        node->previous = node_pose(node);
        if (node->placed && (depends_on_a_jump(world, node) || node->teleported)) {
            carry_node(world, index);
        }
    }
}
