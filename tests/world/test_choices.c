// Zones, clear shots and min_time: which camera a world shows.
#include "rigs/level.h"
#include "scene.h"

typedef struct house {
    const level *l;
    orb_world *world;
    orb_node hero, cameras[2];
    orb_channel_output output;
    int changes;
    double time, changed_at, shortest;
} house;

// Two fixed cameras that watch the hero from either side of the X axis, and cut to each other.
static house house_in(const level *l, float min_time) {
    house h = {.l = l, .shortest = INFINITY};
    orb_world_def def = orb_world_defaults();
    def.axes = l->axes;
    assert_ok(orb_world_create(&def, &h.world));
    h.hero = add_root(h.world);
    orb_camera_def camera = orb_camera_defaults();
    camera.lens = level_view(l, ORB_PROJECTION_PERSPECTIVE, 0).lens;
    camera.min_time = min_time;
    for (int i = 0; i < 2; ++i) {
        h.cameras[i] = add_node(h.world, no_node, at(l, 0, 0, i ? -10 : 10));
        add_component(h.world, h.cameras[i], "camera", &camera, sizeof camera,
                      orb_target_nothing());
        add_component(h.world, h.cameras[i], "look-at", NULL, 0, orb_target_node(h.hero));
    }
    orb_rule cut = orb_rule_defaults();
    cut.time = 0;
    assert_ok(orb_world_set_rule(h.world, no_node, no_node, &cut));
    return h;
}

static orb_component add_zone(house *h, int camera, orb_volume volume) {
    const orb_zone_def def = {&volume, 1, 10, 0.5F * h->l->scale};
    return add_component(h->world, h->cameras[camera], "zone", &def, sizeof def,
                         orb_target_node(h->hero));
}

// They meet in a doorway at x = 0.
static void add_two_zones(house *h) {
    for (int i = 0; i < 2; ++i) {
        const orb_box box = box_at(h->l, vec3(0, -1, -5), vec3(i ? 9 : -9, 3, 5));
        add_zone(h, i, (orb_volume){.min = box.min, .max = box.max});
    }
}

// Returns which camera is live.
static int walk_to(house *h, double x, float dt) {
    assert_ok(orb_node_set_position(h->world, h->hero, at(h->l, x, 0, 0)));
    h->output = output_after(h->world, dt);
    h->time += dt;
    if ((h->output.events & ORB_EVENT_CAMERA_CHANGED) && h->output.previous.index != 0) {
        h->shortest = fmin(h->shortest, h->time - h->changed_at);
        h->changed_at = h->time;
        ++h->changes;
    }
    return orb_node_equal(h->output.live, h->cameras[1]);
}

LEVEL_TEST(dithering_in_a_doorway_makes_one_change) {
    house h = house_in(l, 0);
    add_two_zones(&h);
    assert_int_equal(walk_to(&h, -3, 0), 0);
    for (int frame = 0; frame < 400; ++frame) {
        assert_int_equal(walk_to(&h, 0.2 * sin(frame / 10.0) - 0.01, 1.0F / 60), frame > 0);
    }
    assert_int_equal(h.changes, 1);
    assert_int_equal(walk_to(&h, -0.49, 0.1F), 1);
    assert_int_equal(walk_to(&h, -0.51, 0.1F), 0);
    orb_world_destroy(h.world);
}

LEVEL_TEST(a_zone_lets_go_of_a_target_that_teleports_or_is_destroyed_but_not_of_a_bad_one) {
    house h = house_in(l, 0);
    const orb_component zone = add_zone(&h, 0, (orb_volume){at(l, 2, 0, 0), 2 * l->scale});
    add_camera(h.world, add_root(h.world), 5);
    walk_to(&h, -0.1, 0);
    assert_false(orb_node_equal(h.output.live, h.cameras[0]));
    walk_to(&h, 0.1, 0);
    walk_to(&h, -0.4, 0);
    assert_true(orb_node_equal(h.output.live, h.cameras[0]));

    const orb_vec3 nowhere = {NAN, 0, 0};
    orb_vec3 held = at(l, 1, 0, 0);
    assert_ok(orb_component_set_target(h.world, zone, orb_target_pointer(&held)));
    held = nowhere;
    assert_true(orb_node_equal(output_after(h.world, 1).live, h.cameras[0]));
    assert_ok(orb_component_set_target(h.world, zone, orb_target_node(h.hero)));

    walk_to(&h, 1, 0);
    orb_transform outside = orb_transform_identity();
    outside.position = at(l, -0.4, 0, 0);
    assert_ok(orb_node_teleport(h.world, h.hero, &outside));
    assert_false(orb_node_equal(output_after(h.world, 0).live, h.cameras[0]));
    assert_int_equal(walk_to(&h, 1, 0), 0);
    assert_ok(orb_node_destroy(h.world, h.hero));
    assert_false(orb_node_equal(output_after(h.world, 0).live, h.cameras[0]));
    orb_world_destroy(h.world);
}

