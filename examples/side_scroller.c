// A platformer's camera in a world, for one player and then for two.
#include <orbital/orbital.h>
#include <stdio.h>

static orb_node add_side_camera(orb_world *world, orb_node subject) {
    orb_camera_def camera = orb_camera_defaults();
    camera.lens.projection = ORB_PROJECTION_ORTHOGRAPHIC;
    camera.lens.ortho_height = 11.25F; // 320 by 180 pixels, at 16 to the unit

    orb_position_composer_def follow = orb_position_composer_defaults();
    follow.dead_zone = (orb_vec2){0.1F, 0.4F}; // tall enough for a jump
    follow.look_ahead.x = 0.4F;

    const orb_volume rooms[] = {{.min = {0, 0, 0}, .max = {64, 30, 0}},
                                {.min = {64, 0, 0}, .max = {90, 15, 0}}};
    orb_confiner_def walls = orb_confiner_defaults();
    walls.shapes = rooms; // the world keeps a copy
    walls.room_count = 2;
    walls.halflife = 0.15F;

    const orb_target none = orb_target_nothing();
    orb_node node;
    orb_node_create(world, NULL, &node);
    orb_component_create(world, node, "camera", &camera, sizeof camera, orb_target_node(subject),
                         NULL);
    orb_component_create(world, node, "position-composer", &follow, sizeof follow, none, NULL);
    orb_component_create(world, node, "confiner", &walls, sizeof walls, none, NULL);
    orb_component_create(world, node, "pixel-snap", NULL, 0, none, NULL);
    return node;
}

static void add_shared_camera(orb_world *world, orb_node one, orb_node two) {
    orb_group_member members[] = {{.weight = 1, .radius = 1}, {.weight = 1, .radius = 1}};
    const orb_group_def both = {members, 2};
    orb_node players;
    orb_component group;
    orb_node_create(world, NULL, &players);
    orb_component_create(world, players, "group", &both, sizeof both, orb_target_nothing(), &group);
    orb_component_tie(world, group, "members[0]", one);
    orb_component_tie(world, group, "members[1]", two);

    orb_framing_def zoom = orb_framing_defaults();
    zoom.fit = ORB_FRAMING_BOX;
    const orb_node camera = add_side_camera(world, players);
    orb_component_create(world, camera, "framing", &zoom, sizeof zoom, orb_target_nothing(), NULL);
}

int main(void) {
    orb_world *world;
    orb_node one, two;
    if (orb_world_create(NULL, &world) || orb_node_create(world, NULL, &one) ||
        orb_node_create(world, NULL, &two)) {
        return 1;
    }
    orb_node_set_position(world, one, (orb_vec3){3, 2, 0});
    orb_node_set_position(world, two, (orb_vec3){37, 2, 0});
    add_shared_camera(world, one, two);
    orb_channel_output output;
    orb_world_step(world, 0);
    orb_world_get_output(world, 0, &output);
    orb_world_destroy(world);
    // The players span 36, which is 0.9 of a picture 40 wide.
    const float height = output.view.lens.ortho_height;
    printf("The picture is %g high.\n", height);
    return height > 22.4F && height < 22.6F ? 0 : 1;
}
