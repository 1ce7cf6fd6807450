#include "scene.h"

static const float frame = 1.0F / 60;

static orb_component component_of(const orb_world *world, orb_node node, const char *type) {
    orb_component component;
    assert_ok(orb_component_find(world, node, type, &component));
    return component;
}

TEST(each_channel_has_its_own_director) {
    orb_world *world = new_world();
    orb_channel_output output;
    assert_int_equal(orb_world_get_output(world, 0, &output), ORB_ERROR_NO_CAMERA);
    const orb_node subject = add_root(world);
    const orb_node low = add_orbit_camera(world, subject, 0, 1);
    const orb_node high = add_orbit_camera(world, subject, 90, 2);
    orb_camera_def def = orb_camera_defaults();
    def.channel = 3;
    def.focal_length = 12;
    assert_ok(orb_component_retune(world, component_of(world, high, "camera"), &def, sizeof def));
    assert_true(orb_node_equal(output_after(world, frame).live, low));
    assert_ok(orb_world_get_output(world, 3, &output));
    assert_int_equal(output.live.index, high.index);
    assert_near(output.view.lens.fov, degrees(90), 1e-6);
    assert_int_equal(orb_world_order(world, 0, high, NULL), ORB_ERROR_NOT_FOUND);
    assert_int_equal(orb_world_get_output(world, ORB_MAX_CHANNELS, &output),
                     ORB_ERROR_OUT_OF_RANGE);
    orb_world_destroy(world);
}

TEST(a_camera_under_a_disabled_parent_is_disabled) {
    orb_world *world = new_world();
    const orb_node subject = add_root(world);
    const orb_node room = add_root(world);
    const orb_node inside = add_orbit_camera(world, subject, 0, 2);
    const orb_node outside = add_orbit_camera(world, subject, 180, 1);
    assert_ok(orb_node_set_parent(world, inside, add_node(world, room, vec3(1, 2, 3))));
    assert_int_equal(output_after(world, frame).live.index, inside.index);
    assert_ok(orb_node_set_enabled(world, room, false));
    const orb_channel_output output = output_after(world, 0.5F);
    assert_int_equal(output.live.index, outside.index);
    assert_vec3_near(output.view.pose.position, vec3(5, 0, 0), 1e-5);
    orb_world_destroy(world);
}

TEST(a_destroyed_cameras_rule_governs_the_blend_away_but_not_its_slots_next_node) {
    orb_world *world = new_world();
    const orb_node subject = add_root(world);
    const orb_node first = add_orbit_camera(world, subject, 0, 2);
    const orb_node second = add_orbit_camera(world, subject, 90, 1);
    orb_rule cut = orb_rule_defaults();
    cut.time = 0;
    assert_ok(orb_world_set_rule(world, first, no_node, &cut));
    assert_ok(orb_world_set_rule(world, second, first, &cut));
    output_after(world, frame);
    assert_ok(orb_node_destroy(world, first));
    const orb_node heir = add_root(world);
    assert_int_equal(heir.index, first.index);
    assert_int_equal(output_after(world, frame).events, ORB_EVENT_CAMERA_CHANGED | ORB_EVENT_CUT);
    add_camera(world, heir, 2);
    assert_true(output_after(world, frame).blending);
    assert_int_equal(orb_world_remove_rule(world, second, first), ORB_ERROR_STALE_HANDLE);
    assert_ok(orb_world_set_rule(world, second, no_node, NULL));
    assert_ok(orb_world_remove_rule(world, second, no_node));
    assert_int_equal(orb_world_remove_rule(world, second, no_node), ORB_ERROR_NOT_FOUND);
    orb_world_destroy(world);
}

TEST(a_retuned_or_replaced_rig_travels_along_the_arc) {
    orb_world *world = new_world();
    const orb_node subject = add_root(world);
    const orb_node camera = add_orbit_camera(world, subject, 0, 0);
    output_after(world, frame);
    const orb_component rig = component_of(world, camera, "orbit-rig");
    orb_orbit_def def = orb_orbit_defaults();
    def.yaw = degrees(180);
    def.distance = 7;
    assert_ok(orb_component_retune(world, rig, &def, sizeof def));
    assert_vec3_near(output_after(world, 0.5F).view.pose.position, vec3(6, 0, 0), 1e-5);
    assert_false(output_after(world, 0.5F).blending);
    output_after(world, frame);

    assert_ok(orb_component_destroy(world, rig));
    add_follow(world, camera, orb_target_node(subject), vec3(-3, 0, 0), 0);
    assert_vec3_near(output_after(world, 0.5F).view.pose.position,
                     vec3(-5 * sqrt(0.5), 0, -5 * sqrt(0.5)), 1e-5);
    assert_ok(orb_world_cut(world, 0));
    assert_vec3_near(output_after(world, 0).view.pose.position, vec3(-3, 0, 0), 0);
    orb_world_destroy(world);
}

