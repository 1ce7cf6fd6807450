#include "plot.h"

#include "judge.h"

enum { seconds_shown = 10, frames_shown = seconds_shown * frames_a_second, metres_shown = 5 };
enum { width = 720, left = 44, right = 16, pixels_a_metre = 22, panel_height = 150, footer = 26 };

static int count_pops(const film_frame *stretch) {
    int pops = 0;
    for (int frame = 1; frame <= frames_shown; ++frame) {
        pops += is_pop(stretch, frame);
    }
    return pops;
}

static int busiest_start(const film_frame *film, int frames) {
    int best = 0;
    for (int start = 0; start + frames_shown < frames; start += frames_a_second) {
        best = count_pops(&film[start]) > count_pops(&film[best]) ? start : best;
    }
    return best;
}

static double x_of(int frame) {
    return left + (double)frame * (width - left - right) / frames_shown;
}
static double y_of(int panel, double metres) {
    return (panel + 1) * panel_height - metres * pixels_a_metre;
}

static void draw_panel(FILE *svg, int panel, const char *name, const char *colour,
                       const film_frame *stretch) {
    for (int metres = 0; metres <= metres_shown; metres += 2) {
        const double y = y_of(panel, metres);
        fprintf(svg, "<path d=\"M%d %.0fH%d\" stroke=\"#dde1e7\"/>", left, y, width - right);
        fprintf(svg, "<text x=\"%d\" y=\"%.0f\" text-anchor=\"end\">%d m</text>\n", left - 6, y + 4,
                metres);
    }
    const int pops = count_pops(stretch);
    fprintf(svg,
            "<text x=\"%d\" y=\"%d\" font-size=\"15\"><tspan fill=\"%s\" "
            "font-weight=\"bold\">%s</tspan>: %d %s of over 1 m in a frame</text>\n",
            left, panel * panel_height + 28, colour, name, pops, pops == 1 ? "jump" : "jumps");
    fprintf(svg, "<path fill=\"none\" stroke=\"%s\" stroke-width=\"2\" d=\"M", colour);
    for (int frame = 0; frame <= frames_shown; ++frame) {
        fprintf(svg, " %.1f %.1f", x_of(frame), y_of(panel, stretch[frame].distance));
    }
    fputs("\"/>\n", svg);
    for (int frame = 1; frame <= frames_shown; ++frame) {
        if (is_pop(stretch, frame)) {
            fprintf(svg, "<path d=\"M%.1f %.1fV%.1f\" stroke=\"#c62f2f\" stroke-width=\"3\"/>\n",
                    (x_of(frame - 1) + x_of(frame)) / 2, y_of(panel, stretch[frame - 1].distance),
                    y_of(panel, stretch[frame].distance));
        }
    }
}

void write_plot(const char *path, const film_frame *arm, const film_frame *ours, int frames) {
    FILE *svg = fopen(path, "w");
    require(svg != NULL, path, "cannot be written");
    const int start = busiest_start(arm, frames), height = 2 * panel_height + footer;
    fprintf(
        svg,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d "
        "%d\" "
        "font-family=\"sans-serif\" font-size=\"12\" fill=\"#444\" stroke-linejoin=\"round\">\n"
        "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n"
        "<text x=\"%d\" y=\"28\" text-anchor=\"end\">Distance from the camera to the hero</text>\n",
        width, height, width, height, width - right);
    draw_panel(svg, 0, camera_names[spring_arm], "#77808f", &arm[start]);
    draw_panel(svg, 1, camera_names[orbital], "#2563c9", &ours[start]);
    for (int second = 0; second <= seconds_shown; second += 2) {
        fprintf(svg, "<text x=\"%.0f\" y=\"%d\" text-anchor=\"middle\">%d s</text>\n",
                x_of(second * frames_a_second), height - 8, second);
    }
    fputs("</svg>\n", svg);
    require(fclose(svg) == 0, path, "cannot be written");
}
