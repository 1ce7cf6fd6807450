// What the rigs that chase a goal share.
#ifndef ORB_RIGS_PURSUIT_H
#define ORB_RIGS_PURSUIT_H

#include "rigs/orbit.h"

// The yaw that stands behind a target with this rotation, or `held` while it faces along `up`.
static inline float pursuit_heading(orb_quat rotation, const orb_axes *axes, float held) {
    orb_sight_angles(quat_rotate(orb_quat_normalize(rotation), axes->forward), axes, &held, NULL);
    return held;
}

// The same for a target that may roll and somersault, as a car does. `held` is the heading so far,
// or null.
float orb_tumbling_heading(orb_quat rotation, const orb_axes *axes, const float *held);

// The part of a teleport's turn that is about `up`, in -pi..pi.
static inline double pursuit_yaw_of(const orb_teleport *teleport, const orb_axes *axes) {
    const double along = vec3_dot_double(quat_vector(teleport->turn), axes_yaw_axis(axes));
    return orb_angle_wrap_double(2 * orb_atan2_double(along, (double)teleport->turn.w));
}

static inline orb_vec3 pursuit_yawed(orb_vec3 v, double yaw, const orb_axes *axes) {
    return quat_rotate(orb_quat_about(axes_yaw_axis(axes), yaw), v);
}

// After a warp, the guess at where a point stood a step ago that is nearest to where it is now, or
// else `now` itself. It may have gone some or all of `travel` since. `range` is the distance from
// eye to target.
static inline orb_vec3 pursuit_best_guess(const orb_vec3 *guesses, size_t count, orb_vec3 now,
                                          orb_vec3 travel, float range) {
    // Further than this share of the way to the target, a guess is not one step's travel but wrong.
    const float plausible = 0.25F;
    float nearest = plausible * range;
    const orb_vec3 way = vec3_normalize(travel);
    orb_vec3 best = now;
    for (size_t i = 0; i < count; ++i) {
        const orb_vec3 gone = vec3_sub(now, guesses[i]);
        const float along = float_clamp(vec3_dot(gone, way), 0, vec3_length(travel));
        const float distance = vec3_length(vec3_add_scaled(gone, way, -along));
        if (distance < nearest) {
            nearest = distance;
            best = guesses[i];
        }
    }
    return best;
}

#endif
