#include "math/affine.h"

orb_transform orb_transform_identity(void) {
    return (orb_transform){vec3_zero(), quat_identity(), {1, 1, 1}};
}

orb_vec3 orb_transform_point(orb_transform transform, orb_vec3 point) {
    return vec3_add(orb_quat_rotate(transform.rotation, vec3_mul(point, transform.scale)),
                    transform.position);
}

orb_mat4 orb_transform_matrix(orb_transform transform) {
    const orb_affine affine = orb_affine_from_transform(&transform);
    return orb_affine_matrix(&affine);
}

orb_affine orb_affine_from_transform(const orb_transform *transform) {
    orb_affine affine = {.origin = transform->position};
    affine_set_axes(&affine, transform->rotation, transform->scale);
    return affine;
}

orb_affine orb_affine_mul(const orb_affine *outer, const orb_affine *inner) {
    return (orb_affine){affine_direction(outer, inner->x), affine_direction(outer, inner->y),
                        affine_direction(outer, inner->z), affine_point(outer, inner->origin)};
}

static double triple_product(orb_vec3 a, orb_vec3 b, orb_vec3 c) {
    return (double)a.x * ((double)b.y * (double)c.z - (double)b.z * (double)c.y) +
           (double)a.y * ((double)b.z * (double)c.x - (double)b.x * (double)c.z) +
           (double)a.z * ((double)b.x * (double)c.y - (double)b.y * (double)c.x);
}

bool orb_affine_solve(const orb_affine *affine, orb_vec3 point, orb_vec3 *local) {
    const orb_vec3 x = affine->x;
    const orb_vec3 y = affine->y;
    const orb_vec3 z = affine->z;
    const double volume = triple_product(x, y, z);
    // Under an ancestor with a zero scale, the determinant is rounding error, not exactly zero.
    const double flat = 8 * (double)FLT_EPSILON;
    const double box_squared =
        vec3_dot_double(x, x) * vec3_dot_double(y, y) * vec3_dot_double(z, z);
    if (!(volume * volume > flat * flat * box_squared)) {
        return false;
    }
    const orb_vec3 offset = vec3_sub(point, affine->origin);
    const orb_vec3 solution = {(float)(triple_product(offset, y, z) / volume),
                               (float)(triple_product(x, offset, z) / volume),
                               (float)(triple_product(x, y, offset) / volume)};
    if (!vec3_is_finite(solution)) {
        return false;
    }
    *local = solution;
    return true;
}

orb_mat4 orb_affine_matrix(const orb_affine *affine) {
    return (orb_mat4){{affine->x.x, affine->x.y, affine->x.z, 0, affine->y.x, affine->y.y,
                       affine->y.z, 0, affine->z.x, affine->z.y, affine->z.z, 0, affine->origin.x,
                       affine->origin.y, affine->origin.z, 1}};
}
