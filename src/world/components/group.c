#include "rigs/group.h"
#include "world/components/adapter.h"

ORB_ADAPT_SETTINGS(group)

static bool apply_group(void *rig, const orb_step *step, orb_step_result *result) {
    orb_group_bounds bounds;
    // Given another count through its plain struct, a group does not match the world's targets.
    if (orb_group_get_def(rig).member_count != step->extra_target_count ||
        orb_group_measure(rig, step->extra_targets, &bounds) != ORB_OK) {
        return false;
    }
    result->pose.position = bounds.center;
    result->radius = bounds.radius;
    return true;
}

const orb_component_type orb_group_component = {
    .name = "group",
    .help = "Places its node at the weighted centre of its members, and gives it their bounds.",
    .stage = ORB_STAGE_PLACE,
    ORB_SETTINGS_HOOKS(group),
    .apply = apply_group,
};
