// Plays a shot file as a cut-scene.
//
// The shot runs in a world of its own. One more camera in the studio repeats its picture, so that
// the director blends to and from it as it would with any other.
#include "studio/studio.h"

#include <math.h>
#include <stdio.h>

// Godot's Error.
enum {
    ok = 0,
    error_unconfigured = 3,
    error_file_not_found = 7,
    error_bad_parameter = 31,
    error_parse = 43
};

static void report(void *self, const orb_diagnostic *diagnostic) {
    if (diagnostic->is_warning) {
        part_warn(self, diagnostic->message);
    } else {
        part_refuse(self, "play_shot():", diagnostic->message);
    }
}

static variant ask_file_access(const char *method_name, const variant *path) {
    return gd_call(gd_singleton("ClassDB"), "class_call_static",
                   GD_ARGS(gd_text("FileAccess"), gd_text(method_name), gd_copy(path)));
}

static int64_t load(part *self, const variant *path, orb_shot **shot) {
    char name[message_size];
    gd_to_text(gd_copy(path), name, sizeof name);
    if (!gd_to_bool(ask_file_access("file_exists", path))) {
        part_refuse(self, "play_shot(): there is no file", name);
        return error_file_not_found;
    }
    variant file = ask_file_access("get_file_as_bytes", path);
    const size_t size = gd_length(&file);
    uint64_t bytes[2] = {0};
    gd_unwrap(file, GD_TYPE(PACKED_BYTE_ARRAY), bytes);

    orb_load_def def = orb_load_defaults();
    def.name = name;
    def.report = report;
    def.context = self;
    def.allocator = gd.allocator;
    const void *first =
        size > 0 ? gd.packed_byte_array_operator_index_const(bytes, 0) : (const uint8_t *)"";
    const orb_status status = orb_shot_load(first, size, &def, shot);
    gd.variant_get_ptr_destructor(GD_TYPE(PACKED_BYTE_ARRAY))(bytes);
    return status == ORB_OK ? ok : error_parse;
}

static void order(const part *self, orb_node camera) {
    orb_rule rule = rule_of(self);
    rule.time = self->director->shot_blend_time;
    orb_world_order(self->studio->world, self->director->channel, camera, &rule);
}

void shot_stop(part *self) {
    director *state = self->director;
    if (state->shot) {
        order(self, orb_node_null());
        orb_node_destroy(self->studio->world, state->shot_camera);
        orb_shot_destroy(state->shot);
        state->shot = NULL;
    }
}

static void fit_cameras(orb_world *world, orb_vec2 size) {
    const double aspect = size.x / size.y;
    orb_component camera;
    for (orb_node node = orb_node_next(world, orb_node_null()); orb_node_exists(world, node);
         node = orb_node_next(world, node)) {
        if (orb_component_find(world, node, "camera", &camera) == ORB_OK) {
            orb_component_set_field(world, camera, "aspect", &aspect, 1);
        }
    }
}

void shot_advance(part *self, float dt) {
    director *state = self->director;
    const double now = orb_shot_time(state->shot), end = orb_shot_duration(state->shot);
    if (now >= end && dt > 0) {
        shot_stop(self);
        state->shot_ended = true;
        return;
    }
    orb_world *world = self->studio->world, *source = orb_shot_world(state->shot);
    fit_cameras(source, state->size);
    orb_shot_advance_to(state->shot, fmin(now + dt, end));
    orb_channel_output output;
    orb_world_get_output(source, 0, &output);

    const orb_axes from = orb_world_get_def(source).axes, to = orb_world_get_def(world).axes;
    const orb_pose pose = orb_axes_convert_pose(output.view.pose, &from, &to);
    const float metres = (float)orb_shot_metres_per_unit(state->shot);
    const orb_transform transform = {
        orb_vec3_scale(pose.position, metres), pose.rotation, {1, 1, 1}};
    (output.events & ORB_EVENT_CUT ? orb_node_teleport
                                   : orb_node_set_transform)(world, state->shot_camera, &transform);
    orb_camera_def def = orb_camera_defaults();
    def.channel = state->channel;
    def.lens = output.view.lens;
    def.lens.flatness = 0;
    def.lens.near_clip *= metres;
    def.lens.far_clip *= metres;
    def.lens.ortho_height *= metres;
    orb_component camera;
    orb_component_find(world, state->shot_camera, "camera", &camera);
    orb_component_set(world, camera, &def, sizeof def);
}

static variant play_shot(void *instance, const void *data, const variant *arguments) {
    part *self = instance;
    (void)data;
    const float blend_time = (float)gd_to_number(gd_copy(&arguments[1]));
    if (!self->studio) {
        part_refuse(self, "play_shot()", "works only in the tree, under a Camera3D");
        return gd_int(error_unconfigured);
    }
    if (!(isfinite(blend_time) && blend_time >= 0)) {
        part_refuse(self, "play_shot(): blend_time", "must be finite, and 0 or more");
        return gd_int(error_bad_parameter);
    }
    orb_shot *shot = NULL;
    const int64_t error = load(self, &arguments[0], &shot);
    if (error != ok) {
        return gd_int(error);
    }
    director *state = self->director;
    shot_stop(self);
    state->shot = shot;
    state->shot_blend_time = blend_time;
    orb_camera_def def = orb_camera_defaults();
    def.channel = state->channel;
    orb_node_create(self->studio->world, NULL, &state->shot_camera);
    orb_component_create(self->studio->world, state->shot_camera, "camera", &def, sizeof def,
                         orb_target_nothing(), NULL);
    order(self, state->shot_camera);
    return gd_int(ok);
}

static variant stop_shot(void *instance, const void *data, const variant *arguments) {
    part *self = instance;
    (void)data, (void)arguments;
    self->director->shot_ended = self->director->shot_ended || self->director->shot;
    shot_stop(self);
    return gd_nil();
}

static variant is_playing_shot(void *instance, const void *data, const variant *arguments) {
    part *self = instance;
    (void)data, (void)arguments;
    return gd_bool(self->director->shot != NULL);
}

void shots_add_methods(part_class *of) {
    class_add_method(
        &of->base,
        &(method){"play_shot",
                  "Plays one of Orbital's shot files, whatever the cameras' priorities. The "
                  "picture takes [param blend_time] seconds to get there, and as long to come "
                  "back. Returns [constant OK], or an error, whose cause it prints.",
                  play_shot, .result = {NULL, GD_TYPE(INT)},
                  .arguments = {{"path", GD_TYPE(STRING)}, {"blend_time", GD_TYPE(FLOAT)}},
                  .defaults = (variant[]){gd_float(0)}, .default_count = 1});
    class_add_method(&of->base, &(method){"stop_shot", "Skips the rest of the shot.", stop_shot});
    class_add_method(&of->base, &(method){"is_playing_shot", "Whether a shot plays.",
                                          is_playing_shot, .result = {NULL, GD_TYPE(BOOL)}});
    class_add_signal(&of->base, "shot_finished", "The shot reached its end, or was skipped.", NULL,
                     0);
}
