// Drives the Camera3D or Camera2D that a director is the child of.
#include "studio/studio.h"

#include <math.h>
#include <string.h>

// Godot's own default, for a lens that has no far plane.
static const float usual_far_clip = 4000;

// ---- What would move the picture from where the director puts it ----

typedef struct leftover {
    const char *name;
    int64_t wanted;
    const char *advice;
} leftover;

#define LIMITS "The director clears the Camera2D's limits. Set them on an OrbitalConfiner instead."
#define DRAG                                                                                       \
    "The director turns off the Camera2D's drag. Use an OrbitalPositionComposer's dead_zone "      \
    "instead."
#define OFFSETS                                                                                    \
    "The director clears the Camera3D's h_offset and v_offset. Use a component's offset or "       \
    "screen instead."

static const leftover leftovers_2d[] = {
    {"limit_left", -no_limit, LIMITS},
    {"limit_top", -no_limit, LIMITS},
    {"limit_right", no_limit, LIMITS},
    {"limit_bottom", no_limit, LIMITS},
    {"offset", 0,
     "The director clears the Camera2D's offset. Use a component's offset, or an OrbitalShake, "
     "instead."},
    {"anchor_mode", 1, "The director sets the Camera2D's anchor_mode to Drag Center."},
    {"position_smoothing_enabled", 0,
     "The director turns off the Camera2D's position smoothing. Use a component's halflife "
     "instead."},
    {"rotation_smoothing_enabled", 0,
     "The director turns off the Camera2D's rotation smoothing. Use a component's turn_halflife "
     "instead."},
    {"drag_horizontal_enabled", 0, DRAG},
    {"drag_vertical_enabled", 0, DRAG},
    {"drag_horizontal_offset", 0, DRAG},
    {"drag_vertical_offset", 0, DRAG},
    {NULL}};

static const leftover leftovers_3d[] = {{"h_offset", 0, OFFSETS},
                                        {"v_offset", 0, OFFSETS},
                                        {"keep_aspect", 1,
                                         "The director sets the Camera3D's keep_aspect to Keep "
                                         "Height, since an Orbital camera's fov is vertical."},
                                        {NULL}};

// The first from `row` on that is set; null if there is none.
static const leftover *find_leftover(gd_object camera, const leftover *row) {
    for (; row->name; ++row) {
        const variant value = gd_get(camera, row->name);
        const bool is_vector = gd.variant_get_type(&value) == GD_TYPE(VECTOR2);
        if ((is_vector ? orb_vec3_length(gd_to_point(value)) : gd_to_number(value)) !=
            (double)row->wanted) {
            return row;
        }
    }
    return NULL;
}

static const char *unhonoured(gd_object camera, bool flat) {
    if (!flat) {
        return gd_is(gd_to_object(gd_ask(camera, "get_attributes")), "CameraAttributesPhysical")
                   ? "The frustum of physical camera attributes is not used. Set the "
                     "OrbitalCamera3D's focal_length, near_clip and far_clip instead."
                   : NULL;
    }
    return !gd_to_bool(gd_ask(camera, "is_enabled")) &&
                   !gd_to_object(gd_ask(gd_get_node(gd.get_viewport, camera), "get_camera_2d"))
               ? "Its Camera2D is not enabled, so nothing that it does is shown."
               : NULL;
}

const char *real_camera_problem(const part *director_part) {
    const bool flat = director_part->of->flat;
    gd_object camera = gd_parent(director_part->object);
    const leftover *row = find_leftover(camera, flat ? leftovers_2d : leftovers_3d);
    return row ? row->advice : flat ? NULL : unhonoured(camera, flat);
}

// A script may set one at any time, as a level does with its limits.
static void clear_leftovers(part *self, gd_object camera) {
    const leftover *row = self->of->flat ? leftovers_2d : leftovers_3d;
    for (; (row = find_leftover(camera, row)); ++row) {
        const bool is_vector = strcmp(row->name, "offset") == 0;
        gd_set(camera, row->name, is_vector ? gd_vec2((orb_vec2){0, 0}) : gd_int(row->wanted));
        part_warn(self, row->advice);
    }
    const char *advice = unhonoured(camera, self->of->flat);
    if (advice) {
        part_warn(self, advice);
    }
}

