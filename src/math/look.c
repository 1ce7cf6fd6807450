// Rotations of cameras, from a direction or from angles.
#include "math/axes.h"

#include <string.h>

// Nearer to the vertical than this, a unit vector's heading is rounding error.
static const float look_vertical = 4 * FLT_EPSILON;

static orb_vec3 weighted_sum(orb_vec3 a, float of_a, orb_vec3 b, float of_b, orb_vec3 c,
                             float of_c) {
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(a, of_a), b, of_b), c, of_c);
}

orb_quat orb_camera_rotation(orb_vec3 forward, orb_vec3 up, const orb_axes *axes) {
    // The matrix that takes the camera's own forward, up and their cross product to the world's.
    const orb_vec3 side = vec3_cross(forward, up);
    const orb_vec3 own_forward = axes->camera_forward;
    const orb_vec3 own_up = axes->camera_up;
    const orb_vec3 own_side = vec3_cross(own_forward, own_up);
    return orb_quat_from_columns(
        weighted_sum(forward, own_forward.x, up, own_up.x, side, own_side.x),
        weighted_sum(forward, own_forward.y, up, own_up.y, side, own_side.y),
        weighted_sum(forward, own_forward.z, up, own_up.z, side, own_side.z));
}

orb_quat orb_level_rotation(orb_vec3 direction, orb_vec3 fallback_right, const orb_axes *axes) {
    const orb_vec3 forward = orb_vec3_normalize(direction);
    orb_vec3 side = vec3_cross(forward, axes->up);
    if (vec3_dot(side, side) <= look_vertical * look_vertical) {
        side = orb_vec3_reject(fallback_right, forward);
        if (vec3_dot(side, side) <= look_vertical * look_vertical) {
            side = axes->right;
        }
        side = vec3_scale(side, orb_axes_handedness(axes));
    }
    const orb_vec3 up = orb_vec3_normalize(vec3_cross(side, forward));
    return orb_camera_rotation(forward, up, axes);
}

// glTF's axes are by far the commonest, and need no checks and no products with their 0s and 1s. In
// what follows, null stands for them.
static const orb_axes *look_null_if_gltf(const orb_axes *axes) {
    static const orb_axes gltf = ORB_GLTF_AXES;
    return axes && memcmp(axes, &gltf, sizeof gltf) != 0 ? axes : NULL;
}

// Converts a camera's rotation `q` from glTF's axes to `axes`.
static orb_quat look_in_axes(const orb_quat *q, const orb_axes *axes) {
    const float handed = orb_axes_handedness(axes);
    const orb_vec3 v = weighted_sum(axes->up, q->y * handed, axes->right, q->x * handed,
                                    axes->forward, -q->z * handed);
    const orb_quat turn = {v.x, v.y, v.z, q->w};
    // Of the presets, only Blender's has a camera that does not face forward when unrotated.
    const bool rests_facing_forward =
        vec3_equal(axes->camera_up, axes->up) && vec3_equal(axes->camera_forward, axes->forward);
    const orb_quat rotation =
        rests_facing_forward
            ? turn
            : orb_quat_mul(turn, orb_camera_rotation(axes->forward, axes->up, axes));
    // Axes may be a little off unit length.
    return orb_quat_ensure_unit(rotation);
}

// Under glTF's axes. `yaw` and `pitch` hold the sine and cosine of each half angle, not normalised;
// `scale` brings their products to unit length.
static inline orb_quat look_pitched_and_yawed(orb_sine_cosine yaw, orb_sine_cosine pitch,
                                              double scale) {
    return (orb_quat){
        (float)(-yaw.cosine * pitch.sine * scale), (float)(yaw.sine * pitch.cosine * scale),
        (float)(yaw.sine * pitch.sine * scale), (float)(yaw.cosine * pitch.cosine * scale)};
}

// A level rotation, as a pitch and then a yaw. A quaternion needs half angles, and the vector (x +
// length, y) has half the angle of (x, y). This is quicker than orb_level_rotation, whose three
// square roots depend on each other, but straight up or down it can only give yaw 0.
static inline orb_quat look_by_half_angles(orb_axes_parts direction) {
    const double left = -direction.right;
    const double ahead = direction.forward;
    const double down = -direction.up;
    const double across_squared = left * left + ahead * ahead;
    const double across = sqrt(across_squared);
    const double length = sqrt(across_squared + down * down);
    // For a target behind, across + ahead would cancel, so use the equivalent form with a
    // difference.
    orb_sine_cosine yaw = ahead >= 0 ? (orb_sine_cosine){left, across + ahead}
                                     : (orb_sine_cosine){across - ahead, left};
    if (across <= (double)look_vertical * length) {
        yaw = (orb_sine_cosine){0, 1};
    }
    const orb_sine_cosine pitch = {down, length + across};
    const double scale = 1 / sqrt((yaw.sine * yaw.sine + yaw.cosine * yaw.cosine) *
                                  (pitch.sine * pitch.sine + pitch.cosine * pitch.cosine));
    return look_pitched_and_yawed(yaw, pitch, scale);
}

orb_status orb_look_rotation(orb_vec3 eye, orb_vec3 target, const orb_axes *axes,
                             orb_quat *rotation) {
    const orb_vec3 direction = vec3_sub(target, eye);
    axes = look_null_if_gltf(axes);
    const orb_status status = axes ? orb_axes_check(axes) : ORB_OK;
    if (status != ORB_OK) {
        return status;
    }
    if (!vec3_is_finite(direction)) {
        return ORB_ERROR_NOT_FINITE;
    }
    if (vec3_is_zero(direction)) {
        return ORB_ERROR_DEGENERATE;
    }
    *rotation = look_by_half_angles(
        axes ? axes_split(direction, axes)
             : (orb_axes_parts){(double)direction.x, (double)direction.y, -(double)direction.z});
    if (axes) {
        *rotation = look_in_axes(rotation, axes);
    }
    return ORB_OK;
}

orb_quat orb_rotation_from_angles(double yaw, float pitch, float roll, const orb_axes *axes) {
    orb_quat q =
        look_pitched_and_yawed(orb_sincos_double(yaw / 2), orb_sincos_double((double)pitch / 2), 1);
    if (roll != 0) {
        q = orb_quat_ensure_unit(
            orb_quat_mul(q, orb_quat_about((orb_vec3){0, 0, 1}, (double)roll)));
    }
    axes = look_null_if_gltf(axes);
    return axes ? look_in_axes(&q, axes) : q;
}

float orb_rotation_yaw(orb_quat rotation, const orb_axes *axes) {
    // Steeper than this, the picture's up tells the heading better than its forward does.
    const float steep = 0.9999F;
    axes = orb_axes_or_default(axes);
    orb_vec3 ahead = orb_quat_rotate(rotation, axes->camera_forward);
    const float rise = vec3_dot(ahead, axes->up);
    if (fabsf(rise) > steep) {
        ahead = vec3_scale(orb_quat_rotate(rotation, axes->camera_up), -rise);
    }
    return orb_atan2(-vec3_dot(ahead, axes->right), vec3_dot(ahead, axes->forward));
}
