#include "level.h"

static orb_confiner confiner_of(const level *l, const orb_box *rooms, uint32_t count,
                                float halflife) {
    orb_confiner rig;
    assert_ok(orb_confiner_init(
        &rig, &(orb_confiner_def){rooms, count, .halflife = halflife, .axes = l->axes}));
    return rig;
}

// Where a side view that is centred on the hero ends up.
static orb_vec3 confined(const level *l, orb_confiner *rig, orb_vec3 hero, float dt) {
    orb_view view = level_view(l, ORB_PROJECTION_ORTHOGRAPHIC, 0);
    const orb_quat rotation = view.pose.rotation;
    view.pose.position = orb_vec3_add(hero, at(l, 0, 0, 10));
    view.pivot = (orb_pivot){hero, true};
    assert_ok(orb_confiner_step(rig, dt, &view));
    assert_same_bits(view.pose.rotation, rotation);
    return as_written(l, view.pose.position);
}

LEVEL_TEST(the_picture_stops_on_a_wall_and_eases_to_the_middle_of_a_small_room) {
    // The hero is in neither room's depth.
    const orb_box rooms[] = {box_at(l, vec3(0, 0, -5), vec3(40, 20, -4)),
                             box_at(l, vec3(40, 0, 30), vec3(52, 7, 30))};
    orb_confiner rig = confiner_of(l, rooms, 2, 0.25F);
    for (int x = 20; x <= 40; ++x) {
        assert_vec3_near(confined(l, &rig, at(l, x, 1, 0), 0.1F), vec3(fmin(x, 30), 5.625, 10),
                         1e-4);
        assert_true(orb_confiner_at_rest(&rig));
    }
    assert_vec3_near(confined(l, &rig, at(l, 42, 1, 0), 0.25F), vec3(38, 4.5625, 10), 1e-4);
    assert_int_equal(orb_confiner_room(&rig), 1);
    assert_false(orb_confiner_at_rest(&rig));
    assert_vec3_near(confined(l, &rig, at(l, 50, 1, 0), 5), vec3(46, 3.5, 10), 1e-4);
    assert_true(orb_confiner_at_rest(&rig));

    // Outside every room it keeps the last, though the other is nearer. A reset forgets that.
    assert_vec3_near(confined(l, &rig, at(l, 5, -1, 0), 1), vec3(46, 3.5, 10), 1e-4);
    orb_confiner_reset(&rig);
    assert_vec3_near(confined(l, &rig, at(l, 5, -1, 0), 0), vec3(10, 5.625, 10), 1e-4);
    assert_ok(orb_confiner_warp(&rig, standing_at(at(l, 5, -1, 0)), standing_at(at(l, 50, 1, 0))));
    assert_vec3_near(confined(l, &rig, at(l, 50, 1, 0), 0), vec3(46, 3.5, 10), 1e-4);
}

LEVEL_TEST(an_overlap_keeps_the_room_and_a_room_inside_another_is_entered) {
    const orb_box rooms[] = {
        box_at(l, vec3(0, 0, 0), vec3(42, 20, 0)), box_at(l, vec3(38, 0, 0), vec3(90, 20, 0)),
        box_at(l, vec3(60, 0, 0), vec3(70, 9, 0)), box_at(l, vec3(60, 0, 0), vec3(70, 9, 0))};
    orb_confiner rig = confiner_of(l, rooms, 4, 0);
    const struct {
        double x;
        uint32_t room;
    } walk[] = {{95, 1}, {39, 1}, {37, 0}, {41, 0}, {43, 1}, {65, 2}, {66, 2}, {71, 1}};
    for (size_t i = 0; i < ORB_COUNT(walk); ++i) {
        confined(l, &rig, at(l, walk[i].x, 1, 0), 0.1F);
        assert_int_equal(orb_confiner_room(&rig), walk[i].room);
    }
    orb_confiner_def def = orb_confiner_get_def(&rig);
    def.room_count = 1;
    assert_ok(orb_confiner_steer(&rig, &def));
    assert_vec3_near(confined(l, &rig, at(l, 71, 1, 0), 0.1F), vec3(32, 5.625, 10), 1e-4);
}