// It goes exactly where it is put, whatever its parent does between physics ticks.
void real_camera_take_over(const part *director_part) {
    if (!gd.in_editor && !part_misplacement(director_part)) {
        gd_object camera = gd_parent(director_part->object);
        stop_interpolating(camera);
        gd_tell(camera, "set_as_top_level", GD_ARGS(gd_bool(true)));
    }
}

// ---- The picture ----

static void show_lens(gd_object camera, const orb_lens *lens) {
    const double near_clip = lens->near_clip;
    const double far_clip =
        isfinite(lens->far_clip) ? lens->far_clip : fmaxf(usual_far_clip, 2 * lens->near_clip);
    const bool is_perspective = lens->projection == ORB_PROJECTION_PERSPECTIVE;
    if (is_perspective && (lens->shift.x != 0 || lens->shift.y != 0)) {
        // Godot takes a shifted picture as a window in the near plane.
        const float reach = lens->near_clip * tanf(lens->fov / 2);
        const double height = 2 * reach;
        const orb_vec2 offset = {lens->shift.x * reach * lens->aspect, lens->shift.y * reach};
        gd.object_method_bind_ptrcall(gd.set_frustum, camera,
                                      (const void *[]){&height, &offset, &near_clip, &far_clip},
                                      NULL);
        return;
    }
    const double size = is_perspective ? orb_degrees(lens->fov) : lens->ortho_height;
    gd.object_method_bind_ptrcall(is_perspective ? gd.set_perspective : gd.set_orthogonal, camera,
                                  (const void *[]){&size, &near_clip, &far_clip}, NULL);
}

static void show_3d(gd_object camera, const orb_view *view) {
    const orb_lens *lens = &view->lens;
    orb_pose pose = view->pose;
    // Godot's orthographic lens has no shift, but a step to the side gives the same picture.
    if (lens->projection == ORB_PROJECTION_ORTHOGRAPHIC) {
        const float reach = lens->ortho_height / 2;
        const orb_vec3 step = {lens->shift.x * reach * lens->aspect, lens->shift.y * reach, 0};
        pose.position = orb_vec3_add(pose.position, orb_quat_rotate(pose.rotation, step));
    }
    const gd_transform_3d transform = transform_of_pose(&pose, (orb_vec3){1, 1, 1});
    gd.object_method_bind_ptrcall(gd.set_transform_3d, camera, (const void *[]){&transform}, NULL);
    show_lens(camera, lens);
}

static void show_2d(gd_object camera, const orb_view *view, orb_vec2 size) {
    const float zoom = size.y / view->lens.ortho_height;
    const float stretch = size.x / size.y / view->lens.aspect; // exactly 1 unless x and y differ
    set_pose_2d(camera, view->pose, true, true);
    if (zoom > 0) {
        gd_tell(camera, "set_zoom", GD_ARGS(gd_vec2((orb_vec2){zoom * stretch, zoom})));
    }
    gd_tell(camera, "force_update_scroll", NULL, 0);
}

void real_camera_show(part *director_part, const orb_channel_output *output) {
    gd_object camera = gd_parent(director_part->object);
    clear_leftovers(director_part, camera);
    if (director_part->of->flat) {
        show_2d(camera, &output->view, director_part->director->size);
        return;
    }
    show_3d(camera, &output->view);
    if (director_part->studio->in_ticks) {
        const int64_t interpolation_on = 1;
        gd_tell(camera, "set_physics_interpolation_mode", GD_ARGS(gd_int(interpolation_on)));
        if (output->events & ORB_EVENT_CUT) {
            gd_tell(camera, "reset_physics_interpolation", NULL, 0);
        }
    }
}
