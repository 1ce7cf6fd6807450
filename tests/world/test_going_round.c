// A default third-person camera among doors, ceilings and pillars, looked through.
#include "rigs/collision.h"
#include "rigs/room.h"
#include "world/scene.h"

static const double head_height = 1.55;

typedef struct walk {
    room place; // in metres and glTF's axes, whatever the world's are
    orb_axes axes;
    float scale, dt;
    orb_world *world;
    orb_node head, camera;
    orb_component orbit;

    // Of the last step, in the room's terms.
    orb_view view;
    orb_vec3 at;
    double yaw, distance;
    int steps;
    // The worst so far.
    double pop, nearest, off_heading, lean;
} walk;

static orb_vec3 to_world(const walk *w, orb_vec3 point) {
    return orb_vec3_scale(orb_axes_convert_point(point, &w->place.axes, &w->axes), w->scale);
}

static orb_vec3 to_room(const walk *w, orb_vec3 point) {
    return orb_vec3_scale(orb_axes_convert_point(point, &w->axes, &w->place.axes), 1 / w->scale);
}

static float cast_in_room(void *context, orb_vec3 from, orb_vec3 to, float radius) {
    walk *w = context;
    return room_cast(&w->place, to_room(w, from), to_room(w, to), radius / w->scale);
}

enum { variants = 6 };

// Each variant has other axes, another unit or another frame rate. Only `radius` is a length that
// would need a unit, so it is 0, and the lens gives the room.
static void begin(walk *w, int variant, double yaw, double pitch) {
    static const int rates[variants] = {60, 30, 240, 60, 144, 60};
    *w = (walk){.place = empty_room(0),
                .axes = orb_axes_from_preset((orb_axes_preset)(variant % preset_count)),
                .scale = variant % 2 ? 100 : 1,
                .dt = 1.0F / (float)rates[variant],
                .yaw = degrees(yaw),
                .nearest = HUGE_VAL};
    orb_world_def def = orb_world_defaults();
    def.axes = w->axes;
    assert_ok(orb_world_create(&def, &w->world));
    orb_world_set_caster(w->world, &(orb_caster){.cast = cast_in_room, .context = w});
    w->head = add_root(w->world);
    w->camera = add_root(w->world);
    orb_camera_def camera = orb_camera_defaults();
    camera.lens.near_clip = 0.1F * w->scale;
    camera.lens.far_clip = 1000 * w->scale;
    orb_dynamic_orbit_def orbit = orb_dynamic_orbit_defaults();
    orbit.orbit = orb_orbit_defaults();
    orbit.orbit.distance = 4 * w->scale;
    orbit.orbit.yaw = degrees(yaw);
    orbit.orbit.pitch = degrees(pitch);
    orbit.halflife = orbit.target_halflife = 0;
    orb_collision_def collision = orb_collision_defaults();
    collision.radius = 0;
    const orb_target subject = orb_target_nothing();
    add_component(w->world, w->camera, "camera", &camera, sizeof camera, orb_target_node(w->head));
    w->orbit = add_component(w->world, w->camera, "dynamic-orbit", &orbit, sizeof orbit, subject);
    add_component(w->world, w->camera, "look-at", NULL, 0, subject);
    add_component(w->world, w->camera, "collision", &collision, sizeof collision, subject);
}

static void assert_near_plane_is_clear(walk *w) {
    for (int i = 0; i < 4; ++i) {
        const orb_vec2 corner = {i & 1 ? 1 : -1, i & 2 ? 1 : -1};
        const orb_vec3 point =
            orb_view_from_screen(&w->view, corner, w->view.lens.near_clip, &w->axes);
        assert_at_least(room_around(&w->place, to_room(w, point)), -1e-5);
    }
}

// In every step the head is in sight, the near plane is clear, and the eye crosses nothing.
static void step_to(walk *w, orb_vec3 head, double turn) {
    assert_ok(orb_node_set_position(w->world, w->head, to_world(w, head)));
    assert_ok(orb_component_turn(w->world, w->orbit, (float)turn, 0));
    w->yaw += turn;
    w->place.casts = 0;
    w->view = output_after(w->world, w->dt).view;
    assert_at_most(w->place.casts, 16);
    const orb_vec3 at = to_room(w, w->view.pose.position);
    const double distance = distance_between(at, head);
    assert_near_plane_is_clear(w);
    assert_near(room_cast(&w->place, head, at, 0), 1, 0);
    if (w->steps++ > 0) {
        assert_near(room_cast(&w->place, w->at, at, 0), 1, 0);
        w->pop = fmax(w->pop, fabs(distance - w->distance));
    }
    const double heading = orb_rotation_yaw(w->view.pose.rotation, &w->axes);
    const double bearing = atan2(at.x - head.x, at.z - head.z);
    w->off_heading = fmax(w->off_heading, fabs(remainder(heading - w->yaw, degrees(360))));
    w->lean = fmax(w->lean, distance > 0.5 ? fabs(remainder(bearing - w->yaw, degrees(360))) : 0);
    w->nearest = fmin(w->nearest, distance);
    w->distance = distance;
    w->at = at;
}

