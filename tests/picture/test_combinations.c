// Parts that are each right alone, put together as games do.
#include "film.h"

#define CASE(name) ORBITAL_ROOT "/tests/picture/cases/" name ".json"
#define A_THEN_B "'sequence': [{'at': 0, 'camera': 'a'}, {'at': 0.5, 'camera': 'b'}]"

static double longest_step(const film *f) {
    double longest = 0;
    for (int i = 1; i < f->count; ++i) {
        longest = fmax(longest, gap(f->frames[i - 1].at, f->frames[i].at));
    }
    return longest;
}

static double widest_turn(const film *f) {
    double widest = 0;
    for (int i = 1; i < f->count; ++i) {
        widest = fmax(widest, turn_between(&f->frames[i - 1], &f->frames[i]));
    }
    return widest;
}

static void assert_review_is_silent(const char *path, double duration) {
    orb_shot *shot = load_file(path);
    orb_review review;
    const orb_review_def def = orb_review_defaults();
    assert_ok(orb_review_init(&review, &def));
    for (int frame = 0; frame <= duration * 60; ++frame) {
        assert_ok(orb_shot_advance_to(shot, frame / 60.0));
        assert_ok(orb_review_world(&review, orb_shot_world(shot), 0, frame ? 1 / 60.0F : 0));
    }
    orb_review_finish(&review);
    assert_false(orb_review_next(&review, &(orb_finding){0}));
    orb_shot_destroy(shot);
}

TEST(an_orbit_that_inherits_from_first_person_backs_out_without_turning) {
    const char *const eyes[] = {"[0, 0, 0]", "[0, 0, -0.2]", "[0, 0.1, 0]", "[0.1, 0, 0.3]",
                                "[0, 1.7, 0]"};
    const char *const rigs[] = {"'orbit-rig', 'distance': 5", "'dynamic-orbit', 'distance': 5",
                                "'leading-follow', 'inner_radius': 4, 'height': 0"};
    for (int i = 0; i < 15; ++i) {
        char text[1024];
        snprintf(text, sizeof text,
                 "{'nodes': [{'name': 'hero'}, {'name': 'a', 'components': [{'type': 'camera'}, "
                 "{'type': 'follow-rig', 'target': 'hero', 'offset': %s}, {'type': 'pan-tilt', "
                 "'yaw': 130}]}, {'name': 'b', 'components': [{'type': 'camera'}, {'type': %s, "
                 "'target': 'hero'}, {'type': 'look-at', 'target': 'hero'}]}], "
                 "'blends': [{'inherit': true}], " A_THEN_B "}",
                 eyes[i / 3], rigs[i % 3]);
        const film *f = film_of(load(text), 2);
        const eye *last = &f->frames[f->count - 1];
        assert_at_most(f->turned, 0.01);
        assert_at_least(depth_of(last, (triple){0, 0, 0}), 3.99);
    }
}

TEST(an_orbit_inherits_the_heading_of_a_head_that_looks_down) {
    assert_at_most(film_of(load_file(CASE("inherits-looking-down")), 2.5)->turned, 0.01);
}

TEST(the_inherited_eye_passes_smoothly_from_first_person_to_third) {
    orb_view view = orb_view_defaults();
    for (int line = 0; line < 3; ++line) {
        orb_vec3 before = {0};
        for (int i = -600; i <= 600; ++i) {
            view.pose.position = vec3(0.05 + 0.4 * line, 0.1, i / 100.0);
            const orb_vec3 found = orb_inherited_eye(&view, vec3(0, 0, 0), 5, NULL);
            if (i > -600) {
                assert_vec3_near(found, before, 0.25);
            }
            if (i == -600 || i == 600) {
                assert_same_bits(found, view.pose.position);
            }
            before = found;
        }
    }
}

TEST(a_glide_that_inherits_keeps_its_heading_with_the_new_hero_behind_it) {
    const film *f = film_of(load_file(CASE("swap-inherits")), 2.5);
    assert_at_most(f->turned, 0.01);
    assert_near(gap(f->frames[0].at, f->frames[f->count - 1].at), 8, 1e-4);
}

TEST(a_lock_on_that_switches_to_a_foe_behind_it_goes_round_the_hero) {
    const film *f = film_of(load_file(CASE("lock-on-switches-foe")), 3);
    const triple hero = {0, 0, 0};
    assert_at_most(widest_turn(f), 8);
    for (int i = 0; i < f->count; ++i) {
        assert_at_most(off_middle(&f->frames[i], hero), 1);
        assert_at_least(gap(f->frames[i].at, hero), 0.9 * gap(f->frames[0].at, hero));
    }
    assert_at_most(off_middle(&f->frames[f->count - 1], (triple){1.4, 0, -8}), 0.01);
}

TEST(a_switch_of_foe_that_is_a_cut_lands_at_once) {
    orb_shot *shot = load_file(CASE("lock-on-switches-foe"));
    orb_rule cut = orb_rule_defaults();
    cut.time = 0;
    assert_ok(orb_world_set_rule(orb_shot_world(shot), orb_node_null(), orb_node_null(), &cut));
    const film *f = film_of(shot, 3);
    assert_true(f->events[60] & ORB_EVENT_CUT);
    assert_at_most(gap(f->frames[60].at, f->frames[f->count - 1].at), 1e-5);
    assert_at_most(turn_between(&f->frames[60], &f->frames[f->count - 1]), 1e-3);
}

