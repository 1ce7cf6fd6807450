/// \file
/// What framing tells the position composer and the confiner, so that the three decide the
/// picture's size, its place and its fit in the room together.
#ifndef ORBITAL_AREA_H
#define ORBITAL_AREA_H

#include "math.h"

ORB_BEGIN_DECLS

/// What must stay in the picture. Lengths are measured at the depth of `center`.
typedef struct orb_area {
    orb_vec3 center;
    orb_vec2 low, high;      ///< from `center`, along the picture's right and up
    float padding;           ///< as in framing
    float nearest, furthest; ///< how far ahead of the camera `center` may be
    float least_height;      ///< to which a room may shrink the picture
    bool dollies;            ///< whether that moves the camera, or else changes its lens
    bool lock_x, lock_y;     ///< the camera does not slide that way to hold it
    bool valid;
} orb_area;

/// How a position composer will slide the camera, once framing has chosen a size.
typedef struct orb_slide {
    bool x, y;   ///< whether it is free to, to the right and up
    float depth; ///< of its target. 0 if there is no position composer
} orb_slide;

ORB_END_DECLS
#endif
