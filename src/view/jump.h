// Tells a jump of the picture from motion, for the jump event and for reviews.
#ifndef ORB_VIEW_JUMP_H
#define ORB_VIEW_JUMP_H

#include "math/axes.h"

#include <orbital/director_storage.h>

// A move or a turn counts as sudden if it takes no longer than this.
#define ORB_GLANCE (1.0F / 30)

// One step of a picture. Neither view is kept, so a shifted origin needs no attention.
typedef struct orb_stride {
    const orb_view *before, *after;
    const orb_axes *axes;
    float dt;
    float asked_turn, asked_move; // as much as this is no jump
    float least_move;             // unless 0, a move of this length is enough, in any picture
    bool after_teleport;          // of something that it follows, so any sudden move is a jump
} orb_stride;

// By how much it jumped: a length, an angle and a ratio of sizes. Each is 0 if it did not.
typedef struct orb_jump {
    float move, turn, zoom;
} orb_jump;

static inline bool jump_happened(orb_jump jump) {
    return jump.move > 0 || jump.turn > 0 || jump.zoom > 0;
}

// Compares the stride with the pace that the picture had, and updates that. A pace of all zeros is
// unknown, as after a cut, and the first stride only measures it.
orb_jump orb_pace_step(orb_pace *pace, const orb_stride *stride);

const orb_table *orb_pace_table(void);

#endif
