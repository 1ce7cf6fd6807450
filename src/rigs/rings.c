#include "rigs/rings.h"

static void ring_write_defaults(void *value) { *(orb_ring *)value = (orb_ring){0, 1}; }

const orb_table *orb_ring_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_ring, height, FLOAT), .unit = ORB_UNIT_LENGTH,
         .help = "How far above the target"},
        {ORB_MEMBER(orb_ring, radius, FLOAT), ORB_FIXED(LENGTH, ORB_FLAG_POSITIVE),
         .help = "How far out from the target"},
    };
    static const orb_table table = {ORB_TABLE("ring", orb_ring, fields),
                                    .defaults = ring_write_defaults};
    return &table;
}

// Through three values at -1, 0 and 1: two parabolas that share a slope in the middle. That slope
// is the harmonic mean of the two sides', which keeps each between its ends, so a radius stays
// above 0 where a single parabola's would not.
static float rings_curve(double low, double middle, double high, double t) {
    const double before = middle - low;
    const double after = high - middle;
    const double slope = before * after > 0 ? 2 * before * after / (before + after) : 0;
    return (float)(middle + t * (slope + fabs(t) * ((t < 0 ? before : after) - slope)));
}

static orb_ring rings_between(const orb_ring *rings, double t) {
    return (orb_ring){
        rings_curve((double)rings[0].height, (double)rings[1].height, (double)rings[2].height, t),
        rings_curve((double)rings[0].radius, (double)rings[1].radius, (double)rings[2].radius, t)};
}

typedef struct rings_range {
    double middle, half;
} rings_range;

// A pitch that has no limit reaches its ring at the pole.
static rings_range rings_pitch_range(const orb_orbit_def *orbit) {
    const double low = float_is_finite(orbit->min_pitch)
                           ? (double)orbit->min_pitch
                           : double_min(-ORB_PI_DOUBLE / 2, (double)orbit->max_pitch);
    const double high = float_is_finite(orbit->max_pitch) ? (double)orbit->max_pitch
                                                          : double_max(ORB_PI_DOUBLE / 2, low);
    return (rings_range){(low + high) / 2, (high - low) / 2};
}

orb_vec3 orb_rings_offset(const orb_dynamic_orbit_def *def, orb_orbit_goal goal) {
    const orb_axes *axes = &def->orbit.axes;
    if (def->ring_count == 0) {
        return vec3_scale(orb_orbit_direction(goal.yaw, goal.pitch, axes), goal.distance);
    }
    ORB_ASSERT(def->ring_count == ORB_COUNT(def->rings));
    const rings_range range = rings_pitch_range(&def->orbit);
    const double t = range.half > 0 ? ((double)goal.pitch - range.middle) / range.half : 0;
    const orb_ring ring = rings_between(def->rings, double_clamp(t, -1, 1));
    const orb_vec3 out = vec3_scale(orb_orbit_direction(goal.yaw, 0, axes), ring.radius);
    return vec3_scale(vec3_add_scaled(out, axes->up, ring.height), goal.distance);
}

// Elevation need not rise with pitch, so this searches a grid, then finer ones around its best.
float orb_rings_pitch_at(const orb_dynamic_orbit_def *def, float elevation) {
    if (def->ring_count == 0) {
        return elevation;
    }
    const int32_t samples_a_side = 16;
    const int32_t rounds = 6; // 16^6 is a float's precision
    double best = 0;
    double least_miss = DBL_MAX;
    double spacing = 1;
    for (int32_t round = 0; round < rounds; ++round) {
        const double centre = best;
        spacing /= samples_a_side;
        for (int32_t i = -samples_a_side; i <= samples_a_side; ++i) {
            const double t = double_clamp(centre + i * spacing, -1, 1);
            const orb_ring ring = rings_between(def->rings, t);
            const double miss = fabs(orb_atan2_double((double)ring.height, (double)ring.radius) -
                                     (double)elevation);
            if (miss < least_miss) {
                least_miss = miss;
                best = t;
            }
        }
    }
    const rings_range range = rings_pitch_range(&def->orbit);
    return (float)(range.middle + best * range.half);
}
