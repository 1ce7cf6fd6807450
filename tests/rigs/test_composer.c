#include "chase.h"

#include <orbital/composer.h>

typedef struct camera {
    orb_composer rig;
    orb_view view;
} camera;

static camera camera_with(orb_composer_def def) {
    camera made = {.view = orb_view_defaults()};
    assert_ok(orb_composer_init(&made.rig, &def));
    return made;
}

// Steps, checks that the horizon is level, and returns where the target is in the picture.
static orb_vec2 step(camera *c, orb_vec3 target, float dt) {
    const orb_axes axes = orb_composer_get_def(&c->rig).axes;
    orb_pose *pose = &c->view.pose;
    assert_ok(orb_composer_step(&c->rig, *pose, (orb_pose){target, orb_quat_identity()},
                                &c->view.lens, dt, &pose->rotation));
    const orb_vec3 side = orb_vec3_cross(axes.camera_forward, axes.camera_up);
    assert_near(orb_vec3_dot(orb_quat_rotate(pose->rotation, side), axes.up), 0, 2e-6);
    orb_vec2 screen;
    assert_ok(orb_view_to_screen(&c->view, target, &axes, &screen, NULL));
    return screen;
}

static orb_vec3 ahead_by(double yaw) { return vec3(-10 * sin(yaw), 0, -10 * cos(yaw)); }

TEST(it_lands_with_the_target_at_screen_for_any_lens_and_axes) {
    random_state random = {1};
    for (int i = 0; i < 600; ++i) {
        orb_composer_def def = orb_composer_defaults();
        def.axes = random_axes(&random);
        def.screen.x = random_between(&random, -0.6F, 0.6F);
        def.screen.y = random_between(&random, -0.6F, 0.6F);
        camera c = camera_with(def);
        c.view.lens.fov = random_between(&random, 0.2F, 1.4F);
        c.view.lens.projection = i % 3 ? ORB_PROJECTION_PERSPECTIVE : ORB_PROJECTION_ORTHOGRAPHIC;
        c.view.lens.flatness = i % 3 == 1 ? 0.5F : 0;
        const orb_vec3 direction = random_direction(&random);
        if (fabsf(orb_vec3_dot(direction, def.axes.up)) < 0.7F) {
            const orb_vec2 screen = step(&c, orb_vec3_scale(direction, 20), 0);
            assert_near(screen.x, def.screen.x, 2e-5);
            assert_near(screen.y, def.screen.y, 2e-5);
        }
    }
}

TEST(it_ignores_the_dead_zone_and_halves_the_angle_beyond_it) {
    orb_composer_def def = orb_composer_defaults();
    def.dead_zone = (orb_vec2){0.2F, 0.2F};
    camera c = camera_with(def);
    step(&c, ahead_by(0), 0);
    const orb_quat first = c.view.pose.rotation;
    for (int frame = 0; frame < 100; ++frame) {
        step(&c, vec3(1.5 * sin(frame * 0.1), 0.8 * sin(frame * 0.3), -10), frame_time);
        assert_same_bits(c.view.pose.rotation, first);
        assert_true(orb_composer_at_rest(&c.rig));
    }
    const double edge = atan(0.2 * tan(c.view.lens.fov / 2) * c.view.lens.aspect);
    step(&c, ahead_by(0.5), 0);
    step(&c, ahead_by(0.5), def.halflife);
    assert_rotation_near(c.view.pose.rotation, yawed((0.5 - edge) / 2), 1e-5);
    assert_near(step(&c, ahead_by(0.5), 4).x, -0.2, 1e-5);
}

TEST(the_target_never_passes_the_hard_zone_even_when_it_jumps_behind) {
    random_state random = {2};
    orb_composer_def def = orb_composer_defaults();
    def.screen = (orb_vec2){0.2F, -0.1F};
    def.dead_zone = (orb_vec2){0.1F, 0};
    def.hard_zone = (orb_vec2){0.4F, 0.3F};
    def.halflife = def.look_ahead = 1;
    camera c = camera_with(def);
    for (int frame = 0; frame < 2000; ++frame) {
        c.view.lens.projection = (orb_projection)(frame / 1000);
        orb_vec3 target = orb_vec3_scale(ahead_by(random_between(&random, -4, 4)), 2);
        target.y = random_between(&random, -20, 20);
        const orb_vec2 screen = step(&c, target, frame % 5 ? frame_time : 0);
        assert_near(screen.x, def.screen.x, 0.4001);
        assert_near(screen.y, def.screen.y, 0.3001);
    }
}