LEVEL_TEST(a_dash_through_many_rooms_never_jumps) {
    orb_box rooms[9];
    for (int i = 0; i < 9; ++i) {
        rooms[i] = box_at(l, vec3(2 * i, 0, 0), vec3(2 * i + 2, 2, 0));
    }
    orb_confiner rig = confiner_of(l, rooms, 9, 1);
    // Each door, passed at 0.1 s, 0.3 s and so on, adds 2 that is approached by halves.
    for (int frame = 0; frame <= 8; ++frame) {
        double expected = 1;
        for (int door = 0; door < frame; ++door) {
            expected += 2 * (1 - exp2(0.1 + 0.2 * (door - frame)));
        }
        assert_near(confined(l, &rig, at(l, 1 + 2 * frame, 1, 0), 0.2F).x, expected, 1e-4);
    }
}

// How far the furthest corner of the picture is beyond a map of 200 by 200 at height 0.
static double beyond_map(const level *l, const orb_view *view) {
    double furthest = -INFINITY;
    for (int corner = 0; corner < 4; ++corner) {
        const orb_vec2 screen = {corner & 1 ? 1.0F : -1.0F, corner & 2 ? 1.0F : -1.0F};
        const orb_vec3 a = as_written(l, orb_view_from_screen(view, screen, 0, &l->axes));
        const orb_vec3 b =
            as_written(l, orb_view_from_screen(view, screen, 50 * l->scale, &l->axes));
        const double t = a.y / (a.y - b.y);
        furthest =
            fmax(furthest, fmax(fabs(a.x + (b.x - a.x) * t), fabs(a.z + (b.z - a.z) * t)) - 100);
    }
    return furthest;
}

LEVEL_TEST(all_four_corners_of_a_slanted_picture_stay_on_the_map) {
    const orb_box map = box_at(l, vec3(-100, 0, -100), vec3(100, 5, 100));
    random_state random = {3};
    for (int trial = 0; trial < 200; ++trial) {
        orb_confiner rig;
        assert_ok(orb_confiner_init(
            &rig, &(orb_confiner_def){&map, 1, .plane = ORB_CONFINE_GROUND, .axes = l->axes}));
        const orb_vec3 place = random_point(&random, 120);
        orb_view view =
            level_view(l, trial % 4 ? ORB_PROJECTION_PERSPECTIVE : ORB_PROJECTION_ORTHOGRAPHIC, 0);
        view.pose.rotation =
            orb_rotation_from_angles(place.y, degrees(trial % 3 ? 55 : 40), 0, &l->axes);
        view.pose.position = at(l, place.x, trial % 3 ? 25 : 10, place.z);
        view.pivot = (orb_pivot){at(l, place.x, 0, place.z), trial % 5 != 0};
        view.lens.shift = trial % 2 ? (orb_vec2){0.3F, -0.2F} : view.lens.shift;
        const orb_view before = view;
        assert_ok(orb_confiner_step(&rig, 0, &view));
        assert_near(beyond_map(l, &view), fmin(beyond_map(l, &before), 0), 1e-3);
        assert_near(as_written(l, view.pose.position).y, trial % 3 ? 25 : 10, 1e-5);
        assert_same_bits(view.pose.rotation, before.pose.rotation);
    }
}

LEVEL_TEST(a_picture_with_the_horizon_in_it_keeps_its_middle_on_the_map) {
    const orb_box map = box_at(l, vec3(-100, 0, -100), vec3(100, 0, 100));
    orb_confiner rig;
    assert_ok(orb_confiner_init(
        &rig, &(orb_confiner_def){&map, 1, .plane = ORB_CONFINE_GROUND, .axes = l->axes}));
    orb_view view = level_view(l, ORB_PROJECTION_PERSPECTIVE, 20);
    view.pose.position = at(l, 500, 10, 0);
    assert_ok(orb_confiner_step(&rig, 0, &view));
    const orb_vec3 eye = as_written(l, view.pose.position);
    assert_at_most(fmax(fabs(eye.x), fabs(eye.z - 10 / tan(degrees(20)))), 100);
}

