// A sphere as a camera sees it. From near a planet, the outline is no circle and the centre may be
// behind the camera. So the picture's rectangle is clipped by planes tangent to the sphere, and
// what is left is drawn.
#include "export/svg.h"

enum { sphere_sides = 64 };

// Convex. Its corners are -1 to 1 across the picture, with y up, before any shift.
typedef struct sphere_outline {
    svg_point corners[2 * sphere_sides];
    size_t count;
} sphere_outline;

static double seen_dot(svg_seen a, svg_seen b) {
    return a.right * b.right + a.up * b.up + a.depth * b.depth;
}

static svg_seen seen_mix(svg_seen a, double a_share, svg_seen b, double b_share) {
    return (svg_seen){a.right * a_share + b.right * b_share, a.up * a_share + b.up * b_share,
                      a.depth * a_share + b.depth * b_share};
}

static svg_seen seen_cross(svg_seen a, svg_seen b) {
    return (svg_seen){a.up * b.depth - a.depth * b.up, a.depth * b.right - a.right * b.depth,
                      a.right * b.up - a.up * b.right};
}

// Keeps the places where (x, y, 1) has a dot product of 0 or more with `side`.
static void cut_outline(sphere_outline *outline, svg_seen side) {
    const sphere_outline whole = *outline;
    outline->count = 0;
    for (size_t i = 0; i < whole.count && outline->count + 2 <= ORB_COUNT(whole.corners); i++) {
        const svg_point a = whole.corners[i];
        const svg_point b = whole.corners[(i + 1) % whole.count];
        const double start = seen_dot(side, (svg_seen){a.x, a.y, 1});
        const double end = seen_dot(side, (svg_seen){b.x, b.y, 1});
        if (start >= 0) {
            outline->corners[outline->count++] = a;
        }
        if ((start >= 0) != (end >= 0)) {
            const double share = start / (start - end);
            outline->corners[outline->count++] =
                (svg_point){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
        }
    }
}

// The plane that touches the sphere on the side that `turn` points to, as cut_outline takes it.
static svg_seen touching_plane(const svg_lens *lens, svg_seen centre, double radius,
                               orb_sine_cosine turn) {
    const double slope = (double)lens->spread.slope;
    const double base = (double)lens->spread.base;
    const double aspect = (double)lens->view->lens.aspect;
    if (slope == 0) {
        return (svg_seen){-turn.cosine * base * aspect, -turn.sine * base,
                          radius + turn.cosine * centre.right + turn.sine * centre.up};
    }
    centre.depth += base / slope; // from where the rays meet
    const double distance = sqrt(seen_dot(centre, centre));
    if (distance <= radius) {
        return (svg_seen){0, 0, -1};
    }
    const svg_seen axis = seen_mix(centre, 1 / distance, centre, 0);
    const svg_seen aside =
        seen_cross(axis, fabs(axis.up) < 0.5 ? (svg_seen){0, 1, 0} : (svg_seen){1, 0, 0});
    const double unit = 1 / sqrt(seen_dot(aside, aside));
    const svg_seen outward =
        seen_mix(aside, turn.cosine * unit, seen_cross(axis, aside), turn.sine * unit);
    const double sine = radius / distance;
    const svg_seen normal = seen_mix(axis, sine, outward, -sqrt(1 - sine * sine));
    return (svg_seen){normal.right * slope * aspect, normal.up * slope, normal.depth};
}

bool orb_svg_draw_sphere(orb_stream *out, const svg_lens *lens, svg_seen centre, double radius) {
    const orb_lens *settings = &lens->view->lens;
    if (centre.depth + radius < (double)settings->near_clip ||
        centre.depth - radius > (double)settings->far_clip) {
        return false;
    }
    const double edge = 1.05; // so that the picture's own sides get no line
    const svg_point shift = {(double)settings->shift.x, (double)settings->shift.y};
    sphere_outline outline = {{{shift.x - edge, shift.y - edge},
                               {shift.x + edge, shift.y - edge},
                               {shift.x + edge, shift.y + edge},
                               {shift.x - edge, shift.y + edge}},
                              4};
    for (int side = 0; side < sphere_sides && outline.count > 0; side++) {
        const orb_sine_cosine turn = orb_sincos_double(2 * ORB_PI_DOUBLE * side / sphere_sides);
        cut_outline(&outline, touching_plane(lens, centre, radius, turn));
    }
    if (outline.count == 0) {
        return false;
    }
    orb_stream_print(out, "<polygon class=\"sphere\" " SVG_OBSTACLE_STYLE " points=\"");
    for (size_t i = 0; i < outline.count; i++) {
        const svg_point at = outline.corners[i];
        orb_stream_print(out, "%s%p,%p", i ? " " : "", (1 + at.x - shift.x) * lens->size.x / 2,
                         (1 - at.y + shift.y) * lens->size.y / 2);
    }
    orb_stream_print(out, "\"/>\n");
    return true;
}
