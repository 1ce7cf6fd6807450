// A director's share of a step: what it gives the world before, and tells scripts after.
#include "studio/studio.h"

#include <math.h>

const director_signal director_signals[4] = {
    {ORB_EVENT_BLEND_BEGAN, "blend_started", "A blend to the live camera began."},
    {ORB_EVENT_BLEND_ENDED, "blend_finished",
     "A blend arrived, or was cut short. One that another blend takes over does not finish."},
    {ORB_EVENT_CUT, "cut", "The picture changed at once: a cut, a teleport, or the first frame."},
    {ORB_EVENT_JUMP, "jumped", "The picture jumped with no cut, as when a wall brings it in."},
};

orb_channel_output director_output(const part *self) {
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
        size[i] = fmaxf(1, (float)gd_to_number(gd_project_setting(keys[i])));
    }
    return (orb_vec2){size[0], size[1]};
}

orb_vec2 picture_size(const part *self) {
    const part *owner = self->of->role == role_component ? part_of(gd_parent(self->object)) : self;
    const bool has_channel = owner && (owner->director || owner->of->role == role_camera);
    const part *shown_by = has_channel ? studio_director(self->studio, part_channel(owner)) : NULL;
    return shown_by && shown_by->director->size.y > 0 ? shown_by->director->size
                                                      : project_window_size();
}

static orb_vec2 viewport_size(const part *self) {
    gd_object viewport = self->of->flat
                             ? gd_to_object(gd_ask(gd_parent(self->object), "get_custom_viewport"))
                             : NULL;
    viewport = viewport ? viewport : gd_get_node(gd.get_viewport, self->object);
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
    const part *selected = gd_length(&nodes) ? part_of(gd_to_object(gd_item(&nodes, 0))) : NULL;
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
            if (each->of->role == role_camera || part_is(each, "framing")) {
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

void director_show(part *self, float dt) {
    director *state = self->director;
    const orb_channel_output output = director_output(self);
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
    if (orb_node_exists(self->studio->world, output.live)) {
        attributes_show(self, &output);
        real_camera_show(self, &output);
    }
}

static void emit(gd_id id, const char *name) {
    gd_tell(gd.object_get_instance_from_id(id), "emit_signal", GD_ARGS(gd_text(name)));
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
        emit(state.previous, "became_inactive");
        emit(state.live, "became_active");
    }
    for (size_t i = 0; i < COUNT_OF(director_signals); ++i) {
        const uint32_t event = state.events & director_signals[i].event;
        if (event) {
            emit(id, director_signals[i].name);
        }
        if (event & (ORB_EVENT_BLEND_BEGAN | ORB_EVENT_BLEND_ENDED)) {
            emit(state.live, director_signals[i].name);
        }
    }
    if (state.shot_ended) {
        emit(id, "shot_finished");
    }
}

void director_leave(part *self) {
    director *state = self->director;
    shot_stop(self);
    review_finish(self);
    attributes_restore(self);
    state->size = (orb_vec2){0, 0};
    state->live_node = orb_node_null();
}
