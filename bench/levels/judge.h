// Counts what a player would notice. It sees only the views, the hero and the level.
#ifndef BENCH_LEVELS_JUDGE_H
#define BENCH_LEVELS_JUDGE_H

#include "cameras.h"

typedef struct verdict {
    int frames;
    int pops;    // frames in which the distance to the head changes by over 1 m
    int lunges;  // times that it changes by over 1 m within 0.1 s
    int close;   // frames nearer than 0.5 m
    int hidden;  // frames with a wall between the eye and the head
    int clipped; // frames in which the near plane is in a wall, or beyond one
    int lost;    // frames from 1 m away or more that do not show the head, or a foe
    int casts, most_casts;
    double distance; // the sum
} verdict;

// `frame` is 1 or more.
bool is_pop(const film_frame *film, int frame);

// Adds a film's counts to `total`.
void judge_film(const orb_mesh *mesh, const moment *script, const film_frame *film, int frames,
                verdict *total);

#endif
