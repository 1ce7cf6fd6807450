// Reviews of whole shots, in which the world says what is meant and what is asked for.
#include "shot/shots.h"

#include <orbital/bake.h>

#define BAD(name) ORBITAL_ROOT "/tests/review/shots/" name ".json"

// At each rate, the findings are `wanted`: the kind and the camera of each, in order.
static void expect_of(orb_shot *shot, const char *wanted, const char *advice) {
    static const double rates[] = {30, 60, 240};
    for (size_t rate = 0; rate < sizeof rates / sizeof *rates; ++rate) {
        orb_bake_def def = orb_bake_defaults();
        def.fps = rates[rate];
        orb_bake *bake;
        assert_ok(orb_shot_rewind(shot));
        assert_ok(orb_bake_create(shot, NULL, NULL, &def, &bake));
        for (size_t i = 0; i < orb_bake_frame_count(bake); ++i) {
            assert_ok(orb_bake_step(bake));
        }
        char found[512] = "";
        const size_t count = orb_bake_finding_count(bake);
        for (size_t i = 0; i < count; ++i) {
            const int32_t kind = (int32_t)orb_bake_finding_at(bake, i)->kind;
            snprintf(found + strlen(found), sizeof found - strlen(found), "%s%s %s", i ? ", " : "",
                     orb_enum_name(orb_finding_kind_enum(), kind),
                     orb_bake_finding_camera(bake, i));
        }
        assert_string_equal(found, wanted);
        assert_true(!advice || strstr(orb_finding_advice(orb_bake_finding_at(bake, 0)), advice));
        assert_null(orb_bake_finding_at(bake, count));
        assert_null(orb_bake_finding_camera(bake, count));
        orb_bake_destroy(bake);
    }
    orb_shot_destroy(shot);
}

// A hero "h" with these fields, and a camera "a" with these components. `rest` closes the nodes.
static orb_shot *scene(const char *hero, const char *components, const char *rest) {
    char text[4096];
    snprintf(text, sizeof text,
             "{'duration': 3, 'nodes': [{'name': 'h'%s}, {'name': 'a', 'components': "
             "[{'type': 'camera'}, %s]}%s}",
             hero, components, rest ? rest : "]");
    return load(text);
}

static void expect_silence(const char *hero, const char *components, const char *rest) {
    expect_of(scene(hero, components, rest), "", NULL);
}

#define WALKS ", 'position': {'keys': [[0, [0, 0, 0]], [3, [9, 0, 0]]]}"
#define ORBIT(fields) "{'type': 'orbit-rig', 'target': 'h', 'distance': 5" fields "}"
#define LOOK(fields) ", {'type': 'look-at', 'target': 'h'" fields "}"
#define FOLLOW(fields) "{'type': 'follow-rig', 'target': 'h'" fields "}"
#define THEN(components, rule)                                                                     \
    ", {'name': 'b', 'components': [{'type': 'camera'}, " components "]}], 'sequence': "           \
    "[{'at': 0, 'camera': 'a'}, {'at': 1, 'camera': 'b'" rule "}]"
#define SHAKE ", {'type': 'shake', 'amplitude': 0.5, 'angle': 15}"

TEST(the_examples_are_good) {
    const char *const paths[] = {EXAMPLE("chase"), EXAMPLE("face-off"), EXAMPLE("product-film"),
                                 EXAMPLE("turntable")};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; ++i) {
        expect_of(load_file(paths[i]), "", NULL);
    }
}

TEST(bad_shots_are_named_with_their_remedy) {
    expect_of(load_file(BAD("out-of-picture")), "out-of-picture slow", "halflife");
    expect_of(load_file(BAD("small-model-is-tiny")), "out-of-picture cam", "min_distance");
    expect_of(load_file(BAD("big-model-is-clipped")), "clipped cam", "far_clip");
    expect_of(load_file(BAD("clipped")), "clipped short", "far_clip");
    expect_of(load_file(BAD("hidden")), "hidden orbit", "collision");
    expect_of(load_file(BAD("inside-obstacle")), "inside-obstacle orbit", "collision");
    expect_of(load_file(BAD("look-at-passes-overhead")), "jump a", "max_turn_rate");
    expect_of(load_file(BAD("jump")), "jump b", "more time");
    expect_of(load_file(BAD("spin")), "spin far", "pivot: glide");
    expect_of(load_file(BAD("roll")), "roll low", "rotation");
    expect_of(
        scene("", ORBIT("") LOOK(""), THEN(ORBIT(", 'yaw': 180") LOOK(""), ", 'shape': 'linear'")),
        "jump b, whip b", "shape");
    expect_of(load_file(BAD("whip")), "whip back", "shape");
    expect_of(
        scene("", ORBIT("") LOOK(""),
              THEN(ORBIT(", 'yaw': 180") LOOK(""), ", 'shape': 'linear', 'rotation': 'slerp'")),
        "out-of-picture b", "shape");
}

