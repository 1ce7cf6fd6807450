// When a studio steps, and by how much.
//
// It steps at the directors' turn in a frame, so that a script with a later turn can read the real
// camera. While something moves a subject later than that, as a Tween or a skeleton does, it steps
// at the very end of the frame instead.
#include "studio/studio.h"

#include <math.h>

// Enough to bridge the pause between two tweens.
enum { late_step_count = 30 };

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

void clock_tick(studio *self, double dt) {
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
    self->ticked = true;
    if (self->in_ticks) {
        if (self->landing_ticks > 0) {
            --self->landing_ticks;
            orb_world_reset(self->world);
        }
        studio_step(self, dt);
    }
}

// A physics Tween or a navigation agent moves its node after the directors' turn in a tick.
static void finish_tick(studio *self, body *subject, void *context) {
    (void)context;
    const orb_pose at_turn = subject->seen;
    if (transforms_check(self, subject)) {
        subject->before_tick = subject->moved_in_tick ? subject->before_tick : at_turn;
        subject->moved_in_tick = true;
    }
}

void clock_begin_frame(studio *self) {
    if (self->ticked && !self->needs_survey) {
        visit_subjects(self, finish_tick, NULL);
    }
    self->ticked = false;
}

static void check(studio *self, body *subject, void *moved) {
    *(bool *)moved = transforms_check(self, subject) || *(bool *)moved;
}

bool clock_subjects_moved(studio *self) {
    bool moved = false;
    if (!self->needs_survey) {
        visit_subjects(self, check, &moved);
    }
    return moved;
}

void clock_frame(studio *self, double dt) {
    if (!is_new(&self->frame, gd.get_process_frames) || self->in_ticks) {
        return;
    }
    self->frame_time = dt;
    self->frame_is_open = true;
    self->step_is_due = self->late_steps > 0;
    if (self->step_is_due) {
        --self->late_steps;
        clock_subjects_moved(self);
    } else {
        studio_step(self, dt);
    }
}

void clock_end_frame(studio *self) {
    if (!self->frame_is_open) {
        return;
    }
    self->frame_is_open = false;
    // One such move may be a timer's, which is no reason to change.
    self->late_moves = clock_subjects_moved(self) ? self->late_moves + 1 : 0;
    if (self->late_moves > 1) {
        self->late_steps = late_step_count;
    }
    if (self->step_is_due) {
        studio_step(self, self->frame_time);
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
// `passed`. At a scale of 0 that says nothing, so the last frame's length is taken.
static float real_time_passed(studio *self, float passed) {
    const double scale = gd_get_float(gd.get_time_scale, gd.engine);
    orb_world_set_time_scale(self->world, (float)fmax(scale, 0) * self->time_scale);
    return (float)(scale > 0 ? passed / scale : self->unscaled_frame_time);
}

void clock_measure(studio *self, double dt, float *game, float *real) {
    const float passed = (float)time_passed(self, dt);
    *game = passed * self->time_scale;
    *real = real_time_passed(self, passed);
}
