#include "monkey.h"
#include "viewers.h"

// One call, which must change nothing if it is refused. One number in `wild` is extreme.
static orb_view act(orb_viewer *viewer, random_state *random, uint32_t wild) {
    const float extremes[] = {0,      NAN,   INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, 1e-44F,
                              1e-20F, 1e10F, -1e10F,   1e28F,     -1e28F,  1e36F};
    float numbers[monkey_numbers];
    for (int i = 0; i < monkey_numbers; ++i) {
        numbers[i] = random_between(random, -1, 1);
        if (wild && random_below(random, wild) == 0) {
            numbers[i] = extremes[random_below(random, sizeof extremes / sizeof *extremes)];
        }
    }
    orb_viewer before;
    memcpy(&before, viewer, sizeof before);
    if (monkey_act(viewer, random, numbers) != ORB_OK) {
        assert_same_bits(*viewer, before);
    }
    return orb_viewer_get_view(viewer);
}

static void assert_comes_to_rest(orb_viewer *viewer) {
    orb_viewer_release(viewer);
    orb_viewer_def def = orb_viewer_get_def(viewer);
    def.auto_rotate_speed = 0;
    assert_ok(orb_viewer_set(viewer, &def));
    for (int i = 0; i < 20; ++i) {
        step(viewer, def.inertia_halflife);
    }
    assert_true(orb_viewer_at_rest(viewer));
    bool changed = true;
    assert_ok(orb_viewer_step(viewer, 1, NULL, &changed));
    assert_false(changed);
}

#define assert_between(value, low, high, tolerance)                                                \
    assert_near(value, ((low) + (high)) / 2.0, ((high) - (low)) / 2.0 + (tolerance))

TEST(random_input_stays_within_the_limits_and_comes_to_rest) {
    random_state random = {1};
    for (int session = 0; session < 200; ++session) {
        orb_viewer_def def = monkey_def(&random);
        def.orbit.min_yaw = def.orbit.min_pitch = -1;
        def.orbit.max_yaw = def.orbit.max_pitch = 1.25F;
        def.orbit.min_distance = def.min_ortho_height = 2;
        def.orbit.max_distance = def.max_ortho_height = 16;
        def.min_fov = 0.25F;
        def.max_fov = 1.5F;
        def.min_pivot = vec3(-5, -5, -5);
        def.max_pivot = vec3(5, 5, 5);
        const orb_axes *axes = &def.orbit.axes;
        orb_viewer viewer;
        start(&viewer, &def);
        for (int i = 0; i < 300; ++i) {
            const orb_view view = act(&viewer, &random, 0);
            const orb_vec3 back =
                orb_vec3_scale(orb_quat_rotate(view.pose.rotation, axes->camera_forward), -1);
            const orb_vec3 pivot = view.pivot.point;
            assert_between(asin(orb_vec3_dot(back, axes->up)), -1, 1.25, 1e-5);
            assert_between(
                atan2(orb_vec3_dot(back, axes->right), -orb_vec3_dot(back, axes->forward)), -1,
                1.25, 1e-5);
            assert_between(orb_vec3_dot(orb_vec3_sub(view.pose.position, pivot), back), 2, 16,
                           1e-4);
            const orb_vec3 arm = orb_vec3_sub(view.pose.position, pivot);
            const double right = orb_vec3_dot(arm, axes->right);
            const double behind = -orb_vec3_dot(arm, axes->forward);
            assert_between(atan2(orb_vec3_dot(arm, axes->up), hypot(right, behind)), -1, 1.25,
                           1e-4);
            assert_between(atan2(right, behind), -1, 1.25, 1e-4);
            assert_between(orb_vec3_length(arm), 2, 16, 1e-3);
            assert_between(view.lens.fov, 0.25, 1.5, 0);
            assert_between(view.lens.ortho_height, 2, 16, 0);
            assert_at_most(fmaxf(fmaxf(fabsf(pivot.x), fabsf(pivot.y)), fabsf(pivot.z)), 5);
        }
        assert_comes_to_rest(&viewer);
    }
}

TEST(extreme_input_leaves_a_view_that_can_be_drawn) {
    random_state random = {2};
    for (int session = 0; session < 300; ++session) {
        const orb_viewer_def def = monkey_def(&random);
        orb_viewer viewer;
        start(&viewer, &def);
        for (int i = 0; i < 200; ++i) {
            const orb_view view = act(&viewer, &random, 8);
            assert_true(isfinite(orb_vec3_length(view.pose.position)));
            assert_true(isfinite(orb_vec3_length(view.pivot.point)));
            assert_rotation_near(view.pose.rotation, view.pose.rotation, 0);
            assert_ok(orb_table_check(orb_lens_table(), &view.lens, NULL));
        }
        assert_ok(orb_viewer_look_at(&viewer, vec3(1, 2, 3), vec3(0, 0, 0), 1));
        assert_comes_to_rest(&viewer);
    }
}

RUN_TESTS(cmocka_unit_test(random_input_stays_within_the_limits_and_comes_to_rest),
          cmocka_unit_test(extreme_input_leaves_a_view_that_can_be_drawn))
