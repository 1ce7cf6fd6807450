// Cameras in moving frames. test_every_frame.c compares each type's picture with the one at rest.
#include "stage.h"

static void on_every_stage(stage_setting setting, void (*check)(stage *s)) {
    for (int run = 0; run < 2 * preset_count; ++run) {
        stage s;
        open_stage(&s, setting, run % preset_count, run < preset_count ? 1 : 1000);
        check(&s);
        close_stage(&s);
    }
}

static orb_component add_reference(orb_world *world, orb_node host, orb_reference_mode mode,
                                   orb_target target) {
    const orb_reference_def def = {mode};
    return add_component(world, host, "reference", &def, sizeof def, target);
}

static orb_component reference_on(const stage *s, orb_node node) {
    orb_component found;
    assert_ok(orb_component_find(s->world, node, "reference", &found));
    return found;
}

static orb_node chase_camera(stage *s, int32_t priority, double side) {
    const orb_node node = stage_camera(s, priority);
    const orb_target hero = orb_target_node(s->hero);
    assert_ok(set_vector(s, stage_component(s, node, "follow-rig", hero), "offset",
                         staged(s, side, 2, 6)));
    set_number(s, stage_component(s, node, "look-at", hero), "halflife", 0.05);
    return node;
}

static orb_view view_of(const stage *s) {
    orb_channel_output output;
    assert_ok(orb_world_get_output(s->world, 0, &output));
    return output.view;
}

// Plays on, with a review of the picture. Returns the events.
static uint32_t play_reviewed(stage *s, orb_review *review, int frames) {
    uint32_t events = 0;
    for (int frame = 0; frame < frames; ++frame) {
        events |= play(s, 1.0 / 60, false).events;
        assert_ok(orb_review_world(review, s->world, 0, 1.0F / 60));
    }
    return events;
}

static orb_review begin_review(stage *s) {
    const orb_review_def def = orb_review_defaults();
    orb_review review;
    assert_ok(orb_review_init(&review, &def));
    orb_world_set_caster(s->world, NULL);
    play_reviewed(s, &review, 2);
    return review;
}

static void assert_no_finding(orb_review *review) {
    orb_finding finding;
    orb_review_finish(review);
    if (orb_review_next(review, &finding)) {
        fail_msg("%s at %g s: %g", orb_finding_measure(&finding), finding.start, finding.value);
    }
}

static void check_cockpit(stage *s) {
    const orb_node eye = stage_camera(s, 0);
    const orb_vec3 seat = staged(s, -0.4, 1.2, 0);
    put_node(s, eye, (orb_pose){seat, quat_identity()}, false);
    const orb_component head = stage_component(s, eye, "pan-tilt", orb_target_nothing());
    add_reference(s->world, eye, ORB_REFERENCE_POSE, orb_target_node(s->ground));
    output_after(s->world, 0);
    const orb_pose car = {staged(s, 30, 0, 9), staged_turn(s, 0, 1, 0, degrees(120))};
    put_node(s, s->ground, car, false);
    orb_pose pose = output_after(s->world, 0.1F).view.pose;
    assert_near(orb_rotation_yaw(pose.rotation, &s->axes), degrees(120), 1e-5);
    assert_vec3_near(pose.position, orb_point_from_frame(car, seat), 1e-5 * s->scale);

    assert_ok(orb_component_turn(s->world, head, degrees(-30), 0));
    pose = output_after(s->world, 99).view.pose;
    assert_near(orb_rotation_yaw(pose.rotation, &s->axes), degrees(90), 1e-5);

    // The car is destroyed, and the frame stays where it was last.
    assert_ok(orb_node_destroy(s->world, s->ground));
    const orb_pose after = output_after(s->world, 1).view.pose;
    assert_same_bits(pose, after);
    assert_true(orb_world_at_rest(s->world));
}

TEST(a_cockpit_faces_where_its_car_does) { on_every_stage(at_rest, check_cockpit); }

static void check_upright_all_round(stage *s) {
    chase_camera(s, 0, 0);
    orb_review review = begin_review(s);
    for (int frame = 0; frame < 800; ++frame) {
        assert_int_equal(play_reviewed(s, &review, 1), 0);
        const orb_pose pose = shown_on(s).view.pose;
        assert_near(vec3_dot(pose.position, s->axes.up), 2, 1e-3);
        assert_near(
            vec3_dot(orb_quat_rotate(pose.rotation, orb_axes_camera_right(&s->axes)), s->axes.up),
            0, 1e-4);
    }
    assert_no_finding(&review);
}

