// What every built-in type must do. A new type is put through these without a line being added.
#include "samples.h"

typedef struct bench {
    orb_world *world;
    orb_node subject, eye;
    orb_component component;
    const orb_table *table;
} bench;

// A camera with one component of the type.
static bench bench_of(const orb_component_type *type) {
    bench b = {new_world(), .table = type->settings()};
    const any_def def = sample_def(type);
    b.subject = add_root(b.world);
    b.eye = add_node(b.world, no_node, vec3(1, 2, 8));
    b.component =
        add_component(b.world, b.eye, type->name, &def, b.table->size, orb_target_node(b.subject));
    if (strcmp(type->name, "camera") != 0) {
        add_camera(b.world, b.eye, 0);
    }
    return b;
}

static void for_each_type(void (*check)(const orb_component_type *type)) {
    size_t count = 0;
    for (const orb_component_type *type; (type = orb_builtin_type_at(count)) != NULL; ++count) {
        print_message("%s ", type->name);
        check(type);
    }
    assert_at_least(count, 14);
}

static any_def def_of(const bench *b) {
    any_def def = {0};
    assert_ok(orb_component_get_def(b->world, b->component, &def, b->table->size));
    return def;
}

static orb_pose pose_after(const bench *b, float dt) {
    orb_pose pose;
    assert_ok(orb_world_step(b->world, dt));
    assert_ok(orb_node_get_pose(b->world, b->eye, &pose));
    return pose;
}

static void assert_same_poses(const bench *a, const bench *b, float dt, double tolerance) {
    const orb_pose poses[] = {pose_after(a, dt), pose_after(b, dt)};
    assert_vec3_near(poses[0].position, poses[1].position, tolerance);
    assert_rotation_near(poses[0].rotation, poses[1].rotation, tolerance);
}

static bool holds_reals(const orb_field *field) {
    return !(field->flags & ORB_FLAG_LIST) &&
           (field->type == ORB_FIELD_FLOAT || field->type == ORB_FIELD_DOUBLE ||
            field->type == ORB_FIELD_VEC2 || field->type == ORB_FIELD_VEC3);
}

// The bench's settings, with `change` added to one number of a field.
static any_def changed_def(const bench *b, const orb_field *field, size_t part, double change) {
    any_def def = def_of(b);
    double numbers[orb_most_numbers];
    orb_field_read(field, def.bytes + field->offset, numbers);
    numbers[part] =
        isfinite(numbers[part]) ? numbers[part] + change : copysign(100, numbers[part]) + change;
    if (field->type == ORB_FIELD_UINT) {
        numbers[part] = fmod(numbers[part] + 0x1p32, 0x1p32);
    }
    orb_field_write(field, def.bytes + field->offset, numbers);
    return def;
}

static void check_nan_is_refused(const orb_component_type *type) {
    bench b = bench_of(type);
    bench untouched = bench_of(type);
    for (const orb_field *field = b.table->fields; field < b.table->fields + b.table->count;
         ++field) {
        if (!holds_reals(field)) {
            continue;
        }
        const any_def def = changed_def(&b, field, 0, NAN);
        assert_int_equal(orb_component_set(b.world, b.component, &def, b.table->size),
                         ORB_ERROR_NOT_FINITE);
        assert_int_equal(orb_component_steer(b.world, b.component, &def, b.table->size),
                         ORB_ERROR_NOT_FINITE);
        assert_int_equal(orb_component_retune(b.world, b.component, &def, b.table->size),
                         ORB_ERROR_NOT_FINITE);
        assert_same_poses(&b, &untouched, 0.1F, 0);
    }
    orb_world_destroy(b.world);
    orb_world_destroy(untouched.world);
}

TEST(nan_in_any_setting_is_refused_and_changes_nothing) { for_each_type(check_nan_is_refused); }

