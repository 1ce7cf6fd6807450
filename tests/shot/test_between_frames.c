// Keys and cuts that fall between frames.
#include "shots.h"

#include "support/allocator.h"
#include "world/shot_access.h"

static void add_follower(orb_world *world, const char *name) {
    orb_node_def def = orb_node_defaults();
    def.authority = ORB_AUTHORITY_CONSTRAINT;
    orb_node node;
    assert_ok(orb_node_create(world, &def, &node));
    assert_ok(orb_component_create(world, node, "follow-rig", NULL, 0,
                                   orb_target_node(node_named(world, name)), NULL));
    assert_ok(orb_node_teleport(world, node, &def.transform));
}

// A point that moves at 1 a second, two followers in a row, and a key on only the second.
TEST(a_node_that_stops_for_its_key_sees_its_target_as_it_is_then) {
    orb_shot *shot = load(
        "{'nodes': [" CAMERA ", {'name': 'p', 'position': {'keys': [[0, [0,0,0]], [9, [9,0,0]]]}}, "
        "{'name': 'near', 'components': [{'type': 'follow-rig', 'target': 'p', 'halflife': 0}]}, "
        "{'name': 'far', 'scale': {'keys': [[0, 1], [0.4, 2]]}, 'components': [{'type': "
        "'follow-rig', 'target': 'near', 'halflife': 0.3}]}]}");
    assert_near(pose_at(shot, "far", 1).position.x, 1 - 0.3 / log(2) * (1 - exp2(-1 / 0.3)), 1e-5);
    orb_shot_destroy(shot);
}

TEST(a_teleport_takes_every_dependent_along_once) {
    const char *text =
        "{'nodes': [" CAMERA ", {'name': 'p'}, {'name': 'keyed', 'scale': {'keys': [[0, 1], [0.3, "
        "2], [0.5, 1], [1, 1], [1, 2]]}, 'components': [{'type': 'follow-rig', 'target': 'p', "
        "'halflife': 5}]}, {'name': 'idle', 'components': [{'type': 'follow-rig', 'target': 'p', "
        "'halflife': 5}]}]}";
    for (int at_end = 0; at_end < 2; ++at_end) {
        orb_shot *shot = load(text);
        orb_transform away = orb_transform_identity();
        away.position.x = 100;
        assert_ok(orb_shot_advance_to(shot, at_end ? 0.9 : 0.1));
        assert_ok(
            orb_node_teleport(orb_shot_world(shot), node_named(orb_shot_world(shot), "p"), &away));
        assert_near(pose_at(shot, "keyed", 1).position.x, 100, 1e-4);
        assert_near(pose_at(shot, "idle", 1).position.x, 100, 1e-4);
        orb_shot_destroy(shot);
    }
}

TEST(a_new_target_does_not_bring_its_earlier_teleport_along) {
    orb_shot *shot =
        load("{'nodes': [" CAMERA ", {'name': 'p', 'position': {'keys': [[0.2, [0,0,0]], [0.2, "
             "[8,0,0]]]}}, {'name': 'f', 'components': [{'type': 'follow-rig', 'halflife': 0.5, "
             "'target': {'keys': [[0, [0,0,0]], [0.5, 'p']]}}]}]}");
    assert_near(pose_at(shot, "f", 1).position.x, 4, 1e-4);
    orb_shot_destroy(shot);
}

TEST(nodes_may_swap_at_times_that_differ_by_rounding) {
    orb_shot *shot =
        load("{'nodes': [" CAMERA
             ", {'name': 'a', 'components': [{'type': 'follow-rig', 'offset': [1, 0, 0], 'target': "
             "{'keys': [[0, [0, 0, 0]], [1, 'b']]}}]}, {'name': 'b', 'components': [{'type': "
             "'follow-rig', 'target': {'keys': [[0, 'a'], [1.0000004, [0, 5, 0]]]}}]}]}");
    assert_vec3_near(pose_at(shot, "a", 2).position, vec3(1, 5, 0), 0);
    orb_shot_destroy(shot);
}

TEST(a_bare_child_of_a_node_that_teleports_between_frames_jumps_too) {
    orb_shot *shot =
        load("{'nodes': [" CAMERA ", {'name': 'p', 'position': {'keys': "
             "[[0.5, [0,0,0]], [0.5, [8,0,0]]]}}, {'name': 'hat', 'parent': 'p'}, {'components': "
             "[{'type': 'follow-rig', 'target': 'p'}]}]}");
    orb_world *world = orb_shot_world(shot);
    orb_world_watch(world, node_named(world, "hat"));
    for (int frame = 1; frame <= 2; ++frame) {
        assert_ok(orb_shot_advance_to(shot, frame));
        assert_int_equal(orb_world_watched_node_jumped(world), frame == 1);
    }
    orb_shot_destroy(shot);
}

TEST(a_world_that_has_grown_since_the_load_still_steps_without_allocating) {
    memory_count count = {0};
    orb_load_def def = orb_load_defaults();
    def.allocator = counting_allocator(&count);
    orb_shot *shot;
    assert_ok(orb_shot_load_file(SAMPLE("version-1"), &def, &shot));
    for (int i = 0; i < 50; ++i) {
        add_follower(orb_shot_world(shot), "hero");
    }
    const size_t calls = count.calls;
    assert_ok(orb_shot_advance_to(shot, 4));
    assert_int_equal(count.calls, calls);
    orb_shot_destroy(shot);
}

TEST(a_save_that_asks_for_whole_steps_opens) {
    orb_shot *shot =
        load("{'orbital': 1, 'nodes': [" CAMERA "], 'state': {'time': 2, 'whole_steps': true}}");
    assert_near(orb_shot_time(shot), 2, 0);
    orb_shot_destroy(shot);
}

RUN_TESTS(cmocka_unit_test(a_node_that_stops_for_its_key_sees_its_target_as_it_is_then),
          cmocka_unit_test(a_teleport_takes_every_dependent_along_once),
          cmocka_unit_test(a_new_target_does_not_bring_its_earlier_teleport_along),
          cmocka_unit_test(nodes_may_swap_at_times_that_differ_by_rounding),
          cmocka_unit_test(a_bare_child_of_a_node_that_teleports_between_frames_jumps_too),
          cmocka_unit_test(a_world_that_has_grown_since_the_load_still_steps_without_allocating),
          cmocka_unit_test(a_save_that_asks_for_whole_steps_opens))
