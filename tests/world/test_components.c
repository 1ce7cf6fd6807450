#include "scene.h"

#include "reflect/field.h"

static const float frame = 1.0F / 60;

TEST(a_rig_reaches_its_node_through_the_parents_inverse) {
    orb_world *world = new_world();
    const orb_node parent = add_root(world);
    const orb_node node = add_node(world, parent, vec3(0, 0, 0));
    const orb_component rig = add_orbit(world, node, orb_target_point(vec3(0, 0, 0)), 0, 5);
    add_component(world, node, "look-at", NULL, 0, orb_target_point(vec3(0, 0, 0)));
    orb_transform above = {.rotation = orb_rotation_from_angles(degrees(90), 0, 0, NULL),
                           .scale = {2, 2, 2}};
    assert_ok(orb_node_set_transform(world, parent, &above));
    assert_ok(orb_world_step(world, frame));
    orb_node_def def;
    orb_pose pose;
    assert_ok(orb_node_get_def(world, node, &def));
    assert_ok(orb_node_get_pose(world, node, &pose));
    assert_vec3_near(def.transform.position, vec3(-2.5, 0, 0), 1e-6);
    assert_rotation_near(pose.rotation, orb_quat_identity(), 1e-6);

    above.scale = vec3(0, 1, 1);
    assert_ok(orb_node_set_transform(world, parent, &above));
    const orb_transform before = def.transform;
    for (uint32_t step = 1; step <= 3; ++step) {
        assert_ok(orb_world_step(world, frame));
        assert_int_equal(info_of(world, rig).skipped_steps, step);
    }
    assert_ok(orb_node_get_def(world, node, &def));
    assert_same_bits(def.transform, before);
    orb_world_destroy(world);
}

TEST(a_held_pointer_is_read_each_step_and_nan_is_one_skip) {
    orb_world *world = new_world();
    const orb_node node = add_root(world);
    orb_vec3 target = {1, 0, 0};
    const orb_component rig = add_orbit(world, node, orb_target_pointer(&target), 0, 4);
    add_camera(world, node, 0);
    output_after(world, frame);
    target.x = NAN;
    const orb_view held = output_after(world, frame).view;
    assert_vec3_near(held.pose.position, vec3(1, 0, 4), 0);
    assert_vec3_near(held.pivot.point, vec3(1, 0, 0), 0);
    target.x = 2;
    assert_vec3_near(output_after(world, frame).view.pose.position, vec3(2, 0, 4), 0);
    assert_int_equal(info_of(world, rig).skipped_steps, 1);
    orb_world_destroy(world);
}

TEST(a_rig_whose_target_is_destroyed_is_idle) {
    orb_world *world = new_world();
    const orb_node target = add_node(world, no_node, vec3(1, 0, 0));
    const orb_node node = add_root(world);
    const orb_component rig = add_orbit(world, node, orb_target_node(target), 0, 4);
    assert_ok(orb_world_step(world, frame));
    assert_ok(orb_node_destroy(world, target));
    add_node(world, no_node, vec3(50, 0, 0));
    assert_ok(orb_world_step(world, frame));
    assert_vec3_near(position_of(world, node), vec3(1, 0, 4), 0);
    assert_ok(orb_node_set_authority(world, node, ORB_AUTHORITY_PHYSICS));
    assert_ok(orb_world_step(world, frame));
    orb_component conflict;
    assert_false(orb_world_next_conflict(world, &conflict));
    assert_int_equal(info_of(world, rig).skipped_steps, 0);
    orb_world_destroy(world);
}

TEST(another_owner_keeps_its_node_and_the_conflict_is_reported_once) {
    orb_world *world = new_world();
    orb_node node;
    assert_ok(orb_node_create(world, NULL, &node));
    assert_ok(orb_node_set_authority(world, node, ORB_AUTHORITY_MANUAL));
    const orb_component rig = add_orbit(world, node, orb_target_point(vec3(0, 0, 0)), 0, 4);
    orb_component conflict;
    for (int step = 0; step < 3; ++step) {
        assert_ok(orb_world_step(world, frame));
        assert_int_equal(orb_world_next_conflict(world, &conflict), step == 0);
    }
    assert_same_bits(conflict, rig);
    assert_vec3_near(position_of(world, node), vec3(0, 0, 0), 0);
    assert_int_equal(info_of(world, rig).skipped_steps, 0);
    assert_ok(orb_node_set_authority(world, node, ORB_AUTHORITY_CONSTRAINT));
    assert_ok(orb_world_step(world, frame));
    assert_vec3_near(position_of(world, node), vec3(0, 0, 4), 0);
    orb_world_destroy(world);
}