// Returns the changes in a walk between two rows of pillars, which hide him from each side in turn.
static int walk_past_pillars(const level *l, float min_time, float delay) {
    orb_volume pillars[20];
    for (int i = 0; i < 20; ++i) {
        const double z = i % 2 ? -1 : 1;
        const orb_box box = box_at(l, vec3(i - 10, -1, z), vec3(i - 9.4, 3, 1.1 * z));
        pillars[i] = (orb_volume){.min = box.min, .max = box.max};
    }
    const orb_volume_list list = {pillars, ORB_COUNT(pillars)};
    const orb_caster caster = orb_volume_caster(&list);
    house h = house_in(l, min_time);
    orb_world_set_caster(h.world, &caster);
    const orb_clear_shot_def def = {10, delay};
    for (int i = 0; i < 2; ++i) {
        add_component(h.world, h.cameras[i], "clear-shot", &def, sizeof def,
                      orb_target_node(h.hero));
    }
    for (int frame = 0; frame < 600; ++frame) {
        walk_to(&h, frame / 30.0 - 10, 1.0F / 60);
        if (min_time == 0 && delay == 0) {
            assert_at_least(caster.cast(caster.context, position_of(h.world, h.hero),
                                        h.output.view.pose.position, 0),
                            1);
        }
    }
    assert_at_least(h.shortest, min_time);
    orb_world_destroy(h.world);
    return h.changes;
}

LEVEL_TEST(behind_pillars_no_change_comes_sooner_than_min_time) {
    assert_at_least(walk_past_pillars(l, 0, 0), 17);
    assert_in_range(walk_past_pillars(l, 2, 0), 3, 5);
    assert_in_range(walk_past_pillars(l, 2, 0.1F), 3, 5);
    // Each pillar hides him for less than this.
    assert_in_range(walk_past_pillars(l, 0, 0.5F), 0, 1);
}

static float cast_as_told(void *context, orb_vec3 from, orb_vec3 to, float radius) {
    (void)from;
    (void)to;
    assert_near(radius, 0, 0);
    return *(float *)context;
}

LEVEL_TEST(a_clear_shot_needs_the_target_in_the_picture_and_waits_out_its_delay) {
    float answer = 1;
    const orb_caster caster = {cast_as_told, &answer};
    orb_view view = level_view(l, ORB_PROJECTION_ORTHOGRAPHIC, 0);
    orb_clear_shot rig;
    assert_ok(orb_clear_shot_init(&rig, &(orb_clear_shot_def){7, 0.25F, l->axes}));
    int32_t influence = -1;
    const orb_vec3 places[] = {at(l, 9.9, 5.6, -5), at(l, 10.1, 0, -5), at(l, 0, -5.7, -5),
                               at(l, 0, 0, 5),      at(l, 0, 0, -1001), at(l, 0, 0, -999)};
    for (size_t i = 0; i < ORB_COUNT(places); ++i) {
        orb_clear_shot_reset(&rig);
        assert_ok(orb_clear_shot_step(&rig, &view, places[i], NULL, 0, &influence));
        assert_int_equal(influence, i % 5 == 0 ? 7 : 0);
    }
    const struct {
        float answer;
        int32_t influence;
    } steps[] = {{0.5F, 7}, {0.5F, 7}, {1, 7},   {0.5F, 7}, {0.5F, 7}, {0.5F, 0},
                 {NAN, 0},  {-1, 0},   {NAN, 0}, {1, 0},    {1, 0},    {1, 7}};
    for (size_t i = 0; i < ORB_COUNT(steps); ++i) {
        answer = steps[i].answer;
        assert_ok(orb_clear_shot_step(&rig, &view, places[0], &caster, 0.125F, &influence));
        assert_int_equal(influence, steps[i].influence);
        assert_int_equal(orb_clear_shot_at_rest(&rig), i == 2 || (i >= 5 && i <= 8) || i == 11);
    }
    assert_int_equal(orb_clear_shot_step(&rig, &view, places[1], NULL, -1, &influence),
                     ORB_ERROR_OUT_OF_RANGE);
    assert_int_equal(orb_clear_shot_step(&rig, &view, vec3(NAN, 0, 0), NULL, 1, &influence),
                     ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_clear_shot_skipped_steps(&rig), 1);
    assert_int_equal(influence, 7);
}

