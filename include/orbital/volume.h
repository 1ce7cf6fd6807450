/// \file
/// Spheres, polygons and boxes: a zone's volumes, a confiner's rooms, and a shot file's obstacles.
#ifndef ORBITAL_VOLUME_H
#define ORBITAL_VOLUME_H

#include "collision.h"

ORB_BEGIN_DECLS

/// A sphere if it has a `radius`, or else a polygon if it has points, or else a box, which may be
/// flat. Write `{.center = c, .radius = r}`, `{.points = p, .point_count = n}` or
/// `{.min = a, .max = b}`.
typedef struct orb_volume {
    orb_vec3 center;
    float radius;
    orb_vec3 min, max;
    orb_quat rotation; ///< of a box, about its centre. All zeros means no rotation
    /// In order, in either winding. The polygon extends without end along the coordinate axis that
    /// it faces.
    const orb_vec3 *points;
    uint32_t point_count;
} orb_volume;

typedef struct orb_volume_list {
    const orb_volume *items;
    size_t count;
} orb_volume_list;

/// Its check fails on a negative radius, a box whose `min` is above its `max`, or a polygon that
/// crosses itself or has no area.
ORB_API const orb_table *orb_volume_table(void);
/// The same without polygons, which are never solid.
ORB_API const orb_table *orb_obstacle_table(void);

/// An exact sphere cast against spheres and boxes, for a scene without a physics engine. `list` is
/// not copied, and is read in each cast. Touching a surface does not count as being inside, so a
/// subject may stand on a floor.
ORB_API orb_caster orb_volume_caster(const orb_volume_list *list);

ORB_END_DECLS
#endif
