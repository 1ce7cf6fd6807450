// What holds in every view of a blend: the shake's size, the room, the horizon, the subject's size.
#include "scene.h"

#include <stdlib.h>

static const float frame_time = 1.0F / 60;

static void set_number(orb_world *world, orb_node node, const char *type, const char *field,
                       double value) {
    orb_component component;
    assert_ok(orb_component_find(world, node, type, &component));
    assert_ok(orb_component_set_field(world, component, field, &value, 1));
}

static void set_blends(orb_world *world, float time, orb_blend_shape shape) {
    orb_rule rule = orb_rule_defaults();
    rule.time = time;
    rule.shape = shape;
    assert_ok(orb_world_set_rule(world, no_node, no_node, &rule));
}

static void order(orb_world *world, orb_node camera) {
    assert_ok(orb_world_order(world, 0, camera, NULL));
}

// ---- Shake ----

// Two orbits, which shake unless `angle` is 0.
static orb_world *shaken_pair(float angle, orb_node cameras[2]) {
    orb_world *world = new_world();
    const orb_node hero = add_root(world);
    for (int i = 0; i < 2; ++i) {
        cameras[i] = add_orbit_camera(world, hero, 55 * i, -i);
        orb_shake_def def = orb_shake_defaults();
        def.seed = (uint32_t)(7 + i);
        def.angle = angle;
        def.amplitude = angle > 0 ? 0.1F : 0;
        add_component(world, cameras[i], "shake", &def, sizeof def, orb_target_nothing());
    }
    set_blends(world, 2, ORB_BLEND_CYLINDRICAL);
    return world;
}

TEST(an_interrupted_blend_shakes_no_more_than_its_cameras) {
    for (int interrupted_at = 32; interrupted_at < 140; interrupted_at += 9) {
        orb_node cameras[2][2];
        orb_world *worlds[] = {shaken_pair(0, cameras[0]), shaken_pair(degrees(2), cameras[1])};
        float widest = 0;
        for (int frame = 0; frame < 270; ++frame) {
            orb_pose poses[2];
            for (int i = 0; i < 2; ++i) {
                if (frame == 30 || frame == interrupted_at) {
                    order(worlds[i], cameras[i][frame == 30]);
                }
                poses[i] = output_after(worlds[i], frame_time).view.pose;
            }
            assert_at_most(distance_between(poses[0].position, poses[1].position), 0.1);
            widest = fmaxf(widest, orb_quat_angle_between(poses[0].rotation, poses[1].rotation));
        }
        assert_at_most(widest, degrees(2));
        assert_at_least(widest, degrees(0.5));
        orb_world_destroy(worlds[0]);
        orb_world_destroy(worlds[1]);
    }
}

// ---- A room ----

static const orb_box room = {{0, 0, 0}, {40, 20, 0}};

static orb_node add_side_view(orb_world *world, orb_node hero, float height, int32_t priority) {
    const orb_node node = add_root(world);
    orb_camera_def camera = orb_camera_defaults();
    camera.priority = priority;
    camera.lens.projection = ORB_PROJECTION_ORTHOGRAPHIC;
    camera.lens.ortho_height = height;
    orb_confiner_def confiner = orb_confiner_defaults();
    confiner.rooms = &room;
    confiner.room_count = 1;
    add_component(world, node, "camera", &camera, sizeof camera, orb_target_nothing());
    add_component(world, node, "position-composer", NULL, 0, orb_target_node(hero));
    add_component(world, node, "confiner", &confiner, sizeof confiner, orb_target_nothing());
    return node;
}

TEST(an_interrupted_blend_shows_nothing_beyond_the_room) {
    for (int interrupted_at = 15; interrupted_at < 70; interrupted_at += 6) {
        orb_world *world = new_world();
        const orb_node hero = add_root(world);
        const orb_node wide = add_side_view(world, hero, 12, 1);
        const orb_node close = add_side_view(world, hero, 7, 0);
        for (int frame = 0; frame < 150; ++frame) {
            // He runs out of the corner, and turns back into it as the blend is interrupted.
            const double x = 32 + 0.1 * fmin(abs(frame - interrupted_at), 75);
            assert_ok(orb_node_set_position(world, hero, vec3(x, 1, 0)));
            if (frame == 12 || frame == interrupted_at) {
                order(world, frame == 12 ? close : wide);
            }
            const orb_view view = output_after(world, frame_time).view;
            const float half_height = view.lens.ortho_height / 2;
            assert_at_most(view.pose.position.x + half_height * view.lens.aspect,
                           room.max.x + 1e-4);
            assert_at_least(view.pose.position.y - half_height, room.min.y - 1e-4);
        }
        orb_world_destroy(world);
    }
}

// ---- The path ----

static double tilt_of_horizon(const orb_view *view) {
    return orb_quat_rotate(view->pose.rotation, vec3(1, 0, 0)).y;
}

