// A row of stills: the horizon, the set (the scene's geometry), the obstacles and the subjects, as
// the camera sees them.
#include "export/svg.h"

#include "math/box.h"
#include "rigs/volume.h"

enum { svg_most_obstacles_seen = 40 };

static svg_lens lens_of(const orb_view *view, svg_point size) {
    return (svg_lens){view, orb_export_rotation(view->pose.rotation),
                      orb_lens_get_spread(&view->lens), size};
}

static svg_seen see_offset(const svg_lens *lens, const double offset[3]) {
    svg_seen seen = {0};
    for (size_t i = 0; i < 3; i++) {
        const double *row = lens->rotation.rows[i];
        seen = (svg_seen){seen.right + row[0] * offset[i], seen.up + row[1] * offset[i],
                          seen.depth - row[2] * offset[i]};
    }
    return seen;
}

static svg_seen see(const svg_lens *lens, orb_vec3 point) {
    const orb_vec3 eye = lens->view->pose.position;
    return see_offset(lens,
                      (double[]){(double)point.x - (double)eye.x, (double)point.y - (double)eye.y,
                                 (double)point.z - (double)eye.z});
}

static double half_height_at(const svg_lens *lens, double depth) {
    return double_max((double)lens->spread.slope * depth + (double)lens->spread.base,
                      (double)FLT_MIN);
}

static svg_point pixel_of(const svg_lens *lens, svg_seen seen) {
    const orb_lens *settings = &lens->view->lens;
    const double half = half_height_at(lens, seen.depth);
    const double x = seen.right / half / (double)settings->aspect - (double)settings->shift.x;
    const double y = seen.up / half - (double)settings->shift.y;
    return (svg_point){(1 + x) * lens->size.x / 2, (1 - y) * lens->size.y / 2};
}

// Cuts a line down to what the lens sees, as Liang and Barsky do. False if nothing is left.
static bool clip_line(const svg_lens *lens, svg_seen *a, svg_seen *b) {
    const orb_lens *settings = &lens->view->lens;
    const svg_seen *ends[] = {a, b};
    double inside[2][6];
    for (size_t i = 0; i < ORB_COUNT(ends); i++) {
        const double depth = ends[i]->depth;
        const double half = (double)lens->spread.slope * depth + (double)lens->spread.base;
        const double x =
            ends[i]->right / (double)settings->aspect - (double)settings->shift.x * half;
        const double y = ends[i]->up - (double)settings->shift.y * half;
        const double planes[] = {half - x,
                                 half + x,
                                 half - y,
                                 half + y,
                                 depth - (double)settings->near_clip,
                                 (double)float_min(settings->far_clip, FLT_MAX) - depth};
        memcpy(inside[i], planes, sizeof planes);
    }
    double from = 0;
    double to = 1;
    for (size_t i = 0; i < ORB_COUNT(inside[0]); i++) {
        const double start = inside[0][i];
        const double end = inside[1][i];
        if (start < 0 && end < 0) {
            return false;
        }
        from = start < 0 ? double_max(from, start / (start - end)) : from;
        to = end < 0 ? double_min(to, start / (start - end)) : to;
    }
    const svg_seen way = {b->right - a->right, b->up - a->up, b->depth - a->depth};
    *b = (svg_seen){a->right + way.right * to, a->up + way.up * to, a->depth + way.depth * to};
    *a =
        (svg_seen){a->right + way.right * from, a->up + way.up * from, a->depth + way.depth * from};
    return from <= to;
}

// What can be seen of a box's edges, in pixels.
typedef struct svg_outline {
    svg_point ends[12][2];
    size_t count;
    svg_point low, high;
} svg_outline;

static svg_outline outline_of(const svg_lens *lens, const orb_vec3 corners[ORB_BOX_CORNERS]) {
    svg_outline outline = {.low = {DBL_MAX, DBL_MAX}, .high = {-DBL_MAX, -DBL_MAX}};
    for (unsigned corner = 0; corner < ORB_BOX_CORNERS; corner++) {
        for (unsigned bit = 1; bit < ORB_BOX_CORNERS; bit *= 2) {
            svg_seen ends[] = {see(lens, corners[corner]), see(lens, corners[corner | bit])};
            if ((corner & bit) || !clip_line(lens, &ends[0], &ends[1])) {
                continue;
            }
            for (size_t i = 0; i < ORB_COUNT(ends); i++) {
                const svg_point at = outline.ends[outline.count][i] = pixel_of(lens, ends[i]);
                outline.low =
                    (svg_point){double_min(outline.low.x, at.x), double_min(outline.low.y, at.y)};
                outline.high =
                    (svg_point){double_max(outline.high.x, at.x), double_max(outline.high.y, at.y)};
            }
            outline.count++;
        }
    }
    return outline;
}

static void draw_outline(svg_pen pen, const svg_outline *outline) {
    for (size_t i = 0; i < outline->count; i++) {
        orb_svg_pen_line(&pen, outline->ends[i][0], outline->ends[i][1]);
    }
    orb_svg_pen_close(&pen);
}

// ---- Choosing stills ----

