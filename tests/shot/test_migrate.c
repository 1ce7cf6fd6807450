// Files of an earlier format. tests/release/ plays those that the releases themselves saved.
#include "shots.h"

static orb_status try_load(const char *text) {
    const orb_load_def def = keeping_messages();
    orb_shot *shot = NULL;
    const orb_status status = orb_shot_load(with_quotes(text), strlen(text), &def, &shot);
    orb_shot_destroy(shot);
    return status;
}

// The first number of a field on the node "c", as loaded and after a save. Destroys the shot.
static double kept_field(orb_shot *shot, const char *type, const char *path, size_t count) {
    orb_shot *shots[] = {shot, save_and_load(shot)};
    double numbers[2][3];
    for (int i = 0; i < 2; ++i) {
        orb_world *world = orb_shot_world(shots[i]);
        orb_component component;
        assert_ok(orb_component_find(world, node_named(world, "c"), type, &component));
        assert_ok(orb_component_get_field(world, component, path, numbers[i], count));
        orb_shot_destroy(shots[i]);
    }
    assert_near(numbers[1][0], numbers[0][0], 0);
    return numbers[0][0];
}

#define WITH(version, components)                                                                  \
    "{" version "'nodes': [{'name': 'c', 'components': [" components "]}]"
#define FIRST "'orbital': 1, "
#define SECOND "'orbital': 2, "
#define LENS "{'type': 'camera'}, "

TEST(a_save_is_version_2) {
    orb_shot *shot = load(WITH(FIRST, "{'type': 'camera'}") "}");
    orb_text text;
    assert_ok(orb_shot_save(shot, &text));
    assert_non_null(strstr(text.bytes, "\"orbital\": 2,"));
    orb_text_release(&text);
    orb_shot_destroy(shot);
}

TEST(unknown_state_is_skipped_at_any_depth_only_in_version_1) {
    static const char *const states[] = {
        "{'gone': 1}",
        "{'world': {'gone': [1, 2]}}",
        "{'nodes': [{'name': 'c', 'gone': {'a': 1}}]}",
        "{'nodes': [{'name': 'c', 'components': {'shake': {'impulses': [{'gone': true}]}}}]}",
        "{'channels': [{'channel': 0, 'gone': {}}]}",
    };
    static const char *const versions[] = {FIRST, SECOND, ""};
    for (size_t i = 0; i < sizeof states / sizeof *states; ++i) {
        for (size_t version = 0; version < 3; ++version) {
            char text[512];
            snprintf(text, sizeof text, WITH("%s", LENS "{'type': 'shake'}") ", 'state': %s}",
                     versions[version], states[i]);
            assert_int_equal(try_load(text), version == 0 ? ORB_OK : ORB_ERROR_BAD_FILE);
            assert_true(version == 0 ? messages[0] == '\0' : strstr(messages, "gone") != NULL);
        }
    }
}

TEST(an_unknown_setting_is_a_fault_in_version_1_too) {
    assert_int_equal(try_load(WITH(FIRST, "{'type': 'camera', 'gone': 1}") ", 'state': {}}"),
                     ORB_ERROR_BAD_FILE);
}

TEST(a_lag_that_was_saved_with_no_unrest_eases_out) {
    orb_shot *shot = load(WITH(FIRST, LENS "{'type': 'follow-rig', 'target': [0, 0, 0], "
                                           "'halflife': 1}") ", 'state': {'nodes': [{'name': 'c', "
                                                             "'components': {'follow-rig': {'lag': "
                                                             "[4, 0, 0], 'started': true}}}]}}");
    assert_vec3_near(pose_at(shot, "c", 1).position, vec3(2, 0, 0), 1e-5);
    orb_shot_destroy(shot);
}

#define STILL_SHAKE                                                                                \
    LENS "{'type': 'shake', 'move_weights': [0, 0, 0], 'turn_weights': {'keys': [[0, [0, 0, "      \
         "0]]]}}"

TEST(shake_weights_of_zero_are_ones_only_in_version_1) {
    assert_near(kept_field(load(WITH(FIRST, STILL_SHAKE) "}"), "shake", "move_weights", 3), 1, 0);
    assert_near(kept_field(load(WITH(FIRST, STILL_SHAKE) "}"), "shake", "turn_weights", 3), 1, 0);
    assert_near(kept_field(load(WITH(SECOND, STILL_SHAKE) "}"), "shake", "move_weights", 3), 0, 0);
}

#define NO_SENSOR "{'type': 'camera', 'sensor_height': 0}"

TEST(a_sensor_height_of_zero_is_24_in_any_file_and_refused_in_c) {
    assert_near(kept_field(load(WITH(FIRST, NO_SENSOR) "}"), "camera", "sensor_height", 1), 24, 0);
    assert_near(kept_field(load(WITH(SECOND, NO_SENSOR) "}"), "camera", "sensor_height", 1), 24, 0);
    orb_lens lens = orb_lens_defaults();
    lens.sensor_height = 0;
    assert_int_equal(orb_table_check(orb_lens_table(), &lens, NULL), ORB_ERROR_OUT_OF_RANGE);
}

#define RAIL LENS "{'type': 'track-rig', 'points': [[0, 0, 0], [1, 0, 0]]}"

TEST(a_track_keeps_the_default_half_life_of_its_version) {
    assert_near(kept_field(load(WITH(FIRST, RAIL) "}"), "track-rig", "halflife", 1), 0, 0);
    assert_near(kept_field(load(WITH(SECOND, RAIL) "}"), "track-rig", "halflife", 1), 0.2, 1e-7);
}

RUN_TESTS(cmocka_unit_test(a_save_is_version_2),
          cmocka_unit_test(unknown_state_is_skipped_at_any_depth_only_in_version_1),
          cmocka_unit_test(an_unknown_setting_is_a_fault_in_version_1_too),
          cmocka_unit_test(a_lag_that_was_saved_with_no_unrest_eases_out),
          cmocka_unit_test(shake_weights_of_zero_are_ones_only_in_version_1),
          cmocka_unit_test(a_sensor_height_of_zero_is_24_in_any_file_and_refused_in_c),
          cmocka_unit_test(a_track_keeps_the_default_half_life_of_its_version))
