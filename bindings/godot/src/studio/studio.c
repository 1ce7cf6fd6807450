#include "studio/studio.h"

static studio *studios;

// Godot's 2D has y down, and the viewer looks into the screen. Under these axes Orbital's
// coordinates are pixels as they stand.
static const orb_axes flat_axes = {.right = {1, 0, 0},
                                   .up = {0, -1, 0},
                                   .forward = {0, 0, 1},
                                   .camera_up = {0, -1, 0},
                                   .camera_forward = {0, 0, 1}};

gd_id godot_world_of(gd_object node, bool flat) {
    gd_object viewport = gd_get_node(gd.get_viewport, node);
    return gd_id_of(gd_get_resource(flat ? gd.find_world_2d : gd.find_world_3d, viewport));
}

static studio *open_studio(gd_id godot_world, bool flat) {
    studio *self = studios;
    while (self && (self->godot_world != godot_world || self->flat != flat)) {
        self = self->next;
    }
    if (!self) {
        self = gd_resize(NULL, 0, 1, sizeof *self);
        *self = (studio){studios, godot_world, flat, .frame = -1, .tick = -1, .time_scale = 1};
        studios = self;
        orb_world_def def = orb_world_defaults();
        def.allocator = gd.allocator;
        def.axes = flat ? flat_axes : def.axes;
        orb_world_create(&def, &self->world);
        self->in_ticks = !flat && !gd.in_editor &&
                         gd_to_bool(gd_project_setting("physics/3d/run_on_separate_thread"));
        physics_open(self);
    }
    ++self->users;
    return self;
}

static void release_studio(studio *self) {
    if (--self->users > 0) {
        return;
    }
    studio **at = &studios;
    while (*at != self) {
        at = &(*at)->next;
    }
    *at = self->next;
    physics_close(self);
    orb_world_destroy(self->world);
    gd_free(self->bodies);
    gd_free(self->rules);
    gd_free(self);
}

void studio_join(part *self, gd_id godot_world, bool flat) {
    studio *home = open_studio(godot_world, flat);
    self->studio = home;
    self->world = home->world;
    self->studio_is_stale = &home->stale;
    home->needs_survey = true;
    self->next = NULL;
    self->previous = home->last_part;
    *(home->last_part ? &home->last_part->next : &home->parts) = self;
    home->last_part = self;
    if (self->director) {
        part **at = &home->directors;
        while (*at) {
            at = &(*at)->director->next;
        }
        *at = self;
        self->director->next = NULL;
    }
    part_touch(self);
}

void studio_leave(part *self) {
    studio *home = self->studio;
    part_unlink(self);
    *(self->previous ? &self->previous->next : &home->parts) = self->next;
    *(self->next ? &self->next->previous : &home->last_part) = self->previous;
    if (self->director) {
        part **at = &home->directors;
        while (*at != self) {
            at = &(*at)->director->next;
        }
        *at = self->director->next;
    }
    self->studio = NULL;
    self->world = NULL;
    self->studio_is_stale = NULL;
    release_studio(home);
}

part *studio_director(const studio *self, uint32_t channel) {
    part *found = self->directors;
    while (found && found->director->channel != channel) {
        found = found->director->next;
    }
    return found;
}

uint32_t part_channel(const part *camera_or_director) {
    const part *self = camera_or_director;
    return self->director ? self->director->channel
                          : ((const orb_camera_def *)orb_settings_data(self->settings))->channel;
}

void studios_note_teleport(gd_object node) {
    for (const studio *self = studios; self; self = self->next) {
        for (uint32_t i = 0; i < self->body_end; ++i) {
            body *each = &self->bodies[i];
            gd_object object = each->spatial ? gd.object_get_instance_from_id(each->id) : NULL;
            if (object && (object == node ||
                           gd_to_bool(gd_call(node, "is_ancestor_of", GD_ARGS(gd_ref(object)))))) {
                each->teleported = !each->placed;
            }
        }
    }
}

void studios_note_reset(gd_object node) {
    for (studio *self = studios; self; self = self->next) {
        body *reset = body_find(self, gd_id_of(node));
        // Godot also resets every node that it pauses.
        if (reset && !reset->placed &&
            (gd_test(gd.can_process, node) || transforms_check(self, reset))) {
            reset->teleported = true;
        }
    }
}

void studio_settle(studio *self) {
    if (!self->stale) {
        return;
    }
    self->stale = false;
    // One that was refused as the second of its kind may be the only one by now.
    const bool retry = self->needs_survey;
    for (part *each = self->parts; each; each = each->next) {
        if (each->stale || (retry && each->fault[0] && !part_is_linked(each))) {
            part_link(each);
        }
    }
    if (self->needs_survey) {
        self->needs_survey = false;
        bodies_survey(self);
    }
    if (self->rules_stale) {
        self->rules_stale = false;
        rules_apply(self);
    }
}

// ---- A step ----

// A script may give a viewport another world at any time, as it does for split screen in 2D.
static void follow_changes_of_world(studio *self) {
    bool changed = false;
    for (const part *each = self->directors; each; each = each->director->next) {
        changed = changed || godot_world_of(each->object, self->flat) != self->godot_world;
    }
    for (part *each = self->parts, *next; changed && each; each = next) {
        next = each->next;
        const gd_id godot_world = godot_world_of(each->object, self->flat);
        if (godot_world != self->godot_world) {
            studio_leave(each);
            studio_join(each, godot_world, self->flat);
        }
    }
}

// The editor shows where each camera will land, and whether its faults have been mended.
static void start_afresh(studio *self) {
    for (part *each = self->parts; each; each = each->next) {
        if (each->fault[0]) {
            part_begin_edit(each, false);
        }
    }
    self->stale = self->needs_survey = true;
    studio_settle(self);
    orb_world_reset(self->world);
}

void studio_step(studio *self, double dt) {
    if (self->stepping) {
        return;
    }
    self->stepping = true;
    ++self->users;
    follow_changes_of_world(self);
    if (gd.in_editor) {
        start_afresh(self);
    }
    studio_settle(self);
    for (part *each = self->watched; each; each = each->next_watched) {
        part_follow_preset(each);
        geometry_watch(each);
    }
    float passed, real;
    clock_measure(self, dt, &passed, &real);
    for (part *each = self->directors; each; each = each->director->next) {
        director_prepare(each, passed);
    }
    studio_settle(self);
    transforms_read(self);
    studio_settle(self); // which reports the targets that were found to be freed
    physics_begin_frame(self);
    orb_world_step(self->world, real);
    // The editor saves what it finds in a node, so there only the outlines show where it will be.
    if (!gd.in_editor) {
        transforms_write(self);
        clock_subjects_moved(self);
    }

    gd_id shown[ORB_MAX_CHANNELS];
    size_t count = 0;
    for (part *each = self->directors; each && count < COUNT_OF(shown);
         each = each->director->next) {
        if (!gd.in_editor && gd_test(gd.can_process, each->object)) {
            director_show(each, real);
            shown[count++] = gd_id_of(each->object);
        }
    }
    for (size_t i = 0; i < count; ++i) {
        director_emit(shown[i]);
    }
    self->stepping = false;
    release_studio(self);
}
