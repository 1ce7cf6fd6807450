#include "math/quat.h"

orb_vec3 orb_vec3_add(orb_vec3 a, orb_vec3 b) { return vec3_add(a, b); }
orb_vec3 orb_vec3_sub(orb_vec3 a, orb_vec3 b) { return vec3_sub(a, b); }
orb_vec3 orb_vec3_scale(orb_vec3 v, float factor) { return vec3_scale(v, factor); }
float orb_vec3_dot(orb_vec3 a, orb_vec3 b) { return vec3_dot(a, b); }
orb_vec3 orb_vec3_cross(orb_vec3 a, orb_vec3 b) { return vec3_cross(a, b); }

float orb_vec3_length(orb_vec3 v) { return (float)sqrt(vec3_dot_double(v, v)); }

orb_vec3 orb_vec3_normalize(orb_vec3 v) {
    const double squared = vec3_dot_double(v, v);
    return squared == 0 ? v : vec3_scale_double(v, 1 / sqrt(squared));
}

orb_vec3 orb_vec3_lerp(orb_vec3 a, orb_vec3 b, float t) {
    return vec3_of(float_lerp(a.x, b.x, t), float_lerp(a.y, b.y, t), float_lerp(a.z, b.z, t));
}

orb_vec3 orb_vec3_perpendicular(orb_vec3 v) {
    return orb_vec3_normalize(fabsf(v.x) > fabsf(v.z) ? (orb_vec3){-v.y, v.x, 0}
                                                      : (orb_vec3){0, -v.z, v.y});
}

float orb_vec3_distance(orb_vec3 a, orb_vec3 b) { return orb_vec3_length(vec3_sub(a, b)); }

float orb_vec3_angle(orb_vec3 a, orb_vec3 b) {
    a = orb_vec3_normalize(a);
    b = orb_vec3_normalize(b);
    return orb_atan2(orb_vec3_length(vec3_cross(a, b)), vec3_dot(a, b));
}

orb_vec3 orb_vec3_reject(orb_vec3 v, orb_vec3 axis) {
    return vec3_add_scaled(v, axis, -vec3_dot(v, axis));
}
