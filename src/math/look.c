// Rotations of cameras, from a direction or from angles.
#include "math/axes.h"

#include <string.h>

// Nearer to the vertical than this, a unit vector's heading is rounding error.
static const float look_vertical = 4 * FLT_EPSILON;

static orb_vec3 weighted_sum(orb_vec3 a, float of_a, orb_vec3 b, float of_b, orb_vec3 c,
                             float of_c) {
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(a, of_a), b, of_b), c, of_c);
}

// This takes pointers for speed. To pass a vector by value, gcc writes two floats and
// reads them back as one, which stalls an x86 for as long as the arithmetic takes.
static orb_quat look_along(const orb_vec3 *forward_at, const orb_vec3 *up_at,
                           const orb_axes *axes) {
    const orb_vec3 forward = *forward_at;
    const orb_vec3 up = *up_at;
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
    const orb_vec3 forward = vec3_normalize(direction);
    orb_vec3 side = vec3_cross(forward, axes->up);
    if (vec3_dot(side, side) <= look_vertical * look_vertical) {
        side = vec3_reject(fallback_right, forward);
        if (vec3_dot(side, side) <= look_vertical * look_vertical) {
            side = axes->right;
        }
        side = vec3_scale(side, axes_handedness(axes));
    }
    const orb_vec3 up = vec3_normalize(vec3_cross(side, forward));
    return look_along(&forward, &up, axes);
}

orb_quat orb_camera_rotation(orb_vec3 forward, orb_vec3 up, const orb_axes *axes) {
    return look_along(&forward, &up, axes);
}

// Whether a camera that is not rotated faces forward, upright. Of the presets, only Blender's does
// not.
static bool look_rests_unturned(const orb_axes *axes) {
    return memcmp(&axes->camera_up, &axes->up, sizeof axes->up) == 0 &&
           memcmp(&axes->camera_forward, &axes->forward, sizeof axes->forward) == 0;
}

// Makes a turn away from the world's forward into a camera's rotation.
static inline orb_quat look_turned_by(orb_quat turn, const orb_axes *axes) {
    const orb_quat q = look_rests_unturned(axes)
                           ? turn
                           : quat_mul(turn, look_along(&axes->forward, &axes->up, axes));
    // Axes may be a little off unit length. One round of Newton's method makes up for that.
    const float unit = 1.5F - 0.5F * quat_dot(q, q);
    return (orb_quat){q.x * unit, q.y * unit, q.z * unit, q.w * unit};
}

// `yaw` and `pitch` are of half of each angle. `scale` brings their products to unit length.
static inline orb_quat look_pitched_and_yawed(orb_sine_cosine yaw, orb_sine_cosine pitch,
                                              double scale, const orb_axes *axes) {
    const double handed = (double)axes_handedness(axes) * scale;
    const orb_vec3 v = weighted_sum(axes->up, (float)(yaw.sine * pitch.cosine * handed),
                                    axes->right, (float)(-yaw.cosine * pitch.sine * handed),
                                    axes->forward, (float)(-yaw.sine * pitch.sine * handed));
    return (orb_quat){v.x, v.y, v.z, (float)(yaw.cosine * pitch.cosine * scale)};
}

// A level rotation, as a pitch and then a yaw. A quaternion holds half of each angle, and half of
// the angle of (x, y) is that of (x + length, y). This is a quarter quicker than
// orb_level_rotation, whose three square roots wait for each other, but straight up or down it can
// only give yaw 0.
static orb_quat look_by_half_angles(const orb_vec3 *direction, const orb_axes *axes) {
    const double left = -vec3_dot_double(*direction, axes->right);
    const double ahead = vec3_dot_double(*direction, axes->forward);
    const double down = -vec3_dot_double(*direction, axes->up);
    const double across_squared = left * left + ahead * ahead;
    const double across = sqrt(across_squared);
    const double length = sqrt(across_squared + down * down);
    // Behind, the sum would cancel; the same ratio is then had from the difference.
    orb_sine_cosine yaw = ahead >= 0 ? (orb_sine_cosine){left, across + ahead}
                                     : (orb_sine_cosine){across - ahead, left};
    if (across <= (double)look_vertical * length) {
        yaw = (orb_sine_cosine){0, 1};
    }
    const orb_sine_cosine pitch = {down, length + across};
    const double scale = 1 / sqrt((yaw.sine * yaw.sine + yaw.cosine * yaw.cosine) *
                                  (pitch.sine * pitch.sine + pitch.cosine * pitch.cosine));
    return look_turned_by(look_pitched_and_yawed(yaw, pitch, scale, axes), axes);
}

orb_status orb_look_rotation(orb_vec3 eye, orb_vec3 target, const orb_axes *axes,
                             orb_quat *rotation) {
    const orb_status status = axes ? orb_axes_check(axes) : ORB_OK;
    if (status != ORB_OK) {
        return status;
    }
    const orb_vec3 direction = vec3_sub(target, eye);
    if (!vec3_is_finite(direction)) {
        return ORB_ERROR_NOT_FINITE;
    }
    if (vec3_is_zero(direction)) {
        return ORB_ERROR_DEGENERATE;
    }
    axes = orb_axes_or_default(axes);
    *rotation = look_by_half_angles(&direction, axes);
    return ORB_OK;
}

orb_quat orb_rotation_from_angles(double yaw, float pitch, float roll, const orb_axes *axes) {
    axes = orb_axes_or_default(axes);
    orb_quat turn = look_pitched_and_yawed(orb_sincos_double(yaw / 2),
                                           orb_sincos_double((double)pitch / 2), 1, axes);
    if (roll != 0) {
        const double tip = -(double)axes_handedness(axes) * (double)roll;
        turn = quat_mul(turn, orb_quat_about(axes->forward, tip));
    }
    return look_turned_by(turn, axes);
}

float orb_rotation_yaw(orb_quat rotation, const orb_axes *axes) {
    // Steeper than this, the picture's up tells the heading better than its forward does.
    const float steep = 0.9999F;
    axes = orb_axes_or_default(axes);
    orb_vec3 ahead = quat_rotate(rotation, axes->camera_forward);
    const float rise = vec3_dot(ahead, axes->up);
    if (fabsf(rise) > steep) {
        ahead = vec3_scale(quat_rotate(rotation, axes->camera_up), -rise);
    }
    return orb_atan2(-vec3_dot(ahead, axes->right), vec3_dot(ahead, axes->forward));
}
