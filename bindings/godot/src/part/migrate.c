// Opens the scenes of release 0.2.0, whose defaults were others and whose `fov` was in radians.
//
// A scene file leaves out every value that equals its default, so an old one does not say what it
// meant. Each node now saves `format`, and one that is loaded without it is old.
#include "part/part.h"

#include <stdio.h>
#include <string.h>

enum { format = 2 };

static const double half_turn = 3.141592653589793;

static const struct {
    const char *type, *path;
    double value;
} old_defaults[] = {
    {"camera", "fov", 0.8726646259971648}, {"camera", "near_clip", 0.1},
    {"camera", "far_clip", 1000},          {"shake", "trauma", 1},
    {"track-rig", "halflife", 0},          {"framing", "min_ortho_height", 1},
};

static bool has_text(gd_object object, const char *getter) {
    char first[8];
    return *gd_to_text(gd_ask(object, getter), first, sizeof first) != '\0';
}

// Null unless the node was loaded with a scene.
static gd_object scene_of(const part *self) {
    gd_object root = has_text(self->object, "get_scene_file_path")
                         ? self->object
                         : gd_to_object(gd_ask(self->object, "get_owner"));
    return root && has_text(root, "get_scene_file_path") ? root : NULL;
}

static void restore_defaults(part *self) {
    for (size_t i = 0; i < COUNT_OF(old_defaults); ++i) {
        const property *row = part_row(self, old_defaults[i].path);
        if (row && part_is(self, old_defaults[i].type) && !(self->chosen & row->bit)) {
            orb_settings_set_field(self->settings, row->path, &old_defaults[i].value, 1);
            self->chosen |= row->bit;
        }
    }
    // A shake took weights of all zeros to mean all ones.
    const char *const weights[] = {"move_weights", "turn_weights"};
    for (size_t i = 0; i < COUNT_OF(weights); ++i) {
        double given[3];
        if (orb_settings_get_field(self->settings, weights[i], given, 3) == ORB_OK &&
            given[0] == 0 && given[1] == 0 && given[2] == 0) {
            orb_settings_set_field(self->settings, weights[i], (double[]){1, 1, 1}, 3);
        }
    }
}

// A scene may override the `fov` of one inside it, so this does not go by `format`.
static void convert_radians(part *self) {
    for (const property *row = self->of->properties; row; row = row->next) {
        double angle = 0;
        if (self->maybe_radians & row->bit) {
            orb_settings_get_field(self->settings, row->path, &angle, 1);
            angle *= 180 / half_turn; // the number that was given
        }
        if (angle > 0 && angle < half_turn) {
            orb_settings_set_field(self->settings, row->path, &angle, 1);
        }
    }
    self->maybe_radians = 0;
}

// ---- Animations ----

static void convert_keys(gd_object animation, int64_t track) {
    enum { bezier_track = 6 };
    const bool is_bezier =
        gd_to_number(gd_call(animation, "track_get_type", GD_ARGS(gd_int(track)))) == bezier_track;
    const int64_t count =
        (int64_t)gd_to_number(gd_call(animation, "track_get_key_count", GD_ARGS(gd_int(track))));
    for (int64_t key = 0; key < count; ++key) {
        const double angle = gd_to_number(
            gd_call(animation, is_bezier ? "bezier_track_get_key_value" : "track_get_key_value",
                    GD_ARGS(gd_int(track), gd_int(key))));
        // Several instances of a scene share their animations.
        if (angle >= half_turn) {
            continue;
        }
        gd_tell(animation, is_bezier ? "bezier_track_set_key_value" : "track_set_key_value",
                GD_ARGS(gd_int(track), gd_int(key), gd_float(angle * 180 / half_turn)));
        const char *const handles[][2] = {
            {"bezier_track_get_key_in_handle", "bezier_track_set_key_in_handle"},
            {"bezier_track_get_key_out_handle", "bezier_track_set_key_out_handle"}};
        for (size_t i = 0; is_bezier && i < COUNT_OF(handles); ++i) {
            const orb_vec3 handle =
                gd_to_point(gd_call(animation, handles[i][0], GD_ARGS(gd_int(track), gd_int(key))));
            gd_tell(animation, handles[i][1],
                    GD_ARGS(gd_int(track), gd_int(key),
                            gd_vec2((orb_vec2){handle.x, orb_degrees(handle.y)})));
        }
    }
}

