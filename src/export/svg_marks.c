#include "export/svg.h"

#include "export/number.h"

const char *orb_svg_colour(size_t colour) {
    // The first few stay apart under the common kinds of colour blindness.
    static const char *const colours[svg_colour_count] = {"#4cb8ff", "#ffa94d", "#f783c4",
                                                          "#5fdba7", "#f5e663", "#b197fc",
                                                          "#ff6b6b", "#a5e8f0", "#c3ccdb"};
    return colours[colour];
}

double orb_svg_round_step(double least) {
    const double power = orb_times_power_of_ten(1, orb_decimal_exponent(least));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

void orb_svg_rectangle(orb_stream *out, svg_box box, double corner, const char *fill) {
    orb_stream_print(out,
                     "<rect x=\"%p\" y=\"%p\" width=\"%p\" height=\"%p\" rx=\"%p\" fill=\"%s\"/>\n",
                     box.x, box.y, box.width, box.height, corner, fill);
}

void orb_svg_open_text(orb_stream *out, double x, double y, const char *style) {
    orb_stream_print(out, "<text x=\"%p\" y=\"%p\" %s>", x, y, style);
}

static bool label_is_free(const svg_labels *labels, svg_box box) {
    for (const svg_box *other = labels->taken; other < labels->taken + labels->count; other++) {
        if (box.x < other->x + other->width && other->x < box.x + box.width &&
            box.y < other->y + other->height && other->y < box.y + box.height) {
            return false;
        }
    }
    return labels->count < ORB_COUNT(labels->taken);
}

void orb_svg_label(orb_stream *out, svg_labels *labels, const char *text, const svg_point *places,
                   size_t place_count) {
    // The viewer picks the font, so allow for a wide one.
    const double width = 6 + 7 * (double)orb_text_columns(text, svg_longest_label);
    const double height = 14;
    const svg_box area = labels->area;
    for (const svg_point *at = places; at < places + place_count; at++) {
        const svg_box box = {
            double_max(double_min(at->x - width / 2, area.x + area.width - width), area.x),
            double_max(double_min(at->y - height / 2, area.y + area.height - height), area.y),
            width, height};
        if (*text && label_is_free(labels, box)) {
            orb_svg_rectangle(out, box, 3, SVG_PANEL);
            labels->taken[labels->count++] = box;
            orb_svg_open_text(out, box.x + width / 2, box.y + 11,
                              "class=\"label\" text-anchor=\"middle\" fill=\"" SVG_BRIGHT "\"");
            orb_stream_xml_text(out, text, svg_longest_label);
            orb_stream_print(out, "</text>\n");
            return;
        }
    }
}

void orb_svg_pivot_mark(orb_stream *out, svg_point at) {
    orb_stream_print(out,
                     "<g class=\"pivot\" transform=\"translate(%p %p)\"><circle r=\"7\" "
                     "fill=\"" SVG_PANEL "\" stroke=\"" SVG_BRIGHT "\" stroke-width=\"1.5\"/>"
                     "<circle r=\"3\" fill=\"" SVG_BRIGHT "\"/></g>\n",
                     at.x, at.y);
}

void orb_svg_cut_mark(orb_stream *out, svg_point at) {
    orb_stream_print(out,
                     "<path class=\"cut\" d=\"M%p %pl5 6-5 6-5-6z\" fill=\"" SVG_BRIGHT
                     "\" stroke=\"" SVG_PAGE "\"/>\n",
                     at.x, at.y - 6);
}

static void pen_write(svg_pen *pen, const char *command) {
    orb_stream_print(pen->out, "%s%p %p", command, pen->at.x, pen->at.y);
    pen->written = pen->at;
}

void orb_svg_pen_to(svg_pen *pen, svg_point to) {
    const double least_visible = 1.5;
    if (!pen->open) {
        orb_stream_print(pen->out, "<path fill=\"none\" %s ", pen->style);
        if (pen->colour) {
            orb_stream_print(pen->out, "stroke=\"%s\" ", pen->colour);
        }
        orb_stream_print(pen->out, "d=\"");
        pen->open = true;
    }
    pen->at = to;
    // A line that never leaves its start still ends with a point, and so shows as a dot.
    pen->behind = !pen->down || svg_distance(to, pen->written) < least_visible;
    if (!pen->down || !pen->behind) {
        pen_write(pen, pen->down ? "L" : "M");
    }
    pen->down = true;
}

void orb_svg_pen_lift(svg_pen *pen) {
    if (pen->down && pen->behind) {
        pen_write(pen, "L");
    }
    pen->down = false;
}

void orb_svg_pen_line(svg_pen *pen, svg_point from, svg_point to) {
    orb_svg_pen_to(pen, from);
    orb_svg_pen_to(pen, to);
    orb_svg_pen_lift(pen);
}

void orb_svg_pen_close(svg_pen *pen) {
    orb_svg_pen_lift(pen);
    if (pen->open) {
        orb_stream_print(pen->out, "\"/>\n");
    }
    pen->open = false;
}
