// The rig allocates nothing, so it cannot store every span's length. It keeps a cursor on the
// present span, and a few marks to jump to. Lengths are counted in whole ticks, whose sums are
// exact, so a progress gives the same position however the cursor reached it.
#include "rigs/track.h"

typedef struct orb_track_mark orb_track_mark;

enum { track_mark_count = ORB_COUNT(((orb_track *)0)->marks) };

orb_track_def orb_track_defaults(void) { return (orb_track_def){.halflife = 0.2F}; }

ORB_DEFAULTS_WRITER(track, orb_track_def)

static orb_status track_check(const void *value, orb_fault *fault) {
    const orb_track_def *def = value;
    for (uint32_t i = 1; i < def->point_count; ++i) {
        if (!vec3_equal(def->points[i], def->points[0])) {
            return ORB_OK;
        }
    }
    return refuse_field(fault, ORB_ERROR_DEGENERATE, "points", "must have two that differ");
}

const orb_table *orb_track_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_track_def, points, VEC3), ORB_FIXED(LENGTH, ORB_FLAG_LIST | ORB_FLAG_POINT),
         .count_offset = offsetof(orb_track_def, point_count),
         .help = "The points that the track passes through. At least two must differ. A plain "
                 "struct keeps your pointer, so the array must outlive it and not change."},
        {ORB_MEMBER(orb_track_def, closed, BOOL),
         .help = "Joins the last point to the first, to make a loop."},
        {ORB_MEMBER(orb_track_def, progress, DOUBLE), ORB_LIVE(NONE, 0), .slider_maximum = 1,
         .help = "How far along the track the camera is, from 0 to 1 by distance. Beyond that, an "
                 "open track stops and a closed one starts another lap. It is ignored if there is "
                 "a target."},
        {ORB_MEMBER(orb_track_def, halflife, FLOAT), ORB_LIVE_TIME,
         .help = "With a target, the half-life of the move along the track toward the point "
                 "nearest to it. 0 is no damping."},
        {ORB_MEMBER(orb_track_def, straight, BOOL),
         .help = "Joins the points with straight lines instead of a spline."},
    };
    static const orb_table table = {ORB_TABLE("track-rig", orb_track_def, fields),
                                    .defaults = write_track_defaults, .check = track_check};
    return &table;
}

static uint32_t track_span_count(const orb_track_def *def) {
    return def->closed ? def->point_count : def->point_count - 1;
}

static uint32_t track_after(const orb_track_def *def, uint32_t index) {
    return index + 1 < def->point_count ? index + 1 : 0;
}

// Two points that were meant to be one, such as both ends of a circle from 0 to 360 degrees.
static bool track_coincide(const orb_track *rig, orb_vec3 a, orb_vec3 b) {
    return vec3_largest_magnitude(vec3_sub(a, b)) <=
           rig->rounding + 2 * FLT_EPSILON * vec3_largest_magnitude(a);
}

// The next point that differs by more than rounding, one way or the other, or else the same point.
static orb_vec3 track_neighbour(const orb_track *rig, uint32_t index, bool onward) {
    const orb_track_def *def = &rig->def;
    const orb_vec3 point = def->points[index];
    const uint32_t last = def->point_count - 1;
    for (uint32_t tried = 0; tried < last && !def->straight; ++tried) {
        if (index != (onward ? last : 0)) {
            index = onward ? index + 1 : index - 1;
        } else if (def->closed) {
            index = last - index;
        } else {
            break;
        }
        if (!track_coincide(rig, point, def->points[index])) {
            return def->points[index];
        }
    }
    return point;
}

// Returns false for a span between repeated points, which has no shape.
static bool track_shape(const orb_track *rig, uint32_t index, orb_track_span *span) {
    const orb_track_def *def = &rig->def;
    ORB_ASSERT(index < track_span_count(def));
    const uint32_t next = track_after(def, index);
    if (vec3_equal(def->points[index], def->points[next])) {
        return false;
    }
    orb_span_shape(span, track_neighbour(rig, index, false), def->points[index], def->points[next],
                   track_neighbour(rig, next, true));
    return true;
}

