#include "world/scene.h"

#include <orbital/framing.h>
#include <orbital/group.h>
#include <orbital/shake.h>

typedef struct duel {
    orb_world *world;
    orb_node fighters[2], middle, camera;
    orb_component group;
} duel;

static float wall_at_6(void *context, orb_vec3 from, orb_vec3 to, float radius) {
    (void)context;
    return to.z + radius > 6 ? (6 - radius - from.z) / (to.z - from.z) : 1;
}

// The bounds have a radius of 5, which fits a field of view of 60 degrees from 10 away.
static duel new_duel(void) {
    duel d = {.world = new_world()};
    d.middle = add_root(d.world);
    const orb_group_member members[] = {{.weight = 1, .radius = 1}, {.weight = 1, .radius = 1}};
    const orb_group_def group = {members, 2};
    d.group = add_component(d.world, d.middle, "group", &group, sizeof group, orb_target_nothing());
    for (uint32_t i = 0; i < 2; ++i) {
        d.fighters[i] = add_node(d.world, no_node, vec3(8 * i, 0, 0));
        assert_ok(orb_component_set_field_target(d.world, d.group, "members", i,
                                                 orb_target_node(d.fighters[i])));
    }
    d.camera = add_root(d.world);
    orb_camera_def camera = orb_camera_defaults();
    camera.lens.fov = degrees(60);
    add_component(d.world, d.camera, "camera", &camera, sizeof camera, orb_target_nothing());
    add_orbit(d.world, d.camera, orb_target_node(d.middle), 0, 3);
    const orb_collision_def hard = {.radius = 0.5F};
    add_component(d.world, d.camera, "collision", &hard, sizeof hard, orb_target_nothing());
    orb_framing_def framing = orb_framing_defaults();
    framing.padding = 0;
    add_component(d.world, d.camera, "framing", &framing, sizeof framing,
                  orb_target_node(d.middle));
    return d;
}

static orb_vec3 eye_of(const duel *d) { return output_after(d->world, 0.1F).view.pose.position; }

TEST(a_destroyed_member_eases_out_and_an_empty_group_holds) {
    const duel d = new_duel();
    assert_vec3_near(eye_of(&d), vec3(4, 0, 10), 1e-5);
    assert_ok(orb_node_destroy(d.world, d.fighters[0]));
    assert_vec3_near(output_after(d.world, 0.5F).view.pose.position, vec3(6, 0, 6), 1e-5);
    assert_ok(orb_world_step(d.world, 0.5F));
    assert_vec3_near(eye_of(&d), vec3(8, 0, 2), 1e-5);
    assert_int_equal(info_of(d.world, d.group).skipped_steps, 0);
    assert_ok(orb_node_destroy(d.world, d.fighters[1]));
    assert_vec3_near(eye_of(&d), vec3(8, 0, 2), 1e-5);
    assert_int_equal(info_of(d.world, d.group).skipped_steps, 1);
    orb_world_destroy(d.world);
}

TEST(collision_follows_framing_and_neither_feeds_back) {
    const duel d = new_duel();
    orb_world_set_caster(d.world, &(orb_caster){.cast = wall_at_6});
    assert_vec3_near(eye_of(&d), vec3(4, 0, 5.5), 1e-5);
    orb_node_def def;
    assert_ok(orb_node_get_def(d.world, d.camera, &def));
    assert_vec3_near(def.transform.position, vec3(4, 0, 3), 0);
    orb_world_destroy(d.world);
}

TEST(an_impulse_on_the_output_outlasts_a_cut_and_leaves_no_drift) {
    const duel d = new_duel();
    const orb_vec3 calm = eye_of(&d);
    const orb_node output = add_root(d.world);
    add_component(d.world, output, "output", NULL, 0, orb_target_nothing());
    orb_shake_def def = orb_shake_defaults();
    def.trauma = 0;
    const orb_component shake =
        add_component(d.world, output, "shake", &def, sizeof def, orb_target_nothing());
    const orb_impulse impulse = orb_impulse_defaults();
    assert_ok(orb_shake_add_impulse(orb_component_rig(d.world, shake, "shake"), &impulse));
    assert_ok(orb_world_cut(d.world, 0));
    assert_at_least(distance_between(eye_of(&d), calm), 0.001);
    assert_false(orb_world_at_rest(d.world));
    assert_ok(orb_world_step(d.world, 1));
    assert_vec3_near(eye_of(&d), calm, 0);
    assert_true(orb_world_at_rest(d.world));
    orb_world_destroy(d.world);
}

RUN_TESTS(cmocka_unit_test(a_destroyed_member_eases_out_and_an_empty_group_holds),
          cmocka_unit_test(collision_follows_framing_and_neither_feeds_back),
          cmocka_unit_test(an_impulse_on_the_output_outlasts_a_cut_and_leaves_no_drift))
