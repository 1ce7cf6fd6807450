// Keys of every kind, and shots that a program changes while they play.
#include "shots.h"

#define NODE(members) "{'nodes': [" CAMERA ", {'name': 'n', " members "}]}"

static orb_component component_of(orb_world *world, const char *node, const char *type) {
    orb_component component;
    assert_ok(orb_component_find(world, node_named(world, node), type, &component));
    return component;
}

// Destroys the shot that it is given.
static orb_shot *resumed(orb_shot *shot) {
    orb_text text;
    assert_ok(orb_shot_save(shot, &text));
    orb_shot_destroy(shot);
    shot = load_bytes(text.bytes, text.size);
    orb_text_release(&text);
    return shot;
}

TEST(rotations_that_are_not_both_angles_take_the_short_way) {
    const char *const texts[] = {
        NODE("'rotation': {'keys': [[0, [0, 0, 0, 1]], [2, [0, 1, 0, 1]]]}"),
        NODE("'rotation': {'keys': [[0, {'yaw': 0}], [2, {'heading': 450}]]}")};
    for (size_t i = 0; i < 2; ++i) {
        orb_shot *shot = load(texts[i]);
        assert_rotation_near(pose_at(shot, "n", 1).rotation,
                             orb_quat_from_axis_angle(vec3(0, 1, 0), degrees(45)), 1e-5);
        orb_shot_destroy(shot);
    }
}

TEST(a_keyed_choice_changes_at_its_key) {
    orb_shot *shot = load("{'nodes': [{'components': [{'type': 'camera', 'projection': "
                          "{'keys': [[0, 'perspective'], [1, 'orthographic']]}}]}]}");
    assert_int_equal(shown_at(shot, 0.99).view.lens.projection, ORB_PROJECTION_PERSPECTIVE);
    assert_int_equal(shown_at(shot, 1).view.lens.projection, ORB_PROJECTION_ORTHOGRAPHIC);
    orb_shot_destroy(shot);
}

TEST(a_jump_of_the_lens_alone_is_a_cut) {
    orb_shot *shot = load(
        "{'nodes': [{'components': [{'type': 'camera', 'fov': {'keys': [[1, 50], [1, 20]]}}]}]}");
    assert_false(shown_at(shot, 0.9).events & ORB_EVENT_CUT);
    assert_true(shown_at(shot, 1.1).events & ORB_EVENT_CUT);
    orb_shot_destroy(shot);
}

TEST(a_key_inside_a_struct_is_played_and_saved) {
    orb_shot *shot = resumed(load(NODE("'components': [{'type': 'follow-rig', 'target': 'c', "
                                       "'spring': {'frequency': {'keys': [[0, 1], [2, 3]]}}}]")));
    orb_world *world = orb_shot_world(shot);
    orb_follow_def def;
    assert_ok(orb_shot_advance_to(shot, 1));
    assert_ok(
        orb_component_get_def(world, component_of(world, "n", "follow-rig"), &def, sizeof def));
    assert_near(def.spring.frequency, 2, 1e-6);
    orb_shot_destroy(shot);
}

TEST(keys_let_go_of_a_component_that_is_destroyed_or_moved) {
    for (int moved = 0; moved < 2; ++moved) {
        orb_shot *shot = load(NODE("'components': [{'type': 'orbit-rig', 'target': [0, 0, 0], "
                                   "'distance': {'keys': [[0, 1], [2, 5], [4, 9]]}}]"));
        orb_world *world = orb_shot_world(shot);
        const orb_component orbit = component_of(world, "n", "orbit-rig");
        assert_ok(orb_shot_advance_to(shot, 1));
        assert_ok(moved ? orb_component_attach(world, orbit, orb_node_null())
                        : orb_component_destroy(world, orbit));
        assert_vec3_near(pose_at(shot, "n", 3).position, vec3(0, 0, 3), 1e-6);
        shot = resumed(shot);
        assert_vec3_near(pose_at(shot, "n", 4).position, vec3(0, 0, 3), 1e-6);
        orb_shot_destroy(shot);
    }
}

TEST(a_sequence_passes_over_a_camera_that_is_gone) {
    for (int whole_node = 0; whole_node < 2; ++whole_node) {
        orb_shot *shot =
            load("{'nodes': [" CAMERA ", {'name': 'n', 'position': [9, 0, 0], "
                 "'components': [{'type': 'camera', 'priority': -1}]}], "
                 "'sequence': [{'at': 1, 'camera': 'n', 'time': 0}, {'at': 3, 'camera': 'n'}]}");
        orb_world *world = orb_shot_world(shot);
        assert_ok(whole_node ? orb_node_destroy(world, node_named(world, "n"))
                             : orb_component_destroy(world, component_of(world, "n", "camera")));
        assert_vec3_near(shown_at(shot, 2).view.pose.position, vec3(0, 0, 0), 0);
        shot = resumed(shot);
        assert_vec3_near(shown_at(shot, 5).view.pose.position, vec3(0, 0, 0), 0);
        orb_shot_destroy(shot);
    }
}

