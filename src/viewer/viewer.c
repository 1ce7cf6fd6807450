// The viewer's view, and the step that moves it.
#include "viewer/viewer.h"

#include "motion/lag.h"

double orb_viewer_slope_of(float fov) {
    const orb_sine_cosine half = orb_sincos_double((double)fov / 2);
    return half.sine / half.cosine;
}

static orb_quat viewer_turn_about(orb_vec3 axis, orb_sine_cosine half) {
    const orb_vec3 vector = vec3_scale(axis, (float)half.sine);
    return (orb_quat){vector.x, vector.y, vector.z, (float)half.cosine};
}

static orb_vec2 viewer_doubled_angle(orb_sine_cosine half) {
    return (orb_vec2){(float)(1 - 2 * half.sine * half.sine), (float)(2 * half.sine * half.cosine)};
}

// The orbit's direction and orb_rotation_from_angles together, from two sines instead of five.
orb_viewer_frame orb_viewer_make_frame(const orb_viewer *viewer, const orb_viewer_place *place) {
    const orb_axes *axes = &viewer->def.orbit.axes;
    const orb_sine_cosine half_yaw = orb_sincos_double(place->at[viewer_yaw] / 2);
    const orb_sine_cosine half_pitch = orb_sincos_double(place->at[viewer_pitch] / 2);
    const orb_vec2 yaw = viewer_doubled_angle(half_yaw);
    const orb_vec2 pitch = viewer_doubled_angle(half_pitch);
    const orb_vec3 heading = vec3_add_scaled(vec3_scale(axes->forward, yaw.x), axes->right, -yaw.y);
    const float hand = orb_axes_handedness(axes);
    const orb_quat turn =
        orb_quat_mul(viewer_turn_about(vec3_scale(axes->up, hand), half_yaw),
                     viewer_turn_about(vec3_scale(axes->right, -hand), half_pitch));
    return (orb_viewer_frame){place->at[viewer_yaw],
                              place->at[viewer_pitch],
                              vec3_add_scaled(vec3_scale(axes->right, yaw.x), axes->forward, yaw.y),
                              vec3_add_scaled(vec3_scale(axes->up, pitch.x), heading, pitch.y),
                              vec3_add_scaled(vec3_scale(heading, pitch.x), axes->up, -pitch.y),
                              orb_quat_mul(turn, viewer->level)};
}

orb_lens orb_viewer_lens_at(const orb_viewer *viewer, const orb_viewer_place *place) {
    orb_lens lens = viewer->def.lens;
    lens.ortho_height = (float)place->at[viewer_height];
    if (place->at[viewer_slope] != viewer->def_slope) {
        lens.fov = (float)(2 * orb_atan2_double(place->at[viewer_slope], 1));
    }
    return lens;
}

void orb_viewer_scale_clipping(orb_lens *lens, double distance) {
    const double nearest = (double)lens->near_clip;
    const double furthest = float_is_finite(lens->far_clip) ? (double)lens->far_clip : nearest;
    const double scale =
        double_clamp(distance, (double)FLT_MIN / nearest, (double)FLT_MAX / 2 / furthest);
    lens->near_clip = (float)(nearest * scale);
    lens->far_clip = (float)((double)lens->far_clip * scale);
}

orb_view orb_viewer_view_at(const orb_viewer *viewer, const orb_viewer_place *place) {
    const orb_viewer_frame frame = viewer_frame_at(viewer, place);
    const orb_vec3 pivot = viewer_get_pivot(place);
    orb_view view = {{vec3_add(pivot, viewer_arm(place, &frame)), frame.rotation},
                     orb_viewer_lens_at(viewer, place),
                     {pivot, true}};
    if (viewer->def.relative_clip) {
        orb_viewer_scale_clipping(&view.lens, place->at[viewer_distance]);
    }
    return view;
}

orb_view orb_viewer_get_view(const orb_viewer *viewer) {
    return viewer->stale ? orb_viewer_view_at(viewer, &viewer->shown) : viewer->view;
}

double orb_viewer_yaw(const orb_viewer *viewer) { return viewer->shown.at[viewer_yaw]; }

float orb_viewer_pitch(const orb_viewer *viewer) { return (float)viewer->shown.at[viewer_pitch]; }

float orb_viewer_distance(const orb_viewer *viewer) {
    return (float)viewer->shown.at[viewer_distance];
}

