/// \file
/// The leading follow: a camera that its target pulls along as if on a slack rope.
///
/// It stands still while its horizontal distance from the target is in the *band* from
/// `inner_radius` to `outer_radius`. Otherwise it damps along an arc to the band's nearer edge. A
/// target that runs at it pushes it aside at a quarter of `inner_radius`, so it never passes
/// through the camera.
#ifndef ORBITAL_LEADING_FOLLOW_H
#define ORBITAL_LEADING_FOLLOW_H

#include "blend.h"

ORB_BEGIN_DECLS

typedef struct orb_leading_follow_def {
    float inner_radius, outer_radius; ///< default 2 and 5
    float height;                     ///< above the target; default 1.6
    float halflife;                   ///< default 0.2
    orb_blend_shape shape;            ///< default cylindrical
    bool recenter;           ///< drift round behind the way the target faces; default false
    float recenter_halflife; ///< default 1
    orb_axes axes;
} orb_leading_follow_def;

typedef struct orb_leading_follow {
    // Private
    orb_leading_follow_def def;
    orb_vec3 last_target, last_band, offset, position;
    float heading, unrest;
    uint32_t skipped_steps;
    bool started, inherited;
} orb_leading_follow;

ORB_API orb_leading_follow_def orb_leading_follow_defaults(void);
ORB_API const orb_table *orb_leading_follow_table(void);

/// Fails on a radius that is not above 0, an inner one above the outer, or a negative half-life.
ORB_API orb_status orb_leading_follow_init(orb_leading_follow *rig,
                                           const orb_leading_follow_def *def);
ORB_API orb_leading_follow_def orb_leading_follow_get_def(const orb_leading_follow *rig);
/// The band jumps at the start of the next step. Fails as init does, or if the axes change.
ORB_API orb_status orb_leading_follow_set(orb_leading_follow *rig,
                                          const orb_leading_follow_def *def);
/// As `_set`, but the band moves steadily through the next step. Use it to animate settings.
ORB_API orb_status orb_leading_follow_steer(orb_leading_follow *rig,
                                            const orb_leading_follow_def *def);

/// Takes over from a camera at `eye`: the next step snaps to that side of the target, as near to
/// `eye` as the band allows. Fails if a point is not finite, or `eye` equals `target`.
ORB_API orb_status orb_leading_follow_inherit(orb_leading_follow *rig, orb_vec3 eye,
                                              orb_vec3 target);

/// `target` is its pose at the end of the step. With no rotation, it faces `forward`. A new or
/// reset rig starts in the middle of the band, on the `-forward` side, or behind the target if it
/// recentres. Such a rig, or a rigid one, is placed even when `dt` is 0. Fails on a negative `dt`.
/// A target or a goal that is not finite fails and counts as a skipped step.
ORB_API orb_status orb_leading_follow_step(orb_leading_follow *rig, orb_pose target, float dt,
                                           orb_vec3 *position);

/// The next step places it afresh, like a new rig.
ORB_API void orb_leading_follow_reset(orb_leading_follow *rig);
/// The target teleported from one pose to another. The rig moves with it, turning about `up` as the
/// target did. Fails on poses that are not finite.
ORB_API orb_status orb_leading_follow_warp(orb_leading_follow *rig, orb_pose from, orb_pose to);
/// Whether it will stand still until the target makes it move. True within 20 half-lives of the
/// target's last move.
ORB_API bool orb_leading_follow_at_rest(const orb_leading_follow *rig);
ORB_API uint32_t orb_leading_follow_skipped_steps(const orb_leading_follow *rig);

ORB_END_DECLS
#endif
