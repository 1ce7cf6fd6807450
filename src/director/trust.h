// How far a blend may trust its arc. An arc about the pivot is the right path while the pivot is
// well ahead of both cameras and neither is near the axis.
#ifndef ORB_DIRECTOR_TRUST_H
#define ORB_DIRECTOR_TRUST_H

#include "director/director.h"

typedef struct orb_trust {
    float nearness;   // the nearer camera's distance from the pivot, as a share of the other's
    float framing;    // that both cameras show the pivot, from some way off
    float rotation;   // in the arc's way of keeping it framed
    float position;   // in the arc itself
    float depth;      // that the picture has any: 0 for flat cameras that face the same way
    bool both_square; // they are level and face the pivot, but for rounding
} orb_trust;

// Once in each step of a blend, which remembers the nearness.
orb_trust orb_trust_in_arc(orb_running_blend *blend, const orb_view *from, const orb_view *to,
                           orb_vec3 pivot, float dt, const orb_axes *axes);
// How far the lens should keep the subject's size. That is each camera's own subject, whatever the
// path goes around.
float orb_trust_in_size(const orb_view *from, const orb_view *to, const orb_axes *axes);

#endif
