/// \file
/// The dynamic orbit: a third-person camera on a sphere or three rings, damped along the arc.
///
/// It orbits a point that trails the target by `target_halflife`, but never so far that the target
/// passes the camera. Yaw is never wrapped: if the goal gets several turns ahead, the camera makes
/// all of those turns.
#ifndef ORBITAL_DYNAMIC_ORBIT_H
#define ORBITAL_DYNAMIC_ORBIT_H

#include "blend.h"
#include "orbit.h"

ORB_BEGIN_DECLS

/// A level circle around the target.
typedef struct orb_ring {
    float height; ///< above the target
    float radius; ///< above 0
} orb_ring;

typedef struct orb_dynamic_orbit_def {
    orb_orbit_def orbit; ///< the goal's angles and distance, their limits, and the axes
    /// Where the camera stands at the lowest, the middle and the highest pitch, scaled by
    /// `orbit.distance`. The surface through them is smooth and never overshoots a ring.
    orb_ring rings[3];
    uint32_t ring_count;   ///< 3, or the default 0 for a sphere
    float halflife;        ///< of the damping along the arc; default 0.1
    float target_halflife; ///< of the lag behind the target; default 0.1
    orb_blend_shape shape; ///< default spherical
    bool recenter;         ///< swing round behind a target that moves; default false
    float recenter_delay;  ///< seconds after the last change of yaw or pitch; default 1
    /// Default 0.5. It is slower while the target covers less than twice the camera's distance a
    /// second.
    float recenter_halflife;
    bool recenter_pitch; ///< go back to `home_pitch`, with the same timing; default false
    float home_pitch;    ///< default 0
} orb_dynamic_orbit_def;

typedef struct orb_dynamic_orbit {
    // Private
    orb_dynamic_orbit_def def;
    struct orb_orbit_goal {
        double yaw;
        float pitch, distance;
    } last_goal;
    double idle_time;
    orb_vec3 last_target, target_lag, jump_lag, offset;
    float course, yaw_lag, unrest, target_unrest, input_dt;
    uint32_t skipped_steps, pitch_limit_hits;
    bool started, turned, has_input_dt;
} orb_dynamic_orbit;

ORB_API orb_dynamic_orbit_def orb_dynamic_orbit_defaults(void);
ORB_API const orb_table *orb_dynamic_orbit_table(void);

/// Fails as orb_orbit_init does, or on a negative time or a number of rings other than 0 or 3.
ORB_API orb_status orb_dynamic_orbit_init(orb_dynamic_orbit *rig, const orb_dynamic_orbit_def *def);
/// The settings, with the goal's present angles and distance.
ORB_API orb_dynamic_orbit_def orb_dynamic_orbit_get_def(const orb_dynamic_orbit *rig);
/// The goal jumps at the start of the next step. Fails as init does, or on a change of limits,
/// rings or axes.
ORB_API orb_status orb_dynamic_orbit_set(orb_dynamic_orbit *rig, const orb_dynamic_orbit_def *def);
/// As `_set`, but the goal moves steadily through the next step. Use it to animate settings.
ORB_API orb_status orb_dynamic_orbit_steer(orb_dynamic_orbit *rig,
                                           const orb_dynamic_orbit_def *def);

/// As orb_orbit_turn and orb_orbit_dolly. The goal moves steadily through the next step.
ORB_API orb_status orb_dynamic_orbit_turn(orb_dynamic_orbit *rig, float yaw_delta,
                                          float pitch_delta);
ORB_API orb_status orb_dynamic_orbit_dolly(orb_dynamic_orbit *rig, float delta);
/// For slow motion or a pause: in the next step only, turns and dollies are damped over `input_dt`
/// instead of `dt`. Pass each frame's real time. Fails on a negative time.
ORB_API orb_status orb_dynamic_orbit_set_input_dt(orb_dynamic_orbit *rig, float input_dt);

/// As the orbit's calls of these names. The goal jumps at the start of the next step.
ORB_API orb_status orb_dynamic_orbit_set_yaw(orb_dynamic_orbit *rig, double yaw);
ORB_API orb_status orb_dynamic_orbit_set_pitch(orb_dynamic_orbit *rig, float pitch);

/// These are the goal's values, which the camera trails.
ORB_API double orb_dynamic_orbit_yaw(const orb_dynamic_orbit *rig);
ORB_API float orb_dynamic_orbit_pitch(const orb_dynamic_orbit *rig);
/// The point that it orbits, as of the last step: for orb_composer_set_center or
/// orb_look_at_set_center.
ORB_API orb_vec3 orb_dynamic_orbit_center(const orb_dynamic_orbit *rig);
/// How many sets and turns the pitch limits have clamped since init.
ORB_API uint32_t orb_dynamic_orbit_pitch_limit_hits(const orb_dynamic_orbit *rig);

/// Takes over from a camera at `eye`: the next step snaps to that camera's angles around `target`,
/// within the limits, and at the rig's own distance. With rings, it picks the pitch that best
/// matches the eye's elevation, and then its distance. Fails if a point is not finite, or `eye`
/// equals `target`.
ORB_API orb_status orb_dynamic_orbit_inherit(orb_dynamic_orbit *rig, orb_vec3 eye, orb_vec3 target);

/// `target` is its pose at the end of the step. A new, reset or rigid rig snaps to its goal, even
/// when `dt` is 0. Fails on a negative `dt`. A target or a goal that is not finite fails and counts
/// as a skipped step.
ORB_API orb_status orb_dynamic_orbit_step(orb_dynamic_orbit *rig, orb_pose target, float dt,
                                          orb_vec3 *position);

/// The next step snaps to its goal.
ORB_API void orb_dynamic_orbit_reset(orb_dynamic_orbit *rig);
/// The target teleported from one pose to another. The rig moves with it and keeps its lag; its yaw
/// turns as the target did, within the limits. Fails on poses that are not finite.
ORB_API orb_status orb_dynamic_orbit_warp(orb_dynamic_orbit *rig, orb_pose from, orb_pose to);
/// Whether it is on its goal. True within 20 half-lives of the goal's last move.
ORB_API bool orb_dynamic_orbit_at_rest(const orb_dynamic_orbit *rig);
ORB_API uint32_t orb_dynamic_orbit_skipped_steps(const orb_dynamic_orbit *rig);

ORB_END_DECLS
#endif
