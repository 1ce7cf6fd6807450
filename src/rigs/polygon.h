// A polygon, seen along the coordinate axis that is nearest to its normal.
#ifndef ORB_RIGS_POLYGON_H
#define ORB_RIGS_POLYGON_H

#include "math/vec3.h"
#include "reflect/field.h"

enum { orb_most_runs = 64 };

// Side `i` runs from corner `i` to the next. Sides are grouped in runs, each with a bounding box,
// so that a search skips most of them. Nothing is cached between steps, as the corners may be
// edited.
typedef struct orb_polygon {
    const orb_vec3 *points;
    uint32_t count;
    int axis; // the one that is dropped. The two after it are the plane's x and y
    uint32_t run_length, run_count;
    struct orb_run_bounds {
        orb_vec2 low, high;
    } runs[orb_most_runs];
} orb_polygon;

static inline orb_vec2 polygon_flatten(const orb_polygon *polygon, orb_vec3 p) {
    if (polygon->axis == 2) {
        return (orb_vec2){p.x, p.y};
    }
    return polygon->axis == 0 ? (orb_vec2){p.y, p.z} : (orb_vec2){p.z, p.x};
}

// The vector with those parts in the plane, and none across it.
static inline orb_vec3 polygon_unflatten(const orb_polygon *polygon, orb_vec2 p) {
    if (polygon->axis == 2) {
        return (orb_vec3){p.x, p.y, 0};
    }
    return polygon->axis == 0 ? (orb_vec3){0, p.x, p.y} : (orb_vec3){p.y, 0, p.x};
}

// `index` may be one past the last, for the first.
static inline orb_vec2 polygon_corner(const orb_polygon *polygon, uint32_t index) {
    return polygon_flatten(polygon, polygon->points[index < polygon->count ? index : 0]);
}

// One past the run's last side.
static inline uint32_t polygon_run_end(const orb_polygon *polygon, uint32_t run) {
    return run + 1 < polygon->run_count ? (run + 1) * polygon->run_length : polygon->count;
}

static inline bool polygon_run_meets(const orb_polygon *polygon, uint32_t run, orb_vec2 low,
                                     orb_vec2 high) {
    const struct orb_run_bounds *bounds = &polygon->runs[run];
    return bounds->low.x <= high.x && bounds->high.x >= low.x && bounds->low.y <= high.y &&
           bounds->high.y >= low.y;
}

// ---- polygon.c ----

// `count` is not 0.
void orb_polygon_open(orb_polygon *polygon, const orb_vec3 *points, uint32_t count);
// For the `check` of a table with the row "points".
orb_status orb_polygon_check(const orb_vec3 *points, uint32_t count, orb_fault *fault);
// 0 outside. Inside, 1 if the corners go anticlockwise, and -1 if they go clockwise.
int orb_polygon_winding(const orb_polygon *polygon, orb_vec2 point);
// The winding of its inside: 1 or -1.
int orb_polygon_direction(const orb_polygon *polygon);
// The square of the distance to it: 0 inside it, and on its outline.
double orb_polygon_gap_squared(const orb_polygon *polygon, orb_vec2 point);
// The point itself if it is inside, or else a nearby one on the outline. Unlike the nearest point,
// that does not jump from one wall to another.
orb_vec2 orb_polygon_bring_in(const orb_polygon *polygon, orb_vec2 point);

// ---- polygon_fit.c ----

// A picture on the polygon's plane. Each place is that of its middle.
typedef struct orb_picture_in_room {
    orb_vec2 right, up; // from its middle to its edges, at right angles
    orb_vec2 wish;
    orb_vec2 subject; // which it keeps in view
    // The range, from `wish`, that still shows framing's area, in units of `right` and `up`.
    orb_vec2 low, high;
    // If not 0, the picture moves only as far as it must, and may lose the subject by this many
    // half sizes.
    float give;
} orb_picture_in_room;

// As shares of a picture's half size.
typedef struct orb_excess {
    float size; // by which it is too large for the place where it is wanted
    float cut;  // how far a wall cuts into it
} orb_excess;

// Returns the new position of the picture's middle.
orb_vec2 orb_polygon_fit(const orb_polygon *polygon, const orb_picture_in_room *picture,
                         orb_excess *excess);

#endif
