#include "math/axes.h"
#include "support/check.h"

TEST(presets_pass_and_bent_axes_do_not) {
    for (int preset = 0; preset < preset_count; ++preset) {
        orb_axes axes = orb_axes_from_preset((orb_axes_preset)preset);
        assert_ok(orb_axes_check(&axes));
        const bool left_handed = preset == ORB_AXES_UNITY || preset == ORB_AXES_UNREAL;
        assert_near(orb_axes_handedness(&axes), left_handed ? -1 : 1, 0);
        axes.camera_up = axes.camera_forward;
        assert_int_equal(orb_axes_check(&axes), ORB_ERROR_DEGENERATE);
        axes.up.x = NAN;
        assert_int_equal(orb_axes_check(&axes), ORB_ERROR_NOT_FINITE);
    }
}

TEST(a_look_faces_its_target_and_is_level) {
    random_state random = {1};
    for (int i = 0; i < 5000; ++i) {
        const orb_axes axes = random_axes(&random);
        const orb_vec3 nudge = random_point(&random, exp2f(random_between(&random, -30, 8)));
        const orb_vec3 target = vec3_add_scaled(nudge, axes.up, i % 2 ? 1 : -1);
        orb_quat look;
        assert_ok(orb_look_rotation(vec3(0, 0, 0), target, &axes, &look));
        assert_vec3_near(orb_quat_rotate(look, axes.camera_forward), orb_vec3_normalize(target),
                         3e-6);
        assert_near(vec3_dot(orb_quat_rotate(look, orb_axes_camera_right(&axes)), axes.up), 0,
                    3e-6);
        assert_at_least(vec3_dot(orb_quat_rotate(look, axes.camera_up), axes.up), -3e-6);
    }
}

TEST(looking_straight_down_has_the_heading_of_yaw_zero) {
    for (int preset = 0; preset < preset_count; ++preset) {
        const orb_axes axes = orb_axes_from_preset((orb_axes_preset)preset);
        orb_quat look;
        assert_ok(orb_look_rotation(axes.up, vec3(0, 0, 0), &axes, &look));
        assert_rotation_near(look, orb_rotation_from_angles(0, degrees(90), 0, &axes), 1e-6);
    }
}

TEST(a_refused_look_leaves_the_rotation) {
    const orb_quat before = {0, 1, 0, 0};
    orb_quat look = before;
    const orb_axes zeros = {0};
    const orb_vec3 eye = {1, 2, 3};
    assert_int_equal(orb_look_rotation(eye, eye, NULL, &look), ORB_ERROR_DEGENERATE);
    assert_int_equal(orb_look_rotation(eye, vec3(NAN, 0, 0), NULL, &look), ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_look_rotation(eye, vec3(0, 0, 0), &zeros, &look), ORB_ERROR_DEGENERATE);
    assert_same_bits(look, before);
}

TEST(angles_face_as_an_orbit_camera_does) {
    // At yaw 90 and pitch 30 the camera stands toward +X and above.
    const orb_quat q = orb_rotation_from_angles(degrees(90), degrees(30), 0, NULL);
    assert_vec3_near(orb_quat_rotate(q, vec3(0, 0, -1)), vec3(-sqrt(0.75), -0.5, 0), 1e-6);
    const orb_quat rolled = orb_rotation_from_angles(0, 0, degrees(90), NULL);
    assert_vec3_near(orb_quat_rotate(rolled, vec3(0, 1, 0)), vec3(-1, 0, 0), 1e-6);
}

TEST(the_same_angles_give_the_same_picture_under_any_axes) {
    random_state random = {2};
    const orb_axes gltf = orb_axes_gltf();
    for (int i = 0; i < 1000; ++i) {
        const orb_axes axes = random_axes(&random);
        const orb_vec3 angles = random_point(&random, 3);
        const orb_pose pose = {vec3_add_scaled(axes.right, axes.forward, 2),
                               orb_rotation_from_angles(angles.x, angles.y, angles.z, &axes)};
        const orb_pose converted = orb_axes_convert_pose(pose, &axes, &gltf);
        assert_vec3_near(converted.position, vec3(1, 0, -2), 3e-6);
        assert_rotation_near(converted.rotation,
                             orb_rotation_from_angles(angles.x, angles.y, angles.z, NULL), 5e-6);
    }
}

TEST(a_rotations_yaw_is_the_one_it_was_made_with) {
    random_state random = {3};
    for (int i = 0; i < 1000; ++i) {
        const orb_axes axes = random_axes(&random);
        const orb_vec3 angles = random_point(&random, 1.5F);
        const bool vertical = i % 10 == 0;
        const float pitch = vertical ? copysignf(ORB_PI / 2, angles.y) : angles.y;
        const orb_quat q =
            orb_rotation_from_angles(2 * angles.x, pitch, vertical ? 0 : angles.z, &axes);
        assert_near(orb_rotation_yaw(q, &axes), 2 * angles.x, 2e-5);
    }
}

RUN_TESTS(cmocka_unit_test(presets_pass_and_bent_axes_do_not),
          cmocka_unit_test(a_look_faces_its_target_and_is_level),
          cmocka_unit_test(looking_straight_down_has_the_heading_of_yaw_zero),
          cmocka_unit_test(a_refused_look_leaves_the_rotation),
          cmocka_unit_test(angles_face_as_an_orbit_camera_does),
          cmocka_unit_test(the_same_angles_give_the_same_picture_under_any_axes),
          cmocka_unit_test(a_rotations_yaw_is_the_one_it_was_made_with))
