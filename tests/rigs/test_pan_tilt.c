#include "chase.h"

#include <orbital/pan_tilt.h>

static orb_vec3 facing(const orb_pan_tilt *rig, const orb_axes *axes) {
    return orb_quat_rotate(orb_pan_tilt_rotation(rig), axes->camera_forward);
}

TEST(yaw_turns_left_and_pitch_looks_down_under_every_preset) {
    for (int preset = 0; preset < preset_count; ++preset) {
        orb_pan_tilt_def def = orb_pan_tilt_defaults();
        def.axes = orb_axes_from_preset((orb_axes_preset)preset);
        def.max_pitch = degrees(45);
        orb_pan_tilt rig;
        assert_ok(orb_pan_tilt_init(&rig, &def));
        assert_vec3_near(facing(&rig, &def.axes), def.axes.forward, 1e-6);
        assert_ok(orb_pan_tilt_turn(&rig, degrees(90), 3));
        assert_vec3_near(facing(&rig, &def.axes),
                         orb_vec3_scale(orb_vec3_add(def.axes.right, def.axes.up), -sqrtf(0.5F)),
                         1e-6);
    }
}

TEST(it_inherits_where_a_view_looks_at_the_nearest_turn_even_straight_down) {
    random_state random = {1};
    for (int i = 0; i < 100; ++i) {
        orb_pan_tilt_def def = orb_pan_tilt_defaults();
        def.axes = random_axes(&random);
        def.yaw = 20;
        orb_pan_tilt rig;
        assert_ok(orb_pan_tilt_init(&rig, &def));
        const float yaw = random_between(&random, 17, 23);
        const float pitch = i % 4 ? random_between(&random, -1.4F, 1.4F) : ORB_PI / 2;
        const float roll = i % 4 ? 0.3F : 0;
        assert_ok(
            orb_pan_tilt_inherit(&rig, orb_rotation_from_angles(yaw, pitch, roll, &def.axes)));
        assert_near(orb_pan_tilt_get_def(&rig).yaw, yaw, 1e-5);
        assert_near(orb_pan_tilt_get_def(&rig).pitch, fminf(pitch, def.max_pitch), 1e-5);
    }
}

TEST(bad_input_changes_nothing) {
    orb_pan_tilt_def def = orb_pan_tilt_defaults();
    orb_pan_tilt rig;
    assert_ok(orb_pan_tilt_init(&rig, &def));
    assert_int_equal(orb_pan_tilt_turn(&rig, 1, NAN), ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_pan_tilt_inherit(&rig, (orb_quat){NAN, 0, 0, 1}), ORB_ERROR_NOT_FINITE);
    def.yaw = def.min_yaw = 1;
    assert_int_equal(orb_pan_tilt_set(&rig, &def), ORB_ERROR_FIXED_FIELD);
    def.max_yaw = 0;
    assert_int_equal(orb_pan_tilt_init(&rig, &def), ORB_ERROR_OUT_OF_RANGE);
    assert_rotation_near(orb_pan_tilt_rotation(&rig), orb_quat_identity(), 0);
}

RUN_TESTS(cmocka_unit_test(yaw_turns_left_and_pitch_looks_down_under_every_preset),
          cmocka_unit_test(it_inherits_where_a_view_looks_at_the_nearest_turn_even_straight_down),
          cmocka_unit_test(bad_input_changes_nothing))
