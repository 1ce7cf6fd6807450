// The geometry of volumes.
#ifndef ORB_RIGS_VOLUME_H
#define ORB_RIGS_VOLUME_H

#include "math/box.h"
#include "math/quat.h"
#include "reflect/field.h"

#include <orbital/volume.h>

// For a confiner's room, which cannot be a sphere.
const orb_table *orb_room_table(void);

static inline bool volume_is_polygon(const orb_volume *volume) {
    return volume->radius == 0 && volume->point_count != 0;
}

static inline bool volume_is_turned(const orb_volume *volume) {
    return volume->radius == 0 && volume->point_count == 0 && !quat_is_zero(volume->rotation) &&
           !quat_equal(volume->rotation, quat_identity());
}

// A sphere or a box is every point within `radius` of this box, in the volume's local space.
static inline orb_box volume_box(const orb_volume *volume) {
    return volume->radius != 0 ? (orb_box){volume->center, volume->center}
                               : (orb_box){volume->min, volume->max};
}

// Convert between world space and that local space, which differ only for a rotated box.
orb_vec3 orb_volume_to_own(const orb_volume *volume, orb_vec3 point);
orb_vec3 orb_volume_from_own(const orb_volume *volume, orb_vec3 point);

// A polygon's corners, or else the eight of that box, in the world.
static inline uint32_t volume_corner_count(const orb_volume *volume) {
    return volume_is_polygon(volume) ? volume->point_count : ORB_BOX_CORNERS;
}
orb_vec3 orb_volume_corner(const orb_volume *volume, uint32_t index);

// The square of the distance to that box, or to the polygon's endless prism.
double orb_volume_gap_squared(const orb_volume *volume, orb_vec3 point);

orb_status orb_check_corners(orb_vec3 min, orb_vec3 max, orb_fault *fault);

#endif
