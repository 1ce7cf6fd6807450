// The scene from above and from the side, at one scale.
#include "export/svg.h"

#include "rigs/volume.h"

enum { svg_most_obstacles = 400, svg_most_cameras = 40 };

// In pixels: room around the path for the cameras drawn on it, and the least between two of them.
static const double svg_padding = 48;
static const double svg_camera_spacing = 56;

typedef struct svg_view {
    orb_stream *out;
    const svg_trace *trace;
    svg_box box;
    orb_vec3 across, upward; // the directions that point right and up on the page
    svg_point centre;        // along those two
    double scale;            // pixels a unit
} svg_view;

typedef struct svg_cameras {
    const svg_sample *samples[svg_most_cameras];
    size_t count;
} svg_cameras;

static svg_point flatten(const svg_view *view, orb_vec3 point) {
    return (svg_point){vec3_dot_double(point, view->across), vec3_dot_double(point, view->upward)};
}

static svg_point to_pixels(const svg_view *view, svg_point flat) {
    return (svg_point){view->box.width / 2 + (flat.x - view->centre.x) * view->scale,
                       view->box.height / 2 - (flat.y - view->centre.y) * view->scale};
}

static svg_point project(const svg_view *view, orb_vec3 point) {
    return to_pixels(view, flatten(view, point));
}

// A range of flattened points.
typedef struct svg_extent {
    svg_point low, high;
} svg_extent;

static svg_extent extent_with(svg_extent extent, svg_point point) {
    return (svg_extent){{double_min(extent.low.x, point.x), double_min(extent.low.y, point.y)},
                        {double_max(extent.high.x, point.x), double_max(extent.high.y, point.y)}};
}

static svg_extent extent_grown(svg_extent extent, double by) {
    return (svg_extent){{extent.low.x - by, extent.low.y - by},
                        {extent.high.x + by, extent.high.y + by}};
}

static svg_point flat_corner(const svg_view *view, const orb_clip *clip, const orb_volume *volume,
                             uint32_t index) {
    const orb_axes gltf = orb_axes_gltf();
    return flatten(view,
                   orb_axes_convert_point(orb_volume_corner(volume, index), &clip->axes, &gltf));
}

static svg_extent volume_extent(const svg_view *view, const orb_clip *clip,
                                const orb_volume *volume) {
    svg_extent extent = {{DBL_MAX, DBL_MAX}, {-DBL_MAX, -DBL_MAX}};
    for (uint32_t i = 0; i < volume_corner_count(volume); i++) {
        extent = extent_with(extent, flat_corner(view, clip, volume, i));
    }
    return extent_grown(extent, fabs((double)volume->radius));
}

// Fits the path, and the obstacles and regions that lie close around it: a floor a mile wide must
// not shrink it.
static void fit_view(svg_view *view, const orb_clip *clip) {
    const svg_trace *trace = view->trace;
    const double diagonal = svg_world_distance(trace->low, trace->high);
    const double size = diagonal > 0 ? diagonal : 1;
    const svg_point corner = flatten(view, trace->low);
    svg_extent shown = extent_with((svg_extent){corner, corner}, flatten(view, trace->high));
    const svg_extent reach = extent_grown(shown, size / 3);
    for (size_t i = 0; i < clip->obstacle_count + clip->region_count; i++) {
        const svg_extent obstacle =
            volume_extent(view, clip,
                          i < clip->obstacle_count ? &clip->obstacles[i]
                                                   : &clip->regions[i - clip->obstacle_count]);
        if (obstacle.low.x >= reach.low.x && obstacle.low.y >= reach.low.y &&
            obstacle.high.x <= reach.high.x && obstacle.high.y <= reach.high.y) {
            shown = extent_with(extent_with(shown, obstacle.low), obstacle.high);
        }
    }
    view->centre = (svg_point){(shown.low.x + shown.high.x) / 2, (shown.low.y + shown.high.y) / 2};
    view->scale = double_min(
        (view->box.width - 2 * svg_padding) / double_max(shown.high.x - shown.low.x, size / 4),
        (view->box.height - 2 * svg_padding) / double_max(shown.high.y - shown.low.y, size / 4));
}

static void add_camera_if_clear(svg_cameras *cameras, const svg_sample *sample, double spacing) {
    for (size_t i = 0; i < cameras->count; i++) {
        if (svg_world_distance(cameras->samples[i]->view.pose.position,
                               sample->view.pose.position) < spacing) {
            return;
        }
    }
    if (cameras->count < svg_most_cameras) {
        cameras->samples[cameras->count++] = sample;
    }
}

static double step_length(const svg_sample *to) {
    return to->cut ? 0 : svg_world_distance(to[-1].view.pose.position, to->view.pose.position);
}

