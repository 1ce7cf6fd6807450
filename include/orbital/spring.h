/// \file
/// Springs, stepped in closed form, so stable at any `dt`. The rules of motion.h hold here too.
#ifndef ORBITAL_SPRING_H
#define ORBITAL_SPRING_H

#include "motion.h"

ORB_BEGIN_DECLS

/// acceleration = w^2 * (goal - value) - 2 * damping_ratio * w * velocity, with w = 2 pi frequency.
typedef struct orb_spring_def {
    float frequency;     ///< hertz, as it would swing undamped. Default 0, which means rigid
    float damping_ratio; ///< default 1, the quickest that does not overshoot; 0 swings for ever
} orb_spring_def;

ORB_API orb_spring_def orb_spring_defaults(void);
ORB_API const orb_table *orb_spring_table(void);

/// The critically damped spring that, from rest, covers half of the way in `halflife`. A half-life
/// that is negative or not finite gives settings with which every step fails.
ORB_API orb_spring_def orb_spring_from_halflife(float halflife);
/// acceleration = stiffness * (goal - value) - damping * velocity.
/// A stiffness of 0 or less, or a negative damping, gives settings with which every step fails.
ORB_API orb_spring_def orb_spring_from_stiffness(float stiffness, float damping);

/// Each fails on a negative frequency or damping ratio.
ORB_API orb_status orb_spring_float(orb_smooth_float *state, float goal, orb_spring_def spring,
                                    float dt, float *value);
ORB_API orb_status orb_spring_vec3(orb_smooth_vec3 *state, orb_vec3 goal, orb_spring_def spring,
                                   float dt, orb_vec3 *value);
/// Goes the short way round. The value is within half a turn of `goal`.
ORB_API orb_status orb_spring_angle(orb_smooth_float *state, float goal, orb_spring_def spring,
                                    float dt, float *value);
/// Goes the short way round. `goal` may have any length.
ORB_API orb_status orb_spring_quat(orb_smooth_quat *state, orb_quat goal, orb_spring_def spring,
                                   float dt, orb_quat *value);

// In the four springs below, x, y and z are independent: for a single number, use x alone.

/// Two critically damped springs, the second following the first, so that it eases in as well as
/// out. From rest it covers half of the way in `halflife`. `stages[1]` holds the result's velocity.
ORB_API orb_status orb_double_spring(orb_smooth_vec3 stages[2], orb_vec3 goal, float halflife,
                                     float dt, orb_vec3 *value);

/// Arrives on time: `time_left` after the start of this step, the value reaches the goal and moves
/// with it from then on. Subtract `dt` from `time_left` after each step; it may go below 0.
ORB_API orb_status orb_timed_spring(orb_smooth_vec3 *state, orb_vec3 goal, float time_left,
                                    float dt, orb_vec3 *value);

/// Springs a velocity toward `goal`, critically damped, and adds the way travelled to `position`.
ORB_API orb_status orb_velocity_spring(orb_smooth_vec3 *velocity, orb_vec3 goal, float halflife,
                                       float dt, orb_vec3 *position);

/// Springs an acceleration toward `goal`, critically damped, and advances `velocity` and `position`
/// under it.
ORB_API orb_status orb_acceleration_spring(orb_smooth_vec3 *acceleration, orb_vec3 goal,
                                           float halflife, float dt, orb_vec3 *velocity,
                                           orb_vec3 *position);

ORB_END_DECLS
#endif
