#include "rigs/rig.h"

#include <orbital/crane.h>

extern const orb_component_type orb_crane_component; // src/rigs/list.h does this for a real rig

orb_crane_def orb_crane_defaults(void) {
    return (orb_crane_def){.height = 4, .halflife = 0.2F, .axes = orb_axes_gltf()};
}

ORB_DEFAULTS_WRITER(crane, orb_crane_def)

const orb_table *orb_crane_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_crane_def, height, FLOAT), ORB_LIVE(LENGTH, 0), .help = "How far above"},
        {ORB_MEMBER(orb_crane_def, halflife, FLOAT), ORB_LIVE_TIME, .help = "Of its lag"},
        {ORB_AXES_ROW(orb_crane_def, axes)},
    };
    static const orb_table table = {ORB_TABLE("crane", orb_crane_def, fields),
                                    .defaults = write_crane_defaults};
    return &table;
}

static const orb_table *crane_state_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_crane, goal, VEC3)},
        {ORB_MEMBER(orb_crane, lag, VEC3)},
        {ORB_MEMBER(orb_crane, unrest, FLOAT)},
        {ORB_MEMBER(orb_crane, started, BOOL)},
    };
    static const orb_table table = {ORB_TABLE("crane state", orb_crane, fields)};
    return &table;
}

orb_status orb_crane_init(orb_crane *rig, const orb_crane_def *def) {
    return orb_rig_init(orb_crane_table(), rig, sizeof *rig, def);
}

static void crane_change(orb_crane *rig, const orb_crane_def *def, bool steady) {
    const orb_vec3 jump = vec3_scale(def->axes.up, def->height - rig->def.height);
    if (!steady && !vec3_is_zero(jump)) {
        rig->goal = vec3_add(rig->goal, jump);
        rig->lag = vec3_sub(rig->lag, jump);
        rig->unrest = 1;
    }
    rig->def = *def;
}

orb_status orb_crane_set(orb_crane *rig, const orb_crane_def *def) {
    return orb_rig_change(&orb_crane_component, rig, def, false);
}

orb_status orb_crane_steer(orb_crane *rig, const orb_crane_def *def) {
    return orb_rig_change(&orb_crane_component, rig, def, true);
}

orb_crane_def orb_crane_get_def(const orb_crane *rig) { return rig->def; }
void orb_crane_reset(orb_crane *rig) { rig->started = false; }
bool orb_crane_at_rest(const orb_crane *rig) { return rig->started && rig->unrest == 0; }

orb_status orb_crane_warp(orb_crane *rig, orb_pose from, orb_pose to) {
    const orb_vec3 goal = vec3_add(rig->goal, vec3_sub(to.position, from.position));
    if (!vec3_is_finite(goal) || !pose_is_finite(from) || !pose_is_finite(to)) {
        return ORB_ERROR_NOT_FINITE;
    }
    rig->goal = goal;
    return ORB_OK;
}

orb_status orb_crane_step(orb_crane *rig, orb_vec3 target, float dt, orb_vec3 *position) {
    const orb_crane_def *def = &rig->def;
    const orb_vec3 goal = vec3_add_scaled(target, def->axes.up, def->height);
    const orb_status status = vec3_is_finite(goal) ? check_dt(dt) : ORB_ERROR_NOT_FINITE;
    if (status != ORB_OK) {
        return status;
    }
    const orb_vec3 moved = vec3_sub(goal, rig->goal);
    const orb_vec3 lag = decay_vec3(lag_decay(def->halflife, dt), rig->lag, moved);
    const bool trails = rig->started && vec3_is_finite(vec3_add(goal, lag));
    rig->unrest = trails ? unrest_after(rig->unrest, !vec3_is_zero(moved), def->halflife, dt) : 0;
    rig->lag = rig->unrest == 0 ? vec3_zero() : lag;
    rig->goal = goal;
    rig->started = true;
    *position = vec3_add(goal, rig->lag);
    return ORB_OK;
}

ORB_ADAPT_DAMPED(crane)
ORB_ADAPT_WARP(crane)

static bool apply_crane(void *rig, const orb_step *step, orb_step_result *result) {
    return orb_crane_step(rig, step->target.pose.position, step->dt, &result->pose.position) ==
           ORB_OK;
}

const orb_component_type orb_crane_component = {
    .name = "crane",
    .help = "Hangs its node above the target.",
    .stage = ORB_STAGE_PLACE,
    .needs_target = true,
    ORB_HOOKS_DAMPED(crane),
    .warp = crane_adapt_warp,
    .apply = apply_crane,
};
