#include "rigs/dynamic_orbit.h"
#include "world/components/adapter.h"

ORB_ADAPT_SETTINGS(dynamic_orbit)
ORB_ADAPT_DAMPING(dynamic_orbit)

static bool apply_dynamic_orbit(void *rig, const orb_step *step, orb_step_result *result) {
    return orb_dynamic_orbit_step(rig, step->target.pose, step->dt, &result->pose.position) ==
           ORB_OK;
}

static void inherit_dynamic_orbit(void *rig, const orb_step *step, const orb_view *view) {
    orb_dynamic_orbit_inherit(rig, view->pose.position, step->target.pose.position);
}

const orb_component_type orb_dynamic_orbit_component = {
    .name = "dynamic-orbit",
    .help = "Orbits the target on a sphere or three rings, damped along the arc.",
    .stage = ORB_STAGE_PLACE,
    .needs_target = true,
    ORB_SETTINGS_HOOKS(dynamic_orbit),
    ORB_DAMPING_HOOKS(dynamic_orbit),
    .apply = apply_dynamic_orbit,
    .inherit = inherit_dynamic_orbit,
};
