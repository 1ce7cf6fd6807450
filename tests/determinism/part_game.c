#include "hash.h"

#include <orbital/collision.h>
#include <orbital/framing.h>
#include <orbital/group.h>
#include <orbital/shake.h>
#include <orbital/world.h>

// Two walls, at x = -2 and x = 2.
static float cast_in_corridor(void *context, orb_vec3 from, orb_vec3 to, float radius) {
    (void)context;
    const float limit = 2 - radius;
    if (from.x > limit || from.x < -limit) {
        return 0;
    }
    const float wall = to.x > from.x ? limit : -limit;
    return to.x != from.x ? (wall - from.x) / (to.x - from.x) : 1;
}

static const orb_caster corridor = {.cast = cast_in_corridor};

static void run_plain_rigs(uint64_t *hash, random_state *random, int session) {
    orb_group_member members[3];
    orb_group group;
    orb_group_init(&group, &(orb_group_def){0});
    orb_framing_def framing_def = orb_framing_defaults();
    framing_def.axes = random_axes(random);
    framing_def.method = session % 2 ? ORB_FRAMING_FOV : ORB_FRAMING_DISTANCE;
    framing_def.halflife = 0.1F;
    orb_framing framing;
    orb_framing_init(&framing, &framing_def);
    orb_collision_def collision_def = orb_collision_defaults();
    collision_def.lean = session % 3 ? collision_def.lean : 0;
    collision_def.offset = random_point(random, 1);
    orb_collision collision;
    orb_collision_init(&collision, &collision_def);
    orb_shake shake;
    orb_shake_init(
        &shake,
        &(orb_shake_def){
            0.1F, 0.05F, 9, (uint32_t)session, 0.2F, framing_def.axes, {1, 1, 1}, {1, 1, 1}});

    for (int frame = 0; frame < 100; ++frame) {
        for (int i = 0; i < 3; ++i) {
            members[i].target = random_point(random, 2);
            members[i].weight = random_between(random, 0.01F, 2);
            members[i].radius = random_between(random, 0, 1);
        }
        const float dt = random_between(random, 0, 0.04F);
        orb_view view = orb_view_defaults();
        view.pose.position = random_point(random, 8);
        view.pose.rotation = random_rotation(random);
        view.lens.projection = session % 5 ? view.lens.projection : ORB_PROJECTION_ORTHOGRAPHIC;
        if (frame % 10 == 0) {
            orb_shake_add_impulse(&shake, &(orb_impulse){0.3F, 2, members[0].target, 20});
        }
        orb_group_bounds bounds = {0};
        orb_group_set(&group, &(orb_group_def){members, 3});
        orb_group_step(&group, &bounds);
        orb_framing_step(&framing, bounds.center, bounds.radius, dt, &view);
        orb_collision_step(&collision, view.pose.position, bounds.center, &corridor, dt,
                           &view.pose.position);
        if (session % 2) {
            orb_collision_step_along(&collision, view.pose.position, members[1].target,
                                     bounds.center, &corridor, dt, &view.pose.position);
        }
        orb_shake_step(&shake, view.pose, dt, &view.pose);
        hash_bytes(hash, &bounds, sizeof bounds);
        hash_pose(hash, view.pose);
        hash_bytes(hash, &view.lens, sizeof view.lens);
    }
}

static void run_guarded_blends(uint64_t *hash, random_state *random) {
    orb_world *world;
    if (orb_world_create(NULL, &world) != ORB_OK) {
        return;
    }
    orb_world_set_caster(world, &corridor);
    orb_node cameras[3] = {{0, 0}};
    for (int i = 0; i < 3; ++i) {
        orb_node_def node = orb_node_defaults();
        node.transform.position = random_point(random, 6);
        node.authority = ORB_AUTHORITY_CONSTRAINT;
        orb_node_create(world, &node, &cameras[i]);
        const char *const types[] = {"camera", "look-at", "collision"};
        const orb_target target = orb_target_point(random_point(random, 1));
        for (int k = 0; k < 3; ++k) {
            orb_component_create(world, cameras[i], types[k], NULL, 0, target, NULL);
        }
    }
    for (int frame = 0; frame < 1000; ++frame) {
        if (frame % 45 == 0) {
            orb_world_order(world, 0, cameras[random_below(random, 3)], NULL);
        }
        orb_world_advance(world, random_between(random, 0, 0.04F), NULL, NULL);
        orb_channel_output output;
        orb_world_get_output(world, 0, &output);
        hash_pose(hash, output.view.pose);
    }
    orb_world_destroy(world);
}

static void run_game(uint64_t *hash) {
    random_state random = {7};
    for (int session = 0; session < 30; ++session) {
        run_plain_rigs(hash, &random, session);
    }
    run_guarded_blends(hash, &random);
}

const hash_part game_part = {run_game, 0xeb00a58cc886b63fU};
