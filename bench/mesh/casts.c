// Times the mesh caster beside Bullet, with casts from head height all over Quake 3 levels.
#define BENCH_CLOCK CLOCK_THREAD_CPUTIME_ID

#include "levels/floor.h"

#include "bullet.h"
#include "support/random.h"
#include "timing.h"

enum { cast_count = 4000, rounds = 5 };

typedef struct workload {
    const char *name;
    float length, radius;
} workload;

static const workload workloads[] = {{"4 m, radius 0.15", 4, 0.15F},
                                     {"4 m, radius 0.3", 4, 0.3F},
                                     {"30 m, radius 0.15", 30, 0.15F},
                                     {"4 m, ray", 4, 0}};
enum { workload_count = ORB_COUNT(workloads) };

typedef struct batch {
    orb_caster caster;
    float radius;
    orb_vec3 from[cast_count], to[cast_count];
    float results[cast_count];
} batch;

static void run_batch(void *context) {
    batch *b = context;
    for (int i = 0; i < cast_count; ++i) {
        b->results[i] = b->caster.cast(b->caster.context, b->from[i], b->to[i], b->radius);
    }
}

typedef struct tally {
    double ours, bullet; // seconds
    double least_ratio, most_ratio;
    int casts, hits, agreed;
} tally;

// Returns how many times as fast as Bullet the mesh is.
static double race_casts(orb_caster mesh, orb_caster bullet, const floor_plan *plan, workload load,
                         tally *total) {
    static batch ours, theirs;
    random_state random = {1};
    for (int i = 0; i < cast_count; ++i) {
        ours.from[i] =
            raised(plan->spots[random_below(&random, (uint32_t)plan->count)].feet, head_height);
        ours.to[i] = vec3_add_scaled(ours.from[i], random_direction(&random), load.length);
    }
    ours.radius = load.radius;
    theirs = ours;
    ours.caster = mesh;
    theirs.caster = bullet;
    contender field[] = {{"Orbital", run_batch, &ours}, {"Bullet", run_batch, &theirs}};
    race(field, 2, rounds);

    for (int i = 0; i < cast_count; ++i) {
        total->hits += ours.results[i] < 1;
        total->agreed += fabsf(ours.results[i] - theirs.results[i]) * load.length < 0.01F;
    }
    const double ratio = field[1].seconds / field[0].seconds;
    total->least_ratio = total->casts == 0 ? ratio : fmin(total->least_ratio, ratio);
    total->most_ratio = fmax(total->most_ratio, ratio);
    total->casts += cast_count;
    total->ours += field[0].seconds;
    total->bullet += field[1].seconds;
    return ratio;
}

int main(int argc, char **argv) {
    require(argc >= 2, "usage", "mesh_casts LEVEL.bsp...");
    tally totals[workload_count] = {{0}};
    printf("%-18s %9s   %s\n", "Level", "Triangles",
           "Times as fast as Bullet, for each cast below");
    for (int i = 1; i < argc; ++i) {
        level map = read_level(argv[i]);
        const floor_plan plan = find_floor(&map);
        const orb_caster bullet = bullet_create(map.corners, map.corner_count);
        printf("%-18s %9zu ", map.name, orb_mesh_triangle_count(map.mesh));
        for (int k = 0; k < workload_count; ++k) {
            printf(" %6.1f",
                   race_casts(orb_mesh_caster(map.mesh), bullet, &plan, workloads[k], &totals[k]));
        }
        putchar('\n');
        bullet_destroy(bullet);
        free(plan.spots);
        free_level(&map);
    }
    printf("\n%-18s %9s %10s %22s %5s %12s\n", "Cast", "Orbital", "Bullet", "Times as fast", "Hits",
           "Within 1 cm");
    for (int k = 0; k < workload_count; ++k) {
        const tally *t = &totals[k];
        printf("%-18s %6.0f ns %7.0f ns %7.1f (%4.1f to %4.1f) %4.0f%% %11.2f%%\n",
               workloads[k].name, 1e9 * t->ours / t->casts, 1e9 * t->bullet / t->casts,
               t->bullet / t->ours, t->least_ratio, t->most_ratio, 100.0 * t->hits / t->casts,
               100.0 * t->agreed / t->casts);
    }
}
