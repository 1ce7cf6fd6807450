// The running blend.
//
// A blend leaves either a camera, which keeps moving, or a snapshot of the output. A snapshot rides
// on a carrier, the subject of a camera that was on screen, so that it keeps up with a moving
// scene. Whatever other motion the output had is its momentum, which is laid over the new blend and
// fades. Every interruption is then the same operation, in the same memory.
#include "director/director.h"

#include "view/lens.h"

// Over less time than this, a velocity would be mostly the rounding of two positions.
static const float shortest_measurement = 1e-3F;

static orb_vec3 anchor_of(const orb_view *view) {
    return view->pivot.valid ? view->pivot.point : view->pose.position;
}

static orb_view shifted_view(orb_view view, orb_vec3 shift) {
    view.pose.position = vec3_add(view.pose.position, shift);
    view.pivot.point = view.pivot.valid ? vec3_add(view.pivot.point, shift) : vec3_zero();
    return view;
}

static void choose_carrier(orb_director *director, const orb_camera_slot *incoming, float dt) {
    orb_anchor *carrier = &director->carrier;
    if (director->live_anchor.has_velocity &&
        director_carries_on(director, director->live_anchor.camera)) {
        *carrier = director->live_anchor;
        return;
    }
    if (director_carries_on(director, carrier->camera)) {
        return;
    }
    // If the incoming camera's subject is just where the lost one was heading, it is the same one.
    // Otherwise the carrier coasts.
    const float same_subject_within = 0.002F;
    const orb_vec3 stride = vec3_scale(carrier->velocity, dt);
    const float miss = vec3_distance(anchor_of(&incoming->view), vec3_add(carrier->point, stride));
    const bool is_same =
        incoming->view.pivot.valid && director->view.pivot.valid &&
        miss <= vec3_length(stride) / 2 + same_subject_within * radius_of(&director->view);
    carrier->camera = is_same ? camera_id(incoming) : ORB_CAMERA_NONE;
}

// Starts from rest and ends at full speed. Under it, a linear curve plus the fading momentum of its
// own speed is the linear curve again.
static float ease_from_rest(float u) { return u * u * (2 - u); }

static float leg_weight(const orb_running_blend *blend, float u) {
    for (uint32_t i = 0; i < blend->easings; ++i) {
        u = ease_from_rest(u);
    }
    return orb_curve_value(blend->rule.curve, u);
}

// A curve that starts at speed would add that to the momentum. Most need one easing, and the
// circular ones, which start at an infinite speed, need two.
static void ease_curve_from_rest(orb_running_blend *blend) {
    const float early = 1e-3F;
    const float negligible_speed = 0.05F;
    while (blend->easings < orb_most_easings &&
           fabsf(leg_weight(blend, early)) > negligible_speed * early) {
        ++blend->easings;
    }
}

// Sets out from the output as it stands, to arrive after `time`.
static void leave_from_snapshot(orb_director *director, const orb_camera_slot *incoming,
                                orb_running_blend *next, float time, float dt) {
    const orb_running_blend *last = &director->blend;
    choose_carrier(director, incoming, dt);
    next->from_snapshot = true;
    next->snapshot = shifted_view(director->view, vec3_negate(director->carrier.point));
    next->closest = float_min(last->running ? last->closest : radius_of(&director->view),
                              radius_of(&incoming->view));
    // What a quick blend gathered should not take a slow blend's time to lose.
    const float fade_time = last->running ? float_min(time, last->rule.time) : time;
    const orb_axes axes = orb_director_axes(director);
    const float least_swing = 1e-3F; // any less is rounding
    next->up = director->up;
    next->up_has_momentum = last->running && vec3_length(last->swing) > least_swing;
    next->momentum = orb_momentum_measure(
        &director->history, &director->view, &director->carrier, fade_time, next->closest,
        last->running && last->rule.shape == ORB_BLEND_LINEAR, &axes);
    if (last->running) {
        ease_curve_from_rest(next);
    }
}

