// Single values, in each of the ways that people write them.
#include "shot/read/reader.h"

#include "director/state.h"

#include <stdio.h>
#include <string.h>

// ---- Objects and lists ----

// The known keys in turn, and then null. A file leaves axes out.
static const char *known_key(const orb_table *table, const char *const *others, size_t *next) {
    const size_t count = table ? table->count : 0;
    while (*next < count && table->fields[*next].type == ORB_FIELD_AXES) {
        ++*next;
    }
    const size_t index = (*next)++;
    if (index < count) {
        return table->fields[index].name;
    }
    return others ? others[index - count] : NULL;
}

static void check_key(orb_reader *reader, const orb_json *object, const orb_json *member,
                      const orb_table *table, const char *const *others) {
    const char *key;
    for (size_t next = 0; (key = known_key(table, others, &next)) != NULL;) {
        if (orb_names_match(key, member->key)) {
            if (orb_json_member(object, key) != member) {
                orb_refuse(reader, "\"%s\" is given twice, in two spellings", key);
            }
            return;
        }
    }
    if (orb_migrate_skips_unknown(reader, member->key)) {
        return;
    }
    orb_valid_names names = {.typed = member->key};
    for (size_t next = 0; (key = known_key(table, others, &next)) != NULL;) {
        orb_valid_names_add(&names, key);
    }
    orb_refuse_unknown(reader, "unknown field", &names);
}

bool orb_expect_object(orb_reader *reader, const orb_json *json, const orb_table *table,
                       const char *const *others) {
    if (json->kind != orb_json_object) {
        return orb_refuse_kind(reader, json, "an object in { }");
    }
    for (uint32_t i = 0; i < json->count; ++i) {
        check_key(reader, json, &json->items[i], table, others);
    }
    return true;
}

const orb_json *orb_require(orb_reader *reader, const orb_json *object, const char *key) {
    const orb_json *member = orb_json_member(object, key);
    if (!member) {
        orb_refuse(reader, "\"%s\" is missing", key);
    }
    return member;
}

orb_json orb_list_member(orb_reader *reader, const orb_json *object, const char *key) {
    const orb_json *member = orb_json_member(object, key);
    if (member && member->kind == orb_json_list) {
        return *member;
    }
    if (member && member->kind != orb_json_null) {
        enter_key(reader, key);
        orb_refuse_kind(reader, member, "a list in [ ]");
        leave(reader);
    }
    return (orb_json){orb_json_list};
}

// ---- Numbers, flags and choices ----

static bool is_word(const orb_json *json, const char *word, const char *other) {
    return json->kind == orb_json_string &&
           (orb_names_match(json->string, word) || orb_names_match(json->string, other));
}

static bool read_number(orb_reader *reader, const orb_json *json, bool may_be_infinite,
                        double *number) {
    if (json->kind == orb_json_number) {
        *number = json->number;
        return true;
    }
    if (may_be_infinite && is_word(json, "infinity", "inf")) {
        *number = (double)(strchr(json->string, '-') ? -INFINITY : INFINITY);
        return true;
    }
    if (json->kind == orb_json_string && orb_parse_number(json->string, number)) {
        return true;
    }
    const bool has_comma = json->kind == orb_json_string && strchr(json->string, ',');
    return orb_refuse_kind(reader, json,
                           has_comma         ? "a number such as 1200.5, with no comma"
                           : may_be_infinite ? "a number or \"infinity\""
                                             : "a number");
}

// Video's frame rates are fractions, such as "24000/1001".
static bool read_fraction(orb_reader *reader, const orb_json *json, double *number) {
    const char *slash = json->kind == orb_json_string ? strchr(json->string, '/') : NULL;
    if (!slash) {
        return read_number(reader, json, false, number);
    }
    char above[80];
    double below;
    const int length = (int)(slash - json->string);
    if (snprintf(above, sizeof above, "%.*s", length, json->string) >= (int)sizeof above ||
        !orb_parse_number(above, number) || !orb_parse_number(slash + 1, &below) || below <= 0) {
        return orb_refuse_kind(reader, json, "a number, or a fraction such as \"24000/1001\"");
    }
    *number /= below;
    return true;
}