// With the hero standing there, it must come to rest. Destroys the world.
static void finish_at(walk *w, orb_vec3 head) {
    for (int i = 0; (float)i * w->dt < 4; ++i) {
        step_to(w, head, 0);
    }
    assert_true(orb_world_at_rest(w->world));
    const orb_vec3 rested = w->at;
    step_to(w, head, 0);
    assert_vec3_near(w->at, rested, 0);
    orb_world_destroy(w->world);
}

TEST(with_nothing_in_its_way_it_is_exactly_where_its_rig_puts_it) {
    for (int variant = 0; variant < variants; ++variant) {
        walk w;
        begin(&w, variant, 0, 15);
        add_obstacle(&w.place, vec3(-99, -1, -99), vec3(99, 0, 99), 0);
        for (int tick = 0; tick * (double)w.dt < 5; ++tick) {
            const double t = tick * (double)w.dt;
            step_to(&w, vec3(9 * sin(t), head_height + fabs(sin(3 * t)), 5 * t),
                    6 * sin(2 * t) * w.dt);
            assert_near(w.distance, 4, 1e-4);
        }
        assert_at_most(w.lean, 1e-4);
        orb_world_destroy(w.world);
    }
}

TEST(through_a_door_and_a_sharp_turn_it_keeps_its_heading_and_hardly_pops) {
    for (int variant = 0; variant < variants; ++variant) {
        walk w;
        begin(&w, variant, 0, 15);
        add_obstacle(&w.place, vec3(-19, 0, -0.3), vec3(-0.6, 4, 0), 0);
        add_obstacle(&w.place, vec3(0.6, 0, -0.3), vec3(19, 4, 0), 0);
        add_obstacle(&w.place, vec3(-1, 2.4, -0.3), vec3(1, 4, 0), 0);
        orb_vec3 head = {0};
        for (int tick = 0; tick * (double)(5 * w.dt) < 14; ++tick) {
            const double gone = tick * (double)(5 * w.dt);
            head = gone < 7 ? vec3(0, head_height, 6 - gone) : vec3(gone - 7, head_height, -1);
            step_to(&w, head, 0);
        }
        assert_at_most(w.pop, 1.7);
        assert_at_most(w.off_heading, 1e-3);
        finish_at(&w, head);
    }
}

TEST(it_ducks_under_a_low_ceiling_when_the_hero_jumps) {
    for (int run = 0; run < 3 * variants; ++run) {
        const double gaps[] = {0.4, 0.25, 0.1};
        walk w;
        begin(&w, run % variants, 0, 10);
        add_obstacle(&w.place, vec3(-50, 2.6, -50), vec3(50, 3, 50), 0);
        for (int tick = 0; - 0.2 + tick * (double)w.dt < 1; ++tick) {
            const double t = -0.2 + tick * (double)w.dt;
            const double jump = t > 0 ? fmax(6.5 * t - 10 * t * t, 0) : 0;
            step_to(&w, vec3(0, fmin(head_height + jump, 2.6 - gaps[run / variants]), 0), 0);
        }
        assert_at_least(w.nearest, 3);
        finish_at(&w, vec3(0, head_height, 0));
        assert_near(w.distance, 4, 1e-4);
    }
}

static void add_pillars(walk *w) {
    for (int i = 0; i < 5; ++i) {
        add_obstacle(&w->place, vec3(3 + 2.5 * i, 0, 1.2), vec3(3.5 + 2.5 * i, 5, 1.7), 0);
    }
}

TEST(it_passes_a_row_of_pillars_with_no_pop) {
    for (int run = 0; run < 2 * variants; ++run) {
        walk w;
        begin(&w, run % variants, 0, 15);
        add_pillars(&w);
        for (int tick = 0; tick * (double)((run < variants ? 5.0F : 2.0F) * w.dt) < 18; ++tick) {
            const double x = tick * (double)((run < variants ? 5.0F : 2.0F) * w.dt);
            step_to(&w, vec3(x, head_height, 0), 0);
        }
        assert_at_most(w.pop, 15.01 * w.dt);
        assert_at_most(w.lean, degrees(27.01));
        assert_at_most(w.off_heading, 1e-3);
        finish_at(&w, vec3(18, head_height, 0));
    }
}

