// Shifting the world of a shot that is playing.
#include "shots.h"

// Every kind of keyed place, and some keyed vectors that are none.
static const char *const keyed =
    "{'orbital': 1, 'duration': 6, 'obstacles': [{'center': [3, 1, 3], 'radius': 1}], 'nodes': ["
    "{'name': 'hero', 'position': {'keys': [[0, [4, 0, 0]], [6, [-4, 1, 1]]], 'pivot': [0, 0, 2]}},"
    "{'name': 'hat', 'parent': 'hero', 'position': {'keys': [[0, [0, 1, 0]], [6, [0, 2, 0]]]}},"
    "{'name': 'c', 'components': [{'type': 'camera'}, {'type': 'collision'},"
    " {'type': 'follow-rig', 'target': 'hat', 'frame': 'toward', 'halflife': 0.2,"
    "  'offset': {'keys': [[0, [0, 1, 6]], [6, [1, 2, 5]]]},"
    "  'toward': {'keys': [[0, [0, 0, -9]], [6, [-9, 0, -9]]]}},"
    " {'type': 'look-at', 'target': {'keys': [[0, [0, 0, 0]], [3, [1, 0, -3]], [4, 'hero']]}}]}]}";

// The origin jumps a kilometre each second, and each time the shot is saved and loaded too.
static void check_shifted_shot(orb_shot *still, orb_shot *shifted) {
    orb_shot *copy = NULL;
    orb_vec3 origin = {0, 0, 0};
    for (int frame = 0; frame <= orb_shot_duration(still) * 30; ++frame) {
        if (frame % 30 == 11) {
            const orb_vec3 by = orb_vec3_scale(vec3(800, 40, -600), origin.x == 0 ? 1 : -1);
            assert_ok(orb_world_shift(orb_shot_world(shifted), by));
            origin = orb_vec3_add(origin, by);
            orb_shot_destroy(copy);
            copy = save_and_load(shifted);
        }
        const orb_channel_output expected = shown_at(still, frame / 30.0);
        const orb_channel_output found = shown_at(shifted, frame / 30.0);
        assert_int_equal(found.events, expected.events);
        assert_vec3_near(orb_vec3_sub(found.view.pose.position, origin),
                         expected.view.pose.position, 5e-3);
        assert_rotation_near(found.view.pose.rotation, expected.view.pose.rotation, 1e-3);
        if (copy) {
            const orb_pose resumed = shown_at(copy, frame / 30.0).view.pose;
            assert_same_bits(resumed, found.view.pose);
        }
    }
    // Rewinding reads the file again, and the new world can be shifted in its turn.
    assert_ok(orb_shot_rewind(still));
    assert_ok(orb_shot_rewind(shifted));
    assert_ok(orb_world_shift(orb_shot_world(shifted), vec3(0, 8, 0)));
    assert_vec3_near(shown_at(shifted, 1).view.pose.position,
                     orb_vec3_add(shown_at(still, 1).view.pose.position, vec3(0, 8, 0)), 1e-3);
    orb_shot_destroy(copy);
    orb_shot_destroy(still);
    orb_shot_destroy(shifted);
}

TEST(keys_pivots_and_obstacles_go_along_and_a_save_resumes) {
    check_shifted_shot(load(keyed), load(keyed));
    const char *const paths[] = {EXAMPLE("chase"),   EXAMPLE("face-off"),  EXAMPLE("product-film"),
                                 EXAMPLE("house"),   EXAMPLE("race-loop"), EXAMPLE("planet"),
                                 EXAMPLE("roadside")};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; ++i) {
        print_message("%s\n", strrchr(paths[i], '/'));
        check_shifted_shot(load_file(paths[i]), load_file(paths[i]));
    }
}

TEST(a_key_that_would_overflow_refuses_the_shift) {
    orb_shot *shot = load("{'orbital': 1, 'nodes': [" CAMERA ", {'name': 'far', 'position': "
                          "{'keys': [[0, [0, 0, 0]], [9, [3e38, 0, 0]]]}}]}");
    assert_int_equal(orb_world_shift(orb_shot_world(shot), vec3(1e38, 0, 0)), ORB_ERROR_NOT_FINITE);
    assert_vec3_near(pose_at(shot, "c", 1).position, vec3(0, 0, 0), 0);
    orb_shot_destroy(shot);
}

RUN_TESTS(cmocka_unit_test(keys_pivots_and_obstacles_go_along_and_a_save_resumes),
          cmocka_unit_test(a_key_that_would_overflow_refuses_the_shift))
