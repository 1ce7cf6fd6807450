#include "rigs/shake.h"
#include "world/components/adapter.h"

ORB_ADAPT_SETTINGS(shake)

static bool apply_shake(void *rig, const orb_step *step, orb_step_result *result) {
    return orb_shake_step(rig, result->pose, step->dt, &result->pose) == ORB_OK;
}

static void reset_shake(void *rig) { orb_shake_reset(rig); }
static bool shake_is_at_rest(const void *rig) { return orb_shake_at_rest(rig); }

const orb_component_type orb_shake_component = {
    .name = "shake",
    .help = "Lays seeded noise on top of its node's pose.",
    .stage = ORB_STAGE_SHAKE,
    ORB_SETTINGS_HOOKS(shake),
    .apply = apply_shake,
    .reset = reset_shake,
    .at_rest = shake_is_at_rest,
};
