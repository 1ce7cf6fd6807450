// Two fixed cameras, each with a zone. The hero dithers in the doorway, and the picture cuts once.
#include <orbital/orbital.h>
#include <stdio.h>

static void add_fixed_camera(orb_world *world, orb_vec3 position, orb_volume room,
                             orb_target hero) {
    orb_node node;
    orb_node_def def = orb_node_defaults();
    def.transform.position = position;
    orb_node_create(world, &def, &node);

    orb_camera_def camera = orb_camera_defaults();
    camera.min_time = 1.5F;
    orb_zone_def zone = orb_zone_defaults();
    zone.volumes = &room; // the world keeps a copy
    zone.volume_count = 1;
    orb_component_create(world, node, "camera", &camera, sizeof camera, orb_target_nothing(), NULL);
    orb_component_create(world, node, "look-at", NULL, 0, hero, NULL);
    orb_component_create(world, node, "zone", &zone, sizeof zone, hero, NULL);
}

int main(void) {
    orb_world *world;
    if (orb_world_create(NULL, &world) != ORB_OK) {
        return 1;
    }
    orb_vec3 position = {3, 1.5F, 0};
    const orb_target hero = orb_target_pointer(&position);

    const orb_volume hall = {.min = {0, 0, -2}, .max = {8, 3, 2}};
    const orb_volume gallery = {.min = {8, 0, -5}, .max = {20, 3, 5}};
    add_fixed_camera(world, (orb_vec3){0.5F, 2.7F, 1.6F}, hall, hero);
    add_fixed_camera(world, (orb_vec3){11, 2.7F, 4.5F}, gallery, hero);
    orb_rule cut = orb_rule_defaults();
    cut.time = 0;
    orb_world_set_rule(world, orb_node_null(), orb_node_null(), &cut);

    orb_world_step(world, 0);
    int cuts = 0;
    for (int frame = 0; frame < 600; ++frame) {
        position.x += position.x < 8 ? 0.03F : -0.1F;
        orb_channel_output output;
        orb_world_step(world, 1.0F / 60);
        orb_world_get_output(world, 0, &output); // draw with output.view
        cuts += (output.events & ORB_EVENT_CUT) != 0;
    }
    printf("Cuts: %d\n", cuts);
    orb_world_destroy(world);
    return cuts == 1 ? 0 : 1;
}
