#include "math/quat.h"

orb_vec3 orb_vec3_add(orb_vec3 a, orb_vec3 b) { return vec3_add(a, b); }
orb_vec3 orb_vec3_sub(orb_vec3 a, orb_vec3 b) { return vec3_sub(a, b); }
orb_vec3 orb_vec3_scale(orb_vec3 v, float factor) { return vec3_scale(v, factor); }
float orb_vec3_dot(orb_vec3 a, orb_vec3 b) { return vec3_dot(a, b); }
orb_vec3 orb_vec3_cross(orb_vec3 a, orb_vec3 b) { return vec3_cross(a, b); }
float orb_vec3_length(orb_vec3 v) { return vec3_length(v); }
orb_vec3 orb_vec3_normalize(orb_vec3 v) { return vec3_normalize(v); }
orb_vec3 orb_vec3_lerp(orb_vec3 a, orb_vec3 b, float t) { return vec3_lerp(a, b, t); }

orb_vec3 orb_vec3_perpendicular(orb_vec3 v) {
    return vec3_normalize(fabsf(v.x) > fabsf(v.z) ? (orb_vec3){-v.y, v.x, 0}
                                                  : (orb_vec3){0, -v.z, v.y});
}
