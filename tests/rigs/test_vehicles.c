// Cameras for things that are fast, turn over or keep to a track. Each test runs under every preset
// of axes, at full size and at 1000 times that. Its figures are in glTF's axes and metres.
#include "chase.h"
#include "rigs/orbit.h"
#include "room.h"

#include <orbital/orbital.h>

typedef struct stage {
    orb_axes axes;
    float scale;
} stage;

enum { stage_count = 2 * preset_count };

static stage stage_at(int index) {
    return (stage){orb_axes_from_preset((orb_axes_preset)(index / 2)), index % 2 ? 1000 : 1};
}

static orb_vec3 onto(const stage *s, orb_vec3 point) {
    const orb_axes gltf = orb_axes_gltf();
    return orb_vec3_scale(orb_axes_convert_point(point, &gltf, &s->axes), s->scale);
}

static orb_vec3 off(const stage *s, orb_vec3 point) {
    const orb_axes gltf = orb_axes_gltf();
    return orb_vec3_scale(orb_axes_convert_point(point, &s->axes, &gltf), 1 / s->scale);
}

static orb_follow chaser(const stage *s, orb_follow_def def) {
    orb_follow rig;
    def.axes = s->axes;
    def.offset = onto(s, vec3(0, 2, 6));
    def.max_lag *= s->scale;
    assert_ok(orb_follow_init(&rig, &def));
    return rig;
}

// From the car to the eye.
static orb_vec3 chase(const stage *s, orb_follow *rig, orb_pose car, float dt) {
    const orb_axes gltf = orb_axes_gltf();
    orb_axes body = s->axes;
    body.camera_up = body.up;
    body.camera_forward = body.forward;
    orb_vec3 eye;
    const orb_pose target = {onto(s, car.position),
                             orb_axes_convert_pose(car, &gltf, &body).rotation};
    assert_ok(orb_follow_step(rig, target, dt, &eye));
    return orb_vec3_sub(off(s, eye), car.position);
}

TEST(the_lag_bends_in_below_max_lag_at_300_metres_a_second) {
    for (int i = 0; i < stage_count; ++i) {
        const stage s = stage_at(i);
        orb_follow rig = chaser(&s, (orb_follow_def){.halflife = 0.15F, .max_lag = 3});
        float lags[3] = {0};
        for (int frame = 0; frame <= 300; ++frame) {
            const double time = frame / 60.0; // a steady 60 m/s2
            lags[2] = chase(&s, &rig, pose_at(0, 0, -30 * time * time), frame_time).z - 6;
            assert_at_most(lags[2], 3);
            // Against the car, it never speeds up or slows down by more than the car does.
            assert_at_most(fabsf(lags[2] - 2 * lags[1] + lags[0]) * 60 * 60, 60);
            lags[0] = lags[1];
            lags[1] = lags[2];
        }
        assert_at_least(lags[2], 2.99);
    }
}

TEST(it_can_be_damped_sideways_only) {
    for (int i = 0; i < stage_count; ++i) {
        const stage s = stage_at(i);
        orb_follow rig = chaser(
            &s, (orb_follow_def){.frame = ORB_FOLLOW_HEADING, .axis_halflife = {0.2F, 0, 0}});
        const orb_quat left = yawed(ORB_PI / 2); // so its right is -Z
        chase(&s, &rig, (orb_pose){vec3(0, 0, 0), left}, 0);
        assert_vec3_near(chase(&s, &rig, (orb_pose){vec3(-50, 3, -2), left}, 0), vec3(6, 2, 2),
                         1e-4);
        assert_vec3_near(chase(&s, &rig, (orb_pose){vec3(-110, 0, -2), left}, 0.2F), vec3(6, 2, 1),
                         1e-4);
    }
    orb_follow_def def = orb_follow_defaults();
    def.axis_halflife.y = def.spring.frequency = 1;
    assert_int_equal(orb_follow_init(&(orb_follow){0}, &def), ORB_ERROR_OUT_OF_RANGE);
    def.axis_halflife.y = -1;
    def.spring.frequency = 0;
    assert_int_equal(orb_follow_init(&(orb_follow){0}, &def), ORB_ERROR_OUT_OF_RANGE);
}

