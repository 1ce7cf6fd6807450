#include "rigs/rings.h"

static void ring_write_defaults(void *value) { *(orb_ring *)value = (orb_ring){0, 1}; }

const orb_table *orb_ring_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_ring, height, FLOAT), .unit = ORB_UNIT_LENGTH,
         .help = "The ring's height above the target, before the orbit's \"distance\" scales it."},
        {ORB_MEMBER(orb_ring, radius, FLOAT), ORB_FIXED(LENGTH, ORB_FLAG_POSITIVE),
         .help = "The ring's radius around the target, before the orbit's \"distance\" scales it."},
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

// The point to search for on the surface, and the weight of its distance against its elevation.
typedef struct rings_query {
    double elevation, size, weight_of_size;
} rings_query;

static double rings_miss(const orb_ring *rings, double t, rings_query query) {
    const orb_ring ring = rings_between(rings, t);
    const double size = (double)orb_vec3_length((orb_vec3){ring.radius, ring.height, 0});
    return fabs(orb_atan2_double((double)ring.height, (double)ring.radius) - query.elevation) +
           query.weight_of_size * fabs(size - query.size) / (size + query.size);
}

// The best place within `spacing` of `t`, by halving.
static double rings_search(const orb_ring *rings, double t, double spacing, rings_query query) {
    const int32_t rounds = 21; // to a float's precision
    double least_miss = rings_miss(rings, t, query);
    for (int32_t round = 0; round < rounds; ++round) {
        const double centre = t;
        spacing /= 2;
        for (int32_t side = -1; side <= 1; side += 2) {
            const double other = double_clamp(centre + side * spacing, -1, 1);
            const double miss = rings_miss(rings, other, query);
            t = miss < least_miss ? other : t;
            least_miss = double_min(miss, least_miss);
        }
    }
    return t;
}

// Elevation need not rise with pitch, so several pitches may match, and distance breaks the tie.
// Each cell is searched twice, first by elevation and then by distance too, since two matches may
// share a cell.
float orb_rings_pitch_at(const orb_dynamic_orbit_def *def, float elevation, float distance) {
    if (def->ring_count == 0) {
        return elevation;
    }
    const int32_t cells = 16;
    const double size = (double)distance / (double)def->orbit.distance;
    const rings_query queries[] = {{(double)elevation, size, 1e-3}, {(double)elevation, size, 1}};
    double best = 0;
    double least_miss = DBL_MAX;
    for (int32_t cell = 0; cell <= cells; ++cell) {
        for (size_t i = 0; i < ORB_COUNT(queries); ++i) {
            const double t =
                rings_search(def->rings, 2.0 * cell / cells - 1, 2.0 / cells, queries[i]);
            const double miss = rings_miss(def->rings, t, queries[0]);
            best = miss < least_miss ? t : best;
            least_miss = double_min(miss, least_miss);
        }
    }
    const rings_range range = rings_pitch_range(&def->orbit);
    return (float)(range.middle + best * range.half);
}
