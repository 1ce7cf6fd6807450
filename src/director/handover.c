// The running blend.
//
// A blend normally starts from the outgoing camera, which keeps moving. If it interrupts another
// blend, or one of its cameras is removed or rebuilt, it starts from a snapshot of the view
// instead. A "leg" is the part of a blend since the last such start.
#include "director/director.h"

#include "view/lens.h"

// Null unless the camera's view in this step is continuous with its last.
static const orb_camera_slot *continuing_camera(const orb_director *director, int32_t camera) {
    const orb_camera_slot *slot = director_camera(director, camera);
    return camera_is_running(slot) && !slot->restarted ? slot : NULL;
}

// ---- Time ----

static float time_left(const orb_running_blend *blend) {
    return blend->running ? (float)double_max((double)blend->rule.time - blend->elapsed, 0) : 0;
}

float orb_handover_time_back(const orb_director *director, int32_t camera) {
    const orb_running_blend *blend = &director->blend;
    const double shortest = 1e-3; // since 0 would be a cut
    return blend->running && camera == director->previous
               ? (float)double_clamp(blend->elapsed + (double)blend->way_back, shortest,
                                     (double)FLT_MAX)
               : FLT_MAX;
}

// Starts from rest and ends at full speed.
static float ease_from_rest(float u) { return u * u * (2 - u); }

static float leg_weight(const orb_running_blend *blend, float u) {
    for (uint32_t i = 0; i < blend->easings; ++i) {
        u = ease_from_rest(u);
    }
    return orb_curve_value(blend->rule.curve, u);
}

// The snapshot is already moving, so a curve that starts at speed would jerk it. One easing is
// enough for most; the circular curves start at infinite speed, and need two.
static void ease_curve_from_rest(orb_running_blend *blend) {
    const float early = 1e-3F;
    const float negligible_speed = 0.05F;
    while (blend->easings < orb_most_easings &&
           fabsf(leg_weight(blend, early)) > negligible_speed * early) {
        ++blend->easings;
    }
}

// A curve that overshoots the nearer camera could carry the view onto its subject. Allow a quarter
// of that camera's distance freely, then ease to a stop within another quarter.
static float tame_overshoot(float weight, const orb_view *from, const orb_view *to) {
    const float overshoot = weight > 1 ? weight - 1 : -weight;
    const float nearer = radius_of(weight > 1 ? to : from);
    const float further = radius_of(weight > 1 ? from : to);
    if (overshoot <= 0 || further <= nearer || !from->pivot.valid || !to->pivot.valid) {
        return weight;
    }
    const float quarter = nearer / (further - nearer) / 4;
    if (overshoot <= quarter) {
        return weight;
    }
    const float tamed = quarter * (2 - quarter / overshoot);
    return weight > 1 ? 1 + tamed : -tamed;
}

// ---- Teleports ----

// Whether a teleport separated this camera from the other. If both teleported, allow for the change
// in their distance that turning about their subjects can cause.
static bool jumps_away(const orb_camera_slot *slot, const orb_camera_slot *other) {
    if (!slot->warped || !other->warped || !slot->trail.has_last || !other->trail.has_last) {
        return slot->warped && !other->warped;
    }
    const float before = orb_vec3_distance(slot->last_pose.position, other->last_pose.position);
    const float now = orb_vec3_distance(slot->view.pose.position, other->view.pose.position);
    const float turning = 2 * float_min(radius_of(&slot->view), radius_of(&other->view));
    return fabsf(now - before) > turning + before / 8;
}

static const orb_carried_anchor *snapshot_anchor(const orb_running_blend *blend,
                                                 const orb_carried_anchors *anchors) {
    return blend->leg_is_new ? &anchors->last_live : &anchors->snapshot;
}

// Whether the snapshot should teleport with the live camera.
static bool goes_along(const orb_snapshot *snapshot, const orb_carried_anchor *own) {
    const orb_view *view = &snapshot->start.view;
    return own->warped ||
           (snapshot->follows_live && orb_vec3_length(pivot_or_eye(view)) <= radius_of(view) / 2);
}

// ---- Legs ----

