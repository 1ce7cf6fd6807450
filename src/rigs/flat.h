// What framing, the position composer, the confiner and pixel snap share.
#ifndef ORB_RIGS_FLAT_H
#define ORB_RIGS_FLAT_H

#include "motion/dead_zone.h"
#include "rigs/rig.h"

#include <orbital/pixel_snap.h>

// The offsets that put the span `low`..`high` within `half` of `middle`. For a span that is too
// long, they are the offsets at which it covers that whole range.
static inline orb_interval flat_places_within(double low, double high, double middle, double half) {
    const double least = middle - half - low;
    const double most = middle + half - high;
    return (orb_interval){double_min(least, most), double_max(least, most)};
}

static inline bool area_is_usable(const orb_area *area) {
    const orb_vec3 size = {area->high.x - area->low.x, area->high.y - area->low.y, area->nearest};
    return vec3_is_finite(area->center) && vec3_is_finite(size) && area->padding >= 0 &&
           area->padding < 1 && area->nearest <= area->furthest && area->least_height >= 0;
}

// ---- pixel_snap.c ----

const orb_table *orb_drawn_frame_table(void);

// For a view that has yet to be snapped.
static inline orb_drawn_frame drawn_frame_of(const orb_view *view) {
    const bool has_subject = view->pivot.valid && vec3_is_finite(view->pivot.point);
    return (orb_drawn_frame){view->pose.position, view->pose.position,
                             has_subject ? view->pivot.point : vec3_zero(), has_subject};
}

// The height of a picture that has one pixel of art to each of the screen, or 0 for any zoom.
static inline float pixel_snap_unit_height(const orb_pixel_snap_def *def) {
    return float_min((float)def->screen_height / def->pixels_per_unit, FLT_MAX);
}

// The nearest height above or below `height` at which a pixel of the art is a whole number of the
// screen's, or the other way round.
float orb_whole_zoom(float unit_height, float height, bool is_above);

#endif
