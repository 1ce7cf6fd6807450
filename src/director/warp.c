// Teleports. A warp carries all that the director remembers to the new place at once. Only the
// cameras' next views tell what they made of it: a chase camera turns with its subject, an orbit
// only moves, and a camera on a wall stays. The next step then takes back whatever did not happen.
#include "director/state.h"

static void warp_view(orb_view *view, const orb_teleport *teleport) {
    view->pose = teleport_pose(teleport, view->pose);
    view->pose.rotation = quat_ensure_unit(view->pose.rotation);
    if (view->pivot.valid) {
        view->pivot.point = teleport_point(teleport, view->pivot.point);
    }
}

void orb_views_carry(orb_director *director, const orb_teleport *teleport) {
    warp_view(&director->view, teleport);
    warp_view(&director->history.earliest, teleport);
    warp_view(&director->history.earlier, teleport);
    warp_view(&director->history.marked, teleport);
    if (director->has_frames) {
        director->up = quat_rotate(teleport->turn, orb_director_up(director));
    }
}

void orb_anchor_carry(orb_anchor *anchor, const orb_teleport *teleport) {
    anchor->point = teleport_point(teleport, anchor->point);
    anchor->velocity = quat_rotate(teleport->turn, anchor->velocity);
    anchor->earlier_velocity = quat_rotate(teleport->turn, anchor->earlier_velocity);
}

void orb_blend_carry(orb_running_blend *blend, orb_quat turn) {
    warp_view(&blend->snapshot, &(orb_teleport){.turn = turn});
    blend->momentum.velocity = quat_rotate(turn, blend->momentum.velocity);
    blend->up = quat_rotate(turn, blend->up);
    blend->swing = quat_rotate(turn, blend->swing);
    orb_path_rotate(blend, turn);
}

// Changes nothing if any point that it remembers would overflow.
static orb_status warp_memory(orb_director *director, const orb_teleport *teleport) {
    orb_director next = *director;
    orb_views_carry(&next, teleport);
    orb_anchor_carry(&next.live_anchor, teleport);
    orb_anchor_carry(&next.carrier, teleport);
    // A camera that did not go along would seem to have flown back, so measure nothing across this.
    next.history.has_mark = false;
    orb_blend_carry(&next.blend, teleport->turn);
    if (!next.warped) {
        next.warp_from = teleport->from;
        next.warp_to = (orb_pose){teleport->from, quat_identity()};
    }
    next.warp_to = teleport_pose(teleport, next.warp_to);
    next.warped = true;
    if (orb_table_check(orb_director_state_table(), &next, NULL) != ORB_OK) {
        return ORB_ERROR_NOT_FINITE;
    }
    if (director->has_view) {
        *director = next;
    }
    return ORB_OK;
}

orb_status orb_director_warp(orb_director *director, orb_pose from, orb_pose to) {
    orb_teleport teleport;
    const orb_status status = orb_teleport_between(from, to, &teleport);
    return status == ORB_OK ? warp_memory(director, &teleport) : status;
}

void orb_director_camera_warped(orb_director *director, int32_t camera, orb_pose from,
                                orb_pose to) {
    ORB_ASSERT(director_camera(director, camera));
    director_camera(director, camera)->warped = true;
    if (camera == director->live && !director->live_removed) {
        orb_director_warp(director, from, to);
    }
}

// What a camera made of the teleport.
typedef enum warp_outcome { warp_stayed, warp_moved, warp_turned, warp_unknown } warp_outcome;

static warp_outcome warp_outcome_of(const orb_director *director, const orb_anchor *anchor,
                                    const orb_teleport *teleport, float dt) {
    const orb_camera_slot *slot = director_camera(director, anchor->camera);
    if (!slot || !slot->refreshed || slot->jumped || !anchor->has_pose) {
        return warp_unknown;
    }
    const orb_pose now = slot->view.pose;
    const orb_pose carried = teleport_pose(teleport, anchor->pose);
    const orb_vec3 jump = vec3_sub(teleport->to, teleport->from);
    const orb_vec3 stride = vec3_scale(anchor->velocity, dt);
    const orb_vec3 stride_before = quat_rotate(quat_inverse(teleport->turn), stride);
    const float if_left =
        float_min(vec3_distance(now.position, anchor->pose.position),
                  vec3_distance(now.position, vec3_add(anchor->pose.position, stride_before)));
    const orb_vec3 start = vec3_sub(now.position, stride);
    const float if_moved = vec3_distance(start, vec3_add(anchor->pose.position, jump));
    const float if_carried = vec3_distance(start, carried.position);
    // A jump that is lost in one step's travel leaves nothing behind.
    const bool is_short =
        vec3_length(jump) <= 2 * vec3_length(stride) + radius_of(&slot->view) / 4 &&
        slot->view.pivot.valid;
    if (!is_short && float_min(if_moved, if_carried) > float_min(if_left, vec3_length(jump) / 2)) {
        return warp_stayed;
    }
    return orb_quat_angle_between(now.rotation, carried.rotation) <
                   orb_quat_angle_between(now.rotation, anchor->pose.rotation)
               ? warp_turned
               : warp_moved;
}

