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
    // Compute the smaller of alpha and keep directly: taking it from 1 would lose its precision.
    const double alpha =
        halvings < 1 ? -orb_exp2m1_double(-halvings) : 1 - orb_exp2_double(-halvings);
    const double keep = halvings < 1 ? 1 - alpha : orb_exp2_double(-halvings);
    const double trail = k > 0 ? alpha / k : 1;
    // Below this k, 1 - trail cancels, and the first terms of the series are more accurate.
    const double brief = 0.01;
    const double lead = k < brief ? 0.5 + k / 12 : (1 - trail) / alpha;
    return (orb_decay){(float)alpha, (float)keep, (float)trail, (float)lead};
}

float orb_halflife_alpha(float halflife, float dt) {
    return isnan(halflife) || isnan(dt) ? NAN : orb_decay_over(halflife, dt).alpha;
}
