// Hand-overs that an arc alone gets wrong.
#include "film.h"

#define CASE(name) ORBITAL_ROOT "/tests/picture/cases/" name ".json"
#define HERO "{'name': 'hero'}"
#define ORBIT(name, target, rig)                                                                   \
    "{'name': '" name                                                                              \
    "', 'components': [{'type': 'camera'}, {'type': 'look-at', 'target': '" target                 \
    "'}, {'type': 'orbit-rig', 'target': '" target "', " rig "}]}"
#define FOLLOW(name, target, offset)                                                               \
    "{'name': '" name                                                                              \
    "', 'components': [{'type': 'camera'}, {'type': 'follow-rig', 'target': '" target              \
    "', 'offset': " offset "}]}"
#define A_THEN_B "'sequence': [{'at': 0, 'camera': 'a'}, {'at': 0.5, 'camera': 'b'}"

static double drawn(random_state *random, double low, double high) {
    return random_between(random, (float)low, (float)high);
}

static orb_shot *with_rule(orb_shot *shot, orb_blend_shape shape, orb_rotation_mode rotation) {
    orb_rule rule = orb_rule_defaults();
    rule.shape = shape;
    rule.rotation = rotation;
    assert_ok(orb_world_set_rule(orb_shot_world(shot), orb_node_null(), orb_node_null(), &rule));
    return shot;
}

static orb_shot *third_to_first_person(orb_blend_shape shape, triple eye_offset) {
    orb_shot *shot = load_file(CASE("third-to-first-person-spins"));
    orb_world *world = orb_shot_world(shot);
    orb_component rig;
    const double offset[] = {eye_offset.right, eye_offset.up, -eye_offset.forward};
    assert_ok(orb_component_find(world, node_named(world, "first"), "follow-rig", &rig));
    assert_ok(orb_component_set_field(world, rig, "offset", offset, 3));
    return with_rule(shot, shape, ORB_ROTATION_KEEP_FRAMING);
}

TEST(third_person_to_first_turns_only_by_the_pitch) {
    const triple eyes[] = {{0, 0, 0.15}, {0, 0.1, 0.15}, {0, 0.1, 0}, {0, 0, 0}, {0, 0.3, 1}};
    for (int i = 0; i < 15; ++i) {
        const film *f = film_of(third_to_first_person((orb_blend_shape)(i % 3), eyes[i / 3]), 1.5);
        assert_near(f->turned, 10, 0.01);
        for (int frame = 0; frame < f->count; ++frame) {
            assert_near(f->frames[frame].at.right, 0, 1e-4);
        }
    }
}

TEST(the_path_changes_smoothly_as_the_eye_moves_past_the_pivot) {
    for (int line = 0; line < 6; ++line) {
        eye before = {0};
        for (int centimetres = -300; centimetres <= 300; ++centimetres) {
            const triple offset = {line % 2 ? 0.3 : 0.02, 0.1, centimetres / 100.0};
            orb_shot *shot = third_to_first_person((orb_blend_shape)(line / 2), offset);
            const orb_axes axes = orb_axes_gltf();
            const orb_view view = shown_at(shot, 0.6).view;
            const eye now = eye_of(view.pose, view.lens, &axes);
            if (centimetres > -300) {
                assert_at_most(gap(before.at, now.at), 0.15);
                assert_at_most(turn_between(&before, &now), 2);
            }
            before = now;
            orb_shot_destroy(shot);
        }
    }
}

TEST(a_map_camera_that_trails_across_the_axis_only_tilts) {
    const film *f = film_of(load_file(CASE("top-down-blend-spins")), 2.5);
    assert_near(f->turned, 70, 0.01);
    assert_at_most(f->worst_roll, 0.01);
}

