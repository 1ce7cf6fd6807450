/// \file
/// A zone: raises a camera's priority while the target is in one of its volumes.
#ifndef ORBITAL_ZONE_H
#define ORBITAL_ZONE_H

#include "volume.h"

ORB_BEGIN_DECLS

typedef struct orb_zone_def {
    const orb_volume *volumes; ///< not copied, and read in every step
    uint32_t volume_count;
    int32_t priority; ///< added to the camera's priority; default 10
    float margin;     ///< how far outside the target must go to switch it off; default 0.5
} orb_zone_def;

typedef struct orb_zone {
    // Private
    orb_zone_def def;
    uint32_t skipped_steps, steps_held;
    orb_vec3 last_target;
    float switched_at; // when it switched, as a fraction of the last step, or 0
    bool holds, is_inside, has_last_target;
} orb_zone;

ORB_API orb_zone_def orb_zone_defaults(void);
ORB_API const orb_table *orb_zone_table(void);

/// Fails on an empty list, an invalid volume or a negative margin.
ORB_API orb_status orb_zone_init(orb_zone *rig, const orb_zone_def *def);
ORB_API orb_zone_def orb_zone_get_def(const orb_zone *rig);
/// Fails as init does.
ORB_API orb_status orb_zone_set(orb_zone *rig, const orb_zone_def *def);

/// `influence` receives the priority or 0, for orb_director_set_influence. A target on a volume's
/// surface counts as inside. A target that is not finite fails and counts as a skipped step.
ORB_API orb_status orb_zone_step(orb_zone *rig, orb_vec3 target, int32_t *influence);

/// The next step ignores the margin. Call it after a teleport too.
ORB_API void orb_zone_reset(orb_zone *rig);
ORB_API uint32_t orb_zone_skipped_steps(const orb_zone *rig);

ORB_END_DECLS
#endif