// Any span that has a shape is at least a tick long.
static double track_ticks_of(const orb_track *rig, const orb_track_span *span) {
    return double_floor(span->lengths[ORB_COUNT(span->lengths) - 1] / rig->tick) + 1;
}

// Shapes and measures a span, and returns its ticks.
static double track_load(const orb_track *rig, uint32_t index, orb_track_span *span) {
    if (!track_shape(rig, index, span)) {
        return 0;
    }
    orb_span_measure(span);
    return track_ticks_of(rig, span);
}

static double track_ticks_at(const orb_track *rig, double progress) {
    return rig->ticks *
           (rig->def.closed ? progress - double_floor(progress) : double_clamp(progress, 0, 1));
}

// A span holds its start, but its end only if that is the track's.
static bool track_holds(const orb_track *rig, double start, double ticks, double place) {
    return place >= start && (place < start + ticks || (ticks > 0 && start + ticks == rig->ticks));
}

static bool track_cursor_holds(const orb_track *rig, double place) {
    return track_holds(rig, rig->cursor.start, track_ticks_of(rig, &rig->span), place);
}

// Finds and loads the span that holds `place`, from the cursor if no mark lies between the two.
static orb_track_mark track_seek(const orb_track *rig, double place, orb_track_span *span) {
    size_t mark = 0;
    while (mark + 1 < track_mark_count && rig->marks[mark + 1].start <= place &&
           rig->marks[mark + 1].start < rig->ticks) {
        ++mark;
    }
    orb_track_mark at = rig->cursor;
    if (at.index < rig->marks[mark].index ||
        (mark + 1 < track_mark_count && at.index > rig->marks[mark + 1].index)) {
        at = rig->marks[mark];
    }
    double ticks = track_load(rig, at.index, span);
    while (place < at.start && at.index > 0) {
        ticks = track_load(rig, --at.index, span);
        at.start -= ticks;
    }
    while (!track_holds(rig, at.start, ticks, place) &&
           at.index + 1 < track_span_count(&rig->def)) {
        at.start += ticks;
        ticks = track_load(rig, ++at.index, span);
    }
    ORB_ASSERT(ticks > 0);
    return at;
}

static void track_measure(orb_track *rig) {
    const orb_track_def *def = &rig->def;
    const uint32_t spans = track_span_count(def);
    double size = 0;
    float extent = 0; // half of it, which cannot overflow
    for (uint32_t i = 0; i < def->point_count; ++i) {
        const orb_vec3 a = def->points[i];
        const orb_vec3 b = def->points[track_after(def, i)];
        extent = float_max(extent, vec3_largest_magnitude(vec3_add_scaled(vec3_scale(a, 0.5F),
                                                                          def->points[0], -0.5F)));
        size += fabs((double)b.x - (double)a.x) + fabs((double)b.y - (double)a.y) +
                fabs((double)b.z - (double)a.z);
    }
    // Far finer than a float can show, while the sum of all ticks stays whole in a double.
    rig->tick = size * 0x1p-48;
    rig->rounding = 16 * FLT_EPSILON * extent;
    uint64_t mark = 0;
    for (uint32_t i = 0; i < spans; ++i) {
        for (; mark < track_mark_count && mark * spans / track_mark_count == i; ++mark) {
            rig->marks[mark] = (orb_track_mark){rig->ticks, i};
        }
        rig->ticks += track_load(rig, i, &rig->span);
    }
}

orb_status orb_track_init(orb_track *rig, const orb_track_def *def) {
    const orb_status status = orb_rig_init(orb_track_table(), rig, sizeof *rig, def);
    if (status == ORB_OK) {
        track_measure(rig);
        rig->cursor = track_seek(rig, track_ticks_at(rig, rig->def.progress), &rig->span);
    }
    return status;
}

