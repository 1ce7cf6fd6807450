#include "rigs/rig.h"

#include <orbital/pixel_snap.h>

orb_pixel_snap_def orb_pixel_snap_defaults(void) {
    return (orb_pixel_snap_def){.pixels_per_unit = 16, .axes = orb_axes_gltf()};
}

ORB_DEFAULTS_WRITER(pixel_snap, orb_pixel_snap_def)

const orb_table *orb_pixel_snap_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_pixel_snap_def, pixels_per_unit, FLOAT), ORB_LIVE(NONE, ORB_FLAG_POSITIVE),
         .slider_minimum = 1, .slider_maximum = 128,
         .help = "How many of the art's pixels make a unit of length"},
        {ORB_AXES_ROW(orb_pixel_snap_def, axes)},
    };
    static const orb_table table = {ORB_TABLE("pixel-snap", orb_pixel_snap_def, fields),
                                    .defaults = write_pixel_snap_defaults};
    return &table;
}

static const orb_table *pixel_snap_state_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_pixel_snap, origin, VEC3), ORB_POINT},
        {ORB_MEMBER(orb_pixel_snap, remainder, VEC2)},
    };
    static const orb_table table = {ORB_TABLE("pixel-snap state", orb_pixel_snap, fields)};
    return &table;
}

orb_status orb_pixel_snap_init(orb_pixel_snap *rig, const orb_pixel_snap_def *def) {
    return rig_init(orb_pixel_snap_table(), rig, sizeof *rig, def);
}

orb_pixel_snap_def orb_pixel_snap_get_def(const orb_pixel_snap *rig) { return rig->def; }
orb_vec2 orb_pixel_snap_remainder(const orb_pixel_snap *rig) { return rig->remainder; }
uint32_t orb_pixel_snap_skipped_steps(const orb_pixel_snap *rig) { return rig->skipped_steps; }

static void pixel_snap_change(orb_pixel_snap *rig, const orb_pixel_snap_def *def, bool steady) {
    (void)steady;
    rig->def = *def;
}

orb_status orb_pixel_snap_set(orb_pixel_snap *rig, const orb_pixel_snap_def *def) {
    return rig_change(&orb_pixel_snap_component, rig, def, false);
}

// Moves `eye` along the unit vector `axis` to a whole pixel, and returns the remainder.
static float pixel_snap_along(const orb_pixel_snap *rig, orb_vec3 axis, orb_vec3 *eye) {
    const double per_unit = (double)rig->def.pixels_per_unit;
    const double pixels =
        (vec3_dot_double(*eye, axis) - vec3_dot_double(rig->origin, axis)) * per_unit;
    // A tie always goes one way, so that a steady scroll by whole pixels stays steady.
    const double remainder = pixels - double_floor(pixels + 0.5);
    const double too_far = remainder / per_unit;
    *eye = (orb_vec3){(float)((double)eye->x - (double)axis.x * too_far),
                      (float)((double)eye->y - (double)axis.y * too_far),
                      (float)((double)eye->z - (double)axis.z * too_far)};
    return (float)remainder;
}

orb_status orb_pixel_snap_step(orb_pixel_snap *rig, orb_view *view) {
    orb_pose pose = view->pose;
    orb_vec2 remainder = {0, 0};
    if (pose_is_finite(pose) && view->lens.projection == ORB_PROJECTION_ORTHOGRAPHIC) {
        const orb_quat rotation = quat_ensure_unit(pose.rotation);
        const orb_axes *axes = &rig->def.axes;
        remainder.x = pixel_snap_along(rig, quat_rotate_axis(rotation, axes_camera_right(axes)),
                                       &pose.position);
        remainder.y =
            pixel_snap_along(rig, quat_rotate_axis(rotation, axes->camera_up), &pose.position);
    }
    if (!pose_is_finite(pose)) {
        ++rig->skipped_steps;
        return ORB_ERROR_NOT_FINITE;
    }
    view->pose = pose;
    rig->remainder = remainder;
    return ORB_OK;
}

// ---- As a component ----

ORB_ADAPT(pixel_snap)

static bool apply_pixel_snap(void *rig, const orb_step *step, orb_step_result *result) {
    (void)step;
    orb_view view = {.pose = result->pose, .lens = result->lens};
    const orb_status status = orb_pixel_snap_step(rig, &view);
    result->pose = view.pose;
    return status == ORB_OK;
}

static const orb_unused_setting pixel_snap_unused[] = {
    {.setting = "target", .why = "a pixel snap works on its own node"},
    {0},
};

const orb_component_type orb_pixel_snap_component = {
    .name = "pixel-snap",
    .help = "Moves an orthographic view to the nearest whole pixel.",
    .stage = ORB_STAGE_LAST,
    ORB_HOOKS(pixel_snap),
    .apply = apply_pixel_snap,
    .unused = pixel_snap_unused,
};
