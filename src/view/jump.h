// Tells a jump in the picture from fast motion, for ORB_EVENT_JUMP and for reviews.
#ifndef ORB_VIEW_JUMP_H
#define ORB_VIEW_JUMP_H

#include "math/axes.h"

#include <orbital/director_storage.h>

// A move or a turn counts as sudden if it takes no longer than this.
#define ORB_GLANCE (1.0F / 30)

// The views before and after one step. Neither is stored, so a shift of the origin has no effect.
typedef struct orb_stride {
    const orb_view *before, *after;
    const orb_axes *axes;
    float dt;
    float asked_turn, asked_move; // intended motion, which does not count as a jump
    float least_move;             // if above 0, a move this long can be a jump at any scale
    bool after_teleport;          // something that it follows teleported, so the limits are tight
} orb_stride;

// By how much it jumped: a length, an angle and a ratio of sizes. Each is 0 if it did not.
typedef struct orb_jump {
    float move, turn, zoom;
} orb_jump;

static inline bool jump_happened(orb_jump jump) {
    return jump.move > 0 || jump.turn > 0 || jump.zoom > 0;
}

// Compares the stride with `pace`, the picture's previous speeds, and then updates those. A pace of
// all zeros is unknown, as after a cut, and the first stride only measures it.
orb_jump orb_pace_step(orb_pace *pace, const orb_stride *stride);

const orb_table *orb_pace_table(void);

#endif