LEVEL_TEST(the_eye_alone_is_kept_in_depth_too) {
    const orb_box rooms[] = {box_at(l, vec3(0, 0, -9), vec3(8, 3, -1)),
                             box_at(l, vec3(0, 0, -1), vec3(8, 3, 4))};
    orb_confiner rig;
    assert_ok(
        orb_confiner_init(&rig, &(orb_confiner_def){rooms, 2, ORB_CONFINE_EYE, .axes = l->axes}));
    assert_vec3_near(confined(l, &rig, at(l, 1, 1, 0), 0), vec3(1, 1, 4), 1e-5);
    assert_vec3_near(confined(l, &rig, at(l, 1, 1, -2), 0), vec3(1, 1, -1), 1e-5);
}

enum { run_legs = 60, run_samples = 10 * run_legs };

// A position composer and a confiner together, through rooms that touch, overlap and nest.
static int record_run(const level *l, const orb_vec3 *corners, int projection, float margin,
                      int fps, orb_vec3 *eyes) {
    const orb_box rooms[] = {
        box_at(l, vec3(-60, -9, 0), vec3(-10, 9, 0)), box_at(l, vec3(-10, -20, 0), vec3(2, 20, 0)),
        box_at(l, vec3(0, -20, 0), vec3(60, 20, 0)), box_at(l, vec3(12, -20, 0), vec3(20, 20, 0))};
    orb_confiner rig;
    assert_ok(
        orb_confiner_init(&rig, &(orb_confiner_def){rooms, 4, .halflife = 0.2F,
                                                    .margin = margin * l->scale, .axes = l->axes}));
    orb_position_composer_def def = orb_position_composer_defaults();
    def.dead_zone = (orb_vec2){0.1F, 0.3F};
    def.distance *= l->scale;
    def.axes = l->axes;
    orb_position_composer composer;
    assert_ok(orb_position_composer_init(&composer, &def));
    int changes = 0;
    for (int frame = 0; frame <= run_legs * fps / 3; ++frame) {
        orb_view view = level_view(l, (orb_projection)projection, 0);
        view.pivot = (orb_pivot){along_corners(l, corners, run_legs, frame, fps), true};
        const uint32_t room = orb_confiner_room(&rig);
        assert_ok(orb_position_composer_step(&composer, standing_at(view.pivot.point),
                                             1 / (float)fps, &view));
        assert_ok(orb_confiner_step(&rig, 1 / (float)fps, &view));
        changes += room != orb_confiner_room(&rig);
        eyes[frame == 0 ? 0 : (frame - 1) / (fps / 30)] = as_written(l, view.pose.position);
    }
    return changes;
}

LEVEL_TEST(frame_rates_agree_across_the_edges_of_rooms) {
    random_state random = {2};
    for (int trial = 0; trial < 8; ++trial) {
        const float margin = trial < 4 ? 0 : 0.5F;
        orb_vec3 corners[run_legs];
        for (int i = 0; i < run_legs; ++i) {
            const orb_vec3 stray = random_point(&random, 2);
            corners[i] = vec3(25 * sin(i / 5.0) + stray.x, stray.y, 0);
        }
        static orb_vec3 eyes[2][run_samples];
        assert_at_least(record_run(l, corners, trial % 2, margin, 30, eyes[0]), 10);
        record_run(l, corners, trial % 2, margin, 240, eyes[1]);
        for (int i = 0; i < run_samples; ++i) {
            assert_vec3_near(eyes[0][i], eyes[1][i], 1e-3);
        }
    }
}

