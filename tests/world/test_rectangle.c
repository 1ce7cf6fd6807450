// A flat picture's size, place and room are one decision, and its depth counts for nothing.
#include "flat.h"

static orb_component add_box_framing(orb_world *world, orb_node camera) {
    orb_framing_def def = orb_framing_defaults();
    def.fit = ORB_FRAMING_BOX;
    return add_part(world, camera, "framing", def);
}

static const double lopsided[] = {3, 4, 5, 36};

static orb_node add_lopsided_group(orb_world *world) {
    orb_node members[4];
    for (int i = 0; i < 4; ++i) {
        members[i] = add_node(world, no_node, vec3(lopsided[i], 2, 0));
    }
    return add_group_of(world, members, 4);
}

TEST(a_lopsided_group_gets_the_least_picture_that_holds_it_in_its_room) {
    // The last room is too small for the group, and wins.
    const double rooms[][2] = {{40, 34 / 0.9}, {36.6, 36.6}, {30, 30}};
    for (int run = 0; run < 12; ++run) {
        orb_world *world = new_world();
        const orb_node camera = add_flat_camera(world, add_lopsided_group(world));
        orb_position_composer_def follow = orb_position_composer_defaults();
        follow.screen.x = run % 2 ? 0.5F : 0;
        add_part(world, camera, "position-composer", follow);
        add_box_framing(world, camera);
        const float width = (float)rooms[run / 4][0];
        const orb_vec3 corners[] = {{0, 0, 0}, {width, 0, 0}, {width, 24, 0}, {0, 24, 0}};
        const orb_volume shapes[] = {{.max = {width, 24, 0}}, polygon_of(corners)};
        const orb_confiner_def walls = confiner_of(shapes + run / 2 % 2, 1);
        add_part(world, camera, "confiner", walls);
        const orb_box picture = picture_of(output_after(world, 0).view);
        assert_near(picture.max.x - picture.min.x, rooms[run / 4][1], 1e-3);
        assert_true(is_in_polygon(picture, shapes + 1, 1e-3));
        assert_true(width == 30 || (picture.min.x <= 2.5 && picture.max.x >= 36.5));
        orb_world_destroy(world);
    }
}

TEST(plain_structs_give_the_same_rectangle_in_either_projection) {
    for (int kind = 0; kind < 3; ++kind) {
        orb_framing_def framing_def = orb_framing_defaults();
        framing_def.fit = ORB_FRAMING_BOX;
        framing_def.method = kind == 2 ? ORB_FRAMING_FOV : ORB_FRAMING_DISTANCE;
        orb_position_composer_def follow = orb_position_composer_defaults();
        follow.distance = 20;
        const orb_confiner_def walls = confiner_of(&(orb_volume){.max = {36.6F, 24, 0}}, 1);
        orb_framing framing;
        orb_position_composer composer;
        orb_confiner confiner;
        assert_ok(orb_framing_init(&framing, &framing_def));
        assert_ok(orb_position_composer_init(&composer, &follow));
        assert_ok(orb_confiner_init(&confiner, &walls));
        const orb_group_bounds bounds = {{12, 2, 0}, 24.5F, {2.5F, 1.5F, 0}, {36.5F, 2.5F, 0}};
        orb_view view = orb_view_defaults();
        view.lens.projection = kind == 0 ? ORB_PROJECTION_ORTHOGRAPHIC : ORB_PROJECTION_PERSPECTIVE;
        view.pivot = (orb_pivot){bounds.center, true};
        for (int frame = 0; frame < 3; ++frame) {
            orb_area area;
            assert_ok(orb_framing_step_area(&framing, &bounds,
                                            orb_position_composer_slide(&composer), flat_frame,
                                            &view, &area));
            assert_ok(orb_position_composer_step_area(
                &composer, (orb_pose){bounds.center, orb_quat_identity()}, &area, flat_frame,
                &view));
            assert_ok(orb_confiner_step_area(&confiner, &area, flat_frame, &view));
            orb_vec2 corner;
            assert_ok(orb_view_to_screen(&view, vec3(36.6, 0, 0), NULL, &corner, NULL));
            assert_vec3_near(vec3(corner.x, corner.y, 0), vec3(1, -1, 0), 1e-4);
            assert_near(view.pose.position.x, 18.3, 1e-3);
        }
    }
}

