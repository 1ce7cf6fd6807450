// Snapshots. A blend that cannot start from a camera, as after an interruption, starts from a copy
// of the view, which keeps the view's motion and coasts to a stop.
//
// The motion is stored in path.c's terms: the pivot, its place in the camera's local space, heading
// and tilt. So a centred subject stays centred, and a level camera stays level.
#include "director/director.h"

#include "view/lens.h"

// Over less time than this, a velocity would be mostly the rounding of two positions.
static const float shortest_span = 1e-3F;
static const float widest_coasting_turn = 50 * ORB_PI / 180;
// However fast the view was closing in, it keeps this fraction of the nearest camera's distance.
static const float least_share_of_radius = 0.96F;

// ---- The history ----

static void record_anchor(const orb_director *director, orb_camera_slot *slot, bool samples) {
    orb_trail *trail = &slot->trail;
    if (!camera_is_running(slot)) {
        trail->has_last = false;
        trail->sample_count = 0;
        return;
    }
    slot->last_pose = slot->view.pose;
    trail->last = orb_camera_anchor(director, slot);
    trail->has_last = true;
    if (samples) {
        memmove(trail->samples + 1, trail->samples, sizeof trail->samples - sizeof *trail->samples);
        trail->samples[0] = trail->last;
        trail->sample_count += trail->sample_count < orb_history_length;
    }
}

void orb_history_record(orb_director *director, float dt) {
    orb_view_history *history = &director->history;
    history->age = float_min(history->age + dt, FLT_MAX);
    const bool samples = history->sample_count == 0 || history->age >= shortest_span;
    if (samples) {
        memmove(history->samples + 1, history->samples,
                sizeof history->samples - sizeof *history->samples);
        history->samples[0] = director->shown;
        history->sample_count += history->sample_count < orb_history_length;
        history->spans[1] = history->spans[0];
        history->spans[0] = history->age;
        history->age = 0;
    }
    for (uint32_t i = 0; i < director->cameras.count; ++i) {
        orb_camera_slot *slot = orb_slots_at(&director->cameras, i);
        record_anchor(director, slot, samples);
        if (camera_id(slot) == director->live) {
            director->live_trail = slot->trail;
        }
    }
}

static void turn_about_pivot(orb_level_view *level, orb_vec2 turn, const orb_axes *axes) {
    orb_view *view = &level->view;
    const orb_vec3 pivot = pivot_or_eye(view);
    const orb_vec3 place = orb_point_to_frame(view->pose, pivot);
    const orb_vec3 tilt = vec3_scale(vec3_cross(axes->camera_up, axes->camera_forward), turn.y);
    const orb_vec3 axis = vec3_scale(orb_vec3_normalize(level->up), orb_axes_handedness(axes));
    view->pose.rotation =
        orb_level_turn_apply((orb_level_turn){turn.x, tilt}, view->pose.rotation, axis);
    const orb_vec3 position = vec3_sub(pivot, orb_quat_rotate(view->pose.rotation, place));
    view->pose.position = vec3_is_finite(position) ? position : view->pose.position;
}

void orb_director_turn(orb_director *director, orb_vec2 turn) {
    turn_about_pivot(&director->shown, turn, &director->axes);
    for (uint32_t i = 0; i < director->history.sample_count; ++i) {
        turn_about_pivot(&director->history.samples[i], turn, &director->axes);
    }
    if (director->blend.running && director->blend.from_snapshot) {
        turn_about_pivot(&director->blend.snapshot.start, turn, &director->axes);
    }
}

// ---- Rates ----

