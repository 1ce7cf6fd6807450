// Aims, collision and rigs together, judged by where things are in the picture.
#include "shots.h"

#define CASE(name) load_file(ORBITAL_ROOT "/tests/shot/cases/" name ".json")

static const double frame_time = 1.0 / 60;

static orb_shot *load_printed(const char *format, const char *first, const char *second) {
    char text[4096];
    snprintf(text, sizeof text, format, first, second);
    return load(text);
}

static orb_vec2 place_in(const orb_view *view, orb_vec3 point) {
    orb_vec2 screen;
    assert_ok(orb_view_to_screen(view, point, NULL, &screen, NULL));
    return screen;
}

static orb_vec2 place_of(orb_shot *shot, const char *name, float above, double time) {
    const orb_view view = shown_at(shot, time).view;
    assert_near(orb_quat_rotate(view.pose.rotation, vec3(1, 0, 0)).y, 0, 1e-5); // level
    return place_in(&view, orb_vec3_add(pose_at(shot, name, time).position, vec3(0, above, 0)));
}

static void assert_place(orb_vec2 place, double x, double y, double tolerance) {
    assert_near(place.x, x, tolerance);
    assert_near(place.y, y, tolerance);
}

// Destroys the shot.
static void assert_stays_at(orb_shot *shot, const char *name, float above, double x, double y) {
    for (int frame = 0; frame <= 120; ++frame) {
        assert_place(place_of(shot, name, above, frame * frame_time), x, y, 1e-3);
    }
    orb_shot_destroy(shot);
}

#define HALF_TURN                                                                                  \
    "'yaw': {'keys': [[0,0],[1,180]]}, 'pitch': {'keys': [[0,5],[1,50]]}, 'distance': 5"
static const char *const aims[] = {"'type': 'look-at', 'halflife': 0.2", "'type': 'composer'"};

TEST(the_hero_stays_put_while_the_camera_orbits) {
    const char *rigs[] = {
        "'type': 'orbit-rig', " HALF_TURN, "'type': 'dynamic-orbit', " HALF_TURN,
        "'type': 'dynamic-orbit', 'distance': 5, 'halflife': 0, 'yaw': {'keys': [[1,0],[1,180]]}",
        "'type': 'follow-rig', 'halflife': 0.2, 'offset': {'keys': [[0,[0,1,5]],[1,[5,3,0]]]}"};
    const char *format = "{'nodes': [{'name': 'hero'}, {'name': 'c', 'components': [{'type': "
                         "'camera'}, {%s, 'target': 'hero'}, {%s, 'target': 'hero'}]}]}";
    assert_stays_at(CASE("player-turn-lags-composer"), "hero", 0, 0, 0);
    for (size_t i = 0; i < sizeof rigs / sizeof rigs[0]; ++i) {
        assert_stays_at(load_printed(format, rigs[i], aims[0]), "hero", 0, 0, 0);
        assert_stays_at(load_printed(format, rigs[i], "'type': 'composer', 'screen': [0.4, -0.3]"),
                        "hero", 0, 0.4, -0.3);
    }
}

TEST(a_running_hero_stays_put_while_the_player_turns) {
    for (size_t i = 0; i < 2; ++i) {
        orb_shot *shot = load_printed(
            "{'nodes': [{'name': 'hero', 'position': {'keys': [[0,[0,0,0]],[2,[10,0,0]]]}}, "
            "{'name': 'c', 'components': [{'type': 'camera'}, {'type': 'orbit-rig', 'target': "
            "'hero', 'distance': 5}, {%s, 'target': 'hero'}]}]}%s",
            aims[i], "");
        orb_world *world = orb_shot_world(shot);
        orb_component orbit;
        assert_ok(orb_component_find(world, node_named(world, "c"), "orbit-rig", &orbit));
        for (int frame = 1; frame <= 120; ++frame) {
            assert_ok(orb_component_turn(world, orbit, frame < 60 ? 0.05F : -0.05F, 0.004F));
            assert_place(place_of(shot, "hero", 0, frame * frame_time), 0, 0, 1e-3);
        }
        orb_shot_destroy(shot);
    }
}

