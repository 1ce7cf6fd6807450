// Turns a table's fields into properties, with their ranges, units, choices and help.
#include "part/part.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static int fact(const orb_field *field, orb_field_fact which) {
    return (int)orb_field_describe(field, which);
}

static const double radians_per_degree = 0.017453292519943295;

// ---- Values ----

static gd_type type_of(const orb_field *field) {
    switch (fact(field, ORB_FACT_TYPE)) {
    case ORB_FIELD_FLOAT:
    case ORB_FIELD_DOUBLE:
        return GD_TYPE(FLOAT);
    case ORB_FIELD_BOOL:
        return GD_TYPE(BOOL);
    case ORB_FIELD_VEC2:
        return GD_TYPE(VECTOR2);
    case ORB_FIELD_VEC3:
        return GD_TYPE(VECTOR3);
    case ORB_FIELD_QUAT:
        return GD_TYPE(QUATERNION);
    default:
        return GD_TYPE(INT);
    }
}

static gd_type type_in_scene(const property *row, bool flat) {
    return flat && flat_drops_z(row) ? GD_TYPE(VECTOR2) : type_of(row->field);
}

static variant numbers_to_variant(gd_type type, const double *numbers) {
    if (type == GD_TYPE(FLOAT) || type == GD_TYPE(BOOL)) {
        return type == GD_TYPE(FLOAT) ? gd_float(numbers[0]) : gd_bool(numbers[0] != 0);
    }
    if (type == GD_TYPE(INT)) {
        return gd_int((int64_t)numbers[0]);
    }
    const float vector[] = {(float)numbers[0], (float)numbers[1], (float)numbers[2],
                            (float)numbers[3]};
    return gd_wrap(type, vector);
}

size_t variant_to_numbers(const variant *value, double *numbers) {
    const gd_type type = gd.variant_get_type(value);
    const size_t width = type == GD_TYPE(VECTOR2)      ? 2
                         : type == GD_TYPE(VECTOR3)    ? 3
                         : type == GD_TYPE(QUATERNION) ? 4
                                                       : 1;
    if (width == 1) {
        numbers[0] = gd_to_number(gd_copy(value));
        return 1;
    }
    float vector[4];
    gd_unwrap(gd_copy(value), type, vector);
    for (size_t i = 0; i < width; ++i) {
        numbers[i] = vector[i];
    }
    return width;
}

variant property_get(void *instance, const void *row, const variant *unused) {
    part *self = instance;
    (void)unused;
    const property *read = row;
    if (read->holds == holds_node) {
        return gd_ref(part_get_tie(self, read->path));
    }
    double numbers[4] = {0};
    migrate(self);
    part_follow_preset(self);
    part_pull(self);
    orb_settings_get_field(self->settings, read->path, numbers,
                           (size_t)fact(read->field, ORB_FACT_WIDTH));
    if (read->in_degrees) {
        // Rounded, so that 60 reads back as 60 after its time as a float of radians.
        numbers[0] = round(numbers[0] / radians_per_degree * 1e4) / 1e4;
    }
    return numbers_to_variant(type_in_scene(read, self->in_pixels), numbers);
}

static void refuse_value(part *self, const property *row, double number) {
    // The inspector shows degrees, so a script may well give them.
    const bool seems_degrees = !row->in_degrees &&
                               fact(row->field, ORB_FACT_UNIT) == ORB_UNIT_ANGLE &&
                               fabs(number) > orb_radians(180) && fabs(number) <= 360;
    char cause[message_size];
    snprintf(cause, sizeof cause, "%s%s", orb_settings_fault(self->settings).cause,
             seems_degrees ? ". A script gives angles in radians: use deg_to_rad()" : "");
    part_refuse(self, row->name, cause);
}

// A Vector2 leaves z as it is.
static bool read_value(part *self, const property *row, const variant *value, double *numbers) {
    const gd_type given = gd.variant_get_type(value);
    const bool is_flat = given == GD_TYPE(VECTOR2) || given == GD_TYPE(VECTOR2I);
    const bool may_be_flat = flat_drops_z(row) && (self->in_pixels || !self->was_in_tree);
    variant converted;
    if (!gd_convert(value, is_flat && may_be_flat ? GD_TYPE(VECTOR2) : type_of(row->field),
                    &converted)) {
        part_refuse(self, row->name, self->in_pixels ? "must be a Vector2" : "must be a Vector3");
        return false;
    }
    variant_to_numbers(&converted, numbers);
    if (row->in_degrees && self->was_in_tree && numbers[0] < 1) {
        part_refuse(self, row->name, "is in degrees, and must be at least 1");
        return false;
    }
    numbers[0] *= row->in_degrees ? radians_per_degree : 1;
    return true;
}

