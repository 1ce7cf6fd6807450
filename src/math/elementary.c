// Sine, cosine, arctangent, exponential and logarithm from + - * / alone. Each reduces its argument
// to a short interval and sums a Taylor series there, in double.
#include "math/scalar.h"

#include <string.h>

// pi/2 in three parts. The first two have 26 bits, so their products with a count of quarter turns
// below 2^27 are exact.
static const double quarter_turn_high = 0x1.921fb5p+0;
static const double quarter_turn_middle = 0x1.110b46p-26;
static const double quarter_turn_low = 0x1.1a62633145c07p-54;

// As double_round, for a number below 2^51.
static double double_round_small(double x) { return (x + 0x1.8p52) - 0x1.8p52; }

static double less_quarter_turns(double angle, double quarters) {
    return ((angle - quarters * quarter_turn_high) - quarters * quarter_turn_middle) -
           quarters * quarter_turn_low;
}

double orb_angle_wrap_double(double angle) {
    // A huge angle takes several passes, since each leaves its own rounding error. NaN ends the
    // loop.
    while (fabs(angle) > ORB_PI_DOUBLE) {
        const double turns = double_round(angle * (0.5 / ORB_PI_DOUBLE));
        if (turns == 0) {
            break;
        }
        angle = less_quarter_turns(angle, 4 * turns);
    }
    return angle;
}

// For an angle within an eighth of a turn of 0.
static inline orb_sine_cosine small_sincos(double x) {
    const double x2 = x * x;
    const double x4 = x2 * x2;
    const double odd = (-1.0 / 6 + x2 * (1.0 / 120)) + x4 * (-1.0 / 5040 + x2 * (1.0 / 362880)) +
                       x4 * x4 * (-1.0 / 39916800 + x2 * (1.0 / 6227020800));
    const double even = (-1.0 / 2 + x2 * (1.0 / 24)) + x4 * (-1.0 / 720 + x2 * (1.0 / 40320)) +
                        x4 * x4 * (-1.0 / 3628800 + x2 * (1.0 / 479001600));
    return (orb_sine_cosine){x + x * x2 * odd, 1 + x2 * even};
}

orb_sine_cosine orb_sincos_double(double angle) {
    if (fabs(angle) < ORB_PI_DOUBLE / 4) {
        return small_sincos(angle);
    }
    const double exactly_reduced_below = 1e8;
    if (!(fabs(angle) < exactly_reduced_below)) {
        if (!double_is_finite(angle)) {
            return (orb_sine_cosine){(double)NAN, (double)NAN};
        }
        angle = orb_angle_wrap_double(angle);
    }
    const double quarters = double_round_small(angle * (2 / ORB_PI_DOUBLE));
    const orb_sine_cosine rest = small_sincos(less_quarter_turns(angle, quarters));
    const uint32_t quadrant = (uint32_t)(int32_t)quarters;
    const orb_sine_cosine turned =
        quadrant & 1U ? (orb_sine_cosine){rest.cosine, -rest.sine} : rest;
    return quadrant & 2U ? (orb_sine_cosine){-turned.sine, -turned.cosine} : turned;
}

// The arctangent of small / large, for 0 <= small <= large.
static double first_octant_angle(double small, double large) {
    // Turning the point back by 30 degrees brings any ratio within tan(15 degrees) of 0.
    const double tan_15_degrees = 0.26794919243112270647;
    const double root_3 = 1.73205080756887729353;
    const bool turned = small > large * tan_15_degrees;
    const double x = turned ? (small * root_3 - large) / (large * root_3 + small) : small / large;
    const double x2 = x * x;
    const double x4 = x2 * x2;
    const double series =
        (-1.0 / 3 + x2 * (1.0 / 5)) + x4 * (-1.0 / 7 + x2 * (1.0 / 9)) +
        x4 * x4 * ((-1.0 / 11 + x2 * (1.0 / 13)) + x4 * (-1.0 / 15 + x2 * (1.0 / 17)));
    return (turned ? ORB_PI_DOUBLE / 6 : 0) + (x + x * x2 * series);
}

