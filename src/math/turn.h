// A rotation as its axis times its angle, inline for the steps that go to and fro.
#ifndef ORB_MATH_TURN_H
#define ORB_MATH_TURN_H

#include "math/quat.h"
#include "math/series.h"

static inline orb_quat quat_from_turn(orb_vec3 turn) {
    const double half_squared = vec3_dot_double(turn, turn) / 4;
    if (half_squared < ORB_PI_DOUBLE * ORB_PI_DOUBLE / 16) {
        // Up to a quarter turn, the series need no square root and no division.
        const orb_vec3 v =
            vec3_scale_double(turn, 0.5 + half_squared / 2 * series_sine_rest(half_squared));
        return (orb_quat){v.x, v.y, v.z, (float)series_cosine(half_squared)};
    }
    return orb_quat_about(vec3_normalize(turn), 2 * sqrt(half_squared));
}

// The short way round. atan2 keeps its accuracy near 0, where acos(w) loses half its digits.
static inline orb_vec3 quat_to_turn(orb_quat q) {
    const double sine = sqrt(vec3_dot_double(quat_vector(q), quat_vector(q)));
    const double per_sine = (q.w < 0 ? -2 : 2) / (sine > 0 ? sine : 1);
    return vec3_scale_double(quat_vector(q), orb_atan2_double(sine, fabs((double)q.w)) * per_sine);
}

#endif
