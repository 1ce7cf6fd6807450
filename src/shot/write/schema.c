// The JSON Schema, from the same tables that the loader reads through. It describes the usual
// spelling of everything, which is what an editor should offer.
#include "shot/write/saver.h"

#include "math/memory.h"

#include <stdio.h>
#include <string.h>

// How the fields of one struct are described.
typedef struct schema_walk {
    bool in_settings, live;
    uint32_t depth;
    const orb_field *top;
} schema_walk;

static void describe_members(orb_saver *saver, const orb_table *table, const void *defaults,
                             schema_walk walk);

static void put_reference(orb_json_writer *out, const char *key, const char *name) {
    char reference[64];
    snprintf(reference, sizeof reference, "{\"$ref\": \"#/definitions/%s\"}", name);
    orb_json_put_raw(out, key, reference);
}

static void put_help(orb_json_writer *out, const orb_field *field) {
    static const char *const units[] = {
        [ORB_UNIT_SECONDS] = "Seconds.",
        [ORB_UNIT_ANGLE] = "Degrees.",
        [ORB_UNIT_ANGLE_PER_SECOND] = "Degrees a second.",
        [ORB_UNIT_LENGTH_PER_SECOND] = "Lengths a second.",
        [ORB_UNIT_HERTZ] = "Hertz.",
        [ORB_UNIT_SCREEN] = "The picture runs from -1 to 1.",
        [ORB_UNIT_MILLIMETRES] = "Millimetres.",
    };
    const char *unit = (size_t)field->unit < ORB_COUNT(units) ? units[field->unit] : NULL;
    const char *help = field->help && field->help[0] != '\0' ? field->help : field->name;
    char text[1024];
    snprintf(text, sizeof text, "%s%s%s%s", help, help[strlen(help) - 1] == '.' ? "" : ".",
             unit ? " " : "", unit ? unit : "");
    orb_json_put_string(out, "description", text);
}

// Leaves the object and its "properties" open.
static void open_object(orb_json_writer *out, const char *key, const char *help,
                        const char *required) {
    orb_json_open(out, key, '{', 0);
    if (help) {
        orb_json_put_string(out, "description", help);
    }
    orb_json_put_string(out, "type", "object");
    orb_json_put_raw(out, "additionalProperties", "false");
    if (required) {
        orb_json_put_raw(out, "required", required);
    }
    orb_json_open(out, "properties", '{', 0);
}

static void close_two(orb_json_writer *out) {
    orb_json_close(out);
    orb_json_close(out);
}

// ---- Values ----

static void describe_choices(orb_json_writer *out, const char *key, const orb_enum *choices) {
    orb_json_open(out, key, '{', orb_json_one_line);
    orb_json_open(out, "enum", '[', 0);
    for (size_t i = 0; i < choices->count; ++i) {
        orb_json_put_string(out, NULL, choices->items[i].name);
    }
    close_two(out);
}

static void describe_number(orb_json_writer *out, const char *key, const orb_field *field) {
    const bool has_range = field->minimum != 0 || field->maximum != 0;
    const double bounds[] = {field->minimum, field->maximum};
    orb_json_open(out, key, '{', orb_json_one_line);
    orb_json_put_string(out, "type", field_is_discrete(field) ? "integer" : "number");
    if ((field->flags & ORB_FLAG_POSITIVE) && !field_is_sensor_height(field)) {
        orb_json_put_double(out, "exclusiveMinimum", 0);
    }
    if (!has_range && (field->flags & ORB_FLAG_NOT_NEGATIVE || field->type == ORB_FIELD_UINT)) {
        orb_json_put_double(out, "minimum", 0);
    }
    for (size_t i = 0; has_range && i < ORB_COUNT(bounds); ++i) {
        const float bound =
            (float)(field_is_angular(field) ? degrees_from_radians(bounds[i]) : bounds[i]);
        if (float_is_finite(bound)) {
            orb_json_put_float(out, i == 0 ? "minimum" : "maximum", bound);
        }
    }
    orb_json_close(out);
}

// Compares by name, not address: with shared libraries, each has its own copy of the enum.
static bool is_curve(const orb_enum *choices) {
    const orb_enum *curves = orb_curve_enum();
    bool same = choices->count == curves->count;
    for (size_t i = 0; same && i < curves->count; ++i) {
        same = strcmp(choices->items[i].name, curves->items[i].name) == 0;
    }
    return same;
}

