#include "rigs/composer.h"
#include "world/components/adapter.h"

ORB_ADAPT_SETTINGS(composer)
ORB_ADAPT_DAMPING(composer)

static bool apply_composer(void *rig, const orb_step *step, orb_step_result *result) {
    return orb_composer_step(rig, result->pose, step->target.pose, &result->lens, step->dt,
                             &result->pose.rotation) == ORB_OK;
}

// The rig before it is about to jump to the inherited place, which is no reason to lag.
static void inherit_composer(void *rig, const orb_step *step, const orb_view *view) {
    (void)step;
    (void)view;
    orb_composer_reset(rig);
}

const orb_component_type orb_composer_component = {
    .name = "composer",
    .help = "Turns its node to keep the target at a place in the picture.",
    .stage = ORB_STAGE_AIM,
    .needs_target = true,
    ORB_SETTINGS_HOOKS(composer),
    ORB_DAMPING_HOOKS(composer),
    .apply = apply_composer,
    .inherit = inherit_composer,
};
