// What the world needs of collision.
#ifndef ORB_RIGS_COLLISION_H
#define ORB_RIGS_COLLISION_H

#include "rigs/rig.h"

#include <orbital/collision.h>

// Every running value of an orb_collision.
const orb_table *orb_collision_state_table(void);

typedef struct orb_collision_line {
    orb_vec3 start, eye;
    orb_vec3 pivot;    // from which a shoulder is reached
    orb_vec3 refuge;   // where to start instead, if `start` is inside something
    orb_vec3 forward;  // the camera's, a unit vector
    float along_sight; // from 0, for a camera that comes in toward `start`, to 1, along `forward`
    float strength;    // from 0, for one that obstacles do not move, to 1
} orb_collision_line;

typedef struct orb_collision_result {
    orb_vec3 position;
    bool jumped;     // it came in by more than the radius at once
    bool is_blocked; // something is in the way of the line
} orb_collision_result;

// A step for any line. It does not read the rig's `offset` and `along_sight`.
orb_status orb_collision_solve(orb_collision *rig, orb_collision_line line,
                               const orb_caster *caster, float dt, orb_collision_result *result);

#endif
