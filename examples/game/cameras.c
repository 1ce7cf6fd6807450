// Five cameras, the blends between them, collision and shake. docs/third-person-game.md walks
// through this file.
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

static orb_node add_node(cameras *all, const char *name, orb_node parent) {
    orb_node_def def = orb_node_defaults();
    def.name = name;
    def.parent = parent;
    orb_node node;
    must(orb_node_create(all->world, &def, &node));
    return node;
}

// Every camera has collision, so the blends between them have it too.
static orb_node add_camera(cameras *all, const char *name, orb_node parent, float fov) {
    const orb_node node = add_node(all, name, parent);
    orb_camera_def camera = orb_camera_defaults();
    camera.lens.fov = orb_radians(fov);
    add(all, node, "camera", &camera, sizeof camera, orb_target_nothing());
    add(all, node, "collision", NULL, 0, orb_target_nothing());
    return node;
}

static const orb_node none = {0};

static orb_dynamic_orbit_def orbit_at_spawn(void) {
    orb_dynamic_orbit_def def = orb_dynamic_orbit_defaults();
    def.orbit.pitch = orb_radians(15);
    def.orbit.min_pitch = orb_radians(-30);
    def.orbit.max_pitch = orb_radians(75);
    def.orbit.distance = 5.5F;
    def.orbit.min_distance = 2.5F;
    def.orbit.max_distance = 12;
    def.halflife = 0.03F; // short, so that the mouse feels direct
    return def;
}

static orb_node add_orbit_camera(cameras *all) {
    const orb_node node = add_camera(all, "orbit", none, 55);
    const orb_target head = orb_target_node(all->head);
    const orb_dynamic_orbit_def orbit = orbit_at_spawn();
    all->orbit = add(all, node, "dynamic-orbit", &orbit, sizeof orbit, head);
    add(all, node, "look-at", NULL, 0, head);
    return node;
}

// A boom sits on the hero's head and turns with the mouse. Two cameras hang from it.
static orb_node add_boom(cameras *all) {
    const orb_node boom = add_node(all, "boom", none);
    add(all, boom, "follow-rig", NULL, 0, orb_target_node(all->head));
    orb_pan_tilt_def aim = orb_pan_tilt_defaults();
    aim.min_pitch = orb_radians(-50);
    aim.max_pitch = orb_radians(75);
    all->aim = add(all, boom, "pan-tilt", &aim, sizeof aim, orb_target_nothing());
    return boom;
}

static orb_node add_boom_camera(cameras *all, const char *name, orb_node boom, float fov,
                                orb_vec3 offset) {
    const orb_node node = add_camera(all, name, boom, fov);
    orb_follow_def follow = orb_follow_defaults();
    follow.frame = ORB_FOLLOW_TARGET;
    follow.offset = offset;
    add(all, node, "follow-rig", &follow, sizeof follow, orb_target_node(boom));
    return node;
}

// Stands behind the hero as seen from the drone, and frames the drone.
static orb_node add_lock_on_camera(cameras *all) {
    const orb_node node = add_camera(all, "lock-on", none, 55);
    const orb_target drone = orb_target_node(all->drone);
    orb_follow_def follow = orb_follow_defaults();
    follow.frame = ORB_FOLLOW_TOWARD;
    follow.offset = (orb_vec3){1.2F, 0.7F, 4.5F};
    follow.halflife = 0.12F;
    follow.turn_halflife = 0.18F; // how quickly it goes round when the drone passes by
    const orb_component rig =
        add(all, node, "follow-rig", &follow, sizeof follow, orb_target_node(all->head));
    must(orb_component_set_field_target(all->world, rig, "toward", 0, drone));

    orb_composer_def composer = orb_composer_defaults();
    composer.screen = (orb_vec2){0.05F, 0.3F};
    composer.dead_zone = (orb_vec2){0.04F, 0.08F}; // ignores its bobbing
    composer.hard_zone = (orb_vec2){0.3F, 0.2F};
    add(all, node, "composer", &composer, sizeof composer, drone);
    return node;
}

static orb_node add_cut_scene_camera(cameras *all) {
    static const orb_vec3 points[] = {{-4, 1, 6}, {-7, 2.5F, -1}, {-1, 5, -8},
                                      {9, 7, -4}, {8, 9, 8},      {0, 10, 13}};
    const orb_node node = add_camera(all, "cut-scene", none, 50);
    orb_track_def track = orb_track_defaults();
    track.points = points;
    track.point_count = sizeof points / sizeof points[0];
    all->track = add(all, node, "track-rig", &track, sizeof track, orb_target_nothing());
    add(all, node, "look-at", NULL, 0, orb_target_point(level_crystal));
    return node;
}

