// Puts a wrong value at each place of a sample in turn. Whatever it is, the load must either say
// what is wrong or give a shot that plays and saves, and it must leak nothing.
#include "shots.h"

#include "support/allocator.h"

#include <jansson.h>

typedef struct trial {
    json_t *root, *wrong_values;
    size_t refused, accepted;
} trial;

static void count_fault(void *context, const orb_diagnostic *diagnostic) {
    assert_non_null(strstr(diagnostic->message, diagnostic->cause));
    assert_true(diagnostic->cause[0] != '\0');
    *(int *)context += !diagnostic->is_warning;
}

static void assert_plays_and_saves(orb_shot *shot) {
    assert_ok(orb_shot_step(shot, 0.3F));
    orb_channel_output output;
    orb_world_get_output(orb_shot_world(shot), 0, &output);
    assert_true(isfinite(orb_vec3_length(output.view.pose.position)));
    orb_text text;
    assert_ok(orb_shot_save(shot, &text));
    orb_shot_destroy(load_bytes(text.bytes, text.size));
    orb_text_release(&text);
}

static bool is_accepted(trial *run) {
    char *text = json_dumps(run->root, JSON_COMPACT);
    memory_count memory = {0};
    int faults = 0;
    orb_load_def def = orb_load_defaults();
    def.allocator = counting_allocator(&memory);
    def.report = count_fault;
    def.context = &faults;
    orb_shot *shot = NULL;
    const orb_status status = orb_shot_load(text, strlen(text), &def, &shot);
    free(text);
    assert_int_equal(status, faults ? ORB_ERROR_BAD_FILE : ORB_OK);
    if (shot) {
        assert_plays_and_saves(shot);
    }
    orb_shot_destroy(shot);
    assert_int_equal(memory.bytes, 0);
    ++*(shot ? &run->accepted : &run->refused);
    return status == ORB_OK;
}

// The place is `key` in an object, or else `index` in a list.
static void put(json_t *parent, const char *key, size_t index, json_t *value) {
    assert_int_equal(
        key ? json_object_set(parent, key, value) : json_array_set(parent, index, value), 0);
}

static void try_inside(trial *run, json_t *parent);

static void try_place(trial *run, json_t *parent, const char *key, size_t index, json_t *right) {
    json_incref(right);
    for (size_t i = 0; i < json_array_size(run->wrong_values); ++i) {
        json_t *wrong = json_array_get(run->wrong_values, i);
        put(parent, key, index, wrong);
        const bool is_nowhere_right = json_object_get(wrong, "what") != NULL;
        if (is_accepted(run) && is_nowhere_right) {
            fail_msg("an unknown key was accepted at %s", key ? key : "an item");
        }
    }
    put(parent, key, index, right);
    json_decref(right);
    try_inside(run, right);
}

static void try_inside(trial *run, json_t *parent) {
    for (size_t i = 0; i < json_array_size(parent); ++i) {
        try_place(run, parent, NULL, i, json_array_get(parent, i));
    }
    for (void *at = json_object_iter(parent); at; at = json_object_iter_next(parent, at)) {
        try_place(run, parent, json_object_iter_key(at), 0, json_object_iter_value(at));
    }
}

// Takes the reference to `root`.
static void try_every_place(json_t *root) {
    trial run = {root, json_loads(with_quotes("[{'what': 1}, null, true, -1.5, 'hero', [], [[0]]]"),
                                  0, NULL)};
    assert_non_null(root);
    assert_true(is_accepted(&run));
    try_inside(&run, root);
    print_message("%zu refused, %zu accepted\n", run.refused, run.accepted);
    assert_at_least(run.refused, 2 * run.accepted);
    json_decref(run.wrong_values);
    json_decref(root);
}

TEST(a_wrong_value_anywhere_in_a_shot_is_reported_or_harmless) {
    FILE *file = fopen(SAMPLE("version-1"), "r");
    char comment[256];
    assert_non_null(file);
    assert_non_null(fgets(comment, sizeof comment, file));
    try_every_place(json_loadf(file, 0, NULL));
    fclose(file);
}

TEST(a_wrong_value_anywhere_in_a_save_is_reported_or_harmless) {
    orb_shot *shot = load_file(SAMPLE("0.1.0/guard"));
    orb_text text;
    assert_ok(orb_shot_save(shot, &text));
    try_every_place(json_loadb(text.bytes, text.size, 0, NULL));
    orb_text_release(&text);
    orb_shot_destroy(shot);
}

RUN_TESTS(cmocka_unit_test(a_wrong_value_anywhere_in_a_shot_is_reported_or_harmless),
          cmocka_unit_test(a_wrong_value_anywhere_in_a_save_is_reported_or_harmless))
