// Five cameras, the blends between them, collision and shake.
#include "cameras.h"

#include <stdio.h>
#include <stdlib.h>

// While a world is built, a refusal means a wrong setting below, or no memory.
static void must(orb_status status) {
    if (status != ORB_OK) {
        fprintf(stderr, "Could not set up the cameras: %s\n", orb_status_text(status));
        exit(EXIT_FAILURE);
    }
}

static orb_component add(cameras *all, orb_node node, const char *type, const void *def,
                         size_t size, orb_target target) {
    orb_component component;
    must(orb_component_create(all->world, node, type, def, size, target, &component));
    return component;
}

static orb_node add_node(cameras *all, const char *name) {
    orb_node_def def = orb_node_defaults();
    def.name = name;
    orb_node node;
    must(orb_node_create(all->world, &def, &node));
    return node;
}

// Every camera has collision, so the blends between them have it too.
static orb_node add_camera(cameras *all, const char *name, float fov, orb_target subject) {
    const orb_node node = add_node(all, name);
    orb_camera_def camera = orb_camera_defaults();
    camera.lens.fov = orb_radians(fov);
    add(all, node, "camera", &camera, sizeof camera, subject);
    add(all, node, "collision", NULL, 0, orb_target_nothing());
    return node;
}

static orb_third_person_def behind_hero(float distance, orb_vec2 shoulder) {
    orb_third_person_def def = orb_third_person_defaults();
    def.distance = distance;
    def.shoulder = shoulder;
    def.pitch = orb_radians(15);
    def.min_distance = distance / 2;
    def.max_distance = distance * 2;
    return def;
}

static orb_component add_player_camera(cameras *all, game_mode mode, const char *name, float fov,
                                       orb_third_person_def def) {
    all->of_mode[mode] = add_camera(all, name, fov, orb_target_node(all->head));
    return add(all, all->of_mode[mode], "third-person", &def, sizeof def, orb_target_nothing());
}

static void add_player_cameras(cameras *all) {
    const orb_vec2 middle = {0, 0};
    all->orbit = add_player_camera(all, MODE_ORBIT, "orbit", 55, behind_hero(5.5F, middle));
    add_player_camera(all, MODE_SHOULDER, "shoulder", 45,
                      behind_hero(2.6F, (orb_vec2){0.8F, 0.25F}));
    add_player_camera(all, MODE_FIRST_PERSON, "first-person", 65, behind_hero(0, middle));
    const orb_component lock_on =
        add_player_camera(all, MODE_LOCK_ON, "lock-on", 55, behind_hero(4.5F, (orb_vec2){1, 0.4F}));
    must(orb_component_tie(all->world, lock_on, "lock", all->drone));
}

static orb_node add_cut_scene_camera(cameras *all) {
    static const orb_vec3 points[] = {{-4, 1, 6}, {-7, 2.5F, -1}, {-1, 5, -8},
                                      {9, 7, -4}, {8, 9, 8},      {0, 10, 13}};
    const orb_node node = add_camera(all, "cut-scene", 50, orb_target_point(level_crystal));
    orb_track_def track = orb_track_defaults();
    track.points = points;
    track.point_count = sizeof points / sizeof points[0];
    all->track = add(all, node, "track-rig", &track, sizeof track, orb_target_nothing());
    add(all, node, "look-at", NULL, 0, orb_target_nothing());
    return node;
}

// On the output node, it shakes whichever camera is live.
static void add_shake(cameras *all) {
    const orb_node node = add_node(all, "output");
    add(all, node, "output", NULL, 0, orb_target_nothing());
    orb_shake_def shake = orb_shake_defaults();
    shake.trauma = 0; // from impulses alone
    shake.angle = orb_radians(4);
    all->shake = add(all, node, "shake", &shake, sizeof shake, orb_target_nothing());
}

static void add_rule(cameras *all, orb_node from, orb_node to, float time) {
    orb_rule rule = orb_rule_defaults();
    rule.time = time;
    rule.quick_return = true; // a tap of the aim button is over as quickly as it began
    must(orb_world_set_rule(all->world, from, to, &rule));
}

void cameras_create(cameras *all) {
    *all = (cameras){0};
    must(orb_world_create(NULL, &all->world));
    orb_world_set_caster(all->world, &(orb_caster){.cast = level_cast});
    must(orb_node_create(all->world, NULL, &all->head));
    must(orb_node_create(all->world, NULL, &all->drone));

    add_player_cameras(all);
    const orb_node cut_scene = all->of_mode[MODE_CUT_SCENE] = add_cut_scene_camera(all);
    add_shake(all);

    const orb_node any = orb_node_null();
    add_rule(all, any, any, 0.35F);
    // A world cuts by itself at a wall between two subjects. These cut in the open too.
    add_rule(all, any, cut_scene, 0);
    add_rule(all, cut_scene, any, 0);
}

void cameras_destroy(cameras *all) { orb_world_destroy(all->world); }

static void feel_explosion(cameras *all, orb_vec3 position) {
    orb_impulse impulse = orb_impulse_defaults();
    impulse.position = position;
    impulse.trauma = 1.5F;
    impulse.reach = 35;
    orb_component_add_impulse(all->world, all->shake, &impulse);
}

// Starts behind the hero again, with no blend, lag or shake left over.
static void respawn(cameras *all) {
    const orb_third_person_def orbit = behind_hero(5.5F, (orb_vec2){0, 0});
    orb_component_set(all->world, all->orbit, &orbit, sizeof orbit);
    orb_world_order(all->world, 0, all->of_mode[MODE_ORBIT], NULL);
    orb_world_reset(all->world);
}

void cameras_step(cameras *all, const game *state, const game_input *input, float dt) {
    orb_node_set_position(all->world, all->head, state->head);
    orb_node_set_position(all->world, all->drone, state->drone);
    orb_track_set_progress(orb_component_rig(all->world, all->track, "track-rig"),
                           orb_curve_value(ORB_CURVE_SINE_IN_OUT, state->cut_scene));
    if (state->exploded) {
        feel_explosion(all, state->bomb.center);
    }
    if (state->respawned) {
        respawn(all);
    } else {
        orb_world_turn(all->world, 0, -input->look.x, input->look.y);
        orb_component_dolly(all->world, all->orbit, -input->zoom);
        orb_world_order(all->world, 0, all->of_mode[state->mode], NULL);
    }
    orb_world_step(all->world, dt);
    orb_world_get_output(all->world, 0, &all->output);
}

void cameras_pause(cameras *all, bool paused) {
    orb_world_set_time_scale(all->world, paused ? 0 : 1);
}

const char *cameras_live_name(const cameras *all) {
    return orb_node_name(all->world, all->output.live);
}
