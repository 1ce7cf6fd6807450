// Each way of writing a value means what the manual says, and each near miss is refused.
#include "shots.h"

#include "math/scalar.h"

#include "support/allocator.h"

#define NODE(members) "{'nodes': [" CAMERA ", {'name': 'n', " members "}]}"
#define RIG(members) NODE("'components': [{" members "}]")
#define LENS(members) "{'nodes': [{'components': [{'type': 'camera', " members "}]}]}"
#define BESIDE(rest) "{'nodes': [{'name': 'n'}, " CAMERA "], " rest "}"
#define STATE(members) BESIDE("'state': {" members "}")

static orb_text saved_after_a_second(orb_shot *shot) {
    orb_text text;
    assert_ok(orb_shot_advance_to(shot, 1));
    assert_ok(orb_shot_save(shot, &text));
    orb_shot_destroy(shot);
    return text;
}

static void assert_alike(orb_shot *a, orb_shot *b) {
    orb_text texts[] = {saved_after_a_second(a), saved_after_a_second(b)};
    assert_string_equal(texts[0].bytes, texts[1].bytes);
    orb_text_release(&texts[0]);
    orb_text_release(&texts[1]);
}

TEST(other_spellings_give_the_same_shot) {
    const char *const pairs[][2] = {
        {NODE("'enabled': 0"), NODE("'enabled': false")},
        {NODE("'enabled': 1"), NODE("'enabled': true")},
        {NODE("'enabled': 'no'"), NODE("'enabled': 'False'")},
        {NODE("'enabled': 'yes'"), NODE("'enabled': 'true'")},
        {NODE("'scale': '+1.5E2'"), NODE("'scale': [150, 150, 150]")},
        {NODE("'scale': '-25e-1'"), NODE("'scale': -2.5")},
        {NODE("'rotation': {'x': 0, 'y': 1, 'z': 0, 'w': 0}"), NODE("'rotation': [0, 1, 0, 0]")},
        {NODE("'parent': null, 'components': null"), NODE("'components': []")},
        {LENS("'far_clip': 'inf'"), LENS("'far_clip': 'infinity'")},
        {RIG("'type': 'pan-tilt', 'min_yaw': '-infinity'"), RIG("'type': 'pan-tilt'")},
        {RIG("'type': 'group', 'members': [[1, 2, 3]]"),
         RIG("'type': 'group', 'members': [{'target': [1, 2, 3]}]")},
        {BESIDE("'blends': [{'from': 'Any', 'time': 2}]"), BESIDE("'blends': [{'time': 2}]")},
        {BESIDE("'axes': {'right': [1, 0, 0], 'up': [0, 1, 0]}"), BESIDE("'axes': 'gltf'")},
        {BESIDE("# a comment\r\xC2\xA0\xE2\x80\x8B\t'fps': 24") "// the end", BESIDE("'fps': 24")},
        {"{'nodes': [{'name': 'a\\'\\\\', 'components': [{'type': 'camera'}]}]}",
         "{'nodes': [{'name': 'a\\u0022\\u005C', 'components': [{'type': 'camera'}]}]}"},
    };
    for (size_t i = 0; i < ORB_COUNT(pairs); ++i) {
        orb_shot *first = load(pairs[i][0]);
        assert_alike(first, load(pairs[i][1]));
    }
}

TEST(utf_16_keeps_characters_of_every_length) {
    const char *text =
        with_quotes("{'nodes': [{'name': '1234', 'components': [{'type': 'camera'}]}]}");
    const uint16_t name[] = {0xE9, 0x65E5, 0xD83C, 0xDFA5};
    unsigned char bytes[256];
    size_t size = 0;
    for (const char *c = text; *c; ++c) {
        const unsigned code = *c >= '1' && *c <= '4' ? name[*c - '1'] : (unsigned)*c;
        bytes[size++] = (unsigned char)code;
        bytes[size++] = (unsigned char)(code >> 8U);
    }
    orb_shot *shot = load_bytes(bytes, size);
    node_named(orb_shot_world(shot), "\xC3\xA9\xE6\x97\xA5\xF0\x9F\x8E\xA5");
    orb_shot_destroy(shot);
}

