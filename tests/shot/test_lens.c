#include "shots.h"

#include <orbital/fit.h>

static orb_vec2 on_screen(const orb_view *view, orb_vec3 point) {
    orb_vec2 screen = {0};
    assert_ok(orb_view_to_screen(view, point, NULL, &screen, NULL));
    return screen;
}

TEST(shift_reaches_the_matrix_and_picking_under_both_projections_and_hands) {
    for (int i = 0; i < 6; ++i) {
        const orb_axes axes = i % 2 ? orb_axes_unity() : orb_axes_gltf();
        orb_view view = orb_view_defaults();
        view.lens.projection =
            i / 2 == 1 ? ORB_PROJECTION_ORTHOGRAPHIC : ORB_PROJECTION_PERSPECTIVE;
        view.lens.flatness = i / 2 == 2 ? 0.5F : 0;
        view.lens.shift = (orb_vec2){-0.2F, 0.4F};
        const orb_vec3 ahead = orb_vec3_scale(axes.forward, 7);
        assert_vec3_near(orb_view_from_screen(&view, (orb_vec2){0.2F, -0.4F}, 7, &axes), ahead,
                         1e-5);
        const orb_vec3 p = orb_view_from_screen(&view, (orb_vec2){0.7F, 0.1F}, 3, &axes);
        orb_vec2 screen;
        assert_ok(orb_view_to_screen(&view, p, &axes, &screen, NULL));
        assert_vec3_near(vec3(screen.x, screen.y, 0), vec3(0.7, 0.1, 0), 1e-6);
        orb_mat4 matrix;
        assert_ok(orb_projection_matrix(&view.lens, ORB_DEPTH_ZERO_TO_ONE, &axes, &matrix));
        const float *m = matrix.m;
        const float w = m[11] * p.z + m[15];
        assert_near((m[0] * p.x + m[8] * p.z + m[12]) / w, 0.7, 1e-6);
        assert_near((m[5] * p.y + m[9] * p.z + m[13]) / w, 0.1, 1e-6);
    }
}

TEST(a_box_is_fitted_in_the_middle_of_a_shifted_picture) {
    orb_view view = orb_view_defaults();
    view.lens.shift = (orb_vec2){0.3F, -0.6F};
    assert_ok(orb_fit_box(&view, vec3(-1, -2, -3), vec3(1, 2, 3), 0.1F, NULL));
    float furthest = 0;
    for (unsigned i = 0; i < 8; ++i) {
        const orb_vec2 at =
            on_screen(&view, vec3(i & 1U ? 1 : -1, i & 2U ? 2 : -2, i & 4U ? 3 : -3));
        furthest = fmaxf(furthest, fmaxf(fabsf(at.x), fabsf(at.y)));
    }
    assert_near(furthest, 0.9, 1e-5);
    assert_near(on_screen(&view, vec3(0, 0, 0)).y, 0, 1e-5);
}

TEST(the_composer_and_framing_allow_for_shift) {
    orb_shot *shot =
        load("{'nodes': [{'position': [2, 1, 9], 'components': [{'type': 'camera', "
             "'shift': {'keys': [[0, [0.2, 0.3]], [1, [-0.3, 0]]]}}, {'type': 'composer', "
             "'target': [0, 0, 0], 'screen': [0.1, -0.2], 'dead_zone': 0, 'halflife': 0}]}]}");
    for (int i = 0; i < 3; ++i) {
        const orb_view view = shown_at(shot, i * 0.5).view;
        assert_near(on_screen(&view, vec3(0, 0, 0)).x, 0.1, 1e-4);
        assert_near(on_screen(&view, vec3(0, 0, 0)).y, -0.2, 1e-4);
    }
    orb_shot_destroy(shot);
    shot = load("{'nodes': [{'name': 'g', 'components': [{'type': 'group', 'members': [{'radius': "
                "2}]}]}, {'position': [0, 0, 3], 'components': [{'type': 'camera', 'shift': [0, "
                "0.4]}, {'type': 'framing', 'target': 'g'}]}]}");
    const orb_view view = shown_at(shot, 0).view;
    float lowest = 0;
    for (int angle = 0; angle < 360; ++angle) {
        const orb_vec3 point = vec3(0, 2 * orb_cos(degrees(angle)), 2 * orb_sin(degrees(angle)));
        lowest = fminf(lowest, on_screen(&view, point).y);
    }
    assert_near(lowest, -0.9, 1e-3);
    orb_shot_destroy(shot);
}

