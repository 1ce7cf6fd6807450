#include "viewers.h"

// Of the picture, in glTF's axes, within half a turn of 0.
static double yaw_of(orb_view view) {
    const orb_vec3 arm = orb_vec3_sub(view.pose.position, view.pivot.point);
    return atan2(arm.x, arm.z);
}

static orb_view run(orb_viewer *viewer, int frames, float dt) {
    for (int i = 0; i < frames; ++i) {
        step(viewer, dt);
    }
    return orb_viewer_get_view(viewer);
}

// Half a second at 1 radian a second, with the pointer left down.
static orb_view drag(orb_viewer *viewer) {
    orb_viewer_grab(viewer);
    for (int i = 0; i < 30; ++i) {
        assert_ok(orb_viewer_turn(viewer, FRAME, 0));
        step(viewer, FRAME);
    }
    return orb_viewer_get_view(viewer);
}

TEST(a_long_box_fits_at_the_distance_that_geometry_gives) {
    const orb_axes z_up = orb_axes_blender();
    for (int preset = 0; preset < preset_count; ++preset) {
        orb_viewer_def def = scene(preset);
        def.lens.fov = degrees(30);
        const orb_vec3 corner = orb_axes_convert_point(vec3(10, 40, 2.5), &z_up, &def.orbit.axes);
        const orb_vec3 high = {fabsf(corner.x), fabsf(corner.y), fabsf(corner.z)};
        orb_viewer viewer;
        start(&viewer, &def);
        assert_ok(orb_viewer_look_at(&viewer, def.orbit.axes.right, vec3(0, 0, 0), 1));
        assert_ok(orb_viewer_fit_box(&viewer, orb_vec3_scale(high, -1), high, 0, 1));
        assert_vec3_near(settle(&viewer).pose.position,
                         orb_vec3_scale(def.orbit.axes.right, 93.971F), 1e-3);
    }
}

TEST(relative_clipping_fits_a_sphere_of_any_size) {
    for (int i = 0; i < 10; ++i) {
        const float radius = powf(1000, (float)(i % 5 - 2));
        orb_viewer_def def = scene(i % preset_count);
        def.lens.projection = i < 5 ? ORB_PROJECTION_PERSPECTIVE : ORB_PROJECTION_ORTHOGRAPHIC;
        def.lens.fov = degrees(60);
        def.relative_clip = true;
        def.orbit.min_distance = def.min_ortho_height = 1e-9F;
        orb_viewer viewer;
        start(&viewer, &def);
        assert_ok(orb_viewer_fit_sphere(&viewer, vec3(0, 0, 0), radius, 0, 0));
        const orb_view view = step(&viewer, 0);
        const float distance = orb_vec3_length(view.pose.position);
        assert_near((i < 5 ? distance : view.lens.ortho_height) / radius, 2, 1e-5);
        assert_near(view.lens.near_clip / distance, 0.1, 1e-6);
        assert_near(view.lens.far_clip / distance, 1000, 1e-2);
    }
}

TEST(it_rests_within_twenty_half_lives_and_says_when_the_picture_changes) {
    for (int preset = 0; preset < preset_count; ++preset) {
        const orb_viewer_def def = scene(preset);
        orb_viewer viewer;
        bool changed = false;
        assert_ok(orb_viewer_init(&viewer, &def));
        assert_ok(orb_viewer_step(&viewer, 0, NULL, &changed));
        assert_true(changed && orb_viewer_at_rest(&viewer));
        assert_ok(orb_viewer_turn(&viewer, 1, 0.2F));
        assert_ok(orb_viewer_zoom(&viewer, 2, vec2(0.5, 0.5)));
        assert_false(orb_viewer_at_rest(&viewer));
        assert_ok(orb_viewer_step(&viewer, FRAME, NULL, &changed));
        assert_true(changed);
        run(&viewer, 59, FRAME);
        for (int i = 0; i < 100; ++i) {
            assert_true(orb_viewer_at_rest(&viewer));
            assert_ok(orb_viewer_step(&viewer, FRAME, NULL, &changed));
            assert_false(changed);
        }
        assert_ok(orb_viewer_set_viewport(&viewer, 100, 100));
        assert_false(orb_viewer_at_rest(&viewer));
        assert_ok(orb_viewer_step(&viewer, 0, NULL, &changed));
        assert_true(changed);
    }
}

