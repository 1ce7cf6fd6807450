#include "shot/shots.h"

static const char *const scene =
    "{'duration': 1, 'nodes': [{'name': 'h'}, " CAMERA
    ", {'name': 'z', 'components': [{'type': 'camera', 'channel': 1}]},"
    " {'name': 'a', 'components': [%s]}]%s}";

// The file loads with just that warning, or with none. Its save loads with none.
static void expect(const char *component, const char *rest, const char *warning) {
    char text[1024];
    snprintf(text, sizeof text, scene, component, rest);
    const orb_load_def def = keeping_messages();
    orb_shot *shot = NULL;
    assert_ok(orb_shot_load(with_quotes(text), strlen(text), &def, &shot));
    if (warning) {
        assert_non_null(strstr(messages, with_quotes(warning)));
        assert_non_null(strstr(messages, "a.json: warning: "));
        assert_string_equal(strchr(messages, '\n'), "\n");
    } else {
        assert_string_equal(messages, "");
    }
    orb_text saved = {0};
    assert_ok(orb_shot_save(shot, &saved));
    orb_shot_destroy(load_bytes(saved.bytes, saved.size));
    orb_text_release(&saved);
    orb_shot_destroy(shot);
}

#define TRACK "{'type': 'track-rig', 'points': [[5, 0, 0], [0, 0, 5]], 'progress': 0.5"
#define FOLLOW "{'type': 'follow-rig', 'target': 'h', "

TEST(a_setting_that_does_nothing_is_named_with_the_reason) {
    expect("{'type': 'camera', 'ortho_height': 3}", "",
           "ortho_height: it does nothing, since 'projection' is not 'orthographic'");
    expect("{'type': 'camera', 'projection': 'orthographic', 'fov': 30}", "", "'ortho_height'");
    expect(FOLLOW "'toward': 'c'}", "", "toward: it does nothing, since 'frame' is not 'toward'");
    expect(FOLLOW "'spring': {'damping_ratio': 0.5}}", "", "spring.damping_ratio: it does nothing");
    expect(TRACK ", 'target': 'h'}", "", "progress: it does nothing, since with a 'target'");
}

TEST(a_setting_that_counts_at_any_time_is_not) {
    expect("{'type': 'camera', 'target': null}", "", NULL);
    expect("{'type': 'camera', 'target': 'h'}", "", NULL); // a blend goes round it
    expect("{'type': 'camera', 'target': 'h'}, {'type': 'look-at'}, {'type': 'collision'}", "",
           NULL);
    expect("{'type': 'camera', 'projection': 'orthographic', 'ortho_height': 3}", "", NULL);
    expect(FOLLOW "'frame': 'toward', 'toward': 'c'}", "", NULL);
    expect(FOLLOW "'frame': {'keys': [[0, 'world'], [1, 'toward']]}, 'toward': 'c'}", "", NULL);
    expect(FOLLOW "'spring': {'frequency': 2, 'damping_ratio': 0.5}}", "", NULL);
    expect(TRACK "}", "", NULL);
    expect(TRACK ", 'target': {'keys': [[0, 'h'], [1, null]]}}", "", NULL);
}

TEST(so_is_a_component_that_lacks_something_on_its_node) {
    expect("{'type': 'camera'}, {'type': 'look-at'}", "", "look-at: it has no 'target'");
    expect("{'type': 'collision'}", "", "node 'a': its collision does nothing");
    expect("{'type': 'collision', 'target': 'h'}", "", NULL);
    expect("{'type': 'collision'}, {'type': 'look-at', 'target': 'h'}", "", NULL);
    expect("{'type': 'collision'}, {'type': 'output'}", "", NULL);
    expect("{'type': 'camera'}, {'type': 'pixel-snap'}", "", "its pixel-snap does nothing");
    expect("{'type': 'camera', 'projection': 'Orthographic'}, {'type': 'pixel-snap'}", "", NULL);
    expect("{'type': 'output'}, {'type': 'pixel-snap'}", "", NULL);
}

TEST(so_is_a_rule_that_can_never_apply) {
    expect("", ", 'blends': [{'from': 'c', 'to': 'z'}]",
           "blends[0]: it does nothing, since its cameras are on different channels, 0 and 1");
    expect("", ", 'blends': [{'to': 'z'}, {'from': 'z'}]", NULL);
    expect("", ", 'sequence': [{'at': 0, 'camera': 'c', 'time': 0, 'shape': 'linear'}]",
           "sequence[0].shape: it does nothing, since a 'time' of 0 is a cut");
    expect("", ", 'sequence': [{'at': 0, 'camera': 'c', 'time': 0, 'inherit': true}]", NULL);
}

static void assert_names_a_setting(const orb_table *table, const char *path) {
    const char *dot = strchr(path, '.');
    char first[64];
    snprintf(first, sizeof first, "%.*s", (int)strcspn(path, "."), path);
    const orb_field *field = orb_table_find(table, first);
    assert_true(strcmp(path, "target") == 0 ||
                (field && (!dot || orb_table_find(field->table(), dot + 1))));
}

TEST(every_type_names_its_own_settings) {
    const orb_component_type *type;
    for (size_t i = 0; (type = orb_builtin_type_at(i)) != NULL; ++i) {
        for (const orb_unused_setting *row = type->unused; row && row->setting; ++row) {
            assert_names_a_setting(type->settings(), row->setting);
            assert_names_a_setting(type->settings(), row->when ? row->when : row->setting);
        }
    }
}

RUN_TESTS(cmocka_unit_test(so_is_a_component_that_lacks_something_on_its_node),
          cmocka_unit_test(a_setting_that_does_nothing_is_named_with_the_reason),
          cmocka_unit_test(a_setting_that_counts_at_any_time_is_not),
          cmocka_unit_test(so_is_a_rule_that_can_never_apply),
          cmocka_unit_test(every_type_names_its_own_settings))