TEST(with_no_lean_it_stays_on_its_line) {
    walk w;
    begin(&w, 0, 0, 15);
    add_pillars(&w);
    orb_component collision;
    assert_ok(orb_component_find(w.world, w.camera, "collision", &collision));
    assert_ok(orb_component_set_field(w.world, collision, "lean", (double[]){0}, 1));
    for (int tick = 0; tick * (double)(5 * w.dt) < 18; ++tick) {
        const double x = tick * (double)(5 * w.dt);
        const orb_vec3 head = vec3(x, head_height, 0);
        assert_ok(orb_node_set_position(w.world, w.head, head));
        const orb_vec3 arm = orb_vec3_sub(output_after(w.world, w.dt).view.pose.position, head);
        assert_vec3_near(orb_vec3_normalize(arm), vec3(0, sin(degrees(15)), cos(degrees(15))),
                         1e-5);
    }
    orb_world_destroy(w.world);
}

TEST(a_camera_that_no_player_turns_keeps_its_aim_as_it_leans) {
    walk w;
    begin(&w, 0, 0, 15);
    add_pillars(&w);
    assert_ok(orb_component_destroy(w.world, w.orbit));
    add_follow(w.world, w.camera, orb_target_node(w.head), vec3(0, 1, 4), 0);
    double widest = 0;
    for (int tick = 0; tick * (double)(5 * w.dt) < 18; ++tick) {
        const double x = tick * (double)(5 * w.dt);
        const orb_vec3 head = vec3(x, head_height, 0);
        assert_ok(orb_node_set_position(w.world, w.head, head));
        const orb_view view = output_after(w.world, w.dt).view;
        orb_vec2 place;
        assert_ok(orb_view_to_screen(&view, head, NULL, &place, NULL));
        assert_at_most(hypotf(place.x, place.y), 1e-3);
        widest = fmax(widest, fabs(view.pose.position.x - x));
    }
    assert_at_least(widest, 0.1);
    orb_world_destroy(w.world);
}

// His head is nearer to a wall, a floor or a corner than the room that the camera needs.
TEST(the_near_plane_stays_clear_when_the_hero_takes_cover) {
    const orb_box covers[] = {{{-50, -50, 0.05F}, {50, 50, 1}},
                              {{-50, -9, -50}, {50, -0.05F, 50}},
                              {{0.06F, -50, 0.06F}, {9, 50, 9}}};
    for (size_t run = 0; run < 2 * ORB_COUNT(covers) * variants; ++run) {
        const orb_box cover = covers[run / variants % ORB_COUNT(covers)];
        walk w;
        begin(&w, (int)(run % variants), 200, cover.max.y < 0 ? -10 : 15);
        add_obstacle(&w.place, cover.min, cover.max, 0);
        if (run >= ORB_COUNT(covers) * variants) {
            orb_shake_def shake = orb_shake_defaults();
            shake.amplitude = 0.1F * w.scale;
            add_component(w.world, w.camera, "shake", &shake, sizeof shake, orb_target_nothing());
        }
        for (int tick = 0; tick * (double)w.dt < 4; ++tick) {
            assert_ok(orb_component_turn(w.world, w.orbit, degrees(90) * w.dt, 0));
            w.view = output_after(w.world, w.dt).view;
            assert_near_plane_is_clear(&w);
        }
        orb_world_destroy(w.world);
    }
}

TEST(the_near_plane_stays_clear_as_the_hero_brushes_past_things) {
    for (int seed = 0; seed < 60; ++seed) {
        random_state random = {(uint64_t)seed};
        walk w;
        begin(&w, seed % variants, random_between(&random, 0, 360),
              random_between(&random, -20, 60));
        for (int i = 0; i < 12; ++i) {
            const orb_vec3 corner = vec3(3 * (i % 4) - 6, 0, 3 * (i - i % 4) / 4.0 - 4);
            const double width = random_between(&random, 0.2F, 2);
            add_obstacle(&w.place, corner, orb_vec3_add(corner, vec3(width, 9, 2.2 - width)), 0);
        }
        orb_vec3 head = vec3(-0.4, head_height, 1.6);
        orb_vec3 velocity = vec3(3, 0, 1);
        double turn = 0;
        for (int tick = 0; tick * (double)w.dt < 6; ++tick) {
            const orb_vec3 next = orb_vec3_add(head, orb_vec3_scale(velocity, w.dt));
            if (room_around(&w.place, next) > 0.03 && orb_vec3_length(next) < 7) {
                head = next;
            } else {
                velocity = vec3(random_between(&random, -5, 5), 0, random_between(&random, -5, 5));
                turn = random_between(&random, -6, 6);
            }
            assert_ok(orb_node_set_position(w.world, w.head, to_world(&w, head)));
            assert_ok(orb_component_turn(w.world, w.orbit, (float)turn * w.dt, 0));
            w.place.casts = 0;
            w.view = output_after(w.world, w.dt).view;
            assert_at_most(w.place.casts, 16);
            assert_near_plane_is_clear(&w);
        }
        orb_world_destroy(w.world);
    }
}

