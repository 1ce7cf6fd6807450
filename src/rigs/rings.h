// The surface on which a dynamic orbit's goal stands: a sphere, or one through three rings.
#ifndef ORB_RIGS_RINGS_H
#define ORB_RIGS_RINGS_H

#include "rigs/orbit.h"

#include <orbital/dynamic_orbit.h>

typedef struct orb_orbit_goal orb_orbit_goal;

const orb_table *orb_ring_table(void);

// From the target to the goal.
orb_vec3 orb_rings_offset(const orb_dynamic_orbit_def *def, orb_orbit_goal goal);

// The pitch that puts the camera nearest to this elevation above the target. If several do, it is
// the one nearest to this distance.
float orb_rings_pitch_at(const orb_dynamic_orbit_def *def, float elevation, float distance);

#endif