TEST(the_subject_s_own_motion_is_still_damped_on_an_orbit) {
    // The orbit goes round a post, and at 1 s the hero steps 1 aside, 10 from the eye.
    for (size_t i = 0; i < 2; ++i) {
        orb_shot *shot = load_printed(
            "{'nodes': [{'name': 'hero', 'position': {'keys': [[1,[0,0,0]],[1.001,[1,0,0]]]}}, "
            "{'name': 'c', 'components': [{'type': 'camera'}, {'type': 'orbit-rig', 'target': "
            "[0,0,0], 'distance': 10, 'yaw': {'keys': [[0,-5],[2,5]]}}, {%s, 'target': "
            "'hero'}]}]}%s",
            aims[i], "");
        const double half_width = tan(degrees(25)) * 16 / 9;
        assert_ok(orb_shot_advance_to(shot, 1));
        assert_ok(orb_shot_advance_to(shot, 1.001));
        assert_near(place_of(shot, "hero", 0, 1.2).x, tan(atan(0.1) / 2) / half_width, 1e-3);
        orb_shot_destroy(shot);
    }
}

TEST(what_is_aimed_at_keeps_its_place_at_a_wall) {
    assert_stays_at(CASE("collision-loses-aim"), "hero", 0.8F, 0, 0);
    orb_shot *shot = CASE("lock-on-loses-target");
    for (int frame = 0; frame <= 180; ++frame) {
        const orb_vec2 drone = place_of(shot, "drone", 0, frame * frame_time);
        assert_near(drone.x, 0.05, 0.3001);
        assert_near(drone.y, 0.3, 0.2001);
    }
    assert_at_most(shown_at(shot, 3).view.pose.position.z, 0.71);
    orb_shot_destroy(shot);
}

TEST(the_aim_keeps_its_place_when_a_wall_holds_a_blend_in) {
#define RIGS "{'type': 'camera'}, {'type': 'look-at', 'target': 'hero', 'offset': [0,1,0]}, "
    const char *format =
        "{'nodes': [{'name': 'hero'}, {'name': 'a', 'components': [" RIGS "{'type': 'collision'}, "
        "{'type': 'orbit-rig', 'target': 'hero', 'distance': 6}]}, {'name': 'b', 'components': "
        "[" RIGS "{'type': 'collision'}, {'type': 'orbit-rig', 'target': 'hero', 'distance': 6, "
        "'yaw': 170}]}%s], "
        "'sequence': [{'at': 0, 'camera': 'a'}, {'at': 0.2, 'camera': 'b'}, {'at': 0.9, 'camera': "
        "'a'}]%s}";
    const char *wall = ", 'obstacles': [{'min': [2,-9,-9], 'max': [3,9,9]}]";
    const char *outputs[] = {
        "", ", {'name': 'o', 'components': [{'type': 'output'}, {'type': 'collision'}]}"};
    for (size_t i = 0; i < 2; ++i) {
        orb_shot *open = load_printed(format, outputs[i], "");
        orb_shot *walled = load_printed(format, outputs[i], wall);
        for (int frame = 0; frame <= 150; ++frame) {
            const double time = frame * frame_time;
            const orb_vec2 wanted = place_of(open, "hero", 1, time);
            assert_place(place_of(walled, "hero", 1, time), wanted.x, wanted.y, 1e-3);
            assert_at_most(shown_at(walled, time).view.pose.position.x, 2);
        }
        orb_shot_destroy(open);
        orb_shot_destroy(walled);
    }
}

TEST(framing_keeps_a_composed_subject_in_its_place_and_whole) {
    const char *distances[] = {"2", "60"};
    for (size_t i = 0; i < 2; ++i) {
        orb_shot *shot = load_printed(
            "{'nodes': [{'name': 'g', 'components': [{'type': 'group', 'members': [{'target': "
            "[0,0,0], 'radius': 3}]}]}, {'name': 'c', 'components': [{'type': 'camera'}, {'type': "
            "'orbit-rig', 'target': 'g', 'pitch': 20, 'distance': %s}, {'type': 'composer', "
            "'target': "
            "'g', 'screen': [0.5, -0.3]}, {'type': 'framing', 'target': 'g'}]}]}%s",
            distances[i], "");
        assert_place(place_of(shot, "g", 0, 0), 0.5, -0.3, 1e-4);
        const orb_view view = shown_at(shot, 0).view;
        random_state random = {1};
        float furthest = 0;
        for (int n = 0; n < 20000; ++n) {
            const orb_vec2 at = place_in(&view, orb_vec3_scale(random_direction(&random), 3));
            furthest = fmaxf(furthest, fmaxf(fabsf(at.x), fabsf(at.y)));
        }
        assert_near(furthest, 0.9, 1e-3);
        orb_shot_destroy(shot);
    }
}