orb_track_def orb_track_get_def(const orb_track *rig) { return rig->def; }
double orb_track_length(const orb_track *rig) { return rig->ticks * rig->tick; }

orb_status orb_track_check_call(const orb_track *rig, bool is_finite) {
    if (rig->def.point_count == 0) {
        return ORB_ERROR_DEGENERATE;
    }
    return is_finite ? ORB_OK : ORB_ERROR_NOT_FINITE;
}

void orb_track_move_cursor(orb_track *rig, double progress) {
    const double place = track_ticks_at(rig, progress);
    if (!track_cursor_holds(rig, place)) {
        rig->cursor = track_seek(rig, place, &rig->span);
    }
}

orb_status orb_track_set_progress(orb_track *rig, double progress) {
    const orb_status status = orb_track_check_call(rig, double_is_finite(progress));
    if (status != ORB_OK) {
        return status;
    }
    rig->stirred = rig->stirred || progress != rig->def.progress;
    rig->def.progress = progress;
    orb_track_move_cursor(rig, progress);
    return ORB_OK;
}

static orb_status track_give_point(const orb_track_span *span, double t, orb_vec3 *position) {
    const orb_vec3 point = orb_span_point(span, t);
    if (!vec3_is_finite(point)) {
        return ORB_ERROR_NOT_FINITE;
    }
    *position = point;
    return ORB_OK;
}

orb_status orb_track_point_at(const orb_track *rig, double progress, orb_vec3 *position) {
    const double place = track_ticks_at(rig, progress);
    const orb_track_span *span = &rig->span;
    double start = rig->cursor.start;
    orb_track_span found;
    if (!track_cursor_holds(rig, place)) {
        found = rig->span;
        start = track_seek(rig, place, &found).start;
        span = &found;
    }
    const double share = (place - start) / track_ticks_of(rig, span);
    return track_give_point(span, orb_span_time_at(span, share), position);
}

orb_status orb_track_place(const orb_track *rig, orb_vec3 *position) {
    const orb_status status = orb_track_check_call(rig, true);
    return status == ORB_OK ? orb_track_point_at(rig, rig->def.progress, position) : status;
}

static double track_progress_on(const orb_track *rig, double start, double ticks,
                                const orb_track_span *span, double t) {
    return (start + ticks * orb_span_share_at(span, t)) / rig->ticks;
}

double orb_track_progress_at(const orb_track *rig, orb_track_spot spot) {
    const uint32_t index = spot.index;
    if (index == rig->cursor.index) {
        return track_progress_on(rig, rig->cursor.start, track_ticks_of(rig, &rig->span),
                                 &rig->span, spot.t);
    }
    size_t mark = track_mark_count - 1;
    while (rig->marks[mark].index > index) {
        --mark;
    }
    orb_track_span span = rig->span;
    double start = rig->marks[mark].start;
    for (uint32_t i = rig->marks[mark].index; i < index; ++i) {
        start += track_load(rig, i, &span);
    }
    const double ticks = track_load(rig, index, &span);
    return track_progress_on(rig, start, ticks, &span, spot.t);
}

void orb_track_ignore_depth(orb_track *rig, orb_vec3 forward) {
    rig->depth_axis = vec3_is_finite(forward) ? orb_vec3_normalize(forward) : vec3_zero();
}

// As the camera sees it, if it ignores depth.
static orb_vec3 track_flatten(const orb_track *rig, orb_vec3 point) {
    return vec3_is_zero(rig->depth_axis) ? point : orb_vec3_reject(point, rig->depth_axis);
}

static double track_squared_distance(const orb_track *rig, orb_vec3 a, orb_vec3 b) {
    // Halves cannot overflow.
    const orb_vec3 half = track_flatten(rig, vec3_sub(vec3_scale(a, 0.5F), vec3_scale(b, 0.5F)));
    return 4 * vec3_dot_double(half, half);
}