TEST(the_screen_position_is_kept_at_the_size_that_framing_chose) {
    orb_world *world = new_world();
    const orb_node players[] = {add_node(world, no_node, vec3(-26.5, 0, 0)),
                                add_node(world, no_node, vec3(26.5, 0, 0))};
    const orb_node camera = add_flat_camera(world, add_group_of(world, players, 2));
    orb_position_composer_def follow = orb_position_composer_defaults();
    follow.screen.y = -0.4F;
    add_part(world, camera, "position-composer", follow);
    add_box_framing(world, camera);
    const orb_view view = output_after(world, 0).view;
    assert_near(view.lens.ortho_height, 33.75, 1e-4);
    assert_vec3_near(view.pose.position, vec3(0, 0.4 * 33.75 / 2, 10), 1e-4);

    // Side by side, they get the camera's own lens.
    assert_ok(orb_node_set_position(world, players[0], vec3(26, 0, 0)));
    assert_near(output_after(world, 0.1F).view.lens.ortho_height, 11.25, 0);
    orb_world_destroy(world);
}

TEST(framing_keeps_every_member_beyond_the_near_plane) {
    for (int has_composer = 0; has_composer < 2; ++has_composer) {
        orb_world *world = new_world();
        const orb_node players[] = {add_node(world, no_node, vec3(0, 0, 15)),
                                    add_node(world, no_node, vec3(0, 0, -15))};
        const orb_node camera = add_flat_camera(world, add_group_of(world, players, 2));
        const orb_transform tilted = {
            vec3(0, 0, 0), orb_rotation_from_angles(0, degrees(30), 0, NULL), {1, 1, 1}};
        assert_ok(orb_node_set_transform(world, camera, &tilted));
        if (has_composer) {
            add_component(world, camera, "position-composer", NULL, 0, orb_target_nothing());
        }
        add_component(world, camera, "framing", NULL, 0, orb_target_nothing());
        const orb_view view = output_after(world, 0).view;
        orb_vec2 seen;
        float depth;
        assert_ok(orb_view_to_screen(&view, vec3(0, 0, 15), NULL, &seen, &depth));
        assert_at_least(depth, view.lens.near_clip + 0.5);
        assert_at_most(fabsf(seen.y), 0.9);
        orb_world_destroy(world);
    }
}

TEST(a_disabled_member_is_eased_out_of_the_picture_and_of_a_zone) {
    orb_world *world = new_world();
    const orb_node players[] = {add_root(world), add_node(world, no_node, vec3(40, 0, 0))};
    const orb_node camera = add_flat_camera(world, add_group_of(world, players, 2));
    add_component(world, camera, "position-composer", NULL, 0, orb_target_nothing());
    add_box_framing(world, camera);
    const orb_node other = add_flat_camera(world, players[1]);
    const orb_zone_def zone = {&(orb_volume){.center = {40, 0, 0}, .radius = 1}, 1, 10, 0};
    add_part(world, other, "zone", zone);
    orb_component part;
    assert_ok(orb_component_find(world, other, "camera", &part));
    assert_ok(orb_component_set_field(world, part, "priority", (double[]){-1}, 1));
    assert_ok(orb_world_set_rule(world, no_node, no_node, &(orb_rule){0}));
    assert_true(orb_node_equal(output_after(world, 0).live, other));
    assert_ok(orb_node_set_enabled(world, players[1], false));
    orb_view last = output_after(world, 0).view;
    assert_near(last.pose.position.x, 20, 1e-4);
    for (int frame = 0; frame < 300; ++frame) {
        const orb_view view = output_after(world, flat_frame).view;
        assert_at_most(distance_between(view.pose.position, last.pose.position), 0.6);
        assert_near(view.lens.ortho_height, last.lens.ortho_height, 0.7);
        assert_at_most(outside_picture(picture_of(view), vec3(0, 0, 0)), 0);
        last = view;
    }
    assert_vec3_near(last.pose.position, vec3(0, 0, 10), 1e-3);
    assert_near(last.lens.ortho_height, 11.25, 0);
    orb_world_destroy(world);
}

