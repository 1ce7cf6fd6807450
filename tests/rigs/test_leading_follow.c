#include "chase.h"

#include <orbital/leading_follow.h>

static orb_vec3 step(orb_leading_follow *rig, orb_pose target, float dt) {
    orb_vec3 position;
    assert_ok(orb_leading_follow_step(rig, target, dt, &position));
    return position;
}

static orb_vec3 start(orb_leading_follow *rig, orb_leading_follow_def def, orb_pose target) {
    assert_ok(orb_leading_follow_init(rig, &def));
    return step(rig, target, 0);
}

TEST(it_starts_at_mid_band_and_keeps_its_bits_while_the_target_is_in_the_band) {
    orb_leading_follow rig;
    const orb_vec3 first = start(&rig, orb_leading_follow_defaults(), pose_at(0, 1, 0));
    assert_vec3_near(first, vec3(0, 2.6, 3.5), 1e-6);
    for (int frame = 0; frame < 300; ++frame) {
        const orb_vec3 eye =
            step(&rig, pose_at(sin(frame * 0.1), 1, sin(frame * 0.07)), frame_time);
        assert_same_bits(eye, first);
        assert_true(orb_leading_follow_at_rest(&rig));
    }
}

TEST(outside_the_band_it_damps_to_the_nearer_edge) {
    orb_leading_follow rig;
    start(&rig, orb_leading_follow_defaults(), pose_at(0, 0, 0));
    assert_vec3_near(step(&rig, pose_at(0, 2, -5.5), 0), vec3(0, 1.6, 3.5), 1e-5);
    assert_vec3_near(step(&rig, pose_at(0, 2, -5.5), 0.2F), vec3(0, 2.6, 1.5), 1e-5);
    start(&rig, orb_leading_follow_defaults(), pose_at(0, 0, 0));
    step(&rig, pose_at(0, 0, 2.5), 0);
    assert_vec3_near(step(&rig, pose_at(0, 0, 2.5), 0.2F), vec3(0, 1.6, 4), 1e-5);
}

TEST(a_target_that_charges_never_runs_through_it) {
    orb_leading_follow_def def = orb_leading_follow_defaults();
    def.height = 0;
    for (int lane = 0; lane < 4; ++lane) {
        orb_leading_follow rig;
        start(&rig, def, pose_at(0, 0, 0));
        for (int frame = 1; frame < 60; ++frame) {
            const orb_pose target = pose_at(lane * 0.001 * frame, 0, frame * 0.5);
            assert_at_least(distance_between(step(&rig, target, frame_time), target.position),
                            0.499);
        }
    }
}

// Path 0 turns a corner, as the runner of the chase shot does; the others are circles.
static orb_pose route(int path, double time) {
    if (path == 0) {
        return pose_at(5 * fmin(fmax(time - 4, 0), 4), 1, -5 * fmin(time, 4));
    }
    return runner(path == 1 ? 10 / ORB_PI : 8, time);
}

// With `chords`, both rates are given the straight lines between the target's places at 30 fps.
static float gap_in_mm(int path, float inner_radius, bool recenter, bool chords) {
    orb_leading_follow_def def = orb_leading_follow_defaults();
    def.inner_radius = inner_radius;
    def.outer_radius = inner_radius + 3;
    def.recenter = recenter;
    orb_leading_follow slow;
    orb_leading_follow fast;
    start(&slow, def, route(path, 0));
    start(&fast, def, route(path, 0));
    float gap = 0;
    for (int frame = 1; frame <= 2400; ++frame) {
        orb_pose target = route(path, frame / 240.0);
        if (chords) {
            const int whole = frame / 8;
            target.position =
                orb_vec3_lerp(route(path, whole / 30.0).position,
                              route(path, (whole + 1) / 30.0).position, (float)(frame % 8) / 8);
        }
        const orb_vec3 eye = step(&fast, target, 1.0F / 240);
        if (frame % 8 == 0) {
            gap = fmaxf(gap, distance_between(eye, step(&slow, target, 1.0F / 30)));
        }
    }
    print_message("path %d, band from %g%s%s: 30 and 240 fps differ by %.3f mm\n", path,
                  inner_radius, recenter ? ", recentring" : "", chords ? ", on chords" : "",
                  gap * 1000);
    return gap * 1000;
}

