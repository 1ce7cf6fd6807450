#include "math/axes.h"
#include "support/check.h"

#include "glm_reference.h"

static orb_view random_view(random_state *random) {
    orb_view view = orb_view_defaults();
    view.pose = (orb_pose){random_point(random, 10), random_rotation(random)};
    view.pivot = (orb_pivot){random_point(random, 30), true};
    view.lens.projection = (orb_projection)random_below(random, 2);
    view.lens.fov = random_between(random, 0.1F, 2.5F);
    view.lens.ortho_height = random_between(random, 1, 50);
    view.lens.aspect = random_between(random, 0.3F, 3);
    view.lens.near_clip = random_between(random, 0.01F, 1);
    view.lens.far_clip = random_between(random, 50, 5000);
    return view;
}

static void transform(const orb_mat4 *matrix, double v[4]) {
    const double in[4] = {v[0], v[1], v[2], v[3]};
    for (int row = 0; row < 4; ++row) {
        v[row] = 0;
        for (int column = 0; column < 4; ++column) {
            v[row] += matrix->m[4 * column + row] * in[column];
        }
    }
}

static orb_vec3 through_matrices(const orb_view *view, orb_depth_range range, const orb_axes *axes,
                                 orb_vec3 point) {
    const orb_mat4 to_view = orb_view_matrix(view, axes);
    orb_mat4 to_clip;
    assert_ok(orb_projection_matrix(&view->lens, range, axes, &to_clip));
    double v[4] = {point.x, point.y, point.z, 1};
    transform(&to_view, v);
    transform(&to_clip, v);
    return vec3(v[0] / v[3], v[1] / v[3], v[2] / v[3]);
}

TEST(matrices_match_glm_for_each_depth_range_and_handedness) {
    random_state random = {1};
    for (int i = 0; i < 3000; ++i) {
        const orb_axes axes = orb_axes_from_preset((orb_axes_preset)(i % preset_count));
        const orb_depth_range range = (orb_depth_range)(i % 3);
        const bool left_handed = orb_axes_handedness(&axes) < 0;
        const orb_view view = random_view(&random);
        const orb_mat4 to_view = orb_view_matrix(&view, &axes);
        const orb_mat4 expected_view = glm_look_at(orb_view_sight(&view, &axes), left_handed);
        orb_mat4 to_clip;
        assert_ok(orb_projection_matrix(&view.lens, range, &axes, &to_clip));
        const orb_mat4 expected_clip = glm_projection(&view.lens, range, left_handed);
        for (int j = 0; j < 16; ++j) {
            assert_near(to_view.m[j], expected_view.m[j], j < 12 ? 3e-6 : 3e-5);
            assert_near(to_clip.m[j], expected_clip.m[j], 3e-7 * fabsf(expected_clip.m[j]));
        }
    }
}

TEST(screen_positions_agree_with_the_matrices) {
    random_state random = {2};
    for (int i = 0; i < 2000; ++i) {
        const orb_axes axes = random_axes(&random);
        orb_view view = random_view(&random);
        view.lens.flatness = i % 2 ? random_between(&random, 0, 1) : 0;
        const orb_vec3 place = random_point(&random, 1);
        const orb_vec3 point = orb_view_from_screen(&view, (orb_vec2){place.x, place.y}, 20, &axes);
        orb_vec2 screen;
        float depth;
        assert_ok(orb_view_to_screen(&view, point, &axes, &screen, &depth));
        assert_vec3_near(vec3(screen.x, screen.y, depth / 20), vec3(place.x, place.y, 1), 1e-4);
        const orb_vec3 clip = through_matrices(&view, ORB_DEPTH_ZERO_TO_ONE, &axes, point);
        assert_vec3_near(vec3(clip.x, clip.y, 0), vec3(place.x, place.y, 0), 1e-4);
        const orb_vec3 last =
            orb_view_from_screen(&view, (orb_vec2){0, 0}, view.lens.far_clip, &axes);
        assert_near(through_matrices(&view, ORB_DEPTH_ZERO_TO_ONE, &axes, last).z, 1, 1e-5);
    }
}

TEST(the_worlds_right_is_the_pictures_right_under_every_preset) {
    for (int preset = 0; preset < preset_count; ++preset) {
        const orb_axes axes = orb_axes_from_preset((orb_axes_preset)preset);
        orb_view view = orb_view_defaults();
        view.lens.fov = degrees(90);
        view.lens.aspect = 2;
        view.pose.rotation = orb_rotation_from_angles(0, 0, 0, &axes);
        orb_vec2 screen;
        const orb_vec3 point = vec3_add(vec3_add(axes.forward, axes.right), axes.up);
        assert_ok(orb_view_to_screen(&view, point, &axes, &screen, NULL));
        assert_vec3_near(vec3(screen.x, screen.y, 0), vec3(0.5, 1, 0), 1e-6);
        assert_int_equal(orb_view_to_screen(&view, vec3_negate(point), &axes, &screen, NULL),
                         ORB_ERROR_DEGENERATE);
    }
}

TEST(an_infinite_far_plane_is_approached_but_not_passed) {
    orb_view view = orb_view_defaults();
    view.lens.far_clip = INFINITY;
    assert_near(through_matrices(&view, ORB_DEPTH_REVERSED, NULL, vec3(0, 0, -0.1)).z, 1, 1e-6);
    assert_near(through_matrices(&view, ORB_DEPTH_REVERSED, NULL, vec3(0, 0, -1e9)).z, 1e-10,
                1e-15);
}

TEST(a_bad_lens_is_refused) {
    const orb_lens good = orb_lens_defaults();
    orb_lens bad[] = {good, good, good, good, good};
    bad[0].fov = ORB_PI;
    bad[1].aspect = 0;
    bad[2].far_clip = good.near_clip;
    bad[3].near_clip = NAN;
    bad[4].projection = ORB_PROJECTION_ORTHOGRAPHIC;
    bad[4].far_clip = INFINITY;
    orb_mat4 matrix = {{7}};
    for (size_t i = 0; i < ORB_COUNT(bad); ++i) {
        assert_int_not_equal(orb_projection_matrix(&bad[i], ORB_DEPTH_REVERSED, NULL, &matrix),
                             ORB_OK);
    }
    assert_int_not_equal(orb_projection_matrix(&good, (orb_depth_range)3, NULL, &matrix), ORB_OK);
    assert_near(matrix.m[0], 7, 0);
    assert_near(orb_fov_from_focal_length(12, 24), degrees(90), 1e-6);
}

RUN_TESTS(cmocka_unit_test(matrices_match_glm_for_each_depth_range_and_handedness),
          cmocka_unit_test(screen_positions_agree_with_the_matrices),
          cmocka_unit_test(the_worlds_right_is_the_pictures_right_under_every_preset),
          cmocka_unit_test(an_infinite_far_plane_is_approached_but_not_passed),
          cmocka_unit_test(a_bad_lens_is_refused))
