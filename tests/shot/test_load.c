#include "shots.h"

#include "support/allocator.h"

#include <jansson.h>
#include <locale.h>

#define WITH(component)                                                                            \
    "{'nodes': [{'name': 'hero'}, {'name': 'c', 'components': [{'type': 'camera'}, " component     \
    "]}]}"
#define BESIDE(rest) "{'nodes': [{'name': 'hero'}, " CAMERA "], " rest "}"

static void assert_refused(const void *bytes, size_t size, const char *message) {
    const orb_load_def def = keeping_messages();
    orb_shot *shot = NULL;
    assert_int_equal(orb_shot_load(bytes, size, &def, &shot), ORB_ERROR_BAD_FILE);
    assert_null(shot);
    if (!strstr(messages, with_quotes(message))) {
        fail_msg("wanted %s\nin %s", message, messages);
    }
}

TEST(faults_name_the_place_the_cause_and_the_nearest_name) {
    const char *const cases[][2] = {
        {WITH("{'type': 'orbit-rig', 'target': 'hero', 'pich': 1}"),
         "a.json: node 'c', orbit-rig: unknown field 'pich'; did you mean 'pitch'?\n"},
        {WITH("{'type': 'orbit-rig', 'target': 'heor'}"),
         "target: there is no node 'heor'; did you mean 'hero'?"},
        {WITH("{'type': 'orbit'}"), "did you mean 'orbit-rig'?"},
        {WITH("{'type': 'camera'}"), "of this type already"},
        {WITH("{'type': 'look-at', 'target': 'c'}"), "node 'c': makes a cycle"},
        {WITH("{'type': 'look-at', 'target': {'keys': [[0, 'hero'], [2, 'c']]}}"),
         "target: makes a cycle at 2 s"},
        {WITH("{'type': 'orbit-rig', 'yaw': 1, 'Yaw': 2}"), "'yaw' is given twice"},
        {WITH("{'type': 'orbit-rig', 'yaw': {'keys': [[2, 0], [1, 0]]}}"),
         "yaw.keys[1]: keys are out of order"},
        {WITH("{'type': 'orbit-rig', 'distance': '1,5'}"), "with no comma"},
        {WITH("{'type': 'orbit-rig', 'distance': 1e39}"), "too large"},
        {WITH("{'type': 'orbit-rig', 'distance': {'keys': [[0, 9], [1, 0.1, 'back-out']]}}"),
         "distance: must be above 0; the keys break this at"},
        {WITH("{'type': 'orbit-rig', 'min_yaw': {'keys': [[0, 1]]}}"), "min_yaw: cannot be keyed"},
        {"{'nodes': [{'components': [{'type': 'camera', 'near_clip': {'keys': [[0, 1], [1, "
         "1500]]}}]}]}",
         "must be beyond near_clip; the keys break this at 1 s"},
        {"{'nodes': [{'components': [{'type': 'camera', 'fov': 200}]}]}",
         "fov: is above its maximum of 179"},
        {"{'nodes': [{'components': [{'type': 'camera', 'fov': 9, 'focal_length': 9}]}]}",
         "not both"},
        {"{'nodes': [{'name': 'a', 'parent': 'b'}, {'name': 'b', 'parent': 'a'}]}",
         "its own ancestor"},
        {"{'nodes': [{'name': 'a'}, {'name': 'a'}]}", "nodes[1].name: an earlier node"},
        {"{'nodes': [{'name': 'any'}]}", "must not be 'any'"},
        {"{'nodes': []}", "the shot has no camera"},
        {"{'orbital': 3, 'new': 1}", "version 3 is newer"},
        {"{\r\n/* \xC3\xA9 */ 'fps': 1, 'fps': 2}", "a.json:2:23: duplicate"},
        {"{} }", "a.json:1:4: there is more"},
        {"{'fps': [,]}", "a.json:1:10:"},
        {"{ /* ", "a.json:1:3: this comment"},
        {" ", "empty"},
        {"{'nodes': [{'name': 'a\\u0000'}]}", "a.json:1:29: text may not hold the null character"},
        {"{'a\\u0000': 1}", "text may not hold the null character"},
        {"{'nodes': [{'translation': [0, 0, 0]}]}",
         "'translation'; choose from 'position', 'rotation', 'scale', 'enabled', 'authority', "
         "'bounds', 'name', 'parent', 'components'\n"},
        {WITH("{'type': 'orbit-rig', 'focus_distance': 1}"), "'focus_distance'; choose from '"},
        {WITH("{'type': 'dolly'}"), "'dolly'; choose from '"},
        {WITH("{'type': 'look-at', 'target': 'villain'}"), "'villain'; choose from 'hero'\n"},
        {BESIDE("'remarks': ''"), "'remarks'; choose from 'fps', 'duration', "},
        {BESIDE("'blends': [{'shape': 'round'}]"), "'round'; choose from '"},
        {BESIDE("'fps': '30/0'"), "fps: must be a number, or a fraction such as '24000/1001'"},
        {BESIDE("'fps': '1/2/3'"), "or a fraction"},
        {BESIDE("'fps': '-30/1'"), "fps: must be above 0"},
        {BESIDE("'duration': '1/2'"), "duration: must be a number, not"},
        {BESIDE("'blends': [{'to': 'hero'}]"),
         "blends[0].to: there is no camera component on 'hero'; choose from 'c'\n"},
        {BESIDE("'blends': [{'to': 'c'}, {'from': 'any', 'to': 'c'}]"),
         "blends[1]: there is a rule"},
        {BESIDE("'blends': [{'time': -1}]"), "blends[0].time: must not be negative"},
        {BESIDE("'blends': [{'curve': 'sine-inot'}]"), "did you mean 'sine-in-out'?"},
        {BESIDE("'sequence': [{'at': 1}]"), "sequence[0]: 'camera' is missing"},
        {BESIDE("'sequence': [{'at': 2, 'camera': 'c'}, {'at': 1, 'camera': 'c'}]"),
         "out of order"},
        {BESIDE("'obstacles': [{'min': [1, 0, 0], 'max': [0, 1, 1]}]"),
         "obstacles[0].min: must not be above max"},
        {BESIDE("'obstacles': [{'center': [1, 0, 0]}]"), "'radius' is missing"},
        {BESIDE("'fsp': 1, 'duration': -1, 'axes': 'z'"),
         "'fps'?\na.json: duration: must not be negative\na.json: axes: unknown"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; ++i) {
        assert_refused(with_quotes(cases[i][0]), strlen(cases[i][0]), cases[i][1]);
    }
}

static void assert_saves_as(orb_shot *shot, const orb_text *clean) {
    orb_text text;
    assert_ok(orb_shot_save(shot, &text));
    assert_string_equal(text.bytes, clean->bytes);
    orb_text_release(&text);
    orb_shot_destroy(shot);
}

TEST(files_as_people_save_them_read_like_clean_ones) {
    orb_shot *shot = load("{'nodes': [{'name': '//c', 'components': [{'type': 'camera'}, {'type': "
                          "'orbit-rig', 'target': [0, 0, 0], 'distance': 5.5}]}], 'blends': "
                          "[{'shape': 'spherical', 'curve': 'quad-in-out'}]}");
    orb_text clean;
    assert_ok(orb_shot_save(shot, &clean));
    orb_shot_destroy(shot);
    const char *messy =
        "// hello\r\n{'Nodes': [{'name': '//c', /* } */ 'components': [{'type': 'Camera',}, "
        "{'type': 'OrbitRig', 'target': {'x': 0, 'y': '0', 'z': 0}, 'distance': ' 5.5'}, "
        "]}],\r'blends': [{'shape': 'Spherical', 'curve': 'QuadInOut'}], // end\n}\r\n";
    char bytes[1024];
    snprintf(bytes, sizeof bytes, "\xEF\xBB\xBF%s", messy);
    assert_saves_as(load(bytes), &clean);
    for (size_t high = 0; high < 2; ++high) {
        memset(bytes, 0, sizeof bytes);
        bytes[high] = '\xFE';
        bytes[1 - high] = '\xFF';
        const char *quoted = with_quotes(messy);
        for (size_t i = 0; quoted[i]; ++i) {
            bytes[2 * i + 3 - high] = quoted[i];
        }
        assert_saves_as(load_bytes(bytes, 2 * strlen(messy) + 2), &clean);
        assert_saves_as(load_bytes(bytes + 2, 2 * strlen(messy)), &clean);
    }
    if (setlocale(LC_ALL, "de_DE.UTF-8")) {
        assert_saves_as(load(messy), &clean);
        setlocale(LC_ALL, "C");
    }
    orb_text_release(&clean);
}

TEST(a_frame_rate_may_be_a_fraction) {
    orb_shot *shot = load(BESIDE("'fps': '24000/1001'"));
    assert_near(orb_shot_fps(shot), 24000.0 / 1001, 0);
    orb_shot_destroy(shot);
}

TEST(files_beyond_the_limits_are_refused) {
    const size_t size = ((size_t)64 << 20U) + 1;
    char *bytes = calloc(size, 1);
    assert_refused(bytes, size, "larger than 64 MiB");
    memset(bytes, '{', 100);
    assert_refused(bytes, 100, "a.json:1:65: brackets are nested");
    free(bytes);
}

TEST(a_long_chain_of_parents_needs_no_stack) {
    const int count = 100000;
    const size_t size = (size_t)count * 64;
    char *text = malloc(size);
    size_t length = (size_t)snprintf(text, size, "{\"nodes\": [");
    for (int i = 0; i < count; ++i) {
        length += (size_t)snprintf(text + length, size - length,
                                   "{\"name\":\"%d\",\"parent\":\"%d\"},", i, i + 1);
    }
    length += (size_t)snprintf(
        text + length, size - length,
        "{\"name\":\"%d\",\"position\":[1,2,3],\"components\":[{\"type\":\"camera\"}]}]}", count);
    orb_shot *shot = load_bytes(text, length);
    assert_vec3_near(pose_at(shot, "0", 1).position, vec3(1, 2, 3), 0);
    orb_shot_destroy(shot);
    free(text);
}

TEST(any_allocation_may_fail_and_a_step_makes_none) {
    orb_status status = ORB_ERROR_OUT_OF_MEMORY;
    for (size_t failing = 1; status != ORB_OK; ++failing) {
        memory_count count = {.fail_at = failing};
        orb_load_def def = orb_load_defaults();
        def.allocator = counting_allocator(&count);
        orb_shot *shot = NULL;
        orb_text text = {0};
        status = orb_shot_load_file(SAMPLE("version-1"), &def, &shot);
        if (status == ORB_OK) {
            const size_t calls = count.calls;
            assert_ok(orb_shot_advance_to(shot, 3));
            assert_int_equal(count.calls, calls);
            status = orb_shot_save(shot, &text);
        }
        status = status == ORB_OK ? orb_shot_rewind(shot) : status;
        assert_int_equal(status, count.calls < failing ? ORB_OK : ORB_ERROR_OUT_OF_MEMORY);
        orb_text_release(&text);
        orb_shot_destroy(shot);
        assert_int_equal(count.bytes, 0);
    }
}

static size_t jansson_calls, jansson_fails_at;

static void *jansson_allocate(size_t size) {
    return ++jansson_calls == jansson_fails_at ? NULL : malloc(size);
}

TEST(a_failed_allocation_in_jansson_is_no_fault_of_the_file) {
    json_set_alloc_funcs(jansson_allocate, free);
    do {
        ++jansson_fails_at;
        jansson_calls = 0;
        orb_shot *shot = NULL;
        const orb_status status = orb_shot_load_file(EXAMPLE("chase"), NULL, &shot);
        assert_true(status == ORB_OK || status == ORB_ERROR_OUT_OF_MEMORY);
        orb_shot_destroy(shot);
    } while (jansson_calls >= jansson_fails_at);
    json_set_alloc_funcs(malloc, free);
}

TEST(a_binding_hears_of_faults_without_knowing_the_def) {
    orb_settings *def = NULL;
    assert_ok(orb_settings_create(orb_load_table(), NULL, &def));
    orb_load_set_report(orb_settings_data(def), "b.json", keep_message, NULL);
    messages[0] = '\0';
    assert_int_equal(orb_shot_load("{}", 2, orb_settings_data(def), &(orb_shot *){NULL}),
                     ORB_ERROR_BAD_FILE);
    assert_non_null(strstr(messages, "b.json: the shot has no camera"));
    orb_settings_destroy(def);
}

RUN_TESTS(cmocka_unit_test(a_binding_hears_of_faults_without_knowing_the_def),
          cmocka_unit_test(faults_name_the_place_the_cause_and_the_nearest_name),
          cmocka_unit_test(files_as_people_save_them_read_like_clean_ones),
          cmocka_unit_test(a_frame_rate_may_be_a_fraction),
          cmocka_unit_test(files_beyond_the_limits_are_refused),
          cmocka_unit_test(a_long_chain_of_parents_needs_no_stack),
          cmocka_unit_test(any_allocation_may_fail_and_a_step_makes_none),
          cmocka_unit_test(a_failed_allocation_in_jansson_is_no_fault_of_the_file))
