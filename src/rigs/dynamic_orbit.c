// Two lags add up: the centre's behind the target, and the offset's along the arc behind its goal.
#include "rigs/pursuit.h"
#include "rigs/rings.h"

#include <orbital/dynamic_orbit.h>

orb_dynamic_orbit_def orb_dynamic_orbit_defaults(void) {
    return (orb_dynamic_orbit_def){.orbit = orb_orbit_defaults(),
                                   .halflife = 0.1F,
                                   .target_halflife = 0.1F,
                                   .shape = ORB_BLEND_SPHERICAL,
                                   .recenter_delay = 1,
                                   .recenter_halflife = 0.5F};
}

ORB_DEFAULTS_WRITER(dynamic_orbit, orb_dynamic_orbit_def)

static orb_status dynamic_check(const void *value, orb_fault *fault) {
    const orb_dynamic_orbit_def *def = value;
    if (def->ring_count != 0 && def->ring_count != ORB_COUNT(def->rings)) {
        return refuse_field(fault, ORB_ERROR_OUT_OF_RANGE, "rings", "must be exactly three");
    }
    return orb_orbit_check_limits(&def->orbit, fault);
}

const orb_table *orb_dynamic_orbit_table(void) {
    static const orb_field fields[] = {
        ORB_ORBIT_ROWS(orb_dynamic_orbit_def, orbit., 0),
        {ORB_MEMBER(orb_dynamic_orbit_def, rings, STRUCT), .table = orb_ring_table,
         .flags = ORB_FLAG_LIST, .count_offset = offsetof(orb_dynamic_orbit_def, ring_count),
         .capacity = 3, .help = "Where the lowest, middle and highest pitch stand, times distance"},
        {ORB_MEMBER(orb_dynamic_orbit_def, halflife, FLOAT), ORB_LIVE_TIME,
         .help = "The time to go half of the way round to the goal; 0 is rigid"},
        {ORB_MEMBER(orb_dynamic_orbit_def, target_halflife, FLOAT), ORB_LIVE_TIME,
         .help = "The time to close half of the lag behind the target; 0 is rigid"},
        {ORB_MEMBER(orb_dynamic_orbit_def, shape, ENUM), .choices = orb_blend_shape_enum,
         ORB_LIVE(NONE, 0), .help = "The arc along which it is damped"},
        {ORB_MEMBER(orb_dynamic_orbit_def, recenter, BOOL), ORB_LIVE(NONE, 0),
         .help = "Whether it swings back behind the target when left alone"},
        {ORB_MEMBER(orb_dynamic_orbit_def, recenter_delay, FLOAT), ORB_LIVE_TIME,
         .help = "How long after the last turn it starts to swing back"},
        {ORB_MEMBER(orb_dynamic_orbit_def, recenter_halflife, FLOAT), ORB_LIVE_TIME,
         .help = "The time to swing half of the way back"},
        {ORB_MEMBER(orb_dynamic_orbit_def, recenter_pitch, BOOL), ORB_LIVE(NONE, 0),
         .help = "Whether the pitch goes back to home_pitch when left alone"},
        {ORB_MEMBER(orb_dynamic_orbit_def, home_pitch, FLOAT), ORB_LIVE(ANGLE, 0), ORB_PITCH_SLIDER,
         .help = "The pitch to go back to"},
    };
    static const orb_table table = {ORB_TABLE("dynamic-orbit", orb_dynamic_orbit_def, fields),
                                    .defaults = write_dynamic_orbit_defaults,
                                    .check = dynamic_check};
    return &table;
}

static const orb_table *dynamic_goal_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_orbit_goal, yaw, DOUBLE)},
        {ORB_MEMBER(orb_orbit_goal, pitch, FLOAT)},
        {ORB_MEMBER(orb_orbit_goal, distance, FLOAT)},
    };
    static const orb_table table = {ORB_TABLE("orbit goal", orb_orbit_goal, fields)};
    return &table;
}

static orb_status dynamic_check_state(const void *value, orb_fault *fault) {
    const orb_orbit orbit = {.def = ((const orb_dynamic_orbit *)value)->def.orbit};
    return orb_table_check(orb_orbit_state_table(), &orbit, fault);
}

