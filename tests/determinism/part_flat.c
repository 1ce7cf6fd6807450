#include "hash.h"

#include <orbital/clear_shot.h>
#include <orbital/confiner.h>
#include <orbital/framing.h>
#include <orbital/pixel_snap.h>
#include <orbital/position_composer.h>
#include <orbital/shake.h>
#include <orbital/zone.h>

static const orb_box rooms[] = {{{-30, -30, -30}, {0, 30, 30}}, {{0, -4, -4}, {9, 4, 4}}};
static const orb_volume volumes[] = {{.center = {2, 0, 1}, .radius = 2},
                                     {.min = {-5, -5, -5}, .max = {-1, 2, 0}}};

static void run_session(uint64_t *hash, random_state *random, int session) {
    const orb_axes axes = random_axes(random);
    orb_position_composer_def def = orb_position_composer_defaults();
    def.axes = axes;
    def.dead_zone = (orb_vec2){0.05F, 0.1F};
    def.look_ahead.x = session % 3 ? 0.3F : 0;
    def.offset = random_point(random, 1);
    orb_position_composer composer;
    orb_position_composer_init(&composer, &def);
    orb_confiner confiner;
    orb_confiner_init(&confiner, &(orb_confiner_def){
                                     rooms, 2, session % 5 ? ORB_CONFINE_PICTURE : ORB_CONFINE_EYE,
                                     session % 7 ? ORB_CONFINE_FACING : ORB_CONFINE_GROUND, 0.1F,
                                     (float)(session % 2), axes});
    orb_shake shake;
    orb_shake_init(&shake,
                   &(orb_shake_def){0.1F, 0.05F, 9, 1, 0.2F, axes, {1, 0.5F, 0}, {0, 0, 1}});
    orb_framing_def framing_def = orb_framing_defaults();
    framing_def.axes = axes;
    framing_def.fit = ORB_FRAMING_BOX;
    orb_framing framing;
    orb_framing_init(&framing, &framing_def);
    orb_pixel_snap snap;
    orb_pixel_snap_init(&snap, &(orb_pixel_snap_def){24, axes});
    orb_zone zone;
    orb_zone_init(&zone, &(orb_zone_def){volumes, 2, 10, 0.5F});
    orb_clear_shot clear_shot;
    orb_clear_shot_init(&clear_shot, &(orb_clear_shot_def){10, 0.02F, axes});
    const orb_volume_list solid = {volumes, 2};
    const orb_caster caster = orb_volume_caster(&solid);

    orb_view view = orb_view_defaults();
    view.lens.projection = session % 2 ? ORB_PROJECTION_ORTHOGRAPHIC : ORB_PROJECTION_PERSPECTIVE;
    orb_quat rotation = random_rotation(random);
    for (int frame = 0; frame < 100; ++frame) {
        const float dt = random_between(random, 0, 0.04F);
        const orb_pose target = {random_point(random, 4), rotation};
        if (frame % 10 == 0) {
            rotation = random_rotation(random);
            orb_shake_add_impulse(&shake, &(orb_impulse){0.8F, 1, .reach = 50, target.position});
        }
        view.pose.rotation = rotation;
        view.pivot = (orb_pivot){target.position, true};
        orb_position_composer_step(&composer, target, dt, &view);
        orb_view framed = view;
        orb_framing_step_group(&framing,
                               &(orb_group_bounds){target.position, 9, rooms[1].min, rooms[1].max},
                               dt, &framed);
        hash_pose(hash, framed.pose);
        hash_float(hash, framed.lens.ortho_height);
        orb_confiner_step(&confiner, dt, &view);
        orb_shake_step(&shake, view.pose, dt, &view.pose);
        hash_pose(hash, view.pose);
        orb_pixel_snap_step(&snap, &view);
        hash_pose(hash, view.pose);
        int32_t influences[2] = {0};
        orb_zone_step(&zone, target.position, &influences[0]);
        orb_clear_shot_step(&clear_shot, &view, target.position, &caster, dt, &influences[1]);
        hash_bytes(hash, influences, sizeof influences);
    }
}

// Two players roam a polygon with slanted walls.
static void run_rectangle(uint64_t *hash, random_state *random) {
    static const orb_vec3 corners[] = {{-30, -9, 0}, {30, -12, 0}, {34, 6, 0},
                                       {2, 5, 0},    {-4, 30, 0},  {-30, 30, 0}};
    const orb_volume room = {.points = corners, .point_count = 6};
    orb_confiner confiner;
    orb_confiner_init(
        &confiner, &(orb_confiner_def){
                       .shapes = &room, .room_count = 1, .axes = orb_axes_gltf(), .soft_edge = 1});
    const orb_framing_def zoom = orb_framing_defaults();
    orb_framing framing;
    orb_framing_init(&framing, &zoom);
    const orb_position_composer_def follow = orb_position_composer_defaults();
    orb_position_composer composer;
    orb_position_composer_init(&composer, &follow);
    orb_group_member players[] = {{.weight = 1}, {.weight = 1}};
    orb_group group;
    orb_group_init(&group, &(orb_group_def){players, 2});
    orb_view view = orb_view_defaults();
    view.lens.projection = ORB_PROJECTION_ORTHOGRAPHIC;
    for (int frame = 0; frame < 600; ++frame) {
        players[frame % 2].target =
            orb_vec3_add(players[frame % 2].target, random_point(random, 1));
        orb_group_bounds bounds;
        orb_area area;
        orb_group_step(&group, &bounds);
        view.pivot = (orb_pivot){bounds.center, true};
        orb_framing_step_area(&framing, &bounds, orb_position_composer_slide(&composer), 0.02F,
                              &view, &area);
        orb_position_composer_step_area(&composer, (orb_pose){bounds.center, orb_quat_identity()},
                                        &area, 0.02F, &view);
        orb_confiner_step_area(&confiner, &area, 0.02F, &view);
        hash_pose(hash, view.pose);
        hash_float(hash, view.lens.ortho_height);
    }
}

static void run_flat(uint64_t *hash) {
    random_state random = {12};
    run_rectangle(hash, &random);
    for (int session = 0; session < 30; ++session) {
        run_session(hash, &random, session);
    }
}

const hash_part flat_part = {run_flat, 0xfb18454fed3f0721U};