TEST(a_track_and_an_impulse_ignore_depth) {
    for (int depth = 10; depth <= 1000; depth *= 10) {
        const float z = (float)depth;
        orb_world *world = new_world();
        const orb_node hero = add_node(world, no_node, vec3(6, 0, 0));
        const orb_node camera = add_flat_camera(world, hero);
        const orb_vec3 points[] = {{0, 0, z},   {15, 0, z},  {30, 0, z},
                                   {30, 10, z}, {15, 10, z}, {0, 10, z}};
        const orb_track_def track = {points, ORB_COUNT(points), .halflife = 0.3F};
        add_component(world, camera, "track-rig", &track, sizeof track, orb_target_node(hero));
        orb_shake_def still = orb_shake_defaults();
        still.trauma = 0;
        const orb_component shake = add_part(world, camera, "shake", still);
        for (int frame = 0; frame <= 600; ++frame) {
            assert_ok(orb_node_set_position(world, hero, vec3(6, fmin(frame / 18.0, 10), 0)));
            assert_ok(orb_world_step(world, flat_frame));
        }
        const orb_vec3 calm = output_after(world, 0).view.pose.position;
        assert_vec3_near(calm, vec3(6, 10, z), 1e-2);
        const orb_impulse blow = {1, 1, {6, 10, 0}, 5, {1, 0, 0}};
        assert_ok(orb_component_add_impulse(world, shake, &blow));
        assert_at_least(output_after(world, flat_frame).view.pose.position.x - calm.x,
                        orb_shake_defaults().amplitude / 2);
        orb_world_destroy(world);
    }
}

TEST(a_directed_impulse_shows_at_any_rate_of_steps) {
    const int rates[][2] = {{10, 20}, {30, 60}, {30, 30}, {60, 20}, {15, 144}};
    for (size_t i = 0; i < ORB_COUNT(rates); ++i) {
        orb_shake_def def = orb_shake_defaults();
        def.frequency = (float)rates[i][0];
        orb_shake rig;
        assert_ok(orb_shake_init(&rig, &def));
        assert_ok(orb_shake_add_impulse(
            &rig, &(orb_impulse){1, 1, .reach = INFINITY, .direction = {1, 0, 0}}));
        orb_box swing = {0};
        for (int step = 0; step < rates[i][1]; ++step) {
            orb_view view = orb_view_defaults();
            assert_ok(orb_shake_step_view(&rig, 1 / (float)rates[i][1], &view));
            swing.min.x = fminf(swing.min.x, view.pose.position.x);
            swing.max.x = fmaxf(swing.max.x, view.pose.position.x);
        }
        assert_at_least(fminf(-swing.min.x, swing.max.x), 0.4 * def.amplitude);
    }
}

TEST(a_member_who_leaves_is_no_motion_to_look_ahead_of_and_a_lock_outlasts_a_shrink) {
    orb_world *world = new_world();
    const orb_node players[] = {add_node(world, no_node, vec3(20, 1, 0)),
                                add_node(world, no_node, vec3(35, 40, 0))};
    const orb_node camera = add_flat_camera(world, add_group_of(world, players, 2));
    assert_ok(orb_node_set_position(world, camera, vec3(0, 5, 0)));
    orb_position_composer_def follow = orb_position_composer_defaults();
    follow.look_ahead.x = 0.4F;
    follow.lock_y = true;
    add_part(world, camera, "position-composer", follow);
    add_box_framing(world, camera);
    const orb_confiner_def walls =
        confiner_of(&(orb_volume){.min = {-5, -99, 0}, .max = {45, 99, 0}}, 1);
    add_part(world, camera, "confiner", walls);
    for (int frame = 0; frame < 200; ++frame) {
        assert_ok(orb_node_set_enabled(world, players[1], frame < 5));
        const orb_vec3 eye = output_after(world, flat_frame).view.pose.position;
        assert_at_least(eye.x, 20 - 1e-4);
        assert_near(eye.y, 5, 1e-4);
    }
    orb_world_destroy(world);
}

