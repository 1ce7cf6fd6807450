// What the world needs of the leading follow.
#ifndef ORB_RIGS_LEADING_FOLLOW_H
#define ORB_RIGS_LEADING_FOLLOW_H

#include "math/axes.h"

#include <orbital/leading_follow.h>

// Like orb_leading_follow_set, but the band moves steadily through the next step.
orb_status orb_leading_follow_steer(orb_leading_follow *rig, const orb_leading_follow_def *def);

// Every running value of an orb_leading_follow.
const orb_table *orb_leading_follow_state_table(void);

#endif
