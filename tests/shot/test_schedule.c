// Which nodes are stepped to a key between frames.
#include "shots.h"

#include "support/allocator.h"
#include "support/random.h"
#include "world/backstage.h"

#include <stdarg.h>

typedef struct script {
    char text[1 << 15];
    size_t length;
} script;

#ifdef __GNUC__
__attribute__((format(printf, 2, 3)))
#endif
static void
say(script *to, const char *format, ...) {
    va_list values;
    va_start(values, format);
    to->length +=
        (size_t)vsnprintf(to->text + to->length, sizeof to->text - to->length, format, values);
    va_end(values);
    assert_true(to->length < sizeof to->text);
}

// Times that others have too, that frames have, that are a rounding error off those, and any.
static double random_time(random_state *random, double after) {
    const double shared = after + 0.125 * (1 + random_below(random, 4));
    const double times[] = {shared, shared, shared - 4e-7,
                            after + (double)random_between(random, 0.01F, 0.5F)};
    return times[random_below(random, 4)];
}

// Three stretches, with a jump between two of them if `jumps`.
static void say_keys(script *to, random_state *random, bool is_point, bool jumps) {
    say(to, "{'curve': 'sine-in-out', 'keys': [");
    double time = 0;
    for (int key = 0; key < 5; ++key) {
        const orb_vec3 point = random_point(random, 4);
        time =
            key == 0 || (jumps && key == 2) ? time : random_time(random, floor(time * 8 + 1) / 8);
        if (is_point) {
            say(to, "[%.7f, [%f, %f, %f]],", time, (double)point.x, (double)point.y,
                (double)point.z);
        } else {
            say(to, "[%.7f, %f],", time, 6 + (double)point.x);
        }
    }
    say(to, "]}");
}

static void say_film(script *to, random_state *random) {
    say(to, "{'name': 'hero', 'position': ");
    say_keys(to, random, true, random_below(random, 2));
    say(to, "}, {'name': 'pet', 'components': [{'type': 'follow-rig', 'target': 'hero', "
            "'halflife': 0.2, 'offset': ");
    say_keys(to, random, true, false);
    say(to, "}]}, {'name': 'both', 'components': [{'type': 'group', 'members': ['hero', 'pet']}]}, "
            "{'name': 'a', 'components': [{'type': 'camera'}, {'type': 'dynamic-orbit', 'target': "
            "'pet', 'yaw': ");
    say_keys(to, random, false, random_below(random, 2));
    say(to, "}, {'type': 'shake'}]}, {'name': 'b', 'components': [{'type': 'camera'}, {'type': "
            "'orbit-rig', 'target': 'hero', 'distance': ");
    say_keys(to, random, false, false);
    say(to, "}, {'type': 'look-at', 'target': 'both', 'halflife': 0.1}]},");
}

// Nothing refers to it, though it may refer to the film's nodes.
static void say_bystander(script *to, random_state *random) {
    static const char *const names[] = {"hero", "pet", "both", "a", "b"};
    const char *one = names[random_below(random, 5)];
    const char *other = names[random_below(random, 5)];
    const uint32_t kind = random_below(random, 5);
    if (kind == 0) {
        say(to, "{");
    } else if (kind <= 2) {
        say(to,
            kind == 1 ? "{'parent': '%s', "
                      : "{'components': [{'type': 'look-at', 'target': '%s'}], ",
            one);
        say(to, "'position': ");
        say_keys(to, random, true, random_below(random, 2));
    } else if (kind == 3) {
        say(to,
            "{'components': [{'type': 'follow-rig', 'halflife': 0.1, 'target': {'keys': [[0, "
            "'%s'], [%.7f, '%s']]}}]",
            one, random_time(random, 0.5), other);
    } else {
        say(to, "{'components': [{'type': 'dynamic-orbit', 'target': '%s', 'distance': ", one);
        say_keys(to, random, false, random_below(random, 2));
        say(to, "}]");
    }
    say(to, "},");
}