LEVEL_TEST(min_time_gives_way_to_an_order_and_to_disabling) {
    house h = house_in(l, 2);
    add_two_zones(&h);
    assert_int_equal(walk_to(&h, -3, 0), 0);
    assert_int_equal(walk_to(&h, 3, 1), 0);
    assert_int_equal(walk_to(&h, 3, 1), 0);
    assert_false(orb_world_at_rest(h.world));
    assert_int_equal(walk_to(&h, 3, 0.1F), 1);
    assert_ok(orb_world_order(h.world, 0, h.cameras[0], NULL));
    assert_int_equal(walk_to(&h, 3, 0.1F), 0);
    assert_ok(orb_world_order(h.world, 0, no_node, NULL));
    assert_int_equal(walk_to(&h, 3, 0.1F), 0);
    assert_ok(orb_node_set_enabled(h.world, h.cameras[0], false));
    assert_int_equal(walk_to(&h, 3, 2), 1);
    assert_true(orb_world_at_rest(h.world));
    orb_world_destroy(h.world);
}

TEST(a_plain_director_has_min_time_too) {
    orb_camera_slot slots[2];
    orb_director director;
    orb_director_output output;
    assert_ok(orb_director_init(&director, &(orb_director_def){slots, 2, .axes = orb_axes_gltf()}));
    const orb_view view = orb_view_defaults();
    for (int32_t id = 0; id < 2; ++id) {
        assert_ok(orb_director_add_camera(&director, id, -id));
        assert_ok(orb_director_set_view(&director, id, &view));
    }
    assert_ok(orb_director_set_min_time(&director, 0, 1));
    assert_int_equal(orb_director_set_min_time(&director, 0, -1), ORB_ERROR_OUT_OF_RANGE);
    assert_int_equal(orb_director_set_min_time(&director, 0, NAN), ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_director_set_min_time(&director, 2, 1), ORB_ERROR_NOT_FOUND);
    for (int step = 0; step < 6; ++step) {
        assert_int_equal(orb_director_next_change(&director, &(orb_camera_change){0}),
                         step % 4 == 0);
        assert_ok(orb_director_step(&director, 0.25F, &output));
        assert_int_equal(output.live, step >= 4);
        assert_ok(orb_director_set_priority(&director, 1, 5));
    }
}

LEVEL_TEST(a_camera_that_a_zone_raises_still_inherits) {
    house h = house_in(l, 0);
    add_two_zones(&h);
    add_orbit(h.world, h.cameras[1], orb_target_node(h.hero), 90, 10 * l->scale);
    orb_rule rule = orb_rule_defaults();
    rule.time = 0;
    rule.inherit = true;
    assert_ok(orb_world_set_rule(h.world, no_node, no_node, &rule));
    assert_int_equal(walk_to(&h, -0.001, 0), 0);
    walk_to(&h, 0.001, 0.01F);
    assert_int_equal(walk_to(&h, 0.001, 0.01F), 1);
    assert_vec3_near(as_written(l, h.output.view.pose.position), vec3(0, 0, 10), 0.01);
    orb_world_destroy(h.world);
}

