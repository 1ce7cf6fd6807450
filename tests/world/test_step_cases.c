// Jumps beside a change of camera, calls from within a step, and a new node's defaults.
#include "scene.h"

static const float frame_time = 1.0F / 60;

// ---- A hero who jumps, and a camera that changes ----

// Two cameras follow the hero, each 4 beside him and 3 above.
typedef struct pursuit {
    orb_world *world;
    orb_node hero, live, spare;
    orb_component rig; // the live camera's
} pursuit;

static const double pursuit_distance = 5;

static orb_node add_follower(const pursuit *p, orb_vec3 offset, int32_t priority,
                             orb_component *rig) {
    const orb_node node = add_root(p->world);
    add_camera(p->world, node, priority);
    add_component(p->world, node, "look-at", NULL, 0, orb_target_node(p->hero));
    *rig = add_follow(p->world, node, orb_target_node(p->hero), offset, 0);
    return node;
}

static pursuit start_pursuit(float dt) {
    pursuit p = {.world = new_world()};
    p.hero = add_root(p.world);
    p.spare = add_follower(&p, vec3(4, 3, 0), 0, &p.rig);
    p.live = add_follower(&p, vec3(0, 3, 4), 1, &p.rig);
    for (int i = 0; i < 10; ++i) {
        output_after(p.world, dt);
    }
    return p;
}

typedef enum camera_change { disabled, destroyed, retuned, ordered, change_count } camera_change;

// Each leads to a view from (4, 3, 0).
static void change_camera(const pursuit *p, camera_change change) {
    if (change == disabled) {
        assert_ok(orb_node_set_enabled(p->world, p->live, false));
    } else if (change == destroyed) {
        assert_ok(orb_node_destroy(p->world, p->live));
    } else if (change == retuned) {
        assert_ok(orb_component_retune_field(p->world, p->rig, "offset", (double[]){4, 3, 0}, 3));
    } else {
        assert_ok(orb_world_order(p->world, 0, p->spare, NULL));
    }
}

static void assert_centred(const orb_view *view, orb_vec3 point) {
    orb_vec2 screen;
    assert_ok(orb_view_to_screen(view, point, NULL, &screen, NULL));
    assert_near(screen.x, 0, 1e-3);
    assert_near(screen.y, 0, 1e-3);
}

static void assert_goes_round_after_jump(double length, int wait, camera_change change, int fps) {
    const float dt = 1.0F / (float)fps;
    const orb_vec3 hero = vec3(length, 0, 0);
    const pursuit p = start_pursuit(dt);
    orb_view view = orb_view_defaults();
    assert_ok(orb_node_set_position(p.world, p.hero, hero));
    for (int frame = 0; frame <= wait + fps; ++frame) {
        if (frame == wait) {
            change_camera(&p, change);
        }
        view = output_after(p.world, dt).view;
        assert_near(distance_between(view.pose.position, hero), pursuit_distance, 1e-3);
        assert_centred(&view, hero);
    }
    assert_vec3_near(view.pose.position, vec3(length + 4, 3, 0), 1e-4);
    orb_world_destroy(p.world);
}

TEST(a_blend_inherits_no_speed_from_an_unannounced_jump) {
    for (int change = 0; change < change_count; ++change) {
        for (int wait = 0; wait <= 3; ++wait) {
            for (int fps = 60; fps <= 240; fps *= 4) {
                assert_goes_round_after_jump(50, wait, (camera_change)change, fps);
                assert_goes_round_after_jump(2, wait, (camera_change)change, fps);
            }
        }
    }
}

static void teleport(orb_world *world, orb_node node, orb_vec3 position, orb_quat rotation) {
    assert_ok(orb_node_teleport(world, node, &(orb_transform){position, rotation, {1, 1, 1}}));
}