static const orb_table *dynamic_orbit_state_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER_AS("yaw", orb_dynamic_orbit, def.orbit.yaw, DOUBLE)},
        {ORB_MEMBER_AS("pitch", orb_dynamic_orbit, def.orbit.pitch, FLOAT)},
        {ORB_MEMBER_AS("distance", orb_dynamic_orbit, def.orbit.distance, FLOAT)},
        {ORB_MEMBER(orb_dynamic_orbit, last_goal, STRUCT), .table = dynamic_goal_table},
        {ORB_MEMBER(orb_dynamic_orbit, idle_time, DOUBLE)},
        {ORB_MEMBER(orb_dynamic_orbit, last_target, VEC3), ORB_POINT},
        {ORB_MEMBER(orb_dynamic_orbit, target_lag, VEC3)},
        {ORB_MEMBER(orb_dynamic_orbit, offset, VEC3)},
        {ORB_MEMBER(orb_dynamic_orbit, heading, FLOAT)},
        {ORB_MEMBER(orb_dynamic_orbit, yaw_lag, FLOAT)},
        {ORB_MEMBER(orb_dynamic_orbit, unrest, FLOAT)},
        {ORB_MEMBER(orb_dynamic_orbit, target_unrest, FLOAT)},
        {ORB_MEMBER(orb_dynamic_orbit, input_dt, FLOAT)},
        {ORB_MEMBER(orb_dynamic_orbit, started, BOOL)},
        {ORB_MEMBER(orb_dynamic_orbit, turned, BOOL)},
        {ORB_MEMBER(orb_dynamic_orbit, has_input_dt, BOOL)},
    };
    static const orb_table table = {ORB_TABLE("dynamic-orbit state", orb_dynamic_orbit, fields),
                                    .check = dynamic_check_state};
    return &table;
}

static orb_orbit_goal dynamic_goal(const orb_dynamic_orbit *rig) {
    return (orb_orbit_goal){rig->def.orbit.yaw, rig->def.orbit.pitch, rig->def.orbit.distance};
}

static bool dynamic_goal_moved(const orb_dynamic_orbit *rig) {
    const orb_orbit_goal goal = dynamic_goal(rig);
    return goal.yaw != rig->last_goal.yaw || goal.pitch != rig->last_goal.pitch ||
           goal.distance != rig->last_goal.distance;
}

orb_status orb_dynamic_orbit_init(orb_dynamic_orbit *rig, const orb_dynamic_orbit_def *def) {
    const orb_status status = rig_init(orb_dynamic_orbit_table(), rig, sizeof *rig, def);
    if (status == ORB_OK) {
        orb_orbit_clamp(&rig->def.orbit);
    }
    return status;
}

orb_dynamic_orbit_def orb_dynamic_orbit_get_def(const orb_dynamic_orbit *rig) { return rig->def; }
uint32_t orb_dynamic_orbit_skipped_steps(const orb_dynamic_orbit *rig) {
    return rig->skipped_steps;
}
void orb_dynamic_orbit_reset(orb_dynamic_orbit *rig) { rig->started = false; }

orb_status orb_dynamic_orbit_steer(orb_dynamic_orbit *rig, const orb_dynamic_orbit_def *def) {
    const orb_status status =
        orb_table_check_change(orb_dynamic_orbit_table(), &rig->def, def, NULL);
    if (status == ORB_OK) {
        const orb_orbit_goal before = dynamic_goal(rig);
        // The target's heading is read only while it recentres, so rest has to wait for a step.
        rig->unrest = def->recenter && !rig->def.recenter ? 1 : rig->unrest;
        rig->def = *def;
        orb_orbit_clamp(&rig->def.orbit);
        rig->turned =
            rig->turned || before.yaw != rig->def.orbit.yaw || before.pitch != rig->def.orbit.pitch;
    }
    return status;
}

// A lag too great for a float lands instead.
static void dynamic_keep_yaw_lag(orb_dynamic_orbit *rig, double lag) {
    rig->yaw_lag = fabs(lag) <= (double)FLT_MAX ? (float)lag : 0;
}

