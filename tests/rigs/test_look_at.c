#include "rigs/rig.h"

#include "chase.h"

#include <orbital/look_at.h>

static const orb_pose origin = {{0, 0, 0}, {0, 0, 0, 1}};
static const orb_pose ahead = {{0, 0, -5}, {0, 0, 0, 1}};
static const orb_pose left = {{-5, 0, 0}, {0, 0, 0, 1}};

static orb_look_at aim_of(float halflife, float max_turn_rate) {
    orb_look_at_def def = orb_look_at_defaults();
    def.halflife = halflife;
    def.max_turn_rate = max_turn_rate;
    orb_look_at rig;
    assert_ok(orb_look_at_init(&rig, &def));
    return rig;
}

static orb_quat aimed(orb_look_at *rig, orb_pose eye, orb_pose target, float dt) {
    orb_quat rotation = {0};
    assert_ok(orb_look_at_step(rig, eye, target, dt, &rotation));
    return rotation;
}

// At the origin, facing ahead.
static orb_look_at landed_aim(float halflife, float max_turn_rate) {
    orb_look_at rig = aim_of(halflife, max_turn_rate);
    aimed(&rig, origin, ahead, 0);
    return rig;
}

TEST(it_faces_the_offset_point_with_its_roll_in_any_axes) {
    random_state random = {1};
    for (int i = 0; i < 500; ++i) {
        orb_look_at_def def = orb_look_at_defaults();
        def.axes = random_axes(&random);
        def.offset = random_point(&random, 1);
        def.roll = random_between(&random, -3, 3);
        orb_pose target = {.rotation = random_rotation(&random)};
        target.position = orb_vec3_scale(random_direction(&random), 5);
        orb_look_at rig;
        assert_ok(orb_look_at_init(&rig, &def));
        orb_quat level = {0};
        assert_ok(
            orb_look_rotation(origin.position, pose_point(target, def.offset), &def.axes, &level));
        const orb_quat roll = orb_quat_between(
            def.axes.camera_up, orb_vec3_scale(orb_axes_camera_right(&def.axes), -1), def.axes.up);
        const orb_quat expected =
            orb_quat_mul(level, orb_quat_slerp(orb_quat_identity(), roll, def.roll / degrees(90)));
        assert_rotation_near(aimed(&rig, origin, target, 0), expected, 2e-5);
    }
}

TEST(straight_above_its_target_it_keeps_the_heading_that_it_had) {
    const orb_quat down = orb_rotation_from_angles(2, degrees(90), 0, NULL);
    orb_look_at running = aim_of(0, 0);
    aimed(&running, pose_at(sin(2), 5, cos(2)), origin, frame_time);
    assert_rotation_near(aimed(&running, pose_at(0, 5, 0), origin, frame_time), down, 1e-6);

    for (int pitch = -90; pitch <= 90; pitch += 30) {
        orb_look_at_def def = orb_look_at_defaults();
        def.roll = 0.4F;
        orb_look_at fresh;
        assert_ok(orb_look_at_init(&fresh, &def));
        const orb_pose eye = {{0, 5, 0},
                              orb_rotation_from_angles(2, degrees(pitch), def.roll, NULL)};
        assert_rotation_near(aimed(&fresh, eye, origin, 0),
                             orb_rotation_from_angles(2, degrees(90), def.roll, NULL), 2e-6);
    }
}

TEST(on_its_target_it_keeps_its_direction) {
    orb_look_at rig = aim_of(0, 0);
    const orb_quat before = aimed(&rig, origin, pose_at(1, 2, 3), 0);
    assert_rotation_near(aimed(&rig, origin, origin, frame_time), before, 0);
}

TEST(the_turn_rate_is_limited) {
    for (int damped = 0; damped < 2; ++damped) {
        orb_look_at rig = landed_aim(damped ? 0.05F : 0, 1.5F);
        assert_rotation_near(aimed(&rig, origin, left, frame_time), yawed(0.025), 1e-6);
        assert_rotation_near(aimed(&rig, origin, left, 0), yawed(0.025), 1e-6);
        assert_rotation_near(aimed(&rig, origin, left, 0.5F), yawed(0.775), 1e-6);
        assert_rotation_near(aimed(&rig, origin, left, 2), yawed(degrees(90)), 1e-6);
    }
}

