#include "viewers.h"

enum { by_distance, by_fov, by_height, zoom_kinds };

static orb_viewer_def zoom_scene(int preset, int kind) {
    orb_viewer_def def = scene(preset);
    def.zoom_mode = kind == by_fov ? ORB_ZOOM_FOV : ORB_ZOOM_DISTANCE;
    def.lens.projection =
        kind == by_height ? ORB_PROJECTION_ORTHOGRAPHIC : ORB_PROJECTION_PERSPECTIVE;
    return def;
}

static orb_vec3 point_at(const orb_view *view, orb_vec2 screen, float depth,
                         const orb_viewer_def *def) {
    return orb_view_from_screen(view, screen, depth, &def->orbit.axes);
}

static orb_vec3 ground_at(const orb_view *view, orb_vec2 screen, const orb_viewer_def *def) {
    const orb_vec3 a = point_at(view, screen, 0, def);
    const orb_vec3 b = point_at(view, screen, 10, def);
    const orb_vec3 up = def->orbit.axes.up;
    return orb_vec3_lerp(
        a, b, orb_vec3_dot(orb_vec3_sub(def->pivot, a), up) / orb_vec3_dot(orb_vec3_sub(b, a), up));
}

TEST(it_stands_and_aims_as_the_orbit_rig_does) {
    random_state random = {1};
    for (int i = 0; i < 200; ++i) {
        orb_viewer_def def = scene(0);
        def.orbit.axes = random_axes(&random);
        def.orbit.yaw = random_between(&random, -20, 20);
        def.orbit.pitch = random_between(&random, -1.5F, 1.5F);
        orb_viewer viewer;
        const orb_view view = start(&viewer, &def);
        orb_orbit orbit;
        orb_view expected;
        assert_ok(orb_orbit_init(&orbit, &def.orbit));
        assert_ok(orb_orbit_place(&orbit, def.pivot, &expected.pose.position));
        assert_ok(orb_look_rotation(expected.pose.position, def.pivot, &def.orbit.axes,
                                    &expected.pose.rotation));
        assert_pose_near(view, expected, 2e-5);
    }
}

TEST(the_point_under_the_cursor_stays_there_on_every_frame_of_a_zoom) {
    const orb_vec2 cursor = {0.8F, -0.6F};
    for (int i = 0; i < preset_count * zoom_kinds * 2; ++i) {
        const int kind = i / preset_count % zoom_kinds;
        orb_viewer_def def = zoom_scene(i % preset_count, kind);
        def.pivot_offset = i < preset_count * zoom_kinds ? vec2(0, 0) : vec2(-2, 1);
        orb_viewer viewer;
        orb_view view = start(&viewer, &def);
        const orb_vec3 point = point_at(&view, cursor, kind == by_fov ? 10 : 14, &def);
        for (int frame = 0; frame < 100; ++frame) {
            if (frame % 4 == 0 && frame < 40) {
                assert_ok(orb_viewer_zoom(&viewer, frame < 28 ? 1.4F : 0.5F, cursor));
            }
            view = step(&viewer, FRAME);
            assert_under_cursor(view, point, def, cursor);
        }
    }
}

TEST(a_zoom_magnifies_by_its_factor_to_the_power_of_the_speed) {
    for (int i = 0; i < zoom_kinds * 2; ++i) {
        orb_viewer_def def = zoom_scene(0, i / 2);
        def.zoom_speed = i % 2 ? 2 : 1;
        orb_viewer viewer;
        orb_view view = start(&viewer, &def);
        const orb_vec3 point = point_at(&view, vec2(0.1, 0.1), 10, &def);
        assert_ok(orb_viewer_zoom(&viewer, 3, vec2(0, 0)));
        view = settle(&viewer);
        assert_under_cursor(view, point, def, i % 2 ? vec2(0.9, 0.9) : vec2(0.3, 0.3));
    }
}

TEST(an_orthographic_zoom_keeps_the_depth) {
    for (int preset = 0; preset < preset_count; ++preset) {
        const orb_viewer_def def = zoom_scene(preset, by_height);
        orb_viewer viewer;
        start(&viewer, &def);
        assert_ok(orb_viewer_zoom(&viewer, 5, vec2(0.7, 0.4)));
        for (int frame = 0; frame < 60; ++frame) {
            const orb_view view = step(&viewer, FRAME);
            orb_vec2 screen;
            float depth;
            assert_ok(orb_view_to_screen(&view, def.pivot, &def.orbit.axes, &screen, &depth));
            assert_near(depth, 10, 1e-5);
        }
    }
}