// Each way to write one value, as items of an open "anyOf".
static void describe_spellings(orb_json_writer *out, const orb_field *field, bool is_target) {
    const size_t width = orb_field_width(field);
    if (is_target) {
        put_reference(out, NULL, "target");
    } else if (field->type == ORB_FIELD_BOOL) {
        orb_json_put_raw(out, NULL, "{\"type\": \"boolean\"}");
    } else if (field->type == ORB_FIELD_ENUM && is_curve(field->choices())) {
        put_reference(out, NULL, "curve");
    } else if (field->type == ORB_FIELD_ENUM) {
        describe_choices(out, NULL, field->choices());
    } else if (width > 1) {
        orb_json_open(out, NULL, '{', orb_json_one_line);
        orb_json_put_string(out, "type", "array");
        orb_json_put_double(out, "minItems", (double)width);
        orb_json_put_double(out, "maxItems", (double)width);
        describe_number(out, "items", field);
        orb_json_close(out);
    }
    if (field->type == ORB_FIELD_QUAT) {
        put_reference(out, NULL, "angles");
        put_reference(out, NULL, "heading");
    }
    if ((width == 1 && field->type != ORB_FIELD_BOOL && field->type != ORB_FIELD_ENUM) ||
        orb_field_may_be_one_number(field)) {
        describe_number(out, NULL, field);
    }
    if (field->flags & ORB_FLAG_FRACTION) {
        orb_json_put_raw(out, NULL, "{\"type\": \"string\", \"pattern\": \"^[0-9]+/[0-9]+$\"}");
    }
    if (field->flags & ORB_FLAG_LIMIT) {
        orb_json_put_raw(out, NULL, "{\"enum\": [\"infinity\", \"-infinity\"]}");
    }
}

static void describe_keys(orb_json_writer *out, const orb_field *field, bool is_target) {
    orb_json_open(out, NULL, '{', orb_json_one_line);
    orb_json_open(out, "allOf", '[', 0);
    put_reference(out, NULL, field->type == ORB_FIELD_VEC3 ? "keyed-point" : "keyed");
    orb_json_close(out);
    const char *const way_to_a_key[] = {"properties", "keys", "items"};
    for (size_t i = 0; i < ORB_COUNT(way_to_a_key); ++i) {
        orb_json_open(out, way_to_a_key[i], '{', 0);
    }
    orb_json_open(out, "items", '[', 0);
    describe_number(out, NULL, orb_time_row());
    orb_json_open(out, NULL, '{', 0);
    orb_json_open(out, "anyOf", '[', 0);
    describe_spellings(out, field, is_target);
    close_two(out);
    put_reference(out, NULL, "curve");
    for (size_t i = 0; i < ORB_COUNT(way_to_a_key); ++i) {
        orb_json_close(out);
    }
    close_two(out);
}

// ---- Fields ----

// Each form of a struct, as an item of an open "anyOf".
static void describe_forms(orb_saver *saver, const orb_table *table, schema_walk walk) {
    orb_table form;
    for (size_t i = 0; (form = orb_table_form(table, i)).count != 0; ++i) {
        open_object(saver->out, NULL, NULL, NULL);
        describe_members(saver, &form, NULL, walk);
        orb_json_close(saver->out);
        orb_json_open(saver->out, "required", '[', orb_json_one_line);
        for (size_t row = 0; row < form.count; ++row) {
            if (!(form.fields[row].flags & ORB_FLAG_OPTIONAL)) {
                orb_json_put_string(saver->out, NULL, form.fields[row].name);
            }
        }
        close_two(saver->out);
    }
}

// `duration` has no fixed default, and an editor that filled one in would change the shot.
static bool has_derived_default(const orb_field *field) {
    return field == orb_table_find(orb_timing_table(), "duration");
}

// `defaults` is null if the field has none.
static void describe_item(orb_saver *saver, const orb_field *field, const void *defaults,
                          schema_walk walk) {
    orb_json_writer *out = saver->out;
    walk.top = walk.depth == 0 ? field : walk.top;
    walk.live = walk.live || (field->flags & ORB_FLAG_LIVE);
    const bool is_struct = field->type == ORB_FIELD_STRUCT;
    if (defaults && !is_struct && !has_derived_default(field)) {
        orb_save_value(saver, "default", field, defaults);
    }
    orb_json_open(out, "anyOf", '[', 0);
    if (is_struct && table_has_forms(field->table())) {
        ++walk.depth;
        describe_forms(saver, field->table(), walk);
    } else if (is_struct) {
        ++walk.depth;
        open_object(out, NULL, NULL, NULL);
        describe_members(saver, field->table(), defaults, walk);
        close_two(out);
        if (orb_table_target(field->table())) {
            put_reference(out, NULL, "target");
        }
    } else {
        const bool is_target = walk.in_settings && field_is_tied(field, walk.top, walk.depth);
        describe_spellings(out, field, is_target);
        if (walk.in_settings && walk.live) {
            describe_keys(out, field, is_target);
        }
    }
    orb_json_close(out);
}

