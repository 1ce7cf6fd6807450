// A camera's own attributes, environment and cull mask, which stand in for the real camera's.
//
// Attributes are blended. The other two change half way through a blend.
#include "studio/studio.h"

#include <math.h>

enum { attributes, environment, cull_mask, setting_count };
static const char *const setting_names[] = {"attributes", "environment", "cull_mask"};

typedef struct dress {
    variant own[setting_count]; // the real camera's, while they are replaced
    bool replaced[setting_count];
    variant from, mix; // the attributes when the blend began, and now
} dress;

// Nil if the camera leaves it to the real one.
static variant setting_of(const part *camera, size_t which) {
    if (!camera || which == cull_mask) {
        return camera && camera->cull_mask != all_layers ? gd_int((int64_t)camera->cull_mask)
                                                         : gd_nil();
    }
    const variant *value = which == attributes ? &camera->attributes : &camera->environment;
    return gd_object_in(value) ? gd_copy(value) : gd_nil();
}

static void keep(variant *place, variant value) {
    gd_drop(*place);
    *place = value;
}

static void replace(dress *self, gd_object real, size_t which, variant value) {
    const bool replaces = gd.variant_get_type(&value) != GD_TYPE(NIL);
    if (replaces && !self->replaced[which]) {
        keep(&self->own[which], gd_get(real, setting_names[which]));
    }
    if (replaces || self->replaced[which]) {
        gd_set(real, setting_names[which], replaces ? value : gd_copy(&self->own[which]));
    }
    self->replaced[which] = replaces;
}

// ---- Blending ----

static double number_of(gd_object object, const char *name) {
    return gd_to_number(gd_get(object, name));
}

static void mix_number(gd_object mix, gd_object ends[2], const char *name, double t) {
    gd_set(mix, name, gd_float((1 - t) * number_of(ends[0], name) + t * number_of(ends[1], name)));
}

// Blur that one end lacks keeps the other's place, and fades.
static void mix_blur(gd_object mix, gd_object ends[2], double t) {
    static const char *const sides[][3] = {
        {"dof_blur_near_enabled", "dof_blur_near_distance", "dof_blur_near_transition"},
        {"dof_blur_far_enabled", "dof_blur_far_distance", "dof_blur_far_transition"}};
    bool on[2][2], blurs[2];
    for (size_t end = 0; end < 2; ++end) {
        on[end][0] = number_of(ends[end], sides[0][0]) != 0;
        on[end][1] = number_of(ends[end], sides[1][0]) != 0;
        blurs[end] = on[end][0] || on[end][1];
    }
    const char *amount = "dof_blur_amount";
    gd_set(mix, amount,
           gd_float((1 - t) * blurs[0] * number_of(ends[0], amount) +
                    t * blurs[1] * number_of(ends[1], amount)));
    for (size_t side = 0; side < 2; ++side) {
        gd_object sources[] = {ends[!on[0][side]], ends[on[1][side]]};
        gd_set(mix, sides[side][0], gd_bool(on[0][side] || on[1][side]));
        mix_number(mix, sources, sides[side][1], t);
        mix_number(mix, sources, sides[side][2], t);
        // If that end blurs the other side, the amount cannot fade, so this side draws back.
        if (blurs[0] && blurs[1] && on[0][side] != on[1][side]) {
            const double share = fmax(on[0][side] ? 1 - t : t, 1e-3);
            const double distance = number_of(mix, sides[side][1]);
            gd_set(mix, sides[side][1], gd_float(side == 0 ? distance * share : distance / share));
        }
    }
}

// Nil if the two are of different classes. A null end is a plain Practical.
static variant mix_attributes(dress *self, gd_object to, double t) {
    const char *practical = "CameraAttributesPractical", *physical = "CameraAttributesPhysical";
    const variant plain = gd_new(practical);
    gd_object from = gd_object_in(&self->from);
    gd_object ends[] = {from ? from : gd_object_in(&plain), to ? to : gd_object_in(&plain)};
    const char *kind = gd_is(ends[1], physical) ? physical : practical;
    variant result = gd_nil();
    if (gd_is(ends[0], kind) && gd_is(ends[1], kind)) {
        if (!gd_object_in(&self->mix)) {
            keep(&self->mix, gd_ask(ends[1], "duplicate"));
        }
        gd_object mix = gd_object_in(&self->mix);
        const char *const numbers[] = {"exposure_multiplier",    "exposure_sensitivity",
                                       "exposure_aperture",      "exposure_shutter_speed",
                                       "frustum_focus_distance", "frustum_focal_length"};
        for (size_t i = 0; i < (kind == physical ? COUNT_OF(numbers) : 2); ++i) {
            mix_number(mix, ends, numbers[i], t);
        }
        if (kind == practical) {
            mix_blur(mix, ends, t);
        }
        result = gd_copy(&self->mix);
    }
    gd_drop(plain);
    return result;
}

static bool has_own(const part *camera) {
    return camera && (gd_object_in(&camera->attributes) || gd_object_in(&camera->environment) ||
                      camera->cull_mask != all_layers);
}

void attributes_show(part *director_part, const orb_channel_output *output) {
    director *state = director_part->director;
    const part *live = part_of(gd.object_get_instance_from_id(state->live));
    if (!state->dress && !has_own(live)) {
        return;
    }
    gd_object real = gd_parent(director_part->object);
    const bool is_new = !state->dress;
    dress *self = state->dress = is_new ? gd_resize(NULL, 0, 1, sizeof *self) : state->dress;
    if (is_new || output->events & ORB_EVENT_BLEND_BEGAN) {
        keep(&self->from, gd_get(real, "attributes"));
        keep(&self->mix, gd_nil());
    }
    const double t = output->blending ? fmin(fmax(output->progress, 0), 1) : 1;
    variant mixed = gd_nil();
    if (output->blending &&
        (self->replaced[attributes] || (live && gd_object_in(&live->attributes)))) {
        gd_object to = live ? gd_object_in(&live->attributes) : NULL;
        mixed = mix_attributes(self, to ? to : gd_object_in(&self->own[attributes]), t);
    }
    for (size_t which = 0; which < setting_count; ++which) {
        if (which == attributes && gd_object_in(&mixed)) {
            replace(self, real, which, mixed);
        } else if (t >= 0.5) {
            replace(self, real, which, setting_of(live, which));
        }
    }
}

void attributes_restore(part *director_part) {
    dress *self = director_part->director->dress;
    if (!self) {
        return;
    }
    for (size_t which = 0; which < setting_count; ++which) {
        replace(self, gd_parent(director_part->object), which, gd_nil());
        gd_drop(self->own[which]);
    }
    gd_drop(self->from);
    gd_drop(self->mix);
    gd_free(self);
    director_part->director->dress = NULL;
}