TEST(two_cameras_at_one_spot_pan_without_moving) {
    const orb_vec3 spot = vec3(3, 2, -1);
    for (int apart = 30; apart <= 170; apart += 20) {
        orb_world *world = new_world();
        orb_node cameras[2];
        for (int i = 0; i < 2; ++i) {
            const double yaw = degrees(i * apart);
            const orb_vec3 subject = orb_vec3_add(spot, vec3(-10 * sin(yaw), 0, -10 * cos(yaw)));
            cameras[i] = add_node(world, no_node, spot);
            add_camera(world, cameras[i], -i);
            add_component(world, cameras[i], "look-at", NULL, 0, orb_target_point(subject));
        }
        output_after(world, frame_time);
        order(world, cameras[1]);
        for (int frame = 1; frame <= 60; ++frame) {
            const orb_pose pose = output_after(world, frame_time).view.pose;
            const double weight = (1 - cos(degrees(3 * frame))) / 2;
            assert_vec3_near(pose.position, spot, 1e-5);
            assert_rotation_near(pose.rotation,
                                 orb_quat_from_axis_angle(vec3(0, 1, 0), degrees(apart * weight)),
                                 1e-4);
        }
        orb_world_destroy(world);
    }
}

// An arc that rises more than 60 degrees rolls, so as to cross the pole. These stay below that.
TEST(an_interrupted_spherical_blend_of_level_cameras_stays_level) {
    static const double yaws[] = {0, 110, 10};
    static const double pitches[] = {10, 35, 20};
    for (int interrupted_at = 6; interrupted_at < 60; interrupted_at += 6) {
        orb_world *world = new_world();
        const orb_node hero = add_root(world);
        orb_node cameras[3];
        for (int i = 0; i < 3; ++i) {
            cameras[i] = add_orbit_camera(world, hero, yaws[i], -i);
            set_number(world, cameras[i], "orbit-rig", "pitch", degrees(pitches[i]));
        }
        set_blends(world, 1, ORB_BLEND_SPHERICAL);
        for (int frame = -3; frame < 130; ++frame) {
            if (frame == 0 || frame == interrupted_at) {
                order(world, cameras[frame == 0 ? 1 : 2]);
            }
            const orb_view view = output_after(world, frame_time).view;
            assert_near(tilt_of_horizon(&view), 0, 1e-4);
        }
        orb_world_destroy(world);
    }
}

// The view is interrupted nearly opposite the third camera, but stays below 60 degrees.
TEST(so_does_one_that_is_sent_to_the_far_side) {
    static const double yaws[] = {-104, -29, 115};
    static const double pitches[] = {2, 14, 6};
    orb_world *world = new_world();
    const orb_node hero = add_root(world);
    orb_node cameras[3];
    double steepest = 0;
    for (int i = 0; i < 3; ++i) {
        cameras[i] = add_orbit_camera(world, hero, yaws[i], -i);
        set_number(world, cameras[i], "orbit-rig", "pitch", degrees(pitches[i]));
    }
    set_blends(world, 1, ORB_BLEND_SPHERICAL);
    for (int frame = -3; frame < 90; ++frame) {
        if (frame == 0 || frame == 24) {
            order(world, cameras[frame == 0 ? 1 : 2]);
        }
        const orb_view view = output_after(world, frame_time).view;
        assert_at_most(view.pose.position.y, 5 * sin(degrees(60)));
        steepest = fmax(steepest, fabs(tilt_of_horizon(&view)));
    }
    assert_at_most(steepest, 1e-4);
    orb_world_destroy(world);
}

// The share of the picture's height that a small thing at the origin takes, for each of its units.
static double size_of_subject(const orb_view *view) {
    return 1 / (orb_vec3_length(view->pose.position) * 2 * tan(view->lens.fov / 2));
}

TEST(a_linear_blend_keeps_the_subject_between_its_two_sizes) {
    for (int apart = 0; apart <= 120; apart += 20) {
        for (int far = 5; far <= 9; far += 4) {
            orb_world *world = new_world();
            const orb_node hero = add_root(world);
            add_orbit_camera(world, hero, 0, 1);
            const orb_node second = add_orbit_camera(world, hero, apart, 0);
            const orb_vec3 end = vec3(far * sin(degrees(apart)), 0, far * cos(degrees(apart)));
            const double at_one = 1 / (2 * tan(degrees(25)));
            set_number(world, second, "orbit-rig", "distance", far);
            set_blends(world, 1, ORB_BLEND_LINEAR);
            output_after(world, frame_time);
            order(world, second);
            for (int frame = 1; frame <= 60; ++frame) {
                const orb_view view = output_after(world, frame_time).view;
                const float weight = (1 - cosf(degrees(3 * frame))) / 2;
                assert_vec3_near(view.pose.position, orb_vec3_lerp(vec3(0, 0, 5), end, weight),
                                 1e-4);
                assert_at_most(size_of_subject(&view), 1.001 * at_one / 5);
                assert_at_least(size_of_subject(&view), 0.999 * at_one / far);
            }
            orb_world_destroy(world);
        }
    }
}

// ---- A teleport in mid-blend ----

