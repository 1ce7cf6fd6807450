/// \file
/// The arc blend: from one place to another around a pivot, instead of through it.
#ifndef ORBITAL_BLEND_H
#define ORBITAL_BLEND_H

#include "axes.h"

ORB_BEGIN_DECLS

typedef enum orb_blend_shape {
    ORB_BLEND_LINEAR = 0,
    ORB_BLEND_CYLINDRICAL = 1,
    ORB_BLEND_SPHERICAL = 2
} orb_blend_shape;
ORB_CHECK_ENUM(orb_blend_shape);

/// What a camera travels around, if anything.
typedef struct orb_pivot {
    orb_vec3 point;
    bool valid;
} orb_pivot;

ORB_END_DECLS
#endif
