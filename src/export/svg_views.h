// A view from above or from the side.
#ifndef ORB_EXPORT_SVG_VIEWS_H
#define ORB_EXPORT_SVG_VIEWS_H

#include "export/svg.h"

typedef struct svg_view {
    orb_stream *out;
    const svg_trace *trace;
    svg_box box;
    orb_vec3 across, upward; // the directions that point right and up on the page
    svg_point centre;        // along those two
    double scale;            // pixels a unit
} svg_view;

static inline svg_point flatten(const svg_view *view, orb_vec3 point) {
    return (svg_point){vec3_dot_double(point, view->across), vec3_dot_double(point, view->upward)};
}

static inline svg_point to_pixels(const svg_view *view, svg_point flat) {
    return (svg_point){view->box.width / 2 + (flat.x - view->centre.x) * view->scale,
                       view->box.height / 2 - (flat.y - view->centre.y) * view->scale};
}

static inline svg_point project(const svg_view *view, orb_vec3 point) {
    return to_pixels(view, flatten(view, point));
}

// A range of flattened points.
typedef struct svg_extent {
    svg_point low, high;
} svg_extent;

static inline svg_extent extent_with(svg_extent extent, svg_point point) {
    return (svg_extent){{double_min(extent.low.x, point.x), double_min(extent.low.y, point.y)},
                        {double_max(extent.high.x, point.x), double_max(extent.high.y, point.y)}};
}

static inline svg_extent extent_grown(svg_extent extent, double by) {
    return (svg_extent){{extent.low.x - by, extent.low.y - by},
                        {extent.high.x + by, extent.high.y + by}};
}

// ---- svg_scenery.c ----

svg_extent orb_svg_volume_extent(const svg_view *view, const orb_clip *clip,
                                 const orb_volume *volume);
// The set, the obstacles and the regions. Returns how many in view were too many to draw.
size_t orb_svg_draw_scenery(const svg_view *view, const orb_clip *clip);

#endif