double orb_atan2_double(double y, double x) {
    double across = fabs(y);
    double along = fabs(x);
    if (!double_is_finite(across + along)) {
        if (double_is_nan(across + along)) {
            return (double)NAN;
        }
        if (across > DBL_MAX || along > DBL_MAX) {
            across = across > DBL_MAX ? 1 : 0;
            along = along > DBL_MAX ? 1 : 0;
        }
    }
    const double larger = double_max(across, along);
    double angle = larger > 0 ? first_octant_angle(double_min(across, along), larger) : 0;
    if (across > along) {
        angle = ORB_PI_DOUBLE / 2 - angle;
    }
    if (double_has_minus_sign(x)) {
        angle = ORB_PI_DOUBLE - angle;
    }
    return copysign(angle, y);
}

// 2^x - 1 for x in -0.5..0.5.
static double small_exp2m1(double x) {
    const double y = x * ORB_LN2_DOUBLE;
    const double y2 = y * y;
    const double y4 = y2 * y2;
    return y +
           y2 * ((1.0 / 2 + y * (1.0 / 6)) + y2 * (1.0 / 24 + y * (1.0 / 120)) +
                 y4 * ((1.0 / 720 + y * (1.0 / 5040)) + y2 * (1.0 / 40320 + y * (1.0 / 362880)) +
                       y4 * (1.0 / 3628800 + y * (1.0 / 39916800))));
}

enum { double_exponent_bias = 1023, double_mantissa_bits = 52 };

double orb_exp2_double(double x) {
    if (double_is_nan(x)) {
        return x;
    }
    if (x > (double)double_exponent_bias) {
        return (double)INFINITY;
    }
    if (x < 2 - double_exponent_bias) {
        return 0;
    }
    const double whole = double_round_small(x);
    const uint64_t bits = (uint64_t)((int32_t)whole + double_exponent_bias) << double_mantissa_bits;
    double power;
    memcpy(&power, &bits, sizeof power);
    return (1 + small_exp2m1(x - whole)) * power;
}

double orb_exp2m1_double(double x) {
    return fabs(x) <= 0.5 ? small_exp2m1(x) : orb_exp2_double(x) - 1;
}

double orb_log2_double(double x) {
    if (!(x >= 0)) {
        return (double)NAN;
    }
    if (x < DBL_MIN || x > DBL_MAX) {
        return x < 1 ? -(double)INFINITY : x;
    }
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    double exponent = (int32_t)(bits >> double_mantissa_bits) - double_exponent_bias;
    bits &= ((uint64_t)1 << double_mantissa_bits) - 1;
    bits |= (uint64_t)double_exponent_bias << double_mantissa_bits;
    double mantissa;
    memcpy(&mantissa, &bits, sizeof mantissa);
    const double root_2 = 1.41421356237309504880;
    if (mantissa > root_2) {
        mantissa *= 0.5;
        exponent += 1;
    }
    // ln m = 2 atanh((m - 1) / (m + 1)).
    const double s = (mantissa - 1) / (mantissa + 1);
    const double s2 = s * s;
    const double s4 = s2 * s2;
    const double series =
        (1 + s2 * (1.0 / 3)) + s4 * (1.0 / 5 + s2 * (1.0 / 7)) +
        s4 * s4 * ((1.0 / 9 + s2 * (1.0 / 11)) + s4 * (1.0 / 13 + s2 * (1.0 / 15)));
    return exponent + s * series * (2 / ORB_LN2_DOUBLE);
}

float orb_sin(float angle) { return (float)orb_sincos_double((double)angle).sine; }
float orb_cos(float angle) { return (float)orb_sincos_double((double)angle).cosine; }
float orb_atan2(float y, float x) { return (float)orb_atan2_double((double)y, (double)x); }
float orb_exp2(float x) { return (float)orb_exp2_double((double)x); }
