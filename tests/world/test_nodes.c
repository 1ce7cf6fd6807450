#include "scene.h"

#include "support/allocator.h"

#include <stdio.h>

TEST(a_stale_handle_is_an_error_even_when_its_slot_is_reused) {
    orb_world *world = new_world();
    const orb_node parent = add_root(world);
    const orb_node child = add_node(world, parent, vec3(1, 0, 0));
    const orb_component rig = add_orbit(world, child, orb_target_nothing(), 0, 1);
    assert_ok(orb_node_destroy(world, parent));
    add_orbit(world, add_root(world), orb_target_nothing(), 0, 1);
    add_root(world);
    const orb_node bad[] = {parent, child, no_node, {77, 1}};
    for (size_t i = 0; i < ORB_COUNT(bad); ++i) {
        orb_pose pose;
        assert_int_equal(orb_node_get_pose(world, bad[i], &pose), ORB_ERROR_STALE_HANDLE);
        assert_int_equal(orb_node_destroy(world, bad[i]), ORB_ERROR_STALE_HANDLE);
    }
    assert_int_equal(orb_component_reset(world, rig), ORB_ERROR_STALE_HANDLE);
    assert_null(orb_component_rig(world, rig, "orbit-rig"));
    orb_world_destroy(world);
}

TEST(names_are_unique_and_can_be_used_again) {
    orb_world *world = new_world();
    orb_node_def def = orb_node_defaults();
    char name[16];
    def.name = name;
    orb_node node;
    for (int round = 0; round < 3; ++round) {
        for (int i = 0; i < 200; ++i) {
            snprintf(name, sizeof name, "n%d", i);
            const bool there = round > 0 && i % 2 == 0;
            assert_int_equal(orb_node_create(world, &def, &node), there ? ORB_ERROR_DUPLICATE : 0);
        }
        for (int i = 1; i < 200; i += 2) {
            snprintf(name, sizeof name, "n%d", i);
            assert_ok(orb_node_find(world, name, &node));
            assert_ok(orb_node_destroy(world, node));
            assert_int_equal(orb_node_find(world, name, &node), ORB_ERROR_NOT_FOUND);
        }
    }
    int count = 0;
    for (node = orb_node_next(world, no_node); node.index; node = orb_node_next(world, node)) {
        ++count;
    }
    assert_int_equal(count, 100);
    def.name = "any";
    assert_int_not_equal(orb_node_create(world, &def, &node), ORB_OK);
    orb_world_destroy(world);
}

TEST(a_pose_is_right_before_any_step_and_a_bad_transform_is_refused) {
    orb_world *world = new_world();
    const orb_node top = add_node(world, no_node, vec3(0, 10, 0));
    const orb_node middle = add_node(world, top, vec3(0, 0, 0));
    const orb_node leaf = add_node(world, middle, vec3(0, 0, 1));
    assert_vec3_near(position_of(world, leaf), vec3(0, 10, 1), 0);
    assert_ok(orb_world_step(world, 0));
    orb_transform turned = {{1, 0, 0}, {0, 3, 0, 3}, {2, 2, 2}};
    assert_ok(orb_node_set_transform(world, middle, &turned));
    assert_vec3_near(position_of(world, leaf), vec3(3, 10, 0), 1e-6);
    turned.scale.x = INFINITY;
    assert_int_equal(orb_node_set_transform(world, middle, &turned), ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_node_set_transform(world, middle, &(orb_transform){0}),
                     ORB_ERROR_DEGENERATE);
    assert_ok(orb_world_step(world, 0));
    assert_vec3_near(position_of(world, leaf), vec3(3, 10, 0), 1e-6);
    orb_world_destroy(world);
}

TEST(targets_and_parents_run_first_whatever_the_order_of_creation) {
    orb_world *world = new_world();
    const orb_node last = add_root(world);
    const orb_node child = add_node(world, no_node, vec3(0, 1, 0));
    const orb_node follower = add_root(world);
    const orb_node leader = add_node(world, no_node, vec3(10, 0, 0));
    add_follow(world, last, orb_target_node(child), vec3(0, 0, 1), 0);
    assert_ok(orb_node_set_parent(world, child, follower));
    add_follow(world, follower, orb_target_node(leader), vec3(1, 0, 0), 0);
    assert_ok(orb_world_step(world, 0));
    assert_vec3_near(position_of(world, last), vec3(11, 1, 1), 0);

    assert_int_equal(orb_node_set_parent(world, leader, last), ORB_ERROR_CYCLE);
    assert_int_equal(orb_node_set_parent(world, last, last), ORB_ERROR_CYCLE);
    assert_int_equal(
        orb_component_create(world, leader, "look-at", NULL, 0, orb_target_node(child), NULL),
        ORB_ERROR_CYCLE);
    const orb_component loose = add_follow(world, no_node, orb_target_nothing(), vec3(0, 0, 0), 0);
    assert_ok(orb_component_set_field_target(world, loose, "toward", 0, orb_target_node(last)));
    assert_int_equal(orb_component_attach(world, loose, leader), ORB_ERROR_CYCLE);
    assert_int_equal(info_of(world, loose).host.index, 0);
    orb_world_destroy(world);
}