LEVEL_TEST(a_position_composer_uses_the_pan_tilt_of_the_same_step) {
    house h = house_in(l, 0);
    const orb_node eye = add_root(h.world);
    add_camera(h.world, eye, 5);
    orb_position_composer_def def = orb_position_composer_defaults();
    def.distance *= l->scale;
    add_component(h.world, eye, "position-composer", &def, sizeof def, orb_target_node(h.hero));
    const orb_component head =
        add_component(h.world, eye, "pan-tilt", NULL, 0, orb_target_nothing());
    for (int turn = 1; turn < 5; ++turn) {
        assert_ok(orb_component_turn(h.world, head, 0.5F, 0.2F));
        walk_to(&h, 4, 0.1F);
        const orb_vec2 seen = on_screen(l, &h.output.view, at(l, 4, 0, 0));
        assert_near(hypot(seen.x, seen.y), 0, 1e-5);
        assert_near(as_written(l, h.output.view.pose.position).y, 10 * sin(0.2 * turn), 1e-4);
    }
    orb_world_destroy(h.world);
}

LEVEL_TEST(a_confiner_turns_an_aimed_camera_only_if_it_keeps_just_the_eye) {
    for (int keep = 0; keep < 2; ++keep) {
        house h = house_in(l, 0);
        add_follow(h.world, h.cameras[1], orb_target_node(h.hero), at(l, 0, 20, 14), 0);
        const orb_box map = box_at(l, vec3(-50, 0, -50), vec3(50, 30, 50));
        const orb_confiner_def def = {&map, 1, (orb_confiner_keep)keep, ORB_CONFINE_GROUND};
        add_component(h.world, h.cameras[1], "confiner", &def, sizeof def, orb_target_nothing());
        walk_to(&h, 0, 0);
        const orb_quat rotation = h.output.view.pose.rotation;
        walk_to(&h, 55, 1);
        assert_at_most(as_written(l, h.output.view.pose.position).x, keep ? 50.001 : 30);
        if (keep == ORB_CONFINE_EYE) {
            assert_near(on_screen(l, &h.output.view, at(l, 55, 0, 0)).x, 0, 1e-4);
        } else {
            assert_rotation_near(h.output.view.pose.rotation, rotation, 1e-6);
        }
        orb_world_destroy(h.world);
    }
}

static void put_cameras_to_sleep(const house *h) {
    for (int i = 0; i < 2; ++i) {
        orb_component camera;
        assert_ok(orb_component_find(h->world, h->cameras[i], "camera", &camera));
        assert_ok(orb_component_set_field(h->world, camera, "sleep", (const double[]){1}, 1));
    }
}

LEVEL_TEST(a_zone_or_a_clear_shot_raises_a_sleeping_camera_as_it_would_any) {
    for (int trial = 0; trial < 4; ++trial) {
        house houses[] = {house_in(l, (float)(trial % 2)), house_in(l, (float)(trial % 2))};
        const orb_volume pillars[] = {{at(l, 2, 0, 2), 1.5F * l->scale},
                                      {at(l, -2, 0, -2), 1.5F * l->scale}};
        const orb_volume_list list = {pillars, 2};
        const orb_caster caster = orb_volume_caster(&list);
        for (house *h = houses; h < houses + 2; ++h) {
            orb_world_set_caster(h->world, &caster);
            for (int i = 0; trial >= 2 && i < 2; ++i) {
                add_component(h->world, h->cameras[i], "clear-shot", NULL, 0,
                              orb_target_node(h->hero));
            }
            if (trial < 2) {
                add_two_zones(h);
            }
        }
        put_cameras_to_sleep(&houses[1]);
        for (int frame = 0; frame < 300; ++frame) {
            const double x = 3 * cos(frame / 20.0);
            assert_int_equal(walk_to(&houses[1], x, 1.0F / 30), walk_to(&houses[0], x, 1.0F / 30));
            assert_rotation_near(houses[1].output.view.pose.rotation,
                                 houses[0].output.view.pose.rotation, 1e-5);
        }
        assert_at_least(houses[1].changes, 4);
        orb_world_destroy(houses[0].world);
        orb_world_destroy(houses[1].world);
    }
}

