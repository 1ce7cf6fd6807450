// What the world needs of framing.
#ifndef ORB_RIGS_FRAMING_H
#define ORB_RIGS_FRAMING_H

#include "math/axes.h"

#include <orbital/framing.h>

// Like orb_framing_set, but the goal moves steadily through the next step.
orb_status orb_framing_steer(orb_framing *rig, const orb_framing_def *def);

// Every running value of an orb_framing.
const orb_table *orb_framing_state_table(void);

#endif
