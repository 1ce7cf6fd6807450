// Components by name and number.
#include "scene.h"
#include "support/allocator.h"

static double field_of(const orb_world *world, orb_component component, const char *path) {
    double number = NAN;
    assert_ok(orb_component_get_field(world, component, path, &number, 1));
    return number;
}

static orb_status set_number(orb_world *world, orb_component component, const char *path,
                             double number) {
    return orb_component_set_field(world, component, path, &number, 1);
}

static void assert_fault(const orb_world *world, const char *field, const char *cause) {
    assert_string_equal(orb_world_fault(world).field, field);
    assert_string_equal(orb_world_fault(world).cause, cause);
}

static orb_component add_rings(orb_world *world, orb_node host) {
    orb_dynamic_orbit_def def = orb_dynamic_orbit_defaults();
    memcpy(def.rings, (orb_ring[]){{1, 2}, {3, 4}, {5, 3}}, sizeof def.rings);
    def.ring_count = 3;
    return add_component(world, host, "dynamic-orbit", &def, sizeof def,
                         orb_target_point(vec3(0, 0, 0)));
}

static orb_component add_pair(orb_world *world, orb_node host) {
    const orb_group_member members[] = {{{0, 0, 0}, 1, 0}, {{4, 0, 0}, 1, 0}};
    const orb_group_def def = {members, 2};
    return add_component(world, host, "group", &def, sizeof def, orb_target_nothing());
}

TEST(setting_one_field_keeps_the_players_yaw) {
    orb_world *world = new_world();
    const orb_node node = add_root(world);
    const orb_component orbit = add_orbit(world, node, orb_target_point(vec3(0, 0, 0)), 0, 5);
    assert_ok(orb_component_turn(world, orbit, ORB_PI / 2, 0));
    assert_ok(set_number(world, orbit, "distance", 2));
    assert_ok(orb_component_dolly(world, orbit, 1));
    assert_ok(orb_world_step(world, 0));
    assert_vec3_near(position_of(world, node), vec3(3, 0, 0), 1e-6);
    assert_near(field_of(world, orbit, "Distance"), 3, 0);
    orb_world_destroy(world);
}

TEST(a_steered_field_moves_steadily_whatever_else_is_set) {
    const double offset[] = {1, 0, 0};
    for (int jumps = 0; jumps < 2; ++jumps) {
        orb_world *world = new_world();
        const orb_node node = add_root(world);
        const orb_component follow =
            add_follow(world, node, orb_target_point(vec3(0, 0, 0)), vec3(0, 0, 0), 2);
        assert_ok(orb_world_step(world, 0));
        assert_ok((jumps ? orb_component_set_field
                         : orb_component_steer_field)(world, follow, "offset", offset, 3));
        assert_ok(set_number(world, follow, "halflife", 1));
        assert_ok(orb_world_step(world, 1));
        assert_near(position_of(world, node).x, jumps ? 0.5 : 1 - 0.5 / log(2), 1e-6);
        orb_world_destroy(world);
    }
}

TEST(a_refusal_names_the_field_and_changes_nothing) {
    static const struct {
        const char *path;
        double number;
        size_t count;
        orb_status status;
        const char *cause;
    } cases[] = {
        {"distanse", 1, 1, ORB_ERROR_NOT_FOUND, "names no field"},
        {"", 1, 1, ORB_ERROR_NOT_FOUND, "names no field"},
        {"yaw.x", 1, 1, ORB_ERROR_NOT_FOUND, "names no field"},
        {"yaw[0]", 1, 1, ORB_ERROR_NOT_FOUND, "names no field"},
        {"rings[].height", 1, 1, ORB_ERROR_NOT_FOUND, "names no field"},
        {"rings[-1].height", 1, 1, ORB_ERROR_NOT_FOUND, "names no field"},
        {"rings[1]height", 1, 1, ORB_ERROR_NOT_FOUND, "names no field"},
        {"rings.height", 1, 1, ORB_ERROR_NOT_FOUND, "names no field"},
        {"rings[3].height", 1, 1, ORB_ERROR_NOT_FOUND, "is past the end of its list"},
        {"rings[18446744073709551617].height", 1, 1, ORB_ERROR_NOT_FOUND,
         "is past the end of its list"},
        {"rings", 1, 1, ORB_ERROR_NOT_FOUND, "is a list; name an item, as in [0]"},
        {"rings[1]", 1, 0, ORB_ERROR_NOT_FOUND, "has fields of its own; name one of them"},
        {"distance", 1, 3, ORB_ERROR_WRONG_TYPE, "is one number"},
        {"distance", NAN, 1, ORB_ERROR_NOT_FINITE, "must be a finite number"},
        {"distance", 1e39, 1, ORB_ERROR_OUT_OF_RANGE, "is too large"},
        {"distance", 0, 1, ORB_ERROR_OUT_OF_RANGE, "must be above 0"},
        {"recenter", 2, 1, ORB_ERROR_OUT_OF_RANGE, "must be 0 or 1"},
        {"shape", 1.5, 1, ORB_ERROR_OUT_OF_RANGE, "must be a whole number"},
        {"shape", 7, 1, ORB_ERROR_OUT_OF_RANGE, "is not one of its choices"},
        {"shape", 1e10, 1, ORB_ERROR_OUT_OF_RANGE, "is too large"},
        {"min_pitch", 0, 1, ORB_ERROR_FIXED_FIELD, "may change only by retuning"},
        {"rings[1].height", 0, 1, ORB_ERROR_FIXED_FIELD, "may change only by retuning"},
        {"axes.up", 1, 3, ORB_ERROR_FIXED_FIELD, "belongs to the world"},
    };
    orb_world *world = new_world();
    assert_fault(world, "", "");
    const orb_component rig = add_rings(world, add_root(world));
    assert_ok(orb_world_step(world, 0));
    orb_dynamic_orbit before;
    memcpy(&before, orb_component_rig(world, rig, "dynamic-orbit"), sizeof before);
    for (size_t i = 0; i < ORB_COUNT(cases); ++i) {
        const double numbers[] = {cases[i].number, 0, 0};
        assert_int_equal(
            orb_component_set_field(world, rig, cases[i].path, numbers, cases[i].count),
            cases[i].status);
        assert_fault(world, cases[i].path, cases[i].cause);
        assert_true(orb_world_at_rest(world));
    }
    assert_memory_equal(&before, orb_component_rig(world, rig, "dynamic-orbit"), sizeof before);
    assert_int_equal(set_number(world, (orb_component){0}, "yaw", 0), ORB_ERROR_STALE_HANDLE);
    assert_fault(world, "", orb_status_text(ORB_ERROR_STALE_HANDLE));
    orb_world_destroy(world);
}