static orb_running_blend fresh_blend(const orb_rule *rule, double elapsed) {
    return (orb_running_blend){.rule = *rule,
                               .elapsed = elapsed,
                               .leg_start = elapsed,
                               .snapshot = orb_view_defaults(),
                               .closest = FLT_MAX,
                               .facing = quat_identity(),
                               .running = true};
}

static float time_left(const orb_running_blend *blend) {
    return blend->running ? (float)double_max((double)blend->rule.time - blend->elapsed, 0) : 0;
}

float orb_handover_time_back(const orb_director *director, int32_t camera) {
    const orb_running_blend *blend = &director->blend;
    return blend->running && camera == director->previous
               ? (float)double_clamp(blend->elapsed + (double)blend->way_back,
                                     (double)shortest_measurement, (double)FLT_MAX)
               : FLT_MAX;
}

void orb_handover_begin(orb_director *director, const orb_camera_slot *incoming,
                        const orb_rule *rule, float dt) {
    ORB_ASSERT(rule->time > 0 && incoming->has_view);
    orb_running_blend next = fresh_blend(rule, 0);
    // A camera that travels has left no other, so there is no quick way back.
    next.way_back = camera_id(incoming) == director->live ? FLT_MAX : time_left(&director->blend);
    if (director->blend.running || !director_carries_on(director, director->carrier.camera)) {
        leave_from_snapshot(director, incoming, &next, rule->time, dt);
    }
    director->blend = next;
    director->live_anchor = (orb_anchor){.camera = camera_id(incoming)};
}

void orb_handover_mend(orb_director *director, const orb_camera_slot *live, float dt) {
    const orb_running_blend *blend = &director->blend;
    const int32_t carrier = director->carrier.camera;
    const bool coasts = blend->from_snapshot && carrier == ORB_CAMERA_NONE;
    if (blend->running && (live->jumped || !(coasts || director_carries_on(director, carrier)))) {
        orb_running_blend next = fresh_blend(&blend->rule, blend->elapsed);
        next.way_back = blend->way_back;
        leave_from_snapshot(director, live, &next, time_left(blend), dt);
        director->blend = next;
    }
    if (live->jumped) {
        director->live_anchor = (orb_anchor){.camera = camera_id(live)};
    }
}

// A curve that overshoots the nearer camera could carry the view onto its subject. It has its way
// for a quarter of that camera's radius, and is then eased to a stop within another quarter.
static float tame_overshoot(float weight, float from_radius, float to_radius) {
    const float overshoot = weight > 1 ? weight - 1 : -weight;
    const float nearer = weight > 1 ? to_radius : from_radius;
    const float further = weight > 1 ? from_radius : to_radius;
    if (overshoot <= 0 || further <= nearer || further == FLT_MAX) {
        return weight;
    }
    const float quarter = nearer / (further - nearer) / 4;
    if (overshoot <= quarter) {
        return weight;
    }
    const float tamed = quarter * (2 - quarter / overshoot);
    return weight > 1 ? 1 + tamed : -tamed;
}

