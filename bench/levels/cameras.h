// The cameras that are compared. The first four share one orbit and one aim, and differ only in how
// they keep out of walls. The rest are `third-person` cameras with `collision`.
#ifndef BENCH_LEVELS_CAMERAS_H
#define BENCH_LEVELS_CAMERAS_H

#include "walk.h"

typedef enum camera_kind {
    unguarded,  // goes through walls, which shows that the judge can tell
    spring_arm, // one sphere cast from the head, and the camera stands where it stops
    eased_arm,  // the same, but it eases back out
    orbital,    // the `collision` component, with its defaults
    exploring,  // with its defaults
    aiming,     // 2 m behind, and over the right shoulder
    locked_on,  // to a foe who runs the hero's route ahead of him
    camera_kind_count
} camera_kind;

extern const char *const camera_names[camera_kind_count];

typedef struct film_frame {
    orb_view view;
    float distance; // from the eye to the head
    int casts;
    orb_pivot foe;
} film_frame;

// What the camera shows in each frame of the script. The caller frees the result.
film_frame *film_walk(camera_kind kind, const orb_mesh *mesh, const moment *script, int frames);

#endif
