// Writes the part of an adapter that is the same for every rig: functions that take `void *` and
// call the rig's own. Casting the function pointers instead would be undefined behaviour.
#ifndef ORB_WORLD_COMPONENTS_ADAPTER_H
#define ORB_WORLD_COMPONENTS_ADAPTER_H

#include "math/quat.h"

#include <orbital/component.h>

// For a rig `orb_x` with _init, _get_def, _set and _steer.
#define ORB_ADAPT_SETTINGS(x)                                                                      \
    static orb_status x##_adapter_init(void *rig, const void *def) {                               \
        return orb_##x##_init(rig, def);                                                           \
    }                                                                                              \
    static void x##_adapter_get_def(const void *rig, void *def) {                                  \
        *(orb_##x##_def *)def = orb_##x##_get_def(rig);                                            \
    }                                                                                              \
    static orb_status x##_adapter_set(void *rig, const void *def, bool steady) {                   \
        return steady ? orb_##x##_steer(rig, def) : orb_##x##_set(rig, def);                       \
    }

#define ORB_SETTINGS_HOOKS(x)                                                                      \
    .settings = orb_##x##_table, .state = orb_##x##_state_table, .size = sizeof(orb_##x),          \
    .init = x##_adapter_init, .get_def = x##_adapter_get_def, .set = x##_adapter_set

// For a rig `orb_x` with _reset, _warp and _at_rest.
#define ORB_ADAPT_DAMPING(x)                                                                       \
    static void x##_adapter_reset(void *rig) { orb_##x##_reset(rig); }                             \
    static void x##_adapter_warp(void *rig, orb_pose from, orb_pose to) {                          \
        orb_##x##_warp(rig, from, to);                                                             \
    }                                                                                              \
    static bool x##_adapter_at_rest(const void *rig) { return orb_##x##_at_rest(rig); }

#define ORB_DAMPING_HOOKS(x)                                                                       \
    .reset = x##_adapter_reset, .warp = x##_adapter_warp, .at_rest = x##_adapter_at_rest

#endif
