#include "rigs/orbit.h"

#include "support/check.h"

static const orb_vec3 origin = {0, 0, 0};

static orb_orbit orbit_of(orb_orbit_def def) {
    orb_orbit rig;
    assert_ok(orb_orbit_init(&rig, &def));
    return rig;
}

static orb_vec3 placed(const orb_orbit *rig, orb_vec3 target) {
    orb_vec3 position = origin;
    assert_ok(orb_orbit_place(rig, target, &position));
    return position;
}

static orb_vec3 at_yaw(double yaw) { return vec3(sin(yaw), 0, cos(yaw)); }

TEST(yaw_starts_on_the_z_side_and_grows_toward_x) {
    orb_orbit rig = orbit_of(orb_orbit_defaults());
    assert_ok(orb_orbit_set_distance(&rig, 4));
    assert_vec3_near(placed(&rig, vec3(0, 1, 0)), vec3(0, 1, 4), 0);
    assert_ok(orb_orbit_set_yaw(&rig, degrees(90)));
    assert_vec3_near(placed(&rig, vec3(0, 1, 0)), vec3(4, 1, 0), 1e-6);
}

TEST(any_axes_give_the_same_place_and_read_it_back) {
    random_state random = {1};
    const orb_axes gltf = orb_axes_gltf();
    for (int i = 0; i < 500; ++i) {
        orb_orbit_def def = orb_orbit_defaults();
        def.axes = random_axes(&random);
        def.yaw = random_between(&random, -20, 20);
        def.pitch = random_between(&random, -1.4F, 1.4F);
        def.distance = 3;
        orb_orbit rig = orbit_of(def);
        const orb_vec3 eye = placed(&rig, origin);
        orb_vec3 expected = orb_vec3_scale(at_yaw(def.yaw), 3 * cosf(def.pitch));
        expected.y = 3 * sinf(def.pitch);
        assert_vec3_near(orb_axes_convert_point(eye, &def.axes, &gltf), expected, 1e-5);

        assert_ok(orb_orbit_turn(&rig, random_between(&random, -3, 3), 0.1F));
        assert_ok(orb_orbit_dolly(&rig, 2));
        assert_ok(orb_orbit_set_from(&rig, eye, origin));
        assert_near(orb_orbit_yaw(&rig), def.yaw, 1e-5);
        assert_near(orb_orbit_pitch(&rig), def.pitch, 1e-5);
        assert_near(orb_orbit_distance(&rig), 3, 1e-5);
    }
}

TEST(each_clamped_pitch_is_one_hit_but_not_in_init) {
    orb_orbit_def def = orb_orbit_defaults();
    def.pitch = -7;
    orb_orbit rig = orbit_of(def);
    assert_near(orb_orbit_pitch(&rig), def.min_pitch, 0);
    assert_ok(orb_orbit_set_pitch(&rig, 10));
    assert_near(orb_orbit_pitch(&rig), def.max_pitch, 0);
    assert_ok(orb_orbit_set_pitch(&rig, -10));
    assert_near(orb_orbit_pitch(&rig), def.min_pitch, 0);
    assert_ok(orb_orbit_set_pitch(&rig, 0.25F));
    assert_near(orb_orbit_pitch(&rig), 0.25, 0);
    assert_int_equal(orb_orbit_pitch_limit_hits(&rig), 2);
    assert_ok(orb_orbit_steer(&rig, &def));
    assert_int_equal(orb_orbit_pitch_limit_hits(&rig), 2);
    assert_ok(orb_orbit_set(&rig, &def));
    assert_int_equal(orb_orbit_pitch_limit_hits(&rig), 3);
}

TEST(yaw_is_never_wrapped_and_stays_smooth_after_a_week) {
    orb_orbit rig = orbit_of(orb_orbit_defaults());
    for (int i = 0; i < 8; ++i) {
        assert_ok(orb_orbit_turn(&rig, 1, 0));
    }
    assert_near(orb_orbit_yaw(&rig), 8, 0);
    const double week = 7 * 24 * 3600;
    assert_ok(orb_orbit_set_yaw(&rig, week));
    assert_ok(orb_orbit_turn(&rig, 0.001F, 0));
    assert_vec3_near(placed(&rig, origin), at_yaw(week + 0.001), 2e-7);
}

TEST(pushing_against_the_pitch_limit_moves_neither_yaw_nor_heading) {
    orb_orbit_def def = orb_orbit_defaults();
    def.yaw = 0.7;
    def.pitch = def.max_pitch;
    orb_orbit rig = orbit_of(def);
    for (int i = 0; i < 1000; ++i) {
        assert_ok(orb_orbit_turn(&rig, 0, 0.05F));
        orb_quat rotation = {0};
        assert_ok(orb_look_rotation(placed(&rig, origin), origin, NULL, &rotation));
        assert_rotation_near(rotation, orb_rotation_from_angles(0.7, def.pitch, 0, NULL), 1e-6);
    }
    assert_near(orb_orbit_yaw(&rig), 0.7, 0);
    assert_int_equal(orb_orbit_pitch_limit_hits(&rig), 1000);
}