// The bounds are just above the figures in docs/measurements.md.
TEST(frame_rates_agree) {
    const double most_mm[3][2][2] = {
        {{0.16, 0.26}, {0.16, 0.26}}, {{1.4, 1.4}, {25, 1.4}}, {{0.7, 0.7}, {0.7, 0.7}}};
    for (int path = 0; path < 3; ++path) {
        for (int wide = 0; wide < 2; ++wide) {
            assert_at_most(gap_in_mm(path, 2 + (float)wide, false, false), most_mm[path][wide][0]);
            assert_at_most(gap_in_mm(path, 2 + (float)wide, true, false), most_mm[path][wide][1]);
        }
    }
    // A band from 3 all but fits inside the tight circle. The 24 mm there come from the target's
    // path, which differs between the rates, and not from the rig's step.
    assert_at_most(gap_in_mm(1, 3, false, true), 2.3);
}

TEST(it_drifts_behind_the_target_and_a_tie_goes_toward_growing_yaw) {
    for (int preset = 0; preset < preset_count; ++preset) {
        orb_leading_follow_def def = orb_leading_follow_defaults();
        def.axes = orb_axes_from_preset((orb_axes_preset)preset);
        def.recenter = true;
        def.height = 0;
        orb_leading_follow rig;
        start(&rig, def, pose_at(0, 0, 0));
        const orb_pose about = {vec3(0, 0, 0), orb_quat_from_axis_angle(def.axes.up, ORB_PI)};
        step(&rig, about, 0);
        assert_vec3_near(step(&rig, about, 1), orb_vec3_scale(def.axes.right, 3.5F), 1e-4);
        assert_vec3_near(step(&rig, about, 19), orb_vec3_scale(def.axes.forward, 3.5F), 1e-4);
        assert_true(orb_leading_follow_at_rest(&rig));
    }
}

TEST(it_inherits_a_side_within_its_band) {
    orb_leading_follow rig;
    start(&rig, orb_leading_follow_defaults(), pose_at(0, 0, 0));
    assert_ok(orb_leading_follow_inherit(&rig, vec3(-20, 9, 0), vec3(0, 0, 0)));
    assert_vec3_near(step(&rig, pose_at(0, 0, 0), frame_time), vec3(-5, 1.6, 0), 1e-5);
    assert_ok(orb_leading_follow_inherit(&rig, vec3(0, 9, 0), vec3(0, 0, 0)));
    assert_vec3_near(step(&rig, pose_at(0, 0, 0), frame_time), vec3(0, 1.6, 2), 1e-5);
}

TEST(a_band_that_is_inside_out_is_refused) {
    orb_leading_follow_def def = orb_leading_follow_defaults();
    def.inner_radius = 6;
    orb_leading_follow rig;
    assert_int_equal(orb_leading_follow_init(&rig, &def), ORB_ERROR_OUT_OF_RANGE);
}

RUN_TESTS(
    cmocka_unit_test(it_starts_at_mid_band_and_keeps_its_bits_while_the_target_is_in_the_band),
    cmocka_unit_test(outside_the_band_it_damps_to_the_nearer_edge),
    cmocka_unit_test(a_target_that_charges_never_runs_through_it),
    cmocka_unit_test(frame_rates_agree),
    cmocka_unit_test(it_drifts_behind_the_target_and_a_tie_goes_toward_growing_yaw),
    cmocka_unit_test(it_inherits_a_side_within_its_band),
    cmocka_unit_test(a_band_that_is_inside_out_is_refused))
