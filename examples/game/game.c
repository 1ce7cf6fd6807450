#include "game.h"

#include <math.h>

const orb_vec3 hero_half_size = {0.4F, 0.9F, 0.4F};
static const orb_vec3 bomb_half_size = {0.2F, 0.2F, 0.2F};
static const orb_vec3 spawn_point = {1.5F, 0.901F, 11.5F};
static const orb_vec3 center_to_head = {0, 0.5F, 0};

static const float run_speed = 5.5F, aim_speed = 2.8F, jump_speed = 7.8F, gravity = 22;
static const float ground_halflife = 0.05F, air_halflife = 0.2F, turn_halflife = 0.05F;
static const float stair_height = 0.201F, stair_halflife = 0.08F;
static const float throw_speed = 7, fuse_seconds = 1.1F, blast_seconds = 0.8F;
static const float blast_reach = 5, blast_speed = 13, cut_scene_seconds = 7;

static orb_vec3 direction_of(float heading) {
    return (orb_vec3){-orb_sin(heading), 0, -orb_cos(heading)};
}

static float heading_of(orb_vec3 direction) { return orb_atan2(-direction.x, -direction.z); }

// Moves along one axis as far as the walls allow. False if one was in the way.
static bool slide(body *thing, orb_vec3 half, float *coordinate, float *speed, float dt) {
    enum { most_halvings = 8 };
    const float start = *coordinate;
    float distance = *speed * dt;
    for (int i = 0; i < most_halvings; ++i) {
        *coordinate = start + distance;
        if (!level_overlaps(thing->center, half)) {
            *speed = i == 0 ? *speed : 0;
            return i == 0;
        }
        distance /= 2;
    }
    *coordinate = start;
    *speed = 0;
    return false;
}

// Lifts it onto a stair that is in its way.
static void climb(body *thing, orb_vec3 half, float dt) {
    const orb_vec3 lift = {0, stair_height, 0};
    const orb_vec3 travel = {thing->velocity.x * dt, 0, thing->velocity.z * dt};
    const orb_vec3 ahead = orb_vec3_add(thing->center, travel);
    if (thing->grounded && level_overlaps(ahead, half) &&
        !level_overlaps(orb_vec3_add(ahead, lift), half) &&
        !level_overlaps(orb_vec3_add(thing->center, lift), half)) {
        thing->center.y += stair_height;
        thing->climbed += stair_height;
    }
    thing->climbed *= 1 - orb_halflife_alpha(stair_halflife, dt);
}

static void move_body(body *thing, orb_vec3 half, orb_vec3 wanted_velocity, float dt) {
    orb_vec3 *at = &thing->center;
    orb_vec3 *velocity = &thing->velocity;
    const float grip = orb_halflife_alpha(thing->grounded ? ground_halflife : air_halflife, dt);
    wanted_velocity.y = velocity->y;
    *velocity = orb_vec3_lerp(*velocity, wanted_velocity, grip);
    velocity->y -= gravity * dt;

    const bool falling = velocity->y < 0;
    climb(thing, half, dt);
    slide(thing, half, &at->x, &velocity->x, dt);
    slide(thing, half, &at->z, &velocity->z, dt);
    thing->grounded = !slide(thing, half, &at->y, &velocity->y, dt) && falling;

    // A blast can throw things over the outer walls.
    const float edge = (float)LEVEL_REACH - half.x;
    at->x = fminf(fmaxf(at->x, -edge), edge);
    at->z = fminf(fmaxf(at->z, -edge), edge);
}

static void choose_mode(game *state, const game_input *input) {
    const bool in_cut_scene = state->mode == MODE_CUT_SCENE;
    state->first_person = state->first_person != input->first_person;
    if (input->cut_scene && !in_cut_scene) {
        state->mode = MODE_CUT_SCENE;
        state->cut_scene = 0;
    } else if (in_cut_scene && !input->cut_scene && state->cut_scene < 1) {
        return;
    } else if ((state->mode == MODE_LOCK_ON) != input->lock_on) {
        state->mode = MODE_LOCK_ON;
    } else if (state->first_person) {
        state->mode = MODE_FIRST_PERSON;
    } else {
        state->mode = input->aim ? MODE_SHOULDER : MODE_ORBIT;
    }
}