static void describe_field(orb_saver *saver, const orb_field *field, const void *defaults,
                           schema_walk walk) {
    orb_json_writer *out = saver->out;
    orb_json_open(out, field->name, '{', 0);
    put_help(out, field);
    if (field->flags & ORB_FLAG_LIST) {
        orb_json_put_string(out, "type", "array");
        if (field->capacity != 0) {
            orb_json_put_double(out, "maxItems", field->capacity);
        }
        orb_json_open(out, "items", '{', 0);
        walk.in_settings = walk.in_settings && (walk.depth == 0 || field->capacity != 0);
        describe_item(saver, field, NULL, walk);
        orb_json_close(out);
    } else {
        describe_item(saver, field, defaults ? orb_field_at(field, defaults, 0) : NULL, walk);
    }
    orb_json_close(out);
}

static void describe_members(orb_saver *saver, const orb_table *table, const void *defaults,
                             schema_walk walk) {
    for (const orb_field *field = table->fields; field != table_end(table); ++field) {
        if (field->type != ORB_FIELD_AXES) {
            describe_field(saver, field, defaults, walk);
        }
    }
}

static void describe_table(orb_saver *saver, const orb_table *table, bool in_settings) {
    const orb_allocator *allocator = &saver->setup.allocator;
    void *defaults = table->defaults ? orb_allocate(allocator, 1, table->size) : NULL;
    if (defaults) {
        orb_table_defaults(table, defaults);
    } else if (table->defaults) {
        orb_json_fail(saver->out, ORB_ERROR_OUT_OF_MEMORY);
    }
    describe_members(saver, table, defaults, (schema_walk){in_settings});
    orb_release(allocator, defaults, 1, table->size);
}

// ---- The parts of a file ----

static void describe_text(orb_json_writer *out, const char *key, const char *help) {
    orb_json_open(out, key, '{', orb_json_one_line);
    orb_json_put_string(out, "description", help);
    orb_json_put_string(out, "type", "string");
    orb_json_close(out);
}

static void describe_list(orb_json_writer *out, const char *key, const char *help,
                          const char *item) {
    orb_json_open(out, key, '{', orb_json_one_line);
    orb_json_put_string(out, "description", help);
    orb_json_put_string(out, "type", "array");
    put_reference(out, "items", item);
    orb_json_close(out);
}

static void define_keyed(orb_saver *saver, const char *name, size_t path_rows) {
    orb_table path = *orb_key_path_table();
    path.count = path_rows;
    open_object(saver->out, name, NULL, "[\"keys\"]");
    orb_json_put_raw(saver->out, "keys",
                     "{\"description\": \"[time, value] or [time, value, curve], in order of "
                     "time.\", \"type\": \"array\", \"minItems\": 1, \"items\": {\"type\": "
                     "\"array\", \"minItems\": 2, \"maxItems\": 3}}");
    orb_json_put_raw(saver->out, "now", "{\"description\": \"Written by a save.\"}");
    describe_table(saver, &path, false);
    close_two(saver->out);
}

static void define_values(orb_saver *saver) {
    orb_json_writer *out = saver->out;
    describe_choices(out, "curve", orb_curve_enum());
    orb_json_put_raw(out, "target",
                     "{\"anyOf\": [{\"type\": [\"string\", \"null\"]}, {\"type\": \"array\", "
                     "\"minItems\": 3, \"maxItems\": 3, \"items\": {\"type\": \"number\"}}, "
                     "{\"type\": \"object\", \"required\": [\"node\"]}, "
                     "{\"type\": \"object\", \"required\": [\"point\", \"at\"]}]}");
    open_object(out, "angles", "As an orbit camera at these angles faces.", NULL);
    describe_table(saver, orb_angles_table(), false);
    close_two(out);
    open_object(out, "heading", "A subject's turn about up.", NULL);
    describe_table(saver, orb_heading_table(), false);
    close_two(out);
    define_keyed(saver, "keyed", 2);
    define_keyed(saver, "keyed-point", orb_key_path_table()->count);
}

