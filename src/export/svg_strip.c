// Speed over time, in the live camera's colour. A jerk is a step or a spike.
#include "export/svg.h"

typedef struct svg_strip {
    orb_stream *out;
    const svg_trace *trace;
    svg_box box;
    double duration;
} svg_strip;

static double strip_x(const svg_strip *strip, double time) {
    return strip->box.x + strip->box.width * (time / strip->duration);
}

static double strip_y(const svg_strip *strip, double speed) {
    const double inset = 7;
    const double share = speed > 0 ? speed / strip->trace->top_speed : 0;
    return strip->box.y + strip->box.height - inset - (strip->box.height - 2 * inset) * share;
}

static void draw_time_axis(const svg_strip *strip) {
    const double step = orb_svg_round_step(strip->duration / 12);
    const double bottom = strip->box.y + strip->box.height;
    const int ticks = (int)(strip->duration / step + 1e-6);
    svg_pen pen = {strip->out, SVG_GRID, "class=\"grid\""};
    for (int i = 1; i * step < strip->duration; i++) {
        const double x = strip_x(strip, i * step);
        orb_svg_pen_line(&pen, (svg_point){x, strip->box.y}, (svg_point){x, bottom});
    }
    orb_svg_pen_close(&pen);
    for (int i = 0; i <= ticks; i++) {
        const double x = strip_x(strip, i * step);
        const bool at_edge = x > strip->box.x + strip->box.width - (double)svg_margin;
        orb_svg_open_text(strip->out, x, bottom + 16,
                          i == 0    ? "text-anchor=\"start\""
                          : at_edge ? "text-anchor=\"end\""
                                    : "text-anchor=\"middle\"");
        orb_stream_print(strip->out, "%g s</text>\n", i * step);
    }
}

static void shade_blends(const svg_strip *strip) {
    const svg_sample *samples = strip->trace->samples;
    orb_stream_print(strip->out,
                     "<path class=\"blends\" fill=\"" SVG_BRIGHT "\" fill-opacity=\".1\" d=\"M0 0");
    for (size_t i = 0; i < strip->trace->count; i++) {
        if (samples[i].blending) {
            const double from = strip_x(strip, samples[i].time);
            while (i + 1 < strip->trace->count && samples[i].blending) {
                i++;
            }
            orb_stream_print(strip->out, "M%p %pH%pv%pH%pz", from, strip->box.y,
                             strip_x(strip, samples[i].time), strip->box.height, from);
        }
    }
    orb_stream_print(strip->out, "\"/>\n");
}

// A sample's speeds belong to the time since the one before. It is drawn through both extremes,
// the nearer first.
static void draw_speed_of(const svg_strip *strip, svg_pen *pen, const svg_sample *sample) {
    const double x = strip_x(strip, (sample[-1].time + sample->time) / 2);
    const svg_point slow = {x, strip_y(strip, sample->slowest)};
    const svg_point fast = {x, strip_y(strip, sample->fastest)};
    const bool rising = pen->at.y > (slow.y + fast.y) / 2;
    orb_svg_pen_to(pen, rising ? slow : fast);
    orb_svg_pen_to(pen, rising ? fast : slow);
}

static void draw_speed(const svg_strip *strip, size_t colour) {
    svg_pen pen = {strip->out, orb_svg_colour(colour), "class=\"speed\" stroke-width=\"2\""};
    for (size_t i = 1; i < strip->trace->count; i++) {
        const svg_sample *sample = &strip->trace->samples[i];
        const bool drawn = sample->colour == colour && sample->fastest >= 0;
        if (!drawn || sample->cut) {
            orb_svg_pen_lift(&pen);
        }
        if (drawn && !pen.down && !sample->cut && sample[-1].fastest >= 0) {
            draw_speed_of(strip, &pen, sample - 1);
        }
        if (drawn) {
            draw_speed_of(strip, &pen, sample);
        }
    }
    orb_svg_pen_close(&pen);
}

