// A platformer's camera from plain rigs: it slides after the hero, stays in his room, and keeps to
// the pixel grid.
#include <orbital/orbital.h>
#include <stdio.h>

int main(void) {
    orb_view view = orb_view_defaults();
    view.lens.projection = ORB_PROJECTION_ORTHOGRAPHIC;
    view.lens.ortho_height = 11.25F; // 320 by 180 pixels, at 16 to the unit

    orb_position_composer_def follow = orb_position_composer_defaults();
    follow.dead_zone = (orb_vec2){0.1F, 0.4F}; // tall enough for a jump
    follow.look_ahead.x = 0.4F;

    static const orb_box rooms[] = {{{0, 0, 0}, {32, 13, 0}}, {{32, 0, 0}, {44, 7, 0}}};
    orb_confiner_def walls = orb_confiner_defaults();
    walls.rooms = rooms;
    walls.room_count = 2;
    walls.halflife = 0.15F;

    const orb_pixel_snap_def grid = orb_pixel_snap_defaults();

    orb_position_composer composer;
    orb_confiner confiner;
    orb_pixel_snap snap;
    if (orb_position_composer_init(&composer, &follow) || orb_confiner_init(&confiner, &walls) ||
        orb_pixel_snap_init(&snap, &grid)) {
        return 1;
    }

    const float dt = 1.0F / 60;
    orb_pose hero = {{2, 1, 0}, orb_quat_identity()};
    for (int frame = 0; frame < 400; ++frame) {
        hero.position.x += 6 * dt;

        view.pivot = (orb_pivot){hero.position, true};
        orb_position_composer_step(&composer, hero, dt, &view);
        orb_confiner_step(&confiner, dt, &view);
        orb_pixel_snap_step(&snap, &view); // draw with view
    }
    printf("The camera is at %g, %g.\n", view.pose.position.x, view.pose.position.y);
    return view.pose.position.x == 38 ? 0 : 1; // the middle of the small room
}
