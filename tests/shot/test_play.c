#include "shots.h"

TEST(keys_hold_travel_and_take_their_own_curve) {
    orb_shot *shot = load("{'nodes': [" CAMERA
                          ", {'name': 'p', 'position': {'keys': [[1, [2, 0, 0]], [3, [4, 0, 0]], "
                          "[5, [8, 0, 0], 'quad-in']]}}, {'name': 'arc', 'position': {'keys': [[5, "
                          "[0, 0, 2]], [7, [0, 0, -2]]], 'pivot': [0, 0, 0]}}, {'name': 'r', "
                          "'rotation': {'keys': [[6, {'yaw': 0}], [10, {'yaw': 360}]]}}]}");
    assert_near(orb_shot_duration(shot), 10, 0);
    assert_near(pose_at(shot, "p", 0.5).position.x, 2, 0);
    assert_near(pose_at(shot, "p", 2).position.x, 3, 1e-6);
    assert_near(pose_at(shot, "p", 4).position.x, 5, 1e-6);
    assert_near(pose_at(shot, "p", 6).position.x, 8, 0);
    assert_vec3_near(pose_at(shot, "arc", 6).position, vec3(2, 0, 0), 1e-5);
    assert_rotation_near(pose_at(shot, "r", 8).rotation, ((orb_quat){0, 1, 0, 0}), 1e-5);
    assert_int_equal(orb_shot_advance_to(shot, 1), ORB_ERROR_OUT_OF_RANGE);
    assert_int_equal(orb_shot_step(shot, NAN), ORB_ERROR_NOT_FINITE);
    assert_ok(orb_shot_rewind(shot));
    assert_near(pose_at(shot, "p", 2).position.x, 3, 1e-6);
    orb_shot_destroy(shot);
}

TEST(the_frame_at_a_cut_shows_it_though_its_time_was_summed) {
    orb_shot *shot = load_file(EXAMPLE("product-film"));
    orb_channel_output output;
    for (int frame = 1; frame <= 73; ++frame) {
        assert_ok(orb_shot_step(shot, 1.0F / 24));
        assert_ok(orb_world_get_output(orb_shot_world(shot), 0, &output));
        assert_int_equal((output.events & ORB_EVENT_CUT) != 0, frame == 72);
        assert_int_equal(output.live.index,
                         node_named(orb_shot_world(shot), frame < 72 ? "wide" : "close").index);
    }
    orb_shot_destroy(shot);
}

TEST(a_key_that_makes_the_picture_jump_is_a_cut) {
    orb_shot *shot = load(
        "{'nodes': [{'components': [{'type': 'camera', 'priority': {'keys': [[0, 0], [0.2, 1]]}}, "
        "{'type': 'orbit-rig', 'target': [0, 0, 0], 'yaw': {'keys': [[1, 0], [1, 90]]}}]}]}");
    assert_false(shown_at(shot, 0.9).events & ORB_EVENT_CUT);
    const orb_channel_output output = shown_at(shot, 1.1);
    assert_true(output.events & ORB_EVENT_CUT);
    assert_vec3_near(output.view.pose.position, vec3(1, 0, 0), 1e-6);
    orb_shot_destroy(shot);
}

TEST(an_entry_changes_only_the_fields_it_gives_and_the_shot_waits_for_its_blend) {
    orb_shot *shot =
        load("{'nodes': [" CAMERA ", {'name': 'd', 'position': [4, 0, 0], 'components': [{'type': "
             "'camera'}]}], 'blends': [{'time': 2}], 'sequence': [{'at': 0, 'camera': "
             "'c'}, {'at': 1.01, 'camera': 'd', 'curve': 'linear'}]}");
    assert_near(orb_shot_duration(shot), 3.01, 1e-9);
    assert_near(shown_at(shot, 1.51).view.pose.position.x, 1, 1e-5);
    orb_shot_destroy(shot);
}

TEST(two_nodes_may_swap_who_follows_whom) {
    orb_shot *shot =
        load("{'nodes': [" CAMERA
             ", {'name': 'a', 'components': [{'type': 'follow-rig', 'offset': [1, 0, 0], 'target': "
             "{'keys': [[0, [0, 0, 0]], [1, 'b']]}}]}, {'name': 'b', 'components': [{'type': "
             "'follow-rig', 'target': {'keys': [[0, 'a'], [1, [0, 5, 0]]]}}]}]}");
    assert_vec3_near(pose_at(shot, "b", 0.5).position, vec3(1, 0, 0), 0);
    assert_vec3_near(pose_at(shot, "a", 1).position, vec3(1, 5, 0), 0);
    orb_shot_destroy(shot);
}

// The crowd's second point turns its corner at this time, and teleports at twice this time.
static const double turn = 0.3137;

// Where that point is, with its teleport left out.
static orb_vec3 walked(double time) {
    return vec3(3 * fmin(time / turn, 1), 2 * fmin(fmax(time / turn - 1, 0), 1), 0);
}

