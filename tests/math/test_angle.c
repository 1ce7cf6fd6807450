#include "support/check.h"

TEST(angles_take_the_short_way) {
    assert_near(orb_angle_wrap(degrees(725)), degrees(5), 1e-6);
    assert_near(orb_angle_delta(degrees(170), degrees(-170)), degrees(20), 1e-6);
    assert_near(orb_angle_delta(degrees(-170), degrees(170)), degrees(-20), 1e-6);
    assert_near(orb_degrees(orb_angle_blend(degrees(170), degrees(-170), 0.75F)), 185, 1e-4);
}

TEST(half_a_turn_is_positive) {
    for (int from = -180; from <= 180; from += 5) {
        assert_near(orb_angle_delta(degrees(from), degrees(from + 180)), ORB_PI, 1e-6);
        assert_near(orb_angle_delta(degrees(from), degrees(from - 180)), ORB_PI, 1e-6);
    }
}

TEST(sectors_count_up_from_heading_zero) {
    assert_int_equal(orb_angle_sector(degrees(-44), 4, -1, 0), 0);
    assert_int_equal(orb_angle_sector(degrees(46), 4, -1, 0), 1);
    assert_int_equal(orb_angle_sector(degrees(-180), 4, -1, 0), 2);
    assert_int_equal(orb_angle_sector(degrees(-46 - 720), 4, -1, 0), 3);
    assert_int_equal(orb_angle_sector(3, 1, -1, 0), 0);
}

TEST(a_sector_holds_within_its_hysteresis) {
    assert_int_equal(orb_angle_sector(degrees(54), 4, 0, degrees(10)), 0);
    assert_int_equal(orb_angle_sector(degrees(56), 4, 0, degrees(10)), 1);
    assert_int_equal(orb_angle_sector(degrees(-36), 4, 3, degrees(10)), 3);
    assert_int_equal(orb_angle_sector(NAN, 4, 2, 0), 2);
    assert_int_equal(orb_angle_sector(1, 0, 2, 0), 2);
}

RUN_TESTS(cmocka_unit_test(angles_take_the_short_way), cmocka_unit_test(half_a_turn_is_positive),
          cmocka_unit_test(sectors_count_up_from_heading_zero),
          cmocka_unit_test(a_sector_holds_within_its_hysteresis))
