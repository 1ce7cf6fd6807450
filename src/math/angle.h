// Headings, inline for the steps that work in angles.
#ifndef ORB_MATH_ANGLE_H
#define ORB_MATH_ANGLE_H

#include "math/scalar.h"

static inline double angle_wrap_double(double angle) {
    return fabs(angle) <= ORB_PI_DOUBLE ? angle : orb_angle_wrap_double(angle);
}

static inline float angle_wrap(float angle) {
    // The float nearest pi is a little above it, and should not jump to the other end.
    return fabsf(angle) <= ORB_PI ? angle : (float)orb_angle_wrap_double((double)angle);
}

static inline float angle_delta(float from, float to) {
    const float well_short_of_half_a_turn = 3;
    return fabsf(to - from) < well_short_of_half_a_turn ? to - from : orb_angle_delta(from, to);
}

#endif
