// The follow rig's step, with the short way for a camera that only trails its target.
#include "rigs/follow.h"

// Whether this is the commonest step: nothing turns, so the goal moves just as the target does, and
// one half-life damps it.
static inline bool follow_only_travels(const orb_follow *rig, float dt) {
    const orb_follow_def *def = &rig->def;
    return def->frame == ORB_FOLLOW_WORLD && decay_is_brief(def->halflife, dt) &&
           !follow_arcs(def) && rig->started && !rig->warped &&
           vec3_is_zero(quat_vector(rig->last_frame)) && vec3_is_zero(rig->turn_lag) &&
           vec3_is_zero(rig->turn_velocity) && vec3_equal(def->offset, rig->last_offset);
}

// Those of the last such step serve again while the half-life and `dt` stay the same. They follow
// from these two alone, so they are not saved.
static inline struct orb_follow_weights follow_weights(const orb_follow *rig, float dt) {
    const float halflife = rig->def.halflife;
    if (float_bits(dt) == float_bits(rig->weights.dt) &&
        float_bits(halflife) == float_bits(rig->weights.halflife)) {
        return rig->weights;
    }
    const orb_decay decay = decay_brief(halflife, dt);
    return (struct orb_follow_weights){halflife, dt, decay.keep, decay.trail,
                                       (float)(ORB_LN2_DOUBLE / (double)halflife)};
}

// Takes such a step. If anything is not finite, it changes nothing and returns false.
static inline bool follow_travel(orb_follow *rig, const orb_pose *target, float dt,
                                 orb_vec3 *position) {
    const orb_follow_def *def = &rig->def;
    const orb_vec3 travel = vec3_sub(target->position, rig->last_target.position);
    const struct orb_follow_weights weights = follow_weights(rig, dt);
    const orb_decay decay = {.keep = weights.keep, .trail = weights.trail};
    const float unrest = !vec3_is_zero(travel)    ? 1
                         : vec3_is_zero(rig->lag) ? 0
                                                  : unrest_fade(rig->unrest, decay.keep);
    const orb_vec3 lag = unrest > 0 ? decay_vec3(decay, rig->lag, travel) : vec3_zero();
    const orb_vec3 center_lag =
        unrest > 0 ? decay_vec3(decay, rig->center_lag, travel) : vec3_zero();
    const orb_vec3 velocity = vec3_scale(lag, -weights.closing_rate);
    const orb_vec3 center_velocity = vec3_scale(center_lag, -weights.closing_rate);
    const orb_vec3 placed =
        vec3_add(vec3_add(target->position, def->offset), follow_limit(def, lag));
    if (!vec3_is_finite(placed) || !quat_is_finite(target->rotation) || !vec3_is_finite(velocity) ||
        !vec3_is_finite(center_velocity)) {
        return false;
    }
    rig->last_target = *target;
    rig->lag = lag;
    rig->velocity = velocity;
    rig->center_lag = center_lag;
    rig->center_velocity = center_velocity;
    rig->unrest = unrest;
    rig->weights = weights;
    rig->stirred = false;
    *position = placed;
    return true;
}

static orb_status follow_step(orb_follow *rig, const orb_pose *target, float dt,
                              orb_vec3 *position) {
    return follow_only_travels(rig, dt) && follow_travel(rig, target, dt, position)
               ? ORB_OK
               : orb_follow_step_any(rig, target, dt, position);
}

orb_status orb_follow_step(orb_follow *rig, orb_pose target, float dt, orb_vec3 *position) {
    return follow_step(rig, &target, dt, position);
}

orb_vec3 orb_follow_center(const orb_follow *rig) {
    return vec3_add(rig->last_target.position, follow_limit(&rig->def, rig->center_lag));
}

bool orb_follow_apply(void *rig, const orb_step *step, orb_step_result *result) {
    // Once what it locked on to is gone, the last point stands.
    ORB_ASSERT(step->extra_target_count == 1);
    const orb_step_target *toward = &step->extra_targets[0];
    if (toward->presence == ORB_PRESENCE_THERE) {
        orb_follow_lock_on(rig, toward->pose.position);
    }
    const orb_status status =
        follow_step(rig, &step->target.pose, step->dt, &result->pose.position);
    result->center = (orb_pivot){orb_follow_center(rig), true};
    return status == ORB_OK;
}
