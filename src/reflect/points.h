// Finds and shifts the positions in a struct: the fields that its table marks as points.
#ifndef ORB_REFLECT_POINTS_H
#define ORB_REFLECT_POINTS_H

#include "math/vec3.h"
#include "reflect/field.h"

// Kinds of point, as bits.
enum {
    orb_points_of_targets = 1, // that a world can tie to a node
    orb_points_of_scenery = 2, // the others: a track's, a room's
    orb_points_all = orb_points_of_targets | orb_points_of_scenery,
    orb_points_behind_pointers = 4, // for a shift: also in the lists that the struct points to
    orb_points_fixed = 8            // for orb_table_points: some may not change after init
};

// The kinds that the table has, at any depth.
unsigned orb_table_points(const orb_table *table);

// Whether `by` is finite, and leaves each finite point of those kinds finite.
bool orb_points_can_shift(const orb_table *table, const void *value, unsigned kinds, orb_vec3 by);
void orb_points_shift(const orb_table *table, void *value, unsigned kinds, orb_vec3 by);

static inline bool point_can_shift(orb_vec3 point, orb_vec3 by) {
    return !vec3_is_finite(point) || vec3_is_finite(vec3_add(point, by));
}

// Copies the fields that the table lists, and no other members. It must have no pointer lists.
void orb_table_copy_rows(const orb_table *table, void *to, const void *from);

#endif
