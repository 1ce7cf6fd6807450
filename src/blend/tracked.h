// A pose blend whose ends move from frame to frame, and which keeps going the same way round.
//
// orb_blend_pose takes the short way afresh each time, so it jumps when the ends drift past half a
// turn apart. Here every angle is unwrapped against its value in the previous frame.
#ifndef ORB_BLEND_TRACKED_H
#define ORB_BLEND_TRACKED_H

#include "math/quat.h"

#include <orbital/blend.h>

// How the rotation got from one end to the other.
typedef struct orb_turn_memory {
    orb_quat slerp;      // from a's rotation to b's; its sign says which way round. Zero at first
    float heading, roll; // keep-framing's changes on a cylinder, beyond the sweep, unwrapped
    float twist;         // keep-framing's turn about the line to the pivot elsewhere, unwrapped
} orb_turn_memory;

// All zero means that it has not started. It holds only finite floats, and any finite values are
// safe.
typedef struct orb_tracked_blend {
    float sweep;     // radians, counter-clockwise about the cylinder's axis or `normal`, unwrapped
    orb_vec3 normal; // of the sphere's plane of travel
    orb_vec3 from, to; // the directions of the ends from the sphere's pivot
    orb_turn_memory turn;
} orb_tracked_blend;

// Brings `memory` up to date with the ends, and gives the pose at `t`. The first call agrees with
// orb_blend_pose to within rounding.
// Each end must turn less than a quarter turn between calls. The slerp holds its side for up to a
// whole turn, the other modes for any number. Calling again with the same ends changes no more than
// rounding. Input that is not finite gives NaN and leaves `memory` alone. Null `def` means the
// defaults.
orb_pose orb_tracked_blend_pose(orb_tracked_blend *memory, orb_pose a, orb_pose b, orb_vec3 pivot,
                                float t, const orb_blend_def *def);

// Every float of an orb_tracked_blend, for saving it.
const orb_table *orb_tracked_blend_table(void);

#endif
