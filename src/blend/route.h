// Connects the two halves of a tracked blend: the path that the position took, and the rotation
// that goes with it.
#ifndef ORB_BLEND_ROUTE_H
#define ORB_BLEND_ROUTE_H

#include "blend/arc.h"
#include "blend/tracked.h"
#include "math/axes.h"

// The tolerance, in radians, within which the two ways round count as a tie.
#define ORB_ROUTE_LEAN 1e-5F

typedef struct orb_route {
    orb_pose a, b;
    orb_vec3 pivot;
    float t;
    orb_blend_def def;
    orb_arc_tie tie;       // counter-clockwise about its unit axis is toward growing yaw
    orb_blend_shape shape; // linear if the path is straight, whatever was asked for
    orb_vec3 normal;       // the path turns counter-clockwise about this,
    float sweep;           // by this many radians in all,
    orb_vec3 position;     // and is here at `t`
} orb_route;

// Starts a route that takes the short way, and prepares its arc.
void orb_route_begin(orb_route *route, orb_arc *arc, orb_pose a, orb_pose b, orb_vec3 pivot,
                     float t, const orb_blend_def *def);

// Carries on from `memory`, and updates it.
orb_quat orb_route_rotation(const orb_route *route, orb_turn_memory *memory);

// `angle` plus the whole turns that bring it nearest to `previous`. A tie, to within what a few
// products of rotations lose to rounding, goes the way of the sign of `tie`.
static inline float route_unwrap(float angle, float previous, float tie) {
    const double lean = (double)(tie < 0 ? -ORB_ROUTE_LEAN : ORB_ROUTE_LEAN);
    const double whole_turn = 2 * ORB_PI_DOUBLE;
    const double turns = double_round(((double)previous - (double)angle + lean) / whole_turn);
    return (float)((double)angle + turns * whole_turn);
}

#endif
