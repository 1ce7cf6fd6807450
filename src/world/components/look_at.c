#include "rigs/look_at.h"
#include "world/components/adapter.h"

ORB_ADAPT_SETTINGS(look_at)
ORB_ADAPT_DAMPING(look_at)

static bool apply_look_at(void *rig, const orb_step *step, orb_step_result *result) {
    return orb_look_at_step(rig, result->pose, step->target.pose, step->dt,
                            &result->pose.rotation) == ORB_OK;
}

// The rig before it is about to jump to the inherited place, which is no reason to lag.
static void inherit_look_at(void *rig, const orb_step *step, const orb_view *view) {
    (void)step;
    (void)view;
    orb_look_at_reset(rig);
}

const orb_component_type orb_look_at_component = {
    .name = "look-at",
    .help = "Turns its node to face the target.",
    .stage = ORB_STAGE_AIM,
    .needs_target = true,
    ORB_SETTINGS_HOOKS(look_at),
    ORB_DAMPING_HOOKS(look_at),
    .apply = apply_look_at,
    .inherit = inherit_look_at,
};
