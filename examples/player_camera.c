// The simplest third-person camera.
#include <orbital/orbital.h>

static int frames_left = 60;
static const float dt = 1.0F / 60;
static orb_vec3 head = {0, 1.6F, 0};
static const orb_vec2 mouse = {-2, 0.5F}; // pixels in this frame, right and down
static orb_view drawn;

static bool next_frame(void) {
    head.z -= 4 * dt;
    return frames_left-- > 0;
}

static void draw(const orb_view *view) { drawn = *view; }

int main(void) {
    orb_world *world;
    orb_node camera;
    orb_world_create(NULL, &world);
    orb_node_create(world, NULL, &camera);
    orb_component_create(world, camera, "camera", NULL, 0, orb_target_pointer(&head), NULL);
    orb_component_create(world, camera, "third-person", NULL, 0, orb_target_nothing(), NULL);
    for (orb_channel_output output; next_frame(); draw(&output.view)) {
        orb_world_turn(world, 0, -mouse.x * 0.003F, mouse.y * 0.003F);
        orb_world_step(world, dt);
        orb_world_get_output(world, 0, &output);
    }
    orb_world_destroy(world);

    const orb_quat expected = orb_rotation_from_angles(0.36, 0.09F, 0, NULL);
    return orb_quat_angle_between(drawn.pose.rotation, expected) < 1e-4F ? 0 : 1;
}
