// What the rigs that chase a goal share.
#ifndef ORB_RIGS_PURSUIT_H
#define ORB_RIGS_PURSUIT_H

#include "rigs/orbit.h"

// The yaw that stands behind a target with this rotation, or `held` while it faces along `up`.
static inline float pursuit_heading(orb_quat rotation, const orb_axes *axes, float held) {
    orb_sight_angles(orb_quat_rotate(orb_quat_normalize(rotation), axes->forward), axes, &held,
                     NULL);
    return held;
}

// The same for a target that may roll and somersault, as a car does. `held` is the heading so far,
// or null.
float orb_tumbling_heading(orb_quat rotation, const orb_axes *axes, const float *held);

// The part of a teleport's turn that is about `up`, in -pi..pi.
static inline double pursuit_yaw_of(const orb_teleport *teleport, const orb_axes *axes) {
    const double along = vec3_dot_double(quat_vector(teleport->turn), orb_axes_yaw_axis(axes));
    return orb_angle_wrap_double(2 * orb_atan2_double(along, (double)teleport->turn.w));
}

static inline orb_vec3 pursuit_yawed(orb_vec3 v, double yaw, const orb_axes *axes) {
    return orb_quat_rotate(orb_quat_about(orb_axes_yaw_axis(axes), yaw), v);
}

#endif
