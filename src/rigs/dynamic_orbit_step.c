// The dynamic orbit's step. Two lags add up: the centre's behind the target, and the offset's along
// the arc behind its goal.
#include "rigs/dynamic_orbit.h"

static bool dynamic_goal_moved(const orb_dynamic_orbit *rig) {
    const orb_orbit_goal goal = dynamic_goal(rig);
    return goal.yaw != rig->last_goal.yaw || goal.pitch != rig->last_goal.pitch ||
           goal.distance != rig->last_goal.distance;
}

// The short turn from the goal's yaw to behind a target with this heading.
static float dynamic_way_back(const orb_dynamic_orbit *rig, float heading) {
    return orb_angle_delta((float)orb_angle_wrap_double(rig->def.orbit.yaw), heading);
}

static bool dynamic_is_centred(const orb_dynamic_orbit *rig, float way_back) {
    const double yaw = rig->def.orbit.yaw;
    return fabs(orbit_clamp_yaw(&rig->def.orbit, yaw + (double)way_back) - yaw) <=
           ORB_PI_DOUBLE * (double)ORB_REST_SHARE;
}

static float dynamic_home_pitch(const orb_dynamic_orbit_def *def) {
    return def->recenter_pitch
               ? float_clamp(def->home_pitch, def->orbit.min_pitch, def->orbit.max_pitch)
               : def->orbit.pitch;
}

// A pitch is a float, so a small share of the way home could round to nothing, short of it.
static void dynamic_bring_pitch_home(orb_dynamic_orbit_def *def, float alpha) {
    const float home = dynamic_home_pitch(def);
    const float next = float_lerp(def->orbit.pitch, home, alpha);
    const bool stalls = alpha > 0 && next == def->orbit.pitch && fabsf(home - next) < 1e-3F;
    const bool arrives = stalls || !(fabsf(home - next) > ORB_PI * ORB_REST_SHARE);
    def->orbit.pitch = arrives || !float_is_finite(next) ? home : next;
}

// Lets `dt` pass with no turn while the target's heading moves on by `moved`.
static void dynamic_recentre(orb_dynamic_orbit *rig, float heading, float moved, float dt) {
    const double delay = (double)rig->def.recenter_delay;
    const double overdue = double_min(rig->idle_time, delay) + (double)dt - delay;
    rig->idle_time = double_min(rig->idle_time + (double)dt, delay);
    if (overdue < 0) {
        return;
    }
    const float share = dt > 0 ? float_min((float)overdue / dt, 1) : 1;
    const float way_back = dynamic_way_back(rig, heading + moved * (1 - share));
    const orb_decay decay = lag_decay(rig->def.recenter_halflife, dt * share);
    dynamic_bring_pitch_home(&rig->def, decay.alpha);
    if (rig->def.recenter && (moved != 0 || !dynamic_is_centred(rig, way_back))) {
        const float turn = (way_back + moved * share * decay.lead) * decay.alpha;
        rig->def.orbit.yaw = orbit_clamp_yaw(&rig->def.orbit, rig->def.orbit.yaw + (double)turn);
    }
}

static orb_orbit_goal dynamic_goal_between(orb_orbit_goal a, orb_orbit_goal b, float t) {
    return (orb_orbit_goal){b.yaw - (b.yaw - a.yaw) * (double)(1 - t),
                            float_lerp(a.pitch, b.pitch, t), float_lerp(a.distance, b.distance, t)};
}

// The blend takes the short way, which beyond half a turn is the wrong way, and well before that
// leads over the pole. So it is shown a goal at most this far round, and the rest is a plain turn.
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
                                     decay.alpha, def->shape, axes_yaw_axis(axes));
    if (beyond != 0) {
        rig->offset = pursuit_yawed(rig->offset, beyond * (double)decay.alpha, axes);
    }
    yaw += ahead * (double)decay.alpha;
    // That is exact on a cylinder. A great circle strays from it, which matters only far behind.
    // A camera that has pitched over the pole measures half a turn off, and is not believed.
    if (fabs(ahead) > dynamic_reach / 4 && def->shape == ORB_BLEND_SPHERICAL) {
        const double measured = orb_orbit_angles_of(rig->offset, yaw, axes).yaw;
        yaw = fabs(measured - yaw) < ORB_PI_DOUBLE / 2 ? measured : yaw;
    }
    dynamic_keep_yaw_lag(rig, yaw - goal.yaw);
    rig->last_goal = goal;
}

// The blend is exact behind a goal on its own arc, so a step needs few pieces. It needs more where
// the goal swings back on a curve of its own, or is out of reach.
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