TEST(the_horizon_stays_level_round_a_loop_and_over_both_poles) {
    on_every_stage(in_loop, check_upright_all_round);
    on_every_stage(on_planet, check_upright_all_round);
}

TEST(thirty_and_240_frames_a_second_agree_within_a_millimetre) {
    const stage_setting settings[] = {in_vehicle, in_loop, on_planet};
    for (size_t i = 0; i < ORB_COUNT(settings); ++i) {
        stage stages[2];
        orb_node second[2];
        for (int j = 0; j < 2; ++j) {
            open_stage(&stages[j], settings[i], 0, 1);
            chase_camera(&stages[j], 1, -3);
            second[j] = chase_camera(&stages[j], 0, 4);
            play(&stages[j], 0, false);
        }
        for (int frame = 0; frame < 360; ++frame) {
            for (int j = 0; j < 2 && frame == 150; ++j) {
                assert_ok(orb_world_order(stages[j].world, 0, second[j], NULL));
            }
            play(&stages[0], 1.0 / 30, false);
            for (int part = 0; part < 8; ++part) {
                play(&stages[1], 1.0 / 240, false);
            }
            assert_vec3_near(view_of(&stages[0]).pose.position, view_of(&stages[1]).pose.position,
                             1e-3);
        }
        close_stage(&stages[0]);
        close_stage(&stages[1]);
    }
}

// There and back, at each part of the loop, the second time without waiting to arrive.
static void check_blends_between_frames(stage *s) {
    const orb_node chase = chase_camera(s, 1, 0);
    const orb_node trackside = stage_camera(s, 0);
    assert_ok(orb_component_destroy(s->world, reference_on(s, trackside)));
    assert_ok(orb_node_set_position(s->world, trackside, staged(s, 30, 12, 5)));
    set_number(s, stage_component(s, trackside, "look-at", orb_target_node(s->hero)), "halflife",
               0);
    orb_review review = begin_review(s);
    const int waits[] = {75, 75, 25, 40, 10, 70};
    for (int change = 0; change < 36; ++change) {
        assert_ok(orb_world_order(s->world, 0, change % 2 == 0 ? trackside : chase, NULL));
        assert_false(play_reviewed(s, &review, waits[change % 6]) &
                     (ORB_EVENT_CUT | ORB_EVENT_JUMP));
    }
    assert_no_finding(&review);
}

TEST(blends_between_a_loop_and_the_world_keep_the_subject_and_never_flip) {
    on_every_stage(in_loop, check_blends_between_frames);
}

static void check_changing_reference(stage *s) {
    const orb_node chase = chase_camera(s, 0, 0);
    const orb_component reference = reference_on(s, chase);
    orb_review review = begin_review(s);
    uint32_t events = play_reviewed(s, &review, 100);
    for (int change = 0; change < 5; ++change) {
        if (change < 2) {
            assert_ok(orb_component_attach(s->world, reference, change == 0 ? no_node : chase));
        } else if (change < 4) {
            assert_ok(
                orb_component_tie(s->world, reference, "target", change == 2 ? no_node : s->hero));
        } else {
            set_number(s, reference, "mode", ORB_REFERENCE_POSE);
        }
        assert_int_equal(play_reviewed(s, &review, 1), ORB_EVENT_BLEND_BEGAN);
        events |= play_reviewed(s, &review, 79);
    }
    assert_int_equal(events, ORB_EVENT_BLEND_ENDED);
    assert_no_finding(&review);
}

TEST(a_live_camera_travels_when_its_reference_comes_goes_or_changes) {
    on_every_stage(in_loop, check_changing_reference);
}

// A train at 90 m/s, and a camera on the platform.
TEST(a_camera_that_goes_leaves_the_view_with_its_frame_s_speed) {
    for (int mid_blend = 0; mid_blend < 2; ++mid_blend) {
        orb_world *world = new_world();
        const orb_node train = add_root(world);
        const orb_node rider = add_orbit_camera(world, train, 0, mid_blend ? 0 : 2);
        add_reference(world, rider, ORB_REFERENCE_POSE, orb_target_node(train));
        add_camera(world, add_node(world, no_node, vec3(0, 3, 30)), 1);
        float x[3] = {0};
        for (int frame = 0; frame <= 80; ++frame) {
            if (frame == 50 && mid_blend) {
                assert_ok(orb_world_order(world, 0, rider, NULL));
            } else if (frame == 80) {
                assert_ok(orb_node_destroy(world, rider));
            }
            assert_ok(orb_node_set_position(world, train, vec3(0.9 * frame, 0, 0)));
            memmove(x, x + 1, 2 * sizeof *x);
            x[2] = output_after(world, 0.01F).view.pose.position.x;
        }
        assert_at_least(x[1] - x[0], 0.5);
        assert_near(x[2] - x[1], x[1] - x[0], 0.1);
        orb_world_destroy(world);
    }
}

