#include "motion/halflife.h"

#include "support/check.h"

TEST(alpha_is_the_share_covered) {
    assert_near(orb_halflife_alpha(0.25F, 0.25F), 0.5, 0);
    assert_near(orb_halflife_alpha(0.25F, 1), 0.9375, 0);
    assert_near(orb_halflife_alpha(0, 0.01F), 1, 0);
    assert_near(orb_halflife_alpha(0.25F, 0), 0, 0);
    assert_near(orb_halflife_alpha(0, 0), 0, 0);
    assert_near(orb_halflife_alpha(INFINITY, 1), 0, 0);
    assert_true(isnan(orb_halflife_alpha(NAN, 0)));
}

TEST(the_weights_keep_their_digits_for_any_step) {
    for (int power = -60; power <= 12; ++power) {
        const float dt = powf(1.5F, (float)power);
        const double k = log(2) * dt / 2;
        const double alpha = -expm1(-k);
        const orb_decay decay = orb_decay_over(2, dt);
        assert_near(decay.alpha / alpha, 1, FLT_EPSILON);
        assert_near(decay.keep / exp(-k), 1, FLT_EPSILON);
        assert_near(decay.trail / (alpha / k), 1, FLT_EPSILON);
        assert_near(decay.lead, k < 1e-7 ? 0.5 : 1 / alpha - 1 / k, FLT_EPSILON);
    }
}

TEST(a_quarter_turn_is_damped_alike_at_any_rate) {
    const int rates[] = {1, 30, 60, 144};
    const orb_vec3 axis = {1, 2, 3};
    for (size_t i = 0; i < ORB_COUNT(rates); ++i) {
        orb_smooth_float angle = {0};
        orb_smooth_quat turn = {.goal = orb_quat_identity()};
        const orb_quat goal = orb_quat_from_axis_angle(axis, degrees(90));
        float value = 0;
        orb_quat rotation = turn.goal;
        for (int frame = 0; frame <= rates[i]; ++frame) {
            const float dt = frame == 0 ? 0 : 1 / (float)rates[i];
            assert_ok(orb_damp_angle(&angle, degrees(90), 0.25F, dt, &value));
            assert_ok(orb_damp_quat(&turn, goal, 0.25F, dt, &rotation));
        }
        assert_near(value, degrees(84.375), 1e-6);
        assert_rotation_near(rotation, orb_quat_from_axis_angle(axis, degrees(84.375)), 2e-6);
    }
}

TEST(the_lag_behind_a_steady_goal_is_exact) {
    const double rate = log(2) / 0.5;
    for (int steps = 1; steps <= 256; steps *= 4) {
        orb_smooth_vec3 state = {0};
        orb_vec3 value = {0};
        for (int i = 1; i <= steps; ++i) {
            assert_ok(
                orb_damp_vec3(&state, vec3(0, 5.0 * i / steps, 0), 0.5F, 1 / (float)steps, &value));
        }
        assert_vec3_near(value, vec3(0, 5 - 5 / rate * 0.75, 0), 2e-5);
        assert_vec3_near(state.velocity, vec3(0, 5 * 0.75, 0), 3e-5);
    }
}

TEST(a_rigid_value_lands_unless_paused) {
    orb_smooth_float state = {.goal = 1};
    float value = 0;
    assert_ok(orb_damp_float(&state, 4, 0, 0, &value));
    assert_near(value, 1, 0);
    assert_ok(orb_damp_float(&state, 4, 0, 0.01F, &value));
    assert_near(value, 4, 0);
}

TEST(damping_does_not_stall_far_from_the_origin) {
    orb_smooth_float state = {.goal = 1e6F, .lag = 3};
    float value = 0;
    for (int i = 0; i < 2400; ++i) {
        assert_ok(orb_damp_float(&state, 1e6F, 1, 1.0F / 240, &value));
    }
    assert_near(value, 1e6, 0);
}

TEST(an_angle_goes_the_short_way) {
    orb_smooth_float state = {.goal = degrees(170)};
    float value = 0;
    assert_ok(orb_damp_angle(&state, degrees(-170), 1, 0, &value));
    assert_ok(orb_damp_angle(&state, degrees(-170), 1, 1, &value));
    assert_near(value, degrees(-180), 1e-6);
}

TEST(a_rotation_stays_put_when_its_goal_jumps) {
    random_state random = {2};
    const orb_quat start = random_rotation(&random);
    orb_smooth_quat state = {.goal = start};
    for (int i = 0; i < 20; ++i) {
        orb_quat value = {0};
        assert_ok(orb_damp_quat(&state, random_rotation(&random), 0.2F, 0, &value));
        assert_rotation_near(value, start, 1e-5);
    }
}

TEST(bad_input_is_refused_and_changes_nothing) {
    const orb_smooth_float before = {-3e38F, 2, 3};
    orb_smooth_float state = before;
    float value = 7;
    assert_int_equal(orb_damp_float(&state, NAN, 1, 1, &value), ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_damp_angle(&state, INFINITY, 0, 1, &value), ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_damp_float(&state, 3e38F, 1, 0, &value), ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_damp_float(&state, 0, -1, 1, &value), ORB_ERROR_OUT_OF_RANGE);
    assert_int_equal(orb_damp_float(&state, 0, 1, -1, &value), ORB_ERROR_OUT_OF_RANGE);
    assert_same_bits(state, before);
    assert_near(value, 7, 0);

    orb_smooth_quat turn = {.goal = orb_quat_identity()};
    orb_quat rotation;
    assert_int_equal(orb_damp_quat(&turn, (orb_quat){0, NAN, 0, 1}, 1, 1, &rotation),
                     ORB_ERROR_NOT_FINITE);
}

RUN_TESTS(cmocka_unit_test(alpha_is_the_share_covered),
          cmocka_unit_test(the_weights_keep_their_digits_for_any_step),
          cmocka_unit_test(a_quarter_turn_is_damped_alike_at_any_rate),
          cmocka_unit_test(the_lag_behind_a_steady_goal_is_exact),
          cmocka_unit_test(a_rigid_value_lands_unless_paused),
          cmocka_unit_test(damping_does_not_stall_far_from_the_origin),
          cmocka_unit_test(an_angle_goes_the_short_way),
          cmocka_unit_test(a_rotation_stays_put_when_its_goal_jumps),
          cmocka_unit_test(bad_input_is_refused_and_changes_nothing))
