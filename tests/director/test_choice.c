// Which camera is live, by which rule, and what is refused.
#include "stage.h"

#include "director/slots.h"

static const seat three[] = {{0, 0, 5}, {1, 0, 5}, {2, 0, 5}};

static int32_t live_after_step(stage *s) {
    stage_step(s, 0.01F);
    return s->output.live;
}

TEST(the_highest_priority_is_live_and_a_tie_goes_to_the_latest) {
    stage s;
    stage_init(&s, orb_axes_gltf(), three, 3);
    assert_int_equal(s.output.events, ORB_EVENT_CAMERA_CHANGED | ORB_EVENT_CUT);
    assert_ok(orb_director_set_priority(&s.director, 2, 1));
    assert_ok(orb_director_set_priority(&s.director, 1, 1));
    assert_ok(orb_director_set_priority(&s.director, 0, 1));
    assert_int_equal(live_after_step(&s), 1);
    assert_ok(orb_director_set_enabled(&s.director, 0, false));
    assert_ok(orb_director_set_enabled(&s.director, 0, true));
    assert_ok(orb_director_set_enabled(&s.director, 2, true));
    assert_int_equal(live_after_step(&s), 0);
    assert_int_equal(s.output.previous, 1);
}

TEST(influences_add_up_and_come_off) {
    stage s;
    stage_init(&s, orb_axes_gltf(), three, 3);
    for (uint32_t source = 0; source < ORB_MAX_INFLUENCES; ++source) {
        assert_ok(orb_director_set_influence(&s.director, 2, source, INT32_MAX));
    }
    assert_int_equal(orb_director_set_influence(&s.director, 2, 99, 1), ORB_ERROR_FULL);
    assert_ok(orb_director_set_influence(&s.director, 2, 99, 0));
    for (uint32_t source = 0; source < ORB_MAX_INFLUENCES; ++source) {
        assert_int_equal(live_after_step(&s), 2);
        assert_ok(orb_director_set_influence(&s.director, 2, source, 0));
    }
    assert_int_equal(live_after_step(&s), 0);
}

TEST(an_order_outranks_priorities_and_its_rule_is_used_once) {
    stage s;
    stage_init(&s, orb_axes_gltf(), three, 3);
    stage_order(&s, 2, rule_of(0));
    assert_vec3_near(stage_step(&s, 0), stage_view(&s, 2).pose.position, 0);
    assert_int_equal(s.output.events, ORB_EVENT_CAMERA_CHANGED | ORB_EVENT_CUT);
    assert_ok(orb_director_set_enabled(&s.director, 2, false));
    assert_int_equal(live_after_step(&s), 0);
    assert_ok(orb_director_set_enabled(&s.director, 2, true));
    assert_int_equal(live_after_step(&s), 2);
    assert_int_equal(s.output.events, ORB_EVENT_CAMERA_CHANGED | ORB_EVENT_BLEND_BEGAN);
    assert_ok(orb_director_order(&s.director, ORB_CAMERA_NONE, NULL));
    assert_int_equal(live_after_step(&s), 0);
}

TEST(the_most_particular_rule_applies) {
    stage s;
    stage_init(&s, orb_axes_gltf(), three, 3);
    const int32_t pairs[][2] = {
        {0, 1}, {ORB_CAMERA_ANY, 1}, {0, ORB_CAMERA_ANY}, {ORB_CAMERA_ANY, ORB_CAMERA_ANY}};
    for (int i = 3; i >= 0; --i) {
        const orb_rule rule = rule_of((float)(10 + i));
        assert_ok(orb_director_set_rule(&s.director, pairs[i][0], pairs[i][1], &rule));
    }
    for (int i = 0; i < 4; ++i) {
        assert_near(orb_director_find_rule(&s.director, 0, 1).time, 10 + i, 0);
        assert_ok(orb_director_remove_rule(&s.director, pairs[i][0], pairs[i][1]));
    }
    assert_near(orb_director_find_rule(&s.director, 0, 1).time, 1, 0);
}

static int frames_to_reach(stage *s, int32_t camera) {
    assert_ok(orb_director_order(&s->director, camera, NULL));
    int frames = 0;
    do {
        stage_step(s, 1.0F / 60);
        ++frames;
    } while (s->output.blending);
    assert_int_equal(s->output.events, ORB_EVENT_BLEND_ENDED);
    return frames;
}

TEST(each_direction_takes_its_own_time) {
    stage s;
    stage_init(&s, orb_axes_gltf(), three, 3);
    const orb_rule slow = rule_of(2);
    const orb_rule quick = rule_of(0.5F);
    assert_ok(orb_director_set_rule(&s.director, 0, 1, &slow));
    assert_ok(orb_director_set_rule(&s.director, 1, 0, &quick));
    assert_int_equal(frames_to_reach(&s, 1), 120);
    assert_int_equal(frames_to_reach(&s, 0), 30);
}

TEST(a_paused_step_changes_camera_but_advances_no_blend) {
    stage s;
    stage_init(&s, orb_axes_gltf(), three, 3);
    orb_camera_change change;
    assert_false(orb_director_next_change(&s.director, &change));
    orb_rule rule = rule_of(3);
    rule.inherit = true;
    stage_order(&s, 1, rule);
    stage cut = s;
    orb_director_cut(&cut.director);
    assert_true(orb_director_next_change(&cut.director, &change));
    assert_true(change.rule.time == 0 && !change.rule.inherit);
    assert_true(orb_director_next_change(&s.director, &change));
    assert_true(change.from == 0 && change.to == 1 && change.rule.time == 3);
    assert_vec3_near(stage_step(&s, 0), change.view.pose.position, 1e-6);
    assert_true(s.output.live == 1 && s.output.blending && s.output.progress == 0);
    orb_director_cut(&s.director);
    assert_vec3_near(stage_step(&s, 0), stage_view(&s, 1).pose.position, 0);
    assert_int_equal(s.output.events, ORB_EVENT_BLEND_ENDED | ORB_EVENT_CUT);
}