// On the output node, it shakes whichever camera is live.
static void add_shake(cameras *all) {
    const orb_node node = add_node(all, "output", none);
    add(all, node, "output", NULL, 0, orb_target_nothing());
    orb_shake_def shake = orb_shake_defaults();
    shake.trauma = 0; // from impulses alone
    shake.angle = orb_radians(4);
    all->shake = add(all, node, "shake", &shake, sizeof shake, orb_target_nothing());
}

static void add_rule(cameras *all, orb_node from, orb_node to, float time, bool inherit) {
    orb_rule rule = orb_rule_defaults();
    rule.time = time;
    rule.inherit = inherit;
    rule.pivot = ORB_PIVOT_GLIDE;
    rule.quick_return = true; // a tap of the aim button is over as quickly as it began
    must(orb_world_set_rule(all->world, from, to, &rule));
}

void cameras_create(cameras *all) {
    *all = (cameras){0};
    must(orb_world_create(NULL, &all->world));
    orb_world_set_caster(all->world, &(orb_caster){.cast = level_cast});
    must(orb_node_create(all->world, NULL, &all->head));
    must(orb_node_create(all->world, NULL, &all->drone));

    const orb_node orbit = all->of_mode[MODE_ORBIT] = add_orbit_camera(all);
    const orb_node boom = add_boom(all);
    const orb_vec3 right_up_and_back = {0.8F, 0.25F, 2.6F};
    const orb_node shoulder = add_boom_camera(all, "shoulder", boom, 45, right_up_and_back);
    const orb_node eyes = add_boom_camera(all, "first-person", boom, 65, (orb_vec3){0, 0, 0});
    all->of_mode[MODE_SHOULDER] = shoulder;
    all->of_mode[MODE_FIRST_PERSON] = eyes;
    const orb_node lock_on = all->of_mode[MODE_LOCK_ON] = add_lock_on_camera(all);
    const orb_node cut_scene = all->of_mode[MODE_CUT_SCENE] = add_cut_scene_camera(all);
    add_shake(all);

    add_rule(all, none, none, 0.6F, false); // `none` matches any camera
    add_rule(all, orbit, shoulder, 0.3F, false);
    add_rule(all, shoulder, orbit, 0.4F, false);
    add_rule(all, lock_on, orbit, 0.5F, true); // the orbit carries on from where the view is
    add_rule(all, eyes, orbit, 0.6F, true);
    // A world cuts by itself at a wall between two subjects. These cut in the open too.
    add_rule(all, none, cut_scene, 0, false);
    add_rule(all, cut_scene, none, 0, false);
}

void cameras_destroy(cameras *all) { orb_world_destroy(all->world); }

static void steer(cameras *all, game_mode mode, const game_input *input) {
    orb_dynamic_orbit *orbit = orb_component_rig(all->world, all->orbit, "dynamic-orbit");
    orb_pan_tilt *aim = orb_component_rig(all->world, all->aim, "pan-tilt");
    const bool on_boom = mode == MODE_SHOULDER || mode == MODE_FIRST_PERSON;
    if (mode == MODE_ORBIT || on_boom) {
        orb_dynamic_orbit_turn(orbit, -input->look.x, input->look.y);
        orb_dynamic_orbit_dolly(orbit, -input->zoom);
        orb_pan_tilt_turn(aim, -input->look.x, input->look.y);
    }
    // A rule's `inherit` reaches only the camera's own node, so the boom is kept ready here.
    if (!on_boom && !all->output.blending) {
        orb_pan_tilt_inherit(aim, all->output.view.pose.rotation);
    }
}

static void feel_explosion(cameras *all, orb_vec3 position) {
    orb_impulse impulse = orb_impulse_defaults();
    impulse.position = position;
    impulse.trauma = 1.5F;
    impulse.reach = 35;
    orb_shake_add_impulse(orb_component_rig(all->world, all->shake, "shake"), &impulse);
}

// Starts behind the hero again, with no blend, lag or shake left over.
static void respawn(cameras *all) {
    const orb_dynamic_orbit_def orbit = orbit_at_spawn();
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
        steer(all, state->mode, input);
        orb_world_order(all->world, 0, all->of_mode[state->mode], NULL);
    }
    orb_world_step(all->world, dt);
    orb_world_get_output(all->world, 0, &all->output);
}

const char *cameras_live_name(const cameras *all) {
    return orb_node_name(all->world, all->output.live);
}
