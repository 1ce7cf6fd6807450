// Cameras in moving frames.
//
// All that a director remembers is in the world. Each step begins by carrying it along with the
// frame that it belongs to, so that the frame's own motion is never taken for the view's. A blend
// then goes about an up that swings from the outgoing camera's to the incoming one's.
#include "director/state.h"

#include "math/frame.h"
#include "reflect/points.h"

// ---- Shifts ----

bool orb_director_can_shift(const orb_director *director, orb_vec3 by) {
    bool fits = orb_points_can_shift(orb_director_state_table(), director, orb_points_all, by);
    for (uint32_t i = 0; fits && i < director->cameras.count; ++i) {
        fits = orb_points_can_shift(orb_camera_slot_state_table(),
                                    orb_slots_at(&director->cameras, i), orb_points_all, by);
    }
    return fits;
}

orb_status orb_director_shift(orb_director *director, orb_vec3 by) {
    if (!orb_director_can_shift(director, by)) {
        return ORB_ERROR_NOT_FINITE;
    }
    const orb_view snapshot = director->blend.snapshot; // which is measured from its carrier
    orb_points_shift(orb_director_state_table(), director, orb_points_all, by);
    director->blend.snapshot = snapshot;
    for (uint32_t i = 0; i < director->cameras.count; ++i) {
        orb_points_shift(orb_camera_slot_state_table(), orb_slots_at(&director->cameras, i),
                         orb_points_all, by);
    }
    return ORB_OK;
}

// ---- A camera's frame ----

static bool has_frame(const orb_camera_slot *slot) { return !quat_is_zero(slot->frame.rotation); }

orb_status orb_director_set_frame(orb_director *director, int32_t camera, const orb_pose *frame) {
    orb_camera_slot *slot = director_camera(director, camera);
    if (!slot) {
        return ORB_ERROR_NOT_FOUND;
    }
    if (frame && (!pose_is_finite(*frame) || quat_is_zero(frame->rotation))) {
        return pose_is_finite(*frame) ? ORB_ERROR_DEGENERATE : ORB_ERROR_NOT_FINITE;
    }
    const bool had_frame = has_frame(slot);
    slot->frame =
        frame ? (orb_pose){frame->position, quat_ensure_unit(frame->rotation)} : (orb_pose){0};
    if (had_frame != has_frame(slot)) {
        slot->last_frame = slot->frame;
        slot->jumped = true;
    }
    director->has_frames = director->has_frames || frame;
    return ORB_OK;
}

void orb_director_move_frame(orb_director *director, int32_t camera, orb_pose from, orb_pose to) {
    orb_camera_slot *slot = director_camera(director, camera);
    ORB_ASSERT(slot);
    const orb_pose earlier =
        pose_equal(slot->last_frame, slot->frame)
            ? from
            : pose_from_frame(slot->last_frame,
                              pose_to_frame(slot->frame, from)); // the motion so far, to `from`
    if (orb_director_set_frame(director, camera, &to) == ORB_OK) {
        slot->last_frame = pose_is_finite(earlier) ? earlier : to;
    }
}

static orb_vec3 up_of_frame(const orb_director *director, orb_pose frame) {
    return quat_is_zero(frame.rotation)
               ? director->axes.up
               : vec3_normalize(quat_rotate(frame.rotation, director->axes.up));
}

// Zero stands for the axes' own.
static orb_vec3 up_or_upright(const orb_director *director, orb_vec3 up) {
    return vec3_is_zero(up) ? director->axes.up : vec3_normalize(up);
}

orb_vec3 orb_director_up(const orb_director *director) {
    return up_or_upright(director, director->up);
}

orb_axes orb_director_axes(const orb_director *director) {
    if (vec3_is_zero(director->up) || vec3_equal(director->up, director->axes.up)) {
        return director->axes;
    }
    orb_axes axes = director->axes;
    const orb_quat tilt = orb_quat_between(axes.up, orb_director_up(director), axes.right);
    axes.right = quat_rotate(tilt, axes.right);
    axes.forward = quat_rotate(tilt, axes.forward);
    axes.up = orb_director_up(director);
    return axes;
}

static orb_teleport motion_of_frame(const orb_camera_slot *slot) {
    orb_teleport motion = {.turn = quat_identity()};
    if (has_frame(slot) && !pose_equal(slot->last_frame, slot->frame)) {
        orb_teleport_between(slot->last_frame, slot->frame, &motion);
    }
    return motion;
}

