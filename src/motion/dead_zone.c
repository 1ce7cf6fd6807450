// The excess e is how far the value is outside the interval. With time in units of one step, it
// obeys e' = gain - rate * e, where the gain is how fast the value is being carried away from the
// edge.
#include "motion/dead_zone.h"

// (1 - e^-decay) / decay: the fraction of a steady gain that is still excess at the end.
static double dead_zone_trail(double decay) {
    return decay > 0 ? -orb_exp2m1_double(-decay / ORB_LN2_DOUBLE) / decay : 1;
}

static double dead_zone_excess_after(double excess, double gain, double rate) {
    const double trail = dead_zone_trail(rate);
    return excess * (1 - trail * rate) + gain * trail;
}

// When the value reaches the edge, for one that is carried back inside during the step.
static double dead_zone_time_to_edge(double excess, double gain, double rate) {
    const double unpulled = -excess / gain;
    const double negligible = 1e-8;
    return rate * unpulled > negligible
               ? orb_log2_double(1 + rate * unpulled) * ORB_LN2_DOUBLE / rate
               : unpulled;
}

double orb_dead_zone_step(double value, double moved, orb_interval before, orb_interval after,
                          float halflife, float dt) {
    if (halflife == 0) {
        return double_clamp(value + moved, after.low, after.high);
    }
    const double rate = ORB_LN2_DOUBLE * (double)dt / (double)halflife;
    const double gain_high = moved - (after.high - before.high);
    const double gain_low = moved - (after.low - before.low);
    double unpulled = value + moved;
    if (value > before.high || value < before.low) {
        const bool above = value > before.high;
        const double excess = value - (above ? before.high : before.low);
        const double gain = above ? gain_high : gain_low;
        const double edge = above ? after.high : after.low;
        const double left = dead_zone_excess_after(excess, gain, rate);
        if (excess * gain >= 0 || excess * left >= 0) {
            return edge + left;
        }
        unpulled = edge + gain * (1 - dead_zone_time_to_edge(excess, gain, rate));
    }
    const double edge = double_clamp(unpulled, after.low, after.high);
    const double excess = unpulled - edge;
    const double gain = excess > 0 ? gain_high : gain_low;
    return excess * gain > 0 ? edge + excess * dead_zone_trail(rate * excess / gain) : unpulled;
}