TEST(a_flick_never_takes_it_behind_a_wall_or_through_a_post) {
    for (int run = 0; run < 6 * variants; ++run) {
        const double rate = degrees(360 << run / variants % 3);
        walk w;
        begin(&w, run % variants, 180, 15);
        if (run < 3 * variants) {
            add_obstacle(&w.place, vec3(-50, -5, 1), vec3(50, 9, 1.2), 0);
        } else {
            add_obstacle(&w.place, vec3(-4, -5, -0.1), vec3(-3.7, 9, 0.1), 0);
        }
        for (int tick = 0; tick * (double)(rate * w.dt) < degrees(180); ++tick) {
            const double left = degrees(180) - tick * (double)(rate * w.dt);
            step_to(&w, vec3(0, head_height, 0), fmin(left, rate * w.dt));
        }
        finish_at(&w, vec3(0, head_height, 0));
    }
}

TEST(when_the_hero_stops_dead_it_gives_up_what_it_foresaw) {
    for (int variant = 0; variant < variants; ++variant) {
        walk w;
        begin(&w, variant, 0, 15);
        add_obstacle(&w.place, vec3(6, 0, 1), vec3(50, 9, 2), 0);
        orb_vec3 head = {0};
        for (int tick = 0; tick * (double)(5 * w.dt) < 4.5; ++tick) {
            const double x = tick * (double)(5 * w.dt);
            step_to(&w, head = vec3(x, head_height, 0), 0);
        }
        assert_at_most(w.distance, 3.5);
        finish_at(&w, head);
        assert_near(w.distance, 4, 1e-4);
        assert_at_least(w.nearest, 0.33 * 4);
    }
}

TEST(a_door_that_closes_behind_the_hero_brings_it_in) {
    for (int variant = 0; variant < variants; ++variant) {
        walk w;
        begin(&w, variant, 0, 15);
        const orb_vec3 head = vec3(0, head_height, 0);
        for (int tick = 0; - 2 + tick * (double)(2 * w.dt) < 4; ++tick) {
            const double edge = -2 + tick * (double)(2 * w.dt);
            w.place.count = 0;
            add_obstacle(&w.place, vec3(-50, 0, 1.5), vec3(edge, 9, 1.6), 0);
            step_to(&w, head, 0);
        }
        assert_at_most(w.pop, 1);
        finish_at(&w, head);
    }
}

TEST(a_crosshair_stays_on_its_mark_past_pillars) {
    room place = empty_room(0);
    for (int i = 0; i < 5; ++i) {
        add_obstacle(&place, vec3(3 + 2.5 * i, 0, 1.2), vec3(3.5 + 2.5 * i, 5, 1.7), 0);
    }
    orb_collision_def def = orb_collision_defaults();
    def.along_sight = true;
    orb_collision rig;
    assert_ok(orb_collision_init(&rig, &def));
    double nearest = 3;
    for (int tick = 0; tick * 5.0 / 60 < 18; ++tick) {
        const double x = tick * 5.0 / 60;
        orb_view view = orb_view_defaults();
        view.pose.position = vec3(x + 0.6, 1.8, 3);
        view.pivot = (orb_pivot){vec3(x, head_height, 0), true};
        assert_ok(orb_collision_step_view(&rig, &view, &(orb_caster){room_cast, &place, false},
                                          1.0F / 60));
        assert_vec3_near(view.pose.position, vec3(x + 0.6, 1.8, view.pose.position.z), 1e-5);
        assert_rotation_near(view.pose.rotation, orb_quat_identity(), 0);
        assert_at_least(room_around(&place, view.pose.position), 0.15 - 1e-5);
        nearest = fmin(nearest, view.pose.position.z);
    }
    assert_at_most(nearest, 1.1);
}