variant property_set(void *instance, const void *row, const variant *value) {
    part *self = instance;
    const property *changed = row;
    if (changed->holds == holds_node) {
        part_set_tie(self, changed->path, gd_to_object(gd_copy(value)), true);
        return gd_nil();
    }
    double numbers[4] = {0}, before[4] = {0};
    const size_t width = (size_t)fact(changed->field, ORB_FACT_WIDTH);
    part_pull(self);
    orb_settings_get_field(self->settings, changed->path, before, width);
    memcpy(numbers, before, sizeof numbers);
    if (!read_value(self, changed, value, numbers)) {
        return gd_nil();
    }
    if (memcmp(numbers, before, sizeof numbers) != 0 &&
        orb_settings_set_field(self->settings, changed->path, numbers, width) != ORB_OK) {
        refuse_value(self, changed, numbers[0]);
        return gd_nil();
    }
    self->chosen |= changed->bit;
    self->maybe_radians |= changed->in_degrees ? changed->bit : 0;
    // Starting a rig anew for a value that merely rounds to the old one would stall it.
    orb_settings_get_field(self->settings, changed->path, numbers, width);
    if (memcmp(numbers, before, sizeof numbers) != 0) {
        self->edited = true;
        part_begin_edit(self, fact(changed->field, ORB_FACT_FLAGS) & ORB_FLAG_LIVE);
    }
    return gd_nil();
}

// Scenes keep a field of view under a name of its own, since `fov` in an old one is in radians.
static variant set_stored_degrees(void *instance, const void *row, const variant *value) {
    part *self = instance;
    property_set(self, row, value);
    self->maybe_radians &= ~((const property *)row)->bit;
    return gd_nil();
}

// ---- Hints ----

static const char *unit_hint(int unit, bool flat) {
    switch (unit) {
    case ORB_UNIT_LENGTH:
        return flat ? ",suffix:px" : ",suffix:m";
    case ORB_UNIT_LENGTH_PER_SECOND:
        return flat ? ",suffix:px/s" : ",suffix:m/s";
    case ORB_UNIT_SECONDS:
        return ",suffix:s";
    case ORB_UNIT_ANGLE:
        return ",radians_as_degrees";
    case ORB_UNIT_ANGLE_PER_SECOND:
        return ",radians_as_degrees,suffix:\xC2\xB0/s";
    case ORB_UNIT_HERTZ:
        return ",suffix:Hz";
    case ORB_UNIT_MILLIMETRES:
        return ",suffix:mm";
    default:
        return "";
    }
}

static void write_range(const orb_field *field, bool flat, char *hint_text) {
    const int unit = fact(field, ORB_FACT_UNIT);
    const bool is_angle = unit == ORB_UNIT_ANGLE || unit == ORB_UNIT_ANGLE_PER_SECOND;
    const bool is_length = unit == ORB_UNIT_LENGTH || unit == ORB_UNIT_LENGTH_PER_SECOND;
    const double scale = is_angle ? orb_degrees(1) : is_length && flat ? pixels_per_metre : 1;
    const double low = orb_field_describe(field, ORB_FACT_SLIDER_MINIMUM);
    const double high = orb_field_describe(field, ORB_FACT_SLIDER_MAXIMUM);
    // In thousandths, since a locale may write a decimal point as a comma.
    snprintf(hint_text, message_size, "%.0fe-3,%.0fe-3,%s%s%s%s", round(1000 * low * scale),
             round(1000 * high * scale), type_of(field) == GD_TYPE(INT) ? "1" : "0.001",
             orb_field_describe(field, ORB_FACT_MINIMUM) < low ? ",or_less" : "",
             orb_field_describe(field, ORB_FACT_MAXIMUM) > high ? ",or_greater" : "",
             unit_hint(unit, flat));
}

static void write_choices(const orb_enum *choices, char *hint_text) {
    int32_t value;
    size_t length = 0;
    for (size_t i = 0; length < message_size && orb_enum_value_at(choices, i, &value); ++i) {
        length += (size_t)snprintf(hint_text + length, message_size - length, "%s%s:%d",
                                   i ? "," : "", orb_enum_label(choices, value), (int)value);
    }
}

value_info property_describe(const property *row, bool flat, char *hint_text) {
    if (row->holds == holds_node) {
        return (value_info){row->name, GD_TYPE(OBJECT), "Node", hint_node_type, "Node3D,Node2D"};
    }
    value_info info = {row->name, type_in_scene(row, flat)};
    if (row->in_degrees) {
        snprintf(hint_text, message_size, "1,179,0.1,degrees");
        info.hint = hint_range;
    } else if (orb_field_choices(row->field)) {
        write_choices(orb_field_choices(row->field), hint_text);
        info.hint = hint_enum;
    } else if (info.type != GD_TYPE(BOOL) && info.type != GD_TYPE(QUATERNION)) {
        write_range(row->field, flat, hint_text);
        info.hint = hint_range;
    }
    info.hint_text = info.hint ? hint_text : NULL;
    return info;
}

static bool has_default(const part *self, const property *row) {
    double numbers[4] = {0}, usual[4];
    flat_get_default(self, row, usual);
    orb_settings_get_field(self->settings, row->path, numbers,
                           (size_t)fact(row->field, ORB_FACT_WIDTH));
    return numbers[0] == usual[0] && numbers[1] == usual[1] && numbers[2] == usual[2];
}

