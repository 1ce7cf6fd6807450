#include "chase.h"

#include <orbital/dynamic_orbit.h>

static orb_dynamic_orbit_def at_distance_5(void) {
    orb_dynamic_orbit_def def = orb_dynamic_orbit_defaults();
    def.orbit.distance = 5;
    return def;
}

static orb_dynamic_orbit_def with_rings(void) {
    orb_dynamic_orbit_def def = orb_dynamic_orbit_defaults();
    memcpy(def.rings, (orb_ring[]){{-0.5F, 4}, {1, 5}, {4, 3}}, sizeof def.rings);
    def.ring_count = 3;
    return def;
}

static orb_vec3 step(orb_dynamic_orbit *rig, orb_pose target, float dt) {
    orb_vec3 position;
    assert_ok(orb_dynamic_orbit_step(rig, target, dt, &position));
    return position;
}

static orb_vec3 start(orb_dynamic_orbit *rig, orb_dynamic_orbit_def def) {
    assert_ok(orb_dynamic_orbit_init(rig, &def));
    return step(rig, pose_at(0, 0, 0), 0);
}

static void jump_to_yaw(orb_dynamic_orbit *rig, double yaw) {
    orb_dynamic_orbit_def def = orb_dynamic_orbit_get_def(rig);
    def.orbit.yaw = yaw;
    assert_ok(orb_dynamic_orbit_set(rig, &def));
}

static double yaw_of(orb_vec3 offset) { return atan2(offset.x, offset.z); }

TEST(a_quarter_turn_is_damped_along_the_arc_at_any_rate) {
    const int rates[] = {30, 60, 144};
    for (size_t i = 0; i < ORB_COUNT(rates); ++i) {
        orb_dynamic_orbit_def def = at_distance_5();
        def.halflife = 0.25F;
        orb_dynamic_orbit rig;
        orb_vec3 eye = start(&rig, def);
        jump_to_yaw(&rig, degrees(90));
        for (int frame = 0; frame < rates[i]; ++frame) {
            eye = step(&rig, pose_at(0, 0, 0), 1 / (float)rates[i]);
            assert_near(orb_vec3_length(eye), 5, 1e-4);
        }
        assert_near(yaw_of(eye), degrees(84.375), 1e-5);
    }
}

// The furthest apart that 30 and 240 frames a second get.
static float rate_gap(orb_dynamic_orbit_def def, double radius, double turn_rate) {
    orb_dynamic_orbit rigs[2];
    orb_vec3 eyes[2];
    float gap = 0;
    for (int frame = 0; frame <= 180; ++frame) {
        for (int i = 0; i < 2; ++i) {
            const int parts = i ? 8 : 1;
            if (frame == 0) {
                assert_ok(orb_dynamic_orbit_init(&rigs[i], &def));
                eyes[i] = step(&rigs[i], runner(radius, 0), 0);
            }
            for (int part = 1; part <= parts; ++part) {
                const double dt = 1.0 / 30 / parts;
                assert_ok(orb_dynamic_orbit_turn(&rigs[i], degrees(turn_rate * dt), 0));
                eyes[i] = step(&rigs[i], runner(radius, frame / 30.0 + part * dt), (float)dt);
            }
        }
        gap = fmaxf(gap, distance_between(eyes[0], eyes[1]));
    }
    print_message("30 and 240 fps differ by %.3f mm\n", gap * 1000);
    return gap;
}

TEST(frame_rates_agree_within_a_millimetre) {
    const double quarter_turn_a_second = 10 / ORB_PI;
    orb_dynamic_orbit_def defs[] = {at_distance_5(), with_rings(), at_distance_5()};
    defs[2].shape = ORB_BLEND_CYLINDRICAL;
    for (size_t i = 0; i < ORB_COUNT(defs); ++i) {
        defs[i].orbit.pitch = degrees(20);
        assert_at_most(rate_gap(defs[i], 0, 90), 0.001);
        assert_at_most(rate_gap(defs[i], quarter_turn_a_second, 90), 0.001);
        defs[i].recenter = true;
        defs[i].recenter_halflife = 0.2F; // quick enough to keep behind him
        assert_at_most(rate_gap(defs[i], quarter_turn_a_second, 0), 0.001);
    }
}

