// OrbitalCamera3D and OrbitalCamera2D.
#include "studio.h"

#include <stdio.h>
#include <string.h>

// Those of a camera's fields that reach Godot's camera. The aspect follows the viewport.
static const char *const choice_fields[] = {"priority", "channel", "min_time", "sleep", NULL};
static const char *const lens_fields[] = {
    "projection", "fov", "focal_length", "ortho_height", "near_clip", "far_clip", NULL};

// Beyond these, a viewport's height over the zoom might not be a number that a lens can hold.
static const double least_zoom = 1e-6, most_zoom = 1e6;

uint32_t part_channel(const part *camera_or_director) {
    const part *self = camera_or_director;
    return self->director ? self->director->channel
                          : ((const orb_camera_def *)orb_settings_data(self->settings))->channel;
}

void camera_fit(part *camera) {
    const part *shown_by = studio_director(camera->studio, part_channel(camera));
    const bool has_size = shown_by && shown_by->director->size.y > 0;
    const orb_vec2 size = has_size ? shown_by->director->size : project_window_size();
    orb_lens *lens = &((orb_camera_def *)orb_settings_data(camera->settings))->lens;
    lens->aspect = size.x / size.y;
    if (camera->of->flat) {
        lens->projection = ORB_PROJECTION_ORTHOGRAPHIC;
        lens->ortho_height = (float)(size.y / camera->zoom);
    }
}

static variant set_zoom(part *self, const void *data, const variant *value) {
    (void)data;
    const double zoom = gd_to_number(gd_copy(value));
    if (zoom >= least_zoom && zoom <= most_zoom) {
        part_begin_edit(self, true);
        self->zoom = zoom;
    } else {
        part_refuse(self, "zoom", "must be from 0.000001 to 1000000");
    }
    return gd_nil();
}

static variant get_zoom(part *self, const void *data, const variant *arguments) {
    (void)data, (void)arguments;
    return gd_float(self->zoom);
}

static variant set_mask(part *self, const void *data, const variant *value) {
    (void)data;
    int64_t mask = 0;
    gd_unwrap(gd_copy(value), GD_TYPE(INT), &mask);
    self->collision_mask = (uint32_t)mask;
    return gd_nil();
}

static variant get_mask(part *self, const void *data, const variant *arguments) {
    (void)data, (void)arguments;
    return gd_int(self->collision_mask);
}

static void prepare(part *self) {
    self->zoom = 1;
    self->collision_mask = 1;
}

static part_class *register_camera(bool flat) {
    part_class def = {
        .native = flat ? "Node2D" : "Node3D",
        .icon = flat ? "camera_2d" : "camera_3d",
        .brief = "A point of view that a director can show.",
        .help = "It draws nothing itself. The director on its [member channel] shows the enabled "
                "camera with the highest [member priority], and blends from one to the next. Give "
                "it [OrbitalComponent] children to move it, or move it as you would any node.",
        .role = role_camera,
        .flat = flat,
        .prepare = prepare};
    snprintf(def.name, sizeof def.name, "OrbitalCamera%s", flat ? "2D" : "3D");
    for (size_t i = 0; !def.type || strcmp(orb_type_name(def.type), "camera") != 0; ++i) {
        def.type = orb_builtin_type_at(i);
    }
    def.table = orb_type_settings(def.type);
    part_class *of = class_register(&def);
    properties_add_enabled(of, "Whether it can go live. When it is enabled again, it lands on its "
                               "goal at once.");
    properties_add(of, "", choice_fields);
    return of;
}

void cameras_register(void) {
    part_class *of = register_camera(false);
    class_add_property(
        of, (value_info){"collision_mask", GD_TYPE(INT), .hint = hint_layers_3d_physics},
        "The physics layers that block its view, for [OrbitalCollision] and the like. The bodies "
        "of its targets never do.",
        set_mask, get_mask, NULL);
    class_add_group(of, "Lens", "");
    properties_add(of, "", lens_fields);

    of = register_camera(true);
    class_add_property(
        of, (value_info){"zoom", GD_TYPE(FLOAT), NULL, hint_range, "0.01,8,0.001,or_greater"},
        "As [member Camera2D.zoom]: at 2, things look twice as large.", set_zoom, get_zoom, NULL);
}