// Whether the live camera, though it stayed, has turned to the new place.
static bool warp_turned_live_camera(const orb_director *director, const orb_teleport *teleport) {
    const float one_step_of_turning = orb_radians(5);
    const orb_anchor *anchor = &director->live_anchor;
    const orb_view *view = &director_camera(director, anchor->camera)->view;
    return orb_quat_angle_between(view->pose.rotation, anchor->pose.rotation) >
               one_step_of_turning ||
           (view->pivot.valid && vec3_distance(view->pivot.point, anchor->point) <
                                     vec3_distance(teleport->from, teleport->to) / 2);
}

// Whether one end of the blend turned and the other did not. The teleport itself may not tell: it
// is that of the live camera's subject, such as a boom, which need not turn with the hero.
static bool warp_turned_ends_apart(const orb_director *director) {
    const orb_anchor *from = &director->carrier;
    const orb_anchor *to = &director->live_anchor;
    const orb_quat a = director_camera(director, from->camera)->view.pose.rotation;
    const orb_quat b = director_camera(director, to->camera)->view.pose.rotation;
    return orb_quat_angle_between(quat_mul(quat_inverse(from->pose.rotation), to->pose.rotation),
                                  quat_mul(quat_inverse(a), b)) > orb_radians(30);
}

void orb_director_settle_warp(orb_director *director, float dt) {
    const orb_teleport teleport = {director->warp_from, director->warp_to.position,
                                   orb_quat_normalize(director->warp_to.rotation)};
    const warp_outcome live = warp_outcome_of(director, &director->live_anchor, &teleport, dt);
    warp_outcome outgoing = warp_outcome_of(director, &director->carrier, &teleport, dt);
    if (live == warp_unknown) {
        return;
    }
    const bool turned_apart =
        outgoing != warp_unknown && (live != outgoing || warp_turned_ends_apart(director));
    outgoing = outgoing == warp_unknown ? live : outgoing;
    if ((live == warp_stayed) != (outgoing == warp_stayed)) {
        // There is no good way between two places that have parted. If the live camera has seen
        // nothing of it, the blend goes on from what is on screen.
        if (live != warp_stayed || warp_turned_live_camera(director, &teleport)) {
            director->cuts_next = true;
            return;
        }
        director_camera(director, director->carrier.camera)->jumped = true;
    } else if (turned_apart && !director->blend.from_snapshot) {
        orb_path_forget(&director->blend);
    }
    if (live != warp_turned) {
        const orb_vec3 place = live == warp_stayed ? teleport.from : teleport.to;
        warp_memory(director, &(orb_teleport){teleport.to, place, quat_inverse(teleport.turn)});
    }
}

// How far the camera's subject is from where it was, or from where it was heading if that is
// nearer.
static orb_vec3 warp_leap_of(const orb_director *director, const orb_anchor *anchor, float dt) {
    const orb_camera_slot *slot = director_camera(director, anchor->camera);
    if (!slot || !slot->refreshed || slot->jumped || !slot->view.pivot.valid || !anchor->has_pose ||
        (!anchor->has_velocity && dt > 0)) {
        return vec3_zero();
    }
    const orb_vec3 moved = vec3_sub(slot->view.pivot.point, anchor->point);
    const orb_vec3 surprise = vec3_add_scaled(moved, anchor->velocity, -dt);
    return vec3_dot_double(surprise, surprise) < vec3_dot_double(moved, moved) ? surprise : moved;
}

static float warp_radius_of(const orb_anchor *anchor) {
    return anchor->has_pose ? vec3_distance(anchor->pose.position, anchor->point) : 0;
}

void orb_director_notice_leaps(orb_director *director, float dt) {
    const orb_vec3 live = warp_leap_of(director, &director->live_anchor, dt);
    const orb_vec3 outgoing = warp_leap_of(director, &director->carrier, dt);
    if (vec3_equal(live, outgoing)) {
        return; // as with one subject
    }
    // No change of speed parts two subjects by this share of the cameras' distance in one step.
    const float share = 0.25F + 15 * dt;
    const float least = share * float_max(float_max(warp_radius_of(&director->live_anchor),
                                                    warp_radius_of(&director->carrier)),
                                          radius_of(&director->view));
    if (!(vec3_distance(live, outgoing) > least)) {
        return;
    }
    if (vec3_length(live) > least / 2) {
        director->cuts_next = true;
    } else if (!vec3_is_zero(outgoing)) {
        director_camera(director, director->carrier.camera)->jumped = true;
    }
}