// Estimates the present rate from its averages over the last two spans. A jump shows in only one,
// so if they differ much, take the slower. Otherwise extrapolate by the half span that an average
// lags.
static orb_vec3 present_rate(const orb_view_history *history, orb_vec3 earlier, orb_vec3 later) {
    const orb_vec3 change = vec3_sub(later, earlier);
    const orb_vec3 slower = orb_vec3_length(earlier) < orb_vec3_length(later) ? earlier : later;
    if (vec3_dot(earlier, later) < 0) {
        return vec3_zero(); // as when a damped camera rushes back after its subject has jumped
    }
    const float reach = history->spans[0] / (history->spans[0] + history->spans[1]);
    const orb_vec3 rate = orb_vec3_length(change) <= orb_vec3_length(slower)
                              ? vec3_add_scaled(later, change, reach)
                              : slower;
    return vec3_is_finite(rate) ? rate : vec3_zero();
}

static float present_speed(const orb_view_history *history, float earlier, float later) {
    return present_rate(history, (orb_vec3){earlier, 0, 0}, (orb_vec3){later, 0, 0}).x;
}

static orb_vec3 rate_between(orb_vec3 from, orb_vec3 to, float span) {
    return vec3_scale(vec3_sub(to, from), 1 / span);
}

static orb_vec3 trail_velocity(const orb_trail *trail, const orb_view_history *history) {
    const orb_pose *samples = trail->samples;
    return trail->sample_count < orb_history_length
               ? vec3_zero()
               : present_rate(
                     history,
                     rate_between(samples[2].position, samples[1].position, history->spans[1]),
                     rate_between(samples[1].position, samples[0].position, history->spans[0]));
}

// The place is computed through a rotation. Do not mistake its rounding error for speed.
static orb_vec3 place_rate(orb_vec3 from, orb_vec3 to, float span) {
    return orb_vec3_distance(from, to) > 8 * FLT_EPSILON * orb_vec3_length(to)
               ? rate_between(from, to, span)
               : vec3_zero();
}

static float zoom_rate(float from, float to, float span) {
    return (float)orb_log2_double((double)to / (double)from) / span;
}

static orb_momentum average_momentum(const orb_level_view *from, const orb_level_view *to,
                                     float span, const orb_axes *axes) {
    const orb_view *a = &from->view;
    const orb_view *b = &to->view;
    const orb_vec3 up = orb_vec3_normalize(to->up);
    const orb_quat swing = orb_quat_between(orb_vec3_normalize(from->up), up, axes->right);
    const orb_level_turn turn =
        orb_level_turn_between(orb_quat_mul(swing, a->pose.rotation), b->pose.rotation, up);
    // If the view has only just gained a pivot, assume that the pivot was standing still.
    const orb_vec3 pivot_a =
        b->pivot.valid ? (a->pivot.valid ? a : b)->pivot.point : a->pose.position;
    const orb_vec3 pivot_b = pivot_or_eye(b);
    return (orb_momentum){.pivot = rate_between(pivot_a, pivot_b, span),
                          .place = place_rate(orb_point_to_frame(a->pose, pivot_a),
                                              orb_point_to_frame(b->pose, pivot_b), span),
                          .swing = vec3_scale(orb_quat_to_turn(swing), 1 / span),
                          .tilt = vec3_scale(turn.tilt, 1 / span),
                          .yaw = turn.yaw / span,
                          .fov = zoom_rate(a->lens.fov, b->lens.fov, span),
                          .ortho_height =
                              zoom_rate(a->lens.ortho_height, b->lens.ortho_height, span)};
}

// The view's motion, relative to an anchor that moved along `trail`.
static orb_momentum present_momentum(const orb_view_history *history, const orb_trail *trail,
                                     const orb_axes *axes) {
    if (history->sample_count < orb_history_length || trail->sample_count < orb_history_length) {
        return (orb_momentum){0};
    }
    orb_level_view views[orb_history_length];
    for (size_t i = 0; i < orb_history_length; ++i) {
        views[i] = orb_view_to_anchor(trail->samples[i], &history->samples[i]);
    }
    const orb_momentum a = average_momentum(&views[2], &views[1], history->spans[1], axes);
    const orb_momentum b = average_momentum(&views[1], &views[0], history->spans[0], axes);
    return (orb_momentum){.pivot = present_rate(history, a.pivot, b.pivot),
                          .place = present_rate(history, a.place, b.place),
                          .swing = present_rate(history, a.swing, b.swing),
                          .tilt = present_rate(history, a.tilt, b.tilt),
                          .yaw = present_speed(history, a.yaw, b.yaw),
                          .fov = present_speed(history, a.fov, b.fov),
                          .ortho_height = present_speed(history, a.ortho_height, b.ortho_height)};
}

