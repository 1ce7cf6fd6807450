// Sides and extra turns. test_batch.c checks that a plain arc is the plain blend.
#include "support/check.h"

#include "samples.h"

// Checks an arc from heading 0 to `heading` about a random axis, which should turn by `sweep`.
static void check_sweep(double heading, orb_arc_side side, uint32_t turns, double sweep) {
    random_state random = {1};
    for (int i = 0; i < 40; ++i) {
        orb_arc_def def = orb_arc_defaults();
        def.shape = i % 2 ? ORB_BLEND_SPHERICAL : ORB_BLEND_CYLINDRICAL;
        def.axis = random_point(&random, 2);
        def.side = side;
        def.turns = turns;
        const orb_vec3 out =
            orb_vec3_normalize(orb_vec3_cross(def.axis, random_direction(&random)));
        def.a = orb_vec3_scale(out, 2);
        def.b = orb_quat_rotate(orb_quat_from_axis_angle(def.axis, degrees(heading)),
                                orb_vec3_scale(out, 3));
        orb_arc arc;
        assert_ok(orb_arc_init(&arc, &def));
        assert_near(orb_arc_angle(&arc), fabsf(degrees(sweep)), 1e-5);
        for (int step = 0; step <= 20; ++step) {
            const float t = (float)step / 20;
            assert_vec3_near(orb_arc_position(&arc, t),
                             orb_quat_rotate(orb_quat_from_axis_angle(def.axis, degrees(sweep * t)),
                                             orb_vec3_scale(out, 2 + t)),
                             2e-5);
        }
        assert_vec3_near(orb_arc_position(&arc, 1), def.b, 0);
    }
}

TEST(each_side_goes_the_way_that_it_says) {
    check_sweep(60, ORB_ARC_SHORT_WAY, 0, 60);
    check_sweep(60, ORB_ARC_LONG_WAY, 0, -300);
    check_sweep(60, ORB_ARC_COUNTER_CLOCKWISE, 0, 60);
    check_sweep(60, ORB_ARC_CLOCKWISE, 0, -300);
    check_sweep(-60, ORB_ARC_LONG_WAY, 0, 300);
    check_sweep(-60, ORB_ARC_COUNTER_CLOCKWISE, 0, 300);
    check_sweep(-60, ORB_ARC_CLOCKWISE, 0, -60);
}

TEST(opposite_ends_can_take_either_side) {
    check_sweep(180, ORB_ARC_SHORT_WAY, 0, 180);
    check_sweep(180, ORB_ARC_CLOCKWISE, 0, -180);
    check_sweep(180, ORB_ARC_LONG_WAY, 0, -180);
}

TEST(extra_turns_go_on_the_chosen_side) {
    check_sweep(-60, ORB_ARC_SHORT_WAY, 2, -780);
    check_sweep(60, ORB_ARC_CLOCKWISE, 1, -660);
}

TEST(ends_in_line_turn_about_the_axis_only_when_asked) {
    check_sweep(0, ORB_ARC_CLOCKWISE, 0, 0);
    check_sweep(0, ORB_ARC_SHORT_WAY, 1, 360);
    check_sweep(0, ORB_ARC_CLOCKWISE, 1, -360);
    check_sweep(0, ORB_ARC_LONG_WAY, 0, 360);
}

TEST(whole_turns_keep_their_distance_whatever_the_ends) {
    random_state random = {2};
    for (int i = 0; i < 20000; ++i) {
        const orb_vec3 axis = random_direction(&random);
        blend_sample s = random_sample(&random, (sample_kind)(i % SAMPLE_NEAR_PIVOT), axis);
        s.b = i % 7 == 0 ? s.a : s.b;
        const orb_arc_def def = {
            s.a, s.b, s.pivot, ORB_BLEND_SPHERICAL, axis, (orb_arc_side)(i % 4), 2};
        orb_arc arc;
        assert_ok(orb_arc_init(&arc, &def));
        const float from = distance_between(s.a, s.pivot);
        const float to = distance_between(s.b, s.pivot);
        assert_near(distance_between(orb_arc_position(&arc, s.t), s.pivot),
                    from + (to - from) * s.t, 1e-6 * (from + to + orb_vec3_length(s.pivot)));
    }
}

TEST(a_straight_path_makes_no_turns) {
    orb_arc_def def = orb_arc_defaults();
    def.b = vec3(4, 0, 8);
    def.turns = 3;
    orb_arc arc;
    assert_ok(orb_arc_init(&arc, &def));
    assert_near(orb_arc_angle(&arc), 0, 0);
    assert_vec3_near(orb_arc_position(&arc, 0.25F), vec3(1, 0, 2), 0);
}

TEST(a_refusal_leaves_the_arc_as_it_was) {
    const orb_arc_def good = {{1, 0, 0}, {0, 0, 1}, {0, 0, 0}, ORB_BLEND_SPHERICAL, {0, 1, 0}};
    orb_arc_def bad[] = {good, good, good, good, good, good, good};
    bad[0].a.x = NAN;
    bad[1].b.y = INFINITY;
    bad[2].pivot.z = NAN;
    bad[3].axis.x = INFINITY;
    bad[4].a.x = -(bad[4].b.x = FLT_MAX);
    bad[5].side = (orb_arc_side)4;
    bad[6].turns = ORB_ARC_MAX_TURNS + 1;
    orb_arc arc;
    assert_ok(orb_arc_init(&arc, &good));
    for (int i = 0; i < 7; ++i) {
        assert_int_equal(orb_arc_init(&arc, &bad[i]),
                         i < 5 ? ORB_ERROR_NOT_FINITE : ORB_ERROR_OUT_OF_RANGE);
        assert_vec3_near(orb_arc_position(&arc, 0.5F), vec3(sqrt(0.5), 0, sqrt(0.5)), 2e-7);
    }
}

RUN_TESTS(cmocka_unit_test(each_side_goes_the_way_that_it_says),
          cmocka_unit_test(opposite_ends_can_take_either_side),
          cmocka_unit_test(extra_turns_go_on_the_chosen_side),
          cmocka_unit_test(ends_in_line_turn_about_the_axis_only_when_asked),
          cmocka_unit_test(whole_turns_keep_their_distance_whatever_the_ends),
          cmocka_unit_test(a_straight_path_makes_no_turns),
          cmocka_unit_test(a_refusal_leaves_the_arc_as_it_was))
