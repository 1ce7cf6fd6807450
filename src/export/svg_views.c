// The path from above and from the side, at one scale.
#include "export/svg_views.h"

enum { svg_most_cameras = 40 };

// In pixels: room around the path for the cameras drawn on it, and the least between two of them.
static const double svg_padding = 48;
static const double svg_camera_spacing = 56;

typedef struct svg_cameras {
    const svg_sample *samples[svg_most_cameras];
    size_t count;
} svg_cameras;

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
        const svg_extent obstacle = orb_svg_volume_extent(
            view, clip,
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

// A ring where the camera meets an obstacle.
static void draw_contacts(const svg_view *view, const orb_clip_scene *scene) {
    const svg_sample *sample = view->trace->samples, *last = sample + view->trace->count - 1;
    const orb_finding *finding;
    for (size_t i = 0, marks = 0; scene->finding_at && marks < svg_most_cut_marks &&
                                  (finding = scene->finding_at(scene->context, i));
         i++) {
        while (sample < last && sample->time < finding->start) {
            sample++;
        }
        if (finding->kind == ORB_FINDING_INSIDE_OBSTACLE) {
            const svg_point at = position_of(view, sample);
            orb_stream_print(view->out,
                             "<circle class=\"contact\" cx=\"%p\" cy=\"%p\" r=\"9\" fill=\"none\" "
                             "stroke=\"" SVG_FINDING "\" stroke-width=\"2.5\"/>\n",
                             at.x, at.y);
            marks++;
        }
    }
}

// The pivot's trail, with a mark at its start, after each cut, and at its end.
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
    const svg_point flat =
        flatten(view, orb_quat_rotate(camera->pose.rotation, (orb_vec3){0, 0, -1}));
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

// How far a point on the page is from the path, and from the wedge of that sample's camera.
static double room_at(const svg_view *view, const svg_sample *sample, svg_point place) {
    const svg_point at = position_of(view, sample);
    const svg_point ahead =
        flatten(view, orb_quat_rotate(sample->view.pose.rotation, (orb_vec3){0, 0, -1}));
    double room = svg_distance(place, (svg_point){at.x + 20 * ahead.x, at.y - 20 * ahead.y}) / 2;
    for (size_t i = 0; i < view->trace->count; i++) {
        room = double_min(room, svg_distance(place, position_of(view, &view->trace->samples[i])));
    }
    return room;
}

// Labels an end of the path, on the side that has the most room.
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
    const size_t left_out = orb_svg_draw_scenery(view, clip);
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
    draw_contacts(view, &clip->scene);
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
