#include "level.h"

#include "motion/dead_zone.h"

static orb_position_composer_def platform_def(const level *l) {
    orb_position_composer_def def = orb_position_composer_defaults();
    def.dead_zone = (orb_vec2){0.1F, 0.4F};
    def.distance *= l->scale;
    def.axes = l->axes;
    return def;
}

static orb_position_composer started(const orb_position_composer_def *def, orb_vec3 target,
                                     orb_view *view) {
    orb_position_composer rig;
    assert_ok(orb_position_composer_init(&rig, def));
    assert_ok(orb_position_composer_step(&rig, standing_at(target), 0, view));
    return rig;
}

static orb_vec2 step_to(const level *l, orb_position_composer *rig, orb_vec3 target, float dt,
                        orb_view *view) {
    assert_ok(orb_position_composer_step(rig, standing_at(target), dt, view));
    return on_screen(l, view, target);
}

LEVEL_TEST(a_jump_in_the_dead_zone_moves_nothing_and_a_fall_stops_at_the_hard_zone) {
    for (int projection = 0; projection < 2; ++projection) {
        const orb_position_composer_def def = platform_def(l);
        orb_view view = level_view(l, (orb_projection)projection, 0);
        const orb_quat rotation = view.pose.rotation;
        orb_position_composer rig = started(&def, at(l, 3, 1, 0), &view);
        for (int frame = 0; frame <= 60; ++frame) {
            step_to(l, &rig, at(l, 3, 1 + 1.8 * frame * (60 - frame) / 900, 0), 1.0F / 60, &view);
            assert_vec3_near(as_written(l, view.pose.position), vec3(3, 1, 10), 1e-5);
            assert_true(orb_position_composer_at_rest(&rig));
        }
        orb_vec2 seen = {0, 0};
        for (int frame = 1; frame <= 120; ++frame) {
            seen = step_to(l, &rig, at(l, 3, 1 - frame / 2.0, 0), 1.0F / 60, &view);
            assert_at_least(seen.y, -0.8 - 1e-5);
        }
        assert_near(seen.y, -0.8, 1e-5);
        assert_same_bits(view.pose.rotation, rotation);
        assert_near(step_to(l, &rig, at(l, 3, -59, 0), 5, &view).y, -0.4, 1e-5);
    }
}

LEVEL_TEST(it_lands_at_its_place_and_keeps_it_as_the_view_turns) {
    orb_position_composer_def def = platform_def(l);
    def.screen = (orb_vec2){0.3F, -0.2F};
    def.offset = at(l, 0, 2, 0);
    orb_view view = level_view(l, ORB_PROJECTION_PERSPECTIVE, 55);
    view.lens.shift = (orb_vec2){0.1F, 0.3F};
    orb_position_composer rig = started(&def, at(l, 1, 2, 3), &view);
    for (int turn = 0; turn < 12; ++turn) {
        view.pose.rotation = orb_rotation_from_angles(turn, degrees(55), 0, &l->axes);
        step_to(l, &rig, at(l, 1, 2, 3), 0.1F, &view);
        orb_vec2 seen;
        float depth;
        assert_ok(orb_view_to_screen(&view, at(l, 1, 4, 3), &l->axes, &seen, &depth));
        assert_vec3_near(vec3(seen.x, seen.y, depth / l->scale), vec3(0.3, -0.2, 10), 1e-5);
    }
}

// At a steady speed the lag is speed * halflife / ln 2, which looking ahead makes up for.
LEVEL_TEST(each_axis_has_its_own_half_life_and_look_ahead) {
    orb_position_composer_def def = platform_def(l);
    def.dead_zone = (orb_vec2){0, 0};
    def.halflife = (orb_vec3){0.1F, 0, 0.3F};
    def.look_ahead = (orb_vec2){0.5F, 0.25F};
    orb_view view = level_view(l, ORB_PROJECTION_ORTHOGRAPHIC, 0);
    orb_position_composer rig = started(&def, at(l, 0, 0, 0), &view);
    for (int frame = 1; frame <= 300; ++frame) {
        step_to(l, &rig, at(l, frame / 10.0, frame / 15.0, -frame / 30.0), 1.0F / 30, &view);
    }
    assert_vec3_near(as_written(l, view.pose.position),
                     vec3(30 + 3 * 0.5, 20 + 2 * 0.25, 0.3 / log(2)), 1e-3);
    assert_false(orb_position_composer_at_rest(&rig));
    step_to(l, &rig, at(l, 30, 20, -10), 6, &view);
    assert_true(orb_position_composer_at_rest(&rig));
    assert_vec3_near(as_written(l, view.pose.position), vec3(30, 20, 0), 1e-4);

    // A target that runs at the camera stays ahead of it.
    step_to(l, &rig, at(l, 30, 20, 40), 0.1F, &view);
    assert_near(as_written(l, view.pose.position).z, 45, 1e-4);
}

