// A shot's obstacles, as a scene for collision to ask about.
#ifndef ORB_SHOT_OBSTACLES_H
#define ORB_SHOT_OBSTACLES_H

#include "export/export.h"

#include <orbital/collision.h>

typedef struct orb_obstacles {
    const orb_clip_obstacle *items;
    size_t count;
} orb_obstacles;

// An exact sphere cast. `obstacles` is held, and read at each cast. To touch a surface is not to be
// inside it, so a subject may stand on a floor.
orb_caster orb_obstacles_caster(const orb_obstacles *obstacles);

#endif
