// What the world needs of the look-at aim.
#ifndef ORB_RIGS_LOOK_AT_H
#define ORB_RIGS_LOOK_AT_H

#include "math/axes.h"

#include <orbital/look_at.h>

// Like orb_look_at_set, but the goal moves steadily through the next step.
orb_status orb_look_at_steer(orb_look_at *rig, const orb_look_at_def *def);

// Every running value of an orb_look_at.
const orb_table *orb_look_at_state_table(void);

#endif