TEST(a_teleport_and_a_lost_camera_in_one_step_are_a_cut) {
    for (int change = disabled; change <= destroyed; ++change) {
        const pursuit p = start_pursuit(frame_time);
        teleport(p.world, p.hero, vec3(50, 0, 0), quat_identity());
        change_camera(&p, (camera_change)change);
        for (int frame = 0; frame < 30; ++frame) {
            const orb_channel_output output = output_after(p.world, frame_time);
            assert_int_equal((output.events & ORB_EVENT_CUT) != 0, frame == 0);
            assert_false(output.blending);
            assert_vec3_near(output.view.pose.position, vec3(54, 3, 0), 1e-4);
            assert_centred(&output.view, vec3(50, 0, 0));
        }
        orb_world_destroy(p.world);
    }
}

// ---- Calls from within a step ----

typedef struct meddler {
    orb_world *world;
    orb_node hero, camera;
    orb_component collision;
    int casts;
} meddler;

static float meddle(void *context, orb_vec3 from, orb_vec3 to, float radius) {
    (void)from, (void)to, (void)radius;
    meddler *m = context;
    orb_world *world = m->world;
    orb_node node;
    orb_pose pose;
    const orb_status refusals[] = {
        orb_node_create(world, NULL, &node),
        orb_node_destroy(world, m->camera),
        orb_node_destroy(world, m->hero),
        orb_node_set_parent(world, m->camera, m->hero),
        orb_component_create(world, m->hero, "shake", NULL, 0, orb_target_nothing(), NULL),
        orb_component_destroy(world, m->collision),
        orb_component_retune(world, m->collision, NULL, 0),
        orb_component_attach(world, m->collision, m->hero),
        orb_world_shift(world, vec3(9, 0, 0)),
        orb_world_step(world, frame_time),
        orb_world_advance(world, frame_time, NULL, NULL)};
    for (size_t i = 0; i < sizeof refusals / sizeof *refusals; ++i) {
        assert_int_equal(refusals[i], ORB_ERROR_BUSY);
    }
    assert_ok(orb_node_get_pose(world, m->hero, &pose));
    ++m->casts;
    return 1;
}

TEST(a_caster_may_read_the_world_but_not_change_or_step_it) {
    meddler m = {.world = new_world()};
    m.hero = add_root(m.world);
    m.camera = add_orbit_camera(m.world, m.hero, 0, 0);
    m.collision = add_component(m.world, m.camera, "collision", NULL, 0, orb_target_nothing());
    orb_world_set_caster(m.world, &(orb_caster){.cast = meddle, .context = &m});
    for (int call = 0; call < 2; ++call) {
        m.casts = 0;
        assert_ok(call == 0 ? orb_world_step(m.world, frame_time)
                            : orb_world_advance(m.world, 1.2F * frame_time, NULL, NULL));
        assert_true(m.casts > 0);
    }
    assert_vec3_near(output_after(m.world, frame_time).view.pose.position, vec3(0, 0, 5), 1e-5);
    assert_true(orb_node_equal(orb_node_next(m.world, m.camera), no_node));
    assert_ok(orb_node_destroy(m.world, m.camera));
    orb_world_destroy(m.world);
}

// ---- A new node's defaults ----

static orb_node add_default_node(orb_world *world, orb_vec3 position) {
    orb_node node;
    assert_ok(orb_node_create(world, NULL, &node));
    assert_ok(orb_node_set_position(world, node, position));
    return node;
}

TEST(a_new_node_is_driven_by_its_rigs_for_as_long_as_it_has_any) {
    orb_world *world = new_world();
    const orb_node node = add_default_node(world, vec3(7, 0, 0));
    orb_component conflict;
    assert_int_equal(orb_node_defaults().authority, ORB_AUTHORITY_AUTO);
    assert_ok(orb_world_step(world, frame_time));
    assert_vec3_near(position_of(world, node), vec3(7, 0, 0), 0);

    const orb_component rig = add_orbit(world, node, orb_target_point(vec3(0, 1, 0)), 0, 5);
    assert_ok(orb_world_step(world, frame_time));
    assert_vec3_near(position_of(world, node), vec3(0, 1, 5), 1e-6);
    assert_false(orb_world_next_conflict(world, &conflict));

    assert_ok(orb_component_destroy(world, rig));
    assert_ok(orb_node_set_position(world, node, vec3(2, 0, 0)));
    assert_ok(orb_world_step(world, frame_time));
    assert_vec3_near(position_of(world, node), vec3(2, 0, 0), 0);
    orb_world_destroy(world);
}

