#include "rigs/level.h"
#include "scene.h"

static orb_framing_def box_framing(const level *l) {
    orb_framing_def def = orb_framing_defaults();
    def.fit = ORB_FRAMING_BOX;
    def.min_ortho_height = l->scale;
    def.axes = l->axes;
    return def;
}

// A camera 50 in front of the origin, which frames `subject`.
static orb_view framed(const level *l, orb_world *world, orb_node subject,
                       const orb_framing_def *def) {
    const orb_node eye = add_node(world, no_node, at(l, 0, 0, 50));
    const orb_camera_def camera = {.lens = level_view(l, ORB_PROJECTION_ORTHOGRAPHIC, 0).lens};
    add_component(world, eye, "camera", &camera, sizeof camera, orb_target_nothing());
    add_component(world, eye, "look-at", NULL, 0, orb_target_point(at(l, 0, 0, 0)));
    add_component(world, eye, "framing", def, sizeof *def, orb_target_node(subject));
    const orb_view view = output_after(world, 0).view;
    assert_ok(orb_node_destroy(world, eye));
    return view;
}

static orb_world *world_in(const level *l) {
    orb_world_def def = orb_world_defaults();
    def.axes = l->axes;
    orb_world *world = NULL;
    assert_ok(orb_world_create(&def, &world));
    orb_rule cut = orb_rule_defaults();
    cut.time = 0;
    assert_ok(orb_world_set_rule(world, no_node, no_node, &cut));
    return world;
}

LEVEL_TEST(two_players_on_one_level_need_only_the_pictures_width) {
    orb_world *world = world_in(l);
    const orb_group_member players[] = {{at(l, -8, 0, 0), 1, l->scale},
                                        {at(l, 8, 0, 0), 1, l->scale}};
    const orb_node group = add_root(world);
    add_component(world, group, "group", &(orb_group_def){players, 2}, sizeof(orb_group_def),
                  orb_target_nothing());
    orb_framing_def def = box_framing(l);
    assert_near(framed(l, world, group, &def).lens.ortho_height / l->scale, 11.25, 1e-4);
    def.fit = ORB_FRAMING_SPHERE;
    assert_near(framed(l, world, group, &def).lens.ortho_height / l->scale, 20, 1e-4);
    orb_world_destroy(world);
}

LEVEL_TEST(a_nodes_bounds_turn_with_it) {
    orb_world *world = world_in(l);
    const orb_node plank = add_root(world);
    assert_ok(orb_node_set_bounds(world, plank, box_at(l, vec3(-1, -1, -9), vec3(1, 1.8, 9))));
    const orb_framing_def def = box_framing(l);
    assert_near(framed(l, world, plank, &def).lens.ortho_height / l->scale, 4, 1e-4);
    orb_transform turned = orb_transform_identity();
    turned.rotation = orb_quat_about(l->axes.up, ORB_PI_DOUBLE / 2);
    assert_ok(orb_node_teleport(world, plank, &turned));
    assert_near(framed(l, world, plank, &def).lens.ortho_height / l->scale, 11.25, 1e-4);
    orb_world_destroy(world);
}

LEVEL_TEST(from_any_side_the_furthest_corner_touches_the_padding) {
    random_state random = {9};
    for (int trial = 0; trial < 90; ++trial) {
        orb_framing_def def = box_framing(l);
        def.method = trial % 3 == 1 ? ORB_FRAMING_FOV : ORB_FRAMING_DISTANCE;
        def.min_fov = degrees(1);
        orb_framing rig;
        assert_ok(orb_framing_init(&rig, &def));
        orb_view view = level_view(
            l, trial % 3 == 2 ? ORB_PROJECTION_ORTHOGRAPHIC : ORB_PROJECTION_PERSPECTIVE, 0);
        view.pose.rotation = random_rotation(&random);
        view.pose.position = orb_vec3_scale(
            orb_quat_rotate(view.pose.rotation, l->axes.camera_forward), -40 * l->scale);
        const orb_vec3 corner = random_point(&random, 4);
        const orb_box box = box_at(l, corner, orb_vec3_add(corner, vec3(6, 3, 2)));
        const orb_group_bounds bounds = {orb_vec3_lerp(box.min, box.max, 0.3F), 9 * l->scale,
                                         box.min, box.max};
        assert_ok(orb_framing_step_group(&rig, &bounds, 0, &view));
        double furthest = 0;
        for (unsigned i = 0; i < ORB_BOX_CORNERS; ++i) {
            const orb_vec2 seen = on_screen(l, &view, box_corner(box, i));
            furthest = fmax(furthest, fmaxf(fabsf(seen.x), fabsf(seen.y)));
        }
        assert_near(furthest, 0.9, 1e-4);
        assert_int_equal(orb_framing_step_group(&rig, &(orb_group_bounds){.high.x = NAN}, 0, &view),
                         ORB_ERROR_NOT_FINITE);
    }
}

RUN_TESTS(cmocka_unit_test(two_players_on_one_level_need_only_the_pictures_width),
          cmocka_unit_test(a_nodes_bounds_turn_with_it),
          cmocka_unit_test(from_any_side_the_furthest_corner_touches_the_padding))
