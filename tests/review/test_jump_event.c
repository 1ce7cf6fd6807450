#include "review/film.h"
#include "world/scene.h"

// Returns how many steps raised the event, and leaves the time of the last.
static int count_jumps(scene_at *scene, film_stock stock, bool announces_cut, double *when) {
    orb_camera_slot slot;
    orb_director director;
    assert_ok(orb_director_init(&director, &(orb_director_def){&slot, 1, .axes = stock.axes}));
    assert_ok(orb_director_add_camera(&director, 0, 0));
    int count = 0;
    for (int i = 0; i <= 2 * stock.fps; ++i) {
        const orb_view view = film_frame(&stock, scene, i).view;
        orb_director_output output;
        assert_ok(orb_director_set_view(&director, 0, &view));
        if (announces_cut && i == stock.fps + 1) {
            orb_director_cut(&director);
        }
        assert_ok(orb_director_step(&director, 1.0F / (float)stock.fps, &output));
        if (output.events & ORB_EVENT_JUMP) {
            ++count;
            *when = (double)(i - 1) / stock.fps;
        }
    }
    return count;
}

TEST(a_director_raises_it_once_for_each_kind_of_jump_unless_that_is_a_cut) {
    scene_at *const scenes[] = JUMPING_SCENES;
    for (size_t i = 0; i < ORB_COUNT(scenes); ++i) {
        for (int stock = 0; stock < film_stocks; ++stock) {
            double when = 0;
            assert_int_equal(count_jumps(scenes[i], film_stock_at(stock), false, &when), 1);
            assert_near(when, 1, 1e-9);
            assert_int_equal(count_jumps(scenes[i], film_stock_at(stock), true, &when), 0);
        }
    }
}

TEST(speed_sudden_starts_and_shake_are_no_jump) {
    scene_at *const scenes[] = SMOOTH_SCENES;
    for (size_t i = 0; i < ORB_COUNT(scenes); ++i) {
        for (int stock = 0; stock < film_stocks; ++stock) {
            assert_int_equal(count_jumps(scenes[i], film_stock_at(stock), false, &(double){0}), 0);
        }
    }
}

static float cast_to_share(void *context, orb_vec3 from, orb_vec3 to, float radius) {
    (void)radius;
    return *(const float *)context / orb_vec3_distance(from, to);
}

TEST(a_channel_raises_it_when_collision_comes_in_by_more_than_its_radius) {
    for (int on_output = 0; on_output < 2; ++on_output) {
        orb_world *world = new_world();
        orb_node host = add_orbit_camera(world, add_root(world), 0, 0);
        if (on_output) {
            host = add_root(world);
            add_component(world, host, "output", NULL, 0, orb_target_nothing());
        }
        add_component(world, host, "collision", NULL, 0, orb_target_nothing());
        float room = 9;
        orb_world_set_caster(world, &(orb_caster){cast_to_share, &room});
        output_after(world, 0.01F);
        assert_int_equal(output_after(world, 0.01F).events, 0);
        room = 4.9F;
        assert_int_equal(output_after(world, 0.01F).events, 0);
        room = 4.3F;
        assert_int_equal(output_after(world, 0.01F).events, ORB_EVENT_JUMP);
        assert_int_equal(output_after(world, 0.01F).events, 0);
        orb_world_destroy(world);
    }
}

TEST(views_between_fixed_steps_do_not_sweep_across_it) {
    orb_world *world = new_world();
    const orb_node camera = add_node(world, no_node, vec3(0, 0, 5));
    add_camera(world, camera, 0);
    assert_ok(orb_world_advance(world, 2.25F / 60, NULL, NULL));
    assert_ok(orb_node_set_position(world, camera, vec3(7, 0, 5)));
    assert_ok(orb_world_advance(world, 1.0F / 60, NULL, NULL));
    orb_channel_output output;
    assert_ok(orb_world_get_output(world, 0, &output));
    assert_int_equal(output.events, ORB_EVENT_JUMP);
    assert_vec3_near(output.view.pose.position, vec3(7, 0, 5), 0);
    orb_world_destroy(world);
}

RUN_TESTS(cmocka_unit_test(a_director_raises_it_once_for_each_kind_of_jump_unless_that_is_a_cut),
          cmocka_unit_test(speed_sudden_starts_and_shake_are_no_jump),
          cmocka_unit_test(a_channel_raises_it_when_collision_comes_in_by_more_than_its_radius),
          cmocka_unit_test(views_between_fixed_steps_do_not_sweep_across_it))
