// The tutorial's program after its second step.
#include "window.h"

static const orb_volume level[] = {{.min = {-9, -1, -9}, .max = {9, 0, 9}}, // the floor
                                   {.min = {-4, 0, -5}, .max = {-3, 3, 3}}, // a wall
                                   {.min = {2, 0, -4}, .max = {3, 3, -3}}}; // a pillar

int main(void) {
    orb_vec3 hero = {0, 0, 0};
    orb_world *world;
    orb_world_create(NULL, &world);

    orb_node camera;
    orb_node_create(world, NULL, &camera);
    orb_node_set_position(world, camera, (orb_vec3){0, 2, 8});
    orb_component_create(world, camera, "camera", NULL, 0, orb_target_pointer(&hero), NULL);
    // Set up here.

    orb_channel_output output = {.view = orb_view_defaults()};
    while (next_frame()) {
        // Update here.
        orb_world_step(world, dt);
        orb_world_get_output(world, 0, &output);
        for (int i = 0; i < 3; ++i) {
            draw_box(&output.view, level[i].min, level[i].max);
        }
        draw_box(&output.view, orb_vec3_add(hero, (orb_vec3){-0.25F, 0, -0.25F}),
                 orb_vec3_add(hero, (orb_vec3){0.25F, 1.8F, 0.25F}));
    }
    orb_world_destroy(world);
}
