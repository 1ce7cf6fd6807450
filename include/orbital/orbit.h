/// \file
/// The orbit rig: a place on a sphere around a target, within limits.
///
///     position = target + distance * (cos pitch * (sin yaw * right - cos yaw * forward)
///                                     + sin pitch * up)
///
/// In glTF's axes, yaw 0 is on the target's +Z side and yaw grows toward +X. Values are clamped
/// when they are set, so a rig is never outside its limits. orb_look_rotation aims the camera.
#ifndef ORBITAL_ORBIT_H
#define ORBITAL_ORBIT_H

#include "axes.h"

ORB_BEGIN_DECLS

typedef struct orb_orbit_def {
    double yaw;                       ///< default 0. Never wrapped, so a double for precision
    float pitch, distance;            ///< default 0 and 1. Positive pitch is above the target
    float min_yaw, max_yaw;           ///< default -INFINITY and INFINITY
    float min_pitch, max_pitch;       ///< default 0.001 short of straight below and straight above
    float min_distance, max_distance; ///< default 0.001 and INFINITY
    orb_axes axes;
} orb_orbit_def;

typedef struct orb_orbit {
    // Private
    orb_orbit_def def;
    uint32_t pitch_limit_hits;
} orb_orbit;

ORB_API orb_orbit_def orb_orbit_defaults(void);
ORB_API const orb_table *orb_orbit_table(void);

/// Fixes the limits and axes, and clamps the values to the limits. Fails on a minimum above its
/// maximum, or a distance or minimum distance that is not above 0.
ORB_API orb_status orb_orbit_init(orb_orbit *rig, const orb_orbit_def *def);
/// The present values, with the limits and axes.
ORB_API orb_orbit_def orb_orbit_get_def(const orb_orbit *rig);
/// Sets yaw, pitch and distance together. Fails as init does, or if the limits or axes change.
ORB_API orb_status orb_orbit_set(orb_orbit *rig, const orb_orbit_def *def);
/// As `_set`, for animation: a clamped pitch is not counted in `_pitch_limit_hits`.
ORB_API orb_status orb_orbit_steer(orb_orbit *rig, const orb_orbit_def *def);

/// Adds to both angles, stopping at the limits. If either delta is not finite, applies neither.
ORB_API orb_status orb_orbit_turn(orb_orbit *rig, float yaw_delta, float pitch_delta);
/// Moves the rig `delta` further from its target (negative: closer), stopping at its limits. Fails
/// on a delta that is not finite.
ORB_API orb_status orb_orbit_dolly(orb_orbit *rig, float delta);

/// Each clamps its value to the limits, and fails if it is not finite.
ORB_API orb_status orb_orbit_set_yaw(orb_orbit *rig, double yaw);
ORB_API orb_status orb_orbit_set_pitch(orb_orbit *rig, float pitch);
ORB_API orb_status orb_orbit_set_distance(orb_orbit *rig, float distance);

/// Takes the angles and distance of `eye` around `target`, clamped. Whole turns are added to the
/// yaw to bring it as near to the present one as the limits allow. Straight above or below the
/// target, yaw does not change. Fails if a point is not finite, or `eye` equals `target`.
ORB_API orb_status orb_orbit_set_from(orb_orbit *rig, orb_vec3 eye, orb_vec3 target);
/// The same, but it keeps its own distance. Use it to take over from another camera.
ORB_API orb_status orb_orbit_inherit(orb_orbit *rig, orb_vec3 eye, orb_vec3 target);

ORB_API double orb_orbit_yaw(const orb_orbit *rig);
ORB_API float orb_orbit_pitch(const orb_orbit *rig);
ORB_API float orb_orbit_distance(const orb_orbit *rig);
/// How many sets and turns the pitch limits have clamped since init.
ORB_API uint32_t orb_orbit_pitch_limit_hits(const orb_orbit *rig);

/// Fails on a target, or a result, that is not finite.
ORB_API orb_status orb_orbit_place(const orb_orbit *rig, orb_vec3 target, orb_vec3 *position);

/// The target teleported. The yaw turns as the target did, within the limits. Fails on poses that
/// are not finite.
ORB_API orb_status orb_orbit_warp(orb_orbit *rig, orb_pose from, orb_pose to);

ORB_END_DECLS
#endif