TEST(a_rule_that_joins_two_fields_is_named_too) {
    orb_world *world = new_world();
    const orb_component follow =
        add_follow(world, add_root(world), orb_target_nothing(), vec3(0, 0, 0), 1);
    assert_int_equal(set_number(world, follow, "spring.frequency", 2), ORB_ERROR_OUT_OF_RANGE);
    assert_fault(world, "halflife", "must be 0 when there is a spring");
    assert_near(field_of(world, follow, "spring.frequency"), 0, 0);
    assert_int_not_equal(
        orb_component_create(world, no_node, "track-rig", NULL, 0, orb_target_nothing(), NULL),
        ORB_OK);
    assert_fault(world, "points", "must have two that differ");
    orb_world_destroy(world);
}

TEST(retuning_reaches_fixed_fields_and_a_refusal_restores_a_list) {
    orb_world *world = new_world();
    const orb_component rings = add_rings(world, add_root(world));
    assert_ok(orb_component_retune_field(world, rings, "rings[1].height", &(double){2.5}, 1));
    assert_near(field_of(world, rings, "rings[1].height"), 2.5, 0);

    const orb_vec3 points[] = {{0, 0, 0}, {1, 0, 0}};
    const orb_track_def def = {points, 2};
    const orb_component track =
        add_component(world, no_node, "track-rig", &def, sizeof def, orb_target_nothing());
    double point[3] = {0};
    assert_int_equal(orb_component_retune_field(world, track, "points[1]", point, 3),
                     ORB_ERROR_DEGENERATE);
    assert_ok(orb_component_get_field(world, track, "points[1]", point, 3));
    assert_near(point[0], 1, 0);
    uint32_t length = 0;
    assert_ok(orb_component_get_length(world, track, "points", &length));
    assert_int_equal(length, 2);
    assert_int_equal(orb_component_get_length(world, track, "closed", &length),
                     ORB_ERROR_WRONG_TYPE);
    orb_world_destroy(world);
}

TEST(a_member_is_weighted_tied_and_untied_by_its_path) {
    orb_world *world = new_world();
    const orb_node centre = add_root(world);
    const orb_node far = add_node(world, no_node, vec3(8, 0, 0));
    const orb_component group = add_pair(world, centre);
    assert_ok(set_number(world, group, "members[1].weight", 3));
    assert_ok(orb_component_tie(world, group, "members[1]", far));
    orb_target tie;
    assert_ok(orb_component_get_tie(world, group, "members[1]", &tie));
    assert_true(tie.kind == ORB_TARGET_NODE && orb_node_equal(tie.node, far));
    assert_ok(orb_component_get_tie(world, group, "target", &tie));
    assert_int_equal(tie.kind, ORB_TARGET_NOTHING);
    assert_int_equal(orb_component_get_tie(world, group, "members[1].weight", &tie),
                     ORB_ERROR_NOT_FOUND);
    assert_ok(orb_world_step(world, 0));
    assert_near(position_of(world, centre).x, 6, 0);
    assert_ok(orb_component_tie(world, group, "members[1].target", no_node));
    assert_ok(orb_world_step(world, 0));
    assert_near(position_of(world, centre).x, 3, 0);
    assert_int_equal(orb_component_tie(world, group, "members[1].weight", far),
                     ORB_ERROR_NOT_FOUND);
    assert_fault(world, "members[1].weight", "cannot follow a node");
    assert_int_equal(orb_component_tie(world, group, "target", centre), ORB_ERROR_CYCLE);
    orb_world_destroy(world);
}

