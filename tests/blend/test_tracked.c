#include "cameras.h"

#include "blend/tracked.h"

// The six pairs of an arc and a rotation mode, under random axes.
static orb_blend_def each_def(random_state *random, int i) {
    return blend_def(i % 2 ? ORB_BLEND_SPHERICAL : ORB_BLEND_CYLINDRICAL,
                     (orb_rotation_mode)(i % 3), random_axes(random));
}

TEST(it_sets_out_as_the_plain_blend_does_and_stays_while_the_ends_do) {
    random_state random = {1};
    for (int i = 0; i < 3000; ++i) {
        orb_blend_def def = each_def(&random, i);
        def.shape = i % 7 ? def.shape : ORB_BLEND_LINEAR;
        const orb_vec3 unit = random_point(&random, 1);
        const double pitch = i % 5 == 0 ? 90 : unit.x * 80;
        const orb_pose a = orbit_camera(i, pitch, 0, 5, &def.axes);
        const orb_pose others[] = {a, orbit_camera(i + 180, -pitch, 0, 3, &def.axes),
                                   orbit_camera(unit.y * 180, unit.z * 80, i, 3, &def.axes)};
        const orb_pose b = others[random_below(&random, 3)];
        orb_tracked_blend memory = {0};
        for (int step = 0; step <= 3; ++step) {
            const float t = (float)step / 3;
            const orb_pose pose = orb_tracked_blend_pose(&memory, a, b, origin, t, &def);
            assert_pose_near(pose, orb_blend_pose(a, b, origin, t, &def), 1e-4, 1e-4);
        }
    }
}

TEST(level_ends_wind_on_through_half_a_turn_and_beyond) {
    random_state random = {2};
    for (int i = 0; i < 24; ++i) {
        const orb_blend_def def = each_def(&random, i);
        const double way = i < 12 ? 1 : -1;
        const int last = def.rotation == ORB_ROTATION_SLERP ? 350 : 600;
        orb_tracked_blend memory = {0};
        for (int apart = -20; apart <= last; apart += 2) {
            const orb_pose pose = orb_tracked_blend_pose(
                &memory, orbit_camera(apart * 0.1, 0, 0, 5, &def.axes),
                orbit_camera(apart * (0.1 + way), 0, 0, 5, &def.axes), origin, 0.4F, &def);
            assert_pose_near(pose, orbit_camera(apart * (0.1 + 0.4 * way), 0, 0, 5, &def.axes),
                             1e-3, 1e-3);
        }
    }
}

// See the next test.
static float most_turn(const orb_blend_def *def) {
    return degrees(
        def->shape == ORB_BLEND_SPHERICAL && def->rotation == ORB_ROTATION_KEEP_FRAMING ? 6.8 : 6);
}

// A sphere stays level up to 60 degrees of elevation, where a level camera turns twice as fast as
// it travels. So between ends that are 3 degrees a frame apart, and drift by half a degree as those
// below do on average, no blend can keep to 6.
TEST(a_level_camera_high_on_a_sphere_turns_by_more_than_6_degrees_a_frame) {
    const orb_blend_def def =
        blend_def(ORB_BLEND_SPHERICAL, ORB_ROTATION_KEEP_FRAMING, orb_axes_gltf());
    orb_tracked_blend memory = {0};
    orb_pose poses[2];
    for (int i = 0; i < 2; ++i) {
        poses[i] = orb_tracked_blend_pose(&memory, orbit_camera(0.5 * i, 1, 0, 5, &def.axes),
                                          orbit_camera(0.5 * i + 178.8, 1, 0, 5, &def.axes), origin,
                                          (29.5F + (float)i) / 60, &def);
        assert_near(bank_of(poses[i], &def.axes), 0, 1e-4);
    }
    // The path peaks where tan(elevation) is tan(1) / cos(89.4), and is 177.67 degrees long.
    const double peak = atan(tan(degrees(1)) / cos(degrees(89.4)));
    const double turn = orb_quat_angle_between(poses[0].rotation, poses[1].rotation);
    assert_near(turn, degrees(177.67 / 60) / cos(peak) + degrees(0.5), degrees(0.02));
    assert_at_least(turn, degrees(6.2));
}

// The great circle swings from one side to the other as such ends pass each other.
TEST(ends_that_pass_near_opposite_make_no_jump) {
    random_state random = {3};
    const double pitches[] = {0, 1e-4, 0.01, 0.3, 2, 10, 40};
    for (int i = 0; i < 6 * 7 * 2; ++i) {
        const orb_blend_def def = each_def(&random, i);
        const double pitch = pitches[i % 7];
        const double drift = i < 42 ? 1 : 30;
        orb_tracked_blend memory = {0};
        const orb_pose a = orbit_camera(0, pitch, 0, 5, &def.axes);
        orb_pose before = a;
        for (int frame = 0; frame <= 60; ++frame) {
            const orb_pose b =
                orbit_camera(180 + drift * (frame / 30.0 - 1), pitch, 0, 5, &def.axes);
            const orb_pose pose =
                orb_tracked_blend_pose(&memory, a, b, origin, (float)frame / 60, &def);
            assert_at_most(distance_between(pose.position, before.position), 0.5);
            assert_near(orb_vec3_length(pose.position), 5, 1e-5);
            // Facing the pivot and staying level, a camera must flip as it crosses the pole.
            if (def.rotation != ORB_ROTATION_LOOK_AT_PIVOT || def.shape == ORB_BLEND_CYLINDRICAL) {
                assert_rotation_near(pose.rotation, before.rotation, most_turn(&def));
            }
            if (def.rotation != ORB_ROTATION_SLERP) {
                assert_vec3_near(origin_seen_by(pose), def.axes.camera_forward, 1e-5);
            }
            if (def.rotation == ORB_ROTATION_KEEP_FRAMING && def.shape == ORB_BLEND_CYLINDRICAL) {
                assert_near(bank_of(pose, &def.axes), 0, 1e-5);
            }
            before = pose;
        }
    }
}

