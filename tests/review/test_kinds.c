// Each kind of finding, from views made by geometry. Scenes last 2 s.
#include "review/film.h"

// Everything between two values of glTF's z, as far as `half_width` to each side.
typedef struct wall {
    double near_z, far_z, half_width;
    const film_stock *stock;
} wall;

static float cast_at_wall(void *context, orb_vec3 from, orb_vec3 to, float radius) {
    const wall *w = context;
    const orb_axes gltf = orb_axes_gltf();
    from = vec3_scale(orb_axes_convert_point(from, &w->stock->axes, &gltf), 1 / w->stock->unit);
    to = vec3_scale(orb_axes_convert_point(to, &w->stock->axes, &gltf), 1 / w->stock->unit);
    assert_near(radius, 0, 0);
    const double face = fmin(fmax(from.z, w->near_z), w->far_z);
    const double share =
        face == (double)from.z ? 0 : (face - (double)from.z) / (double)(to.z - from.z);
    const double x = (double)from.x + share * (double)(to.x - from.x);
    return share >= 0 && share < 1 && fabs(x) < w->half_width ? (float)share : 1;
}

static orb_review reviewed(scene_at *scene, const film_stock *stock, const wall *obstacle) {
    orb_review_def def = orb_review_defaults();
    def.axes = stock->axes;
    orb_review review;
    assert_ok(orb_review_init(&review, &def));
    wall placed = obstacle ? *obstacle : (wall){0};
    placed.stock = stock;
    const orb_caster caster = {cast_at_wall, &placed};
    for (int i = 0; i <= 2 * stock->fps; ++i) {
        const orb_review_frame frame = film_frame(stock, scene, i);
        assert_ok(orb_review_step(&review, &frame, obstacle ? &caster : NULL,
                                  i == 0 ? 0 : 1.0F / (float)stock->fps));
    }
    orb_review_finish(&review);
    return review;
}

typedef struct expected {
    orb_finding_kind kind;
    double start, end, value, within;
    const char *advice;
} expected;

// With a null `wanted` there must be no finding, and otherwise just that one.
static void expect(scene_at *scene, const wall *obstacle, const expected *wanted) {
    for (int i = 0; i < film_stocks; ++i) {
        const film_stock stock = film_stock_at(i);
        orb_review review = reviewed(scene, &stock, obstacle);
        orb_finding found;
        if (wanted) {
            assert_true(orb_review_next(&review, &found));
            assert_int_equal(found.kind, wanted->kind);
            assert_near(found.start, wanted->start, 0.05);
            assert_near(found.end, wanted->end, 0.05);
            assert_near(found.value / (found.unit == ORB_UNIT_LENGTH ? stock.unit : 1),
                        wanted->value, wanted->within);
            assert_non_null(strstr(orb_finding_advice(&found), wanted->advice));
            assert_true(strlen(orb_finding_measure(&found)) > 0);
        }
        assert_false(orb_review_next(&review, &found));
    }
}

