// The tutorial's camera in raylib: cc raylib.c orbital.o -I. -lraylib -lm
#include "orbital.h"
#include <raylib.h>

static Vector3 to_raylib(orb_vec3 v) { return (Vector3){v.x, v.y, v.z}; }

static Camera3D step_camera(orb_world *world) {
    const Vector2 mouse = GetMouseDelta();
    orb_world_turn(world, 0, -mouse.x * 0.003F, mouse.y * 0.003F);
    orb_world_step(world, GetFrameTime());
    orb_channel_output output;
    orb_world_get_output(world, 0, &output);
    const orb_sight sight = orb_view_sight(&output.view, NULL);
    return (Camera3D){to_raylib(sight.eye), to_raylib(sight.target), to_raylib(sight.up),
                      orb_degrees(output.view.lens.fov), CAMERA_PERSPECTIVE};
}

int main(void) {
    const orb_vec3 head = {0, 1.6F, 0};
    orb_world *world;
    orb_node camera;
    orb_world_create(NULL, &world);
    orb_node_create(world, NULL, &camera);
    orb_component_create(world, camera, "camera", NULL, 0, orb_target_pointer(&head), NULL);
    orb_component_create(world, camera, "third-person", NULL, 0, orb_target_nothing(), NULL);

    InitWindow(960, 540, "Orbital");
    DisableCursor();
    while (!WindowShouldClose()) {
        BeginDrawing();
        ClearBackground(RAYWHITE);
        BeginMode3D(step_camera(world));
        DrawGrid(20, 1);
        DrawCube((Vector3){0, 0.9F, 0}, 0.5F, 1.8F, 0.5F, MAROON);
        EndMode3D();
        EndDrawing();
    }
    CloseWindow();
    orb_world_destroy(world);
}
