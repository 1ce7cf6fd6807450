/// \file
/// What framing passes to the position composer and the confiner, so that the three agree on the
/// picture's size, its position and how it fits the room.
#ifndef ORBITAL_AREA_H
#define ORBITAL_AREA_H

#include "math.h"

ORB_BEGIN_DECLS

/// What must stay in the picture. Lengths are measured at the depth of `center`.
typedef struct orb_area {
    orb_vec3 center;
    orb_vec2 low, high;      ///< from `center`, along the picture's right and up
    float padding;           ///< as in orb_framing_def
    float nearest, furthest; ///< how far ahead of the camera `center` may be
    float least_height;      ///< the smallest picture height that a confiner may shrink it to
    bool dollies;            ///< true if shrinking moves the camera, false if it zooms the lens
    bool lock_x, lock_y;     ///< the camera may not slide sideways, or up and down
    bool valid;
} orb_area;

/// How a position composer will slide the camera, once framing has chosen a size.
typedef struct orb_slide {
    bool x, y;   ///< whether it may slide sideways, and up and down
    float depth; ///< its target's distance ahead of the camera; 0 if there is no position composer
} orb_slide;

ORB_END_DECLS
#endif
