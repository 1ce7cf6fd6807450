#include "math/axes.h"
#include "view/lens.h"

#include <orbital/fit.h>

// A shape's measures from its centre, as one camera sees it.
typedef struct fit_shape {
    orb_vec3 center;
    double radius; // in any direction
    double front;  // toward the camera
    // For the picture's sides and for its top and bottom: how far the shape reaches along the
    // outward normal of that face of the frustum, scaled so that its sideways part is 1.
    double reach[2];
} fit_shape;

// The frustum, narrowed by the padding.
typedef struct fit_frustum {
    orb_vec3 across[2], forward; // the picture's right and up, and its depth
    double share[2];             // half width and half height inside the padding, in half heights
    double middle[2];            // the lens shift, in the same unit
    orb_lens_spread spread;
} fit_frustum;

static orb_status fit_check(const orb_view *view, float padding, const orb_axes *axes) {
    if (!quat_is_finite(view->pose.rotation) || !float_is_finite(padding)) {
        return ORB_ERROR_NOT_FINITE;
    }
    if (quat_is_zero(view->pose.rotation) || padding < 0 || padding >= 1) {
        return ORB_ERROR_OUT_OF_RANGE;
    }
    const orb_status status = axes ? orb_axes_check(axes) : ORB_OK;
    return status == ORB_OK ? orb_lens_check(&view->lens) : status;
}

static fit_frustum fit_frustum_of(const orb_view *view, float padding, const orb_axes *axes) {
    axes = orb_axes_or_default(axes);
    const orb_quat rotation = orb_quat_normalize(view->pose.rotation);
    const double inside = 1 - (double)padding;
    return (fit_frustum){
        {orb_quat_rotate(rotation, orb_axes_camera_right(axes)),
         orb_quat_rotate(rotation, axes->camera_up)},
        orb_quat_rotate(rotation, axes->camera_forward),
        {inside * (double)view->lens.aspect, inside},
        {(double)view->lens.shift.x * (double)view->lens.aspect, (double)view->lens.shift.y},
        orb_lens_get_spread(&view->lens)};
}

static orb_status fit_place(orb_view *view, const fit_frustum *frustum, const fit_shape *shape) {
    // The half height that the picture needs at the centre's depth.
    const double needed =
        double_max(shape->reach[0] / frustum->share[0], shape->reach[1] / frustum->share[1]);
    const double nearest = (double)view->lens.near_clip;
    orb_view fitted = *view;
    double distance = 2 * shape->radius + nearest;
    if (frustum->spread.slope > 0) {
        distance = (needed - (double)frustum->spread.base) / (double)frustum->spread.slope;
        distance = double_max(distance, shape->front + nearest);
    } else {
        fitted.lens.ortho_height = (float)(2 * needed);
    }
    fitted.pose.position = vec3_add_scaled(shape->center, frustum->forward, (float)-distance);
    const double half_height = (double)orb_lens_half_height(&fitted.lens, (float)distance);
    for (size_t i = 0; i < ORB_COUNT(frustum->middle); ++i) {
        if (frustum->middle[i] != 0) {
            fitted.pose.position = vec3_add_scaled(fitted.pose.position, frustum->across[i],
                                                   (float)(-frustum->middle[i] * half_height));
        }
    }
    fitted.pivot = (orb_pivot){shape->center, true};
    if (!vec3_is_finite(fitted.pose.position) || !float_is_finite(fitted.lens.ortho_height)) {
        return ORB_ERROR_NOT_FINITE;
    }
    if (fitted.lens.ortho_height == 0 || vec3_equal(fitted.pose.position, shape->center)) {
        return ORB_ERROR_DEGENERATE;
    }
    *view = fitted;
    return ORB_OK;
}

// How far the furthest corner of a box reaches along `a + b * share`.
static double fit_box_reach(orb_vec3 half, orb_vec3 a, orb_vec3 b, double share) {
    return (double)half.x * fabs((double)a.x + (double)b.x * share) +
           (double)half.y * fabs((double)a.y + (double)b.y * share) +
           (double)half.z * fabs((double)a.z + (double)b.z * share);
}

orb_status orb_fit_box(orb_view *view, orb_vec3 low, orb_vec3 high, float padding,
                       const orb_axes *axes) {
    const orb_vec3 size = vec3_sub(high, low);
    const orb_status status =
        vec3_is_finite(size) ? fit_check(view, padding, axes) : ORB_ERROR_NOT_FINITE;
    if (status != ORB_OK) {
        return status;
    }
    if (size.x < 0 || size.y < 0 || size.z < 0) {
        return ORB_ERROR_OUT_OF_RANGE;
    }
    if (vec3_is_zero(size)) {
        return ORB_ERROR_DEGENERATE;
    }
    const fit_frustum frustum = fit_frustum_of(view, padding, axes);
    const orb_vec3 half = vec3_scale(size, 0.5F);
    fit_shape shape = {.center = vec3_add(low, half),
                       .radius = sqrt(vec3_dot_double(half, half)),
                       .front = fit_box_reach(half, frustum.forward, frustum.forward, 0)};
    for (size_t i = 0; i < ORB_COUNT(shape.reach); ++i) {
        const double slope = (double)frustum.spread.slope * frustum.share[i];
        const double lean = (double)frustum.spread.slope * frustum.middle[i];
        shape.reach[i] =
            double_max(fit_box_reach(half, frustum.across[i], frustum.forward, slope - lean),
                       fit_box_reach(half, frustum.across[i], frustum.forward, -slope - lean));
    }
    return fit_place(view, &frustum, &shape);
}

orb_status orb_fit_sphere(orb_view *view, orb_vec3 center, float radius, float padding,
                          const orb_axes *axes) {
    if (!vec3_is_finite(center) || !float_is_finite(radius)) {
        return ORB_ERROR_NOT_FINITE;
    }
    const orb_status status = radius > 0 ? fit_check(view, padding, axes) : ORB_ERROR_OUT_OF_RANGE;
    if (status != ORB_OK) {
        return status;
    }
    const fit_frustum frustum = fit_frustum_of(view, padding, axes);
    fit_shape shape = {.center = center, .radius = (double)radius, .front = (double)radius};
    for (size_t i = 0; i < ORB_COUNT(shape.reach); ++i) {
        const double slope =
            (double)frustum.spread.slope * (frustum.share[i] + fabs(frustum.middle[i]));
        shape.reach[i] = shape.radius * sqrt(1 + slope * slope);
    }
    return fit_place(view, &frustum, &shape);
}
