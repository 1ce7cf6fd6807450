// What the core derives from a set of axes.
#ifndef ORB_MATH_AXES_H
#define ORB_MATH_AXES_H

#include "math/quat.h"

#include <orbital/axes.h>

// clang-format off
#define ORB_GLTF_AXES {{1, 0, 0}, {0, 1, 0}, {0, 0, -1}, {0, 1, 0}, {0, 0, -1}}
// clang-format on

// 1 for a right-handed world, -1 for a left-handed one.
float orb_axes_handedness(const orb_axes *axes);

// The axis about which a counter-clockwise turn, by the usual cross product, increases yaw.
orb_vec3 orb_axes_yaw_axis(const orb_axes *axes);

// The picture's right, in a camera's local space.
orb_vec3 orb_axes_camera_right(const orb_axes *axes);

// A vector's parts along the world's axes. In double, no square of them overflows or underflows.
typedef struct orb_axes_parts {
    double right, up, forward;
} orb_axes_parts;

static inline orb_axes_parts axes_split(orb_vec3 v, const orb_axes *axes) {
    return (orb_axes_parts){vec3_dot_double(v, axes->right), vec3_dot_double(v, axes->up),
                            vec3_dot_double(v, axes->forward)};
}

// `axes`, or glTF's when it is null.
const orb_axes *orb_axes_or_default(const orb_axes *axes);

// The axes after the smallest rotation that gives them this up, of any length. Zero leaves them as
// they are.
orb_axes orb_axes_tipped(const orb_axes *axes, orb_vec3 up);

// The rotation of a camera whose forward and up are these orthonormal vectors.
orb_quat orb_camera_rotation(orb_vec3 forward, orb_vec3 up, const orb_axes *axes);

// The rotation of a camera that faces along `direction`, which is finite and not zero, level with
// `axes->up`. Where the two are parallel, the picture's right stays as near as it can to
// `fallback_right`.
orb_quat orb_level_rotation(orb_vec3 direction, orb_vec3 fallback_right, const orb_axes *axes);

#endif
