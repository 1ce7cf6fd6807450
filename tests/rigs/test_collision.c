#include "rigs/room.h"

static const float frame = 1.0F / 60;

// A camera that would stand 5 along +Z from a pivot at the origin.
typedef struct boom {
    room place;
    orb_caster caster;
    orb_collision rig;
    float length;
} boom;

static void set_up(boom *b, int preset, float soft_radius, float delay) {
    *b = (boom){.place = empty_room(preset), .caster = {room_cast, &b->place, false}, .length = 5};
    orb_collision_def def = orb_collision_defaults();
    def.soft_radius = soft_radius;
    def.delay = delay;
    assert_ok(orb_collision_init(&b->rig, &def));
}

static orb_vec3 step_to(boom *b, orb_vec3 eye, float dt) {
    orb_vec3 position;
    b->place.casts = 0;
    assert_ok(orb_collision_step(&b->rig, in_room(&b->place, eye), vec3(0, 0, 0), &b->caster, dt,
                                 &position));
    assert_at_most(b->place.casts, 3);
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

TEST(a_wall_at_20_metres_a_second_never_gets_in_front) {
    for (int preset = 0; preset < preset_count; ++preset) {
        boom b;
        set_up(&b, preset, 0.45F, 0);
        for (int i = 0; i < 60; ++i) {
            const double edge = -10 + 20.0 * i / 60;
            b.place.count = 0;
            add_obstacle(&b.place, vec3(-50, -5, 2), vec3(edge, 5, 2.1), 0);
            assert_at_most(step(&b, frame), edge >= 0 ? 1.85 + 1e-5 : 5);
        }
    }
}

TEST(it_eases_out_by_its_halflife_at_any_frame_rate_and_comes_to_rest) {
    for (int run = 0; run < preset_count * 4; ++run) {
        const int fps = 30 << run / preset_count;
        boom b;
        set_up(&b, run % preset_count, 0, 0);
        add_wall(&b.place, 2.15, 3);
        float last = step(&b, 0);
        assert_near(last, 2, 1e-6);
        b.place.count = 0;
        for (int i = 1; i <= 4 * fps; ++i) {
            const float distance = step(&b, 1.0F / (float)fps);
            assert_near(distance, 5 - 3 * exp2(-i / (0.2 * fps)), 3e-5);
            assert_true(distance >= last && distance <= 5);
            last = distance;
        }
        assert_true(last == 5 && orb_collision_at_rest(&b.rig));
    }
}

TEST(it_trails_a_receding_wall_alike_at_any_frame_rate) {
    for (int fps = 30; fps <= 240; fps *= 2) {
        boom b;
        set_up(&b, 0, 0, 0);
        float distance = 0;
        for (int i = 0; i <= fps; ++i) {
            b.place.count = 0;
            add_wall(&b.place, 1.15 + 2.0 * i / fps, 9);
            distance = step(&b, 1.0F / (float)fps);
        }
        assert_near(distance, 3 - 2 * 0.2 / log(2) * (1 - exp2(-5)), 1e-4);
    }
}

// The line is within the radius of a post for 0.05 s, about 0.5 s in. Returns the least distance.
static float pass_a_post(int preset, double z, float delay, bool rays_only) {
    boom b;
    set_up(&b, preset, 0.45F, delay);
    b.caster.rays_only = rays_only;
    float least = 5;
    for (int i = 0; i < 240; ++i) {
        const double x = 8 * (i / 240.0 - 0.5);
        b.place.count = 0;
        add_obstacle(&b.place, vec3(x - 0.05, -5, z - 0.05), vec3(x + 0.05, 5, z + 0.05), 0);
        const orb_vec3 position = step_to(&b, vec3(0, 0, 5), 1.0F / 240);
        assert_at_least(room_around(&b.place, position), rays_only ? 0 : 0.15 - 1e-5);
        least = fminf(least, orb_vec3_length(position));
    }
    return least;
}

TEST(delay_puts_up_with_a_passing_post_but_never_with_being_inside_it) {
    for (int preset = 0; preset < preset_count; ++preset) {
        assert_near(pass_a_post(preset, 2, 0.1F, false), 5, 0);
        assert_near(pass_a_post(preset, 2, 0.1F, true), 5, 0);
        assert_at_most(pass_a_post(preset, 2, 0.02F, false), 1.9);
        assert_at_most(pass_a_post(preset, 5, 0.1F, false), 4.801);
        assert_at_most(pass_a_post(preset, 5, 0.1F, true), 4.801);
    }
}

TEST(delay_holds_whatever_the_radii) {
    const float radii[][2] = {{0.15F, 0}, {0, 0}, {0, 0.45F}, {0.3F, 0.1F}};
    for (size_t i = 0; i < sizeof radii / sizeof *radii; ++i) {
        boom b;
        set_up(&b, 0, radii[i][1], 0.1F);
        orb_collision_def def = orb_collision_get_def(&b.rig);
        def.radius = radii[i][0];
        assert_ok(orb_collision_set(&b.rig, &def));
        step(&b, frame);
        add_wall(&b.place, 2, 2.1);
        assert_near(step(&b, 0.05F), 5, 0);
        assert_at_most(step(&b, 0.1F), 2);
    }
}

TEST(the_soft_radius_eases_in_ahead_of_contact) {
    boom b;
    set_up(&b, 0, 0.45F, 0);
    step(&b, frame);
    add_wall(&b.place, 5.2, 6);
    assert_near(step(&b, 0.2F), 5 - 0.25 / 2, 1e-5);
    assert_near(step(&b, 4), 4.75, 1e-5);
}

TEST(a_zoom_is_not_damped_and_does_not_move_a_blocked_camera) {
    boom b;
    set_up(&b, 0, 0, 0);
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
        set_up(&b, 0, 0, 0);
        b.caster.rays_only = rays_only;
        add_obstacle(&b.place, vec3(-50, -1, -50), vec3(50, 0, 50), 0);
        assert_vec3_near(step_to(&b, vec3(0, 3, 4), frame), vec3(0, 3, 4), 0);
        add_wall(&b.place, 2, 3);
        assert_near(orb_vec3_length(step_to(&b, vec3(0, 3, 4), frame)), 2.35, 1e-5);
        assert_vec3_near(step_to(&b, vec3(0, -3, -4), frame), vec3(0, 0, 0), 1e-6);
        assert_int_equal(b.place.widest_cast == 0, rays_only);
    }
}

