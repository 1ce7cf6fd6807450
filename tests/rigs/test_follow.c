#include "rigs/rig.h"

#include "chase.h"

#include <orbital/follow.h>

static const float halflife = 0.2F;

// Two metres above the target and five behind.
static orb_follow_def chase_def(orb_follow_frame frame, float with_halflife, bool sprung) {
    orb_follow_def def = orb_follow_defaults();
    def.offset = vec3(0, 2, 5);
    def.frame = frame;
    def.toward = vec3(20, 0, -30);
    def.halflife = sprung ? 0 : with_halflife;
    def.spring = orb_spring_from_halflife(sprung ? with_halflife : 0);
    return def;
}

// Every frame, by half-life and on a spring.
enum { damped_kinds = 6 };
static orb_follow_def damped_def(int kind) {
    return chase_def((orb_follow_frame)(kind / 2), halflife, kind % 2);
}

static orb_follow follow_of(orb_follow_def def) {
    orb_follow rig;
    assert_ok(orb_follow_init(&rig, &def));
    return rig;
}

static orb_vec3 stepped(orb_follow *rig, orb_pose target, float dt) {
    orb_vec3 position = {0};
    assert_ok(orb_follow_step(rig, target, dt, &position));
    return position;
}

// It has chased runner(5, t) up to t = 1.
static orb_follow lagging(orb_follow_def def) {
    orb_follow rig = follow_of(def);
    for (int frame = 0; frame <= 60; ++frame) {
        stepped(&rig, runner(5, frame / 60.0), frame_time);
    }
    return rig;
}

TEST(each_frame_turns_the_offset_its_own_way_in_any_axes) {
    const orb_axes gltf = orb_axes_gltf();
    const orb_vec3 expected[] = {{1, 2, 5}, {6, 2, 0}, {-4, 2, 0}};
    random_state random = {1};
    for (int i = 0; i < 90; ++i) {
        orb_follow_def def = chase_def((orb_follow_frame)(i % 3), halflife, false);
        def.axes = random_axes(&random);
        def.offset = orb_axes_convert_point(def.offset, &gltf, &def.axes);
        def.toward = orb_axes_convert_point(vec3(9, 4, 0), &gltf, &def.axes);
        const orb_pose target = {def.axes.right,
                                 orb_quat_about(orb_axes_yaw_axis(&def.axes), degrees(90))};
        orb_follow rig = follow_of(def);
        assert_vec3_near(orb_axes_convert_point(stepped(&rig, target, 0), &def.axes, &gltf),
                         expected[i % 3], 2e-5);
    }
}

TEST(a_lock_on_holds_its_heading_under_the_second_target) {
    orb_follow rig = follow_of(chase_def(ORB_FOLLOW_TOWARD, 0, false));
    const orb_vec3 points[] = {{3, 0, 0}, {0, 9, 0}, {0, 0, 0}};
    for (size_t i = 0; i < ORB_COUNT(points); ++i) {
        assert_ok(orb_follow_lock_on(&rig, points[i]));
        assert_vec3_near(stepped(&rig, pose_at(0, 0, 0), frame_time), vec3(-5, 2, 0), 1e-6);
    }
}

TEST(a_pause_places_rigid_new_and_reset_rigs_only) {
    for (int sprung = 0; sprung < 2; ++sprung) {
        orb_follow rigid = follow_of(chase_def(ORB_FOLLOW_WORLD, 0, sprung));
        orb_follow damped = follow_of(chase_def(ORB_FOLLOW_WORLD, halflife, sprung));
        stepped(&rigid, pose_at(0, 0, 0), 0);
        stepped(&damped, pose_at(0, 0, 0), 0);
        assert_vec3_near(stepped(&rigid, pose_at(8, 0, 0), 0), vec3(8, 2, 5), 0);
        assert_vec3_near(stepped(&damped, pose_at(8, 0, 0), 0), vec3(0, 2, 5), 0);
        assert_vec3_near(stepped(&damped, pose_at(8, 0, 0), halflife), vec3(4, 2, 5), 1e-6);
        orb_follow_reset(&damped);
        assert_vec3_near(stepped(&damped, pose_at(9, 0, 0), 0), vec3(9, 2, 5), 0);
        assert_vec3_near(stepped(&damped, pose_at(9, 0, 0), frame_time), vec3(9, 2, 5), 0);
    }
}

