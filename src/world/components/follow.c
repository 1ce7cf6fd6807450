#include "rigs/follow.h"
#include "world/components/adapter.h"

ORB_ADAPT_SETTINGS(follow)
ORB_ADAPT_DAMPING(follow)

static bool apply_follow(void *rig, const orb_step *step, orb_step_result *result) {
    // Once what it locked on to is gone, the last point stands.
    const orb_step_target *toward = &step->extra_targets[0];
    if (toward->presence == ORB_PRESENCE_THERE) {
        orb_follow_lock_on(rig, toward->pose.position);
    }
    return orb_follow_step(rig, step->target.pose, step->dt, &result->pose.position) == ORB_OK;
}

const orb_component_type orb_follow_component = {
    .name = "follow-rig",
    .help = "Keeps its node at an offset from the target.",
    .stage = ORB_STAGE_PLACE,
    .needs_target = true,
    ORB_SETTINGS_HOOKS(follow),
    ORB_DAMPING_HOOKS(follow),
    .apply = apply_follow,
};
