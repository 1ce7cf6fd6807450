// The dynamic orbit's settings and state, and the calls that move its goal between steps.
#include "rigs/dynamic_orbit.h"

#include <orbital/aim.h>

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
         .capacity = 3,
         .help = "Three rings that the camera passes through at its lowest, middle and highest "
                 "pitch, each scaled by \"distance\". With none, it orbits on a sphere."},
        {ORB_MEMBER(orb_dynamic_orbit_def, halflife, FLOAT), ORB_LIVE_TIME,
         .help = "The half-life of the camera's move around the target, after a turn or a zoom. 0 "
                 "is no damping."},
        {ORB_MEMBER(orb_dynamic_orbit_def, target_halflife, FLOAT), ORB_LIVE_TIME,
         .help = "The half-life with which the orbit's centre follows the target. It trails by "
                 "1.44 times this times the target's speed. 0 is no damping."},
        {ORB_MEMBER(orb_dynamic_orbit_def, shape, ENUM), .choices = orb_blend_shape_enum,
         ORB_LIVE(NONE, 0),
         .help = "The path that the damped camera takes to its goal: \"spherical\" is the shortest "
                 "arc, \"cylindrical\" never crosses overhead, and \"linear\" cuts across."},
        ORB_RECENTER_ROWS(orb_dynamic_orbit_def),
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
        {ORB_MEMBER(orb_dynamic_orbit, jump_lag, VEC3)},
        {ORB_MEMBER(orb_dynamic_orbit, offset, VEC3)},
        {ORB_MEMBER(orb_dynamic_orbit, course, FLOAT)},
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

orb_status orb_dynamic_orbit_init(orb_dynamic_orbit *rig, const orb_dynamic_orbit_def *def) {
    const orb_status status = orb_rig_init(orb_dynamic_orbit_table(), rig, sizeof *rig, def);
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

static void dynamic_orbit_change(orb_dynamic_orbit *rig, const orb_dynamic_orbit_def *def,
                                 bool steady) {
    const orb_orbit_goal before = dynamic_goal(rig);
    rig->def = *def;
    orb_orbit_clamp(&rig->def.orbit);
    const orb_orbit_goal after = dynamic_goal(rig);
    const bool turns = after.yaw != before.yaw || after.pitch != before.pitch;
    if (steady) {
        rig->turned = rig->turned || turns;
        return;
    }
    // Only what was set jumps: a turn made earlier in the frame still moves steadily.
    orb_orbit_goal *last = &rig->last_goal;
    if (after.yaw != before.yaw) {
        dynamic_keep_yaw_lag(rig, (double)rig->yaw_lag + (last->yaw - after.yaw));
        last->yaw = after.yaw;
    }
    last->pitch = after.pitch != before.pitch ? after.pitch : last->pitch;
    last->distance = after.distance != before.distance ? after.distance : last->distance;
    rig->idle_time = turns ? 0 : rig->idle_time;
    rig->unrest = turns || after.distance != before.distance ? 1 : rig->unrest;
    rig->pitch_limit_hits += after.pitch != def->orbit.pitch;
}

orb_status orb_dynamic_orbit_set(orb_dynamic_orbit *rig, const orb_dynamic_orbit_def *def) {
    return orb_rig_change(&orb_dynamic_orbit_component, rig, def, false);
}

orb_status orb_dynamic_orbit_steer(orb_dynamic_orbit *rig, const orb_dynamic_orbit_def *def) {
    return orb_rig_change(&orb_dynamic_orbit_component, rig, def, true);
}

// The goal as a plain orbit, for that rig's calls to work on.
static orb_orbit dynamic_as_orbit(const orb_dynamic_orbit *rig) {
    return (orb_orbit){rig->def.orbit, rig->pitch_limit_hits};
}

// Takes the result of such a call as the new goal, if `status` is ORB_OK.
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

double orb_dynamic_orbit_yaw(const orb_dynamic_orbit *rig) { return rig->def.orbit.yaw; }
float orb_dynamic_orbit_pitch(const orb_dynamic_orbit *rig) { return rig->def.orbit.pitch; }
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
        def->pitch = orb_rings_pitch_at(&rig->def, elevation, orb_vec3_distance(eye, target));
        orb_orbit_clamp(def);
        rig->started = false;
    }
    return status;
}