TEST(along_a_flat_wall_it_keeps_its_place_beside_the_hero) {
    for (int yaw = 100; yaw <= 260; yaw += 5) {
        walk w;
        begin(&w, 3 * (yaw % 2), yaw, 17);
        add_obstacle(&w.place, vec3(-99, -9, -1), vec3(99, 9, 0), 0);
        step_to(&w, vec3(0, head_height, 0.3), 0);
        const orb_vec3 first = w.at;
        for (int tick = 0; tick * (double)(3 * w.dt) < 6; ++tick) {
            const double x = tick * (double)(3 * w.dt);
            step_to(&w, vec3(x, head_height, 0.3), 0);
            assert_near(w.at.x - x, first.x, 0.002);
        }
        orb_world_destroy(w.world);
    }
}

TEST(a_step_whose_way_cuts_a_corner_is_a_jump) {
    int crossings = 0;
    for (int place_index = 0; 1 + place_index * 0.01 < 3; ++place_index) {
        const double z = 1 + place_index * 0.01;
        room place = empty_room(0);
        add_obstacle(&place, vec3(3.02, 0, z), vec3(3.5, 5, z + 0.5), 0);
        const orb_collision_def def = orb_collision_defaults();
        orb_collision rig;
        assert_ok(orb_collision_init(&rig, &def));
        orb_collision_result last = {0}, now;
        for (int i = 0; i < 60; ++i) {
            const orb_vec3 head = vec3(i / 12.0, head_height, 0);
            const orb_collision_line line = {.start = head,
                                             .eye = orb_vec3_add(head, vec3(-1, 0, 3)),
                                             .pivot = head,
                                             .refuge = head,
                                             .up = {0, 1, 0},
                                             .radius = 0.002F,
                                             .halflife = def.halflife,
                                             .strength = 1};
            assert_ok(orb_collision_solve(&rig, line, &(orb_caster){room_cast, &place, false},
                                          1.0F / 60, &now));
            const bool crosses = i > 0 && room_cast(&place, last.position, now.position, 0) < 1;
            assert_true(now.jumped || !crosses);
            crossings += crosses;
            last = now;
        }
    }
    assert_at_least(crossings, 1);
}

TEST(plain_structs_go_round_as_a_world_does) {
    walk w;
    begin(&w, 0, 0, 15);
    add_pillars(&w);
    add_obstacle(&w.place, vec3(8, 2.2, -9), vec3(50, 3, 9), 0);
    orb_collision_def def = orb_collision_defaults();
    def.radius = 0;
    orb_collision rig;
    assert_ok(orb_collision_init(&rig, &def));
    for (int tick = 0; tick * (double)(5 * w.dt) < 18; ++tick) {
        const double x = tick * (double)(5 * w.dt);
        const orb_vec3 head = vec3(x, head_height, 0);
        step_to(&w, head, 0);
        const orb_quat rotation = orb_rotation_from_angles(0, degrees(15), 0, NULL);
        orb_view view = {{orb_vec3_add(head, orb_quat_rotate(rotation, vec3(0, 0, 4))), rotation},
                         w.view.lens,
                         {head, true}};
        assert_ok(
            orb_collision_step_view(&rig, &view, &(orb_caster){room_cast, &w.place, false}, w.dt));
        assert_vec3_near(view.pose.position, w.view.pose.position, 1e-3);
        assert_rotation_near(view.pose.rotation, w.view.pose.rotation, 1e-3);
    }
    orb_world_destroy(w.world);
}

RUN_TESTS(cmocka_unit_test(with_nothing_in_its_way_it_is_exactly_where_its_rig_puts_it),
          cmocka_unit_test(through_a_door_and_a_sharp_turn_it_keeps_its_heading_and_hardly_pops),
          cmocka_unit_test(it_ducks_under_a_low_ceiling_when_the_hero_jumps),
          cmocka_unit_test(it_passes_a_row_of_pillars_with_no_pop),
          cmocka_unit_test(with_no_lean_it_stays_on_its_line),
          cmocka_unit_test(a_camera_that_no_player_turns_keeps_its_aim_as_it_leans),
          cmocka_unit_test(the_near_plane_stays_clear_when_the_hero_takes_cover),
          cmocka_unit_test(the_near_plane_stays_clear_as_the_hero_brushes_past_things),
          cmocka_unit_test(a_flick_never_takes_it_behind_a_wall_or_through_a_post),
          cmocka_unit_test(when_the_hero_stops_dead_it_gives_up_what_it_foresaw),
          cmocka_unit_test(a_door_that_closes_behind_the_hero_brings_it_in),
          cmocka_unit_test(a_crosshair_stays_on_its_mark_past_pillars),
          cmocka_unit_test(along_a_flat_wall_it_keeps_its_place_beside_the_hero),
          cmocka_unit_test(a_step_whose_way_cuts_a_corner_is_a_jump),
          cmocka_unit_test(plain_structs_go_round_as_a_world_does))
