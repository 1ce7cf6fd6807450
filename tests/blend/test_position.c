#include "support/check.h"

#include "samples.h"

static const orb_vec3 origin = {0, 0, 0};
static const orb_vec3 z_axis = {0, 0, 1};
static const orb_blend_shape arcs[] = {ORB_BLEND_CYLINDRICAL, ORB_BLEND_SPHERICAL};

static orb_vec3 about_z(orb_vec3 a, orb_vec3 b, float t, orb_blend_shape shape) {
    return orb_blend_position(a, b, origin, t, shape, z_axis);
}

static orb_vec3 on_circle(double radius, double angle) {
    const double radians = angle * acos(-1) / 180;
    return vec3(radius * cos(radians), radius * sin(radians), 0);
}

TEST(known_points_lie_where_geometry_puts_them_about_any_axis) {
    const struct {
        orb_vec3 a, b;
        float t;
        orb_blend_shape shape;
        orb_vec3 expected;
    } cases[] = {
        {{5, 0, 0}, {-5, 0, 0}, 0.5F, ORB_BLEND_CYLINDRICAL, {0, 5, 0}},
        {{5, 0, 0}, {-5, 0, 0}, 0.5F, ORB_BLEND_SPHERICAL, {0, 5, 0}},
        {{2, 0, 0}, {0, 4, 6}, 0.5F, ORB_BLEND_CYLINDRICAL, {2.12132F, 2.12132F, 3}},
        {{2, 0, 0}, {0, 4, 0}, 0.5F, ORB_BLEND_SPHERICAL, {2.12132F, 2.12132F, 0}},
        {{2, 0, 0}, {0, 4, 0}, -0.1F, ORB_BLEND_SPHERICAL, {1.77784F, -0.28158F, 0}},
        {on_circle(3, 170), on_circle(3, -170), 0.25F, ORB_BLEND_CYLINDRICAL, on_circle(3, 175)},
        {on_circle(3, 170), on_circle(3, -170), 0.75F, ORB_BLEND_SPHERICAL, on_circle(3, 185)},
        {{2, 0, 0}, {0, 4, 6}, 0.25F, ORB_BLEND_LINEAR, {1.5F, 1, 1.5F}},
        {{2, 0, 0}, {0, 4, 6}, 0.25F, (orb_blend_shape)3, {1.5F, 1, 1.5F}},
    };
    const orb_vec3 axis = {1, 2, 3};
    const orb_quat tilt =
        orb_quat_from_axis_angle(orb_vec3_cross(z_axis, axis), acosf(3 / sqrtf(14)));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; ++i) {
        assert_vec3_near(about_z(cases[i].a, cases[i].b, cases[i].t, cases[i].shape),
                         cases[i].expected, 1e-5);
        assert_vec3_near(orb_blend_position(orb_quat_rotate(tilt, cases[i].a),
                                            orb_quat_rotate(tilt, cases[i].b), origin, cases[i].t,
                                            cases[i].shape, axis),
                         orb_quat_rotate(tilt, cases[i].expected), 1e-5);
    }
}

TEST(the_axis_may_have_any_length_and_zero_means_z) {
    const float lengths[] = {0, 1e-42F, 1e-20F, 7, 3e38F};
    for (size_t i = 0; i < 10; ++i) {
        assert_vec3_near(orb_blend_position(vec3(5, 0, 0), vec3(-5, 0, 0), origin, 0.5F,
                                            arcs[i % 2], vec3(0, 0, lengths[i / 2])),
                         vec3(0, 5, 0), 1e-6);
    }
}

TEST(pole_to_pole_keeps_its_radius_and_a_steady_rate) {
    orb_vec3 before = {0, 0, 5};
    for (int i = 1; i <= 60; ++i) {
        const orb_vec3 now =
            about_z(vec3(0, 0, 5), vec3(0, 0, -5), (float)i / 60, ORB_BLEND_SPHERICAL);
        assert_near(orb_vec3_length(now), 5, 2e-6);
        assert_near(distance_between(now, before), 10 * sin(degrees(1.5)), 4e-6);
        before = now;
    }
}

TEST(half_way_between_opposite_ends_is_exact) {
    for (int i = 0; i < 2; ++i) {
        const orb_vec3 middle = orb_blend_position(vec3(5, 0, 0), vec3(-5, 0, 0), vec3(0, 0, 0),
                                                   0.5F, arcs[i], vec3(0, 0, 1));
        const orb_vec3 expected = {0, 5, 0};
        assert_same_bits(middle, expected);
    }
}

TEST(opposite_ends_go_counter_clockwise_however_they_were_rounded) {
    random_state random = {1};
    for (int i = 0; i < 20000; ++i) {
        const orb_vec3 axis = random_direction(&random);
        const orb_vec3 out = orb_vec3_normalize(orb_vec3_cross(axis, random_direction(&random)));
        const orb_vec3 pivot = random_point(&random, random_magnitude(&random, -4, 12));
        const orb_vec3 a = orb_vec3_add(pivot, orb_vec3_scale(out, 3));
        const orb_vec3 b = orb_vec3_add(pivot, orb_vec3_scale(out, -7));
        assert_vec3_near(orb_blend_position(a, b, pivot, 0.5F, arcs[i % 2], axis),
                         orb_vec3_add(pivot, orb_vec3_scale(orb_vec3_cross(axis, out), 5)), 0.01);
    }
}

