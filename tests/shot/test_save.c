#include "shots.h"

static void assert_same_worlds(const orb_world *a, const orb_world *b) {
    orb_channel_output shown[2];
    assert_int_equal(orb_world_get_output(a, 0, &shown[0]), orb_world_get_output(b, 0, &shown[1]));
    assert_same_bits(shown[0].view.pose, shown[1].view.pose);
    assert_same_bits(shown[0].view.lens, shown[1].view.lens);
    assert_int_equal(shown[0].events, shown[1].events);
    orb_node other = {0};
    for (orb_node node = {0}; (node = orb_node_next(a, node)).index != 0;) {
        orb_pose poses[2];
        other = orb_node_next(b, other);
        assert_ok(orb_node_get_pose(a, node, &poses[0]));
        assert_ok(orb_node_get_pose(b, other, &poses[1]));
        assert_same_bits(poses[0], poses[1]);
    }
}

// The copy is saved and loaded again after every step. Destroys the shot.
static void assert_resumes_throughout(orb_shot *shot) {
    orb_shot *copy = save_and_load(shot);
    const float dt = (float)(orb_shot_duration(shot) / 57);
    for (int frame = 0; frame < 60; ++frame) {
        assert_same_worlds(orb_shot_world(shot), orb_shot_world(copy));
        assert_ok(orb_shot_step(shot, dt));
        assert_ok(orb_shot_step(copy, dt));
        orb_shot *next = save_and_load(copy);
        orb_shot_destroy(copy);
        copy = next;
    }
    orb_shot_destroy(shot);
    orb_shot_destroy(copy);
}

TEST(a_shot_resumes_bit_for_bit_from_any_frame) {
    const char *const paths[] = {
        EXAMPLE("chase"),      EXAMPLE("face-off"), EXAMPLE("product-film"), EXAMPLE("turntable"),
        EXAMPLE("platformer"), EXAMPLE("house"),    EXAMPLE("race-loop"),    EXAMPLE("planet"),
        EXAMPLE("roadside"),   SAMPLE("version-1")};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; ++i) {
        assert_resumes_throughout(load_file(paths[i]));
    }
    assert_resumes_throughout(load_crowd(12));
}

TEST(a_shot_resumes_after_any_node_is_destroyed) {
    const char *const names[] = {"foe", "hero", "lock-on", "free", "map"};
    for (size_t i = 0; i < sizeof names / sizeof *names; ++i) {
        orb_shot *shot = load_file(SAMPLE("version-1"));
        orb_world *world = orb_shot_world(shot);
        assert_ok(orb_shot_advance_to(shot, 0.7));
        assert_ok(orb_node_destroy(world, node_named(world, names[i])));
        assert_resumes_throughout(shot);
    }
}

// The second was saved from the first at 2.4 s, in the middle of a blend to the rail.
TEST(samples_of_version_1_open_and_play) {
    const char *const paths[] = {SAMPLE("version-1"), SAMPLE("version-1-saved")};
    for (size_t i = 0; i < 2; ++i) {
        orb_shot *shot = load_file(paths[i]);
        assert_near(orb_shot_time(shot), 2.4 * (double)i, 0);
        assert_near(shown_at(shot, 2.5).progress, 0.4, 1e-5);
        const orb_view end = shown_at(shot, 4).view;
        assert_vec3_near(end.pose.position, vec3(0, 2, 9), 1e-4);
        assert_near(end.lens.fov, degrees(20), 1e-6);
        orb_shot_destroy(shot);
    }
}

typedef struct winder {
    float rate, wound;
} winder;

static const orb_table *winder_settings(void) {
    static const orb_field row = {"rate", ORB_FIELD_FLOAT, offsetof(winder, rate),
                                  ORB_UNIT_ANGLE_PER_SECOND, ORB_FLAG_LIVE};
    static const orb_table table = {"winder", sizeof(winder), &row, 1};
    return &table;
}

static const orb_table *winder_state(void) {
    static const orb_field row = {"wound", ORB_FIELD_FLOAT, offsetof(winder, wound)};
    static const orb_table table = {"winder state", sizeof(winder), &row, 1};
    return &table;
}

static bool wind(void *rig, const orb_step *step, orb_step_result *result) {
    winder *self = rig;
    result->pose.position.x = self->wound += self->rate * step->dt;
    return true;
}

static const orb_component_type winder_type = {"winder", .settings = winder_settings,
                                               .state = winder_state, .apply = wind};

TEST(a_type_of_the_users_loads_keys_saves_and_is_in_the_schema) {
    const char *text = with_quotes("{'nodes': [{'name': 'w', 'components': [{'type': 'camera'}, "
                                   "{'type': 'winder', 'rate': {'keys': [[1, 180], [1, 90]]}}]}]}");
    orb_load_def def = orb_load_defaults();
    def.types = (const orb_component_type *[]){&winder_type};
    def.type_count = 1;
    orb_shot *shot;
    assert_ok(orb_shot_load(text, strlen(text), &def, &shot));
    assert_ok(orb_shot_advance_to(shot, 2));
    orb_text saved;
    assert_ok(orb_shot_save(shot, &saved));
    orb_shot_destroy(shot);
    assert_ok(orb_shot_load(saved.bytes, saved.size, &def, &shot));
    assert_near(pose_at(shot, "w", 3).position.x, degrees(360), 1e-5);
    orb_text_release(&saved);
    assert_ok(orb_world_schema(orb_shot_world(shot), &saved));
    assert_non_null(strstr(saved.bytes, "rate. Degrees a second."));
    orb_text_release(&saved);
    orb_shot_destroy(shot);
}