TEST(it_stays_level_and_within_its_rate_whatever_the_target_does) {
    random_state random = {2};
    orb_look_at rig = landed_aim(0.1F, 4);
    orb_quat last = orb_quat_identity();
    orb_pose target = ahead;
    for (int frame = 0; frame < 5000; ++frame) {
        if (frame % 25 == 0) {
            target.position = frame % 100 ? random_point(&random, 5) : vec3(0, -3, 0);
        }
        const orb_quat rotation = aimed(&rig, origin, target, frame_time);
        assert_near(orb_quat_rotate(rotation, vec3(1, 0, 0)).y, 0, 1e-6);
        assert_at_least(orb_quat_rotate(rotation, vec3(0, 1, 0)).y, -1e-6);
        assert_at_most(orb_quat_angle_between(last, rotation), 4 * frame_time + 2e-6);
        last = rotation;
    }
}

TEST(a_pause_aims_rigid_and_reset_rigs_only) {
    orb_look_at rigid = landed_aim(0, 0);
    orb_look_at damped = landed_aim(0.25F, 0);
    assert_rotation_near(aimed(&rigid, origin, left, 0), yawed(degrees(90)), 1e-6);
    assert_rotation_near(aimed(&damped, origin, left, 0), yawed(0), 1e-6);
    assert_rotation_near(aimed(&damped, origin, left, 1), yawed(degrees(84.375)), 1e-6);
    orb_look_at_reset(&damped);
    assert_rotation_near(aimed(&damped, origin, ahead, 0), yawed(0), 1e-6);
}

TEST(a_target_right_behind_is_turned_to_by_growing_yaw_in_every_preset) {
    for (int preset = 0; preset < preset_count; ++preset) {
        orb_look_at_def def = orb_look_at_defaults();
        def.axes = orb_axes_from_preset((orb_axes_preset)preset);
        def.halflife = 1;
        orb_look_at rig;
        assert_ok(orb_look_at_init(&rig, &def));
        orb_pose target = {def.axes.forward, orb_quat_identity()};
        aimed(&rig, origin, target, 0);
        target.position = orb_vec3_scale(target.position, -1);
        aimed(&rig, origin, target, 0);
        assert_rotation_near(aimed(&rig, origin, target, 1),
                             orb_rotation_from_angles(degrees(90), 0, 0, &def.axes), 1e-6);
    }
}

TEST(a_set_jumps_and_a_steer_moves_steadily) {
    orb_look_at set = landed_aim(1, 0);
    orb_look_at steered = set;
    orb_look_at moved = set;
    orb_look_at_def def = orb_look_at_get_def(&set);
    def.offset = orb_vec3_sub(left.position, ahead.position);
    assert_ok(orb_look_at_set(&set, &def));
    assert_false(orb_look_at_at_rest(&set));
    assert_ok(orb_look_at_steer(&steered, &def));
    assert_rotation_near(aimed(&set, origin, ahead, 1), yawed(degrees(45)), 1e-6);
    assert_rotation_near(aimed(&steered, origin, ahead, 1), aimed(&moved, origin, left, 1), 1e-6);
}

TEST(a_warp_keeps_the_lag_wherever_the_eye_goes) {
    const orb_pose jump = {{30, 0, 40}, yawed(2)};
    const orb_pose from = runner(5, 0.5);
    const orb_pose to = {pose_point(jump, from.position),
                         orb_quat_mul(jump.rotation, from.rotation)};
    const orb_vec3 eye = {0, 3, 9};
    const orb_vec3 eyes[] = {eye,
                             pose_point(jump, eye),
                             orb_vec3_add(eye, orb_vec3_sub(to.position, from.position)),
                             {-60, 1, 0}};
    for (size_t i = 0; i < ORB_COUNT(eyes); ++i) {
        orb_look_at rig = aim_of(0.2F, 0);
        aimed(&rig, (orb_pose){eye, origin.rotation}, runner(5, 0), 0);
        aimed(&rig, (orb_pose){eye, origin.rotation}, from, 0.5F);
        const orb_vec2 lag = rig.lag;
        assert_at_least(fabsf(lag.x), 0.01);
        assert_ok(orb_look_at_warp(&rig, from, to));
        aimed(&rig, (orb_pose){eyes[i], origin.rotation}, to, 0.2F);
        assert_near(rig.lag.x, lag.x / 2, 1e-6);
        assert_near(rig.lag.y, lag.y / 2, 1e-6);
    }
}

