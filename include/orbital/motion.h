/// \file
/// Damping by half-life: the time in which half of the way to the goal is covered.
///
/// Each step here and in spring.h takes the goal as it stands at the step's end, and treats it as
/// having moved there steadily, so the path is the same at any frame rate. A step of `dt` 0 moves
/// the goal and nothing else: use one to make the goal jump. Each fails on a negative half-life or
/// `dt`, or any input or result that is not finite.
#ifndef ORBITAL_MOTION_H
#define ORBITAL_MOTION_H

#include "curve.h"
#include "math.h"

ORB_BEGIN_DECLS

/// The fraction of the way to a goal that is covered in `dt`: 1 - 2^(-dt / halflife). It is 0
/// whenever `dt` is 0 or less, and otherwise 1 for a half-life of 0 or less. A NaN gives NaN.
ORB_API float orb_halflife_alpha(float halflife, float dt);

/// A value that trails a goal. To start at rest, set `goal` and leave the others zero. The value is
/// `goal + lag`. The two are stored apart so that the lag stays accurate far from the origin.
typedef struct orb_smooth_float {
    float goal, lag;
    float velocity; ///< of the value, per second
} orb_smooth_float;

typedef struct orb_smooth_vec3 {
    orb_vec3 goal, lag, velocity;
} orb_smooth_vec3;

/// The value is `goal` turned by `lag`. Lag and velocity are rotation vectors: an axis in world
/// space, scaled by an angle.
typedef struct orb_smooth_quat {
    orb_quat goal;
    orb_vec3 lag, velocity;
} orb_smooth_quat;

/// A half-life of 0 means rigid.
ORB_API orb_status orb_damp_float(orb_smooth_float *state, float goal, float halflife, float dt,
                                  float *value);
ORB_API orb_status orb_damp_vec3(orb_smooth_vec3 *state, orb_vec3 goal, float halflife, float dt,
                                 orb_vec3 *value);
/// Goes the short way round. The value is within half a turn of `goal`.
ORB_API orb_status orb_damp_angle(orb_smooth_float *state, float goal, float halflife, float dt,
                                  float *value);
/// Goes the short way round. `goal` may have any length.
ORB_API orb_status orb_damp_quat(orb_smooth_quat *state, orb_quat goal, float halflife, float dt,
                                 orb_quat *value);

ORB_END_DECLS
#endif
