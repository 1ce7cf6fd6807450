// A smooth way from one spot of a floor to another.
#ifndef BENCH_LEVELS_ROUTE_H
#define BENCH_LEVELS_ROUTE_H

#include "floor.h"

typedef struct route {
    orb_vec3 *points; // of the feet; the caller frees them
    int count;        // 0 if there is no way
    float length;
} route;

route find_route(const orb_mesh *mesh, const floor_plan *plan, int start, int goal);

// The point that far along it.
orb_vec3 route_point(const route *path, float distance);

#endif
