#include "player.h"

typedef enum foe_kind { towers, leaps, leaps_straight, looms, dashes, foe_kind_count } foe_kind;

static orb_vec3 foe_at(foe_kind kind, double time) {
    const double u = fmin(time / 1.5, 1);
    switch (kind) {
    case towers:
        return vec3(0, 6, -3);
    case leaps:
    case leaps_straight:
        return vec3(kind == leaps ? 0.3 : 0, head_height + 24 * u * (1 - u), 8 * u - 4);
    case looms:
        return vec3(0, 4, -2);
    default:
        return vec3(fmin(10 * time - 5, 5), head_height, -0.8);
    }
}

static int findings_of(orb_review *review, orb_finding_kind kind) {
    int count = 0;
    orb_review_finish(review);
    for (orb_finding finding; orb_review_next(review, &finding);) {
        count += finding.kind == kind;
    }
    return count;
}

static orb_review new_review(void) {
    const orb_review_def def = orb_review_defaults();
    orb_review review;
    assert_ok(orb_review_init(&review, &def));
    return review;
}

TEST(the_hero_and_the_foe_both_stay_in_the_picture) {
    const orb_volume walls[] = {box(-50, -1, -50, 50, 0, 50), box(-50, 0, 1.2, 50, 20, 2)};
    const float rates[] = {30, 60, 240};
    for (int run = 0; run < foe_kind_count * 18; ++run) {
        const float dt = 1 / rates[run / 3 % 3];
        play p;
        open_play(&p, walls, (size_t)(run % 3));
        const orb_vec2 shoulder = run / 9 % 2 ? (orb_vec2){0.7F, 0.3F} : (orb_vec2){0, 0};
        lock_on(&p, add_player_camera(&p, 4, shoulder), p.foe);
        orb_review review = new_review();
        for (int frame = 0; (float)frame * dt < 2; ++frame) {
            const orb_quat before = shown_rotation(&p);
            const orb_vec3 foe = foe_at((foe_kind)(run / 18), frame * (double)dt);
            assert_ok(orb_node_set_position(p.world, p.foe, foe));
            next_frame(&p, dt);
            assert_ok(orb_review_world(&review, p.world, 0, dt));
            assert_true(is_shown(&p, head_of(&p)));
            assert_true(is_shown(&p, foe));
            assert_true(frame == 0 ||
                        orb_quat_angle_between(before, shown_rotation(&p)) < degrees(360) * dt);
        }
        assert_int_equal(findings_of(&review, ORB_FINDING_OUT_OF_PICTURE), 0);
        orb_world_destroy(p.world);
    }
}

TEST(locking_on_and_changing_foe_are_smooth_turns_and_letting_go_is_none) {
    for (int run = 0; run < 2; ++run) {
        play p;
        open_play(&p, NULL, 0);
        const orb_node exploring = add_exploring(&p);
        const orb_node locking = run == 0 ? exploring : add_exploring(&p);
        const orb_node other = add_node(p.world, no_node, vec3(-1, 3, -6));
        assert_ok(orb_node_set_position(p.world, p.foe, vec3(1, 1.5, 6)));
        set_any_rule(&p, 0.3F, false, false);
        show(&p, exploring, 1);
        orb_review review = new_review();
        assert_ok(orb_review_world(&review, p.world, 0, frame_time));
        float rate = 0;
        for (int frame = 0; frame < 240; ++frame) {
            const orb_quat before = shown_rotation(&p);
            lock_on(&p, locking, frame < 120 ? p.foe : other);
            assert_ok(orb_world_turn(p.world, 0, frame > 0 ? 0.1F : 0, 0)); // ignored
            show(&p, locking, 1);
            assert_ok(orb_review_world(&review, p.world, 0, frame_time));
            const float now = orb_quat_angle_between(before, shown_rotation(&p)) / frame_time;
            assert_at_most(now, degrees(360));
            assert_at_most(fabsf(now - rate), degrees(60));
            assert_true(is_shown(&p, head_of(&p)));
            assert_true(frame % 120 < 50 ||
                        is_shown(&p, position_of(p.world, frame < 120 ? p.foe : other)));
            rate = now;
        }
        wait_frames(&p, 30);
        assert_true(orb_world_at_rest(p.world));
        orb_review_finish(&review);
        assert_false(orb_review_next(&review, &(orb_finding){0}));
        const orb_quat left = shown_rotation(&p);
        assert_ok(orb_node_destroy(p.world, other));
        for (int frame = 0; frame < 60; ++frame) {
            show(&p, exploring, 1);
            assert_rotation_near(shown_rotation(&p), left, 1e-4);
        }
        orb_world_destroy(p.world);
    }
}