LEVEL_TEST(with_a_margin_a_hero_in_a_doorway_changes_room_once) {
    const orb_box rooms[] = {box_at(l, vec3(-32, 0, 0), vec3(0, 13, 0)),
                             box_at(l, vec3(0, 0, 0), vec3(32, 13, 0))};
    orb_confiner rig;
    assert_ok(orb_confiner_init(
        &rig, &(orb_confiner_def){rooms, 2, .margin = l->scale / 4, .axes = l->axes}));
    const struct {
        double place;
        uint32_t room;
    } walk[] = {{-3, 0}, {0.2, 0}, {-0.2, 0}, {0.3, 1}, {-0.2, 1}, {0.2, 1}, {-0.3, 0}};
    for (size_t i = 0; i < ORB_COUNT(walk); ++i) {
        confined(l, &rig, at(l, walk[i].place, 5, 0), 0.1F);
        assert_int_equal(orb_confiner_room(&rig), walk[i].room);
    }
    const orb_vec3 landing = at(l, 0.2, 5, 0);
    assert_ok(orb_confiner_warp(&rig, standing_at(at(l, -0.3, 5, 0)), standing_at(landing)));
    confined(l, &rig, landing, 0.1F);
    assert_int_equal(orb_confiner_room(&rig), 1);
}

LEVEL_TEST(bad_input_changes_nothing) {
    const orb_box rooms[] = {box_at(l, vec3(0, 0, 0), vec3(40, 20, 0)), {{0, 1, 0}, {1, 0, 1}}};
    orb_confiner rig = confiner_of(l, rooms, 1, 0);
    orb_confiner before;
    memcpy(&before, &rig, sizeof rig);
    const orb_confiner_def bad[] = {{rooms, 0, .axes = l->axes},
                                    {rooms, 2, .axes = l->axes},
                                    {NULL, 1, .axes = l->axes},
                                    {rooms, 1, .halflife = -1, .axes = l->axes},
                                    {rooms, 1, .margin = -1, .axes = l->axes}};
    for (size_t i = 0; i < ORB_COUNT(bad); ++i) {
        assert_int_not_equal(orb_confiner_init(&rig, &bad[i]), ORB_OK);
        assert_int_not_equal(orb_confiner_set(&rig, &bad[i]), ORB_OK);
    }
    orb_view view = level_view(l, ORB_PROJECTION_ORTHOGRAPHIC, 0);
    assert_int_equal(orb_confiner_step(&rig, -1, &view), ORB_ERROR_OUT_OF_RANGE);
    assert_int_equal(orb_confiner_warp(&rig, view.pose, standing_at(vec3(NAN, 0, 0))),
                     ORB_ERROR_NOT_FINITE);
    assert_same_bits(rig, before);
    assert_int_equal(orb_confiner_step(&(orb_confiner){0}, 0, &view), ORB_ERROR_DEGENERATE);
    view.pivot = (orb_pivot){{NAN, 0, 0}, true};
    assert_int_equal(orb_confiner_step(&rig, 0, &view), ORB_ERROR_NOT_FINITE);
    assert_vec3_near(view.pose.position, vec3(0, 0, 0), 0);
    view.pose.position.x = INFINITY;
    assert_int_equal(orb_confiner_step(&rig, 0, &view), ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_confiner_skipped_steps(&rig), 2);
}

RUN_TESTS(cmocka_unit_test(with_a_margin_a_hero_in_a_doorway_changes_room_once),
          cmocka_unit_test(the_picture_stops_on_a_wall_and_eases_to_the_middle_of_a_small_room),
          cmocka_unit_test(an_overlap_keeps_the_room_and_a_room_inside_another_is_entered),
          cmocka_unit_test(a_dash_through_many_rooms_never_jumps),
          cmocka_unit_test(all_four_corners_of_a_slanted_picture_stay_on_the_map),
          cmocka_unit_test(a_picture_with_the_horizon_in_it_keeps_its_middle_on_the_map),
          cmocka_unit_test(the_eye_alone_is_kept_in_depth_too),
          cmocka_unit_test(frame_rates_agree_across_the_edges_of_rooms),
          cmocka_unit_test(bad_input_changes_nothing))
