// The script: a hero who runs from place to place, and a player who turns the camera. It is
// written before any camera sees it, so every camera gets the same one.
#ifndef BENCH_LEVELS_WALK_H
#define BENCH_LEVELS_WALK_H

#include "bsp.h"

typedef struct moment {
    orb_vec3 head;
    float yaw_delta, pitch_delta; // the player's input in this frame
} moment;

// The caller frees the result.
moment *script_walk(const level *map, int frames, uint64_t seed);

#endif