TEST(a_retuned_camera_takes_its_new_channel_and_a_retuned_output_keeps_its_own) {
    orb_shot *shot = load(NODE("'components': [{'type': 'output'}]"));
    orb_world *world = orb_shot_world(shot);
    assert_ok(orb_component_retune(world, component_of(world, "n", "output"), NULL, 0));
    orb_camera_def def = orb_camera_defaults();
    def.channel = 3;
    assert_ok(orb_component_retune(world, component_of(world, "c", "camera"), &def, sizeof def));
    shot = resumed(shot);
    world = orb_shot_world(shot);
    orb_channel_output output;
    assert_ok(orb_shot_step(shot, 1));
    assert_int_equal(orb_world_get_output(world, 0, &output), ORB_ERROR_NO_CAMERA);
    assert_ok(orb_world_get_output(world, 3, &output));
    assert_true(orb_node_equal(output.live, node_named(world, "c")));
    orb_shot_destroy(shot);
}

TEST(a_travel_by_a_rule_of_its_own_takes_that_rules_time) {
    orb_shot *shot = load(NODE("'scale': 1"));
    orb_world *world = orb_shot_world(shot);
    const orb_node camera = node_named(world, "c");
    orb_rule rule = orb_rule_defaults();
    rule.time = 4;
    assert_ok(orb_node_set_position(world, camera, vec3(8, 0, 0)));
    assert_ok(orb_world_travel(world, camera, &rule));
    assert_vec3_near(shown_at(shot, 2).view.pose.position, vec3(4, 0, 0), 1e-5);
    orb_shot_destroy(shot);
}

TEST(a_blend_between_projections_with_no_pivot_uses_each_ends_own_size) {
    for (int backward = 0; backward < 2; ++backward) {
        orb_shot *shot =
            load("{'nodes': [{'name': 'deep', 'components': [{'type': 'camera', 'fov': 30}]}, "
                 "{'name': 'flat', 'components': [{'type': 'camera', 'projection': 'orthographic', "
                 "'ortho_height': 3}]}]}");
        orb_world *world = orb_shot_world(shot);
        assert_ok(orb_world_order(world, 0, node_named(world, backward ? "flat" : "deep"), NULL));
        assert_ok(orb_shot_advance_to(shot, 2));
        assert_ok(orb_world_order(world, 0, node_named(world, backward ? "deep" : "flat"), NULL));
        const orb_lens lens = shown_at(shot, 2.5).view.lens;
        assert_near(lens.flatness, 0.5, 1e-6);
        assert_near(lens.fov, degrees(30), 1e-6);
        assert_near(lens.ortho_height, 3, 1e-6);
        orb_shot_destroy(shot);
    }
}

TEST(a_world_does_not_rest_while_a_collision_comes_in) {
    orb_shot *shot =
        load("{'nodes': [{'name': 'c', 'components': [{'type': 'camera'}, {'type': 'orbit-rig', "
             "'target': [0, 0, 0], 'distance': 6}, {'type': 'collision'}]}], "
             "'obstacles': [{'center': [3, 0, 0], 'radius': 1}]}");
    orb_world *world = orb_shot_world(shot);
    assert_ok(orb_orbit_set_yaw(
        orb_component_rig(world, component_of(world, "c", "orbit-rig"), "orbit-rig"), degrees(90)));
    for (int frame = 1; frame <= 100; ++frame) {
        const float distance = orb_vec3_length(shown_at(shot, frame / 10.0).view.pose.position);
        assert_true(frame > 2 || !orb_world_at_rest(world));
        assert_true(frame < 100 || (distance < 2 && orb_world_at_rest(world)));
    }
    orb_shot_destroy(shot);
}

RUN_TESTS(
    cmocka_unit_test(rotations_that_are_not_both_angles_take_the_short_way),
    cmocka_unit_test(a_keyed_choice_changes_at_its_key),
    cmocka_unit_test(a_jump_of_the_lens_alone_is_a_cut),
    cmocka_unit_test(a_key_inside_a_struct_is_played_and_saved),
    cmocka_unit_test(keys_let_go_of_a_component_that_is_destroyed_or_moved),
    cmocka_unit_test(a_sequence_passes_over_a_camera_that_is_gone),
    cmocka_unit_test(a_retuned_camera_takes_its_new_channel_and_a_retuned_output_keeps_its_own),
    cmocka_unit_test(a_travel_by_a_rule_of_its_own_takes_that_rules_time),
    cmocka_unit_test(a_blend_between_projections_with_no_pivot_uses_each_ends_own_size),
    cmocka_unit_test(a_world_does_not_rest_while_a_collision_comes_in))
