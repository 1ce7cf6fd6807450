/// \file
/// Moving the origin, which a big world does to keep its floats precise near the player.
///
/// A shift adds `by` to every position that an object stores. It does not count as motion, so
/// nothing lags behind it. See also orb_director_shift and orb_world_shift.
#ifndef ORBITAL_SHIFT_H
#define ORBITAL_SHIFT_H

#include "math.h"
#include "reflect.h"

ORB_BEGIN_DECLS

/// Shifts one of Orbital's plain rigs, given the name of its component type and its `sizeof`:
/// `orb_rig_shift("follow-rig", &follow, sizeof follow, by)`. A list that its settings point to,
/// such as a track's points, is yours: add `by` to it first.
///
/// Fails on an unknown type (ORB_ERROR_NOT_FOUND), the wrong size (ORB_ERROR_WRONG_TYPE), a shift
/// that is not finite or would overflow, or one that would make the settings invalid.
ORB_API orb_status orb_rig_shift(const char *type, void *rig, size_t size, orb_vec3 by);

/// Shifts every field of a struct that its table marks as a point. Lists that the struct only
/// points to are left alone. Fails on a shift that is not finite or would overflow.
ORB_API orb_status orb_table_shift(const orb_table *table, void *value, orb_vec3 by);

ORB_END_DECLS
#endif
