// The player's camera in a shot file, and in a save.
#include "shots.h"

#define PLAYER(name, fields)                                                                       \
    "{'name': '" name "', 'components': [{'type': 'camera', 'target': 'hero'}, "                   \
    "{'type': 'collision'}, {'type': 'third-person', 'offset': [0, 1.5, 0]" fields "}]}"
#define ACTORS                                                                                     \
    "{'name': 'hero', 'position': {'keys': [[0, [0, 0, 0]], [9, [9, 0, -18]]]}}, "                 \
    "{'name': 'foe', 'position': {'keys': [[0, [9, 4, 0]], [9, [-9, 1, -9]]]}}, "

static orb_channel_output shown_by(orb_shot *shot) {
    orb_channel_output output;
    assert_ok(orb_world_get_output(orb_shot_world(shot), 0, &output));
    return output;
}

static double yaw_at(orb_shot *shot, double time) {
    while (orb_shot_time(shot) < time) {
        const double now = orb_shot_time(shot);
        assert_ok(orb_shot_advance_to(shot, fmin(now + 0.02, time)));
    }
    return orb_degrees(orb_rotation_yaw(shown_by(shot).view.pose.rotation, NULL));
}

TEST(a_file_locks_on_to_a_node_or_a_point_and_lets_go) {
    orb_shot *shot =
        load("{'nodes': [{'name': 'hero'}, {'name': 'foe', 'position': [5, 1, 0]}, " PLAYER(
            "c",
            ", 'lock': {'keys': [[0, null], [1, null], [1, 'foe'], [4, 'foe'], [4, [-5, 1, -5]], "
            "[7, [-5, 1, -5]], [7, null]]}") "]}");
    assert_near(yaw_at(shot, 0.9), 0, 1e-3);
    assert_near(yaw_at(shot, 3.9), -90, 0.01);
    orb_shot *copy = save_and_load(shot);
    assert_near(yaw_at(copy, 6.9), 45, 0.01);
    assert_near(yaw_at(copy, 7.5), 45, 0.01);
    assert_ok(orb_world_turn(orb_shot_world(copy), 0, degrees(10), 0));
    assert_near(yaw_at(copy, 8), 55, 0.01);
    orb_shot_destroy(copy);
    orb_shot_destroy(shot);

    shot = load("{'nodes': [{'name': 'hero'}, " PLAYER("c", ", 'lock': [-5, 1, 0]") "]}");
    copy = save_and_load(shot);
    assert_ok(orb_world_turn(orb_shot_world(copy), 0, 1, 0));
    assert_near(yaw_at(copy, 1), 90, 0.01);
    orb_shot_destroy(copy);
    orb_shot_destroy(shot);
}

TEST(a_shots_clock_is_the_games) {
    orb_shot *shot = load("{'nodes': [" ACTORS PLAYER("c", ", 'turn_halflife': 0.1") "]}");
    assert_ok(orb_world_set_time_scale(orb_shot_world(shot), 0.25F));
    assert_ok(orb_shot_step(shot, 2));
    assert_near(orb_shot_time(shot), 0.5, 0);
    assert_ok(orb_world_set_time_scale(orb_shot_world(shot), 0));
    assert_ok(orb_world_turn(orb_shot_world(shot), 0, 1, 0));
    assert_ok(orb_shot_step(shot, 0));
    assert_ok(orb_shot_step(shot, 0.1F));
    assert_near(orb_shot_time(shot), 0.5, 0);
    assert_near(orb_rotation_yaw(shown_by(shot).view.pose.rotation, NULL), 0.5, 1e-5);
    orb_shot_destroy(shot);
}

// The same for any copy of the world.
static void play_at_random(orb_world *world, random_state random) {
    const char *const names[] = {"free", "aim", "eyes", "lock", "fixed"};
    const orb_node camera = node_named(world, names[random_below(&random, 4)]);
    orb_component rig;
    assert_ok(orb_component_find(world, camera, "third-person", &rig));
    const orb_vec3 amount = random_point(&random, 1);
    const double numbers[] = {amount.x, amount.y};
    assert_ok(orb_world_turn(world, 0, amount.x / 8, amount.z / 16));
    switch (random_below(&random, 60)) {
    case 0:
    case 1:
    case 2:
        assert_ok(
            orb_world_order(world, 0, node_named(world, names[random_below(&random, 5)]), NULL));
        break;
    case 3:
        assert_ok(orb_component_set_field(world, rig, "shoulder", numbers, 2));
        break;
    case 4:
        assert_ok(orb_component_set_field(world, rig, "yaw", numbers, 1));
        break;
    case 5:
        assert_ok(orb_component_dolly(world, rig, amount.x));
        break;
    case 6:
        assert_ok(orb_component_tie(world, rig, "lock",
                                    amount.x > 0 ? node_named(world, "foe") : orb_node_null()));
        break;
    case 7:
        assert_ok(orb_world_set_time_scale(world, fmaxf(amount.x + 0.5F, 0)));
        break;
    default:
        break;
    }
}

TEST(a_save_resumes_bit_for_bit_whatever_the_player_does) {
    char text[2048];
    snprintf(text, sizeof text, "{%s, %s, 'nodes': [" ACTORS "%s, %s, %s, %s, %s]}",
             "'obstacles': [{'min': [-30, -1, -30], 'max': [30, 0, 30]}, "
             "{'min': [2, 0, -3], 'max': [3, 5, 9]}]",
             "'blends': [{'from': 'any', 'to': 'any', 'time': 0.3}, "
             "{'from': 'any', 'to': 'aim', 'time': 0.2, 'real_time': true}]",
             PLAYER("free", ", 'recenter': true, 'recenter_delay': 0, 'turn_halflife': 0.05"),
             PLAYER("aim", ", 'distance': 2, 'shoulder': [0.6, 0.2]"),
             PLAYER("eyes", ", 'distance': 0"), PLAYER("lock", ", 'lock': 'foe'"),
             "{'name': 'fixed', 'position': [0, 9, 9], 'components': [{'type': 'camera'}]}");
    for (int has_fixed_steps = 0; has_fixed_steps < 2; ++has_fixed_steps) {
        orb_shot *shots[] = {load(text), load(text)};
        for (uint32_t frame = 1; frame <= 500; ++frame) {
            for (int i = 0; i < 2; ++i) {
                play_at_random(orb_shot_world(shots[i]), (random_state){frame});
            }
            orb_shot *copy = save_and_load(shots[1]);
            orb_shot_destroy(shots[1]);
            shots[1] = copy;
            for (int i = 0; i < 2; ++i) {
                assert_ok(has_fixed_steps
                              ? orb_world_advance(orb_shot_world(shots[i]), 0.013F, NULL, NULL)
                              : orb_shot_step(shots[i], 0.02F));
            }
            const orb_channel_output shown[] = {shown_by(shots[0]), shown_by(shots[1])};
            assert_same_bits(shown[0].view.pose, shown[1].view.pose);
            assert_same_bits(shown[0].aim, shown[1].aim);
            assert_int_equal(shown[0].events, shown[1].events);
        }
        orb_shot_destroy(shots[0]);
        orb_shot_destroy(shots[1]);
    }
}

RUN_TESTS(cmocka_unit_test(a_file_locks_on_to_a_node_or_a_point_and_lets_go),
          cmocka_unit_test(a_shots_clock_is_the_games),
          cmocka_unit_test(a_save_resumes_bit_for_bit_whatever_the_player_does))
