#include "rigs/orbit.h"
#include "world/components/adapter.h"

ORB_ADAPT_SETTINGS(orbit)

static bool apply_orbit(void *rig, const orb_step *step, orb_step_result *result) {
    return orb_orbit_place(rig, step->target.pose.position, &result->pose.position) == ORB_OK;
}

static void inherit_orbit(void *rig, const orb_step *step, const orb_view *view) {
    orb_orbit_inherit(rig, view->pose.position, step->target.pose.position);
}

const orb_component_type orb_orbit_component = {
    .name = "orbit-rig",
    .help = "Places its node on a sphere around the target.",
    .stage = ORB_STAGE_PLACE,
    .needs_target = true,
    ORB_SETTINGS_HOOKS(orbit),
    .apply = apply_orbit,
    .inherit = inherit_orbit,
};