// ---- Taking a snapshot ----

// The positions of the last camera's anchor, with the rotations of the live one's. A camera that
// has just started has no history, so assume that it turned as the last one did.
static orb_trail trail_turned_as(const orb_trail *last, const orb_trail *live, orb_quat rotation) {
    const orb_quat offset = orb_quat_mul(quat_inverse(last->last.rotation), rotation);
    orb_trail trail = *last;
    trail.last.rotation = rotation;
    for (uint32_t i = 0; i < trail.sample_count; ++i) {
        trail.samples[i].rotation = live->sample_count < trail.sample_count
                                        ? orb_quat_mul(trail.samples[i].rotation, offset)
                                        : live->samples[i].rotation;
    }
    return trail;
}

// The longest that the pivot can coast across the picture, and still stop short of its edge.
static float time_to_edge(const orb_view *view, orb_vec3 velocity, const orb_axes *axes) {
    const orb_vec3 place = orb_point_to_frame(view->pose, pivot_or_eye(view));
    const float half_height =
        orb_lens_half_height(&view->lens, vec3_dot(place, axes->camera_forward));
    const float edges[] = {0.9F * half_height * view->lens.aspect, 0.9F * half_height};
    const orb_vec3 sides[] = {orb_axes_camera_right(axes), axes->camera_up};
    float time = FLT_MAX;
    for (size_t i = 0; i < ORB_COUNT(sides); ++i) {
        const float speed =
            vec3_dot(orb_vec3_reject(velocity, orb_vec3_normalize(place)), sides[i]);
        const float room = fabsf(copysignf(edges[i], speed) - vec3_dot(place, sides[i]));
        time = fabsf(speed) * time > 3 * room ? 3 * room / fabsf(speed) : time;
    }
    return time;
}

orb_snapshot orb_snapshot_take(const orb_director *director, const orb_camera_slot *live,
                               float time, float closest, float clock_rate) {
    const orb_view *view = &director->shown.view;
    const orb_trail *last = &director->live_trail;
    const orb_trail *own = &live->trail;
    const bool same_subject = own->has_last && vec3_equal(own->last.position, last->last.position);
    const orb_pose anchor = own->has_last ? own->last : orb_camera_anchor(director, live);
    const orb_trail trail = trail_turned_as(last, own, anchor.rotation);
    orb_snapshot snapshot = {.closest = closest,
                             .anchor = trail.last,
                             .anchor_velocity = trail_velocity(last, &director->history),
                             .follows_live = same_subject};
    snapshot.start = orb_view_to_anchor(trail.last, &director->shown);
    orb_view_history history = director->history;
    history.spans[0] *= clock_rate;
    history.spans[1] *= clock_rate;
    const orb_momentum momentum =
        clock_rate > 0 ? present_momentum(&history, &trail, &director->axes) : (orb_momentum){0};
    const float turn_rate =
        fabsf(momentum.yaw) + orb_vec3_length(momentum.tilt) + orb_vec3_length(momentum.swing);
    snapshot.momentum = momentum;
    time =
        turn_rate * time > 3 * widest_coasting_turn ? 3 * widest_coasting_turn / turn_rate : time;
    snapshot.coast_time = time;
    snapshot.across_time =
        float_clamp(time_to_edge(view, momentum.place, &director->axes), time / 8, time);
    return snapshot;
}

