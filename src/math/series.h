// The Taylor series of sine and cosine, from the square of an angle within an eighth of a turn of
// 0.
#ifndef ORB_MATH_SERIES_H
#define ORB_MATH_SERIES_H

#include "math/scalar.h"

// sin x is x + x^3 times this.
static inline double series_sine_rest(double x2) {
    const double x4 = x2 * x2;
    return (-1.0 / 6 + x2 * (1.0 / 120)) + x4 * (-1.0 / 5040 + x2 * (1.0 / 362880)) +
           x4 * x4 * (-1.0 / 39916800 + x2 * (1.0 / 6227020800));
}

static inline double series_cosine(double x2) {
    const double x4 = x2 * x2;
    return 1 + x2 * ((-1.0 / 2 + x2 * (1.0 / 24)) + x4 * (-1.0 / 720 + x2 * (1.0 / 40320)) +
                     x4 * x4 * (-1.0 / 3628800 + x2 * (1.0 / 479001600)));
}

#endif