static void show_as(GDExtensionPropertyInfo *info, value_info shown) {
    info->type = shown.type;
    info->hint = shown.hint;
    info->usage &= ~(uint32_t)usage_any_type;
    gd_unwrap(gd_text(shown.hint_text), GD_TYPE(STRING), info->hint_string);
}

GDExtensionBool properties_validate(GDExtensionClassInstancePtr instance,
                                    GDExtensionPropertyInfo *info) {
    const part *self = instance;
    char name[name_size], hint_text[message_size];
    gd_to_text(gd_wrap(GD_TYPE(STRING_NAME), info->name), name, sizeof name);
    const property *row = self->of->properties;
    while (row && strcmp(row->name, name) != 0) {
        row = row->next;
    }
    if (row && row->holds == holds_value) {
        show_as(info, property_describe(row, self->in_pixels, hint_text));
    } else if (row && row->holds == holds_points) {
        show_as(info, (value_info){name, self->in_pixels ? GD_TYPE(PACKED_VECTOR2_ARRAY)
                                                         : GD_TYPE(PACKED_VECTOR3_ARRAY)});
    } else if (self->of->role == role_camera && strcmp(name, "zoom") == 0) {
        show_as(info, (value_info){name, GD_TYPE(VECTOR2), .hint = hint_link});
    }
    // One that was changed stays in sight, so that it can be changed back.
    if (flat_hides(self, name) && (!row || row->holds != holds_value || has_default(self, row))) {
        info->usage &= ~(uint32_t)usage_editor;
    }
    if (row && gd_object_in(&self->preset)) {
        info->usage &= ~(uint32_t)usage_default;
    }
    return true;
}

// ---- Registering ----

static void add_choices(part_class *of, const property *row) {
    const orb_enum *choices = orb_field_choices(row->field);
    char enum_name[name_size] = "";
    append_spelt(enum_name, row->name, spelt_like_class);
    int32_t value;
    for (size_t i = 0; choices && orb_enum_value_at(choices, i, &value); ++i) {
        char name[name_size] = "";
        append_spelt(name, row->name, spelt_like_constant);
        append_spelt(name, "_", spelt_like_constant);
        append_spelt(name, orb_enum_name(choices, value), spelt_like_constant);
        class_add_constant(&of->base, enum_name, name, value);
    }
}

static void add_field(part_class *of, const orb_field *field, const char *name_prefix,
                      const char *path_prefix) {
    const int flags = fact(field, ORB_FACT_FLAGS);
    property row = {.field = field, .holds = flags & ORB_FLAG_TARGET ? holds_node : holds_value};
    snprintf(row.name, name_size, "%s%s", name_prefix, orb_field_name(field));
    snprintf(row.path, name_size, "%s%s", path_prefix, orb_field_name(field));
    if (fact(field, ORB_FACT_TYPE) == ORB_FIELD_AXES) {
        return;
    }
    if (orb_field_table(field) && !(flags & ORB_FLAG_LIST)) {
        char label[name_size], names[name_size + 1], paths[name_size + 1];
        snprintf(names, sizeof names, "%s_", row.name);
        snprintf(paths, sizeof paths, "%s.", row.path);
        class_add_group(&of->base, orb_field_label(field, label, sizeof label), names);
        const orb_field *member;
        for (size_t i = 0; (member = orb_table_field_at(orb_field_table(field), i)); ++i) {
            add_field(of, member, names, paths);
        }
        class_add_group(&of->base, "", "");
        return;
    }
    property *kept = class_allocate(&of->base, sizeof *kept);
    *kept = row;
    kept->in_degrees = strstr(row.path, "fov") != NULL;
    kept->bit = of->properties ? of->properties->bit << 1 : 1;
    kept->next = of->properties;
    of->properties = kept;
    if (flags & ORB_FLAG_LIST) {
        lists_add(of, kept);
        return;
    }
    char hint_text[message_size];
    add_choices(of, kept);
    value_info info = property_describe(kept, of->flat, hint_text);
    if (of->role == role_component && flat_drops_z(kept)) {
        info = (value_info){kept->name, .any = true};
    }
    info.usage = kept->in_degrees ? usage_editor : usage_default;
    class_add_property(&of->base, info, orb_field_help(field), property_set, property_get, kept);
    if (kept->in_degrees) {
        char name[name_size];
        snprintf(name, sizeof name, "%.40s_degrees", kept->name);
        class_add_property(
            &of->base, (value_info){name, GD_TYPE(FLOAT), .usage = usage_storage | usage_internal},
            NULL, set_stored_degrees, property_get, kept);
    }
}

void properties_add(part_class *of, const char *prefix, const char *const *names) {
    for (size_t i = 0;; ++i) {
        const orb_field *field = !names     ? orb_table_field_at(of->table, i)
                                 : names[i] ? orb_table_find(of->table, names[i])
                                            : NULL;
        if (field) {
            add_field(of, field, prefix, "");
        } else if (!names || !names[i]) {
            return;
        }
    }
}
