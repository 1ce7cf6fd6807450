// Rooms and zones that are polygons or turned boxes, and soft edges.
#include "flat.h"

static const orb_vec3 ell[] = {{0, 0, 0},   {60, 0, 0},  {60, 15, 0},
                               {25, 15, 0}, {25, 50, 0}, {0, 50, 0}};

static orb_view confined(const orb_confiner_def *def, orb_vec3 subject, orb_vec3 lead) {
    orb_confiner rig;
    assert_ok(orb_confiner_init(&rig, def));
    orb_view view = orb_view_defaults();
    view.lens.projection = ORB_PROJECTION_ORTHOGRAPHIC;
    view.lens.ortho_height = 11.25F;
    view.pose.position = orb_vec3_add(subject, orb_vec3_add(lead, vec3(0, 0, 10)));
    view.pivot = (orb_pivot){subject, true};
    assert_ok(orb_confiner_step(&rig, 0, &view));
    return view;
}

static orb_vec3 eye_for(const orb_volume *room, double x, double y) {
    const orb_confiner_def def = confiner_of(room, 1);
    return confined(&def, vec3(x, y, 0), vec3(0, 0, 0)).pose.position;
}

TEST(a_picture_slides_round_an_inner_corner_and_never_jumps) {
    const orb_volume room = polygon_of(ell);
    random_state random = {1};
    double steepest[] = {0, 0}; // for a subject outside the room, and inside it
    for (int trial = 0; trial < 20000; ++trial) {
        orb_confiner_def def = confiner_of(&room, 1);
        def.soft_edge = trial % 2 ? 2.0F : 0.0F;
        const orb_vec3 subject =
            vec3(random_between(&random, 10, 40), random_between(&random, 5, 25), 0);
        const orb_vec3 lead = orb_vec3_scale(random_point(&random, 4), trial % 4 < 2 ? 0.0F : 1.0F);
        const orb_view view = confined(&def, subject, lead);
        assert_true(is_in_polygon(picture_of(view), &room, 1e-3));
        const bool is_inside = polygon_holds(&room, subject.x, subject.y);
        if (is_inside) {
            assert_at_most(outside_picture(picture_of(view), subject), 1e-2);
        }
        const orb_vec3 next =
            orb_vec3_add(subject, vec3(trial % 3 ? 0.02 : 0, trial % 3 ? 0 : 0.02, 0));
        const double moved =
            distance_between(confined(&def, next, lead).pose.position, view.pose.position);
        steepest[is_inside] = fmax(steepest[is_inside], moved / 0.02);
    }
    print_message("the picture moves at most %.1f times as fast as its subject\n", steepest[1]);
    assert_at_most(steepest[1], 8);
    assert_at_most(steepest[0], 15);
}

TEST(a_picture_that_fits_is_left_alone_and_a_rectangle_is_a_box) {
    const orb_vec3 corners[] = {{0, 0, 0}, {0, 20, 0}, {40, 20, 0}, {40, 0, 0}, {0, 0, 0}};
    const orb_volume rooms[] = {polygon_of(corners), {.max = {40, 20, 0}}};
    random_state random = {2};
    for (int trial = 0; trial < 2000; ++trial) {
        const orb_vec3 subject =
            vec3(random_between(&random, -9, 49), random_between(&random, -9, 29), 0);
        const orb_vec3 lead = random_point(&random, 5);
        const orb_confiner_def defs[] = {confiner_of(rooms, 1), confiner_of(rooms + 1, 1)};
        assert_vec3_near(confined(defs, subject, lead).pose.position,
                         confined(defs + 1, subject, lead).pose.position, 1e-4);
    }
    assert_vec3_near(eye_for(&(orb_volume)polygon_of(ell), 12.3, 30.7), vec3(12.3, 30.7, 10), 0);
}

