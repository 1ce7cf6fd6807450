// Collision's calls, on a camera that is not being moved about. test_going_round.c has those that
// are.
#include "rigs/room.h"

static const float frame = 1.0F / 60;

// A camera that would stand 5 along +Z from a pivot at the origin.
typedef struct boom {
    room place;
    orb_caster caster;
    orb_collision rig;
    float length;
} boom;

static void set_up(boom *b, int preset) {
    *b = (boom){.place = empty_room(preset), .caster = {room_cast, &b->place, false}, .length = 5};
    orb_collision_def def = orb_collision_defaults();
    def.axes = b->place.axes;
    assert_ok(orb_collision_init(&b->rig, &def));
}

static orb_vec3 step_to(boom *b, orb_vec3 eye, float dt) {
    orb_vec3 position;
    b->place.casts = 0;
    assert_ok(orb_collision_step(&b->rig, in_room(&b->place, eye), vec3(0, 0, 0), &b->caster, dt,
                                 &position));
    assert_at_most(b->place.casts, 16);
    return position;
}

static float step(boom *b, float dt) {
    return orb_vec3_length(step_to(b, vec3(0, 0, b->length), dt));
}

TEST(the_cast_stops_where_marching_along_the_line_does) {
    random_state random = {1};
    int hits = 0;
    for (int i = 0; i < 3000; ++i) {
        room place = empty_room(0);
        furnish(&place, &random, 6);
        const orb_vec3 from = orb_vec3_add(random_point(&random, 8), vec3(0, 7, 0));
        const orb_vec3 to = orb_vec3_add(random_point(&random, 8), vec3(0, 3, 0));
        const float radius = i % 4 == 0 ? 0 : random_between(&random, 0, 1);
        const float fraction = room_cast(&place, from, to, radius);
        assert_int_equal(fraction == 0, room_around(&place, from) < radius);
        if (fraction > 0 && fraction < 1) {
            assert_near(room_around(&place, orb_vec3_lerp(from, to, fraction)), radius, 1e-5);
            ++hits;
        }
        for (int k = 0; k < 30 && fraction > 0; ++k) {
            const orb_vec3 before = orb_vec3_lerp(from, to, fraction * (float)k / 30);
            assert_at_least(room_around(&place, before), radius - 1e-5);
        }
    }
    assert_at_least(hits, 500);
}

TEST(a_wall_at_20_metres_a_second_never_hides_the_pivot_or_touches_the_camera) {
    for (int run = 0; run < 2 * preset_count; ++run) {
        boom b;
        set_up(&b, run % preset_count);
        b.caster.rays_only = run >= preset_count;
        orb_vec3 position = {0};
        for (int i = 0; i < 300; ++i) {
            b.place.count = 0;
            add_obstacle(&b.place, vec3(-50, -5, 2), vec3(-10 + 20.0 * i / 60, 5, 2.1), 0);
            position = step_to(&b, vec3(0, 0, 5), frame);
            assert_near(room_cast(&b.place, vec3(0, 0, 0), position, 0), 1, 0);
            assert_at_least(room_around(&b.place, position), b.caster.rays_only ? 0 : 0.15 - 1e-5);
        }
        assert_vec3_near(position, in_room(&b.place, vec3(0, 0, 1.85)), 1e-4);
    }
}

// Returns its distance after half a second.
static float ease_out(int preset, int fps) {
    boom b;
    set_up(&b, preset);
    add_wall(&b.place, 2.15, 3);
    float last = step(&b, 0);
    assert_near(last, 2, 1e-6);
    b.place.count = 0;
    float halfway = 0;
    for (int i = 1; i <= 4 * fps; ++i) {
        const float distance = step(&b, 1.0F / (float)fps);
        assert_true(distance >= last && distance <= 5);
        assert_at_most((distance - last) * (float)fps, 1.375 * 5 + 1e-3);
        halfway = 2 * i == fps ? distance : halfway;
        last = distance;
    }
    assert_true(last == 5 && orb_collision_at_rest(&b.rig));
    return halfway;
}

// At 6.875 m/s until 1.98 m are left, which takes 0.148 s, and then by the half-life of 0.2 s.
TEST(it_eases_out_at_a_bounded_speed_at_any_frame_rate_and_comes_to_rest) {
    for (int run = 0; run < preset_count * 4; ++run) {
        assert_near(ease_out(run % preset_count, 30 << run / preset_count),
                    5 - 1.98 * exp2(-(0.5 - 0.148) / 0.2), 0.04);
    }
}

TEST(it_trails_a_receding_wall_alike_at_any_frame_rate) {
    for (int fps = 30; fps <= 240; fps *= 2) {
        boom b;
        set_up(&b, 0);
        float distance = 0;
        for (int i = 0; i <= fps; ++i) {
            b.place.count = 0;
            add_wall(&b.place, 2.15 + 2.0 * i / fps, 9);
            distance = step(&b, 1.0F / (float)fps);
        }
        assert_near(distance, 4 - 2 * 0.2 / log(2) * (1 - exp2(-5)), 0.04);
    }
}

TEST(a_zoom_is_not_damped_and_does_not_move_a_blocked_camera) {
    boom b;
    set_up(&b, 0);
    add_wall(&b.place, 8.15, 9);
    const float lengths[] = {5, 2, 7, 20, 9, 3};
    for (size_t i = 0; i < ORB_COUNT(lengths); ++i) {
        b.length = lengths[i];
        assert_at_most(step(&b, frame), fminf(b.length, 8) + 1e-5);
        assert_near(step(&b, i == 3 ? 4 : 0), fminf(b.length, 8), 1e-5);
    }
}

