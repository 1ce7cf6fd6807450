// The reference is the differential equation itself, integrated in double by Runge-Kutta.
#include "support/check.h"

#include <orbital/spring.h>

// A spring behind a goal at `goal_speed`, a second spring behind that, and the first's integrals.
enum { value, velocity, second_value, second_velocity, integral, double_integral, unknowns };
typedef struct equation {
    double rate, ratio;
    double y[unknowns];
} equation;

static const float goal_start = 2;
static const float goal_speed = 5;

static void slopes(const equation *e, const double *y, double time, double *slope) {
    const double stiffness = e->rate * e->rate;
    const double damping = 2 * e->ratio * e->rate;
    slope[value] = y[velocity];
    slope[velocity] =
        stiffness * (goal_start + goal_speed * time - y[value]) - damping * y[velocity];
    slope[second_value] = y[second_velocity];
    slope[second_velocity] =
        stiffness * (y[value] - y[second_value]) - damping * y[second_velocity];
    slope[integral] = y[value];
    slope[double_integral] = y[integral];
}

// One second on from a value of 1 and a velocity of -3, for both springs.
static equation solved(double rate, double ratio) {
    equation e = {rate, ratio, {1, -3, 1, -3, 0, 0}};
    const int steps = 4000;
    const double at[] = {0, 0.5, 0.5, 1};
    const double weight[] = {1, 2, 2, 1};
    for (int step = 0; step < steps; ++step) {
        double slope[unknowns] = {0};
        equation next = e;
        for (int stage = 0; stage < 4; ++stage) {
            double y[unknowns];
            for (int i = 0; i < unknowns; ++i) {
                y[i] = e.y[i] + slope[i] * at[stage] / steps;
            }
            slopes(&e, y, (step + at[stage]) / steps, slope);
            for (int i = 0; i < unknowns; ++i) {
                next.y[i] += slope[i] * weight[stage] / 6 / steps;
            }
        }
        e = next;
    }
    return e;
}

static orb_smooth_vec3 start(void) {
    return (orb_smooth_vec3){{goal_start, 0, 0}, {1 - goal_start, 0, 0}, {-3, 0, 0}};
}

static orb_vec3 goal_at(int step, int steps) {
    return vec3(goal_start + (double)goal_speed * step / steps, 0, 0);
}

static double rate_of(orb_spring_def spring) { return 2 * acos(-1) * spring.frequency; }

TEST(a_spring_is_exact_at_any_damping_and_any_step) {
    const float ratios[] = {0, 0.3F, 1 - FLT_EPSILON, 1, 1 + FLT_EPSILON, 2, 50};
    const float frequencies[] = {1e-7F, 0.2F, 3};
    for (int i = 0; i < 7 * 3; ++i) {
        const orb_spring_def spring = {frequencies[i % 3], ratios[i / 3]};
        const equation expected = solved(rate_of(spring), spring.damping_ratio);
        for (int steps = 1; steps <= 256; steps *= 16) {
            orb_smooth_vec3 state = start();
            orb_smooth_float single = {state.goal.x, state.lag.x, state.velocity.x};
            orb_vec3 point = {0};
            float number = 0;
            for (int step = 1; step <= steps; ++step) {
                const orb_vec3 goal = goal_at(step, steps);
                assert_ok(orb_spring_vec3(&state, goal, spring, 1 / (float)steps, &point));
                assert_ok(orb_spring_float(&single, goal.x, spring, 1 / (float)steps, &number));
            }
            // Each step rounds a lag of up to 16 to a float.
            assert_near(point.x, expected.y[value], 2e-6 + steps * 0x1p-21);
            assert_near(state.velocity.x, expected.y[velocity], 5e-5);
            assert_same_bits(number, point.x);
        }
    }
}

TEST(a_spring_never_gains_energy_however_long_or_short_the_step) {
    random_state random = {3};
    for (int i = 0; i < 5000; ++i) {
        const orb_vec3 powers = random_point(&random, 30);
        const orb_spring_def spring = {powf(10, powers.x), i % 4 ? powf(10, powers.y) : 0};
        orb_smooth_float state = {.lag = 1};
        float result = 0;
        assert_ok(orb_spring_float(&state, 0, spring, powf(10, powers.z), &result));
        assert_at_most(hypot(result, state.velocity / rate_of(spring)), 1 + 1e-6);
    }
}

