// The judge on trial: bad blends are planted in good recordings, and it must reject each.
#include "describe.h"

#include "support/check.h"

#include <orbital/director.h>

static scene staged;
static recording good, planted;

enum { trial_count = 60 };
static const double blend_begins = 0.5, mid_blend = 1;

// Two orbits of a walking hero, from 40 to 120 degrees apart, under each axes and frame rate.
static void stage_orbits(int trial) {
    static const double rates[] = {30, 60, 144};
    random_state random = {(uint64_t)trial};
    begin_scene(&staged, (orb_axes_preset)(trial % preset_count));
    staged.step_rate = rates[trial % 3];
    staged.walks[hero] = (walk){gait_walks, {.heading = trial * 37 % 360}, 1.5};
    for (int i = 0; i < 2; ++i) {
        camera_plan plan = plan_camera(camera_orbit, i * (40 + trial * 17 % 80), 0, &random);
        plan.pitch += 5 * i;
        plan.distance += i * (trial % 4);
        add_camera(&staged, plan);
    }
    const int step = (int)(blend_begins * staged.step_rate) + 1;
    add_cue(&staged, (cue){.kind = cue_order, .step = step, .camera = 1});
}

static void record_good(void) {
    end_scene(&staged);
    record_scene(&staged, &good);
    const verdict v = judge(&staged, &good);
    if (has_fault(&v)) {
        print_scene(&staged);
        print_verdict(&v);
        fail();
    }
    planted = good;
}

static void assert_gross(fault_kind kind) {
    const verdict v = judge(&staged, &planted);
    if (!is_gross(&v, kind)) {
        print_scene(&staged);
        print_verdict(&v);
        fail_msg("no gross %s", fault_infos[kind].name);
    }
}

static void assert_found(fault_kind kind) {
    const verdict v = judge(&staged, &planted);
    assert_true(v.faults[kind].size > 0);
}

static int frame_at(double time) {
    int frame = 0;
    while (good.moments[frame].time < time) {
        ++frame;
    }
    return frame;
}

// From 0 up to 1 and back, smoothly, over the blend.
static double swell_in(int frame) {
    const double share = (good.moments[frame].time - blend_begins) / staged.rule.time;
    return share > 0 && share < 1 ? pow(sin(180 * one_degree * share), 2) : 0;
}

static void displace(int frame, triple by) {
    picture *p = &planted.pictures[frame];
    p->shown.at = plus(p->shown.at, by);
    p->calm.at = plus(p->calm.at, by);
}

// Straight back, where the subject stays in the middle of the picture. It eases in again.
static int plant_pop(double metres) {
    const int first = frame_at(mid_blend);
    for (int frame = first; frame < good.count; ++frame) {
        displace(frame, times(good.pictures[frame].calm.forward, -metres * swell_in(frame)));
    }
    return first;
}

static void plant_detour(double metres) {
    for (int frame = 0; frame < good.count; ++frame) {
        displace(frame, times(good.pictures[frame].calm.forward, -metres * swell_in(frame)));
    }
}

TEST(a_pop_is_rejected) {
    for (int trial = 0; trial < 2 * trial_count; ++trial) {
        stage_orbits(trial / 2);
        record_good();
        plant_pop(trial % 2 ? 30 : 1);
        assert_gross(trial % 2 ? fault_pop : fault_jerk);
    }
}

TEST(neither_an_event_nor_a_finding_excuses_a_pop) {
    for (int trial = 0; trial < trial_count; ++trial) {
        stage_orbits(trial);
        staged.is_reviewed = true;
        record_good();
        planted.pictures[plant_pop(30)].events |= trial % 2 ? ORB_EVENT_JUMP : ORB_EVENT_CUT;
        planted.findings = 1;
        assert_gross(fault_pop);
    }
}

TEST(a_smooth_detour_is_rejected) {
    for (int trial = 0; trial < 2 * trial_count; ++trial) {
        stage_orbits(trial / 2);
        record_good();
        plant_detour(trial % 2 ? 30 : 1);
        assert_gross(trial % 2 ? fault_far : fault_off_arc);
    }
}

TEST(a_path_that_is_two_millimetres_off_is_a_marginal_fault) {
    stage_orbits(1);
    record_good();
    plant_detour(0.002);
    const verdict v = judge(&staged, &planted);
    assert_true(has_fault(&v) && !has_gross_fault(&v));
}