TEST(near_misses_are_refused_with_their_place_or_cause) {
    const char *const cases[][2] = {
        {"", "empty"},
        {"[]", "a.json:1:1"},
        {"{'fps': 'open\n}", "a.json:1:"},
        {"{\n'fps': 1,\n'duration' 2}", "a.json:3:"},
        {NODE("'enabled': 2"), "enabled: must be true or false, not 2"},
        {NODE("'scale': '1e'"), "scale: must be a number"},
        {NODE("'scale': '1e99999'"), "scale: must be a number"},
        {NODE("'scale': '1e999'"), "scale: must be a number"},
        {NODE("'scale': '2 m'"), "scale: must be a number"},
        {NODE("'position': {'x': 1, 'z': 2}"), "'y' is missing"},
        {NODE("'position': false"), "not false"},
        {LENS("'fov': {'key': [[0, 9]]}"), "did you mean 'keys'?"},
        {NODE("'rotation': [0, 0, 0, 0]"), "rotation"},
        {NODE("'rotation': {'keys': [[0, [0, 0, 0, 0]]]}"), "all zeros"},
        {NODE("'rotation': {'yaw': {'keys': [[0, 1]]}}"), "keyed as a whole"},
        {NODE("'scale': {'keys': [[0, 1, 'linear', 2]]}"), "not a list of 4"},
        {LENS("'priority': 3e9"), "priority: must be a whole number"},
        {LENS("'priority': -3e9"), "priority: must be a whole number"},
        {LENS("'channel': 5e9"), "channel: must be a whole number"},
        {LENS("'channel': 64"), "channel: is above its maximum of 63"},
        {LENS("'fov': 0.0001"), "fov: is below its minimum of"},
        {LENS("'flatness': 0.5"), "flatness"},
        {LENS("'far_clip': {'keys': [[0, 'infinity']]}"), "a key must be finite"},
        {LENS("'fov': {'keys': [[0, 9]], 'pivot': [0, 0, 0]}"), "only a point can travel"},
        {LENS("'fov': {'keys': [[0, 9]], 'shape': 'spherical'}"), "only a point can travel"},
        {RIG("'target': 'c'"), "'type' is missing"},
        {RIG("'type': 'composer', 'dead_zone': [0.9, 0]"), "dead_zone"},
        {RIG("'type': 'framing', 'min_fov': 90, 'max_fov': 80"), "min_fov"},
        {RIG("'type': 'framing', 'min_ortho_height': 9, 'max_ortho_height': 8"),
         "min_ortho_height"},
        {RIG("'type': 'dynamic-orbit', 'rings': [{}, {}, {}, {}]"), "rings"},
        {RIG("'type': 'track-rig', 'points': {'keys': [[0, []]]}"), "points"},
        {RIG("'type': 'follow-rig', 'spring': {'keys': [[0, 1]]}"), "spring"},
        {RIG("'type': 'follow-rig', 'toward': {'keys': [[0, 'c'], [2, 'n']]}"),
         "toward: makes a cycle at 2 s"},
        {"{'nodes': [" CAMERA
         ", {'components': [{'type': 'output'}]}, {'components': [{'type': 'output'}]}]}",
         "channel"},
        {"{'nodes': [" CAMERA ", {'name': 'a', 'parent': 'b'}, {'name': 'b', 'components': "
         "[{'type': 'look-at', 'target': 'a'}]}]}",
         "cycle"},
        {BESIDE("'axes': {'right': [0, 1, 0]}"), "axes"},
        {BESIDE("'obstacles': [{'max': [1, 1, 1]}]"), "'min' is missing"},
        {BESIDE("'obstacles': [{'min': [0, 2, 0], 'max': [1, 1, 1]}]"), "must not be above max"},
        {BESIDE("'obstacles': [{'min': [0, 0, 2], 'max': [1, 1, 1]}]"), "must not be above max"},
        {BESIDE("'sequence': [{'camera': 'c'}]"), "'at' is missing"},
        {BESIDE("'sequence': [{'at': 1, 'camera': 'c'}, {'at': 1, 'camera': 'c'}]"),
         "an earlier entry"},
        {STATE("'nodes': [{'name': 'n', 'camera': {}}]"), "the node has no 'camera'"},
        {STATE("'nodes': [{'name': 'n', 'components': {'shake': {}}}]"), "the node has no 'shake'"},
        {STATE("'nodes': [{'name': 'c', 'components': {'camera': {'x': 1}}}]"),
         "unknown field 'x'"},
        {STATE("'channels': [{}]"), "'channel' is missing"},
    };
    for (size_t i = 0; i < ORB_COUNT(cases); ++i) {
        const orb_load_def def = keeping_messages();
        const char *text = with_quotes(cases[i][0]);
        orb_shot *shot = NULL;
        const orb_status unreported = orb_shot_load(text, strlen(text), NULL, &shot);
        const orb_status status = orb_shot_load(text, strlen(text), &def, &shot);
        if (status != ORB_ERROR_BAD_FILE || !strstr(messages, with_quotes(cases[i][1]))) {
            fail_msg("%s\nwanted %s\nin %s", cases[i][0], cases[i][1], messages);
        }
        assert_int_equal(unreported, status);
    }
}

