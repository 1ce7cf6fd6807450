// The path that a blend takes.
#include "stage.h"

#include <stdio.h>

static const float frame = 1.0F / 60;

TEST(a_blend_keeps_its_side_when_the_ends_drift_past_half_a_turn) {
    for (orb_blend_shape shape = ORB_BLEND_CYLINDRICAL; shape <= ORB_BLEND_SPHERICAL; ++shape) {
        stage s;
        stage_init(&s, orb_axes_gltf(), (seat[]){{0, 0, 5}, {degrees(179), 0, 5}}, 2);
        orb_rule rule = rule_of(1);
        rule.shape = shape;
        stage_order(&s, 1, rule);
        smoothness meter = {0};
        for (int i = 1; i <= 70; ++i) {
            s.seats[1].yaw = degrees(179 + 2 * fmin(i / 60.0, 1));
            smoothness_add(&meter, stage_step(&s, frame), frame);
            assert_true(i > 50 || meter.position.x > 0);
        }
        assert_at_most(meter.longest_step, 0.5);
    }
}

TEST(opposite_cameras_pass_on_the_side_of_growing_yaw_under_every_preset) {
    for (int preset = 0; preset < preset_count; ++preset) {
        stage s;
        stage_init(&s, orb_axes_from_preset((orb_axes_preset)preset),
                   (seat[]){{0, 0, 5}, {degrees(180), 0, 7}}, 2);
        stage_order(&s, 1, rule_of(1));
        assert_vec3_near(stage_step(&s, 0.5F), vec3_scale(s.axes.right, 6), 1e-5);
    }
}

static float jerk_when_sent_back(int fps, orb_curve curve) {
    const float dt = 1.0F / (float)fps;
    stage s;
    stage_init(&s, orb_axes_gltf(), (seat[]){{0, 0, 5}, {degrees(170), 0, 5}}, 2);
    stage_order(&s, 1, rule_of(1));
    smoothness meter = {0};
    // A curve that ends at speed stops dead, by its own choice, so the last frames are left out.
    for (int i = 0; i < (curve == ORB_CURVE_SINE_IN_OUT ? 2 * fps : fps * 5 / 4); ++i) {
        if (i == fps / 2) {
            orb_rule back = rule_of(1);
            back.curve = curve;
            stage_order(&s, 0, back);
        }
        smoothness_add(&meter, stage_step(&s, dt), dt);
        assert_near(orb_vec3_length(meter.position), 5, 1e-5);
    }
    return meter.worst_jerk;
}

TEST(a_blend_that_is_sent_back_keeps_its_velocity_and_radius) {
    const float at_60 = jerk_when_sent_back(60, ORB_CURVE_SINE_IN_OUT);
    const float at_240 = jerk_when_sent_back(240, ORB_CURVE_SINE_IN_OUT);
    printf("sent back: %.2f m/s a frame at 60 fps, %.2f at 240\n", at_60, at_240);
    assert_at_most(at_60, 4);
    assert_at_most(at_240, 1.2);
}

TEST(curves_that_start_at_speed_do_not_jerk_an_interruption) {
    const orb_curve curves[] = {ORB_CURVE_LINEAR, ORB_CURVE_EXPO_OUT, ORB_CURVE_CIRC_OUT};
    for (size_t i = 0; i < ORB_COUNT(curves); ++i) {
        // A jump in velocity would be as large at any frame rate. An acceleration shrinks with it.
        assert_at_most(jerk_when_sent_back(480, curves[i]),
                       0.3 * jerk_when_sent_back(120, curves[i]));
    }
}