static orb_shot *load_film(uint64_t seed, uint32_t bystanders) {
    static script film;
    random_state random = {seed};
    random_state others = {~seed};
    film.length = 0;
    say(&film, "{'nodes': [");
    for (uint32_t i = 0; i <= bystanders; ++i) {
        if (i == bystanders / 2) {
            say_film(&film, &random);
        } else {
            say_bystander(&film, &others);
        }
    }
    say(&film,
        "], 'blends': [{'time': 0.6, 'inherit': true}], 'sequence': [{'at': 0, 'camera': "
        "'b'}, {'at': %.7f, 'camera': 'a'}]}",
        random_time(&random, 0.25));
    return load(film.text);
}

static void add_follower(orb_world *world, const char *name) {
    orb_node_def def = orb_node_defaults();
    def.authority = ORB_AUTHORITY_CONSTRAINT;
    orb_node node;
    assert_ok(orb_node_create(world, &def, &node));
    assert_ok(orb_component_create(world, node, "follow-rig", NULL, 0,
                                   orb_target_node(node_named(world, name)), NULL));
    assert_ok(orb_node_teleport(world, node, &def.transform));
}

TEST(nodes_that_nothing_refers_to_leave_the_cameras_bits_alone) {
    const double rates[] = {3, 8, 23.976};
    for (uint32_t seed = 1; seed <= 150; ++seed) {
        orb_shot *shots[] = {load_film(seed, 0), load_film(seed, 1 + seed % 40)};
        const double fps = rates[seed % 3];
        for (int frame = 1; frame < 3 * fps; ++frame) {
            if (frame % 4 == 0) {
                add_follower(orb_shot_world(shots[1]), frame % 8 == 0 ? "hero" : "a");
            }
            // A change of camera is then pending while the others' keys go by.
            for (int i = 0; i < 2 && frame == (int)(1.5 * fps); ++i) {
                orb_world *world = orb_shot_world(shots[i]);
                assert_ok(orb_world_order(world, 0, node_named(world, "b"), NULL));
            }
            const orb_channel_output alone = shown_at(shots[0], frame / fps);
            const orb_channel_output crowded = shown_at(shots[1], frame / fps);
            assert_same_bits(alone.view.pose, crowded.view.pose);
            assert_same_bits(alone.view.lens, crowded.view.lens);
            assert_int_equal(alone.events, crowded.events);
        }
        orb_shot_destroy(shots[0]);
        orb_shot_destroy(shots[1]);
    }
}

// A point that moves at 1 a second, two followers in a row, and a key on only the second.
TEST(a_node_that_stops_for_its_key_sees_its_target_as_it_is_then) {
    orb_shot *shot = load(
        "{'nodes': [" CAMERA ", {'name': 'p', 'position': {'keys': [[0, [0,0,0]], [9, [9,0,0]]]}}, "
        "{'name': 'near', 'components': [{'type': 'follow-rig', 'target': 'p', 'halflife': 0}]}, "
        "{'name': 'far', 'scale': {'keys': [[0, 1], [0.4, 2]]}, 'components': [{'type': "
        "'follow-rig', 'target': 'near', 'halflife': 0.3}]}]}");
    assert_near(pose_at(shot, "far", 1).position.x, 1 - 0.3 / log(2) * (1 - exp2(-1 / 0.3)), 1e-5);
    orb_shot_destroy(shot);
}

TEST(a_teleport_takes_every_dependent_along_once) {
    const char *text =
        "{'nodes': [" CAMERA ", {'name': 'p'}, {'name': 'keyed', 'scale': {'keys': [[0, 1], [0.3, "
        "2], [0.5, 1], [1, 1], [1, 2]]}, 'components': [{'type': 'follow-rig', 'target': 'p', "
        "'halflife': 5}]}, {'name': 'idle', 'components': [{'type': 'follow-rig', 'target': 'p', "
        "'halflife': 5}]}]}";
    for (int at_end = 0; at_end < 2; ++at_end) {
        orb_shot *shot = load(text);
        orb_transform away = orb_transform_identity();
        away.position.x = 100;
        assert_ok(orb_shot_advance_to(shot, at_end ? 0.9 : 0.1));
        assert_ok(
            orb_node_teleport(orb_shot_world(shot), node_named(orb_shot_world(shot), "p"), &away));
        assert_near(pose_at(shot, "keyed", 1).position.x, 100, 1e-4);
        assert_near(pose_at(shot, "idle", 1).position.x, 100, 1e-4);
        orb_shot_destroy(shot);
    }
}

