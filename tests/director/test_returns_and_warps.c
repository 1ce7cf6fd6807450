// A plain director's quick returns, and what it makes of a warp that the cameras do not all share.
#include "stage.h"

static const float frame = 1.0F / 100;
static const orb_pose origin = {{0, 0, 0}, {0, 0, 0, 1}};
static const seat seats[] = {{0, 0.2F, 5}, {2, 0.4F, 7}, {-1, 0, 3}};

static void run_for(stage *s, int frames) {
    for (int i = 0; i < frames; ++i) {
        stage_step(s, frame);
    }
}

static int frames_to_reach(stage *s, int32_t camera) {
    int frames = 0;
    assert_ok(orb_director_order(&s->director, camera, NULL));
    do {
        stage_step(s, frame);
        ++frames;
    } while (s->output.blending);
    return frames;
}

static void set_out(stage *s, bool quick_return, int frames) {
    orb_rule rule = rule_of(1);
    rule.quick_return = quick_return;
    stage_init(s, orb_axes_gltf(), seats, 3);
    assert_ok(orb_director_set_rule(&s->director, ORB_CAMERA_ANY, ORB_CAMERA_ANY, &rule));
    assert_ok(orb_director_order(&s->director, 1, NULL));
    run_for(s, frames);
}

TEST(a_quick_return_takes_the_time_spent) {
    const struct {
        bool quick;
        int spent;
        int32_t to;
        int frames;
    } cases[] = {{true, 30, 0, 30}, {false, 30, 0, 100}, {true, 30, 2, 100}, {true, 120, 0, 100}};
    for (size_t i = 0; i < ORB_COUNT(cases); ++i) {
        stage s;
        set_out(&s, cases[i].quick, cases[i].spent);
        assert_int_equal(frames_to_reach(&s, cases[i].to), cases[i].frames);
    }
}

TEST(returning_from_a_return_allows_for_the_way_that_was_left) {
    stage s;
    set_out(&s, true, 30);
    assert_ok(orb_director_order(&s.director, 0, NULL));
    run_for(&s, 10);
    assert_int_equal(frames_to_reach(&s, 1), 70 + 10);
}

TEST(orbits_that_move_with_a_teleport_but_do_not_turn_take_the_blend_along_unturned) {
    const orb_pose to = {{100, 0, -40}, orb_quat_from_axis_angle(vec3(0, 1, 0), 2.5F)};
    stage runs[2];
    for (int warps = 0; warps < 2; ++warps) {
        stage *s = &runs[warps];
        set_out(s, false, 40);
        assert_ok(orb_director_order(&s->director, 2, NULL));
        run_for(s, 20);
        if (warps) {
            assert_ok(orb_director_warp(&s->director, origin, to));
            s->subject = to.position;
        }
        run_for(s, 10);
    }
    assert_vec3_near(runs[1].output.view.pose.position,
                     vec3_add(to.position, runs[0].output.view.pose.position), 1e-4);
}

// One camera's subject goes far away in mid-blend.
static void part_subjects(stage *s, int32_t leaving, bool announced) {
    const orb_pose to = {{100, 0, 0}, {0, 0, 0, 1}};
    set_out(s, false, 40);
    if (announced) {
        assert_ok(orb_director_warp(&s->director, origin, to));
    }
    for (int32_t i = 0; i < 2; ++i) {
        const orb_view view =
            view_from_seat(seats[i], i == leaving ? to.position : origin.position, &s->axes);
        assert_ok(orb_director_set_view(&s->director, i, &view));
    }
    assert_ok(orb_director_step(&s->director, frame, &s->output));
}

TEST(subjects_that_part_cut_to_the_incoming_one_or_leave_the_outgoing_one_behind) {
    stage undisturbed;
    set_out(&undisturbed, false, 41);
    stage s;
    part_subjects(&s, 1, true);
    assert_int_equal(s.output.events, ORB_EVENT_CUT | ORB_EVENT_BLEND_ENDED);
    assert_near(distance_between(s.output.view.pose.position, vec3(100, 0, 0)), 7, 1e-4);
    part_subjects(&s, 0, true);
    assert_true(s.output.blending);
    assert_vec3_near(s.output.view.pose.position, undisturbed.output.view.pose.position, 0.02);
}

TEST(subjects_that_part_unannounced_are_a_jump_in_a_blend_that_goes_on) {
    for (int32_t leaving = 0; leaving < 2; ++leaving) {
        stage s;
        part_subjects(&s, leaving, false);
        assert_int_equal(s.output.events, ORB_EVENT_JUMP);
        assert_true(s.output.blending);
    }
}

RUN_TESTS(
    cmocka_unit_test(a_quick_return_takes_the_time_spent),
    cmocka_unit_test(returning_from_a_return_allows_for_the_way_that_was_left),
    cmocka_unit_test(
        orbits_that_move_with_a_teleport_but_do_not_turn_take_the_blend_along_unturned),
    cmocka_unit_test(subjects_that_part_cut_to_the_incoming_one_or_leave_the_outgoing_one_behind),
    cmocka_unit_test(subjects_that_part_unannounced_are_a_jump_in_a_blend_that_goes_on))