#define ANY_ORBIT(name) ORBIT(name, "hero", "'yaw': %.9g, 'pitch': %.9g, 'distance': %.9g")
#define TWO_ORBITS                                                                                 \
    "{'axes': '%s', 'blends': [{'curve': 'linear'}], 'nodes': [" HERO                              \
    ", " ANY_ORBIT("a") ", " ANY_ORBIT("b") "], " A_THEN_B "]}"

TEST(two_orbit_cameras_keep_to_their_cylinder_at_any_pitch) {
    random_state random = {1};
    for (int run = 0; run < 200; ++run) {
        double yaw[2], pitch[2], distance[2];
        for (int i = 0; i < 2; ++i) {
            yaw[i] = drawn(&random, -89, 89);
            pitch[i] = run % 4 == 0 ? drawn(&random, 75, 89.9) : drawn(&random, -60, 74);
            distance[i] = run % 4 == 0 ? drawn(&random, 2, 20) : pow(10, drawn(&random, -0.3, 2));
        }
        char text[1024];
        snprintf(text, sizeof text, TWO_ORBITS,
                 orb_enum_name(orb_axes_preset_enum(), run % preset_count), yaw[0], pitch[0],
                 distance[0], yaw[1], pitch[1], distance[1]);
        const film *f = film_of(load(text), 1.5);
        for (int frame = 30; frame <= 90; ++frame) {
            const double t = (frame - 30) / 60.0;
            const triple a = stand_back(0, pitch[0], distance[0] * (1 - t));
            const triple b = stand_back(0, pitch[1], distance[1] * t);
            triple wanted = stand_back(yaw[0] + (yaw[1] - yaw[0]) * t, 0, -a.forward - b.forward);
            wanted.up = a.up + b.up;
            assert_at_most(gap(f->frames[frame].at, wanted), 1e-5 * fmax(distance[0], distance[1]));
            assert_at_most(off_middle(&f->frames[frame], (triple){0, 0, 0}), 1e-3);
        }
    }
}

TEST(level_cameras_stay_level_on_a_sphere_and_on_a_line) {
    assert_at_most(film_of(load_file(CASE("roll-in-blend")), 1.5)->worst_roll, 0.01);
    orb_shot *shot = load_file(CASE("roll-in-blend"));
    with_rule(shot, ORB_BLEND_LINEAR, ORB_ROTATION_KEEP_FRAMING);
    assert_at_most(film_of(shot, 1.5)->worst_roll, 0.01);
}

TEST(a_sphere_turns_smoothly_over_the_pole) {
    for (int yaw = 120; yaw <= 180; yaw += 5) {
        char text[1024];
        snprintf(
            text, sizeof text,
            "{'nodes': [" HERO ", " ORBIT("a", "hero", "'pitch': 35, 'distance': 6") ", " ORBIT(
                "b", "hero", "'pitch': 40, 'distance': 6, 'yaw': %d") "], 'blends': [{'shape': "
                                                                      "'spherical'}], " A_THEN_B
                                                                      "]}",
            yaw);
        const film *f = film_of(load(text), 1.5);
        for (int frame = 1; frame < f->count; ++frame) {
            assert_at_most(turn_between(&f->frames[frame - 1], &f->frames[frame]), 7);
        }
    }
}

static void assert_slides_straight(const film *f, triple way) {
    assert_at_most(f->turned, 0.01);
    for (int frame = 0; frame < f->count; ++frame) {
        const triple moved = minus(f->frames[frame].at, f->frames[0].at);
        const double share = inner(moved, way) / inner(way, way);
        assert_at_most(gap(moved, (triple){way.right * share, way.up * share, way.forward * share}),
                       1e-4);
    }
    assert_at_most(gap(minus(f->frames[f->count - 1].at, f->frames[0].at), way), 1e-4);
}

TEST(flat_cameras_that_face_one_way_slide_under_every_rule) {
    for (int i = 0; i < 9; ++i) {
        orb_shot *shot = load_file(CASE("two-flat-cameras"));
        with_rule(shot, (orb_blend_shape)(i % 3), (orb_rotation_mode)(i / 3));
        assert_slides_straight(film_of(shot, 2), (triple){30, 6, 0});
    }
}