TEST(a_new_camera_on_every_frame_is_smooth) {
    const seat seats[] = {{0, 0.1F, 5}, {2, 0.5F, 3}, {4, -0.2F, 8}};
    stage s;
    stage_init(&s, orb_axes_gltf(), seats, 3);
    stage_order(&s, 1, rule_of(1));
    smoothness meter = {0};
    for (int i = 0; i < 630; ++i) {
        if (i >= 30) {
            stage_order(&s, i % 3, rule_of(1));
        }
        smoothness_add(&meter, stage_step(&s, frame), frame);
        assert_at_least(orb_vec3_length(meter.position), 0.95 * 3);
    }
    assert_at_most(meter.worst_jerk, 4);
}

TEST(an_interrupted_rush_inward_never_overshoots) {
    const seat seats[] = {{0, 0.2F, 10}, {1, 0.2F, 1}, {-1, 0.2F, 10}, {2, 0.2F, 1}};
    float closest = 10;
    for (int variant = 0; variant < 12; ++variant) {
        for (int at = 1; at < 60; ++at) {
            stage s;
            stage_init(&s, orb_axes_gltf(), seats, 4);
            orb_rule rule = rule_of(1);
            rule.curve = variant < 6 ? ORB_CURVE_SINE_IN_OUT : ORB_CURVE_LINEAR;
            stage_order(&s, 1, rule);
            for (int i = 0; i < at + 181; ++i) {
                if (i == at) {
                    stage_order(&s, 2 + variant % 2, rule_of((float)(1 + variant % 3)));
                }
                closest = fminf(closest, orb_vec3_length(stage_step(&s, frame)));
            }
        }
    }
    printf("closest: %.3f\n", closest);
    assert_at_least(closest, 0.95);
}

TEST(a_curve_that_overshoots_stops_short_of_the_subject) {
    const orb_curve curves[] = {ORB_CURVE_ELASTIC_OUT, ORB_CURVE_BACK_IN_OUT, ORB_CURVE_ELASTIC_IN};
    for (int i = 0; i < 6; ++i) {
        stage s;
        stage_init(&s, orb_axes_gltf(), (seat[]){{0, 0, i % 2 ? 1 : 10}, {1, 0, i % 2 ? 10 : 1}},
                   2);
        orb_rule rule = rule_of(1);
        rule.curve = curves[i / 2];
        stage_order(&s, 1, rule);
        for (int j = 0; j < 60; ++j) {
            assert_at_least(orb_vec3_length(stage_step(&s, frame)), 0.5);
        }
    }
}

static orb_vec3 circling(double time) { return vec3(5 * sin(time), 1, 5 * cos(time)); }

TEST(a_blend_whose_outgoing_camera_is_removed_finishes_smoothly_and_on_time) {
    for (int at = 0; at < 60; at += 3) {
        stage s;
        stage_init(&s, orb_axes_gltf(), (seat[]){{0, 0.2F, 5}, {degrees(170), 0.4F, 5}}, 2);
        smoothness meter = {0};
        for (int i = -5; i < 60; ++i) {
            if (i == 0) {
                stage_order(&s, 1, rule_of(1));
            }
            if (i == at) {
                assert_ok(orb_director_remove_camera(&s.director, 0));
            }
            s.subject = circling(i / 60.0);
            smoothness_add(&meter, stage_step(&s, frame), frame);
            assert_int_equal(s.output.blending, i >= 0 && i < 59);
            assert_at_most(off_centre(&s), 1e-3);
        }
        assert_at_most(meter.worst_jerk, 4);
    }
}