TEST(a_node_holds_one_of_each_type_and_components_can_move) {
    orb_world *world = new_world();
    const orb_node first = add_root(world);
    const orb_node second = add_root(world);
    const orb_target origin = orb_target_point(vec3(0, 0, 0));
    const orb_component rig = add_orbit(world, first, origin, 0, 4);
    assert_int_equal(orb_component_create(world, first, "OrbitRig", NULL, 0, origin, NULL),
                     ORB_ERROR_DUPLICATE);
    assert_int_equal(orb_component_create(world, first, "crane", NULL, 0, origin, NULL),
                     ORB_ERROR_NOT_FOUND);
    assert_ok(orb_component_attach(world, rig, no_node));
    assert_int_equal(info_of(world, rig).host.index, 0);
    assert_ok(orb_component_attach(world, rig, second));
    assert_ok(orb_orbit_dolly(orb_component_rig(world, rig, "orbit-rig"), 1));
    assert_null(orb_component_rig(world, rig, "look-at"));
    assert_ok(orb_world_step(world, frame));
    assert_vec3_near(position_of(world, first), vec3(0, 0, 0), 0);
    assert_vec3_near(position_of(world, second), vec3(0, 0, 5), 0);

    orb_orbit_def def;
    assert_int_equal(orb_component_get_def(world, rig, &def, 4), ORB_ERROR_WRONG_TYPE);
    assert_ok(orb_component_get_def(world, rig, &def, sizeof def));
    def.max_distance = 2;
    assert_int_equal(orb_component_set(world, rig, &def, sizeof def), ORB_ERROR_FIXED_FIELD);
    assert_ok(orb_component_retune(world, rig, &def, sizeof def));
    assert_ok(orb_world_step(world, frame));
    assert_vec3_near(position_of(world, second), vec3(0, 0, 2), 0);
    orb_world_destroy(world);
}

TEST(a_teleport_takes_followers_along_with_their_lag) {
    orb_world *world = new_world();
    const orb_node vehicle = add_root(world);
    const orb_node driver = add_node(world, vehicle, vec3(0, 1, 0));
    const orb_node drone = add_root(world);
    const orb_node camera = add_root(world);
    add_follow(world, drone, orb_target_node(driver), vec3(0, 0, 3), 0.2F);
    add_follow(world, camera, orb_target_node(drone), vec3(0, 0, 3), 0.2F);
    add_camera(world, camera, 0);
    assert_ok(orb_world_step(world, 0));
    assert_ok(orb_node_set_position(world, vehicle, vec3(1, 0, 0)));
    const orb_vec3 before = output_after(world, frame).view.pose.position;
    assert_false(orb_world_at_rest(world));
    orb_transform far_away = orb_transform_identity();
    far_away.position.x = 101;
    assert_ok(orb_node_teleport(world, vehicle, &far_away));
    const orb_channel_output output = output_after(world, 0);
    assert_vec3_near(output.view.pose.position, vec3_add(before, vec3(100, 0, 0)), 1e-4);
    assert_int_equal(output.events, ORB_EVENT_CUT);
    for (int i = 0; i < 600; ++i) {
        assert_int_equal(output_after(world, frame).events, 0);
    }
    assert_true(orb_world_at_rest(world));
    orb_world_destroy(world);
}

// A user's type with a list of targets: it sits at their sum, on top of whatever placed the node.
typedef struct sum_def {
    const orb_vec3 *points;
    uint32_t point_count;
} sum_def;

static const orb_table *sum_table(void) {
    static const orb_field fields[] = {{ORB_MEMBER(sum_def, points, VEC3),
                                        .flags = ORB_FLAG_LIST | ORB_FLAG_TARGET | ORB_FLAG_LIVE,
                                        .count_offset = offsetof(sum_def, point_count)}};
    static const orb_table table = {ORB_TABLE("sum", sum_def, fields)};
    return &table;
}