static void keep_subjects(const orb_export *writer, svg_still *still) {
    const orb_clip_scene *scene = &writer->clip.scene;
    const svg_lens lens = lens_of(&still->view, (svg_point){1, 1});
    orb_clip_subject subject;
    for (orb_node cursor = {0}; still->subject_count < svg_most_subjects && scene->next_subject &&
                                scene->next_subject(scene->context, &cursor, &subject);) {
        svg_subject *kept = &still->subjects[still->subject_count];
        orb_copy_text(kept->name, sizeof kept->name, subject.name);
        bool finite = true;
        for (size_t i = 0; i < ORB_BOX_CORNERS; i++) {
            kept->corners[i] =
                orb_axes_convert_point(subject.corners[i], &writer->clip.axes, &writer->axes);
            finite = finite && vec3_is_finite(kept->corners[i]);
        }
        still->subject_count += finite && outline_of(&lens, kept->corners).count > 0;
    }
}

// The stills are evenly spaced from the first frame to the last, or round a loop.
void orb_svg_keep_still(orb_export *writer, const orb_clip_frame *frame, uint8_t colour) {
    svg_trace *trace = writer->state;
    const size_t open = !writer->clip.loop;
    const size_t due =
        trace->still_count * (writer->frame_count - open) / (svg_small_frames - open);
    if (trace->still_count < svg_small_frames && writer->frames_written >= due) {
        svg_still *still = &trace->stills[trace->still_count++];
        still->time = frame->time;
        still->view = frame->view;
        still->up =
            orb_axes_convert_point(vec3_is_zero(frame->up) ? writer->clip.axes.up : frame->up,
                                   &writer->clip.axes, &writer->axes);
        still->colour = colour;
        keep_subjects(writer, still);
    }
}

// ---- Drawing ----

// Where the rays of a perspective lens are level. It shows pitch and roll in an empty scene.
static void draw_horizon(orb_stream *out, const svg_lens *lens, orb_vec3 level_with) {
    const svg_seen up = see_offset(
        lens, (double[]){(double)level_with.x, (double)level_with.y, (double)level_with.z});
    const double tilt = sqrt(up.right * up.right + up.up * up.up);
    if (lens->spread.base > 0 || tilt < 1e-3) {
        return;
    }
    const double depth = 2 * (double)lens->view->lens.near_clip;
    const double rise = -depth * up.depth / (tilt * tilt);
    const double reach = 1e3 * depth;
    svg_seen a = {up.right * rise - up.up * reach, up.up * rise + up.right * reach, depth};
    svg_seen b = {up.right * rise + up.up * reach, up.up * rise - up.right * reach, depth};
    if (clip_line(lens, &a, &b)) {
        svg_pen pen = {out, SVG_OBSTACLE, "class=\"horizon\" stroke-dasharray=\"2 4\""};
        orb_svg_pen_line(&pen, pixel_of(lens, a), pixel_of(lens, b));
        orb_svg_pen_close(&pen);
    }
}

// Returns whether any of it shows.
static bool draw_seen_obstacle(orb_export *writer, const svg_lens *lens, const orb_volume *volume) {
    orb_vec3 corners[ORB_BOX_CORNERS];
    for (unsigned i = 0; i < ORB_BOX_CORNERS; i++) {
        corners[i] =
            orb_axes_convert_point(orb_volume_corner(volume, i), &writer->clip.axes, &writer->axes);
        if (!vec3_is_finite(corners[i])) {
            return false;
        }
    }
    if (volume->radius == 0) {
        const svg_outline outline = outline_of(lens, corners);
        draw_outline((svg_pen){&writer->out, SVG_OBSTACLE, "class=\"seen\""}, &outline);
        return outline.count > 0;
    }
    return orb_svg_draw_sphere(&writer->out, lens, see(lens, corners[0]),
                               fabs((double)volume->radius));
}

// The set's depth at that pixel, or for a perspective lens its reciprocal. Either is linear across
// a flat surface.
static double set_depth_at(const orb_export *writer, const svg_lens *lens, svg_point pixel) {
    const orb_lens *settings = &lens->view->lens;
    const double x =
        (2 * pixel.x / lens->size.x - 1 + (double)settings->shift.x) * (double)settings->aspect;
    const double y = 1 - 2 * pixel.y / lens->size.y + (double)settings->shift.y;
    const double depths[] = {(double)settings->near_clip, (double)orb_export_far_clip(settings)};
    orb_vec3 ends[2];
    for (size_t i = 0; i < ORB_COUNT(ends); i++) {
        const double half = half_height_at(lens, depths[i]);
        const orb_vec3 way = {export_float(x * half), export_float(y * half), (float)-depths[i]};
        ends[i] = orb_axes_convert_point(
            vec3_add(lens->view->pose.position, orb_quat_rotate(lens->view->pose.rotation, way)),
            &writer->axes, &writer->clip.axes);
    }
    const orb_caster *set = &writer->clip.set;
    const double depth =
        depths[0] + (depths[1] - depths[0]) * (double)set->cast(set->context, ends[0], ends[1], 0);
    return (lens->spread.slope > 0 ? 1 / half_height_at(lens, depth) : depth);
}

