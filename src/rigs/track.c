// With nowhere to keep every span's length, the rig keeps a cursor on the span that it is in, and a
// few marks to jump to. Lengths are counted in whole ticks, whose sums are exact, so a progress
// gives the same bits however the cursor came to it.
#include "rigs/rig.h"
#include "rigs/spline.h"

#include <orbital/track.h>

typedef struct orb_track_mark orb_track_mark;

enum { track_mark_count = ORB_COUNT(((orb_track *)0)->marks) };

orb_track_def orb_track_defaults(void) { return (orb_track_def){0}; }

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
         .help = "The points that the track passes through"},
        {ORB_MEMBER(orb_track_def, closed, BOOL),
         .help = "Whether the last point leads back to the first"},
        {ORB_MEMBER(orb_track_def, progress, DOUBLE), ORB_LIVE(NONE, 0), .slider_maximum = 1,
         .help = "How far along it is by distance, from 0 to 1; unused with a target"},
    };
    static const orb_table table = {ORB_TABLE("track-rig", orb_track_def, fields),
                                    .check = track_check};
    return &table;
}

// Everything but the progress follows from the settings.
static const orb_table *track_state_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER_AS("progress", orb_track, def.progress, DOUBLE)},
    };
    static const orb_table table = {ORB_TABLE("track-rig state", orb_track, fields)};
    return &table;
}

static uint32_t track_span_count(const orb_track_def *def) {
    return def->closed ? def->point_count : def->point_count - 1;
}

static uint32_t track_after(const orb_track_def *def, uint32_t index) {
    return index + 1 < def->point_count ? index + 1 : 0;
}

// The next point that differs, one way or the other, or the same point at an open track's end.
static orb_vec3 track_neighbour(const orb_track_def *def, uint32_t index, bool onward) {
    const orb_vec3 point = def->points[index];
    const uint32_t last = def->point_count - 1;
    for (uint32_t tried = 0; tried < last && vec3_equal(def->points[index], point); ++tried) {
        if (index != (onward ? last : 0)) {
            index = onward ? index + 1 : index - 1;
        } else if (def->closed) {
            index = last - index;
        } else {
            break;
        }
    }
    return def->points[index];
}

// False, for a span between repeated points, which has no shape.
static bool track_shape(const orb_track_def *def, uint32_t index, orb_track_span *span) {
    ORB_ASSERT(index < track_span_count(def));
    const uint32_t next = track_after(def, index);
    if (vec3_equal(def->points[index], def->points[next])) {
        return false;
    }
    orb_span_shape(span, track_neighbour(def, index, false), def->points[index], def->points[next],
                   track_neighbour(def, next, true));
    return true;
}

// Any span that has a shape is at least a tick long.
static double track_ticks_of(const orb_track *rig, const orb_track_span *span) {
    return double_floor(span->lengths[ORB_COUNT(span->lengths) - 1] / rig->tick) + 1;
}

// Shapes and measures a span, and returns its ticks.
static double track_load(const orb_track *rig, uint32_t index, orb_track_span *span) {
    if (!track_shape(&rig->def, index, span)) {
        return 0;
    }
    orb_span_measure(span);
    return track_ticks_of(rig, span);
}

// Where the progress is, in ticks.
static double track_place_in_ticks(const orb_track *rig) {
    const double progress = rig->def.progress;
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
    for (uint32_t i = 0; i < def->point_count; ++i) {
        const orb_vec3 a = def->points[i];
        const orb_vec3 b = def->points[track_after(def, i)];
        size += fabs((double)b.x - (double)a.x) + fabs((double)b.y - (double)a.y) +
                fabs((double)b.z - (double)a.z);
    }
    // Far finer than a float can show, while the sum of all ticks stays whole in a double.
    rig->tick = size * 0x1p-48;
    uint64_t mark = 0;
    for (uint32_t i = 0; i < spans; ++i) {
        for (; mark < track_mark_count && mark * spans / track_mark_count == i; ++mark) {
            rig->marks[mark] = (orb_track_mark){rig->ticks, i};
        }
        rig->ticks += track_load(rig, i, &rig->span);
    }
}

orb_status orb_track_init(orb_track *rig, const orb_track_def *def) {
    const orb_status status = rig_init(orb_track_table(), rig, sizeof *rig, def);
    if (status == ORB_OK) {
        track_measure(rig);
        rig->cursor = track_seek(rig, track_place_in_ticks(rig), &rig->span);
    }
    return status;
}

orb_track_def orb_track_get_def(const orb_track *rig) { return rig->def; }
double orb_track_length(const orb_track *rig) { return rig->ticks * rig->tick; }
double orb_track_progress(const orb_track *rig) { return rig->def.progress; }

// A rig of zeros, as a refused init may leave, has no points to read.
static orb_status track_check_call(const orb_track *rig, bool is_finite) {
    if (rig->def.point_count == 0) {
        return ORB_ERROR_DEGENERATE;
    }
    return is_finite ? ORB_OK : ORB_ERROR_NOT_FINITE;
}