TEST(an_interrupted_flat_blend_keeps_its_plane) {
    orb_shot *shot = load_file(CASE("two-flat-cameras"));
    orb_world *world = orb_shot_world(shot);
    for (int frame = 0; frame < 150; ++frame) {
        if (frame == 55) {
            assert_ok(orb_world_order(world, 0, node_named(world, "a"), NULL));
        }
        const orb_pose pose = shown_at(shot, frame / 60.0).view.pose;
        assert_near(pose.position.z, 10, 1e-4);
        assert_rotation_near(pose.rotation, orb_quat_identity(), 1e-5);
    }
    orb_shot_destroy(shot);
}

#define TWO_SUBJECTS(offset, rule)                                                                 \
    "{'nodes': [" HERO ", {'name': 'boss', 'position': [8, 1, 0]}, " FOLLOW(                       \
        "a", "hero", "[0, 2, 10]") ", " FOLLOW("b", "boss", offset) "], 'blends': [{" rule         \
                                                                    "}], " A_THEN_B "]}"

TEST(cameras_that_face_one_way_never_turn_on_a_line) {
    assert_slides_straight(film_of(load(TWO_SUBJECTS("[1, 0, 5]", "'shape': 'linear'")), 2),
                           (triple){9, -1, 5});
}

TEST(with_glide_equal_offsets_slide_straight_across) {
    assert_slides_straight(film_of(load(TWO_SUBJECTS("[0, 2, 10]", "'pivot': 'glide'")), 2),
                           (triple){8, 1, 0});
}

TEST(with_glide_the_offset_goes_round_a_travelling_pivot) {
    const film *f = film_of(
        load("{'nodes': [" HERO ", {'name': 'boss', 'position': [0, 0, -20]}, " ORBIT(
            "a", "hero",
            "'distance': 4") ", " ORBIT("b", "boss",
                                        "'distance': 6, 'yaw': 180") "], 'blends': [{'pivot': "
                                                                     "'glide'}], " A_THEN_B "]}"),
        1);
    assert_at_most(gap(f->frames[60].at, (triple){5, 0, 10}), 1e-4);
    assert_at_most(off_middle(&f->frames[60], (triple){0, 0, 10}), 1e-4);
    const orb_pivot midway = orb_resolve_pivot((orb_pivot){{0, 0, 0}, true},
                                               (orb_pivot){{2, 0, 0}, true}, ORB_PIVOT_GLIDE);
    assert_near(midway.point.x, 1, 0);
}

TEST(a_subject_keeps_its_size_from_a_long_lens_to_a_short_one) {
    const film *f = film_of(load_file(CASE("long-lens-to-short-lens")), 4);
    for (int frame = 0; frame < f->count; ++frame) {
        assert_near(half_height_at(&f->frames[frame], (triple){0, 0, 0}), 1.2, 1e-4);
    }
}

#define ANY_LENS(name)                                                                             \
    "{'name': '" name "', 'components': [{'type': 'camera', 'fov': %f}, {'type': 'orbit-rig', "    \
    "'target': [0, 0, 0], 'distance': %f}]}"

TEST(a_subject_stays_between_its_sizes_at_the_ends) {
    random_state random = {2};
    for (int run = 0; run < 100; ++run) {
        double fov[2], distance[2];
        for (int i = 0; i < 2; ++i) {
            fov[i] = drawn(&random, 10, 100);
            distance[i] = drawn(&random, 1, 30);
        }
        char text[1024];
        snprintf(text, sizeof text,
                 "{'nodes': [" ANY_LENS("a") ", " ANY_LENS("b") "], " A_THEN_B "]}", fov[0],
                 distance[0], fov[1], distance[1]);
        const film *f = film_of(load(text), 1.5);
        const double first = half_height_at(&f->frames[0], (triple){0, 0, 0});
        const double last = half_height_at(&f->frames[90], (triple){0, 0, 0});
        for (int frame = 0; frame < f->count; ++frame) {
            assert_near(half_height_at(&f->frames[frame], (triple){0, 0, 0}), (first + last) / 2,
                        fabs(first - last) / 2 + 1e-4);
        }
    }
}