orb_status orb_dynamic_orbit_set(orb_dynamic_orbit *rig, const orb_dynamic_orbit_def *def) {
    const orb_orbit_goal before = dynamic_goal(rig);
    const bool turned = rig->turned;
    const orb_status status = orb_dynamic_orbit_steer(rig, def);
    if (status != ORB_OK) {
        return status;
    }
    // Only what was set jumps: a turn made earlier in the frame still moves steadily.
    const orb_orbit_goal after = dynamic_goal(rig);
    orb_orbit_goal *last = &rig->last_goal;
    if (after.yaw != before.yaw) {
        dynamic_keep_yaw_lag(rig, (double)rig->yaw_lag + (last->yaw - after.yaw));
        last->yaw = after.yaw;
    }
    last->pitch = after.pitch != before.pitch ? after.pitch : last->pitch;
    last->distance = after.distance != before.distance ? after.distance : last->distance;
    if (after.yaw != before.yaw || after.pitch != before.pitch) {
        rig->idle_time = 0;
        rig->unrest = 1;
    }
    rig->unrest = after.distance != before.distance ? 1 : rig->unrest;
    rig->turned = turned;
    rig->pitch_limit_hits += after.pitch != def->orbit.pitch;
    return ORB_OK;
}

// The goal as a plain orbit, for that rig's calls to work on.
static orb_orbit dynamic_as_orbit(const orb_dynamic_orbit *rig) {
    return (orb_orbit){rig->def.orbit, rig->pitch_limit_hits};
}

// Makes the goal jump to what such a call has left, if it gave ORB_OK.
static orb_status dynamic_jump_to(orb_dynamic_orbit *rig, const orb_orbit *orbit,
                                  orb_status status) {
    if (status != ORB_OK) {
        return status;
    }
    orb_dynamic_orbit_def def = rig->def;
    def.orbit = orbit->def;
    rig->pitch_limit_hits = orbit->pitch_limit_hits;
    return orb_dynamic_orbit_set(rig, &def);
}

orb_status orb_dynamic_orbit_set_yaw(orb_dynamic_orbit *rig, double yaw) {
    orb_orbit orbit = dynamic_as_orbit(rig);
    return dynamic_jump_to(rig, &orbit, orb_orbit_set_yaw(&orbit, yaw));
}

orb_status orb_dynamic_orbit_set_pitch(orb_dynamic_orbit *rig, float pitch) {
    orb_orbit orbit = dynamic_as_orbit(rig);
    return dynamic_jump_to(rig, &orbit, orb_orbit_set_pitch(&orbit, pitch));
}

orb_status orb_dynamic_orbit_set_distance(orb_dynamic_orbit *rig, float distance) {
    orb_orbit orbit = dynamic_as_orbit(rig);
    return dynamic_jump_to(rig, &orbit, orb_orbit_set_distance(&orbit, distance));
}

double orb_dynamic_orbit_yaw(const orb_dynamic_orbit *rig) { return rig->def.orbit.yaw; }
float orb_dynamic_orbit_pitch(const orb_dynamic_orbit *rig) { return rig->def.orbit.pitch; }
float orb_dynamic_orbit_distance(const orb_dynamic_orbit *rig) { return rig->def.orbit.distance; }
orb_vec3 orb_dynamic_orbit_center(const orb_dynamic_orbit *rig) {
    return vec3_add(rig->last_target, rig->target_lag);
}
uint32_t orb_dynamic_orbit_pitch_limit_hits(const orb_dynamic_orbit *rig) {
    return rig->pitch_limit_hits;
}

orb_status orb_dynamic_orbit_turn(orb_dynamic_orbit *rig, float yaw_delta, float pitch_delta) {
    orb_orbit orbit = dynamic_as_orbit(rig);
    const orb_status status = orb_orbit_turn(&orbit, yaw_delta, pitch_delta);
    if (status == ORB_OK) {
        rig->def.orbit = orbit.def;
        rig->pitch_limit_hits = orbit.pitch_limit_hits;
        rig->turned = rig->turned || yaw_delta != 0 || pitch_delta != 0;
    }
    return status;
}

orb_status orb_dynamic_orbit_dolly(orb_dynamic_orbit *rig, float delta) {
    orb_orbit orbit = dynamic_as_orbit(rig);
    const orb_status status = orb_orbit_dolly(&orbit, delta);
    rig->def.orbit.distance = orbit.def.distance;
    return status;
}

