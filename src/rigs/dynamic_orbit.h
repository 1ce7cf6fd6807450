// What the dynamic orbit's settings and its step share.
#ifndef ORB_RIGS_DYNAMIC_ORBIT_H
#define ORB_RIGS_DYNAMIC_ORBIT_H

#include "rigs/pursuit.h"
#include "rigs/recenter.h"
#include "rigs/rings.h"

#include <orbital/dynamic_orbit.h>

static inline orb_orbit_goal dynamic_goal(const orb_dynamic_orbit *rig) {
    return (orb_orbit_goal){rig->def.orbit.yaw, rig->def.orbit.pitch, rig->def.orbit.distance};
}

// On overflow, drop the lag.
static inline void dynamic_keep_yaw_lag(orb_dynamic_orbit *rig, double lag) {
    rig->yaw_lag = fabs(lag) <= (double)FLT_MAX ? (float)lag : 0;
}

#endif
