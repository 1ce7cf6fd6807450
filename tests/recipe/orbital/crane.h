/// \file
/// The crane: hangs above its target, and trails it.
#ifndef ORBITAL_CRANE_H
#define ORBITAL_CRANE_H

#include <orbital/axes.h>

ORB_BEGIN_DECLS

typedef struct orb_crane_def {
    float height, halflife; ///< default 4 and 0.2
    orb_axes axes;
} orb_crane_def;

typedef struct orb_crane {
    // Private
    orb_crane_def def;
    orb_vec3 goal, lag;
    float unrest;
    bool started;
} orb_crane;

ORB_API orb_crane_def orb_crane_defaults(void);
ORB_API const orb_table *orb_crane_table(void);
ORB_API orb_status orb_crane_init(orb_crane *rig, const orb_crane_def *def);
ORB_API orb_crane_def orb_crane_get_def(const orb_crane *rig);
ORB_API orb_status orb_crane_set(orb_crane *rig, const orb_crane_def *def);
ORB_API orb_status orb_crane_steer(orb_crane *rig, const orb_crane_def *def);
ORB_API orb_status orb_crane_step(orb_crane *rig, orb_vec3 target, float dt, orb_vec3 *position);
ORB_API void orb_crane_reset(orb_crane *rig);
ORB_API orb_status orb_crane_warp(orb_crane *rig, orb_pose from, orb_pose to);
ORB_API bool orb_crane_at_rest(const orb_crane *rig);

ORB_END_DECLS
#endif
