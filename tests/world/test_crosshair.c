// What is under the crosshair stays there, and the view turns only when the player asks.
#include "player.h"

TEST(an_enemy_stays_under_the_crosshair_all_through_a_change_of_camera) {
    for (int run = 0; run < 6; ++run) {
        const double ahead = 5 << run % 3;
        const orb_volume enemy = box(-9, 0, -ahead - 1, 9, 9, -ahead);
        play p;
        open_play(&p, &enemy, 1);
        const orb_node cameras[] = {add_exploring(&p), add_aiming(&p),
                                    add_player_camera(&p, 0, (orb_vec2){0, 0}),
                                    add_player_camera(&p, 1.5F, (orb_vec2){-0.5F, 0})};
        set_any_rule(&p, run < 3 ? 0.3F : 0, false, false);
        assert_ok(orb_world_turn(p.world, 0, 0.3F, -0.1F));
        show(&p, cameras[0], 5);
        const orb_vec3 point = under_crosshair(&p);
        for (size_t i = 1; i <= ORB_COUNT(cameras); ++i) {
            for (int frame = 0; frame < 30; ++frame) {
                show(&p, cameras[i % ORB_COUNT(cameras)], 1);
                assert_at_most(pixels_off(&p, point), p.shown.blending ? 6 : 0.05);
            }
        }
        orb_world_destroy(p.world);
    }
}

TEST(tapping_aim_never_turns_the_view) {
    // Open ground, a far wall, a wall at the shoulder, one right before the hero's face, and one
    // that he peeks round.
    const orb_volume scenes[] = {box(-99, -1, -99, 99, 0, 99), box(-9, 0, -8, 9, 9, -7),
                                 box(0.4, 0, -30, 1, 9, 9), box(-9, 0, -1, 9, 9, -0.4),
                                 box(-9, 0, -1, 0.2, 9, -0.4)};
    const int tap_frames[] = {40, 9, 2};
    for (size_t i = 0; i < ORB_COUNT(scenes) * ORB_COUNT(tap_frames); ++i) {
        const orb_volume walls[] = {scenes[0], scenes[i % ORB_COUNT(scenes)]};
        play p;
        open_play(&p, walls, 2);
        const orb_node exploring = add_exploring(&p);
        const orb_node aiming = add_aiming(&p);
        set_any_rule(&p, 0.3F, false, false);
        assert_ok(orb_world_turn(p.world, 0, 0, degrees(10)));
        show(&p, exploring, 5);
        for (int tap = 0; tap < 5; ++tap) {
            show(&p, aiming, tap_frames[i / ORB_COUNT(scenes)]);
            show(&p, exploring, tap_frames[i / ORB_COUNT(scenes)]);
        }
        wait_frames(&p, 60);
        assert_rotation_near(shown_rotation(&p), looking(0, 10), degrees(0.02));
        orb_world_destroy(p.world);
    }
}

static void set_shoulder(const play *p, orb_node camera, double right) {
    const double shoulder[] = {right, 0.2};
    assert_ok(orb_component_set_field(p->world, part_of(p, camera, "third-person"), "shoulder",
                                      shoulder, 2));
}

TEST(aiming_swapping_and_letting_go_comes_back_to_the_same_look_in_any_room) {
    random_state random = {4};
    for (int scene = 0; scene < 60; ++scene) {
        const double ahead = random_between(&random, 0.4F, 4);
        const double aside = random_between(&random, 0.3F, 2);
        const double pitch = random_between(&random, -20, 80);
        const orb_volume walls[] = {box(-99, -1, -99, 99, 0, 99), box(aside, 0, -30, 9, 9, 9),
                                    box(-9, 0, -9, random_between(&random, -1, 2), 9, -ahead)};
        play p;
        open_play(&p, walls, ORB_COUNT(walls));
        const orb_node exploring = add_exploring(&p);
        const orb_node aiming = add_aiming(&p);
        set_any_rule(&p, 0.25F, false, false);
        assert_ok(orb_world_turn(p.world, 0, 0, degrees(pitch)));
        show(&p, exploring, 5);
        for (int round = 0; round < 2; ++round) {
            show(&p, aiming, 60);
            assert_at_most(fabsf(orb_rotation_yaw(shown_rotation(&p), NULL)), degrees(30.1));
            set_shoulder(&p, aiming, round == 0 ? -0.6 : 0.6);
            wait_frames(&p, 60);
            show(&p, exploring, 60);
            assert_rotation_near(shown_rotation(&p), looking(0, pitch), degrees(0.05));
        }
        orb_world_destroy(p.world);
    }
}