TEST(a_long_name_in_a_message_is_cut_between_characters) {
    for (int shift = 0; shift < 3; ++shift) {
        char text[4096];
        size_t length = (size_t)snprintf(text, sizeof text, "{\"%.*s", shift, "abc");
        for (int i = 0; i < 1000; ++i) {
            length += (size_t)snprintf(text + length, sizeof text - length, "\xE6\x97\xA5");
        }
        length += (size_t)snprintf(text + length, sizeof text - length, "\": 1}");
        const orb_load_def def = keeping_messages();
        orb_shot *shot = NULL;
        assert_int_equal(orb_shot_load(text, length, &def, &shot), ORB_ERROR_BAD_FILE);
        assert_non_null(strstr(messages, "\xE6\x97\xA5..."));
    }
}

TEST(a_faulty_component_is_refused_and_leaves_nothing_behind) {
    const char *const texts[] = {
        "{}",
        "{'orbital': 99, 'component': {'type': 'shake'}}",
        "{'component': {'type': 'shake', 'trauma': 2}, 'state': {}}",
        "{'component': {'type': 'shake', 'trauma': {'keys': [[0, 1]]}}}",
        "{'component': {'type': 'shake'}, 'state': {'phase': []}}",
    };
    orb_shot *shot = load(NODE("'scale': 1"));
    orb_world *world = orb_shot_world(shot);
    const orb_node host = node_named(world, "n");
    for (size_t i = 0; i < ORB_COUNT(texts); ++i) {
        const orb_load_def def = keeping_messages();
        const char *text = with_quotes(texts[i]);
        assert_int_equal(orb_component_load(world, host, text, strlen(text), &def, NULL),
                         ORB_ERROR_BAD_FILE);
        assert_string_not_equal(messages, "");
        assert_int_equal(orb_component_find(world, host, "shake", &(orb_component){0}),
                         ORB_ERROR_NOT_FOUND);
    }
    const char *sound = with_quotes("{'component': {'type': 'shake'}}");
    orb_component shake;
    assert_ok(orb_component_load(world, host, sound, strlen(sound), NULL, &shake));
    assert_ok(orb_node_destroy(world, host));
    assert_int_equal(orb_component_load(world, host, sound, strlen(sound), NULL, NULL),
                     ORB_ERROR_STALE_HANDLE);
    assert_int_equal(orb_component_save(world, shake, &(orb_text){0}), ORB_ERROR_STALE_HANDLE);
    orb_shot_destroy(shot);
}

TEST(any_allocation_may_fail_in_resuming_and_in_writing_a_component_or_the_schema) {
    orb_status status = ORB_ERROR_OUT_OF_MEMORY;
    for (size_t failing = 1; status != ORB_OK; ++failing) {
        memory_count count = {.fail_at = failing};
        orb_load_def def = orb_load_defaults();
        def.allocator = counting_allocator(&count);
        orb_shot *shot = NULL;
        orb_text component = {0};
        orb_text schema = {0};
        status = orb_shot_load_file(SAMPLE("version-1-saved"), &def, &shot);
        if (status == ORB_OK) {
            orb_world *world = orb_shot_world(shot);
            orb_component track;
            assert_ok(orb_component_find(world, node_named(world, "rail"), "track-rig", &track));
            status = orb_component_save(world, track, &component);
            status = status == ORB_OK ? orb_component_load(world, orb_node_null(), component.bytes,
                                                           component.size, NULL, NULL)
                                      : status;
            status = status == ORB_OK ? orb_world_schema(world, &schema) : status;
        }
        assert_int_equal(status, count.calls < failing ? ORB_OK : ORB_ERROR_OUT_OF_MEMORY);
        orb_text_release(&component);
        orb_text_release(&schema);
        orb_shot_destroy(shot);
        assert_int_equal(count.bytes, 0);
    }
}

TEST(a_folder_is_not_a_file_and_time_must_be_finite) {
    orb_shot *shot = NULL;
    assert_int_equal(orb_shot_load_file(ORBITAL_ROOT "/tests", NULL, &shot), ORB_ERROR_IO);
    shot = load(NODE("'scale': 1"));
    assert_int_equal(orb_shot_advance_to(shot, NAN), ORB_ERROR_NOT_FINITE);
    assert_near(orb_shot_time(shot), 0, 0);
    orb_shot_destroy(shot);
}

RUN_TESTS(
    cmocka_unit_test(other_spellings_give_the_same_shot),
    cmocka_unit_test(utf_16_keeps_characters_of_every_length),
    cmocka_unit_test(near_misses_are_refused_with_their_place_or_cause),
    cmocka_unit_test(a_long_name_in_a_message_is_cut_between_characters),
    cmocka_unit_test(a_faulty_component_is_refused_and_leaves_nothing_behind),
    cmocka_unit_test(any_allocation_may_fail_in_resuming_and_in_writing_a_component_or_the_schema),
    cmocka_unit_test(a_folder_is_not_a_file_and_time_must_be_finite))