TEST(the_room_that_the_hero_is_in_wins_over_a_margin) {
    orb_world *world = new_world();
    const orb_node hero = add_node(world, no_node, vec3(-1, 0, 0));
    const orb_volume rooms[] = {{.min = {-20, -9, -9}, .max = {0, 9, 9}},
                                {.min = {0, -9, -9}, .max = {20, 9, 9}}};
    orb_node cameras[2];
    for (int i = 0; i < 2; ++i) {
        cameras[i] = add_flat_camera(world, hero);
        const orb_zone_def zone = {rooms + i, 1, 11 - i, 3};
        add_part(world, cameras[i], "zone", zone);
    }
    const double walk[][2] = {{-1, 0}, {0.1, 1}, {-0.1, 0}, {19, 1}, {22, 1}};
    for (size_t i = 0; i < ORB_COUNT(walk); ++i) {
        assert_ok(orb_node_set_position(world, hero, vec3(walk[i][0], 0, 0)));
        assert_true(orb_node_equal(output_after(world, 2).live, cameras[(int)walk[i][1]]));
    }
    orb_world_destroy(world);
}

// ---- The position composer ----

static orb_view slid_to(orb_position_composer *rig, orb_view view, orb_vec3 hero, float dt) {
    assert_ok(orb_position_composer_step(rig, (orb_pose){hero, orb_quat_identity()}, dt, &view));
    return view;
}

// In pixels, with the manual's settings.
static orb_view start_looking_ahead(orb_position_composer *rig, float halflife) {
    orb_position_composer_def def = orb_position_composer_defaults();
    def.dead_zone = (orb_vec2){0.1F, 0.4F};
    def.look_ahead.x = 0.4F;
    def.halflife.x = halflife;
    assert_ok(orb_position_composer_init(rig, &def));
    orb_view view = orb_view_defaults();
    view.lens.projection = ORB_PROJECTION_ORTHOGRAPHIC;
    view.lens.ortho_height = 648;
    return slid_to(rig, view, vec3(0, 0, 0), 0);
}

TEST(looking_ahead_leads_by_its_seconds_whatever_the_damping_and_the_games_ticks) {
    for (int run = 0; run < 30; ++run) {
        const double speed = (run % 2 ? -100 : 100) * (1 + run % 5);
        const int frames_a_tick = run < 15 ? 1 : 4;
        orb_position_composer rig;
        orb_view view = start_looking_ahead(&rig, 0.2F * (float)(run / 5 % 3));
        double lead = 0;
        for (int frame = 1; frame <= 8 * 120; ++frame) {
            const double x = speed * (frame - frame % frames_a_tick) / 120;
            view = slid_to(&rig, view, vec3(x, 0, 0), 1.0F / 120);
            lead += frame > 7 * 120 ? (view.pose.position.x - x) / speed / 120 : 0;
        }
        assert_near(lead, 0.4, frames_a_tick == 1 ? 1e-3 : 0.04);
    }
}

TEST(a_short_tap_does_not_swing_it) {
    orb_position_composer rig;
    orb_view view = start_looking_ahead(&rig, 0.2F);
    for (int frame = 1; frame <= 300; ++frame) {
        view = slid_to(&rig, view, vec3(300 * fmin(frame / 60.0, 0.12), 0, 0), flat_frame);
        assert_near(view.pose.position.x, 0, 1e-9);
    }
    assert_true(orb_position_composer_at_rest(&rig));
}

TEST(a_tilted_camera_stays_while_the_hero_walks_in_its_dead_zone) {
    for (int run = 0; run < 12; ++run) {
        orb_position_composer_def def = orb_position_composer_defaults();
        def.dead_zone = (orb_vec2){0.2F, 0.2F};
        orb_position_composer rig;
        assert_ok(orb_position_composer_init(&rig, &def));
        orb_view view = orb_view_defaults();
        view.lens.projection = (orb_projection)(run % 2);
        view.pose.rotation =
            orb_rotation_from_angles(0, degrees(25 + 5 * (run - run % 4)), 0, NULL);
        const orb_view first = view = slid_to(&rig, view, vec3(0, 0, 0), 0);
        orb_vec2 seen = {0, 0};
        for (int frame = 0; fabsf(seen.y) < 0.195F; ++frame) {
            const orb_vec3 hero = vec3(0, 0, run & 2 ? frame / 100.0 : -frame / 100.0);
            view = slid_to(&rig, view, hero, flat_frame);
            assert_vec3_near(view.pose.position, first.pose.position, 1e-5);
            assert_ok(orb_view_to_screen(&view, hero, NULL, &seen, NULL));
        }
    }
}

