// All in double, where no difference or square of floats overflows. Each coordinate is
// from + t * (terms[0] + t * (terms[1] + t * terms[2])).
#include "rigs/spline.h"

enum { span_parts = ORB_COUNT(((orb_track_span *)0)->lengths) };

typedef struct span_vector {
    double at[3];
} span_vector;

static span_vector span_between(orb_vec3 a, orb_vec3 b) {
    return (span_vector){
        {(double)b.x - (double)a.x, (double)b.y - (double)a.y, (double)b.z - (double)a.z}};
}

static inline double span_dot(span_vector a, span_vector b) {
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

// The velocity where this span's chord meets a neighbour's. Time along a chord is the square root
// of its length, which is what centripetal means. With no neighbour, it carries straight on.
static span_vector span_tangent(span_vector chord, span_vector neighbour) {
    const double own = sqrt(sqrt(span_dot(chord, chord)));
    const double other = sqrt(sqrt(span_dot(neighbour, neighbour)));
    span_vector tangent = chord;
    for (int i = 0; i < 3 && other > 0; ++i) {
        tangent.at[i] = (neighbour.at[i] * own * own / other + chord.at[i] * other) / (own + other);
    }
    return tangent;
}

void orb_span_shape(orb_track_span *span, orb_vec3 before, orb_vec3 from, orb_vec3 to,
                    orb_vec3 after) {
    const span_vector chord = span_between(from, to);
    const span_vector leaving = span_tangent(chord, span_between(before, from));
    const span_vector arriving = span_tangent(chord, span_between(to, after));
    for (int i = 0; i < 3; ++i) {
        span->terms[i][0] = leaving.at[i];
        span->terms[i][1] = 3 * chord.at[i] - 2 * leaving.at[i] - arriving.at[i];
        span->terms[i][2] = leaving.at[i] + arriving.at[i] - 2 * chord.at[i];
    }
    span->from = from;
    span->to = to;
}

static inline double cubic_at(const double terms[3], double t) {
    return t * (terms[0] + t * (terms[1] + t * terms[2]));
}

static inline double cubic_slope(const double terms[3], double t) {
    return terms[0] + t * (2 * terms[1] + t * 3 * terms[2]);
}

static inline span_vector span_offset(const orb_track_span *span, double t) {
    return (span_vector){
        {cubic_at(span->terms[0], t), cubic_at(span->terms[1], t), cubic_at(span->terms[2], t)}};
}

static inline span_vector span_velocity(const orb_track_span *span, double t) {
    return (span_vector){{cubic_slope(span->terms[0], t), cubic_slope(span->terms[1], t),
                          cubic_slope(span->terms[2], t)}};
}

static inline double span_speed(const orb_track_span *span, double t) {
    const span_vector velocity = span_velocity(span, t);
    return sqrt(span_dot(velocity, velocity));
}

// Gauss's three-point rule.
static double span_length(const orb_track_span *span, double from, double to) {
    const double middle = (from + to) / 2;
    const double aside = (to - from) * 0.38729833462074169; // sqrt(3 / 5) / 2
    const double outer = span_speed(span, middle - aside) + span_speed(span, middle + aside);
    return (to - from) * (5 * outer + 8 * span_speed(span, middle)) / 18;
}

static double span_part_start(int32_t part) { return (double)part / (double)span_parts; }

static double span_length_before(const orb_track_span *span, int32_t part) {
    return part > 0 ? span->lengths[part - 1] : 0;
}

double orb_span_measure(orb_track_span *span) {
    for (int32_t part = 0; part < span_parts; ++part) {
        span->lengths[part] = span_length_before(span, part) +
                              span_length(span, span_part_start(part), span_part_start(part + 1));
    }
    return span->lengths[span_parts - 1];
}

orb_vec3 orb_span_point(const orb_track_span *span, double t) {
    if (t >= 1) {
        return span->to;
    }
    const span_vector offset = span_offset(span, t);
    return (orb_vec3){(float)((double)span->from.x + offset.at[0]),
                      (float)((double)span->from.y + offset.at[1]),
                      (float)((double)span->from.z + offset.at[2])};
}

double orb_span_share_at(const orb_track_span *span, double t) {
    const int32_t part = (int32_t)double_min(t * (double)span_parts, span_parts - 1);
    return (span_length_before(span, part) + span_length(span, span_part_start(part), t)) /
           span->lengths[span_parts - 1];
}

// Newton's method, which falls back on halving where the speed is near 0, as in a hairpin.
double orb_span_time_at(const orb_track_span *span, double share) {
    if (!(share > 0 && share < 1)) {
        return share >= 1 ? 1 : 0;
    }
    const double whole = span->lengths[span_parts - 1];
    int32_t part = 0;
    while (part < span_parts - 1 && span->lengths[part] <= share * whole) {
        ++part;
    }
    const double start = span_part_start(part);
    const double wanted = share * whole - span_length_before(span, part);
    double low = start;
    double high = span_part_start(part + 1);
    double t = start +
               wanted / (span->lengths[part] - span_length_before(span, part)) / (double)span_parts;
    const double close_enough = whole * 0x1p-26; // below a float's rounding
    for (int32_t tries = 0; tries < FLT_MANT_DIG; ++tries) {
        t = t >= low && t <= high ? t : (low + high) / 2;
        const double miss = span_length(span, start, t) - wanted;
        if (fabs(miss) <= close_enough) {
            return t;
        }
        low = miss < 0 ? t : low;
        high = miss < 0 ? high : t;
        t -= miss / span_speed(span, t);
    }
    return (low + high) / 2;
}

static inline span_vector span_from_target(const orb_track_span *span, span_vector start,
                                           double t) {
    const span_vector offset = span_offset(span, t);
    return (span_vector){
        {offset.at[0] + start.at[0], offset.at[1] + start.at[1], offset.at[2] + start.at[2]}};
}

// Half the rate at which the square of the distance grows: below 0 while the span closes in.
static double span_receding(const orb_track_span *span, span_vector start, double t) {
    return span_dot(span_from_target(span, start, t), span_velocity(span, t));
}

static span_vector span_acceleration(const orb_track_span *span, double t) {
    span_vector acceleration;
    for (int i = 0; i < 3; ++i) {
        acceleration.at[i] = 2 * span->terms[i][1] + t * 6 * span->terms[i][2];
    }
    return acceleration;
}

// Where it stops closing in, by Newton's method, which falls back on halving.
static double span_turning_point(const orb_track_span *span, span_vector start, double low,
                                 double high) {
    const double close_enough = 0x1p-28; // below a float's rounding
    double t = high;
    for (int32_t tries = 0; tries < 2 * FLT_MANT_DIG && high - low > close_enough; ++tries) {
        const span_vector away = span_from_target(span, start, t);
        const span_vector velocity = span_velocity(span, t);
        const double receding = span_dot(away, velocity);
        const double slope =
            span_dot(velocity, velocity) + span_dot(away, span_acceleration(span, t));
        const double next = t - receding / slope;
        *(receding < 0 ? &low : &high) = t;
        const bool converges = slope > 0 && next >= low && next <= high;
        if (converges && fabs(next - t) <= close_enough) {
            return next;
        }
        t = converges ? next : (low + high) / 2;
    }
    return high;
}

void orb_span_flatten(const orb_track_span *span, orb_vec3 along, orb_track_span *flat) {
    const span_vector unit = span_between(vec3_zero(), along);
    for (int power = 0; power < 3; ++power) {
        const span_vector term = {
            {span->terms[0][power], span->terms[1][power], span->terms[2][power]}};
        for (int i = 0; i < 3; ++i) {
            flat->terms[i][power] = term.at[i] - span_dot(term, unit) * unit.at[i];
        }
    }
    flat->from = orb_vec3_reject(span->from, along);
    flat->to = orb_vec3_reject(span->to, along);
}

// Each part's least distance is at its end, or where it stops closing in.
double orb_span_nearest(const orb_track_span *span, orb_vec3 target, double *squared) {
    const span_vector start = span_between(target, span->from);
    double best = 0;
    *squared = span_dot(start, start);
    // A span that sets out from a standstill shows its sign only a little way on.
    const double under_way = 0x1p-12;
    bool closing = span_receding(span, start, 0) <= 0 || span_receding(span, start, under_way) <= 0;
    for (int32_t part = 0; part < span_parts; ++part) {
        double t = span_part_start(part + 1);
        span_vector away = span_from_target(span, start, t);
        const bool was_closing = closing;
        closing = span_dot(away, span_velocity(span, t)) < 0;
        if (was_closing && !closing) {
            t = span_turning_point(span, start, span_part_start(part), t);
            away = span_from_target(span, start, t);
        }
        if (span_dot(away, away) < *squared) {
            *squared = span_dot(away, away);
            best = t;
        }
    }
    return best;
}

// The span lies among the four points of its Bezier form, and so within a ball round them.
bool orb_span_may_be_within(const orb_track_span *span, orb_vec3 target, double distance) {
    const span_vector chord = span_between(span->from, span->to);
    const span_vector leaving = span_velocity(span, 0);
    const span_vector arriving = span_velocity(span, 1);
    span_vector to_middle = span_between(target, span->from);
    span_vector second;
    span_vector third;
    for (int i = 0; i < 3; ++i) {
        to_middle.at[i] += chord.at[i] / 2;
        second.at[i] = leaving.at[i] / 3 - chord.at[i] / 2;
        third.at[i] = chord.at[i] / 2 - arriving.at[i] / 3;
    }
    const double radius = sqrt(double_max(
        span_dot(chord, chord) / 4, double_max(span_dot(second, second), span_dot(third, third))));
    const double for_rounding = 1.001;
    return sqrt(span_dot(to_middle, to_middle)) <= (distance + radius) * for_rounding;
}
