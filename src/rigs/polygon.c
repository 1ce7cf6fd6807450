#include "rigs/polygon.h"

// Twice the area of the triangle, positive if it goes anticlockwise.
static double polygon_turn(orb_vec2 a, orb_vec2 b, orb_vec2 c) {
    return ((double)b.x - (double)a.x) * ((double)c.y - (double)a.y) -
           ((double)b.y - (double)a.y) * ((double)c.x - (double)a.x);
}

// Twice the area that every `stride`th corner encloses, seen along each axis.
static void polygon_areas(const orb_vec3 *points, uint32_t count, uint32_t stride, double *areas) {
    const orb_vec3 o = points[0];
    areas[0] = areas[1] = areas[2] = 0;
    for (uint32_t i = stride; i + stride < count; i += stride) {
        const orb_vec3 a = points[i];
        const orb_vec3 b = points[i + stride];
        areas[0] += polygon_turn((orb_vec2){o.y, o.z}, (orb_vec2){a.y, a.z}, (orb_vec2){b.y, b.z});
        areas[1] += polygon_turn((orb_vec2){o.z, o.x}, (orb_vec2){a.z, a.x}, (orb_vec2){b.z, b.x});
        areas[2] += polygon_turn((orb_vec2){o.x, o.y}, (orb_vec2){a.x, a.y}, (orb_vec2){b.x, b.y});
    }
}

// The axis nearest to the polygon's normal. For an axis-aligned one, a few corners are enough.
static int polygon_axis(const orb_vec3 *points, uint32_t count) {
    double areas[3];
    polygon_areas(points, count, 1 + count / 16, areas);
    if ((areas[0] != 0) + (areas[1] != 0) + (areas[2] != 0) != 1) {
        polygon_areas(points, count, 1, areas);
    }
    const int axis = fabs(areas[0]) > fabs(areas[1]) ? 0 : 1;
    return fabs(areas[axis]) > fabs(areas[2]) ? axis : 2;
}

void orb_polygon_open(orb_polygon *polygon, const orb_vec3 *points, uint32_t count) {
    const uint32_t length = 16 + count / orb_most_runs;
    polygon->points = points;
    polygon->count = count;
    polygon->axis = polygon_axis(points, count);
    polygon->run_length = length;
    polygon->run_count = (count - 1) / length + 1;
    for (uint32_t run = 0; run < polygon->run_count; ++run) {
        const uint32_t end = polygon_run_end(polygon, run);
        orb_vec3 low = points[end < count ? end : 0];
        orb_vec3 high = low;
        for (const orb_vec3 *p = &points[(size_t)run * length]; p != points + end; ++p) {
            low =
                (orb_vec3){float_min(low.x, p->x), float_min(low.y, p->y), float_min(low.z, p->z)};
            high = (orb_vec3){float_max(high.x, p->x), float_max(high.y, p->y),
                              float_max(high.z, p->z)};
        }
        polygon->runs[run].low = polygon_flatten(polygon, low);
        polygon->runs[run].high = polygon_flatten(polygon, high);
    }
}

// ---- The check ----

// Sides that only touch do not cross.
static bool polygon_sides_cross(const orb_polygon *polygon, uint32_t i, uint32_t j) {
    const orb_vec2 a = polygon_corner(polygon, i);
    const orb_vec2 b = polygon_corner(polygon, i + 1);
    const orb_vec2 c = polygon_corner(polygon, j);
    const orb_vec2 d = polygon_corner(polygon, j + 1);
    return polygon_turn(a, b, c) * polygon_turn(a, b, d) < 0 &&
           polygon_turn(c, d, a) * polygon_turn(c, d, b) < 0;
}

// An outline can cross itself at a corner, where no two sides cross. Inside and outside swap there,
// so test a point just off the side that should be outside.
static bool polygon_side_is_reversed(const orb_polygon *polygon, uint32_t i, int direction) {
    const orb_vec2 a = polygon_corner(polygon, i);
    const orb_vec2 b = polygon_corner(polygon, i + 1);
    const float aside = (float)direction / 1024;
    const orb_vec2 middle = vec2_lerp(a, b, 0.5F);
    const orb_vec2 outside = {middle.x + aside * (b.y - a.y), middle.y - aside * (b.x - a.x)};
    return orb_polygon_winding(polygon, outside) == -direction;
}