TEST(an_inheriting_orbit_takes_the_angles_but_keeps_its_distance) {
    orb_world *world = new_world();
    const orb_node subject = add_root(world);
    const orb_node first = add_root(world);
    add_camera(world, first, 1);
    add_follow(world, first, orb_target_node(subject), vec3(-6, 8, 0), 0);
    const orb_node second = add_orbit_camera(world, subject, 0, 0);
    orb_rule rule = orb_rule_defaults();
    rule.inherit = true;
    assert_ok(orb_world_set_rule(world, no_node, no_node, &rule));
    output_after(world, frame);
    assert_ok(orb_world_set_influence(world, second, 1, 5));
    assert_ok(orb_node_set_position(world, subject, vec3(0, 0, 1)));
    output_after(world, frame);
    assert_vec3_near(position_of(world, second), vec3(-3, 4, 1), 1e-5);
    orb_world_destroy(world);
}

TEST(a_world_is_not_at_rest_while_its_picture_has_yet_to_move) {
    orb_world *world = new_world();
    const orb_node hero = add_root(world);
    const orb_node camera = add_orbit_camera(world, hero, 0, 1);
    const orb_node other = add_orbit_camera(world, hero, 90, 0);
    assert_ok(orb_world_advance(world, 0.025F, NULL, NULL));
    assert_true(orb_world_at_rest(world));
    assert_ok(orb_node_set_position(world, hero, vec3(50, 0, 0)));
    for (int i = 0; i < 100 && !orb_world_at_rest(world); ++i) {
        assert_ok(orb_world_advance(world, 0.004F, NULL, NULL));
    }
    orb_channel_output output;
    assert_true(orb_world_at_rest(world));
    assert_ok(orb_world_get_output(world, 0, &output));
    assert_vec3_near(output.view.pose.position, position_of(world, camera), 0);
    assert_near(output.view.pose.position.x, 50, 0);
    assert_ok(orb_world_order(world, 0, other, NULL));
    assert_false(orb_world_at_rest(world));

    // A respawn lands even while the clock stands still.
    orb_world_reset(world);
    assert_ok(orb_world_advance(world, 0, NULL, NULL));
    assert_ok(orb_world_get_output(world, 0, &output));
    assert_vec3_near(output.view.pose.position, vec3(55, 0, 0), 1e-5);
    // Nodes are drawn where they landed, though no fixed step has passed.
    assert_ok(orb_node_set_position(world, hero, vec3(0, 0, 0)));
    orb_world_reset(world);
    assert_ok(orb_world_advance(world, 0, NULL, NULL));
    orb_pose drawn;
    assert_ok(orb_node_get_drawn_pose(world, hero, &drawn));
    assert_vec3_near(drawn.position, vec3(0, 0, 0), 0);
    assert_ok(orb_node_get_drawn_pose(world, other, &drawn));
    assert_vec3_near(drawn.position, vec3(5, 0, 0), 1e-5);
    assert_int_equal(orb_world_cut(world, ORB_MAX_CHANNELS), ORB_ERROR_OUT_OF_RANGE);
    orb_world_destroy(world);
}

typedef struct runner {
    orb_node node;
    double time;
} runner;

static void run_on(void *context, orb_world *world, float dt) {
    runner *who = context;
    who->time += dt;
    assert_ok(orb_node_set_position(world, who->node, vec3(5 * who->time, 0, 0)));
}

TEST(a_target_stepped_at_50_and_drawn_at_144_does_not_jitter) {
    orb_world_def def = orb_world_defaults();
    def.fixed_step = 1.0F / 50;
    orb_world *world = NULL;
    assert_ok(orb_world_create(&def, &world));
    runner who = {add_root(world), 0};
    const orb_node camera = add_root(world);
    add_camera(world, camera, 0);
    add_follow(world, camera, orb_target_node(who.node), vec3(0, 0, 5), 0.05F);
    const double settled_lag = 5 * 0.05 / log(2);
    for (int i = 1; i <= 288; ++i) {
        assert_ok(orb_world_advance(world, 1.0F / 144, run_on, &who));
        orb_channel_output output;
        orb_pose drawn;
        assert_ok(orb_world_get_output(world, 0, &output));
        assert_ok(orb_node_get_drawn_pose(world, who.node, &drawn));
        assert_near(drawn.position.x, 5 * fmax(i / 144.0 - 1.0 / 50, 0), 1e-5);
        if (i > 144) {
            assert_near(drawn.position.x - output.view.pose.position.x, settled_lag, 1e-5);
        }
    }
    const double before = who.time;
    assert_ok(orb_world_advance(world, 1e30F, run_on, &who));
    assert_near(who.time - before, def.max_steps / 50.0, 1e-6);
    assert_int_equal(orb_world_advance(world, -1, run_on, &who), ORB_ERROR_OUT_OF_RANGE);
    orb_world_destroy(world);
}

RUN_TESTS(
    cmocka_unit_test(each_channel_has_its_own_director),
    cmocka_unit_test(a_camera_under_a_disabled_parent_is_disabled),
    cmocka_unit_test(a_destroyed_cameras_rule_governs_the_blend_away_but_not_its_slots_next_node),
    cmocka_unit_test(a_retuned_or_replaced_rig_travels_along_the_arc),
    cmocka_unit_test(an_inheriting_orbit_takes_the_angles_but_keeps_its_distance),
    cmocka_unit_test(a_world_is_not_at_rest_while_its_picture_has_yet_to_move),
    cmocka_unit_test(a_target_stepped_at_50_and_drawn_at_144_does_not_jitter))