orb_status orb_track_set_progress(orb_track *rig, double progress) {
    const orb_status status = track_check_call(rig, double_is_finite(progress));
    if (status != ORB_OK) {
        return status;
    }
    rig->def.progress = progress;
    const double place = track_place_in_ticks(rig);
    if (!track_cursor_holds(rig, place)) {
        rig->cursor = track_seek(rig, place, &rig->span);
    }
    return ORB_OK;
}

orb_status orb_track_set(orb_track *rig, const orb_track_def *def) {
    // The rig's own points have been checked already.
    if (def->points != rig->def.points || def->point_count != rig->def.point_count ||
        def->closed != rig->def.closed) {
        const orb_status status = orb_table_check_change(orb_track_table(), &rig->def, def, NULL);
        if (status != ORB_OK) {
            return status;
        }
        rig->def.points = def->points;
    }
    return orb_track_set_progress(rig, def->progress);
}

orb_status orb_track_steer(orb_track *rig, const orb_track_def *def) {
    return orb_track_set(rig, def);
}

orb_status orb_track_warp(orb_track *rig, orb_pose from, orb_pose to) {
    (void)rig;
    return rig_ignore_warp(from, to);
}

static orb_status track_give_point(const orb_track_span *span, double t, orb_vec3 *position) {
    const orb_vec3 point = orb_span_point(span, t);
    if (!vec3_is_finite(point)) {
        return ORB_ERROR_NOT_FINITE;
    }
    *position = point;
    return ORB_OK;
}

orb_status orb_track_place(const orb_track *rig, orb_vec3 *position) {
    const orb_status status = track_check_call(rig, true);
    if (status != ORB_OK) {
        return status;
    }
    const double place = track_place_in_ticks(rig);
    const orb_track_span *span = &rig->span;
    double start = rig->cursor.start;
    // Only a progress that was loaded as state leaves the cursor behind.
    orb_track_span found;
    if (!track_cursor_holds(rig, place)) {
        found = rig->span;
        start = track_seek(rig, place, &found).start;
        span = &found;
    }
    const double share = (place - start) / track_ticks_of(rig, span);
    return track_give_point(span, orb_span_time_at(span, share), position);
}

static double track_progress_at(const orb_track *rig, uint32_t index, double t) {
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
    return (start + ticks * orb_span_share_at(&span, t)) / rig->ticks;
}

static double track_squared_distance(orb_vec3 a, orb_vec3 b) {
    const orb_vec3 half = vec3_sub(vec3_scale(a, 0.5F), vec3_scale(b, 0.5F)); // cannot overflow
    return 4 * vec3_dot_double(half, half);
}

orb_status orb_track_nearest(const orb_track *rig, orb_vec3 target, orb_vec3 *position,
                             double *progress) {
    orb_status status = track_check_call(rig, vec3_is_finite(target));
    if (status != ORB_OK) {
        return status;
    }
    const orb_track_def *def = &rig->def;
    double bound = DBL_MAX;
    for (uint32_t i = 0; i < def->point_count; ++i) {
        bound = double_min(bound, track_squared_distance(def->points[i], target));
    }
    bound = sqrt(bound);
    orb_track_span span;
    orb_track_span best = rig->span;
    uint32_t best_index = rig->cursor.index;
    double best_t = 0;
    double least = DBL_MAX;
    for (uint32_t i = 0; i < track_span_count(def); ++i) {
        // A tangent is at most two chords long, which keeps a span within two chords of its start.
        const orb_vec3 from = def->points[i];
        const double reach =
            bound + 2 * sqrt(track_squared_distance(from, def->points[track_after(def, i)]));
        if (track_squared_distance(from, target) > reach * reach || !track_shape(def, i, &span)) {
            continue;
        }
        double squared;
        const double t = orb_span_nearest(&span, target, &squared);
        if (squared < least) {
            least = squared;
            best = span;
            best_index = i;
            best_t = t;
        }
    }
    status = track_give_point(&best, best_t, position);
    if (status == ORB_OK && progress) {
        *progress = track_progress_at(rig, best_index, best_t);
    }
    return status;
}

// ---- As a component ----

ORB_ADAPT(track)

static bool apply_track(void *rig, const orb_step *step, orb_step_result *result) {
    orb_vec3 *position = &result->pose.position;
    if (step->target.presence == ORB_PRESENCE_THERE) {
        return orb_track_nearest(rig, step->target.pose.position, position, NULL) == ORB_OK;
    }
    // Once its target is gone it stays where it is, as any idle rig does.
    return step->target.presence == ORB_PRESENCE_LOST || orb_track_place(rig, position) == ORB_OK;
}

static const orb_unused_setting track_unused[] = {
    {"progress", "with a \"target\" it rides at the point nearest to that", "target", 1},
    {0},
};

const orb_component_type orb_track_component = {
    .name = "track-rig",
    .help = "Rides a spline by progress, or at the point nearest the target.",
    .stage = ORB_STAGE_PLACE,
    ORB_HOOKS(track),
    .apply = apply_track,
    .unused = track_unused,
};
