// How a rig keeps its lag, and knows when it has come to rest.
//
// Damping never quite reaches the goal, and can stall a few rounding errors short of it. So beside
// each lag a rig keeps its `unrest`: the fraction of the lag that is left since the goal last
// moved. Being a fraction, it works in any unit of length. When it reaches 0, the rig snaps to its
// goal.
#ifndef ORB_MOTION_LAG_H
#define ORB_MOTION_LAG_H

#include "motion/halflife.h"

// Unrest counts as 0 from here, after 18 half-lives. The snap is then too small to see.
#define ORB_REST_SHARE 0x1p-18F

// Like orb_decay_over, but rigid even when `dt` is 0.
static inline orb_decay lag_decay(float halflife, float dt) {
    return orb_decay_over(halflife, halflife > 0 ? dt : 1);
}

// The unrest after a step in which the goal stood still and the lag was multiplied by `keep`.
static inline float unrest_fade(float unrest, float keep) {
    const float left = float_min(unrest, 1) * keep;
    return left > ORB_REST_SHARE ? left : 0;
}

// The unrest after any step. It goes back to 1 whenever a damped rig's goal moves.
static inline float unrest_after(float unrest, bool goal_moved, float halflife, float dt) {
    if (goal_moved || unrest == 0) {
        return goal_moved && halflife > 0 ? 1.0F : 0.0F;
    }
    return unrest_fade(unrest, halflife > 0 ? orb_decay_over(halflife, dt).keep : 0);
}

// A soft clamp: `length` up to `knee`, and then approaching `most`, with no jump in velocity or
// acceleration. Apply it to the output only. Storing the result would make it depend on the frame
// rate.
static inline double lag_soft_limit(double length, double knee, double most) {
    if (length <= knee) {
        return length;
    }
    const double over = (length - knee) / (most - knee);
    return knee + (most - knee) * over / sqrt(1 + over * over);
}

#endif