// The ends and the cuts first, then at even distances along the path.
static svg_cameras choose_cameras(const svg_trace *trace, double scale) {
    const double spacing = svg_camera_spacing / scale;
    const double clearance = 0.6 * spacing;
    svg_cameras cameras = {{trace->samples}, 1};
    add_camera_if_clear(&cameras, &trace->samples[trace->count - 1], clearance);
    double length = 0;
    for (size_t i = 1; i < trace->count; i++) {
        length += step_length(&trace->samples[i]);
        if (trace->samples[i].cut) {
            add_camera_if_clear(&cameras, &trace->samples[i], clearance);
        }
    }
    const double stride =
        length / double_clamp(double_floor(length / spacing), 1, svg_most_cameras);
    double since = 0;
    for (size_t i = 1; i < trace->count; i++) {
        const double step = step_length(&trace->samples[i]);
        since += step;
        if (since + step / 2 >= stride) {
            add_camera_if_clear(&cameras, &trace->samples[i], clearance);
            since -= stride;
        }
    }
    return cameras;
}

static double grid_step(const svg_view *view) {
    const double least_pixels = 28;
    return orb_svg_round_step(least_pixels / view->scale);
}

static void draw_grid(const svg_view *view) {
    const double step = grid_step(view);
    const svg_point crossing =
        to_pixels(view, (svg_point){double_round(view->centre.x / step) * step,
                                    double_round(view->centre.y / step) * step});
    const double width = view->box.width;
    const double height = view->box.height;
    const int lines = (int)(width / (step * view->scale));
    svg_pen pen = {view->out, SVG_GRID, "class=\"grid\""};
    for (int i = -lines; i <= lines; i++) {
        const double x = crossing.x + i * step * view->scale;
        const double y = crossing.y + i * step * view->scale;
        if (x > 0 && x < width) {
            orb_svg_pen_line(&pen, (svg_point){x, 0}, (svg_point){x, height});
        }
        if (y > 0 && y < height) {
            orb_svg_pen_line(&pen, (svg_point){0, y}, (svg_point){width, y});
        }
    }
    orb_svg_pen_close(&pen);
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
        const svg_extent extent = volume_extent(view, clip, &volumes.items[i]);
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
                                         vec3_lerp(ends[0], ends[1], (float)share), ends[1], 0);
        if (!(hit < 1)) {
            return;
        }
        share += (1 - share) * (double)hit;
        orb_stream_print(view->out, "M%p %ph0", from.x + (to.x - from.x) * share,
                         from.y + (to.y - from.y) * share);
        share += gap / svg_distance(from, to);
    }
}

