// The textbook formulas, which two files compile with different flags. Each defines COSINE first.
#ifndef BENCH_BLEND_FORMULA_H
#define BENCH_BLEND_FORMULA_H

#include "rivals.h"

#include <math.h>

static inline orb_vec3 formula_sphere(orb_vec3 a, orb_vec3 b, orb_vec3 pivot, float t) {
    const orb_vec3 u = {a.x - pivot.x, a.y - pivot.y, a.z - pivot.z};
    const orb_vec3 v = {b.x - pivot.x, b.y - pivot.y, b.z - pivot.z};
    const float from = sqrtf(u.x * u.x + u.y * u.y + u.z * u.z);
    const float to = sqrtf(v.x * v.x + v.y * v.y + v.z * v.z);
    const float cosine = (u.x * v.x + u.y * v.y + u.z * v.z) / (from * to);
    const float limit = 0.99999994F;
    const float below = cosine < limit ? cosine : limit;
    const float angle = acosf(below > -limit ? below : -limit);
    const float radius = (from + (to - from) * t) / sinf(angle);
    const float of_u = sinf((1 - t) * angle) * radius / from;
    const float of_v = sinf(t * angle) * radius / to;
    return (orb_vec3){pivot.x + u.x * of_u + v.x * of_v, pivot.y + u.y * of_u + v.y * of_v,
                      pivot.z + u.z * of_u + v.z * of_v};
}

static inline orb_vec3 formula_cylinder(orb_vec3 a, orb_vec3 b, orb_vec3 pivot, float t) {
    const orb_vec2 u = {a.x - pivot.x, a.z - pivot.z};
    const orb_vec2 v = {b.x - pivot.x, b.z - pivot.z};
    const float from = sqrtf(u.x * u.x + u.y * u.y);
    const float radius = from + (sqrtf(v.x * v.x + v.y * v.y) - from) * t;
    const float start = atan2f(u.y, u.x);
    float sweep = atan2f(v.y, v.x) - start;
    sweep += sweep > ORB_PI ? -2 * ORB_PI : 0;
    sweep += sweep < -ORB_PI ? 2 * ORB_PI : 0;
    const float angle = start + sweep * t;
    return (orb_vec3){pivot.x + radius * COSINE(angle), a.y + (b.y - a.y) * t,
                      pivot.z + radius * sinf(angle)};
}

// Member by member, since gcc does not vectorise a copy of a whole struct.
static inline orb_vec3 formula_read(const orb_vec3 *v) { return (orb_vec3){v->x, v->y, v->z}; }

#ifdef __clang__
#define FORMULA_NO_OVERLAP
#else
#define FORMULA_NO_OVERLAP _Pragma("GCC ivdep")
#endif

#define FORMULA_LOOP(items, formula)                                                               \
    FORMULA_NO_OVERLAP for (size_t i = 0; i < (items).count; ++i) {                                \
        const orb_vec3 point = formula(formula_read(&(items).a[i]), formula_read(&(items).b[i]),   \
                                       formula_read(&(items).pivots[i]), (items).t[i]);            \
        (items).out[i].x = point.x;                                                                \
        (items).out[i].y = point.y;                                                                \
        (items).out[i].z = point.z;                                                                \
    }

static inline void formula_batch(blend_items items) {
    if (items.shape == ORB_BLEND_SPHERICAL) {
        FORMULA_LOOP(items, formula_sphere)
    } else {
        FORMULA_LOOP(items, formula_cylinder)
    }
}

#endif