TEST(it_frames_where_the_target_will_be) {
    orb_composer_def def = orb_composer_defaults();
    def.halflife = 0;
    def.look_ahead = 0.4F;
    camera c = camera_with(def);
    for (int frame = -300; frame <= 0; ++frame) {
        step(&c, vec3(frame * 5.0 / 60, 0, -10), frame_time);
    }
    assert_rotation_near(c.view.pose.rotation, yawed(-atan(0.2)), 1e-5);
}

TEST(overhead_or_on_the_target_it_keeps_its_heading) {
    orb_composer_def def = orb_composer_defaults();
    def.halflife = 0;
    camera c = camera_with(def);
    step(&c, ahead_by(1), 0);
    orb_quat rotation;
    assert_ok(orb_composer_step(&c.rig, c.view.pose, c.view.pose, &c.view.lens, 1, &rotation));
    assert_rotation_near(rotation, yawed(1), 1e-6);
    step(&c, vec3(0, -5, 0), 1);
    assert_rotation_near(c.view.pose.rotation, orb_rotation_from_angles(1, ORB_PI / 2, 0, NULL),
                         1e-5);
}

TEST(frame_rates_agree_within_a_thousandth_of_the_picture) {
    for (int kind = 0; kind < 8; ++kind) {
        orb_composer_def def = orb_composer_defaults();
        def.screen = (orb_vec2){0.3F, -0.2F};
        def.dead_zone = kind & 1 ? (orb_vec2){0.1F, 0.1F} : def.dead_zone;
        def.hard_zone = kind & 2 ? (orb_vec2){0.15F, 0.15F} : def.hard_zone;
        def.look_ahead = kind & 4 ? 0.3F : 0;
        camera slow = camera_with(def);
        slow.view.pose.position = vec3(0, 3, 10);
        camera fast = slow;
        float gap = 0;
        for (int frame = 0; frame <= 1920; ++frame) {
            const orb_vec3 target = runner(10 / ORB_PI, frame / 240.0).position;
            const orb_vec2 fine = step(&fast, target, 1.0F / 240);
            if (frame % 8 == 0) {
                const orb_vec2 coarse = step(&slow, target, 1.0F / 30);
                gap = fmaxf(gap, hypotf(fine.x - coarse.x, fine.y - coarse.y) / 2);
            }
        }
        print_message("30 and 240 fps differ by %.5f of the picture\n", gap);
        assert_at_most(gap, 0.001);
    }
}

TEST(bad_zones_and_lenses_are_refused) {
    orb_composer_def def = orb_composer_defaults();
    camera c = camera_with(def);
    def.dead_zone.y = 0.9F;
    assert_int_equal(orb_composer_set(&c.rig, &def), ORB_ERROR_OUT_OF_RANGE);
    c.view.lens.aspect = 0;
    assert_int_equal(orb_composer_step(&c.rig, c.view.pose, pose_at(1, 0, 0), &c.view.lens, 0,
                                       &c.view.pose.rotation),
                     ORB_ERROR_OUT_OF_RANGE);
}

RUN_TESTS(cmocka_unit_test(it_lands_with_the_target_at_screen_for_any_lens_and_axes),
          cmocka_unit_test(it_ignores_the_dead_zone_and_halves_the_angle_beyond_it),
          cmocka_unit_test(the_target_never_passes_the_hard_zone_even_when_it_jumps_behind),
          cmocka_unit_test(it_frames_where_the_target_will_be),
          cmocka_unit_test(overhead_or_on_the_target_it_keeps_its_heading),
          cmocka_unit_test(frame_rates_agree_within_a_thousandth_of_the_picture),
          cmocka_unit_test(bad_zones_and_lenses_are_refused))
