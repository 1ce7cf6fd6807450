#include "cameras.h"

static orb_pose random_orbit_camera(random_state *random, float pitch, float roll,
                                    const orb_axes *axes) {
    const orb_vec3 unit = random_point(random, 1);
    return orbit_camera(unit.x * 180, unit.y * pitch, unit.z * roll, random_between(random, 2, 9),
                        axes);
}

static orb_pose random_pose(random_state *random) {
    const orb_vec3 position = random_point(random, 9);
    return (orb_pose){position, random_rotation(random)};
}

static orb_blend_def random_framing(random_state *random, int shape) {
    return blend_def((orb_blend_shape)shape, ORB_ROTATION_KEEP_FRAMING, random_axes(random));
}

// The largest turn from one frame to the next, ends included.
static float largest_turn(orb_pose a, orb_pose b, const orb_blend_def *def, int frames) {
    orb_quat before = a.rotation;
    float largest = 0;
    for (int i = 1; i <= frames; ++i) {
        const orb_quat now = orb_blend_pose(a, b, origin, (float)i / (float)frames, def).rotation;
        assert_near(now.w, 0, 1.001);
        largest = fmaxf(largest, orb_quat_angle_between(before, now));
        before = now;
    }
    return largest;
}

TEST(by_default_it_faces_the_pivot_from_a_cylinder_about_y) {
    random_state random = {1};
    for (int i = 0; i < 500; ++i) {
        const orb_pose a = random_pose(&random);
        const orb_pose b = random_pose(&random);
        const orb_vec3 pivot = random_point(&random, 3);
        const float t = i % 10 ? random_between(&random, 0, 1) : 0;
        orb_pose expected = {orb_blend_position(a.position, b.position, pivot, t,
                                                ORB_BLEND_CYLINDRICAL, vec3(0, 1, 0))};
        assert_ok(orb_look_rotation(expected.position, pivot, NULL, &expected.rotation));
        assert_pose_near(orb_blend_pose(a, b, pivot, t, NULL), expected, 0, 1e-5);
    }
}

TEST(slerp_and_keep_framing_start_and_end_on_the_cameras) {
    random_state random = {2};
    for (int i = 0; i < 3000; ++i) {
        orb_blend_def def = random_framing(&random, i % 3);
        def.rotation = i % 4 ? def.rotation : ORB_ROTATION_SLERP;
        const orb_pose a = random_pose(&random);
        const orb_pose b = random_pose(&random);
        const orb_pose start = orb_blend_pose(a, b, origin, 0, &def);
        const orb_pose finish = orb_blend_pose(a, b, origin, 1, &def);
        assert_same_bits(start, a);
        assert_same_bits(finish, b);
        assert_rotation_near(orb_blend_pose(a, b, origin, 1e-6F, &def).rotation, a.rotation, 1e-3);
        assert_rotation_near(orb_blend_pose(a, b, origin, 1 - 1e-6F, &def).rotation, b.rotation,
                             1e-3);
    }
}

TEST(slerp_takes_the_short_way_and_q_to_minus_q_is_no_turn) {
    random_state random = {3};
    const orb_blend_def def = blend_def(ORB_BLEND_SPHERICAL, ORB_ROTATION_SLERP, orb_axes_gltf());
    for (int i = 0; i < 500; ++i) {
        const orb_pose a = random_pose(&random);
        orb_pose b = random_pose(&random);
        assert_rotation_near(orb_blend_pose(a, b, origin, 0.3F, &def).rotation,
                             orb_quat_slerp(a.rotation, b.rotation, 0.3F), 1e-6);
        b.rotation = (orb_quat){-a.rotation.x, -a.rotation.y, -a.rotation.z, -a.rotation.w};
        assert_rotation_near(orb_blend_pose(a, b, origin, 0.3F, &def).rotation, a.rotation, 1e-6);
        const orb_blend_def framing = random_framing(&random, i % 3);
        b.position = a.position;
        assert_rotation_near(orb_blend_pose(a, b, origin, 0.3F, &framing).rotation, a.rotation,
                             1e-4);
    }
}

