// The look: where it starts, and that it keeps its direction through portals and frames.
#include "player.h"

typedef enum rig_kind { third_person, orbit, dynamic_orbit, pan_tilt, rig_kind_count } rig_kind;

static const char *const rig_names[] = {"third-person", "orbit-rig", "dynamic-orbit", "pan-tilt"};

// It looks along yaw 30 and pitch 20.
static orb_node add_turned_camera(const play *p, rig_kind kind) {
    const orb_node node = kind == third_person ? add_exploring(p) : add_bare_camera(p);
    if (kind != third_person) {
        add_component(p->world, node, rig_names[kind], NULL, 0, orb_target_nothing());
        add_component(p->world, node, kind == pan_tilt ? "follow-rig" : "look-at", NULL, 0,
                      orb_target_nothing());
    }
    assert_ok(
        orb_component_turn(p->world, part_of(p, node, rig_names[kind]), degrees(30), degrees(20)));
    return node;
}

TEST(the_look_and_the_older_rigs_go_through_a_portal) {
    for (int run = 0; run < 2 * rig_kind_count; ++run) {
        play p;
        open_play(&p, NULL, 0);
        const rig_kind kind = (rig_kind)(run / 2);
        const orb_node live = add_turned_camera(&p, kind);
        // A camera that misses the step goes through too.
        const orb_node other = kind == third_person ? add_aiming(&p) : add_turned_camera(&p, kind);
        const orb_component camera = part_of(&p, other, "camera");
        show(&p, live, 5);
        assert_ok(run % 2 ? orb_component_set_field(p.world, camera, "sleep", (double[]){1}, 1)
                          : orb_node_set_enabled(p.world, other, false));
        wait_frames(&p, 5);
        const orb_transform beyond = standing(vec3(50, 0, 0), 180);
        assert_ok(orb_node_teleport(p.world, p.hero, &beyond));
        wait_frames(&p, 1);
        assert_true(p.shown.events & ORB_EVENT_CUT);
        assert_rotation_near(shown_rotation(&p), looking(210, 20), 1e-4);
        assert_ok(orb_node_set_enabled(p.world, other, true));
        show(&p, other, 90);
        assert_rotation_near(shown_rotation(&p), looking(210, 20), 1e-4);
        orb_world_destroy(p.world);
    }
}

static void assert_keeps_direction(play *p) {
    const orb_vec3 forward = orb_quat_rotate(looking(30, 20), vec3(0, 0, -1));
    for (int frame = 0; frame < 70; ++frame) {
        wait_frames(p, 1);
        assert_vec3_near(orb_quat_rotate(shown_rotation(p), vec3(0, 0, -1)), forward,
                         p->shown.blending ? degrees(0.5) : 1e-4);
    }
}

TEST(a_reference_that_is_gained_changed_or_lost_does_not_turn_the_view) {
    for (int run = 0; run < 2 * rig_kind_count; ++run) {
        play p;
        open_play(&p, NULL, 0);
        const orb_node camera = add_turned_camera(&p, (rig_kind)(run / 2));
        const orb_node disc = add_root(p.world);
        const orb_node deck = add_root(p.world);
        orb_transform turned = standing(vec3(2, 0, 0), 120);
        assert_ok(orb_node_set_transform(p.world, disc, &turned));
        wait_frames(&p, 5);
        // The deck is placed in the very frame in which it is boarded, and may be tipped.
        const orb_component reference =
            add_component(p.world, camera, "reference", NULL, 0, orb_target_node(disc));
        assert_keeps_direction(&p);
        turned.rotation = orb_rotation_from_angles(-1, 0.2F * (float)(run % 2), 0, NULL);
        assert_ok(orb_node_teleport(p.world, deck, &turned));
        assert_ok(orb_component_set_target(p.world, reference, orb_target_node(deck)));
        assert_keeps_direction(&p);
        assert_ok(orb_component_destroy(p.world, reference));
        assert_keeps_direction(&p);
        orb_world_destroy(p.world);
    }
}

