#include "hash.h"

#include <orbital/orbital.h>

typedef struct wanderer {
    orb_node node;
    orb_transform transform;
    random_state random;
} wanderer;

static void wander(void *context, orb_world *world, float dt) {
    wanderer *who = context;
    const orb_vec3 stride = random_point(&who->random, 5 * dt);
    who->transform.position = orb_vec3_add(who->transform.position, stride);
    who->transform.rotation =
        orb_quat_mul(orb_quat_from_axis_angle(stride, dt), who->transform.rotation);
    const bool jumps = random_below(&who->random, 200) == 0;
    (jumps ? orb_node_teleport : orb_node_set_transform)(world, who->node, &who->transform);
}

static orb_node add_watcher(orb_world *world, orb_node parent, orb_target target, const char *rig,
                            const void *def, size_t size) {
    orb_node_def node_def = orb_node_defaults();
    node_def.parent = parent;
    node_def.authority = ORB_AUTHORITY_CONSTRAINT;
    orb_node node = {0, 0};
    orb_node_create(world, &node_def, &node);
    orb_look_at_def look = orb_look_at_defaults();
    look.halflife = 0.05F;
    orb_component_create(world, node, rig, def, size, target, NULL);
    orb_component_create(world, node, "look-at", &look, sizeof look, target, NULL);
    orb_component_create(world, node, "camera", NULL, 0, orb_target_nothing(), NULL);
    return node;
}

static void run_world(uint64_t *hash) {
    orb_world *world;
    if (orb_world_create(NULL, &world) != ORB_OK) {
        return;
    }
    wanderer who = {.transform = orb_transform_identity(), .random = {1}};
    who.transform.scale = (orb_vec3){1, 2, 3};
    orb_node_create(world, NULL, &who.node);
    const orb_target target = orb_target_node(who.node);
    const orb_node nothing = {0, 0};
    orb_follow_def follow = orb_follow_defaults();
    follow.offset = (orb_vec3){1, 2, 6};
    follow.halflife = 0.2F;
    orb_node cameras[2];
    cameras[0] = add_watcher(world, who.node, target, "orbit-rig", NULL, 0);
    cameras[1] = add_watcher(world, nothing, target, "follow-rig", &follow, sizeof follow);
    for (int frame = 0; frame < 2000; ++frame) {
        if (random_below(&who.random, 100) == 0) {
            orb_world_order(world, 0, cameras[random_below(&who.random, 2)], NULL);
        }
        orb_world_advance(world, random_between(&who.random, 0, 0.03F), wander, &who);
        orb_channel_output output;
        orb_world_get_output(world, 0, &output);
        hash_pose(hash, output.view.pose);
    }
    orb_world_destroy(world);
}

const hash_part world_part = {run_world, 0xffea2cc03d85f60aU};