TEST(a_blend_whose_incoming_subject_teleports_cuts_to_it) {
    const film *f = film_of(load_file(CASE("incoming-subject-teleports")), 4);
    assert_true((f->events[120] & ORB_EVENT_CUT) && (f->events[120] & ORB_EVENT_BLEND_ENDED));
    assert_near(gap(f->frames[120].at, (triple){106, 1, 0}), 5, 1e-4);
    assert_at_most(gap(f->frames[120].at, f->frames[240].at), 0);
}

#define THREE_ORBITS(hero)                                                                         \
    "{'nodes': [" hero ", " ORBIT("a", "hero", "'distance': 5") ", " ORBIT(                        \
        "b", "hero",                                                                               \
        "'distance': 6, 'yaw': 100") ", " ORBIT("c", "hero",                                       \
                                                "'distance': 4, 'yaw': -70") "], " A_THEN_B        \
                                                                             ", {'at': 0.9, "      \
                                                                             "'camera': 'c'}]}"

TEST(a_teleport_that_turns_on_the_spot_turns_a_whole_blend_between_orbits) {
    static film still;
    still = *film_of(load(THREE_ORBITS(HERO)), 2);
    orb_shot *shot = load(THREE_ORBITS(HERO));
    orb_world *world = orb_shot_world(shot);
    const orb_axes axes = orb_axes_gltf();
    const orb_pose half_turn = {{0, 0, 0}, {0, 1, 0, 0}};
    for (int frame = 0; frame < still.count; ++frame) {
        if (frame == 70) {
            const orb_transform turned = {{0, 0, 0}, half_turn.rotation, {1, 1, 1}};
            assert_ok(orb_node_teleport(world, node_named(world, "hero"), &turned));
        }
        orb_view view = shown_at(shot, frame / 60.0).view;
        view.pose = frame < 70 ? view.pose : orb_pose_to_frame(half_turn, view.pose);
        const eye now = eye_of(view.pose, view.lens, &axes);
        assert_at_most(gap(now.at, still.frames[frame].at), 1e-4);
        assert_at_most(turn_between(&now, &still.frames[frame]), 1e-3);
    }
    orb_shot_destroy(shot);
}

RUN_TESTS(cmocka_unit_test(third_person_to_first_turns_only_by_the_pitch),
          cmocka_unit_test(the_path_changes_smoothly_as_the_eye_moves_past_the_pivot),
          cmocka_unit_test(a_map_camera_that_trails_across_the_axis_only_tilts),
          cmocka_unit_test(two_orbit_cameras_keep_to_their_cylinder_at_any_pitch),
          cmocka_unit_test(level_cameras_stay_level_on_a_sphere_and_on_a_line),
          cmocka_unit_test(a_sphere_turns_smoothly_over_the_pole),
          cmocka_unit_test(flat_cameras_that_face_one_way_slide_under_every_rule),
          cmocka_unit_test(an_interrupted_flat_blend_keeps_its_plane),
          cmocka_unit_test(cameras_that_face_one_way_never_turn_on_a_line),
          cmocka_unit_test(with_glide_equal_offsets_slide_straight_across),
          cmocka_unit_test(with_glide_the_offset_goes_round_a_travelling_pivot),
          cmocka_unit_test(a_subject_keeps_its_size_from_a_long_lens_to_a_short_one),
          cmocka_unit_test(a_subject_stays_between_its_sizes_at_the_ends),
          cmocka_unit_test(a_blend_whose_incoming_subject_teleports_cuts_to_it),
          cmocka_unit_test(a_teleport_that_turns_on_the_spot_turns_a_whole_blend_between_orbits))
