// A 3x4 matrix. With a non-uniform scale, composing two orb_transforms can give a shear, which only
// a matrix can hold.
#ifndef ORB_MATH_AFFINE_H
#define ORB_MATH_AFFINE_H

#include "math/quat.h"

typedef struct orb_affine {
    orb_vec3 x, y, z, origin;
} orb_affine;

orb_affine orb_affine_from_transform(const orb_transform *transform);
// `inner`, then `outer`.
orb_affine orb_affine_mul(const orb_affine *outer, const orb_affine *inner);
// Applies the inverse of `affine` to `point`. False if there is no inverse, or on overflow.
bool orb_affine_solve(const orb_affine *affine, orb_vec3 point, orb_vec3 *local);
orb_mat4 orb_affine_matrix(const orb_affine *affine);

// Leaves its origin alone.
static inline void affine_set_axes(orb_affine *affine, orb_quat q, orb_vec3 scale) {
    const orb_vec3 x = {1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y + q.z * q.w),
                        2 * (q.x * q.z - q.y * q.w)};
    const orb_vec3 y = {2 * (q.x * q.y - q.z * q.w), 1 - 2 * (q.x * q.x + q.z * q.z),
                        2 * (q.y * q.z + q.x * q.w)};
    const orb_vec3 z = {2 * (q.x * q.z + q.y * q.w), 2 * (q.y * q.z - q.x * q.w),
                        1 - 2 * (q.x * q.x + q.y * q.y)};
    affine->x = vec3_scale(x, scale.x);
    affine->y = vec3_scale(y, scale.y);
    affine->z = vec3_scale(z, scale.z);
}

static inline orb_vec3 affine_direction(const orb_affine *affine, orb_vec3 v) {
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(affine->x, v.x), affine->y, v.y), affine->z,
                           v.z);
}

static inline orb_vec3 affine_point(const orb_affine *affine, orb_vec3 point) {
    return vec3_add(affine_direction(affine, point), affine->origin);
}

#endif
