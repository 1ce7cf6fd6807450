// What the world needs of shake.
#ifndef ORB_RIGS_SHAKE_H
#define ORB_RIGS_SHAKE_H

#include "math/axes.h"

#include <orbital/shake.h>

// Like orb_shake_set, but the frequency changes steadily through the next step.
orb_status orb_shake_steer(orb_shake *rig, const orb_shake_def *def);

// Every running value of an orb_shake.
const orb_table *orb_shake_state_table(void);

#endif