TEST(cameras_that_face_the_pivot_keep_it_in_the_centre) {
    random_state random = {4};
    const double steep[] = {90, -90, 89.999, 89.99, 89.94, -89};
    for (int i = 0; i < 18000; ++i) {
        const orb_blend_def def = random_framing(&random, i % 3);
        const float roll = i % 2 ? 180 : 0;
        orb_pose a = random_orbit_camera(&random, 90, roll, &def.axes);
        const orb_pose b = random_orbit_camera(&random, 90, roll, &def.axes);
        if (i % 5 == 0) {
            a = orbit_camera(i, steep[random_below(&random, 6)],
                             random_between(&random, -roll, roll), 5, &def.axes);
        }
        const orb_pose pose = orb_blend_pose(a, b, origin, random_between(&random, 0, 1), &def);
        assert_vec3_near(origin_seen_by(pose), def.axes.camera_forward, 2e-5);
    }
}

TEST(level_cameras_stay_level_on_a_cylinder_wherever_they_look) {
    random_state random = {5};
    for (int i = 0; i < 2000; ++i) {
        const orb_blend_def def = random_framing(&random, ORB_BLEND_CYLINDRICAL);
        orb_pose a = random_orbit_camera(&random, 90, 0, &def.axes);
        orb_pose b = random_orbit_camera(&random, 90, 0, &def.axes);
        a.position = random_point(&random, 9);
        b.position = random_point(&random, 9);
        assert_near(
            bank_of(orb_blend_pose(a, b, origin, random_between(&random, 0, 1), &def), &def.axes),
            0, 2e-5);
        if (i % 10 == 0) {
            assert_at_most(largest_turn(a, b, &def, 120), degrees(10));
        }
    }
}

TEST(the_pivot_glides_from_its_place_in_one_picture_to_the_other) {
    random_state random = {6};
    for (int i = 0; i < 3000; ++i) {
        const orb_blend_def def = random_framing(&random, i % 3);
        orb_pose ends[2];
        for (int end = 0; end < 2; ++end) {
            ends[end] = random_orbit_camera(&random, 50, 30, &def.axes);
            const orb_quat aside = orb_quat_from_axis_angle(random_direction(&random), degrees(20));
            ends[end].rotation = orb_quat_mul(ends[end].rotation, aside);
        }
        const float t = random_between(&random, 0, 1);
        assert_vec3_near(origin_seen_by(orb_blend_pose(ends[0], ends[1], origin, t, &def)),
                         orb_blend_position(origin_seen_by(ends[0]), origin_seen_by(ends[1]),
                                            origin, t, ORB_BLEND_SPHERICAL, origin),
                         2e-5);
    }
}

TEST(an_arc_over_the_pole_turns_smoothly_toward_growing_yaw) {
    random_state random = {7};
    for (int i = 0; i < 40; ++i) {
        const orb_blend_def def = random_framing(&random, ORB_BLEND_SPHERICAL);
        const double pole = i % 2 ? 90 : -90;
        const orb_pose a = orbit_camera(i, pole * 4 / 9, 0, 5, &def.axes);
        const orb_pose b = orbit_camera(i + 180, pole * 4 / 9, 0, 5, &def.axes);
        assert_pose_near(orb_blend_pose(a, b, origin, 0.5F, &def),
                         orbit_camera(i + 90, pole, 0, 5, &def.axes), 1e-5, 1e-5);
        assert_at_most(largest_turn(a, b, &def, 120), degrees(2));
    }
}

TEST(a_tie_goes_toward_growing_yaw_under_every_preset) {
    for (int i = 0; i < preset_count * 12; ++i) {
        const orb_axes axes = orb_axes_from_preset((orb_axes_preset)(i / 12));
        orb_blend_def def = blend_def(i % 2 ? ORB_BLEND_SPHERICAL : ORB_BLEND_CYLINDRICAL,
                                      (orb_rotation_mode)(i % 3), axes);
        def.axis = i % 12 < 6 ? origin : axes.up;
        assert_pose_near(orb_blend_pose(orbit_camera(-90, 0, 0, 5, &axes),
                                        orbit_camera(90, 0, 0, 5, &axes), origin, 0.5F, &def),
                         orbit_camera(0, 0, 0, 5, &axes), 1e-5, 1e-5);
    }
}