static bool polygon_side_crosses_a_later(const orb_polygon *polygon, uint32_t i) {
    const orb_vec2 a = polygon_corner(polygon, i);
    const orb_vec2 b = polygon_corner(polygon, i + 1);
    const orb_vec2 low = {float_min(a.x, b.x), float_min(a.y, b.y)};
    const orb_vec2 high = {float_max(a.x, b.x), float_max(a.y, b.y)};
    for (uint32_t run = i / polygon->run_length; run < polygon->run_count; ++run) {
        const uint32_t end =
            polygon_run_meets(polygon, run, low, high) ? polygon_run_end(polygon, run) : 0;
        for (uint32_t j = run * polygon->run_length; j < end; ++j) {
            if (j > i + 1 && polygon_sides_cross(polygon, i, j)) {
                return true;
            }
        }
    }
    return false;
}

static double polygon_area(const orb_polygon *polygon) {
    double areas[3];
    polygon_areas(polygon->points, polygon->count, 1, areas);
    return areas[polygon->axis];
}

// A figure of eight may have no net area, so take its plane from its first three corners.
static void polygon_open_any(orb_polygon *polygon, const orb_vec3 *points, uint32_t count) {
    orb_polygon_open(polygon, points, count);
    if (polygon_area(polygon) == 0) {
        polygon->axis = polygon_axis(points, 3);
        polygon->run_length = count;
        polygon->run_count = 1;
        polygon->runs[0] = (struct orb_run_bounds){{-FLT_MAX, -FLT_MAX}, {FLT_MAX, FLT_MAX}};
    }
}

static orb_status refuse_corner(orb_fault *fault, uint32_t index, const char *cause) {
    *fault = (orb_fault){"points", cause, index + 1};
    return ORB_ERROR_DEGENERATE;
}

orb_status orb_polygon_check(const orb_vec3 *points, uint32_t count, orb_fault *fault) {
    if (count < 3) {
        return refuse_corner(fault, count - 1, "is the last corner, and a polygon needs three");
    }
    orb_polygon polygon;
    polygon_open_any(&polygon, points, count);
    for (uint32_t i = 0; i < count; ++i) {
        if (polygon_side_crosses_a_later(&polygon, i)) {
            return refuse_corner(fault, i, "starts a side that crosses another");
        }
    }
    const int direction = orb_polygon_direction(&polygon);
    for (uint32_t i = 0; i < count; ++i) {
        if (polygon_side_is_reversed(&polygon, i, direction)) {
            return refuse_corner(fault, i, "is on a loop where the outline has crossed itself");
        }
    }
    return polygon_area(&polygon) == 0
               ? refuse_corner(fault, count - 1, "is in one line with all the other corners")
               : ORB_OK;
}

// ---- Points ----

int orb_polygon_direction(const orb_polygon *polygon) { return polygon_area(polygon) < 0 ? -1 : 1; }

int orb_polygon_winding(const orb_polygon *polygon, orb_vec2 point) {
    int winding = 0;
    for (uint32_t run = 0; run < polygon->run_count; ++run) {
        const uint32_t end = polygon_run_meets(polygon, run, point, (orb_vec2){FLT_MAX, point.y})
                                 ? polygon_run_end(polygon, run)
                                 : 0;
        for (uint32_t i = run * polygon->run_length; i < end; ++i) {
            const orb_vec2 a = polygon_corner(polygon, i);
            const orb_vec2 b = polygon_corner(polygon, i + 1);
            const int rise = (b.y > point.y) - (a.y > point.y);
            winding += rise != 0 && polygon_turn(a, b, point) * rise > 0 ? rise : 0;
        }
    }
    return winding;
}