TEST(it_goes_down_the_middle_of_a_narrow_passage) {
    const orb_vec3 corners[] = {{0, 0, 0},   {30, 0, 0},  {30, 8, 0},  {90, 8, 0},
                                {90, 12, 0}, {30, 12, 0}, {30, 30, 0}, {0, 30, 0}};
    const orb_volume room = polygon_of(corners);
    orb_vec3 last = eye_for(&room, 10, 8);
    for (int i = 1; i <= 800; ++i) {
        const double x = 10 + i / 10.0;
        const orb_vec3 eye = eye_for(&room, x, 8);
        assert_at_most(distance_between(eye, last), 0.8);
        assert_at_least(eye.x, last.x - 1e-4);
        if (x > 42) {
            assert_vec3_near(eye, vec3(fmin(x, 80), 10, 10), 1e-3);
        }
        last = eye;
    }
}

TEST(a_step_in_the_floor_hardly_holds_it_back_and_a_thin_wall_is_not_crossed) {
    const orb_vec3 stairs[] = {{0, 0, 0},      {40, 0, 0},  {40, 0.25F, 0},
                               {80, 0.25F, 0}, {80, 30, 0}, {0, 30, 0}};
    for (int i = 0; i < 400; ++i) {
        assert_near(eye_for(&(orb_volume)polygon_of(stairs), 20 + i / 10.0, 1).x, 20 + i / 10.0, 1);
    }
    const orb_vec3 fork[] = {{0, 0, 0},   {61, 0, 0},  {61, 60, 0}, {31, 60, 0},
                             {31, 15, 0}, {30, 15, 0}, {30, 60, 0}, {0, 60, 0}};
    const orb_volume room = polygon_of(fork);
    const orb_confiner_def def = confiner_of(&room, 1);
    assert_vec3_near(confined(&def, vec3(29, 40, 0), vec3(7, 0, 0)).pose.position, vec3(20, 40, 10),
                     1e-4);
}

TEST(a_round_room_of_many_corners_holds_the_picture) {
    static orb_vec3 corners[1000];
    for (int i = 0; i < 1000; ++i) {
        corners[i] = vec3(40 * cos(degrees(0.36 * i)), 40 * sin(degrees(0.36 * i)), 0);
    }
    const orb_volume room = polygon_of(corners);
    const orb_confiner_def def = confiner_of(&room, 1);
    for (int i = 0; i < 36; ++i) {
        const orb_vec3 subject = vec3(34 * cos(degrees(10 * i)), 34 * sin(degrees(10 * i)), 0);
        const orb_box picture = picture_of(confined(&def, subject, vec3(0, 0, 0)));
        assert_true(is_in_polygon(picture, &room, 0.01));
        assert_at_most(outside_picture(picture, subject), 0);
    }
}

TEST(a_soft_edge_slows_it_to_a_stop_on_the_wall) {
    const orb_volume rooms[] = {polygon_of(ell), {.max = {60, 15, 0}}};
    for (int i = 0; i < 2; ++i) {
        orb_confiner_def def = confiner_of(rooms + i, 1);
        def.soft_edge = 1.5F;
        const double places[][2] = {{47, 47}, {48.5, 48.5}, {50, 49.625}, {51.5, 50}, {59, 50}};
        for (size_t k = 0; k < ORB_COUNT(places); ++k) {
            assert_vec3_near(
                confined(&def, vec3(places[k][0], 7.5, 0), vec3(0, 0, 0)).pose.position,
                vec3(places[k][1], 7.5, 10), 1e-4);
        }
    }
}

