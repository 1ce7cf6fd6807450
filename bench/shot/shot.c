// What ten times the nodes or keys costs to load and bake. Memory is Orbital's own, at its peak.
#include "scenes.h"
#include "support/allocator.h"
#include "timing.h"

#include <orbital/bake.h>
#include <stdio.h>

typedef struct job {
    const shot_scene *scene;
    char *text;
    size_t size;
    memory_count memory;
} job;

static bool discard(void *context, const void *bytes, size_t size) {
    (void)context;
    (void)bytes;
    (void)size;
    return true;
}

static void ignore(void *context, const orb_diagnostic *diagnostic) {
    (void)context;
    (void)diagnostic;
}

static void load_and_bake(void *context) {
    job *work = context;
    orb_load_def def = orb_load_defaults();
    def.allocator = counting_allocator(&work->memory);
    def.report = ignore;
    orb_shot *shot = NULL;
    orb_bake *bake = NULL;
    orb_status status = orb_shot_load(work->text, work->size, &def, &shot);
    status = status == ORB_OK ? orb_bake_create(shot, NULL, NULL, NULL, &bake) : status;
    status = status == ORB_OK ? orb_bake_add_output(bake, "csv", discard, NULL) : status;
    for (size_t i = 0; status == ORB_OK && i < orb_bake_frame_count(bake); ++i) {
        status = orb_bake_step(bake);
    }
    if (status != work->scene->expected) {
        fprintf(stderr, "%s: %s\n", work->scene->name, orb_status_text(status));
        exit(1);
    }
    orb_bake_destroy(bake);
    orb_shot_destroy(shot);
}

// So that both sizes run for about as long, and are interrupted as often on a busy machine.
static void load_and_bake_ten_times(void *context) {
    for (int i = 0; i < 10; ++i) {
        load_and_bake(context);
    }
}

static job make_job(const shot_scene *scene, int count) {
    job work = {scene};
    work.text = shot_scene_text(scene, count, &work.size);
    return work;
}

int main(void) {
    const int rounds = 5;
    printf("%-46s %5s %10s %10s %7s %7s\n", "Loading and baking 61 frames", "N", "N", "10 N",
           "time", "memory");
    for (size_t i = 0; i < shot_scene_count; ++i) {
        const int few = shot_scenes[i].few;
        job jobs[] = {make_job(&shot_scenes[i], few), make_job(&shot_scenes[i], 10 * few)};
        contender field[] = {{"few", load_and_bake_ten_times, &jobs[0]},
                             {"many", load_and_bake, &jobs[1]}};
        race(field, 2, rounds);
        field[0].seconds /= 10;
        printf("%-46s %5d %7.1f ms %7.1f ms %6.1fx %6.1fx\n", shot_scenes[i].name, few,
               field[0].seconds * 1e3, field[1].seconds * 1e3, field[1].seconds / field[0].seconds,
               (double)jobs[1].memory.peak / (double)jobs[0].memory.peak);
        free(jobs[0].text);
        free(jobs[1].text);
    }
    return 0;
}
