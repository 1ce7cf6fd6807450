// The follow rig's geometry, which its settings and its steps share.
//
// The camera stands at target + offset + lag. In these names, `frame` is the rotation that the
// offset turns with, and it may lag too. `center_lag` is the part of the lag that the target's
// travel caused, and only aims read it.
#ifndef ORB_RIGS_FOLLOW_H
#define ORB_RIGS_FOLLOW_H

#include "motion/response.h"
#include "rigs/pursuit.h"

#include <orbital/follow.h>

static inline orb_quat follow_level_frame(const orb_follow_def *def, float heading) {
    return orb_quat_about(orb_axes_yaw_axis(&def->axes), (double)heading);
}

// The rotation that the offset turns with. `heading` is the one to hold, and becomes the new one.
static inline orb_quat follow_frame(const orb_follow *rig, orb_pose target, float *heading) {
    const orb_follow_def *def = &rig->def;
    if (def->frame == ORB_FOLLOW_WORLD || def->frame == ORB_FOLLOW_TARGET) {
        return def->frame == ORB_FOLLOW_TARGET ? orb_quat_normalize(target.rotation)
                                               : quat_identity();
    }
    if (def->frame == ORB_FOLLOW_TOWARD) {
        orb_sight_angles(vec3_sub(def->toward, target.position), &def->axes, heading, NULL);
    } else {
        *heading = orb_tumbling_heading(target.rotation, &def->axes, rig->started ? heading : NULL);
    }
    return follow_level_frame(def, *heading);
}

// Whether the offset's rotation has a lag of its own, so that the camera swings round the target.
// If not, a turn adds to the position's lag, and the camera cuts the corner.
static inline bool follow_arcs(const orb_follow_def *def) {
    return def->frame == ORB_FOLLOW_TOWARD || def->turn_halflife > 0 ||
           !vec3_is_zero(def->axis_halflife);
}

// The offset's rotation, with the turn's lag applied.
static inline orb_quat follow_lagged(const orb_follow *rig, orb_quat frame) {
    return vec3_is_zero(rig->turn_lag) ? frame
                                       : orb_quat_mul(orb_quat_from_turn(rig->turn_lag), frame);
}

// From the target to where the camera would stand with no lag of position, as of the last step.
static inline orb_vec3 follow_last_arm(const orb_follow *rig) {
    return orb_quat_rotate(follow_lagged(rig, rig->last_frame), rig->last_offset);
}

static inline void follow_snap_to_goal(orb_follow *rig) {
    rig->lag = rig->velocity = rig->turn_lag = rig->turn_velocity = vec3_zero();
    rig->center_lag = rig->center_velocity = vec3_zero();
}

// On overflow, snap to the goal so that the rig is never stuck.
static inline void follow_snap_on_overflow(orb_follow *rig) {
    if (!vec3_is_finite(rig->lag) || !vec3_is_finite(rig->velocity) ||
        !vec3_is_finite(rig->turn_lag) || !vec3_is_finite(rig->turn_velocity) ||
        !vec3_is_finite(rig->center_lag) || !vec3_is_finite(rig->center_velocity)) {
        follow_snap_to_goal(rig);
    }
}

// A lag after the soft limit of `max_lag`.
static inline orb_vec3 follow_limit(const orb_follow_def *def, orb_vec3 lag) {
    const double most = (double)def->max_lag;
    const double length = sqrt(vec3_dot_double(lag, lag));
    return most > 0 && length > most / 2
               ? vec3_scale(lag, (float)(lag_soft_limit(length, most / 2, most) / length))
               : lag;
}

// After a teleport in the mode `toward`, takes the heading to that point's new position.
void orb_follow_finish_warp(orb_follow *rig);

#endif