orb_status orb_dynamic_orbit_warp(orb_dynamic_orbit *rig, orb_pose from, orb_pose to) {
    orb_teleport teleport;
    const orb_status status = orb_teleport_between(from, to, &teleport);
    if (status != ORB_OK || !rig->started) {
        return status;
    }
    orb_orbit_def *orbit = &rig->def.orbit;
    const double turn = pursuit_yaw_of(&teleport, &orbit->axes);
    const double yaw = orbit_clamp_yaw(&rig->def.orbit, orbit->yaw + turn);
    const orb_vec3 target = orb_teleport_point(&teleport, rig->last_target);
    const orb_vec3 lag = orb_quat_rotate(teleport.turn, rig->target_lag);
    const orb_vec3 jump_lag = orb_quat_rotate(teleport.turn, rig->jump_lag);
    const orb_vec3 offset = pursuit_yawed(rig->offset, yaw - orbit->yaw, &orbit->axes);
    if (!vec3_is_finite(target) || !vec3_is_finite(lag) || !vec3_is_finite(jump_lag) ||
        !vec3_is_finite(offset)) {
        return ORB_ERROR_NOT_FINITE;
    }
    rig->last_goal.yaw =
        rig->last_goal.yaw == orbit->yaw ? yaw : rig->last_goal.yaw + (yaw - orbit->yaw);
    orbit->yaw = yaw;
    rig->course = (float)orb_angle_wrap_double((double)rig->course + turn);
    rig->last_target = target;
    rig->target_lag = lag;
    rig->jump_lag = jump_lag;
    rig->offset = offset;
    return ORB_OK;
}

// ---- As a component ----

ORB_ADAPT_DAMPED(dynamic_orbit)
ORB_ADAPT_WARP(dynamic_orbit)

static bool apply_dynamic_orbit(void *rig, const orb_step *step, orb_step_result *result) {
    if (!((const orb_dynamic_orbit *)rig)->has_input_dt && step->real_dt > 0) {
        orb_dynamic_orbit_set_input_dt(rig, step->real_dt);
    }
    const orb_status status =
        orb_dynamic_orbit_step(rig, step->target.pose, step->dt, &result->pose.position);
    result->center = (orb_pivot){orb_dynamic_orbit_center(rig), true};
    return status == ORB_OK;
}

static void inherit_dynamic_orbit(void *rig, const orb_step *step, const orb_view *view) {
    orb_dynamic_orbit *orbit = rig;
    const orb_dynamic_orbit_def *def = &orbit->def;
    const orb_vec3 target = step->target.pose.position;
    float distance = def->ring_count == 0 ? def->orbit.distance : FLT_MAX;
    for (uint32_t i = 0; i < def->ring_count; ++i) {
        distance = float_min(
            distance, orb_vec3_length((orb_vec3){def->rings[i].radius, def->rings[i].height, 0}));
    }
    // The rig has been running off screen, so keep its centre's lag and snap only the offset. If
    // the lag had to build up again, it would turn the view.
    const orb_vec3 eye = orb_inherited_eye(view, target, distance, step->axes);
    const bool runs = orbit->started;
    const orb_vec3 lag =
        runs ? vec3_sub(orb_dynamic_orbit_center(orbit), orbit->last_target) : vec3_zero();
    if (orb_dynamic_orbit_inherit(orbit, eye, vec3_add(target, lag)) == ORB_OK && runs) {
        orbit->started = true;
        orbit->last_goal = dynamic_goal(orbit);
        orbit->offset = orb_rings_offset(def, orbit->last_goal);
        orbit->unrest = orbit->yaw_lag = 0;
        orbit->idle_time = 0;
    }
}

static orb_status turn_dynamic_orbit(void *rig, float yaw_delta, float pitch_delta) {
    return orb_dynamic_orbit_turn(rig, yaw_delta, pitch_delta);
}

static orb_status dolly_dynamic_orbit(void *rig, float delta) {
    return orb_dynamic_orbit_dolly(rig, delta);
}

static void reframe_dynamic_orbit(void *rig, orb_quat turn) {
    orb_orbit_reframe(&((orb_dynamic_orbit *)rig)->def.orbit, turn);
}

const orb_component_type orb_dynamic_orbit_component = {
    .name = "dynamic-orbit",
    .help = "Orbits the target with damping, on a sphere or on three rings. It needs an aim to "
            "turn the camera.",
    .stage = ORB_STAGE_PLACE,
    .needs_target = true,
    ORB_HOOKS_DAMPED(dynamic_orbit),
    .warp = dynamic_orbit_adapt_warp,
    .apply = apply_dynamic_orbit,
    .inherit = inherit_dynamic_orbit,
    .reframe = reframe_dynamic_orbit,
    .turn = turn_dynamic_orbit,
    .dolly = dolly_dynamic_orbit,
};