TEST(a_new_target_does_not_bring_its_earlier_teleport_along) {
    orb_shot *shot =
        load("{'nodes': [" CAMERA ", {'name': 'p', 'position': {'keys': [[0.2, [0,0,0]], [0.2, "
             "[8,0,0]]]}}, {'name': 'f', 'components': [{'type': 'follow-rig', 'halflife': 0.5, "
             "'target': {'keys': [[0, [0,0,0]], [0.5, 'p']]}}]}]}");
    assert_near(pose_at(shot, "f", 1).position.x, 4, 1e-4);
    orb_shot_destroy(shot);
}

TEST(nodes_may_swap_at_times_that_differ_by_rounding) {
    orb_shot *shot =
        load("{'nodes': [" CAMERA
             ", {'name': 'a', 'components': [{'type': 'follow-rig', 'offset': [1, 0, 0], 'target': "
             "{'keys': [[0, [0, 0, 0]], [1, 'b']]}}]}, {'name': 'b', 'components': [{'type': "
             "'follow-rig', 'target': {'keys': [[0, 'a'], [1.0000004, [0, 5, 0]]]}}]}]}");
    assert_vec3_near(pose_at(shot, "a", 2).position, vec3(1, 5, 0), 0);
    orb_shot_destroy(shot);
}

TEST(a_bare_child_of_a_node_that_teleports_between_frames_jumps_too) {
    orb_shot *shot =
        load("{'nodes': [" CAMERA ", {'name': 'p', 'position': {'keys': "
             "[[0.5, [0,0,0]], [0.5, [8,0,0]]]}}, {'name': 'hat', 'parent': 'p'}, {'components': "
             "[{'type': 'follow-rig', 'target': 'p'}]}]}");
    const orb_world *world = orb_shot_world(shot);
    for (int frame = 1; frame <= 2; ++frame) {
        assert_ok(orb_shot_advance_to(shot, frame));
        assert_int_equal(orb_frame_node_jumped(world, node_named(world, "hat")), frame == 1);
    }
    orb_shot_destroy(shot);
}

TEST(a_world_that_has_grown_since_the_load_still_steps_without_allocating) {
    memory_count count = {0};
    orb_load_def def = orb_load_defaults();
    def.allocator = counting_allocator(&count);
    orb_shot *shot;
    assert_ok(orb_shot_load_file(SAMPLE("version-1"), &def, &shot));
    for (int i = 0; i < 50; ++i) {
        add_follower(orb_shot_world(shot), "hero");
    }
    const size_t calls = count.calls;
    assert_ok(orb_shot_advance_to(shot, 4));
    assert_int_equal(count.calls, calls);
    orb_shot_destroy(shot);
}

TEST(a_save_that_asks_for_whole_steps_opens) {
    orb_shot *shot =
        load("{'orbital': 1, 'nodes': [" CAMERA "], 'state': {'time': 2, 'whole_steps': true}}");
    assert_near(orb_shot_time(shot), 2, 0);
    orb_shot_destroy(shot);
}

RUN_TESTS(cmocka_unit_test(nodes_that_nothing_refers_to_leave_the_cameras_bits_alone),
          cmocka_unit_test(a_node_that_stops_for_its_key_sees_its_target_as_it_is_then),
          cmocka_unit_test(a_teleport_takes_every_dependent_along_once),
          cmocka_unit_test(a_new_target_does_not_bring_its_earlier_teleport_along),
          cmocka_unit_test(nodes_may_swap_at_times_that_differ_by_rounding),
          cmocka_unit_test(a_bare_child_of_a_node_that_teleports_between_frames_jumps_too),
          cmocka_unit_test(a_world_that_has_grown_since_the_load_still_steps_without_allocating),
          cmocka_unit_test(a_save_that_asks_for_whole_steps_opens))