orb_status orb_viewer_confine(const orb_viewer *viewer, orb_viewer_place *place) {
    for (int i = 0; i < viewer_coordinates; ++i) {
        if (place->at[i] >= viewer->low.at[i] && place->at[i] <= viewer->high.at[i]) {
            continue;
        }
        place->at[i] = viewer_limit(viewer, i, place->at[i]);
        if (!(fabs(place->at[i]) < ORB_VIEWER_LARGEST)) {
            return ORB_ERROR_NOT_FINITE;
        }
    }
    if (viewer_has_offset(place)) {
        orb_viewer_confine_eye(viewer, place);
    }
    return ORB_OK;
}

void orb_viewer_stop(orb_viewer *viewer) {
    for (int i = 0; i < viewer_coordinates; ++i) {
        viewer->goal.at[i] = viewer_limit(viewer, i, viewer->shown.at[i]);
    }
    viewer->start = viewer->goal;
    viewer->velocity = (orb_viewer_place){{0}};
    viewer->motion = viewer_damped;
    viewer->unsettled = viewer_same_place(&viewer->goal, &viewer->shown) ? 0 : 1;
    viewer->spinning = false;
    viewer->spin_lag = 0;
    viewer->idle = 0;
}

void orb_viewer_snap_to_goal(orb_viewer *viewer) {
    viewer->shown = viewer->start = viewer->goal;
    viewer->unsettled = 0;
    viewer->spin_lag = 0;
    viewer->stale = true;
}

void orb_viewer_retarget(orb_viewer *viewer, const orb_viewer_place *goal, bool steadily) {
    if (viewer_same_place(goal, &viewer->goal)) {
        return;
    }
    if (viewer->motion == viewer_flying) {
        viewer->start = viewer->goal;
    }
    for (int i = 0; i < viewer_coordinates && !steadily; ++i) {
        const double still_to_move = viewer->goal.at[i] - viewer->start.at[i];
        viewer->start.at[i] = viewer_limit(viewer, i, goal->at[i] - still_to_move);
    }
    viewer->goal = *goal;
    viewer->motion = viewer_damped;
    viewer->unsettled = 1;
    if (viewer->fresh) {
        orb_viewer_snap_to_goal(viewer);
    }
}

void orb_viewer_reset(orb_viewer *viewer) {
    orb_viewer_snap_to_goal(viewer);
    orb_viewer_stop(viewer);
    viewer->fresh = true;
}

// Measures a drag's speed. It is damped like the camera, so that inertia takes over with no jolt.
static void viewer_measure_drag(orb_viewer *viewer, orb_decay decay, float dt) {
    // A rigid viewer still needs about a frame's smoothing: pointer events come unevenly.
    const float least_halflife = 0.02F;
    if (viewer->def.halflife < least_halflife) {
        decay = orb_decay_over(least_halflife, dt);
    }
    const double rate = (double)decay.alpha / (double)dt;
    for (int i = 0; i < viewer_coordinates; ++i) {
        viewer->velocity.at[i] = viewer->velocity.at[i] * (double)decay.keep +
                                 (viewer->goal.at[i] - viewer->start.at[i]) * rate;
    }
}

// The formula of halflife.h, written as a weighted mean so that a distance stays above 0 however
// much it changes. The values are doubles, so they stay accurate without a separate lag.
static void viewer_damp(orb_viewer *viewer, orb_decay decay) {
    const double keep = (double)decay.keep;
    const double trail = (double)decay.trail;
    for (int i = 0; i < viewer_coordinates; ++i) {
        const double shown = viewer->shown.at[i];
        const double start = viewer->start.at[i];
        const double goal = viewer->goal.at[i];
        if (start != goal || fabs(shown - goal) >= (double)FLT_MIN) {
            viewer->shown.at[i] = shown * keep + start * (trail - keep) + goal * (1 - trail);
        }
    }
    viewer->stale = true;
}

static float viewer_halflife(const orb_viewer *viewer) {
    return viewer->motion == viewer_coasting ? viewer->def.inertia_halflife : viewer->def.halflife;
}

static void viewer_follow_goal(orb_viewer *viewer, float dt, bool dragged) {
    const float halflife = viewer_halflife(viewer);
    if (dt > 0) {
        const orb_decay decay = orb_decay_over(halflife, dt);
        if (viewer->held) {
            viewer_measure_drag(viewer, decay, dt);
        }
        viewer_damp(viewer, decay);
        viewer->spin_lag *= (double)decay.keep;
        viewer->unsettled *= dragged ? 1 : decay.keep;
    }
    viewer->start = viewer->goal;
    if (halflife == 0 || viewer->unsettled <= ORB_REST_SHARE) {
        orb_viewer_snap_to_goal(viewer);
    }
}