TEST(the_heading_frame_stays_above_and_behind_a_car_that_flips) {
    const orb_vec3 behind = {6 * sinf(1), 2, 6 * cosf(1)};
    for (int i = 0; i < stage_count * 3; ++i) {
        const stage s = stage_at(i / 3);
        orb_follow rig = chaser(&s, (orb_follow_def){.frame = ORB_FOLLOW_HEADING});
        for (int frame = 0; frame <= 240; ++frame) {
            // A roll with its nose up, a somersault, and one that is 6 degrees askew,
            // whose nose itself strays by some 20 degrees while it is not steep.
            const float angle = degrees(3 * frame);
            const orb_vec3 axis = i % 3 == 0 ? vec3(0, 0, 1) : vec3(1, 0, i % 3 == 2 ? 0.1 : 0);
            const orb_quat start = orb_rotation_from_angles(1, i % 3 == 0 ? -0.3F : 0, 0, NULL);
            const orb_pose car = {vec3(0, 0, 0),
                                  orb_quat_mul(start, orb_quat_from_axis_angle(axis, angle))};
            const orb_vec3 eye = chase(&s, &rig, car, frame_time);
            assert_near(eye.y, 2, 1e-4);
            assert_vec3_near(eye, behind, i % 3 == 2 ? 2 : 1e-3);
        }
    }
}

TEST(a_damped_turn_halves_the_angle_and_keeps_the_distance) {
    for (int i = 0; i < stage_count; ++i) {
        const stage s = stage_at(i);
        orb_follow rig =
            chaser(&s, (orb_follow_def){.frame = i % 4 < 2 ? ORB_FOLLOW_HEADING : ORB_FOLLOW_TARGET,
                                        .turn_halflife = 0.3F});
        const orb_pose turned = {vec3(9, 0, 0), yawed(3)};
        chase(&s, &rig, pose_at(0, 0, 0), 0);
        assert_vec3_near(chase(&s, &rig, turned, 0), vec3(0, 2, 6), 1e-4);
        assert_vec3_near(chase(&s, &rig, turned, 0.3F), vec3(6 * sin(1.5), 2, 6 * cos(1.5)), 1e-4);
        assert_false(orb_follow_at_rest(&rig));
        chase(&s, &rig, turned, 19 * 0.3F);
        assert_true(orb_follow_at_rest(&rig));
    }
}

TEST(a_lock_on_that_is_moved_is_not_at_rest) {
    const stage s = stage_at(0);
    orb_follow rig = chaser(&s, (orb_follow_def){.frame = ORB_FOLLOW_TOWARD});
    chase(&s, &rig, pose_at(0, 0, 5), 0);
    assert_ok(orb_follow_lock_on(&rig, vec3(0, 0, 0)));
    assert_true(orb_follow_at_rest(&rig));
    assert_ok(orb_follow_lock_on(&rig, vec3(1, 0, 0)));
    assert_false(orb_follow_at_rest(&rig));
}

static void assert_gap(const char *name, float gap) {
    print_message("%s: 30 and 240 fps differ by %.3f mm\n", name, gap * 1000);
    assert_at_most(gap, 1e-3);
}

TEST(a_chase_camera_agrees_across_frame_rates) {
    const orb_follow_def defs[] = {
        {.frame = ORB_FOLLOW_HEADING, .halflife = 0.2F, .turn_halflife = 0.3F},
        {.frame = ORB_FOLLOW_HEADING, .axis_halflife = {0.3F, 0.1F, 0.05F}, .turn_halflife = 0.3F},
        {.frame = ORB_FOLLOW_TARGET, .halflife = 0.3F, .max_lag = 1.5F}};
    float gap = 0;
    for (int i = 0; i < stage_count * 3; ++i) {
        const stage s = stage_at(i / 3);
        orb_follow slow = chaser(&s, defs[i % 3]);
        orb_follow fast = slow;
        for (int frame = 0; frame <= 960; ++frame) {
            const orb_pose car = runner(5, frame / 240.0);
            const orb_vec3 eye = chase(&s, &fast, car, 1.0F / 240);
            if (frame % 8 == 0) {
                gap = fmaxf(gap, distance_between(eye, chase(&s, &slow, car, 1.0F / 30)));
            }
        }
    }
    assert_gap("chase", gap);
}

