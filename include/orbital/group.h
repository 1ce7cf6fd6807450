/// \file
/// A target made of several weighted members. <orbital/framing.h> keeps them all in view.
#ifndef ORBITAL_GROUP_H
#define ORBITAL_GROUP_H

#include "math.h"
#include "reflect.h"

ORB_BEGIN_DECLS

typedef struct orb_group_member {
    orb_vec3 target; ///< where it is; default the origin
    /// Its pull on the centre; default 1. A member with a weight of 1 or more, or the group's
    /// highest weight, is wholly inside the bounds. A lighter one counts as nearer the centre than
    /// it is, so fade a weight to 0 to let a member leave smoothly.
    float weight;
    float radius; ///< default 0
} orb_group_member;

typedef struct orb_group_def {
    /// Not copied, and read in every step: move the members by writing to your array.
    const orb_group_member *members;
    uint32_t member_count;
} orb_group_def;

typedef struct orb_group_bounds {
    orb_vec3 center;    ///< weighted
    float radius;       ///< of the sphere about `center` that holds every member
    orb_vec3 low, high; ///< of the axis-aligned box that holds every member
} orb_group_bounds;

typedef struct orb_group {
    // Private
    orb_group_def def;
    orb_group_bounds last, change;
    float time_left;
    uint32_t roll_call, skipped_steps;
} orb_group;

ORB_API orb_group_member orb_group_member_defaults(void);
ORB_API orb_group_def orb_group_defaults(void);
ORB_API const orb_table *orb_group_table(void);

/// Fails on a negative weight or radius, or a count with null members.
ORB_API orb_status orb_group_init(orb_group *rig, const orb_group_def *def);
ORB_API orb_group_def orb_group_get_def(const orb_group *rig);
/// Fails as init does.
ORB_API orb_status orb_group_set(orb_group *rig, const orb_group_def *def);

/// Ignores members of weight 0. Fails on an invalid member, or if all the weights are 0
/// (ORB_ERROR_DEGENERATE). Either counts as a skipped step.
ORB_API orb_status orb_group_step(orb_group *rig, orb_group_bounds *bounds);
ORB_API uint32_t orb_group_skipped_steps(const orb_group *rig);

ORB_END_DECLS
#endif
