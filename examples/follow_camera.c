// The README's program: a camera that follows a running hero.
#include <orbital/orbital.h>
#include <stdio.h>

int main(void) {
    orb_follow_def def = orb_follow_defaults();
    def.offset = (orb_vec3){0, 2, 5}; // above and behind the hero
    def.halflife = 0.2F;              // close half of any gap in 0.2 s
    orb_follow rig;
    orb_follow_init(&rig, &def);

    const float dt = 1.0F / 60;
    orb_pose hero = {{0, 0, 0}, orb_quat_identity()}, camera = hero;
    for (int frame = 0; frame < 120; ++frame) {
        hero.position.z -= 3 * dt; // your game moves the hero
        orb_follow_step(&rig, hero, dt, &camera.position);
        orb_look_rotation(camera.position, hero.position, NULL, &camera.rotation);
        // Give camera.position and camera.rotation to your renderer here.
    }
    printf("The camera is %.1f behind the hero.\n", camera.position.z - hero.position.z); // 5.9
}
