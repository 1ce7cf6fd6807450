// Motion that must not be lost or added: input on top of input, new limits, and a moved origin.
#include "viewers.h"

static void run(orb_viewer *viewer, int frames) {
    for (int i = 0; i < frames; ++i) {
        step(viewer, FRAME);
    }
}

static void a_pinch_is_whole_after_the_fingers_lift(void **state) {
    (void)state;
    orb_viewer_def def = scene(0);
    def.orbit.distance = 12;
    orb_viewer viewer;
    start(&viewer, &def);
    orb_viewer_grab(&viewer);
    assert_ok(orb_viewer_pinch(&viewer, vec2(-0.1, 0), vec2(0.1, 0), vec2(-0.3, 0), vec2(0.3, 0)));
    run(&viewer, 1);
    orb_viewer_grab(&viewer);
    orb_viewer_release(&viewer);
    settle(&viewer);
    assert_near(orb_viewer_distance(&viewer), 4, 1e-5);
}

static void quick_drags_add_up(void **state) {
    (void)state;
    for (int inertia = 0; inertia < 2; ++inertia) {
        orb_viewer_def def = scene(0);
        def.inertia_halflife = inertia ? 0.15F : 0;
        orb_viewer viewer;
        start(&viewer, &def);
        for (int drag = 0; drag < 4; ++drag) {
            orb_viewer_grab(&viewer);
            assert_ok(orb_viewer_turn(&viewer, 0.25F, 0));
            run(&viewer, 1);
            orb_viewer_release(&viewer);
            run(&viewer, 1);
        }
        orb_viewer_grab(&viewer);
        settle(&viewer);
        assert_near(orb_viewer_yaw(&viewer), def.orbit.yaw + 1, 1e-6);
    }
}

static void input_is_whole_during_auto_rotation(void **state) {
    (void)state;
    orb_viewer_def def = scene(0);
    def.auto_rotate_speed = 1;
    def.auto_rotate_delay = 0;
    orb_viewer viewer;
    start(&viewer, &def);
    for (int notch = 0; notch < 3; ++notch) {
        assert_ok(orb_viewer_zoom(&viewer, 2, vec2(0, 0)));
        assert_ok(orb_viewer_turn(&viewer, -2, 0));
        run(&viewer, 2);
    }
    orb_viewer_grab(&viewer);
    settle(&viewer);
    assert_near(orb_viewer_distance(&viewer), 10.0 / 8, 1e-5);
    assert_near(orb_viewer_yaw(&viewer), def.orbit.yaw - 6, 6 * FRAME);
}

static void new_yaw_limits_apply_to_the_heading(void **state) {
    (void)state;
    // In degrees: the yaw, the limits, and how far the picture must turn.
    const float cases[][4] = {{1090, -45, 45, 0},  {-710, -45, 45, 0},     {-170, 90, 270, 0},
                              {170, -270, -90, 0}, {1130, -45, 45, -5},    {-1130, -45, 45, 5},
                              {175, -170, 10, 15}, {730, -INFINITY, 45, 0}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; ++i) {
        orb_viewer_def def = scene(0);
        def.orbit.yaw = (double)orb_radians(cases[i][0]);
        orb_viewer viewer;
        const orb_view before = start(&viewer, &def);
        def.orbit.min_yaw = orb_radians(cases[i][1]);
        def.orbit.max_yaw = orb_radians(cases[i][2]);
        assert_ok(orb_viewer_set(&viewer, &def));
        const double from = orb_viewer_yaw(&viewer);
        assert_pose_near(orb_viewer_get_view(&viewer), before, 1e-5);
        settle(&viewer);
        assert_near(orb_viewer_yaw(&viewer) - from, orb_radians(cases[i][3]), 1e-5);
        if (cases[i][3] == 0) {
            assert_pose_near(start(&viewer, &def), before, 1e-5);
        }
    }
}

static void near_the_horizon_the_pivot_stays_close_and_on_the_ground(void **state) {
    (void)state;
    for (int degrees = 0; degrees < 40; ++degrees) {
        for (int row = -9; row <= 9; ++row) {
            orb_viewer_def def = scene(0);
            def.pan_mode = ORB_PAN_GROUND;
            def.orbit.pitch = orb_radians((float)degrees);
            orb_viewer viewer;
            start(&viewer, &def);
            const orb_vec2 cursor = vec2(0.3, row / 10.0);
            assert_ok(orb_viewer_pan(&viewer, cursor, vec2(0.3, row / 10.0 - 0.05)));
            const float in_picture = 0.05F * 10 * tanf(def.lens.fov / 2);
            assert_at_most(
                orb_vec3_length(orb_vec3_sub(orb_viewer_get_def(&viewer).pivot, def.pivot)),
                in_picture * (degrees < 20 ? 1.001F : 8.001F));
            assert_ok(orb_viewer_zoom(&viewer, 1.5F, cursor));
            assert_near(orb_viewer_get_def(&viewer).pivot.y, def.pivot.y, 1e-5);
        }
    }
}

static void a_shift_changes_nothing_but_the_origin(void **state) {
    (void)state;
    orb_viewer_def def = scene(0);
    def.max_pivot = vec3(4, 4, 4);
    const orb_vec3 offset = vec3(64, -32, 16);
    orb_viewer still;
    start(&still, &def);
    assert_ok(orb_viewer_look_at(&still, vec3(9, 9, 9), vec3(5, 0, 0), 1));
    run(&still, 20);
    orb_viewer shifted = still;
    assert_int_equal(orb_viewer_shift(&shifted, vec3(0, NAN, 0)), ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_viewer_shift(&shifted, vec3(0, 0, 1e31)), ORB_ERROR_NOT_FINITE);
    assert_ok(orb_viewer_shift(&shifted, offset));
    bool changed = true;
    assert_ok(orb_viewer_step(&shifted, 0, NULL, &changed));
    assert_false(changed);
    for (int frame = 0; frame < 60; ++frame) {
        orb_view expected = step(&still, FRAME);
        expected.pose.position = orb_vec3_add(expected.pose.position, offset);
        const orb_view view = step(&shifted, FRAME);
        assert_pose_near(view, expected, 1e-4);
    }
    assert_vec3_near(orb_viewer_get_def(&shifted).max_pivot, vec3(68, -28, 20), 0);
}

RUN_TESTS(cmocka_unit_test(a_pinch_is_whole_after_the_fingers_lift),
          cmocka_unit_test(quick_drags_add_up),
          cmocka_unit_test(input_is_whole_during_auto_rotation),
          cmocka_unit_test(new_yaw_limits_apply_to_the_heading),
          cmocka_unit_test(near_the_horizon_the_pivot_stays_close_and_on_the_ground),
          cmocka_unit_test(a_shift_changes_nothing_but_the_origin))