// Chosen by "if", so that an editor complains of the fields of the one type that was meant.
static void define_component(orb_saver *saver) {
    orb_json_writer *out = saver->out;
    const orb_component_type *type;
    orb_json_open(out, "component", '{', 0);
    orb_json_put_string(out, "type", "object");
    orb_json_put_raw(out, "required", "[\"type\"]");
    orb_json_open(out, "properties", '{', 0);
    orb_json_open(out, "type", '{', 0);
    orb_json_open(out, "anyOf", '[', 0);
    for (size_t i = 0; (type = orb_world_type_at(saver->world, i)) != NULL; ++i) {
        orb_json_open(out, NULL, '{', orb_json_one_line);
        orb_json_put_string(out, "const", type->name);
        orb_json_put_string(out, "description", type->help ? type->help : type->name);
        orb_json_close(out);
    }
    close_two(out);
    orb_json_close(out);
    orb_json_open(out, "allOf", '[', 0);
    for (size_t i = 0; (type = orb_world_type_at(saver->world, i)) != NULL; ++i) {
        orb_json_open(out, NULL, '{', 0);
        orb_json_open(out, "if", '{', orb_json_one_line);
        orb_json_put_raw(out, "required", "[\"type\"]");
        orb_json_open(out, "properties", '{', 0);
        orb_json_open(out, "type", '{', 0);
        orb_json_put_string(out, "const", type->name);
        close_two(out);
        orb_json_close(out);
        open_object(out, "then", type->help, NULL);
        orb_json_put_raw(out, "type", "true");
        describe_field(saver, orb_target_row(), NULL, (schema_walk){true});
        describe_table(saver, type->settings(), true);
        close_two(out);
        orb_json_close(out);
    }
    close_two(out);
}

static void define_list_items(orb_saver *saver) {
    orb_json_writer *out = saver->out;
    open_object(out, "node", NULL, NULL);
    describe_text(out, "name", "Unique, and not \"any\".");
    describe_text(out, "parent", "The name of another node.");
    describe_table(saver, orb_node_settings_table(), true);
    describe_list(out, "components", "At most one of each type.", "component");
    close_two(out);

    open_object(out, "blend", NULL, NULL);
    describe_text(out, "from", "The outgoing camera's name, or \"any\".");
    describe_text(out, "to", "The incoming camera's name, or \"any\".");
    describe_table(saver, orb_rule_table(), false);
    close_two(out);

    open_object(out, "entry", NULL, "[\"at\", \"camera\"]");
    describe_field(saver, orb_time_row(), NULL, (schema_walk){0});
    describe_text(out, "camera", "The name of the camera that goes live.");
    describe_members(saver, orb_rule_table(), NULL, (schema_walk){0});
    close_two(out);

    orb_json_open(out, "obstacle", '{', 0);
    orb_json_open(out, "anyOf", '[', 0);
    describe_forms(saver, orb_obstacle_table(), (schema_walk){0});
    close_two(out);
}

static void describe_file(orb_saver *saver) {
    orb_json_writer *out = saver->out;
    orb_json_open(out, "properties", '{', 0);
    describe_text(out, "$schema", "Where an editor finds this schema.");
    orb_json_open(out, "orbital", '{', orb_json_one_line);
    orb_json_put_string(out, "description", "The version of the format.");
    orb_json_put_string(out, "type", "integer");
    orb_json_put_double(out, "minimum", 1);
    orb_json_put_double(out, "maximum", orb_format_version);
    orb_json_close(out);
    orb_json_open(out, "axes", '{', 0);
    orb_json_put_string(out, "description", "Which way is up: a preset's name, or five vectors.");
    orb_json_open(out, "anyOf", '[', 0);
    describe_choices(out, NULL, orb_axes_preset_enum());
    open_object(out, NULL, NULL, NULL);
    describe_table(saver, orb_axes_table(), false);
    close_two(out);
    close_two(out);
    describe_table(saver, orb_timing_table(), false);
    describe_list(out, "nodes", "The cameras, and what they look at.", "node");
    describe_list(out, "blends", "How one camera hands over to another.", "blend");
    describe_list(out, "sequence", "An edit list, which outranks priorities.", "entry");
    describe_list(out, "obstacles", "What collision keeps cameras out of.", "obstacle");
    orb_json_put_raw(out, "state",
                     "{\"description\": \"Written by a save.\", \"type\": \"object\"}");
    orb_json_close(out);
}

orb_status orb_world_schema(const orb_world *world, orb_text *text) {
    orb_saver saver = {.world = world, .setup = orb_world_get_def(world)};
    saver.out = orb_json_begin(&saver.setup.allocator);
    if (!saver.out) {
        return ORB_ERROR_OUT_OF_MEMORY;
    }
    orb_json_put_string(saver.out, "$schema", "http://json-schema.org/draft-07/schema#");
    orb_json_put_string(saver.out, "title", "Orbital shot");
    orb_json_put_string(saver.out, "type", "object");
    orb_json_put_raw(saver.out, "additionalProperties", "false");
    describe_file(&saver);
    orb_json_open(saver.out, "definitions", '{', 0);
    define_values(&saver);
    define_list_items(&saver);
    define_component(&saver);
    orb_json_close(saver.out);
    return orb_json_end(saver.out, text);
}