TEST(nothing_slides_once_a_zoom_meets_its_limit) {
    const orb_vec2 cursor = {-0.9F, 0.9F};
    for (int i = 0; i < zoom_kinds * 2; ++i) {
        orb_viewer_def def = zoom_scene(i % preset_count, i / 2);
        def.orbit.min_distance = def.min_ortho_height = 3;
        def.orbit.max_distance = def.max_ortho_height = 13;
        def.min_fov = 0.3F;
        def.max_fov = 1.1F;
        const float factor = i % 2 ? 100 : 0.01F;
        orb_viewer viewer;
        orb_view view = start(&viewer, &def);
        const orb_vec3 point = point_at(&view, cursor, 10, &def);
        assert_ok(orb_viewer_zoom(&viewer, factor, cursor));
        view = settle(&viewer);
        assert_under_cursor(view, point, def, cursor);
        const float values[] = {orb_viewer_get_def(&viewer).orbit.distance, view.lens.fov,
                                view.lens.ortho_height};
        const float limits[] = {13, 3, 1.1F, 0.3F, 13, 3};
        assert_near(values[i / 2], limits[i], 0);
        assert_ok(orb_viewer_zoom(&viewer, factor, cursor));
        assert_true(orb_viewer_at_rest(&viewer));
    }
}

TEST(a_grabbed_point_follows_the_cursor) {
    const orb_vec2 from = {-0.5F, 0.3F};
    const orb_vec2 to = {0.4F, -0.7F};
    for (int i = 0; i < preset_count * 4; ++i) {
        orb_viewer_def def = zoom_scene(i / 4, i % 2 ? by_height : by_distance);
        const bool ground = i % 4 >= 2;
        def.pan_mode = ground ? ORB_PAN_GROUND : ORB_PAN_PICTURE;
        def.pivot_offset = vec2(1, -0.5);
        orb_viewer viewer;
        orb_view view = start(&viewer, &def);
        const orb_vec3 point =
            ground ? ground_at(&view, from, &def) : point_at(&view, from, 10, &def);
        assert_ok(orb_viewer_pan(&viewer, from, vec2(0, 0)));
        step(&viewer, FRAME);
        assert_ok(orb_viewer_pan(&viewer, vec2(0, 0), to));
        view = settle(&viewer);
        assert_under_cursor(view, point, def, to);
        assert_ok(orb_viewer_zoom(&viewer, 2, to));
        for (int frame = 0; frame < 30; ++frame) {
            view = step(&viewer, FRAME);
            assert_under_cursor(view, point, def, to);
        }
        if (ground) {
            assert_near(orb_vec3_dot(view.pivot.point, def.orbit.axes.up), 2, 1e-6);
        }
    }
}

TEST(dragging_the_sky_down_moves_forward_along_the_ground) {
    for (int preset = 0; preset < preset_count; ++preset) {
        orb_viewer_def def = scene(preset);
        def.pan_mode = ORB_PAN_GROUND;
        def.orbit.yaw = def.orbit.pitch = 0;
        def.lens.fov = degrees(90);
        orb_viewer viewer;
        start(&viewer, &def);
        assert_ok(orb_viewer_pan(&viewer, vec2(0, 0.25), vec2(0, -0.25)));
        assert_vec3_near(settle(&viewer).pivot.point, scene_point(&def, 1, 2, -2), 1e-5);
    }
}

TEST(a_pan_stops_at_the_bounds) {
    orb_viewer_def def = scene(0);
    def.orbit.yaw = def.orbit.pitch = 0;
    def.min_pivot = vec3(-1, -1, -5);
    def.max_pivot = vec3(4, 4, 5);
    orb_viewer viewer;
    start(&viewer, &def);
    assert_ok(orb_viewer_pan(&viewer, vec2(-1, 1), vec2(1, -1)));
    assert_vec3_near(settle(&viewer).pivot.point, vec3(-1, 4, 3), 0);
}

TEST(a_pinch_keeps_a_point_under_each_finger) {
    for (int i = 0; i < preset_count * zoom_kinds; ++i) {
        const orb_viewer_def def = zoom_scene(i % preset_count, i / preset_count);
        const orb_vec2 from[] = {{0.1F, 0.1F}, {0.3F, 0.2F}};
        const orb_vec2 to[] = {{-0.5F, -0.4F}, {0.1F, -0.1F}};
        orb_viewer viewer;
        const orb_view before = start(&viewer, &def);
        orb_viewer_grab(&viewer);
        assert_ok(orb_viewer_pinch(&viewer, from[0], from[1], to[0], to[1]));
        step(&viewer, FRAME);
        orb_viewer_release(&viewer);
        const orb_view after = settle(&viewer);
        assert_under_cursor(after, point_at(&before, from[0], 10, &def), def, to[0]);
        assert_under_cursor(after, point_at(&before, from[1], 10, &def), def, to[1]);
    }
}