TEST(the_review_finds_a_hero_whom_an_older_lock_on_loses) {
    for (int is_tall = 0; is_tall < 2; ++is_tall) {
        play p;
        open_play(&p, NULL, 0);
        const orb_node camera = add_root(p.world);
        add_camera(p.world, camera, 0);
        orb_follow_def follow = orb_follow_defaults();
        follow.frame = ORB_FOLLOW_TOWARD;
        follow.offset = vec3(0.5, 0.5, 4);
        const orb_component rig = add_component(p.world, camera, "follow-rig", &follow,
                                                sizeof follow, orb_target_node(p.hero));
        assert_ok(orb_component_tie(p.world, rig, "toward", p.foe));
        add_component(p.world, camera, "look-at", NULL, 0, orb_target_node(p.foe));
        assert_ok(orb_node_set_position(p.world, p.foe, vec3(0, is_tall ? 8 : 0, -2)));
        orb_review review = new_review();
        for (int frame = 0; frame < 30; ++frame) {
            wait_frames(&p, 1);
            assert_ok(orb_review_world(&review, p.world, 0, frame_time));
        }
        assert_int_equal(findings_of(&review, ORB_FINDING_OUT_OF_PICTURE), is_tall);
        orb_world_destroy(p.world);
    }
}

TEST(the_review_finds_a_foe_whom_the_limits_keep_out_of_the_picture) {
    play p;
    open_play(&p, NULL, 0);
    const orb_node camera = add_exploring(&p);
    set_number(&p, camera, "min_pitch", 0);
    lock_on(&p, camera, p.foe);
    assert_ok(orb_node_set_position(p.world, p.foe, vec3(0, 12, -3)));
    orb_review review = new_review();
    for (int frame = 0; frame < 30; ++frame) {
        wait_frames(&p, 1);
        assert_ok(orb_review_world(&review, p.world, 0, frame_time));
        assert_true(is_shown(&p, head_of(&p)));
    }
    assert_int_equal(findings_of(&review, ORB_FINDING_OUT_OF_PICTURE), 1);
    orb_world_destroy(p.world);
}

TEST(the_players_own_flick_is_no_jump) {
    for (int run = 0; run < 8; ++run) {
        play p;
        open_play(&p, NULL, 0);
        p.uses_fixed_steps = run & 1;
        orb_component rig;
        if (run & 2) {
            // A camera that aims at the hero from a boom.
            const orb_node boom = add_root(p.world);
            rig = add_component(p.world, boom, "pan-tilt", NULL, 0, orb_target_nothing());
            const orb_node camera = add_node(p.world, boom, vec3(0, 1, 4));
            add_component(p.world, camera, "camera", NULL, 0, orb_target_node(p.hero));
            add_component(p.world, camera, "look-at", NULL, 0, orb_target_nothing());
        } else {
            rig = part_of(&p, add_aiming(&p), "third-person");
        }
        orb_review review = new_review();
        for (int frame = 0; frame < 60; ++frame) {
            const float flick = frame == 30 ? degrees(run & 4 ? 150 : 40) : 0;
            assert_ok(orb_component_turn(p.world, rig, flick, 0));
            wait_frames(&p, 1);
            assert_ok(orb_review_world(&review, p.world, 0, frame_time));
            assert_false(p.shown.events & ORB_EVENT_JUMP);
        }
        orb_review_finish(&review);
        assert_false(orb_review_next(&review, &(orb_finding){0}));
        orb_world_destroy(p.world);
    }
}

TEST(a_cut_from_a_scene_to_a_locked_camera_lands_on_the_foe) {
    play p;
    open_play(&p, NULL, 0);
    const orb_node scene = add_node(p.world, no_node, vec3(0, 3, -12));
    add_component(p.world, scene, "camera", NULL, 0, orb_target_node(p.hero));
    add_component(p.world, scene, "look-at", NULL, 0, orb_target_nothing());
    const orb_node camera = add_exploring(&p);
    assert_ok(orb_node_set_position(p.world, p.foe, vec3(0, head_height, -6)));
    lock_on(&p, camera, p.foe);
    show(&p, scene, 30);
    assert_ok(orb_world_cut(p.world, 0));
    show(&p, camera, 1);
    assert_rotation_near(shown_rotation(&p), looking(0, 12), degrees(0.01));
    orb_world_destroy(p.world);
}

TEST(a_foe_who_is_disabled_lets_the_player_turn_again) {
    play p;
    open_play(&p, NULL, 0);
    assert_ok(orb_node_set_position(p.world, p.foe, vec3(0, head_height, -6)));
    lock_on(&p, add_exploring(&p), p.foe);
    wait_frames(&p, 2);
    assert_ok(orb_node_set_enabled(p.world, p.foe, false));
    assert_ok(orb_world_turn(p.world, 0, degrees(40), 0));
    wait_frames(&p, 1);
    assert_rotation_near(shown_rotation(&p), looking(40, 12), degrees(0.01));
    orb_world_destroy(p.world);
}

RUN_TESTS(cmocka_unit_test(a_foe_who_is_disabled_lets_the_player_turn_again),
          cmocka_unit_test(a_cut_from_a_scene_to_a_locked_camera_lands_on_the_foe),
          cmocka_unit_test(the_hero_and_the_foe_both_stay_in_the_picture),
          cmocka_unit_test(locking_on_and_changing_foe_are_smooth_turns_and_letting_go_is_none),
          cmocka_unit_test(the_review_finds_a_hero_whom_an_older_lock_on_loses),
          cmocka_unit_test(the_review_finds_a_foe_whom_the_limits_keep_out_of_the_picture),
          cmocka_unit_test(the_players_own_flick_is_no_jump))