TEST(input_reaches_just_the_types_that_take_it) {
    orb_world *world = new_world();
    const orb_node node = add_root(world);
    const orb_component shake = add_component(world, node, "shake", NULL, 0, orb_target_nothing());
    const orb_component look =
        add_component(world, node, "pan-tilt", NULL, 0, orb_target_nothing());
    assert_ok(set_number(world, shake, "trauma", 0));
    assert_ok(orb_world_step(world, 0));
    assert_ok(orb_component_turn(world, look, 0, 0));
    assert_true(orb_world_at_rest(world));
    assert_ok(orb_component_turn(world, look, 0.25F, 0));
    assert_false(orb_world_at_rest(world));
    assert_near(field_of(world, look, "yaw"), 0.25, 0);
    assert_int_equal(orb_component_turn(world, look, NAN, 0), ORB_ERROR_NOT_FINITE);
    assert_fault(world, "turn", "must be by a finite amount");
    assert_int_equal(orb_component_dolly(world, look, 1), ORB_ERROR_WRONG_TYPE);
    assert_int_equal(orb_component_turn(world, shake, 1, 0), ORB_ERROR_WRONG_TYPE);

    orb_impulse impulse = orb_impulse_defaults();
    assert_int_equal(orb_component_add_impulse(world, look, &impulse), ORB_ERROR_WRONG_TYPE);
    assert_ok(orb_component_add_impulse(world, shake, &impulse));
    assert_ok(orb_world_step(world, 0.1F));
    assert_at_least(orb_vec3_length(position_of(world, node)), 1e-3);
    impulse.duration = 0;
    assert_int_equal(orb_component_add_impulse(world, shake, &impulse), ORB_ERROR_OUT_OF_RANGE);
    assert_fault(world, "duration", "must be above 0");
    orb_world_destroy(world);
}

TEST(components_are_listed_in_the_order_that_they_run) {
    orb_world *world = new_world();
    const orb_node subject = add_root(world);
    const orb_node camera = add_orbit_camera(world, subject, 0, 0);
    const char *const names[] = {"camera", "orbit-rig", "look-at"};
    orb_component component = {0};
    for (size_t i = 0; i < ORB_COUNT(names); ++i) {
        assert_int_equal(orb_component_next(world, subject, component).index, 0);
        component = orb_component_next(world, camera, component);
        assert_string_equal(orb_type_name(orb_component_get_type(world, component)), names[i]);
    }
    assert_int_equal(orb_component_next(world, camera, component).index, 0);
    orb_world_destroy(world);
}

TEST(no_type_can_take_the_name_of_a_built_in_one) {
    for (size_t i = 0; orb_builtin_type_at(i); ++i) {
        orb_world *world = new_world();
        assert_ptr_equal(orb_world_type_at(world, i), orb_builtin_type_at(i));
        const orb_component_type own = {.name = orb_builtin_type_at(i)->name,
                                        .settings = orb_spring_table};
        assert_int_equal(orb_world_register_type(world, &own), ORB_ERROR_DUPLICATE);
        assert_ptr_equal(orb_world_find_type(world, own.name), orb_builtin_type_at(i));
        orb_world_destroy(world);
    }
}

TEST(a_camera_that_finds_no_memory_leaves_no_channel) {
    for (size_t failure = 1;; ++failure) {
        memory_count count = {0};
        orb_world_def def = orb_world_defaults();
        def.allocator = counting_allocator(&count);
        orb_world *world = NULL;
        assert_ok(orb_world_create(&def, &world));
        const orb_node node = add_root(world);
        assert_ok(orb_world_step(world, 0));
        count.fail_at = count.calls + failure;
        const orb_status status =
            orb_component_create(world, node, "camera", NULL, 0, orb_target_nothing(), NULL);
        assert_int_equal(orb_world_cut(world, 0), status == ORB_OK ? ORB_OK : ORB_ERROR_NOT_FOUND);
        assert_int_equal(orb_world_at_rest(world), status != ORB_OK);
        orb_world_destroy(world);
        assert_int_equal(count.bytes, 0);
        if (status == ORB_OK) {
            return;
        }
    }
}

RUN_TESTS(cmocka_unit_test(setting_one_field_keeps_the_players_yaw),
          cmocka_unit_test(a_steered_field_moves_steadily_whatever_else_is_set),
          cmocka_unit_test(a_refusal_names_the_field_and_changes_nothing),
          cmocka_unit_test(a_rule_that_joins_two_fields_is_named_too),
          cmocka_unit_test(retuning_reaches_fixed_fields_and_a_refusal_restores_a_list),
          cmocka_unit_test(a_member_is_weighted_tied_and_untied_by_its_path),
          cmocka_unit_test(input_reaches_just_the_types_that_take_it),
          cmocka_unit_test(components_are_listed_in_the_order_that_they_run),
          cmocka_unit_test(no_type_can_take_the_name_of_a_built_in_one),
          cmocka_unit_test(a_camera_that_finds_no_memory_leaves_no_channel))
