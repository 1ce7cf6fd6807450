// Moves a swarm along arcs about one point, then bakes a turntable from a prepared arc.
#include <orbital/orbital.h>
#include <stdio.h>

enum { particle_count = 1000, frame_count = 241 };

typedef struct particle {
    orb_vec3 position, start, goal;
    float progress;
} particle;

static void move_swarm(particle *all, size_t count, orb_vec3 hive) {
    const orb_vec3_output out = {&all->position.x, &all->position.y, &all->position.z, sizeof *all};
    const orb_vec3_input starts = {&all->start.x, &all->start.y, &all->start.z, sizeof *all};
    const orb_vec3_input goals = {&all->goal.x, &all->goal.y, &all->goal.z, sizeof *all};
    const orb_vec3_input one_pivot = {&hive.x, &hive.y, &hive.z, 0};
    const orb_float_input t = {&all->progress, sizeof *all};
    const orb_vec3 up = {0, 1, 0};
    orb_blend_strided(out, starts, goals, one_pivot, t, count, ORB_BLEND_SPHERICAL, up);
}

static orb_status bake_turntable(orb_vec3 *path, const float *times, size_t count) {
    orb_arc_def def = orb_arc_defaults();
    def.a = (orb_vec3){0, 1, 5};
    def.b = (orb_vec3){0, 3, 2};
    def.side = ORB_ARC_CLOCKWISE;
    def.turns = 2;
    orb_arc arc;
    const orb_status status = orb_arc_init(&arc, &def);
    if (status == ORB_OK) {
        orb_arc_positions(&arc, path, times, count);
    }
    return status;
}

int main(void) {
    static particle swarm[particle_count];
    for (int i = 0; i < particle_count; ++i) {
        const float share = (float)i / (float)particle_count;
        swarm[i] = (particle){.start = {2, share, 0}, .goal = {-share, 0, 3}, .progress = share};
    }
    move_swarm(swarm, particle_count, (orb_vec3){0, 0, 0});

    float times[frame_count];
    orb_vec3 path[frame_count];
    for (int i = 0; i < frame_count; ++i) {
        times[i] = (float)i / (frame_count - 1);
    }
    if (bake_turntable(path, times, frame_count) != ORB_OK) {
        return 1;
    }
    const orb_vec3 bee = swarm[particle_count / 2].position;
    const orb_vec3 eye = path[frame_count / 8];
    printf("on %s: a particle at %.2f %.2f %.2f, the camera at %.2f %.2f %.2f\n",
           orb_blend_instruction_set(), bee.x, bee.y, bee.z, eye.x, eye.y, eye.z);
}
