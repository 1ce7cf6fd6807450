#include "motion/halflife.h"

orb_decay orb_decay_over(float halflife, float dt) {
    if (dt <= 0) {
        return (orb_decay){0, 1, 1, 0.5F};
    }
    if (halflife <= 0) {
        return (orb_decay){1, 0, 0, 1};
    }
    if (decay_is_brief(halflife, dt)) {
        return decay_brief(halflife, dt);
    }
    const double halvings = (double)dt / (double)halflife;
    const double keep = orb_exp2_double(-halvings);
    const double alpha = 1 - keep;
    const double trail = alpha / (ORB_LN2_DOUBLE * halvings);
    return (orb_decay){(float)alpha, (float)keep, (float)trail, (float)((1 - trail) / alpha)};
}

float orb_halflife_alpha(float halflife, float dt) {
    return isnan(halflife) || isnan(dt) ? NAN : orb_decay_over(halflife, dt).alpha;
}
