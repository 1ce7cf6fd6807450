#include "worlds.h"

#include <stdio.h>
#include <stdlib.h>

void must(orb_status status) {
    if (status != ORB_OK) {
        fprintf(stderr, "Refused: %s\n", orb_status_text(status));
        exit(1);
    }
}

static orb_node add_node(sized_world *game, orb_node parent) {
    orb_node_def def = orb_node_defaults();
    def.parent = parent;
    orb_node node;
    must(orb_node_create(game->world, &def, &node));
    return node;
}

static orb_node add_camera(sized_world *game, orb_node parent, orb_node subject, double yaw) {
    orb_world *world = game->world;
    const orb_node node = add_node(game, parent);
    const orb_target target = orb_target_node(subject);
    orb_orbit_def orbit = orb_orbit_defaults();
    orbit.yaw = yaw;
    must(orb_component_create(world, node, "camera", NULL, 0, orb_target_nothing(), NULL));
    must(orb_component_create(world, node, "orbit-rig", &orbit, sizeof orbit, target, NULL));
    must(orb_component_create(world, node, "look-at", NULL, 0, target, NULL));
    must(orb_component_create(world, node, "collision", NULL, 0, target, NULL));
    return node;
}

// ---- Building ----

static void add_cameras(sized_world *game) {
    for (int i = 0; i < game->count; ++i) {
        game->nodes[i] = add_camera(game, orb_node_null(), game->hero, 0.1 * i);
    }
}

static void add_cameras_with_rules(sized_world *game) {
    add_cameras(game);
    const orb_rule rule = orb_rule_defaults();
    for (int i = 0; i < game->count; ++i) {
        must(orb_world_set_rule(game->world, orb_node_null(), game->nodes[i], &rule));
    }
}

static void add_cameras_with_zones(sized_world *game) {
    add_cameras(game);
    for (int i = 0; i < game->count; ++i) {
        const orb_volume room = {.min = {(float)i, -1, -1}, .max = {(float)i + 1, 1, 1}};
        orb_zone_def zone = orb_zone_defaults();
        zone.volumes = &room;
        zone.volume_count = 1;
        must(orb_component_create(game->world, game->nodes[i], "zone", &zone, sizeof zone,
                                  orb_target_node(game->hero), NULL));
    }
}

static void add_group(sized_world *game) {
    orb_group_member *members = calloc((size_t)game->count, sizeof *members);
    for (int i = 0; i < game->count; ++i) {
        members[i] = orb_group_member_defaults();
    }
    const orb_group_def def = {members, (uint32_t)game->count};
    const orb_node node = add_node(game, orb_node_null());
    orb_component group;
    must(orb_component_create(game->world, node, "group", &def, sizeof def, orb_target_nothing(),
                              &group));
    free(members);
    add_camera(game, orb_node_null(), node, 0);
    for (int i = 0; i < game->count; ++i) {
        game->nodes[i] = add_node(game, orb_node_null());
        must(orb_component_set_field_target(game->world, group, "members", (uint32_t)i,
                                            orb_target_node(game->nodes[i])));
    }
}

static void add_chain(sized_world *game) {
    orb_node last = game->hero;
    for (int i = 0; i < game->count; ++i) {
        last = game->nodes[i] = add_node(game, last);
    }
    add_camera(game, orb_node_null(), last, 0);
}

static void add_chain_with_cameras(sized_world *game) {
    add_chain(game);
    for (int i = 0; i < game->count; ++i) {
        add_camera(game, game->nodes[i], game->hero, 0);
    }
}

// ---- Playing ----

static orb_vec3 place_in(int frame) { return (orb_vec3){0.5F * (float)frame, 0, 0}; }

static void move_hero(sized_world *game, int frame) {
    must(orb_node_set_position(game->world, game->hero, place_in(frame)));
}

static void teleport(sized_world *game, orb_node node, int frame) {
    orb_transform transform = orb_transform_identity();
    transform.position = place_in(frame);
    must(orb_node_teleport(game->world, node, &transform));
}

static void teleport_hero(sized_world *game, int frame) { teleport(game, game->hero, frame); }

static void move_all(sized_world *game, int frame) {
    for (int i = 0; i < game->count; ++i) {
        must(orb_node_set_position(game->world, game->nodes[i], place_in(frame)));
    }
}

static void teleport_all(sized_world *game, int frame) {
    for (int i = 0; i < game->count; ++i) {
        teleport(game, game->nodes[i], frame);
    }
}

static void blend_to_next(sized_world *game, int frame) {
    move_hero(game, frame);
    must(orb_world_order(game->world, 0, game->nodes[frame % game->count], NULL));
}

static void cut_to_next(sized_world *game, int frame) {
    blend_to_next(game, frame);
    must(orb_world_cut(game->world, 0));
}

const world_scene world_scenes[] = {
    {"cameras", 200, add_cameras, move_hero},
    {"cameras, with a cut in each step", 200, add_cameras, cut_to_next},
    {"cameras with rules, and a blend in each step", 200, add_cameras_with_rules, blend_to_next},
    {"cameras with zones", 200, add_cameras_with_zones, move_hero},
    {"cameras, whose subject teleports", 200, add_cameras, teleport_hero},
    {"a group's members, moving", 200, add_group, move_all},
    {"a group's members, teleporting", 200, add_group, teleport_all},
    {"a chain of parents, moving", 200, add_chain, move_all},
    {"a chain of parents, whose root teleports", 200, add_chain, teleport_hero},
    {"a chain of parents, with a camera on each", 200, add_chain_with_cameras, move_hero},
};

const size_t world_scene_count = sizeof world_scenes / sizeof *world_scenes;
