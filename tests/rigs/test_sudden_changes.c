// What a rig shows when its target, its room or its lens does something abrupt.
#include "level.h"

// ---- A target that runs at a dynamic orbit ----

static orb_dynamic_orbit orbit_at_5(const level *l, double pitch) {
    orb_dynamic_orbit_def def = orb_dynamic_orbit_defaults();
    def.orbit.axes = l->axes;
    def.orbit.distance = 5 * l->scale;
    def.orbit.pitch = (float)degrees(pitch);
    orb_dynamic_orbit rig;
    assert_ok(orb_dynamic_orbit_init(&rig, &def));
    return rig;
}

// From the target to the eye.
static orb_vec3 arm_after(const level *l, orb_dynamic_orbit *rig, orb_vec3 target, float dt) {
    orb_vec3 eye;
    assert_ok(
        orb_dynamic_orbit_step(rig, standing_at(at(l, target.x, target.y, target.z)), dt, &eye));
    return orb_vec3_sub(as_written(l, eye), target);
}

// Away from the camera for a second, and then back at it.
static orb_vec3 reversing(double speed, double time) {
    return vec3(0, 0, speed * (fabs(time - 1) - 1));
}

LEVEL_TEST(a_target_that_reverses_at_speed_stays_ahead_at_any_frame_rate) {
    for (int pitch = 0; pitch <= 75; pitch += 25) {
        orb_dynamic_orbit coarse = orbit_at_5(l, pitch);
        orb_dynamic_orbit fine = coarse;
        const double reach = 5 * cos(degrees(pitch));
        double last = reach;
        for (int frame = 0; frame <= 3 * 240; ++frame) {
            const orb_vec3 target = reversing(40, frame / 240.0);
            const orb_vec3 arm = arm_after(l, &fine, target, 1.0F / 240);
            assert_at_least(arm.z, reach / 5 - 1e-4);
            // Target and camera close at no more than 80 m/s, when it has just turned round.
            assert_at_most(fabs(arm.z - last), 80.0 / 240);
            last = arm.z;
            if (frame % 8 == 0) {
                assert_vec3_near(arm_after(l, &coarse, target, 1.0F / 30), arm, 1e-4);
            }
        }
    }
}

LEVEL_TEST(a_sprint_at_the_camera_trails_by_just_its_half_life) {
    orb_dynamic_orbit rig = orbit_at_5(l, 30);
    orb_vec3 arm = {0, 0, 0};
    for (int frame = 0; frame <= 4 * 60; ++frame) {
        arm = arm_after(l, &rig, reversing(12, frame / 60.0), 1.0F / 60);
    }
    assert_vec3_near(arm, vec3(0, 2.5, 5 * cos(degrees(30)) - 12 * 0.1 / log(2)), 1e-4);
}

LEVEL_TEST(a_target_that_shoots_up_at_a_camera_overhead_stays_below_it) {
    orb_dynamic_orbit rig = orbit_at_5(l, 90);
    for (int frame = 0; frame <= 60; ++frame) {
        assert_at_least(arm_after(l, &rig, vec3(0, frame, 0), 1.0F / 60).y, 1 - 1e-4);
    }
}

LEVEL_TEST(a_new_target_behind_an_orbit_is_eased_to) {
    orb_dynamic_orbit rig = orbit_at_5(l, 0);
    arm_after(l, &rig, vec3(0, 0, 0), 0);
    assert_vec3_near(arm_after(l, &rig, vec3(0, 0, 20), 0), vec3(0, 0, -15), 1e-4);
    assert_vec3_near(arm_after(l, &rig, vec3(0, 0, 20), 0.1F), vec3(0, 0, -5), 1e-4);
}

// ---- A target that crosses the inside of a bend ----

LEVEL_TEST(a_default_track_rides_round_a_bend) {
    const orb_vec3 corners[] = {at(l, -6, 0, 8), at(l, -6, 0, -8), at(l, 6, 0, -8), at(l, 6, 0, 8)};
    orb_track_def def = orb_track_defaults();
    def.points = corners;
    def.point_count = 4;
    def.straight = true;
    orb_track rig;
    assert_ok(orb_track_init(&rig, &def));
    // The far side is 12 m across and 28 m along the track, which halve every 0.2 s.
    const double longest_step = 28 * (1 - exp2(-1.0 / 60 / 0.2));
    orb_vec3 last = vec3(-6, 0, 0);
    for (int frame = 0; frame <= 8 * 60; ++frame) {
        orb_vec3 eye;
        assert_ok(orb_track_step(&rig, at(l, fmin(frame / 20.0 - 5, 5), 0, 0), 1.0F / 60, &eye));
        eye = as_written(l, eye);
        assert_at_most(distance_between(eye, last), longest_step + 1e-3);
        assert_at_most(fmin(fabs(fabsf(eye.x) - 6), fabs(eye.z + 8)), 1e-4);
        last = eye;
    }
    assert_vec3_near(last, vec3(6, 0, 0), 1e-4);
}

