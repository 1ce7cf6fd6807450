// The blend from its definition, in long double, and an answer's error beside it.
#ifndef TESTS_BLEND_REFERENCE_H
#define TESTS_BLEND_REFERENCE_H

#include "samples.h"

#include <float.h>
#include <math.h>

typedef struct exact3 {
    long double x, y, z;
} exact3;

static inline exact3 exact_from(orb_vec3 v) { return (exact3){v.x, v.y, v.z}; }
static inline long double exact_dot(exact3 a, exact3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline long double exact_length(exact3 v) { return sqrtl(exact_dot(v, v)); }
static inline exact3 exact_scale(exact3 v, long double k) {
    return (exact3){v.x * k, v.y * k, v.z * k};
}
static inline exact3 exact_unit(exact3 v) { return exact_scale(v, 1 / exact_length(v)); }

// a + k b
static inline exact3 exact_sum(exact3 a, exact3 b, long double k) {
    return (exact3){a.x + b.x * k, a.y + b.y * k, a.z + b.z * k};
}

static inline exact3 exact_reject(exact3 v, exact3 unit) {
    return exact_sum(v, unit, -exact_dot(v, unit));
}

// Errors are in U: FLT_EPSILON times the largest of the two offsets and the pivot.
typedef struct blend_error {
    double distance, position;
    // What the geometry multiplies an error in the inputs by: 1 where it is well conditioned, and
    // infinite where rounding may decide the side.
    double condition;
    // An end is so near the pivot or the axis that the straight line is right too.
    bool may_be_straight;
} blend_error;

static inline blend_error blend_error_of(orb_vec3 answer, blend_sample sample,
                                         orb_blend_shape shape, orb_vec3 axis) {
    const bool cylinder = shape == ORB_BLEND_CYLINDRICAL;
    const exact3 up = cylinder ? exact_unit(exact_from(axis)) : (exact3){0, 0, 0};
    const exact3 pivot = exact_from(sample.pivot);
    const exact3 a = exact_sum(exact_from(sample.a), pivot, -1);
    const exact3 b = exact_sum(exact_from(sample.b), pivot, -1);
    const exact3 got = exact_sum(exact_from(answer), pivot, -1);
    const long double t = sample.t;
    const long double reach = fmaxl(exact_length(a), exact_length(b));
    const long double unit = FLT_EPSILON * fmaxl(reach, exact_length(pivot));

    const exact3 from = exact_reject(a, up);
    const exact3 to = exact_reject(b, up);
    const long double nearest = fminl(exact_length(from), exact_length(to));
    const long double radius = exact_length(from) * (1 - t) + exact_length(to) * t;
    const exact3 onward = exact_reject(exact_unit(to), exact_unit(from));
    const long double sine = exact_length(onward);
    const long double cosine = exact_dot(exact_unit(from), exact_unit(to));
    const long double angle = atan2l(sine, cosine) * t;
    exact3 expected = exact_scale(up, exact_dot(a, up) * (1 - t) + exact_dot(b, up) * t);
    expected = exact_sum(expected, exact_unit(from), radius * cosl(angle));
    expected = exact_sum(expected, onward, sine > 0 ? radius * sinl(angle) / sine : 0);

    long double condition = cosine < 0 ? 1 / sine : 1;
    if (cylinder) {
        // An end's heading is uncertain by its rounding over its distance from the axis.
        const long double steepness =
            fmaxl(exact_length(a) / exact_length(from), exact_length(b) / exact_length(to));
        condition = fmaxl(1, steepness * radius / reach / 2);
    }
    const bool tied = cosine < 0 && sine <= fminl(10 * unit / nearest, 0x1.1p-8L + unit / nearest);
    return (blend_error){(double)(fabsl(exact_length(exact_reject(got, up)) - radius) / unit),
                         (double)(exact_length(exact_sum(got, expected, -1)) / unit),
                         tied ? (double)INFINITY : (double)condition, nearest <= 6 * unit};
}

#endif
