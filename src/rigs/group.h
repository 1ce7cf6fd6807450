// What the world needs of a group.
#ifndef ORB_RIGS_GROUP_H
#define ORB_RIGS_GROUP_H

#include "math/vec3.h"

#include <orbital/component.h>
#include <orbital/group.h>

// A group has no memory, so no setting has a path through the step.
static inline orb_status orb_group_steer(orb_group *rig, const orb_group_def *def) {
    return orb_group_set(rig, def);
}

// Empty, for the same reason.
const orb_table *orb_group_state_table(void);

// orb_group_step, with a target for each member unless `targets` is null. One that is present gives
// the member its position and adds its own radius; one that is lost takes the member out.
orb_status orb_group_measure(orb_group *rig, const orb_step_target *targets,
                             orb_group_bounds *bounds);

#endif
