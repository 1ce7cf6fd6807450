// What the world needs of the follow rig.
#ifndef ORB_RIGS_FOLLOW_H
#define ORB_RIGS_FOLLOW_H

#include "math/axes.h"

#include <orbital/follow.h>

// Like orb_follow_set, but the goal moves steadily through the next step.
orb_status orb_follow_steer(orb_follow *rig, const orb_follow_def *def);

// Every running value of an orb_follow.
const orb_table *orb_follow_state_table(void);

#endif
