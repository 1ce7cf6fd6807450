// Moving the origin. test_every_frame.c compares each type's picture with the unshifted one.
#include "stage.h"

// Steps a plain rig as its component type would, with everything `origin` further on.
static orb_pose step_plain(const orb_component_type *type, void *rig, orb_vec3 origin, int frame) {
    const orb_axes axes = orb_axes_gltf();
    const orb_vec3 hero = vec3_add(origin, vec3(0.2 * frame, 0, -0.1 * frame));
    const orb_step_target target = {ORB_PRESENCE_THERE, {hero, quat_identity()}};
    const orb_step step = {0.05F, &axes, target, &target, 1, {hero, true}, &(orb_caster){0}};
    orb_step_result result = {{vec3_add(origin, vec3(1, 2, 8)), quat_identity()},
                              orb_lens_defaults()};
    assert_true(type->apply(rig, &step, &result));
    result.pose.position = vec3_sub(result.pose.position, origin);
    return result.pose;
}

TEST(every_plain_rig_carries_on_as_if_nothing_had_moved) {
    const orb_vec3 by = {100, -20, 50};
    for (size_t i = 0; orb_builtin_type_at(i); ++i) {
        const orb_component_type *type = orb_builtin_type_at(i);
        if (!type->apply) {
            continue;
        }
        const orb_table *table = type->settings();
        any_def lists[2];
        void *rigs[2];
        any_def def;
        for (int j = 0; j < 2; ++j) {
            def = sample_def(type);
            own_list(table, &def, &lists[j]);
            rigs[j] = calloc(1, type->size);
            assert_ok(type->init(rigs[j], &def));
        }
        for (int frame = 0; frame < 60; ++frame) {
            if (frame == 20) {
                orb_points_shift(table, &def, orb_points_all | orb_points_behind_pointers, by);
                assert_ok(orb_rig_shift(type->name, rigs[1], type->size, by));
            }
            const orb_pose still = step_plain(type, rigs[0], vec3_zero(), frame);
            const orb_pose moved = step_plain(type, rigs[1], frame < 20 ? vec3_zero() : by, frame);
            assert_vec3_near(moved.position, still.position, 2e-4);
            assert_rotation_near(moved.rotation, still.rotation, 1e-4);
        }
        free(rigs[0]);
        free(rigs[1]);
    }
}

TEST(a_plain_shift_that_cannot_be_made_changes_nothing) {
    orb_follow_def def = orb_follow_defaults();
    def.toward.x = FLT_MAX;
    orb_follow rig;
    assert_ok(orb_follow_init(&rig, &def));
    orb_follow before;
    memcpy(&before, &rig, sizeof rig);
    const orb_vec3 far = {FLT_MAX, 1, 0};
    assert_int_equal(orb_rig_shift("fellow", &rig, sizeof rig, far), ORB_ERROR_NOT_FOUND);
    assert_int_equal(orb_rig_shift("follow-rig", &rig, 4, far), ORB_ERROR_WRONG_TYPE);
    assert_int_equal(orb_rig_shift("follow-rig", &rig, sizeof rig, far), ORB_ERROR_NOT_FINITE);
    assert_same_bits(before, rig);
    assert_int_equal(orb_table_shift(orb_follow_table(), &def, far), ORB_ERROR_NOT_FINITE);
    assert_ok(orb_table_shift(orb_follow_table(), &def, vec3(0, 3, 0)));
    assert_near(def.toward.y, 3, 0);
    assert_vec3_near(def.offset, vec3_zero(), 0);

    orb_camera_slot slot;
    orb_director director;
    assert_ok(orb_director_init(&director, &(orb_director_def){&slot, 1, .axes = def.axes}));
    assert_int_equal(orb_director_shift(&director, vec3(NAN, 0, 0)), ORB_ERROR_NOT_FINITE);
}

TEST(a_world_refuses_a_shift_whole_and_says_why) {
    stage stages[2];
    for (int i = 0; i < 2; ++i) {
        open_stage(&stages[i], at_rest, 0, 1);
        stage_orbit_camera(&stages[i], 1, 20);
        stage_component(&stages[i], stage_camera(&stages[i], 0), "track-rig", orb_target_nothing());
        play(&stages[i], 1, false);
    }
    orb_world *world = stages[1].world;
    assert_int_equal(orb_world_shift(world, vec3(0, INFINITY, 0)), ORB_ERROR_NOT_FINITE);
    assert_string_equal(orb_world_fault(world).field, "by");
    assert_int_equal(orb_world_shift(world, vec3(1e12, 0, 1e12)), ORB_ERROR_DEGENERATE);
    assert_string_equal(orb_world_fault(world).field, "points");
    add_node(world, no_node, vec3(0, FLT_MAX, 0));
    assert_int_equal(orb_world_shift(world, vec3(0, 1e38, 0)), ORB_ERROR_NOT_FINITE);
    assert_string_equal(orb_world_fault(world).cause,
                        "would move a point beyond the largest float");
    for (int i = 0; i < 2; ++i) {
        assert_ok(orb_world_order(stages[i].world, 0, (orb_node){5, 1}, NULL));
    }
    const orb_pose poses[] = {play(&stages[0], 0.5, false).view.pose,
                              play(&stages[1], 0.5, false).view.pose};
    assert_same_bits(poses[0], poses[1]);
    close_stage(&stages[0]);
    close_stage(&stages[1]);
}

