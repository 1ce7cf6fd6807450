// The viewer's settings.
#include "viewer/viewer.h"

const orb_enum *orb_zoom_mode_enum(void) {
    static const orb_enum_item items[] = {{ORB_ZOOM_DISTANCE, "distance", "Distance"},
                                          {ORB_ZOOM_FOV, "fov", "Field of view"}};
    static const orb_enum type = {"zoom-mode", items, ORB_COUNT(items)};
    return &type;
}

const orb_enum *orb_pan_mode_enum(void) {
    static const orb_enum_item items[] = {{ORB_PAN_PICTURE, "picture", "In the picture's plane"},
                                          {ORB_PAN_GROUND, "ground", "Along the ground"}};
    static const orb_enum type = {"pan-mode", items, ORB_COUNT(items)};
    return &type;
}

orb_viewer_def orb_viewer_defaults(void) {
    return (orb_viewer_def){.orbit = orb_orbit_defaults(),
                            .lens = orb_lens_defaults(),
                            .min_pivot = {-INFINITY, -INFINITY, -INFINITY},
                            .max_pivot = {INFINITY, INFINITY, INFINITY},
                            .min_fov = (float)ORB_NARROWEST_FOV,
                            .max_fov = (float)ORB_WIDEST_FOV,
                            .min_ortho_height = 0.001F,
                            .max_ortho_height = INFINITY,
                            .rotate_speed = 1,
                            .pan_speed = 1,
                            .zoom_speed = 1,
                            .halflife = 0.05F,
                            .inertia_halflife = 0.15F,
                            .auto_rotate_delay = 2};
}

ORB_DEFAULTS_WRITER(viewer, orb_viewer_def)

static orb_viewer_place viewer_place_from(double yaw, float pitch, orb_vec3 pivot, orb_vec2 offset,
                                          float distance, float fov, float height) {
    return (orb_viewer_place){{yaw, (double)pitch, (double)pivot.x, (double)pivot.y,
                               (double)pivot.z, (double)offset.x, (double)offset.y,
                               (double)distance, orb_viewer_slope_of(fov), (double)height}};
}

static orb_viewer_place viewer_place_of(const orb_viewer_def *def) {
    return viewer_place_from(def->orbit.yaw, def->orbit.pitch, def->pivot, def->pivot_offset,
                             def->orbit.distance, def->lens.fov, def->lens.ortho_height);
}

static void viewer_limits_of(const orb_viewer_def *def, orb_viewer_place *low,
                             orb_viewer_place *high) {
    const orb_orbit_def *orbit = &def->orbit;
    *low = viewer_place_from((double)orbit->min_yaw, orbit->min_pitch, def->min_pivot,
                             (orb_vec2){-INFINITY, -INFINITY}, orbit->min_distance, def->min_fov,
                             def->min_ortho_height);
    *high = viewer_place_from((double)orbit->max_yaw, orbit->max_pitch, def->max_pivot,
                              (orb_vec2){INFINITY, INFINITY}, orbit->max_distance, def->max_fov,
                              def->max_ortho_height);
}

static orb_status viewer_check_ranges(const orb_viewer_def *def, orb_fault *fault) {
    // In the order of a place's coordinates. Skipping "min_" gives the name of the value itself.
    static const char *const minimums[viewer_coordinates] = {
        "min_yaw",          "min_pitch",        "min_pivot",    "min_pivot", "min_pivot",
        "min_pivot_offset", "min_pivot_offset", "min_distance", "min_fov",   "min_ortho_height"};
    const orb_viewer_place place = viewer_place_of(def);
    orb_viewer_place low;
    orb_viewer_place high;
    viewer_limits_of(def, &low, &high);
    for (int i = 0; i < viewer_coordinates; ++i) {
        if (low.at[i] > high.at[i]) {
            return refuse_field(fault, ORB_ERROR_OUT_OF_RANGE, minimums[i],
                                "must not be above its maximum");
        }
        if (fabs(double_clamp(place.at[i], low.at[i], high.at[i])) > ORB_VIEWER_LARGEST) {
            return refuse_field(fault, ORB_ERROR_OUT_OF_RANGE, minimums[i] + sizeof "min_" - 1,
                                "must be within 1e30 of 0, and its limits must allow that");
        }
    }
    return ORB_OK;
}

static orb_status viewer_check(const void *value, orb_fault *fault) {
    const orb_viewer_def *def = value;
    orb_lens lens = def->lens;
    lens.flatness = 0;
    lens.shift = (orb_vec2){0, 0};
    orb_status status = orb_orbit_check_limits(&def->orbit, fault);
    status = status == ORB_OK ? orb_lens_check_clipping(&lens, fault) : status;
    // The viewer's table has no rows for depth of field, which it only passes on.
    status = status == ORB_OK ? orb_table_check(orb_lens_table(), &lens, fault) : status;
    return status == ORB_OK ? viewer_check_ranges(def, fault) : status;
}

