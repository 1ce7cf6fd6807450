// What keeps a 2D picture on its grid and in its plane: pixel snap, and the shake's weights.
#include "level.h"

LEVEL_TEST(a_snapped_view_is_on_the_grid_and_the_remainder_is_the_rest) {
    orb_pixel_snap rig;
    assert_ok(orb_pixel_snap_init(&rig, &(orb_pixel_snap_def){16 / l->scale, l->axes}));
    random_state random = {1};
    for (int trial = 0; trial < 200; ++trial) {
        const orb_vec3 p = random_point(&random, 100);
        const bool from_above = trial % 2;
        orb_view view = level_view(l, ORB_PROJECTION_ORTHOGRAPHIC, from_above ? 90 : 0);
        view.pose.position = from_above ? at(l, p.x, p.z, -p.y) : at(l, p.x, p.y, p.z);
        assert_ok(orb_pixel_snap_step(&rig, &view));
        const orb_vec3 eye = as_written(l, view.pose.position);
        const orb_vec3 snapped = from_above ? vec3(eye.x, -eye.z, eye.y) : eye;
        const orb_vec2 rest = orb_pixel_snap_remainder(&rig);
        assert_vec3_near(snapped, vec3(round(p.x * 16.0) / 16, round(p.y * 16.0) / 16, p.z), 3e-5);
        assert_vec3_near(vec3(snapped.x + rest.x / 16, snapped.y + rest.y / 16, p.z), p, 3e-5);
    }
}

TEST(a_perspective_view_is_not_snapped_and_a_bad_one_is_refused) {
    orb_pixel_snap_def def = orb_pixel_snap_defaults();
    orb_pixel_snap rig;
    assert_ok(orb_pixel_snap_init(&rig, &def));
    def.pixels_per_unit = 0;
    assert_int_equal(orb_pixel_snap_set(&rig, &def), ORB_ERROR_OUT_OF_RANGE);
    orb_view view = orb_view_defaults();
    view.pose.position.x = 0.01F;
    assert_ok(orb_pixel_snap_step(&rig, &view));
    assert_near(view.pose.position.x, 0.01F, 0);
    view.pose.position.y = NAN;
    assert_int_equal(orb_pixel_snap_step(&rig, &view), ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_pixel_snap_skipped_steps(&rig), 1);
}

static orb_shake shake_of(const level *l, float trauma, orb_vec3 move, orb_vec3 turn) {
    orb_shake rig;
    assert_ok(
        orb_shake_init(&rig, &(orb_shake_def){l->scale, 0.2F, 5, 7, trauma, l->axes, move, turn}));
    return rig;
}

static orb_pose shaken(const level *l, orb_shake *rig, float dt) {
    orb_pose pose = level_view(l, ORB_PROJECTION_ORTHOGRAPHIC, 0).pose;
    assert_ok(orb_shake_step(rig, pose, dt, &pose));
    return pose;
}

LEVEL_TEST(weights_keep_a_shake_in_its_plane_and_zeros_stop_it) {
    orb_shake whole = shake_of(l, 1, vec3(1, 1, 1), vec3(1, 1, 1));
    orb_shake stopped = shake_of(l, 1, vec3(0, 0, 0), vec3(0, 0, 0));
    orb_shake flat = shake_of(l, 1, vec3(1, 0.5, 0), vec3(0, 0, 1));
    double most_roll = 0;
    for (int frame = 0; frame < 100; ++frame) {
        const orb_pose poses[] = {shaken(l, &whole, 0.02F), shaken(l, &stopped, 0.02F),
                                  shaken(l, &flat, 0.02F)};
        const orb_pose calm = level_view(l, ORB_PROJECTION_ORTHOGRAPHIC, 0).pose;
        assert_vec3_near(poses[1].position, calm.position, 0);
        assert_rotation_near(poses[1].rotation, calm.rotation, 1e-6);
        const orb_vec3 moved = as_written(l, poses[0].position);
        assert_vec3_near(as_written(l, poses[2].position), vec3(moved.x, moved.y / 2, 0), 1e-6);
        assert_vec3_near(orb_quat_rotate(poses[2].rotation, l->axes.camera_forward),
                         l->axes.forward, 1e-6);
        most_roll =
            fmax(most_roll, distance_between(orb_quat_rotate(poses[2].rotation, l->axes.camera_up),
                                             l->axes.up));
    }
    assert_at_least(most_roll, 0.03);
}

LEVEL_TEST(an_impulse_with_a_direction_swings_along_it_at_any_frame_rate) {
    orb_impulse impulse = orb_impulse_defaults();
    impulse.direction = at(l, 0, -3, 4);
    for (int fps = 30; fps <= 240; fps *= 8) {
        orb_shake rig = shake_of(l, 0, vec3(1, 1, 0), vec3(1, 1, 1));
        assert_ok(orb_shake_add_impulse(&rig, &impulse));
        for (int frame = 1; frame <= fps + 1; ++frame) {
            const double t = (double)frame / fps;
            const double swing = t < 1 ? (1 - t) * (1 - t) * sin(10 * ORB_PI_DOUBLE * t) : 0;
            const orb_pose pose = shaken(l, &rig, 1 / (float)fps);
            assert_vec3_near(as_written(l, pose.position), vec3(0, -0.6 * swing, 0), 1e-5);
            assert_rotation_near(pose.rotation, orb_rotation_from_angles(0, 0, 0, &l->axes), 1e-6);
        }
        assert_true(orb_shake_at_rest(&rig));
    }
    orb_shake rig = shake_of(l, 1, vec3(1, 1, 1), vec3(1, 1, 1));
    for (int frame = 0; frame < 100; ++frame) {
        assert_ok(orb_shake_add_impulse(&rig, &impulse));
        assert_at_most(orb_vec3_length(shaken(l, &rig, 0.01F).position), l->scale * 1.000001);
    }
    impulse.direction.x = NAN;
    assert_int_equal(orb_shake_add_impulse(&rig, &impulse), ORB_ERROR_NOT_FINITE);
}

RUN_TESTS(cmocka_unit_test(a_snapped_view_is_on_the_grid_and_the_remainder_is_the_rest),
          cmocka_unit_test(a_perspective_view_is_not_snapped_and_a_bad_one_is_refused),
          cmocka_unit_test(weights_keep_a_shake_in_its_plane_and_zeros_stop_it),
          cmocka_unit_test(an_impulse_with_a_direction_swings_along_it_at_any_frame_rate))