static orb_vec3 stride_at(const orb_teleport *motion, orb_vec3 point) {
    const orb_vec3 arm = vec3_sub(point, motion->from);
    return vec3_add(vec3_sub(motion->to, motion->from),
                    vec3_sub(quat_rotate(motion->turn, arm), arm));
}

orb_teleport orb_director_frame_motion(const orb_director *director, int32_t camera) {
    const orb_camera_slot *slot = director_camera(director, camera);
    return slot ? motion_of_frame(slot) : (orb_teleport){.turn = quat_identity()};
}

// ---- Carrying the memory ----

// How the anchor's frame moves in this step. Once its camera is gone, that is as the incoming
// camera's does, if the two seem to be one frame. Otherwise the frame coasts.
static orb_teleport motion_of_anchor(const orb_director *director, const orb_anchor *anchor,
                                     const orb_camera_slot *incoming, float dt) {
    if (director_carries_on(director, anchor->camera)) {
        return motion_of_frame(director_camera(director, anchor->camera));
    }
    const float same_within = 0.002F;
    const orb_teleport motion = motion_of_frame(incoming);
    const orb_vec3 stride = vec3_scale(anchor->drift, dt);
    const float range = director->view.pivot.valid ? radius_of(&director->view) : 0;
    const bool is_same = vec3_distance(stride_at(&motion, anchor->point), stride) <=
                             vec3_length(stride) / 2 + same_within * range &&
                         vec3_distance(up_of_frame(director, incoming->last_frame),
                                       up_or_upright(director, anchor->up)) <= same_within;
    return is_same ? motion : (orb_teleport){.to = stride, .turn = quat_identity()};
}

static bool motion_is_none(const orb_teleport *motion) {
    return vec3_equal(motion->from, motion->to) && vec3_is_zero(quat_vector(motion->turn));
}

static void carry_anchor(const orb_director *director, orb_anchor *anchor,
                         const orb_teleport *motion, float dt) {
    const orb_vec3 drift = vec3_scale(stride_at(motion, anchor->point), dt > 0 ? 1 / dt : 0);
    anchor->drift = dt > 0 && !director->warped ? drift : anchor->drift;
    if (!motion_is_none(motion)) {
        orb_anchor_carry(anchor, motion);
        anchor->marked = teleport_point(motion, anchor->marked);
        anchor->pose = teleport_pose(motion, anchor->pose);
        anchor->up = quat_rotate(motion->turn, up_or_upright(director, anchor->up));
    }
}

// For a history that passes from one frame to another: what was still in the first is moving.
static void add_to_past_velocity(orb_view_history *history, orb_vec3 velocity) {
    orb_view *const views[] = {&history->earlier, &history->earliest};
    const float ages[] = {history->span, history->span + history->earlier_span};
    for (size_t i = 0; i < ORB_COUNT(views); ++i) {
        views[i]->pose.position = vec3_add_scaled(views[i]->pose.position, velocity, -ages[i]);
        views[i]->pivot.point = vec3_add_scaled(views[i]->pivot.point, velocity, -ages[i]);
    }
}

// What is on screen rides with the frame that a snapshot of it would ride with.
static void carry_memory(orb_director *director, const orb_teleport *live,
                         const orb_teleport *outgoing, float dt) {
    const bool rode_with_live = director->live_anchor.has_velocity;
    const bool rides_with_live =
        rode_with_live && director_carries_on(director, director->live_anchor.camera);
    if (rode_with_live && !rides_with_live && dt > 0) {
        const orb_vec3 point = director->live_anchor.point;
        const orb_vec3 slip = vec3_sub(stride_at(live, point), stride_at(outgoing, point));
        add_to_past_velocity(&director->history, vec3_scale(slip, 1 / dt));
    }
    const orb_teleport *shown = rides_with_live ? live : outgoing;
    if (!motion_is_none(shown)) {
        orb_views_carry(director, shown);
    }
    orb_running_blend *blend = &director->blend;
    if (!motion_is_none(outgoing) && blend->running) {
        blend->up = up_or_upright(director, blend->up);
        orb_blend_carry(blend, outgoing->turn);
    }
    carry_anchor(director, &director->live_anchor, live, dt);
    carry_anchor(director, &director->carrier, outgoing, dt);
}

