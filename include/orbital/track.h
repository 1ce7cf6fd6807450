/// \file
/// The track rig: moves along a smooth spline through your points, by arc length.
///
/// The spline is a centripetal Catmull-Rom: it passes through every point, and makes no loop or
/// cusp between two, however unevenly they are spaced. Points in a row that are the same, to within
/// rounding, count once.
#ifndef ORBITAL_TRACK_H
#define ORBITAL_TRACK_H

#include "math.h"
#include "reflect.h"

ORB_BEGIN_DECLS

typedef struct orb_track_def {
    /// In world space. Not copied: they must outlive the rig, and not change.
    const orb_vec3 *points;
    uint32_t point_count;
    bool closed; ///< whether the last point leads back to the first; default false
    /// How far along the track the rig is, from 0 (the default) to 1. Beyond that range, an open
    /// track stops at its end and a closed one goes round again.
    double progress;
    float halflife; ///< of the damping along the track, in orb_track_step; default 0.2
    bool straight;  ///< straight lines from point to point, instead of the spline; default false
} orb_track_def;

typedef struct orb_track {
    // Private
    orb_track_def def;
    double tick, ticks;
    struct orb_track_mark {
        double start;
        uint32_t index;
    } marks[32], cursor;
    struct orb_track_span {
        double terms[3][3], lengths[16];
        orb_vec3 from, to;
    } span;
    double goal, lag;
    orb_vec3 last_target, depth_axis;
    float rounding, unrest;
    bool following, stirred;
} orb_track;

ORB_API orb_track_def orb_track_defaults(void);
ORB_API const orb_table *orb_track_table(void);

/// Measures the track, in time proportional to its points. Fails with fewer than two distinct
/// points. The calls below fail on a rig that is all zeros, such as a zeroed one whose init failed.
ORB_API orb_status orb_track_init(orb_track *rig, const orb_track_def *def);
ORB_API orb_track_def orb_track_get_def(const orb_track *rig);
/// Fails as init does, or on a change to anything but `progress` and `halflife`.
ORB_API orb_status orb_track_set(orb_track *rig, const orb_track_def *def);
/// The same as `_set`, since `progress` is not damped.
ORB_API orb_status orb_track_steer(orb_track *rig, const orb_track_def *def);
/// Its cost grows only with the points passed since the last call, and even a long jump visits at
/// most a thirtieth of the track's points. Fails on a progress that is not finite.
ORB_API orb_status orb_track_set_progress(orb_track *rig, double progress);

/// To ride at a speed, add speed * dt / length to the progress.
ORB_API double orb_track_length(const orb_track *rig);

/// The point at the rig's progress. Fails if that overflows a float.
ORB_API orb_status orb_track_place(const orb_track *rig, orb_vec3 *position);
/// The nearest point to `target` on the whole track. `progress`, which may be null, receives how
/// far along that is. Fails on a target, or a result, that is not finite.
ORB_API orb_status orb_track_nearest(const orb_track *rig, orb_vec3 target, orb_vec3 *position,
                                     double *progress);

/// Follows a target, ignoring `progress`. With no half-life, this is the same as orb_track_nearest.
/// With one, the camera only ever moves along the track, and stays on its part of it until another
/// part is a third nearer to the target. A new or reset rig snaps to its goal. Fails as
/// orb_track_nearest does, or on a negative `dt`.
ORB_API orb_status orb_track_step(orb_track *rig, orb_vec3 target, float dt, orb_vec3 *position);
/// For an orthographic camera that faces `forward`: from now on, "nearest" ignores distance along
/// that direction. A zero vector undoes it. A world does this for such a camera if it has no aim.
ORB_API void orb_track_ignore_depth(orb_track *rig, orb_vec3 forward);

/// The next step snaps to its goal.
ORB_API void orb_track_reset(orb_track *rig);
/// Whether the last step left it on its goal, and nothing was changed since. True within 20
/// half-lives of the target's last move.
ORB_API bool orb_track_at_rest(const orb_track *rig);
/// The target teleported. The track stays where it is, and the camera jumps along it and keeps its
/// lag. Fails on poses that are not finite.
ORB_API orb_status orb_track_warp(orb_track *rig, orb_pose from, orb_pose to);

ORB_END_DECLS
#endif