TEST(a_lock_on_goes_round_along_the_arc) {
    const char *format =
        "{'nodes': [{'name': 'hero'}, {'name': 'foe', 'position': [0,1,-6]}, {'name': 'other', "
        "'position': [1.04,1,5.9]}, {'name': 'c', 'components': [{'type': 'camera'}, {'type': "
        "'follow-rig', 'target': 'hero', 'frame': 'toward', 'toward': {'keys': "
        "[[0,'foe'],[0.5,'other']]}, "
        "'offset': [1.2,0.7,4.5], %s}]}]}%s";
    orb_shot *shots[] = {CASE("foe-leaps-overhead"), load_printed(format, "'halflife': 0.12", ""),
                         load_printed(format, "'spring': {'frequency': 2}", "")};
    for (size_t i = 0; i < 3; ++i) {
        orb_pose last = shown_at(shots[i], 0).view.pose;
        for (int frame = 1; frame <= 150; ++frame) {
            const orb_pose pose = shown_at(shots[i], frame * frame_time).view.pose;
            assert_near(orb_vec3_length(pose.position), orb_vec3_length(vec3(1.2, 0.7, 4.5)), 1e-4);
            assert_at_most(distance_between(pose.position, last.position), 1.4);
            assert_at_most(orb_quat_angle_between(pose.rotation, last.rotation), degrees(20));
            last = pose;
        }
        assert_at_most(last.position.z, -4);
        orb_shot_destroy(shots[i]);
    }
}

static orb_shot *load_shoulder(const char *hero_keys, const char *obstacle) {
    return load_printed(
        "{'nodes': [{'name': 'hero', 'position': {'keys': [%s]}}, {'name': 'boom', 'components': "
        "[{'type': 'follow-rig', 'target': 'hero'}, {'type': 'pan-tilt'}]}, {'name': 'c', "
        "'parent': "
        "'boom', 'components': [{'type': 'camera'}, {'type': 'follow-rig', 'target': 'boom', "
        "'frame': "
        "'target', 'offset': [0.8,0.25,2.6]}, {'type': 'collision', 'radius': 0.3}]}], "
        "'obstacles': [{%s}]}",
        hero_keys, obstacle);
}

TEST(a_shoulder_camera_comes_in_along_its_line_of_sight) {
    orb_shot *shot =
        load_shoulder("[0,[0,0,-4]], [1,[0,0,0]]", "'min': [-9,-9,0.6], 'max': [9,9,2]");
    for (int frame = 0; frame <= 90; ++frame) {
        const orb_view view = shown_at(shot, frame * frame_time).view;
        assert_place(place_in(&view, vec3(0.8, 0.25, -8)), 0, 0, 1e-5);
        assert_place(place_in(&view, vec3(0.8, 0.25, -80)), 0, 0, 1e-5);
    }
    assert_near(shown_at(shot, 2).view.pose.position.z, 0.3, 1e-3);
    orb_shot_destroy(shot);
}

TEST(a_shoulder_camera_stays_on_the_hero_s_side_of_a_wall_and_eases_back_out) {
    orb_shot *shot =
        load_shoulder("[1,[0,0,0]], [1.01,[-3,0,0]]", "'min': [0.45,-9,-9], 'max': [0.46,9,9]");
    const orb_vec3 tucked = shown_at(shot, 1).view.pose.position;
    assert_near(tucked.x, 0.1, 0.05);
    assert_near(tucked.z, 2.6, 1e-4);
    assert_near(shown_at(shot, 1.2).view.pose.position.x, -3 + (0.8 + tucked.x) / 2, 0.02);
    assert_false(orb_world_at_rest(orb_shot_world(shot)));
    assert_near(shown_at(shot, 6).view.pose.position.x, -2.2, 1e-5);
    shown_at(shot, 7); // a step in which the shoulder stood still
    assert_true(orb_world_at_rest(orb_shot_world(shot)));
    orb_shot_destroy(shot);
}