static void leave_from_snapshot(const orb_director *director, const orb_camera_slot *live,
                                float clock_rate, orb_running_blend *next) {
    const orb_running_blend *last = &director->blend;
    float closest = float_min(radius_of(&director->shown.view), radius_of(&live->view));
    float time = time_left(next);
    if (last->running) {
        closest = float_min(closest, last->snapshot.closest);
        // Speed gained in a quick blend must not coast for the whole length of a slow one.
        time = float_min(time, last->rule.time);
        ease_curve_from_rest(next);
        // A great circle from a coasting view may sweep over the pole and roll the picture. Marking
        // the path as started leaves `shaped` at 0: a steady turn, which also stays on the sphere.
        next->path.started = next->rule.shape == ORB_BLEND_SPHERICAL;
    }
    next->snapshot = orb_snapshot_take(director, live, time, closest, clock_rate);
    next->from_snapshot = true;
}

static orb_running_blend new_leg(const orb_director *director, const orb_rule *rule, double elapsed,
                                 float way_back) {
    return (orb_running_blend){.rule = *rule,
                               .elapsed = elapsed,
                               .leg_start = elapsed,
                               .way_back = way_back,
                               .snapshot = {.start = director->shown, .closest = FLT_MAX},
                               .running = true,
                               .leg_is_new = true};
}

bool orb_handover_plan(orb_director *director, const orb_camera_slot *live, const orb_rule *rule,
                       bool camera_changed, const orb_carried_anchors *anchors,
                       orb_step_time time) {
    const orb_running_blend *last = &director->blend;
    // `was_live` was live in the last step. `outgoing` is the camera to blend from, if any.
    const orb_camera_slot *was_live =
        continuing_camera(director, camera_changed ? director->previous : director->live);
    const bool has_outgoing = rule ? !last->running : !last->from_snapshot;
    const orb_camera_slot *outgoing =
        has_outgoing && was_live ? continuing_camera(director, director->previous) : NULL;
    // A camera that has just stopped or started has no history to measure a teleport by, so cut.
    const bool lacks_history = !was_live || (!outgoing && live->trail.sample_count == 0);
    if ((live->warped && lacks_history) || (outgoing && jumps_away(live, outgoing))) {
        return false;
    }
    outgoing = outgoing && !jumps_away(outgoing, live) ? outgoing : NULL;

    orb_running_blend next = *last;
    if (rule) {
        // A blend from a camera to itself has no previous camera for a quick return.
        next = new_leg(director, rule, 0, camera_changed ? time_left(last) : FLT_MAX);
    } else if (!was_live || (has_outgoing && !outgoing)) {
        next = new_leg(director, &last->rule, last->elapsed, last->way_back);
    }
    if (outgoing && rule) {
        // Start at the moment when the subject crossed the zone's edge, whatever the frame rate.
        next.elapsed = -(double)(float_max(live->switched_at, outgoing->switched_at) *
                                 time_for_rule(time, rule));
    }
    if (!outgoing && next.leg_is_new) {
        const float clock_rate = time.real > 0 ? time_for_rule(time, &next.rule) / time.real : 1;
        leave_from_snapshot(director, live, clock_rate, &next);
    }
    if (!outgoing && live->warped && !goes_along(&next.snapshot, snapshot_anchor(&next, anchors))) {
        return false;
    }
    director->blend = next;
    return true;
}

// ---- The view ----

static orb_level_view blended_view(orb_director *director, const orb_camera_slot *live) {
    orb_running_blend *blend = &director->blend;
    const orb_pose anchor = orb_camera_anchor(director, live);
    const double on_leg = double_max(blend->elapsed - blend->leg_start, 0);
    const orb_level_view from =
        blend->from_snapshot
            ? orb_snapshot_view(&blend->snapshot, (float)on_leg)
            : orb_camera_level_view(director, director_camera(director, director->previous));
    const float u =
        (float)double_clamp(on_leg / ((double)blend->rule.time - blend->leg_start), 0, 1);
    const float weight = tame_overshoot(leg_weight(blend, u), &from.view, &live->view);
    blend->weight = float_clamp(weight, 0, 1);
    blend->snapshot.closest = float_min(blend->snapshot.closest, radius_of(&live->view));

    const orb_level_view local =
        orb_path_view(&blend->path, &blend->rule, orb_view_to_anchor(anchor, &from),
                      orb_view_to_frame(anchor, live->view), u, weight, &director->axes);
    orb_level_view shown = orb_view_from_anchor(anchor, &local);
    shown.view.pose.rotation = orb_quat_ensure_unit(shown.view.pose.rotation);
    return shown;
}

