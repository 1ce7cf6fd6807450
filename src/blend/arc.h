// What the rest of this folder needs from the kernel, and the kernel's thresholds.
#ifndef ORB_BLEND_ARC_H
#define ORB_BLEND_ARC_H

#include "math/quat.h"

#include <orbital/blend.h>

// The kernel keeps angles in quarter turns, so that adding half a turn or taking off whole ones is
// exact.
#define ORB_QUARTER_TURN (ORB_PI_DOUBLE / 2)

// An end counts as on the pivot or the axis when it is within this fraction of the largest length.
#define ORB_ARC_ON (4 * FLT_EPSILON)
// The cap on the sine at which two ends can count as exactly opposite, however coarse their
// rounding.
#define ORB_ARC_OPPOSITE_SINE 0x1p-8F
// The shortest length whose square is still a normal number, with room to spare.
#define ORB_ARC_SHORTEST 0x1p-60F

// Zero means +Z.
static inline orb_vec3 arc_unit_axis(orb_vec3 axis) {
    if (vec3_dot(axis, axis) == 1) {
        return axis;
    }
    return vec3_is_zero(axis) ? (orb_vec3){0, 0, 1} : orb_vec3_normalize(axis);
}

// The shape to compute. A NaN axis must give a NaN result, but the sphere reads its axis only in a
// tie, so use the cylinder for that case.
static inline orb_blend_shape arc_shape(orb_blend_shape shape, orb_vec3 axis) {
    if (shape == ORB_BLEND_SPHERICAL) {
        return isnan(vec3_dot(axis, axis)) ? ORB_BLEND_CYLINDRICAL : shape;
    }
    return shape == ORB_BLEND_CYLINDRICAL ? shape : ORB_BLEND_LINEAR;
}

// The tie-break: which way to go between exactly opposite ends on a sphere.
typedef struct orb_arc_tie {
    orb_vec3 axis; // of any length
    // Ends opposite along the axis turn about this unit vector. Zero picks a fixed perpendicular.
    orb_vec3 across;
} orb_arc_tie;

// The same with both as unit vectors.
orb_arc_tie orb_arc_tie_resolve(const orb_arc_tie *tie);

// The short way from `a` to `b`, unchecked. It turns `sweep` quarter turns, counter-clockwise
// about `normal`. On a cylinder that is the unit axis; on a sphere it is the great circle's, and is
// only rounding error when the ends are in line.
void orb_arc_prepare(orb_arc *arc, orb_vec3 a, orb_vec3 b, orb_vec3 pivot, orb_blend_shape shape,
                     const orb_arc_tie *tie);

// A unit normal of the plane of a spherical arc that is not straight, even if its ends are in line.
orb_vec3 orb_arc_plane(const orb_arc *arc, const orb_arc_tie *tie);

#endif