TEST(a_moving_subject_stays_centred_and_the_horizon_level_through_interruptions) {
    random_state random = {1};
    float worst_centre = 0;
    float worst_tilt = 0;
    for (int run = 0; run < 100; ++run) {
        seat seats[4];
        for (int i = 0; i < 4; ++i) {
            const orb_vec3 v = random_point(&random, 1);
            seats[i] = (seat){3 * v.x, 1.2F * v.y, 5 + 3 * v.z};
        }
        stage s;
        stage_init(&s, random_axes(&random), seats, 4);
        orb_rule rule = rule_of(1);
        rule.shape = run % 2 ? ORB_BLEND_CYLINDRICAL : ORB_BLEND_SPHERICAL;
        for (int i = 0; i < 300; ++i) {
            if (random_below(&random, 25) == 0) {
                stage_order(&s, (int32_t)random_below(&random, 4), rule);
            }
            s.subject = circling(i / 60.0);
            s.seats[i % 4].yaw += 0.02;
            stage_step(&s, frame);
            worst_centre = fmaxf(worst_centre, off_centre(&s));
            worst_tilt = fmaxf(worst_tilt, run % 2 ? horizon_tilt(&s) : 0);
        }
    }
    printf("off centre: %.2g; tilt: %.2g rad\n", worst_centre, worst_tilt);
    assert_at_most(worst_centre, 1e-3);
    assert_at_most(worst_tilt, 1e-3);
}

// How far the path at 30 fps is from the one at 240, on the frames that they share.
static float gap_between_frame_rates(bool interrupted) {
    orb_vec3 slow[60];
    float gap = 0;
    for (int steps = 1; steps <= 8; steps *= 8) {
        stage s;
        stage_init(&s, orb_axes_gltf(), (seat[]){{0, 0.2F, 5}, {degrees(170), 0.4F, 7}}, 2);
        stage_order(&s, 1, rule_of(1));
        for (int i = 0; i < 60; ++i) {
            if (interrupted && i == 10) {
                stage_order(&s, 0, rule_of(1));
            }
            for (int j = 1; j <= steps; ++j) {
                s.subject = vec3_sub(circling((i + (double)j / steps) / 30), circling(0));
                stage_step(&s, 1.0F / 30 / (float)steps);
            }
            const orb_vec3 position = s.output.view.pose.position;
            slow[i] = steps == 1 ? position : slow[i];
            gap = fmaxf(gap, orb_vec3_distance(slow[i], position));
        }
    }
    return gap;
}

TEST(a_blend_takes_the_same_path_at_any_frame_rate) {
    const float plain = gap_between_frame_rates(false);
    const float interrupted = gap_between_frame_rates(true);
    printf("30 against 240 fps: %.3f mm; interrupted: %.1f mm\n", plain * 1e3, interrupted * 1e3);
    assert_at_most(plain, 1e-6);
    assert_at_most(interrupted, 0.0065); // documented as 6.2 mm
}

TEST(a_subject_changes_size_smoothly_from_perspective_to_orthographic) {
    stage s;
    stage_init(&s, orb_axes_gltf(), (seat[]){{0, 0, 5}, {1, 0, 50}}, 2);
    orb_view flat = stage_view(&s, 1);
    flat.lens.projection = ORB_PROJECTION_ORTHOGRAPHIC;
    flat.lens.ortho_height = 3;
    assert_ok(orb_director_set_view(&s.director, 1, &flat));
    stage_order(&s, 1, rule_of(1));
    const double first_height = 10 * tan(degrees(25));
    for (int i = 1; i <= 60; ++i) {
        assert_ok(orb_director_step(&s.director, frame, &s.output));
        orb_view view = s.output.view;
        const double height =
            first_height + (3 - first_height) * (1 - cos(ORB_PI_DOUBLE * i / 60)) / 2;
        for (int ignores_flatness = 0; ignores_flatness < 2; ++ignores_flatness) {
            orb_vec2 top;
            assert_ok(orb_view_to_screen(&view, vec3(0, 1, 0), NULL, &top, NULL));
            assert_near(top.y, 2 / height, 1e-5);
            view.lens.flatness = 0;
        }
    }
    assert_int_equal(s.output.view.lens.projection, ORB_PROJECTION_ORTHOGRAPHIC);
}

