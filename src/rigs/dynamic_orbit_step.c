// The dynamic orbit's step. Two lags add up: the centre's behind the target, and the offset's along
// the arc behind its goal.
#include "rigs/dynamic_orbit.h"

static bool dynamic_goal_moved(const orb_dynamic_orbit *rig) {
    const orb_orbit_goal goal = dynamic_goal(rig);
    return goal.yaw != rig->last_goal.yaw || goal.pitch != rig->last_goal.pitch ||
           goal.distance != rig->last_goal.distance;
}

static orb_orbit_goal dynamic_goal_between(orb_orbit_goal a, orb_orbit_goal b, float t) {
    return (orb_orbit_goal){b.yaw - (b.yaw - a.yaw) * (double)(1 - t),
                            float_lerp(a.pitch, b.pitch, t), float_lerp(a.distance, b.distance, t)};
}

// The arc blend takes the short way, which is wrong beyond half a turn, and crosses the pole well
// before that. So its goal is at most this far round, and the rest is applied as a plain yaw.
static const double dynamic_reach = 2 * ORB_PI_DOUBLE / 3;

// Moves the goal on to `goal`, and the offset along the arc after it.
static void dynamic_pursue(orb_dynamic_orbit *rig, orb_orbit_goal goal, orb_decay decay) {
    const orb_dynamic_orbit_def *def = &rig->def;
    const orb_axes *axes = &def->orbit.axes;
    orb_orbit_goal aim = dynamic_goal_between(rig->last_goal, goal, decay.lead);
    double yaw = rig->last_goal.yaw + (double)rig->yaw_lag;
    const double ahead = aim.yaw - yaw;
    const double beyond = def->shape == ORB_BLEND_LINEAR
                              ? 0
                              : ahead - double_clamp(ahead, -dynamic_reach, dynamic_reach);
    aim.yaw -= beyond;
    rig->offset = orb_blend_position(rig->offset, orb_rings_offset(def, aim), vec3_zero(),
                                     decay.alpha, def->shape, orb_axes_yaw_axis(axes));
    if (beyond != 0) {
        rig->offset = pursuit_yawed(rig->offset, beyond * (double)decay.alpha, axes);
    }
    yaw += ahead * (double)decay.alpha;
    // That yaw is exact on a cylinder. A great circle differs when the lag is large, so measure it
    // then. Ignore a measurement that is half a turn off: the camera has pitched over the pole.
    if (fabs(ahead) > dynamic_reach / 4 && def->shape == ORB_BLEND_SPHERICAL) {
        const double measured = orb_orbit_angles_of(rig->offset, yaw, axes).yaw;
        yaw = fabs(measured - yaw) < ORB_PI_DOUBLE / 2 ? measured : yaw;
    }
    dynamic_keep_yaw_lag(rig, yaw - goal.yaw);
    rig->last_goal = goal;
}

// How many substeps to take. Few are needed, since the blend is exact for a goal that moves along
// its arc. Recentring, or a goal beyond `dynamic_reach`, needs more.
static int32_t dynamic_pieces(const orb_dynamic_orbit *rig, float swing_back, float input_dt) {
    const orb_orbit_goal goal = dynamic_goal(rig);
    const double turn = fabs(goal.yaw - rig->last_goal.yaw);
    const double lag = fabs((double)rig->yaw_lag) + turn;
    double swing = (turn + (double)fabsf(goal.pitch - rig->last_goal.pitch)) / 4;
    if (lag > dynamic_reach) {
        swing += lag * (double)orb_halflife_alpha(rig->def.halflife, input_dt);
    }
    return straight_pieces((float)double_min(swing + (double)swing_back, 1));
}

// `travel` is the target's, in this step.
static void dynamic_damp_offset(orb_dynamic_orbit *rig, orb_vec3 travel, float dt, float input_dt) {
    orb_dynamic_orbit_def *def = &rig->def;
    const bool recentres = (def->recenter || def->recenter_pitch) && !rig->turned;
    orb_recentring back = {0};
    float swing_back = 0;
    if (recentres) {
        back =
            orb_recentring_toward(travel, orb_vec3_length(orb_rings_offset(def, dynamic_goal(rig))),
                                  dt, &def->orbit.axes);
        back.settings = ORB_RECENTER_SETTINGS(def);
        orb_orbit_def trial = def->orbit;
        orb_recenter(&trial, &back, &(double){rig->idle_time}, dt);
        swing_back =
            (float)fabs(trial.yaw - def->orbit.yaw) + fabsf(trial.pitch - def->orbit.pitch);
    }
    // On a curve, the target travels further than the chord, and has the chord's direction only
    // halfway.
    const float sharpest_curve = 0.25F; // in one step; more is a corner
    const float turn = orb_angle_delta(rig->course, back.course);
    const float bend = fabsf(turn) < sharpest_curve ? turn : 0;
    rig->course = back.pace > 0 ? back.course : rig->course;
    back.pace = float_min(back.pace * (1 + bend * bend / 24), 1);
    const int32_t pieces = dynamic_pieces(rig, swing_back, input_dt);
    const float share = 1 / (float)pieces;
    const orb_decay decay = lag_decay(def->halflife, input_dt * share);
    const orb_orbit_goal start = rig->last_goal;
    bool goal_moved = dynamic_goal_moved(rig);
    for (int32_t piece = 1; piece <= pieces; ++piece) {
        orb_orbit_goal goal =
            dynamic_goal_between(start, dynamic_goal(rig), (float)piece / (float)pieces);
        if (recentres) {
            back.course = rig->course + bend * (((float)piece - 0.5F) * share - 0.5F);
            orb_recenter(&def->orbit, &back, &rig->idle_time, dt * share);
            goal.yaw = def->orbit.yaw;
            goal.pitch = def->orbit.pitch;
            goal_moved = goal_moved || goal.yaw != start.yaw || goal.pitch != start.pitch;
        }
        if (goal_moved || rig->unrest != 0) {
            dynamic_pursue(rig, goal, decay);
        }
    }
    rig->idle_time = recentres ? rig->idle_time : 0;
    rig->unrest = unrest_after(rig->unrest, goal_moved, def->halflife, input_dt);
}

