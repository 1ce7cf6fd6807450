// The track and pan-tilt as components, where what they do depends on the world around them.
#include "chase.h"

#include <orbital/pan_tilt.h>
#include <orbital/track.h>
#include <orbital/world.h>

extern const orb_component_type orb_track_component, orb_pan_tilt_component;

static orb_transform after_a_step(orb_world *world, orb_node node) {
    orb_node_def def;
    assert_ok(orb_world_step(world, frame_time));
    assert_ok(orb_node_get_def(world, node, &def));
    return def.transform;
}

TEST(a_dolly_rides_by_progress_until_it_has_a_target_and_holds_when_that_is_gone) {
    const orb_world_def settings = orb_world_defaults();
    orb_world *world;
    assert_ok(orb_world_create(&settings, &world));
    assert_ok(orb_world_register_type(world, &orb_track_component));
    assert_ok(orb_world_register_type(world, &orb_pan_tilt_component));
    orb_node_def def = orb_node_defaults();
    orb_node actor;
    orb_node dolly;
    def.transform.position = vec3(7, 0, 3);
    assert_ok(orb_node_create(world, &def, &actor));
    def.authority = ORB_AUTHORITY_CONSTRAINT;
    assert_ok(orb_node_create(world, &def, &dolly));

    orb_track_def rail = {(orb_vec3[]){{0, 0, 0}, {1, 0, 0}, {10, 0, 0}}, 3, false, 0.25};
    orb_pan_tilt_def head = orb_pan_tilt_defaults();
    head.yaw = 1;
    const orb_target none = orb_target_nothing();
    orb_component track;
    assert_ok(orb_component_create(world, dolly, "track-rig", &rail, sizeof rail, none, &track));
    assert_ok(orb_component_create(world, dolly, "pan-tilt", &head, sizeof head, none, NULL));
    assert_vec3_near(after_a_step(world, dolly).position, vec3(2.5, 0, 0), 1e-6);
    assert_rotation_near(after_a_step(world, dolly).rotation, yawed(1), 1e-6);
    rail.progress = 0.5;
    assert_ok(orb_component_steer(world, track, &rail, sizeof rail));
    assert_vec3_near(after_a_step(world, dolly).position, vec3(5, 0, 0), 1e-6);
    assert_ok(orb_component_set_target(world, track, orb_target_node(actor)));
    assert_vec3_near(after_a_step(world, dolly).position, vec3(7, 0, 0), 1e-6);
    assert_ok(orb_node_destroy(world, actor));
    assert_vec3_near(after_a_step(world, dolly).position, vec3(7, 0, 0), 1e-6);
    orb_world_destroy(world);
}

RUN_TESTS(
    cmocka_unit_test(a_dolly_rides_by_progress_until_it_has_a_target_and_holds_when_that_is_gone))