TEST(a_pause_holds_the_picture_and_a_reset_lands_it) {
    const orb_viewer_def def = scene(0);
    orb_viewer viewer;
    start(&viewer, &def);
    assert_ok(orb_viewer_turn(&viewer, 1, 0));
    assert_near(yaw_of(step(&viewer, 0)), 0.7, 1e-6);
    assert_near(yaw_of(step(&viewer, def.halflife)), 1.2, 1e-6);
    orb_viewer_reset(&viewer);
    assert_ok(orb_viewer_turn(&viewer, 1, 0));
    assert_near(yaw_of(step(&viewer, 0)), 2.7, 1e-6);
    assert_true(orb_viewer_at_rest(&viewer));
}

TEST(a_release_carries_on_at_the_speed_of_the_drag) {
    for (int rigid = 0; rigid < 2; ++rigid) {
        orb_viewer_def def = scene(0);
        def.halflife = rigid ? 0 : 0.05F;
        orb_viewer viewer;
        start(&viewer, &def);
        const double released = yaw_of(drag(&viewer));
        orb_viewer_release(&viewer);
        assert_near((yaw_of(step(&viewer, 0.001F)) - released) / 0.001, 1, 0.01);
        assert_near(yaw_of(run(&viewer, 180, FRAME)) - released, 0.15 / log(2), 1e-3);
        assert_true(orb_viewer_at_rest(&viewer));
    }
}

TEST(a_pointer_that_stopped_before_its_release_throws_nothing) {
    orb_viewer_def def = scene(0);
    def.halflife = 0;
    orb_viewer viewer;
    start(&viewer, &def);
    drag(&viewer);
    settle(&viewer);
    orb_viewer_release(&viewer);
    assert_near(yaw_of(settle(&viewer)), 1.2, 1e-6);
}

TEST(a_grab_catches_a_coasting_picture) {
    const orb_viewer_def def = scene(0);
    orb_viewer viewer;
    start(&viewer, &def);
    drag(&viewer);
    orb_viewer_release(&viewer);
    // By then inertia has carried it past the end of the drag, so nothing is owed.
    const orb_view caught = run(&viewer, 10, FRAME);
    orb_viewer_grab(&viewer);
    const orb_view after = settle(&viewer);
    assert_same_bits(after.pose, caught.pose);
}

TEST(auto_rotation_waits_until_idle_and_ends_at_a_limit) {
    orb_viewer_def def = scene(0);
    def.halflife = 0;
    def.auto_rotate_speed = 0.5F;
    def.orbit.max_yaw = 2;
    orb_viewer viewer;
    start(&viewer, &def);
    assert_near(yaw_of(step(&viewer, 1.5F)), 0.7, 1e-6);
    assert_false(orb_viewer_at_rest(&viewer));
    assert_near(yaw_of(step(&viewer, 1.5F)), 1.2, 1e-6);
    orb_viewer_grab(&viewer);
    assert_near(yaw_of(step(&viewer, 10)), 1.2, 1e-6);
    orb_viewer_release(&viewer);
    assert_near(yaw_of(step(&viewer, 3)), 1.7, 1e-6);
    assert_near(yaw_of(settle(&viewer)), 2, 1e-6);
}

TEST(a_saved_view_is_flown_back_to) {
    random_state random = {3};
    for (int i = 0; i < 200; ++i) {
        orb_viewer_def def = scene(i % preset_count);
        // Straight down, and beyond it, where the picture is upside down.
        def.orbit.min_pitch = -3;
        def.orbit.max_pitch = 3;
        def.orbit.pitch = i < 10 ? ORB_PI / 2 : random_between(&random, -3, 3);
        def.lens.projection = (orb_projection)random_below(&random, 2);
        def.pivot_offset = vec2(random_between(&random, -3, 3), 1);
        orb_viewer viewer;
        const orb_view saved = start(&viewer, &def);
        assert_ok(orb_viewer_set_projection(&viewer, (orb_projection)random_below(&random, 2)));
        assert_ok(orb_viewer_fit_sphere(&viewer, random_point(&random, 9), 2, 0, 0));
        assert_ok(orb_viewer_turn(&viewer, random_between(&random, -50, 50), -1));
        settle(&viewer);
        assert_ok(orb_viewer_fly_to(&viewer, &saved, i % 3 ? 0.5F : 0));
        const orb_view view = step(&viewer, i % 3 ? 0.5F : 0);
        assert_true(orb_viewer_at_rest(&viewer));
        assert_pose_near(view, saved, 2e-5);
        assert_same_bits(view.lens, saved.lens);
        assert_vec3_near(view.pivot.point, saved.pivot.point, 0);
    }
}

