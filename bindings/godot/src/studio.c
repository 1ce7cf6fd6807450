#include "studio.h"

#include <math.h>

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
    release_studio(home);
}

part *studio_director(const studio *self, uint32_t channel) {
    part *found = self->directors;
    while (found && found->director->channel != channel) {
        found = found->director->next;
    }
    return found;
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

// ---- The clock ----

// Visits all that the cameras on screen depend on.
static void visit_subjects(studio *self, body_visitor *visit, void *context) {
    for (const part *each = self->directors; each; each = each->director->next) {
        body *camera = body_of(self, each->director->live_node);
        if (camera) {
            visit(self, camera, context);
            bodies_visit_targets(self, camera, visit, context);
        }
    }
}

static void sample(studio *self, body *subject, void *context) {
    (void)context;
    transforms_sample(self, subject);
}

static void note_tick_motion(studio *self, body *subject, void *moved) {
    (void)self;
    gd_object object = gd.object_get_instance_from_id(subject->id);
    if (object && subject->moved_in_tick && !gd_test(gd.is_interpolated, object)) {
        // A camera that rides on an interpolated node is drawn smoothly with it.
        gd_object parent = subject->aimed ? gd_parent(object) : NULL;
        *(bool *)moved = *(bool *)moved || !parent || !gd_test(gd.is_interpolated, parent);
    }
}

static bool is_new(int64_t *last, GDExtensionMethodBindPtr counter) {
    const int64_t now = gd_get_int(counter, gd.engine);
    const bool changed = now != *last;
    *last = now;
    return changed;
}

void studio_tick(studio *self, double dt) {
    if (!is_new(&self->tick, gd.get_physics_frames)) {
        return;
    }
    self->tick_time += dt;
    if (self->needs_survey) {
        studio_settle(self);
    }
    if (!self->flat) {
        visit_subjects(self, sample, NULL);
    }
    for (uint32_t i = 0; self->flat && i < self->body_end; ++i) {
        transforms_sample(self, &self->bodies[i]);
    }
}

// A subject that is drawn only where physics ticks leave it would shake in the picture of a camera
// that moved between them. While there is one, the studio's time passes by whole ticks too.
static double time_passed(studio *self, double frame_time) {
    bool by_ticks = false;
    visit_subjects(self, note_tick_motion, &by_ticks);
    const double passed = by_ticks ? self->tick_time : frame_time;
    self->tick_time = 0;
    return passed;
}

// Sets the world's time scale, and gives the real time in which the engine's clock went on by
// `passed`. At a scale of 0 that says nothing, so the wall clock is asked.
static float real_time_passed(studio *self, float passed) {
    const double longest_frame = 0.1;
    const double scale = gd_get_float(gd.get_time_scale, gd.engine);
    const int64_t now = gd_get_int(gd.get_ticks_usec, gd.time);
    const double by_wall = fmin((double)(now - self->stepped_at) / 1e6, longest_frame);
    self->stepped_at = now;
    orb_world_set_time_scale(self->world, (float)fmax(scale, 0) * self->time_scale);
    return (float)(scale > 0 ? passed / scale : by_wall);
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
    shapes_watch(self);
    const float passed = (float)time_passed(self, dt);
    const float real = real_time_passed(self, passed);
    for (part *each = self->directors; each; each = each->director->next) {
        director_prepare(each, passed * self->time_scale);
    }
    studio_settle(self);
    transforms_read(self);
    studio_settle(self); // which reports the targets that were found to be freed
    physics_begin_frame(self);
    orb_world_step(self->world, real);
    transforms_write(self);

    gd_id shown[ORB_MAX_CHANNELS];
    size_t count = 0;
    for (part *each = self->directors; each && count < COUNT_OF(shown);
         each = each->director->next) {
        if (gd.in_editor || gd_test(gd.can_process, each->object)) {
            director_show(each, real);
            shown[count++] = gd_id_of(each->object);
        }
    }
    for (size_t i = 0; i < count && !gd.in_editor; ++i) {
        director_emit(shown[i]);
    }
    self->stepping = false;
    release_studio(self);
}

void studio_frame(studio *self, double dt) {
    if (is_new(&self->frame, gd.get_process_frames)) {
        studio_step(self, dt);
    }
}
