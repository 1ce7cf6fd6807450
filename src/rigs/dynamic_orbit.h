// What the world needs of the dynamic orbit.
#ifndef ORB_RIGS_DYNAMIC_ORBIT_H
#define ORB_RIGS_DYNAMIC_ORBIT_H

#include "math/axes.h"

#include <orbital/dynamic_orbit.h>

// Like orb_dynamic_orbit_set, but the goal moves steadily through the next step.
orb_status orb_dynamic_orbit_steer(orb_dynamic_orbit *rig, const orb_dynamic_orbit_def *def);

// Every running value of an orb_dynamic_orbit.
const orb_table *orb_dynamic_orbit_state_table(void);

#endif