static void mark_cuts(const svg_strip *strip) {
    const svg_sample *samples = strip->trace->samples;
    svg_point marks[svg_most_cut_marks];
    size_t count = 0;
    svg_pen pen = {strip->out, SVG_BRIGHT, "stroke-opacity=\".6\""};
    for (size_t i = 1; i < strip->trace->count; i++) {
        if (samples[i].cut) {
            const svg_point top = {strip_x(strip, (samples[i - 1].time + samples[i].time) / 2),
                                   strip->box.y};
            orb_svg_pen_line(&pen, top, (svg_point){top.x, top.y + strip->box.height});
            if (count < ORB_COUNT(marks)) {
                marks[count++] = top;
            }
        }
    }
    orb_svg_pen_close(&pen);
    for (size_t i = 0; i < count; i++) {
        orb_svg_cut_mark(strip->out, marks[i]);
    }
}

static svg_strip strip_in(orb_export *writer, svg_box box) {
    const svg_trace *trace = writer->state;
    const double duration = writer->clip.loop ? writer->clip.duration : trace->latest.time;
    return (svg_strip){&writer->out, trace, box, duration > (double)FLT_MIN ? duration : 1};
}

void orb_svg_draw_strip(orb_export *writer, svg_box box) {
    const svg_trace *trace = writer->state;
    const svg_strip strip = strip_in(writer, box);
    orb_svg_open_text(strip.out, box.x, box.y - 9, "font-size=\"14\" fill=\"" SVG_BRIGHT "\"");
    orb_stream_print(strip.out, "Speed</text>\n");
    orb_svg_open_text(strip.out, box.x + box.width, box.y - 9, "text-anchor=\"end\"");
    orb_stream_print(strip.out, "0 to %g units a second</text>\n", trace->top_speed);
    orb_svg_rectangle(strip.out, box, 6, SVG_PANEL);
    draw_time_axis(&strip);
    shade_blends(&strip);
    mark_cuts(&strip);
    for (size_t colour = 0; colour < svg_colour_count; colour++) {
        draw_speed(&strip, colour);
    }
}

// ---- Findings: a lane for each kind, with its name above its bars ----

static const double svg_lane_height = 26;

static const orb_finding *finding_at(const orb_export *writer, size_t index) {
    const orb_clip_scene *scene = &writer->clip.scene;
    return scene->finding_at ? scene->finding_at(scene->context, index) : NULL;
}

static const orb_finding *first_finding(const orb_export *writer, int32_t kind) {
    const orb_finding *finding;
    for (size_t i = 0; (finding = finding_at(writer, i)) && (int32_t)finding->kind != kind;) {
        i++;
    }
    return finding;
}

double orb_svg_findings_height(const orb_export *writer) {
    const orb_enum *kinds = orb_finding_kind_enum();
    double height = 0;
    for (size_t i = 0; i < kinds->count; i++) {
        height += first_finding(writer, kinds->items[i].value) ? svg_lane_height : 0;
    }
    return height;
}

// A bar that would add less than a pixel to the one before is left out, which bounds the file.
static void draw_lane(const orb_export *writer, const svg_strip *strip, int32_t kind, double y) {
    svg_pen pen = {strip->out, SVG_FINDING, "class=\"finding\" stroke-width=\"5\""};
    double drawn_to = 0;
    const orb_finding *finding;
    for (size_t i = 0; (finding = finding_at(writer, i)) != NULL; i++) {
        const double end = strip_x(strip, finding->end);
        if ((int32_t)finding->kind == kind && end > drawn_to + 1) {
            orb_svg_pen_line(&pen, (svg_point){strip_x(strip, finding->start), y},
                             (svg_point){end, y});
            drawn_to = end;
        }
    }
    orb_svg_pen_close(&pen);
}

void orb_svg_draw_findings(orb_export *writer, svg_box box, double top) {
    const svg_strip strip = strip_in(writer, box);
    const orb_enum *kinds = orb_finding_kind_enum();
    for (const orb_enum_item *kind = kinds->items; kind < kinds->items + kinds->count; kind++) {
        const orb_finding *first = first_finding(writer, kind->value);
        if (!first) {
            continue;
        }
        const double x = strip_x(&strip, first->start);
        const bool is_late = x > box.x + box.width * 0.85;
        orb_svg_open_text(strip.out, x, top + 11,
                          is_late ? "text-anchor=\"end\" fill=\"" SVG_FINDING "\""
                                  : "fill=\"" SVG_FINDING "\"");
        orb_stream_print(strip.out, "%s</text>\n", kind->name);
        draw_lane(writer, &strip, kind->value, top + 19);
        top += svg_lane_height;
    }
}
