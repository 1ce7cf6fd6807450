// Unity's axes, a split screen, a track and a respawn.
#include <orbital/orbital.h>

int main(void) {
    orb_world_def def = orb_world_defaults();
    def.axes = orb_axes_unity();
    orb_world *world;
    orb_world_create(&def, &world);

    orb_node hero, camera, rider;
    orb_component rig, track;
    const orb_target none = orb_target_nothing();
    if (orb_node_create(world, NULL, &hero) || orb_node_create(world, NULL, &camera) ||
        orb_node_create(world, NULL, &rider)) {
        return 1;
    }
    orb_component_create(world, camera, "camera", NULL, 0, orb_target_node(hero), NULL);
    orb_component_create(world, camera, "third-person", NULL, 0, none, &rig);

    orb_camera_def second = orb_camera_defaults();
    second.channel = 1;
    second.lens.aspect = 960.0F / 1080; // half of the window
    orb_component_create(world, rider, "camera", &second, sizeof second, orb_target_node(hero),
                         NULL);

    const orb_vec3 rail[] = {{4, 2, 0}, {4, 2, -6}, {4, 2, -12}};
    orb_track_def path = orb_track_defaults();
    path.points = rail;
    path.point_count = 3;
    orb_component_create(world, rider, "track-rig", &path, sizeof path, none, &track);
    orb_component_steer_field(world, track, "progress", &(double){0.5}, 1); // in each frame

    orb_world_turn(world, 0, 1, 0.3F);
    orb_world_step(world, 1);

    orb_transform place = orb_transform_identity();
    place.position = (orb_vec3){40, 0, 0};
    orb_node_teleport(world, hero, &place);
    orb_world_reset(world);
    orb_component_set_field(world, rig, "yaw", &(double){0}, 1);
    orb_component_set_field(world, rig, "pitch", &(double){0}, 1);

    orb_channel_output outputs[2];
    orb_world_step(world, 0);
    orb_world_get_output(world, 0, &outputs[0]);
    orb_world_get_output(world, 1, &outputs[1]);
    orb_world_destroy(world);
    const float misses[] = {
        orb_vec3_length(orb_vec3_sub(outputs[0].view.pose.position, (orb_vec3){40, 0, -4})),
        orb_vec3_length(orb_vec3_sub(outputs[1].view.pose.position, rail[1]))};
    return misses[0] < 1e-3F && misses[1] < 1e-3F ? 0 : 1;
}