TEST(a_locked_axis_stays_and_depth_has_a_dead_zone_of_its_own) {
    orb_world *world = new_world();
    const orb_node hero = add_root(world);
    const orb_node camera = add_flat_camera(world, hero);
    assert_ok(orb_node_set_position(world, camera, vec3(0, 3, 0)));
    orb_position_composer_def def = orb_position_composer_defaults();
    def.lock_y = true;
    def.dead_zone_depth = 2;
    add_part(world, camera, "position-composer", def);
    assert_vec3_near(output_after(world, 0).view.pose.position, vec3(0, 3, 10), 0);
    assert_ok(orb_node_set_position(world, hero, vec3(7, 50, -3)));
    assert_ok(orb_world_step(world, 0.1F));
    assert_vec3_near(output_after(world, 9).view.pose.position, vec3(7, 3, 9), 1e-5);
    orb_world_destroy(world);
}

// ---- Pixels ----

static double pixel_at(float length) { return floor(16 * (double)length + 0.5); }

typedef struct runner {
    orb_node node;
    orb_vec3 velocity;
    double time;
} runner;

static void run_on(void *context, orb_world *world, float dt) {
    runner *hero = context;
    hero->time += dt;
    assert_ok(orb_node_set_position(
        world, hero->node, vec3(hero->velocity.x * hero->time, hero->velocity.y * hero->time, 0)));
}

TEST(a_running_hero_keeps_his_pixel_and_the_background_never_steps_back) {
    random_state random = {6};
    for (int run = 0; run < 60; ++run) {
        orb_world *world = new_world();
        runner hero = {add_root(world),
                       orb_vec3_scale(random_point(&random, 9), run % 3 ? 1 : 0.05F), 0};
        const orb_node camera = add_flat_camera(world, hero.node);
        orb_position_composer_def follow = orb_position_composer_defaults();
        follow.dead_zone.x = run % 3 == 1 ? 0.1F : 0;
        add_part(world, camera, "position-composer", follow);
        const orb_node output = add_root(world);
        add_component(world, output, "output", NULL, 0, orb_target_nothing());
        add_component(world, run % 2 ? camera : output, "pixel-snap", NULL, 0,
                      orb_target_nothing());
        double last[2][2] = {0};
        int changes = 0;
        for (int frame = 0; frame < 900; ++frame) {
            if (run % 4 < 2) {
                run_on(&hero, world, flat_frame);
                assert_ok(orb_world_step(world, flat_frame));
            } else {
                assert_ok(orb_world_advance(world, 1.0F / 75, run_on, &hero));
            }
            orb_channel_output shown;
            orb_pose drawn;
            assert_ok(orb_world_get_output(world, 0, &shown));
            assert_ok(orb_node_get_drawn_pose(world, hero.node, &drawn));
            for (int axis = 0; axis < 2; ++axis) {
                const double eye =
                    pixel_at(axis ? shown.view.pose.position.y : shown.view.pose.position.x);
                const double column = pixel_at(axis ? drawn.position.y : drawn.position.x) - eye;
                assert_true(frame == 0 ||
                            (eye - last[axis][0]) * (axis ? hero.velocity.y : hero.velocity.x) >=
                                0);
                changes += frame > 600 && column != last[axis][1];
                last[axis][0] = eye;
                last[axis][1] = column;
            }
        }
        assert_int_equal(changes, 0);
        orb_world_destroy(world);
    }
}

