// What the world needs of the pan-tilt aim.
#ifndef ORB_RIGS_PAN_TILT_H
#define ORB_RIGS_PAN_TILT_H

#include "math/axes.h"

#include <orbital/pan_tilt.h>

// The same as orb_pan_tilt_set: it is rigid, so there is no step to move through.
orb_status orb_pan_tilt_steer(orb_pan_tilt *rig, const orb_pan_tilt_def *def);

// Every running value of an orb_pan_tilt.
const orb_table *orb_pan_tilt_state_table(void);

#endif