static void check_one_change(const orb_component_type *type, const orb_field *field, size_t part,
                             bool started) {
    bench set = bench_of(type);
    bench steered = bench_of(type);
    if (started) {
        assert_same_poses(&set, &steered, 0, 0);
    }
    const any_def def = changed_def(&set, field, part, 0.0625);
    const size_t size = set.table->size;
    const orb_status check = orb_table_check(set.table, &def, NULL);
    const orb_status status = check != ORB_OK                ? check
                              : field->flags & ORB_FLAG_LIVE ? ORB_OK
                                                             : ORB_ERROR_FIXED_FIELD;
    const any_def expected = status == ORB_OK ? def : def_of(&set);
    assert_int_equal(orb_component_set(set.world, set.component, &def, size), status);
    assert_int_equal(orb_component_steer(steered.world, steered.component, &def, size), status);
    const any_def found[] = {def_of(&set), def_of(&steered)};
    for (size_t i = 0; i < 2; ++i) {
        assert_memory_equal(found[i].bytes + field->offset, expected.bytes + field->offset,
                            orb_field_size(field));
    }
    for (int step = 0; step < 8; ++step) {
        pose_after(&set, 1);
        pose_after(&steered, 1);
    }
    // A frequency that rose through a step, rather than at its start, leaves another phase.
    if (field->unit != ORB_UNIT_HERTZ) {
        assert_same_poses(&set, &steered, 1, 1e-4);
    }
    orb_world_destroy(set.world);
    orb_world_destroy(steered.world);
}

static void check_changes(const orb_component_type *type) {
    const orb_table *table = type->settings();
    for (const orb_field *field = table->fields; field < table->fields + table->count; ++field) {
        for (size_t part = 0; holds_reals(field) && part < orb_field_width(field); ++part) {
            check_one_change(type, field, part, false);
            check_one_change(type, field, part, true);
        }
    }
}

TEST(only_live_settings_change_and_setting_or_steering_ends_in_one_place) {
    for_each_type(check_changes);
}

static void teleport_subject(const bench *b, orb_vec3 position) {
    orb_transform transform = orb_transform_identity();
    transform.position = position;
    assert_ok(orb_node_teleport(b->world, b->subject, &transform));
}

static void check_overflow(const orb_component_type *type) {
    bench b = bench_of(type);
    bench fresh = bench_of(type);
    const float places[] = {0, FLT_MAX, -FLT_MAX, 1e30F, -FLT_MAX, FLT_MAX, 0};
    for (size_t i = 0; i < 2 * ORB_COUNT(places); ++i) {
        const float x = places[i % ORB_COUNT(places)];
        if (i < ORB_COUNT(places)) {
            teleport_subject(&b, vec3(x, x, -x));
        } else {
            assert_ok(orb_node_set_position(b.world, b.subject, vec3(x, x, -x)));
        }
        assert_true(pose_is_finite(pose_after(&b, 0.1F)));
        assert_true(pose_is_finite(output_after(fresh.world, 0.1F).view.pose));
    }
    assert_ok(orb_node_set_position(b.world, b.eye, vec3(1, 2, 8)));
    orb_world_reset(b.world);
    assert_same_poses(&b, &fresh, 0.1F, 1e-5);
    orb_world_destroy(b.world);
    orb_world_destroy(fresh.world);
}

TEST(a_target_at_the_end_of_the_floats_does_no_lasting_harm) { for_each_type(check_overflow); }

static void check_rest(const orb_component_type *type) {
    bench b = bench_of(type);
    const orb_field *trauma = orb_table_find(b.table, "trauma");
    if (trauma) {
        const any_def calm = changed_def(&b, trauma, 0, -1);
        assert_ok(orb_component_set(b.world, b.component, &calm, b.table->size));
    }
    assert_false(orb_world_at_rest(b.world));
    pose_after(&b, 0);
    assert_ok(orb_node_set_position(b.world, b.subject, vec3(3, 1, -9)));
    orb_pose pose = {0};
    for (int steps = 0; !orb_world_at_rest(b.world); ++steps) {
        assert_at_most(steps, 20 * 0.2 * 60 + 5);
        assert_ok(orb_world_advance(b.world, 1.0F / 60, NULL, NULL));
        assert_ok(orb_node_get_pose(b.world, b.eye, &pose));
    }
    const orb_pose later = pose_after(&b, 10);
    assert_same_bits(pose, later);
    orb_world_destroy(b.world);
}