TEST(a_bare_world_keeps_its_axes_its_held_point_and_its_fixed_steps) {
    orb_world_def def = orb_world_defaults();
    def.axes = (orb_axes){{0.6F, 0, 0.8F}, {0, 1, 0}, {0.8F, 0, -0.6F}, {0, 1, 0}, {1, 0, 0}};
    def.fixed_step = 0.02F;
    orb_world *world;
    assert_ok(orb_world_create(&def, &world));
    orb_node_def node_def = orb_node_defaults();
    node_def.authority = ORB_AUTHORITY_CONSTRAINT;
    orb_node node;
    assert_ok(orb_node_create(world, &node_def, &node));
    node_def.name = "node 1";
    assert_ok(orb_node_create(world, &node_def, &(orb_node){0}));
    orb_vec3 held = {1, 2, 3};
    assert_ok(orb_component_create(world, node, "dynamic-orbit", NULL, 0, orb_target_pointer(&held),
                                   NULL));
    assert_ok(orb_component_create(world, node, "camera", NULL, 0, orb_target_nothing(), NULL));
    assert_ok(orb_world_advance(world, 0.03F, NULL, NULL));
    held.x = 7;
    assert_ok(orb_world_advance(world, 0.025F, NULL, NULL));
    orb_text text;
    assert_ok(orb_world_save(world, &text));
    orb_shot *copy = load_bytes(text.bytes, text.size);
    for (int frame = 0; frame < 10; ++frame) {
        assert_same_worlds(world, orb_shot_world(copy));
        assert_ok(orb_world_advance(world, 0.007F, NULL, NULL));
        assert_ok(orb_world_advance(orb_shot_world(copy), 0.007F, NULL, NULL));
    }
    held.x = NAN;
    assert_int_equal(orb_world_save(world, &text), ORB_ERROR_NOT_FINITE);
    orb_text_release(&text);
    orb_shot_destroy(copy);
    orb_world_destroy(world);
}

TEST(a_component_alone_drops_its_node_and_keeps_its_lag) {
    orb_shot *shot = load_crowd(1);
    assert_ok(orb_shot_advance_to(shot, 0.2));
    orb_shot *copy = save_and_load(shot);
    orb_world *world = orb_shot_world(copy);
    const orb_node host = node_named(world, "f0");
    orb_component component;
    orb_text text;
    assert_ok(orb_component_find(world, host, "follow-rig", &component));
    assert_ok(orb_component_save(world, component, &text));
    assert_null(strstr(text.bytes, "p0"));
    assert_int_equal(orb_component_load(world, host, text.bytes, text.size, NULL, NULL),
                     ORB_ERROR_DUPLICATE);
    assert_ok(orb_component_destroy(world, component));
    assert_int_equal(orb_component_load(world, host, text.bytes, text.size - 3, NULL, NULL),
                     ORB_ERROR_BAD_FILE);
    assert_ok(orb_component_load(world, host, text.bytes, text.size, NULL, &component));
    assert_ok(orb_component_set_target(world, component, orb_target_node(node_named(world, "p0"))));
    assert_ok(orb_shot_step(shot, 0.05F));
    assert_ok(orb_shot_step(copy, 0.05F));
    assert_same_worlds(orb_shot_world(shot), world);
    orb_text_release(&text);
    orb_shot_destroy(shot);
    orb_shot_destroy(copy);
}

static orb_component group_of(orb_shot *shot) {
    orb_world *world = orb_shot_world(shot);
    orb_component group;
    assert_ok(orb_component_find(world, node_named(world, "g"), "group", &group));
    return group;
}

TEST(a_tie_to_a_fixed_point_is_kept_beside_the_field_s_own_value_and_keys) {
    orb_shot *first = load(
        "{'nodes': [" CAMERA ", {'name': 'g', 'components': [{'type': 'group', "
        "'members': [[2, 0, 0], {'target': {'keys': [[0, [0, 0, 0]], [8, [0, 0, 16]]]}}]}]}]}");
    const orb_vec3 held = {0, 6, 0};
    const orb_target ties[] = {orb_target_point(vec3(10, 0, 0)), orb_target_pointer(&held)};
    for (uint32_t i = 0; i < 2; ++i) {
        assert_ok(orb_component_set_field_target(orb_shot_world(first), group_of(first), "members",
                                                 i, ties[i]));
    }
    orb_shot *shots[] = {first, save_and_load(first)};
    for (int i = 0; i < 2; ++i) {
        orb_world *world = orb_shot_world(shots[i]);
        assert_vec3_near(pose_at(shots[i], "g", 1).position, vec3(5, 3, 0), 1e-6);
        assert_ok(orb_component_tie(world, group_of(shots[i]), "members[0]", orb_node_null()));
        assert_ok(orb_component_tie(world, group_of(shots[i]), "members[1]", orb_node_null()));
        assert_vec3_near(pose_at(shots[i], "g", 2).position, vec3(1, 0, 2), 1e-6);
        orb_shot_destroy(shots[i]);
    }
}

RUN_TESTS(cmocka_unit_test(a_shot_resumes_bit_for_bit_from_any_frame),
          cmocka_unit_test(a_shot_resumes_after_any_node_is_destroyed),
          cmocka_unit_test(samples_of_version_1_open_and_play),
          cmocka_unit_test(a_type_of_the_users_loads_keys_saves_and_is_in_the_schema),
          cmocka_unit_test(a_bare_world_keeps_its_axes_its_held_point_and_its_fixed_steps),
          cmocka_unit_test(a_component_alone_drops_its_node_and_keeps_its_lag),
          cmocka_unit_test(a_tie_to_a_fixed_point_is_kept_beside_the_field_s_own_value_and_keys))