TEST(a_set_jumps_and_a_steer_moves_steadily) {
    orb_follow_def def = chase_def(ORB_FOLLOW_WORLD, halflife, false);
    orb_follow set = follow_of(def);
    stepped(&set, pose_at(0, 0, 0), 0);
    orb_follow steered = set;
    def.offset.x = 1;
    assert_ok(orb_follow_set(&set, &def));
    assert_false(orb_follow_at_rest(&set));
    assert_ok(orb_follow_steer(&steered, &def));
    assert_near(stepped(&set, pose_at(0, 0, 0), halflife).x, 0.5, 1e-6);
    assert_near(stepped(&steered, pose_at(0, 0, 0), halflife).x, 1 - 0.5 / log(2), 1e-6);
}

TEST(a_warp_carries_on_as_if_nothing_had_happened) {
    for (int kind = 0; kind < damped_kinds; ++kind) {
        const orb_follow_def def = damped_def(kind);
        const orb_pose jump = {{100, 7, -40}, yawed(def.frame == ORB_FOLLOW_WORLD ? 0 : 2)};
        orb_follow stayed = lagging(def);
        orb_follow warped = stayed;
        assert_ok(orb_follow_warp(&warped, pose_at(0, 0, 0), jump));
        assert_ok(orb_follow_lock_on(&warped, pose_point(jump, def.toward)));
        for (int frame = 61; frame < 90; ++frame) {
            const orb_pose target = runner(5, frame / 60.0);
            const orb_pose moved = {pose_point(jump, target.position),
                                    orb_quat_mul(jump.rotation, target.rotation)};
            assert_vec3_near(stepped(&warped, moved, frame_time),
                             pose_point(jump, stepped(&stayed, target, frame_time)), 5e-5);
        }
    }
}

TEST(it_comes_to_rest_within_20_half_lives_at_any_scale_and_stays) {
    for (int i = 0; i < damped_kinds * 3; ++i) {
        const double scale = pow(1000, i % 3 - 1);
        orb_follow_def def = damped_def(i / 3);
        def.offset = orb_vec3_scale(def.offset, (float)scale);
        orb_follow rig = follow_of(def);
        assert_false(orb_follow_at_rest(&rig));
        stepped(&rig, pose_at(0, 0, 0), 0);
        const orb_pose target = pose_at(3 * scale, 0, 0);
        orb_follow landed = follow_of(def);
        const orb_vec3 goal = stepped(&landed, target, 0);
        for (int quarters = 1; quarters < 120; ++quarters) {
            const orb_vec3 position = stepped(&rig, target, halflife / 4);
            if (quarters <= 8 * 4) {
                assert_false(orb_follow_at_rest(&rig));
            } else if (quarters >= 20 * 4) {
                assert_true(orb_follow_at_rest(&rig));
                assert_same_bits(position, goal);
            }
        }
    }
}

TEST(a_bad_target_is_one_skip_and_the_next_step_is_right) {
    orb_follow rig = lagging(damped_def(3));
    orb_follow undisturbed = rig;
    orb_vec3 position = {1, 2, 3};
    assert_int_equal(orb_follow_step(&rig, pose_at(NAN, 0, 0), frame_time, &position),
                     ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_follow_step(&rig, pose_at(0, 0, 0), -1, &position),
                     ORB_ERROR_OUT_OF_RANGE);
    assert_int_equal(orb_follow_warp(&rig, pose_at(0, 0, 0), pose_at(NAN, 0, 0)),
                     ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_follow_lock_on(&rig, vec3(0, INFINITY, 0)), ORB_ERROR_NOT_FINITE);
    assert_vec3_near(position, vec3(1, 2, 3), 0);
    assert_int_equal(orb_follow_skipped_steps(&rig), 1);
    assert_vec3_near(stepped(&rig, runner(5, 1.1), 0.1F),
                     stepped(&undisturbed, runner(5, 1.1), 0.1F), 0);
}