const orb_table *orb_viewer_table(void) {
    enum { limit = ORB_FLAG_LIMIT, positive = ORB_FLAG_POSITIVE };
    static const orb_field fields[] = {
        ORB_ORBIT_ROWS(orb_viewer_def, orbit., ORB_FLAG_LIVE),
        ORB_LENS_ROWS(orb_viewer_def, lens.),
        {ORB_MEMBER(orb_viewer_def, pivot, VEC3), ORB_LIVE(LENGTH, 0),
         .help = "What the camera turns around"},
        {ORB_MEMBER(orb_viewer_def, pivot_offset, VEC2), ORB_LIVE(LENGTH, 0),
         .help = "How far the pivot is right of and above the line of sight"},
        {ORB_MEMBER(orb_viewer_def, min_pivot, VEC3), ORB_LIVE(LENGTH, limit),
         .help = "The low corner of the pivot's bounds"},
        {ORB_MEMBER(orb_viewer_def, max_pivot, VEC3), ORB_LIVE(LENGTH, limit),
         .help = "The high corner of the pivot's bounds"},
        {ORB_MEMBER(orb_viewer_def, min_fov, FLOAT), ORB_LIVE(ANGLE, 0),
         .help = "The narrowest field of view", ORB_FOV_RANGE},
        {ORB_MEMBER(orb_viewer_def, max_fov, FLOAT), ORB_LIVE(ANGLE, 0),
         .help = "The widest field of view", ORB_FOV_RANGE},
        {ORB_MEMBER(orb_viewer_def, min_ortho_height, FLOAT), ORB_LIVE(LENGTH, positive),
         .help = "The least orthographic height"},
        {ORB_MEMBER(orb_viewer_def, max_ortho_height, FLOAT), ORB_LIVE(LENGTH, limit | positive),
         .help = "The greatest orthographic height"},
        {ORB_MEMBER(orb_viewer_def, zoom_mode, ENUM), ORB_LIVE(NONE, 0),
         .help = "What zooming changes under perspective", .choices = orb_zoom_mode_enum},
        {ORB_MEMBER(orb_viewer_def, pan_mode, ENUM), ORB_LIVE(NONE, 0),
         .help = "The plane in which the pivot is panned", .choices = orb_pan_mode_enum},
        {ORB_MEMBER(orb_viewer_def, rotate_speed, FLOAT), ORB_LIVE(NONE, 0),
         .help = "Full turns for a drag of the picture's height"},
        {ORB_MEMBER(orb_viewer_def, pan_speed, FLOAT), ORB_LIVE(NONE, 0),
         .help = "At 1, the grabbed point stays under the cursor"},
        {ORB_MEMBER(orb_viewer_def, zoom_speed, FLOAT), ORB_LIVE(NONE, 0),
         .help = "The power to which each zoom factor is raised"},
        {ORB_MEMBER(orb_viewer_def, halflife, FLOAT), ORB_LIVE_TIME,
         .help = "The time in which the picture gets halfway to its goal"},
        {ORB_MEMBER(orb_viewer_def, inertia_halflife, FLOAT), ORB_LIVE_TIME,
         .help = "The time in which a released drag loses half its speed"},
        {ORB_MEMBER(orb_viewer_def, auto_rotate_speed, FLOAT), ORB_LIVE(ANGLE_PER_SECOND, 0),
         .help = "How fast it rotates by itself when idle"},
        {ORB_MEMBER(orb_viewer_def, auto_rotate_delay, FLOAT), ORB_LIVE_TIME,
         .help = "How long it must be idle before it rotates"},
        {ORB_MEMBER(orb_viewer_def, relative_clip, BOOL), ORB_LIVE(NONE, 0),
         .help = "Whether the clipping planes are multiples of the distance"},
    };
    static const orb_table table = {ORB_TABLE("viewer", orb_viewer_def, fields),
                                    .defaults = write_viewer_defaults, .check = viewer_check};
    return &table;
}

static double viewer_yaw_excess(const orb_orbit_def *orbit, double yaw) {
    return yaw - double_clamp(yaw, (double)orbit->min_yaw, (double)orbit->max_yaw);
}