TEST(cameras_in_different_frames_share_one_direction) {
    play p;
    open_play(&p, NULL, 0);
    const orb_node on_ground = add_turned_camera(&p, third_person);
    const orb_node on_disc = add_aiming(&p);
    const orb_node disc = add_root(p.world);
    const orb_transform turned = standing(vec3(2, 0, 0), 120);
    assert_ok(orb_node_set_transform(p.world, disc, &turned));
    add_component(p.world, on_disc, "reference", NULL, 0, orb_target_node(disc));
    show(&p, on_ground, 5);
    show(&p, on_disc, 0);
    assert_keeps_direction(&p);
    show(&p, on_ground, 0);
    assert_keeps_direction(&p);
    orb_world_destroy(p.world);
}

static orb_node add_cut_scene(const play *p) {
    const orb_node node = add_root(p->world);
    const orb_transform transform = {{9, 9, 9}, looking(70, 35), {1, 1, 1}};
    assert_ok(orb_node_set_transform(p->world, node, &transform));
    add_camera(p->world, node, 0);
    return node;
}

TEST(after_another_kind_of_camera_it_starts_along_the_view_unless_it_was_set) {
    for (int set_at = 0; set_at < 3; ++set_at) {
        play p;
        open_play(&p, NULL, 0);
        const orb_node exploring = add_exploring(&p);
        const orb_node aiming = add_aiming(&p);
        show(&p, exploring, 5);
        show(&p, add_cut_scene(&p), 70);
        for (int frame = 1; frame < 3; ++frame) {
            assert_ok(orb_world_turn(p.world, 0, 1, 0)); // not the player's camera
            wait_frames(&p, 1);
            if (frame == set_at) {
                set_number(&p, aiming, "yaw", 0);
                set_number(&p, aiming, "pitch", 0);
            }
        }
        show(&p, exploring, 70);
        assert_rotation_near(shown_rotation(&p), set_at ? looking(0, 0) : looking(70, 35), 1e-4);
        orb_world_destroy(p.world);
    }
}

TEST(a_respawn_looks_where_the_game_says) {
    play p;
    open_play(&p, NULL, 0);
    const orb_node exploring = add_turned_camera(&p, third_person);
    show(&p, exploring, 5);
    show(&p, add_aiming(&p), 5);
    const orb_transform spawn = standing(vec3(50, 0, 0), 90);
    assert_ok(orb_node_teleport(p.world, p.hero, &spawn));
    set_number(&p, exploring, "yaw", degrees(90));
    orb_world_reset(p.world);
    show(&p, exploring, 1);
    assert_rotation_near(shown_rotation(&p), looking(90, 20), 1e-5);
    assert_false(p.shown.blending);
    orb_world_destroy(p.world);
}

TEST(the_look_outlives_its_camera) {
    play p;
    open_play(&p, NULL, 0);
    const orb_node first = add_turned_camera(&p, third_person);
    wait_frames(&p, 5);
    assert_ok(orb_node_destroy(p.world, first));
    add_aiming(&p);
    assert_keeps_direction(&p);
    orb_world_destroy(p.world);
}

TEST(input_that_is_not_finite_is_refused_and_changes_nothing) {
    play p;
    open_play(&p, NULL, 0);
    assert_int_equal(orb_world_turn(p.world, 0, 1, 0), ORB_ERROR_NOT_FOUND);
    add_turned_camera(&p, third_person);
    assert_int_equal(orb_world_turn(p.world, 0, NAN, 1), ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_world_turn(p.world, 0, 1, -INFINITY), ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_world_turn(p.world, ORB_MAX_CHANNELS, 1, 0), ORB_ERROR_OUT_OF_RANGE);
    assert_int_equal(orb_world_set_time_scale(p.world, -1), ORB_ERROR_OUT_OF_RANGE);
    assert_int_equal(orb_world_set_time_scale(p.world, NAN), ORB_ERROR_NOT_FINITE);
    assert_string_equal(orb_world_fault(p.world).field, "scale");
    assert_near(orb_world_time_scale(p.world), 1, 0);
    assert_keeps_direction(&p);
    orb_world_destroy(p.world);
}

