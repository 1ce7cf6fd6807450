// Vector arithmetic for the core. It is safe to inline here, because every includer gets strict.h's
// floating-point settings.
#ifndef ORB_MATH_VEC3_H
#define ORB_MATH_VEC3_H

#include "math/scalar.h"

static inline bool vec2_equal(orb_vec2 a, orb_vec2 b) { return a.x == b.x && a.y == b.y; }

static inline float vec2_part(orb_vec2 v, int axis) { return axis == 0 ? v.x : v.y; }

static inline float vec2_dot(orb_vec2 a, orb_vec2 b) { return a.x * b.x + a.y * b.y; }

static inline orb_vec2 vec2_add_scaled(orb_vec2 a, orb_vec2 b, float scale) {
    return (orb_vec2){a.x + b.x * scale, a.y + b.y * scale};
}

static inline orb_vec2 vec2_lerp(orb_vec2 a, orb_vec2 b, float t) {
    return (orb_vec2){float_lerp(a.x, b.x, t), float_lerp(a.y, b.y, t)};
}

// Axes 0, 1 and 2 are x, y and z.
static inline float vec3_part(orb_vec3 v, int axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

static inline void vec3_set_part(orb_vec3 *v, int axis, float part) {
    *(axis == 0 ? &v->x : axis == 1 ? &v->y : &v->z) = part;
}

// x86-64 passes x and y in one register. gcc fills it by two stores and a load, which stalls the
// processor at every call, unless it sees the pair as a vector.
static inline orb_vec3 vec3_of(float x, float y, float z) {
#if defined(__x86_64__) && defined(__GNUC__) && !defined(__clang__)
    const float __attribute__((vector_size(8))) pair = {x, y};
    orb_vec3 v = {.z = z};
    __builtin_memcpy(&v, &pair, sizeof pair);
    return v;
#else
    return (orb_vec3){x, y, z};
#endif
}

static inline orb_vec3 vec3_zero(void) { return (orb_vec3){0, 0, 0}; }

static inline orb_vec3 vec3_add(orb_vec3 a, orb_vec3 b) {
    return vec3_of(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline orb_vec3 vec3_sub(orb_vec3 a, orb_vec3 b) {
    return vec3_of(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline orb_vec3 vec3_negate(orb_vec3 v) { return vec3_of(-v.x, -v.y, -v.z); }

static inline orb_vec3 vec3_scale(orb_vec3 v, float factor) {
    return vec3_of(v.x * factor, v.y * factor, v.z * factor);
}

static inline orb_vec3 vec3_scale_double(orb_vec3 v, double factor) {
    return vec3_of((float)((double)v.x * factor), (float)((double)v.y * factor),
                   (float)((double)v.z * factor));
}

static inline orb_vec3 vec3_mul(orb_vec3 a, orb_vec3 b) {
    return vec3_of(a.x * b.x, a.y * b.y, a.z * b.z);
}

static inline orb_vec3 vec3_add_scaled(orb_vec3 base, orb_vec3 v, float factor) {
    return vec3_add(base, vec3_scale(v, factor));
}

static inline float vec3_dot(orb_vec3 a, orb_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static inline orb_vec3 vec3_cross(orb_vec3 a, orb_vec3 b) {
    return vec3_of(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

// In double, where no product of floats overflows or underflows.
static inline double vec3_dot_double(orb_vec3 a, orb_vec3 b) {
    return (double)a.x * (double)b.x + (double)a.y * (double)b.y + (double)a.z * (double)b.z;
}

float orb_vec3_distance(orb_vec3 a, orb_vec3 b);

static inline float vec2_length(orb_vec2 v) { return orb_vec3_length((orb_vec3){v.x, v.y, 0}); }

static inline bool vec3_equal(orb_vec3 a, orb_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool vec3_is_zero(orb_vec3 v) { return vec3_equal(v, vec3_zero()); }

// Zero times a finite number is zero, and times any other is NaN, so one comparison tests them all.
static inline float vec3_zero_if_finite(orb_vec3 v) { return 0 * v.x * v.y * v.z; }
static inline bool vec3_is_finite(orb_vec3 v) { return vec3_zero_if_finite(v) >= 0; }

static inline float vec3_largest_magnitude(orb_vec3 v) {
    return float_max(float_max(fabsf(v.x), fabsf(v.y)), fabsf(v.z));
}

// From 0 to pi, for any lengths. atan2 keeps its accuracy at both ends, where acos would not.
float orb_vec3_angle(orb_vec3 a, orb_vec3 b);

// The part of `v` at right angles to the unit vector `axis`.
orb_vec3 orb_vec3_reject(orb_vec3 v, orb_vec3 axis);

#endif