TEST(ends_that_are_clearly_short_of_opposite_take_the_short_way) {
    for (int i = 0; i < 2; ++i) {
        assert_at_most(about_z(vec3(5, 0, 0), vec3(-5, -1e-5, 0), 0.5F, arcs[i]).y, -4.99);
        // However far away the pivot is, the allowance ends at a sine of 2^-8.
        assert_at_most(orb_blend_position(vec3(1e5 + 5, 0, 0), vec3(1e5 - 5, -0.025, 0),
                                          vec3(1e5, 0, 0), 0.5F, arcs[i], z_axis)
                           .y,
                       -4.9);
    }
}

TEST(the_ends_come_back_bit_for_bit) {
    random_state random = {2};
    for (int i = 0; i < 6000; ++i) {
        const orb_vec3 axis = random_direction(&random);
        blend_sample s = random_wild_sample(&random, axis);
        if (i % 5 == 0) {
            s.a.x = s.b.y = -0.0F;
        }
        const orb_vec3 start =
            orb_blend_position(s.a, s.b, s.pivot, 0, (orb_blend_shape)(i % 3), axis);
        const orb_vec3 finish =
            orb_blend_position(s.a, s.b, s.pivot, 1, (orb_blend_shape)(i % 3), axis);
        assert_same_bits(start, s.a);
        assert_same_bits(finish, s.b);
    }
}

// The two halves are computed from different ends.
TEST(the_halves_meet_in_the_middle) {
    random_state random = {3};
    for (int i = 0; i < 40000; ++i) {
        const orb_vec3 axis = random_direction(&random);
        const blend_sample s = random_wild_sample(&random, axis);
        const orb_blend_shape shape = arcs[i % 2];
        const float size =
            fmaxf(fmaxf(distance_between(s.a, s.pivot), distance_between(s.b, s.pivot)),
                  orb_vec3_length(s.pivot));
        assert_vec3_near(orb_blend_position(s.a, s.b, s.pivot, nextafterf(0.5F, 0), shape, axis),
                         orb_blend_position(s.a, s.b, s.pivot, 0.5F, shape, axis),
                         8 * FLT_EPSILON * size);
    }
}

TEST(equal_ends_stay_put_and_close_ones_stay_between) {
    random_state random = {4};
    for (int i = 0; i < 2000; ++i) {
        const orb_vec3 a = random_point(&random, 9);
        const orb_vec3 pivot = random_point(&random, 9);
        const float t = random_between(&random, 0, 1);
        assert_vec3_near(orb_blend_position(a, a, pivot, t, arcs[i % 2], random_direction(&random)),
                         a, 0);
        assert_near(about_z(on_circle(5, 0), on_circle(5, 0.001), t, arcs[i % 2]).y,
                    on_circle(5, 0.001 * t).y, 1e-10);
    }
}

TEST(an_end_on_the_pivot_or_the_axis_gives_the_straight_line) {
    const orb_vec3 pivot = {1000, -2000, 500};
    const orb_vec3 beside = {nextafterf(1000, 0), -2000, 500};
    const orb_vec3 above = {1000, -2000, 507};
    const orb_vec3 b = {1003, -1996, 501};
    for (int i = -8; i <= 16; ++i) {
        const float t = (float)i / 8;
        const orb_blend_shape shape = arcs[i & 1];
        assert_vec3_near(orb_blend_position(pivot, b, pivot, t, shape, z_axis),
                         orb_vec3_lerp(pivot, b, t), 0);
        assert_vec3_near(orb_blend_position(b, beside, pivot, t, shape, z_axis),
                         orb_vec3_lerp(b, beside, t), 0);
        assert_vec3_near(orb_blend_position(above, b, pivot, t, ORB_BLEND_CYLINDRICAL, z_axis),
                         orb_vec3_lerp(above, b, t), 0);
        assert_vec3_near(about_z(origin, origin, t, shape), origin, 0);
    }
}

TEST(beyond_the_ends_the_arc_continues_and_the_distance_stops_at_zero) {
    for (int i = 0; i < 2; ++i) {
        for (int step = -200; step <= 200; ++step) {
            const float t = (float)step / 16;
            assert_vec3_near(about_z(on_circle(2, 0), on_circle(3, 100), t, arcs[i]),
                             on_circle(fmax(2 + t, 0), 100 * t), 1e-4);
        }
        assert_near(orb_vec3_length(about_z(vec3(2, 0, 0), vec3(0, 2, 0), 1e30F, arcs[i])), 2,
                    1e-5);
    }
}

