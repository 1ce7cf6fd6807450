#include "rigs/flat.h"

orb_pixel_snap_def orb_pixel_snap_defaults(void) {
    return (orb_pixel_snap_def){.pixels_per_unit = 16, .axes = orb_axes_gltf()};
}

ORB_DEFAULTS_WRITER(pixel_snap, orb_pixel_snap_def)

const orb_table *orb_pixel_snap_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_pixel_snap_def, pixels_per_unit, FLOAT), ORB_LIVE(NONE, ORB_FLAG_POSITIVE),
         .slider_minimum = 1, .slider_maximum = 128,
         .help = "How many pixels of your art make one unit of length."},
        {ORB_MEMBER(orb_pixel_snap_def, screen_height, UINT), ORB_LIVE(NONE, 0),
         .slider_maximum = 2160,
         .help = "The window's height in pixels. If it is set, the zoom changes in steps, so that "
                 "each pixel of the art covers a whole number of the window's. The lens and "
                 "framing round outward, a room rounds inward, and framing waits 2 s before it "
                 "steps back in. 0 allows any zoom."},
        {ORB_AXES_ROW(orb_pixel_snap_def, axes)},
    };
    static const orb_table table = {ORB_TABLE("pixel-snap", orb_pixel_snap_def, fields),
                                    .defaults = write_pixel_snap_defaults};
    return &table;
}

const orb_table *orb_drawn_frame_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_drawn_frame, eye, VEC3), ORB_POINT},
        {ORB_MEMBER(orb_drawn_frame, snapped_eye, VEC3), ORB_POINT},
        {ORB_MEMBER(orb_drawn_frame, subject, VEC3), ORB_POINT},
        {ORB_MEMBER(orb_drawn_frame, valid, BOOL)},
    };
    static const orb_table table = {ORB_TABLE("drawn frame", orb_drawn_frame, fields)};
    return &table;
}

static const orb_table *pixel_snap_state_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_pixel_snap, origin, VEC3), ORB_POINT},
        {ORB_MEMBER(orb_pixel_snap, remainder, VEC2)},
        {ORB_MEMBER(orb_pixel_snap, last, STRUCT), .table = orb_drawn_frame_table},
    };
    static const orb_table table = {ORB_TABLE("pixel-snap state", orb_pixel_snap, fields)};
    return &table;
}

orb_status orb_pixel_snap_init(orb_pixel_snap *rig, const orb_pixel_snap_def *def) {
    return orb_rig_init(orb_pixel_snap_table(), rig, sizeof *rig, def);
}

orb_pixel_snap_def orb_pixel_snap_get_def(const orb_pixel_snap *rig) { return rig->def; }
orb_vec2 orb_pixel_snap_remainder(const orb_pixel_snap *rig) { return rig->remainder; }
uint32_t orb_pixel_snap_skipped_steps(const orb_pixel_snap *rig) { return rig->skipped_steps; }

static void pixel_snap_change(orb_pixel_snap *rig, const orb_pixel_snap_def *def, bool steady) {
    (void)steady;
    rig->def = *def;
}

orb_status orb_pixel_snap_set(orb_pixel_snap *rig, const orb_pixel_snap_def *def) {
    return orb_rig_change(&orb_pixel_snap_component, rig, def, false);
}

float orb_whole_zoom(float unit_height, float height, bool is_above) {
    if (!(unit_height > 0 && height > 0)) {
        return height;
    }
    // A height that is a whole zoom but for rounding must not step to the next.
    const double unit = (double)unit_height;
    const double wanted = (double)height * (is_above ? 1 - 1e-5 : 1 + 1e-5);
    const bool is_enlarged = wanted <= unit;
    const double ratio = is_enlarged ? unit / wanted : wanted / unit;
    const double whole = is_enlarged == is_above ? double_floor(ratio) : -double_floor(-ratio);
    return (float)double_clamp(is_enlarged ? unit / whole : unit * whole, FLT_MIN, FLT_MAX);
}

float orb_pixel_snap_whole_height(const orb_pixel_snap *rig, float height) {
    return orb_whole_zoom(pixel_snap_unit_height(&rig->def), height, true);
}

static double pixels_along(const orb_pixel_snap *rig, orb_vec3 axis, orb_vec3 point) {
    return (vec3_dot_double(point, axis) - vec3_dot_double(rig->origin, axis)) *
           (double)rig->def.pixels_per_unit;
}

// A tie always goes one way, so that a steady scroll by whole pixels stays steady.
static double nearest_pixel(double pixels) { return double_floor(pixels + 0.5); }

