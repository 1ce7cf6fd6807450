// Warns of settings that have no effect. A save holds whatever a program made, so it gets no
// warnings.
#include "shot/read/reader.h"

#include <stdio.h>
#include <string.h>

// The value at a path such as "spring.frequency", or null if the file does not give it.
static const orb_json *written_at(const orb_json *json, const char *path) {
    for (const char *dot; (dot = strchr(path, '.')) != NULL; path = dot + 1) {
        char key[64];
        snprintf(key, sizeof key, "%.*s", (int)(dot - path), path);
        json = orb_json_member(json, key);
    }
    json = orb_json_member(json, path);
    return json && json->kind != orb_json_null ? json : NULL;
}

static void warn_of_setting(orb_reader *reader, const char *setting, const char *why) {
    char cause[512];
    snprintf(cause, sizeof cause, "it does nothing, since %s", why);
    enter_key(reader, setting);
    orb_warn(reader, cause);
    leave(reader);
}

// False if the condition depends on a keyed field, since it may then hold only some of the time.
static bool always_holds(const orb_reader *reader, const orb_json *json, orb_component component,
                         const orb_unused_setting *unused) {
    if (!unused->when) {
        return true;
    }
    const orb_json *written = written_at(json, unused->when);
    double value = written != NULL;
    return !orb_json_member(written, "keys") &&
           (strcmp(unused->when, "target") == 0 ||
            orb_component_get_field(reader->world, component, unused->when, &value, 1) == ORB_OK) &&
           (value == unused->value) != unused->differs;
}

void orb_warn_of_unused_settings(orb_reader *reader, const orb_json *json,
                                 orb_component component) {
    const orb_component_type *type = component_info(reader->world, component).type;
    if (reader->resumes || !type) {
        return;
    }
    const char *named = "";
    for (const orb_unused_setting *unused = type->unused; unused && unused->setting; ++unused) {
        if (strcmp(unused->setting, named) != 0 && written_at(json, unused->setting) &&
            always_holds(reader, json, component, unused)) {
            warn_of_setting(reader, unused->setting, unused->why);
            named = unused->setting;
        }
    }
}

// A summary of one node's components.
typedef struct node_parts {
    bool has_subject, has_pivot, is_output, has_perspective;
    bool has_loose_collision, has_pixel_snap;
} node_parts;

static const orb_component_type *type_of_part(const orb_reader *reader, const orb_json *json) {
    const orb_json *name = orb_json_member(json, "type");
    return name && name->kind == orb_json_string ? orb_world_find_type(reader->world, name->string)
                                                 : NULL;
}

static void note_part(const orb_reader *reader, const orb_json *json, node_parts *parts) {
    const orb_component_type *type = type_of_part(reader, json);
    if (!type) {
        return;
    }
    const bool has_target = written_at(json, "target") != NULL;
    const orb_json *projection = written_at(json, "projection");
    int32_t written = ORB_PROJECTION_PERSPECTIVE;
    if (projection && (projection->kind != orb_json_string ||
                       orb_enum_parse(orb_projection_enum(), projection->string, &written))) {
        written = ORB_PROJECTION_ORTHOGRAPHIC; // keyed, so it may be
    }
    parts->has_subject |= has_target && strcmp(type->name, "camera") == 0;
    parts->has_pivot |= parts->has_subject || (has_target && orb_type_writes_transform(type));
    parts->is_output |= strcmp(type->name, "output") == 0;
    parts->has_perspective |=
        strcmp(type->name, "camera") == 0 && written == ORB_PROJECTION_PERSPECTIVE;
    parts->has_loose_collision |= strcmp(type->name, "collision") == 0 && !has_target;
    parts->has_pixel_snap |= strcmp(type->name, "pixel-snap") == 0;
}

void orb_warn_of_unused_components(orb_reader *reader, const orb_json *list) {
    node_parts parts = {0};
    for (uint32_t i = 0; i < list->count; ++i) {
        note_part(reader, &list->items[i], &parts);
    }
    for (uint32_t i = 0; i < list->count && !parts.has_subject; ++i) {
        const orb_component_type *type = type_of_part(reader, &list->items[i]);
        if (type && type->needs_target && !orb_json_member(&list->items[i], "target")) {
            reader->component = type->name;
            orb_warn(reader, "it has no \"target\", so it does nothing");
            reader->component = NULL;
        }
    }
    if (parts.has_loose_collision && !parts.has_pivot && !parts.is_output) {
        orb_warn(reader, "its collision does nothing, since it has no \"target\", and no rig or "
                         "aim on this node has one");
    }
    if (parts.has_pixel_snap && parts.has_perspective) {
        orb_warn(reader, "its pixel-snap does nothing, since \"projection\" is not "
                         "\"orthographic\"");
    }
}

void orb_warn_of_unused_rule(orb_reader *reader, orb_node from, orb_node to) {
    const uint32_t from_channel = camera_channel(reader->world, from);
    const uint32_t to_channel = camera_channel(reader->world, to);
    if (!reader->resumes && from_channel != to_channel && !is_null_node(from) &&
        !is_null_node(to)) {
        char cause[128];
        snprintf(cause, sizeof cause,
                 "it does nothing, since its cameras are on different channels, %lu and %lu",
                 (unsigned long)from_channel, (unsigned long)to_channel);
        orb_warn(reader, cause);
    }
}

void orb_warn_of_unused_path(orb_reader *reader, const orb_json *json, const orb_rule *rule) {
    static const char *const of_the_path[] = {"curve", "shape", "pivot", "rotation"};
    const bool is_cut = !reader->resumes && rule->time == 0 && orb_json_member(json, "time");
    for (size_t i = 0; is_cut && i < ORB_COUNT(of_the_path); ++i) {
        if (orb_json_member(json, of_the_path[i])) {
            warn_of_setting(reader, of_the_path[i], "a \"time\" of 0 is a cut");
        }
    }
}
