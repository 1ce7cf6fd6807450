// The geometry of volumes.
#ifndef ORB_RIGS_VOLUME_H
#define ORB_RIGS_VOLUME_H

#include "reflect/field.h"

#include <orbital/volume.h>

// Either kind of volume is every point within `radius` of the box between these two corners.
static inline orb_vec3 volume_low(const orb_volume *volume) {
    return volume->radius != 0 ? volume->center : volume->min;
}

static inline orb_vec3 volume_high(const orb_volume *volume) {
    return volume->radius != 0 ? volume->center : volume->max;
}

// For the `check` of a table with the rows "min" and "max".
orb_status orb_check_corners(orb_vec3 min, orb_vec3 max, orb_fault *fault);

#endif