// Gives the way from `point` to the nearest point of a side, and returns the square of its length.
static double polygon_to_side(const orb_polygon *polygon, uint32_t side, orb_vec2 point,
                              double *way) {
    const orb_vec2 a = polygon_corner(polygon, side);
    const orb_vec2 b = polygon_corner(polygon, side + 1);
    const double along[] = {(double)b.x - (double)a.x, (double)b.y - (double)a.y};
    way[0] = (double)a.x - (double)point.x;
    way[1] = (double)a.y - (double)point.y;
    const double length = along[0] * along[0] + along[1] * along[1];
    const double share =
        length > 0 ? double_clamp(-(way[0] * along[0] + way[1] * along[1]) / length, 0, 1) : 0;
    way[0] += share * along[0];
    way[1] += share * along[1];
    return way[0] * way[0] + way[1] * way[1];
}

static double polygon_run_gap(const orb_polygon *polygon, uint32_t run, orb_vec2 point) {
    const struct orb_run_bounds *bounds = &polygon->runs[run];
    const double x = (double)point.x - (double)float_clamp(point.x, bounds->low.x, bounds->high.x);
    const double y = (double)point.y - (double)float_clamp(point.y, bounds->low.y, bounds->high.y);
    return x * x + y * y;
}

// The square of the distance to the outline, and the way there.
static double polygon_nearest(const orb_polygon *polygon, orb_vec2 point, double *nearest) {
    double least = polygon_to_side(polygon, 0, point, nearest);
    uint32_t first = 0;
    for (uint32_t run = 1; run < polygon->run_count; ++run) {
        first = polygon_run_gap(polygon, run, point) < polygon_run_gap(polygon, first, point)
                    ? run
                    : first;
    }
    for (uint32_t tried = 0; tried < polygon->run_count; ++tried) {
        const uint32_t run = (first + tried) % polygon->run_count;
        const uint32_t end =
            polygon_run_gap(polygon, run, point) < least ? polygon_run_end(polygon, run) : 0;
        for (uint32_t i = run * polygon->run_length; i < end; ++i) {
            double way[2];
            const double squared = polygon_to_side(polygon, i, point, way);
            if (squared < least) {
                least = squared;
                nearest[0] = way[0];
                nearest[1] = way[1];
            }
        }
    }
    return least;
}

double orb_polygon_gap_squared(const orb_polygon *polygon, orb_vec2 point) {
    double way[2];
    return orb_polygon_winding(polygon, point) != 0 ? 0 : polygon_nearest(polygon, point, way);
}

// Moves toward a weighted mean of the nearest points on the sides that the point is behind. The
// weight falls to 0 at twice the distance of the nearest side.
static orb_vec2 polygon_toward_outline(const orb_polygon *polygon, orb_vec2 point, double gap,
                                       int direction) {
    double sum[] = {0, 0};
    double total = 0;
    for (uint32_t run = 0; run < polygon->run_count; ++run) {
        const uint32_t end = polygon_run_gap(polygon, run, point) < 4 * gap * gap
                                 ? polygon_run_end(polygon, run)
                                 : 0;
        for (uint32_t i = run * polygon->run_length; i < end; ++i) {
            double way[2];
            const double distance = sqrt(polygon_to_side(polygon, i, point, way));
            const orb_vec2 a = polygon_corner(polygon, i);
            const orb_vec2 b = polygon_corner(polygon, i + 1);
            const double behind = -direction * polygon_turn(a, b, point);
            const double near = double_max(2 - distance / gap, 0);
            const double weight =
                behind > 0 ? near * near * behind / (double)vec2_length(vec2_add_scaled(b, a, -1))
                           : 0;
            sum[0] += weight * way[0];
            sum[1] += weight * way[1];
            total += weight;
        }
    }
    return total > 0
               ? (orb_vec2){point.x + (float)(sum[0] / total), point.y + (float)(sum[1] / total)}
               : point;
}

orb_vec2 orb_polygon_bring_in(const orb_polygon *polygon, orb_vec2 point) {
    const int rounds = 10;
    int direction = 0;
    for (int round = 0; orb_polygon_winding(polygon, point) == 0; ++round) {
        double way[2];
        const double gap = sqrt(polygon_nearest(polygon, point, way));
        if (round == rounds || !(gap > 0)) {
            return (orb_vec2){point.x + (float)way[0], point.y + (float)way[1]};
        }
        direction = round == 0 ? orb_polygon_direction(polygon) : direction;
        point = polygon_toward_outline(polygon, point, gap, direction);
    }
    return point;
}
