// OrbitalDirector3D and OrbitalDirector2D: they run the studio, and drive Godot's own camera.
#include "studio.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// After the scripts that move the targets.
static const int64_t process_priority = 1000;
// Godot's own default, for a lens that has no far plane.
static const float usual_far_clip = 4000;

static const struct {
    uint32_t event;
    const char *name, *help;
} plain_signals[] = {
    {ORB_EVENT_BLEND_BEGAN, "blend_started", "A blend to the live camera began."},
    {ORB_EVENT_BLEND_ENDED, "blend_finished",
     "A blend arrived, or was cut short. One that another blend takes over does not finish."},
    {ORB_EVENT_CUT, "cut", "The picture changed at once: a cut, a teleport, or the first frame."},
    {ORB_EVENT_JUMP, "jumped", "The picture jumped with no cut, as when a wall brings it in."},
};

static orb_channel_output output_of(const part *self) {
    orb_channel_output output = {0};
    if (self->studio) {
        orb_world_get_output(self->studio->world, self->director->channel, &output);
    }
    return output;
}

// ---- Before a step ----

orb_vec2 project_window_size(void) {
    float size[2];
    const char *const keys[] = {"display/window/size/viewport_width",
                                "display/window/size/viewport_height"};
    for (size_t i = 0; i < 2; ++i) {
        const variant value =
            gd_call(gd_singleton("ProjectSettings"), "get_setting", GD_ARGS(gd_text(keys[i])));
        size[i] = fmaxf(1, (float)gd_to_number(value));
    }
    return (orb_vec2){size[0], size[1]};
}

static orb_vec2 viewport_size(const part *self) {
    gd_object viewport = gd_get_node(gd.get_viewport, self->object);
    if (gd.in_editor) {
        gd_object tree = gd_to_object(gd_ask(self->object, "get_tree"));
        if (viewport == gd_parent(gd_to_object(gd_ask(tree, "get_edited_scene_root")))) {
            return project_window_size();
        }
    }
    orb_vec2 rect[2] = {0};
    gd.object_method_bind_ptrcall(gd.get_visible_rect, viewport, NULL, rect);
    return rect[1];
}

// The editor shows the camera that is selected, or whose component is.
static void show_selection(const part *self) {
    gd_object selection = gd_to_object(gd_ask(gd_singleton("EditorInterface"), "get_selection"));
    variant nodes = gd_ask(selection, "get_selected_nodes");
    const part *selected = part_of(gd_to_object(gd_item(&nodes, 0)));
    gd_drop(nodes);
    orb_world *world = self->studio->world;
    orb_world_order(world, self->director->channel, orb_node_null(), NULL);
    if (selected && selected->studio == self->studio) {
        orb_world_order(world, self->director->channel, selected->host, NULL);
    }
}

void director_prepare(part *self, float dt) {
    director *state = self->director;
    const orb_vec2 size = viewport_size(self);
    if (size.x > 0 && size.y > 0 && (size.x != state->size.x || size.y != state->size.y)) {
        state->size = size;
        for (part *each = self->studio->parts; each; each = each->next) {
            if (each->of->role == role_camera && part_channel(each) == state->channel) {
                part_begin_edit(each, true);
            }
        }
    }
    if (gd.in_editor) {
        show_selection(self);
    } else if (state->shot) {
        shot_advance(self, gd_test(gd.can_process, self->object) ? dt : 0);
    }
}

// ---- After it ----

static void show_lens(gd_object camera, const orb_lens *lens) {
    const int64_t keep_height = 1;
    if (gd_get_int(gd.get_keep_aspect, camera) != keep_height) {
        gd_tell(camera, "set_keep_aspect_mode", GD_ARGS(gd_int(keep_height)));
    }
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
    set_pose_2d(camera, view->pose, true, true);
    if (zoom > 0) {
        gd_tell(camera, "set_zoom", GD_ARGS(gd_vec2((orb_vec2){zoom, zoom})));
    }
    gd_tell(camera, "force_update_scroll", NULL, 0);
}