static void convert_tracks(const part *self, gd_object root, gd_object animation) {
    const int64_t count = (int64_t)gd_to_number(gd_ask(animation, "get_track_count"));
    for (int64_t track = 0; track < count; ++track) {
        variant path = gd_call(animation, "track_get_path", GD_ARGS(gd_int(track)));
        char name[name_size] = "";
        if (gd_to_object(gd_call(root, "get_node_or_null", GD_ARGS(gd_copy(&path)))) ==
            self->object) {
            gd_to_text(gd_send(&path, "get_concatenated_subnames", NULL, 0), name, sizeof name);
        }
        const property *row = part_row(self, name);
        if (row && row->in_degrees) {
            convert_keys(animation, track);
        }
        gd_drop(path);
    }
}

static void convert_animations(const part *self, gd_object scene) {
    while (gd_to_object(gd_ask(scene, "get_owner"))) {
        scene = gd_to_object(gd_ask(scene, "get_owner"));
    }
    variant mixers =
        gd_call(scene, "find_children", GD_ARGS(gd_text("*"), gd_text("AnimationMixer")));
    for (size_t i = 0; i < gd_length(&mixers); ++i) {
        gd_object mixer = gd_to_object(gd_item(&mixers, i));
        gd_object root = gd_to_object(
            gd_call(mixer, "get_node_or_null", GD_ARGS(gd_ask(mixer, "get_root_node"))));
        variant names = gd_ask(mixer, "get_animation_list");
        for (size_t j = 0; j < gd_length(&names); ++j) {
            convert_tracks(
                self, root,
                gd_to_object(gd_call(mixer, "get_animation", GD_ARGS(gd_item(&names, j)))));
        }
        gd_drop(names);
    }
    gd_drop(mixers);
}

// ---- The real camera ----

// A Camera2D's limits used to hold. A director now clears them, so a confiner takes their place.
static void move_limits(const part *director, gd_object scene) {
    const char *const sides[] = {"limit_left", "limit_top", "limit_right", "limit_bottom"};
    gd_object camera = gd_parent(director->object), confiner = NULL;
    for (size_t i = 0; i < COUNT_OF(sides) && gd_is(camera, "Camera2D"); ++i) {
        const int64_t none = i < 2 ? -no_limit : no_limit;
        if (gd_to_number(gd_get(camera, sides[i])) != (double)none &&
            gd_to_bool(gd_get(camera, "limit_enabled"))) {
            confiner = confiner ? confiner : gd_to_object(gd_new("OrbitalConfiner"));
            gd_set(confiner, sides[i], gd_get(camera, sides[i]));
            gd_set(camera, sides[i], gd_int(none));
        }
    }
    if (confiner) {
        part_of(confiner)->has_format = true;
        gd_set(confiner, "name", gd_text("Limits"));
        gd_tell(director->object, "add_child", GD_ARGS(gd_ref(confiner), gd_bool(true)));
        gd_set(confiner, "owner", gd_ref(scene));
    }
}

void migrate(part *self) {
    gd_object scene =
        self->was_in_tree || self->of->role == role_preset || !self->object ? NULL : scene_of(self);
    if (!scene) {
        return;
    }
    convert_radians(self);
    if (self->has_format) {
        return;
    }
    self->has_format = true;
    restore_defaults(self);
    if (part_row(self, "fov") || part_row(self, "min_fov")) {
        convert_animations(self, scene);
    }
    if (self->of->role == role_director) {
        move_limits(self, scene);
    }
}

static variant set_format(void *instance, const void *data, const variant *value) {
    (void)data;
    ((part *)instance)->has_format = gd_to_number(gd_copy(value)) >= format;
    return gd_nil();
}

// Godot learns a class's defaults from a new node, which has no name yet.
static variant get_format(void *instance, const void *data, const variant *arguments) {
    (void)data, (void)arguments;
    part *self = instance;
    migrate(self);
    return gd_int(has_text(self->object, "get_name") ? format : 0);
}

void migrate_add_property(part_class *of) {
    class_add_property(
        &of->base, (value_info){"format", GD_TYPE(INT), .usage = usage_storage | usage_internal},
        NULL, set_format, get_format, NULL);
}