// About how far recentring turns the goal in this step.
static float dynamic_swing_back(const orb_dynamic_orbit *rig, float heading, float dt) {
    const orb_dynamic_orbit_def *def = &rig->def;
    const float way_back = (def->recenter ? fabsf(dynamic_way_back(rig, heading)) : 0) +
                           fabsf(dynamic_home_pitch(def) - def->orbit.pitch);
    return float_min(way_back, 2 * ORB_PI) * orb_halflife_alpha(def->recenter_halflife, dt);
}

static void dynamic_damp_offset(orb_dynamic_orbit *rig, float heading, float dt, float input_dt) {
    const orb_dynamic_orbit_def *def = &rig->def;
    const bool recentres = (def->recenter || def->recenter_pitch) && !rig->turned;
    const float moved = recentres ? orb_angle_delta(rig->heading, heading) : 0;
    const float swing_back = recentres ? dynamic_swing_back(rig, heading, dt) : 0;
    const int32_t pieces = dynamic_pieces(rig, swing_back, input_dt);
    const float share = 1 / (float)pieces;
    const orb_decay decay = lag_decay(def->halflife, input_dt * share);
    const orb_orbit_goal start = rig->last_goal;
    bool goal_moved = dynamic_goal_moved(rig);
    for (int32_t piece = 1; piece <= pieces; ++piece) {
        orb_orbit_goal goal =
            dynamic_goal_between(start, dynamic_goal(rig), (float)piece / (float)pieces);
        if (recentres) {
            dynamic_recentre(rig, rig->heading + moved * share * (float)(piece - 1), moved * share,
                             dt * share);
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
    // A target that moves while no time passes has been changed for another.
    const orb_decay decay = orb_decay_over(halflife, dt);
    rig->target_lag = decay_vec3(decay, rig->target_lag, dt > 0 ? travel : vec3_zero());
    rig->jump_lag = decay_vec3(decay, rig->jump_lag, dt > 0 ? vec3_zero() : travel);
}

// What to add to a lag so that it does not use up all of `arm`.
static orb_vec3 dynamic_push_back(orb_vec3 lag, orb_vec3 arm) {
    // As shares of the arm. On one of 5 m, the default half-life reaches the knee at 17 m/s.
    const double knee = 0.5;
    const double most = 0.8;
    const orb_vec3 out = vec3_normalize(arm);
    const double length = sqrt(vec3_dot_double(arm, arm));
    const double closing = -vec3_dot_double(lag, out);
    return vec3_scale_double(out, closing - lag_soft_limit(closing, knee * length, most * length));
}

// The centre's lag as it is shown. A target that runs at the camera must pass neither under it nor
// through it, or an aim would spin round. The way to a new target is not limited, so that it is
// eased.
static orb_vec3 dynamic_shown_lag(const orb_dynamic_orbit *rig) {
    // Cosines of 87 and 80 degrees. A camera that looks straight down has no side to keep to.
    const float overhead = 0.05F;
    const float aside = 0.17F;
    const orb_vec3 up = rig->def.orbit.axes.up;
    const float has_side =
        float_ramp(vec3_length(vec3_reject(vec3_normalize(rig->offset), up)), overhead, aside);
    const orb_vec3 lag =
        vec3_add_scaled(rig->target_lag,
                        dynamic_push_back(rig->target_lag, vec3_reject(rig->offset, up)), has_side);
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
    const float heading = rig->def.recenter
                              ? pursuit_heading(target.rotation, &rig->def.orbit.axes, rig->heading)
                              : rig->heading;
    orb_vec3 placed = vec3_zero();
    if (rig->started) {
        dynamic_damp_centre(rig, target.position, dt);
        dynamic_damp_offset(rig, heading, dt, rig->has_input_dt ? rig->input_dt : dt);
        placed = dynamic_settle(rig, target.position);
    }
    // A lag that has overflowed lands too, so that the rig is never stuck.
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
    rig->heading = heading;
    rig->started = true;
    rig->turned = rig->has_input_dt = false;
    *position = placed;
    return ORB_OK;
}

bool orb_dynamic_orbit_at_rest(const orb_dynamic_orbit *rig) {
    return rig->started && rig->unrest == 0 && rig->target_unrest == 0 &&
           !dynamic_goal_moved(rig) && rig->def.orbit.pitch == dynamic_home_pitch(&rig->def) &&
           (!rig->def.recenter || dynamic_is_centred(rig, dynamic_way_back(rig, rig->heading)));
}
