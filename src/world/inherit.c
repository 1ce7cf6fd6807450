// What a rig is given when its camera takes over from another.
#include "world/run.h"

// Moves the view to where this camera would have to stand to face the same way. An orbit takes its
// angles from the view's position. Without this, a shoulder offset or an off-centre subject would
// turn the view at every change of camera.
static orb_view view_along_same_sight(const orb_run *run, orb_view view, orb_vec3 target) {
    const orb_node_record *node = run->node;
    const orb_camera_slot *slot = orb_node_slot(run->world, (uint32_t)(node - run->world->nodes));
    if (!slot) {
        return view;
    }
    const orb_vec3 place = orb_point_to_frame(slot->view.pose, slot->view.pivot.point);
    const float distance = orb_vec3_length(place);
    const bool faces_target = node->aim.valid && slot->view.pivot.valid &&
                              vec3_dot(place, run->step.axes->camera_forward) > distance / 2;
    if (faces_target &&
        (!view.pivot.valid || orb_vec3_distance(view.pivot.point, target) < distance / 2)) {
        view.pose.position = vec3_sub(target, orb_quat_rotate(view.pose.rotation, place));
    }
    return view;
}

bool orb_change_keeps_direction(const orb_world *world, const orb_channel *channel) {
    const orb_node_record *from = world_node(world, world_node_handle(world, channel->change.from));
    return from && orb_node_can_be_turned(world, from) &&
           orb_node_can_be_turned(world, &world->nodes[channel->change.to]) &&
           !orb_node_third_person(world, channel->change.to);
}

void orb_run_inherit(const orb_run *run, orb_component_record *record, const orb_reference *frame) {
    const bool has_look = record->role == orb_role_third_person;
    if (has_look ? !run->look : !run->inherited) {
        return;
    }
    const orb_channel *channel =
        has_look ? orb_record_channel(run->world, run->node->camera) : run->inherited;
    const orb_node_record *followed = targeted_node(run->world, record_target(run->node, record));
    // Give the rig its target as of the last step, when that view was made.
    orb_step then = run->step;
    orb_view view = has_look ? *run->look : channel->change.view;
    if (followed) {
        view = followed->jumped ? orb_teleport_view(&channel->warp, view) : view;
        then.target.pose =
            frame ? orb_pose_to_frame(frame->last_frame, followed->previous) : followed->previous;
    }
    view = frame ? orb_view_to_frame(frame->last_frame, view) : view;
    const orb_vec3 target = then.target.pose.position;
    if (!has_look && then.target.presence == ORB_PRESENCE_THERE) {
        // A glide carries the offset over from one subject to the other.
        if (channel->change.rule.pivot == ORB_PIVOT_GLIDE && view.pivot.valid) {
            view.pose.position = vec3_add(view.pose.position, vec3_sub(target, view.pivot.point));
            view.pivot.point = target;
        }
        if (record->type->turn && orb_change_keeps_direction(run->world, channel)) {
            view = view_along_same_sight(run, view, target);
        } else if (record->type->turn) {
            orb_record_reset(record);
        }
    }
    record->type->inherit(record->rig, &then, &view);
    // After a cut from another kind of camera, a lock-on snaps to its foe.
    if (has_look && !view.pivot.valid && channel->change.rule.time == 0) {
        orb_record_reset(record);
    }
}
