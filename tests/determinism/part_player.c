#include "hash.h"

#include <orbital/orbital.h>

static orb_node add_player_camera(orb_world *world, orb_node hero, random_state *random,
                                  orb_component *rig) {
    orb_third_person_def def = orb_third_person_defaults();
    def.distance = random_between(random, 0, 5);
    def.shoulder.x = random_between(random, -1, 1);
    def.offset.y = 1.5F;
    def.recenter = def.recenter_pitch = true;
    def.recenter_delay = def.turn_halflife = 0.02F;
    orb_node node = {0, 0};
    orb_node_create(world, NULL, &node);
    orb_component_create(world, node, "camera", NULL, 0, orb_target_node(hero), NULL);
    orb_component_create(world, node, "third-person", &def, sizeof def, orb_target_nothing(), rig);
    orb_component_create(world, node, "collision", NULL, 0, orb_target_nothing(), NULL);
    return node;
}

static void run_player(uint64_t *hash) {
    static const orb_volume walls[] = {{.min = {-40, -1, -40}, .max = {40, 0, 40}},
                                       {.min = {2, 0, -9}, .max = {3, 5, 9}}};
    const orb_volume_list scene = {walls, 2};
    const orb_caster caster = orb_volume_caster(&scene);
    orb_world *world;
    if (orb_world_create(NULL, &world) != ORB_OK) {
        return;
    }
    orb_world_set_caster(world, &caster);
    random_state random = {1};
    orb_node hero = {0, 0};
    orb_node foe = {0, 0};
    orb_node_create(world, NULL, &hero);
    orb_node_create(world, NULL, &foe);
    orb_node cameras[3];
    orb_component rigs[3];
    for (int i = 0; i < 3; ++i) {
        cameras[i] = add_player_camera(world, hero, &random, &rigs[i]);
    }
    orb_component_tie(world, rigs[2], "lock", foe);
    for (int frame = 0; frame < 2000; ++frame) {
        const float time = (float)frame / 60;
        const orb_vec3 amount = random_point(&random, 1);
        const uint32_t event = random_below(&random, 100);
        orb_node_set_position(world, hero, (orb_vec3){orb_sin(time), 0, 6 * orb_cos(time / 2)});
        orb_node_set_position(world, foe, (orb_vec3){-3, 3 + 2 * orb_sin(3 * time), 0});
        if (event < 3) {
            orb_world_order(world, 0, cameras[event], NULL);
        } else if (event < 5) {
            const double shoulder[] = {(double)amount.x, (double)amount.y / 4};
            orb_component_set_field(world, rigs[event - 3], "shoulder", shoulder, 2);
        } else if (event == 5) {
            orb_world_set_time_scale(world, amount.x * amount.x);
        } else if (event < 30) {
            orb_world_turn(world, 0, amount.x / 4, amount.y / 8);
        }
        orb_world_advance(world, random_between(&random, 0, 0.03F), NULL, NULL);
        orb_channel_output output;
        orb_world_get_output(world, 0, &output);
        hash_pose(hash, output.view.pose);
        hash_vec3(hash, output.aim.origin);
    }
    orb_world_destroy(world);
}

const hash_part player_part = {run_player, 0x9f9fef1b17474920U};
