// Exploring, aiming and lock-on, with collision.
#include <orbital/orbital.h>

typedef struct game {
    orb_vec3 feet, foe;
    orb_vec2 mouse; // pixels in this frame, right and down
    bool aiming, locked_on;
} game;

// Your physics engine goes here. This scene is solid beyond z = -10.
static float cast(void *scene, orb_vec3 from, orb_vec3 to, float radius) {
    (void)scene;
    const float limit = radius - 10;
    if (from.z < limit) {
        return 0;
    }
    return to.z < limit ? (limit - from.z) / (to.z - from.z) : 1;
}

static orb_world *world;
static orb_node hero, foe, explore, aim;
static orb_component explore_rig;

static orb_node add_camera(float distance, orb_vec2 shoulder, orb_component *rig) {
    orb_third_person_def def = orb_third_person_defaults();
    def.distance = distance;
    def.shoulder = shoulder;
    def.offset = (orb_vec3){0, 1.6F, 0}; // from the feet to the head
    orb_node node;
    orb_node_create(world, NULL, &node);
    orb_component_create(world, node, "camera", NULL, 0, orb_target_node(hero), NULL);
    orb_component_create(world, node, "third-person", &def, sizeof def, orb_target_nothing(), rig);
    orb_component_create(world, node, "collision", NULL, 0, orb_target_nothing(), NULL);
    return node;
}

static void create_cameras(void) {
    orb_world_create(NULL, &world);
    orb_world_set_caster(world, &(orb_caster){.cast = cast});
    orb_node_create(world, NULL, &hero);
    orb_node_create(world, NULL, &foe);
    explore = add_camera(4, (orb_vec2){0, 0}, &explore_rig);
    aim = add_camera(2, (orb_vec2){0.6F, 0.2F}, NULL);
    orb_rule rule = orb_rule_defaults();
    rule.time = 0.25F;
    orb_world_set_rule(world, orb_node_null(), orb_node_null(), &rule);
}

static void step_cameras(const game *state, float dt, orb_channel_output *output) {
    orb_node_set_position(world, hero, state->feet);
    orb_node_set_position(world, foe, state->foe);
    orb_component_tie(world, explore_rig, "lock", state->locked_on ? foe : orb_node_null());
    orb_world_order(world, 0, state->aiming ? aim : explore, NULL);
    orb_world_turn(world, 0, -state->mouse.x * 0.003F, state->mouse.y * 0.003F);
    orb_world_step(world, dt);
    orb_world_get_output(world, 0, output); // draw from output->view, and fire along output->aim
}

static bool shows(const orb_view *view, orb_vec3 point, float within) {
    orb_vec2 at;
    return orb_view_to_screen(view, point, NULL, &at, NULL) == ORB_OK &&
           at.x * at.x + at.y * at.y < within * within;
}

int main(void) {
    create_cameras();
    game state = {.foe = {5, 3, 4}};
    orb_channel_output output;
    bool is_right = true;
    for (int frame = 1; frame <= 180; ++frame) {
        step_cameras(&state, 1.0F / 60, &output);
        if (frame == 60) {
            state.aiming = true;
        } else if (frame == 120) {
            is_right = shows(&output.view, (orb_vec3){0, 1.6F, -10}, 1e-3F);
            state.aiming = false;
            state.locked_on = true;
        }
    }
    orb_world_destroy(world);
    return is_right && shows(&output.view, state.foe, 0.5F) ? 0 : 1;
}