// ---- A lens that turns orthographic ----

static orb_framing framing_of(const level *l, orb_framing_method method, float halflife) {
    orb_framing_def def = orb_framing_defaults();
    def.axes = l->axes;
    def.method = method;
    def.halflife = halflife;
    def.min_distance = def.min_ortho_height = l->scale;
    orb_framing rig;
    assert_ok(orb_framing_init(&rig, &def));
    return rig;
}

// Of a sphere at the origin.
static orb_view framed(const level *l, orb_framing *rig, double start, float radius, float flatness,
                       float dt) {
    orb_view view =
        level_view(l, flatness < 1 ? ORB_PROJECTION_PERSPECTIVE : ORB_PROJECTION_ORTHOGRAPHIC, 0);
    view.lens.flatness = flatness < 1 ? flatness : 0;
    view.pose.position = at(l, 0, 0, start);
    assert_ok(orb_framing_step(rig, at(l, 0, 0, 0), radius * l->scale, dt, &view));
    return view;
}

// How far up the picture its outline reaches.
static double top_of_sphere(const level *l, const orb_view *view, double radius) {
    double top = 0;
    for (int angle = 0; angle <= 90; ++angle) {
        const orb_vec3 point = at(l, 0, radius * cos(degrees(angle)), radius * sin(degrees(angle)));
        top = fmax(top, on_screen(l, view, point).y);
    }
    return top;
}

LEVEL_TEST(a_lens_between_the_projections_is_framed_between_their_distances) {
    const double radius = 4;
    const double needed = radius / sin(atan(0.9 * tan(degrees(25))));
    const double starts[] = {7, 12, 90};
    const float flatnesses[] = {0, 1e-5F, 0.1F, 0.5F, 0.9F, 0.99F, 1 - 1e-5F, 1};
    for (size_t i = 0; i < ORB_COUNT(starts); ++i) {
        for (size_t j = 0; j < ORB_COUNT(flatnesses); ++j) {
            for (int zooms = 0; zooms < (starts[i] < 20 ? 2 : 1); ++zooms) {
                orb_framing rig = framing_of(l, zooms ? ORB_FRAMING_FOV : ORB_FRAMING_DISTANCE, 0);
                const orb_view view = framed(l, &rig, starts[i], (float)radius, flatnesses[j], 0);
                const double distance = as_written(l, view.pose.position).z;
                const double ends[] = {zooms ? starts[i] : needed, starts[i]};
                const bool is_at_an_end = flatnesses[j] < 1e-4F || flatnesses[j] > 1 - 1e-4F;
                assert_at_least(distance, fmin(ends[0], ends[1]) - 1e-4);
                assert_at_most(distance, fmax(ends[0], ends[1]) + 1e-4);
                assert_at_most(top_of_sphere(l, &view, radius), 0.9 + 1e-4);
                assert_at_least(top_of_sphere(l, &view, radius), is_at_an_end ? 0.899 : 0.8);
                if (is_at_an_end) {
                    assert_near(distance, ends[flatnesses[j] > 0.5F], 1e-2);
                }
            }
        }
    }
}

LEVEL_TEST(a_framing_keeps_its_lag_as_the_lens_reaches_and_leaves_orthographic) {
    orb_framing rig = framing_of(l, ORB_FRAMING_DISTANCE, 1);
    framed(l, &rig, 12, 4, 1, 0);
    const float flatnesses[] = {1, 1 - 1e-5F, 1};
    for (size_t i = 0; i < ORB_COUNT(flatnesses); ++i) {
        // The sphere has halved, and no time has passed.
        const orb_view view = framed(l, &rig, 12, 2, flatnesses[i], 0);
        assert_near(top_of_sphere(l, &view, 2), 0.45, 1e-3);
    }
}

// ---- A wall that moves ----

