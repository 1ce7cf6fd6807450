// The SVG output. svg_trace.c keeps a fixed number of samples of the clip, and svg.c lays out the
// page. svg_views.c draws the scene from above and from the side, svg_frames.c the stills through
// the camera, and svg_strip.c the speed and the findings.
#ifndef ORB_EXPORT_SVG_H
#define ORB_EXPORT_SVG_H

#include "export/writer.h"

// The page brings its own background, so it reads alike on a light site and a dark one.
#define SVG_PAGE "#0f1520"
#define SVG_PANEL "#171f2e"
#define SVG_GRID "#232e42"
#define SVG_OBSTACLE "#66758f"
#define SVG_MUTED "#9aa8bf"
#define SVG_FINDING "#ff6b6b"
#define SVG_BRIGHT "#f0f4fa"

enum {
    svg_width = 960,
    svg_margin = 20,
    // About one sample for each pixel of the strip, plus a pair at each of the first cuts and
    // blends.
    svg_regular_samples = 1000,
    svg_exact_changes = 200,
    // The last colour is for any further cameras, and for no camera.
    svg_colour_count = 9,
    // More would hide the path. The strip still marks each cut.
    svg_most_cut_marks = 24,
    svg_small_frames = 5,
    svg_most_subjects = 12, // in one still
    svg_longest_label = 14
};

typedef struct svg_point {
    double x, y;
} svg_point;

typedef struct svg_box {
    double x, y, width, height;
} svg_box;

// Positions are in glTF's axes.
typedef struct svg_sample {
    double time;
    orb_view view;
    double slowest, fastest; // since the sample before; fastest is negative if none was measured
    uint8_t colour;
    bool cut; // since the sample before
    bool blending;
} svg_sample;

// A point in camera space. It is in double, so that nothing overflows.
typedef struct svg_seen {
    double right, up, depth;
} svg_seen;

typedef struct svg_lens {
    const orb_view *view;
    orb_export_matrix rotation;
    orb_lens_spread spread;
    svg_point size; // in pixels
} svg_lens;

typedef struct svg_subject {
    char name[4 * (svg_longest_label + 1) + 1]; // enough to tell that it is too long
    orb_vec3 corners[ORB_BOX_CORNERS];
} svg_subject;

typedef struct svg_still {
    double time;
    orb_view view;
    orb_vec3 up;
    uint8_t colour;
    svg_subject subjects[svg_most_subjects];
    size_t subject_count;
} svg_still;

typedef struct svg_trace {
    svg_still stills[svg_small_frames];
    size_t still_count;
    svg_sample samples[svg_regular_samples + 2 * svg_exact_changes + 2];
    size_t count;
    svg_sample latest; // of the frame before
    bool latest_is_kept;
    size_t changes;
    int32_t cameras[svg_colour_count - 1]; // by colour, in order of first appearance
    size_t camera_count;
    orb_vec3 low, high; // around every position and pivot
    double top_speed;
    bool has_other_cameras, has_pivot, has_cut, has_blend;
} svg_trace;

orb_status orb_svg_add_frame(orb_export *writer, const orb_clip_frame *frame);
// Returns how many obstacles in view were too many to draw.
size_t orb_svg_draw_views(orb_export *writer, svg_box above, svg_box side);
// Keeps the frame as a still, if one is due.
void orb_svg_keep_still(orb_export *writer, const orb_clip_frame *frame, uint8_t colour);
void orb_svg_draw_stills(orb_export *writer, svg_box row);
// svg_sphere.c. Returns whether any of it shows.
bool orb_svg_draw_sphere(orb_stream *out, const svg_lens *lens, svg_seen centre, double radius);
void orb_svg_draw_strip(orb_export *writer, svg_box box);
// The findings' lanes go from `top` down, under the strip that is in `box`.
double orb_svg_findings_height(const orb_export *writer);
void orb_svg_draw_findings(orb_export *writer, svg_box box, double top);

// svg_marks.c: what the parts have in common.

const char *orb_svg_colour(size_t colour);
// The smallest of 1, 2, 5, 10, 20... that is at least `least`, which is above 0.
double orb_svg_round_step(double least);
void orb_svg_rectangle(orb_stream *out, svg_box box, double corner, const char *fill);
// Opens a text element, for the caller to fill and close. `style` is further attributes.
void orb_svg_open_text(orb_stream *out, double x, double y, const char *style);
// Places labels in an area so that none overlaps another, or leaves it.
typedef struct svg_labels {
    svg_box area;
    svg_box taken[2 * svg_most_subjects];
    size_t count;
} svg_labels;

// Writes `text` centred on the first of `places` that is free, or else not at all.
void orb_svg_label(orb_stream *out, svg_labels *labels, const char *text, const svg_point *places,
                   size_t place_count);
void orb_svg_pivot_mark(orb_stream *out, svg_point at);
void orb_svg_cut_mark(orb_stream *out, svg_point at);

#define SVG_STRAIGHT_STYLE "stroke=\"" SVG_MUTED "\" stroke-width=\"1.5\" stroke-dasharray=\"6 6\""
#define SVG_BLEND_STYLE "stroke=\"" SVG_BRIGHT "\" stroke-width=\"11\" stroke-opacity=\".14\""
#define SVG_REGION_STYLE                                                                           \
    "stroke=\"" SVG_MUTED "\" stroke-dasharray=\"5 4\" fill=\"" SVG_MUTED "\" "                    \
    "fill-opacity=\".05\""
#define SVG_OBSTACLE_STYLE                                                                         \
    "stroke=\"" SVG_OBSTACLE "\" fill=\"" SVG_OBSTACLE "\" fill-opacity=\".25\""

// Writes one path, leaving out points too close together to see, and nothing at all if it is empty.
typedef struct svg_pen {
    orb_stream *out;
    const char *colour; // may be null, if `style` has one
    const char *style;
    svg_point written, at;
    bool open, down, behind;
} svg_pen;

// Continues the line to `to`, or after a lift starts another there.
void orb_svg_pen_to(svg_pen *pen, svg_point to);
void orb_svg_pen_lift(svg_pen *pen);
void orb_svg_pen_line(svg_pen *pen, svg_point from, svg_point to);
void orb_svg_pen_close(svg_pen *pen);

static inline double svg_distance(svg_point a, svg_point b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

// In double, where the difference of two floats cannot overflow.
static inline double svg_world_distance(orb_vec3 a, orb_vec3 b) {
    const double x = (double)a.x - b.x;
    const double y = (double)a.y - b.y;
    const double z = (double)a.z - b.z;
    return sqrt(x * x + y * y + z * z);
}

#endif
