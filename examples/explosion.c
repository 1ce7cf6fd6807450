// An explosion shakes whichever camera is live.
#include <orbital/orbital.h>

int main(void) {
    orb_world *world;
    orb_node camera;
    if (orb_world_create(NULL, &world) || orb_node_create(world, NULL, &camera)) {
        return 1;
    }
    orb_component_create(world, camera, "camera", NULL, 0, orb_target_nothing(), NULL);

    orb_shake_def def = orb_shake_defaults();
    def.trauma = 0; // still until an impulse comes
    def.angle = orb_radians(3);
    orb_node screen;
    orb_component shake;
    orb_node_create(world, NULL, &screen);
    orb_component_create(world, screen, "output", NULL, 0, orb_target_nothing(), NULL);
    orb_component_create(world, screen, "shake", &def, sizeof def, orb_target_nothing(), &shake);

    orb_impulse explosion = orb_impulse_defaults();
    explosion.position = (orb_vec3){2, 0, 0};
    explosion.reach = 30;
    orb_component_add_impulse(world, shake, &explosion);

    orb_channel_output output;
    orb_world_step(world, 0.1F);
    orb_world_get_output(world, 0, &output);
    orb_world_destroy(world);
    return orb_vec3_length(output.view.pose.position) > 0 ? 0 : 1;
}