// As an architect's plan does, it cuts through the set: here, through the middle of the path and of
// what it looks at.
static void draw_set(const svg_view *view, const orb_clip *clip) {
    const double spacing = 2; // pixels
    const orb_vec3 plane = vec3_lerp(view->trace->low, view->trace->high, 0.5F);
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

static svg_point position_of(const svg_view *view, const svg_sample *sample) {
    return project(view, sample->view.pose.position);
}

// The stretches of one colour or, for svg_colour_count, those in a blend.
static void draw_path(const svg_view *view, svg_pen pen, size_t colour) {
    for (size_t i = 0; i < view->trace->count; i++) {
        const svg_sample *sample = &view->trace->samples[i];
        const bool drawn = colour == svg_colour_count ? sample->blending : sample->colour == colour;
        if (!drawn || sample->cut) {
            orb_svg_pen_lift(&pen);
        }
        if (drawn && !pen.down && !sample->cut && i > 0) {
            orb_svg_pen_to(&pen, position_of(view, sample - 1));
        }
        if (drawn) {
            orb_svg_pen_to(&pen, position_of(view, sample));
        }
    }
    orb_svg_pen_close(&pen);
}

static void draw_cuts(const svg_view *view) {
    size_t marks = 0;
    for (size_t i = 1; i < view->trace->count && marks < svg_most_cut_marks; i++) {
        const svg_sample *sample = &view->trace->samples[i];
        if (sample->cut) {
            const svg_point from = position_of(view, sample - 1);
            const svg_point to = position_of(view, sample);
            svg_pen pen = {view->out, SVG_BRIGHT, "stroke-dasharray=\"2 5\" stroke-opacity=\".6\""};
            orb_svg_pen_line(&pen, from, to);
            orb_svg_pen_close(&pen);
            orb_svg_cut_mark(view->out, from);
            orb_svg_cut_mark(view->out, to);
            marks++;
        }
    }
}

// Its trail, with a mark where it starts, lands after a cut, and ends.
static void draw_pivot(const svg_view *view) {
    const svg_trace *trace = view->trace;
    svg_pen pen = {view->out, SVG_BRIGHT, "stroke-width=\"1.5\" stroke-opacity=\".55\""};
    for (size_t i = 0; i < trace->count; i++) {
        const svg_sample *sample = &trace->samples[i];
        if (!sample->view.pivot.valid || sample->cut) {
            orb_svg_pen_lift(&pen);
        }
        if (sample->view.pivot.valid) {
            orb_svg_pen_to(&pen, project(view, sample->view.pivot.point));
        }
    }
    orb_svg_pen_close(&pen);
    svg_point marked = {-svg_width, 0};
    size_t marks = 0;
    for (size_t i = 0; i < trace->count && marks < svg_most_cut_marks; i++) {
        const svg_sample *sample = &trace->samples[i];
        if (sample->view.pivot.valid &&
            (i == 0 || i + 1 == trace->count || sample->cut || !sample[-1].view.pivot.valid) &&
            svg_distance(marked, project(view, sample->view.pivot.point)) > 1) {
            marked = project(view, sample->view.pivot.point);
            orb_svg_pivot_mark(view->out, marked);
            marks++;
        }
    }
}

// A wedge as wide as the field of view, foreshortened as the camera turns out of the page, and a
// line of sight as long as the way to the pivot.
static void draw_camera(const svg_view *view, const svg_sample *sample) {
    const double wedge_length = 30;
    const orb_view *camera = &sample->view;
    const char *colour = orb_svg_colour(sample->colour);
    const svg_point at = position_of(view, sample);
    const svg_point flat = flatten(view, quat_rotate(camera->pose.rotation, (orb_vec3){0, 0, -1}));
    const svg_point ahead = {flat.x, -flat.y};
    const double sight =
        camera->pivot.valid
            ? svg_world_distance(camera->pose.position, camera->pivot.point) * view->scale
            : 2 * wedge_length;
    const bool parallel = camera->lens.projection == ORB_PROJECTION_ORTHOGRAPHIC;
    const orb_sine_cosine half = orb_sincos_double(parallel ? 0 : (double)camera->lens.fov / 2);
    const double back = parallel ? wedge_length / 5 : 0;
    const double front = back + wedge_length * half.sine;
    const svg_point end = {at.x + ahead.x * wedge_length * half.cosine,
                           at.y + ahead.y * wedge_length * half.cosine};
    orb_stream_print(view->out,
                     "<g class=\"camera\" stroke=\"%s\" fill=\"%s\">"
                     "<path d=\"M%p %pl%p %p\" stroke-opacity=\".22\"/>",
                     colour, colour, at.x, at.y, ahead.x * sight, ahead.y * sight);
    orb_stream_print(view->out,
                     "<path d=\"M%p %pL%p %pL%p %pL%p %pz\" fill-opacity=\".25\" "
                     "stroke-opacity=\".8\"/><circle cx=\"%p\" cy=\"%p\" r=\"3.5\"/></g>\n",
                     at.x - ahead.y * back, at.y + ahead.x * back, end.x - ahead.y * front,
                     end.y + ahead.x * front, end.x + ahead.y * front, end.y - ahead.x * front,
                     at.x + ahead.y * back, at.y - ahead.x * back, at.x, at.y);
}

// Cameras that are apart in the scene can still pile up in one view.
static void draw_cameras(const svg_view *view, const svg_cameras *cameras) {
    svg_point drawn[svg_most_cameras];
    size_t count = 0;
    for (size_t i = 0; i < cameras->count; i++) {
        const svg_point at = position_of(view, cameras->samples[i]);
        bool clear = true;
        for (size_t other = 0; other < count; other++) {
            clear = clear && svg_distance(at, drawn[other]) > svg_camera_spacing / 2;
        }
        if (clear) {
            draw_camera(view, cameras->samples[i]);
            drawn[count++] = at;
        }
    }
}

// How far a place is from the path, and from the wedge of the camera that `sample` is of.
static double room_at(const svg_view *view, const svg_sample *sample, svg_point place) {
    const svg_point at = position_of(view, sample);
    const svg_point ahead =
        flatten(view, quat_rotate(sample->view.pose.rotation, (orb_vec3){0, 0, -1}));
    double room = svg_distance(place, (svg_point){at.x + 20 * ahead.x, at.y - 20 * ahead.y}) / 2;
    for (size_t i = 0; i < view->trace->count; i++) {
        room = double_min(room, svg_distance(place, position_of(view, &view->trace->samples[i])));
    }
    return room;
}

// On the side that has the most room.
static void label_end(const svg_view *view, svg_labels *labels, const svg_sample *sample,
                      const char *text) {
    const svg_point at = position_of(view, sample);
    const svg_point sides[] = {
        {at.x, at.y - 22}, {at.x, at.y + 22}, {at.x - 30, at.y}, {at.x + 30, at.y}};
    svg_point places[] = {sides[0], sides[0], sides[1]};
    for (size_t i = 1; i < ORB_COUNT(sides); i++) {
        places[0] = room_at(view, sample, sides[i]) > room_at(view, sample, places[0]) ? sides[i]
                                                                                       : places[0];
    }
    orb_svg_label(view->out, labels, text, places, ORB_COUNT(places));
}

// The clip's own name for a direction, such as "-Z".
static const char *axis_name(const orb_clip *clip, orb_vec3 direction) {
    const orb_axes gltf = orb_axes_gltf();
    const orb_vec3 own = orb_axes_convert_point(direction, &gltf, &clip->axes);
    if (vec3_largest_magnitude(own) < 0.999F) {
        return direction.x > 0 ? "right" : direction.y > 0 ? "up" : "forward";
    }
    if (fabsf(own.x) > 0.5F) {
        return own.x > 0 ? "+X" : "-X";
    }
    if (fabsf(own.y) > 0.5F) {
        return own.y > 0 ? "+Y" : "-Y";
    }
    return own.z > 0 ? "+Z" : "-Z";
}

static void draw_captions(const svg_view *view, const orb_clip *clip, const char *heading) {
    const svg_box box = view->box;
    orb_svg_open_text(view->out, box.x, box.y - 9, "font-size=\"14\" fill=\"" SVG_BRIGHT "\"");
    orb_stream_print(view->out, "%s</text>\n", heading);
    orb_svg_open_text(view->out, box.x + box.width, box.y - 9, "text-anchor=\"end\"");
    orb_stream_print(view->out, "%s &#8594;&#160;&#160; %s &#8593;&#160;&#160; grid %g</text>\n",
                     axis_name(clip, view->across), axis_name(clip, view->upward), grid_step(view));
}

static size_t draw_view(const svg_view *view, const orb_clip *clip, const svg_cameras *cameras) {
    const svg_sample *first = view->trace->samples;
    const svg_sample *last = first + view->trace->count - 1;
    orb_svg_rectangle(view->out, view->box, 6, SVG_PANEL);
    // An inner svg element clips what it holds.
    orb_stream_print(view->out, "<svg x=\"%p\" y=\"%p\" width=\"%p\" height=\"%p\">\n", view->box.x,
                     view->box.y, view->box.width, view->box.height);
    draw_grid(view);
    if (clip->set.cast) {
        draw_set(view, clip);
    }
    const size_t left_out =
        draw_volumes(view, clip, (orb_volume_list){clip->obstacles, clip->obstacle_count},
                     "class=\"obstacles\" " SVG_OBSTACLE_STYLE, SVG_OBSTACLE) +
        (clip->region_count == 0
             ? 0
             : draw_volumes(view, clip, (orb_volume_list){clip->regions, clip->region_count},
                            "class=\"regions\" " SVG_REGION_STYLE, SVG_MUTED));
    if (clip->show_straight_line) {
        svg_pen pen = {view->out, NULL, "class=\"straight\" " SVG_STRAIGHT_STYLE};
        orb_svg_pen_line(&pen, position_of(view, first), position_of(view, last));
        orb_svg_pen_close(&pen);
    }
    draw_path(view, (svg_pen){view->out, NULL, SVG_BLEND_STYLE}, svg_colour_count);
    draw_cameras(view, cameras);
    for (size_t i = 0; i < svg_colour_count; i++) {
        draw_path(view,
                  (svg_pen){view->out, orb_svg_colour(i), "class=\"path\" stroke-width=\"3\""}, i);
    }
    draw_pivot(view);
    draw_cuts(view);
    svg_labels labels = {.area = {0, 0, view->box.width, view->box.height}};
    label_end(view, &labels, first, "start");
    if (svg_distance(position_of(view, first), position_of(view, last)) > svg_padding) {
        label_end(view, &labels, last, "end");
    }
    orb_stream_print(view->out, "</svg>\n");
    return left_out;
}

size_t orb_svg_draw_views(orb_export *writer, svg_box above, svg_box side) {
    const svg_trace *trace = writer->state;
    const orb_axes *axes = &writer->axes;
    // The side that shows more, preferring the one that lines up with the view from above.
    const bool deep =
        (double)trace->high.z - trace->low.z > 1.5 * ((double)trace->high.x - trace->low.x);
    svg_view views[] = {{&writer->out, trace, above, axes->right, axes->forward},
                        {&writer->out, trace, side, deep ? axes->forward : axes->right, axes->up}};
    fit_view(&views[0], &writer->clip);
    fit_view(&views[1], &writer->clip);
    views[0].scale = views[1].scale = double_min(views[0].scale, views[1].scale);
    const svg_cameras cameras = choose_cameras(trace, views[0].scale);
    size_t left_out = 0;
    for (size_t i = 0; i < ORB_COUNT(views); i++) {
        left_out += draw_view(&views[i], &writer->clip, &cameras);
        draw_captions(&views[i], &writer->clip, i == 0 ? "From above" : "From the side");
    }
    return left_out;
}
