// A camera that slides, held to the sweep's rules as a zone hands over between it and each of the
// everyday cameras.
#include "rules.h"

static void write_sliding_camera(scene *s, int index, bool is_flat) {
    s->pivots[index] = s->framed[index] = "hero";
    write_text(s,
               ",\n{'name': 'c%d', 'rotation': {'pitch': %d}, 'components': [{'type': 'camera', "
               "'priority': %d",
               index, is_flat ? 0 : 55, index == 0);
    write_text(s, is_flat ? ", 'projection': 'orthographic'" : "");
    begin_component(s, "position-composer", "hero");
    write_text(s, ", 'dead_zone': 0.1, 'look_ahead': 0.3");
    begin_component(s, "confiner", NULL);
    write_text(s, ", 'plane': '%s', 'rooms': [{'min': [-14, -14, -14], 'max': [14, 14, 14]}]",
               is_flat ? "facing" : "ground");
    if (is_flat) {
        begin_component(s, "pixel-snap", NULL);
        write_number(s, "pixels_per_unit", 64);
    }
}

TEST(a_sliding_camera_hands_over_well_both_ways) {
    int faults = 0;
    for (int trial = 0; trial < everyday_cameras * 20; ++trial) {
        static scene s;
        random_state random = {(uint64_t)trial};
        const camera_kind other = (camera_kind)(trial / 20);
        const int sliding = trial % 2;
        begin_scene(&s, (orb_axes_preset)(trial % preset_count), &random, 0);
        write_subject(&s, "hero", (triple){0, 0, 0}, gait_walks);
        for (int i = 0; i < 2; ++i) {
            if (i == sliding) {
                write_sliding_camera(&s, i, trial % 4 < 2);
            } else {
                begin_camera(&s, i, other, "hero", drawn(&s, -180, 180));
            }
            // The first gives way when the hero leaves its zone.
            if (i == 0) {
                begin_component(&s, "zone", "hero");
                write_text(&s, ", 'volumes': [{'center': [0, 0, 0], 'radius': 1}]");
            } else {
                begin_component(&s, "clear-shot", "hero");
                write_text(&s, ", 'priority': 5");
            }
            end_camera(&s);
        }
        write_text(&s, "]}");
        const verdict worst = judge_scene(&s, 2, 60, 2.5);
        if (fault_in(&worst)) {
            printf("trial %d, with camera %d: %s\n", trial, other, fault_in(&worst));
            ++faults;
        }
        // A first-person camera cannot see the hero, and one that is locked off may lose him.
        if (other != camera_first_person && other != camera_locked_off) {
            orb_shot *shot = load(s.text);
            assert_string_equal(orb_node_name(orb_shot_world(shot), shown_at(shot, 0).live), "c0");
            shown_at(shot, 1.5);
            assert_string_equal(orb_node_name(orb_shot_world(shot), shown_at(shot, 2).live), "c1");
            orb_shot_destroy(shot);
        }
    }
    assert_int_equal(faults, 0);
}

RUN_TESTS(cmocka_unit_test(a_sliding_camera_hands_over_well_both_ways))