static bool apply_sum(void *rig, const orb_step *step, orb_step_result *result) {
    const sum_def *def = rig;
    for (uint32_t i = 0; i < def->point_count; ++i) {
        const orb_step_target *target = &step->extra_targets[i];
        const bool is_set = target->presence != ORB_PRESENCE_UNSET;
        result->pose.position =
            vec3_add(result->pose.position, is_set ? target->pose.position : def->points[i]);
    }
    return true;
}

static const orb_component_type sum_type = {
    .name = "sum", .stage = ORB_STAGE_CORRECT, .settings = sum_table, .apply = apply_sum};

TEST(a_users_type_registers_once_and_its_lists_are_copied) {
    orb_world *world = new_world();
    assert_ok(orb_world_register_type(world, &sum_type));
    assert_ok(orb_world_register_type(world, &sum_type));
    orb_component_type other = sum_type;
    assert_int_equal(orb_world_register_type(world, &other), ORB_ERROR_DUPLICATE);
    other.settings = NULL;
    assert_int_equal(orb_world_register_type(world, &other), ORB_ERROR_WRONG_TYPE);

    const orb_node node = add_root(world);
    orb_vec3 points[] = {{1, 0, 0}, {0, 2, 0}, {0, 0, 3}};
    sum_def def = {points, 2};
    const orb_component sum =
        add_component(world, node, "sum", &def, sizeof def, orb_target_nothing());
    points[0].x = 10;
    const orb_target other_node = orb_target_node(add_node(world, no_node, vec3(0, 7, 0)));
    assert_ok(orb_component_set_field_target(world, sum, "points", 1, other_node));
    assert_int_equal(orb_component_set_field_target(world, sum, "points", 2, other_node),
                     ORB_ERROR_NOT_FOUND);
    // A correction is never fed back, so a second step gives the same.
    for (int i = 0; i < 2; ++i) {
        assert_ok(orb_world_step(world, frame));
        assert_vec3_near(position_of(world, node), vec3(1, 7, 0), 0);
    }
    def.point_count = 3;
    assert_int_equal(orb_component_set(world, sum, &def, sizeof def), ORB_ERROR_FIXED_FIELD);
    assert_ok(orb_component_retune(world, sum, &def, sizeof def));
    assert_ok(orb_world_step(world, frame));
    assert_vec3_near(position_of(world, node), vec3(10, 7, 3), 0);
    orb_world_destroy(world);
}

TEST(an_output_nodes_components_work_on_whichever_camera_is_live) {
    orb_world *world = new_world();
    assert_ok(orb_world_register_type(world, &sum_type));
    add_camera(world, add_node(world, no_node, vec3(5, 0, 0)), 0);
    const orb_node screen = add_root(world);
    const sum_def def = {(orb_vec3[]){{0, 1, 0}}, 1};
    add_component(world, screen, "output", NULL, 0, orb_target_nothing());
    add_component(world, screen, "sum", &def, sizeof def, orb_target_nothing());
    output_after(world, frame);
    assert_vec3_near(output_after(world, frame).view.pose.position, vec3(5, 1, 0), 0);
    assert_int_equal(
        orb_component_create(world, add_root(world), "output", NULL, 0, orb_target_nothing(), NULL),
        ORB_ERROR_DUPLICATE);
    assert_ok(orb_node_destroy(world, screen));
    assert_vec3_near(output_after(world, frame).view.pose.position, vec3(5, 0, 0), 0);
    orb_world_destroy(world);
}

RUN_TESTS(cmocka_unit_test(a_rig_reaches_its_node_through_the_parents_inverse),
          cmocka_unit_test(a_held_pointer_is_read_each_step_and_nan_is_one_skip),
          cmocka_unit_test(a_rig_whose_target_is_destroyed_is_idle),
          cmocka_unit_test(another_owner_keeps_its_node_and_the_conflict_is_reported_once),
          cmocka_unit_test(a_node_holds_one_of_each_type_and_components_can_move),
          cmocka_unit_test(a_teleport_takes_followers_along_with_their_lag),
          cmocka_unit_test(a_users_type_registers_once_and_its_lists_are_copied),
          cmocka_unit_test(an_output_nodes_components_work_on_whichever_camera_is_live))
