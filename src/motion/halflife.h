// Exact half-life damping behind a goal that moves steadily through the step.
//
// What is stored is the lag, value - goal, which stays accurate far from the origin.
#ifndef ORB_MOTION_HALFLIFE_H
#define ORB_MOTION_HALFLIFE_H

#include "math/vec3.h"

#include <orbital/motion.h>

// One step's weights, with k = ln 2 * dt / halflife.
typedef struct orb_decay {
    float alpha; // 1 - 2^(-dt / halflife)
    float keep;  // 1 - alpha: the share of the old lag that is left
    float trail; // alpha / k: the share of the goal's move that becomes lag
    float lead;  // 1 / alpha - 1 / k: aim at where the goal stood at this fraction of the step
} orb_decay;

// A `dt` of 0 gives {0, 1, 1, 1/2} whatever the half-life, so that the value stays where it is; a
// rigid rig should use lag_decay instead. Otherwise a half-life of 0 gives {1, 0, 0, 1}.
orb_decay orb_decay_over(float halflife, float dt);

// Flushes subnormal numbers to zero. They are slow, and a lag would stay among them for ever.
static inline float lag_flush(float lag) { return fabsf(lag) < FLT_MIN ? 0 : lag; }

// The lag after a step in which the goal moved by `moved`.
static inline float decay_float(orb_decay decay, float lag, float moved) {
    return lag_flush(lag * decay.keep - moved * decay.trail);
}

static inline orb_vec3 decay_vec3(orb_decay decay, orb_vec3 lag, orb_vec3 moved) {
    return (orb_vec3){decay_float(decay, lag.x, moved.x), decay_float(decay, lag.y, moved.y),
                      decay_float(decay, lag.z, moved.z)};
}

// The formulas above assume that the goal moves in a straight line. For a goal that swings through
// `angle`, split the step into this many. Each is then straight to within about 3e-5 of the swing's
// radius, up to the cap at about half a radian a step.
static inline int32_t straight_pieces(float angle) {
    const float pieces_per_radian = 64;
    const int32_t most = 32;
    const float more = angle * pieces_per_radian;
    return more < (float)most ? 1 + (int32_t)more : most;
}

#endif
