// A shot steps its world as a game would, with the world's defaults, and a bake leaves no trace.
#include "shots.h"

#include <orbital/bake.h>

static bool save_has(const orb_shot *shot, const char *part) {
    orb_text text;
    assert_ok(orb_shot_save(shot, &text));
    const bool found = strstr(text.bytes, part) != NULL;
    orb_text_release(&text);
    return found;
}

TEST(a_file_needs_no_authority_and_names_its_subject_once) {
    orb_shot *shot =
        load("{'nodes': [{'name': 'c', 'components': [{'type': 'camera', 'target': {'keys': [[0, "
             "'hero'], [3, 'foe']]}}, {'type': 'orbit-rig', 'distance': 5}, {'type': 'look-at'}]}, "
             "{'name': 'hero', 'position': {'keys': [[0, [0,0,0]], [4, [4,0,0]]]}}, "
             "{'name': 'foe', 'position': [-9, 0, 0]}]}");
    assert_vec3_near(shown_at(shot, 1).view.pose.position, vec3(1, 0, 5), 1e-5);
    assert_false(save_has(shot, "authority"));
    orb_shot *shots[] = {shot, save_and_load(shot)};
    for (int i = 0; i < 2; ++i) {
        orb_world *world = orb_shot_world(shots[i]);
        orb_node_def def;
        assert_ok(orb_node_get_def(world, node_named(world, "c"), &def));
        assert_int_equal(def.authority, ORB_AUTHORITY_AUTO);
        assert_vec3_near(shown_at(shots[i], 2).view.pose.position, vec3(2, 0, 5), 1e-5);
        // The rig still borrows the subject, and was not saved with a target of its own.
        assert_vec3_near(shown_at(shots[i], 4).view.pose.position, vec3(-9, 0, 5), 1e-5);
        orb_shot_destroy(shots[i]);
    }
}

TEST(any_other_authority_is_saved) {
    static const char *const names[] = {"manual", "constraint"};
    for (int i = 0; i < 2; ++i) {
        char text[256];
        snprintf(text, sizeof text,
                 "{'nodes': [{'name': 'c', 'authority': '%s', 'components': [{'type': 'camera'}, "
                 "{'type': 'orbit-rig', 'target': [0,0,0], 'distance': 5}]}]}",
                 names[i]);
        orb_shot *shot = load(text);
        orb_shot *copy = save_and_load(shot);
        assert_true(save_has(copy, names[i]));
        assert_near(pose_at(copy, "c", 1).position.z, 5 * i, 1e-6);
        orb_shot_destroy(shot);
        orb_shot_destroy(copy);
    }
}

TEST(after_a_bake_of_one_camera_the_view_is_kept_clear_as_before) {
    orb_shot *shot = load(
        "{'duration': 1, 'obstacles': [{'min': [-9,-9,3], 'max': [9,9,4]}], 'nodes': [{'name': "
        "'c', 'components': [{'type': 'camera', 'target': [0,0,0]}, {'type': 'orbit-rig', "
        "'distance': 5}, {'type': 'collision', 'radius': 0.5}]}]}");
    orb_bake *bake;
    assert_ok(orb_bake_create(shot, "c", NULL, NULL, &bake));
    for (int frame = 0; frame < 10; ++frame) {
        assert_ok(orb_bake_step(bake));
    }
    orb_bake_destroy(bake);
    for (int frame = 10; frame < 20; ++frame) {
        assert_near(shown_at(shot, frame / 60.0).view.pose.position.z, 2.5, 1e-3);
    }
    orb_shot_destroy(shot);
}

static float count_cast(void *casts, orb_vec3 from, orb_vec3 to, float radius) {
    (void)from, (void)to, (void)radius;
    ++*(int *)casts;
    return 1;
}

// A shot that cuts `cuts` times within its first second, among three cameras that stand at x = 0, 1
// and 2. Returns the casts of one frame of that length: a probe makes the same in every step.
static int casts_for_cuts(int cuts) {
    static char text[1 << 15];
    int length = snprintf(text, sizeof text,
                          "{'blends': [{'time': 0}], 'nodes': [{'position': [0,0,5], 'components': "
                          "[{'type': 'collision', 'target': [0,0,0]}]}");
    for (int i = 0; i < 3; ++i) {
        length += snprintf(
            text + length, sizeof text - (size_t)length,
            ", {'name': 'c%d', 'position': [%d,0,0], 'components': [{'type': 'camera'}]}", i, i);
    }
    length += snprintf(text + length, sizeof text - (size_t)length,
                       "], 'sequence': [{'at': 0, 'camera': 'c0'}");
    for (int i = 1; i <= cuts; ++i) {
        length += snprintf(text + length, sizeof text - (size_t)length,
                           ", {'at': %f, 'camera': 'c%d'}", i / 1000.0, i % 3);
    }
    snprintf(text + length, sizeof text - (size_t)length, "]}");
    orb_shot *shot = load(text);
    int casts = 0;
    orb_world_set_caster(orb_shot_world(shot), &(orb_caster){count_cast, &casts, false});
    const orb_channel_output output = shown_at(shot, 1);
    assert_true(output.events & ORB_EVENT_CUT);
    assert_near(output.view.pose.position.x, cuts % 3, 0);
    orb_shot_destroy(shot);
    return casts;
}

TEST(cuts_that_no_frame_shows_take_no_steps) {
    const int for_one = casts_for_cuts(1);
    assert_true(for_one > 0);
    assert_int_equal(casts_for_cuts(300), for_one);
    assert_int_equal(casts_for_cuts(500), for_one);
}

RUN_TESTS(cmocka_unit_test(a_file_needs_no_authority_and_names_its_subject_once),
          cmocka_unit_test(any_other_authority_is_saved),
          cmocka_unit_test(after_a_bake_of_one_camera_the_view_is_kept_clear_as_before),
          cmocka_unit_test(cuts_that_no_frame_shows_take_no_steps))
