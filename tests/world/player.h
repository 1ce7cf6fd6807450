// A hero, a foe, some boxes, and the player's cameras.
#ifndef TESTS_WORLD_PLAYER_H
#define TESTS_WORLD_PLAYER_H

#include "scene.h"

static const float frame_time = 1.0F / 60;
static const float head_height = 1.55F;

typedef struct play {
    orb_world *world;
    orb_node hero, foe; // the hero's node is at his feet
    orb_volume_list walls;
    orb_channel_output shown;
    bool uses_fixed_steps;
} play;

static inline orb_volume box(double x0, double y0, double z0, double x1, double y1, double z1) {
    return (orb_volume){.min = vec3(x0, y0, z0), .max = vec3(x1, y1, z1)};
}

static inline void open_play(play *p, const orb_volume *walls, size_t count) {
    *p = (play){new_world(), .walls = {walls, count}};
    const orb_caster caster = orb_volume_caster(&p->walls);
    orb_world_set_caster(p->world, &caster);
    p->hero = add_root(p->world);
    p->foe = add_root(p->world);
}

// With collision, and no rig yet.
static inline orb_node add_bare_camera(const play *p) {
    const orb_node node = add_root(p->world);
    add_component(p->world, node, "camera", NULL, 0, orb_target_node(p->hero));
    add_component(p->world, node, "collision", NULL, 0, orb_target_nothing());
    return node;
}

static inline orb_node add_player_camera(const play *p, float distance, orb_vec2 shoulder) {
    const orb_node node = add_bare_camera(p);
    orb_third_person_def def = orb_third_person_defaults();
    def.distance = distance;
    def.shoulder = shoulder;
    def.offset.y = head_height;
    add_component(p->world, node, "third-person", &def, sizeof def, orb_target_nothing());
    return node;
}

static inline orb_node add_exploring(const play *p) {
    return add_player_camera(p, 4, (orb_vec2){0, 0});
}

static inline orb_node add_aiming(const play *p) {
    return add_player_camera(p, 2, (orb_vec2){0.6F, 0.2F});
}

static inline orb_component part_of(const play *p, orb_node node, const char *type) {
    orb_component component;
    assert_ok(orb_component_find(p->world, node, type, &component));
    return component;
}

static inline void set_number(const play *p, orb_node camera, const char *field, double value) {
    assert_ok(
        orb_component_set_field(p->world, part_of(p, camera, "third-person"), field, &value, 1));
}

static inline void lock_on(const play *p, orb_node camera, orb_node foe) {
    assert_ok(orb_component_tie(p->world, part_of(p, camera, "third-person"), "lock", foe));
}

static inline void set_any_rule(const play *p, float time, bool inherit, bool real_time) {
    orb_rule rule = orb_rule_defaults();
    rule.time = time;
    rule.inherit = inherit;
    rule.real_time = real_time;
    assert_ok(orb_world_set_rule(p->world, no_node, no_node, &rule));
}

static inline void next_frame(play *p, float dt) {
    assert_ok(p->uses_fixed_steps ? orb_world_advance(p->world, dt, NULL, NULL)
                                  : orb_world_step(p->world, dt));
    assert_ok(orb_world_get_output(p->world, 0, &p->shown));
}

static inline void wait_frames(play *p, int frames) {
    for (int i = 0; i < frames; ++i) {
        next_frame(p, frame_time);
    }
}

static inline void show(play *p, orb_node camera, int frames) {
    assert_ok(orb_world_order(p->world, 0, camera, NULL));
    wait_frames(p, frames);
}

static inline orb_vec3 head_of(const play *p) {
    return orb_vec3_add(position_of(p->world, p->hero), vec3(0, head_height, 0));
}

static inline orb_quat shown_rotation(const play *p) { return p->shown.view.pose.rotation; }

static inline orb_quat looking(double yaw_degrees, double pitch_degrees) {
    return orb_rotation_from_angles(degrees(yaw_degrees), degrees(pitch_degrees), 0, NULL);
}

static inline orb_transform standing(orb_vec3 position, double yaw_degrees) {
    return (orb_transform){position, looking(yaw_degrees, 0), {1, 1, 1}};
}

static inline bool is_shown(const play *p, orb_vec3 point) {
    orb_vec2 at;
    return orb_view_to_screen(&p->shown.view, point, NULL, &at, NULL) == ORB_OK &&
           fabsf(at.x) <= 1 && fabsf(at.y) <= 1;
}

// From the middle of a picture of 1920 by 1080.
static inline float pixels_off(const play *p, orb_vec3 point) {
    orb_vec2 at;
    assert_ok(orb_view_to_screen(&p->shown.view, point, NULL, &at, NULL));
    return hypotf(960 * at.x, 540 * at.y);
}

static inline orb_vec3 under_crosshair(const play *p) {
    const orb_caster caster = orb_volume_caster(&p->walls);
    const orb_ray aim = p->shown.aim;
    const orb_vec3 end = orb_vec3_add(aim.origin, orb_vec3_scale(aim.direction, 100));
    const float hit = caster.cast(caster.context, aim.origin, end, 0);
    assert_at_most(hit, 0.99);
    return orb_vec3_add(aim.origin, orb_vec3_scale(aim.direction, 100 * hit));
}

#endif
