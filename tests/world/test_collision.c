#include "reflect/points.h"
#include "rigs/room.h"
#include "support/allocator.h"
#include "world/run.h"
#include "world/scene.h"

typedef struct stage {
    room place;
    memory_count memory;
    orb_world *world;
    orb_node hero;
} stage;

static void open_stage(stage *s, int preset) {
    *s = (stage){.place = empty_room(preset)};
    orb_world_def def = orb_world_defaults();
    def.axes = s->place.axes;
    def.allocator = counting_allocator(&s->memory);
    assert_ok(orb_world_create(&def, &s->world));
    orb_world_set_caster(s->world, &(orb_caster){.cast = room_cast, .context = &s->place});
    s->hero = add_root(s->world);
}

// Null `collision` for a camera that has none. The first one added is live.
static orb_node add_view(stage *s, orb_node subject, double yaw, float distance,
                         const orb_collision_def *collision) {
    const orb_node node = add_root(s->world);
    add_camera(s->world, node, -(int32_t)node.index);
    add_orbit(s->world, node, orb_target_node(subject), yaw, distance);
    add_component(s->world, node, "look-at", NULL, 0, orb_target_node(subject));
    if (collision) {
        add_component(s->world, node, "collision", collision, sizeof *collision,
                      orb_target_nothing());
    }
    return node;
}

static void add_corridor(stage *s) {
    add_obstacle(&s->place, vec3(1.5, -9, -20), vec3(2, 9, 20), 0);
    add_obstacle(&s->place, vec3(-2, -9, -20), vec3(-1.5, 9, 20), 0);
}

static orb_vec3 eye_after(stage *s, float dt) {
    return output_after(s->world, dt).view.pose.position;
}

// Runs at 240 fps, and returns the longest step. The camera must keep `least_room`.
static float run_for(stage *s, double seconds, double least_room) {
    orb_vec3 last = eye_after(s, 0);
    float longest = 0;
    for (int i = 0; i < seconds * 240; ++i) {
        const orb_vec3 eye = eye_after(s, 1.0F / 240);
        assert_at_least(room_around(&s->place, eye), least_room - 1e-4);
        longest = fmaxf(longest, distance_between(eye, last));
        last = eye;
    }
    return longest;
}

static void blend_to(stage *s, orb_node camera) {
    const orb_vec3 before = eye_after(s, 0);
    assert_ok(orb_world_order(s->world, 0, camera, NULL));
    assert_vec3_near(eye_after(s, 0), before, 1e-4);
}

TEST(a_half_turn_stays_in_the_corridor_with_no_pop) {
    const orb_collision_def def = orb_collision_defaults();
    // Collision on both cameras, on either, or on the output alone.
    for (int run = 0; run < 4 * preset_count; ++run) {
        const int where = run / preset_count;
        stage s;
        open_stage(&s, run % preset_count);
        add_corridor(&s);
        const orb_node front = add_view(&s, s.hero, 0, 4, where & 1 ? &def : NULL);
        const orb_node back = add_view(&s, s.hero, 180, 4, where & 2 ? &def : NULL);
        if (where == 0) {
            const orb_node output = add_root(s.world);
            add_component(s.world, output, "output", NULL, 0, orb_target_nothing());
            add_component(s.world, output, "collision", NULL, 0, orb_target_nothing());
        }
        const double kept = where == 2 ? 0 : 0.15;
        // The arc peaks at 0.08 a frame, and sliding along a wall is up to 2.5 times as fast.
        blend_to(&s, back);
        assert_at_most(run_for(&s, 0.6, kept), 0.2);
        blend_to(&s, front);
        assert_at_most(run_for(&s, 2, kept), 0.2);
        blend_to(&s, back);
        assert_at_most(run_for(&s, 0.95, 0), 0.2);
        // At the end it eases out, at most from the wall at 1.35, by a half-life of 0.2 s.
        assert_at_most(run_for(&s, 4.1, 0.15), (4 - 1.35) * log(2) / 0.2 / 240);
        assert_vec3_near(eye_after(&s, 0), in_room(&s.place, vec3(0, 0, -4)), 1e-5);
        assert_true(orb_world_at_rest(s.world));
        orb_world_destroy(s.world);
    }
}

TEST(cameras_with_different_lines_hand_over_with_no_pop) {
    stage s;
    open_stage(&s, 0);
    add_corridor(&s);
    const orb_collision_def thin = {.radius = 0.05F, .halflife = 0.2F};
    const orb_collision_def thick = {.radius = 0.6F, .offset = {0, 1, 0}, .halflife = 0.2F};
    const orb_node first = add_view(&s, s.hero, 30, 4, &thin);
    blend_to(&s, add_view(&s, s.hero, 140, 4, &thick));
    assert_at_most(run_for(&s, 2, 0.05), 0.05);
    blend_to(&s, first);
    assert_at_most(run_for(&s, 2, 0.05), 0.05);
    orb_world_destroy(s.world);
}