// ---- Coasting ----

// The distance covered by starting at speed 1 and stopping smoothly after `time`: at most time / 3.
static float coasted(float elapsed, float time) {
    const float left = elapsed < time ? 1 - elapsed / time : 0;
    return time / 3 * (1 - left * left * left);
}

// Motion toward the pivot stops early if need be, so that the view does not run into its subject.
static orb_vec3 coasted_place(const orb_snapshot *snapshot, float elapsed) {
    const orb_view *view = &snapshot->start.view;
    const orb_vec3 place = orb_point_to_frame(view->pose, pivot_or_eye(view));
    const orb_vec3 outward = orb_vec3_normalize(place);
    const float speed = vec3_dot(snapshot->momentum.place, outward);
    const float room = float_max(radius_of(view) - least_share_of_radius * snapshot->closest, 0);
    const float time = snapshot->coast_time;
    const float radial_time = -speed * time > 3 * room ? 3 * room / -speed : time;
    const orb_vec3 across = orb_vec3_reject(snapshot->momentum.place, outward);
    // Scale the whole vector, so that moving in or out keeps the pivot still in the picture.
    const float growth = 1 + speed * coasted(elapsed, radial_time) / radius_of(view);
    return vec3_scale(vec3_add_scaled(place, across, coasted(elapsed, snapshot->across_time)),
                      float_is_finite(growth) ? growth : 1);
}

// A zoom coasts by at most a factor of 2.
static float coasted_zoom(float value, float rate, float time) {
    return rate == 0 ? value
                     : value * (float)orb_exp2_double((double)float_clamp(rate * time, -1, 1));
}

// The anchor always turns with the live camera's. With no subject to follow, it keeps its velocity,
// which turns too, as a car's does in a bend.
void orb_snapshot_move(orb_snapshot *snapshot, orb_pose live_anchor, const orb_carried_anchor *own,
                       float dt) {
    const orb_vec3 before = snapshot->anchor_velocity;
    const orb_quat turn =
        orb_quat_mul(live_anchor.rotation, quat_inverse(snapshot->anchor.rotation));
    snapshot->anchor_velocity = orb_quat_rotate(turn, before);
    const orb_vec3 coasted_to = vec3_add_scaled(
        snapshot->anchor.position, vec3_add(before, snapshot->anchor_velocity), dt / 2);
    snapshot->anchor = live_anchor;
    if (!snapshot->follows_live) {
        snapshot->anchor.position = own->known ? own->point : coasted_to;
    }
}

orb_level_view orb_snapshot_view(const orb_snapshot *snapshot, float elapsed) {
    const orb_momentum *momentum = &snapshot->momentum;
    const float time = coasted(elapsed, snapshot->coast_time);
    orb_level_view now = snapshot->start;
    orb_view *view = &now.view;
    const orb_vec3 pivot = vec3_add_scaled(pivot_or_eye(view), momentum->pivot, time);
    const orb_quat swing = orb_quat_from_turn(vec3_scale(momentum->swing, time));
    const orb_level_turn turn = {momentum->yaw * time, vec3_scale(momentum->tilt, time)};
    now.up = orb_vec3_normalize(orb_quat_rotate(swing, now.up));
    view->pose.rotation =
        orb_level_turn_apply(turn, orb_quat_mul(swing, view->pose.rotation), now.up);
    view->pose.position =
        vec3_sub(pivot, orb_quat_rotate(view->pose.rotation, coasted_place(snapshot, elapsed)));
    view->pivot.point = pivot;
    view->lens.fov = float_clamp(coasted_zoom(view->lens.fov, momentum->fov, time),
                                 (float)ORB_NARROWEST_FOV, (float)ORB_WIDEST_FOV);
    view->lens.ortho_height = coasted_zoom(view->lens.ortho_height, momentum->ortho_height, time);

    return orb_view_from_anchor(snapshot->anchor, &now);
}
