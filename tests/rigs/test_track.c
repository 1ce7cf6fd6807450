#include "chase.h"

#include <orbital/track.h>

static orb_track track_of(const orb_vec3 *points, size_t count, bool closed) {
    const orb_track_def def = {points, (uint32_t)count, closed, 0};
    orb_track rig;
    assert_ok(orb_track_init(&rig, &def));
    return rig;
}

static orb_vec3 at(orb_track *rig, double progress) {
    orb_vec3 position;
    assert_ok(orb_track_set_progress(rig, progress));
    assert_ok(orb_track_place(rig, &position));
    return position;
}

// A winding line whose steps differ a thousandfold, and some of which are no step at all.
static void wander(orb_vec3 *points, size_t count, random_state *random) {
    const float strides[] = {0, 0.01F, 0.3F, 1, 10};
    orb_vec3 point = {0, 0, 0};
    orb_vec3 way = {1, 0, 0};
    for (size_t i = 0; i < count; ++i) {
        way = orb_vec3_normalize(orb_vec3_add(way, random_point(random, 0.4F)));
        point = orb_vec3_add(point, orb_vec3_scale(way, strides[random_below(random, 5)]));
        points[i] = point;
    }
}

TEST(a_straight_track_is_ridden_by_distance_however_its_points_are_spaced) {
    const orb_vec3 points[] = {{0, 0, 0}, {0, 0, 0},  {0.001F, 0, 0}, {1, 0, 0},
                               {1, 0, 0}, {99, 0, 0}, {100, 0, 0},    {100, 0, 0}};
    orb_track rig = track_of(points, ORB_COUNT(points), false);
    assert_near(orb_track_length(&rig), 100, 1e-6);
    for (int i = -10; i <= 1010; ++i) {
        assert_vec3_near(at(&rig, i / 1000.0), vec3(fmin(fmax(i / 10.0, 0), 100), 0, 0), 1e-5);
    }
}

// By chords, which are short enough not to cut the tightest corner.
static float path_length(orb_track *rig, double from, double to) {
    const int chords = 8;
    float length = 0;
    for (int i = 0; i < chords; ++i) {
        length += distance_between(at(rig, from + (to - from) * i / chords),
                                   at(rig, from + (to - from) * (i + 1) / chords));
    }
    return length;
}

TEST(the_speed_is_even_within_a_hundredth) {
    random_state random = {1};
    double worst = 0;
    for (int track = 0; track < 20; ++track) {
        orb_vec3 points[16];
        wander(points, ORB_COUNT(points), &random);
        orb_track rig = track_of(points, ORB_COUNT(points), false);
        const int steps = 4000;
        for (int i = 0; i < steps; ++i) {
            const float moved = path_length(&rig, 1.0 * i / steps, (i + 1.0) / steps);
            worst = fmax(worst, fabs(moved * (double)steps / orb_track_length(&rig) - 1));
        }
    }
    print_message("the speed is even within %.3f%%\n", worst * 100);
    assert_at_most(worst, 0.01);
}

TEST(a_closed_track_goes_round_smoothly_and_again) {
    const orb_vec3 square[] = {{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}, {1, 0, 0}};
    for (size_t count = 4; count <= 5; ++count) {
        orb_track rig = track_of(square, count, true);
        for (int i = -4; i < 12; ++i) {
            assert_vec3_near(at(&rig, i / 4.0), square[(i + 4) % 4], 1e-6);
        }
        assert_vec3_near(orb_vec3_lerp(at(&rig, 0.9999), at(&rig, 0.0001), 0.5F), square[0], 2e-6);
    }
    orb_track shuttle = track_of((orb_vec3[]){{0, 0, 0}, {4, 0, 0}}, 2, true);
    for (int i = 0; i <= 100; ++i) {
        assert_vec3_near(at(&shuttle, i / 100.0), vec3(4 - fabs(4 - i * 0.08), 0, 0), 1e-5);
    }
}