// Right angles make ties of every kind: of side, of pole, of heading and of roll.
static orb_pose square_camera(random_state *random, const orb_axes *axes) {
    const orb_vec3 places[] = {{5, 0, 0}, {-5, 0, 0}, {0, 5, 0}, {0, -5, 0}, {0, 0, 5}, {0, 3, -4}};
    const float yaw = (float)random_below(random, 4) * 90;
    const float pitch = (float)random_below(random, 3) * 90 - 90;
    const float roll = (float)random_below(random, 4) * 90;
    return (orb_pose){places[random_below(random, 6)],
                      orbit_camera(yaw, pitch, roll, 5, axes).rotation};
}

TEST(every_preset_gives_the_same_picture) {
    random_state random = {8};
    const orb_axes gltf = orb_axes_gltf();
    for (int i = 0; i < 18000; ++i) {
        orb_blend_def def =
            blend_def((orb_blend_shape)(i % 3), (orb_rotation_mode)(i / 3 % 3), gltf);
        const orb_pose a = i % 2 ? square_camera(&random, &gltf) : random_pose(&random);
        const orb_pose b = i % 2 ? square_camera(&random, &gltf) : random_pose(&random);
        const orb_pose expected = orb_blend_pose(a, b, origin, 0.3F, &def);
        def.axes = orb_axes_from_preset((orb_axes_preset)random_below(&random, preset_count));
        const orb_pose pose =
            orb_blend_pose(orb_axes_convert_pose(a, &gltf, &def.axes),
                           orb_axes_convert_pose(b, &gltf, &def.axes), origin, 0.3F, &def);
        assert_pose_near(orb_axes_convert_pose(pose, &def.axes, &gltf), expected, 1e-3, 1e-3);
    }
}

TEST(with_no_direction_to_the_pivot_every_mode_gives_the_slerp) {
    random_state random = {9};
    for (int i = 0; i < 9; ++i) {
        const orb_blend_def def =
            blend_def((orb_blend_shape)(i % 3), (orb_rotation_mode)(i / 3), orb_axes_gltf());
        const orb_pose a = {origin, random_rotation(&random)};
        const orb_pose b = {origin, random_rotation(&random)};
        assert_rotation_near(orb_blend_pose(a, b, origin, 0.4F, &def).rotation,
                             orb_quat_slerp(a.rotation, b.rotation, 0.4F), 1e-6);
    }
}

TEST(straight_above_the_pivot_the_slerps_heading_decides) {
    const orb_axes axes = orb_axes_unreal();
    const orb_blend_def def = blend_def(ORB_BLEND_LINEAR, ORB_ROTATION_LOOK_AT_PIVOT, axes);
    const orb_pose a = {{0, 0, 4}, orbit_camera(20, 0, 0, 1, &axes).rotation};
    const orb_pose b = {{0, 0, 6}, orbit_camera(80, 0, 0, 1, &axes).rotation};
    assert_pose_near(orb_blend_pose(a, b, origin, 0.5F, &def), orbit_camera(50, 90, 0, 5, &axes),
                     1e-5, 1e-5);
}

TEST(the_rotation_is_the_same_from_tiny_scenes_to_vast_ones) {
    random_state random = {10};
    for (int i = 0; i < 3600; ++i) {
        const orb_blend_def def = blend_def((orb_blend_shape)(i % 3),
                                            (orb_rotation_mode)(i / 3 % 3), random_axes(&random));
        orb_pose a = random_pose(&random);
        orb_pose b = random_pose(&random);
        const orb_quat expected = orb_blend_pose(a, b, origin, 0.3F, &def).rotation;
        const float scale = i % 2 ? 0x1p-48F : 0x1p47F;
        a.position = orb_vec3_scale(a.position, scale);
        b.position = orb_vec3_scale(b.position, scale);
        assert_rotation_near(orb_blend_pose(a, b, origin, 0.3F, &def).rotation, expected, 1e-6);
    }
}