TEST(yaw_that_runs_turns_ahead_is_followed_the_way_it_went) {
    for (int kind = 0; kind < 8; ++kind) {
        orb_dynamic_orbit_def def = at_distance_5();
        def.halflife = 0.3F;
        def.orbit.pitch = degrees(35);
        def.shape = kind & 1 ? ORB_BLEND_CYLINDRICAL : ORB_BLEND_SPHERICAL;
        const float way = kind & 2 ? -1 : 1;
        orb_dynamic_orbit rig;
        orb_vec3 eye = start(&rig, def);
        if (kind & 4) {
            jump_to_yaw(&rig, way * 15);
        }
        double travelled = 0;
        for (int frame = 0; frame < 480; ++frame) {
            assert_ok(orb_dynamic_orbit_turn(&rig, frame < 60 && !(kind & 4) ? way / 4 : 0, 0));
            const orb_vec3 next = step(&rig, pose_at(0, 0, 0), frame_time);
            const double turn = way * remainder(yaw_of(next) - yaw_of(eye), 2 * ORB_PI_DOUBLE);
            assert_at_least(turn, -1e-6);
            assert_near(orb_vec3_length(next), 5, 1e-3);
            travelled += turn;
            eye = next;
        }
        assert_near(travelled, 15, 1e-4);
    }
}

TEST(the_lowest_middle_and_highest_pitch_stand_on_the_rings) {
    orb_dynamic_orbit_def def = with_rings();
    def.orbit.min_pitch = -0.25F;
    def.orbit.max_pitch = 0.75F;
    def.orbit.distance = 2;
    orb_dynamic_orbit rig;
    for (int i = 0; i < 3; ++i) {
        def.orbit.pitch = -0.25F + 0.5F * (float)i;
        assert_vec3_near(start(&rig, def),
                         vec3(0, 2 * def.rings[i].height, 2 * def.rings[i].radius), 1e-5);
    }
    def.orbit.pitch = 0.249F;
    const orb_vec3 below = start(&rig, def);
    def.orbit.pitch = 0.251F;
    const orb_vec3 above = start(&rig, def);
    assert_vec3_near(orb_vec3_lerp(below, above, 0.5F), vec3(0, 2, 10), 3e-5); // no corner
}

TEST(inheriting_takes_the_angles_and_keeps_the_distance) {
    orb_dynamic_orbit rig;
    start(&rig, at_distance_5());
    assert_ok(orb_dynamic_orbit_inherit(&rig, vec3(-8, 6, 0), vec3(0, 0, 0)));
    assert_vec3_near(step(&rig, pose_at(0, 0, 0), frame_time), vec3(-4, 3, 0), 1e-5);

    start(&rig, with_rings());
    assert_ok(orb_dynamic_orbit_inherit(&rig, vec3(20, 10, 0), vec3(0, 0, 0)));
    const orb_vec3 eye = step(&rig, pose_at(0, 0, 0), frame_time);
    assert_vec3_near(orb_vec3_normalize(eye), orb_vec3_normalize(vec3(2, 1, 0)), 1e-5);
    assert_ok(orb_dynamic_orbit_inherit(&rig, vec3(1, 50, 0), vec3(0, 0, 0)));
    assert_vec3_near(step(&rig, pose_at(0, 0, 0), 0), vec3(3, 4, 0), 1e-5);
    assert_int_equal(orb_dynamic_orbit_inherit(&rig, eye, eye), ORB_ERROR_DEGENERATE);
}

TEST(it_swings_behind_a_target_that_runs_across_after_the_delay) {
    for (int preset = 0; preset < preset_count; ++preset) {
        orb_dynamic_orbit_def def = at_distance_5();
        const orb_axes axes = def.orbit.axes = orb_axes_from_preset((orb_axes_preset)preset);
        def.recenter = true;
        def.halflife = def.target_halflife = 0;
        orb_dynamic_orbit rig;
        start(&rig, def);
        // Twice its distance a second, to the left.
        orb_pose runs = {orb_vec3_scale(axes.right, -9), orb_quat_identity()};
        step(&rig, runs, 0.9F);
        assert_near(orb_dynamic_orbit_yaw(&rig), 0, 0);
        runs.position = orb_vec3_scale(axes.right, -15);
        step(&rig, runs, 0.6F);
        assert_near(orb_dynamic_orbit_yaw(&rig), degrees(45), 1e-5);
        assert_ok(orb_dynamic_orbit_turn(&rig, 0, 1e-9F));
        step(&rig, runs, frame_time);
        runs.position = orb_vec3_scale(axes.right, -25);
        step(&rig, runs, 1);
        assert_near(orb_dynamic_orbit_yaw(&rig), degrees(45), 1e-5);
        // At half of that speed it takes twice as long.
        runs.position = orb_vec3_scale(axes.right, -30);
        step(&rig, runs, 1);
        assert_near(orb_dynamic_orbit_yaw(&rig), degrees(67.5), 1e-5);
        step(&rig, runs, frame_time);
        assert_true(orb_dynamic_orbit_at_rest(&rig));
    }
}

