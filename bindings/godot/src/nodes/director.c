// OrbitalDirector3D and OrbitalDirector2D: they run the studio, and drive Godot's own camera.
#include "nodes/nodes.h"

#include <math.h>
#include <stdio.h>

// A director sends these to itself.
enum {
    notification_scene_is_ready = 7301,
    notification_first_picture,
    notification_frame_start,
    notification_frame_end
};

// After the scripts that move the targets.
static const int64_t process_priority = 1000;
// ---- Its life in the tree ----

static void notify_later(const part *self, int32_t what) {
    gd_tell(self->object, "call_deferred", GD_ARGS(gd_text("notification"), gd_int(what)));
}

// Tweens run last in a frame, and the newest of them last of all.
static void await_frame_end(const part *self) {
    variant *tween = &self->director->tween;
    // Nothing else tells how long a frame is while Engine.time_scale is 0.
    self->studio->unscaled_frame_time =
        gd_to_number(gd_ask(gd_object_in(tween), "get_total_elapsed_time"));
    gd_drop(*tween);
    *tween = gd_ask(self->object, "create_tween");
    gd_drop(gd_send(tween, "set_ignore_time_scale", NULL, 0));
    gd_drop(gd_send(tween, "tween_callback", GD_ARGS(gd_copy(&self->director->at_frame_end))));
}

static void listen_to_tree(const part *self, const char *connect_or_disconnect) {
    gd_tell(gd_get_node(gd.get_tree, self->object), connect_or_disconnect,
            GD_ARGS(gd_text("process_frame"), gd_copy(&self->director->at_frame_start)));
}

static void update_zones(const part *self) {
    director *state = self->director;
    gd_object overlay = gd.object_get_instance_from_id(state->zones);
    if (state->shows_zones && !overlay) {
        const int64_t internal_at_back = 2;
        overlay = gd_to_object(gd_new_script("zones_overlay.gd"));
        gd_tell(self->object, "add_child",
                GD_ARGS(gd_ref(overlay), gd_bool(false), gd_int(internal_at_back)));
        state->zones = gd_id_of(overlay);
        state->shows_zones = overlay != NULL;
    } else if (!state->shows_zones && overlay) {
        gd_tell(overlay, "free", NULL, 0);
    }
}

void director_notify(part *self, int32_t what) {
    if (gd.in_editor) {
        return;
    }
    if (what == notification_parented) {
        real_camera_take_over(self);
    } else if (what == notification_enter_tree || what == notification_exit_tree) {
        listen_to_tree(self, what == notification_enter_tree ? "connect" : "disconnect");
    }
    if (!self->studio) {
        return;
    }
    switch (what) {
    case notification_enter_tree:
        gd_tell(self->object, "set_process_internal", GD_ARGS(gd_bool(true)));
        gd_tell(self->object, "set_physics_process_internal", GD_ARGS(gd_bool(true)));
        notify_later(self, notification_scene_is_ready);
        break;
    // A new scene is drawn once before it is first processed. Its CSG walls are built by deferred
    // calls too, and this comes after them.
    case notification_scene_is_ready:
        notify_later(self, notification_first_picture);
        break;
    case notification_first_picture:
        studio_step(self->studio, 0);
        break;
    case notification_internal_physics_process:
        clock_tick(self->studio, gd_get_float(gd.get_tick_time, self->object));
        break;
    case notification_frame_start:
        clock_begin_frame(self->studio);
        break;
    case notification_internal_process:
        update_zones(self);
        await_frame_end(self);
        clock_frame(self->studio, gd_get_float(gd.get_frame_time, self->object));
        break;
    case notification_frame_end:
        clock_end_frame(self->studio);
        break;
    default:
        break;
    }
}

void director_destroy(part *self) {
    gd_drop(self->director->at_frame_start);
    gd_drop(self->director->at_frame_end);
    gd_drop(self->director->tween);
    gd_free(self->director->review);
    gd_free(self->director);
}

// ---- Its class ----