TEST(a_progress_gives_the_same_bits_however_it_was_reached) {
    random_state random = {2};
    orb_vec3 points[200];
    wander(points, ORB_COUNT(points), &random);
    orb_track rig = track_of(points, ORB_COUNT(points), true);
    double progress = 0;
    for (int i = 0; i < 300; ++i) {
        progress += random_between(&random, -1, 1) * (i % 7 ? 0.01 : 1);
        const orb_vec3 ridden = at(&rig, progress);
        const orb_track_def def = orb_track_get_def(&rig);
        orb_track fresh;
        orb_vec3 placed;
        assert_ok(orb_track_init(&fresh, &def));
        assert_ok(orb_track_place(&fresh, &placed));
        assert_same_bits(placed, ridden);
    }
}

TEST(no_point_of_the_track_is_nearer_than_the_nearest) {
    random_state random = {3};
    for (int i = 0; i < 100; ++i) {
        orb_vec3 points[8];
        for (size_t n = 0; n < ORB_COUNT(points); ++n) {
            points[n] = n == 3 ? points[2] : random_point(&random, 10);
        }
        orb_track rig = track_of(points, ORB_COUNT(points), i % 2);
        const orb_vec3 target = i < 8 ? points[i] : random_point(&random, 12);
        orb_vec3 nearest;
        double progress;
        assert_ok(orb_track_nearest(&rig, target, &nearest, &progress));
        assert_vec3_near(at(&rig, progress), nearest, 1e-5);
        for (int n = 0; n <= 1000; ++n) {
            assert_at_most(distance_between(nearest, target),
                           i < 8 ? 1e-5 : distance_between(at(&rig, n / 1000.0), target) + 1e-5);
        }
    }
}

TEST(bad_tracks_and_changes_are_refused) {
    const orb_vec3 points[] = {{1, 2, 3}, {1, 2, 3}, {0, 0, 0}, {NAN, 0, 0}};
    orb_track rig = track_of(points, 3, false);
    orb_track_def def = orb_track_defaults();
    def.points = points;
    for (def.point_count = 0; def.point_count < 3; ++def.point_count) {
        assert_int_equal(orb_track_init(&rig, &def), ORB_ERROR_DEGENERATE);
    }
    def.closed = true;
    assert_int_equal(orb_track_set(&rig, &def), ORB_ERROR_FIXED_FIELD);
    def.point_count = 4;
    assert_int_equal(orb_track_init(&rig, &def), ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_track_set_progress(&rig, NAN), ORB_ERROR_NOT_FINITE);
    orb_vec3 position;
    assert_int_equal(orb_track_nearest(&rig, points[3], &position, NULL), ORB_ERROR_NOT_FINITE);
    assert_vec3_near(at(&rig, 1), points[2], 0);
}

TEST(following_gives_the_same_bits_whatever_progress_is_set_meanwhile) {
    random_state random = {16};
    orb_vec3 points[200];
    wander(points, ORB_COUNT(points), &random);
    const orb_track_def def = {points, ORB_COUNT(points), .halflife = 0.2F};
    orb_track left_alone;
    assert_ok(orb_track_init(&left_alone, &def));
    orb_track disturbed = left_alone;
    orb_track guide = left_alone;
    for (int frame = 0; frame <= 2000; ++frame) {
        const orb_vec3 target = orb_vec3_add(at(&guide, frame / 2000.0), vec3(0, 1, 0));
        orb_vec3 expected;
        orb_vec3 position;
        assert_ok(orb_track_set_progress(&disturbed, random_between(&random, 0, 1)));
        assert_ok(orb_track_step(&left_alone, target, frame_time, &expected));
        assert_ok(orb_track_step(&disturbed, target, frame_time, &position));
        assert_same_bits(position, expected);
    }
}

RUN_TESTS(cmocka_unit_test(a_straight_track_is_ridden_by_distance_however_its_points_are_spaced),
          cmocka_unit_test(the_speed_is_even_within_a_hundredth),
          cmocka_unit_test(a_closed_track_goes_round_smoothly_and_again),
          cmocka_unit_test(a_progress_gives_the_same_bits_however_it_was_reached),
          cmocka_unit_test(no_point_of_the_track_is_nearer_than_the_nearest),
          cmocka_unit_test(bad_tracks_and_changes_are_refused),
          cmocka_unit_test(following_gives_the_same_bits_whatever_progress_is_set_meanwhile))