// In the sweep's own scenes, where the cameras are of every kind and the bounds are widest.
TEST(a_pop_or_a_detour_of_30_metres_is_rejected_in_nearly_any_scene) {
    int tried = 0, pops = 0, detours = 0;
    for (uint64_t seed = 1; seed <= 300; ++seed) {
        draw_scene(&staged, seed, rules_default);
        record_scene(&staged, &good);
        const verdict v = judge(&staged, &good);
        if (has_gross_fault(&v) || good.moments[good.count - 1].time < mid_blend) {
            continue;
        }
        ++tried;
        planted = good;
        plant_pop(30);
        const verdict popped = judge(&staged, &planted);
        pops += has_gross_fault(&popped);
        planted = good;
        plant_detour(30);
        const verdict strayed = judge(&staged, &planted);
        detours += has_gross_fault(&strayed);
    }
    print_message("of %d scenes: %d pops and %d detours rejected\n", tried, pops, detours);
    assert_at_least(tried, 250);
    assert_at_least(pops, 0.98 * tried);
    assert_at_least(detours, 0.95 * tried);
}

TEST(a_blend_that_ignores_the_rule_s_shape_is_rejected) {
    for (int trial = 0; trial < trial_count; ++trial) {
        stage_orbits(trial);
        staged.cameras[1].pitch = 25;
        record_good();
        staged.rule.shape = trial % 2 ? ORB_BLEND_LINEAR : ORB_BLEND_SPHERICAL;
        assert_found(fault_off_arc);
    }
}

TEST(a_blend_that_ignores_the_rule_s_curve_is_rejected) {
    stage_orbits(1);
    record_good();
    staged.rule.curve = ORB_CURVE_QUAD_IN_OUT;
    assert_found(fault_off_arc);
}

TEST(a_shake_that_is_multiplied_is_rejected) {
    for (int trial = 0; trial < trial_count; ++trial) {
        stage_orbits(trial);
        staged.cameras[0].shake = staged.cameras[1].shake = 0.1;
        staged.cameras[0].shake_angle = staged.cameras[1].shake_angle = 2;
        record_good();
        for (picture *p = planted.pictures; p < planted.pictures + planted.count; ++p) {
            p->shown.at = between(p->calm.at, p->shown.at, 3);
        }
        assert_found(fault_shaken);
    }
}

// Turns two of an eye's axes about the third.
static void turn_axes(triple *a, triple *b, double angle) {
    const double c = cos(angle * one_degree), s = sin(angle * one_degree);
    const triple turned = plus(times(*a, c), times(*b, s));
    *b = minus(times(*b, c), times(*a, s));
    *a = turned;
}

TEST(a_roll_is_rejected) {
    for (int trial = 0; trial < trial_count; ++trial) {
        stage_orbits(trial);
        record_good();
        for (int frame = 0; frame < good.count; ++frame) {
            picture *p = &planted.pictures[frame];
            turn_axes(&p->calm.right, &p->calm.up, 0.5 * swell_in(frame));
            p->shown = p->calm;
        }
        assert_found(fault_roll);
    }
}

TEST(a_glance_away_from_the_subject_is_rejected) {
    stage_orbits(1);
    record_good();
    for (int frame = 0; frame < good.count; ++frame) {
        picture *p = &planted.pictures[frame];
        turn_axes(&p->calm.forward, &p->calm.up, 35 * swell_in(frame));
        p->shown = p->calm;
    }
    assert_gross(fault_lost);
}

TEST(a_zoom_beyond_both_cameras_is_rejected) {
    stage_orbits(1);
    record_good();
    for (int frame = 0; frame < good.count; ++frame) {
        planted.pictures[frame].calm.lens.fov *= (float)(1 - 0.2 * swell_in(frame));
    }
    assert_found(fault_size);
}

static void stage_wall(box wall) {
    stage_orbits(1);
    staged.walks[hero].gait = gait_still;
    staged.cameras[1].yaw = 90;
    staged.has_wall = true;
    staged.wall = wall;
    record_good();
}

TEST(a_pop_inward_is_rejected_where_no_wall_forces_it) {
    stage_wall((box){{-5, -9, 4}, {-4, 9, 5}});
    plant_pop(-2);
    assert_gross(fault_pop);
}