static void dynamic_damp_centre(orb_dynamic_orbit *rig, orb_vec3 target, float dt) {
    const float halflife = rig->def.target_halflife;
    const orb_vec3 travel = vec3_sub(target, rig->last_target);
    rig->target_unrest = unrest_after(rig->target_unrest, !vec3_is_zero(travel), halflife, dt);
    if (rig->target_unrest == 0) {
        rig->target_lag = rig->jump_lag = vec3_zero();
        return;
    }
    // A move with a dt of 0 is a change of target, not motion.
    const orb_decay decay = orb_decay_over(halflife, dt);
    rig->target_lag = decay_vec3(decay, rig->target_lag, dt > 0 ? travel : vec3_zero());
    rig->jump_lag = decay_vec3(decay, rig->jump_lag, dt > 0 ? vec3_zero() : travel);
}

// What to add to the centre's lag so that the target cannot close the whole distance `arm`.
static orb_vec3 dynamic_push_back(orb_vec3 lag, orb_vec3 arm) {
    // As shares of the arm. On one of 5 m, the default half-life reaches the knee at 17 m/s.
    const double knee = 0.5;
    const double most = 0.8;
    const orb_vec3 out = orb_vec3_normalize(arm);
    const double length = sqrt(vec3_dot_double(arm, arm));
    const double closing = -vec3_dot_double(lag, out);
    return vec3_scale_double(out, closing - lag_soft_limit(closing, knee * length, most * length));
}

// The centre's lag, limited so that a target that runs at the camera passes neither under nor
// through it, which would spin an aim round. The lag from a change of target is not limited, so it
// stays smooth.
static orb_vec3 dynamic_shown_lag(const orb_dynamic_orbit *rig) {
    // Cosines of 87 and 80 degrees. A camera that looks straight down has no side to keep to.
    const float overhead = 0.05F;
    const float aside = 0.17F;
    const orb_vec3 up = rig->def.orbit.axes.up;
    const float has_side = float_ramp(
        orb_vec3_length(orb_vec3_reject(orb_vec3_normalize(rig->offset), up)), overhead, aside);
    const orb_vec3 lag = vec3_add_scaled(
        rig->target_lag, dynamic_push_back(rig->target_lag, orb_vec3_reject(rig->offset, up)),
        has_side);
    return vec3_add(vec3_add(lag, dynamic_push_back(lag, rig->offset)), rig->jump_lag);
}

orb_vec3 orb_dynamic_orbit_center(const orb_dynamic_orbit *rig) {
    return vec3_add(rig->last_target, dynamic_shown_lag(rig));
}

// The position, with whatever is at rest exactly on its goal.
static orb_vec3 dynamic_settle(orb_dynamic_orbit *rig, orb_vec3 target) {
    if (rig->unrest == 0) {
        rig->offset = orb_rings_offset(&rig->def, dynamic_goal(rig));
        rig->yaw_lag = 0;
    }
    return vec3_add(target, vec3_add(dynamic_shown_lag(rig), rig->offset));
}

orb_status orb_dynamic_orbit_step(orb_dynamic_orbit *rig, orb_pose target, float dt,
                                  orb_vec3 *position) {
    const orb_status status = check_dt(dt);
    if (status != ORB_OK) {
        return status;
    }
    const orb_dynamic_orbit before = *rig;
    orb_vec3 placed = vec3_zero();
    if (rig->started) {
        dynamic_damp_centre(rig, target.position, dt);
        dynamic_damp_offset(rig, vec3_sub(target.position, rig->last_target), dt,
                            rig->has_input_dt ? rig->input_dt : dt);
        placed = dynamic_settle(rig, target.position);
    }
    // On overflow, snap to the goal so that the rig is never stuck.
    if (!rig->started || !vec3_is_finite(placed)) {
        *rig = (orb_dynamic_orbit){.def = before.def,
                                   .skipped_steps = before.skipped_steps,
                                   .pitch_limit_hits = before.pitch_limit_hits};
        placed = dynamic_settle(rig, target.position);
    }
    if (!pose_is_finite(target) || !vec3_is_finite(placed)) {
        *rig = before;
        ++rig->skipped_steps;
        return ORB_ERROR_NOT_FINITE;
    }
    rig->last_goal = dynamic_goal(rig);
    rig->last_target = target.position;
    rig->started = true;
    rig->turned = rig->has_input_dt = false;
    *position = placed;
    return ORB_OK;
}

bool orb_dynamic_orbit_at_rest(const orb_dynamic_orbit *rig) {
    return rig->started && rig->unrest == 0 && rig->target_unrest == 0 && !dynamic_goal_moved(rig);
}
