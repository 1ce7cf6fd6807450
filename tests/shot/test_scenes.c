// Whole scenes, in which several parts have to agree.
#include "shots.h"

#define WALL_AT_3 "'obstacles': [{'min': [-5, -5, 3], 'max': [5, 5, 4]}]"
#define JUMPS_AT_1(z) "{'keys': [[1, [0, 0, " z "]], [1, [100, 0, " z "]]]}"

TEST(a_teleport_of_every_member_takes_a_groups_follower_along) {
    orb_shot *shot = load("{'nodes': [{'name': 'a', 'position': " JUMPS_AT_1(
        "1") "},"
             "{'name': 'b', 'position': " JUMPS_AT_1(
                 "-1") "},"
                       "{'name': 'g', 'components': [{'type': 'group', 'members': ['a', 'b']}]},"
                       "{'components': [{'type': 'camera'}, {'type': 'follow-rig', "
                       "'target': 'g', 'offset': [0, 0, 5], 'halflife': 0.5}]}]}");
    shown_at(shot, 0.9);
    const orb_channel_output output = shown_at(shot, 1);
    assert_vec3_near(output.view.pose.position, vec3(100, 0, 5), 1e-5);
    assert_true(output.events & ORB_EVENT_CUT);
    orb_shot_destroy(shot);
}

static orb_shot *load_camera_against_a_wall(void) {
    return load("{" WALL_AT_3 ", 'nodes': [{'name': 'hero', 'position': " JUMPS_AT_1(
        "0") "},"
             "{'components': [{'type': 'camera'}, {'type': 'collision'},"
             "{'type': 'orbit-rig', 'target': 'hero', 'distance': 5}]}]}");
}

TEST(a_teleport_leaves_the_old_walls_behind) {
    orb_shot *shot = load_camera_against_a_wall();
    assert_vec3_near(shown_at(shot, 0.9).view.pose.position, vec3(0, 0, 2.85), 1e-5);
    assert_vec3_near(shown_at(shot, 1).view.pose.position, vec3(100, 0, 5), 1e-5);
    orb_shot_destroy(shot);
}

TEST(a_camera_stays_clear_of_walls_when_its_subject_is_destroyed) {
    orb_shot *shot = load_camera_against_a_wall();
    orb_world *world = orb_shot_world(shot);
    assert_ok(orb_node_destroy(world, node_named(world, "hero")));
    shown_at(shot, 0.5);
    assert_vec3_near(shown_at(shot, 3).view.pose.position, vec3(0, 0, 2.85), 1e-5);
    orb_shot_destroy(shot);
}

TEST(a_save_between_destroying_the_live_camera_and_the_next_step_keeps_its_rule) {
    orb_shot *shots[2] = {load("{'nodes': [{'name': 'b', 'position': [8, 0, 0], 'components': "
                               "[{'type': 'camera'}]}," CAMERA "],"
                               "'blends': [{'from': 'c', 'time': 4, 'curve': 'linear'}]}")};
    orb_world *world = orb_shot_world(shots[0]);
    assert_ok(orb_node_destroy(world, node_named(world, "c")));
    orb_text saved;
    assert_ok(orb_shot_save(shots[0], &saved));
    shots[1] = load_bytes(saved.bytes, saved.size);
    orb_text_release(&saved);
    for (int i = 0; i < 2; ++i) {
        assert_ok(
            orb_world_set_rule(orb_shot_world(shots[i]), orb_node_null(), orb_node_null(), NULL));
        assert_near(shown_at(shots[i], 1).view.pose.position.x, 2, 1e-6);
        orb_shot_destroy(shots[i]);
    }
}

TEST(a_heading_turns_a_subject_alike_under_every_preset) {
    for (int32_t preset = 0; preset < preset_count; ++preset) {
        const orb_axes axes = orb_axes_from_preset((orb_axes_preset)preset);
        const orb_vec3 offset = orb_vec3_sub(axes.up, axes.forward);
        char text[512];
        snprintf(text, sizeof text,
                 "{'axes': '%s', 'nodes': [{'name': 'hero', 'rotation': {'keys': [[0, {'heading': "
                 "0}], [4, {'heading': 360}]]}}, {'components': [{'type': 'camera'}, {'type': "
                 "'follow-rig', 'target': 'hero', 'frame': 'target', 'offset': [%g, %g, %g]}]}]}",
                 orb_enum_name(orb_axes_preset_enum(), preset), offset.x, offset.y, offset.z);
        orb_shot *shot = load(text);
        assert_vec3_near(shown_at(shot, 1).view.pose.position, orb_vec3_add(axes.up, axes.right),
                         1e-6);
        orb_text saved;
        assert_ok(orb_shot_save(shot, &saved));
        orb_shot *resumed = load_bytes(saved.bytes, saved.size);
        assert_vec3_near(shown_at(resumed, 3).view.pose.position, orb_vec3_sub(axes.up, axes.right),
                         1e-6);
        orb_text_release(&saved);
        orb_shot_destroy(resumed);
        orb_shot_destroy(shot);
    }
}

TEST(settings_that_a_rig_would_overwrite_get_a_warning) {
    const char *text = with_quotes("{'nodes': [{'name': 'c', 'position': " JUMPS_AT_1(
        "0") ", 'components': [{'type': 'camera'},"
             "{'type': 'orbit-rig', 'target': [0, 0, 0]}, {'type': 'look-at', 'target': [0, 0, 0]},"
             "{'type': 'pan-tilt'}]}]}");
    const orb_load_def def = keeping_messages();
    orb_shot *shot = NULL;
    assert_ok(orb_shot_load(text, strlen(text), &def, &shot));
    assert_non_null(
        strstr(messages, "warning: node \"c\": orbit-rig sets the position after its keys"));
    assert_non_null(strstr(messages, "pan-tilt sets the rotation after look-at"));
    orb_shot_destroy(shot);
}

RUN_TESTS(
    cmocka_unit_test(a_teleport_of_every_member_takes_a_groups_follower_along),
    cmocka_unit_test(a_teleport_leaves_the_old_walls_behind),
    cmocka_unit_test(a_camera_stays_clear_of_walls_when_its_subject_is_destroyed),
    cmocka_unit_test(a_save_between_destroying_the_live_camera_and_the_next_step_keeps_its_rule),
    cmocka_unit_test(a_heading_turns_a_subject_alike_under_every_preset),
    cmocka_unit_test(settings_that_a_rig_would_overwrite_get_a_warning))