static void check_world_points(stage *s) {
    const orb_node eye = stage_camera(s, 1);
    const orb_vec3 tower = staged(s, 500, 0, -200);
    orb_follow_def def = {staged(s, 0, 0, 6), ORB_FOLLOW_TOWARD, tower};
    const orb_component follow =
        add_component(s->world, eye, "follow-rig", &def, sizeof def, orb_target_node(s->hero));
    add_component(s->world, eye, "look-at", NULL, 0, orb_target_point(tower));
    for (int frame = 0; frame < 60; ++frame) {
        play(s, 1.0 / 30, frame == 30);
        const orb_pose pose = view_of(s).pose;
        const orb_vec3 sight = vec3_sub(tower, pose.position);
        assert_near(orb_vec3_angle(orb_quat_rotate(pose.rotation, s->axes.camera_forward), sight),
                    0, 1e-4);
        const orb_vec3 up = orb_quat_rotate(s->frame.rotation, s->axes.up);
        const orb_vec3 arm = vec3_sub(position_of(s->world, s->hero), pose.position);
        assert_near(orb_vec3_angle(arm, orb_vec3_reject(sight, up)), 0, 1e-3);
        assert_ok(orb_component_get_def(s->world, follow, &def, sizeof def));
        assert_same_bits(def.toward, tower);
    }
    // Setting a point that has hardly moved leaves a damped rig where it is.
    const orb_vec3 before = view_of(s).pose.position;
    def.halflife = 1;
    def.toward = vec3_add(tower, staged(s, 0.01, 0, 0));
    assert_ok(orb_component_set(s->world, follow, &def, sizeof def));
    assert_vec3_near(output_after(s->world, 1).view.pose.position, before, 1e-2 * s->scale);
}

TEST(points_in_targets_and_settings_are_in_the_world) {
    on_every_stage(in_vehicle, check_world_points);
}

TEST(a_track_stays_in_the_world_unless_the_frame_carries_it) {
    stage s;
    open_stage(&s, in_vehicle, 0, 1);
    const orb_node eye = stage_camera(&s, 0);
    stage_component(&s, eye, "track-rig", orb_target_nothing());
    assert_vec3_near(play(&s, 1, false).view.pose.position, vec3(0, 2, 9), 1e-4);
    shift_stage(&s, vec3(7, 0, 0));
    output_after(s.world, 1);
    assert_vec3_near(shown_on(&s).view.pose.position, vec3(0, 2, 9), 1e-4);
    set_number(&s, reference_on(&s, eye), "carries", 0);
    assert_vec3_near(output_after(s.world, 2).view.pose.position, vec3(0, 2, 9), 1e-4);
    close_stage(&s);
}

// Within the frame that would be 200 km, where floats are 16 mm apart.
TEST(thousands_of_laps_of_a_planet_lose_no_precision) {
    stage s;
    open_stage(&s, on_planet, 0, 1);
    chase_camera(&s, 0, 0);
    const orb_vec3 centre = vec3(0, -planet_radius, 0);
    for (int step = 0; step < 17000; ++step) {
        const orb_vec3 up = vec3(0, cos(step), -sin(step));
        const orb_vec3 hero = vec3_add_scaled(centre, up, (float)planet_radius);
        assert_ok(orb_node_set_position(s.world, s.hero, hero));
        const orb_vec3 arm = vec3_sub(output_after(s.world, 2).view.pose.position, hero);
        assert_near(vec3_dot(arm, up), 2, 1e-4);
    }
    close_stage(&s);
}

static void walk_on(void *context, orb_world *world, float dt) {
    (void)world;
    stage *s = context;
    s->time += dt;
    set_stage(s, false);
}

