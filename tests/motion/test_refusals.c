// Every damper and spring refuses a bad time or goal, and leaves its state as it was.
#include "support/check.h"

#include <orbital/orbital.h>

static void assert_all_refuse(float goal, float time, float dt, orb_status status) {
    struct {
        orb_smooth_float number;
        orb_smooth_vec3 points[2];
        orb_smooth_quat turn;
        float value;
        orb_vec3 point, velocity;
        orb_quat rotation;
    } before = {.number.lag = 1, .points[0].lag.x = 1, .turn.goal.w = 1}, s = before;
    const orb_vec3 point = {0, goal, 0};
    const orb_quat rotation = {0, goal, 0, 1};
    const orb_spring_def spring = {time, 1};
    assert_int_equal(orb_damp_float(&s.number, goal, time, dt, &s.value), status);
    assert_int_equal(orb_damp_angle(&s.number, goal, time, dt, &s.value), status);
    assert_int_equal(orb_damp_vec3(s.points, point, time, dt, &s.point), status);
    assert_int_equal(orb_damp_quat(&s.turn, rotation, time, dt, &s.rotation), status);
    assert_int_equal(orb_spring_float(&s.number, goal, spring, dt, &s.value), status);
    assert_int_equal(orb_spring_angle(&s.number, goal, spring, dt, &s.value), status);
    assert_int_equal(orb_spring_vec3(s.points, point, spring, dt, &s.point), status);
    assert_int_equal(orb_spring_quat(&s.turn, rotation, spring, dt, &s.rotation), status);
    assert_int_equal(orb_double_spring(s.points, point, time, dt, &s.point), status);
    assert_int_equal(orb_velocity_spring(s.points, point, time, dt, &s.point), status);
    assert_int_equal(orb_acceleration_spring(s.points, point, time, dt, &s.velocity, &s.point),
                     status);
    assert_same_bits(s, before);
}

TEST(negative_times_are_refused) {
    assert_all_refuse(1, -1, 0.1F, ORB_ERROR_OUT_OF_RANGE);
    assert_all_refuse(1, 1, -0.1F, ORB_ERROR_OUT_OF_RANGE);
}

TEST(what_is_not_finite_is_refused) {
    assert_all_refuse(NAN, 1, 0.1F, ORB_ERROR_NOT_FINITE);
    assert_all_refuse(1, NAN, 0.1F, ORB_ERROR_NOT_FINITE);
    assert_all_refuse(1, 1, INFINITY, ORB_ERROR_NOT_FINITE);
}

TEST(a_velocity_that_overflows_is_refused) {
    const float instant = 1e-30F;
    orb_smooth_float number = {0};
    orb_smooth_vec3 point = {0};
    assert_int_equal(orb_damp_float(&number, 1e30F, 0, instant, &(float){0}), ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_damp_vec3(&point, vec3(1e30, 0, 0), 0, instant, &(orb_vec3){0}),
                     ORB_ERROR_NOT_FINITE);
}

TEST(a_timed_spring_stands_still_in_a_step_of_no_time) {
    orb_smooth_vec3 state = {0};
    orb_vec3 value;
    assert_ok(orb_timed_spring(&state, vec3(4, 0, 0), 1, 0, &value));
    assert_vec3_near(value, vec3(0, 0, 0), 0);
}

TEST(pure_functions_pass_nan_on) {
    assert_true(isnan(orb_halflife_alpha(1, NAN)));
    assert_true(isnan(orb_cubic_bezier(0.2F, 0, NAN, 1, 0.5F)));
    assert_true(isnan(orb_cubic_bezier(0.2F, 0, 0.8F, 1, NAN)));
    assert_near(orb_cubic_bezier(NAN, 0, 0.8F, 1, -1), 0, 0);
}

RUN_TESTS(cmocka_unit_test(negative_times_are_refused),
          cmocka_unit_test(what_is_not_finite_is_refused),
          cmocka_unit_test(a_velocity_that_overflows_is_refused),
          cmocka_unit_test(a_timed_spring_stands_still_in_a_step_of_no_time),
          cmocka_unit_test(pure_functions_pass_nan_on))