TEST(a_turned_box_is_a_room_a_zone_and_an_obstacle) {
    const orb_volume box = {.min = {-30, -20, -1},
                            .max = {30, 20, 1},
                            .rotation = orb_quat_about(vec3(0, 0, 1), ORB_PI_DOUBLE / 2)};
    assert_vec3_near(eye_for(&box, 19, 29), vec3(10, 24.375, 10), 1e-4);
    orb_zone zone;
    int32_t influence;
    assert_ok(orb_zone_init(&zone, &(orb_zone_def){&box, 1, 7, 0}));
    assert_ok(orb_zone_step(&zone, vec3(0, 29, 0), &influence));
    assert_int_equal(influence, 7);
    assert_ok(orb_zone_step(&zone, vec3(29, 0, 0), &influence));
    assert_int_equal(influence, 0);
    const orb_volume_list list = {&box, 1};
    const orb_caster caster = orb_volume_caster(&list);
    assert_near(caster.cast(caster.context, vec3(41, 0, 0), vec3(1, 0, 0), 1), 0.5, 1e-5);
}

TEST(a_polygon_on_the_ground_is_a_zone_at_any_height_and_holds_an_eye) {
    const orb_vec3 corners[] = {{0, 0, 0}, {9, 0.1F, 0}, {9, 0, 3},
                                {3, 0, 3}, {3, 0, 9},    {0, 0, 9}};
    const orb_volume room = polygon_of(corners);
    orb_zone zone;
    assert_ok(orb_zone_init(&zone, &(orb_zone_def){&room, 1, 1, 0.5F}));
    const double walk[][3] = {{3.4, 5, 0}, {2, 5, 1}, {3.4, 5, 1}, {3.6, 5, 0}};
    for (size_t i = 0; i < ORB_COUNT(walk); ++i) {
        int32_t influence;
        assert_ok(orb_zone_step(&zone, vec3(walk[i][0], 40, walk[i][1]), &influence));
        assert_int_equal(influence, (int)walk[i][2]);
    }
    orb_confiner_def def = confiner_of(&room, 1);
    def.keep = ORB_CONFINE_EYE;
    assert_vec3_near(confined(&def, vec3(1, 2, 1), vec3(0, 0, 0)).pose.position, vec3(1, 2, 9),
                     0.2);
}

static void assert_refuses(const orb_vec3 *corners, uint32_t count, const char *field,
                           const char *cause) {
    const orb_volume room = {.points = corners, .point_count = count};
    const orb_confiner_def def = confiner_of(&room, 1);
    orb_world *world = new_world();
    assert_int_equal(orb_component_create(world, add_root(world), "confiner", &def, sizeof def,
                                          orb_target_nothing(), NULL),
                     ORB_ERROR_DEGENERATE);
    assert_string_equal(orb_world_fault(world).field, field);
    assert_non_null(strstr(orb_world_fault(world).cause, cause));
    orb_world_destroy(world);
}

TEST(a_bad_polygon_is_refused_by_its_corner) {
    assert_refuses(ell, 2, "points[1]", "needs three");
    assert_refuses((orb_vec3[]){{0, 0, 0}, {9, 0, 0}, {0, 0, 9}, {9, 0, 9}}, 4, "points[1]",
                   "crosses");
    assert_refuses((orb_vec3[]){{0, 0, 0}, {1, 1, 0}, {3, 3, 0}}, 3, "points[2]", "one line");
    assert_refuses((orb_vec3[]){{0, 0, 0}, {2, 2, 0}, {9, 9, 0}, {9, -5, 0}, {2, 2, 0}, {0, 4, 0}},
                   6, "points[0]", "crossed itself");
}