// ---- Tracks ----

enum { u_count = 7 };

// A U whose legs are 6.6 apart. One point is repeated.
static orb_track u_track(const stage *s, orb_vec3 points[u_count], bool straight, bool closed) {
    const orb_vec3 u[u_count] = {{-3.3F, 0, 10}, {-3.3F, 0, 0}, {-3.3F, 0, -6}, {-3.3F, 0, -6},
                                 {3.3F, 0, -6},  {3.3F, 0, 0},  {3.3F, 0, 10}};
    for (int i = 0; i < u_count; ++i) {
        points[i] = onto(s, u[i]);
    }
    orb_track rig;
    assert_ok(orb_track_init(&rig, &(orb_track_def){points, u_count, closed, 0, 0.3F, straight}));
    return rig;
}

static orb_vec3 ride(const stage *s, orb_track *rig, orb_vec3 target, float dt) {
    orb_vec3 eye;
    assert_ok(orb_track_step(rig, onto(s, target), dt, &eye));
    return off(s, eye);
}

TEST(a_dolly_keeps_to_its_leg_of_a_u_and_goes_round_to_the_other_along_the_track) {
    for (int i = 0; i < stage_count; ++i) {
        const stage s = stage_at(i);
        orb_vec3 points[u_count];
        orb_track rig = u_track(&s, points, true, false);
        for (int frame = 0; frame < 300; ++frame) {
            assert_vec3_near(ride(&s, &rig, vec3(-0.2 * cos(frame * 0.1), 0, 4), frame_time),
                             vec3(-3.3, 0, 4), 1e-3);
        }
        // The way round is 10 + 6.6 + 10 long.
        ride(&s, &rig, vec3(2, 0, 4), 0);
        assert_vec3_near(ride(&s, &rig, vec3(2, 0, 4), 0.3F), vec3(0, 0, -6), 1e-3);
        assert_vec3_near(ride(&s, &rig, vec3(2, 0, 4), 0.3F), vec3(3.3, 0, -2.65), 1e-3);
        assert_false(orb_track_at_rest(&rig));
        assert_vec3_near(ride(&s, &rig, vec3(2, 0, 4), 6), vec3(3.3, 0, 4), 1e-4);
        assert_true(orb_track_at_rest(&rig));

        const orb_pose from = {onto(&s, vec3(2, 0, 4)), orb_quat_identity()};
        assert_ok(
            orb_track_warp(&rig, from, (orb_pose){onto(&s, vec3(-0.1, 0, 7)), from.rotation}));
        assert_vec3_near(ride(&s, &rig, vec3(-0.1, 0, 7), frame_time), vec3(-3.3, 0, 7), 1e-3);
        orb_track_reset(&rig);
        assert_vec3_near(ride(&s, &rig, vec3(0.1, 0, 2), 0), vec3(3.3, 0, 2), 1e-3);
    }
}