TEST(a_half_life_is_the_time_to_half_way) {
    orb_smooth_float single = {.lag = 1};
    float number = 0;
    assert_ok(orb_spring_float(&single, 0, orb_spring_from_halflife(0.3F), 0.3F, &number));
    assert_near(number, 0.5, 1e-6);

    orb_smooth_vec3 stages[2] = {{.lag.y = 1}, {.lag.y = 1}};
    orb_vec3 point = {0};
    assert_ok(orb_double_spring(stages, vec3(0, 0, 0), 0.3F, 0.3F, &point));
    assert_near(point.y, 0.5, 1e-6);
}

TEST(stiffness_and_damping_name_the_same_spring) {
    const orb_spring_def spring = orb_spring_from_stiffness(100, 5);
    assert_near(rate_of(spring), 10, 1e-6);
    assert_near(spring.damping_ratio, 0.25, 0);
}

TEST(a_rotation_about_one_axis_springs_as_its_angle_does) {
    const orb_spring_def spring = {1.5F, 0.4F};
    const orb_vec3 axis = {3, -1, 2};
    const equation expected = solved(rate_of(spring), spring.damping_ratio);
    orb_smooth_float angle = {goal_start, 1 - goal_start, -3};
    const orb_vec3 unit = orb_vec3_normalize(axis);
    orb_smooth_quat turn = {orb_quat_from_axis_angle(axis, goal_start),
                            orb_vec3_scale(unit, angle.lag), orb_vec3_scale(unit, angle.velocity)};
    float heading = 0;
    orb_quat rotation = {0};
    for (int step = 1; step <= 16; ++step) {
        const float goal = orb_angle_wrap(goal_at(step, 16).x);
        assert_ok(orb_spring_angle(&angle, goal, spring, 1.0F / 16, &heading));
        assert_ok(orb_spring_quat(&turn, orb_quat_from_axis_angle(axis, goal), spring, 1.0F / 16,
                                  &rotation));
    }
    assert_near(orb_angle_delta(heading, (float)expected.y[value]), 0, 2e-6);
    assert_rotation_near(rotation, orb_quat_from_axis_angle(axis, (float)expected.y[value]), 3e-6);
}

static orb_quat after_crossed_turns(int fps) {
    orb_smooth_quat state = {.goal = orb_quat_identity(), .lag = {1.5F, 0, 0}};
    orb_quat rotation = {0};
    for (int frame = 1; frame <= fps / 2; ++frame) {
        const orb_quat goal =
            orb_quat_from_axis_angle(vec3(0, 1, 0), 2 * (float)frame / (float)fps);
        assert_ok(
            orb_spring_quat(&state, goal, (orb_spring_def){1, 0.7F}, 1 / (float)fps, &rotation));
    }
    return rotation;
}

// Aiming each step at where the goal ends would only halve it.
TEST(about_changing_axes_twice_the_rate_leaves_a_quarter_of_the_error) {
    const orb_quat fine = after_crossed_turns(480);
    const float error_at_30 = orb_quat_angle_between(after_crossed_turns(30), fine);
    assert_at_most(error_at_30, 2 * pow(1.0 / 30, 2));
    assert_near(orb_quat_angle_between(after_crossed_turns(60), fine) / error_at_30, 0.25, 0.02);
}

TEST(the_double_spring_is_exact) {
    // Each stage's rate is the median of the gamma distribution of shape 4, over the half-life.
    const equation expected = solved(3.67206075 / 0.5, 1);
    for (int steps = 1; steps <= 256; steps *= 16) {
        orb_smooth_vec3 stages[2] = {start(), start()};
        orb_vec3 point = {0};
        for (int step = 1; step <= steps; ++step) {
            assert_ok(
                orb_double_spring(stages, goal_at(step, steps), 0.5F, 1 / (float)steps, &point));
        }
        assert_near(point.x, expected.y[second_value], 1e-5);
        assert_near(stages[1].velocity.x, expected.y[second_velocity], 2e-5);
    }
}

TEST(velocity_and_acceleration_springs_integrate_exactly) {
    const float halflives[] = {0.2F, 3, 1e9F};
    for (int i = 0; i < 3 * 3; ++i) {
        const float halflife = halflives[i % 3];
        const int steps = 1 << (i / 3 * 4);
        const equation expected = solved(rate_of(orb_spring_from_halflife(halflife)), 1);
        orb_smooth_vec3 speed = start();
        orb_smooth_vec3 thrust = start();
        orb_vec3 walked = {0};
        orb_vec3 flying = {0};
        orb_vec3 flown = {0};
        for (int step = 1; step <= steps; ++step) {
            const float dt = 1 / (float)steps;
            assert_ok(orb_velocity_spring(&speed, goal_at(step, steps), halflife, dt, &walked));
            assert_ok(orb_acceleration_spring(&thrust, goal_at(step, steps), halflife, dt, &flying,
                                              &flown));
        }
        assert_near(walked.x, expected.y[integral], 1e-5);
        assert_near(flying.x, expected.y[integral], 1e-5);
        assert_near(flown.x, expected.y[double_integral], 1e-5);
    }
}