TEST(between_fixed_steps_a_rider_stays_in_its_seat) {
    stage s;
    open_stage(&s, in_vehicle, 0, 1);
    stage_camera(&s, 0);
    for (int frame = 0; frame < 300; ++frame) {
        orb_pose vehicle;
        assert_ok(orb_world_advance(s.world, 0.007F, walk_on, &s));
        assert_ok(orb_node_get_drawn_pose(s.world, s.ground, &vehicle));
        assert_vec3_near(orb_point_to_frame(vehicle, view_of(&s).pose.position), vec3(-1, 2, 8),
                         1e-3);
    }
    close_stage(&s);
}

TEST(with_no_subject_a_planet_s_up_is_under_the_camera) {
    orb_world *world = new_world();
    const orb_node body = add_node(world, no_node, vec3(0, 9, 0));
    const orb_node eye = add_node(world, body, vec3(0, 0, 0));
    add_camera(world, eye, 0);
    add_component(world, eye, "pan-tilt", NULL, 0, orb_target_nothing());
    add_reference(world, eye, ORB_REFERENCE_RADIAL, orb_target_point(vec3(0, 0, 0)));
    for (int frame = 0; frame < 100; ++frame) {
        const orb_vec3 up = vec3(0, cos(frame * 0.1), -sin(frame * 0.1));
        assert_ok(orb_node_set_position(world, body, vec3_scale(up, 9)));
        assert_rotation_near(output_after(world, 0.1F).view.pose.rotation,
                             orb_quat_from_axis_angle(vec3(-1, 0, 0), (float)frame * 0.1F), 1e-5);
    }
    orb_world_destroy(world);
}

TEST(plain_rigs_and_a_director_give_the_world_s_picture) {
    stage s;
    open_stage(&s, on_planet, 0, 1);
    const orb_node nodes[] = {chase_camera(&s, 1, -3), chase_camera(&s, 0, 4)};
    orb_reference_def reference_def = orb_reference_defaults();
    reference_def.mode = ORB_REFERENCE_RADIAL;
    orb_reference reference;
    assert_ok(orb_reference_init(&reference, &reference_def));
    orb_camera_slot slots[2];
    orb_director director;
    assert_ok(orb_director_init(&director, &(orb_director_def){slots, 2, .axes = s.axes}));
    orb_follow follows[2];
    orb_look_at looks[2];
    for (int i = 0; i < 2; ++i) {
        const orb_follow_def follow = {vec3(i == 0 ? -3 : 4, 2, 6), .halflife = 0.2F,
                                       orb_spring_defaults(), s.axes};
        assert_ok(orb_follow_init(&follows[i], &follow));
        assert_ok(orb_look_at_init(&looks[i], &(orb_look_at_def){.halflife = 0.05F, s.axes}));
        assert_ok(orb_director_add_camera(&director, i, 1 - i));
    }
    for (int frame = 0; frame < 400; ++frame) {
        if (frame % 25 == 20) {
            assert_ok(orb_world_order(s.world, 0, nodes[frame % 2], NULL));
            assert_ok(orb_director_order(&director, frame % 2, NULL));
        }
        play(&s, 1.0 / 30, false);
        orb_pose planet;
        orb_pose hero;
        orb_pose moving;
        assert_ok(orb_node_get_pose(s.world, s.ground, &planet));
        assert_ok(orb_node_get_pose(s.world, s.hero, &hero));
        assert_ok(orb_reference_step(&reference, planet, hero.position, &moving));
        for (int i = 0; i < 2; ++i) {
            const orb_pose target = orb_pose_to_frame(moving, hero);
            orb_pose eye = {.rotation = quat_identity()};
            assert_ok(orb_follow_step(&follows[i], target, 1.0F / 30, &eye.position));
            assert_ok(orb_look_at_step(&looks[i], eye, target, 1.0F / 30, &eye.rotation));
            const orb_view view = {
                orb_pose_from_frame(moving, eye), orb_lens_defaults(), {hero.position, true}};
            assert_ok(orb_director_set_view(&director, i, &view));
            assert_ok(orb_director_set_frame(&director, i, &moving));
        }
        orb_director_output output;
        assert_ok(orb_director_step(&director, 1.0F / 30, &output));
        assert_vec3_near(output.view.pose.position, view_of(&s).pose.position, 2e-3);
        assert_rotation_near(output.view.pose.rotation, view_of(&s).pose.rotation, 1e-3);
        assert_vec3_near(orb_director_up(&director), orb_quat_rotate(s.frame.rotation, s.axes.up),
                         1e-5);
    }
    const orb_pose not_finite = {{NAN, 0, 0}, quat_identity()};
    orb_pose refused;
    assert_int_equal(orb_director_set_frame(&director, 7, NULL), ORB_ERROR_NOT_FOUND);
    assert_int_equal(orb_director_set_frame(&director, 0, &not_finite), ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_director_set_frame(&director, 0, &(orb_pose){0}), ORB_ERROR_DEGENERATE);
    assert_int_equal(orb_reference_step(&reference, not_finite, vec3_zero(), &refused),
                     ORB_ERROR_NOT_FINITE);
    close_stage(&s);
}

