// What stands around the path, from above or from the side.
#include "export/svg_views.h"

#include "rigs/volume.h"

enum { svg_most_obstacles = 400 };

static svg_point flat_corner(const svg_view *view, const orb_clip *clip, const orb_volume *volume,
                             uint32_t index) {
    const orb_axes gltf = orb_axes_gltf();
    return flatten(view,
                   orb_axes_convert_point(orb_volume_corner(volume, index), &clip->axes, &gltf));
}

svg_extent orb_svg_volume_extent(const svg_view *view, const orb_clip *clip,
                                 const orb_volume *volume) {
    svg_extent extent = {{DBL_MAX, DBL_MAX}, {-DBL_MAX, -DBL_MAX}};
    for (uint32_t i = 0; i < volume_corner_count(volume); i++) {
        extent = extent_with(extent, flat_corner(view, clip, volume, i));
    }
    return extent_grown(extent, fabs((double)volume->radius));
}

// The corner after `from` on the outline of a turned box, going anticlockwise.
static uint32_t next_on_outline(const svg_point *corners, uint32_t from) {
    const svg_point a = corners[from];
    uint32_t next = from;
    for (uint32_t i = 0; i < ORB_BOX_CORNERS; i++) {
        const svg_point b = corners[next];
        const svg_point c = corners[i];
        const double turn = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
        next = turn < 0 || (turn == 0 && svg_distance(a, c) > svg_distance(a, b)) ? i : next;
    }
    return next;
}

static void draw_polygon(const svg_view *view, const orb_clip *clip, const orb_volume *volume) {
    const double beyond = 1e6; // pixels
    svg_point corners[ORB_BOX_CORNERS] = {0};
    uint32_t first = 0;
    for (uint32_t i = 0; i < ORB_BOX_CORNERS && !volume_is_polygon(volume); i++) {
        corners[i] = flat_corner(view, clip, volume, i);
        first = corners[i].x < corners[first].x ? i : first;
    }
    orb_stream_print(view->out, "<path d=\"");
    for (uint32_t drawn = 0, i = first; drawn < volume_corner_count(volume); drawn++) {
        const svg_point at = to_pixels(view, flat_corner(view, clip, volume, i));
        orb_stream_print(view->out, drawn == 0 ? "M%p %p" : "L%p %p",
                         double_clamp(at.x, -beyond, beyond), double_clamp(at.y, -beyond, beyond));
        i = volume_is_polygon(volume) ? i + 1 : next_on_outline(corners, i);
        if (i == first) {
            break;
        }
    }
    orb_stream_print(view->out, "z\"/>\n");
}

static size_t draw_volumes(const svg_view *view, const orb_clip *clip, orb_volume_list volumes,
                           const char *style, const char *fill) {
    const double beyond = 1e5; // pixels; a box's far sides are brought in to here
    size_t in_view = 0;
    orb_stream_print(view->out, "<g %s>\n", style);
    for (size_t i = 0; i < volumes.count; i++) {
        const svg_extent extent = orb_svg_volume_extent(view, clip, &volumes.items[i]);
        const svg_point low = to_pixels(view, extent.low);
        const svg_point high = to_pixels(view, extent.high);
        if (high.x < 0 || low.x > view->box.width || low.y < 0 || high.y > view->box.height ||
            in_view++ >= svg_most_obstacles) {
            continue;
        }
        if (volume_is_polygon(&volumes.items[i]) || volume_is_turned(&volumes.items[i])) {
            draw_polygon(view, clip, &volumes.items[i]);
            continue;
        }
        // A floor seen from above would only wash out the whole view.
        if (volumes.items[i].radius == 0 && low.x < 0 && high.x > view->box.width && high.y < 0 &&
            low.y > view->box.height) {
            continue;
        }
        if (volumes.items[i].radius != 0) {
            orb_stream_print(view->out, "<circle cx=\"%p\" cy=\"%p\" r=\"%p\"/>\n",
                             (low.x + high.x) / 2, (low.y + high.y) / 2, (high.x - low.x) / 2);
            continue;
        }
        const svg_point start = {double_max(low.x, -beyond), double_max(high.y, -beyond)};
        const svg_box box = {start.x, start.y, double_max(high.x - start.x, 1),
                             double_max(low.y - start.y, 1)};
        orb_svg_rectangle(view->out, box, 0, fill);
    }
    orb_stream_print(view->out, "</g>\n");
    return in_view > svg_most_obstacles ? in_view - svg_most_obstacles : 0;
}

// Dots where a line across the view, from one pixel to another, meets the set. `plane` is any point
// in the slice that the view shows.
static void dot_crossings(const svg_view *view, const orb_clip *clip, orb_vec3 plane,
                          svg_point from, svg_point to) {
    const double gap = 1; // pixels; closer surfaces share a dot
    const int most_dots = 24;
    const orb_axes gltf = orb_axes_gltf();
    const svg_point origin = project(view, plane), pixels[] = {from, to};
    orb_vec3 ends[2];
    for (size_t i = 0; i < 2; i++) {
        const orb_vec3 across =
            vec3_scale(view->across, export_float((pixels[i].x - origin.x) / view->scale));
        const orb_vec3 upward =
            vec3_scale(view->upward, export_float((origin.y - pixels[i].y) / view->scale));
        ends[i] =
            orb_axes_convert_point(vec3_add(plane, vec3_add(across, upward)), &gltf, &clip->axes);
    }
    double share = 0;
    for (int i = 0; i < most_dots && share < 1; i++) {
        const float hit = clip->set.cast(clip->set.context,
                                         orb_vec3_lerp(ends[0], ends[1], (float)share), ends[1], 0);
        if (!(hit < 1)) {
            return;
        }
        share += (1 - share) * (double)hit;
        orb_stream_print(view->out, "M%p %ph0", from.x + (to.x - from.x) * share,
                         from.y + (to.y - from.y) * share);
        share += gap / svg_distance(from, to);
    }
}

// Draws a section through the set, as an architect's plan does. The cut goes through the middle of
// the path and of what the camera looks at.
static void draw_set(const svg_view *view, const orb_clip *clip) {
    const double spacing = 2; // pixels
    const orb_vec3 plane = orb_vec3_lerp(view->trace->low, view->trace->high, 0.5F);
    const double width = view->box.width, height = view->box.height;
    orb_stream_print(view->out, "<path class=\"set\" stroke=\"" SVG_OBSTACLE
                                "\" stroke-width=\"2.5\" stroke-linecap=\"round\" d=\"M-9 -9");
    for (int i = 0; i * spacing < double_max(width, height); i++) {
        const double at = (i + 0.5) * spacing;
        if (at < height) {
            dot_crossings(view, clip, plane, (svg_point){0, at}, (svg_point){width, at});
        }
        if (at < width) {
            dot_crossings(view, clip, plane, (svg_point){at, 0}, (svg_point){at, height});
        }
    }
    orb_stream_print(view->out, "\"/>\n");
}

size_t orb_svg_draw_scenery(const svg_view *view, const orb_clip *clip) {
    if (clip->set.cast) {
        draw_set(view, clip);
    }
    return draw_volumes(view, clip, (orb_volume_list){clip->obstacles, clip->obstacle_count},
                        "class=\"obstacles\" " SVG_OBSTACLE_STYLE, SVG_OBSTACLE) +
           (clip->region_count == 0
                ? 0
                : draw_volumes(view, clip, (orb_volume_list){clip->regions, clip->region_count},
                               "class=\"regions\" " SVG_REGION_STYLE, SVG_MUTED));
}
