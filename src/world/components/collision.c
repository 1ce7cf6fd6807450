#include "rigs/collision.h"
#include "world/components/adapter.h"

ORB_ADAPT_SETTINGS(collision)
ORB_ADAPT_DAMPING(collision)

static bool apply_collision(void *rig, const orb_step *step, orb_step_result *result) {
    const bool has_target = step->target.presence == ORB_PRESENCE_THERE;
    const orb_vec3 offset = orb_collision_get_def(rig).offset;
    if (!has_target && !step->pivot.valid) {
        // A line of no length leaves the node as it is, and the rig at rest.
        const orb_vec3 eye = result->pose.position;
        orb_clearance unused;
        return orb_collision_clear(rig, &(orb_collision_line){eye, eye, eye}, NULL, step->dt,
                                   &result->pose.position, &unused) == ORB_OK;
    }
    const orb_vec3 pivot = has_target ? step->target.pose.position : step->pivot.point;
    const orb_collision_line line = {vec3_add(pivot, offset), result->pose.position, pivot};
    return orb_collision_clear(rig, &line, step->caster, step->dt, &result->pose.position,
                               &result->clearance) == ORB_OK;
}

const orb_component_type orb_collision_component = {
    .name = "collision",
    .help = "Keeps the line from the target, or else the pivot, to its node clear.",
    .stage = ORB_STAGE_CORRECT,
    ORB_SETTINGS_HOOKS(collision),
    ORB_DAMPING_HOOKS(collision),
    .apply = apply_collision,
};