TEST(it_comes_to_rest_within_20_half_lives_and_stays) {
    orb_look_at rig = landed_aim(0.1F, 0);
    orb_look_at rigid = aim_of(0, 0);
    const orb_pose behind = pose_at(0, 4, 1);
    const orb_quat goal = aimed(&rigid, origin, behind, 0);
    for (int frame = 1; frame < 200; ++frame) {
        const orb_quat rotation = aimed(&rig, origin, behind, frame_time);
        if (frame <= 60) {
            assert_false(orb_look_at_at_rest(&rig));
        } else if (frame >= 120) {
            assert_true(orb_look_at_at_rest(&rig));
            assert_same_bits(rotation, goal);
        }
    }
}

TEST(a_bad_target_is_one_skip_and_the_next_step_is_right) {
    orb_look_at rig = landed_aim(1, 0);
    aimed(&rig, origin, left, 0);
    orb_quat rotation = yawed(1);
    const orb_pose lost = {{0, 0, 1}, {NAN, 0, 0, 1}};
    assert_int_equal(orb_look_at_step(&rig, origin, lost, 1, &rotation), ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_look_at_step(&rig, origin, left, -1, &rotation), ORB_ERROR_OUT_OF_RANGE);
    assert_int_equal(orb_look_at_warp(&rig, origin, lost), ORB_ERROR_NOT_FINITE);
    assert_rotation_near(rotation, yawed(1), 0);
    assert_int_equal(orb_look_at_skipped_steps(&rig), 1);
    assert_rotation_near(aimed(&rig, origin, left, 1), yawed(degrees(45)), 1e-6);
}

TEST(a_saved_rig_resumes_bit_for_bit) {
    orb_look_at rig = landed_aim(0.2F, 3);
    orb_look_at_def def = orb_look_at_get_def(&rig);
    for (int frame = 1; frame < 100; ++frame) {
        const orb_pose eye = runner(9, frame / 60.0);
        const orb_pose target = runner(2, frame / 60.0);
        def.offset.y = (float)(frame % 3);
        assert_ok(frame % 2 ? orb_look_at_set(&rig, &def) : orb_look_at_steer(&rig, &def));
        if (frame % 7 == 0) {
            assert_ok(orb_look_at_warp(&rig, runner(2, (frame - 1) / 60.0), target));
        }
        orb_look_at loaded;
        assert_ok(orb_look_at_init(&loaded, &def));
        copy_state(orb_look_at_component.state(), &loaded, &rig);
        const orb_quat expected = aimed(&rig, eye, target, frame_time);
        const orb_quat resumed = aimed(&loaded, eye, target, frame_time);
        assert_same_bits(resumed, expected);
    }
}

TEST(any_finite_state_is_survived) {
    random_state random = {3};
    for (int i = 0; i < 6000; ++i) {
        orb_look_at rig = aim_of(i % 2 ? 0.1F : 0, i % 3 ? 2 : 0);
        scramble_state(orb_look_at_component.state(), &rig, &random);
        assert_true(quat_is_finite(aimed(&rig, origin, i % 5 ? runner(5, i) : origin, frame_time)));
        assert_ok(orb_table_check(orb_look_at_component.state(), &rig, NULL));
    }
}

RUN_TESTS(cmocka_unit_test(it_faces_the_offset_point_with_its_roll_in_any_axes),
          cmocka_unit_test(straight_above_its_target_it_keeps_the_heading_that_it_had),
          cmocka_unit_test(on_its_target_it_keeps_its_direction),
          cmocka_unit_test(the_turn_rate_is_limited),
          cmocka_unit_test(it_stays_level_and_within_its_rate_whatever_the_target_does),
          cmocka_unit_test(a_pause_aims_rigid_and_reset_rigs_only),
          cmocka_unit_test(a_target_right_behind_is_turned_to_by_growing_yaw_in_every_preset),
          cmocka_unit_test(a_set_jumps_and_a_steer_moves_steadily),
          cmocka_unit_test(a_warp_keeps_the_lag_wherever_the_eye_goes),
          cmocka_unit_test(it_comes_to_rest_within_20_half_lives_and_stays),
          cmocka_unit_test(a_bad_target_is_one_skip_and_the_next_step_is_right),
          cmocka_unit_test(a_saved_rig_resumes_bit_for_bit),
          cmocka_unit_test(any_finite_state_is_survived))