// Round the hero, who stays in the middle of the picture. It comes to rest twice a second.
static void plant_sway(double angle) {
    for (int frame = 0; frame < good.count; ++frame) {
        eye *e = &planted.pictures[frame].calm;
        const triple pivot = good.moments[frame].hero;
        const double turn = angle * pow(sin(360 * one_degree * good.moments[frame].time), 2);
        const double c = cos(turn * one_degree), s = sin(turn * one_degree);
        e->at = minus(e->at, pivot);
        triple *const parts[] = {&e->at, &e->right, &e->up, &e->forward};
        for (int i = 0; i < 4; ++i) {
            const triple v = *parts[i];
            *parts[i] = (triple){c * v.right - s * v.forward, v.up, s * v.right + c * v.forward};
        }
        e->at = plus(e->at, pivot);
        planted.pictures[frame].shown = *e;
    }
}

// One pillar is far away, one is across the hero from the cameras, and one is beyond their arms.
TEST(a_sway_is_rejected_where_nothing_is_in_the_way) {
    const box pillars[] = {
        {{40, -9, 40}, {41, 9, 41}}, {{-3, -9, 2}, {-2, 9, 3}}, {{0, -9, -9}, {1, 9, -8}}};
    for (int i = 0; i < 3; ++i) {
        stage_wall(pillars[i]);
        plant_sway(10);
        assert_gross(fault_misplaced);
        assert_gross(fault_misaimed);
        assert_gross(fault_off_arc);
        planted = good;
        plant_sway(0.2);
        assert_found(fault_misplaced);
    }
}

TEST(a_sway_toward_a_pillar_does_not_excuse_itself) {
    stage_wall((box){{-3, -9, -4}, {-2, 9, -3}});
    plant_sway(-20);
    assert_gross(fault_misplaced);
}

TEST(a_lean_that_turns_the_player_s_heading_is_rejected) {
    stage_wall((box){{-1, -9, -4}, {0.2, 9, -3}});
    plant_sway(10);
    assert_gross(fault_misaimed);
}

TEST(a_view_behind_a_wall_is_rejected) {
    stage_wall((box){{5, -9, -6}, {6, 9, -5}});
    plant_detour(5);
    assert_gross(fault_wall);
}

TEST(a_picture_beyond_the_room_is_rejected) {
    random_state random = {1};
    begin_scene(&staged, ORB_AXES_GLTF);
    staged.room = (box){{-10, -10, -10}, {30, 10, 10}};
    for (int i = 0; i < 2; ++i) {
        camera_plan plan = plan_camera(camera_side_on, 0, 0, &random);
        plan.snaps = false;
        add_camera(&staged, plan);
    }
    add_cue(&staged, (cue){.kind = cue_order, .step = 31, .camera = 1});
    record_good();
    for (int frame = 0; frame < good.count; ++frame) {
        displace(frame, (triple){-2 * swell_in(frame), 0, 0});
    }
    assert_gross(fault_room);
}

TEST(events_must_agree_with_the_picture) {
    stage_orbits(1);
    staged.cameras[1].yaw = 90;
    add_cue(&staged, (cue){.kind = cue_cut, .step = 40});
    record_good();
    planted.pictures[39].events = 0;
    assert_found(fault_untold);
    planted = good;
    planted.pictures[35].events = ORB_EVENT_JUMP;
    assert_found(fault_false_alarm);
}

RUN_TESTS(cmocka_unit_test(a_pop_is_rejected),
          cmocka_unit_test(neither_an_event_nor_a_finding_excuses_a_pop),
          cmocka_unit_test(a_smooth_detour_is_rejected),
          cmocka_unit_test(a_path_that_is_two_millimetres_off_is_a_marginal_fault),
          cmocka_unit_test(a_pop_or_a_detour_of_30_metres_is_rejected_in_nearly_any_scene),
          cmocka_unit_test(a_blend_that_ignores_the_rule_s_shape_is_rejected),
          cmocka_unit_test(a_blend_that_ignores_the_rule_s_curve_is_rejected),
          cmocka_unit_test(a_shake_that_is_multiplied_is_rejected),
          cmocka_unit_test(a_roll_is_rejected),
          cmocka_unit_test(a_glance_away_from_the_subject_is_rejected),
          cmocka_unit_test(a_zoom_beyond_both_cameras_is_rejected),
          cmocka_unit_test(a_pop_inward_is_rejected_where_no_wall_forces_it),
          cmocka_unit_test(a_sway_is_rejected_where_nothing_is_in_the_way),
          cmocka_unit_test(a_sway_toward_a_pillar_does_not_excuse_itself),
          cmocka_unit_test(a_lean_that_turns_the_player_s_heading_is_rejected),
          cmocka_unit_test(a_view_behind_a_wall_is_rejected),
          cmocka_unit_test(a_picture_beyond_the_room_is_rejected),
          cmocka_unit_test(events_must_agree_with_the_picture))
