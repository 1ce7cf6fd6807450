// Axes, lenses and views with one thing wrong, given to each call that checks them.
#include "support/check.h"

#include "math/scalar.h"

#include <orbital/orbital.h>

TEST(axes_with_one_vector_wrong_are_refused) {
    for (size_t i = 0; i < 5; ++i) {
        const orb_axes sound = orb_axes_gltf();
        orb_axes axes = sound;
        orb_vec3 *const vectors[] = {&axes.right, &axes.up, &axes.forward, &axes.camera_up,
                                     &axes.camera_forward};
        *vectors[i] = orb_vec3_scale(*vectors[i], 1.001F);
        assert_int_not_equal(orb_axes_check(&axes), ORB_OK);
        *vectors[i] = (orb_vec3[]){sound.forward, sound.right, sound.up, sound.camera_forward,
                                   sound.camera_up}[i];
        assert_int_not_equal(orb_axes_check(&axes), ORB_OK);
        vectors[i]->y = NAN;
        assert_int_equal(orb_axes_check(&axes), ORB_ERROR_NOT_FINITE);
    }
    const orb_axes unknown = orb_axes_from_preset((orb_axes_preset)99);
    const orb_axes gltf = orb_axes_gltf();
    assert_same_bits(unknown, gltf);
}

TEST(a_view_with_one_number_wrong_is_refused_by_a_director_and_a_viewer) {
    const struct {
        size_t offset;
        float value;
    } faults[] = {
        {offsetof(orb_view, pose.position.z), NAN}, {offsetof(orb_view, pose.rotation.x), NAN},
        {offsetof(orb_view, pose.rotation.w), 0},   {offsetof(orb_view, pivot.point.y), INFINITY},
        {offsetof(orb_view, lens.fov), 0},          {offsetof(orb_view, lens.fov), 4},
        {offsetof(orb_view, lens.ortho_height), 0}, {offsetof(orb_view, lens.aspect), -1},
        {offsetof(orb_view, lens.near_clip), 0},    {offsetof(orb_view, lens.far_clip), 0.01F},
        {offsetof(orb_view, lens.flatness), -1},    {offsetof(orb_view, lens.flatness), 2},
    };
    orb_camera_slot slot;
    orb_director director;
    assert_ok(orb_director_init(&director, &(orb_director_def){&slot, 1, .axes = orb_axes_gltf()}));
    assert_ok(orb_director_add_camera(&director, 0, 0));
    const orb_viewer_def def = orb_viewer_defaults();
    orb_viewer viewer;
    assert_ok(orb_viewer_init(&viewer, &def));
    const orb_view first = orb_viewer_get_view(&viewer);
    for (size_t i = 0; i < ORB_COUNT(faults); ++i) {
        orb_view view = orb_view_defaults();
        view.pivot = (orb_pivot){{0, 0, -5}, true};
        memcpy((char *)&view + faults[i].offset, &faults[i].value, sizeof(float));
        assert_int_not_equal(orb_director_set_view(&director, 0, &view), ORB_OK);
        assert_int_equal(orb_director_skipped_views(&director), i + 1);
        assert_int_not_equal(orb_viewer_fly_to(&viewer, &view, 0), ORB_OK);
        assert_vec3_near(orb_viewer_get_view(&viewer).pose.position, first.pose.position, 0);
    }
}

TEST(a_director_refuses_missing_storage_and_bad_rules) {
    orb_camera_slot camera;
    orb_rule_slot rule_slot;
    const orb_axes axes = orb_axes_gltf();
    const orb_director_def defs[] = {{NULL, 1, &rule_slot, 1, axes},
                                     {&camera, 0, &rule_slot, 1, axes},
                                     {&camera, 1, NULL, 1, axes},
                                     {&camera, 1, &rule_slot, 1}};
    orb_director director;
    for (size_t i = 0; i < ORB_COUNT(defs); ++i) {
        assert_int_not_equal(orb_director_init(&director, &defs[i]), ORB_OK);
    }
    assert_ok(orb_director_init(&director, &(orb_director_def){&camera, 1, &rule_slot, 1, axes}));
    assert_int_equal(orb_director_set_rule(&director, ORB_CAMERA_NONE, 0, NULL),
                     ORB_ERROR_OUT_OF_RANGE);
    assert_int_equal(orb_director_set_rule(&director, 0, ORB_CAMERA_NONE, NULL),
                     ORB_ERROR_OUT_OF_RANGE);
}

TEST(fitting_and_projecting_refuse_what_has_no_answer) {
    orb_view view = orb_view_defaults();
    orb_vec2 screen;
    assert_int_equal(orb_view_to_screen(&view, vec3(0, 0, INFINITY), NULL, &screen, NULL),
                     ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_view_to_screen(&view, vec3(1e30, 0, -1e-30), NULL, &screen, NULL),
                     ORB_ERROR_NOT_FINITE);
    view.pose.rotation.w = 0;
    assert_int_not_equal(orb_fit_sphere(&view, vec3(0, 0, 0), 1, 0, NULL), ORB_OK);
    view.pose.rotation.w = NAN;
    assert_int_equal(orb_fit_sphere(&view, vec3(0, 0, 0), 1, 0, NULL), ORB_ERROR_NOT_FINITE);
    view.lens.aspect = 1e-44F;
    assert_int_equal(orb_projection_matrix(&view.lens, ORB_DEPTH_REVERSED, NULL, &(orb_mat4){0}),
                     ORB_ERROR_NOT_FINITE);
}

TEST(a_view_with_no_pivot_is_sighted_one_unit_ahead) {
    const orb_view view = orb_view_defaults();
    assert_vec3_near(orb_view_sight(&view, NULL).target, vec3(0, 0, -1), 0);
}

TEST(every_status_has_a_text_of_its_own) {
    for (int status = ORB_OK; status <= ORB_ERROR_IO; ++status) {
        assert_string_not_equal(orb_status_text((orb_status)status),
                                orb_status_text((orb_status)99));
    }
}

RUN_TESTS(cmocka_unit_test(axes_with_one_vector_wrong_are_refused),
          cmocka_unit_test(a_view_with_one_number_wrong_is_refused_by_a_director_and_a_viewer),
          cmocka_unit_test(a_director_refuses_missing_storage_and_bad_rules),
          cmocka_unit_test(fitting_and_projecting_refuse_what_has_no_answer),
          cmocka_unit_test(a_view_with_no_pivot_is_sighted_one_unit_ahead),
          cmocka_unit_test(every_status_has_a_text_of_its_own))
