// Shot files of one second, each of which can be written at any size.
#ifndef BENCH_SHOT_SCENES_H
#define BENCH_SHOT_SCENES_H

#include <orbital/base.h>
#include <stdio.h>

typedef struct shot_scene {
    const char *name;
    int few; // the smaller of the two sizes to compare
    const char *before;
    void (*write_item)(FILE *file, int i, int count); // may be null
    void (*finish)(FILE *file, int count);            // closes the list of nodes
    orb_status expected;                              // of its load
} shot_scene;

extern const shot_scene shot_scenes[];
extern const size_t shot_scene_count;

// The caller frees it.
char *shot_scene_text(const shot_scene *scene, int count, size_t *size);

#endif
