// Helpers on single numbers, and the elementary functions that replace the C library's.
#ifndef ORB_MATH_SCALAR_H
#define ORB_MATH_SCALAR_H

#include "math/strict.h"

#include "math/assert.h"

#include <float.h>
#include <math.h>
#include <orbital/math.h>
#include <string.h>

#define ORB_PI_DOUBLE 3.14159265358979323846
#define ORB_LN2_DOUBLE 0.69314718055994530942
#define ORB_COUNT(array) (sizeof(array) / sizeof((array)[0]))

typedef struct orb_sine_cosine {
    double sine, cosine;
} orb_sine_cosine;

// Accurate to a relative error of about 1e-11, so that a float result is almost always correctly
// rounded.
orb_sine_cosine orb_sincos_double(double angle);
double orb_atan2_double(double y, double x);
double orb_exp2_double(double x);
// 2^x - 1, accurate near 0.
double orb_exp2m1_double(double x);
double orb_log2_double(double x);
// The same heading in -pi..pi.
double orb_angle_wrap_double(double angle);

static inline bool float_is_finite(float x) { return fabsf(x) <= FLT_MAX; }
static inline bool double_is_finite(double x) { return fabs(x) <= DBL_MAX; }

// These two stand in for isnan and signbit, whose mingw versions raise conversion warnings.
static inline bool double_is_nan(double x) { return !(fabs(x) >= 0); }
static inline bool double_has_minus_sign(double x) { return copysign(1, x) < 0; }

static inline float float_min(float a, float b) { return b < a ? b : a; }
static inline float float_max(float a, float b) { return b > a ? b : a; }
static inline double double_min(double a, double b) { return b < a ? b : a; }
static inline double double_max(double a, double b) { return b > a ? b : a; }

static inline float float_clamp(float x, float low, float high) {
    return float_min(float_max(x, low), high);
}

static inline double double_clamp(double x, double low, double high) {
    return double_min(double_max(x, low), high);
}

// Measured from the nearer end, so that it is exact at both, and constant when they are equal.
static inline float float_lerp(float a, float b, float t) {
    return t < 0.5F ? a + (b - a) * t : b - (b - a) * (1 - t);
}

// Rises smoothly from 0 at `none` to 1 at `full`, which may be either way round.
static inline float float_ramp(float x, float none, float full) {
    const float t = none == full ? 0 : float_clamp((x - none) / (full - none), 0, 1);
    return t * t * (3 - 2 * t);
}

// To the nearest whole number, ties to even. Adding 2^52 pushes the fraction out of the mantissa.
static inline double double_round(double x) {
    const double whole_from = 0x1p52;
    if (!(fabs(x) < whole_from)) {
        return x;
    }
    const double shift = x < 0 ? -whole_from : whole_from;
    return (x + shift) - shift;
}

static inline double double_floor(double x) {
    const double nearest = double_round(x);
    return nearest > x ? nearest - 1 : nearest;
}

// The check on every step's `dt`.
static inline orb_status check_dt(float dt) {
    if (!float_is_finite(dt)) {
        return ORB_ERROR_NOT_FINITE;
    }
    return dt < 0 ? ORB_ERROR_OUT_OF_RANGE : ORB_OK;
}

#endif
