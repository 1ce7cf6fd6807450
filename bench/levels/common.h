// What every part of the level benchmarks uses. Lengths are in metres, and +Y is up.
#ifndef BENCH_LEVELS_COMMON_H
#define BENCH_LEVELS_COMMON_H

#include "math/vec3.h"

#include <orbital/orbital.h>
#include <stdio.h>
#include <stdlib.h>

enum { frames_a_second = 60 };
static const float frame_time = 1.0F / frames_a_second;
static const float head_height = 1.5F;

static inline void require(bool condition, const char *what, const char *problem) {
    if (!condition) {
        fprintf(stderr, "%s: %s\n", what, problem);
        exit(1);
    }
}

static inline void *zeroed(size_t count, size_t size) {
    void *memory = calloc(count + 1, size);
    require(memory != NULL, "calloc", "out of memory");
    return memory;
}

static inline orb_vec3 raised(orb_vec3 p, float height) {
    return (orb_vec3){p.x, p.y + height, p.z};
}

static inline bool is_clear(const orb_mesh *mesh, orb_vec3 from, orb_vec3 to, float radius) {
    return orb_mesh_cast(mesh, from, to, radius) >= 1;
}

#endif
