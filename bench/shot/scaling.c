// What ten times the cameras, cuts, members or parents costs: to build a world and step it, and to
// load a shot and play it. An argument picks the rows whose names contain it, for a profiler.
#include "scenes.h"
#include "worlds.h"

#include <math.h>
#include <orbital/shot.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { growth = 10, most_ratio = 15, frames = 60, rounds = 7 };

typedef struct cost {
    double setup, play; // in seconds
} cost;

typedef cost measure(const void *scene, int count);

// These runs are too long to fit between interruptions, so they go by the processor's clock.
static double processor_seconds(void) { return (double)clock() / CLOCKS_PER_SEC; }

static cost measure_world(const void *row, int count) {
    const world_scene *scene = row;
    sized_world game = {.nodes = calloc((size_t)count, sizeof(orb_node)), .count = count};
    const double start = processor_seconds();
    must(orb_world_create(NULL, &game.world));
    must(orb_node_create(game.world, NULL, &game.hero));
    scene->build(&game);
    must(orb_world_step(game.world, 0));
    const double built = processor_seconds();
    for (int frame = 1; frame <= frames; ++frame) {
        scene->before_step(&game, frame);
        must(orb_world_step(game.world, 1.0F / frames));
    }
    const cost spent = {built - start, processor_seconds() - built};
    orb_world_destroy(game.world);
    free(game.nodes);
    return spent;
}

static cost measure_shot(const void *scene, int count) {
    size_t size;
    char *text = shot_scene_text(scene, count, &size);
    orb_shot *shot;
    const double start = processor_seconds();
    must(orb_shot_load(text, size, NULL, &shot));
    const double loaded = processor_seconds();
    for (int frame = 1; frame <= frames; ++frame) {
        must(orb_shot_advance_to(shot, (double)frame / frames));
    }
    const cost spent = {loaded - start, processor_seconds() - loaded};
    orb_shot_destroy(shot);
    free(text);
    return spent;
}

static cost least(cost a, cost b) { return (cost){fmin(a.setup, b.setup), fmin(a.play, b.play)}; }

static void print_pair(double few, double many) {
    const double ratio = many / few;
    printf(" %7.2f %8.2f %5.1fx%c", few * 1e3, many * 1e3, ratio, ratio > most_ratio ? '!' : ' ');
}

// Runs the two sizes in turn, and keeps each one's best round.
static void compare(const char *name, measure *run, const void *scene, int count) {
    cost few = {INFINITY, INFINITY};
    cost many = few;
    for (int round = 0; round < rounds; ++round) {
        few = least(few, run(scene, count));
        many = least(many, run(scene, growth * count));
    }
    printf("%-46s %4d", name, count);
    print_pair(few.setup, many.setup);
    print_pair(few.play, many.play);
    printf("\n");
}

static void print_heading(const char *what, const char *setup, const char *play) {
    printf("%-46s %4s %7s %8s %6s  %7s %8s %6s\n", what, "N", setup, "10 N", "ratio", play, "10 N",
           "ratio");
}

int main(int argc, char **argv) {
    const char *wanted = argc > 1 ? argv[1] : "";
    printf("Milliseconds, for %d frames. ! marks a ratio above the target of %d.\n", frames,
           most_ratio);
    print_heading("A world", "build", "step");
    for (size_t i = 0; i < world_scene_count; ++i) {
        const world_scene *scene = &world_scenes[i];
        if (strstr(scene->name, wanted)) {
            compare(scene->name, measure_world, scene, scene->few);
        }
    }
    print_heading("A shot", "load", "play");
    for (size_t i = 0; i < shot_scene_count; ++i) {
        const shot_scene *scene = &shot_scenes[i];
        if (scene->expected == ORB_OK && strstr(scene->name, wanted)) {
            compare(scene->name, measure_shot, scene, scene->few);
        }
    }
    return 0;
}
