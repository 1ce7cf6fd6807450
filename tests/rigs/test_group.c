#include "math/vec3.h"
#include "support/check.h"

#include <orbital/framing.h>
#include <orbital/group.h>

static orb_group new_group(const orb_group_member *members, uint32_t count) {
    orb_group rig;
    assert_ok(orb_group_init(&rig, &(orb_group_def){members, count}));
    return rig;
}

TEST(the_centre_is_weighted_and_the_bounds_hold_everyone) {
    const orb_group_member members[] = {
        {{0, 0, 0}, 3, 0.5F}, {{8, 0, 0}, 1, 1}, {{0, 99, 0}, 0, 1}};
    orb_group rig = new_group(members, 3);
    orb_group_bounds bounds;
    assert_ok(orb_group_step(&rig, &bounds));
    assert_vec3_near(bounds.center, vec3(2, 0, 0), 0);
    assert_near(bounds.radius, 7, 0);
    assert_vec3_near(bounds.low, vec3(-0.5, -1, -1), 0);
    assert_vec3_near(bounds.high, vec3(9, 1, 1), 0);
}

TEST(a_member_whose_weight_fades_leaves_smoothly) {
    orb_group_member members[] = {{{0, 0, 0}, 1, 1}, {{10, 0, 0}, 1, 1}};
    orb_group rig = new_group(members, 2);
    orb_group_bounds bounds = {.radius = 6};
    for (int i = 1000; i >= 0; --i) {
        const float last = bounds.radius;
        members[1].weight = (float)i / 1000;
        assert_ok(orb_group_step(&rig, &bounds));
        assert_near(bounds.radius, last, 0.011);
    }
    assert_near(bounds.radius, 1, 0);
}

TEST(no_weight_or_a_bad_member_is_a_counted_skip) {
    const orb_group_member bad[] = {
        {{1, 0, 0}, 0, 0},   {{NAN, 0, 0}, 1, 0}, {{0, 0, 0}, -1, 0},       {{0, 0, 0}, NAN, 0},
        {{0, 0, 0}, 1, NAN}, {{0, 0, 0}, 1, -1},  {{3e38F, 0, 0}, 1, 3e38F}};
    orb_group_member member = orb_group_member_defaults();
    orb_group rig = new_group(&member, 1);
    orb_group_bounds bounds = {.radius = 42};
    for (size_t i = 0; i < ORB_COUNT(bad); ++i) {
        member = bad[i];
        assert_int_not_equal(orb_group_step(&rig, &bounds), ORB_OK);
    }
    assert_int_equal(orb_group_skipped_steps(&rig), ORB_COUNT(bad));
    assert_near(bounds.radius, 42, 0);
    assert_int_equal(orb_group_set(&rig, &(orb_group_def){NULL, 1}), ORB_ERROR_OUT_OF_RANGE);
}

// How far from the middle of the picture a sphere reaches, by projecting points on it.
static float reach_on_screen(const orb_view *view, const orb_axes *axes, orb_vec3 center, float r) {
    const orb_vec3 sides[] = {axes->camera_up, vec3_cross(axes->camera_up, axes->camera_forward)};
    float reach = 0;
    for (int i = 0; i < 2 * 720; ++i) {
        const float angle = degrees(0.5 * (i % 720));
        const orb_vec3 rim = vec3_add_scaled(vec3_scale(sides[i / 720], r * cosf(angle)),
                                             axes->camera_forward, r * sinf(angle));
        orb_vec2 screen;
        assert_ok(orb_view_to_screen(view,
                                     vec3_add(center, orb_quat_rotate(view->pose.rotation, rim)),
                                     axes, &screen, NULL));
        reach = fmaxf(reach, fmaxf(fabsf(screen.x), fabsf(screen.y)));
    }
    return reach;
}

