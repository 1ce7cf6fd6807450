#include "stage.h"

static void set_sleep(const stage *s, orb_node node) {
    orb_component camera;
    assert_ok(orb_component_find(s->world, node, "camera", &camera));
    assert_ok(orb_component_set_field(s->world, camera, "sleep", (double[]){1}, 1));
}

static size_t casts_in_a_step(stage *s) {
    s->casts = 0;
    play(s, 1.0 / 30, false);
    return s->casts;
}

TEST(of_a_hundred_cameras_only_the_view_that_is_shown_casts) {
    for (int run = 0; run < 2 * preset_count; ++run) {
        // One stage has only the two cameras that blend.
        stage stages[2];
        orb_node second[2];
        for (int k = 0; k < 2; ++k) {
            open_stage(&stages[k], at_rest, run % preset_count, run < preset_count ? 1 : 1000);
            stage_orbit_camera(&stages[k], 0, -20);
            second[k] = stage_orbit_camera(&stages[k], -1, -70);
        }
        for (int i = 2; i < 100; ++i) {
            stage_orbit_camera(&stages[1], -i, -20 - i);
        }
        for (int frame = 0; frame < 50; ++frame) {
            for (int k = 0; k < 2 && frame == 10; ++k) {
                assert_ok(orb_world_order(stages[k].world, 0, second[k], NULL));
            }
            const size_t casts = casts_in_a_step(&stages[0]);
            assert_in_range(casts, 1, 16);
            assert_int_equal(casts_in_a_step(&stages[1]), casts);
        }
        close_stage(&stages[0]);
        close_stage(&stages[1]);
    }
}

typedef enum summons { by_order, by_zone, by_disabling } summons;

// The other stage's camera is awake, and is reset when it is wanted, so that it lands.
static void check_waking(stage_setting setting, summons how, bool inherits) {
    stage stages[2];
    orb_node first[2];
    orb_node second[2];
    for (int i = 0; i < 2; ++i) {
        stage *s = &stages[i];
        open_stage(s, setting, 0, 1);
        first[i] = stage_orbit_camera(s, 5, -30);
        second[i] = stage_orbit_camera(s, 0, -80);
        orb_component reference;
        if (orb_component_find(s->world, second[i], "reference", &reference) == ORB_OK) {
            set_number(s, reference, "carries", 0); // its zone is in the world
        }
        orb_rule rule = orb_rule_defaults();
        rule.inherit = inherits;
        assert_ok(orb_world_set_rule(s->world, no_node, no_node, &rule));
    }
    set_sleep(&stages[0], second[0]);
    orb_vec3 visitor = {9, 0, 0};
    for (int i = 0; i < 2; ++i) {
        stage_component(&stages[i], second[i], "zone", orb_target_pointer(&visitor));
    }
    const int wanted = 60;
    for (int frame = 0; frame < 120; ++frame) {
        visitor.x = how == by_zone && frame >= 60 ? 0 : 9;
        for (orb_component at = {0};
             frame == wanted && (at = orb_component_next(stages[1].world, second[1], at)).index;) {
            // A zone never sleeps.
            if (info_of(stages[1].world, at).type->stage != ORB_STAGE_CHOICE) {
                assert_ok(orb_component_reset(stages[1].world, at));
            }
        }
        orb_channel_output shown[2];
        for (int i = 0; i < 2; ++i) {
            if (frame == 60 && how == by_order) {
                assert_ok(orb_world_order(stages[i].world, 0, second[i], NULL));
            } else if (frame == 60 && how == by_disabling) {
                assert_ok(orb_node_set_enabled(stages[i].world, first[i], false));
            }
            shown[i] = play(&stages[i], frame == 30 ? 0 : 1.0 / 30, frame == 30);
        }
        assert_true(orb_node_equal(shown[0].live, frame < wanted ? first[0] : second[0]));
        assert_int_equal(shown[0].events, shown[1].events);
        assert_vec3_near(shown[0].view.pose.position, shown[1].view.pose.position, 1e-3);
        assert_rotation_near(shown[0].view.pose.rotation, shown[1].view.pose.rotation, 2e-4);
    }
    close_stage(&stages[0]);
    close_stage(&stages[1]);
}

TEST(it_lands_on_its_goal_in_the_step_in_which_it_is_needed) {
    const stage_setting settings[] = {at_rest, in_vehicle, on_planet};
    for (size_t i = 0; i < ORB_COUNT(settings); ++i) {
        for (int run = 0; run < 6; ++run) {
            check_waking(settings[i], (summons)(run / 2), run % 2 == 1);
        }
    }
}

TEST(a_clear_shot_keeps_its_camera_awake) {
    stage s;
    open_stage(&s, at_rest, 0, 1);
    stage_camera(&s, 5);
    const orb_node judged = stage_orbit_camera(&s, 0, -30);
    stage_component(&s, judged, "clear-shot", orb_target_node(s.hero));
    set_sleep(&s, judged);
    assert_true(orb_node_equal(play(&s, 0, false).live, judged));
    close_stage(&s);
}

TEST(a_world_with_sleepers_rests_and_a_node_that_loses_its_camera_wakes) {
    stage s;
    open_stage(&s, at_rest, 0, 1);
    stage_camera(&s, 5);
    const orb_node sleeper = stage_orbit_camera(&s, 0, -30);
    set_sleep(&s, sleeper);
    const orb_vec3 start = position_of(s.world, sleeper);
    play(&s, 10, false);
    assert_true(orb_world_at_rest(s.world));
    assert_vec3_near(position_of(s.world, sleeper), start, 0);
    orb_component camera;
    assert_ok(orb_component_find(s.world, sleeper, "camera", &camera));
    assert_ok(orb_component_destroy(s.world, camera));
    play(&s, 0, false);
    assert_at_most(distance_between(position_of(s.world, sleeper), position_of(s.world, s.hero)),
                   6);
    close_stage(&s);
}

RUN_TESTS(cmocka_unit_test(of_a_hundred_cameras_only_the_view_that_is_shown_casts),
          cmocka_unit_test(it_lands_on_its_goal_in_the_step_in_which_it_is_needed),
          cmocka_unit_test(a_clear_shot_keeps_its_camera_awake),
          cmocka_unit_test(a_world_with_sleepers_rests_and_a_node_that_loses_its_camera_wakes))
