/// \file
/// Spheres and boxes: a zone's volumes, and a shot file's obstacles.
#ifndef ORBITAL_VOLUME_H
#define ORBITAL_VOLUME_H

#include "collision.h"

ORB_BEGIN_DECLS

/// A sphere if it has a `radius`, and otherwise a box along the coordinate axes, which may be flat.
/// Write `{.center = c, .radius = r}` or `{.min = a, .max = b}`.
typedef struct orb_volume {
    orb_vec3 center;
    float radius;
    orb_vec3 min, max;
} orb_volume;

typedef struct orb_volume_list {
    const orb_volume *items;
    size_t count;
} orb_volume_list;

/// Its check refuses a negative radius, and a box that is inside out.
ORB_API const orb_table *orb_volume_table(void);

/// An exact sphere cast against solid volumes, for a scene without a physics engine. `list` is
/// held, and read at each cast. Touching a surface does not count as being inside, so a subject may
/// stand on a floor.
ORB_API orb_caster orb_volume_caster(const orb_volume_list *list);

ORB_END_DECLS
#endif
