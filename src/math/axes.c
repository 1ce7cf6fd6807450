#include "math/axes.h"

static const orb_axes axes_presets[] = {
    [ORB_AXES_GLTF] = ORB_GLTF_AXES,
    [ORB_AXES_UNITY] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 1, 0}, {0, 0, 1}},
    [ORB_AXES_UNREAL] = {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}, {0, 0, 1}, {1, 0, 0}},
    [ORB_AXES_O3DE] = {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}, {0, 0, 1}, {0, 1, 0}},
    [ORB_AXES_BLENDER] = {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}, {0, 1, 0}, {0, 0, -1}},
};

const orb_enum *orb_axes_preset_enum(void) {
    static const orb_enum_item items[] = {
        {ORB_AXES_GLTF, "gltf", "glTF"},          {ORB_AXES_UNITY, "unity", "Unity"},
        {ORB_AXES_UNREAL, "unreal", "Unreal"},    {ORB_AXES_O3DE, "o3de", "O3DE"},
        {ORB_AXES_BLENDER, "blender", "Blender"},
    };
    static const orb_enum type = {"axes", items, ORB_COUNT(items)};
    return &type;
}

orb_axes orb_axes_gltf(void) { return axes_presets[ORB_AXES_GLTF]; }
orb_axes orb_axes_unity(void) { return axes_presets[ORB_AXES_UNITY]; }
orb_axes orb_axes_unreal(void) { return axes_presets[ORB_AXES_UNREAL]; }
orb_axes orb_axes_o3de(void) { return axes_presets[ORB_AXES_O3DE]; }
orb_axes orb_axes_blender(void) { return axes_presets[ORB_AXES_BLENDER]; }

orb_axes orb_axes_from_preset(orb_axes_preset preset) {
    return axes_presets[(size_t)preset < ORB_COUNT(axes_presets) ? preset : ORB_AXES_GLTF];
}

const orb_axes *orb_axes_or_default(const orb_axes *axes) {
    return axes ? axes : &axes_presets[ORB_AXES_GLTF];
}

// Loose enough for axes typed with four decimals. NaN fails.
static bool dot_is(orb_vec3 a, orb_vec3 b, float expected) {
    const float tolerance = 1e-4F;
    return fabsf(vec3_dot(a, b) - expected) <= tolerance * (1 + expected);
}

orb_status orb_axes_check(const orb_axes *axes) {
    const orb_vec3 right = axes->right;
    const orb_vec3 up = axes->up;
    const orb_vec3 forward = axes->forward;
    if (dot_is(right, right, 1) && dot_is(up, up, 1) && dot_is(forward, forward, 1) &&
        dot_is(right, up, 0) && dot_is(up, forward, 0) && dot_is(forward, right, 0) &&
        dot_is(axes->camera_up, axes->camera_up, 1) &&
        dot_is(axes->camera_forward, axes->camera_forward, 1) &&
        dot_is(axes->camera_up, axes->camera_forward, 0)) {
        return ORB_OK;
    }
    const bool finite = vec3_is_finite(right) && vec3_is_finite(up) && vec3_is_finite(forward) &&
                        vec3_is_finite(axes->camera_up) && vec3_is_finite(axes->camera_forward);
    return finite ? ORB_ERROR_DEGENERATE : ORB_ERROR_NOT_FINITE;
}

orb_vec3 orb_axes_convert_point(orb_vec3 point, const orb_axes *from, const orb_axes *to) {
    orb_vec3 converted = vec3_scale(to->right, vec3_dot(point, from->right));
    converted = vec3_add_scaled(converted, to->up, vec3_dot(point, from->up));
    return vec3_add_scaled(converted, to->forward, vec3_dot(point, from->forward));
}

orb_quat orb_axes_convert_rotation(orb_quat rotation, const orb_axes *from, const orb_axes *to) {
    const orb_pose turned = orb_axes_convert_pose((orb_pose){vec3_zero(), rotation}, from, to);
    const orb_pose upright =
        orb_axes_convert_pose((orb_pose){vec3_zero(), quat_identity()}, from, to);
    return orb_quat_mul(turned.rotation, quat_inverse(upright.rotation));
}

orb_pose orb_axes_convert_pose(orb_pose pose, const orb_axes *from, const orb_axes *to) {
    const orb_vec3 forward = orb_quat_rotate(pose.rotation, from->camera_forward);
    const orb_vec3 up = orb_quat_rotate(pose.rotation, from->camera_up);
    return (orb_pose){orb_axes_convert_point(pose.position, from, to),
                      orb_camera_rotation(orb_axes_convert_point(forward, from, to),
                                          orb_axes_convert_point(up, from, to), to)};
}

orb_axes orb_axes_tipped(const orb_axes *axes, orb_vec3 up) {
    orb_axes tipped = *axes;
    if (!vec3_is_zero(up) && !vec3_equal(up, axes->up)) {
        tipped.up = orb_vec3_normalize(up);
        const orb_quat tilt = orb_quat_between(axes->up, tipped.up, axes->right);
        tipped.right = orb_quat_rotate(tilt, axes->right);
        tipped.forward = orb_quat_rotate(tilt, axes->forward);
    }
    return tipped;
}

float orb_axes_handedness(const orb_axes *axes) {
    return vec3_dot(vec3_cross(axes->forward, axes->up), axes->right) < 0 ? -1.0F : 1.0F;
}

orb_vec3 orb_axes_yaw_axis(const orb_axes *axes) {
    return vec3_scale(axes->up, orb_axes_handedness(axes));
}

orb_vec3 orb_axes_camera_right(const orb_axes *axes) {
    return vec3_scale(vec3_cross(axes->camera_forward, axes->camera_up), orb_axes_handedness(axes));
}