TEST(the_other_authorities_keep_their_meaning) {
    for (int authority = ORB_AUTHORITY_MANUAL; authority < ORB_AUTHORITY_AUTO; ++authority) {
        orb_world *world = new_world();
        const orb_node node = add_default_node(world, vec3(7, 0, 0));
        const bool is_driven = authority == ORB_AUTHORITY_CONSTRAINT;
        orb_component conflict;
        add_orbit(world, node, orb_target_point(vec3(0, 0, 0)), 0, 5);
        assert_ok(orb_node_set_authority(world, node, (orb_authority)authority));
        assert_ok(orb_world_step(world, frame_time));
        assert_vec3_near(position_of(world, node), is_driven ? vec3(0, 0, 5) : vec3(7, 0, 0), 1e-6);
        assert_int_equal(orb_world_next_conflict(world, &conflict), !is_driven);
        orb_world_destroy(world);
    }
}

TEST(a_component_with_no_target_takes_its_cameras_subject) {
    orb_world *world = new_world();
    // The camera is made first, so the step must find that it depends on the others.
    const orb_node node = add_default_node(world, vec3(0, 0, 0));
    const orb_node hero = add_default_node(world, vec3(1, 0, 0));
    const orb_node foe = add_default_node(world, vec3(-20, 0, 0));
    const orb_component camera =
        add_component(world, node, "camera", NULL, 0, orb_target_node(hero));
    const orb_component aim = add_component(world, node, "look-at", NULL, 0, orb_target_nothing());
    add_orbit(world, node, orb_target_nothing(), 0, 5);
    for (int x = 1; x <= 3; ++x) {
        assert_ok(orb_node_set_position(world, hero, vec3(x, 0, 0)));
        const orb_view view = output_after(world, frame_time).view;
        assert_vec3_near(view.pose.position, vec3(x, 0, 5), 1e-5);
        assert_centred(&view, vec3(x, 0, 0));
    }

    assert_ok(orb_component_set_target(world, aim, orb_target_node(foe)));
    orb_view view = output_after(world, 2).view;
    assert_vec3_near(view.pose.position, vec3(3, 0, 5), 1e-5);
    assert_centred(&view, vec3(-20, 0, 0));

    assert_ok(orb_component_set_target(world, camera, orb_target_node(foe)));
    view = output_after(world, 2).view;
    assert_vec3_near(view.pose.position, vec3(-20, 0, 5), 1e-5);
    orb_world_destroy(world);
}

TEST(a_borrowed_subject_is_damped_and_teleports_as_a_target_does) {
    orb_world *world = new_world();
    const orb_node hero = add_default_node(world, vec3(0, 0, 0));
    const orb_node foe = add_default_node(world, vec3(108, 0, 0));
    const orb_node node = add_default_node(world, vec3(0, 0, 0));
    const orb_component camera =
        add_component(world, node, "camera", NULL, 0, orb_target_node(hero));
    add_follow(world, node, orb_target_nothing(), vec3(0, 0, 5), 0.5F);
    output_after(world, frame_time);
    teleport(world, hero, vec3(100, 0, 0), quat_identity());
    assert_vec3_near(output_after(world, frame_time).view.pose.position, vec3(100, 0, 5), 1e-4);
    // A new subject is a goal that jumps, so one half-life covers half of the way.
    assert_ok(orb_component_set_target(world, camera, orb_target_node(foe)));
    assert_vec3_near(output_after(world, 0.5F).view.pose.position, vec3(104, 0, 5), 1e-4);
    orb_world_destroy(world);
}