TEST(a_wheel_spun_to_the_stop_rests_on_it) {
    orb_orbit_def def = orb_orbit_defaults();
    def.min_distance = 0.3F;
    def.max_distance = 7.7F;
    orb_orbit rig = orbit_of(def);
    assert_ok(orb_orbit_dolly(&rig, -100));
    assert_near(orb_orbit_distance(&rig), def.min_distance, 0);
    assert_ok(orb_orbit_dolly(&rig, 100));
    assert_ok(orb_orbit_dolly(&rig, -1));
    assert_near(orb_orbit_distance(&rig), def.max_distance - 1, 0);
}

TEST(set_from_takes_a_turn_that_the_limits_allow) {
    orb_orbit_def def = orb_orbit_defaults();
    def.min_yaw = 0;
    def.max_yaw = 5;
    orb_orbit rig = orbit_of(def);
    assert_ok(orb_orbit_set_from(&rig, at_yaw(4.5), origin));
    assert_near(orb_orbit_yaw(&rig), 4.5, 1e-6);
    assert_ok(orb_orbit_set_from(&rig, vec3(0, 2, 0), origin));
    assert_near(orb_orbit_yaw(&rig), 4.5, 1e-6);
    assert_int_equal(orb_orbit_pitch_limit_hits(&rig), 1);
    assert_ok(orb_orbit_set_from(&rig, at_yaw(5.2), origin));
    assert_near(orb_orbit_yaw(&rig), 5, 0);
    assert_ok(orb_orbit_set_from(&rig, at_yaw(6.2), origin));
    assert_near(orb_orbit_yaw(&rig), 0, 0);
}

TEST(the_opposite_side_is_toward_growing_yaw_in_every_preset) {
    for (int preset = 0; preset < preset_count; ++preset) {
        orb_orbit_def def = orb_orbit_defaults();
        def.axes = orb_axes_from_preset((orb_axes_preset)preset);
        orb_orbit rig = orbit_of(def);
        assert_ok(orb_orbit_set_from(&rig, def.axes.forward, origin));
        assert_near(orb_orbit_yaw(&rig), ORB_PI, 1e-6);
    }
}

TEST(init_names_the_field_that_it_refuses) {
    const struct {
        const char *field;
        float value;
    } cases[] = {{"distance", 0},    {"min_distance", 0},   {"pitch", INFINITY},   {"min_pitch", 2},
                 {"max_pitch", NAN}, {"min_yaw", INFINITY}, {"max_yaw", -INFINITY}};
    for (size_t i = 0; i < ORB_COUNT(cases); ++i) {
        orb_orbit_def def = orb_orbit_defaults();
        *(float *)orb_field_at(orb_table_find(orb_orbit_table(), cases[i].field), &def, 0) =
            cases[i].value;
        orb_orbit rig;
        orb_fault fault = {0};
        assert_int_not_equal(orb_orbit_init(&rig, &def), ORB_OK);
        assert_int_not_equal(orb_table_check(orb_orbit_table(), &def, &fault), ORB_OK);
        assert_string_equal(fault.field, cases[i].field);
    }
}

TEST(a_refusal_changes_nothing) {
    orb_orbit_def def = orb_orbit_defaults();
    def.distance = 3e38F;
    orb_orbit rig = orbit_of(def);
    orb_orbit before;
    memcpy(&before, &rig, sizeof rig);
    orb_vec3 position = origin;
    assert_int_equal(orb_orbit_turn(&rig, 1, NAN), ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_orbit_turn(&rig, INFINITY, 1), ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_orbit_dolly(&rig, 3e38F), ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_orbit_set_yaw(&rig, NAN), ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_orbit_set_pitch(&rig, INFINITY), ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_orbit_set_from(&rig, origin, origin), ORB_ERROR_DEGENERATE);
    assert_int_equal(orb_orbit_set_from(&rig, vec3(NAN, 0, 0), origin), ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_orbit_place(&rig, vec3(0, 0, 3e38), &position), ORB_ERROR_NOT_FINITE);
    def.yaw = 1;
    def.max_yaw = 2;
    assert_int_equal(orb_orbit_set(&rig, &def), ORB_ERROR_FIXED_FIELD);
    assert_same_bits(rig, before);
    assert_vec3_near(position, origin, 0);
}

TEST(a_saved_state_outside_the_limits_is_refused) {
    orb_orbit rig = orbit_of(orb_orbit_defaults());
    assert_ok(orb_table_check(orb_orbit_state_table(), &rig, NULL));
    rig.def.distance = -1;
    assert_int_equal(orb_table_check(orb_orbit_state_table(), &rig, NULL), ORB_ERROR_OUT_OF_RANGE);
}

RUN_TESTS(cmocka_unit_test(yaw_starts_on_the_z_side_and_grows_toward_x),
          cmocka_unit_test(any_axes_give_the_same_place_and_read_it_back),
          cmocka_unit_test(each_clamped_pitch_is_one_hit_but_not_in_init),
          cmocka_unit_test(yaw_is_never_wrapped_and_stays_smooth_after_a_week),
          cmocka_unit_test(pushing_against_the_pitch_limit_moves_neither_yaw_nor_heading),
          cmocka_unit_test(a_wheel_spun_to_the_stop_rests_on_it),
          cmocka_unit_test(set_from_takes_a_turn_that_the_limits_allow),
          cmocka_unit_test(the_opposite_side_is_toward_growing_yaw_in_every_preset),
          cmocka_unit_test(init_names_the_field_that_it_refuses),
          cmocka_unit_test(a_refusal_changes_nothing),
          cmocka_unit_test(a_saved_state_outside_the_limits_is_refused))
