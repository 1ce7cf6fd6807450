// How every rig holds a lag, and knows when it has come to rest.
//
// A lag only ever halves, and a value that is blended can stall a few roundings short of its goal.
// So beside each lag a rig keeps its unrest: the share that is left of the lag that there was when
// the goal stopped. That assumes no unit of length. When it comes back as 0, the rig lands.
#ifndef ORB_MOTION_LAG_H
#define ORB_MOTION_LAG_H

#include "motion/halflife.h"

// The unrest at which a rig lands: after 18 half-lives, with a last step too small to see.
#define ORB_REST_SHARE 0x1p-18F

// Like orb_decay_over, but rigid even when `dt` is 0.
static inline orb_decay lag_decay(float halflife, float dt) {
    return orb_decay_over(halflife, halflife > 0 ? dt : 1);
}

// After a step in which the goal stood still, and the share `keep` of the lag was left.
static inline float unrest_fade(float unrest, float keep) {
    const float left = float_min(unrest, 1) * keep;
    return left > ORB_REST_SHARE ? left : 0;
}

// After any step.
static inline float unrest_after(float unrest, bool goal_moved, float halflife, float dt) {
    if (goal_moved || unrest == 0) {
        return goal_moved && halflife > 0 ? 1.0F : 0.0F;
    }
    return unrest_fade(unrest, halflife > 0 ? orb_decay_over(halflife, dt).keep : 0);
}

// A length as it is shown: itself up to `knee`, and then ever nearer to `most`, with no jump in
// velocity or acceleration. Do not feed it back, and it is the same at every frame rate.
static inline double lag_soft_limit(double length, double knee, double most) {
    if (length <= knee) {
        return length;
    }
    const double over = (length - knee) / (most - knee);
    return knee + (most - knee) * over / sqrt(1 + over * over);
}

#endif
