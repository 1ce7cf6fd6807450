// Robert Penner's easing curves. Each family is written once, as its "in" curve: "out" is that
// mirrored in both time and value, and "in-out" is one after the other.
#include "math/scalar.h"

#include <orbital/curve.h>

const orb_enum *orb_curve_enum(void) {
    static const orb_enum_item items[] = {
        {ORB_CURVE_LINEAR, "linear", "Linear"},
        {ORB_CURVE_QUAD_IN, "quad-in", "Quad in"},
        {ORB_CURVE_QUAD_OUT, "quad-out", "Quad out"},
        {ORB_CURVE_QUAD_IN_OUT, "quad-in-out", "Quad in-out"},
        {ORB_CURVE_CUBIC_IN, "cubic-in", "Cubic in"},
        {ORB_CURVE_CUBIC_OUT, "cubic-out", "Cubic out"},
        {ORB_CURVE_CUBIC_IN_OUT, "cubic-in-out", "Cubic in-out"},
        {ORB_CURVE_QUART_IN, "quart-in", "Quart in"},
        {ORB_CURVE_QUART_OUT, "quart-out", "Quart out"},
        {ORB_CURVE_QUART_IN_OUT, "quart-in-out", "Quart in-out"},
        {ORB_CURVE_QUINT_IN, "quint-in", "Quint in"},
        {ORB_CURVE_QUINT_OUT, "quint-out", "Quint out"},
        {ORB_CURVE_QUINT_IN_OUT, "quint-in-out", "Quint in-out"},
        {ORB_CURVE_SINE_IN, "sine-in", "Sine in"},
        {ORB_CURVE_SINE_OUT, "sine-out", "Sine out"},
        {ORB_CURVE_SINE_IN_OUT, "sine-in-out", "Sine in-out"},
        {ORB_CURVE_EXPO_IN, "expo-in", "Expo in"},
        {ORB_CURVE_EXPO_OUT, "expo-out", "Expo out"},
        {ORB_CURVE_EXPO_IN_OUT, "expo-in-out", "Expo in-out"},
        {ORB_CURVE_CIRC_IN, "circ-in", "Circ in"},
        {ORB_CURVE_CIRC_OUT, "circ-out", "Circ out"},
        {ORB_CURVE_CIRC_IN_OUT, "circ-in-out", "Circ in-out"},
        {ORB_CURVE_BACK_IN, "back-in", "Back in"},
        {ORB_CURVE_BACK_OUT, "back-out", "Back out"},
        {ORB_CURVE_BACK_IN_OUT, "back-in-out", "Back in-out"},
        {ORB_CURVE_ELASTIC_IN, "elastic-in", "Elastic in"},
        {ORB_CURVE_ELASTIC_OUT, "elastic-out", "Elastic out"},
        {ORB_CURVE_ELASTIC_IN_OUT, "elastic-in-out", "Elastic in-out"},
        {ORB_CURVE_BOUNCE_IN, "bounce-in", "Bounce in"},
        {ORB_CURVE_BOUNCE_OUT, "bounce-out", "Bounce out"},
        {ORB_CURVE_BOUNCE_IN_OUT, "bounce-in-out", "Bounce in-out"},
    };
    static const orb_enum type = {"curve", items, ORB_COUNT(items)};
    return &type;
}

// After linear, the enum lists each family's three forms in this order.
enum { curve_form_in, curve_form_out, curve_form_in_out, curve_form_count };

// Penner's 2^(10 (t - 1)) starts at 1/1024, and so jumps. This is rescaled to start at 0.
static double curve_expo(double t) { return orb_exp2m1_double(10 * t) / 1023; }

static double curve_back(double t, bool halved) {
    // These overshoot by a tenth of the whole way.
    const double pull = halved ? 1.70158 * 1.525 : 1.70158;
    return t * t * ((pull + 1) * t - pull);
}

static double curve_elastic(double t, bool halved) {
    const double period = halved ? 0.45 : 0.3;
    return curve_expo(t) * orb_sincos_double((1 - t) * (2 * ORB_PI_DOUBLE / period)).cosine;
}

