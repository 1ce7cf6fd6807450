// Loading shots for tests. In the text given to these, ' stands for ".
#ifndef TESTS_SHOT_SHOTS_H
#define TESTS_SHOT_SHOTS_H

#include "support/check.h"

#include <orbital/orbital.h>
#include <orbital/shot.h>
#include <stdio.h>

#define EXAMPLE(name) ORBITAL_ROOT "/examples/shots/" name ".json"
#define SAMPLE(name) ORBITAL_ROOT "/tests/shot/samples/" name ".json"
#define CAMERA "{'name': 'c', 'components': [{'type': 'camera'}]}"

static char messages[8192];

static inline void keep_message(void *context, const orb_diagnostic *diagnostic) {
    (void)context;
    const size_t length = strlen(messages);
    snprintf(messages + length, sizeof messages - length, "%s\n", diagnostic->message);
}

static inline orb_load_def keeping_messages(void) {
    orb_load_def def = orb_load_defaults();
    def.name = "a.json";
    def.report = keep_message;
    messages[0] = '\0';
    return def;
}

static inline const char *with_quotes(const char *text) {
    static char quoted[1 << 16];
    snprintf(quoted, sizeof quoted, "%s", text);
    for (char *c = quoted; (c = strchr(c, '\'')) != NULL;) {
        *c = '"';
    }
    return quoted;
}

static inline orb_shot *load_bytes(const void *bytes, size_t size) {
    const orb_load_def def = keeping_messages();
    orb_shot *shot = NULL;
    const orb_status status = orb_shot_load(bytes, size, &def, &shot);
    assert_string_equal(messages, "");
    assert_ok(status);
    return shot;
}

static inline orb_shot *load(const char *text) {
    return load_bytes(with_quotes(text), strlen(text));
}

static inline orb_shot *load_file(const char *path) {
    orb_shot *shot = NULL;
    assert_ok(orb_shot_load_file(path, NULL, &shot));
    return shot;
}

static inline orb_shot *save_and_load(const orb_shot *shot) {
    orb_text text;
    assert_ok(orb_shot_save(shot, &text));
    orb_shot *copy = load_bytes(text.bytes, text.size);
    orb_text_release(&text);
    return copy;
}

static inline orb_node node_named(const orb_world *world, const char *name) {
    orb_node node = {0};
    assert_ok(orb_node_find(world, name, &node));
    return node;
}

static inline orb_pose pose_at(orb_shot *shot, const char *name, double time) {
    orb_pose pose = {0};
    assert_ok(orb_shot_advance_to(shot, time));
    assert_ok(
        orb_node_get_pose(orb_shot_world(shot), node_named(orb_shot_world(shot), name), &pose));
    return pose;
}

static inline orb_channel_output shown_at(orb_shot *shot, double time) {
    orb_channel_output output;
    assert_ok(orb_shot_advance_to(shot, time));
    assert_ok(orb_world_get_output(orb_shot_world(shot), 0, &output));
    return output;
}

// `count` points that each turn a corner, and then teleport, at times of their own; and a damped
// follower for each.
static inline orb_shot *load_crowd(int count) {
    static char text[1 << 15];
    int length = snprintf(text, sizeof text, "{'nodes': [" CAMERA);
    for (int i = 0; i < count; ++i) {
        const double turn = 0.3 + 0.0137 * i;
        length += snprintf(text + length, sizeof text - (size_t)length,
                           ",{'name': 'p%d', 'position': {'keys': [[0, [0,0,0]], [%f, [3,0,0]], "
                           "[%f, [3,2,0]], [%f, [9,2,0]]]}}, {'name': 'f%d', 'components': "
                           "[{'type': 'follow-rig', 'target': 'p%d', 'halflife': 0.3}]}",
                           i, turn, 2 * turn, 2 * turn, i, i);
    }
    snprintf(text + length, sizeof text - (size_t)length, "]}");
    return load(text);
}

#endif