TEST(in_a_corridor_aiming_and_swapping_keep_the_target_with_no_pop) {
    for (int width = 30; width <= 90; width += 5) {
        const orb_volume walls[] = {box(width / 100.0, 0, -20, 2, 3, 20), box(-9, 0, -9, 9, 9, -8)};
        play p;
        open_play(&p, walls, 2);
        const orb_node exploring = add_exploring(&p);
        const orb_node aiming = add_aiming(&p);
        set_any_rule(&p, 0.25F, false, false);
        show(&p, exploring, 5);
        const orb_vec3 point = under_crosshair(&p);
        for (int frame = 0; frame < 4 * 180; ++frame) {
            set_shoulder(&p, aiming, frame / 180 == 1 ? -0.6 : 0.6);
            const orb_vec3 before = p.shown.view.pose.position;
            show(&p, frame < 3 * 180 ? aiming : exploring, 1);
            assert_at_most(distance_between(before, p.shown.view.pose.position), 0.5);
            assert_true(frame % 180 < 179 || pixels_off(&p, point) < 2);
        }
        orb_world_destroy(p.world);
    }
}

TEST(a_turn_goes_on_smoothly_into_a_camera_that_damps_it_less) {
    play p;
    open_play(&p, NULL, 0);
    const orb_node cameras[] = {add_exploring(&p), add_aiming(&p)};
    set_number(&p, cameras[0], "turn_halflife", 0.1);
    show(&p, cameras[0], 1);
    for (int frame = 0; frame < 120; ++frame) {
        const orb_quat before = shown_rotation(&p);
        assert_ok(orb_world_turn(p.world, 0, degrees(3), 0));
        show(&p, cameras[frame / 60], 1);
        assert_at_most(orb_quat_angle_between(before, shown_rotation(&p)), degrees(6));
    }
    assert_rotation_near(shown_rotation(&p), looking(360, 0), degrees(0.01));
    orb_world_destroy(p.world);
}

TEST(a_wall_at_the_shoulder_does_not_put_the_crosshair_off) {
    const orb_volume walls[] = {box(0.45, 0, -3, 1, 9, 9), box(-9, 0, -7, 9, 9, -6)};
    play p;
    open_play(&p, walls, 2);
    const orb_node exploring = add_exploring(&p);
    const orb_node aiming = add_aiming(&p);
    show(&p, exploring, 5);
    const orb_vec3 point = under_crosshair(&p);
    show(&p, aiming, 180);
    assert_at_most(pixels_off(&p, point), 2);
    assert_vec3_near(under_crosshair(&p), point, 0.01);
    orb_world_destroy(p.world);
}

TEST(a_swap_of_shoulder_keeps_the_crosshair_however_it_is_made) {
    const orb_volume enemy = box(-9, 0, -6, 9, 9, -5);
    for (int way = 0; way < 3; ++way) {
        play p;
        open_play(&p, &enemy, 1);
        const orb_node aiming = add_aiming(&p);
        const orb_component rig = part_of(&p, aiming, "third-person");
        wait_frames(&p, 2);
        const orb_vec3 point = under_crosshair(&p);
        for (int frame = 0; frame < 90; ++frame) {
            const orb_vec3 before = p.shown.view.pose.position;
            const double left[] = {way == 2 ? fmax(0.59 - frame * 0.04, -0.6) : -0.6, 0.2};
            if (way == 2 || frame == 0) {
                assert_ok((way == 0 ? orb_component_set_field
                           : way == 1
                               ? orb_component_retune_field
                               : orb_component_steer_field)(p.world, rig, "shoulder", left, 2));
            }
            wait_frames(&p, 1);
            assert_at_most(pixels_off(&p, point), 2);
            assert_at_most(distance_between(before, p.shown.view.pose.position), 0.35);
        }
        assert_at_most(p.shown.view.pose.position.x, -0.8);
        orb_world_destroy(p.world);
    }
}

TEST(the_players_turn_shows_whole_in_blends_and_their_interruptions) {
    play p;
    open_play(&p, NULL, 0);
    const orb_node cameras[] = {add_exploring(&p), add_aiming(&p)};
    set_any_rule(&p, 0.5F, false, false);
    show(&p, cameras[0], 1);
    random_state random = {1};
    double yaw = 0;
    double pitch = 0;
    for (int frame = 0; frame < 240; ++frame) {
        const double turn[] = {random_between(&random, -5, 12), random_between(&random, -2, 2)};
        yaw += turn[0];
        pitch += turn[1];
        assert_ok(orb_world_turn(p.world, 0, degrees(turn[0]), degrees(turn[1])));
        show(&p, cameras[frame / 11 % 2], 1);
        assert_rotation_near(shown_rotation(&p), looking(yaw, pitch), degrees(0.02));
        assert_false(p.shown.events & ORB_EVENT_JUMP);
    }
    orb_world_destroy(p.world);
}

TEST(shake_and_a_lean_move_the_picture_but_not_the_aim) {
    const orb_volume pillar = box(1.8, 0, 1.8, 2.2, 5, 2.2);
    play p;
    open_play(&p, &pillar, 1);
    const orb_node camera = add_exploring(&p);
    orb_shake_def shake = orb_shake_defaults();
    shake.angle = degrees(3);
    shake.amplitude = 0.01F;
    add_component(p.world, camera, "shake", &shake, sizeof shake, orb_target_nothing());
    float leant = 0;
    for (int frame = 1; frame <= 30; ++frame) {
        assert_ok(orb_world_turn(p.world, 0, degrees(4), 0));
        wait_frames(&p, 1);
        const orb_vec3 forward = orb_quat_rotate(looking(4 * frame, 0), vec3(0, 0, -1));
        assert_vec3_near(p.shown.aim.direction, forward, 1e-5);
        assert_vec3_near(p.shown.aim.origin, head_of(&p), 1e-5);
        const orb_vec3 arm = orb_vec3_sub(head_of(&p), p.shown.view.pose.position);
        leant = fmaxf(leant, orb_vec3_angle(arm, forward));
    }
    assert_at_least(leant, degrees(3));
    orb_world_destroy(p.world);
}

