// Cameras' anchors, and what moves them: reference frames, teleports and shifts of the origin.
#include "director/state.h"

#include "reflect/points.h"

orb_pose orb_camera_anchor(const orb_director *director, const orb_camera_slot *slot) {
    const orb_quat twist =
        slot->twist == 0 ? quat_identity()
                         : orb_quat_about(orb_axes_yaw_axis(&director->axes), (double)slot->twist);
    return (orb_pose){pivot_or_eye(&slot->view),
                      orb_quat_ensure_unit(orb_quat_mul(slot->frame, twist))};
}

orb_level_view orb_camera_level_view(const orb_director *director, const orb_camera_slot *slot) {
    return (orb_level_view){slot->view, orb_quat_rotate(slot->frame, director->axes.up)};
}

void orb_camera_change_anchor(orb_camera_slot *slot) {
    slot->restarted = true;
    slot->trail = (orb_trail){0};
}

void orb_camera_start_from(const orb_director *director, orb_camera_slot *slot, orb_vec3 pivot,
                           orb_quat frame) {
    const orb_quat twist =
        orb_quat_mul(quat_inverse(slot->frame), orb_camera_anchor(director, slot).rotation);
    slot->last_pose = slot->view.pose;
    slot->trail = (orb_trail){.last = {pivot, orb_quat_mul(frame, twist)}, .has_last = true};
}

orb_level_view orb_view_to_anchor(orb_pose anchor, const orb_level_view *view) {
    return (orb_level_view){orb_view_to_frame(anchor, view->view),
                            orb_quat_rotate(quat_inverse(anchor.rotation), view->up)};
}

orb_level_view orb_view_from_anchor(orb_pose anchor, const orb_level_view *view) {
    return (orb_level_view){orb_view_from_frame(anchor, view->view),
                            orb_quat_rotate(anchor.rotation, view->up)};
}

// ---- Reference frames ----

// Only the rotation is kept, since the anchor already moves with the camera's subject.
orb_status orb_director_set_frame(orb_director *director, int32_t camera, const orb_pose *frame) {
    orb_camera_slot *slot = director_camera(director, camera);
    if (!slot) {
        return ORB_ERROR_NOT_FOUND;
    }
    if (frame && (!pose_is_finite(*frame) || quat_is_zero(frame->rotation))) {
        return pose_is_finite(*frame) ? ORB_ERROR_DEGENERATE : ORB_ERROR_NOT_FINITE;
    }
    if (slot->has_frame != (frame != NULL)) {
        orb_camera_change_anchor(slot);
    }
    slot->has_frame = frame != NULL;
    slot->frame = frame ? orb_quat_ensure_unit(frame->rotation) : quat_identity();
    return ORB_OK;
}

orb_vec3 orb_director_up(const orb_director *director) {
    const orb_vec3 up = director->shown.up;
    return vec3_is_zero(up) ? director->axes.up : orb_vec3_normalize(up);
}

orb_axes orb_director_axes(const orb_director *director) {
    return orb_axes_tipped(&director->axes, director->shown.up);
}

// ---- Teleports ----

// A teleport may turn one camera with its subject and leave another's heading alone. So the anchor
// is turned by the yaw that this camera gained within its reference frame.
orb_teleport orb_camera_warp(const orb_director *director, orb_camera_slot *slot) {
    orb_teleport motion = {.turn = quat_identity()};
    slot->warped = true;
    if (!slot->trail.has_last) {
        return motion;
    }
    const orb_pose before = slot->trail.last;
    const orb_pose untwisted = orb_camera_anchor(director, slot);
    const float yaw = orb_level_yaw_between(orb_pose_to_frame(before, slot->last_pose).rotation,
                                            orb_pose_to_frame(untwisted, slot->view.pose).rotation,
                                            orb_axes_yaw_axis(&director->axes));
    slot->twist = orb_angle_wrap(slot->twist + yaw);
    orb_teleport_between(before, orb_camera_anchor(director, slot), &motion);
    return motion;
}

orb_status orb_director_warp(orb_director *director, orb_pose from, orb_pose to) {
    orb_teleport teleport;
    const orb_status status = orb_teleport_between(from, to, &teleport);
    if (status != ORB_OK) {
        return status;
    }
    if (!vec3_is_finite(orb_teleport_point(&teleport, pivot_or_eye(&director->shown.view)))) {
        return ORB_ERROR_NOT_FINITE;
    }
    // Combine several teleports in one step into one.
    director->warp_to = director->warped ? orb_teleport_pose(&teleport, director->warp_to) : to;
    director->warp_from = director->warped ? director->warp_from : from;
    director->warped = true;
    return ORB_OK;
}

// orb_director_warp names no camera, so apply it to those whose anchors are now nearer to where the
// teleport would put them than to where they were.
void orb_director_pass_on_warp(orb_director *director) {
    orb_teleport teleport;
    if (!director->warped ||
        orb_teleport_between(director->warp_from, director->warp_to, &teleport) != ORB_OK) {
        return;
    }
    for (uint32_t i = 0; i < director->cameras.count; ++i) {
        orb_camera_slot *slot = orb_slots_at(&director->cameras, i);
        const orb_vec3 before = slot->trail.has_last ? slot->trail.last.position : teleport.from;
        const orb_vec3 now = pivot_or_eye(&slot->view);
        if (orb_vec3_distance(now, orb_teleport_point(&teleport, before)) <=
            orb_vec3_distance(now, before)) {
            orb_camera_warp(director, slot);
        }
    }
}

// ---- Shifts ----

static bool director_can_shift(const orb_director *director, orb_vec3 by) {
    bool fits = orb_points_can_shift(orb_director_state_table(), director, orb_points_all, by);
    for (uint32_t i = 0; fits && i < director->cameras.count; ++i) {
        fits = orb_points_can_shift(orb_camera_slot_state_table(),
                                    orb_slots_at(&director->cameras, i), orb_points_all, by);
    }
    return fits;
}

orb_status orb_director_shift(orb_director *director, orb_vec3 by) {
    if (!director_can_shift(director, by)) {
        return ORB_ERROR_NOT_FINITE;
    }
    orb_points_shift(orb_director_state_table(), director, orb_points_all, by);
    for (uint32_t i = 0; i < director->cameras.count; ++i) {
        orb_points_shift(orb_camera_slot_state_table(), orb_slots_at(&director->cameras, i),
                         orb_points_all, by);
    }
    director->warp_from.position = vec3_add(director->warp_from.position, by);
    director->warp_to.position = vec3_add(director->warp_to.position, by);
    return ORB_OK;
}
