#include "rigs/pan_tilt.h"
#include "world/components/adapter.h"

ORB_ADAPT_SETTINGS(pan_tilt)

static bool apply_pan_tilt(void *rig, const orb_step *step, orb_step_result *result) {
    (void)step;
    result->pose.rotation = orb_pan_tilt_rotation(rig);
    return true;
}

static void inherit_pan_tilt(void *rig, const orb_step *step, const orb_view *view) {
    (void)step;
    orb_pan_tilt_inherit(rig, view->pose.rotation);
}

const orb_component_type orb_pan_tilt_component = {
    .name = "pan-tilt",
    .help = "Turns its node by yaw and pitch, as a stick or a mouse does.",
    .stage = ORB_STAGE_AIM,
    ORB_SETTINGS_HOOKS(pan_tilt),
    .apply = apply_pan_tilt,
    .inherit = inherit_pan_tilt,
};