enum { run_legs = 24, run_samples = 10 * run_legs };

// Bit 0 of `kind` is the projection, bit 1 looks ahead, and bit 2 turns and steers as well.
static void record_run(const level *l, const orb_vec3 *corners, int kind, int fps, orb_vec3 *eyes) {
    orb_position_composer_def def = platform_def(l);
    def.look_ahead = kind & 2 ? (orb_vec2){0.4F, 0.1F} : def.look_ahead;
    orb_view view = level_view(l, (orb_projection)(kind & 1), 0);
    orb_position_composer rig = started(&def, along_corners(l, corners, run_legs, 0, fps), &view);
    for (int frame = 1; frame <= run_legs * fps / 3; ++frame) {
        if (kind & 4) {
            const float time = (float)frame / (float)fps;
            view.pose.rotation = orb_rotation_from_angles(time, 0, 0, &l->axes);
            def.screen.x = time / 20;
            def.dead_zone.y = 0.4F - time / 40;
            def.distance = (10 + time) * l->scale;
            assert_ok(orb_position_composer_steer(&rig, &def));
        }
        step_to(l, &rig, along_corners(l, corners, run_legs, frame, fps), 1 / (float)fps, &view);
        eyes[(frame - 1) / (fps / 30)] = as_written(l, view.pose.position);
    }
}

LEVEL_TEST(frame_rates_agree_across_the_edges_of_the_zones) {
    random_state random = {11};
    for (int kind = 0; kind < 8; ++kind) {
        orb_vec3 corners[run_legs];
        for (int i = 0; i < run_legs; ++i) {
            corners[i] = random_point(&random, i % 8 < 4 ? 2 : 6);
            corners[i].z /= 3;
        }
        orb_vec3 eyes[2][run_samples];
        record_run(l, corners, kind, 30, eyes[0]);
        record_run(l, corners, kind, 240, eyes[1]);
        for (int i = 0; i < run_samples; ++i) {
            assert_vec3_near(eyes[0][i], eyes[1][i], 1e-3);
        }
    }
}

// The widest gap between 30 and 240 fps, in millimetres.
static double gap_behind(orb_vec3 (*path)(double time), float look_ahead) {
    const level *l = &(level){orb_axes_gltf(), 1};
    orb_position_composer_def def = platform_def(l);
    def.dead_zone.y = 0.1F;
    def.look_ahead = (orb_vec2){look_ahead, look_ahead};
    orb_view views[] = {level_view(l, ORB_PROJECTION_ORTHOGRAPHIC, 0),
                        level_view(l, ORB_PROJECTION_ORTHOGRAPHIC, 0)};
    orb_position_composer slow = started(&def, path(0), &views[0]);
    orb_position_composer fast = started(&def, path(0), &views[1]);
    double widest = 0;
    for (int frame = 1; frame <= 8 * 240; ++frame) {
        step_to(l, &fast, path(frame / 240.0), 1.0F / 240, &views[1]);
        if (frame % 8 == 0) {
            step_to(l, &slow, path(frame / 240.0), 1.0F / 30, &views[0]);
            widest = fmax(widest,
                          1000 * distance_between(views[0].pose.position, views[1].pose.position));
        }
    }
    return widest;
}

static orb_vec3 running(double time) { return vec3(5 * time, 0, 0); }
static orb_vec3 circling(double time) { return vec3(5 * cos(time), 5 * sin(time), 0); }
static orb_vec3 hopping(double time) {
    return vec3(5 * time, 15 * fmod(time, 1) * (1 - fmod(time, 1)), 0);
}

// A chord lies a mean of acceleration * dt^2 / 12 from its arc, and no rig can see that.
TEST(frame_rates_differ_by_no_more_than_the_chords_of_a_curve) {
    const double gaps[] = {gap_behind(running, 0.4F), gap_behind(circling, 0.4F),
                           gap_behind(hopping, 0)};
    print_message("straight %.2f mm, circling %.2f mm, hopping %.2f mm\n", gaps[0], gaps[1],
                  gaps[2]);
    assert_at_most(fmax(gaps[0], gaps[1]), 1);
    assert_at_most(gaps[2], 1000 * 30.0 / (30 * 30) / 12);
}