// How far the view turns while the player holds the stick at that angle from straight ahead.
static double turn_with_stick_at(rig_kind kind, double stick_degrees, double speed) {
    play p;
    open_play(&p, NULL, 0);
    const orb_component rig = part_of(&p, add_turned_camera(&p, kind), rig_names[kind]);
    assert_ok(orb_component_set_field(p.world, rig, "recenter", (double[]){1}, 1));
    assert_ok(orb_component_set_field(p.world, rig, "distance", (double[]){4}, 1));
    double yaw = 0;
    for (int frame = 0; frame < 300; ++frame) {
        wait_frames(&p, 1);
        assert_ok(orb_component_get_field(p.world, rig, "yaw", &yaw, 1));
        const orb_quat heading = orb_rotation_from_angles(yaw + degrees(stick_degrees), 0, 0, NULL);
        const orb_vec3 stride = orb_quat_rotate(heading, vec3(0, 0, -speed / 60));
        const orb_transform walked = {
            orb_vec3_add(position_of(p.world, p.hero), stride), heading, {1, 1, 1}};
        assert_ok(orb_node_set_transform(p.world, p.hero, &walked));
    }
    orb_world_destroy(p.world);
    return orb_degrees((float)yaw) - 30;
}

TEST(it_recentres_only_as_the_hero_moves_away_or_across_and_in_step_with_his_speed) {
    const rig_kind kinds[] = {third_person, dynamic_orbit};
    for (size_t i = 0; i < ORB_COUNT(kinds); ++i) {
        assert_near(turn_with_stick_at(kinds[i], 170, 5), 0, 1e-3);
        assert_near(turn_with_stick_at(kinds[i], -135, 5), 0, 1e-3);
        assert_near(turn_with_stick_at(kinds[i], 90, 0), 0, 1e-3);
        // For 4 s, at ln 2 / 0.5 s of 60 degrees, times the speed over twice the distance.
        assert_near(turn_with_stick_at(kinds[i], 60, 4), 4 * log(2) / 0.5 * 60 / 2, 3);
        assert_near(turn_with_stick_at(kinds[i], -60, 1), -4 * log(2) / 0.5 * 60 / 8, 1);
    }
}

TEST(a_camera_that_is_reset_keeps_its_look_through_a_respawn) {
    play p;
    open_play(&p, NULL, 0);
    const orb_node camera = add_exploring(&p);
    assert_ok(orb_world_turn(p.world, 0, degrees(30), 0));
    wait_frames(&p, 5);
    const orb_transform start = standing(vec3(40, 0, 0), 120);
    assert_ok(orb_node_teleport(p.world, p.hero, &start));
    assert_ok(orb_component_reset(p.world, part_of(&p, camera, "third-person")));
    wait_frames(&p, 1);
    assert_rotation_near(shown_rotation(&p), looking(30, 0), degrees(0.01));
    orb_world_destroy(p.world);
}

RUN_TESTS(
    cmocka_unit_test(a_camera_that_is_reset_keeps_its_look_through_a_respawn),

    cmocka_unit_test(the_look_and_the_older_rigs_go_through_a_portal),
    cmocka_unit_test(a_reference_that_is_gained_changed_or_lost_does_not_turn_the_view),
    cmocka_unit_test(cameras_in_different_frames_share_one_direction),
    cmocka_unit_test(after_another_kind_of_camera_it_starts_along_the_view_unless_it_was_set),
    cmocka_unit_test(a_respawn_looks_where_the_game_says),
    cmocka_unit_test(the_look_outlives_its_camera),
    cmocka_unit_test(input_that_is_not_finite_is_refused_and_changes_nothing),
    cmocka_unit_test(it_recentres_only_as_the_hero_moves_away_or_across_and_in_step_with_his_speed))