TEST(a_pivot_on_the_floor_still_sees_walls_and_the_floor) {
    for (int rays_only = 0; rays_only < 2; ++rays_only) {
        boom b;
        set_up(&b, 0);
        b.caster.rays_only = rays_only;
        add_obstacle(&b.place, vec3(-50, -1, -50), vec3(50, -1e-3, 50), 0);
        assert_vec3_near(step_to(&b, vec3(0, 3, 4), frame), vec3(0, 3, 4), 0);
        add_wall(&b.place, 2, 3);
        orb_collision_reset(&b.rig);
        assert_near(step_to(&b, vec3(0, 3, 4), frame).z, rays_only ? 2 - 0.15 * 4 / 5 : 1.85, 1e-4);
        orb_collision_reset(&b.rig);
        const orb_vec3 under = step_to(&b, vec3(0, -3, -4), frame);
        assert_at_most(orb_vec3_length(under), 0.16);
        assert_at_least(room_around(&b.place, under), rays_only ? 0 : 0.15 - 1e-5);
        assert_int_equal(b.place.widest_cast == 0, rays_only);
    }
}

TEST(offset_moves_the_start_unless_that_is_inside_something) {
    boom b;
    set_up(&b, 0);
    orb_collision_def def = orb_collision_get_def(&b.rig);
    def.offset = vec3(0, 2, 0);
    assert_ok(orb_collision_set(&b.rig, &def));
    add_wall(&b.place, 2.65, 3);
    assert_vec3_near(step_to(&b, vec3(0, 0, 5), frame), vec3(0, 1, 2.5), 1e-5);
    add_obstacle(&b.place, vec3(-9, 1.5, -9), vec3(9, 3, 9), 0);
    orb_collision_reset(&b.rig);
    assert_vec3_near(step_to(&b, vec3(0, 0, 5), frame), vec3(0, 0, 2.5), 1e-5);
}

static float answer_with(void *context, orb_vec3 from, orb_vec3 to, float radius) {
    (void)from, (void)to, (void)radius;
    return *(const float *)context;
}

TEST(a_bad_answer_cannot_poison_the_camera) {
    float answers[] = {NAN, -1, -INFINITY, 7, INFINITY};
    for (size_t i = 0; i < ORB_COUNT(answers); ++i) {
        boom b;
        set_up(&b, 0);
        add_wall(&b.place, 2.15, 3);
        step(&b, frame);
        const orb_caster good = b.caster;
        b.caster = (orb_caster){answer_with, &answers[i], false};
        assert_near(step(&b, 0.2F), answers[i] > 1 ? 2 + 0.2 * 1.375 * 5 : 2, 1e-3);
        assert_int_equal(orb_collision_bad_casts(&b.rig) != 0, !(answers[i] > 1));
        b.caster = good;
        assert_near(step(&b, frame), 2, 1e-5);
    }
}

TEST(bad_input_changes_nothing) {
    boom b;
    set_up(&b, 0);
    orb_collision_def def = orb_collision_defaults();
    def.radius = -1;
    assert_int_equal(orb_collision_init(&b.rig, &def), ORB_ERROR_OUT_OF_RANGE);
    assert_int_equal(orb_collision_set(&b.rig, &def), ORB_ERROR_OUT_OF_RANGE);
    orb_vec3 out = vec3(1, 2, 3);
    assert_int_equal(orb_collision_step(&b.rig, out, out, NULL, -1, &out), ORB_ERROR_OUT_OF_RANGE);
    assert_int_equal(orb_collision_step(&b.rig, out, vec3(NAN, 0, 0), NULL, 1, &out),
                     ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_collision_step(&b.rig, vec3(3e38, 0, 0), vec3(-3e38, 0, 0), NULL, 1, &out),
                     ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_collision_skipped_steps(&b.rig), 2);
    assert_ok(orb_collision_step(&b.rig, out, out, &b.caster, 1, &out));
    assert_vec3_near(out, vec3(1, 2, 3), 0);
    orb_view view = orb_view_defaults();
    assert_int_equal(orb_collision_step_view(&b.rig, &view, NULL, 1), ORB_ERROR_DEGENERATE);
    view.pivot.valid = true;
    view.lens.fov = NAN;
    assert_int_equal(orb_collision_step_view(&b.rig, &view, NULL, 1), ORB_ERROR_NOT_FINITE);
    assert_near(step(&b, frame), 5, 0);
}

RUN_TESTS(
    cmocka_unit_test(the_cast_stops_where_marching_along_the_line_does),
    cmocka_unit_test(a_wall_at_20_metres_a_second_never_hides_the_pivot_or_touches_the_camera),
    cmocka_unit_test(it_eases_out_at_a_bounded_speed_at_any_frame_rate_and_comes_to_rest),
    cmocka_unit_test(it_trails_a_receding_wall_alike_at_any_frame_rate),
    cmocka_unit_test(a_zoom_is_not_damped_and_does_not_move_a_blocked_camera),
    cmocka_unit_test(a_pivot_on_the_floor_still_sees_walls_and_the_floor),
    cmocka_unit_test(offset_moves_the_start_unless_that_is_inside_something),
    cmocka_unit_test(a_bad_answer_cannot_poison_the_camera),
    cmocka_unit_test(bad_input_changes_nothing))