TEST(a_camera_without_collision_may_stand_behind_a_wall) {
    stage s;
    open_stage(&s, 0);
    add_corridor(&s);
    const orb_collision_def def = orb_collision_defaults();
    const orb_node outside = add_view(&s, s.hero, 90, 4, NULL);
    blend_to(&s, add_view(&s, s.hero, 0, 4, &def));
    assert_at_most(run_for(&s, 2, -1), 0.05);
    blend_to(&s, outside);
    assert_at_most(run_for(&s, 5, -1), 0.15);
    assert_vec3_near(eye_after(&s, 0), vec3(4, 0, 0), 1e-5);
    orb_world_destroy(s.world);
}

TEST(a_change_between_subjects_with_a_wall_between_them_is_a_cut) {
    for (int has_wall = 0; has_wall < 2; ++has_wall) {
        stage s;
        open_stage(&s, 0);
        add_obstacle(&s.place, vec3(5, -9, has_wall ? -20 : 9), vec3(5.2, 9, 20), 0);
        const orb_collision_def def = orb_collision_defaults();
        add_view(&s, s.hero, 0, 4, &def);
        const orb_node far_side =
            add_view(&s, add_node(s.world, no_node, vec3(10, 0, 0)), 0, 4, &def);
        run_for(&s, 0.1, 0.15);
        assert_ok(orb_world_order(s.world, 0, far_side, NULL));
        const orb_channel_output output = output_after(s.world, 1.0F / 60);
        assert_int_equal(output.events, ORB_EVENT_CAMERA_CHANGED |
                                            (has_wall ? ORB_EVENT_CUT : ORB_EVENT_BLEND_BEGAN));
        assert_vec3_near(output.view.pose.position, vec3(has_wall ? 10 : 0, 0, 4), 0.01);
        orb_world_destroy(s.world);
    }
}

// The wall comes between the subjects only once their blend has begun.
TEST(an_interruption_does_not_pop_while_the_pivot_is_in_a_wall) {
    stage s;
    open_stage(&s, 0);
    const orb_collision_def def = orb_collision_defaults();
    const orb_node near_side = add_view(&s, s.hero, 0, 4, &def);
    const orb_node far_side = add_view(&s, add_node(s.world, no_node, vec3(10, 0, 0)), 0, 4, &def);
    blend_to(&s, far_side);
    add_obstacle(&s.place, vec3(2, -9, -20), vec3(8, 9, 20), 0);
    run_for(&s, 0.5, 0);
    blend_to(&s, near_side);
    blend_to(&s, far_side);
    run_for(&s, 2, 0);
    orb_world_destroy(s.world);
}

TEST(a_respawn_while_paused_lands_at_once) {
    const orb_collision_def def = orb_collision_defaults();
    for (int preset = 0; preset < preset_count; ++preset) {
        stage s;
        open_stage(&s, preset);
        add_corridor(&s);
        add_view(&s, s.hero, 0, 4, &def);
        blend_to(&s, add_view(&s, s.hero, 90, 4, &def));
        run_for(&s, 0.5, 0.15);
        orb_transform spawn = orb_transform_identity();
        spawn.position = in_room(&s.place, vec3(100, 0, 0));
        assert_ok(orb_node_teleport(s.world, s.hero, &spawn));
        orb_world_reset(s.world);
        assert_vec3_near(eye_after(&s, 0), in_room(&s.place, vec3(104, 0, 0)), 1e-5);
        assert_true(orb_world_at_rest(s.world));
        assert_near(run_for(&s, 0.1, 0), 0, 0);
        orb_world_destroy(s.world);
    }
}

TEST(a_view_between_fixed_steps_is_not_inside_what_the_camera_jumped_past) {
    stage s;
    open_stage(&s, 0);
    const orb_collision_def def = orb_collision_defaults();
    add_view(&s, s.hero, 0, 5, &def);
    for (int i = 0; i < 20; ++i) {
        assert_ok(orb_world_advance(s.world, 0.003F, NULL, NULL));
        orb_channel_output output;
        assert_ok(orb_world_get_output(s.world, 0, &output));
        assert_at_least(room_around(&s.place, output.view.pose.position), 0.149);
        s.place.count = 0;
        add_wall(&s.place, 2, 4);
    }
    orb_world_destroy(s.world);
}