TEST(framing_makes_an_off_centre_sphere_touch_the_padding) {
    random_state random = {3};
    for (int i = 0; i < 90; ++i) {
        orb_framing_def def = orb_framing_defaults();
        def.axes = orb_axes_from_preset((orb_axes_preset)(i % preset_count));
        def.method = i % 3 == 0 ? ORB_FRAMING_FOV : ORB_FRAMING_DISTANCE;
        def.padding = random_between(&random, 0, 0.3F);
        def.min_ortho_height = 1;
        orb_view view = orb_view_defaults();
        view.lens.projection = i % 3 == 1 ? ORB_PROJECTION_ORTHOGRAPHIC : view.lens.projection;
        view.lens.aspect = random_between(&random, 0.5F, 2.5F);
        view.pose.rotation = random_rotation(&random);
        const orb_vec3 ahead = orb_quat_rotate(view.pose.rotation, def.axes.camera_forward);
        const orb_vec3 center = vec3_add_scaled(random_point(&random, 2), ahead, 15);
        orb_framing rig;
        assert_ok(orb_framing_init(&rig, &def));
        assert_ok(orb_framing_step(&rig, center, 2, 0, &view));
        assert_near(reach_on_screen(&view, &def.axes, center, 2), 1 - def.padding, 1e-4);
    }
}

// With a field of view of 60 degrees and no padding, the goal is twice the radius.
static float framed_from(orb_framing *rig, float radius, float dt) {
    orb_view view = orb_view_defaults();
    view.lens.fov = degrees(60);
    assert_ok(orb_framing_step(rig, vec3(0, 0, 0), radius, dt, &view));
    return view.pose.position.z;
}

TEST(framing_trails_alike_at_any_frame_rate_and_rests_within_its_limits) {
    orb_framing_def def = orb_framing_defaults();
    def.padding = 0;
    def.halflife = 0.25F;
    def.max_distance = 100;
    for (int fps = 30; fps <= 240; fps *= 2) {
        const float dt = 1.0F / (float)fps;
        orb_framing rig;
        assert_ok(orb_framing_init(&rig, &def));
        assert_near(framed_from(&rig, 900, 0), 100, 0);
        orb_framing_reset(&rig);
        float distance = 0;
        for (int i = 0; i <= fps; ++i) {
            distance = framed_from(&rig, 1 + 40 * dt * (float)i, dt);
        }
        assert_near(distance, 82 - 80 * 0.25 / log(2) * (1 - exp2(-4)), 1e-3);
        for (int i = 0; i < 5 * fps; ++i) {
            distance = framed_from(&rig, 0, dt);
        }
        assert_true(distance == 1 && orb_framing_at_rest(&rig));
    }
}

TEST(framing_refuses_bad_input) {
    orb_framing_def def = orb_framing_defaults();
    orb_framing rig;
    assert_ok(orb_framing_init(&rig, &def));
    def.max_distance = 0.5F;
    assert_int_equal(orb_framing_set(&rig, &def), ORB_ERROR_OUT_OF_RANGE);
    orb_view view = orb_view_defaults();
    const float radii[] = {-1, NAN, 3e38F};
    for (size_t i = 0; i < ORB_COUNT(radii); ++i) {
        assert_int_not_equal(orb_framing_step(&rig, vec3(0, 0, -5), radii[i], 1, &view), ORB_OK);
    }
    assert_int_equal(orb_framing_skipped_steps(&rig), 3);
    assert_vec3_near(view.pose.position, vec3(0, 0, 0), 0);
}

RUN_TESTS(cmocka_unit_test(the_centre_is_weighted_and_the_bounds_hold_everyone),
          cmocka_unit_test(a_member_whose_weight_fades_leaves_smoothly),
          cmocka_unit_test(no_weight_or_a_bad_member_is_a_counted_skip),
          cmocka_unit_test(framing_makes_an_off_centre_sphere_touch_the_padding),
          cmocka_unit_test(framing_trails_alike_at_any_frame_rate_and_rests_within_its_limits),
          cmocka_unit_test(framing_refuses_bad_input))
