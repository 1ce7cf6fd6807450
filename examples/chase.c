// A chase camera stays behind a car that has turned, and shows it low in the picture.
#include <orbital/orbital.h>

int main(void) {
    orb_world *world;
    orb_node car, node;
    if (orb_world_create(NULL, &world) || orb_node_create(world, NULL, &car) ||
        orb_node_create(world, NULL, &node)) {
        return 1;
    }
    orb_follow_def chase = orb_follow_defaults();
    chase.offset = (orb_vec3){0, 2, 5}; // above and behind
    chase.frame = ORB_FOLLOW_HEADING;   // which turns with the car
    chase.halflife = 0.15F;
    orb_composer_def aim = orb_composer_defaults();
    aim.screen = (orb_vec2){0, -0.3F}; // a little below the middle

    const orb_target none = orb_target_nothing();
    orb_component_create(world, node, "camera", NULL, 0, orb_target_node(car), NULL);
    orb_component_create(world, node, "follow-rig", &chase, sizeof chase, none, NULL);
    orb_component_create(world, node, "composer", &aim, sizeof aim, none, NULL);

    orb_transform turned = orb_transform_identity();
    turned.rotation = (orb_quat){0, 1, 0, 0};
    orb_node_set_transform(world, car, &turned);
    orb_channel_output output;
    orb_world_step(world, 0);
    orb_world_get_output(world, 0, &output);
    orb_world_destroy(world);
    orb_vec2 at = {0, 0};
    orb_view_to_screen(&output.view, turned.position, NULL, &at, NULL);
    return output.view.pose.position.z < -4.99F && at.y < -0.299F && at.y > -0.301F ? 0 : 1;
}