static bool viewer_will_spin(const orb_viewer *viewer) {
    const float speed = viewer->def.auto_rotate_speed;
    const orb_viewer_place *limit = speed > 0 ? &viewer->high : &viewer->low;
    return speed != 0 && !viewer->held && viewer->goal.at[viewer_yaw] != limit->at[viewer_yaw];
}

// Auto-rotates for the last `time` seconds of a step, or until it meets a limit. Damping is linear,
// so the result can be added to what the step has done already.
static void viewer_spin(orb_viewer *viewer, double time) {
    const double speed = (double)viewer->def.auto_rotate_speed;
    const double wanted = viewer->goal.at[viewer_yaw] + speed * time;
    const double yaw = viewer_limit(viewer, viewer_yaw, wanted);
    const double turn = yaw - viewer->goal.at[viewer_yaw];
    const double turning = yaw == wanted ? time : turn / speed;
    const float halflife = viewer_halflife(viewer);
    const float trail = orb_decay_over(halflife, (float)turning).trail;
    const float keep = orb_decay_over(halflife, (float)(time - turning)).keep;
    viewer->shown.at[viewer_yaw] += turn * (double)(1 - trail * keep);
    viewer->spin_lag += turn * (double)(trail * keep);
    viewer->goal.at[viewer_yaw] = viewer->start.at[viewer_yaw] = yaw;
    viewer->unsettled = keep;
    viewer->spinning = viewer->stale = true;
}

static void viewer_advance(orb_viewer *viewer, float dt) {
    if (viewer->motion == viewer_flying) {
        dt = orb_viewer_fly_on(viewer, dt);
        if (viewer->motion == viewer_flying) {
            return;
        }
    }
    bool dragged = false;
    if (viewer->unsettled > 0 || viewer->held) {
        dragged = !viewer_same_place(&viewer->start, &viewer->goal);
        viewer_follow_goal(viewer, dt, dragged);
    }
    viewer->idle = dragged ? 0 : viewer->idle + (double)dt;
    const double overdue = viewer->idle - (double)viewer->def.auto_rotate_delay;
    if (overdue > 0 && dt > 0 && viewer_will_spin(viewer)) {
        viewer_spin(viewer, double_min(overdue, (double)dt));
    }
}

static bool viewer_same_view(const orb_view *a, const orb_view *b) {
    return pose_equal(a->pose, b->pose) && vec3_equal(a->pivot.point, b->pivot.point) &&
           lens_is_same(&a->lens, &b->lens);
}

orb_status orb_viewer_step(orb_viewer *viewer, float dt, orb_view *view, bool *changed) {
    const orb_status status = check_dt(dt);
    if (status != ORB_OK) {
        return status;
    }
    viewer->fresh = false;
    // The region allowed to the eye is curved, so damping between two valid places can leave it.
    // Clamp the eye back in, unless it was outside already because the limits changed: damping then
    // brings it in.
    const bool confined = (viewer_has_offset(&viewer->shown) || viewer_has_offset(&viewer->goal)) &&
                          orb_viewer_eye_is_inside(viewer, &viewer->shown);
    viewer_advance(viewer, dt);
    if (confined) {
        orb_viewer_confine_eye(viewer, &viewer->shown);
    }
    bool differs = false;
    if (viewer->stale) {
        if (!viewer_has_frame(viewer, &viewer->shown)) {
            viewer->frame = orb_viewer_make_frame(viewer, &viewer->shown);
        }
        const orb_view next = orb_viewer_view_at(viewer, &viewer->shown);
        differs = !viewer_same_view(&next, &viewer->view);
        viewer->view = next;
        viewer->stale = false;
    }
    if (view) {
        *view = viewer->view;
    }
    if (changed) {
        *changed = differs;
    }
    return ORB_OK;
}

bool orb_viewer_at_rest(const orb_viewer *viewer) {
    // Keep stepping during a grab: only passing time shows that the pointer has stopped before a
    // release.
    const bool may_be_thrown = viewer->held && viewer->idle < ORB_VIEWER_LONGEST_PAUSE;
    return viewer->unsettled == 0 && !viewer->stale && !may_be_thrown && !viewer_will_spin(viewer);
}
