// What a world refuses: stale handles, bad values, unsound types, and results that it cannot use.
#include "scene.h"

#define assert_stale(call) assert_int_equal((call), ORB_ERROR_STALE_HANDLE)
#define assert_out_of_range(call) assert_int_equal((call), ORB_ERROR_OUT_OF_RANGE)
#define assert_not_finite(call) assert_int_equal((call), ORB_ERROR_NOT_FINITE)
#define assert_not_found(call) assert_int_equal((call), ORB_ERROR_NOT_FOUND)

TEST(every_call_refuses_what_was_destroyed_though_its_slot_is_used_again) {
    orb_world *world = new_world();
    const orb_node gone = add_root(world);
    const orb_component lost = add_camera(world, gone, 0);
    assert_ok(orb_node_destroy(world, gone));
    const orb_node node = add_root(world);
    const orb_component camera = add_camera(world, node, 0);
    orb_node_def child = orb_node_defaults();
    child.parent = gone;
    orb_camera_def def = orb_camera_defaults();
    orb_pose pose;

    assert_false(orb_node_equal(gone, node));
    assert_false(orb_node_equal(no_node, node));
    assert_string_equal(orb_node_name(world, gone), "");
    assert_stale(orb_node_create(world, &child, &(orb_node){0}));
    assert_stale(orb_node_destroy(world, gone));
    assert_stale(orb_node_get_def(world, gone, &child));
    assert_stale(orb_node_set_parent(world, gone, node));
    assert_stale(orb_node_set_parent(world, node, gone));
    assert_stale(orb_node_set_parent(world, node, (orb_node){0, 1}));
    assert_stale(orb_node_set_enabled(world, gone, true));
    assert_stale(orb_node_set_authority(world, gone, ORB_AUTHORITY_MANUAL));
    assert_stale(orb_node_set_transform(world, gone, &child.transform));
    assert_stale(orb_node_set_position(world, gone, vec3(0, 0, 0)));
    assert_stale(orb_node_teleport(world, gone, &child.transform));
    assert_stale(orb_node_get_pose(world, gone, &pose));
    assert_stale(orb_node_get_drawn_pose(world, gone, &pose));
    assert_stale(orb_component_create(world, gone, "shake", NULL, 0, orb_target_nothing(), NULL));
    assert_stale(orb_component_get_def(world, lost, &def, sizeof def));
    assert_stale(orb_component_set(world, lost, &def, sizeof def));
    assert_stale(orb_component_steer(world, lost, &def, sizeof def));
    assert_stale(orb_component_retune(world, lost, &def, sizeof def));
    assert_stale(orb_component_destroy(world, lost));
    assert_stale(orb_component_attach(world, lost, node));
    assert_stale(orb_component_attach(world, camera, gone));
    assert_stale(orb_component_find(world, gone, "camera", &(orb_component){0}));
    assert_stale(orb_component_get_info(world, lost, &(orb_component_info){0}));
    assert_stale(orb_component_set_target(world, lost, orb_target_nothing()));
    assert_stale(orb_component_set_target(world, camera, orb_target_node(gone)));
    assert_stale(orb_component_set_field_target(world, lost, "toward", 0, orb_target_nothing()));
    assert_stale(orb_component_reset(world, lost));
    assert_null(orb_component_rig(world, lost, "camera"));
    assert_stale(orb_world_set_rule(world, gone, node, NULL));
    assert_stale(orb_world_set_rule(world, node, gone, NULL));
    assert_stale(orb_world_remove_rule(world, gone, node));
    assert_stale(orb_world_set_influence(world, gone, 1, 1));
    assert_stale(orb_world_order(world, 0, gone, NULL));
    assert_stale(orb_world_travel(world, gone, NULL));
    assert_true(orb_node_equal(output_after(world, 0).live, node));
    orb_world_destroy(world);
}