orb_status orb_dynamic_orbit_set_input_dt(orb_dynamic_orbit *rig, float input_dt) {
    const orb_status status = check_dt(input_dt);
    if (status == ORB_OK) {
        rig->input_dt = input_dt;
        rig->has_input_dt = true;
    }
    return status;
}

orb_status orb_dynamic_orbit_inherit(orb_dynamic_orbit *rig, orb_vec3 eye, orb_vec3 target) {
    orb_orbit_def *def = &rig->def.orbit;
    orb_orbit orbit = {.def = *def};
    const orb_status status = orb_orbit_set_from(&orbit, eye, target);
    if (status == ORB_OK) {
        const float elevation = orb_orbit_angles_of(vec3_sub(eye, target), 0, &def->axes).pitch;
        def->yaw = orbit.def.yaw;
        def->pitch = orb_rings_pitch_at(&rig->def, elevation, vec3_distance(eye, target));
        orb_orbit_clamp(def);
        rig->started = false;
    }
    return status;
}

static double dynamic_allowed_yaw(const orb_dynamic_orbit *rig, double yaw) {
    return double_clamp(yaw, (double)rig->def.orbit.min_yaw, (double)rig->def.orbit.max_yaw);
}

orb_status orb_dynamic_orbit_warp(orb_dynamic_orbit *rig, orb_pose from, orb_pose to) {
    orb_teleport teleport;
    const orb_status status = orb_teleport_between(from, to, &teleport);
    if (status != ORB_OK || !rig->started) {
        return status;
    }
    orb_orbit_def *orbit = &rig->def.orbit;
    const double turn = pursuit_yaw_of(&teleport, &orbit->axes);
    const double yaw = dynamic_allowed_yaw(rig, orbit->yaw + turn);
    const orb_vec3 target = teleport_point(&teleport, rig->last_target);
    const orb_vec3 lag = quat_rotate(teleport.turn, rig->target_lag);
    const orb_vec3 offset = pursuit_yawed(rig->offset, yaw - orbit->yaw, &orbit->axes);
    if (!vec3_is_finite(target) || !vec3_is_finite(lag) || !vec3_is_finite(offset)) {
        return ORB_ERROR_NOT_FINITE;
    }
    rig->last_goal.yaw =
        rig->last_goal.yaw == orbit->yaw ? yaw : rig->last_goal.yaw + (yaw - orbit->yaw);
    orbit->yaw = yaw;
    rig->heading = (float)orb_angle_wrap_double((double)rig->heading + turn);
    rig->last_target = target;
    rig->target_lag = lag;
    rig->offset = offset;
    return ORB_OK;
}

// The short turn from the goal's yaw to behind a target with this heading.
static float dynamic_way_back(const orb_dynamic_orbit *rig, float heading) {
    return orb_angle_delta((float)orb_angle_wrap_double(rig->def.orbit.yaw), heading);
}