TEST(without_pivots_the_path_is_straight) {
    stage s;
    stage_init(&s, orb_axes_gltf(), (seat[]){{0, 0, 5}, {degrees(90), 0, 5}}, 2);
    for (int32_t i = 0; i < 2; ++i) {
        orb_view view = stage_view(&s, i);
        view.pivot.valid = false;
        assert_ok(orb_director_set_view(&s.director, i, &view));
    }
    assert_ok(orb_director_step(&s.director, 0, &s.output));
    stage_order(&s, 1, rule_of(1));
    assert_ok(orb_director_step(&s.director, 0.5F, &s.output));
    assert_vec3_near(s.output.view.pose.position, vec3(2.5, 0, 2.5), 1e-5);
    assert_false(s.output.view.pivot.valid);
}

TEST(a_warp_carries_an_interrupted_blend_to_the_new_place) {
    const seat seats[] = {{0, 0.2F, 5}, {2.5, 0.4F, 7}, {-1, 0, 3}};
    const orb_pose from = {{0, 0, 0}, {0, 0, 0, 1}};
    const orb_pose to = {{100, 0, -40}, orb_quat_from_axis_angle(vec3(0, 1, 0), 2.5F)};
    stage runs[2];
    for (int warps = 0; warps < 2; ++warps) {
        stage *s = &runs[warps];
        stage_init(s, orb_axes_gltf(), seats, 3);
        for (int i = 0; i < 60; ++i) {
            if (i == 0 || i == 25) {
                stage_order(s, 1 + i / 25, rule_of(1));
            }
            if (warps && i == 40) {
                assert_ok(orb_director_warp(&s->director, from, to));
                s->subject = to.position;
                for (int j = 0; j < 3; ++j) {
                    s->seats[j].yaw += 2.5;
                }
            }
            stage_step(s, frame);
            assert_int_equal((s->output.events & ORB_EVENT_CUT) != 0, warps && i == 40);
        }
    }
    const orb_vec3 unwarped = runs[0].output.view.pose.position;
    assert_vec3_near(runs[1].output.view.pose.position,
                     vec3_add(to.position, orb_quat_rotate(to.rotation, unwarped)), 1e-4);
}

TEST(a_camera_that_jumps_can_travel_there_along_the_arc) {
    stage s;
    stage_init(&s, orb_axes_gltf(), (seat[]){{0, 0, 5}}, 1);
    s.seats[0].yaw = degrees(180);
    assert_ok(orb_director_travel(&s.director, 0, NULL));
    assert_vec3_near(stage_step(&s, 0.5F), vec3(5, 0, 0), 1e-5);
    assert_int_equal(s.output.events, ORB_EVENT_BLEND_BEGAN);
}

RUN_TESTS(
    cmocka_unit_test(a_blend_keeps_its_side_when_the_ends_drift_past_half_a_turn),
    cmocka_unit_test(opposite_cameras_pass_on_the_side_of_growing_yaw_under_every_preset),
    cmocka_unit_test(a_blend_that_is_sent_back_keeps_its_velocity_and_radius),
    cmocka_unit_test(curves_that_start_at_speed_do_not_jerk_an_interruption),
    cmocka_unit_test(a_new_camera_on_every_frame_is_smooth),
    cmocka_unit_test(an_interrupted_rush_inward_never_overshoots),
    cmocka_unit_test(a_curve_that_overshoots_stops_short_of_the_subject),
    cmocka_unit_test(a_blend_whose_outgoing_camera_is_removed_finishes_smoothly_and_on_time),
    cmocka_unit_test(a_moving_subject_stays_centred_and_the_horizon_level_through_interruptions),
    cmocka_unit_test(a_blend_takes_the_same_path_at_any_frame_rate),
    cmocka_unit_test(a_subject_changes_size_smoothly_from_perspective_to_orthographic),
    cmocka_unit_test(without_pivots_the_path_is_straight),
    cmocka_unit_test(a_warp_carries_an_interrupted_blend_to_the_new_place),
    cmocka_unit_test(a_camera_that_jumps_can_travel_there_along_the_arc))
