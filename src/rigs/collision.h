// What the world needs of collision.
#ifndef ORB_RIGS_COLLISION_H
#define ORB_RIGS_COLLISION_H

#include "rigs/rig.h"

#include <orbital/collision.h>

// Every running value of an orb_collision.
const orb_table *orb_collision_state_table(void);

// A running rig that has had nothing in its way so far.
static inline orb_collision collision_unobstructed(void) {
    return (orb_collision){.started = true};
}

typedef struct orb_collision_line {
    orb_vec3 start, eye;
    orb_vec3 refuge; // where to start instead, if `start` is inside something
} orb_collision_line;

// The point nearest to `shoulder` that the rig's radius can reach from `pivot`.
orb_vec3 orb_collision_reach(orb_collision *rig, orb_vec3 pivot, orb_vec3 shoulder,
                             const orb_caster *caster);

// orb_collision_step for any line. It also says what it kept clear.
orb_status orb_collision_clear(orb_collision *rig, const orb_collision_line *line,
                               const orb_caster *caster, float dt, orb_vec3 *position,
                               orb_clearance *clearance);

#endif
