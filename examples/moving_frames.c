// A chase camera goes through a vertical loop, far from where it began, and its horizon stays the
// road's.
#include <orbital/orbital.h>
#include <stdio.h>

static orb_node add_chase_camera(orb_world *world, orb_target car) {
    orb_node node = orb_node_null();
    orb_node_create(world, NULL, &node);

    orb_reference_def road = orb_reference_defaults();
    road.mode = ORB_REFERENCE_UP;
    orb_follow_def chase = orb_follow_defaults();
    chase.offset = (orb_vec3){0, 3.5F, 5};
    chase.frame = ORB_FOLLOW_HEADING;
    chase.halflife = 0.15F;
    chase.max_lag = 1.5F;
    orb_component_create(world, node, "reference", &road, sizeof road, car, NULL);
    orb_component_create(world, node, "follow-rig", &chase, sizeof chase, car, NULL);
    orb_component_create(world, node, "look-at", NULL, 0, car, NULL);

    orb_camera_def camera = orb_camera_defaults();
    camera.sleep = true;
    orb_component_create(world, node, "camera", &camera, sizeof camera, orb_target_nothing(), NULL);
    return node;
}

int main(void) {
    orb_world *world;
    orb_node car;
    if (orb_world_create(NULL, &world) != ORB_OK || orb_node_create(world, NULL, &car) != ORB_OK) {
        return 1;
    }
    add_chase_camera(world, orb_target_node(car));

    orb_transform place = orb_transform_identity();
    float least_height = 99;
    for (int frame = 0; frame < 6000; ++frame) {
        const float dt = 1.0F / 60;
        const float climb = frame >= 5000 && frame < 5180 ? 2 * ORB_PI / 180 : 0;
        place.rotation =
            orb_quat_mul(place.rotation, orb_quat_from_axis_angle((orb_vec3){1, 0, 0}, climb));
        place.position = orb_transform_point(place, (orb_vec3){0, 0, -25 * dt});

        if (orb_vec3_length(place.position) > 500) {
            const orb_vec3 by = orb_vec3_scale(place.position, -1);
            orb_world_shift(world, by);
            place.position = orb_vec3_add(place.position, by); // and the rest of your scene
        }
        orb_node_set_transform(world, car, &place);
        orb_world_step(world, dt);

        orb_channel_output output;
        orb_world_get_output(world, 0, &output);
        const orb_pose seat = {place.position, place.rotation};
        const float height = orb_pose_to_frame(seat, output.view.pose).position.y;
        least_height = height < least_height ? height : least_height;
    }
    printf("The camera was never less than %.2f above the car.\n", least_height);
    orb_world_destroy(world);
    return least_height > 3 ? 0 : 1;
}