TEST(it_rests_within_twenty_half_lives_and_then_keeps_its_bits) { for_each_type(check_rest); }

static void set_if_it_has(const bench *b, const char *name, double value) {
    const orb_field *field = orb_table_find(b->table, name);
    if (field) {
        assert_ok(orb_component_retune_field(
            b->world, b->component, name, (double[]){value, value, value}, orb_field_width(field)));
    }
}

// A target that was taken to have run there in one step would be eight times as fast at 240 fps.
static void check_new_target(const orb_component_type *type) {
    orb_pose poses[2];
    for (int fast = 0; fast < 2; ++fast) {
        bench b = bench_of(type);
        set_if_it_has(&b, "look_ahead", 0.6);
        const orb_node other = add_node(b.world, no_node, vec3(3, 1, 4.5));
        pose_after(&b, 0);
        assert_ok(orb_component_set_target(b.world, b.component, orb_target_node(other)));
        for (int frame = 0; frame < (fast ? 48 : 6); ++frame) {
            poses[fast] = pose_after(&b, fast ? 1.0F / 240 : 1.0F / 30);
        }
        orb_world_destroy(b.world);
    }
    assert_vec3_near(poses[0].position, poses[1].position, 1e-3);
    assert_rotation_near(poses[0].rotation, poses[1].rotation, 1e-3);
}

TEST(a_new_target_is_no_velocity) { for_each_type(check_new_target); }

static float cast_halfway(void *context, orb_vec3 from, orb_vec3 to, float radius) {
    (void)context;
    (void)from;
    (void)to;
    (void)radius;
    return 0.5F;
}

// Any of these calls may be refused. Half go past the world, if the rig can tell rest by itself.
static void change_a_setting(const bench *b, const orb_component_type *type, random_state *random) {
    const orb_field *field = &b->table->fields[random_below(random, (uint32_t)b->table->count)];
    if (!(field->flags & ORB_FLAG_LIVE) || !(holds_reals(field) || field_is_whole(field))) {
        return;
    }
    const double change = field_is_whole(field) ? 1 : 0.25;
    const any_def def =
        changed_def(b, field, random_below(random, (uint32_t)orb_field_width(field)),
                    random_below(random, 2) ? change : -change);
    const bool steady = random_below(random, 2);
    void *rig = orb_component_rig(b->world, b->component, type->name);
    if (type->at_rest && type->set && random_below(random, 2)) {
        if (orb_table_check(b->table, &def, NULL) == ORB_OK) {
            type->set(rig, &def, steady);
        }
    } else {
        (steady ? orb_component_steer : orb_component_set)(b->world, b->component, &def,
                                                           b->table->size);
    }
}