// ---- Following the advice ----

#define COLLISION(fields) ", {'type': 'collision'" fields "}"
#define OBSTACLE(min, max) ", 'obstacles': [{'min': [" min "], 'max': [" max "]}]"

// A camera that is 5 m from the origin, and faces it from that yaw.
static orb_shot *beside(const char *obstacle, const char *lens, double yaw, const char *more) {
    char text[1024];
    snprintf(text, sizeof text,
             "{'duration': 1, 'nodes': [{'name': 'h'}, {'name': 'a', 'components': [{'type': "
             "'camera'%s}, " ORBIT(", 'yaw': %g") LOOK("") "%s]}]%s}",
             lens, yaw, more, obstacle);
    return load(text);
}

TEST(the_advice_takes_a_near_plane_out_of_a_wall) {
    // At 3.5 degrees the camera is 0.045 from the wall, and its near plane reaches 0.083 aside.
    const char *const wall = OBSTACLE("0.35, -9, -9", "1, 9, 9");
    expect_of(beside(wall, "", 3.5, ""), "inside-obstacle a", "give the camera a collision");
    expect_of(beside(wall, "", 3.5, COLLISION("")), "", NULL);
    expect_of(beside(wall, ", 'near_clip': 0.03", 3.5, ""), "", NULL);

    // No corner is in this rod, which crosses the top and the bottom edge.
    const char *const rod = OBSTACLE("0.03, -9, 4.89", "0.05, 9, 4.91");
    expect_of(beside(rod, "", 0, ""), "inside-obstacle a", "give the camera a collision");
    expect_of(beside(rod, "", 0, COLLISION("")), "", NULL);

    const char *const slot = ", 'obstacles': [{'min': [0.06, -9, -9], 'max': [1, 9, 9]}, "
                             "{'min': [-1, -9, -9], 'max': [-0.06, 9, 9]}]";
    expect_of(beside(slot, "", 0, COLLISION("")), "inside-obstacle a", "lower near_clip");
    expect_of(beside(slot, ", 'near_clip': 0.05", 0, COLLISION("")), "", NULL);
}

TEST(the_advice_takes_a_flat_near_plane_out_of_the_ground) {
#define FLAT(height, distance)                                                                     \
    load("{'duration': 1, 'nodes': [{'name': 'h'}, {'name': 'a', 'components': [{'type': "         \
         "'camera', 'projection': 'orthographic', 'ortho_height': " height                         \
         "}, {'type': 'orbit-rig', 'target': 'h', 'pitch': 30, 'distance': " distance              \
         "}" LOOK("") "]}]" OBSTACLE("-50, -2, -50", "50, -1, 50") "}")
    expect_of(FLAT("10", "5"), "inside-obstacle a", "distance");
    expect_of(FLAT("10", "10"), "", NULL);
    expect_of(FLAT("5", "5"), "", NULL);
}

// The advice of the first finding, or "", for a camera that is swung into a wall at a slant.
static const char *advice_with_rays(orb_shot *shot) {
    const orb_volume wall = {.min = {1, -9, -9}, .max = {2, 9, 9}};
    const orb_volume_list list = {&wall, 1};
    orb_caster caster = orb_volume_caster(&list);
    caster.rays_only = true;
    orb_world *world = orb_shot_world(shot);
    orb_world_set_caster(world, &caster);
    const orb_review_def def = orb_review_defaults();
    orb_review review;
    assert_ok(orb_review_init(&review, &def));
    for (int i = 0; i < 30; ++i) {
        assert_ok(orb_world_step(world, 1.0F / 60));
        assert_ok(orb_review_world(&review, world, 0, 1.0F / 60));
    }
    orb_review_finish(&review);
    orb_shot_destroy(shot);
    orb_finding finding;
    return orb_review_next(&review, &finding) ? orb_finding_advice(&finding) : "";
}