void director_show(part *self, float dt) {
    director *state = self->director;
    const orb_channel_output output = output_of(self);
    const body *live = body_of(self->studio, output.live);
    state->live_node = output.live;
    state->events = output.events & ~(uint32_t)ORB_EVENT_CAMERA_CHANGED;
    // A camera that was reparented is new to Orbital, and the same to a script.
    if (state->live != (live ? live->id : 0)) {
        state->previous = state->live;
        state->live = live ? live->id : 0;
        state->events |= ORB_EVENT_CAMERA_CHANGED;
    }
    review_frame(self, dt);
    if (!orb_node_exists(self->studio->world, output.live) ||
        (gd.in_editor && memcmp(&state->shown.pose, &output.view.pose, sizeof(orb_pose)) == 0 &&
         memcmp(&state->shown.lens, &output.view.lens, sizeof(orb_lens)) == 0)) {
        return;
    }
    state->shown = output.view;
    if (self->of->flat) {
        show_2d(gd_parent(self->object), &output.view, state->size);
    } else {
        show_3d(gd_parent(self->object), &output.view);
    }
}

void director_emit(gd_id id) {
    const part *self = part_of(gd.object_get_instance_from_id(id));
    if (!self) {
        return;
    }
    const director state = *self->director;
    self->director->shot_ended = false;
    if (state.events & ORB_EVENT_CAMERA_CHANGED) {
        gd_tell(self->object, "emit_signal",
                GD_ARGS(gd_text("camera_changed"),
                        gd_ref(gd.object_get_instance_from_id(state.live)),
                        gd_ref(gd.object_get_instance_from_id(state.previous))));
    }
    for (size_t i = 0; i < COUNT_OF(plain_signals); ++i) {
        if (state.events & plain_signals[i].event) {
            gd_tell(gd.object_get_instance_from_id(id), "emit_signal",
                    GD_ARGS(gd_text(plain_signals[i].name)));
        }
    }
    if (state.shot_ended) {
        gd_tell(gd.object_get_instance_from_id(id), "emit_signal",
                GD_ARGS(gd_text("shot_finished")));
    }
}

// ---- Its life in the tree ----

// The real camera goes exactly where it is put, whatever its parent does between physics ticks.
static void take_over_camera(const part *self) {
    if (!gd.in_editor && !part_misplacement(self)) {
        gd_object camera = gd_parent(self->object);
        stop_interpolating(camera);
        gd_tell(camera, "set_as_top_level", GD_ARGS(gd_bool(true)));
    }
}

void director_notify(part *self, int32_t what) {
    if (what == notification_parented) {
        take_over_camera(self);
    }
    if (!self->studio || gd.in_editor) {
        return;
    }
    if (what == notification_enter_tree) {
        gd_tell(self->object, "set_process_internal", GD_ARGS(gd_bool(true)));
        gd_tell(self->object, "set_physics_process_internal", GD_ARGS(gd_bool(true)));
        // A new scene is drawn once before it is first processed.
        gd_tell(self->object, "call_deferred",
                GD_ARGS(gd_text("notification"), gd_int(notification_first_picture)));
    } else if (what == notification_first_picture) {
        studio_step(self->studio, 0);
    } else if (what == notification_internal_physics_process) {
        studio_tick(self->studio, gd_get_float(gd.get_tick_time, self->object));
    } else if (what == notification_internal_process) {
        studio_frame(self->studio, gd_get_float(gd.get_frame_time, self->object));
    }
}

void director_leave(part *self) {
    director *state = self->director;
    shot_stop(self);
    review_finish(self);
    state->size = (orb_vec2){0, 0};
    state->live_node = orb_node_null();
}

// ---- Its class ----