TEST(a_blend_to_the_child_of_a_hero_on_a_planet_stays_above_ground) {
    const film *f = film_of(load_file(CASE("child-of-a-hero-on-a-planet")), 4.2);
    for (int i = 0; i < f->count; ++i) {
        assert_at_least(gap(f->frames[i].at, (triple){0, 0, 0}), 22);
    }
}

TEST(a_child_camera_travels_when_its_boom_loses_its_reference) {
    orb_shot *shot = load_file(CASE("boom-on-a-planet"));
    orb_world *world = orb_shot_world(shot);
    const orb_axes axes = orb_axes_gltf();
    orb_view view = shown_at(shot, 4.5).view;
    orb_component reference;
    assert_ok(orb_component_find(world, node_named(world, "boom"), "reference", &reference));
    assert_ok(orb_component_destroy(world, reference));
    for (int frame = 1; frame < 80; ++frame) {
        const eye before = eye_of(view.pose, view.lens, &axes);
        view = shown_at(shot, 4.5 + frame / 60.0).view;
        const eye now = eye_of(view.pose, view.lens, &axes);
        assert_at_most(turn_between(&before, &now), 6);
    }
    orb_shot_destroy(shot);
}

// The car drives at 0.4 a frame, and the hero walks at 0.1.
TEST(a_child_with_no_reference_blends_in_its_ancestor_s_frame) {
    assert_at_most(longest_step(film_of(load_file(CASE("cockpit-is-a-child")), 5.5)), 0.7);
    assert_review_is_silent(CASE("cockpit-is-a-child"), 5.5);
    assert_at_most(longest_step(film_of(load_file(CASE("boom-on-a-planet")), 10)), 0.25);
    assert_review_is_silent(CASE("boom-on-a-planet"), 10);
}

TEST(a_blend_follows_a_camera_that_goes_upside_down) {
    const film *f = film_of(load_file(CASE("cockpit-goes-upside-down")), 4);
    assert_at_most(longest_step(f), 0.7);
    assert_at_most(widest_turn(f), 8);
}

TEST(corrections_run_in_one_order_however_they_were_added) {
    const char *const parts[] = {
        "{'type': 'collision'}", "{'type': 'framing', 'target': 'hero'}",
        "{'type': 'confiner', 'keep': 'eye', 'rooms': [{'min': [5, -9, -9], 'max': [9, 9, 5]}]}"};
    eye first = {0};
    for (int i = 0; i < 6; ++i) {
        const int step = 1 + i / 3;
        char text[1024];
        snprintf(text, sizeof text,
                 "{'nodes': [{'name': 'hero', 'bounds': {'min': [-2, -2, -2], 'max': [2, 2, 2]}}, "
                 "{'name': 'a', 'components': [{'type': 'camera'}, {'type': 'orbit-rig', 'target': "
                 "'hero'}, %s, %s, %s]}], 'obstacles': [{'min': [2, -9, 2], 'max': [3, 9, 3]}]}",
                 parts[i % 3], parts[(i + step) % 3], parts[(i + 2 * step) % 3]);
        const eye shown = film_of(load(text), 0)->frames[0];
        first = i == 0 ? shown : first;
        assert_near(gap(shown.at, first.at), 0, 0);
    }
    // Framing backs it out, the room puts it at (5, 0, 5), and the pillar brings it in from there.
    assert_near(first.at.right, -first.at.forward, 1e-5);
    assert_near(first.at.right, 1.75, 0.25);
}

TEST(a_camera_with_only_a_reference_rides_along) {
    const film *f = film_of(
        load("{'nodes': [{'name': 'car', 'position': {'keys': [[0, [0, 0, 0]], [1, [9, 0, 0]]]}}, "
             "{'name': 'c', 'components': [{'type': 'camera'}, {'type': 'reference', 'target': "
             "'car'}]}]}"),
        1);
    assert_near(f->frames[f->count - 1].at.right, 9, 1e-5);
}

// The hero goes round at half a degree a frame.
TEST(collision_on_the_output_keeps_a_planet_s_up) {
    assert_near(widest_turn(film_of(load_file(CASE("output-collides-on-a-planet")), 12)), 0.5,
                0.01);
}

TEST(a_shoulder_camera_that_a_wall_brings_past_its_hero_is_no_finding) {
    assert_review_is_silent(CASE("shoulder-at-a-wall"), 3);
}

RUN_TESTS(cmocka_unit_test(corrections_run_in_one_order_however_they_were_added),
          cmocka_unit_test(a_camera_with_only_a_reference_rides_along),
          cmocka_unit_test(an_orbit_inherits_the_heading_of_a_head_that_looks_down),
          cmocka_unit_test(a_switch_of_foe_that_is_a_cut_lands_at_once),
          cmocka_unit_test(a_blend_to_the_child_of_a_hero_on_a_planet_stays_above_ground),
          cmocka_unit_test(a_child_camera_travels_when_its_boom_loses_its_reference),
          cmocka_unit_test(an_orbit_that_inherits_from_first_person_backs_out_without_turning),
          cmocka_unit_test(the_inherited_eye_passes_smoothly_from_first_person_to_third),
          cmocka_unit_test(a_glide_that_inherits_keeps_its_heading_with_the_new_hero_behind_it),
          cmocka_unit_test(a_lock_on_that_switches_to_a_foe_behind_it_goes_round_the_hero),
          cmocka_unit_test(a_child_with_no_reference_blends_in_its_ancestor_s_frame),
          cmocka_unit_test(a_blend_follows_a_camera_that_goes_upside_down),
          cmocka_unit_test(collision_on_the_output_keeps_a_planet_s_up),
          cmocka_unit_test(a_shoulder_camera_that_a_wall_brings_past_its_hero_is_no_finding))
