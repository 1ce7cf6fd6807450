// The calls that give plain structs the picture of a world.
#include "chase.h"
#include "room.h"
#include "world/scene.h"

static orb_vec2 place_in(const orb_view *view, orb_vec3 point, const orb_axes *axes) {
    orb_vec2 screen;
    assert_ok(orb_view_to_screen(view, point, axes, &screen, NULL));
    return screen;
}

TEST(a_point_keeps_its_place_and_the_camera_its_roll_for_any_lens_and_axes) {
    random_state random = {1};
    for (int i = 0; i < 600; ++i) {
        const orb_axes axes = random_axes(&random);
        const orb_vec3 angles = random_point(&random, 0.5F);
        orb_view view = orb_view_defaults();
        view.lens.projection = i % 3 ? ORB_PROJECTION_PERSPECTIVE : ORB_PROJECTION_ORTHOGRAPHIC;
        view.pose.rotation =
            orb_rotation_from_angles(6 * angles.x, angles.y, i % 2 ? angles.z : 0, &axes);
        const orb_vec3 wanted = random_point(&random, 0.5F);
        const orb_vec3 point =
            orb_view_from_screen(&view, (orb_vec2){wanted.x, wanted.y}, 20, &axes);
        const orb_vec3 position = random_point(&random, 3);
        assert_ok(orb_keep_aim(&view, position, point, &axes));
        assert_same_bits(view.pose.position, position);
        assert_near(place_in(&view, point, &axes).x, wanted.x, 1e-4);
        assert_near(place_in(&view, point, &axes).y, wanted.y, 1e-4);
        const orb_quat q = view.pose.rotation;
        const float side = orb_vec3_dot(
            orb_quat_rotate(q, orb_vec3_cross(axes.camera_forward, axes.camera_up)), axes.up);
        const float top = orb_vec3_dot(orb_quat_rotate(q, axes.camera_up), axes.up);
        assert_near(fabsf(atan2f(side, top)), i % 2 ? fabsf(angles.z) : 0, 1e-4);
    }
}

TEST(a_point_behind_or_straight_along_the_move_causes_no_turn_and_bad_input_is_refused) {
    orb_view view = orb_view_defaults();
    assert_ok(orb_keep_aim(&view, vec3(1, 1, -5), vec3(2, 2, -10), NULL));
    assert_ok(orb_keep_aim(&view, vec3(3, 0, 0), vec3(0, 0, 5), NULL));
    assert_rotation_near(view.pose.rotation, orb_quat_identity(), 0);
    const orb_view before = view;
    assert_int_equal(orb_keep_aim(&view, vec3(NAN, 0, 0), vec3(0, 0, 0), NULL),
                     ORB_ERROR_NOT_FINITE);
    assert_int_not_equal(orb_keep_aim(&view, vec3(0, 0, 0), vec3(0, 0, 0), &(orb_axes){0}), ORB_OK);
    assert_same_bits(view.pose, before.pose);
    assert_int_equal(orb_look_at_set_center(&(orb_look_at){0}, vec3(NAN, 0, 0)),
                     ORB_ERROR_NOT_FINITE);
    orb_collision rig = {0};
    const orb_vec3 x = {1, 0, 0};
    assert_int_equal(
        orb_collision_step_along(&rig, x, vec3(0, 0, 0), x, NULL, 0, &view.pose.position),
        ORB_ERROR_DEGENERATE);
    assert_int_equal(
        orb_collision_step_along(&rig, vec3(NAN, 0, 0), x, x, NULL, 0, &view.pose.position),
        ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_framing_set_aim(&(orb_framing){0}, vec3(NAN, 0, 0)), ORB_ERROR_NOT_FINITE);
    assert_same_bits(view.pose, before.pose);
}

