/// \file
/// The look-at aim: faces its target, and stays level however it is damped or limited.
#ifndef ORBITAL_LOOK_AT_H
#define ORBITAL_LOOK_AT_H

#include "aim.h"

ORB_BEGIN_DECLS

typedef struct orb_look_at_def {
    orb_vec3 offset;     ///< the point to face, in the target's local space; default zero
    float roll;          ///< positive tips the camera's top to its left. Not damped; default 0
    float max_turn_rate; ///< radians a second; default 0, which is no limit
    float halflife;      ///< of the angle still to turn; default 0, which is rigid
    orb_axes axes;
} orb_look_at_def;

typedef struct orb_look_at {
    // Private
    orb_look_at_def def;
    orb_pose last_target;
    orb_vec3 last_eye;
    orb_vec3 last_offset, start_offset;
    orb_vec2 goal, lag;
    orb_aim_orbit orbit;
    float unrest;
    uint32_t skipped_steps;
    bool started, warped, stirred;
} orb_look_at;

ORB_API orb_look_at_def orb_look_at_defaults(void);
ORB_API const orb_table *orb_look_at_table(void);

/// Fails on a negative half-life or turn rate.
ORB_API orb_status orb_look_at_init(orb_look_at *rig, const orb_look_at_def *def);
ORB_API orb_look_at_def orb_look_at_get_def(const orb_look_at *rig);
/// Changes the settings. The goal jumps at the start of the next step. Fails as init does, or if
/// the axes change.
ORB_API orb_status orb_look_at_set(orb_look_at *rig, const orb_look_at_def *def);
/// As `_set`, but the goal moves steadily through the next step. Use it to animate settings.
ORB_API orb_status orb_look_at_steer(orb_look_at *rig, const orb_look_at_def *def);

/// Gives the point that the camera is orbiting, as it will be at the end of the next step. If you
/// call this before every step, the aim damps only the target's motion and keeps up with the orbit.
/// Fails on a point that is not finite.
ORB_API orb_status orb_look_at_set_center(orb_look_at *rig, orb_vec3 center);

/// Pass the poses as they are at the end of the step. A new, reset or rigid rig snaps to its goal,
/// even when `dt` is 0.
///
/// Looking straight up or down, the camera keeps its heading. If the eye is on the point to face,
/// it keeps its direction. A new or reset rig takes both from the eye's rotation, which is
/// otherwise ignored.
///
/// Fails on a negative `dt`. An eye or a target that is not finite fails and counts as a skipped
/// step.
ORB_API orb_status orb_look_at_step(orb_look_at *rig, orb_pose eye, orb_pose target, float dt,
                                    orb_quat *rotation);

/// The next step snaps to its goal.
ORB_API void orb_look_at_reset(orb_look_at *rig);
/// The target teleported from one pose to another. The rig keeps its lag, whether or not the eye
/// teleports too. Motion in the next step counts as part of the teleport; to avoid that, step once
/// with a `dt` of 0. Fails on poses that are not finite.
ORB_API orb_status orb_look_at_warp(orb_look_at *rig, orb_pose from, orb_pose to);
/// Whether it faces its goal and will not turn until the goal does. True within 20 half-lives of
/// the goal's last move, or of the last step that `max_turn_rate` held back.
ORB_API bool orb_look_at_at_rest(const orb_look_at *rig);
ORB_API uint32_t orb_look_at_skipped_steps(const orb_look_at *rig);

ORB_END_DECLS
#endif