static orb_vec3 to_four_decimals(orb_vec3 v) {
    return vec3(round(v.x * 1e4) / 1e4, round(v.y * 1e4) / 1e4, round(v.z * 1e4) / 1e4);
}

TEST(axes_typed_with_four_decimals_give_a_unit_rotation) {
    random_state random = {11};
    for (int i = 0; i < 900; ++i) {
        const orb_axes exact = random_axes(&random);
        const orb_vec3 up = to_four_decimals(exact.up);
        const orb_vec3 forward = to_four_decimals(exact.forward);
        const orb_axes typed = {to_four_decimals(exact.right), up, forward, up, forward};
        const orb_blend_def def =
            blend_def((orb_blend_shape)(i % 3), (orb_rotation_mode)(i / 3 % 3), typed);
        const orb_pose a = random_orbit_camera(&random, 50, 0, &typed);
        const orb_pose pose =
            orb_blend_pose(a, random_orbit_camera(&random, 50, 0, &typed), origin, 0.3F, &def);
        const orb_quat q = pose.rotation;
        assert_near(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w, 1, 1e-6);
        if (def.rotation != ORB_ROTATION_SLERP) {
            assert_vec3_near(origin_seen_by(pose), forward, 5e-4);
        }
    }
}

TEST(a_nan_at_one_end_leaves_the_other_end_facing_the_pivot) {
    const orb_axes axes = orb_axes_gltf();
    const orb_pose good = orbit_camera(30, 20, 0, 5, &axes);
    const orb_pose bad = {{NAN, 0, 0}, {NAN, 0, 0, 1}};
    for (int i = 0; i < 9; ++i) {
        const orb_blend_def def =
            blend_def((orb_blend_shape)(i % 3), (orb_rotation_mode)(i / 3), axes);
        assert_pose_near(orb_blend_pose(good, bad, origin, 0, &def), good, 0, 1e-6);
        assert_pose_near(orb_blend_pose(bad, good, origin, 1, &def), good, 0, 1e-6);
    }
}

TEST(a_transform_also_blends_its_scale) {
    const orb_transform a = {{0, 0, 4}, {0, 0, 0, 1}, {1, 2, 3}};
    const orb_transform b = {{0, 0, -4}, {0, 1, 0, 0}, {3, 2, 1}};
    const orb_axes axes = orb_axes_gltf();
    const orb_transform blended = orb_blend_transform(a, b, origin, 0.25F, NULL);
    assert_pose_near(blended, orbit_camera(45, 0, 0, 4, &axes), 1e-5, 1e-5);
    assert_vec3_near(blended.scale, vec3(1.5, 2, 2.5), 0);
}

RUN_TESTS(cmocka_unit_test(by_default_it_faces_the_pivot_from_a_cylinder_about_y),
          cmocka_unit_test(slerp_and_keep_framing_start_and_end_on_the_cameras),
          cmocka_unit_test(slerp_takes_the_short_way_and_q_to_minus_q_is_no_turn),
          cmocka_unit_test(cameras_that_face_the_pivot_keep_it_in_the_centre),
          cmocka_unit_test(level_cameras_stay_level_on_a_cylinder_wherever_they_look),
          cmocka_unit_test(the_pivot_glides_from_its_place_in_one_picture_to_the_other),
          cmocka_unit_test(an_arc_over_the_pole_turns_smoothly_toward_growing_yaw),
          cmocka_unit_test(a_tie_goes_toward_growing_yaw_under_every_preset),
          cmocka_unit_test(every_preset_gives_the_same_picture),
          cmocka_unit_test(with_no_direction_to_the_pivot_every_mode_gives_the_slerp),
          cmocka_unit_test(straight_above_the_pivot_the_slerps_heading_decides),
          cmocka_unit_test(the_rotation_is_the_same_from_tiny_scenes_to_vast_ones),
          cmocka_unit_test(axes_typed_with_four_decimals_give_a_unit_rotation),
          cmocka_unit_test(a_nan_at_one_end_leaves_the_other_end_facing_the_pivot),
          cmocka_unit_test(a_transform_also_blends_its_scale))
