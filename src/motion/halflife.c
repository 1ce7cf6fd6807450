#include "motion/halflife.h"

orb_decay orb_decay_over(float halflife, float dt) {
    if (dt <= 0) {
        return (orb_decay){0, 1, 1, 0.5F};
    }
    if (halflife <= 0) {
        return (orb_decay){1, 0, 0, 1};
    }
    const double halvings = (double)dt / (double)halflife;
    const double k = ORB_LN2_DOUBLE * halvings;
    // Whichever of the two is small is worked out directly, so that it keeps its digits.
    const bool brief = halvings < 0.5;
    const double power = brief ? orb_exp2m1_double(-halvings) : orb_exp2_double(-halvings);
    const double alpha = brief ? -power : 1 - power;
    const double keep = brief ? 1 + power : power;
    // Below this, 1 / alpha - 1 / k cancels, and the first terms of the series are exact to 1e-13.
    const double series_below = 1e-4;
    if (k < series_below) {
        return (orb_decay){(float)alpha, (float)keep, (float)(1 - k * (0.5 - k * (1.0 / 6))),
                           (float)(0.5 + k * (1.0 / 12))};
    }
    const double trail = alpha / k;
    return (orb_decay){(float)alpha, (float)keep, (float)trail, (float)((1 - trail) / alpha)};
}

float orb_halflife_alpha(float halflife, float dt) {
    return isnan(halflife) || isnan(dt) ? NAN : orb_decay_over(halflife, dt).alpha;
}