// Dots the set's outlines and creases, where that measure bends along a row or a column of pixels.
static void draw_seen_set(orb_export *writer, const svg_lens *lens, bool by_rows) {
    const double spacing = 1.5, least_bend = 0.008;
    const svg_point size = by_rows ? lens->size : (svg_point){lens->size.y, lens->size.x};
    orb_stream_print(&writer->out, "<path class=\"seen-set\" stroke=\"" SVG_OBSTACLE
                                   "\" stroke-width=\"1.3\" stroke-linecap=\"round\" d=\"M-9 -9");
    for (int line = 0; line * spacing < size.y; line++) {
        double before = 0, at = 0, last_bend = 0;
        for (int i = 0; i * spacing < size.x; i++) {
            const svg_point pixel = by_rows ? (svg_point){i * spacing, line * spacing}
                                            : (svg_point){line * spacing, i * spacing};
            const double after = set_depth_at(writer, lens, pixel);
            const double bend =
                i < 2 ? 0 : fabs(before - 2 * at + after) / double_max(fabs(at), DBL_MIN);
            if (bend > least_bend && last_bend <= least_bend) {
                orb_stream_print(&writer->out, "M%p %ph0", pixel.x, pixel.y);
            }
            before = at;
            at = after;
            last_bend = bend;
        }
    }
    orb_stream_print(&writer->out, "\"/>\n");
}

static void draw_subjects(orb_stream *out, const svg_lens *lens, const svg_still *still) {
    const double dot = 3;
    svg_labels labels = {.area = {0, 0, lens->size.x, lens->size.y}};
    for (size_t i = 0; i < still->subject_count; i++) {
        const svg_outline outline = outline_of(lens, still->subjects[i].corners);
        const bool is_dot = svg_distance(outline.low, outline.high) < dot;
        draw_outline(
            (svg_pen){out, orb_svg_colour(still->colour),
                      is_dot ? "class=\"subject\" stroke-width=\"6\"" : "class=\"subject\""},
            &outline);
    }
    for (size_t i = 0; i < still->subject_count; i++) {
        const svg_outline outline = outline_of(lens, still->subjects[i].corners);
        const double x = (outline.low.x + outline.high.x) / 2;
        const svg_point places[] = {{x, outline.low.y - 11},
                                    {x, outline.high.y + 11},
                                    {x, outline.low.y - 25},
                                    {x, outline.high.y + 25}};
        orb_svg_label(out, &labels, still->subjects[i].name, places, ORB_COUNT(places));
    }
}

static void draw_still(orb_export *writer, const svg_still *still, svg_box cell) {
    orb_stream *out = &writer->out;
    const double aspect = (double)still->view.lens.aspect;
    const svg_point size = {double_min(cell.width, cell.height * aspect),
                            double_min(cell.height, cell.width / aspect)};
    const svg_box box = {cell.x + (cell.width - size.x) / 2, cell.y + (cell.height - size.y) / 2,
                         size.x, size.y};
    const svg_lens lens = lens_of(&still->view, size);
    orb_svg_rectangle(out, box, 3, SVG_PANEL);
    orb_stream_print(out, "<svg class=\"still\" x=\"%p\" y=\"%p\" width=\"%p\" height=\"%p\">\n",
                     box.x, box.y, box.width, box.height);
    draw_horizon(out, &lens, still->up);
    if (writer->clip.set.cast) {
        draw_seen_set(writer, &lens, true);
        draw_seen_set(writer, &lens, false);
    }
    size_t drawn = 0;
    for (size_t i = 0; i < writer->clip.obstacle_count && drawn < svg_most_obstacles_seen; i++) {
        drawn += draw_seen_obstacle(writer, &lens, &writer->clip.obstacles[i]);
    }
    if (still->subject_count == 0 && still->view.pivot.valid) {
        svg_seen ends[] = {see(&lens, still->view.pivot.point),
                           see(&lens, still->view.pivot.point)};
        if (clip_line(&lens, &ends[0], &ends[1])) {
            orb_svg_pivot_mark(out, pixel_of(&lens, ends[0]));
        }
    }
    draw_subjects(out, &lens, still);
    orb_stream_print(out, "</svg>\n");
    orb_svg_open_text(out, cell.x + cell.width / 2, cell.y + cell.height + 16,
                      "text-anchor=\"middle\"");
    orb_stream_print(out, "%g s</text>\n", still->time);
}

void orb_svg_draw_stills(orb_export *writer, svg_box row) {
    const svg_trace *trace = writer->state;
    const double gap = 10;
    const double stride = (row.width + gap) / (double)svg_small_frames;
    orb_svg_open_text(&writer->out, row.x, row.y - 9, "font-size=\"14\" fill=\"" SVG_BRIGHT "\"");
    orb_stream_print(&writer->out, "Through the camera</text>\n");
    for (size_t i = 0; i < trace->still_count; i++) {
        draw_still(writer, &trace->stills[i],
                   (svg_box){row.x + (double)i * stride, row.y, stride - gap, row.height});
    }
}