// Where a side view of a hero at x = 29 stands. It shows 10 each way.
static double confined_x(const level *l, orb_confiner *rig, double shift, float dt) {
    orb_view view = level_view(l, ORB_PROJECTION_ORTHOGRAPHIC, 0);
    view.pose.position = at(l, 29 + shift, 10, 10);
    view.pivot = (orb_pivot){at(l, 29 + shift, 10, 0), true};
    assert_ok(orb_confiner_step(rig, dt, &view));
    return as_written(l, view.pose.position).x - shift;
}

static orb_box room_up_to(const level *l, double wall, double shift) {
    return box_at(l, vec3(shift, 0, 0), vec3(wall + shift, 20, 0));
}

LEVEL_TEST(a_wall_that_is_set_is_eased_to_at_any_frame_rate) {
    for (int fps = 20; fps <= 240; fps *= 12) {
        orb_box room = room_up_to(l, 30, 0);
        const orb_confiner_def def = {&room, 1, .halflife = 0.25F, .axes = l->axes};
        orb_confiner rig;
        assert_ok(orb_confiner_init(&rig, &def));
        assert_near(confined_x(l, &rig, 0, 0), 20, 1e-4);
        for (int closes = 0; closes < 2; ++closes) {
            room = room_up_to(l, closes ? 30 : 70, 0);
            assert_ok(orb_confiner_set(&rig, &def));
            assert_false(orb_confiner_at_rest(&rig));
            for (int frame = 1; frame <= 5 * fps; ++frame) {
                const double left = 9 * exp2(-4.0 * frame / fps);
                assert_near(confined_x(l, &rig, 0, 1 / (float)fps), closes ? 20 + left : 29 - left,
                            1e-4);
                assert_ok(orb_confiner_set(&rig, &def));
            }
            assert_true(orb_confiner_at_rest(&rig));
        }
    }
}

LEVEL_TEST(a_wall_that_is_steered_or_shifted_holds_exactly) {
    orb_box room = room_up_to(l, 38, 0);
    const orb_confiner_def def = {&room, 1, .halflife = 0.25F, .axes = l->axes};
    orb_confiner rig;
    assert_ok(orb_confiner_init(&rig, &def));
    for (int wall = 38; wall >= 30; --wall) {
        room = room_up_to(l, wall, 0);
        assert_ok(orb_confiner_steer(&rig, &def));
        assert_ok(orb_confiner_set(&rig, &def));
        assert_near(confined_x(l, &rig, 0, 1.0F / 60), wall - 10, 1e-4);
    }
    room = room_up_to(l, 30, 64);
    assert_ok(orb_rig_shift("confiner", &rig, sizeof rig, at(l, 64, 0, 0)));
    assert_ok(orb_confiner_set(&rig, &def));
    assert_near(confined_x(l, &rig, 64, 1.0F / 60), 20, 1e-4);
    assert_true(orb_confiner_at_rest(&rig));
}

LEVEL_TEST(a_room_that_is_taken_away_is_eased_out_of) {
    const orb_box rooms[] = {room_up_to(l, 70, 0), room_up_to(l, 30, 0)};
    orb_confiner_def def = {rooms, 2, .halflife = 0.25F, .axes = l->axes};
    orb_confiner rig;
    assert_ok(orb_confiner_init(&rig, &def));
    assert_near(confined_x(l, &rig, 0, 0), 20, 1e-4);
    def.room_count = 1;
    assert_ok(orb_confiner_set(&rig, &def));
    assert_near(confined_x(l, &rig, 0, 0.25F), 24.5, 1e-4);
}

RUN_TESTS(cmocka_unit_test(a_target_that_reverses_at_speed_stays_ahead_at_any_frame_rate),
          cmocka_unit_test(a_sprint_at_the_camera_trails_by_just_its_half_life),
          cmocka_unit_test(a_target_that_shoots_up_at_a_camera_overhead_stays_below_it),
          cmocka_unit_test(a_new_target_behind_an_orbit_is_eased_to),
          cmocka_unit_test(a_default_track_rides_round_a_bend),
          cmocka_unit_test(a_lens_between_the_projections_is_framed_between_their_distances),
          cmocka_unit_test(a_framing_keeps_its_lag_as_the_lens_reaches_and_leaves_orthographic),
          cmocka_unit_test(a_wall_that_is_set_is_eased_to_at_any_frame_rate),
          cmocka_unit_test(a_wall_that_is_steered_or_shifted_holds_exactly),
          cmocka_unit_test(a_room_that_is_taken_away_is_eased_out_of))
