// A camera that follows a node, in a world that runs in fixed steps.
#include <orbital/orbital.h>
#include <stdio.h>

typedef struct game {
    orb_node hero;
    orb_vec3 position;
} game;

static void move_hero(void *context, orb_world *world, float dt) {
    game *state = context;
    state->position.x += 5 * dt;
    orb_node_set_position(world, state->hero, state->position);
}

int main(void) {
    orb_world *world;
    if (orb_world_create(NULL, &world) != ORB_OK) {
        return 1;
    }
    game state = {0};
    orb_node_create(world, NULL, &state.hero);

    orb_node camera;
    orb_node_create(world, NULL, &camera);

    orb_follow_def follow = orb_follow_defaults();
    follow.offset = (orb_vec3){0, 2, 6};
    follow.halflife = 0.2F;
    const orb_target hero = orb_target_node(state.hero);
    orb_component_create(world, camera, "camera", NULL, 0, hero, NULL);
    orb_component_create(world, camera, "follow-rig", &follow, sizeof follow, orb_target_nothing(),
                         NULL);
    orb_component_create(world, camera, "look-at", NULL, 0, orb_target_nothing(), NULL);

    orb_channel_output output;
    for (int frame = 0; frame < 144; ++frame) {
        orb_world_advance(world, 1.0F / 144, move_hero, &state);
        orb_world_get_output(world, 0, &output); // draw with output.view
    }
    printf("The camera is %.2f behind.\n", output.view.pivot.point.x - output.view.pose.position.x);
    orb_world_destroy(world);
    return output.view.pose.position.x > 3 ? 0 : 1;
}
