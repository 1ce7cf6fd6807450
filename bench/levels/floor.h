// Where a hero can walk: spots on a grid, on any storey, each linked to its neighbours.
#ifndef BENCH_LEVELS_FLOOR_H
#define BENCH_LEVELS_FLOOR_H

#include "bsp.h"

enum { direction_count = 8, no_spot = -1 };
static const float spot_spacing = 0.5F;

typedef struct spot {
    orb_vec3 feet;
    int links[direction_count];
    int same_bucket; // the next spot in its hash chain
} spot;

typedef struct floor_plan {
    spot *spots; // the caller frees them
    int count;
} floor_plan;

// The largest area that can be walked from one starting point, with no jump or drop.
floor_plan find_floor(const level *map);

// Whether the hero's body, from his waist to his head, passes from one place to the other.
bool body_fits(const orb_mesh *mesh, orb_vec3 from_feet, orb_vec3 to_feet);

#endif