// A ball dropped from 1, run backward. Each hop lasts half as long as the one before.
static double curve_bounce(double t) {
    // In units of the first fall's time.
    double time = (1 - t) * 2.75;
    double half_hop = 1;
    for (int hop = 0; hop < 3 && time > half_hop; ++hop) {
        time -= 1.5 * half_hop;
        half_hop /= 2;
    }
    return half_hop * half_hop - time * time;
}

// `halved` says that it is one half of an in-out curve.
static double curve_ease_in(int32_t family, double t, bool halved) {
    switch (family) {
    case ORB_CURVE_QUAD_IN:
        return t * t;
    case ORB_CURVE_CUBIC_IN:
        return t * t * t;
    case ORB_CURVE_QUART_IN:
        return (t * t) * (t * t);
    case ORB_CURVE_QUINT_IN:
        return (t * t) * (t * t) * t;
    case ORB_CURVE_SINE_IN:
        return 1 - orb_sincos_double(t * (ORB_PI_DOUBLE / 2)).cosine;
    case ORB_CURVE_EXPO_IN:
        return curve_expo(t);
    case ORB_CURVE_CIRC_IN:
        return 1 - sqrt((1 - t) * (1 + t));
    case ORB_CURVE_BACK_IN:
        return curve_back(t, halved);
    case ORB_CURVE_ELASTIC_IN:
        return curve_elastic(t, halved);
    default:
        return curve_bounce(t);
    }
}

float orb_curve_value(orb_curve curve, float t) {
    if (t <= 0 || t >= 1) {
        return t <= 0 ? 0.0F : 1.0F;
    }
    const int32_t index = (int32_t)curve;
    if (index < ORB_CURVE_QUAD_IN || index > ORB_CURVE_BOUNCE_IN_OUT) {
        return t;
    }
    const int32_t form = (index - ORB_CURVE_QUAD_IN) % curve_form_count;
    const int32_t family = index - form;
    const double x = (double)t;
    if (form == curve_form_in) {
        return (float)curve_ease_in(family, x, false);
    }
    if (form == curve_form_out) {
        return (float)(1 - curve_ease_in(family, 1 - x, false));
    }
    return (float)(x < 0.5 ? curve_ease_in(family, 2 * x, true) / 2
                           : 1 - curve_ease_in(family, 2 - 2 * x, true) / 2);
}

// One coordinate of a cubic Bezier curve that runs from 0 to 1.
static double bezier_at(double first, double second, double s) {
    const double rest = 1 - s;
    return 3 * s * rest * (rest * first + s * second) + s * s * s;
}

static double bezier_slope(double first, double second, double s) {
    const double rest = 1 - s;
    return 3 * (rest * rest * first + 2 * s * rest * (second - first) + s * s * (1 - second));
}

// Newton's method, which falls back on bisection when a step would leave the bracket.
static double bezier_solve(double first, double second, double x) {
    const int most_rounds = 64;
    const double close_enough = 1e-12;
    double low = 0;
    double high = 1;
    double s = x;
    for (int round = 0; round < most_rounds; ++round) {
        const double error = bezier_at(first, second, s) - x;
        if (fabs(error) <= close_enough * x) {
            break;
        }
        low = error < 0 ? s : low;
        high = error < 0 ? high : s;
        const double slope = bezier_slope(first, second, s);
        const double next = slope > 0 ? s - error / slope : low;
        s = next > low && next < high ? next : (low + high) / 2;
    }
    return s;
}

float orb_cubic_bezier(float x1, float y1, float x2, float y2, float t) {
    if (t <= 0 || t >= 1) {
        return t <= 0 ? 0.0F : 1.0F;
    }
    if (isnan(x1) || isnan(x2) || isnan(t)) {
        return NAN;
    }
    const double s =
        bezier_solve((double)float_clamp(x1, 0, 1), (double)float_clamp(x2, 0, 1), (double)t);
    return (float)bezier_at((double)y1, (double)y2, s);
}
