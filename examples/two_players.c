// Two players in an L-shaped room, from plain structs. The camera zooms out as they part, and never
// shows what is beyond a wall.
#include <orbital/orbital.h>
#include <stdio.h>

int main(void) {
    orb_view view = orb_view_defaults();
    view.lens.projection = ORB_PROJECTION_ORTHOGRAPHIC;
    view.lens.ortho_height = 11.25F;

    orb_group_member players[] = {{{2, 1, 0}, 1, 0.5F}, {{3, 1, 0}, 1, 0.5F}};
    const orb_group_def both = {players, 2};
    orb_framing_def zoom = orb_framing_defaults();
    zoom.fit = ORB_FRAMING_BOX;
    const orb_position_composer_def follow = orb_position_composer_defaults();

    static const orb_vec3 corners[] = {{0, 0, 0},   {60, 0, 0},  {60, 50, 0},
                                       {36, 50, 0}, {36, 20, 0}, {0, 20, 0}};
    static const orb_volume room = {.points = corners, .point_count = 6};
    orb_confiner_def walls = orb_confiner_defaults();
    walls.shapes = &room;
    walls.room_count = 1;

    orb_group group;
    orb_framing framing;
    orb_position_composer composer;
    orb_confiner confiner;
    if (orb_group_init(&group, &both) || orb_framing_init(&framing, &zoom) ||
        orb_position_composer_init(&composer, &follow) || orb_confiner_init(&confiner, &walls)) {
        return 1;
    }

    const float dt = 1.0F / 60;
    for (int frame = 0; frame < 240; ++frame) {
        players[1].target.x += 6 * dt;

        orb_group_bounds bounds;
        orb_area area;
        orb_group_step(&group, &bounds);
        view.pivot = (orb_pivot){bounds.center, true};
        const orb_pose middle = {bounds.center, orb_quat_identity()};
        const orb_slide slide = orb_position_composer_slide(&composer);
        orb_framing_step_area(&framing, &bounds, slide, dt, &view, &area);
        orb_position_composer_step_area(&composer, middle, &area, dt, &view);
        orb_confiner_step_area(&confiner, &area, dt, &view);
    }
    printf("The picture is %g high.\n", view.lens.ortho_height);
    return view.lens.ortho_height > 16 && orb_confiner_overrun(&confiner) == 0 ? 0 : 1;
}