static variant set_channel(part *self, const void *data, const variant *value) {
    (void)data;
    const double channel = gd_to_number(gd_copy(value));
    if (channel < 0 || channel >= ORB_MAX_CHANNELS) {
        part_refuse(self, "channel", "must be from 0 to 63");
    } else if (channel != self->director->channel) {
        if (self->studio) {
            part_unlink(self);
        }
        self->director->channel = (uint32_t)channel;
        part_touch(self);
    }
    return gd_nil();
}

static variant get_channel(part *self, const void *data, const variant *arguments) {
    (void)data, (void)arguments;
    return gd_int(self->director->channel);
}

static variant get_live_camera(part *self, const void *data, const variant *arguments) {
    (void)data, (void)arguments;
    return gd_ref(self->studio ? gd.object_get_instance_from_id(self->director->live) : NULL);
}

static variant is_blending(part *self, const void *data, const variant *arguments) {
    (void)data, (void)arguments;
    return gd_bool(output_of(self).blending);
}

static variant turn_look(part *self, const void *data, const variant *arguments) {
    (void)data;
    const float yaw = (float)gd_to_number(gd_copy(&arguments[0]));
    const float pitch = (float)gd_to_number(gd_copy(&arguments[1]));
    if (!isfinite(yaw) || !isfinite(pitch)) {
        part_refuse(self, "turn()", "must be by a finite amount");
    } else if (self->studio) {
        studio_settle(self->studio);
        orb_world_turn(self->studio->world, self->director->channel, yaw, pitch);
    }
    return gd_nil();
}

static variant set_time_scale(part *self, const void *data, const variant *arguments) {
    (void)data;
    const float scale = (float)gd_to_number(gd_copy(&arguments[0]));
    if (!isfinite(scale) || scale < 0) {
        part_refuse(self, "set_time_scale()", "needs a finite scale of 0 or more");
    } else if (self->studio) {
        self->studio->time_scale = scale;
    }
    return gd_nil();
}

static variant get_aim_origin(part *self, const void *data, const variant *arguments) {
    (void)data, (void)arguments;
    return gd_vec3(output_of(self).aim.origin);
}

static variant get_aim_direction(part *self, const void *data, const variant *arguments) {
    (void)data, (void)arguments;
    return gd_vec3(output_of(self).aim.direction);
}

static variant reset_smoothing(part *self, const void *data, const variant *arguments) {
    (void)data, (void)arguments;
    if (self->studio) {
        studio_settle(self->studio);
        orb_world_reset(self->studio->world);
        for (uint32_t i = 0; i < self->studio->body_end; ++i) {
            self->studio->bodies[i].was_read = false;
        }
    }
    return gd_nil();
}

static variant notify_teleported(part *self, const void *data, const variant *arguments) {
    (void)data;
    gd_object node = gd_to_object(gd_copy(&arguments[0]));
    if (!gd_is(node, "Node")) {
        part_refuse(self, "notify_teleported()", "needs the node that jumped");
        return gd_nil();
    }
    for (uint32_t i = 0; self->studio && i < self->studio->body_end; ++i) {
        body *each = &self->studio->bodies[i];
        gd_object object = each->spatial ? gd.object_get_instance_from_id(each->id) : NULL;
        if (object && (object == node ||
                       gd_to_bool(gd_call(node, "is_ancestor_of", GD_ARGS(gd_ref(object)))))) {
            each->teleported = !each->placed;
        }
    }
    return gd_nil();
}

static void prepare(part *self) {
    self->director = gd_resize(NULL, 0, 1, sizeof *self->director);
    rule_prepare(self);
    gd_tell(self->object, "set_process_priority", GD_ARGS(gd_int(process_priority)));
    gd_tell(self->object, "set_physics_process_priority", GD_ARGS(gd_int(process_priority)));
}