// Rays keep the radius along the line, which at 15 degrees is a quarter of it from the wall.
TEST(the_advice_for_a_caster_of_rays_takes_a_near_plane_out_of_a_wall) {
    assert_non_null(
        strstr(advice_with_rays(beside("", "", 15, COLLISION(""))), "raise its radius"));
    assert_string_equal(advice_with_rays(beside("", "", 15, COLLISION(", 'radius': 0.4"))), "");
    assert_string_equal(advice_with_rays(beside("", ", 'near_clip': 0.04", 15, COLLISION(""))), "");
}

#define FAR_ORBIT(type, fields)                                                                    \
    "{'type': '" type "', 'target': 'h', 'pitch': 15, 'distance': 8" fields "}" LOOK("")           \
        COLLISION("")
#define WALL_AT_HIS_SIDE OBSTACLE("0.5, -1, -1", "6, 4, 1")

TEST(the_advice_calms_a_pop_in_a_blend) {
#define SWINGS(time)                                                                               \
    scene("", FAR_ORBIT("orbit-rig", ""),                                                          \
          THEN(FAR_ORBIT("orbit-rig", ", 'yaw': 60"), ", 'time': " time) WALL_AT_HIS_SIDE)
    expect_of(SWINGS("0.2"), "jump b", "more time");
    expect_of(SWINGS("1.5"), "", NULL);
    expect_of(SWINGS("0"), "", NULL);
}

TEST(the_advice_calms_a_pop_outside_a_blend) {
    const char *const passes = ", 'position': {'keys': [[0, [-4, 0, 0]], [3, [8, 0, 0]]]}";
    const char *const corner = "]" OBSTACLE("0, -1, 1", "20, 4, 2");
    expect_of(scene(passes, ORBIT(", 'pitch': 15") LOOK("") COLLISION(", 'lean': 0"), corner),
              "jump a", "lean");
    expect_silence(passes, ORBIT(", 'pitch': 15") LOOK("") COLLISION(""), corner);

#define FLICKS(halflife)                                                                           \
    scene("",                                                                                      \
          FAR_ORBIT("dynamic-orbit",                                                               \
                    ", 'yaw': {'keys': [[1, 0], [1.15, 60]]}, 'halflife': " halflife),             \
          "]" WALL_AT_HIS_SIDE)
    expect_of(FLICKS("0"), "jump a", "halflife");
    expect_of(FLICKS("0.4"), "", NULL);
}

TEST(what_the_shot_asks_for_is_no_finding) {
    expect_silence(WALKS, ORBIT("") LOOK(""), THEN(ORBIT(", 'yaw': 180") LOOK(""), ", 'time': 0"));
    expect_silence("", ORBIT("") LOOK(", 'roll': {'keys': [[1, 0], [1.2, 360], [3, 400]]}"), NULL);
    expect_silence("", ORBIT(", 'yaw': {'keys': [[1, 0], [1.5, 720]]}") LOOK(""), NULL);
    expect_silence("", ORBIT(", 'yaw': {'keys': [[0, 0], [3, 1500]]}") LOOK(", 'roll': 30"),
                   THEN(ORBIT(", 'yaw': {'keys': [[0, 0], [3, 1500]]}") LOOK(", 'roll': -20"), ""));
    expect_silence("",
                   "{'type': 'dynamic-orbit', 'target': 'h', 'distance': 5, 'yaw': {'keys': "
                   "[[1, 0], [1.2, 500]]}}" LOOK(""),
                   NULL);
    expect_silence(WALKS, ORBIT("") LOOK("") SHAKE, THEN(ORBIT(", 'yaw': 120") LOOK(""), ""));
    expect_silence(WALKS, ORBIT("") LOOK(""),
                   ", {'components': [{'type': 'output'}" SHAKE "]}" THEN(ORBIT("") LOOK(""), ""));
    expect_silence("", ORBIT("") LOOK(""),
                   THEN(ORBIT(", 'yaw': 90") LOOK(""), ", 'time': 2, 'curve': 'elastic-out'"));
    expect_silence(", 'position': {'keys': [[1, [0, 0, 0]], [1, [99, 0, 0]]]}", ORBIT("") LOOK(""),
                   NULL);
}