static variant set_channel(void *instance, const void *data, const variant *value) {
    part *self = instance;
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

static variant get_channel(void *instance, const void *data, const variant *arguments) {
    part *self = instance;
    (void)data, (void)arguments;
    return gd_int(self->director->channel);
}

static variant get_live_camera(void *instance, const void *data, const variant *arguments) {
    part *self = instance;
    (void)data, (void)arguments;
    return gd_ref(self->studio ? gd.object_get_instance_from_id(self->director->live) : NULL);
}

static variant is_blending(void *instance, const void *data, const variant *arguments) {
    part *self = instance;
    (void)data, (void)arguments;
    return gd_bool(director_output(self).blending);
}

static variant turn_look(void *instance, const void *data, const variant *arguments) {
    part *self = instance;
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

static variant set_time_scale(void *instance, const void *data, const variant *arguments) {
    part *self = instance;
    (void)data;
    const float scale = (float)gd_to_number(gd_copy(&arguments[0]));
    if (!isfinite(scale) || scale < 0) {
        part_refuse(self, "set_time_scale()", "needs a finite scale of 0 or more");
    } else if (self->studio) {
        self->studio->time_scale = scale;
    }
    return gd_nil();
}

static variant get_aim_origin(void *instance, const void *data, const variant *arguments) {
    part *self = instance;
    (void)data, (void)arguments;
    return gd_vec3(director_output(self).aim.origin);
}

static variant get_aim_direction(void *instance, const void *data, const variant *arguments) {
    part *self = instance;
    (void)data, (void)arguments;
    return gd_vec3(director_output(self).aim.direction);
}

static variant reset_smoothing(void *instance, const void *data, const variant *arguments) {
    part *self = instance;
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

static variant notify_teleported(void *instance, const void *data, const variant *arguments) {
    part *self = instance;
    (void)data;
    gd_object node = gd_to_object(gd_copy(&arguments[0]));
    if (!gd_is(node, "Node")) {
        part_refuse(self, "notify_teleported()", "needs the node that jumped");
        return gd_nil();
    }
    studios_note_teleport(node);
    return gd_nil();
}

static variant set_show_zones(void *instance, const void *data, const variant *value) {
    (void)data;
    ((part *)instance)->director->shows_zones = gd_to_bool(gd_copy(value));
    return gd_nil();
}

static variant get_show_zones(void *instance, const void *data, const variant *arguments) {
    (void)data, (void)arguments;
    return gd_bool(((const part *)instance)->director->shows_zones);
}

static void prepare(part *self) {
    self->director = gd_resize(NULL, 0, 1, sizeof *self->director);
    self->director->at_frame_start = gd_notifier(self->object, notification_frame_start);
    self->director->at_frame_end = gd_notifier(self->object, notification_frame_end);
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
        class_add_method(&of->base, &methods[i]);
    }
    const value_info cameras[] = {{"camera", GD_TYPE(OBJECT), camera},
                                  {"previous", GD_TYPE(OBJECT), camera}};
    class_add_signal(&of->base, "camera_changed", "Another camera went live. Either may be null.",
                     cameras, COUNT_OF(cameras));
    for (size_t i = 0; i < COUNT_OF(director_signals); ++i) {
        class_add_signal(&of->base, director_signals[i].name, director_signals[i].help, NULL, 0);
    }
}

static void add_look_methods(part_class *of) {
    const method methods[] = {
        {"turn",
         "Turns the look that the [OrbitalThirdPerson] cameras on its channel share. In radians, "
         "to the left and down.",
         turn_look, .arguments = {{"yaw", GD_TYPE(FLOAT)}, {"pitch", GD_TYPE(FLOAT)}}},
        {"get_aim_origin", "Where the crosshair's ray starts, beside the hero.", get_aim_origin,
         .result = {NULL, GD_TYPE(VECTOR3)}},
        {"get_aim_direction", "Where the crosshair points, without shake or a lean.",
         get_aim_direction, .result = {NULL, GD_TYPE(VECTOR3)}},
    };
    for (size_t i = 0; i < COUNT_OF(methods); ++i) {
        class_add_method(&of->base, &methods[i]);
    }
}

static void register_director(bool flat) {
    static const char *const flat_rule_fields[] = {"time", "curve", "quick_return", "real_time",
                                                   NULL};
    part_class def = {
        {.native = "Node",
         .icon = flat ? "director_2d" : "director_3d",
         .brief = "Drives the real camera that is its parent.",
         .help = "It shows the enabled Orbital camera with the highest priority on its [member "
                 "channel], and blends from one to the next. Its blend properties are the usual "
                 "rule; an [OrbitalBlendRule] child replaces them for particular cameras."},
        .role = role_director,
        .flat = flat,
        .table = orb_rule_table(),
        .prepare = prepare};
    snprintf(def.base.name, name_size, "OrbitalDirector%s", flat ? "2D" : "3D");
    part_class *of = part_class_register(&def);
    migrate_add_property(of);
    class_add_property(&of->base, (value_info){"channel", GD_TYPE(INT), NULL, hint_range, "0,63,1"},
                       "It shows the cameras that have this channel. For split screen, give each "
                       "director its own.",
                       set_channel, get_channel, NULL);
    review_add_property(of);
    class_add_property(
        &of->base, (value_info){"show_zones", GD_TYPE(BOOL)},
        "While the game runs, draws the live camera's dead zone and hard zone over the picture.",
        set_show_zones, get_show_zones, NULL);
    class_add_group(&of->base, "Blend", "blend_");
    extras_add_resource(
        of, "blend_preset", "OrbitalBlendPreset", offsetof(part, preset),
        "Blend settings that are saved as a resource. They replace the director's own.");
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
