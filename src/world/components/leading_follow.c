#include "rigs/leading_follow.h"
#include "world/components/adapter.h"

ORB_ADAPT_SETTINGS(leading_follow)
ORB_ADAPT_DAMPING(leading_follow)

static bool apply_leading_follow(void *rig, const orb_step *step, orb_step_result *result) {
    return orb_leading_follow_step(rig, step->target.pose, step->dt, &result->pose.position) ==
           ORB_OK;
}

static void inherit_leading_follow(void *rig, const orb_step *step, const orb_view *view) {
    orb_leading_follow_inherit(rig, view->pose.position, step->target.pose.position);
}

const orb_component_type orb_leading_follow_component = {
    .name = "leading-follow",
    .help = "Stands still until the target leaves a band of distances, then follows.",
    .stage = ORB_STAGE_PLACE,
    .needs_target = true,
    ORB_SETTINGS_HOOKS(leading_follow),
    ORB_DAMPING_HOOKS(leading_follow),
    .apply = apply_leading_follow,
    .inherit = inherit_leading_follow,
};
