// Exact half-life damping toward an interval. A value inside the interval is left alone.
#ifndef ORB_MOTION_DEAD_ZONE_H
#define ORB_MOTION_DEAD_ZONE_H

#include "math/scalar.h"

typedef struct orb_interval {
    double low, high;
} orb_interval;

// Where `value` is after a step in which it was carried steadily by `moved`, and the interval went
// steadily from `before` to `after`. It may cross either edge on the way. A half-life of 0 is rigid
// even when `dt` is 0.
double orb_dead_zone_step(double value, double moved, orb_interval before, orb_interval after,
                          float halflife, float dt);

#endif
