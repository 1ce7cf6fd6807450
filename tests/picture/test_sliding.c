// A camera that slides, judged as a zone hands over between it and each of the everyday cameras.
#include "describe.h"

#include "support/check.h"

static camera_plan plan_slider(bool is_side_on, random_state *random) {
    camera_plan plan = plan_camera(is_side_on ? camera_side_on : camera_sliding, 0, 0, random);
    plan.pitch = is_side_on ? 0 : 55;
    plan.look_ahead = 0.3;
    plan.has_room = true;
    return plan;
}

TEST(a_sliding_camera_hands_over_well_both_ways) {
    static scene s;
    static recording film;
    int faults = 0;
    for (int trial = 0; trial < everyday_cameras * 20; ++trial) {
        random_state random = {(uint64_t)trial};
        begin_scene(&s, (orb_axes_preset)(trial % preset_count));
        s.room = (box){{-14, -14, -14}, {14, 14, 14}};
        s.walks[hero] = (walk){gait_walks, {.heading = trial * 37 % 360}, 1.5};
        for (int i = 0; i < 2; ++i) {
            add_camera(&s, i == trial % 2 ? plan_slider(trial % 4 < 2, &random)
                                          : plan_camera((camera_kind)(trial / 20), trial * 83 % 360,
                                                        0, &random));
        }
        add_cue(&s, (cue){.kind = cue_leave_zone, .step = 61, .camera = 1});
        end_scene(&s);
        record_scene(&s, &film);
        const verdict v = judge(&s, &film);
        if (has_fault(&v)) {
            print_scene(&s);
            print_verdict(&v);
            ++faults;
        }
    }
    assert_int_equal(faults, 0);
}

RUN_TESTS(cmocka_unit_test(a_sliding_camera_hands_over_well_both_ways))