static bool dynamic_is_centred(const orb_dynamic_orbit *rig, float way_back) {
    const double yaw = rig->def.orbit.yaw;
    return fabs(dynamic_allowed_yaw(rig, yaw + (double)way_back) - yaw) <=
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
        rig->def.orbit.yaw = dynamic_allowed_yaw(rig, rig->def.orbit.yaw + (double)turn);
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

static void dynamic_damp_offset(orb_dynamic_orbit *rig, float heading, float dt, float input_dt) {
    const orb_dynamic_orbit_def *def = &rig->def;
    const bool recentres = (def->recenter || def->recenter_pitch) && !rig->turned;
    const float moved = recentres ? orb_angle_delta(rig->heading, heading) : 0;
    const float way_back = (def->recenter ? fabsf(dynamic_way_back(rig, heading)) : 0) +
                           fabsf(dynamic_home_pitch(def) - def->orbit.pitch);
    const float swing_back =
        recentres ? float_min(way_back, 2 * ORB_PI) * orb_halflife_alpha(def->recenter_halflife, dt)
                  : 0;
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
    rig->target_lag = rig->target_unrest == 0
                          ? vec3_zero()
                          : decay_vec3(orb_decay_over(halflife, dt), rig->target_lag, travel);
}

// The position, with whatever is at rest exactly on its goal.
static orb_vec3 dynamic_settle(orb_dynamic_orbit *rig, orb_vec3 target) {
    if (rig->unrest == 0) {
        rig->offset = orb_rings_offset(&rig->def, dynamic_goal(rig));
        rig->yaw_lag = 0;
    }
    return vec3_add(target, vec3_add(rig->target_lag, rig->offset));
}

orb_status orb_dynamic_orbit_step(orb_dynamic_orbit *rig, orb_pose target, float dt,
                                  orb_vec3 *position) {
    const orb_status status = check_dt(dt);
    if (status != ORB_OK) {
        return status;
    }
    orb_dynamic_orbit next = *rig;
    const float heading = rig->def.recenter
                              ? pursuit_heading(target.rotation, &rig->def.orbit.axes, rig->heading)
                              : rig->heading;
    orb_vec3 placed = vec3_zero();
    if (rig->started) {
        dynamic_damp_centre(&next, target.position, dt);
        dynamic_damp_offset(&next, heading, dt, rig->has_input_dt ? rig->input_dt : dt);
        placed = dynamic_settle(&next, target.position);
    }
    // A lag that has overflowed lands too, so that the rig is never stuck.
    if (!rig->started || !vec3_is_finite(placed)) {
        next = (orb_dynamic_orbit){.def = rig->def,
                                   .skipped_steps = rig->skipped_steps,
                                   .pitch_limit_hits = rig->pitch_limit_hits};
        placed = dynamic_settle(&next, target.position);
    }
    if (!pose_is_finite(target) || !vec3_is_finite(placed)) {
        ++rig->skipped_steps;
        return ORB_ERROR_NOT_FINITE;
    }
    next.last_goal = dynamic_goal(&next);
    next.last_target = target.position;
    next.heading = heading;
    next.started = true;
    next.turned = next.has_input_dt = false;
    *rig = next;
    *position = placed;
    return ORB_OK;
}

bool orb_dynamic_orbit_at_rest(const orb_dynamic_orbit *rig) {
    return rig->started && rig->unrest == 0 && rig->target_unrest == 0 &&
           !dynamic_goal_moved(rig) && rig->def.orbit.pitch == dynamic_home_pitch(&rig->def) &&
           (!rig->def.recenter || dynamic_is_centred(rig, dynamic_way_back(rig, rig->heading)));
}

// ---- As a component ----

ORB_ADAPT_DAMPED(dynamic_orbit)

static bool apply_dynamic_orbit(void *rig, const orb_step *step, orb_step_result *result) {
    const orb_status status =
        orb_dynamic_orbit_step(rig, step->target.pose, step->dt, &result->pose.position);
    result->center = (orb_pivot){orb_dynamic_orbit_center(rig), true};
    return status == ORB_OK;
}

static void inherit_dynamic_orbit(void *rig, const orb_step *step, const orb_view *view) {
    orb_dynamic_orbit_inherit(rig, view->pose.position, step->target.pose.position);
}

static orb_status turn_dynamic_orbit(void *rig, float yaw_delta, float pitch_delta) {
    return orb_dynamic_orbit_turn(rig, yaw_delta, pitch_delta);
}

static orb_status dolly_dynamic_orbit(void *rig, float delta) {
    return orb_dynamic_orbit_dolly(rig, delta);
}

static const orb_unused_setting dynamic_orbit_unused[] = {
    {"recenter_delay", "\"recenter\" is not true", "recenter", 0},
    {"recenter_halflife", "\"recenter\" is not true", "recenter", 0},
    {0},
};

const orb_component_type orb_dynamic_orbit_component = {
    .name = "dynamic-orbit",
    .help = "Orbits the target on a sphere or three rings, damped along the arc.",
    .stage = ORB_STAGE_PLACE,
    .needs_target = true,
    ORB_HOOKS_DAMPED(dynamic_orbit),
    .apply = apply_dynamic_orbit,
    .inherit = inherit_dynamic_orbit,
    .turn = turn_dynamic_orbit,
    .dolly = dolly_dynamic_orbit,
    .unused = dynamic_orbit_unused,
};
