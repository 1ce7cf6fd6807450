// Shifts the origin for a rig of any type, plain or in a world, by way of its tables.
#ifndef ORB_RIGS_SHIFT_H
#define ORB_RIGS_SHIFT_H

#include "reflect/points.h"

#include <orbital/component.h>

typedef struct orb_rig_move {
    const orb_component_type *type;
    void *rig;
    void *def;      // a copy of its settings, which each call below shifts
    unsigned kinds; // of the points in them that move
    bool moves_state;
    orb_vec3 by;
} orb_rig_move;

// Changes nothing but `def`, and the lists that it points to if `kinds` says so. `fault` may be
// null.
orb_status orb_rig_move_check(const orb_rig_move *move, orb_fault *fault);
// For a move that passed the check, with `def` read again. `spare` has room for the rig.
void orb_rig_move_make(const orb_rig_move *move, void *spare);

#endif