TEST(a_composer_does_not_look_ahead_of_a_new_target) {
    for (int pause = 0; pause < 2; ++pause) {
        orb_shot *shot =
            load("{'nodes': [{'name': 'a'}, {'name': 'b', 'position': [4,0,0]}, {'name': "
                 "'c', 'position': [0,0,10], 'components': [{'type': 'camera'}, {'type': "
                 "'composer', 'target': 'a', 'look_ahead': 0.6}]}]}");
        orb_world *world = orb_shot_world(shot);
        orb_component composer;
        assert_ok(orb_component_find(world, node_named(world, "c"), "composer", &composer));
        if (pause) {
            assert_ok(orb_component_set_target(world, composer, orb_target_nothing()));
            assert_ok(orb_world_step(world, 1));
        }
        assert_ok(
            orb_component_set_target(world, composer, orb_target_node(node_named(world, "b"))));
        const double half_width = tan(degrees(25)) * 16 / 9;
        for (int frame = 1; frame <= 120; ++frame) {
            const double left = atan(0.4) * exp2(-frame * frame_time / 0.2);
            assert_near(place_of(shot, "b", 0, frame * frame_time).x, tan(left) / half_width, 1e-4);
        }
        orb_shot_destroy(shot);
    }
}

// ---- Teleports ----

#define CAMERA_WITH(rig) "{'name': 'c', 'components': [{'type': 'camera'}, " rig "]}"
#define DAMPED_AIM ", {'type': 'look-at', 'target': 'hero', 'halflife': 0.1}"
#define CHASE(target)                                                                              \
    "{'type': 'follow-rig', 'target': '" target                                                    \
    "', 'frame': 'target', 'offset': [1,2,6], 'halflife': 0.05}"
static const char *const chasers[] = {
    CAMERA_WITH(CHASE("hero") DAMPED_AIM),
    CAMERA_WITH("{'type': 'dynamic-orbit', 'target': 'hero', 'distance': 6}, {'type': 'composer', "
                "'target': 'hero', 'look_ahead': 0.1}"),
    CAMERA_WITH("{'type': 'leading-follow', 'target': 'hero'}" DAMPED_AIM),
    "{'name': 'seat', 'parent': 'hero', 'position': [1,1,0]}, " CAMERA_WITH(CHASE("seat")
                                                                                DAMPED_AIM),
    "{'name': 'boom', 'components': [" CHASE("hero") DAMPED_AIM
    "]}, " CAMERA_WITH(CHASE("boom") DAMPED_AIM),
    "{'name': 'foe', 'parent': 'hero', 'position': [6,0,-3]}, " CAMERA_WITH(
        "{'type': 'follow-rig', 'target': 'hero', 'frame': 'toward', 'toward': 'foe', 'offset': "
        "[1,2,6], 'halflife': 0.05}" DAMPED_AIM),
};

static orb_vec3 offset_in_picture(orb_shot *shot, double time) {
    const orb_pose eye = shown_at(shot, time).view.pose;
    const orb_quat back = {-eye.rotation.x, -eye.rotation.y, -eye.rotation.z, eye.rotation.w};
    return orb_quat_rotate(back, orb_vec3_sub(pose_at(shot, "hero", time).position, eye.position));
}

// The hero at 80 m/s, before or after a portal that turns him.
static orb_transform racer(int frame, bool beyond) {
    orb_transform transform = orb_transform_identity();
    transform.rotation = orb_quat_from_axis_angle(vec3(0, 1, 0), beyond ? 2 : 0);
    transform.position =
        orb_quat_rotate(transform.rotation, vec3(beyond ? 70 : 0, 0, -80 * frame * frame_time));
    return transform;
}

static void move_racer(orb_shot *shot, int frame, bool beyond, bool jumps) {
    orb_world *world = orb_shot_world(shot);
    const orb_transform transform = racer(frame, beyond);
    assert_ok((jumps ? orb_node_teleport : orb_node_set_transform)(world, node_named(world, "hero"),
                                                                   &transform));
}

