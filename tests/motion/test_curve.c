#include "support/check.h"

#include <orbital/curve.h>

enum { curve_count = 31 };

static float value_of(const char *name, float t) {
    int32_t curve = -1;
    assert_ok(orb_enum_parse(orb_curve_enum(), name, &curve));
    return orb_curve_value((orb_curve)curve, t);
}

TEST(every_curve_is_exact_at_its_ends_and_holds_beyond_them) {
    assert_int_equal(orb_curve_enum()->count, curve_count);
    for (int curve = 0; curve < curve_count; ++curve) {
        assert_int_equal(orb_curve_enum()->items[curve].value, curve);
        assert_near(orb_curve_value((orb_curve)curve, 0), 0, 0);
        assert_near(orb_curve_value((orb_curve)curve, 1), 1, 0);
        assert_near(orb_curve_value((orb_curve)curve, -3), 0, 0);
        assert_near(orb_curve_value((orb_curve)curve, INFINITY), 1, 0);
        assert_true(isnan(orb_curve_value((orb_curve)curve, NAN)));
    }
    assert_near(orb_curve_value((orb_curve)curve_count, 0.25F), 0.25, 0);
}

TEST(no_curve_jumps_at_its_ends_or_its_middle) {
    for (int curve = 0; curve < curve_count; ++curve) {
        const float sliver = 0x1p-24F;
        assert_near(orb_curve_value((orb_curve)curve, sliver), 0, 4e-4);
        assert_near(orb_curve_value((orb_curve)curve, 1 - sliver), 1, 4e-4);
        assert_near(orb_curve_value((orb_curve)curve, 0.5F - sliver),
                    orb_curve_value((orb_curve)curve, 0.5F + sliver), 6e-4);
    }
}

TEST(only_back_and_elastic_overshoot) {
    for (int curve = 0; curve < curve_count; ++curve) {
        bool outside = false;
        for (int i = 0; i <= 1100; ++i) {
            const float value = orb_curve_value((orb_curve)curve, (float)i / 1100);
            outside = outside || value < 0 || value > 1;
        }
        assert_int_equal(outside, curve >= ORB_CURVE_BACK_IN && curve <= ORB_CURVE_ELASTIC_IN_OUT);
    }
}

static double penner_bounce_out(double t) {
    const double ends[] = {1, 2, 2.5, 2.75};
    const double tops[] = {0, 1.5, 2.25, 2.625};
    const double heights[] = {0, 0.75, 0.9375, 0.984375};
    int hop = 0;
    while (t * 2.75 > ends[hop]) {
        ++hop;
    }
    return 7.5625 * pow(t - tops[hop] / 2.75, 2) + heights[hop];
}

TEST(curves_match_penners_formulas) {
    const double pi = acos(-1);
    for (int i = 1; i < 64; ++i) {
        const float t = (float)i / 64;
        assert_near(value_of("linear", t), t, 0);
        assert_near(value_of("quad-in", t), pow(t, 2), 1e-7);
        assert_near(value_of("cubic-out", t), 1 - pow(1 - t, 3), 1e-7);
        assert_near(value_of("quart-in", t), pow(t, 4), 1e-7);
        assert_near(value_of("quint-out", t), 1 - pow(1 - t, 5), 1e-7);
        assert_near(value_of("SineInOut", t), (1 - cos(pi * t)) / 2, 1e-7);
        assert_near(value_of("circ-in", t), 1 - sqrt(1 - pow(t, 2)), 1e-7);
        assert_near(value_of("back-in", t), 2.70158 * pow(t, 3) - 1.70158 * pow(t, 2), 1e-7);
        assert_near(value_of("bounce-out", t), penner_bounce_out(t), 1e-7);
        // Penner's start with a jump of 1/1024, which ours leave out.
        assert_near(value_of("expo-in", t), pow(2, 10 * t - 10), 1.0 / 1024);
        assert_near(value_of("elastic-out", t),
                    pow(2, -10 * t) * sin((t * 10 - 0.75) * 2 * pi / 3) + 1, 1.0 / 1024);
    }
}

static double bezier(double first, double second, double s) {
    return 3 * pow(1 - s, 2) * s * first + 3 * (1 - s) * s * s * second + pow(s, 3);
}

TEST(a_bezier_passes_through_its_own_points) {
    random_state random = {1};
    for (int i = 0; i < 2000; ++i) {
        const float x1 = random_between(&random, 0.05F, 0.9F);
        const float x2 = random_between(&random, 0.1F, 0.95F);
        const orb_vec3 y = random_point(&random, 2);
        const float s = random_between(&random, 0, 1);
        assert_near(orb_cubic_bezier(x1, y.x, x2, y.y, (float)bezier(x1, x2, s)),
                    bezier(y.x, y.y, s), 2e-6);
    }
}

TEST(a_bezier_copes_with_flat_stretches_and_stray_handles) {
    assert_near(orb_cubic_bezier(1, 0, 0, 1, 0.5F), 0.5, 1e-6);
    assert_near(orb_cubic_bezier(0, 1, 0, 1, 0.001F), 1 - pow(0.9, 3), 1e-6);
    assert_near(orb_cubic_bezier(-4, 0, 9, 1, 0.3F), 0.3, 1e-6);
    assert_near(orb_cubic_bezier(0.3F, 5, 0.6F, -5, 1), 1, 0);
    assert_true(isnan(orb_cubic_bezier(NAN, 0, 1, 1, 0.5F)));
}

RUN_TESTS(cmocka_unit_test(every_curve_is_exact_at_its_ends_and_holds_beyond_them),
          cmocka_unit_test(no_curve_jumps_at_its_ends_or_its_middle),
          cmocka_unit_test(only_back_and_elastic_overshoot),
          cmocka_unit_test(curves_match_penners_formulas),
          cmocka_unit_test(a_bezier_passes_through_its_own_points),
          cmocka_unit_test(a_bezier_copes_with_flat_stretches_and_stray_handles))