// A warp has already moved the memory, by the whole jump. Only what the frame's own motion leaves
// of that jump is one.
static void carry_warped_memory(orb_director *director, const orb_teleport *live,
                                const orb_teleport *outgoing, float dt) {
    const orb_pose to = {director->warp_to.position,
                         orb_quat_normalize(director->warp_to.rotation)};
    const orb_pose from = {director->warp_from, quat_identity()};
    orb_director_warp(director, to, from);
    // As with a subject, there is no good way between two frames that have parted.
    const float parted =
        vec3_distance(stride_at(live, from.position), stride_at(outgoing, from.position));
    director->cuts_next =
        director->cuts_next || parted > vec3_distance(from.position, to.position) / 2;
    carry_memory(director, live, outgoing, dt);
    const orb_pose carried = teleport_pose(live, from);
    director->warp_from = carried.position;
    director->warp_to = (orb_pose){carried.position, quat_identity()};
    orb_director_warp(director, carried, to);
}

void orb_director_follow_frames(orb_director *director, const orb_camera_slot *incoming, float dt) {
    const orb_teleport live = motion_of_anchor(director, &director->live_anchor, incoming, dt);
    const orb_teleport outgoing = motion_of_anchor(director, &director->carrier, incoming, dt);
    if (!director->has_view || (motion_is_none(&live) && motion_is_none(&outgoing))) {
        director->live_anchor.drift = dt > 0 ? vec3_zero() : director->live_anchor.drift;
        director->carrier.drift = dt > 0 ? vec3_zero() : director->carrier.drift;
        return;
    }
    orb_director next = *director;
    if (next.warped) {
        carry_warped_memory(&next, &live, &outgoing, dt);
    } else {
        carry_memory(&next, &live, &outgoing, dt);
    }
    // A frame at the end of the floats leaves the memory where it was.
    const orb_vec3 points[] = {next.history.earliest.pose.position,
                               next.history.earliest.pivot.point,
                               next.history.earlier.pose.position,
                               next.history.earlier.pivot.point,
                               next.history.marked.pose.position,
                               next.history.marked.pivot.point,
                               next.view.pose.position,
                               next.view.pivot.point,
                               next.live_anchor.point,
                               next.live_anchor.drift,
                               next.live_anchor.pose.position,
                               next.carrier.point,
                               next.carrier.drift,
                               next.carrier.pose.position};
    bool finite = true;
    for (size_t i = 0; i < ORB_COUNT(points); ++i) {
        finite = finite && vec3_is_finite(points[i]);
    }
    if (finite) {
        *director = next;
    }
}

void orb_director_note_frame(orb_director *director, const orb_camera_slot *live, float dt) {
    orb_anchor *anchor = &director->live_anchor;
    const orb_teleport motion = motion_of_frame(live);
    const orb_vec3 drift = vec3_scale(stride_at(&motion, anchor->point), dt > 0 ? 1 / dt : 0);
    if (!anchor->has_mark && !live->warped && vec3_is_finite(drift)) {
        anchor->drift = drift;
    }
    director->up = anchor->up = up_of_frame(director, live->frame);
}

// ---- Blends between frames ----

// As orb_quat_to_turn, but up to a whole turn.
static orb_vec3 whole_turn_of(orb_quat q) {
    const float sine = vec3_length(quat_vector(q));
    return vec3_scale(vec3_normalize(quat_vector(q)), 2 * orb_atan2(sine, q.w));
}

static void swing_view(orb_view *view, orb_quat turn) {
    const orb_vec3 centre = view->pivot.valid ? view->pivot.point : view->pose.position;
    view->pose = teleport_pose(&(orb_teleport){centre, centre, turn}, view->pose);
}

// The swing from one up to the other is kept from step to step, so that it does not change sides
// when a camera passes upside down.
void orb_director_level_ends(orb_director *director, const orb_camera_slot *outgoing,
                             const orb_camera_slot *live, float weight, orb_view *from,
                             orb_view *to) {
    orb_running_blend *blend = &director->blend;
    const orb_vec3 from_up =
        outgoing ? up_of_frame(director, outgoing->frame) : up_or_upright(director, blend->up);
    const orb_vec3 to_up = up_of_frame(director, live->frame);
    if (vec3_equal(from_up, to_up) && vec3_is_zero(blend->swing)) {
        return;
    }
    const orb_quat kept = orb_quat_from_turn(blend->swing);
    // Exactly opposite, the picture rolls over, which keeps it on its subject.
    const orb_vec3 sight = quat_rotate(to->pose.rotation, director->axes.camera_forward);
    const orb_quat rest = orb_quat_between(quat_rotate(kept, from_up), to_up, sight);
    blend->swing = whole_turn_of(quat_mul(rest, kept));
    const orb_quat so_far = orb_quat_from_turn(vec3_scale(blend->swing, weight));
    swing_view(from, so_far);
    swing_view(to, orb_quat_from_turn(vec3_scale(blend->swing, weight - 1)));
    director->up = quat_rotate(so_far, from_up);
}
