/// \file
/// Easing curves. They are pure and never fail: a NaN in gives a NaN out.
#ifndef ORBITAL_CURVE_H
#define ORBITAL_CURVE_H

#include "reflect.h"

ORB_BEGIN_DECLS

/// An "in" curve starts slowly, an "out" curve ends slowly, and an "in-out" curve does both.
typedef enum orb_curve {
    ORB_CURVE_LINEAR = 0,
    ORB_CURVE_QUAD_IN = 1,
    ORB_CURVE_QUAD_OUT = 2,
    ORB_CURVE_QUAD_IN_OUT = 3,
    ORB_CURVE_CUBIC_IN = 4,
    ORB_CURVE_CUBIC_OUT = 5,
    ORB_CURVE_CUBIC_IN_OUT = 6,
    ORB_CURVE_QUART_IN = 7,
    ORB_CURVE_QUART_OUT = 8,
    ORB_CURVE_QUART_IN_OUT = 9,
    ORB_CURVE_QUINT_IN = 10,
    ORB_CURVE_QUINT_OUT = 11,
    ORB_CURVE_QUINT_IN_OUT = 12,
    ORB_CURVE_SINE_IN = 13,
    ORB_CURVE_SINE_OUT = 14,
    ORB_CURVE_SINE_IN_OUT = 15,
    ORB_CURVE_EXPO_IN = 16,
    ORB_CURVE_EXPO_OUT = 17,
    ORB_CURVE_EXPO_IN_OUT = 18,
    ORB_CURVE_CIRC_IN = 19,
    ORB_CURVE_CIRC_OUT = 20,
    ORB_CURVE_CIRC_IN_OUT = 21,
    ORB_CURVE_BACK_IN = 22,
    ORB_CURVE_BACK_OUT = 23,
    ORB_CURVE_BACK_IN_OUT = 24,
    ORB_CURVE_ELASTIC_IN = 25,
    ORB_CURVE_ELASTIC_OUT = 26,
    ORB_CURVE_ELASTIC_IN_OUT = 27,
    ORB_CURVE_BOUNCE_IN = 28,
    ORB_CURVE_BOUNCE_OUT = 29,
    ORB_CURVE_BOUNCE_IN_OUT = 30
} orb_curve;
ORB_CHECK_ENUM(orb_curve);

/// The names run from "linear", "quad-in", "quad-out" and "quad-in-out" to "bounce-in-out".
ORB_API const orb_enum *orb_curve_enum(void);

/// Exactly 0 for `t` up to 0, and exactly 1 from 1 on. Between them, only the back and elastic
/// curves leave 0..1. An unknown curve is linear.
ORB_API float orb_curve_value(orb_curve curve, float t);

/// CSS's `cubic-bezier(x1, y1, x2, y2)`. Exactly 0 for `t` up to 0, and exactly 1 from 1 on.
/// `x1` and `x2` are clamped to 0..1, so that the curve has one value for each `t`.
ORB_API float orb_cubic_bezier(float x1, float y1, float x2, float y2, float t);

ORB_END_DECLS
#endif
