/// \file
/// The follow rig: keeps an offset from its target, rigidly, by half-life or on a spring.
#ifndef ORBITAL_FOLLOW_H
#define ORBITAL_FOLLOW_H

#include "axes.h"
#include "spring.h"

ORB_BEGIN_DECLS

/// What the offset turns with.
typedef enum orb_follow_frame {
    ORB_FOLLOW_WORLD = 0,  ///< nothing
    ORB_FOLLOW_TARGET = 1, ///< the target's rotation
    /// The horizontal direction from the target to `toward`, for a lock-on. While that point is on
    /// the target, or straight above or below it, the last heading is kept.
    ORB_FOLLOW_TOWARD = 2,
    /// The target's yaw, without its pitch and roll. A somersault does not flip it.
    ORB_FOLLOW_HEADING = 3
} orb_follow_frame;
ORB_CHECK_ENUM(orb_follow_frame);

ORB_API const orb_enum *orb_follow_frame_enum(void);

typedef struct orb_follow_def {
    orb_vec3 offset;        ///< default zero. In glTF's axes, (0, 2, 5) is above and behind
    orb_follow_frame frame; ///< default world
    orb_vec3 toward;        ///< a point in world space; default the origin
    float halflife;         ///< default 0: rigid, unless there is a spring
    orb_spring_def spring;  ///< instead of a half-life, when its frequency is above 0
    orb_axes axes;
    /// Damps the offset's rotation, so that the camera swings around the target. With the default 0
    /// it takes a straight short cut instead. The exceptions are ORB_FOLLOW_TOWARD and a rig with
    /// an `axis_halflife`, which then swing by `halflife` or the spring.
    float turn_halflife;
    /// Half-lives along the right, up and back of the reference frame that `frame` selects. A 0,
    /// the default, means `halflife`.
    orb_vec3 axis_halflife;
    /// The furthest that it may trail its goal; the limit eases in from half of this. The default,
    /// 0, is no limit.
    float max_lag;
} orb_follow_def;

typedef struct orb_follow {
    // Private
    orb_follow_def def;
    orb_pose last_target;
    orb_quat last_frame;
    orb_vec3 last_offset, lag, velocity;
    orb_vec3 turn_lag, turn_velocity, center_lag, center_velocity;
    float heading, unrest;
    uint32_t skipped_steps;
    bool started, warped, stirred;
} orb_follow;

ORB_API orb_follow_def orb_follow_defaults(void);
ORB_API const orb_table *orb_follow_table(void);

/// Fails on negative damping, or `halflife` or `axis_halflife` together with a spring.
ORB_API orb_status orb_follow_init(orb_follow *rig, const orb_follow_def *def);
ORB_API orb_follow_def orb_follow_get_def(const orb_follow *rig);
/// Changes the settings. The goal jumps at the start of the next step. Fails as init does, or if
/// the axes change.
ORB_API orb_status orb_follow_set(orb_follow *rig, const orb_follow_def *def);
/// As `_set`, but the goal moves steadily through the next step. Use it to animate settings.
ORB_API orb_status orb_follow_steer(orb_follow *rig, const orb_follow_def *def);
/// Moves `toward` steadily through the next step. Call it each frame for a point that moves. Fails
/// on a point that is not finite.
ORB_API orb_status orb_follow_lock_on(orb_follow *rig, orb_vec3 toward);

/// `target` is its pose at the step's end. A new, reset or rigid rig snaps to its goal, even when
/// `dt` is 0. Fails on a negative `dt`. A target or a goal that is not finite fails and counts as a
/// skipped step.
ORB_API orb_status orb_follow_step(orb_follow *rig, orb_pose target, float dt, orb_vec3 *position);

/// The point that the offset rotates around, as of the last step: for orb_composer_set_center or
/// orb_look_at_set_center.
ORB_API orb_vec3 orb_follow_center(const orb_follow *rig);

/// The next step snaps to its goal.
ORB_API void orb_follow_reset(orb_follow *rig);
/// The target teleported from one pose to another: the rig moves with it and keeps its lag, which
/// turns as its offset does. Fails on poses that are not finite.
ORB_API orb_status orb_follow_warp(orb_follow *rig, orb_pose from, orb_pose to);
/// Whether it is on its goal and will not move until the goal does. True within 20 half-lives of
/// the goal's last move.
ORB_API bool orb_follow_at_rest(const orb_follow *rig);
ORB_API uint32_t orb_follow_skipped_steps(const orb_follow *rig);

ORB_END_DECLS
#endif