// The whole turns, in radians, that bring a yaw inside the limits or else nearest to them.
static double viewer_turns_into_limits(const orb_orbit_def *orbit, double yaw) {
    const double excess = viewer_yaw_excess(orbit, yaw);
    const double left_over = orb_angle_wrap_double(excess);
    const double turns = fabs(excess) > ORB_PI_DOUBLE ? left_over - excess : 0;
    const double further = turns + (excess > 0 ? -2 : 2) * ORB_PI_DOUBLE;
    // A camera on a limit can be just outside it by rounding. That must not cost it a whole turn.
    const double rounding = 1e-6;
    return fabs(viewer_yaw_excess(orbit, yaw + further)) + rounding <
                   fabs(viewer_yaw_excess(orbit, yaw + turns))
               ? further
               : turns;
}

static void viewer_take_limits(orb_viewer *viewer) {
    viewer_limits_of(&viewer->def, &viewer->low, &viewer->high);
    for (int i = 0; i < viewer_coordinates; ++i) {
        viewer->low.at[i] = double_max(viewer->low.at[i], -ORB_VIEWER_LARGEST);
        viewer->high.at[i] = double_min(viewer->high.at[i], ORB_VIEWER_LARGEST);
    }
}

// Stores settings that have been validated, and makes `wanted` the goal.
static void viewer_adopt(orb_viewer *viewer, const orb_viewer_def *def, orb_viewer_place wanted) {
    viewer->def = *def;
    viewer->def.lens.flatness = 0;
    viewer->def.lens.shift = (orb_vec2){0, 0}; // the viewer has `pivot_offset` instead
    viewer->def_slope = orb_viewer_slope_of(def->lens.fov);
    viewer->stale = true;
    viewer_take_limits(viewer);
    for (int i = 0; i < viewer_coordinates; ++i) {
        wanted.at[i] = viewer_limit(viewer, i, wanted.at[i]);
    }
    orb_viewer_confine_eye(viewer, &wanted);
    orb_viewer_retarget(viewer, &wanted, false);
}

orb_status orb_viewer_init(orb_viewer *viewer, const orb_viewer_def *def) {
    const orb_status status = orb_table_check(orb_viewer_table(), def, NULL);
    if (status != ORB_OK) {
        return status;
    }
    const orb_axes *axes = &def->orbit.axes;
    orb_viewer made = {.level = orb_camera_rotation(axes->forward, axes->up, axes), .fresh = true};
    orb_viewer_place place = viewer_place_of(def);
    const double turned = def->orbit.yaw + viewer_turns_into_limits(&def->orbit, def->orbit.yaw);
    if (viewer_yaw_excess(&def->orbit, turned) == 0) {
        place.at[viewer_yaw] = turned;
    }
    viewer_adopt(&made, def, place);
    made.frame = orb_viewer_make_frame(&made, &made.shown);
    *viewer = made;
    return ORB_OK;
}

orb_viewer_def orb_viewer_get_def(const orb_viewer *viewer) {
    const double *goal = viewer->goal.at;
    orb_viewer_def def = viewer->def;
    def.orbit.yaw = goal[viewer_yaw];
    def.orbit.pitch = (float)goal[viewer_pitch];
    def.orbit.distance = (float)goal[viewer_distance];
    def.pivot = viewer_get_pivot(&viewer->goal);
    def.pivot_offset = (orb_vec2){(float)goal[viewer_offset], (float)goal[viewer_offset + 1]};
    def.lens = orb_viewer_lens_at(viewer, &viewer->goal);
    return def;
}

orb_status orb_viewer_set(orb_viewer *viewer, const orb_viewer_def *def) {
    const orb_status status = orb_table_check_change(orb_viewer_table(), &viewer->def, def, NULL);
    if (status != ORB_OK) {
        return status;
    }
    // `_get_def` rounds the goal to floats. A value that comes back unchanged must not move the
    // goal.
    const orb_viewer_def present = orb_viewer_get_def(viewer);
    const orb_viewer_place rounded = viewer_place_of(&present);
    orb_viewer_place wanted = viewer_place_of(def);
    for (int i = 0; i < viewer_coordinates; ++i) {
        wanted.at[i] = wanted.at[i] == rounded.at[i] ? viewer->goal.at[i] : wanted.at[i];
    }
    if (def->orbit.min_yaw != present.orbit.min_yaw ||
        def->orbit.max_yaw != present.orbit.max_yaw) {
        const double turns = viewer_turns_into_limits(&def->orbit, present.orbit.yaw);
        wanted.at[viewer_yaw] += def->orbit.yaw == present.orbit.yaw ? turns : 0;
        viewer->goal.at[viewer_yaw] += turns;
        viewer->start.at[viewer_yaw] += turns;
        viewer->shown.at[viewer_yaw] += turns;
        viewer->dropped_at.at[viewer_yaw] += turns;
    }
    viewer_adopt(viewer, def, wanted);
    return ORB_OK;
}