TEST(bad_settings_are_refused) {
    orb_follow_def def = damped_def(1);
    orb_follow rig = follow_of(def);
    def.halflife = 1;
    assert_int_equal(orb_follow_init(&rig, &def), ORB_ERROR_OUT_OF_RANGE);
    def.halflife = 0;
    def.axes = orb_axes_unity();
    assert_int_equal(orb_follow_set(&rig, &def), ORB_ERROR_FIXED_FIELD);
}

TEST(a_saved_rig_resumes_bit_for_bit) {
    for (int kind = 0; kind < damped_kinds; ++kind) {
        orb_follow rig = lagging(damped_def(kind));
        assert_ok(orb_follow_warp(&rig, runner(5, 1), runner(5, 2)));
        for (int frame = 0; frame < 300; ++frame) {
            orb_follow loaded = follow_of(orb_follow_get_def(&rig));
            copy_state(orb_follow_component.state(), &loaded, &rig);
            const orb_vec3 expected = stepped(&rig, runner(5, 2.1), frame_time);
            const orb_vec3 resumed = stepped(&loaded, runner(5, 2.1), frame_time);
            assert_same_bits(resumed, expected);
        }
    }
}

TEST(any_finite_state_is_survived) {
    random_state random = {2};
    for (int i = 0; i < 3000; ++i) {
        orb_follow rig = follow_of(damped_def(i % damped_kinds));
        scramble_state(orb_follow_component.state(), &rig, &random);
        assert_true(vec3_is_finite(stepped(&rig, runner(5, i), frame_time)));
        assert_ok(orb_table_check(orb_follow_component.state(), &rig, NULL));
    }
}

TEST(the_world_frame_moves_and_rests_as_that_of_a_target_that_never_turns) {
    orb_follow_def defs[] = {chase_def(ORB_FOLLOW_WORLD, halflife, false),
                             chase_def(ORB_FOLLOW_TARGET, halflife, false)};
    defs[0].max_lag = defs[1].max_lag = 2;
    orb_follow rigs[] = {follow_of(defs[0]), follow_of(defs[1])};
    for (int frame = 0; frame < 900; ++frame) {
        // Later on, a spring takes over the velocity that the half-life has left.
        for (size_t i = 0; i < ORB_COUNT(rigs) && frame == 430; ++i) {
            const orb_follow_def sprung = chase_def(defs[i].frame, halflife, true);
            assert_ok(orb_follow_set(&rigs[i], &sprung));
        }
        const double time = (fmin(frame, 60) + fmin(fmax(frame - 400, 0), 60)) / 60;
        const orb_pose target = {vec3(5 * time, sin(3 * time), 0), quat_identity()};
        assert_vec3_near(stepped(&rigs[0], target, frame_time),
                         stepped(&rigs[1], target, frame_time), 1e-5);
        assert_vec3_near(orb_follow_center(&rigs[0]), orb_follow_center(&rigs[1]), 1e-5);
        if (frame == 200 || frame == 300) {
            assert_true(orb_follow_at_rest(&rigs[0]) == (frame == 300));
            assert_true(orb_follow_at_rest(&rigs[1]) == (frame == 300));
        }
    }
}

RUN_TESTS(cmocka_unit_test(each_frame_turns_the_offset_its_own_way_in_any_axes),
          cmocka_unit_test(a_lock_on_holds_its_heading_under_the_second_target),
          cmocka_unit_test(a_pause_places_rigid_new_and_reset_rigs_only),
          cmocka_unit_test(a_set_jumps_and_a_steer_moves_steadily),
          cmocka_unit_test(a_warp_carries_on_as_if_nothing_had_happened),
          cmocka_unit_test(it_comes_to_rest_within_20_half_lives_at_any_scale_and_stays),
          cmocka_unit_test(a_bad_target_is_one_skip_and_the_next_step_is_right),
          cmocka_unit_test(bad_settings_are_refused),
          cmocka_unit_test(a_saved_rig_resumes_bit_for_bit),
          cmocka_unit_test(any_finite_state_is_survived),
          cmocka_unit_test(the_world_frame_moves_and_rests_as_that_of_a_target_that_never_turns))
