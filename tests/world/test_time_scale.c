#include "player.h"

static const float scales[] = {1, 0.1F, 0};

// A third-person camera, or a damped orbit. Returns its rig.
static orb_component add_rig(const play *p, bool is_orbit) {
    if (!is_orbit) {
        return part_of(p, add_exploring(p), "third-person");
    }
    const orb_node node = add_bare_camera(p);
    assert_ok(orb_node_set_position(p->world, p->hero, head_of(p)));
    orb_dynamic_orbit_def def = orb_dynamic_orbit_defaults();
    def.orbit.distance = 4;
    add_component(p->world, node, "look-at", NULL, 0, orb_target_nothing());
    return add_component(p->world, node, "dynamic-orbit", &def, sizeof def, orb_target_nothing());
}

TEST(a_swing_past_a_wall_is_the_same_at_any_scale) {
    const orb_volume wall = box(0.6, 0, -9, 1.6, 5, 9);
    for (int run = 0; run < 4; ++run) {
        play plays[ORB_COUNT(scales)];
        orb_component rigs[ORB_COUNT(scales)];
        for (size_t i = 0; i < ORB_COUNT(scales); ++i) {
            open_play(&plays[i], &wall, 1);
            plays[i].uses_fixed_steps = run & 1;
            rigs[i] = add_rig(&plays[i], run & 2);
            assert_ok(orb_world_set_time_scale(plays[i].world, scales[i]));
        }
        for (int frame = 0; frame < 300; ++frame) {
            for (size_t i = 0; i < ORB_COUNT(scales); ++i) {
                const float turn = frame < 120 ? degrees(270.0 / 120) : 0;
                assert_ok(orb_component_turn(plays[i].world, rigs[i], turn, 0));
                wait_frames(&plays[i], 1);
                assert_true(pose_equal(plays[i].shown.view.pose, plays[0].shown.view.pose));
            }
        }
        assert_vec3_near(plays[0].shown.view.pose.position, vec3(-4, head_height, 0), 0.01);
        for (size_t i = 0; i < ORB_COUNT(scales); ++i) {
            orb_world_destroy(plays[i].world);
        }
    }
}

TEST(a_blend_takes_the_games_time_unless_its_rule_has_real_time) {
    for (size_t run = 0; run < 2 * ORB_COUNT(scales); ++run) {
        const bool is_real = run % 2;
        play p;
        open_play(&p, NULL, 0);
        const orb_node exploring = add_exploring(&p);
        const orb_node aiming = add_aiming(&p);
        set_any_rule(&p, 0.5F, false, is_real);
        assert_ok(orb_world_set_time_scale(p.world, scales[run / 2]));
        show(&p, exploring, 1);
        show(&p, aiming, 15);
        assert_near(p.shown.progress, is_real ? 0.5 : 0.5 * scales[run / 2], 1e-5);
        orb_world_destroy(p.world);
    }
}

typedef struct runner {
    orb_node node;
    double time;
    int steps;
} runner;

static void run_on(void *context, orb_world *world, float dt) {
    runner *hero = context;
    hero->time += dt;
    ++hero->steps;
    assert_ok(orb_node_set_position(world, hero->node, vec3(5 * hero->time, 0, 0)));
}

TEST(fixed_steps_keep_their_real_rate_and_a_lag_goes_by_the_games_time) {
    for (size_t i = 0; i < ORB_COUNT(scales); ++i) {
        orb_world *world = new_world();
        runner hero = {add_root(world)};
        const orb_node camera = add_root(world);
        add_follow(world, camera, orb_target_node(hero.node), vec3(0, 0, 0), 0.2F);
        assert_ok(orb_world_set_time_scale(world, scales[i]));
        for (int frame = 0; frame < 10; ++frame) {
            assert_ok(orb_world_advance(world, 0.1001F, run_on, &hero));
        }
        assert_int_equal(hero.steps, 60);
        assert_near(hero.time, scales[i], 1e-6);
        const double lag = 5 * 0.2 / log(2) * (1 - exp2(-hero.time / 0.2));
        assert_near(position_of(world, camera).x, 5 * hero.time - lag, 1e-4);
        orb_world_destroy(world);
    }
}

TEST(a_steady_turn_is_steady_between_fixed_steps_at_any_frame_rate) {
    const float rates[] = {24, 50, 144};
    for (size_t i = 0; i < ORB_COUNT(rates); ++i) {
        play p;
        open_play(&p, NULL, 0);
        p.uses_fixed_steps = true;
        add_exploring(&p);
        for (int frame = 1; frame < 100; ++frame) {
            assert_ok(orb_world_turn(p.world, 0, degrees(90) / rates[i], 0));
            next_frame(&p, 1 / rates[i]);
            const double shown_time = fmax(frame / (double)rates[i] - 1.0 / 60, 0);
            assert_rotation_near(shown_rotation(&p), looking(90 * shown_time, 0), 1e-4);
            assert_vec3_near(p.shown.aim.direction,
                             orb_quat_rotate(shown_rotation(&p), vec3(0, 0, -1)), 1e-5);
        }
        orb_world_destroy(p.world);
    }
}

// In slow motion the view has a tenth of its speed, and must carry on at that.
TEST(an_interrupted_blend_takes_the_same_path_in_slow_motion) {
    play plays[2];
    for (int i = 0; i < 2; ++i) {
        play *p = &plays[i];
        open_play(p, NULL, 0);
        const orb_node cameras[] = {add_orbit_camera(p->world, p->hero, 0, 0),
                                    add_orbit_camera(p->world, p->hero, 100, 0),
                                    add_orbit_camera(p->world, p->hero, -60, 0)};
        assert_ok(orb_world_set_time_scale(p->world, scales[i]));
        for (int frame = 0; frame < 75; ++frame) {
            show(p, cameras[frame / 30], 0);
            next_frame(p, frame_time / scales[i]);
        }
    }
    assert_vec3_near(plays[1].shown.view.pose.position, plays[0].shown.view.pose.position, 1e-4);
    orb_world_destroy(plays[0].world);
    orb_world_destroy(plays[1].world);
}

RUN_TESTS(cmocka_unit_test(a_swing_past_a_wall_is_the_same_at_any_scale),
          cmocka_unit_test(a_blend_takes_the_games_time_unless_its_rule_has_real_time),
          cmocka_unit_test(fixed_steps_keep_their_real_rate_and_a_lag_goes_by_the_games_time),
          cmocka_unit_test(a_steady_turn_is_steady_between_fixed_steps_at_any_frame_rate),
          cmocka_unit_test(an_interrupted_blend_takes_the_same_path_in_slow_motion))
