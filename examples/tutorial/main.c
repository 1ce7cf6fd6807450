// The tutorial's program when it is finished.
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

    orb_third_person_def rig = orb_third_person_defaults();
    rig.offset = (orb_vec3){0, 1.6F, 0}; // from the feet to the head
    rig.pitch = orb_radians(15);
    orb_component_create(world, camera, "third-person", &rig, sizeof rig, orb_target_nothing(),
                         NULL);

    const orb_volume_list solids = {level, 3};
    const orb_caster caster = orb_volume_caster(&solids);
    orb_world_set_caster(world, &caster);
    orb_component_create(world, camera, "collision", NULL, 0, orb_target_nothing(), NULL);

    orb_node tower;
    orb_node_create(world, NULL, &tower);
    orb_node_set_position(world, tower, (orb_vec3){7, 6, -7});
    orb_camera_def spare = orb_camera_defaults();
    spare.priority = -1;
    orb_component_create(world, tower, "camera", &spare, sizeof spare, orb_target_pointer(&hero),
                         NULL);
    orb_component_create(world, tower, "look-at", NULL, 0, orb_target_nothing(), NULL);

    orb_channel_output output = {.view = orb_view_defaults()};
    while (next_frame()) {
        orb_world_turn(world, 0, -mouse.x * 0.003F, mouse.y * 0.003F);

        const Uint8 *keys = SDL_GetKeyboardState(NULL);
        const orb_vec3 walk = {(float)(keys[SDL_SCANCODE_D] - keys[SDL_SCANCODE_A]), 0,
                               (float)(keys[SDL_SCANCODE_S] - keys[SDL_SCANCODE_W])};
        const float yaw = orb_rotation_yaw(output.view.pose.rotation, NULL);
        const orb_quat heading = orb_quat_from_axis_angle((orb_vec3){0, 1, 0}, yaw);
        hero = orb_vec3_add(hero, orb_quat_rotate(heading, orb_vec3_scale(walk, 4 * dt)));

        orb_world_order(world, 0, keys[SDL_SCANCODE_SPACE] ? tower : camera, NULL);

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