TEST(a_camera_that_never_meant_to_show_its_pivot_is_no_fault) {
    expect_silence(WALKS,
                   FOLLOW(", 'halflife': 0.1") ", {'type': 'pan-tilt', 'yaw': {'keys': [[0, -90], "
                                               "[1, -90], [1.1, 90]]}}",
                   NULL);
    expect_silence("",
                   FOLLOW(", 'offset': [0.5, 0, 3]") ", {'type': 'pan-tilt', 'yaw': {'keys': "
                                                     "[[1, 0], [2, 180]]}}",
                   NULL);
    expect_silence(WALKS, FOLLOW(", 'offset': [0, 0, -5]"), NULL);
    expect_silence(WALKS, ORBIT("") LOOK(""), THEN(FOLLOW(", 'offset': [0, 0, -0.15]"), ""));
    // This one began with him in the picture.
    expect_of(scene(WALKS, FOLLOW(", 'offset': [0, 0, 2], 'halflife': 1"), NULL),
              "out-of-picture a", "halflife");
}

TEST(the_subject_is_the_point_aimed_at) {
    const char *const fence = "], 'obstacles': [{'min': [-9, -1, 1], 'max': [9, 1, 1.1]}]";
    expect_of(scene("", ORBIT("") LOOK(""), fence), "hidden a", "collision");
    expect_silence("", ORBIT("") LOOK(", 'offset': [0, 6, 0]"), fence);
    expect_silence("", ORBIT("") ", {'type': 'composer', 'target': 'h', 'offset': [0, 6, 0]}",
                   fence);
}

TEST(neither_subject_need_be_seen_on_the_way_from_one_to_the_other) {
    expect_silence("", FOLLOW(", 'offset': [0, 0, 5]"),
                   THEN("{'type': 'follow-rig', 'target': [90, 0, 0], 'offset': [0, 0, 5]}",
                        ", 'pivot': 'glide'"));
    expect_silence("",
                   ORBIT("") ", {'type': 'look-at', 'halflife': 0.3, 'target': {'keys': [[0, 'h'], "
                             "[1, 'g']]}}",
                   ", {'name': 'g', 'position': [9, 0, 9]}]");
}

TEST(a_framing_that_was_told_to_keep_off_may_show_a_small_subject) {
    const char *const speck =
        ", 'bounds': {'min': [-0.01, -0.01, -0.01], 'max': [0.01, 0.01, 0.01]}";
    expect_of(scene(speck, ORBIT("") LOOK("") ", {'type': 'framing', 'target': 'h'}", NULL),
              "out-of-picture a", "min_distance");
    expect_silence(
        speck, ORBIT("") LOOK("") ", {'type': 'framing', 'target': 'h', 'min_distance': 4}", NULL);
}

TEST(a_still_picture_is_reviewed_too) {
    expect_of(load("{'nodes': [{'position': [0, 0, 2000], 'components': [{'type': 'camera'}, "
                   "{'type': 'look-at', 'target': [0, 0, 0]}]}]}"),
              "clipped camera", "far_clip");
}

// The player flicks the stick and the wheel in a world that is drawn between its steps.
TEST(a_running_game_is_reviewed_without_the_players_input) {
    orb_shot *shot = scene("", ORBIT("") LOOK(""), NULL);
    orb_world *world = orb_shot_world(shot);
    orb_component orbit;
    assert_ok(orb_component_find(world, node_named(world, "a"), "orbit-rig", &orbit));
    const orb_review_def def = orb_review_defaults();
    orb_review review;
    assert_ok(orb_review_init(&review, &def));
    const float dt = 1.0F / 144;
    for (int i = 1; i <= 1000; ++i) {
        assert_ok(orb_component_turn(world, orbit, i % 37 == 0 ? 1.5F : 0, 0));
        assert_ok(orb_component_dolly(world, orbit, i % 101 == 0 ? 3 : 0));
        assert_ok(orb_world_advance(world, dt, NULL, NULL));
        assert_ok(orb_review_world(&review, world, 0, dt));
    }
    assert_ok(orb_review_world(&review, world, 1, dt)); // which has no camera
    assert_int_equal(orb_review_world(&review, world, ORB_MAX_CHANNELS, dt),
                     ORB_ERROR_OUT_OF_RANGE);
    assert_int_equal(orb_review_world(&review, world, 0, NAN), ORB_ERROR_NOT_FINITE);
    assert_false(orb_review_next(&review, &(orb_finding){0}));
    orb_shot_destroy(shot);
}