TEST(a_teleport_and_that_frame_s_motion_both_count_in_either_order) {
    for (size_t i = 0; i < 2 * sizeof chasers / sizeof chasers[0]; ++i) {
        orb_shot *plain = load_printed("{'nodes': [{'name': 'hero'}, %s]}%s", chasers[i / 2], "");
        orb_shot *ported = load_printed("{'nodes': [{'name': 'hero'}, %s]}%s", chasers[i / 2], "");
        for (int frame = 1; frame < 40; ++frame) {
            move_racer(plain, frame, false, false);
            if (frame == 20 && i % 2) {
                move_racer(ported, frame - 1, true, true);
            }
            move_racer(ported, frame, frame + (int)(i % 2) > 20, false);
            if (frame == 20 && i % 2 == 0) {
                move_racer(ported, frame, true, true);
            }
            assert_vec3_near(offset_in_picture(ported, frame * frame_time),
                             offset_in_picture(plain, frame * frame_time), 1e-3);
        }
        orb_shot_destroy(plain);
        orb_shot_destroy(ported);
    }
}

TEST(a_teleport_to_where_the_node_was_just_moved_is_all_jump) {
    orb_shot *shot = load_printed("{'nodes': [{'name': 'hero'}, %s]}%s", chasers[0], "");
    const orb_vec3 before = offset_in_picture(shot, 0);
    move_racer(shot, 0, true, false);
    move_racer(shot, 0, true, true);
    assert_vec3_near(offset_in_picture(shot, frame_time), before, 1e-4);
    orb_shot_destroy(shot);
}

TEST(a_jump_key_between_frames_loses_no_motion) {
    const char *format = "{'nodes': [{'name': 'hero', 'position': {'keys': [[0,[0,0,0]], "
                         "[0.51,[0,0,-40.8]], %s]}}, %s]}";
    for (size_t i = 0; i < sizeof chasers / sizeof chasers[0]; ++i) {
        orb_shot *plain = load_printed(format, "[1,[0,0,-80]]", chasers[i]);
        orb_shot *ported = load_printed(format, "[0.51,[70,0,-40.8]], [1,[70,0,-80]]", chasers[i]);
        for (int frame = 1; frame < 60; ++frame) {
            assert_vec3_near(offset_in_picture(ported, frame * frame_time),
                             offset_in_picture(plain, frame * frame_time), 1e-3);
        }
        orb_shot_destroy(plain);
        orb_shot_destroy(ported);
    }
}

// ---- Rigs ----

TEST(a_loop_whose_ends_differ_by_rounding_has_no_kink) {
    orb_shot *shot = CASE("loop-pinched-by-rounding");
    orb_vec3 last = shown_at(shot, 0).view.pose.position;
    orb_vec3 way = {0};
    for (int frame = 1; frame <= 480; ++frame) {
        const orb_vec3 at = shown_at(shot, frame * frame_time).view.pose.position;
        const orb_vec3 next = orb_vec3_normalize(orb_vec3_sub(at, last));
        assert_at_least(frame == 1 ? 1 : orb_vec3_dot(way, next), cos(degrees(3)));
        way = next;
        last = at;
    }
    orb_shot_destroy(shot);
}

RUN_TESTS(cmocka_unit_test(the_hero_stays_put_while_the_camera_orbits),
          cmocka_unit_test(a_running_hero_stays_put_while_the_player_turns),
          cmocka_unit_test(the_subject_s_own_motion_is_still_damped_on_an_orbit),
          cmocka_unit_test(what_is_aimed_at_keeps_its_place_at_a_wall),
          cmocka_unit_test(the_aim_keeps_its_place_when_a_wall_holds_a_blend_in),
          cmocka_unit_test(framing_keeps_a_composed_subject_in_its_place_and_whole),
          cmocka_unit_test(a_lock_on_goes_round_along_the_arc),
          cmocka_unit_test(a_shoulder_camera_comes_in_along_its_line_of_sight),
          cmocka_unit_test(a_shoulder_camera_stays_on_the_hero_s_side_of_a_wall_and_eases_back_out),
          cmocka_unit_test(a_composer_does_not_look_ahead_of_a_new_target),
          cmocka_unit_test(a_teleport_and_that_frame_s_motion_both_count_in_either_order),
          cmocka_unit_test(a_teleport_to_where_the_node_was_just_moved_is_all_jump),
          cmocka_unit_test(a_jump_key_between_frames_loses_no_motion),
          cmocka_unit_test(a_loop_whose_ends_differ_by_rounding_has_no_kink))