TEST(a_view_that_is_not_finite_is_passed_over_and_counted) {
    stage s;
    stage_init(&s, orb_axes_gltf(), three, 3);
    const orb_vec3 before = s.output.view.pose.position;
    s.seats[1].distance = NAN;
    assert_ok(orb_director_set_priority(&s.director, 1, 9));
    assert_int_equal(live_after_step(&s), 0);
    s.seats[0].distance = INFINITY;
    assert_vec3_near(stage_step(&s, 0.01F), before, 0);
    assert_true(s.output.live == 0 && s.output.events == 0);
    assert_int_equal(orb_director_skipped_views(&s.director), 3);
    s.seats[1].distance = 5;
    assert_vec3_near(stage_step(&s, 0.001F), before, 1e-4);
    assert_int_equal(s.output.live, 1);
}

TEST(with_no_enabled_camera_it_says_so_and_keeps_its_view) {
    stage s;
    stage_init(&s, orb_axes_gltf(), three, 1);
    const orb_pose before = s.output.view.pose;
    assert_ok(orb_director_remove_camera(&s.director, 0));
    assert_int_equal(orb_director_step(&s.director, 0.1F, &s.output), ORB_ERROR_NO_CAMERA);
    assert_int_equal(s.output.live, ORB_CAMERA_NONE);
    assert_same_bits(s.output.view.pose, before);
    s.seats[0].yaw = 2;
    assert_ok(orb_director_add_camera(&s.director, 0, 0));
    assert_vec3_near(stage_step(&s, 0.001F), before.position, 1e-4);
    assert_true(s.output.blending);
}

TEST(refusals_change_nothing) {
    stage s;
    stage_init(&s, orb_axes_gltf(), three, 3);
    for (int32_t i = 3; i < stage_cameras; ++i) {
        assert_ok(orb_director_add_camera(&s.director, 1000 * i, 0));
    }
    for (int32_t i = 0; i < stage_rules; ++i) {
        assert_ok(orb_director_set_rule(&s.director, i, 0, NULL));
    }
    stage before;
    memcpy(&before, &s, sizeof s);
    const orb_rule negative = rule_of(-1);
    const orb_pose lost = {{NAN, 0, 0}, {0, 0, 0, 1}};
    assert_int_equal(orb_director_add_camera(&s.director, 7, 0), ORB_ERROR_FULL);
    assert_int_equal(orb_director_add_camera(&s.director, 1, 0), ORB_ERROR_DUPLICATE);
    assert_int_equal(orb_director_add_camera(&s.director, -1, 0), ORB_ERROR_OUT_OF_RANGE);
    assert_int_equal(orb_director_set_rule(&s.director, 0, 1, NULL), ORB_ERROR_FULL);
    assert_int_equal(orb_director_set_rule(&s.director, 0, 0, &negative), ORB_ERROR_OUT_OF_RANGE);
    assert_int_equal(orb_director_order(&s.director, 7, NULL), ORB_ERROR_NOT_FOUND);
    assert_int_equal(orb_director_order(&s.director, 1, &negative), ORB_ERROR_OUT_OF_RANGE);
    assert_int_equal(orb_director_warp(&s.director, lost, lost), ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_director_step(&s.director, -1, &s.output), ORB_ERROR_OUT_OF_RANGE);
    assert_int_equal(orb_director_step(&s.director, NAN, &s.output), ORB_ERROR_NOT_FINITE);
    assert_same_bits(s, before);
}

TEST(slots_agree_with_a_plain_array) {
    enum { keys = 40, room = 23 };
    orb_rule_slot slots[room];
    orb_slot_table table = {.slot_size = sizeof *slots};
    orb_slots_move(&table, slots, room);
    bool present[keys] = {false};
    random_state random = {1};
    for (int i = 0; i < 5000; ++i) {
        const int32_t key = (int32_t)random_below(&random, keys);
        orb_rule_slot *added = present[key] ? NULL : orb_slots_add(&table, key / 5, key % 5);
        if (present[key]) {
            assert_ok(orb_slots_remove(&table, key / 5, key % 5));
        } else if (added) {
            added->rule.time = (float)key;
        }
        present[key] = added != NULL;
        for (int32_t other = 0; other < keys; ++other) {
            const orb_rule_slot *found = orb_slots_find(&table, other / 5, other % 5);
            assert_true(present[other] ? found && found->rule.time == (float)other : !found);
        }
    }
}

RUN_TESTS(cmocka_unit_test(the_highest_priority_is_live_and_a_tie_goes_to_the_latest),
          cmocka_unit_test(influences_add_up_and_come_off),
          cmocka_unit_test(an_order_outranks_priorities_and_its_rule_is_used_once),
          cmocka_unit_test(the_most_particular_rule_applies),
          cmocka_unit_test(each_direction_takes_its_own_time),
          cmocka_unit_test(a_paused_step_changes_camera_but_advances_no_blend),
          cmocka_unit_test(a_view_that_is_not_finite_is_passed_over_and_counted),
          cmocka_unit_test(with_no_enabled_camera_it_says_so_and_keeps_its_view),
          cmocka_unit_test(refusals_change_nothing),
          cmocka_unit_test(slots_agree_with_a_plain_array))
