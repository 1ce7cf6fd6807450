// Axis-aligned boxes.
#ifndef ORB_MATH_BOX_H
#define ORB_MATH_BOX_H

#include "math/vec3.h"

static inline bool box_is_zero(orb_box box) {
    return vec3_is_zero(box.min) && vec3_is_zero(box.max);
}

// Bits 0, 1 and 2 of `index` choose the maximum of x, y and z.
static inline orb_vec3 box_corner(orb_box box, unsigned index) {
    return (orb_vec3){index & 1U ? box.max.x : box.min.x, index & 2U ? box.max.y : box.min.y,
                      index & 4U ? box.max.z : box.min.z};
}

static inline orb_vec3 box_clamp(orb_box box, orb_vec3 p) {
    return (orb_vec3){float_clamp(p.x, box.min.x, box.max.x),
                      float_clamp(p.y, box.min.y, box.max.y),
                      float_clamp(p.z, box.min.z, box.max.z)};
}

static inline orb_box box_including(orb_box box, orb_vec3 p) {
    return (orb_box){
        {float_min(box.min.x, p.x), float_min(box.min.y, p.y), float_min(box.min.z, p.z)},
        {float_max(box.max.x, p.x), float_max(box.max.y, p.y), float_max(box.max.z, p.z)}};
}

// The same box, measured from `origin`.
static inline orb_box box_from(orb_box box, orb_vec3 origin) {
    return (orb_box){vec3_sub(box.min, origin), vec3_sub(box.max, origin)};
}

// The square of the distance to the box: 0 inside it.
static inline double box_gap_squared(orb_box box, orb_vec3 point) {
    double squared = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const double at = (double)vec3_part(point, axis);
        const double gap = at - double_clamp(at, (double)vec3_part(box.min, axis),
                                             (double)vec3_part(box.max, axis));
        squared += gap * gap;
    }
    return squared;
}

#endif