TEST(plain_structs_give_the_picture_of_a_world) {
    for (int along_sight = 0; along_sight < 2; ++along_sight) {
        room place = empty_room(0);
        add_wall(&place, 4.5, 5);
        const orb_caster caster = {room_cast, &place};
        orb_dynamic_orbit_def orbit_def = orb_dynamic_orbit_defaults();
        orbit_def.orbit.distance = 5;
        orb_composer_def composer_def = orb_composer_defaults();
        composer_def.screen = (orb_vec2){0.3F, 0.1F};
        composer_def.offset = vec3(0, 0.8, 0);
        orb_framing_def framing_def = orb_framing_defaults();
        framing_def.min_distance = 7;
        orb_collision_def collision_def = orb_collision_defaults();
        collision_def.along_sight = along_sight;
        collision_def.lean = along_sight ? collision_def.lean : 0;

        orb_world *world = new_world();
        orb_world_set_caster(world, &caster);
        const orb_node hero = add_root(world);
        const orb_node eye = add_root(world);
        const orb_target target = orb_target_node(hero);
        add_camera(world, eye, 0);
        const orb_component stick =
            add_component(world, eye, "dynamic-orbit", &orbit_def, sizeof orbit_def, target);
        add_component(world, eye, "composer", &composer_def, sizeof composer_def, target);
        add_component(world, eye, "framing", &framing_def, sizeof framing_def, target);
        add_component(world, eye, "collision", &collision_def, sizeof collision_def, target);

        orb_dynamic_orbit orbit;
        orb_composer composer;
        orb_framing framing;
        orb_collision collision;
        assert_ok(orb_dynamic_orbit_init(&orbit, &orbit_def));
        assert_ok(orb_composer_init(&composer, &composer_def));
        assert_ok(orb_framing_init(&framing, &framing_def));
        assert_ok(orb_collision_init(&collision, &collision_def));
        for (int frame = 0; frame < 200; ++frame) {
            const orb_pose at = {runner(3, frame / 60.0).position, orb_quat_identity()};
            const orb_vec3 head = orb_vec3_add(at.position, composer_def.offset);
            orb_view view = orb_view_defaults();
            orb_pose *pose = &view.pose;
            assert_ok(orb_dynamic_orbit_turn(&orbit, -0.04F, 0.002F));
            assert_ok(orb_dynamic_orbit_step(&orbit, at, frame_time, &pose->position));
            assert_ok(orb_composer_set_center(&composer, orb_dynamic_orbit_center(&orbit)));
            assert_ok(
                orb_composer_step(&composer, *pose, at, &view.lens, frame_time, &pose->rotation));
            assert_ok(orb_framing_set_aim(&framing, head));
            assert_ok(orb_framing_step(&framing, at.position, 0, frame_time, &view));
            if (along_sight) {
                assert_ok(orb_collision_step_along(
                    &collision, pose->position, orb_quat_rotate(pose->rotation, vec3(0, 0, -1)),
                    at.position, &caster, frame_time, &pose->position));
            } else {
                // A world keeps the heading of a camera that the player turns, so no lean here.
                orb_vec3 clear;
                assert_ok(orb_collision_step(&collision, pose->position, at.position, &caster,
                                             frame_time, &clear));
                assert_ok(orb_keep_aim(&view, clear, head, NULL));
            }
            assert_ok(orb_node_set_position(world, hero, at.position));
            assert_ok(orb_component_turn(world, stick, -0.04F, 0.002F));
            const orb_pose shown = output_after(world, frame_time).view.pose;
            assert_vec3_near(pose->position, shown.position, 1e-4);
            assert_rotation_near(pose->rotation, shown.rotation, 1e-4);
        }
        orb_world_destroy(world);
    }
}

static bool lift(void *rig, const orb_step *step, orb_step_result *result) {
    (void)step;
    result->pose.position.y += 2;
    result->slides = *(const bool *)rig;
    return true;
}

static const orb_table *lift_table(void) {
    static const orb_field fields[] = {{.name = "slides", .type = ORB_FIELD_BOOL}};
    static const orb_table table = {ORB_TABLE("lift", bool, fields)};
    return &table;
}

TEST(a_user_s_correction_keeps_the_aim_unless_it_slides) {
    static const orb_component_type type = {
        .name = "lift", .stage = ORB_STAGE_CORRECT, .settings = lift_table, .apply = lift};
    for (int i = 0; i < 2; ++i) {
        const bool slides = i;
        orb_world *world = new_world();
        assert_ok(orb_world_register_type(world, &type));
        const orb_node hero = add_root(world);
        const orb_node eye = add_orbit_camera(world, hero, 0, 0);
        add_component(world, eye, "lift", &slides, sizeof slides, orb_target_nothing());
        const orb_quat wanted = orb_rotation_from_angles(0, slides ? 0 : atan2f(2, 5), 0, NULL);
        assert_rotation_near(output_after(world, 0).view.pose.rotation, wanted, 1e-6);
        assert_ok(orb_node_destroy(world, hero));
        assert_rotation_near(output_after(world, 1).view.pose.rotation, wanted, 1e-6);
        orb_world_destroy(world);
    }
}

RUN_TESTS(cmocka_unit_test(a_point_keeps_its_place_and_the_camera_its_roll_for_any_lens_and_axes),
          cmocka_unit_test(
              a_point_behind_or_straight_along_the_move_causes_no_turn_and_bad_input_is_refused),
          cmocka_unit_test(plain_structs_give_the_picture_of_a_world),
          cmocka_unit_test(a_user_s_correction_keeps_the_aim_unless_it_slides))