// Picks one of the two pixels beside the eye, so as to move with the subject's pixel. Rounding the
// camera and the subject separately would make the subject jitter by a pixel.
static double pixel_for(const orb_pixel_snap *rig, orb_vec3 axis, const orb_drawn_frame *last,
                        const orb_drawn_frame *now) {
    const double eye = pixels_along(rig, axis, now->eye);
    if (!last->valid || !now->valid) {
        return nearest_pixel(eye);
    }
    const double rounding = 1.0 / 256;
    const double moved = eye - pixels_along(rig, axis, last->eye);
    const double before = nearest_pixel(pixels_along(rig, axis, last->snapped_eye));
    const double subject = pixels_along(rig, axis, now->subject);
    const double subject_before = pixels_along(rig, axis, last->subject);
    double pixel = subject == subject_before
                       ? nearest_pixel(eye)
                       : before + (nearest_pixel(subject) - nearest_pixel(subject_before));
    // Never step against the camera's motion.
    pixel = moved >= 0 ? double_max(pixel, before) : pixel;
    pixel = moved <= 0 ? double_min(pixel, before) : pixel;
    // An eye that is on the grid, as it is against a wall, stays there.
    return double_clamp(pixel, double_floor(eye + rounding), -double_floor(rounding - eye));
}

// Moves `now->snapped_eye` along the unit vector `axis` to a whole pixel. Returns the remainder.
static float pixel_snap_along(const orb_pixel_snap *rig, orb_vec3 axis, const orb_drawn_frame *last,
                              orb_drawn_frame *now) {
    orb_vec3 *eye = &now->snapped_eye;
    const double remainder = pixels_along(rig, axis, *eye) - pixel_for(rig, axis, last, now);
    const double too_far = remainder / (double)rig->def.pixels_per_unit;
    *eye = (orb_vec3){(float)((double)eye->x - (double)axis.x * too_far),
                      (float)((double)eye->y - (double)axis.y * too_far),
                      (float)((double)eye->z - (double)axis.z * too_far)};
    return (float)remainder;
}

static orb_status pixel_snap_after(orb_pixel_snap *rig, orb_drawn_frame last, orb_view *view) {
    orb_drawn_frame now = drawn_frame_of(view);
    orb_vec2 remainder = {0, 0};
    const bool is_flat = view->lens.projection == ORB_PROJECTION_ORTHOGRAPHIC;
    if (pose_is_finite(view->pose) && is_flat) {
        const orb_quat rotation = orb_quat_ensure_unit(view->pose.rotation);
        const orb_axes *axes = &rig->def.axes;
        remainder.x = pixel_snap_along(
            rig, orb_quat_rotate_axis(rotation, orb_axes_camera_right(axes)), &last, &now);
        remainder.y =
            pixel_snap_along(rig, orb_quat_rotate_axis(rotation, axes->camera_up), &last, &now);
    }
    if (!pose_is_finite((orb_pose){now.snapped_eye, view->pose.rotation})) {
        ++rig->skipped_steps;
        return ORB_ERROR_NOT_FINITE;
    }
    view->pose.position = now.snapped_eye;
    if (is_flat) {
        view->lens.ortho_height =
            orb_whole_zoom(pixel_snap_unit_height(&rig->def), view->lens.ortho_height, false);
    }
    rig->remainder = remainder;
    rig->last = now;
    return ORB_OK;
}

orb_status orb_pixel_snap_step(orb_pixel_snap *rig, orb_view *view) {
    return pixel_snap_after(rig, rig->last, view);
}

// ---- As a component ----

ORB_ADAPT(pixel_snap)

static bool apply_pixel_snap(void *any, const orb_step *step, orb_step_result *result) {
    orb_pixel_snap *rig = any;
    orb_view view = {.pose = result->pose, .lens = result->lens, .pivot = step->pivot};
    const orb_status status = pixel_snap_after(rig, step->drawn ? *step->drawn : rig->last, &view);
    result->pose = view.pose;
    result->lens = view.lens;
    return status == ORB_OK;
}

static const orb_unused_setting pixel_snap_unused[] = {
    {.setting = "target", .why = "a pixel snap works on its own node"},
    {0},
};

const orb_component_type orb_pixel_snap_component = {
    .name = "pixel-snap",
    .help = "Moves an orthographic camera to a whole pixel, so that pixel art does not shimmer.",
    .stage = ORB_STAGE_LAST,
    ORB_HOOKS(pixel_snap),
    .apply = apply_pixel_snap,
    .unused = pixel_snap_unused,
};
