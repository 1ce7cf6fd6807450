// Brute force in double, by a method that shares nothing with the caster's: the distance from a
// moving point to a triangle is convex in time, so a search finds its least, and then the contact.
#ifndef TESTS_MESH_REFERENCE_H
#define TESTS_MESH_REFERENCE_H

#include "support/check.h"

#include <orbital/mesh.h>

typedef struct point {
    double x, y, z;
} point;

static inline point widen(orb_vec3 v) { return (point){v.x, v.y, v.z}; }
static inline point minus(point a, point b) { return (point){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline double dot(point a, point b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double length(point v) { return sqrt(dot(v, v)); }

static inline point along(point from, point way, double t) {
    return (point){from.x + way.x * t, from.y + way.y * t, from.z + way.z * t};
}

static inline double gap_to_segment(point p, point a, point b) {
    const point edge = minus(b, a);
    const double t = dot(minus(p, a), edge) / dot(edge, edge);
    return length(minus(p, along(a, edge, t < 0 ? 0 : t > 1 ? 1 : t)));
}

static inline double gap_to_triangle(point p, const orb_vec3 corners[3]) {
    const point a = widen(corners[0]), b = widen(corners[1]), c = widen(corners[2]);
    const point e = minus(b, a), f = minus(c, a), d = minus(p, a);
    const double determinant = dot(e, e) * dot(f, f) - dot(e, f) * dot(e, f);
    const double u = (dot(d, e) * dot(f, f) - dot(d, f) * dot(e, f)) / determinant;
    const double v = (dot(d, f) * dot(e, e) - dot(d, e) * dot(e, f)) / determinant;
    if (u >= 0 && v >= 0 && u + v <= 1) {
        return length(minus(p, along(along(a, e, u), f, v)));
    }
    return fmin(gap_to_segment(p, a, b), fmin(gap_to_segment(p, b, c), gap_to_segment(p, c, a)));
}

static inline double first_contact(const orb_vec3 corners[3], point from, point way,
                                   double radius) {
    const double at_start = gap_to_triangle(from, corners);
    if (at_start <= radius) {
        return 0;
    }
    double low = 0, high = 1;
    for (int i = 0; i < 80; ++i) {
        const double early = low + (high - low) / 3, late = high - (high - low) / 3;
        const double early_gap = gap_to_triangle(along(from, way, early), corners);
        const double late_gap = gap_to_triangle(along(from, way, late), corners);
        if (fmin(early_gap, late_gap) - (high - low) * length(way) > radius) {
            return 1;
        }
        *(early_gap < late_gap ? &high : &low) = early_gap < late_gap ? late : early;
    }
    if (gap_to_triangle(along(from, way, high), corners) > radius) {
        return 1;
    }
    low = 0;
    for (int i = 0; i < 50; ++i) {
        const double middle = (low + high) / 2;
        *(gap_to_triangle(along(from, way, middle), corners) > radius ? &low : &high) = middle;
    }
    return high;
}

static inline double brute_force(const orb_vec3 *corners, size_t triangles, orb_vec3 from,
                                 orb_vec3 to, double radius) {
    const point way = minus(widen(to), widen(from));
    double first = 1;
    for (size_t i = 0; i < triangles; ++i) {
        // A search cannot land on a gap of exactly 0, so a ray is a very thin sphere.
        first = fmin(first, first_contact(&corners[3 * i], widen(from), way,
                                          fmax(radius, 1e-11 * length(way))));
    }
    return first;
}

static inline orb_mesh *mesh_of(const orb_vec3 *corners, size_t triangles) {
    const orb_mesh_def def = {.vertices = corners, .vertex_count = 3 * triangles};
    orb_mesh *mesh;
    assert_ok(orb_mesh_create(&def, &mesh, NULL));
    return mesh;
}

// Triangles up to `size` across, in a cube that reaches `extent` from the origin.
static inline void scatter(random_state *random, orb_vec3 *corners, size_t triangles, float extent,
                           float size) {
    for (size_t i = 0; i < triangles; ++i) {
        const orb_vec3 center = random_point(random, extent);
        for (size_t k = 0; k < 3; ++k) {
            corners[3 * i + k] = orb_vec3_add(center, random_point(random, size / 2));
        }
    }
}

#endif