TEST(the_near_side_follows_a_drag_given_in_pixels) {
    for (int preset = 0; preset < preset_count; ++preset) {
        orb_viewer_def def = scene(preset);
        def.rotate_speed = 0.5F;
        orb_viewer viewer;
        const orb_view before = start(&viewer, &def);
        orb_vec2 from;
        orb_vec2 to;
        assert_ok(orb_viewer_screen_from_pixel(&viewer, vec2(960, 540), &from));
        assert_ok(orb_viewer_screen_from_pixel(&viewer, vec2(960 + 108, 540 - 54), &to));
        assert_near(pixels_between(from, vec2(0, 0)), 0, 0);
        assert_ok(orb_viewer_rotate(&viewer, from, to));
        const orb_view after = settle(&viewer);
        const orb_vec2 moved = screen_of(&after, point_at(&before, from, 9, &def), &def);
        assert_true(moved.x > 0 && moved.y > 0);
        assert_near(orb_viewer_get_def(&viewer).orbit.yaw, 0.7 - degrees(18), 1e-6);
        assert_near(orb_viewer_get_def(&viewer).orbit.pitch, 0.6 - degrees(9), 1e-6);
    }
}

TEST(a_picked_pivot_moves_nothing_and_is_then_turned_around) {
    const orb_vec2 cursor = {0.6F, -0.4F};
    for (int i = 0; i < preset_count * zoom_kinds; ++i) {
        const orb_viewer_def def = zoom_scene(i % preset_count, i / preset_count);
        orb_viewer viewer;
        start(&viewer, &def);
        assert_ok(orb_viewer_turn(&viewer, 1, 0));
        const orb_view before = step(&viewer, FRAME);
        const orb_vec3 point = point_at(&before, cursor, 6, &def);
        assert_ok(orb_viewer_set_pivot(&viewer, point));
        orb_view view = settle(&viewer);
        assert_pose_near(view, before, 1e-5);
        assert_same_bits(view.lens, before.lens);
        assert_ok(orb_viewer_turn(&viewer, 2, -1));
        for (int frame = 0; frame < 30; ++frame) {
            view = step(&viewer, FRAME);
            assert_under_cursor(view, point, def, cursor);
            assert_near(distance_between(view.pose.position, point),
                        distance_between(before.pose.position, point), 1e-5);
        }
        assert_at_least(orb_quat_angle_between(view.pose.rotation, before.pose.rotation), 2);
    }
}

TEST(switching_projection_keeps_the_size_at_the_pivot) {
    const orb_viewer_def def = scene(0);
    orb_viewer viewer;
    orb_view view = start(&viewer, &def);
    const orb_vec3 point = point_at(&view, vec2(0.3, 0.2), 10, &def);
    assert_ok(orb_viewer_set_projection(&viewer, ORB_PROJECTION_ORTHOGRAPHIC));
    view = step(&viewer, FRAME);
    assert_int_equal(view.lens.projection, ORB_PROJECTION_ORTHOGRAPHIC);
    assert_under_cursor(view, point, def, vec2(0.3, 0.2));
    assert_ok(orb_viewer_zoom(&viewer, 2, vec2(0, 0)));
    settle(&viewer);
    assert_ok(orb_viewer_set_projection(&viewer, ORB_PROJECTION_PERSPECTIVE));
    view = step(&viewer, FRAME);
    assert_under_cursor(view, point, def, vec2(0.6, 0.4));
}