TEST(focus_stays_on_a_moving_node_and_resumes_from_a_save) {
    orb_shot *shot =
        load("{'nodes': [{'components': [{'type': 'camera', 'focus': 'p', 'f_stop': 2, "
             "'focal_length': 30, 'sensor_height': 60}]}, {'name': 'p', 'position': "
             "{'keys': [[0, [1, 0, -2]], [4, [5, 0, -10]], [5, [0, 0, 3]]]}}]}");
    const orb_lens lens = shown_at(shot, 1).view.lens;
    assert_near(lens.focus_distance, 4, 1e-6);
    assert_near(lens.fov, degrees(90), 1e-6);
    assert_near(orb_lens_focal_length(&lens), 30, 1e-5);
    orb_text text;
    assert_ok(orb_shot_save(shot, &text));
    orb_shot_destroy(shot);
    shot = load_bytes(text.bytes, text.size);
    orb_text_release(&text);
    assert_near(shown_at(shot, 3).view.lens.focus_distance, 8, 1e-6);
    assert_near(shown_at(shot, 5).view.lens.focus_distance, lens.near_clip, 0);
    assert_ok(orb_node_destroy(orb_shot_world(shot), node_named(orb_shot_world(shot), "p")));
    assert_near(shown_at(shot, 6).view.lens.focus_distance, 0, 0);
    orb_shot_destroy(shot);
}

TEST(a_blend_pulls_focus_and_fades_blur_in) {
    orb_shot *shot = load(
        "{'nodes': [" CAMERA ", {'name': 'near', 'components': [{'type': 'camera', 'focus': [0, 0, "
        "-2], 'f_stop': 2, 'shift': [0, 0.4]}]}, {'name': 'far', 'components': [{'type': 'camera', "
        "'focus_distance': 10, 'f_stop': 2}]}], 'blends': [{'time': 2, 'curve': 'linear'}], "
        "'sequence': "
        "[{'at': 0, 'camera': 'c'}, {'at': 1, 'camera': 'near'}, {'at': 4, 'camera': 'far'}]}");
    assert_near(shown_at(shot, 0.5).view.lens.f_stop, 0, 0);
    orb_lens lens = shown_at(shot, 2).view.lens;
    assert_vec3_near(vec3(lens.focus_distance, lens.f_stop, lens.shift.y), vec3(2, 4, 0.2), 1e-5);
    lens = shown_at(shot, 5).view.lens;
    assert_vec3_near(vec3(lens.focus_distance, lens.f_stop, lens.shift.y), vec3(6, 2, 0.2), 1e-5);
    orb_shot_destroy(shot);
}

TEST(a_focus_that_cannot_work_is_reported) {
    const char *const cases[][2] = {{"'focus': [0, 0, 1], 'focus_distance': 2", "not both"},
                                    {"'focus': [0, 0, 1]", "does nothing without"},
                                    {"'f_stop': 2", "focuses on the origin"}};
    for (size_t i = 0; i < 3; ++i) {
        char text[200];
        snprintf(text, sizeof text, "{'nodes': [{'components': [{'type': 'camera', %s}]}]}",
                 cases[i][0]);
        const orb_load_def def = keeping_messages();
        orb_shot *shot = NULL;
        orb_shot_load(with_quotes(text), strlen(text), &def, &shot);
        assert_non_null(strstr(messages, cases[i][1]));
        orb_shot_destroy(shot);
    }
}

TEST(an_output_s_framing_stays_near_in_a_blend_to_an_orthographic_camera) {
    orb_shot *shot =
        load("{'nodes': [{'name': 'shed', 'bounds': {'min': [-2, -1, -2], 'max': [2, 1, 2]}},"
             "{'name': 'a', 'position': [0, 0, 5], 'components': [{'type': 'camera'}, {'type': "
             "'look-at', 'target': 'shed'}]},"
             "{'name': 'b', 'position': [0, 6, 8], 'components': [{'type': 'camera', 'projection': "
             "'orthographic'}, {'type': 'look-at', 'target': 'shed'}]},"
             "{'components': [{'type': 'output'}, {'type': 'framing', 'target': 'shed'}]}],"
             "'sequence': [{'at': 0, 'camera': 'a'}, {'at': 0.5, 'camera': 'b', 'time': 1}]}");
    // The shed's sphere has a radius of 3. The orthographic camera stays where it is, 10 away.
    const double needed = 3 / sin(atan(0.9 * tan(degrees(25))));
    double last = needed;
    for (int frame = 0; frame <= 120; ++frame) {
        const double distance = orb_vec3_length(shown_at(shot, frame / 60.0).view.pose.position);
        assert_at_least(distance, 5);
        assert_at_most(distance, 10 + 1e-4);
        assert_near(distance, last, 0.2);
        last = distance;
    }
    assert_near(last, 10, 1e-4);
    orb_shot_destroy(shot);
}

RUN_TESTS(cmocka_unit_test(shift_reaches_the_matrix_and_picking_under_both_projections_and_hands),
          cmocka_unit_test(a_box_is_fitted_in_the_middle_of_a_shifted_picture),
          cmocka_unit_test(the_composer_and_framing_allow_for_shift),
          cmocka_unit_test(focus_stays_on_a_moving_node_and_resumes_from_a_save),
          cmocka_unit_test(a_blend_pulls_focus_and_fades_blur_in),
          cmocka_unit_test(a_focus_that_cannot_work_is_reported),
          cmocka_unit_test(an_output_s_framing_stays_near_in_a_blend_to_an_orthographic_camera))
