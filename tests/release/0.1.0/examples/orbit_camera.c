// An orbit camera: no world, no file, nothing to free.
#include <orbital/orbit.h>
#include <stdio.h>

int main(void) {
    orb_orbit_def def = orb_orbit_defaults();
    def.distance = 5;
    orb_orbit rig;
    orb_orbit_init(&rig, &def);

    const orb_vec3 target = {0, 1, 0};
    orb_pose camera = {target, orb_quat_identity()};
    for (int frame = 0; frame < 60; ++frame) {
        const orb_vec2 drag = {-2, 1}; // pixels, from your mouse
        orb_orbit_turn(&rig, -drag.x * 0.01F, drag.y * 0.01F);
        orb_orbit_place(&rig, target, &camera.position);
        orb_look_rotation(camera.position, target, &def.axes, &camera.rotation);
    }
    printf("eye %.2f %.2f %.2f\n", camera.position.x, camera.position.y, camera.position.z);
}
