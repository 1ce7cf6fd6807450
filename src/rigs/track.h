// What the world needs of the track rig.
#ifndef ORB_RIGS_TRACK_H
#define ORB_RIGS_TRACK_H

#include "math/axes.h"

#include <orbital/track.h>

// The same as orb_track_set: it is rigid, so there is no step to move through.
orb_status orb_track_steer(orb_track *rig, const orb_track_def *def);

// Every running value of an orb_track.
const orb_table *orb_track_state_table(void);

#endif