TEST(bad_values_are_refused_and_change_nothing) {
    orb_world *world = new_world();
    const orb_node node = add_node(world, no_node, vec3(1, 2, 3));
    const orb_node prop = add_root(world);
    add_camera(world, node, 0);
    const orb_component follow = add_follow(world, prop, orb_target_nothing(), vec3(0, 0, 0), 0);
    for (int part = 0; part < 3; ++part) {
        orb_node_def def = orb_node_defaults();
        orb_transform *bad = &def.transform;
        *(float *[]){&bad->position.y, &bad->rotation.w, &bad->scale.z}[part] = NAN;
        assert_not_finite(orb_node_set_transform(world, node, bad));
        assert_not_finite(orb_node_teleport(world, node, bad));
        assert_not_finite(orb_node_create(world, &def, &(orb_node){0}));
    }
    orb_follow_def def = orb_follow_defaults();
    assert_out_of_range(orb_node_set_authority(world, node, (orb_authority)99));
    assert_out_of_range(orb_component_set_target(world, follow, orb_target_pointer(NULL)));
    assert_out_of_range(orb_component_set_target(world, follow, (orb_target){(orb_target_kind)99}));
    assert_not_found(orb_component_set_field_target(world, follow, "no", 0, orb_target_nothing()));
    assert_int_equal(orb_component_get_def(world, follow, &def, 1), ORB_ERROR_WRONG_TYPE);
    assert_int_equal(orb_component_set(world, follow, &def, 1), ORB_ERROR_WRONG_TYPE);
    assert_int_equal(orb_component_retune(world, follow, &def, 1), ORB_ERROR_WRONG_TYPE);
    assert_not_found(orb_world_set_influence(world, prop, 1, 1));
    assert_not_found(orb_world_order(world, 1, no_node, NULL));
    assert_out_of_range(orb_world_cut(world, ORB_MAX_CHANNELS));
    assert_out_of_range(orb_world_step(world, -1));
    assert_vec3_near(output_after(world, 0).view.pose.position, vec3(1, 2, 3), 0);
    orb_world_destroy(world);

    orb_world_def skewed = orb_world_defaults();
    skewed.axes.up = skewed.axes.right;
    assert_int_not_equal(orb_world_create(&skewed, &world), ORB_OK);
}

TEST(children_leave_their_parent_in_any_order) {
    for (int first = 0; first < 3; ++first) {
        orb_world *world = new_world();
        const orb_node parent = add_node(world, no_node, vec3(1, 0, 0));
        orb_node children[3];
        for (int i = 0; i < 3; ++i) {
            children[i] = add_node(world, parent, vec3(0, i, 0));
        }
        assert_ok(orb_node_set_parent(world, children[first], no_node));
        assert_ok(orb_node_set_enabled(world, parent, false));
        assert_ok(orb_node_destroy(world, parent));
        assert_vec3_near(position_of(world, children[first]), vec3(0, first, 0), 0);
        assert_stale(orb_node_destroy(world, children[(first + 1) % 3]));
        assert_stale(orb_node_destroy(world, children[(first + 2) % 3]));
        orb_world_destroy(world);
    }
}

// A type whose one row each test fills in. It has room for 16 bytes.
static orb_field row;

static const orb_table *one_row(void) {
    static const orb_table table = {"one row", 16, &row, 1};
    return &table;
}

static const orb_table *no_table(void) { return NULL; }

static const orb_table *rows_missing(void) {
    static const orb_table table = {"rows missing", 16, NULL, 1};
    return &table;
}

static const orb_table *too_large(void) {
    static const orb_table table = {"too large", 64};
    return &table;
}

static orb_status init_nothing(void *rig, const void *def) {
    (void)rig;
    (void)def;
    return ORB_OK;
}

static void get_nothing(const void *rig, void *def) {
    (void)rig;
    (void)def;
}

static orb_status status_of_registering(orb_component_type type) {
    orb_world *world = new_world();
    const orb_status status = orb_world_register_type(world, &type);
    assert_int_equal(orb_world_find_type(world, "mine") != NULL, status == ORB_OK);
    orb_world_destroy(world);
    return status;
}