TEST(the_first_of_two_players_keeps_his_pixel_and_a_hop_does_not_flick_the_zoom) {
    orb_world *world = new_world();
    const orb_node players[] = {add_root(world), add_root(world)};
    const orb_node camera = add_flat_camera(world, add_group_of(world, players, 2));
    orb_position_composer_def follow = orb_position_composer_defaults();
    follow.halflife.x = 0;
    add_part(world, camera, "position-composer", follow);
    add_box_framing(world, camera);
    orb_pixel_snap_def grid = orb_pixel_snap_defaults();
    grid.screen_height = 1080;
    add_part(world, camera, "pixel-snap", grid);
    double column = 0;
    for (int frame = 0; frame < 600; ++frame) {
        const float x = (float)frame * 0.093F;
        assert_ok(orb_node_set_position(world, players[0], vec3(x, 0, 0)));
        assert_ok(
            orb_node_set_position(world, players[1], vec3(x + 2.06, 8 + 2 * cos(frame / 9.0), 0)));
        const orb_view view = output_after(world, flat_frame).view;
        assert_near(view.lens.ortho_height, 13.5, 1e-5);
        assert_true(frame < 60 || pixel_at(x) - pixel_at(view.pose.position.x) == column);
        column = pixel_at(x) - pixel_at(view.pose.position.x);
    }
    orb_world_destroy(world);
}

TEST(a_zoom_is_held_to_whole_pixels_and_still_holds_the_group_and_the_room) {
    orb_world *world = new_world();
    const orb_node players[] = {add_node(world, no_node, vec3(1, 5, 0)),
                                add_node(world, no_node, vec3(2, 5, 0))};
    const orb_node camera = add_flat_camera(world, add_group_of(world, players, 2));
    add_component(world, camera, "position-composer", NULL, 0, orb_target_nothing());
    add_box_framing(world, camera);
    const orb_confiner_def walls = confiner_of(&(orb_volume){.max = {50, 40, 0}}, 1);
    add_part(world, camera, "confiner", walls);
    orb_pixel_snap_def grid = orb_pixel_snap_defaults();
    grid.screen_height = 1080;
    add_part(world, camera, "pixel-snap", grid);
    double last = 6;
    for (int frame = 0; frame < 460; ++frame) {
        const orb_vec3 runner_at = vec3(2 + frame / 10.0 + (frame % 2) * 0.3, 5, 0);
        assert_ok(orb_node_set_position(world, players[1], runner_at));
        const orb_view view = output_after(world, flat_frame).view;
        const double zoom = 1080 / (16 * view.lens.ortho_height);
        assert_near(zoom, round(zoom), 1e-5);
        assert_at_most(round(zoom), last);
        assert_at_least(picture_of(view).min.x, -1e-4);
        assert_at_most(picture_of(view).max.x, 50 + 1e-4);
        assert_true(runner_at.x > 39 || outside_picture(picture_of(view), runner_at) < 0);
        last = round(zoom);
    }
    assert_near(last, 3, 0);
    orb_world_destroy(world);
}

RUN_TESTS(
    cmocka_unit_test(a_lopsided_group_gets_the_least_picture_that_holds_it_in_its_room),
    cmocka_unit_test(plain_structs_give_the_same_rectangle_in_either_projection),
    cmocka_unit_test(the_screen_position_is_kept_at_the_size_that_framing_chose),
    cmocka_unit_test(framing_keeps_every_member_beyond_the_near_plane),
    cmocka_unit_test(a_disabled_member_is_eased_out_of_the_picture_and_of_a_zone),
    cmocka_unit_test(a_track_and_an_impulse_ignore_depth),
    cmocka_unit_test(a_directed_impulse_shows_at_any_rate_of_steps),
    cmocka_unit_test(
        a_member_who_leaves_is_no_motion_to_look_ahead_of_and_a_lock_outlasts_a_shrink),
    cmocka_unit_test(the_room_that_the_hero_is_in_wins_over_a_margin),
    cmocka_unit_test(looking_ahead_leads_by_its_seconds_whatever_the_damping_and_the_games_ticks),
    cmocka_unit_test(a_short_tap_does_not_swing_it),
    cmocka_unit_test(a_tilted_camera_stays_while_the_hero_walks_in_its_dead_zone),
    cmocka_unit_test(a_locked_axis_stays_and_depth_has_a_dead_zone_of_its_own),
    cmocka_unit_test(a_running_hero_keeps_his_pixel_and_the_background_never_steps_back),
    cmocka_unit_test(the_first_of_two_players_keeps_his_pixel_and_a_hop_does_not_flick_the_zoom),
    cmocka_unit_test(a_zoom_is_held_to_whole_pixels_and_still_holds_the_group_and_the_room))
