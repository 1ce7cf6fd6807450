#include "rigs/framing.h"
#include "world/components/adapter.h"

ORB_ADAPT_SETTINGS(framing)
ORB_ADAPT_DAMPING(framing)

static bool apply_framing(void *rig, const orb_step *step, orb_step_result *result) {
    orb_view view = {.pose = result->pose, .lens = result->lens};
    const orb_status status =
        orb_framing_step(rig, step->target.pose.position, step->target.radius, step->dt, &view);
    result->pose = view.pose;
    result->lens = view.lens;
    return status == ORB_OK;
}

const orb_component_type orb_framing_component = {
    .name = "framing",
    .help = "Keeps all of its target, such as a group, in the picture.",
    .stage = ORB_STAGE_CORRECT,
    .order = -1, // collision has the last word
    .needs_target = true,
    ORB_SETTINGS_HOOKS(framing),
    ORB_DAMPING_HOOKS(framing),
    .apply = apply_framing,
};
