// Worlds that a game builds and steps through the C API, each at any size.
#ifndef BENCH_SHOT_WORLDS_H
#define BENCH_SHOT_WORLDS_H

#include <orbital/orbital.h>

typedef struct sized_world {
    orb_world *world;
    orb_node hero;
    orb_node *nodes; // room for `count` cameras, members or links
    int count;
} sized_world;

typedef struct world_scene {
    const char *name;
    int few; // the smaller of the two sizes to compare
    void (*build)(sized_world *game);
    void (*before_step)(sized_world *game, int frame);
} world_scene;

extern const world_scene world_scenes[];
extern const size_t world_scene_count;

// Exits on a refusal, which would otherwise pass for speed.
void must(orb_status status);

#endif