TEST(a_blend_against_a_wall_resumes_from_its_state_table) {
    stage s;
    open_stage(&s, 0);
    add_corridor(&s);
    const orb_collision_def def = orb_collision_defaults();
    add_view(&s, s.hero, 0, 4, &def);
    blend_to(&s, add_view(&s, s.hero, 180, 4, &def));
    run_for(&s, 0.8, 0.15);
    orb_channel *channel = s.world->channels[0];
    const orb_channel saved = *channel;
    const orb_collision solver = *orb_node_collision(&s.world->nodes[saved.output.live]);
    const orb_vec3 expected = eye_after(&s, 0.01F);
    *channel = saved;
    *orb_node_collision(&s.world->nodes[saved.output.live]) = solver;
    channel->finish = (orb_finish){0};
    channel->now = (orb_settled_view){0};
    orb_table_copy_rows(orb_channel_state(s.world, 0).table, channel, &saved);
    const orb_vec3 resumed = eye_after(&s, 0.01F);
    assert_same_bits(resumed, expected);
    orb_world_destroy(s.world);
}

typedef struct walker {
    orb_node node;
    orb_vec3 position, velocity;
} walker;

// It may brush against walls, far closer than any camera's radius.
static void walk(stage *s, walker *who, random_state *random, float dt) {
    orb_vec3 next = orb_vec3_add(who->position, orb_vec3_scale(who->velocity, dt));
    while (room_around(&s->place, next) < 0.01 || orb_vec3_length(next) > 10) {
        who->velocity = random_point(random, 6);
        who->velocity = orb_vec3_sub(
            who->velocity,
            orb_vec3_scale(s->place.axes.up, 0.8F * orb_vec3_dot(who->velocity, s->place.axes.up)));
        next = orb_vec3_add(who->position, orb_vec3_scale(who->velocity, dt));
    }
    who->position = next;
    assert_ok(orb_node_set_position(s->world, who->node, next));
}

static void walk_a_room(int seed) {
    enum { cameras = 4 };
    random_state random = {(uint64_t)seed};
    stage s;
    open_stage(&s, seed % preset_count);
    furnish(&s.place, &random, 24);
    orb_world_set_caster(s.world, &(orb_caster){room_cast, &s.place, seed % 7 == 0});
    walker walkers[2];
    for (int i = 0; i < 2; ++i) {
        walkers[i] = (walker){add_root(s.world), {0, 0, 0}, random_point(&random, 3)};
        while (room_around(&s.place, walkers[i].position) < 0.3) {
            walkers[i].position =
                in_room(&s.place, vec3_add(random_point(&random, 4), vec3(0, 1, 0)));
        }
    }
    orb_node views[cameras];
    for (int i = 0; i < cameras; ++i) {
        orb_collision_def def = orb_collision_defaults();
        def.radius = random_between(&random, 0.05F, 0.4F);
        def.offset = random_point(&random, (float)(seed % 2));
        def.lean = seed % 3 == 0 ? 0 : def.lean;
        views[i] = add_view(&s, walkers[i == 0].node, random_between(&random, 0, 360),
                            (float)(2 + 2 * i), &def);
    }
    const size_t allocations = s.memory.calls;
    const int fps = 30 << seed % 4;
    for (int frame = 0; frame < 6 * fps; ++frame) {
        walk(&s, &walkers[0], &random, 1.0F / (float)fps);
        walk(&s, &walkers[1], &random, 1.0F / (float)fps);
        if (random_below(&random, (uint32_t)fps) == 0) {
            orb_rule rule = orb_rule_defaults();
            rule.time = 0.4F * (float)random_below(&random, 5);
            rule.shape = (orb_blend_shape)random_below(&random, 3);
            assert_ok(orb_world_order(s.world, 0, views[random_below(&random, cameras)], &rule));
        }
        s.place.casts = 0;
        assert_at_least(room_around(&s.place, eye_after(&s, 1.0F / (float)fps)), 0);
        assert_at_most(s.place.casts, 16);
        assert_ok(orb_table_check(orb_channel_state(s.world, 0).table, s.world->channels[0], NULL));
    }
    assert_int_equal(s.memory.calls, allocations);
    orb_world_destroy(s.world);
}

TEST(random_walks_through_random_rooms_never_enter_an_obstacle) {
    for (int seed = 0; seed < 84; ++seed) {
        walk_a_room(seed);
    }
}

RUN_TESTS(cmocka_unit_test(a_half_turn_stays_in_the_corridor_with_no_pop),
          cmocka_unit_test(cameras_with_different_lines_hand_over_with_no_pop),
          cmocka_unit_test(a_camera_without_collision_may_stand_behind_a_wall),
          cmocka_unit_test(a_change_between_subjects_with_a_wall_between_them_is_a_cut),
          cmocka_unit_test(an_interruption_does_not_pop_while_the_pivot_is_in_a_wall),
          cmocka_unit_test(a_respawn_while_paused_lands_at_once),
          cmocka_unit_test(a_view_between_fixed_steps_is_not_inside_what_the_camera_jumped_past),
          cmocka_unit_test(a_blend_against_a_wall_resumes_from_its_state_table),
          cmocka_unit_test(random_walks_through_random_rooms_never_enter_an_obstacle))