TEST(a_rolled_view_with_no_pivot_keeps_its_eye_and_its_line_of_sight) {
    for (int preset = 0; preset < preset_count; ++preset) {
        const orb_viewer_def def = scene(preset);
        orb_view level = orb_view_defaults();
        level.pose = (orb_pose){{4, 5, 6}, orb_rotation_from_angles(2, -0.4F, 0, &def.orbit.axes)};
        orb_view rolled = level;
        rolled.pose.rotation = orb_rotation_from_angles(2, -0.4F, 0.8F, &def.orbit.axes);
        orb_viewer viewer;
        start(&viewer, &def);
        assert_ok(orb_viewer_fly_to(&viewer, &rolled, 0));
        const orb_view view = step(&viewer, 0);
        assert_pose_near(view, level, 1e-5);
    }
}

TEST(a_half_turn_flight_goes_around_on_the_side_of_growing_yaw) {
    for (int preset = 0; preset < preset_count; ++preset) {
        orb_viewer_def def = scene(preset);
        orb_viewer viewer;
        def.orbit.yaw = def.orbit.pitch = 0;
        def.pivot = vec3(0, 0, 0);
        start(&viewer, &def);
        assert_ok(orb_viewer_look_at(&viewer, scene_point(&def, 0, 0, -2.5), def.pivot, 1));
        // Halfway from 10 to 2.5 in equal factors.
        assert_vec3_near(run(&viewer, 30, FRAME).pose.position, scene_point(&def, 5, 0, 0), 1e-4);
    }
}

TEST(a_flight_goes_the_long_way_when_limits_bar_the_short_one) {
    orb_viewer_def def = scene(0);
    def.orbit.min_yaw = -3;
    def.orbit.max_yaw = 3;
    def.orbit.yaw = 2.5;
    orb_viewer viewer;
    start(&viewer, &def);
    const orb_vec3 eye = orb_vec3_add(def.pivot, vec3(sin(-2.5), 0, cos(-2.5)));
    assert_ok(orb_viewer_look_at(&viewer, eye, def.pivot, 1));
    assert_near(yaw_of(step(&viewer, 0.5F)), 0, 1e-5);
}

TEST(any_input_interrupts_a_flight_with_no_jump) {
    const orb_vec2 o = {0, 0};
    for (int input = 0; input < 6; ++input) {
        const orb_viewer_def def = scene(input % preset_count);
        orb_viewer viewer;
        start(&viewer, &def);
        assert_ok(orb_viewer_look_at(&viewer, vec3(-20, 9, -8), vec3(5, 0, 0), 1));
        const orb_view before = run(&viewer, 25, FRAME);
        assert_ok(input == 0   ? orb_viewer_turn(&viewer, 1e-4F, 0)
                  : input == 1 ? orb_viewer_rotate(&viewer, o, vec2(1e-5, 0))
                  : input == 2 ? orb_viewer_pan(&viewer, o, vec2(1e-4, 0))
                  : input == 3 ? orb_viewer_zoom(&viewer, 1.0001F, o)
                  : input == 4 ? orb_viewer_pinch(&viewer, o, o, o, o)
                               : orb_viewer_set_pivot(&viewer, def.pivot));
        orb_view view = step(&viewer, 0);
        assert_pose_near(view, before, 1e-5);
        view = settle(&viewer);
        assert_pose_near(view, before, 3e-3);
    }
}

TEST(new_settings_leave_a_flight_alone_and_new_limits_are_eased_into) {
    orb_viewer_def def = scene(0);
    orb_viewer viewer;
    start(&viewer, &def);
    assert_ok(orb_viewer_look_at(&viewer, vec3(3, 4, 12), vec3(0, 0, 0), 1));
    step(&viewer, 0.25F);
    orb_viewer untouched = viewer;
    def = orb_viewer_get_def(&viewer);
    def.lens.far_clip = 50;
    assert_ok(orb_viewer_set(&viewer, &def));
    const orb_view view = step(&viewer, 0.25F);
    const orb_view expected = step(&untouched, 0.25F);
    assert_same_bits(view.pose, expected.pose);
    assert_near(view.lens.far_clip, 50, 0);
    settle(&viewer);
    def.orbit.max_distance = 5;
    assert_ok(orb_viewer_set(&viewer, &def));
    assert_near(orb_vec3_length(step(&viewer, def.halflife).pose.position), 9, 1e-5);
    assert_near(orb_vec3_length(settle(&viewer).pose.position), 5, 1e-5);
}