#define FINDS(scene, obstacle, kind, ...)                                                          \
    expect(scene, obstacle, &(expected){ORB_FINDING_##kind, __VA_ARGS__})

// With a right angle of view and a square picture, the edge is at x = 5.
static orb_review_frame walks_off(double time) {
    orb_review_frame frame = turned(0);
    frame.view.lens.fov = degrees(90);
    frame.view.lens.aspect = 1;
    frame.subject.point.x = (float)(5 * time);
    return frame;
}

static orb_review_frame walks_off_flat(double time) {
    orb_review_frame frame = walks_off(time);
    frame.view.lens.projection = ORB_PROJECTION_ORTHOGRAPHIC;
    return frame;
}

static orb_review_frame walks_into_a_shifted_picture(double time) {
    orb_review_frame frame = walks_off(time);
    frame.view.lens.shift.x = 2;
    return frame;
}

static orb_review_frame dips_out(double time) { return walks_off(1.03 - fabs(time - 1.03)); }

static orb_review_frame leaves_its_zone(double time) {
    orb_review_frame frame = walks_off(time * 0.45);
    frame.screen.x = 0.15F;
    frame.zone = (orb_vec2){0.2F, 0.2F};
    return frame;
}

static orb_review_frame is_tiny(double time) {
    orb_review_frame frame = walks_off(0 * time);
    frame.radius = 0.25F;
    frame.least_size = 0.2F;
    return frame;
}

static orb_review_frame shrinks_in_a_blend(double time) {
    orb_review_frame frame = walks_off(0);
    frame.view.pose.position.z = (float)(10 - 5 * fabs(time - 1));
    frame.blending = time > 0;
    frame.cameras_height = 10;
    return frame;
}

TEST(a_subject_that_is_lost) {
    FINDS(walks_off, NULL, OUT_OF_PICTURE, 1, 2, atan(2) - atan(1), 1e-4, "hard_zone");
    FINDS(walks_off_flat, NULL, OUT_OF_PICTURE, 1, 2, atan(2) - atan(1), 1e-4, "hard_zone");
    FINDS(leaves_its_zone, NULL, OUT_OF_PICTURE, 1, 2, 0.55, 1e-4, "halflife");
    FINDS(is_tiny, NULL, OUT_OF_PICTURE, 0, 2, 0.05, 1e-4, "min_distance");
    FINDS(shrinks_in_a_blend, NULL, OUT_OF_PICTURE, 2.0 / 3, 4.0 / 3, 0.5, 1e-4, "glide");
    FINDS(walks_into_a_shifted_picture, NULL, OUT_OF_PICTURE, 0, 1, atan(1), 1e-4, "hard_zone");
    expect(dips_out, NULL, NULL);
}

static orb_review_frame backs_past_the_far_plane(double time) {
    orb_review_frame frame = circling(vec3_zero(), 30, 20, 0, 800 + 100 * time);
    frame.radius = 100;
    return frame;
}

static orb_review_frame comes_too_close(double time) {
    return circling(vec3_zero(), 30, 20, 0, 0.14 - 0.04 * time);
}

TEST(a_subject_that_is_clipped) {
    FINDS(backs_past_the_far_plane, NULL, CLIPPED, 1, 2, 1100, 0.01, "far_clip");
    FINDS(comes_too_close, NULL, CLIPPED, 1, 2, 0.06, 1e-4, "near_clip");
}

static orb_review_frame walks_by(double time) {
    return circling(vec3(2 * time - 2, 0, 0), 0, 0, 0, 5);
}

static orb_review_frame walks_by_flat(double time) {
    orb_review_frame frame = walks_by(time);
    frame.view.lens.projection = ORB_PROJECTION_ORTHOGRAPHIC;
    frame.view.pose.position.x = 0;
    return frame;
}

static orb_review_frame may_be_hidden(double time) {
    orb_review_frame frame = walks_by(time);
    frame.asked_hidden_time = 1;
    return frame;
}

static orb_review_frame flies_in(double time) {
    orb_review_frame frame = circling(vec3_zero(), 0, 0, 0, 9 - 3 * time);
    frame.subject.valid = false;
    return frame;
}

TEST(obstacles) {
    const wall wide = {2, 3, 1};
    FINDS(walks_by, &wide, HIDDEN, 0.5, 1.5, 3, 1e-3, "collision");
    FINDS(walks_by_flat, &wide, HIDDEN, 0.5, 1.5, 3, 1e-3, "collision");
    expect(may_be_hidden, &wide, NULL);
    expect(walks_by, &(wall){2, 3, 0.2}, NULL); // a post that goes by
    expect(walks_by, &(wall){-1, 1, 9}, NULL);  // its own body
    const double lead = 0.1 / 3;                // the near plane gets there first
    FINDS(flies_in, (&(wall){4.5, 6, 1}), INSIDE_OBSTACLE, 1 - lead, 1.5, 0.5 + lead, 0.08,
          "its path");
    FINDS(flies_in, (&(wall){5.95, 5.951, 1}), INSIDE_OBSTACLE, 3.05 / 3 - lead, 3.05 / 3, lead,
          0.04, "its path");
    FINDS(pops_in, NULL, JUMP, 1, 1, 3, 0.15, "lean");
}

// It faces along the wall, with its near plane 0.1 to each side, and slides up to it and away.
static orb_review_frame brushes_past(double time) {
    orb_review_frame frame = circling(vec3(0, 0, 3.05 + 0.1 * fabs(time - 1)), 90, 0, 0, 0);
    frame.view.lens.fov = degrees(90);
    frame.view.lens.aspect = 1;
    frame.subject.valid = false;
    return frame;
}

static orb_review_frame brushes_past_shifted_away(double time) {
    orb_review_frame frame = brushes_past(time);
    frame.view.lens.shift.x = -1;
    return frame;
}

static orb_review_frame brushes_past_flat(double time) {
    orb_review_frame frame = brushes_past(time);
    frame.view.lens.projection = ORB_PROJECTION_ORTHOGRAPHIC;
    frame.view.lens.ortho_height = 0.2F;
    return frame;
}

TEST(a_near_plane_in_a_wall) {
    FINDS(brushes_past, (&(wall){2, 3, 9}), INSIDE_OBSTACLE, 0.5, 1.5, 1, 0.08, "near_clip");
    FINDS(brushes_past, (&(wall){2.999, 3, 9}), INSIDE_OBSTACLE, 0.5, 1.5, 1, 0.08, "near_clip");
    FINDS(brushes_past_flat, (&(wall){2, 3, 9}), INSIDE_OBSTACLE, 0.5, 1.5, 1, 0.08,
          "ortho_height");
    expect(brushes_past, &(wall){2, 2.94, 9}, NULL);
    expect(brushes_past_shifted_away, &(wall){2, 3, 9}, NULL);
}

static orb_review_frame cuts(double time) {
    orb_review_frame frame = flips_over(time);
    frame.events = time > 1 && time < 1.04 ? ORB_EVENT_CUT : 0;
    return frame;
}

TEST(jumps) {
    FINDS(pops_in_at_speed, NULL, JUMP, 1, 1, 3, 0.01, "lean");
    FINDS(flips_over, NULL, JUMP, 1, 1, ORB_PI_DOUBLE, 1e-3, "max_turn_rate");
    FINDS(snaps_its_lens, NULL, JUMP, 1, 1, 2, 1e-4, "halflife");
    FINDS(is_carried_far_off, NULL, JUMP, 1, 1, 100, 1e-3, "cut");
    FINDS(slips_sideways_flat, NULL, JUMP, 1, 1, 4, 1e-4, "cut");
    expect(cuts, NULL, NULL);
    scene_at *const smooth[] = SMOOTH_SCENES;
    for (size_t i = 0; i < ORB_COUNT(smooth); ++i) {
        expect(smooth[i], NULL, NULL);
    }
}

// Its rate is 1440 sin(pi u) degrees a second: over 720 for the middle two thirds.
static orb_review_frame whips(double time) {
    return turned(1440 * 0.6 * 2 / ORB_PI_DOUBLE * eased(ramp(time, 0.7, 1.3)));
}

static orb_review_frame whips_as_asked(double time) {
    static double before;
    orb_review_frame frame = whips(time);
    frame.asked_turn = time > 0 ? orb_quat_angle_between(whips(before).view.pose.rotation,
                                                         frame.view.pose.rotation)
                                : 0;
    before = time;
    return frame;
}

static orb_review_frame blend_of(orb_review_frame frame, double time) {
    frame.blending = time > 0.5 && time < 1.5;
    return frame;
}

static orb_review_frame whips_in_a_blend(double time) { return blend_of(whips(time), time); }

// Out and back four times in each thirtieth of a second.
static orb_review_frame twitches(double time) {
    return turned(time > 0.99 && time < 1.2 ? 5 * (1 - cos(240 * ORB_PI_DOUBLE * time)) / 2 : 0);
}

static orb_review_frame twitches_in_a_shake(double time) {
    orb_review_frame frame = twitches(time);
    frame.shake_angle = degrees(3);
    return frame;
}

TEST(a_twitch_is_a_whip_unless_it_is_a_shake) {
    const film_stock stock = film_stock_at(1);
    orb_review review = reviewed(twitches, &stock, NULL);
    orb_finding found;
    assert_true(orb_review_next(&review, &found) && found.kind == ORB_FINDING_WHIP);
    assert_near(found.value, degrees(5 * 240), degrees(1));
    expect(twitches_in_a_shake, NULL, NULL);
}

TEST(whips_and_the_players_own_turning) {
    FINDS(whips, NULL, WHIP, 0.8, 1.2, degrees(1440), degrees(20), "max_turn_rate");
    expect(whips_as_asked, NULL, NULL);
    const film_stock stock = film_stock_at(0);
    orb_review review = reviewed(whips_in_a_blend, &stock, NULL);
    orb_finding found;
    assert_true(orb_review_next(&review, &found) && found.kind == ORB_FINDING_WHIP);
    assert_non_null(strstr(orb_finding_advice(&found), "time"));
}

static orb_review_frame turntable(double time) { return turned(360 * eased(ramp(time, 0.5, 1.5))); }
static orb_review_frame spins(double time) { return blend_of(turntable(time), time); }

static orb_review_frame goes_half_way_round(double time) {
    return blend_of(turned(185 * eased(ramp(time, 0.5, 1.5))), time);
}

static orb_review_frame spins_with_its_cameras(double time) {
    orb_review_frame frame = spins(time);
    frame.cameras_turn = degrees(360) / 28;
    return frame;
}

static orb_review_frame tilts_flat(double time) {
    const double tilt = 1 - fabs(2 * ramp(time, 0.5, 1.5) - 1);
    orb_review_frame frame = blend_of(circling(vec3_zero(), 0, tilt, 0, 5), time);
    frame.view.lens.projection = ORB_PROJECTION_ORTHOGRAPHIC;
    return frame;
}

TEST(spins_in_a_blend) {
    FINDS(spins, NULL, SPIN, 0.5, 1.5, degrees(360), 1e-3, "pivot: glide");
    FINDS(tilts_flat, NULL, SPIN, 0.5, 1.5, degrees(1), 1e-4, "pivot: glide");
    expect(turntable, NULL, NULL);
    expect(goes_half_way_round, NULL, NULL);
    expect(spins_with_its_cameras, NULL, NULL);
}

// Over 5 degrees for the middle two thirds.
static orb_review_frame rolling(double time, double pitch) {
    const double roll = 10 * sin(ORB_PI_DOUBLE * ramp(time, 0.7, 1.3));
    return blend_of(circling(vec3_zero(), 20, pitch, roll, 5), time);
}

static orb_review_frame rolls(double time) { return rolling(time, 30); }

static orb_review_frame rolls_as_asked(double time) {
    orb_review_frame frame = rolls(time);
    frame.asked_roll = degrees(6);
    return frame;
}

static orb_review_frame rolls_on_its_way_over_the_pole(double time) {
    return rolling(time, 80 * ramp(time, 0.7, 1.45));
}

static orb_review_frame rolls_from_a_warp(double time) {
    const double roll = time < 1 ? 0 : 25 * (1 - ramp(time, 1.1, 1.35));
    orb_review_frame frame = blend_of(circling(vec3_zero(), 20, 30, roll, 5), time);
    frame.events |= time == 1 ? ORB_EVENT_CUT : 0; // every stock has a frame then
    return frame;
}

TEST(a_tipped_horizon) {
    FINDS(rolls_from_a_warp, NULL, ROLL, 1, 1.3, degrees(25), 1e-3, "shape");
    FINDS(rolls, NULL, ROLL, 0.8, 1.2, degrees(10), 1e-3, "shape");
    expect(rolls_as_asked, NULL, NULL);
    expect(rolls_on_its_way_over_the_pole, NULL, NULL);
}

TEST(bad_input_changes_nothing) {
    orb_review_def def = orb_review_defaults();
    orb_review review;
    assert_ok(orb_review_init(&review, &def));
    orb_review before;
    memcpy(&before, &review, sizeof before);
    def.max_roll = -1;
    assert_int_equal(orb_review_init(&review, &def), ORB_ERROR_OUT_OF_RANGE);
    orb_review_frame frame;
    orb_table_defaults(orb_review_frame_table(), &frame);
    assert_int_equal(orb_review_step(&review, &frame, NULL, -1), ORB_ERROR_OUT_OF_RANGE);
    frame.subject.point.x = NAN;
    assert_int_equal(orb_review_step(&review, &frame, NULL, 1), ORB_ERROR_NOT_FINITE);
    assert_same_bits(review, before);
    assert_string_equal(orb_finding_advice(&(orb_finding){.cause = 99}), "");
    assert_string_equal(orb_finding_measure(&(orb_finding){.cause = 99}), "");
}

TEST(findings_wait_in_order_and_those_that_do_not_fit_are_counted) {
    const orb_review_def def = orb_review_defaults();
    orb_review review;
    assert_ok(orb_review_init(&review, &def));
    for (int32_t i = 0; i < 2 * (ORB_MAX_FINDINGS + 3); ++i) {
        orb_review_frame frame = walks_off(2);
        frame.camera = i / 2;
        assert_ok(orb_review_step(&review, &frame, NULL, 0.1F));
    }
    orb_review_finish(&review);
    assert_int_equal(orb_review_dropped(&review), 3);
    orb_finding found;
    for (int32_t i = 0; i < ORB_MAX_FINDINGS; ++i) {
        assert_true(orb_review_next(&review, &found));
        assert_int_equal(found.camera, i);
        assert_ok(orb_table_check(orb_finding_table(), &found, NULL));
    }
    assert_false(orb_review_next(&review, &found));
}

RUN_TESTS(cmocka_unit_test(a_subject_that_is_lost), cmocka_unit_test(a_subject_that_is_clipped),
          cmocka_unit_test(obstacles), cmocka_unit_test(a_near_plane_in_a_wall),
          cmocka_unit_test(jumps), cmocka_unit_test(whips_and_the_players_own_turning),
          cmocka_unit_test(spins_in_a_blend),
          cmocka_unit_test(a_twitch_is_a_whip_unless_it_is_a_shake),
          cmocka_unit_test(a_tipped_horizon), cmocka_unit_test(bad_input_changes_nothing),
          cmocka_unit_test(findings_wait_in_order_and_those_that_do_not_fit_are_counted))
