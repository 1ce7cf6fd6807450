#include "math/scalar.h"
#include "support/check.h"

static void assert_within_one_ulp(float actual, double expected) {
    const float size = fabsf((float)expected);
    assert_near(actual, expected, nextafterf(size, INFINITY) - size);
}

TEST(sine_and_cosine_are_within_one_ulp) {
    random_state random = {1};
    for (int i = 0; i < 200000; ++i) {
        const float angle =
            random_between(&random, -1, 1) * exp2f(random_between(&random, -30, 20));
        assert_within_one_ulp(orb_sin(angle), sin(angle));
        assert_within_one_ulp(orb_cos(angle), cos(angle));
        const float near_a_zero = (float)(i * ORB_PI_DOUBLE);
        assert_within_one_ulp(orb_sin(near_a_zero), sin(near_a_zero));
    }
}

TEST(huge_angles_stay_on_the_circle) {
    for (int power = 20; power < 128; ++power) {
        const float angle = ldexpf(1.3F, power);
        assert_near(hypotf(orb_sin(angle), orb_cos(angle)), 1, 1e-6);
        assert_at_most(fabsf(orb_angle_wrap(angle)), ORB_PI);
    }
}

TEST(arctangent_is_within_one_ulp) {
    random_state random = {2};
    for (int i = 0; i < 200000; ++i) {
        const orb_vec3 v = random_point(&random, 1);
        const float y = v.y * exp2f(i % 2 ? 0 : v.z * 60);
        assert_within_one_ulp(orb_atan2(y, v.x), atan2(y, v.x));
    }
}

TEST(arctangent_agrees_with_c_on_zeros_and_infinities) {
    const float values[] = {0.0F, -0.0F, 1, -1, INFINITY, -INFINITY};
    for (size_t i = 0; i < ORB_COUNT(values); ++i) {
        for (size_t j = 0; j < ORB_COUNT(values); ++j) {
            assert_within_one_ulp(orb_atan2(values[i], values[j]), atan2(values[i], values[j]));
        }
    }
}

TEST(powers_and_logarithms_are_accurate) {
    random_state random = {3};
    for (int i = 0; i < 200000; ++i) {
        const float x = random_between(&random, -149, 127);
        assert_within_one_ulp(orb_exp2(x), exp2(x));
        assert_near(orb_log2_double(exp2(x)), x, 1e-11);
        const double tiny = exp2(-fabsf(x) / 4);
        assert_near(orb_exp2m1_double(tiny) / expm1(tiny * ORB_LN2_DOUBLE), 1, 1e-11);
    }
    assert_true(orb_exp2(0) == 1 && orb_exp2(10) == 1024);
    assert_true(orb_exp2(-INFINITY) == 0 && orb_exp2(200) == INFINITY);
}

TEST(nan_gives_nan) {
    assert_true(isnan(orb_sin(NAN)) && isnan(orb_cos(INFINITY)) && isnan(orb_exp2(NAN)));
    assert_true(isnan(orb_atan2(NAN, 1)) && isnan(orb_atan2(0, NAN)));
    assert_true(isnan(orb_angle_wrap(NAN)) && isnan(orb_angle_wrap(INFINITY)));
}

RUN_TESTS(cmocka_unit_test(sine_and_cosine_are_within_one_ulp),
          cmocka_unit_test(huge_angles_stay_on_the_circle),
          cmocka_unit_test(arctangent_is_within_one_ulp),
          cmocka_unit_test(arctangent_agrees_with_c_on_zeros_and_infinities),
          cmocka_unit_test(powers_and_logarithms_are_accurate), cmocka_unit_test(nan_gives_nan))
