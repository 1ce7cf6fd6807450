/// \file
/// The composer: an aim that keeps its target at a place in the picture, and stays level.
///
/// Each zone is a rectangle centred on `screen`, given by half its width and half its height in a
/// picture that runs from -1 to 1. Sometimes no level camera can put the target there, as when it
/// is nearly overhead or very close to an orthographic lens. The composer then gets as near as it
/// can.
#ifndef ORBITAL_COMPOSER_H
#define ORBITAL_COMPOSER_H

#include "aim.h"

ORB_BEGIN_DECLS

typedef struct orb_composer_def {
    orb_vec2 screen;    ///< where to keep the target; default the centre
    orb_vec2 dead_zone; ///< inside it the camera does not turn; default zero
    orb_vec2 hard_zone; ///< the target never leaves it; default 0.8 and 0.8
    /// Aims where the target will be in this many seconds, but no further ahead than half its
    /// distance from the eye. The hard zone still applies to the target itself. Default 0.
    float look_ahead;
    float halflife;            ///< of the turn to the dead zone's edge; default 0.2
    float look_ahead_halflife; ///< smooths the velocity for `look_ahead`; default 0.2
    orb_vec3 offset;           ///< the point to aim at, in the target's local space; default zero
    orb_axes axes;
} orb_composer_def;

typedef struct orb_composer {
    // Private
    orb_composer_def def;
    double yaw, pitch;
    struct orb_composition {
        orb_vec3 sight, velocity, lens;
        orb_vec2 screen, dead_zone, hard_zone;
    } last;
    orb_pose last_target;
    orb_aim_orbit orbit;
    orb_vec2 lens_shift;
    float unrest;
    uint32_t skipped_steps;
    bool started, warped;
} orb_composer;

ORB_API orb_composer_def orb_composer_defaults(void);
ORB_API const orb_table *orb_composer_table(void);

/// Fails on a negative zone or time, or a dead zone that reaches beyond the hard zone.
ORB_API orb_status orb_composer_init(orb_composer *rig, const orb_composer_def *def);
ORB_API orb_composer_def orb_composer_get_def(const orb_composer *rig);
/// Changes the settings. The goal jumps at the start of the next step. Fails as init does, or if
/// the axes change.
ORB_API orb_status orb_composer_set(orb_composer *rig, const orb_composer_def *def);
/// As `_set`, but the goal moves steadily through the next step. Use it to animate settings.
ORB_API orb_status orb_composer_steer(orb_composer *rig, const orb_composer_def *def);

/// Gives the point that the camera is orbiting, as it will be at the end of the next step. If you
/// call this before every step, the aim damps only the target's motion and keeps up with the orbit.
/// Fails on a point that is not finite.
ORB_API orb_status orb_composer_set_center(orb_composer *rig, orb_vec3 center);

/// Pass the poses and the lens as they are at the end of the step. Even when `dt` is 0, a new or
/// reset rig puts the target at `screen`, and the hard zone applies.
///
/// If the eye is on the point to aim at, the camera keeps its direction. A new or reset rig takes
/// that direction from the eye's rotation, which is otherwise ignored.
///
/// Fails on a negative `dt` or a bad lens. An eye or a target that is not finite fails and counts
/// as a skipped step.
ORB_API orb_status orb_composer_step(orb_composer *rig, orb_pose eye, orb_pose target,
                                     const orb_lens *lens, float dt, orb_quat *rotation);

/// The next step snaps to its goal.
ORB_API void orb_composer_reset(orb_composer *rig);
/// The target teleported from one pose to another. It keeps its place in the picture, whether or
/// not the eye teleports too. Its motion in the next step counts as part of the teleport; to avoid
/// that, step once with a `dt` of 0. Fails on poses that are not finite.
ORB_API orb_status orb_composer_warp(orb_composer *rig, orb_pose from, orb_pose to);
/// Whether it will stay still until something moves. True within 20 half-lives of the last move, by
/// the longer of `halflife` and `look_ahead_halflife`.
ORB_API bool orb_composer_at_rest(const orb_composer *rig);
ORB_API uint32_t orb_composer_skipped_steps(const orb_composer *rig);

ORB_END_DECLS
#endif