TEST(a_reference_to_itself_or_one_that_cannot_carry_is_refused) {
    orb_world *world = new_world();
    const orb_node eye = add_root(world);
    const orb_node child = add_node(world, eye, vec3(0, 0, 0));
    const orb_node targets[] = {eye, child};
    for (size_t i = 0; i < ORB_COUNT(targets); ++i) {
        assert_int_equal(orb_component_create(world, eye, "reference", NULL, 0,
                                              orb_target_node(targets[i]), NULL),
                         ORB_ERROR_CYCLE);
    }
    const orb_reference_def def = {ORB_REFERENCE_UP, true};
    assert_int_equal(
        orb_component_create(world, eye, "reference", &def, sizeof def, orb_target_nothing(), NULL),
        ORB_ERROR_OUT_OF_RANGE);
    assert_string_equal(orb_world_fault(world).field, "carries");
    assert_int_equal(orb_component_next(world, eye, (orb_component){0}).index, 0);
    orb_world_destroy(world);
}

TEST(a_frame_at_the_end_of_the_floats_does_no_lasting_harm) {
    for (int mode = 0; mode < 3; ++mode) {
        stage s;
        open_stage(&s, at_rest, 0, 1);
        const orb_node cameras[] = {chase_camera(&s, 1, 0), stage_orbit_camera(&s, 0, 30)};
        orb_vec3 held = {0, -9, 0};
        add_reference(s.world, cameras[0], (orb_reference_mode)mode, orb_target_pointer(&held));
        add_reference(s.world, cameras[1], (orb_reference_mode)mode, orb_target_node(s.hero));
        const float places[] = {0, 1, FLT_MAX, -FLT_MAX, NAN, 1e30F, -FLT_MAX, FLT_MAX, 0};
        for (size_t i = 0; i < ORB_COUNT(places); ++i) {
            held.x = places[i];
            const float x = places[(i + 1) % ORB_COUNT(places)];
            put_node(&s, s.hero, (orb_pose){isnan(x) ? held : vec3(x, x, x), quat_identity()},
                     i % 2 == 0);
            assert_ok(orb_world_order(s.world, 0, cameras[i / 3 % 2], NULL));
            assert_true(pose_is_finite(output_after(s.world, 0.1F).view.pose));
        }
        orb_world_reset(s.world);
        const orb_vec3 eye = output_after(s.world, 0.1F).view.pose.position;
        assert_near(orb_vec3_length(eye), sqrt(40), 1e-3);
        close_stage(&s);
    }
}

RUN_TESTS(cmocka_unit_test(a_cockpit_faces_where_its_car_does),
          cmocka_unit_test(the_horizon_stays_level_round_a_loop_and_over_both_poles),
          cmocka_unit_test(thirty_and_240_frames_a_second_agree_within_a_millimetre),
          cmocka_unit_test(blends_between_a_loop_and_the_world_keep_the_subject_and_never_flip),
          cmocka_unit_test(a_live_camera_travels_when_its_reference_comes_goes_or_changes),
          cmocka_unit_test(a_camera_that_goes_leaves_the_view_with_its_frame_s_speed),
          cmocka_unit_test(points_in_targets_and_settings_are_in_the_world),
          cmocka_unit_test(a_track_stays_in_the_world_unless_the_frame_carries_it),
          cmocka_unit_test(thousands_of_laps_of_a_planet_lose_no_precision),
          cmocka_unit_test(between_fixed_steps_a_rider_stays_in_its_seat),
          cmocka_unit_test(with_no_subject_a_planet_s_up_is_under_the_camera),
          cmocka_unit_test(plain_rigs_and_a_director_give_the_world_s_picture),
          cmocka_unit_test(a_reference_to_itself_or_one_that_cannot_carry_is_refused),
          cmocka_unit_test(a_frame_at_the_end_of_the_floats_does_no_lasting_harm))