static void blend_view(orb_director *director, const orb_camera_slot *carrier,
                       const orb_camera_slot *live, float dt) {
    orb_running_blend *blend = &director->blend;
    orb_view from = blend->from_snapshot || !carrier
                        ? shifted_view(blend->snapshot, director->carrier.point)
                        : carrier->view;
    orb_view to = live->view;
    blend->closest = float_min(blend->closest, radius_of(&to));
    if (!blend->from_snapshot) {
        blend->closest = float_min(blend->closest, radius_of(&from));
    }
    const double on_leg = blend->elapsed - blend->leg_start;
    const float u =
        (float)double_clamp(on_leg / ((double)blend->rule.time - blend->leg_start), 0, 1);
    const float weight = tame_overshoot(leg_weight(blend, u), radius_of(&from), radius_of(&to));
    if (director->has_frames) {
        orb_director_level_ends(director, blend->from_snapshot ? NULL : carrier, live, weight,
                                &from, &to);
    }

    const orb_axes axes = orb_director_axes(director);
    orb_view *view = &director->view;
    orb_path_view(blend, &from, &to, u, weight, dt, &axes, view);
    if (blend->from_snapshot) {
        const orb_quat level = view->pose.rotation;
        orb_momentum_apply(&blend->momentum, (float)double_clamp(on_leg, 0, (double)FLT_MAX), &axes,
                           view);
        if (blend->up_has_momentum) {
            const orb_quat turn = quat_mul(view->pose.rotation, quat_inverse(level));
            director->up = quat_is_finite(turn) ? quat_rotate(turn, axes.up) : axes.up;
        }
    }
    view->pose.rotation = quat_ensure_unit(view->pose.rotation);
    // Cameras further apart than a float can span have nothing between them.
    const bool is_sound = pose_is_finite(view->pose) && vec3_is_finite(view->pivot.point) &&
                          orb_lens_check(&view->lens) == ORB_OK;
    if (!is_sound) {
        *view = live->view;
    }
}

static void mark_anchor(orb_anchor *anchor, float span) {
    if (anchor->has_mark && span > 0) {
        const orb_vec3 velocity = vec3_scale(vec3_sub(anchor->point, anchor->marked), 1 / span);
        const orb_vec3 latest = vec3_is_finite(velocity) ? velocity : vec3_zero();
        anchor->earlier_velocity = anchor->has_velocity ? anchor->velocity : latest;
        anchor->velocity = latest;
        anchor->has_velocity = true;
    }
    anchor->marked = anchor->point;
    anchor->has_mark = true;
}

// Keeps the three latest views that are far enough apart in time to give a velocity.
static void record_motion(orb_director *director, float dt) {
    orb_view_history *history = &director->history;
    history->age = float_min(history->age + dt, FLT_MAX);
    if (history->has_mark && history->age < shortest_measurement) {
        return;
    }
    const float span = history->has_mark ? history->age : 0;
    if (history->has_mark) {
        history->earliest = history->earlier;
        history->earlier_span = history->span;
        history->earlier = history->marked;
        history->span = span;
    }
    history->marked = director->view;
    history->age = 0;
    history->has_mark = true;
    mark_anchor(&director->live_anchor, span);
    mark_anchor(&director->carrier, span);
}

void orb_handover_step(orb_director *director, const orb_camera_slot *live, float dt) {
    // Frame times are rounded, so their sum may fall just short of the time that they make up.
    const double arrived_at = 1 - 1e-6;
    orb_running_blend *blend = &director->blend;
    director->live_anchor.camera = camera_id(live);
    director->live_anchor.point = anchor_of(&live->view);
    director->live_anchor.pose = live->view.pose;
    director->live_anchor.has_pose = true;
    if (director->has_frames) {
        orb_director_note_frame(director, live, dt);
    }
    if (blend->running) {
        blend->elapsed += (double)dt;
        blend->running = blend->elapsed < arrived_at * (double)blend->rule.time;
    }
    if (blend->running) {
        orb_anchor *anchor = &director->carrier;
        const orb_camera_slot *carrier = director_camera(director, anchor->camera);
        const orb_vec3 point = carrier ? anchor_of(&carrier->view)
                                       : vec3_add_scaled(anchor->point, anchor->velocity, dt);
        anchor->point = vec3_is_finite(point) ? point : anchor->point;
        anchor->has_pose = carrier != NULL;
        anchor->pose = carrier ? carrier->view.pose : anchor->pose;
        blend_view(director, carrier, live, dt);
    } else {
        director->carrier = director->live_anchor;
        director->view = live->view;
    }
    director->has_view = true;
    record_motion(director, dt);
}

void orb_handover_forget_motion(orb_director *director) {
    director->history.earlier_span = director->history.span = director->history.age = 0;
    director->history.has_mark = false;
    director->carrier =
        (orb_anchor){.camera = ORB_CAMERA_NONE, .point = anchor_of(&director->view)};
    director->live_anchor = director->carrier;
}