// One camera rides in the frame of a banked car, and the other orbits it in the world.
static orb_world *car_in_blend(bool to_rider, orb_node *car, orb_transform *place) {
    orb_world *world = new_world();
    *car = add_root(world);
    *place = (orb_transform){.rotation = orb_quat_from_axis_angle(vec3(0, 0, 1), degrees(25)),
                             .scale = {1, 1, 1}};
    assert_ok(orb_node_set_transform(world, *car, place));
    const orb_node rider = add_orbit_camera(world, *car, 0, !to_rider);
    const orb_node onlooker = add_orbit_camera(world, *car, 80, to_rider);
    add_component(world, rider, "reference", NULL, 0, orb_target_node(*car));
    output_after(world, frame_time);
    order(world, to_rider ? rider : onlooker);
    return world;
}

TEST(a_blend_between_different_frames_carries_on_through_a_teleport) {
    const orb_vec3 away = vec3(200, 10, -50);
    for (int to_rider = 0; to_rider < 2; ++to_rider) {
        orb_node cars[2];
        orb_transform place;
        orb_world *calm = car_in_blend(to_rider, &cars[0], &place);
        orb_world *jumped = car_in_blend(to_rider, &cars[1], &place);
        place.position = away;
        for (int frame = 1; frame <= 70; ++frame) {
            if (frame == 25) {
                assert_ok(orb_node_teleport(jumped, cars[1], &place));
            }
            const orb_pose expected = output_after(calm, frame_time).view.pose;
            const orb_channel_output output = output_after(jumped, frame_time);
            assert_int_equal(output.blending, frame < 60);
            assert_vec3_near(output.view.pose.position,
                             frame < 25 ? expected.position : orb_vec3_add(expected.position, away),
                             1e-3);
            assert_rotation_near(output.view.pose.rotation, expected.rotation, 1e-4);
        }
        orb_world_destroy(calm);
        orb_world_destroy(jumped);
    }
}

// ---- A wall, between fixed steps ----

// The arc between two clear cameras runs into a wall, 3 from the hero, and slides along it. Frames
// are drawn at 144 a second, from 30 steps a second.
TEST(a_wall_holds_a_blend_in_smoothly_between_fixed_steps) {
    const orb_volume wall = {.min = {-50, -50, 3}, .max = {50, 50, 4}};
    const orb_volume_list scene = {&wall, 1};
    const orb_caster caster = orb_volume_caster(&scene);
    const float dt = 1.0F / 144;
    orb_world_def def = orb_world_defaults();
    def.fixed_step = 1.0F / 30;
    orb_world *world;
    assert_ok(orb_world_create(&def, &world));
    orb_world_set_caster(world, &caster);
    const orb_node hero = add_root(world);
    orb_node cameras[2];
    for (int i = 0; i < 2; ++i) {
        cameras[i] = add_orbit_camera(world, hero, i == 0 ? -70 : 70, -i);
        add_component(world, cameras[i], "collision", NULL, 0, orb_target_nothing());
    }
    set_blends(world, 2, ORB_BLEND_CYLINDRICAL);
    assert_ok(orb_world_advance(world, 0.2F, NULL, NULL));
    order(world, cameras[1]);

    // The heading peaks at this rate. Where the arc meets the wall, the view slides along that
    // faster than it went along the arc, by the radius over the wall's distance.
    const double clear_at = 3 - 0.15;
    const double fastest = degrees(140) * degrees(180) / 2 / 2 * 5 * (5 / clear_at);
    orb_vec3 last = position_of(world, cameras[0]);
    double last_speed = 0;
    double nearest = 5;
    for (int frame = 0; frame < 3 * 144; ++frame) {
        orb_channel_output output;
        assert_ok(orb_world_advance(world, dt, NULL, NULL));
        assert_ok(orb_world_get_output(world, 0, &output));
        const orb_vec3 eye = output.view.pose.position;
        const double speed = distance_between(eye, last) / dt;
        assert_at_most(eye.z, clear_at + 1e-3);
        assert_at_most(speed, fastest);
        assert_at_least(eye.x, last.x - 1e-5);
        // A stutter stops in some frames, and makes up for that in others.
        assert_near(speed, last_speed, fastest / 8);
        nearest = fmin(nearest, orb_vec3_length(eye));
        last = eye;
        last_speed = speed;
    }
    assert_at_most(nearest, clear_at + 1e-3);
    orb_world_destroy(world);
}

RUN_TESTS(cmocka_unit_test(an_interrupted_blend_shakes_no_more_than_its_cameras),
          cmocka_unit_test(an_interrupted_blend_shows_nothing_beyond_the_room),
          cmocka_unit_test(two_cameras_at_one_spot_pan_without_moving),
          cmocka_unit_test(an_interrupted_spherical_blend_of_level_cameras_stays_level),
          cmocka_unit_test(so_does_one_that_is_sent_to_the_far_side),
          cmocka_unit_test(a_linear_blend_keeps_the_subject_between_its_two_sizes),
          cmocka_unit_test(a_blend_between_different_frames_carries_on_through_a_teleport),
          cmocka_unit_test(a_wall_holds_a_blend_in_smoothly_between_fixed_steps))