TEST(a_nan_anywhere_comes_out) {
    for (int i = 0; i < 26; ++i) {
        float in[13] = {1, 2, 3, -4, 5, 6, 0, 1, 0, 0, 0, 1, 0.3F};
        in[i / 2] = NAN;
        const orb_vec3 out = orb_blend_position(
            vec3(in[0], in[1], in[2]), vec3(in[3], in[4], in[5]), vec3(in[6], in[7], in[8]), in[12],
            arcs[i % 2], vec3(in[9], in[10], in[11]));
        assert_true(isnan(out.x) && isnan(out.y) && isnan(out.z));
    }
}

static orb_vec3 damp_for_a_second(orb_blend_shape shape, int fps, double goal, double rate) {
    orb_vec3 position = on_circle(5, 0);
    for (int i = 0; i < fps; ++i) {
        position = orb_damp_arc(position, on_circle(5, goal + rate * i / fps),
                                on_circle(5, goal + rate * (i + 1) / fps), origin, 0.25F,
                                1 / (float)fps, shape, z_axis);
    }
    return position;
}

TEST(damping_takes_the_same_path_at_any_frame_rate) {
    const int rates[] = {5, 30, 60, 144};
    // Behind a steady goal, the lag tends to its speed times halflife / ln 2.
    const double lag = 120 * 0.25 / log(2) * (1 - 1.0 / 16);
    for (int i = 0; i < 8; ++i) {
        assert_vec3_near(damp_for_a_second(arcs[i % 2], rates[i / 2], 90, 0), on_circle(5, 84.375),
                         1e-5);
        assert_vec3_near(damp_for_a_second(arcs[i % 2], rates[i / 2], 0, 120),
                         on_circle(5, 120 - lag), 1e-5);
    }
}

TEST(no_half_life_is_rigid_and_no_time_changes_nothing) {
    const orb_vec3 at = {1, 2, 3};
    const orb_vec3 goal = {-3, 1, 2};
    assert_vec3_near(orb_damp_arc(at, z_axis, goal, origin, 0, 0.1F, arcs[1], z_axis), goal, 0);
    assert_vec3_near(orb_damp_arc(at, z_axis, goal, origin, 1, 0, arcs[1], z_axis), at, 0);
    assert_vec3_near(orb_damp_arc(at, z_axis, goal, origin, 0, 0, arcs[1], z_axis), at, 0);
}

TEST(a_pivot_comes_from_whichever_camera_has_one) {
    const orb_pivot source = {{2, 0, 0}, true};
    const orb_pivot destination = {{0, 4, 0}, true};
    const orb_pivot none = {{9, 9, 9}, false};
    const orb_vec3 with_both[] = {source.point, destination.point, {1, 2, 0}};
    for (int i = 0; i < 3; ++i) {
        const orb_pivot_source choice = (orb_pivot_source)i;
        assert_vec3_near(orb_resolve_pivot(source, destination, choice).point, with_both[i], 0);
        assert_vec3_near(orb_resolve_pivot(source, none, choice).point, source.point, 0);
        assert_vec3_near(orb_resolve_pivot(none, destination, choice).point, destination.point, 0);
        assert_true(orb_resolve_pivot(source, destination, choice).valid);
        assert_true(orb_resolve_pivot(none, destination, choice).valid);
        assert_false(orb_resolve_pivot(none, none, choice).valid);
    }
}

TEST(enums_go_by_their_names_in_files) {
    assert_string_equal(orb_enum_name(orb_blend_shape_enum(), ORB_BLEND_SPHERICAL), "spherical");
    assert_string_equal(orb_enum_name(orb_rotation_mode_enum(), ORB_ROTATION_KEEP_FRAMING),
                        "keep-framing");
    assert_string_equal(orb_enum_name(orb_pivot_source_enum(), ORB_PIVOT_SHARED), "shared");
}

RUN_TESTS(cmocka_unit_test(known_points_lie_where_geometry_puts_them_about_any_axis),
          cmocka_unit_test(the_axis_may_have_any_length_and_zero_means_z),
          cmocka_unit_test(pole_to_pole_keeps_its_radius_and_a_steady_rate),
          cmocka_unit_test(half_way_between_opposite_ends_is_exact),
          cmocka_unit_test(opposite_ends_go_counter_clockwise_however_they_were_rounded),
          cmocka_unit_test(ends_that_are_clearly_short_of_opposite_take_the_short_way),
          cmocka_unit_test(the_ends_come_back_bit_for_bit),
          cmocka_unit_test(the_halves_meet_in_the_middle),
          cmocka_unit_test(equal_ends_stay_put_and_close_ones_stay_between),
          cmocka_unit_test(an_end_on_the_pivot_or_the_axis_gives_the_straight_line),
          cmocka_unit_test(beyond_the_ends_the_arc_continues_and_the_distance_stops_at_zero),
          cmocka_unit_test(a_nan_anywhere_comes_out),
          cmocka_unit_test(damping_takes_the_same_path_at_any_frame_rate),
          cmocka_unit_test(no_half_life_is_rigid_and_no_time_changes_nothing),
          cmocka_unit_test(a_pivot_comes_from_whichever_camera_has_one),
          cmocka_unit_test(enums_go_by_their_names_in_files))