TEST(offset_moves_the_start_unless_that_is_inside_something) {
    boom b;
    set_up(&b, 0, 0, 0);
    orb_collision_def def = orb_collision_get_def(&b.rig);
    def.offset = vec3(0, 2, 0);
    assert_ok(orb_collision_set(&b.rig, &def));
    add_wall(&b.place, 2.65, 3);
    assert_vec3_near(step_to(&b, vec3(0, 0, 5), frame), vec3(0, 1, 2.5), 1e-5);
    add_obstacle(&b.place, vec3(-9, 1.5, -9), vec3(9, 3, 9), 0);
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
        set_up(&b, 0, 0, 0);
        add_wall(&b.place, 2.15, 3);
        step(&b, frame);
        const orb_caster good = b.caster;
        b.caster = (orb_caster){answer_with, &answers[i], false};
        assert_near(step(&b, 0.2F), answers[i] > 1 ? 3.5 : 2, 1e-5);
        assert_int_equal(orb_collision_bad_casts(&b.rig), !(answers[i] > 1));
        b.caster = good;
        assert_near(step(&b, frame), 2, 1e-5);
    }
}

TEST(bad_input_changes_nothing) {
    boom b;
    set_up(&b, 0, 0, 0);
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
    assert_near(step(&b, frame), 5, 0);
}

RUN_TESTS(cmocka_unit_test(the_cast_stops_where_marching_along_the_line_does),
          cmocka_unit_test(a_wall_at_20_metres_a_second_never_gets_in_front),
          cmocka_unit_test(it_eases_out_by_its_halflife_at_any_frame_rate_and_comes_to_rest),
          cmocka_unit_test(it_trails_a_receding_wall_alike_at_any_frame_rate),
          cmocka_unit_test(delay_puts_up_with_a_passing_post_but_never_with_being_inside_it),
          cmocka_unit_test(delay_holds_whatever_the_radii),
          cmocka_unit_test(the_soft_radius_eases_in_ahead_of_contact),
          cmocka_unit_test(a_zoom_is_not_damped_and_does_not_move_a_blocked_camera),
          cmocka_unit_test(a_pivot_on_the_floor_still_sees_walls_and_the_floor),
          cmocka_unit_test(offset_moves_the_start_unless_that_is_inside_something),
          cmocka_unit_test(a_bad_answer_cannot_poison_the_camera),
          cmocka_unit_test(bad_input_changes_nothing))