static void add_methods_and_signals(part_class *of) {
    const char *camera = of->flat ? "OrbitalCamera2D" : "OrbitalCamera3D";
    const method methods[] = {
        {"get_live_camera",
         "The camera that is shown or being blended to. Null if there is none, or a shot plays.",
         get_live_camera, .result = {NULL, GD_TYPE(OBJECT), camera}},
        {"is_blending", "Whether the picture is on its way to the live camera.", is_blending,
         .result = {NULL, GD_TYPE(BOOL)}},
        {"set_time_scale",
         "Slows all the cameras in this world, on top of [member Engine.time_scale]. The player's "
         "look, collision and blends with real time keep their speed, even at 0.",
         set_time_scale, .arguments = {{"scale", GD_TYPE(FLOAT)}}},
        {"reset_smoothing",
         "For a respawn: in the next frame every camera in this world lands on its goal, and the "
         "picture cuts to the live one.",
         reset_smoothing},
        {"notify_teleported",
         "For a portal: [param node] jumped in this frame. Cameras that follow it, or a node below "
         "it, go along and keep their lag.",
         notify_teleported, .arguments = {{"node", GD_TYPE(OBJECT), "Node"}}},
    };
    for (size_t i = 0; i < COUNT_OF(methods); ++i) {
        class_add_method(of, &methods[i]);
    }
    const value_info cameras[] = {{"camera", GD_TYPE(OBJECT), camera},
                                  {"previous", GD_TYPE(OBJECT), camera}};
    class_add_signal(of, "camera_changed", "Another camera went live. Either may be null.", cameras,
                     COUNT_OF(cameras));
    for (size_t i = 0; i < COUNT_OF(plain_signals); ++i) {
        class_add_signal(of, plain_signals[i].name, plain_signals[i].help, NULL, 0);
    }
}

static void add_look_methods(part_class *of) {
    const method methods[] = {
        {"turn",
         "Turns the look that the [OrbitalThirdPerson] cameras on its channel share. In radians, "
         "to "
         "the left and down.",
         turn_look, .arguments = {{"yaw", GD_TYPE(FLOAT)}, {"pitch", GD_TYPE(FLOAT)}}},
        {"get_aim_origin", "Where the crosshair's ray starts, beside the hero.", get_aim_origin,
         .result = {NULL, GD_TYPE(VECTOR3)}},
        {"get_aim_direction", "Where the crosshair points, without shake or a lean.",
         get_aim_direction, .result = {NULL, GD_TYPE(VECTOR3)}},
    };
    for (size_t i = 0; i < COUNT_OF(methods); ++i) {
        class_add_method(of, &methods[i]);
    }
}

static void register_director(bool flat) {
    static const char *const flat_rule_fields[] = {"time", "curve", "quick_return", "real_time",
                                                   NULL};
    part_class def = {
        .native = "Node",
        .icon = flat ? "director_2d" : "director_3d",
        .brief = "Drives the real camera that is its parent.",
        .help = "It shows the enabled Orbital camera with the highest priority on its [member "
                "channel], and blends from one to the next. Its blend properties are the usual "
                "rule; an [OrbitalBlendRule] child replaces them for particular cameras.",
        .role = role_director,
        .flat = flat,
        .table = orb_rule_table(),
        .prepare = prepare};
    snprintf(def.name, sizeof def.name, "OrbitalDirector%s", flat ? "2D" : "3D");
    part_class *of = class_register(&def);
    class_add_property(of, (value_info){"channel", GD_TYPE(INT), NULL, hint_range, "0,63,1"},
                       "It shows the cameras that have this channel. For split screen, give each "
                       "director its own.",
                       set_channel, get_channel, NULL);
    review_add_property(of);
    class_add_group(of, "Blend", "blend_");
    properties_add(of, "blend_", flat ? flat_rule_fields : NULL);
    add_methods_and_signals(of);
    if (!flat) {
        add_look_methods(of);
        shots_add_methods(of);
    }
}

void directors_register(void) {
    register_director(false);
    register_director(true);
}
