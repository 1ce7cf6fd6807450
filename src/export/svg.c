// The page: a title, two views, a row of stills, the speed strip, and a legend.
#include "export/svg.h"

enum { svg_longest_title = 60, svg_longest_name = 28 };

static const double svg_legend_line = 24;

typedef enum svg_symbol {
    svg_symbol_path,
    svg_symbol_straight,
    svg_symbol_blend,
    svg_symbol_camera,
    svg_symbol_pivot,
    svg_symbol_cut,
    svg_symbol_region,
    svg_symbol_obstacle
} svg_symbol;

typedef struct svg_entry {
    svg_symbol symbol;
    const char *text, *colour;
    svg_point at; // the middle of the symbol
} svg_entry;

typedef struct svg_legend {
    svg_entry entries[svg_colour_count + svg_symbol_obstacle];
    size_t count;
    svg_point next;
} svg_legend;

static void add_entry(svg_legend *legend, svg_symbol symbol, const char *text, const char *colour) {
    // The viewer picks the font, so allow for a wide one.
    const double width = 52 + 7 * (double)orb_text_columns(text, svg_longest_name);
    if (legend->next.x + width > (double)svg_width) {
        legend->next = (svg_point){svg_margin, legend->next.y + svg_legend_line};
    }
    legend->entries[legend->count++] =
        (svg_entry){symbol, text, colour, {legend->next.x + 11, legend->next.y}};
    legend->next.x += width;
}

static svg_legend plan_legend(const orb_export *writer, double top) {
    const svg_trace *trace = writer->state;
    svg_legend legend = {.next = {svg_margin, top}};
    for (size_t i = 0; i < trace->camera_count; i++) {
        add_entry(&legend, svg_symbol_path, export_camera_name(writer, trace->cameras[i]),
                  orb_svg_colour(i));
    }
    const char *last_colour = orb_svg_colour(svg_colour_count - 1);
    const struct {
        bool shown;
        const char *text;
    } others[] = {
        [svg_symbol_path] = {trace->has_other_cameras, "other cameras"},
        [svg_symbol_straight] = {writer->clip.show_straight_line, "straight line"},
        [svg_symbol_blend] = {trace->has_blend, "blending"},
        [svg_symbol_camera] = {true, "where it looks"},
        [svg_symbol_pivot] = {trace->has_pivot, "pivot"},
        [svg_symbol_cut] = {trace->has_cut, "cut"},
        [svg_symbol_region] = {writer->clip.region_count > 0, "room or zone"},
        [svg_symbol_obstacle] = {writer->clip.obstacle_count > 0, "obstacle"},
    };
    for (size_t i = 0; i < ORB_COUNT(others); i++) {
        if (others[i].shown) {
            const bool as_first_camera = i == svg_symbol_camera && trace->camera_count == 1;
            add_entry(&legend, (svg_symbol)i, others[i].text,
                      as_first_camera ? orb_svg_colour(0) : last_colour);
        }
    }
    return legend;
}

static void draw_entry(orb_stream *out, const svg_entry *entry) {
    static const char *const shapes[] = {
        [svg_symbol_path] = "<path d=\"M-10 0h20\" stroke-width=\"3\"/>",
        [svg_symbol_straight] = "<path d=\"M-9 0h20\" " SVG_STRAIGHT_STYLE "/>",
        [svg_symbol_blend] = "<path d=\"M-6 0h12\" " SVG_BLEND_STYLE "/>",
        [svg_symbol_camera] = "<path d=\"M-8 0l17-7v14z\" fill-opacity=\".25\"/>"
                              "<circle cx=\"-8\" r=\"2.5\"/>",
        [svg_symbol_region] = "<path d=\"M-8-6h16v12h-16z\" " SVG_REGION_STYLE "/>",
        [svg_symbol_obstacle] = "<path d=\"M-8-6h16v12h-16z\" " SVG_OBSTACLE_STYLE "/>",
    };
    if (entry->symbol == svg_symbol_pivot) {
        orb_svg_pivot_mark(out, entry->at);
    } else if (entry->symbol == svg_symbol_cut) {
        orb_svg_cut_mark(out, entry->at);
    } else {
        orb_stream_print(
            out, "<g transform=\"translate(%p %p)\" stroke=\"%s\" fill=\"%s\">%s</g>\n",
            entry->at.x, entry->at.y, entry->colour, entry->colour, shapes[entry->symbol]);
    }
    orb_svg_open_text(out, entry->at.x + 18, entry->at.y + 4.5,
                      "font-size=\"13\" fill=\"" SVG_BRIGHT "\"");
    orb_stream_xml_text(out, entry->text, svg_longest_name);
    orb_stream_print(out, "</text>\n");
}

static void open_page(orb_export *writer, double height) {
    orb_stream *out = &writer->out;
    orb_stream_print(out,
                     "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%z\" height=\"%p\" "
                     "viewBox=\"0 0 %z %p\" role=\"img\" font-family=\"system-ui, 'Segoe UI', "
                     "Helvetica, Arial, sans-serif\" font-size=\"12\" fill=\"" SVG_MUTED "\" "
                     "stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<title>",
                     (size_t)svg_width, height, (size_t)svg_width, height);
    orb_stream_xml_text(out, export_title(writer), svg_longest_title);
    orb_stream_print(
        out, "</title>\n<desc>A camera's path from above and from the side, what it sees, and its "
             "speed over time.</desc>\n");
    orb_svg_rectangle(out, (svg_box){0, 0, svg_width, height}, 10, SVG_PAGE);
    orb_svg_open_text(out, svg_margin, 34,
                      "font-size=\"18\" font-weight=\"600\" fill=\"" SVG_BRIGHT "\"");
    orb_stream_xml_text(out, export_title(writer), svg_longest_title);
    orb_stream_print(out, "</text>\n");
    orb_svg_open_text(out, svg_width - svg_margin, 34, "text-anchor=\"end\"");
    orb_stream_print(out, "%f s at %f fps</text>\n", writer->clip.duration, writer->clip.fps);
}

static void svg_finish(orb_export *writer) {
    const double inner_width = svg_width - 2 * svg_margin;
    const svg_box above = {svg_margin, 72, (inner_width - (double)svg_margin) / 2, 310};
    const svg_box side = {above.x + above.width + (double)svg_margin, above.y, above.width,
                          above.height};
    const svg_box stills = {svg_margin, above.y + above.height + 34, inner_width, 99};
    const svg_box strip = {svg_margin, stills.y + stills.height + 52, inner_width, 64};
    const double findings_top = strip.y + strip.height + 26;
    const svg_legend legend =
        plan_legend(writer, findings_top + orb_svg_findings_height(writer) + 16);

    open_page(writer, legend.next.y + svg_legend_line);
    if (orb_svg_draw_views(writer, above, side) > 0) {
        writer->warning =
            "too many obstacles or zones are in view, so the picture has only the first";
    }
    orb_svg_draw_stills(writer, stills);
    orb_svg_draw_strip(writer, strip);
    orb_svg_draw_findings(writer, strip, findings_top);
    for (size_t i = 0; i < legend.count; i++) {
        draw_entry(&writer->out, &legend.entries[i]);
    }
    orb_stream_print(&writer->out, "</svg>\n");
}

const orb_export_writer orb_svg_writer = {
    .state_size = sizeof(svg_trace),
    .frame = orb_svg_add_frame,
    .finish = svg_finish,
    .axes = orb_export_gltf_axes,
};
