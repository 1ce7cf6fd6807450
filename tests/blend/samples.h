// Seeded blends that crowd into the hard places. They use no libm, so that the determinism hash can
// share them.
#ifndef TESTS_BLEND_SAMPLES_H
#define TESTS_BLEND_SAMPLES_H

#include "support/random.h"

#include <orbital/blend.h>

typedef struct blend_sample {
    orb_vec3 a, b, pivot;
    float t;
} blend_sample;

typedef enum sample_kind {
    SAMPLE_ANYWHERE,
    SAMPLE_NEARLY_PARALLEL,
    SAMPLE_NEARLY_OPPOSITE,
    SAMPLE_OPPOSITE_ABOUT_AXIS,
    SAMPLE_NEAR_AXIS,
    SAMPLE_NEAR_PIVOT,
    SAMPLE_POLE_TO_POLE,
    sample_kind_count
} sample_kind;

// Spread evenly over the powers of two from `low` to `high`.
static inline float random_magnitude(random_state *random, float low, float high) {
    return orb_exp2(random_between(random, low, high));
}

// `direction`, moved by anything from a tenth down to less than its rounding.
static inline orb_vec3 random_nudge(random_state *random, orb_vec3 direction) {
    const float size = random_magnitude(random, -28, -3);
    return orb_vec3_add(direction, orb_vec3_scale(random_direction(random), size));
}

// Radii run from 1e-4 to 1e6, and `t` from 0 to 1. `axis` has unit length.
static inline blend_sample random_sample(random_state *random, sample_kind kind, orb_vec3 axis) {
    orb_vec3 from = random_direction(random);
    orb_vec3 to = random_direction(random);
    if (kind == SAMPLE_NEAR_AXIS || kind == SAMPLE_POLE_TO_POLE) {
        from = random_nudge(random, axis);
    }
    if (kind == SAMPLE_NEARLY_PARALLEL) {
        to = random_nudge(random, from);
    } else if (kind == SAMPLE_NEARLY_OPPOSITE || kind == SAMPLE_POLE_TO_POLE) {
        to = random_nudge(random, orb_vec3_scale(from, -1));
    } else if (kind == SAMPLE_OPPOSITE_ABOUT_AXIS) {
        to = random_nudge(random, orb_quat_rotate(orb_quat_from_axis_angle(axis, ORB_PI), from));
    } else if (kind == SAMPLE_NEAR_PIVOT) {
        from = random_nudge(random, (orb_vec3){0, 0, 0});
    }
    const float radius = random_magnitude(random, -13.3F, 20);
    const float ratio = random_below(random, 2) ? 1 : random_magnitude(random, -3, 0);
    const float remoteness = random_below(random, 2) ? 0 : random_magnitude(random, -4, 8);
    const bool swapped = random_below(random, 2);
    blend_sample sample;
    sample.pivot = orb_vec3_scale(random_direction(random), radius * remoteness);
    from = orb_vec3_add(sample.pivot, orb_vec3_scale(from, radius));
    to = orb_vec3_add(sample.pivot, orb_vec3_scale(to, radius * ratio));
    sample.a = swapped ? to : from;
    sample.b = swapped ? from : to;
    sample.t = random_between(random, 0, 1);
    return sample;
}

// Of any kind, and now and then at an end or beyond it.
static inline blend_sample random_wild_sample(random_state *random, orb_vec3 axis) {
    const sample_kind kind = (sample_kind)random_below(random, sample_kind_count);
    blend_sample sample = random_sample(random, kind, axis);
    const float times[] = {0, 1, 0.5F, sample.t * 20 - 10, sample.t * 1e9F};
    const uint32_t choice = random_below(random, 20);
    sample.t = choice < sizeof times / sizeof *times ? times[choice] : sample.t;
    return sample;
}

// One in 50 is wild, and one in 50 has whole coordinates, among them zeros of either sign.
static inline blend_sample random_mostly_ordinary_sample(random_state *random, orb_vec3 axis) {
    const uint32_t choice = random_below(random, 50);
    blend_sample sample = choice < 2 ? random_wild_sample(random, axis)
                                     : random_sample(random, SAMPLE_ANYWHERE, axis);
    if (choice == 0) {
        const float values[] = {0, -0.0F, 1, -1, 2};
        orb_vec3 *points[] = {&sample.a, &sample.b, &sample.pivot};
        for (size_t i = 0; i < 3; ++i) {
            points[i]->x = values[random_below(random, 5)];
            points[i]->y = values[random_below(random, 5)];
            points[i]->z = values[random_below(random, 5)];
        }
    }
    return sample;
}

#endif