// The lag behind it after a step in which it goes straight, at a steady speed.
static orb_vec3 lag_after(orb_vec3 lag, double from, double to) {
    const double halflife = 0.3;
    const double kept = exp2(-(to - from) / halflife);
    const double gained = to > from ? halflife / log(2) * (1 - kept) / (to - from) : 0;
    return orb_vec3_add(orb_vec3_scale(lag, (float)kept),
                        orb_vec3_scale(orb_vec3_sub(walked(to), walked(from)), (float)gained));
}

TEST(a_shot_stops_at_its_frames_and_its_jumps_and_cuts_the_corners_between) {
    for (int count = 2; count <= 32; count *= 16) {
        for (int fps = 2; fps <= 200; fps *= 10) {
            orb_shot *shot = load_crowd(count);
            orb_vec3 lag = vec3(0, 0, 0);
            double time = 0;
            for (int frame = 1, jumper = 0; frame <= fps; ++frame) {
                const double end = (double)frame / fps;
                for (; jumper < count && 2 * (0.3 + 0.0137 * jumper) < end; ++jumper) {
                    lag = lag_after(lag, time, 2 * (0.3 + 0.0137 * jumper));
                    time = 2 * (0.3 + 0.0137 * jumper);
                }
                lag = lag_after(lag, time, end);
                time = end;
                assert_ok(orb_shot_advance_to(shot, end));
            }
            assert_vec3_near(pose_at(shot, "f1", 1).position, orb_vec3_sub(vec3(9, 2, 0), lag),
                             1e-4);
            orb_shot_destroy(shot);
        }
    }
}

// The hero runs along +X, which is right under every preset but Unreal's.
TEST(face_off_is_the_same_picture_under_every_preset) {
    char text[4096] = "";
    char changed[sizeof text + 64];
    FILE *file = fopen(EXAMPLE("face-off"), "rb");
    assert_true(fread(text, 1, sizeof text - 1, file) > 0);
    fclose(file);
    const char *const runs[] = {"0,1,0]],[6,[6,1,0", "0,1,0]],[6,[6,1,0", "0,0,1]],[6,[0,6,1",
                                "0,0,1]],[6,[6,0,1", "0,0,1]],[6,[6,0,1"};
    const char *const original = "0, 1, 0]], [6, [6, 1, 0";
    const char *run = strstr(text, original);
    const orb_axes gltf = orb_axes_gltf();
    for (int32_t preset = 0; preset <= ORB_AXES_BLENDER; ++preset) {
        snprintf(changed, sizeof changed, "{'axes': '%s',%.*s%s%s",
                 orb_enum_name(orb_axes_preset_enum(), preset), (int)(run - text - 1), text + 1,
                 runs[preset], run + strlen(original));
        orb_shot *shot = load(changed);
        orb_shot *reference = load(text);
        const orb_axes axes = orb_axes_from_preset((orb_axes_preset)preset);
        for (int frame = 0; frame <= 60; ++frame) {
            const orb_pose pose =
                orb_axes_convert_pose(shown_at(shot, frame / 10.0).view.pose, &axes, &gltf);
            const orb_pose expected = shown_at(reference, frame / 10.0).view.pose;
            assert_vec3_near(pose.position, expected.position, 1e-4);
            assert_rotation_near(pose.rotation, expected.rotation, 1e-4);
            if (frame == 25) {
                assert_near(pose.position.x,
                            2.5 + (5 * cosf(degrees(15)) + 7 * cosf(degrees(25))) / 2, 1e-3);
            }
        }
        orb_shot_destroy(shot);
        orb_shot_destroy(reference);
    }
}

TEST(obstacles_keep_the_camera_out) {
    orb_shot *shot =
        load("{'nodes': [{'components': [{'type': 'camera'}, {'type': 'orbit-rig', 'target': [0, "
             "0, 0], 'distance': 9}, {'type': 'collision', 'radius': 0.25, 'soft_radius': "
             "0.25}]}], 'obstacles': [{'center': [0, 0, 5], 'radius': 2}]}");
    assert_ok(orb_shot_rewind(shot));
    assert_near(shown_at(shot, 1).view.pose.position.z, 2.75, 0.02);
    orb_shot_destroy(shot);
}

RUN_TESTS(
    cmocka_unit_test(keys_hold_travel_and_take_their_own_curve),
    cmocka_unit_test(the_frame_at_a_cut_shows_it_though_its_time_was_summed),
    cmocka_unit_test(a_key_that_makes_the_picture_jump_is_a_cut),
    cmocka_unit_test(an_entry_changes_only_the_fields_it_gives_and_the_shot_waits_for_its_blend),
    cmocka_unit_test(two_nodes_may_swap_who_follows_whom),
    cmocka_unit_test(a_shot_stops_at_its_frames_and_its_jumps_and_cuts_the_corners_between),
    cmocka_unit_test(face_off_is_the_same_picture_under_every_preset),
    cmocka_unit_test(obstacles_keep_the_camera_out))