// The distance is DBL_MAX for a span with no shape, and may be for one further than `within`.
static orb_track_spot track_nearest_on(const orb_track *rig, uint32_t index, orb_vec3 target,
                                       double within) {
    orb_track_spot spot = {index, 0, DBL_MAX};
    orb_track_span shaped;
    const orb_track_span *span = index == rig->cursor.index ? &rig->span : &shaped;
    if (span != &rig->span && !track_shape(rig, index, &shaped)) {
        return spot;
    }
    if (!vec3_is_zero(rig->depth_axis)) {
        orb_span_flatten(span, rig->depth_axis, &shaped);
        span = &shaped;
        target = track_flatten(rig, target);
    }
    if (within == DBL_MAX || orb_span_may_be_within(span, target, within)) {
        spot.t = orb_span_nearest(span, target, &spot.squared);
    }
    return spot;
}

orb_track_spot orb_track_search(const orb_track *rig, orb_vec3 target, double within) {
    const orb_track_def *def = &rig->def;
    double bound = DBL_MAX;
    for (uint32_t i = 0; i < def->point_count; ++i) {
        bound = double_min(bound, track_squared_distance(rig, def->points[i], target));
    }
    bound = double_min(sqrt(bound), within);
    orb_track_spot best = {rig->cursor.index, 0, DBL_MAX};
    for (uint32_t i = 0; i < track_span_count(def); ++i) {
        // A tangent is at most two chords long, which keeps a span within two chords of its start.
        const orb_vec3 from = def->points[i];
        const orb_vec3 half =
            vec3_sub(vec3_scale(from, 0.5F), vec3_scale(def->points[track_after(def, i)], 0.5F));
        const double reach = bound + 4 * sqrt(vec3_dot_double(half, half));
        if (track_squared_distance(rig, from, target) <= reach * reach) {
            const orb_track_spot spot = track_nearest_on(rig, i, target, bound);
            best = spot.squared < best.squared ? spot : best;
        }
    }
    return best;
}

// Goes on from span to span, one way, while the nearest spot is at the far end of each.
static orb_track_spot track_slide(const orb_track *rig, orb_track_spot spot, orb_vec3 target,
                                  bool onward) {
    const double at_the_end = 0x1p-20;
    const uint32_t last = track_span_count(&rig->def) - 1;
    uint32_t index = spot.index;
    for (uint32_t tried = 0; tried < last && (onward ? 1 - spot.t : spot.t) < at_the_end; ++tried) {
        if (index == (onward ? last : 0) && !rig->def.closed) {
            break;
        }
        index = onward ? (index == last ? 0 : index + 1) : (index == 0 ? last : index - 1);
        const orb_vec3 *points = rig->def.points;
        if (track_coincide(rig, points[index], points[track_after(&rig->def, index)])) {
            continue;
        }
        const orb_track_spot next = track_nearest_on(rig, index, target, DBL_MAX);
        if (next.squared >= spot.squared) {
            break;
        }
        spot = next;
    }
    return spot;
}

orb_track_spot orb_track_descend(const orb_track *rig, uint32_t index, orb_vec3 target) {
    const orb_track_spot spot = track_nearest_on(rig, index, target, DBL_MAX);
    return track_slide(rig, spot, target, spot.t > 0.5);
}

orb_status orb_track_nearest(const orb_track *rig, orb_vec3 target, orb_vec3 *position,
                             double *progress) {
    orb_status status = orb_track_check_call(rig, vec3_is_finite(target));
    if (status != ORB_OK) {
        return status;
    }
    const orb_track_spot best = orb_track_search(rig, target, DBL_MAX);
    orb_track_span span = rig->span;
    track_shape(rig, best.index, &span);
    status = track_give_point(&span, best.t, position);
    if (status == ORB_OK && progress) {
        *progress = orb_track_progress_at(rig, best);
    }
    return status;
}