TEST(with_a_wall_at_his_back_the_picture_still_follows_the_players_pitch) {
    const orb_volume wall = box(-50, 0, 1.2, 50, 20, 2);
    for (int is_orbit = 0; is_orbit < 2; ++is_orbit) {
        play p;
        open_play(&p, &wall, 1);
        const orb_node camera = is_orbit ? add_bare_camera(&p) : add_exploring(&p);
        if (is_orbit) {
            assert_ok(orb_node_set_position(p.world, p.hero, head_of(&p)));
            add_orbit(p.world, camera, orb_target_nothing(), 0, 4);
            add_component(p.world, camera, "look-at", NULL, 0, orb_target_nothing());
        }
        const orb_component rig = part_of(&p, camera, is_orbit ? "orbit-rig" : "third-person");
        assert_ok(orb_component_turn(p.world, rig, 0, degrees(15)));
        wait_frames(&p, 30);
        for (int frame = 1; frame <= 20; ++frame) {
            assert_ok(orb_component_turn(p.world, rig, 0, degrees(-3)));
            wait_frames(&p, 1);
            assert_rotation_near(shown_rotation(&p), looking(0, 15 - 3 * frame),
                                 degrees(is_orbit ? 10 : 0.01));
        }
        orb_world_destroy(p.world);
    }
}

// An orbit that keeps its subject off centre, and a camera on a boom.
static void add_older_cameras(const play *p, orb_node cameras[2], orb_component *pan_tilt) {
    const orb_target hero = orb_target_node(p->hero);
    cameras[0] = add_bare_camera(p);
    orb_dynamic_orbit_def orbit = orb_dynamic_orbit_defaults();
    orbit.orbit.distance = 4;
    add_component(p->world, cameras[0], "dynamic-orbit", &orbit, sizeof orbit, hero);
    orb_composer_def composer = orb_composer_defaults();
    composer.screen = (orb_vec2){-0.2F, -0.1F};
    add_component(p->world, cameras[0], "composer", &composer, sizeof composer, hero);
    const orb_node boom = add_root(p->world);
    add_follow(p->world, boom, hero, vec3(0, 0, 0), 0);
    *pan_tilt = add_component(p->world, boom, "pan-tilt", NULL, 0, orb_target_nothing());
    cameras[1] = add_node(p->world, boom, vec3(0.8, 0.25, 2.6));
    add_component(p->world, cameras[1], "camera", NULL, 0, hero);
}

TEST(inherit_between_the_older_rigs_does_not_drift) {
    for (int speed = 0; speed <= 5; speed += 5) {
        play p;
        open_play(&p, NULL, 0);
        orb_node cameras[2];
        orb_component pan_tilt;
        add_older_cameras(&p, cameras, &pan_tilt);
        set_any_rule(&p, 0.3F, true, false);
        orb_quat first = {0};
        for (int frame = 0; frame < 11 * 90; ++frame) {
            first = frame == 90 ? shown_rotation(&p) : first;
            assert_ok(orb_node_set_position(p.world, p.hero, vec3(speed * frame / 60.0, 0, 0)));
            show(&p, cameras[frame / 90 % 2], 1);
        }
        assert_rotation_near(shown_rotation(&p), first, degrees(speed == 0 ? 0.01 : 1));
        orb_world_destroy(p.world);
    }
}

RUN_TESTS(cmocka_unit_test(an_enemy_stays_under_the_crosshair_all_through_a_change_of_camera),
          cmocka_unit_test(tapping_aim_never_turns_the_view),
          cmocka_unit_test(aiming_swapping_and_letting_go_comes_back_to_the_same_look_in_any_room),
          cmocka_unit_test(in_a_corridor_aiming_and_swapping_keep_the_target_with_no_pop),
          cmocka_unit_test(a_turn_goes_on_smoothly_into_a_camera_that_damps_it_less),
          cmocka_unit_test(a_wall_at_the_shoulder_does_not_put_the_crosshair_off),
          cmocka_unit_test(a_swap_of_shoulder_keeps_the_crosshair_however_it_is_made),
          cmocka_unit_test(the_players_turn_shows_whole_in_blends_and_their_interruptions),
          cmocka_unit_test(shake_and_a_lean_move_the_picture_but_not_the_aim),
          cmocka_unit_test(with_a_wall_at_his_back_the_picture_still_follows_the_players_pitch),
          cmocka_unit_test(inherit_between_the_older_rigs_does_not_drift))
