// Times a whole third-person frame, casts included, beside a spring arm on Bullet.
#define BENCH_CLOCK CLOCK_THREAD_CPUTIME_ID

#include "levels/walk.h"

#include "bullet.h"
#include "timing.h"

enum { frames = 60 * frames_a_second, rounds = 5 };

typedef struct game {
    const moment *script;
    orb_caster caster;
    orb_pose shown;
} game;

static void play_orbital(void *context) {
    game *play = context;
    orb_vec3 head = play->script->head;
    orb_world *world;
    orb_node camera;
    require(
        !orb_world_create(NULL, &world) && !orb_node_create(world, NULL, &camera) &&
            !orb_component_create(world, camera, "camera", NULL, 0, orb_target_pointer(&head),
                                  NULL) &&
            !orb_component_create(world, camera, "third-person", NULL, 0, orb_target_nothing(),
                                  NULL) &&
            !orb_component_create(world, camera, "collision", NULL, 0, orb_target_nothing(), NULL),
        "the world", "cannot be made");
    orb_world_set_caster(world, &play->caster);
    for (const moment *now = play->script; now < play->script + frames; ++now) {
        orb_channel_output output;
        head = now->head;
        orb_world_turn(world, 0, now->yaw_delta, now->pitch_delta);
        orb_world_step(world, frame_time);
        orb_world_get_output(world, 0, &output);
        play->shown = output.view.pose;
    }
    orb_world_destroy(world);
}

static void play_spring_arm(void *context) {
    const float length = 4, radius = 0.15F;
    game *play = context;
    float yaw = 0, pitch = 0;
    for (const moment *now = play->script; now < play->script + frames; ++now) {
        yaw += now->yaw_delta;
        pitch += now->pitch_delta;
        const orb_quat look = orb_rotation_from_angles(yaw, pitch, 0, NULL);
        const orb_vec3 eye = vec3_add(now->head, orb_quat_rotate(look, (orb_vec3){0, 0, length}));
        const float room = play->caster.cast(play->caster.context, now->head, eye, radius);
        play->shown = (orb_pose){orb_vec3_lerp(now->head, eye, room), look};
    }
}

int main(int argc, char **argv) {
    require(argc >= 2, "usage", "mesh_frames LEVEL.bsp...");
    game games[3];
    contender field[] = {{"A spring arm on Bullet", play_spring_arm, &games[0]},
                         {"Orbital on its mesh caster", play_orbital, &games[1]},
                         {"Orbital on Bullet", play_orbital, &games[2]}};
    double totals[ORB_COUNT(field)] = {0}, worst[ORB_COUNT(field)] = {0};
    for (int i = 1; i < argc; ++i) {
        level map = read_level(argv[i]);
        moment *script = script_walk(&map, frames, 1);
        const orb_caster bullet = bullet_create(map.corners, map.corner_count);
        games[0] = games[2] = (game){script, bullet};
        games[1] = (game){script, orb_mesh_caster(map.mesh)};
        race(field, ORB_COUNT(field), rounds);
        for (size_t k = 0; k < ORB_COUNT(field); ++k) {
            totals[k] += field[k].seconds;
            worst[k] = fmax(worst[k], field[k].seconds / field[0].seconds);
        }
        bullet_destroy(bullet);
        free(script);
        free_level(&map);
    }
    for (size_t k = 0; k < ORB_COUNT(field); ++k) {
        printf("%-28s %6.1f us a frame: %5.2f times the spring arm, and %5.2f on the worst level\n",
               field[k].name, 1e6 * totals[k] / frames / (argc - 1), totals[k] / totals[0],
               worst[k]);
    }
}
