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

// The rotation of a level camera that looks along `v`: a look-at matrix, and its quaternion.
static inline orb_quat formula_look(orb_vec3 v) {
    const float back = -1 / sqrtf(v.x * v.x + v.y * v.y + v.z * v.z);
    const orb_vec3 z = {v.x * back, v.y * back, v.z * back};
    const float flat = 1 / sqrtf(z.x * z.x + z.z * z.z);
    const orb_vec3 x = {z.z * flat, 0, -z.x * flat};
    const orb_vec3 y = {z.y * x.z, z.z * x.x - z.x * x.z, -z.y * x.x};
    // A level camera's largest part is w or y, so two of the usual four cases are enough.
    const bool by_w = z.z > 0;
    const float four_squared = by_w ? 1 + x.x + y.y + z.z : 1 - x.x + y.y - z.z;
    const float k = 0.5F / sqrtf(four_squared);
    return (orb_quat){k * (by_w ? y.z - z.y : y.x), k * (by_w ? z.x - x.z : four_squared),
                      k * (by_w ? -y.x : y.z + z.y), k * (by_w ? four_squared : z.x - x.z)};
}

static inline orb_quat formula_slerp(orb_quat a, orb_quat b, float t) {
    const float dot = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
    const float angle = acosf(fabsf(dot) < 0.99999994F ? fabsf(dot) : 0.99999994F);
    const float scale = 1 / sinf(angle);
    const float of_a = sinf((1 - t) * angle) * scale;
    const float of_b = sinf(t * angle) * copysignf(scale, dot);
    return (orb_quat){a.x * of_a + b.x * of_b, a.y * of_a + b.y * of_b, a.z * of_a + b.z * of_b,
                      a.w * of_a + b.w * of_b};
}

#endif