static bool read_whole_number(orb_reader *reader, const orb_field *field, const orb_json *json,
                              double *number) {
    if (!read_number(reader, json, false, number)) {
        return false;
    }
    const bool is_signed = field->type == ORB_FIELD_INT;
    const bool fits = is_signed ? *number >= INT32_MIN && *number <= INT32_MAX
                                : *number >= 0 && *number <= UINT32_MAX;
    return (fits && *number == double_round(*number)) ||
           orb_refuse_kind(reader, json,
                           is_signed ? "a whole number within 2147483647 of 0"
                                     : "a whole number from 0 to 4294967295");
}

static bool read_flag(orb_reader *reader, const orb_json *json, double *number) {
    if (json->kind == orb_json_flag ||
        (json->kind == orb_json_number && (json->number == 0 || json->number == 1))) {
        *number = json->number != 0;
        return true;
    }
    *number = is_word(json, "true", "yes");
    return *number != 0 || is_word(json, "false", "no") ||
           orb_refuse_kind(reader, json, "true or false");
}

static bool read_choice(orb_reader *reader, const orb_enum *choices, const orb_json *json,
                        double *number) {
    if (json->kind != orb_json_string) {
        return orb_refuse(reader, "must be a name in quotes, such as \"%s\"",
                          choices->count != 0 ? choices->items[0].name : "");
    }
    int32_t choice;
    if (orb_enum_parse(choices, json->string, &choice) != ORB_OK) {
        orb_valid_names names = {.typed = json->string};
        for (size_t i = 0; i < choices->count; ++i) {
            orb_valid_names_add(&names, choices->items[i].name);
        }
        return orb_refuse_unknown(reader, "unknown value", &names);
    }
    *number = choice;
    return true;
}

// ---- Vectors and rotations ----

static bool read_named_parts(orb_reader *reader, const orb_json *json, size_t width,
                             double *numbers) {
    const char *names[] = {"x", "y", "z", "w", NULL};
    names[width] = NULL;
    const size_t faults = reader->fault_count;
    orb_expect_object(reader, json, NULL, names);
    for (size_t i = 0; i < width && reader->fault_count == faults; ++i) {
        const orb_json *part = orb_require(reader, json, names[i]);
        if (part) {
            enter_key(reader, names[i]);
            read_number(reader, part, false, &numbers[i]);
            leave(reader);
        }
    }
    return reader->fault_count == faults;
}

static bool read_vector(orb_reader *reader, const orb_field *field, const orb_json *json,
                        double *numbers) {
    static const char *const shapes[] = {[2] = "[x, y] or one number",
                                         [3] = "[x, y, z]",
                                         [4] = "[x, y, z, w] or {\"yaw\", \"pitch\", \"roll\"}"};
    const size_t width = orb_field_width(field);
    const bool is_limit = (field->flags & ORB_FLAG_LIMIT) != 0;
    if (json->kind == orb_json_object) {
        return read_named_parts(reader, json, width, numbers);
    }
    const bool is_one = json->kind != orb_json_list && orb_field_may_be_one_number(field);
    if (!is_one && json->count != width) {
        return orb_refuse_kind(reader, json, shapes[width]);
    }
    bool good = true;
    for (size_t i = 0; i < width && good; ++i) {
        good = read_number(reader, is_one ? json : &json->items[i], is_limit, &numbers[i]);
    }
    return good;
}

static bool read_rotation(orb_reader *reader, const orb_field *field, const orb_json *json,
                          orb_value *value) {
    if (json->kind != orb_json_object || orb_json_member(json, "x")) {
        return read_vector(reader, field, json, value->numbers);
    }
    for (uint32_t i = 0; i < json->count; ++i) {
        if (orb_json_member(&json->items[i], "keys")) {
            return orb_refuse(reader, "is keyed as a whole: {\"keys\": [[0, {\"yaw\": 0}], [4, "
                                      "{\"yaw\": 360}]]}");
        }
    }
    const bool is_heading = orb_json_member(json, "heading");
    value->kind = is_heading ? orb_value_heading : orb_value_angles;
    return orb_read_struct(reader, json, is_heading ? orb_heading_table() : orb_angles_table(),
                           NULL, value->numbers);
}

// ---- Nodes ----

bool orb_read_node_name(orb_reader *reader, const orb_json *json, bool camera, orb_node *node) {
    if (json->kind != orb_json_string) {
        return orb_refuse_kind(reader, json, camera ? "a camera's name" : "a node's name");
    }
    if (orb_node_find(reader->world, json->string, node) != ORB_OK) {
        return orb_refuse_node(reader, camera ? "there is no camera" : "there is no node",
                               json->string, camera);
    }
    // In a save, a rule may name a node that is not a camera at the moment.
    return !camera || reader->resumes || is_camera(reader->world, *node) ||
           orb_refuse_node(reader, "there is no camera component on", json->string, true);
}