orb_status orb_viewer_set_projection(orb_viewer *viewer, orb_projection projection) {
    orb_lens lens = viewer->def.lens;
    lens.projection = projection;
    orb_status status = orb_lens_check(&lens);
    if (status != ORB_OK || projection == viewer->def.lens.projection) {
        return status;
    }
    orb_viewer_place place = viewer->shown;
    const double half_height = viewer_half_height(viewer, &place);
    if (projection == ORB_PROJECTION_ORTHOGRAPHIC) {
        place.at[viewer_height] = 2 * half_height;
    } else {
        place.at[viewer_distance] = half_height / place.at[viewer_slope];
    }
    status = orb_viewer_confine(viewer, &place);
    if (status == ORB_OK) {
        viewer->def.lens = lens;
        viewer->shown = place;
        viewer->stale = true;
        orb_viewer_stop(viewer);
    }
    return status;
}

orb_status orb_viewer_set_viewport(orb_viewer *viewer, float width, float height) {
    if (!float_is_finite(width) || !float_is_finite(height)) {
        return ORB_ERROR_NOT_FINITE;
    }
    if (width <= 0 || height <= 0) {
        return ORB_ERROR_OUT_OF_RANGE;
    }
    orb_lens lens = viewer->def.lens;
    lens.aspect = width / height;
    const orb_status status = orb_lens_check(&lens);
    if (status == ORB_OK) {
        viewer->stale = viewer->stale || lens.aspect != viewer->def.lens.aspect;
        viewer->def.lens = lens;
        viewer->viewport = (orb_vec2){width, height};
    }
    return status;
}

orb_status orb_viewer_screen_from_pixel(const orb_viewer *viewer, orb_vec2 pixel,
                                        orb_vec2 *screen) {
    if (viewer->viewport.x == 0) {
        return ORB_ERROR_DEGENERATE;
    }
    const orb_vec2 result = {pixel.x / viewer->viewport.x * 2 - 1,
                             1 - pixel.y / viewer->viewport.y * 2};
    if (!float_is_finite(result.x) || !float_is_finite(result.y)) {
        return ORB_ERROR_NOT_FINITE;
    }
    *screen = result;
    return ORB_OK;
}

orb_status orb_viewer_set_up(orb_viewer *viewer, orb_vec3 up, const orb_axes *base) {
    base = orb_axes_or_default(base);
    orb_status status = vec3_is_finite(up) ? orb_axes_check(base) : ORB_ERROR_NOT_FINITE;
    if (status != ORB_OK) {
        return status;
    }
    up = orb_vec3_normalize(up);
    const orb_vec3 normal = vec3_cross(base->up, up);
    const float sine = orb_vec3_length(normal);
    const orb_quat turn = orb_quat_from_axis_angle(sine > 0 ? normal : base->forward,
                                                   orb_atan2(sine, vec3_dot(base->up, up)));
    orb_viewer_def def = orb_viewer_get_def(viewer);
    def.orbit.axes =
        (orb_axes){orb_quat_rotate(turn, base->right), up, orb_quat_rotate(turn, base->forward),
                   base->camera_up, base->camera_forward};
    const orb_vec2 viewport = viewer->viewport;
    const bool held = viewer->held;
    status = orb_viewer_init(viewer, &def);
    viewer->viewport = viewport;
    viewer->held = held;
    return status;
}

orb_status orb_viewer_shift(orb_viewer *viewer, orb_vec3 offset) {
    orb_viewer_place by = {{0}};
    viewer_put_pivot(&by, offset);
    for (int i = viewer_pivot; i < viewer_offset; ++i) {
        if (!(fabs(viewer->goal.at[i] + by.at[i]) < ORB_VIEWER_LARGEST) ||
            !(fabs(viewer->shown.at[i] + by.at[i]) < ORB_VIEWER_LARGEST)) {
            return ORB_ERROR_NOT_FINITE;
        }
    }
    orb_viewer_def *def = &viewer->def;
    def->min_pivot = vec3_add(def->min_pivot, offset);
    def->max_pivot = vec3_add(def->max_pivot, offset);
    viewer_take_limits(viewer);
    orb_viewer_place *const places[] = {&viewer->goal, &viewer->start, &viewer->shown,
                                        &viewer->dropped_at};
    for (int i = viewer_pivot; i < viewer_offset; ++i) {
        for (size_t place = 0; place < ORB_COUNT(places); ++place) {
            places[place]->at[i] += by.at[i];
        }
    }
    if (!viewer->stale) {
        viewer->view = orb_viewer_view_at(viewer, &viewer->shown);
    }
    return ORB_OK;
}