TEST(a_type_with_an_unsound_row_is_refused) {
    const orb_component_type type = {"mine", .settings = one_row};
    const orb_field rows[] = {
        {NULL},
        {"type"},
        {"target"},
        {"a", .offset = 13},
        {"a", .minimum = 2, .maximum = 1},
        {"a", (orb_field_type)99},
        {"a", ORB_FIELD_ENUM},
        {"a", .flags = ORB_FLAG_TARGET},
        {"a", ORB_FIELD_STRUCT},
        {"a", ORB_FIELD_STRUCT, .table = one_row}, // holds itself
        {"a", .flags = ORB_FLAG_LIST, .capacity = 5},
        {"a", .flags = ORB_FLAG_LIST, .capacity = 2, .count_offset = 13},
    };
    for (size_t i = 0; i < ORB_COUNT(rows); ++i) {
        row = rows[i];
        assert_int_equal(status_of_registering(type), ORB_ERROR_WRONG_TYPE);
    }
    row = (orb_field){"a", .flags = ORB_FLAG_LIST, .count_offset = 8};
    assert_ok(status_of_registering(type));
    assert_int_equal(
        status_of_registering((orb_component_type){"mine", .settings = one_row, .state = one_row}),
        ORB_ERROR_WRONG_TYPE);
}

TEST(a_type_that_lacks_a_part_is_refused) {
    const orb_component_type types[] = {
        {NULL, .settings = one_row},
        {"", .settings = one_row},
        {"mine"},
        {"mine", .settings = no_table},
        {"mine", .settings = rows_missing},
        {"mine", .settings = one_row, .stage = (orb_stage)99},
        {"mine", .settings = one_row, .state = too_large},
        {"mine", .settings = one_row, .init = init_nothing, .get_def = get_nothing},
        {"mine", .settings = one_row, .init = init_nothing, .size = 16},
        {"mine", .settings = one_row, .init = init_nothing, .size = 16, .get_def = get_nothing},
    };
    row = (orb_field){"a", .flags = ORB_FLAG_LIVE};
    for (size_t i = 0; i < ORB_COUNT(types); ++i) {
        assert_int_equal(status_of_registering(types[i]), ORB_ERROR_WRONG_TYPE);
    }
    // With no live field, the last needs no `set`.
    row = (orb_field){"a"};
    assert_ok(status_of_registering(types[ORB_COUNT(types) - 1]));
}

static size_t spoilt_offset;
static float spoilt_value;

static bool apply_spoilt(void *rig, const orb_step *step, orb_step_result *result) {
    (void)rig;
    (void)step;
    result->pose.position.y = 7;
    result->clearance = (orb_clearance){.valid = true};
    memcpy((char *)result + spoilt_offset, &spoilt_value, sizeof spoilt_value);
    return true;
}

TEST(an_unusable_result_leaves_the_node_alone_and_is_counted) {
    const struct {
        size_t offset;
        float value;
    } faults[] = {
        {offsetof(orb_step_result, pose.position.x), NAN},
        {offsetof(orb_step_result, pose.rotation.w), 0},
        {offsetof(orb_step_result, radius), -1},
        {offsetof(orb_step_result, radius), INFINITY},
        {offsetof(orb_step_result, clearance.start.z), NAN},
        {offsetof(orb_step_result, clearance.radius), -1},
        {offsetof(orb_step_result, clearance.halflife), NAN},
        {offsetof(orb_step_result, clearance.lean), -1},
    };
    const orb_component_type type = {"mine", .settings = too_large, .apply = apply_spoilt};
    orb_world *world = new_world();
    assert_ok(orb_world_register_type(world, &type));
    const orb_node node = add_root(world);
    const orb_component component =
        add_component(world, node, "mine", NULL, 0, orb_target_nothing());
    for (size_t i = 0; i < ORB_COUNT(faults); ++i) {
        spoilt_offset = faults[i].offset;
        spoilt_value = faults[i].value;
        assert_ok(orb_world_step(world, 1));
        assert_vec3_near(position_of(world, node), vec3(0, 0, 0), 0);
        assert_int_equal(info_of(world, component).skipped_steps, i + 1);
    }
    spoilt_value = 1;
    assert_ok(orb_world_step(world, 1));
    assert_vec3_near(position_of(world, node), vec3(0, 7, 0), 0);
    orb_world_destroy(world);
}

RUN_TESTS(cmocka_unit_test(every_call_refuses_what_was_destroyed_though_its_slot_is_used_again),
          cmocka_unit_test(bad_values_are_refused_and_change_nothing),
          cmocka_unit_test(children_leave_their_parent_in_any_order),
          cmocka_unit_test(a_type_with_an_unsound_row_is_refused),
          cmocka_unit_test(a_type_that_lacks_a_part_is_refused),
          cmocka_unit_test(an_unusable_result_leaves_the_node_alone_and_is_counted))
