// What every rig is written with. docs/architecture.md shows a whole one.
#ifndef ORB_RIGS_RIG_H
#define ORB_RIGS_RIG_H

#include "math/axes.h"
#include "math/box.h"
#include "motion/lag.h"
#include "reflect/field.h"

#include <orbital/component.h>
#include <string.h>

#define ORB_RIG(x) extern const orb_component_type orb_##x##_component;
#include "rigs/list.h"
#undef ORB_RIG

// The body of an `_init`, for a rig whose first member is its settings. The rest starts as zeros.
orb_status orb_rig_init(const orb_table *table, void *rig, size_t size, const void *def);

// The body of a `_set` or a `_steer`, for such a rig.
orb_status orb_rig_change(const orb_component_type *type, void *rig, const void *def, bool steady);

// The settings of a rig of any type.
static inline void rig_read_def(const orb_component_type *type, const void *rig, void *def) {
    if (type->init) {
        type->get_def(rig, def);
    } else {
        memcpy(def, rig, type->settings()->size);
    }
}

// The body of a `_warp`, for a rig that remembers nothing of where its target was.
static inline orb_status rig_ignore_warp(orb_pose from, orb_pose to) {
    orb_teleport unused;
    return orb_teleport_between(from, to, &unused);
}

// A component type's functions take `void *`, and casting the rig's own to that would be undefined
// behaviour. Each ORB_ADAPT macro writes functions that call them, and its ORB_HOOKS macro names
// those in the type.

// For a rig `orb_x` with _table, _init and _get_def, an `x_state_table`, and an `x_change` that
// takes new settings which have passed their check.
#define ORB_ADAPT(x)                                                                               \
    static orb_status x##_adapt_init(void *rig, const void *def) {                                 \
        return orb_##x##_init(rig, def);                                                           \
    }                                                                                              \
    static void x##_adapt_get_def(const void *rig, void *def) {                                    \
        *(orb_##x##_def *)def = orb_##x##_get_def(rig);                                            \
    }                                                                                              \
    static orb_status x##_adapt_set(void *rig, const void *def, bool steady) {                     \
        x##_change(rig, def, steady);                                                              \
        return ORB_OK;                                                                             \
    }

#define ORB_HOOKS(x)                                                                               \
    .settings = orb_##x##_table, .state = x##_state_table, .size = sizeof(orb_##x),                \
    .init = x##_adapt_init, .get_def = x##_adapt_get_def, .set = x##_adapt_set

// For one that also has _reset and _at_rest.
#define ORB_ADAPT_DAMPED(x)                                                                        \
    ORB_ADAPT(x)                                                                                   \
    static void x##_adapt_reset(void *rig) { orb_##x##_reset(rig); }                               \
    static bool x##_adapt_at_rest(const void *rig) { return orb_##x##_at_rest(rig); }

#define ORB_HOOKS_DAMPED(x) ORB_HOOKS(x), .reset = x##_adapt_reset, .at_rest = x##_adapt_at_rest

// Each writes `x_adapt_warp`: for a rig that has a _warp, and for one that a teleport resets.
#define ORB_ADAPT_WARP(x)                                                                          \
    static void x##_adapt_warp(void *rig, orb_pose from, orb_pose to) {                            \
        orb_##x##_warp(rig, from, to);                                                             \
    }

#define ORB_RESET_ON_WARP(x)                                                                       \
    static void x##_adapt_warp(void *rig, orb_pose from, orb_pose to) {                            \
        (void)from;                                                                                \
        (void)to;                                                                                  \
        orb_##x##_reset(rig);                                                                      \
    }

// The sphere that holds a target: its radius, and its centre, which is that of its bounds if it has
// any.
static inline float target_sphere(const orb_step_target *target, orb_vec3 *center) {
    *center = target->pose.position;
    if (box_is_zero(target->bounds)) {
        return target->radius;
    }
    const orb_vec3 middle = orb_vec3_lerp(target->bounds.min, target->bounds.max, 0.5F);
    *center = vec3_add(*center, orb_quat_rotate(target->pose.rotation, middle));
    return orb_vec3_distance(middle, target->bounds.max);
}

#endif