TEST(bad_input_is_refused_and_changes_nothing) {
    orb_viewer_def def = scene(0);
    def.orbit.max_distance = 20;
    def.lens.far_clip = INFINITY;
    orb_viewer viewer;
    orb_vec2 o = {0, 0};
    assert_ok(orb_viewer_init(&viewer, &def));
    assert_int_equal(orb_viewer_screen_from_pixel(&viewer, o, &o), ORB_ERROR_DEGENERATE);
    const orb_view view = start(&viewer, &def);
    const orb_vec3 one = {1, 1, 1};
    const orb_vec3 two = {2, 2, 2};
    assert_ok(orb_viewer_look_at(&viewer, one, two, 1));
    orb_viewer before;
    memcpy(&before, &viewer, sizeof before);
    const orb_status out_of_range[] = {orb_viewer_set_viewport(&viewer, 0, 100),
                                       orb_viewer_set_viewport(&viewer, 100, 0),
                                       orb_viewer_zoom(&viewer, 0, o),
                                       orb_viewer_zoom(&viewer, -2, o),
                                       orb_viewer_fit_box(&viewer, two, one, 0, 0),
                                       orb_viewer_fit_box(&viewer, one, two, 0, -1),
                                       orb_viewer_fit_sphere(&viewer, one, 0, 0, 0),
                                       orb_viewer_set_pivot(&viewer, point_at(&view, o, 21, &def)),
                                       orb_viewer_set_projection(&viewer, (orb_projection)7),
                                       orb_viewer_step(&viewer, -1, NULL, NULL)};
    for (size_t i = 0; i < sizeof out_of_range / sizeof *out_of_range; ++i) {
        assert_int_equal(out_of_range[i], ORB_ERROR_OUT_OF_RANGE);
    }
    const orb_status not_finite[] = {
        orb_viewer_set_viewport(&viewer, NAN, 100),
        orb_viewer_screen_from_pixel(&viewer, vec2(NAN, 0), &o),
        orb_viewer_turn(&viewer, 1, INFINITY),
        orb_viewer_turn(&viewer, FLT_MAX, 0),
        orb_viewer_rotate(&viewer, o, vec2(0, NAN)),
        orb_viewer_pan(&viewer, o, vec2(INFINITY, 0)),
        orb_viewer_zoom(&viewer, INFINITY, o),
        orb_viewer_zoom(&viewer, 1, vec2(NAN, 0)),
        orb_viewer_pinch(&viewer, o, o, o, vec2(NAN, 0)),
        orb_viewer_set_pivot(&viewer, vec3(NAN, 0, 0)),
        orb_viewer_set_projection(&viewer, ORB_PROJECTION_ORTHOGRAPHIC),
        orb_viewer_fly_to(&viewer, &view, NAN),
        orb_viewer_step(&viewer, NAN, NULL, NULL)};
    for (size_t i = 0; i < sizeof not_finite / sizeof *not_finite; ++i) {
        assert_int_equal(not_finite[i], ORB_ERROR_NOT_FINITE);
    }
    assert_int_equal(orb_viewer_fit_box(&viewer, one, one, 0, 0), ORB_ERROR_DEGENERATE);
    assert_int_equal(orb_viewer_look_at(&viewer, one, one, 0), ORB_ERROR_DEGENERATE);
    assert_int_equal(orb_viewer_set_pivot(&viewer, point_at(&view, o, -1, &def)),
                     ORB_ERROR_DEGENERATE);
    def.orbit.axes = orb_axes_unity();
    assert_int_equal(orb_viewer_set(&viewer, &def), ORB_ERROR_FIXED_FIELD);
    assert_same_bits(viewer, before);
}

TEST(bad_settings_name_their_field) {
    orb_viewer_def defs[] = {scene(0), scene(0), scene(0), scene(0), scene(0)};
    const char *const fields[] = {"min_pivot", "min_fov", "pivot", "halflife", "far_clip"};
    defs[0].min_pivot.y = 2;
    defs[0].max_pivot.y = 1;
    defs[1].min_fov = 2;
    defs[1].max_fov = 1;
    defs[2].min_pivot.z = INFINITY;
    defs[3].halflife = -1;
    defs[4].lens.far_clip = 0.01F;
    for (size_t i = 0; i < sizeof defs / sizeof *defs; ++i) {
        orb_viewer viewer;
        orb_fault fault;
        assert_int_equal(orb_viewer_init(&viewer, &defs[i]), ORB_ERROR_OUT_OF_RANGE);
        assert_int_equal(orb_table_check(orb_viewer_table(), &defs[i], &fault),
                         ORB_ERROR_OUT_OF_RANGE);
        assert_string_equal(fault.field, fields[i]);
    }
}

RUN_TESTS(cmocka_unit_test(it_stands_and_aims_as_the_orbit_rig_does),
          cmocka_unit_test(the_point_under_the_cursor_stays_there_on_every_frame_of_a_zoom),
          cmocka_unit_test(a_zoom_magnifies_by_its_factor_to_the_power_of_the_speed),
          cmocka_unit_test(an_orthographic_zoom_keeps_the_depth),
          cmocka_unit_test(nothing_slides_once_a_zoom_meets_its_limit),
          cmocka_unit_test(a_grabbed_point_follows_the_cursor),
          cmocka_unit_test(dragging_the_sky_down_moves_forward_along_the_ground),
          cmocka_unit_test(a_pan_stops_at_the_bounds),
          cmocka_unit_test(a_pinch_keeps_a_point_under_each_finger),
          cmocka_unit_test(the_near_side_follows_a_drag_given_in_pixels),
          cmocka_unit_test(a_picked_pivot_moves_nothing_and_is_then_turned_around),
          cmocka_unit_test(switching_projection_keeps_the_size_at_the_pivot),
          cmocka_unit_test(bad_input_is_refused_and_changes_nothing),
          cmocka_unit_test(bad_settings_name_their_field))
