// Scenes drawn from seeds. Set these in the environment:
//
//   ORBITAL_SWEEP=100000  draws that many under each family of rules
//   ORBITAL_RULES=default draws only that family: default, glide or any
//   ORBITAL_SEED=7        replays that scene, in words and frame by frame
//   ORBITAL_FAULT=pop     lists each scene that has that kind of fault, or with "all", any
#include "describe.h"

#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>

static scene drawn;
static recording film;

static unsigned long setting(const char *name, unsigned long usual) {
    const char *text = getenv(name);
    return text ? strtoul(text, NULL, 10) : usual;
}

static bool is_listed(const verdict *v) {
    const char *wanted = getenv("ORBITAL_FAULT");
    for (int kind = 0; wanted && kind < fault_kind_count; ++kind) {
        if (v->faults[kind].size > 0 &&
            (strcmp(wanted, "all") == 0 || strcmp(wanted, fault_infos[kind].name) == 0)) {
            return true;
        }
    }
    return false;
}

static void sweep(rule_family family, const char *name, unsigned long usual_count) {
    const unsigned long only = setting("ORBITAL_SEED", 0);
    const char *rules = getenv("ORBITAL_RULES");
    if (rules ? strcmp(rules, name) != 0 : only && family != rules_default) {
        return;
    }
    const unsigned long last = only ? only : setting("ORBITAL_SWEEP", usual_count);
    tally found = {0};
    for (unsigned long seed = only ? only : 1; seed <= last; ++seed) {
        draw_scene(&drawn, seed, family);
        record_scene(&drawn, &film);
        const verdict v = judge(&drawn, &film);
        add_to_tally(&found, seed, &drawn, &v);
        if (only) {
            print_scene(&drawn);
            print_trace(&film, &v);
            print_verdict(&v);
        } else if (is_listed(&v)) {
            printf("\nseed %lu: ", seed);
            print_scene(&drawn);
            print_verdict(&v);
        }
    }
    if (!only) {
        print_tally(&found);
    }
    // One scene in 10,000 may have a marginal fault.
    assert_int_equal(found.all.gross, 0);
    assert_at_most(found.all.faulty, ceil(found.all.scenes / 10000.0) - (only != 0));
}

TEST(scenes_look_good_under_the_default_rule) { sweep(rules_default, "default", 600); }
TEST(scenes_look_good_when_the_pivot_glides) { sweep(rules_glide, "glide", 200); }
TEST(scenes_look_as_good_as_any_other_rule_lets_them) { sweep(rules_any, "any", 200); }

TEST(every_pair_of_everyday_cameras_hands_over_well) {
    if (getenv("ORBITAL_SEED") || getenv("ORBITAL_RULES")) {
        return;
    }
    int faults = 0;
    for (int pair = 0; pair < everyday_cameras * everyday_cameras * 4; ++pair) {
        random_state random = {(uint64_t)pair};
        begin_scene(&drawn, (orb_axes_preset)(pair % preset_count));
        drawn.walks[hero] = (walk){gait_walks, {.heading = pair * 37 % 360}, 1.5};
        const int kinds[] = {pair / 4 / everyday_cameras, pair / 4 % everyday_cameras};
        for (int i = 0; i < 2; ++i) {
            add_camera(&drawn, plan_camera((camera_kind)kinds[i], i * (pair % 4) * 60, 0, &random));
        }
        add_cue(&drawn, (cue){.kind = cue_order, .step = 61, .camera = 1});
        end_scene(&drawn);
        record_scene(&drawn, &film);
        const verdict v = judge(&drawn, &film);
        if (has_fault(&v)) {
            print_scene(&drawn);
            print_verdict(&v);
            ++faults;
        }
    }
    assert_int_equal(faults, 0);
}

RUN_TESTS(cmocka_unit_test(every_pair_of_everyday_cameras_hands_over_well),
          cmocka_unit_test(scenes_look_good_under_the_default_rule),
          cmocka_unit_test(scenes_look_good_when_the_pivot_glides),
          cmocka_unit_test(scenes_look_as_good_as_any_other_rule_lets_them))
