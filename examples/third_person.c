// A third-person camera from plain structs. It shows what a world does for its components.
#include <orbital/collision.h>
#include <orbital/composer.h>
#include <orbital/dynamic_orbit.h>
#include <stdio.h>

// Your physics engine goes here. This scene is solid beyond x = 2.
static float cast(void *scene, orb_vec3 from, orb_vec3 to, float radius) {
    (void)scene;
    const float limit = 2 - radius;
    if (from.x > limit) {
        return 0;
    }
    return to.x > limit ? (limit - from.x) / (to.x - from.x) : 1;
}

int main(void) {
    orb_dynamic_orbit_def orbit_def = orb_dynamic_orbit_defaults();
    orbit_def.orbit.distance = 5;
    orb_dynamic_orbit orbit;
    orb_dynamic_orbit_init(&orbit, &orbit_def);

    orb_composer_def composer_def = orb_composer_defaults();
    composer_def.offset = (orb_vec3){0, 0.8F, 0};
    orb_composer composer;
    orb_composer_init(&composer, &composer_def);

    const orb_caster caster = {.cast = cast};
    const orb_collision_def collision_def = orb_collision_defaults();
    orb_collision collision;
    orb_collision_init(&collision, &collision_def);

    const orb_pose hero = {{0, 0.9F, 0}, orb_quat_identity()};
    const orb_vec3 head = orb_vec3_add(hero.position, composer_def.offset);
    const float dt = 1.0F / 60;
    orb_view view = orb_view_defaults();
    for (int frame = 0; frame < 30; ++frame) {
        orb_dynamic_orbit_turn(&orbit, 3 * dt, 0); // the player swings the camera into the wall

        orb_dynamic_orbit_step(&orbit, hero, dt, &view.pose.position);
        orb_composer_set_center(&composer, orb_dynamic_orbit_center(&orbit));
        orb_composer_step(&composer, view.pose, hero, &view.lens, dt, &view.pose.rotation);

        view.pivot = (orb_pivot){head, true};
        orb_collision_step_view(&collision, &view, &caster, dt);
    }
    orb_vec2 screen = {1, 1};
    orb_view_to_screen(&view, head, NULL, &screen, NULL);
    printf("The head is at %.3f, %.3f\n", (double)screen.x, (double)screen.y);
    return view.pose.position.x < 2 && screen.x * screen.x + screen.y * screen.y < 1e-6F ? 0 : 1;
}
