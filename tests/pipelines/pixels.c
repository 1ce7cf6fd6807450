// usage: pipeline_pixels SHOT
// For other programs to agree with: points in the world on each frame, and their pixels by
// Orbital's own projection, at 1920x1080. Each row is `frame x y z across down`.
#include <orbital/bake.h>
#include <stdio.h>

static void print_points(const orb_world *world, size_t frame) {
    static const orb_vec2 places[] = {{-0.95F, -0.9F}, {0.9F, -0.95F}, {0, 0.1F}, {0.95F, 0.9F}};
    const orb_axes axes = orb_world_get_def(world).axes;
    orb_channel_output shown;
    orb_world_get_output(world, 0, &shown);
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        const float depth = shown.view.lens.near_clip * 20 * (float)(i + 1);
        const orb_vec3 point = orb_view_from_screen(&shown.view, places[i], depth, &axes);
        orb_vec2 at = {0};
        orb_view_to_screen(&shown.view, point, &axes, &at, NULL);
        printf("%lu %.9g %.9g %.9g %.4f %.4f\n", (unsigned long)frame, (double)point.x,
               (double)point.y, (double)point.z, 960 * (1 + (double)at.x),
               540 * (1 - (double)at.y));
    }
}

int main(int argc, char **argv) {
    orb_shot *shot = NULL;
    orb_bake *bake = NULL;
    bool good = argc == 2 && orb_shot_load_file(argv[1], NULL, &shot) == ORB_OK &&
                orb_bake_create(shot, NULL, NULL, NULL, &bake) == ORB_OK;
    for (size_t frame = 0; good && frame < orb_bake_frame_count(bake); frame++) {
        good = orb_bake_step(bake) == ORB_OK;
        print_points(orb_shot_world(shot), frame);
    }
    orb_bake_destroy(bake);
    orb_shot_destroy(shot);
    return good ? 0 : 1;
}