TEST(a_world_keeps_its_own_corners_and_eases_when_a_wall_is_moved) {
    for (int form = 0; form < 3; ++form) {
        orb_world *world = new_world();
        const orb_node camera = add_flat_camera(world, add_node(world, no_node, vec3(39, 10, 0)));
        add_component(world, camera, "position-composer", NULL, 0, orb_target_nothing());
        orb_vec3 corners[] = {{0, 0, 0}, {40, 0, 0}, {40, 20, 0}, {0, 20, 0}};
        orb_box box = {{0, 0, 0}, {40, 20, 0}};
        orb_volume rooms[] = {polygon_of(corners), {.max = box.max}};
        orb_confiner_def def = confiner_of(form < 2 ? rooms + form : NULL, 1);
        def.rooms = form == 2 ? &box : NULL;
        def.halflife = 0.25F;
        const orb_component walls = add_part(world, camera, "confiner", def);
        corners[1].x = corners[2].x = box.max.x = rooms[1].max.x = 80;
        assert_near(output_after(world, flat_frame).view.pose.position.x, 30, 1e-4);
        assert_ok(orb_component_get_def(world, walls, &def, sizeof def));
        def.rooms = form == 2 ? &box : NULL;
        def.shapes = form < 2 ? rooms + form : def.shapes;
        assert_ok(orb_component_set(world, walls, &def, sizeof def));
        assert_near(output_after(world, 0.25F).view.pose.position.x, 34.5, 1e-4);
        assert_ok(orb_world_shift(world, vec3(100, 0, 0)));
        assert_near(output_after(world, 0.25F).view.pose.position.x, 136.75, 1e-4);

        rooms[0].point_count = 3;
        def.shapes = rooms;
        def.rooms = NULL;
        assert_int_equal(orb_component_set(world, walls, &def, sizeof def), ORB_ERROR_FIXED_FIELD);
        assert_ok(orb_component_retune(world, walls, &def, sizeof def));
        assert_ok(
            orb_component_set_field(world, walls, "rooms[0].points[2]", (double[]){1, 99, 0}, 3));
        assert_int_equal(
            orb_component_set_field(world, walls, "rooms[0].points[2]", (double[]){1, 0, 0}, 3),
            ORB_ERROR_DEGENERATE);
        double read[3];
        assert_ok(orb_component_get_field(world, walls, "rooms[0].points[2]", read, 3));
        assert_near(read[1], 99, 0);
        orb_world_destroy(world);
    }
}

TEST(settings_hold_polygons_of_any_length) {
    orb_settings *settings;
    assert_ok(orb_settings_create(orb_zone_table(), NULL, &settings));
    for (uint32_t room = 0; room < 5; ++room) {
        char path[64];
        assert_ok(orb_settings_set_length(settings, "volumes", room + 1));
        for (uint32_t i = 0; i < ORB_COUNT(ell); ++i) {
            snprintf(path, sizeof path, "volumes[%u].points", (unsigned)room);
            assert_ok(orb_settings_set_length(settings, path, i + 1));
            snprintf(path, sizeof path, "volumes[%u].points[%u]", (unsigned)room, (unsigned)i);
            assert_ok(
                orb_settings_set_field(settings, path, (double[]){ell[i].x, ell[i].y, room}, 3));
        }
    }
    assert_ok(orb_settings_check(settings, NULL));
    const orb_zone_def *def = orb_settings_data(settings);
    assert_vec3_near(def->volumes[1].points[4], vec3(25, 50, 1), 0);
    orb_settings_destroy(settings);
}

RUN_TESTS(cmocka_unit_test(a_picture_slides_round_an_inner_corner_and_never_jumps),
          cmocka_unit_test(a_picture_that_fits_is_left_alone_and_a_rectangle_is_a_box),
          cmocka_unit_test(it_goes_down_the_middle_of_a_narrow_passage),
          cmocka_unit_test(a_step_in_the_floor_hardly_holds_it_back_and_a_thin_wall_is_not_crossed),
          cmocka_unit_test(a_round_room_of_many_corners_holds_the_picture),
          cmocka_unit_test(a_soft_edge_slows_it_to_a_stop_on_the_wall),
          cmocka_unit_test(a_turned_box_is_a_room_a_zone_and_an_obstacle),
          cmocka_unit_test(a_polygon_on_the_ground_is_a_zone_at_any_height_and_holds_an_eye),
          cmocka_unit_test(a_bad_polygon_is_refused_by_its_corner),
          cmocka_unit_test(a_world_keeps_its_own_corners_and_eases_when_a_wall_is_moved),
          cmocka_unit_test(settings_hold_polygons_of_any_length))