TEST(wandering_ends_move_the_pose_no_faster_than_a_few_times_their_own_rate) {
    random_state random = {4};
    for (int i = 0; i < 120; ++i) {
        orb_blend_def def = each_def(&random, i);
        def.rotation = ORB_ROTATION_KEEP_FRAMING;
        const orb_vec3 rate = random_point(&random, 1);
        orb_tracked_blend memory = {0};
        orb_pose before = {0};
        for (int frame = 0; frame < 300; ++frame) {
            const orb_pose a =
                orbit_camera(frame * 0.2, 30 * sin(frame * 0.02 * rate.y), 0, 5, &def.axes);
            const orb_pose b = orbit_camera(i * 3 + rate.x * (double)frame,
                                            30 * sin(frame * 0.02 * rate.z), 0, 5, &def.axes);
            const orb_pose pose = orb_tracked_blend_pose(&memory, a, b, origin, 0.6F, &def);
            if (frame > 0) {
                assert_pose_near(pose, before, 5 * degrees(5), most_turn(&def));
            }
            before = pose;
        }
    }
}

static orb_vec3 after_a_near_miss(double pitch, int fps) {
    const orb_blend_def def = blend_def(ORB_BLEND_SPHERICAL, ORB_ROTATION_SLERP, orb_axes_gltf());
    const orb_pose a = orbit_camera(0, pitch, 0, 5, &def.axes);
    orb_tracked_blend memory = {0};
    orb_pose pose = a;
    for (int frame = 0; frame <= fps; ++frame) {
        const orb_pose b = orbit_camera(150 + 45.0 * frame / fps, pitch, 0, 5, &def.axes);
        pose = orb_tracked_blend_pose(&memory, a, b, origin, 0.5F, &def);
    }
    return pose.position;
}

TEST(a_lagging_plane_hardly_depends_on_the_frame_rate) {
    for (int tenths = 0; tenths < 100; tenths += 3) {
        assert_vec3_near(after_a_near_miss(tenths * 0.1, 30), after_a_near_miss(tenths * 0.1, 240),
                         0.03);
    }
}

TEST(any_finite_memory_is_safe_and_bad_ends_leave_it_alone) {
    random_state random = {6};
    const float values[] = {0, 0, 0, 1, -0.3F, 7, 1e-40F, 1e5F, FLT_MAX, -FLT_MAX};
    const orb_table *table = orb_tracked_blend_table();
    for (int i = 0; i < 6000; ++i) {
        const orb_blend_def def = each_def(&random, i);
        float numbers[sizeof(orb_tracked_blend) / sizeof(float)];
        for (size_t n = 0; n < ORB_COUNT(numbers); ++n) {
            numbers[n] = values[random_below(&random, ORB_COUNT(values))];
        }
        orb_tracked_blend memory;
        memcpy(&memory, numbers, sizeof memory);
        orb_pose a = orbit_camera(i, 10, 0, 5, &def.axes);
        const orb_pose b = orbit_camera(2 * i, 20, 0, 5, &def.axes);
        assert_true(pose_is_finite(orb_tracked_blend_pose(&memory, a, b, origin, 0.3F, &def)));
        assert_ok(orb_table_check(table, &memory, NULL));
        const orb_tracked_blend before = memory;
        a.position.x = NAN;
        assert_false(pose_is_finite(orb_tracked_blend_pose(&memory, a, b, origin, 0.3F, &def)));
        assert_same_bits(memory, before);
    }
}

RUN_TESTS(cmocka_unit_test(it_sets_out_as_the_plain_blend_does_and_stays_while_the_ends_do),
          cmocka_unit_test(level_ends_wind_on_through_half_a_turn_and_beyond),
          cmocka_unit_test(a_level_camera_high_on_a_sphere_turns_by_more_than_6_degrees_a_frame),
          cmocka_unit_test(ends_that_pass_near_opposite_make_no_jump),
          cmocka_unit_test(wandering_ends_move_the_pose_no_faster_than_a_few_times_their_own_rate),
          cmocka_unit_test(a_lagging_plane_hardly_depends_on_the_frame_rate),
          cmocka_unit_test(any_finite_memory_is_safe_and_bad_ends_leave_it_alone))