TEST(a_dolly_never_jumps_and_agrees_across_frame_rates) {
    float gap = 0;
    for (int i = 0; i < stage_count * 4; ++i) {
        const stage s = stage_at(i / 4);
        orb_vec3 points[u_count];
        orb_track slow = u_track(&s, points, i & 1, i & 2);
        orb_track fast = slow;
        // Round the outside, either way, past every corner and both ends; then across the middle.
        const orb_vec3 path[] = {{-5, 1, 5},  {-5, 1, -9}, {5, 1, -9}, {5, 1, 13},
                                 {-5, 1, 13}, {-5, 1, 3},  {5, 1, 2}};
        orb_vec3 last = {0};
        for (int frame = 0; frame <= 6 * 480 - 8; ++frame) {
            const int at = i % 8 < 4 ? frame : 6 * 480 - 8 - frame;
            const orb_vec3 target =
                orb_vec3_lerp(path[at / 480], path[at / 480 + 1], (float)(at % 480) / 480);
            const orb_vec3 eye = ride(&s, &fast, target, 1.0F / 240);
            assert_at_most(frame == 0 ? 0 : distance_between(eye, last), 0.4);
            last = eye;
            if (frame % 8 == 0) {
                gap = fmaxf(gap, distance_between(eye, ride(&s, &slow, target, 1.0F / 30)));
            }
        }
    }
    assert_gap("dolly", gap);
}

// ---- Collision and pitch ----

TEST(the_pitch_goes_home_after_the_delay_and_leaves_the_yaw) {
    float gap = 0;
    for (int i = 0; i < stage_count; ++i) {
        const stage s = stage_at(i);
        orb_dynamic_orbit_def def = orb_dynamic_orbit_defaults();
        def.orbit.axes = s.axes;
        def.orbit.distance = 5 * s.scale;
        def.orbit.yaw = 2;
        def.orbit.pitch = 1.1F;
        def.recenter_pitch = true;
        def.home_pitch = 0.3F;
        def.target_halflife = 0;
        orb_dynamic_orbit slow;
        orb_vec3 eyes[2];
        assert_ok(orb_dynamic_orbit_init(&slow, &def));
        assert_ok(orb_dynamic_orbit_step(&slow, pose_at(0, 0, 0), 0, &eyes[0]));
        orb_dynamic_orbit fast = slow;
        for (int frame = 1; frame <= 240 * 12; ++frame) {
            // It runs straight away, at over twice the distance a second.
            const orb_pose runs = {
                orb_vec3_scale(orb_orbit_direction(2, 0, &s.axes), (float)-frame / 20 * s.scale),
                orb_quat_identity()};
            assert_ok(orb_dynamic_orbit_step(&fast, runs, 1.0F / 240, &eyes[0]));
            eyes[0] = orb_vec3_sub(eyes[0], runs.position);
            assert_near(orb_dynamic_orbit_pitch(&fast),
                        0.3 + 0.8 * exp2(-fmax(frame / 240.0 - 1, 0) / 0.5), 1e-4);
            assert_true(frame <= 241 || frame > 240 * 5 || !orb_dynamic_orbit_at_rest(&fast));
            if (frame % 8 == 0) {
                assert_ok(orb_dynamic_orbit_step(&slow, runs, 1.0F / 30, &eyes[1]));
                eyes[1] = orb_vec3_sub(eyes[1], runs.position);
                gap = fmaxf(gap, distance_between(eyes[0], eyes[1]) / s.scale);
            }
        }
        assert_true(orb_dynamic_orbit_at_rest(&fast));
        assert_vec3_near(off(&s, eyes[0]),
                         vec3(5 * cos(0.3) * sin(2), 5 * sin(0.3), 5 * cos(0.3) * cos(2)), 1e-4);
    }
    assert_gap("pitch", gap);
}

RUN_TESTS(
    cmocka_unit_test(the_lag_bends_in_below_max_lag_at_300_metres_a_second),
    cmocka_unit_test(it_can_be_damped_sideways_only),
    cmocka_unit_test(the_heading_frame_stays_above_and_behind_a_car_that_flips),
    cmocka_unit_test(a_damped_turn_halves_the_angle_and_keeps_the_distance),
    cmocka_unit_test(a_lock_on_that_is_moved_is_not_at_rest),
    cmocka_unit_test(a_chase_camera_agrees_across_frame_rates),
    cmocka_unit_test(a_dolly_keeps_to_its_leg_of_a_u_and_goes_round_to_the_other_along_the_track),
    cmocka_unit_test(a_dolly_never_jumps_and_agrees_across_frame_rates),
    cmocka_unit_test(the_pitch_goes_home_after_the_delay_and_leaves_the_yaw))