static bool is_sound(const orb_level_view *shown) {
    return pose_is_finite(shown->view.pose) && vec3_is_finite(shown->view.pivot.point) &&
           vec3_is_finite(shown->up) && orb_lens_check(&shown->view.lens) == ORB_OK;
}

void orb_handover_step(orb_director *director, const orb_camera_slot *live,
                       const orb_carried_anchors *anchors, orb_step_time time) {
    // Frame times are rounded, so sixty steps of 1/60 s may add up to just under a second.
    const double arrived_at = 1 - 1e-6;
    orb_running_blend *blend = &director->blend;
    if (blend->running) {
        blend->elapsed += (double)time_for_rule(time, &blend->rule);
        blend->running = blend->elapsed < arrived_at * (double)blend->rule.time;
    }
    if (blend->running && blend->from_snapshot) {
        orb_carried_anchor own = *snapshot_anchor(blend, anchors);
        own.known = own.known && own.warped == live->warped;
        orb_snapshot_move(&blend->snapshot, orb_camera_anchor(director, live), &own, time.real);
    }
    if (blend->running) {
        director->shown = blended_view(director, live);
    }
    // Also cut on overflow, as between cameras further apart than a float can hold.
    if (!blend->running || !is_sound(&director->shown)) {
        *blend = (orb_running_blend){.snapshot.start.view = orb_view_defaults(),
                                     .leg_is_new = blend->leg_is_new};
        director->shown = orb_camera_level_view(director, live);
    }
}

// ---- Saves of earlier releases ----

// Whether the blend from the outgoing camera passes through the view that is shown.
static bool is_on_its_path(const orb_director *director, const orb_camera_slot *live) {
    const float same_within = 1e-3F;
    if (director->blend.from_snapshot ||
        !camera_is_running(director_camera(director, director->previous))) {
        return false;
    }
    orb_director trial = *director;
    const orb_view own = blended_view(&trial, live).view;
    const orb_view *shown = &director->shown.view;
    const float height = orb_lens_half_height(&shown->lens, radius_of(shown));
    return orb_vec3_distance(own.pose.position, shown->pose.position) <=
               same_within * radius_of(shown) +
                   64 * FLT_EPSILON * orb_vec3_length(own.pose.position) &&
           orb_quat_angle_between(own.pose.rotation, shown->pose.rotation) <= same_within &&
           fabsf(own.lens.fov - shown->lens.fov) <= same_within &&
           fabsf(orb_lens_half_height(&own.lens, radius_of(shown)) - height) <=
               same_within * height;
}

void orb_director_resume_from(orb_director *director, orb_vec3 velocity, orb_quat turn) {
    orb_camera_slot *live = director_camera(director, director->live);
    const orb_view_history *history = &director->history;
    const orb_running_blend *last = &director->blend;
    orb_history_record(director, 0);
    if (!camera_is_running(live)) {
        director->history.sample_count = 0;
    } else {
        orb_trail *trail = &live->trail;
        trail->samples[0] = trail->last;
        trail->sample_count = history->sample_count;
        for (uint32_t i = 1; i < trail->sample_count; ++i) {
            const orb_pose later = trail->samples[i - 1];
            trail->samples[i] =
                (orb_pose){vec3_add_scaled(later.position, velocity, -history->spans[i - 1]),
                           orb_quat_ensure_unit(orb_quat_mul(quat_inverse(turn), later.rotation))};
        }
        director->live_trail = *trail;
    }
    if (last->running && !(camera_is_running(live) && is_on_its_path(director, live))) {
        orb_running_blend next = new_leg(director, &last->rule, last->elapsed, last->way_back);
        next.from_snapshot = true;
        director->blend.snapshot.closest = FLT_MAX;
        if (live) {
            leave_from_snapshot(director, live, 1, &next);
        }
        director->blend = next;
    }
}
