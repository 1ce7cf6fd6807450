// Walks a hero through Quake 3 levels, and judges each camera that follows him.
#include "judge.h"
#include "plot.h"

enum { frames = 300 * frames_a_second };

static void print_verdict(const char *name, const verdict *v) {
    const double share = 1000.0 / v->frames;
    printf("%-22s %6.2f %7.2f %7.2f %7.2f %8.2f %6.2f %7.2f m %6.1f %5d\n", name, v->pops * share,
           v->lunges * share, v->close * share, v->hidden * share, v->clipped * share,
           v->lost * share, v->distance / v->frames, (double)v->casts / v->frames, v->most_casts);
}

static double metres_run(const moment *script) {
    double metres = 0;
    for (int frame = 1; frame < frames; ++frame) {
        metres += orb_vec3_distance(script[frame - 1].head, script[frame].head);
    }
    return metres;
}

// `picture` may be null.
static void walk_level(const char *path, const char *picture, verdict totals[camera_kind_count]) {
    level map = read_level(path);
    moment *script = script_walk(&map, frames, 1);
    printf("%-16s %9zu %6.0f m  ", map.name, orb_mesh_triangle_count(map.mesh), metres_run(script));
    film_frame *films[camera_kind_count];
    for (camera_kind kind = 0; kind < camera_kind_count; ++kind) {
        films[kind] = film_walk(kind, map.mesh, script, frames);
        const int pops_before = totals[kind].pops;
        judge_film(map.mesh, script, films[kind], frames, &totals[kind]);
        printf(" %5d", totals[kind].pops - pops_before);
    }
    putchar('\n');
    if (picture) {
        write_plot(picture, films[spring_arm], films[orbital], frames);
    }
    for (camera_kind kind = 0; kind < camera_kind_count; ++kind) {
        free(films[kind]);
    }
    free(script);
    free_level(&map);
}

int main(int argc, char **argv) {
    require(argc >= 3, "usage", "level_walk PICTURE.svg LEVEL.bsp...");
    verdict totals[camera_kind_count] = {{0}};
    printf("%-16s %9s %8s   %s\n", "Level", "Triangles", "Run", "Pops, for each camera below");
    for (int i = 2; i < argc; ++i) {
        walk_level(argv[i], i == 2 ? argv[1] : NULL, totals);
    }
    printf("\n%-22s %6s %7s %7s %7s %8s %6s %9s %6s %5s\n", "Per 1,000 frames", "Pops", "Lunges",
           "< 0.5 m", "Hidden", "Clipped", "Lost", "Distance", "Casts", "Most");
    for (camera_kind kind = 0; kind < camera_kind_count; ++kind) {
        print_verdict(camera_names[kind], &totals[kind]);
    }
    printf("\nThe picture: %s\n", argv[1]);
}