// A user's type: it stands halfway between a post and where its target was one step ago.
typedef struct tether {
    orb_vec3 post, last;
} tether;

static const orb_table *tether_table(void) {
    static const orb_field fields[] = {{ORB_MEMBER(tether, post, VEC3), .flags = ORB_FLAG_POINT}};
    static const orb_table table = {ORB_TABLE("tether", tether, fields)};
    return &table;
}

static const orb_table *tether_state_table(void) {
    static const orb_field fields[] = {{ORB_MEMBER(tether, last, VEC3), .flags = ORB_FLAG_POINT}};
    static const orb_table table = {ORB_TABLE("tether state", tether, fields)};
    return &table;
}

static bool apply_tether(void *rig, const orb_step *step, orb_step_result *result) {
    tether *own = rig;
    result->pose.position = orb_vec3_lerp(own->post, own->last, 0.5F);
    own->last = step->target.pose.position;
    return true;
}

// It has the name of a built-in, which it replaces.
TEST(a_type_of_your_own_is_shifted_through_its_flags) {
    static const orb_component_type type = {.name = "tether",
                                            .settings = tether_table,
                                            .state = tether_state_table,
                                            .apply = apply_tether};
    orb_world *world = new_world();
    assert_ok(orb_world_register_type(world, &type));
    const orb_node node = add_root(world);
    const orb_node child = add_node(world, node, vec3(0, 0, 1));
    add_component(world, node, type.name, &(tether){{2, 0, 0}}, sizeof(tether),
                  orb_target_point(vec3(0, 4, 0)));
    assert_ok(orb_world_step(world, 1));
    assert_ok(orb_world_shift(world, vec3(100, 0, 0)));
    assert_vec3_near(position_of(world, child), vec3(101, 0, 1), 0);
    for (int step = 0; step < 2; ++step) {
        assert_ok(orb_world_step(world, 1));
        assert_vec3_near(position_of(world, child), vec3(101, 2, 1), 0);
    }
    orb_world_destroy(world);
}

TEST(a_shift_in_a_frame_or_between_fixed_steps_is_no_motion_to_a_review) {
    stage stages[2];
    for (int i = 0; i < 2; ++i) {
        open_stage(&stages[i], on_planet, 0, 1);
        orb_world_set_caster(stages[i].world, NULL);
        stage_orbit_camera(&stages[i], 0, -30);
        play(&stages[i], 0, false);
        play(&stages[i], 0.1, false);
    }
    const orb_review_def def = orb_review_defaults();
    orb_review review;
    assert_ok(orb_review_init(&review, &def));
    for (int frame = 0; frame < 100; ++frame) {
        shift_stage(&stages[1], vec3(frame % 2 == 0 ? 1000 : -1000, 0, 0));
        for (int i = 0; i < 2; ++i) {
            assert_ok(orb_world_advance(stages[i].world, 0.007F, NULL, NULL));
        }
        assert_ok(orb_review_world(&review, stages[1].world, 0, 0.007F));
        assert_int_equal(shown_on(&stages[1]).events, 0);
        assert_vec3_near(shown_on(&stages[1]).view.pose.position,
                         shown_on(&stages[0]).view.pose.position, 1e-3);
    }
    orb_finding finding;
    orb_review_finish(&review);
    assert_false(orb_review_next(&review, &finding));
    assert_int_equal(orb_review_shift(&review, vec3(NAN, 0, 0)), ORB_ERROR_NOT_FINITE);
    close_stage(&stages[0]);
    close_stage(&stages[1]);
}

RUN_TESTS(cmocka_unit_test(every_plain_rig_carries_on_as_if_nothing_had_moved),
          cmocka_unit_test(a_plain_shift_that_cannot_be_made_changes_nothing),
          cmocka_unit_test(a_world_refuses_a_shift_whole_and_says_why),
          cmocka_unit_test(a_type_of_your_own_is_shifted_through_its_flags),
          cmocka_unit_test(a_shift_in_a_frame_or_between_fixed_steps_is_no_motion_to_a_review))
