#include "hash.h"

#include <orbital/orbital.h>

static orb_node add_framed_camera(orb_world *world, orb_reference_mode mode, orb_target frame,
                                  orb_target hero) {
    orb_node_def node_def = orb_node_defaults();
    node_def.authority = ORB_AUTHORITY_CONSTRAINT;
    orb_node node = {0, 0};
    orb_node_create(world, &node_def, &node);
    orb_reference_def reference = orb_reference_defaults();
    reference.mode = mode;
    orb_follow_def follow = orb_follow_defaults();
    follow.offset = (orb_vec3){2 * (float)mode, 2, 6};
    follow.halflife = 0.2F;
    orb_camera_def camera = orb_camera_defaults();
    camera.sleep = mode == ORB_REFERENCE_UP;
    orb_component_create(world, node, "reference", &reference, sizeof reference, frame, NULL);
    orb_component_create(world, node, "follow-rig", &follow, sizeof follow, hero, NULL);
    orb_component_create(world, node, "look-at", NULL, 0, hero, NULL);
    orb_component_create(world, node, "camera", &camera, sizeof camera, orb_target_nothing(), NULL);
    return node;
}

static void run_frames(uint64_t *hash) {
    orb_world *world;
    if (orb_world_create(NULL, &world) != ORB_OK) {
        return;
    }
    random_state random = {11};
    orb_node hero = {0, 0};
    orb_node_create(world, NULL, &hero);
    const orb_target target = orb_target_node(hero);
    orb_node cameras[3];
    cameras[0] = add_framed_camera(world, ORB_REFERENCE_POSE, target, target);
    cameras[1] = add_framed_camera(world, ORB_REFERENCE_UP, target, target);
    cameras[2] = add_framed_camera(world, ORB_REFERENCE_RADIAL,
                                   orb_target_point((orb_vec3){0, -9, 0}), target);
    for (int frame = 0; frame < 2000; ++frame) {
        if (random_below(&random, 50) == 0) {
            orb_world_order(world, 0, cameras[random_below(&random, 3)], NULL);
        } else if (frame % 100 == 0) {
            orb_world_shift(world, random_point(&random, 100));
        }
        orb_node_def def;
        orb_node_get_def(world, hero, &def);
        const orb_vec3 stride = random_point(&random, 0.2F);
        def.transform.position = orb_transform_point(def.transform, (orb_vec3){0, 0, -0.1F});
        def.transform.rotation =
            orb_quat_mul(def.transform.rotation, orb_quat_from_axis_angle(stride, 0.05F));
        (frame % 333 == 0 ? orb_node_teleport : orb_node_set_transform)(world, hero,
                                                                        &def.transform);
        orb_world_step(world, random_between(&random, 0, 0.03F));
        orb_channel_output output;
        orb_world_get_output(world, 0, &output);
        hash_pose(hash, output.view.pose);
    }
    orb_world_destroy(world);
}

const hash_part frames_part = {run_frames, 0x69cc6a5933daf538U};