TEST(a_chain_of_100000_parents_needs_no_stack) {
    enum { length = 100000 };
    orb_world *world = new_world();
    const orb_node leaf = add_node(world, no_node, vec3(1, 0, 0));
    orb_node root = leaf;
    for (int i = 1; i < length; ++i) {
        const orb_node parent = add_node(world, no_node, vec3(1, 0, 0));
        assert_ok(orb_node_set_parent(world, root, parent));
        root = parent;
    }
    assert_int_equal(orb_node_set_parent(world, root, leaf), ORB_ERROR_CYCLE);
    assert_ok(orb_node_set_enabled(world, root, false));
    assert_ok(orb_world_step(world, 0));
    assert_near(position_of(world, leaf).x, length, 0);
    assert_ok(orb_node_destroy(world, root));
    assert_int_equal(orb_node_next(world, no_node).index, 0);
    orb_world_destroy(world);
}

// Tries a call again if it ran out of memory, which it does once at most.
#define PERSIST(call)                                                                              \
    do {                                                                                           \
        const orb_status first = (call);                                                           \
        assert_ok(first == ORB_ERROR_OUT_OF_MEMORY ? (call) : first);                              \
    } while (0)

static orb_pose build_and_run(memory_count *count) {
    orb_world_def def = orb_world_defaults();
    def.allocator = counting_allocator(count);
    orb_world *world = NULL;
    PERSIST(orb_world_create(&def, &world));
    const orb_target origin = orb_target_point(vec3(0, 0, 0));
    orb_orbit_def orbit = orb_orbit_defaults();
    orb_node node = no_node;
    for (int i = 0; i < 10; ++i) {
        const char name[] = {(char)('a' + i), 0};
        const orb_node_def node_def = {name, no_node, orb_transform_identity(), true,
                                       ORB_AUTHORITY_CONSTRAINT};
        const orb_rule rule = orb_rule_defaults();
        orb_component rig;
        orbit.yaw = i;
        PERSIST(orb_node_create(world, &node_def, &node));
        PERSIST(orb_component_create(world, node, "camera", NULL, 0, origin, NULL));
        PERSIST(orb_component_create(world, node, "orbit-rig", NULL, 0, origin, &rig));
        PERSIST(orb_component_retune(world, rig, &orbit, sizeof orbit));
        PERSIST(orb_world_set_rule(world, no_node, node, &rule));
        const size_t calls = count->calls;
        assert_ok(orb_world_step(world, 0.1F));
        assert_ok(orb_world_advance(world, 0.1F, NULL, NULL));
        assert_int_equal(count->calls, calls);
    }
    const orb_pose pose = output_after(world, 0.1F).view.pose;
    orb_world_destroy(world);
    assert_int_equal(count->bytes, 0);
    return pose;
}

TEST(steps_allocate_nothing_and_a_failed_allocation_loses_nothing) {
    memory_count clean = {0};
    const orb_pose expected = build_and_run(&clean);
    assert_at_least(clean.calls, 40);
    for (size_t call = 1; call <= clean.calls; ++call) {
        memory_count failing = {.fail_at = call};
        const orb_pose pose = build_and_run(&failing);
        assert_same_bits(pose, expected);
    }
}

RUN_TESTS(cmocka_unit_test(a_stale_handle_is_an_error_even_when_its_slot_is_reused),
          cmocka_unit_test(names_are_unique_and_can_be_used_again),
          cmocka_unit_test(a_pose_is_right_before_any_step_and_a_bad_transform_is_refused),
          cmocka_unit_test(targets_and_parents_run_first_whatever_the_order_of_creation),
          cmocka_unit_test(a_chain_of_100000_parents_needs_no_stack),
          cmocka_unit_test(steps_allocate_nothing_and_a_failed_allocation_loses_nothing))