TEST(input_runs_on_its_own_time_while_the_game_is_paused) {
    orb_dynamic_orbit rig;
    start(&rig, at_distance_5());
    jump_to_yaw(&rig, 1);
    assert_ok(orb_dynamic_orbit_set_input_dt(&rig, 0.1F));
    assert_vec3_near(step(&rig, pose_at(9, 0, 0), 0), vec3(5 * sin(0.5), 0, 5 * cos(0.5)), 1e-5);
    assert_near(yaw_of(step(&rig, pose_at(9, 0, 0), 0)), 0.5, 1e-6);
    assert_int_equal(orb_dynamic_orbit_set_input_dt(&rig, -1), ORB_ERROR_OUT_OF_RANGE);
}

TEST(a_dolly_stops_at_its_limit_and_bad_settings_are_refused) {
    orb_dynamic_orbit_def def = at_distance_5();
    def.orbit.max_distance = 7;
    orb_dynamic_orbit rig;
    start(&rig, def);
    assert_ok(orb_dynamic_orbit_dolly(&rig, 10));
    assert_int_equal(orb_dynamic_orbit_dolly(&rig, NAN), ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_dynamic_orbit_turn(&rig, 1, NAN), ORB_ERROR_NOT_FINITE);
    step(&rig, pose_at(0, 0, 0), 0);
    assert_vec3_near(step(&rig, pose_at(0, 0, 0), 5), vec3(0, 0, 7), 0);
    def = with_rings();
    assert_int_equal(orb_dynamic_orbit_set(&rig, &def), ORB_ERROR_FIXED_FIELD);
    def.ring_count = 2;
    assert_int_equal(orb_dynamic_orbit_init(&rig, &def), ORB_ERROR_OUT_OF_RANGE);
}

TEST(inheriting_from_a_place_on_the_rings_lands_there) {
    orb_dynamic_orbit_def def = orb_dynamic_orbit_defaults();
    memcpy(def.rings, (orb_ring[]){{1, 2}, {3, 4.5F}, {5, 3}}, sizeof def.rings);
    def.ring_count = 3;
    for (int i = 0; i < 2 * 179; ++i) {
        def.orbit.distance = i % 2 ? 1 : 3;
        def.orbit.pitch = degrees(i / 2.0 - 89.5);
        orb_dynamic_orbit rig;
        start(&rig, def);
        const orb_vec3 place = step(&rig, pose_at(0, 0, 0), 0);
        assert_ok(orb_dynamic_orbit_set_pitch(&rig, 0));
        assert_ok(orb_dynamic_orbit_inherit(&rig, place, vec3(0, 0, 0)));
        assert_vec3_near(step(&rig, pose_at(0, 0, 0), 0), place, 1e-3);
    }
}

RUN_TESTS(cmocka_unit_test(a_quarter_turn_is_damped_along_the_arc_at_any_rate),
          cmocka_unit_test(frame_rates_agree_within_a_millimetre),
          cmocka_unit_test(yaw_that_runs_turns_ahead_is_followed_the_way_it_went),
          cmocka_unit_test(the_lowest_middle_and_highest_pitch_stand_on_the_rings),
          cmocka_unit_test(inheriting_takes_the_angles_and_keeps_the_distance),
          cmocka_unit_test(it_swings_behind_a_target_that_runs_across_after_the_delay),
          cmocka_unit_test(input_runs_on_its_own_time_while_the_game_is_paused),
          cmocka_unit_test(a_dolly_stops_at_its_limit_and_bad_settings_are_refused),
          cmocka_unit_test(inheriting_from_a_place_on_the_rings_lands_there))