static int count_events(orb_shot *shot, uint32_t event) {
    int count = 0;
    for (int i = 1; i <= 180; ++i) {
        count += (shown_at(shot, i / 60.0).events & event) != 0;
    }
    orb_shot_destroy(shot);
    return count;
}

TEST(a_shot_raises_the_jump_event_but_not_for_a_keyed_cut) {
    assert_int_equal(count_events(load_file(BAD("jump")), ORB_EVENT_JUMP), 1);
    assert_int_equal(count_events(load_file(BAD("look-at-passes-overhead")), ORB_EVENT_JUMP), 1);
    const char *const u_track =
        "{'type': 'track-rig', 'target': 'h', 'halflife': 0, 'points': [[-3, 0, -9], "
        "[-3, 0, 9], [3, 0, 9], [3, 0, -9]]}" LOOK("");
    const char *const sways = ", 'position': {'keys': [[0, [-0.1, 0, 0]], [3, [0.13, 0, 0]]]}";
    assert_int_equal(count_events(scene(sways, u_track, NULL), ORB_EVENT_JUMP), 1);
    expect_of(scene(sways, u_track, NULL), "jump a", "track");
    const char *const keyed = ORBIT(", 'yaw': {'keys': [[1.005, 0], [1.005, 90]]}") LOOK("");
    assert_int_equal(count_events(scene("", keyed, NULL), ORB_EVENT_JUMP), 0);
    assert_int_equal(count_events(scene("", keyed, NULL), ORB_EVENT_CUT), 1);
}

static orb_shot *flat_scene(const char *components) {
    char text[1024];
    snprintf(text, sizeof text,
             "{'duration': 1, 'nodes': [{'name': 'h'}, {'name': 'a', 'components': [{'type': "
             "'camera', 'target': 'h', 'projection': 'orthographic', 'ortho_height': 9}, %s]}]}",
             components);
    return load(text);
}

#define SMALL_ROOM ", {'type': 'confiner', 'rooms': [{'min': [-5, -5, 0], 'max': [5, 5, 0]}]}"

TEST(a_flat_camera_is_held_to_its_room_and_its_subject_with_no_aim) {
    expect_of(flat_scene("{'type': 'position-composer'}" SMALL_ROOM), "beyond-room a", "framing");
    expect_of(flat_scene("{'type': 'position-composer'}, {'type': 'framing'}" SMALL_ROOM), "",
              NULL);
    expect_of(flat_scene(FOLLOW(", 'offset': [20, 0, 10]")), "out-of-picture a", NULL);
    expect_of(flat_scene(FOLLOW(", 'offset': [0, 0, -3]")), "clipped a", "near_clip");
}

RUN_TESTS(cmocka_unit_test(a_flat_camera_is_held_to_its_room_and_its_subject_with_no_aim),
          cmocka_unit_test(the_examples_are_good),
          cmocka_unit_test(bad_shots_are_named_with_their_remedy),
          cmocka_unit_test(the_advice_takes_a_near_plane_out_of_a_wall),
          cmocka_unit_test(the_advice_takes_a_flat_near_plane_out_of_the_ground),
          cmocka_unit_test(the_advice_for_a_caster_of_rays_takes_a_near_plane_out_of_a_wall),
          cmocka_unit_test(the_advice_calms_a_pop_in_a_blend),
          cmocka_unit_test(the_advice_calms_a_pop_outside_a_blend),
          cmocka_unit_test(what_the_shot_asks_for_is_no_finding),
          cmocka_unit_test(a_camera_that_never_meant_to_show_its_pivot_is_no_fault),
          cmocka_unit_test(the_subject_is_the_point_aimed_at),
          cmocka_unit_test(neither_subject_need_be_seen_on_the_way_from_one_to_the_other),
          cmocka_unit_test(a_framing_that_was_told_to_keep_off_may_show_a_small_subject),
          cmocka_unit_test(a_still_picture_is_reviewed_too),
          cmocka_unit_test(a_running_game_is_reviewed_without_the_players_input),
          cmocka_unit_test(a_shot_raises_the_jump_event_but_not_for_a_keyed_cut))