static bool read_camera_id(orb_reader *reader, const orb_json *json, double *id) {
    const char *name = json->kind == orb_json_string ? json->string : "?";
    if (json->kind == orb_json_null || strcmp(name, "any") == 0) {
        *id = json->kind == orb_json_null ? ORB_CAMERA_NONE : ORB_CAMERA_ANY;
        return true;
    }
    orb_node node = {0}; // a camera that is gone has an empty name
    const bool good = name[0] == '\0' || orb_read_node_name(reader, json, true, &node);
    *id = node.index;
    return good;
}

// A save writes {"node": name, or null if it is gone, "at": where it was last seen}.
static bool read_seen_node(orb_reader *reader, const orb_field *field, const orb_json *json,
                           orb_value *value) {
    static const char *const keys[] = {"node", "at", NULL};
    const orb_json *name = orb_json_member(json, "node");
    const orb_json *point = orb_json_member(json, "at");
    orb_expect_object(reader, json, NULL, keys);
    return (name->kind == orb_json_null || orb_read_node_name(reader, name, false, &value->node)) &&
           (!point || read_vector(reader, field, point, value->numbers));
}

static bool read_target(orb_reader *reader, const orb_field *field, const orb_json *json,
                        orb_value *value) {
    if (json->kind == orb_json_null) {
        value->kind = orb_value_nothing;
        return true;
    }
    if (json->kind == orb_json_string || orb_json_member(json, "node")) {
        value->kind = orb_value_node;
        return json->kind == orb_json_string ? orb_read_node_name(reader, json, false, &value->node)
                                             : read_seen_node(reader, field, json, value);
    }
    return json->kind == orb_json_list || json->kind == orb_json_object
               ? read_vector(reader, field, json, value->numbers)
               : orb_refuse_kind(reader, json, "a node's name or [x, y, z]");
}

// ---- Any of them ----

static bool read_unchecked(orb_reader *reader, const orb_field *field, const orb_json *json,
                           orb_value *value) {
    switch (field->type) {
    case ORB_FIELD_INT:
    case ORB_FIELD_UINT:
        return field->flags & ORB_FLAG_CAMERA_ID
                   ? read_camera_id(reader, json, value->numbers)
                   : read_whole_number(reader, field, json, value->numbers);
    case ORB_FIELD_BOOL:
        return read_flag(reader, json, value->numbers);
    case ORB_FIELD_ENUM:
        return read_choice(reader, field->choices(), json, value->numbers);
    case ORB_FIELD_VEC2:
    case ORB_FIELD_VEC3:
        return read_vector(reader, field, json, value->numbers);
    case ORB_FIELD_QUAT:
        return read_rotation(reader, field, json, value);
    default:
        return field->flags & ORB_FLAG_FRACTION
                   ? read_fraction(reader, json, value->numbers)
                   : read_number(reader, json, (field->flags & ORB_FLAG_LIMIT) != 0,
                                 value->numbers);
    }
}

bool orb_read_value(orb_reader *reader, const orb_field *field, bool is_target,
                    const orb_json *json, orb_value *value) {
    *value = (orb_value){{0}};
    if (!(is_target ? read_target : read_unchecked)(reader, field, json, value)) {
        return false;
    }
    orb_migrate_value(reader, field, value);
    // An angle has to fit only once it is in radians.
    for (size_t i = 0; i < orb_most_numbers && !reader->in_state; ++i) {
        const double typed = value->numbers[i];
        const double kept = field_is_angular(field) ? radians_from_degrees(typed) : typed;
        if (double_is_finite(kept) && !float_is_finite((float)kept) &&
            field->type != ORB_FIELD_DOUBLE) {
            return orb_refuse(reader, "is too large: the most is %s",
                              field_is_angular(field) ? "1.9e40" : "3.4e38");
        }
    }
    orb_stored_value stored;
    orb_value_store(field, value, !reader->in_state, &reader->setup.axes, &stored);
    orb_fault fault;
    if (orb_field_check(field, &stored, &fault) == ORB_OK) {
        return true;
    }
    // The reader's path already names the field, so do not name it twice.
    orb_field unnamed = *field;
    unnamed.name = fault.field = "";
    return orb_refuse_fault(reader, &(orb_table){.fields = &unnamed, .count = 1}, fault, NULL);
}
