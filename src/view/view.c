#include "view/view.h"
#include "math/axes.h"
#include "view/lens.h"

orb_view orb_view_defaults(void) {
    return (orb_view){.pose = {vec3_zero(), quat_identity()}, .lens = orb_lens_defaults()};
}

const orb_table *orb_pivot_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_pivot, point, VEC3), ORB_FIXED(LENGTH, ORB_FLAG_POINT)},
        {ORB_MEMBER(orb_pivot, valid, BOOL)},
    };
    static const orb_table table = {ORB_TABLE("pivot", orb_pivot, fields)};
    return &table;
}

ORB_DEFAULTS_WRITER(view, orb_view)

const orb_table *orb_view_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_view, pose, STRUCT), .table = orb_pose_table},
        {ORB_MEMBER(orb_view, lens, STRUCT), .table = orb_lens_table},
        {ORB_MEMBER(orb_view, pivot, STRUCT), .table = orb_pivot_table},
    };
    static const orb_table table = {ORB_TABLE("view", orb_view, fields),
                                    .defaults = write_view_defaults};
    return &table;
}

// The picture's directions, in the world.
typedef struct picture_axes {
    orb_vec3 right, up, forward;
} picture_axes;

static picture_axes picture_axes_of(const orb_view *view, const orb_axes *axes) {
    axes = orb_axes_or_default(axes);
    const orb_quat rotation = view->pose.rotation;
    return (picture_axes){orb_quat_rotate(rotation, orb_axes_camera_right(axes)),
                          orb_quat_rotate(rotation, axes->camera_up),
                          orb_quat_rotate(rotation, axes->camera_forward)};
}

orb_sight orb_view_sight(const orb_view *view, const orb_axes *axes) {
    const picture_axes picture = picture_axes_of(view, axes);
    const orb_vec3 eye = view->pose.position;
    const float distance = view->pivot.valid ? orb_vec3_distance(eye, view->pivot.point) : 0;
    return (orb_sight){eye, vec3_add_scaled(eye, picture.forward, distance > 0 ? distance : 1),
                       picture.up};
}

orb_mat4 orb_view_matrix(const orb_view *view, const orb_axes *axes) {
    const picture_axes picture = picture_axes_of(view, axes);
    const orb_vec3 x = picture.right;
    const orb_vec3 y = picture.up;
    const orb_vec3 z = vec3_scale(picture.forward, -orb_axes_handedness(orb_axes_or_default(axes)));
    const orb_vec3 back = vec3_negate(view->pose.position);
    return (orb_mat4){{x.x, y.x, z.x, 0, x.y, y.y, z.y, 0, x.z, y.z, z.z, 0,
                       (float)vec3_dot_double(x, back), (float)vec3_dot_double(y, back),
                       (float)vec3_dot_double(z, back), 1}};
}

orb_status orb_projection_matrix(const orb_lens *lens, orb_depth_range range, const orb_axes *axes,
                                 orb_mat4 *matrix) {
    static const struct {
        double at_near, at_far;
    } depths[] = {[ORB_DEPTH_MINUS_ONE_TO_ONE] = {-1, 1},
                  [ORB_DEPTH_ZERO_TO_ONE] = {0, 1},
                  [ORB_DEPTH_REVERSED] = {1, 0}};
    const orb_status status = orb_lens_check(lens);
    if (status != ORB_OK || (size_t)range >= ORB_COUNT(depths)) {
        return status != ORB_OK ? status : ORB_ERROR_OUT_OF_RANGE;
    }
    // w grows as the picture's height does, scaled so that it is the depth under perspective and 1
    // under an orthographic lens.
    const orb_lens_spread spread = orb_lens_get_spread(lens);
    const double scale = 1 / ((double)spread.slope + (double)spread.base);
    const double w_slope = (double)spread.slope * scale;
    const double w_base = (double)spread.base * scale;

    // Clip depth is the line through its values at the two planes.
    const double nearest = (double)lens->near_clip;
    const double furthest = (double)lens->far_clip;
    const double at_near = depths[range].at_near * (w_slope * nearest + w_base);
    const double z_slope = double_is_finite(furthest)
                               ? (depths[range].at_far * (w_slope * furthest + w_base) - at_near) /
                                     (furthest - nearest)
                               : depths[range].at_far * w_slope;

    const double ahead = -(double)orb_axes_handedness(orb_axes_or_default(axes));
    const orb_mat4 result = {{[0] = (float)(scale / (double)lens->aspect),
                              [5] = (float)scale,
                              [8] = (float)(0 - (double)lens->shift.x * w_slope * ahead),
                              [9] = (float)(0 - (double)lens->shift.y * w_slope * ahead),
                              [10] = (float)(z_slope * ahead),
                              [11] = (float)(w_slope * ahead),
                              [12] = (float)(0 - (double)lens->shift.x * w_base),
                              [13] = (float)(0 - (double)lens->shift.y * w_base),
                              [14] = (float)(at_near - z_slope * nearest),
                              [15] = (float)w_base}};
    for (size_t i = 0; i < ORB_COUNT(result.m); ++i) {
        if (!float_is_finite(result.m[i])) {
            return ORB_ERROR_NOT_FINITE;
        }
    }
    *matrix = result;
    return ORB_OK;
}

