// Reads the solid surfaces and the starting points of a Quake 3 level.
#ifndef BENCH_LEVELS_BSP_H
#define BENCH_LEVELS_BSP_H

#include "common.h"

enum { max_spawns = 64 };

typedef struct level {
    char name[64];
    orb_vec3 *corners; // three for each triangle
    size_t corner_count;
    orb_vec3 spawns[max_spawns]; // a little above the floor
    int spawn_count;
    orb_mesh *mesh;
} level;

// Exits with a message if the file is not such a level.
level read_level(const char *path);
void free_level(level *map);

#endif