static void make_a_call(const bench *b, orb_node rival, random_state *random) {
    orb_world *world = b->world;
    const orb_node nodes[] = {b->subject, b->eye, rival};
    const orb_node node = nodes[random_below(random, 3)];
    const orb_vec3 point = random_point(random, 3);
    const bool mostly = random_below(random, 3) != 0;
    switch (random_below(random, 18)) {
    case 0:
        orb_world_set_caster(world, mostly ? &(orb_caster){cast_halfway} : NULL);
        break;
    case 1:
        orb_world_travel(world, node, NULL);
        break;
    case 2:
        orb_world_cut(world, 0);
        break;
    case 3:
        orb_world_order(world, 0, mostly ? node : no_node, NULL);
        break;
    case 4:
        orb_world_set_influence(world, node, 1, mostly ? 0 : 30);
        break;
    case 5:
        orb_node_set_enabled(world, node, mostly);
        break;
    case 6:
        orb_node_set_authority(world, b->eye,
                               mostly ? ORB_AUTHORITY_CONSTRAINT : ORB_AUTHORITY_MANUAL);
        break;
    case 7:
        orb_node_set_position(world, node, point);
        break;
    case 8:
        teleport_subject(b, point);
        break;
    case 9:
        orb_node_set_parent(world, rival, mostly ? no_node : b->subject);
        break;
    case 10:
        orb_component_set_target(world, b->component,
                                 mostly ? orb_target_node(node) : orb_target_point(point));
        break;
    case 11:
        orb_component_reset(world, b->component);
        break;
    case 12:
        orb_component_turn(world, b->component, point.x, mostly ? 0 : point.y);
        break;
    case 13:
        orb_component_dolly(world, b->component, point.x);
        break;
    case 14:
        orb_component_attach(world, b->component, mostly ? b->eye : no_node);
        break;
    case 15:
        orb_node_set_bounds(world, b->subject, (orb_box){{-4, -4, -4}, point});
        break;
    case 16:
        orb_world_set_rule(world, no_node, node, &(orb_rule){mostly ? 0.5F : 0});
        break;
    default:
        orb_world_reset(world);
    }
}

// Returns whether it was at rest.
static bool check_rest_is_true(const bench *b, float dt) {
    const bool rests = orb_world_at_rest(b->world);
    orb_channel_output shown[2];
    orb_pose before;
    assert_ok(orb_node_get_pose(b->world, b->eye, &before));
    orb_world_get_output(b->world, 0, &shown[0]);
    const orb_pose after = pose_after(b, dt);
    orb_world_get_output(b->world, 0, &shown[1]);
    if (rests) {
        assert_true(pose_equal(before, after));
        assert_true(pose_equal(shown[0].view.pose, shown[1].view.pose));
        assert_same_bits(shown[0].view.lens, shown[1].view.lens);
        assert_true(orb_node_equal(shown[0].live, shown[1].live));
        assert_false(shown[1].blending);
    }
    return rests;
}

static void check_rest_after_calls(const orb_component_type *type) {
    int rests = 0;
    for (uint32_t seed = 1; seed <= 30; ++seed) {
        random_state random = {seed};
        bench b = bench_of(type);
        set_if_it_has(&b, "trauma", 0);
        const orb_node rival = add_orbit_camera(b.world, b.subject, 90, -1);
        for (int round = 0; round < 40; ++round) {
            if (random_below(&random, 2)) {
                make_a_call(&b, rival, &random);
            } else {
                change_a_setting(&b, type, &random);
            }
            bool rested = check_rest_is_true(&b, random_below(&random, 4) ? 0.05F : 0);
            for (int step = 0; step < 8 && !rested; ++step) {
                rested = check_rest_is_true(&b, step < 2 ? 0.2F : 5);
            }
            rests += rested;
        }
        orb_world_destroy(b.world);
    }
    assert_at_least(rests, 600);
}

TEST(at_rest_means_that_the_next_step_changes_nothing_after_any_call) {
    for_each_type(check_rest_after_calls);
}

RUN_TESTS(cmocka_unit_test(nan_in_any_setting_is_refused_and_changes_nothing),
          cmocka_unit_test(only_live_settings_change_and_setting_or_steering_ends_in_one_place),
          cmocka_unit_test(a_target_at_the_end_of_the_floats_does_no_lasting_harm),
          cmocka_unit_test(it_rests_within_twenty_half_lives_and_then_keeps_its_bits),
          cmocka_unit_test(a_new_target_is_no_velocity),
          cmocka_unit_test(at_rest_means_that_the_next_step_changes_nothing_after_any_call))
