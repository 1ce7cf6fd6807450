// The orbit's limits, with a pivot that is off the line of sight.
#include "viewers.h"

static void start_over_floor(orb_viewer *viewer, orb_viewer_def def) {
    def.orbit.pitch = 0.5F;
    def.orbit.distance = 10;
    start(viewer, &def);
}

TEST(a_turn_about_a_far_point_of_the_floor_stops_above_it) {
    orb_viewer_def def = orb_viewer_defaults();
    def.orbit.min_pitch = 0.05F;
    orb_viewer viewer;
    start_over_floor(&viewer, def);
    const orb_vec3 point = vec3(2, 0, -8);
    assert_ok(orb_viewer_set_pivot(&viewer, point));
    const orb_view before = step(&viewer, FRAME);
    const double lowest = distance_between(before.pose.position, point) * sin(0.05);
    orb_viewer_grab(&viewer);
    for (int frame = 0; frame < 200; ++frame) {
        if (frame < 3) {
            assert_ok(orb_viewer_turn(&viewer, 0.1F, -0.06F));
        } else {
            orb_viewer_release(&viewer);
        }
        const orb_view view = step(&viewer, FRAME);
        assert_at_least(view.pose.position.y, lowest - 1e-3);
        assert_under_cursor(view, point, def, screen_of(&before, point, &def));
    }
    assert_near(settle(&viewer).pose.position.y, lowest, 1e-3);
}

TEST(auto_rotation_stops_the_eye_at_a_wall_and_a_turn_leaves_it_at_once) {
    orb_viewer_def def = orb_viewer_defaults();
    def.orbit.min_yaw = -ORB_PI / 2;
    def.orbit.max_yaw = ORB_PI / 2;
    def.auto_rotate_speed = 1;
    def.halflife = 0;
    orb_viewer viewer;
    start_over_floor(&viewer, def);
    assert_ok(orb_viewer_set_pivot(&viewer, vec3(-4, 0, 0)));
    assert_near(settle(&viewer).pose.position.z, 0, 1e-3);
    assert_ok(orb_viewer_turn(&viewer, -0.1F, 0));
    const orb_vec3 eye = step(&viewer, FRAME).pose.position;
    assert_near(atan2(eye.z, eye.x + 4), 0.1, 1e-4);
}

TEST(a_zoom_stops_with_the_eye_at_the_greatest_distance) {
    orb_viewer_def def = orb_viewer_defaults();
    def.orbit.max_distance = 20;
    orb_viewer viewer;
    start_over_floor(&viewer, def);
    assert_ok(orb_viewer_set_pivot(&viewer, vec3(5, 0, 0)));
    assert_ok(orb_viewer_zoom(&viewer, 0.1F, vec2(0.5, 0.5)));
    const orb_view far = settle(&viewer);
    assert_near(distance_between(far.pose.position, far.pivot.point), 20, 1e-3);
    assert_ok(orb_viewer_zoom(&viewer, 0.1F, vec2(0.5, 0.5)));
    assert_pose_near(settle(&viewer), far, 1e-4);
}

TEST(a_pivot_above_an_eye_that_must_stay_above_it_is_refused) {
    orb_viewer_def def = orb_viewer_defaults();
    def.orbit.min_pitch = 0;
    orb_viewer viewer;
    start_over_floor(&viewer, def);
    assert_int_equal(orb_viewer_set_pivot(&viewer, vec3(0, 5, 0)), ORB_ERROR_OUT_OF_RANGE);
    assert_ok(orb_viewer_set_pivot(&viewer, vec3(0, 4.5, 0)));
}

TEST(a_fixed_tilt_takes_any_pivot) {
    orb_viewer_def def = orb_viewer_defaults();
    def.orbit.min_pitch = def.orbit.max_pitch = 0.5F;
    orb_viewer viewer;
    start_over_floor(&viewer, def);
    const orb_view before = step(&viewer, 0);
    assert_ok(orb_viewer_set_pivot(&viewer, vec3(2, 0, -8)));
    assert_ok(orb_viewer_turn(&viewer, 1, 1));
    assert_near(settle(&viewer).pose.position.y, before.pose.position.y, 1e-4);
}

TEST(limits_too_narrow_for_the_offset_bring_the_pivot_toward_the_middle) {
    orb_viewer viewer;
    start_over_floor(&viewer, orb_viewer_defaults());
    assert_ok(orb_viewer_set_pivot(&viewer, vec3(0, 0, -8)));
    orb_viewer_def def = orb_viewer_get_def(&viewer);
    def.orbit.min_pitch = 0.45F;
    def.orbit.max_pitch = 0.55F;
    assert_ok(orb_viewer_set(&viewer, &def));
    const orb_vec3 eye = settle(&viewer).pose.position;
    assert_near(atan2(eye.y, eye.z + 8), 0.45, 1e-4);
    assert_near(orb_viewer_pitch(&viewer), 0.55, 2e-3);
}

RUN_TESTS(cmocka_unit_test(a_turn_about_a_far_point_of_the_floor_stops_above_it),
          cmocka_unit_test(auto_rotation_stops_the_eye_at_a_wall_and_a_turn_leaves_it_at_once),
          cmocka_unit_test(a_zoom_stops_with_the_eye_at_the_greatest_distance),
          cmocka_unit_test(a_pivot_above_an_eye_that_must_stay_above_it_is_refused),
          cmocka_unit_test(a_fixed_tilt_takes_any_pivot),
          cmocka_unit_test(limits_too_narrow_for_the_offset_bring_the_pivot_toward_the_middle))
