// Warns of what a file sets to no effect. A save holds whatever a program made, and gets none.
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

// What is keyed may hold at one time and not at another.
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
