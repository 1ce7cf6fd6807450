// A component's defaults suit a scene in metres. In a 2D scene it gets others, which suit pixels.
//
// Godot has one default for a property, and leaves out of a scene file any value that equals it. So
// a component also saves `in_pixels`, which says that its values are complete as they stand.
#include "studio.h"

#include <math.h>
#include <string.h>

// False if the field has the same default in 2D. Otherwise gives the one that is asked for.
static bool default_of(const part_class *of, const property *row, bool in_pixels, double *number) {
    if (of->role != role_component || row->holds != holds_value ||
        orb_field_describe(row->field, ORB_FACT_WIDTH) != 1) {
        return false;
    }
    if (strcmp(row->name, "pixels_per_unit") == 0) {
        *number = in_pixels ? 1 : row->usual;
        return true;
    }
    *number = in_pixels ? (float)(row->usual * pixels_per_metre) : row->usual;
    return orb_field_describe(row->field, ORB_FACT_UNIT) == ORB_UNIT_LENGTH && row->usual != 0 &&
           isfinite((float)row->usual);
}

bool pixels_get_default(const part *self, const property *row, double *number) {
    return default_of(self->of, row, self->in_pixels, number);
}

void pixels_suit_parent(part *self) {
    gd_object parent = gd_parent(self->object);
    const part *above = part_of(parent);
    const bool in_pixels = above ? above->of->flat : gd_is(parent, "Node2D");
    if (in_pixels == self->in_pixels) {
        return;
    }
    self->in_pixels = in_pixels;
    for (const property *row = self->of->properties; row; row = row->next) {
        double number;
        if (!(self->chosen & row->bit) && pixels_get_default(self, row, &number)) {
            part_begin_edit(self, false);
            orb_settings_set_field(self->settings, row->path, &number, 1);
        }
    }
}

static variant set_in_pixels(part *self, const void *data, const variant *value) {
    (void)data;
    self->in_pixels = gd_to_bool(gd_copy(value));
    return gd_nil();
}

static variant get_in_pixels(part *self, const void *data, const variant *arguments) {
    (void)data, (void)arguments;
    return gd_bool(self->in_pixels);
}

void pixels_add_property(part_class *of) {
    orb_settings *fresh;
    orb_settings_create(of->table, &gd.allocator, &fresh);
    uint64_t bit = 1;
    for (property *row = of->properties; row; row = row->next) {
        double number;
        orb_settings_get_field(fresh, row->path, &row->usual, 1);
        if (default_of(of, row, true, &number)) {
            row->bit = bit;
            bit <<= 1;
        }
    }
    orb_settings_destroy(fresh);
    if (bit > 1) {
        class_add_property(
            of, (value_info){"in_pixels", GD_TYPE(BOOL), .usage = usage_storage | usage_internal},
            NULL, set_in_pixels, get_in_pixels, NULL);
    }
}
