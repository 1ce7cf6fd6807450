// Short ways to build a world.
#ifndef TESTS_WORLD_SCENE_H
#define TESTS_WORLD_SCENE_H

#include "math/quat.h"
#include "support/check.h"

#include <orbital/orbital.h>

static const orb_node no_node = {0, 0};

static inline orb_world *new_world(void) {
    orb_world *world = NULL;
    assert_ok(orb_world_create(NULL, &world));
    return world;
}

static inline orb_node add_node(orb_world *world, orb_node parent, orb_vec3 position) {
    orb_node_def def = orb_node_defaults();
    def.parent = parent;
    def.transform.position = position;
    def.authority = ORB_AUTHORITY_CONSTRAINT;
    orb_node node;
    assert_ok(orb_node_create(world, &def, &node));
    return node;
}

static inline orb_node add_root(orb_world *world) {
    return add_node(world, no_node, vec3(0, 0, 0));
}

static inline orb_component add_component(orb_world *world, orb_node host, const char *type,
                                          const void *def, size_t size, orb_target target) {
    orb_component component;
    assert_ok(orb_component_create(world, host, type, def, size, target, &component));
    return component;
}

static inline orb_component add_orbit(orb_world *world, orb_node host, orb_target target,
                                      double yaw_degrees, float distance) {
    orb_orbit_def def = orb_orbit_defaults();
    def.yaw = degrees(yaw_degrees);
    def.distance = distance;
    return add_component(world, host, "orbit-rig", &def, sizeof def, target);
}

static inline orb_component add_follow(orb_world *world, orb_node host, orb_target target,
                                       orb_vec3 offset, float halflife) {
    orb_follow_def def = orb_follow_defaults();
    def.offset = offset;
    def.halflife = halflife;
    return add_component(world, host, "follow-rig", &def, sizeof def, target);
}

static inline orb_component add_camera(orb_world *world, orb_node host, int32_t priority) {
    orb_camera_def def = orb_camera_defaults();
    def.priority = priority;
    return add_component(world, host, "camera", &def, sizeof def, orb_target_nothing());
}

// A camera that orbits and faces a node.
static inline orb_node add_orbit_camera(orb_world *world, orb_node subject, double yaw_degrees,
                                        int32_t priority) {
    const orb_node node = add_root(world);
    add_camera(world, node, priority);
    add_component(world, node, "look-at", NULL, 0, orb_target_node(subject));
    add_orbit(world, node, orb_target_node(subject), yaw_degrees, 5);
    return node;
}

static inline orb_vec3 position_of(const orb_world *world, orb_node node) {
    orb_pose pose;
    assert_ok(orb_node_get_pose(world, node, &pose));
    return pose.position;
}

static inline orb_component_info info_of(const orb_world *world, orb_component component) {
    orb_component_info info;
    assert_ok(orb_component_get_info(world, component, &info));
    return info;
}

static inline orb_channel_output output_after(orb_world *world, float dt) {
    orb_channel_output output;
    assert_ok(orb_world_step(world, dt));
    assert_ok(orb_world_get_output(world, 0, &output));
    return output;
}

#endif
