/// \file
/// The pan-tilt aim: turned by stick or mouse, for first person or over the shoulder.
///
/// Its angles are those of orb_rotation_from_angles: at yaw 0 it faces `forward`, growing yaw turns
/// it to its left, and positive pitch looks down. It needs no target, and never rolls; pitch limits
/// beyond the vertical let it turn upside down.
#ifndef ORBITAL_PAN_TILT_H
#define ORBITAL_PAN_TILT_H

#include "orbit.h"

ORB_BEGIN_DECLS

typedef struct orb_pan_tilt_def {
    double yaw;                 ///< default 0. Never wrapped, so a double for precision
    float pitch;                ///< default 0
    float min_yaw, max_yaw;     ///< default -INFINITY and INFINITY
    float min_pitch, max_pitch; ///< default 0.001 short of straight up and straight down
    orb_axes axes;
} orb_pan_tilt_def;

typedef struct orb_pan_tilt {
    // Private
    orb_orbit orbit;
} orb_pan_tilt;

ORB_API orb_pan_tilt_def orb_pan_tilt_defaults(void);
ORB_API const orb_table *orb_pan_tilt_table(void);

/// Fixes the limits and axes, and clamps the angles. Fails on a minimum above its maximum.
ORB_API orb_status orb_pan_tilt_init(orb_pan_tilt *rig, const orb_pan_tilt_def *def);
/// The present angles, with the limits and axes.
ORB_API orb_pan_tilt_def orb_pan_tilt_get_def(const orb_pan_tilt *rig);
/// Sets both angles, clamped. Fails as init does, or if the limits or axes change.
ORB_API orb_status orb_pan_tilt_set(orb_pan_tilt *rig, const orb_pan_tilt_def *def);
/// As `_set`, for animation: a clamped pitch is not counted in `_pitch_limit_hits`.
ORB_API orb_status orb_pan_tilt_steer(orb_pan_tilt *rig, const orb_pan_tilt_def *def);

/// Adds to both angles, stopping at the limits. If either delta is not finite, applies neither.
ORB_API orb_status orb_pan_tilt_turn(orb_pan_tilt *rig, float yaw_delta, float pitch_delta);
/// Each clamps its value to the limits, and fails if it is not finite.
ORB_API orb_status orb_pan_tilt_set_yaw(orb_pan_tilt *rig, double yaw);
ORB_API orb_status orb_pan_tilt_set_pitch(orb_pan_tilt *rig, float pitch);
/// Faces the same way as a camera with this rotation, as nearly as the limits allow, without
/// unwinding whole turns of yaw. `rotation` may have any length, but must be finite.
ORB_API orb_status orb_pan_tilt_inherit(orb_pan_tilt *rig, orb_quat rotation);

ORB_API double orb_pan_tilt_yaw(const orb_pan_tilt *rig);
ORB_API float orb_pan_tilt_pitch(const orb_pan_tilt *rig);
/// How many sets and turns the pitch limits have clamped since init.
ORB_API uint32_t orb_pan_tilt_pitch_limit_hits(const orb_pan_tilt *rig);

ORB_API orb_quat orb_pan_tilt_rotation(const orb_pan_tilt *rig);

/// Whatever carries the camera teleported. The yaw turns by as much as it did, within the limits.
/// Fails on poses that are not finite.
ORB_API orb_status orb_pan_tilt_warp(orb_pan_tilt *rig, orb_pose from, orb_pose to);

ORB_END_DECLS
#endif
