// A program that moves the camera, or its up, by itself.
#include "viewers.h"

static orb_status displace(orb_viewer *viewer, const orb_view *view) {
    return orb_viewer_displace(viewer, view->pose.position, &view->pose.rotation, view->pivot.point,
                               view->lens.ortho_height);
}

static orb_view shifted(orb_view view, orb_vec3 by) {
    view.pose.position = orb_vec3_add(view.pose.position, by);
    view.pivot.point = orb_vec3_add(view.pivot.point, by);
    return view;
}

TEST(a_carried_camera_still_makes_the_turn_that_it_was_given) {
    for (int preset = 0; preset <= ORB_AXES_BLENDER; ++preset) {
        const orb_viewer_def def = scene(preset);
        orb_viewer viewer;
        start(&viewer, &def);
        assert_ok(orb_viewer_turn(&viewer, 1, 0));
        for (int i = 0; i < 10; ++i) {
            const orb_view to = shifted(step(&viewer, FRAME), vec3(0.5, 0, 0));
            assert_ok(orb_viewer_displace(&viewer, to.pose.position, NULL, to.pivot.point, 10));
            assert_pose_near(orb_viewer_get_view(&viewer), to, 1e-5);
        }
        assert_at_most(orb_viewer_yaw(&viewer), 1.65); // the picture trails the goal
        assert_vec3_near(settle(&viewer).pivot.point, orb_vec3_add(def.pivot, vec3(5, 0, 0)), 1e-5);
        assert_near(orb_viewer_yaw(&viewer), 1.7, 1e-5);
        assert_near(orb_viewer_pitch(&viewer), 0.6, 1e-5);
        assert_near(orb_viewer_distance(&viewer), 10, 1e-4);
    }
}

TEST(a_pivot_off_the_middle_stays_there_unless_it_is_faced) {
    const orb_viewer_def def = scene(ORB_AXES_UNREAL);
    orb_viewer viewer;
    start(&viewer, &def);
    assert_ok(orb_viewer_set_pivot(&viewer, scene_point(&def, 3, 3, 2)));
    const orb_view to = shifted(step(&viewer, FRAME), vec3(1, 2, 3));
    assert_ok(displace(&viewer, &to));
    assert_pose_near(settle(&viewer), to, 1e-5);
    assert_ok(orb_viewer_displace(&viewer, to.pose.position, NULL, to.pivot.point, 10));
    const orb_view faced = settle(&viewer);
    assert_under_cursor(faced, to.pivot.point, def, vec2(0, 0));
}

TEST(a_flight_outlasts_a_resize_but_not_a_move) {
    const orb_viewer_def def = scene(ORB_AXES_GLTF);
    orb_viewer viewer;
    start(&viewer, &def);
    assert_ok(orb_viewer_look_at(&viewer, vec3(0, 0, 4), vec3(0, 0, 0), 1));
    orb_view view = step(&viewer, 0.5F);
    orb_viewer moved = viewer;
    view.lens.ortho_height = 20;
    assert_ok(displace(&viewer, &view));
    assert_vec3_near(settle(&viewer).pose.position, vec3(0, 0, 4), 1e-5);
    assert_near(orb_viewer_get_view(&viewer).lens.ortho_height, 20, 1e-5);

    view = shifted(view, vec3(1, 0, 0));
    assert_ok(displace(&moved, &view));
    assert_pose_near(settle(&moved), view, 1e-5);
}

TEST(a_new_up_swings_the_camera_and_keeps_the_viewport) {
    orb_viewer_def def = orb_viewer_defaults();
    def.orbit.distance = 2;
    orb_viewer viewer;
    start(&viewer, &def);
    // The quarter turn from +Y to +Z takes +Z, where the camera stands, to -Y.
    assert_ok(orb_viewer_set_up(&viewer, vec3(0, 0, 5), NULL));
    orb_view view = step(&viewer, FRAME);
    assert_vec3_near(view.pose.position, vec3(0, -2, 0), 1e-6);
    assert_vec3_near(orb_view_sight(&view, NULL).up, vec3(0, 0, 1), 1e-6);
    orb_vec2 screen;
    assert_ok(orb_viewer_screen_from_pixel(&viewer, vec2(1920, 0), &screen));
    assert_near(screen.x, 1, 0);

    const orb_axes unity = orb_axes_unity();
    assert_ok(orb_viewer_set_up(&viewer, vec3(0, -1, 0), &unity));
    view = step(&viewer, FRAME);
    assert_vec3_near(view.pose.position, vec3(0, 0, -2), 1e-6);
    assert_vec3_near(orb_view_sight(&view, &unity).up, vec3(0, -1, 0), 1e-6);
}

TEST(depth_of_field_is_checked_and_counts_as_a_change) {
    orb_viewer_def def = scene(ORB_AXES_GLTF);
    orb_viewer viewer;
    start(&viewer, &def);
    step(&viewer, FRAME);
    def = orb_viewer_get_def(&viewer);
    def.lens.f_stop = NAN;
    assert_int_equal(orb_viewer_set(&viewer, &def), ORB_ERROR_NOT_FINITE);
    def.lens.f_stop = 2;
    assert_ok(orb_viewer_set(&viewer, &def));
    bool changed = false;
    assert_ok(orb_viewer_step(&viewer, FRAME, NULL, &changed));
    assert_true(changed);
}

TEST(refusals_change_nothing) {
    const orb_viewer_def def = scene(ORB_AXES_GLTF);
    orb_viewer viewer;
    const orb_view view = start(&viewer, &def);
    const orb_vec3 eye = view.pose.position;
    const orb_vec3 behind = orb_vec3_lerp(eye, def.pivot, -1);
    const orb_quat *facing = &view.pose.rotation;
    const orb_quat zero = {0};
    orb_viewer before;
    memcpy(&before, &viewer, sizeof viewer);
    assert_int_equal(orb_viewer_displace(&viewer, eye, NULL, eye, 1), ORB_ERROR_DEGENERATE);
    assert_int_equal(orb_viewer_displace(&viewer, eye, facing, behind, 1), ORB_ERROR_DEGENERATE);
    assert_int_equal(orb_viewer_displace(&viewer, eye, &zero, behind, 1), ORB_ERROR_OUT_OF_RANGE);
    assert_int_equal(orb_viewer_displace(&viewer, eye, NULL, behind, 0), ORB_ERROR_OUT_OF_RANGE);
    assert_int_equal(orb_viewer_displace(&viewer, eye, NULL, behind, NAN), ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_viewer_displace(&viewer, vec3(NAN, 0, 0), facing, behind, 1),
                     ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_viewer_set_up(&viewer, vec3(0, NAN, 0), NULL), ORB_ERROR_NOT_FINITE);
    assert_int_not_equal(orb_viewer_set_up(&viewer, vec3(0, 0, 0), NULL), ORB_OK);
    assert_same_bits(viewer, before);
}

RUN_TESTS(cmocka_unit_test(a_carried_camera_still_makes_the_turn_that_it_was_given),
          cmocka_unit_test(a_pivot_off_the_middle_stays_there_unless_it_is_faced),
          cmocka_unit_test(a_flight_outlasts_a_resize_but_not_a_move),
          cmocka_unit_test(a_new_up_swings_the_camera_and_keeps_the_viewport),
          cmocka_unit_test(depth_of_field_is_checked_and_counts_as_a_change),
          cmocka_unit_test(refusals_change_nothing))
