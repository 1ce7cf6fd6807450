// OrbitalCamera3D and OrbitalCamera2D.
#include "nodes/nodes.h"

#include <stdio.h>

// Those of a camera's fields that reach Godot's camera. The aspect follows the viewport.
static const char *const choice_fields[] = {"priority", "channel", "min_time", "sleep", NULL};
static const char *const lens_fields[] = {
    "projection", "fov", "focal_length", "ortho_height", "near_clip", "far_clip", NULL};

// Camera2D takes a smaller one for 0, and with a larger the picture's height might round to 0.
static bool is_zoom(double zoom) { return zoom >= 1e-4 && zoom <= 1e6; }

static variant set_zoom(void *instance, const void *data, const variant *value) {
    (void)data;
    part *self = instance;
    double zoom[4];
    variant vector;
    if (variant_to_numbers(gd_convert(value, GD_TYPE(VECTOR2), &vector) ? &vector : value, zoom) ==
        1) {
        zoom[1] = zoom[0];
    }
    if (is_zoom(zoom[0]) && is_zoom(zoom[1])) {
        part_begin_edit(self, true);
        self->zoom = (orb_vec2){(float)zoom[0], (float)zoom[1]};
    } else {
        part_refuse(self, "zoom", "must be from 0.0001 to 1000000");
    }
    return gd_nil();
}

static variant get_zoom(void *instance, const void *data, const variant *arguments) {
    (void)data, (void)arguments;
    return gd_vec2(((const part *)instance)->zoom);
}

static variant is_live(void *instance, const void *data, const variant *arguments) {
    (void)data, (void)arguments;
    const part *self = instance;
    const part *shown_by = self->studio ? studio_director(self->studio, part_channel(self)) : NULL;
    return gd_bool(shown_by && part_is_linked(self) &&
                   orb_node_equal(director_output(shown_by).live, self->host));
}

static variant get_picture(void *instance, const void *data, const variant *arguments) {
    (void)data, (void)arguments;
    const part *self = instance;
    variant picture = gd_empty(GD_TYPE(DICTIONARY));
    if (!part_is_linked(self)) {
        return picture;
    }
    const orb_view view = picture_of(self);
    const gd_transform_3d transform = transform_of_pose(&view.pose, (orb_vec3){1, 1, 1});
    const struct {
        const char *key;
        variant value;
    } entries[] = {{"transform", gd_wrap(GD_TYPE(TRANSFORM3D), &transform)},
                   {"orthographic", gd_bool(view.lens.projection == ORB_PROJECTION_ORTHOGRAPHIC)},
                   {"fov", gd_float(orb_degrees(view.lens.fov))},
                   {"height", gd_float(view.lens.ortho_height)},
                   {"aspect", gd_float(view.lens.aspect)}};
    for (size_t i = 0; i < COUNT_OF(entries); ++i) {
        gd_drop(gd_send(&picture, "set", GD_ARGS(gd_text(entries[i].key), entries[i].value)));
    }
    return picture;
}

// With Camera3D's own defaults.
static void prepare(part *self) {
    orb_lens *lens = &((orb_camera_def *)orb_settings_data(self->settings))->lens;
    lens->fov = orb_radians(75);
    lens->near_clip = 0.05F;
    lens->far_clip = 4000;
    self->zoom = (orb_vec2){1, 1};
    self->collision_mask = 1;
    self->cull_mask = all_layers;
}

static void add_methods_and_signals(part_class *of) {
    class_add_method(&of->base,
                     &(method){"is_live", "Whether its director shows it, or is blending to it.",
                               is_live, .result = {NULL, GD_TYPE(BOOL)}});
    class_add_method(
        &of->base,
        &(method){"get_picture",
                  "What it sees as of the last frame: a global [code]transform[/code], "
                  "[code]fov[/code], [code]aspect[/code], whether it is [code]orthographic[/code], "
                  "and if so its [code]height[/code]. Empty outside the tree.",
                  get_picture, .result = {NULL, GD_TYPE(DICTIONARY)}});
    part_class_add_outline(of);
    class_add_signal(&of->base, "became_active",
                     "It went live. A blend to it may just be starting.", NULL, 0);
    class_add_signal(&of->base, "became_inactive", "Another camera went live in its place.", NULL,
                     0);
    class_add_signal(&of->base, "blend_started", "A blend to it began.", NULL, 0);
    class_add_signal(&of->base, "blend_finished", "A blend to it arrived, or was cut short.", NULL,
                     0);
}

static part_class *register_camera(bool flat) {
    part_class def = {
        {.native = flat ? "Node2D" : "Node3D",
         .icon = flat ? "camera_2d" : "camera_3d",
         .brief = "A point of view that a director can show.",
         .help = "It draws nothing itself. The director on its [member channel] shows the enabled "
                 "camera with the highest [member priority], and blends from one to the next. Give "
                 "it a [member target] and [OrbitalComponent] children to move it, or move it as "
                 "you would any node."},
        .role = role_camera,
        .flat = flat,
        .type = builtin_type("camera"),
        .prepare = prepare};
    snprintf(def.base.name, name_size, "OrbitalCamera%s", flat ? "2D" : "3D");
    def.table = orb_type_settings(def.type);
    part_class *of = part_class_register(&def);
    migrate_add_property(of);
    extras_add_enabled(
        of, "Whether it can go live. When it is enabled again, it lands on its goal at once.");
    extras_add_node(of, "target", def.base.native, true,
                    "Its subject. Each of its components that needs a target and has none uses "
                    "this one, and blends go round it.");
    properties_add(of, "", choice_fields);
    add_methods_and_signals(of);
    return of;
}

static void add_3d_properties(part_class *of) {
    class_add_group(&of->base, "Lens", "");
    properties_add(of, "", lens_fields);
    class_add_group(&of->base, "Collision", "");
    extras_add_number(
        of, (value_info){"collision_mask", GD_TYPE(INT), .hint = hint_layers_3d_physics},
        offsetof(part, collision_mask),
        "The physics layers that block its view, for [OrbitalCollision] and the like. The bodies "
        "of its targets never do, nor a moving body that it is inside.");
    property *ignored = class_allocate(&of->base, sizeof *ignored);
    *ignored = (property){"ignored_bodies", "ignored_bodies"};
    lists_add_nodes(
        of, ignored,
        "More bodies that never block its view. The bodies below each of these nodes count too.");
    class_add_group(&of->base, "Rendering", "");
    extras_add_resource(of, "attributes", "CameraAttributes", offsetof(part, attributes),
                        "Replaces the real camera's while this one is live. Depth of field and "
                        "exposure are blended.");
    extras_add_resource(
        of, "environment", "Environment", offsetof(part, environment),
        "Replaces the real camera's while this one is live, from half way through a blend.");
    extras_add_number(of, (value_info){"cull_mask", GD_TYPE(INT), .hint = hint_layers_3d_render},
                      offsetof(part, cull_mask),
                      "Unless every layer is on, replaces the real camera's while this one is "
                      "live, from half way through a blend.");
}

void cameras_register(void) {
    add_3d_properties(register_camera(false));
    class_add_property(&register_camera(true)->base, (value_info){"zoom", .any = true},
                       "A [Vector2], as [member Camera2D.zoom]: at 2, things look twice as large. "
                       "One number sets both axes.",
                       set_zoom, get_zoom, NULL);
}