TEST(one_step_of_a_dead_zone_is_that_of_a_fine_integration) {
    random_state random = {5};
    for (int trial = 0; trial < 200; ++trial) {
        const orb_vec3 draw = random_point(&random, 4);
        const orb_interval before = {-1, 1};
        const orb_interval after = {draw.z / 4 - 0.5, draw.z / 4 + 0.5};
        const int slices = 20000;
        double value = draw.x;
        for (int i = 0; i < slices; ++i) {
            const double t = (i + 0.5) / slices;
            const double edge =
                double_clamp(value, -1 + (after.low + 1) * t, 1 + (after.high - 1) * t);
            value += (2 * draw.y - (value - edge) * log(2) / 0.5) / slices;
        }
        assert_near(orb_dead_zone_step(draw.x, 2 * draw.y, before, after, 0.5F, 1), value, 1e-3);
    }
    assert_near(orb_dead_zone_step(2, -7, (orb_interval){-1, 1}, (orb_interval){-1, 1}, 1, 0), -5,
                1e-12);
}

LEVEL_TEST(a_set_goal_is_approached_by_halves_and_a_warp_keeps_the_picture) {
    orb_position_composer_def def = platform_def(l);
    def.dead_zone = (orb_vec2){0, 0};
    orb_view view = level_view(l, ORB_PROJECTION_ORTHOGRAPHIC, 0);
    orb_position_composer rig = started(&def, at(l, 0, 0, 0), &view);
    def.screen.x = 0.4F;
    def.offset = at(l, 0, 2, 0);
    assert_ok(orb_position_composer_set(&rig, &def));
    assert_false(orb_position_composer_at_rest(&rig));
    step_to(l, &rig, at(l, 0, 0, 0), 0.2F, &view);
    assert_vec3_near(as_written(l, view.pose.position), vec3(-2, 1, 10), 1e-4);
    assert_ok(orb_position_composer_warp(&rig, standing_at(at(l, 0, 0, 0)),
                                         standing_at(at(l, 50, 0, 0))));
    step_to(l, &rig, at(l, 50, 0, 0), 0.2F, &view);
    assert_vec3_near(as_written(l, view.pose.position), vec3(47, 1.5, 10), 1e-4);
}

LEVEL_TEST(bad_input_changes_nothing) {
    const orb_position_composer_def def = platform_def(l);
    orb_view view = level_view(l, ORB_PROJECTION_ORTHOGRAPHIC, 0);
    orb_position_composer rig = started(&def, at(l, 0, 0, 0), &view);
    orb_position_composer before;
    memcpy(&before, &rig, sizeof rig);
    const orb_pose eye = view.pose;
    orb_position_composer_def bad[] = {def, def, def, def};
    bad[0].hard_zone.y = 0.3F;
    bad[1].halflife.z = -1;
    bad[2].look_ahead.x = -1;
    bad[3].distance = 0;
    for (size_t i = 0; i < ORB_COUNT(bad); ++i) {
        assert_int_equal(orb_position_composer_init(&rig, &bad[i]), ORB_ERROR_OUT_OF_RANGE);
        assert_int_equal(orb_position_composer_set(&rig, &bad[i]), ORB_ERROR_OUT_OF_RANGE);
    }
    const orb_pose lost = standing_at(vec3(NAN, 0, 0));
    assert_int_equal(orb_position_composer_warp(&rig, eye, lost), ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_position_composer_step(&rig, eye, -1, &view), ORB_ERROR_OUT_OF_RANGE);
    assert_same_bits(rig, before);
    assert_int_equal(orb_position_composer_step(&rig, lost, 1, &view), ORB_ERROR_NOT_FINITE);
    view.lens.aspect = 0;
    assert_int_equal(orb_position_composer_step(&rig, eye, 1, &view), ORB_ERROR_OUT_OF_RANGE);
    assert_int_equal(orb_position_composer_skipped_steps(&rig), 2);
    assert_same_bits(view.pose, eye);
}

RUN_TESTS(cmocka_unit_test(a_jump_in_the_dead_zone_moves_nothing_and_a_fall_stops_at_the_hard_zone),
          cmocka_unit_test(it_lands_at_its_place_and_keeps_it_as_the_view_turns),
          cmocka_unit_test(each_axis_has_its_own_half_life_and_look_ahead),
          cmocka_unit_test(frame_rates_agree_across_the_edges_of_the_zones),
          cmocka_unit_test(frame_rates_differ_by_no_more_than_the_chords_of_a_curve),
          cmocka_unit_test(one_step_of_a_dead_zone_is_that_of_a_fine_integration),
          cmocka_unit_test(a_set_goal_is_approached_by_halves_and_a_warp_keeps_the_picture),
          cmocka_unit_test(bad_input_changes_nothing))
