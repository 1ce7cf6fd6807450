// What framing's files share.
#ifndef ORB_RIGS_FRAMING_H
#define ORB_RIGS_FRAMING_H

#include "rigs/flat.h"

#include <orbital/framing.h>

// The "measure": which quantity the rig's `goal` and `lag` hold.
enum { framing_distance, framing_fov, framing_height };

// What is to be framed.
typedef struct orb_framed_shape {
    orb_vec3 center;
    float radius;
    orb_box box; // from the centre, along the axes of `rotation`; all zero if it has none
    orb_quat rotation;
    orb_vec2 lean; // the slope, right and up, of the line that the camera moves along
} orb_framed_shape;

// ---- framing_need.c ----

// The slope of the line to move along so that `sight`, in camera space, stays still in the picture.
orb_vec2 orb_framing_lean(const orb_framing_def *def, orb_vec3 sight, const orb_lens *lens);
// The distance, fov or height that a shape in camera space needs, before any limits.
float orb_framing_need(const orb_framing_def *def, int32_t measure, const orb_framed_shape *shape,
                       double depth, const orb_lens *lens);
// How far a shape reaches from its centre, along the view's right, up and forward. The first two
// allow for perspective: they are those of a flat shape that would look as large at the padding's
// edge.
orb_box orb_framing_reach(const orb_framing_def *def, const orb_framed_shape *shape,
                          const orb_view *view);

#endif