// Keeps the hero from under the drone, where there would be no way to face it.
static orb_vec3 downdraught(const game *state) {
    const float reach = 2.5F;
    const orb_vec3 away = {state->head.x - state->drone.x, 0, state->head.z - state->drone.z};
    const float push = state->mode == MODE_LOCK_ON ? fmaxf(reach - orb_vec3_length(away), 0) : 0;
    return orb_vec3_scale(orb_vec3_normalize(away), push * run_speed);
}

static void move_hero(game *state, const game_input *input, const orb_view *view, float dt) {
    const float ahead = orb_rotation_yaw(view->pose.rotation, NULL);
    const orb_vec3 stick = {input->walk.x, 0, -input->walk.y};
    const float push = fminf(orb_vec3_length(stick), 1);
    const float course = ahead + heading_of(stick);
    const float speed = push * (state->mode == MODE_SHOULDER ? aim_speed : run_speed);

    body *hero = &state->hero;
    if (input->jump && hero->grounded) {
        hero->velocity.y = jump_speed;
    }
    const orb_vec3 walk = orb_vec3_scale(direction_of(course), speed);
    move_body(hero, hero_half_size, orb_vec3_add(walk, downdraught(state)), dt);
    state->stride += hero->grounded ? hypotf(hero->velocity.x, hero->velocity.z) * dt : 0;

    float facing = push > 0 ? course : state->heading;
    if (state->mode == MODE_SHOULDER || state->mode == MODE_FIRST_PERSON) {
        facing = ahead;
    } else if (state->mode == MODE_LOCK_ON) {
        facing = heading_of(orb_vec3_sub(state->drone, hero->center));
    }
    state->heading = orb_angle_blend(state->heading, facing, orb_halflife_alpha(turn_halflife, dt));
}

static void explode(game *state) {
    const orb_vec3 away = orb_vec3_sub(state->head, state->bomb.center);
    const float share = fmaxf(1 - orb_vec3_length(away) / blast_reach, 0);
    const orb_vec3 kick = orb_vec3_scale(orb_vec3_normalize(away), share * blast_speed);
    state->hero.velocity = orb_vec3_add(state->hero.velocity, kick);
    state->exploded = true;
    state->blast = 1;
}

static void move_bomb(game *state, bool thrown, float dt) {
    body *bomb = &state->bomb;
    state->blast = fmaxf(state->blast - dt / blast_seconds, 0);
    if (thrown && state->fuse == 0 && state->blast == 0) {
        *bomb = (body){state->head, orb_vec3_scale(direction_of(state->heading), throw_speed)};
        bomb->velocity.y = throw_speed;
        state->fuse = fuse_seconds;
    }
    if (state->fuse > 0) {
        move_body(bomb, bomb_half_size, bomb->grounded ? (orb_vec3){0} : bomb->velocity, dt);
        state->fuse = fmaxf(state->fuse - dt, 0);
        if (state->fuse == 0) {
            explode(state);
        }
    }
}

static void place_head_and_drone(game *state) {
    state->head = orb_vec3_add(state->hero.center, center_to_head);
    state->head.y -= state->hero.climbed; // or each stair would jolt the cameras
    state->drone = orb_vec3_scale(direction_of(state->time / 4 - 2), 5);
    state->drone.y = 2.3F + orb_sin(state->time * 2) / 6;
}

game game_start(void) {
    game state = {.hero.center = spawn_point, .respawned = true};
    place_head_and_drone(&state);
    return state;
}

void game_step(game *state, const game_input *input, const orb_view *view, float dt) {
    state->exploded = state->respawned = false;
    if (input->respawn) {
        *state = game_start();
    } else if (dt > 0) {
        choose_mode(state, input);
        const bool watching = state->mode == MODE_CUT_SCENE;
        const game_input hands_off = {0};
        state->time += dt;
        state->cut_scene += watching ? dt / cut_scene_seconds : 0;
        move_hero(state, watching ? &hands_off : input, view, dt);
        place_head_and_drone(state);
        move_bomb(state, input->bomb && !watching, dt);
    }
}
