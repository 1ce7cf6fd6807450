/// \file
/// Damping by half-life: the time in which half of the way to the goal is covered.
#ifndef ORBITAL_MOTION_H
#define ORBITAL_MOTION_H

#include "curve.h"
#include "math.h"

ORB_BEGIN_DECLS

/// The fraction of the way to a goal that is covered in `dt`: 1 - 2^(-dt / halflife). It is 0
/// whenever `dt` is 0 or less, and otherwise 1 for a half-life of 0 or less. A NaN gives NaN.
ORB_API float orb_halflife_alpha(float halflife, float dt);

ORB_END_DECLS
#endif
