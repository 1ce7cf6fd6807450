// Has Orbital watch a director's picture, and prints what a viewer would notice.
#include "studio/studio.h"

#include <stdio.h>

static void print_findings(part *self) {
    orb_finding finding;
    while (orb_review_next(self->director->review, &finding)) {
        // Godot draws 2D at any depth.
        if (self->of->flat && finding.kind == ORB_FINDING_CLIPPED) {
            continue;
        }
        const body *camera = body_of(self->studio, finding.node);
        char name[name_size] = "(gone)", message[message_size];
        if (camera && camera->camera) {
            gd_to_text(gd_ask(gd.object_get_instance_from_id(camera->id), "get_name"), name,
                       sizeof name);
        }
        const bool is_angle =
            finding.unit == ORB_UNIT_ANGLE || finding.unit == ORB_UNIT_ANGLE_PER_SECOND;
        snprintf(message, sizeof message,
                 "review: %s from %.2f s to %.2f s, camera \"%s\": %s is %.3g%s; %s.",
                 orb_enum_name(orb_finding_kind_enum(), (int32_t)finding.kind), finding.start,
                 finding.end, name, orb_finding_measure(&finding),
                 is_angle ? orb_degrees(finding.value) : finding.value, is_angle ? " degrees" : "",
                 orb_finding_advice(&finding));
        part_warn(self, message);
    }
}

void review_frame(part *self, float dt) {
    director *state = self->director;
    if (!state->review || gd.in_editor) {
        return;
    }
    if (!state->reviewing) {
        orb_review_def def = orb_review_defaults();
        def.axes = orb_world_get_def(self->studio->world).axes;
        orb_review_init(state->review, &def);
        state->reviewing = true;
    }
    self->studio->reviewed_camera = state->live_node;
    physics_begin_frame(self->studio);
    orb_review_world(state->review, self->studio->world, state->channel, dt);
    print_findings(self);
}

void review_finish(part *self) {
    if (self->director->reviewing) {
        orb_review_finish(self->director->review);
        print_findings(self);
        self->director->reviewing = false;
    }
}

static variant set_review(void *instance, const void *data, const variant *value) {
    part *self = instance;
    (void)data;
    director *state = self->director;
    if (!gd_to_bool(gd_copy(value))) {
        review_finish(self);
        gd_free(state->review);
        state->review = NULL;
    } else if (!state->review) {
        state->review = gd_resize(NULL, 0, 1, sizeof *state->review);
    }
    return gd_nil();
}

static variant get_review(void *instance, const void *data, const variant *arguments) {
    part *self = instance;
    (void)data, (void)arguments;
    return gd_bool(self->director->review != NULL);
}

void review_add_property(part_class *of) {
    class_add_property(
        &of->base, (value_info){"review_enabled", GD_TYPE(BOOL)},
        "While the game runs, prints a warning for whatever a viewer would notice: a "
        "subject that is hidden or out of the picture, a jump, a whip, a spin or a roll.",
        set_review, get_review, NULL);
}