enum { session_samples = 36 };

// A rotation and a pan, each thrown; a zoom; a flight; and auto-rotation into a limit. Sampled six
// times a second.
static void play_session(int fps, int preset, float scale, orb_view *samples) {
    orb_viewer_def def = scene(preset);
    def.pivot = orb_vec3_scale(def.pivot, scale);
    def.orbit.distance *= scale;
    def.auto_rotate_speed = 1;
    def.auto_rotate_delay = 0.71F;
    def.orbit.max_yaw = 0.9F;
    const float dt = 1 / (float)fps;
    orb_viewer viewer;
    start(&viewer, &def);
    for (int sample = 0; sample < session_samples; ++sample) {
        if (sample == 0 || sample == 6) {
            orb_viewer_grab(&viewer);
        } else if (sample == 3 || sample == 9) {
            orb_viewer_release(&viewer);
        } else if (sample == 11) {
            assert_ok(orb_viewer_zoom(&viewer, 2, vec2(0.5, 0.5)));
        } else if (sample == 13) {
            const orb_vec3 eye = orb_vec3_scale(scene_point(&def, -4, 3, 9), scale);
            assert_ok(orb_viewer_look_at(&viewer, eye, vec3(0, 0, 0), 0.93F));
        }
        for (int frame = 0; frame < fps / 6; ++frame) {
            if (sample < 3) {
                assert_ok(orb_viewer_rotate(&viewer, vec2(0, 0), vec2(0.4 * dt, 0.1 * dt)));
            } else if (sample >= 6 && sample < 9) {
                assert_ok(orb_viewer_pan(&viewer, vec2(0, 0), vec2(dt, -dt)));
            }
            samples[sample] = step(&viewer, dt);
        }
    }
}

TEST(the_path_is_the_same_at_any_frame_rate_in_any_axes_and_at_any_scale) {
    const int rates[preset_count] = {6, 30, 60, 144, 1200};
    const float scales[preset_count] = {1, 1000, 0.01F, 1, 1};
    const orb_axes gltf = orb_axes_gltf();
    orb_view expected[session_samples];
    play_session(240, ORB_AXES_GLTF, 1, expected);
    for (int preset = 0; preset < preset_count; ++preset) {
        const orb_axes axes = orb_axes_from_preset((orb_axes_preset)preset);
        orb_view samples[session_samples];
        play_session(rates[preset], preset, scales[preset], samples);
        for (int i = 0; i < session_samples; ++i) {
            samples[i].pose = orb_axes_convert_pose(samples[i].pose, &axes, &gltf);
            samples[i].pose.position = orb_vec3_scale(samples[i].pose.position, 1 / scales[preset]);
            assert_pose_near(samples[i], expected[i], 1e-4);
        }
    }
}

RUN_TESTS(cmocka_unit_test(a_long_box_fits_at_the_distance_that_geometry_gives),
          cmocka_unit_test(relative_clipping_fits_a_sphere_of_any_size),
          cmocka_unit_test(it_rests_within_twenty_half_lives_and_says_when_the_picture_changes),
          cmocka_unit_test(a_pause_holds_the_picture_and_a_reset_lands_it),
          cmocka_unit_test(a_release_carries_on_at_the_speed_of_the_drag),
          cmocka_unit_test(a_pointer_that_stopped_before_its_release_throws_nothing),
          cmocka_unit_test(a_grab_catches_a_coasting_picture),
          cmocka_unit_test(auto_rotation_waits_until_idle_and_ends_at_a_limit),
          cmocka_unit_test(a_saved_view_is_flown_back_to),
          cmocka_unit_test(a_rolled_view_with_no_pivot_keeps_its_eye_and_its_line_of_sight),
          cmocka_unit_test(a_half_turn_flight_goes_around_on_the_side_of_growing_yaw),
          cmocka_unit_test(a_flight_goes_the_long_way_when_limits_bar_the_short_one),
          cmocka_unit_test(any_input_interrupts_a_flight_with_no_jump),
          cmocka_unit_test(new_settings_leave_a_flight_alone_and_new_limits_are_eased_into),
          cmocka_unit_test(the_path_is_the_same_at_any_frame_rate_in_any_axes_and_at_any_scale))
