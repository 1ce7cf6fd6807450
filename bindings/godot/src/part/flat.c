// What differs in a 2D scene: lengths are pixels, vectors have no z, and some fields mean nothing.
//
// Godot has one default for a property, and leaves out of a scene file any value that equals it. So
// a component also saves `in_pixels`, which says that its values are complete as they stand.
#include "part/part.h"

#include <math.h>
#include <string.h>

// By a component's type, or for a rule by none. Each name stands between spaces.
static const struct {
    const char *type, *only_3d, *only_2d;
} exceptions[] = {
    {NULL, " shape pivot rotation inherit ", ""},
    {"position-composer", " distance dead_zone_depth ", ""},
    {"framing",
     " method min_distance max_distance min_fov max_fov min_ortho_height max_ortho_height ",
     " min_zoom max_zoom "},
    {"confiner", " plane ", " limit_left limit_top limit_right limit_bottom "},
    {"shake", " turn_weights ", ""},
};

bool flat_hides(const part *self, const char *name) {
    for (size_t i = 0; i < COUNT_OF(exceptions) && *name; ++i) {
        if (exceptions[i].type ? part_is(self, exceptions[i].type) : self->of->role == role_rule) {
            const char *at = self->in_pixels ? exceptions[i].only_3d : exceptions[i].only_2d;
            for (; (at = strstr(at, name)); ++at) {
                if (at[-1] == ' ' && at[strlen(name)] == ' ') {
                    return true;
                }
            }
        }
    }
    return false;
}

bool flat_drops_z(const property *row) {
    // A shake in 2D turns only about z.
    return row->holds == holds_value && strcmp(row->path, "turn_weights") != 0 &&
           orb_field_describe(row->field, ORB_FACT_TYPE) == ORB_FIELD_VEC3;
}

void flat_get_default(const part *self, const property *row, double numbers[4]) {
    memcpy(numbers, row->usual, sizeof row->usual);
    if (!self->in_pixels || orb_field_describe(row->field, ORB_FACT_WIDTH) != 1) {
        return;
    }
    if (strcmp(row->name, "pixels_per_unit") == 0) {
        numbers[0] = 1;
    } else if (orb_field_describe(row->field, ORB_FACT_UNIT) == ORB_UNIT_LENGTH &&
               isfinite((float)numbers[0])) {
        numbers[0] = (float)(numbers[0] * pixels_per_metre);
    }
}

void flat_suit(part *self, bool in_pixels) {
    if (in_pixels == self->in_pixels) {
        return;
    }
    self->in_pixels = in_pixels;
    part_begin_edit(self, false);
    for (const property *row = self->of->properties; row; row = row->next) {
        double numbers[4];
        flat_get_default(self, row, numbers);
        if (row->holds == holds_value && !(self->chosen & row->bit)) {
            orb_settings_set_field(self->settings, row->path, numbers,
                                   (size_t)orb_field_describe(row->field, ORB_FACT_WIDTH));
        }
    }
}

static variant set_in_pixels(void *instance, const void *data, const variant *value) {
    (void)data;
    ((part *)instance)->in_pixels = gd_to_bool(gd_copy(value));
    return gd_nil();
}

static variant get_in_pixels(void *instance, const void *data, const variant *arguments) {
    (void)data, (void)arguments;
    return gd_bool(((const part *)instance)->in_pixels);
}

void flat_add_property(part_class *of) {
    part fresh = {.of = of};
    orb_settings_create(of->table, &gd.allocator, &fresh.settings);
    if (of->prepare) {
        of->prepare(&fresh);
    }
    for (property *row = of->properties; row; row = row->next) {
        orb_settings_get_field(fresh.settings, row->path, row->usual,
                               (size_t)orb_field_describe(row->field, ORB_FACT_WIDTH));
    }
    orb_settings_destroy(fresh.settings);
    if (of->role == role_component) {
        class_add_property(
            &of->base,
            (value_info){"in_pixels", GD_TYPE(BOOL), .usage = usage_storage | usage_internal}, NULL,
            set_in_pixels, get_in_pixels, NULL);
    }
}