TEST(rigid_chains_take_their_goal) {
    orb_smooth_vec3 stages[2] = {start(), start()};
    orb_smooth_vec3 thrust = start();
    orb_vec3 point = {0};
    orb_vec3 speed = {0};
    assert_ok(orb_double_spring(stages, goal_at(1, 1), 0, 1, &point));
    assert_vec3_near(point, goal_at(1, 1), 0);
    point = speed;
    assert_ok(orb_acceleration_spring(&thrust, goal_at(1, 1), 0, 1, &speed, &point));
    assert_near(speed.x, goal_start + goal_speed / 2, 1e-6);
    assert_near(point.x, goal_start / 2 + goal_speed / 6, 1e-6);
}

TEST(the_timed_spring_arrives_on_time_along_one_cubic) {
    for (int steps = 2; steps <= 128; steps *= 4) {
        orb_smooth_vec3 state = start();
        orb_vec3 point = {0};
        for (int step = 1; step <= steps + 2; ++step) {
            const float dt = 1 / (float)steps;
            const orb_vec3 goal = goal_at(step, steps);
            assert_ok(orb_timed_spring(&state, goal, 1 - (float)(step - 1) * dt, dt, &point));
            // Hermite's basis, from a lag of -1 that changes at -3 - goal_speed.
            const double t = fmin((double)step / steps, 1);
            const double lag = -(2 * t * t * t - 3 * t * t + 1) - 8 * (t * t * t - 2 * t * t + t);
            assert_near(point.x, goal.x + lag, step < steps ? 3e-6 : 0);
        }
        assert_near(state.velocity.x, goal_speed, 1e-5);
    }
}

TEST(bad_settings_are_refused_and_change_nothing) {
    const orb_spring_def bad[] = {{-1, 1},
                                  {1, -1},
                                  {NAN, 1},
                                  {1, INFINITY},
                                  orb_spring_from_halflife(-1),
                                  orb_spring_from_stiffness(0, 1),
                                  orb_spring_from_stiffness(1, -1)};
    const orb_smooth_vec3 before[2] = {start(), start()};
    orb_smooth_vec3 state[2] = {start(), start()};
    const orb_vec3 lost = {0, NAN, 0};
    orb_vec3 point = {1, 2, 3};
    for (size_t i = 0; i < sizeof bad / sizeof bad[0]; ++i) {
        assert_int_not_equal(orb_spring_vec3(state, point, bad[i], 1, &point), ORB_OK);
        assert_int_not_equal(orb_table_check(orb_spring_table(), &bad[i], NULL), ORB_OK);
    }
    assert_int_equal(orb_double_spring(state, lost, 1, 1, &point), ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_double_spring(state, point, -1, 1, &point), ORB_ERROR_OUT_OF_RANGE);
    assert_int_equal(orb_timed_spring(state, point, NAN, 1, &point), ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_velocity_spring(state, point, 1, 3e38F, &point), ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_acceleration_spring(state, point, 1, 1e30F, &point, &point),
                     ORB_ERROR_NOT_FINITE);
    assert_same_bits(state, before);
    assert_vec3_near(point, vec3(1, 2, 3), 0);
}

RUN_TESTS(cmocka_unit_test(a_spring_is_exact_at_any_damping_and_any_step),
          cmocka_unit_test(a_spring_never_gains_energy_however_long_or_short_the_step),
          cmocka_unit_test(a_half_life_is_the_time_to_half_way),
          cmocka_unit_test(stiffness_and_damping_name_the_same_spring),
          cmocka_unit_test(a_rotation_about_one_axis_springs_as_its_angle_does),
          cmocka_unit_test(about_changing_axes_twice_the_rate_leaves_a_quarter_of_the_error),
          cmocka_unit_test(the_double_spring_is_exact),
          cmocka_unit_test(velocity_and_acceleration_springs_integrate_exactly),
          cmocka_unit_test(rigid_chains_take_their_goal),
          cmocka_unit_test(the_timed_spring_arrives_on_time_along_one_cubic),
          cmocka_unit_test(bad_settings_are_refused_and_change_nothing))