TEST(a_named_subject_is_the_pivot_of_a_camera_that_follows_something_else) {
    orb_world *world = new_world();
    const orb_node hero = add_default_node(world, vec3(9, 0, 0));
    const orb_node car = add_default_node(world, vec3(0, 0, 0));
    const orb_node camera = add_default_node(world, vec3(0, 0, 0));
    add_component(world, camera, "camera", NULL, 0, orb_target_node(hero));
    add_follow(world, camera, orb_target_node(car), vec3(0, 2, 0), 0);
    assert_vec3_near(output_after(world, frame_time).view.pivot.point, vec3(9, 0, 0), 0);
    orb_world_destroy(world);
}

TEST(between_fixed_steps_a_fixed_camera_stays_put_when_its_subject_teleports) {
    orb_world *world = new_world();
    const orb_node hero = add_default_node(world, vec3(0, 0, 0));
    const orb_node camera = add_default_node(world, vec3(0, 0, 8));
    add_component(world, camera, "camera", NULL, 0, orb_target_node(hero));
    add_component(world, camera, "look-at", NULL, 0, orb_target_nothing());
    uint32_t events = 0;
    for (int frame = 0; frame < 20; ++frame) {
        if (frame == 10) {
            teleport(world, hero, vec3(30, 0, 0), orb_quat_identity());
            events = 0;
        }
        orb_channel_output output;
        assert_ok(orb_world_advance(world, 1.0F / 144, NULL, NULL));
        assert_ok(orb_world_get_output(world, 0, &output));
        events |= output.events;
        assert_vec3_near(output.view.pose.position, vec3(0, 0, 8), 1e-5);
        assert_centred(&output.view, vec3(frame >= 10 && events ? 30 : 0, 0, 0));
    }
    assert_int_equal(events, ORB_EVENT_CUT);
    orb_world_destroy(world);
}

TEST(cameras_with_no_rigs_blend_round_their_subject) {
    orb_world *world = new_world();
    const orb_target subject = orb_target_point(vec3(0, 0, 0));
    const orb_node side = add_default_node(world, vec3(5, 0, 0));
    const orb_node front = add_default_node(world, vec3(0, 0, 5));
    teleport(world, side, vec3(5, 0, 0), orb_quat_from_axis_angle(vec3(0, 1, 0), degrees(90)));
    add_component(world, side, "camera", NULL, 0, subject);
    add_component(world, front, "camera", NULL, 0, subject);
    assert_ok(orb_world_order(world, 0, front, NULL));
    output_after(world, frame_time);
    assert_ok(orb_world_order(world, 0, side, NULL));
    const orb_view view = output_after(world, 0.5F).view;
    assert_vec3_near(view.pose.position, vec3(5 / sqrt(2), 0, 5 / sqrt(2)), 1e-4);
    assert_centred(&view, vec3(0, 0, 0));
    orb_world_destroy(world);
}

RUN_TESTS(cmocka_unit_test(a_blend_inherits_no_speed_from_an_unannounced_jump),
          cmocka_unit_test(a_teleport_and_a_lost_camera_in_one_step_are_a_cut),
          cmocka_unit_test(a_caster_may_read_the_world_but_not_change_or_step_it),
          cmocka_unit_test(a_new_node_is_driven_by_its_rigs_for_as_long_as_it_has_any),
          cmocka_unit_test(the_other_authorities_keep_their_meaning),
          cmocka_unit_test(a_component_with_no_target_takes_its_cameras_subject),
          cmocka_unit_test(a_borrowed_subject_is_damped_and_teleports_as_a_target_does),
          cmocka_unit_test(a_named_subject_is_the_pivot_of_a_camera_that_follows_something_else),
          cmocka_unit_test(between_fixed_steps_a_fixed_camera_stays_put_when_its_subject_teleports),
          cmocka_unit_test(cameras_with_no_rigs_blend_round_their_subject))
