#include "support/check.h"

#include <orbital/fit.h>

static orb_view random_view(random_state *random) {
    orb_view view = orb_view_defaults();
    view.pose.position = random_point(random, 50);
    view.pose.rotation = random_rotation(random);
    view.lens.projection = (orb_projection)random_below(random, 2);
    view.lens.fov = degrees(random_between(random, 5, 70));
    view.lens.aspect = orb_exp2(random_between(random, -2.5F, 2.5F));
    view.lens.near_clip = 0.001F;
    return view;
}

// How near to the picture's edge a point is: 0 in the middle, and 1 on the edge.
static float reach_of(const orb_view *view, orb_vec3 point, const orb_axes *axes) {
    orb_vec2 screen;
    float depth;
    assert_ok(orb_view_to_screen(view, point, axes, &screen, &depth));
    assert_at_least(depth, view->lens.near_clip * 0.99F);
    return fmaxf(fabsf(screen.x), fabsf(screen.y));
}

static float reach_of_box(const orb_view *view, orb_vec3 low, orb_vec3 high, const orb_axes *axes) {
    float reach = 0;
    for (unsigned i = 0; i < 8; ++i) {
        const orb_vec3 corner = {i & 1U ? high.x : low.x, i & 2U ? high.y : low.y,
                                 i & 4U ? high.z : low.z};
        reach = fmaxf(reach, reach_of(view, corner, axes));
    }
    return reach;
}

TEST(every_corner_is_on_screen_and_one_touches_the_padding) {
    random_state random = {1};
    for (int i = 0; i < 20000; ++i) {
        const orb_axes axes = random_axes(&random);
        const orb_view before = random_view(&random);
        const orb_vec3 low = random_point(&random, 10);
        const orb_vec3 high =
            orb_vec3_add(orb_vec3_add(low, vec3(5, 5, 5)), random_point(&random, 4));
        const float padding = random_between(&random, 0, 0.5F);
        orb_view view = before;
        assert_ok(orb_fit_box(&view, low, high, padding, &axes));
        assert_near(reach_of_box(&view, low, high, &axes), 1 - padding, 1e-4);
        assert_near(reach_of(&view, orb_vec3_lerp(low, high, 0.5F), &axes), 0, 1e-4);
        assert_same_bits(view.pose.rotation, before.pose.rotation);
    }
}

TEST(a_sphere_touches_the_padding) {
    random_state random = {2};
    for (int i = 0; i < 100; ++i) {
        const orb_axes axes = random_axes(&random);
        orb_view view = random_view(&random);
        const orb_vec3 center = random_point(&random, 10);
        assert_ok(orb_fit_sphere(&view, center, 3, 0.2F, &axes));
        // The outline is furthest out on the great circles through the picture's two axes.
        const orb_vec3 ahead = orb_quat_rotate(view.pose.rotation, axes.camera_forward);
        const orb_vec3 up = orb_quat_rotate(view.pose.rotation, axes.camera_up);
        float reach = 0;
        for (int k = 0; k < 720; ++k) {
            const orb_quat turn =
                orb_quat_from_axis_angle(k % 2 ? up : orb_vec3_cross(up, ahead), degrees(k * 0.25));
            const orb_vec3 radius = orb_quat_rotate(turn, orb_vec3_scale(ahead, 3));
            reach = fmaxf(reach, reach_of(&view, orb_vec3_add(center, radius), &axes));
        }
        assert_near(reach, 0.8, 1e-4);
    }
}

TEST(a_lens_halfway_to_orthographic_fits_too) {
    orb_view view = orb_view_defaults();
    view.lens.flatness = 0.5F;
    assert_ok(orb_fit_box(&view, vec3(-9, -8, -7), vec3(9, 8, 7), 0.1F, NULL));
    assert_near(reach_of_box(&view, vec3(-9, -8, -7), vec3(9, 8, 7), NULL), 0.9, 1e-5);
}

TEST(a_rod_seen_end_on_stays_beyond_the_near_plane) {
    orb_view view = orb_view_defaults();
    assert_ok(orb_fit_box(&view, vec3(0, 0, -4), vec3(0, 0, 4), 0, NULL));
    assert_vec3_near(view.pose.position, vec3(0, 0, 4.1), 1e-6);
}

TEST(bad_input_is_refused_and_changes_nothing) {
    orb_view view = orb_view_defaults();
    view.lens.projection = ORB_PROJECTION_ORTHOGRAPHIC;
    const orb_view before = view;
    const orb_vec3 zero = {0, 0, 0};
    const orb_vec3 one = {1, 1, 1};
    const orb_axes bad_axes = {{0, 0, 0}};
    assert_int_equal(orb_fit_box(&view, one, one, 0, NULL), ORB_ERROR_DEGENERATE);
    assert_int_equal(orb_fit_box(&view, zero, vec3(0, 0, 1), 0, NULL), ORB_ERROR_DEGENERATE);
    assert_int_equal(orb_fit_box(&view, zero, vec3(1, -1, 1), 0, NULL), ORB_ERROR_OUT_OF_RANGE);
    assert_int_equal(orb_fit_box(&view, zero, vec3(1, NAN, 1), 0, NULL), ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_fit_box(&view, zero, one, 1, NULL), ORB_ERROR_OUT_OF_RANGE);
    assert_int_equal(orb_fit_box(&view, zero, one, -0.1F, NULL), ORB_ERROR_OUT_OF_RANGE);
    assert_int_equal(orb_fit_box(&view, zero, one, NAN, NULL), ORB_ERROR_NOT_FINITE);
    assert_int_not_equal(orb_fit_box(&view, zero, one, 0, &bad_axes), ORB_OK);
    assert_int_equal(orb_fit_sphere(&view, zero, 0, 0, NULL), ORB_ERROR_OUT_OF_RANGE);
    assert_int_equal(orb_fit_sphere(&view, zero, INFINITY, 0, NULL), ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_fit_sphere(&view, zero, FLT_MAX, 0, NULL), ORB_ERROR_NOT_FINITE);
    assert_same_bits(view.pose, before.pose);
    assert_same_bits(view.lens, before.lens);
    assert_false(view.pivot.valid);
}

RUN_TESTS(cmocka_unit_test(every_corner_is_on_screen_and_one_touches_the_padding),
          cmocka_unit_test(a_sphere_touches_the_padding),
          cmocka_unit_test(a_lens_halfway_to_orthographic_fits_too),
          cmocka_unit_test(a_rod_seen_end_on_stays_beyond_the_near_plane),
          cmocka_unit_test(bad_input_is_refused_and_changes_nothing))