orb_status orb_view_to_screen(const orb_view *view, orb_vec3 point, const orb_axes *axes,
                              orb_vec2 *screen, float *depth) {
    const picture_axes picture = picture_axes_of(view, axes);
    const orb_vec3 offset = vec3_sub(point, view->pose.position);
    const float ahead = vec3_dot(offset, picture.forward);
    const float half_height = orb_lens_half_height(&view->lens, ahead);
    if (half_height <= 0 && float_is_finite(ahead)) {
        return ORB_ERROR_DEGENERATE;
    }
    const orb_vec3 result = {
        vec3_dot(offset, picture.right) / (half_height * view->lens.aspect) - view->lens.shift.x,
        vec3_dot(offset, picture.up) / half_height - view->lens.shift.y, ahead};
    if (!vec3_is_finite(result)) {
        return ORB_ERROR_NOT_FINITE;
    }
    *screen = (orb_vec2){result.x, result.y};
    if (depth) {
        *depth = ahead;
    }
    return ORB_OK;
}

orb_vec3 orb_view_from_screen(const orb_view *view, orb_vec2 screen, float depth,
                              const orb_axes *axes) {
    const picture_axes picture = picture_axes_of(view, axes);
    const float half_height = orb_lens_half_height(&view->lens, depth);
    screen = (orb_vec2){screen.x + view->lens.shift.x, screen.y + view->lens.shift.y};
    orb_vec3 offset = vec3_scale(picture.right, screen.x * half_height * view->lens.aspect);
    offset = vec3_add_scaled(offset, picture.up, screen.y * half_height);
    return vec3_add(view->pose.position, vec3_add_scaled(offset, picture.forward, depth));
}

orb_pose orb_pose_between(orb_pose a, orb_pose b, float t) {
    const bool turns = t < 1 && !quat_equal(a.rotation, b.rotation);
    return (orb_pose){orb_vec3_lerp(a.position, b.position, t),
                      turns ? orb_quat_slerp(a.rotation, b.rotation, t) : b.rotation};
}

orb_view orb_view_between(const orb_view *a, const orb_view *b, float t) {
    orb_view view = *b;
    view.pose = orb_pose_between(a->pose, b->pose, t);
    if (a->pivot.valid && b->pivot.valid) {
        view.pivot.point = orb_vec3_lerp(a->pivot.point, b->pivot.point, t);
    }
    if (!lens_is_same(&a->lens, &b->lens)) {
        view.lens = orb_lens_blend(a, b, 0, 0, t);
    }
    return view;
}

orb_view orb_view_to_frame(orb_pose frame, orb_view view) {
    view.pose = orb_pose_to_frame(frame, view.pose);
    view.pivot.point = view.pivot.valid ? orb_point_to_frame(frame, view.pivot.point) : vec3_zero();
    return view;
}

orb_view orb_view_from_frame(orb_pose frame, orb_view view) {
    view.pose = orb_pose_from_frame(frame, view.pose);
    view.pivot.point =
        view.pivot.valid ? orb_point_from_frame(frame, view.pivot.point) : vec3_zero();
    return view;
}

orb_view orb_teleport_view(const orb_teleport *teleport, orb_view view) {
    view.pose = orb_teleport_pose(teleport, view.pose);
    view.pivot.point =
        view.pivot.valid ? orb_teleport_point(teleport, view.pivot.point) : vec3_zero();
    return view;
}
