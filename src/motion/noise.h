// Smooth seeded noise: a cubic B-spline through hashed values, one at each whole `phase`.
#ifndef ORB_MOTION_NOISE_H
#define ORB_MOTION_NOISE_H

#include "math/scalar.h"

enum { orb_noise_channels = 6 };

// The noise repeats, without a seam, after this much phase.
#define ORB_NOISE_PERIOD 0x1p32

// Wraps a finite phase into 0..ORB_NOISE_PERIOD.
static inline double noise_wrap(double phase) {
    return phase >= 0 && phase < ORB_NOISE_PERIOD
               ? phase
               : phase - ORB_NOISE_PERIOD * double_floor(phase / ORB_NOISE_PERIOD);
}

// Independent values in -1..1, with a mean of 0 and a continuous acceleration.
void orb_noise(uint32_t seed, double phase, float values[orb_noise_channels]);

#endif
