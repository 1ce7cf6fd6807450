// Cameras around a pivot at the origin, and what they see.
#ifndef TESTS_BLEND_CAMERAS_H
#define TESTS_BLEND_CAMERAS_H

#include "support/check.h"

#include <orbital/blend.h>

static const orb_vec3 origin = {0, 0, 0};

// Faces the origin. Angles are in degrees.
static inline orb_pose orbit_camera(double yaw, double pitch, double roll, float distance,
                                    const orb_axes *axes) {
    const orb_quat rotation =
        orb_rotation_from_angles(yaw * acos(-1) / 180, degrees(pitch), degrees(roll), axes);
    return (orb_pose){orb_vec3_scale(orb_quat_rotate(rotation, axes->camera_forward), -distance),
                      rotation};
}

static inline orb_blend_def blend_def(orb_blend_shape shape, orb_rotation_mode rotation,
                                      orb_axes axes) {
    return (orb_blend_def){.shape = shape, .rotation = rotation, .axes = axes};
}

// The direction of the origin, in the camera's own frame.
static inline orb_vec3 origin_seen_by(orb_pose pose) {
    return orb_vec3_normalize(
        orb_quat_rotate(orb_quat_inverse(pose.rotation), orb_vec3_scale(pose.position, -1)));
}

// The sine of the slope of the picture's horizontal.
static inline float bank_of(orb_pose pose, const orb_axes *axes) {
    const orb_vec3 side = orb_vec3_cross(axes->camera_up, axes->camera_forward);
    return orb_vec3_dot(orb_quat_rotate(pose.rotation, side), axes->up);
}

#define assert_pose_near(actual, expected, distance, angle)                                        \
    do {                                                                                           \
        assert_vec3_near((actual).position, (expected).position, distance);                        \
        assert_rotation_near((actual).rotation, (expected).rotation, angle);                       \
    } while (0)

#endif