LEVEL_TEST(the_pixel_grid_goes_along_with_a_shift) {
    house h = house_in(l, 0);
    const orb_node eye = add_node(h.world, no_node, at(l, 0.26, 0.49, 10));
    const orb_camera_def camera = {5, .lens = level_view(l, ORB_PROJECTION_ORTHOGRAPHIC, 0).lens};
    add_component(h.world, eye, "camera", &camera, sizeof camera, orb_target_nothing());
    add_component(h.world, eye, "pan-tilt", NULL, 0, orb_target_nothing());
    const orb_pixel_snap_def def = {4 / l->scale};
    add_component(h.world, eye, "pixel-snap", &def, sizeof def, orb_target_nothing());
    for (int shifts = 0; shifts < 4; ++shifts) {
        assert_vec3_near(as_written(l, output_after(h.world, 0.1F).view.pose.position),
                         vec3(0.25 + 100.1 * shifts, 0.5 - 0.07 * shifts, 10), 1e-4);
        assert_ok(orb_world_shift(h.world, at(l, 100.1, -0.07, 0)));
    }
    orb_world_destroy(h.world);
}

// The hero walks into a zone and out of it, at times that fall between frames.
static void walk_through_a_zone(int steps_a_frame, orb_vec3 *eyes, int frames) {
    orb_world *world = new_world();
    const orb_node hero = add_root(world);
    add_orbit_camera(world, hero, 0, 1);
    const orb_zone_def def = {&(orb_volume){.min = {1.1F, -1, -1}, .max = {13.3F, 1, 1}}, 1, 10,
                              0.5F};
    add_component(world, add_orbit_camera(world, hero, 120, 0), "zone", &def, sizeof def,
                  orb_target_node(hero));
    output_after(world, 0);
    for (int step = 1; step <= frames * steps_a_frame; ++step) {
        assert_ok(orb_node_set_position(world, hero, vec3(5.0 * step / 30 / steps_a_frame, 0, 0)));
        eyes[(step - 1) / steps_a_frame] =
            output_after(world, 1.0F / 30 / (float)steps_a_frame).view.pose.position;
    }
    orb_world_destroy(world);
}

TEST(a_blend_that_a_zone_starts_takes_the_same_path_at_any_frame_rate) {
    enum { frames = 150 };
    orb_vec3 slow[frames], fast[frames];
    walk_through_a_zone(1, slow, frames);
    walk_through_a_zone(8, fast, frames);
    float gap = 0, furthest_round = 0;
    for (int i = 0; i < frames; ++i) {
        gap = fmaxf(gap, orb_vec3_distance(slow[i], fast[i]));
        furthest_round = fminf(furthest_round, slow[i].z);
    }
    printf("30 against 240 fps: %.3f mm\n", gap * 1e3);
    assert_at_most(gap, 1e-4);
    assert_near(furthest_round, -2.5, 1e-3);
    assert_near(slow[frames - 1].z, 5, 1e-3);
}

RUN_TESTS(cmocka_unit_test(dithering_in_a_doorway_makes_one_change),
          cmocka_unit_test(
              a_zone_lets_go_of_a_target_that_teleports_or_is_destroyed_but_not_of_a_bad_one),
          cmocka_unit_test(behind_pillars_no_change_comes_sooner_than_min_time),
          cmocka_unit_test(a_clear_shot_needs_the_target_in_the_picture_and_waits_out_its_delay),
          cmocka_unit_test(min_time_gives_way_to_an_order_and_to_disabling),
          cmocka_unit_test(a_plain_director_has_min_time_too),
          cmocka_unit_test(a_camera_that_a_zone_raises_still_inherits),
          cmocka_unit_test(a_position_composer_uses_the_pan_tilt_of_the_same_step),
          cmocka_unit_test(a_confiner_turns_an_aimed_camera_only_if_it_keeps_just_the_eye),
          cmocka_unit_test(a_zone_or_a_clear_shot_raises_a_sleeping_camera_as_it_would_any),
          cmocka_unit_test(the_pixel_grid_goes_along_with_a_shift),
          cmocka_unit_test(a_blend_that_a_zone_starts_takes_the_same_path_at_any_frame_rate))
