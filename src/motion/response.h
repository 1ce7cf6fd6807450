// Half-life damping, springs and the timed spring are all linear, so one step of any of them is a
// 2x3 matrix. Each kind of damping computes its matrix, and each type of value has one function to
// apply it.
#ifndef ORB_MOTION_RESPONSE_H
#define ORB_MOTION_RESPONSE_H

#include "math/quat.h"
#include "motion/halflife.h"

#include <orbital/spring.h>

// What the old lag, the old velocity and the goal's move each add to a new value.
typedef struct orb_response_row {
    double lag, velocity, moved;
} orb_response_row;

typedef struct orb_response {
    orb_response_row lag, velocity;
} orb_response;

// A step of `dt` 0: the value and its velocity stay.
static inline orb_response response_paused(void) { return (orb_response){{1, 0, -1}, {0, 1, 0}}; }

// On the goal, and moving with it.
static inline orb_response response_rigid(float dt) {
    ORB_ASSERT(dt > 0);
    return (orb_response){{0, 0, 0}, {0, 0, 1 / (double)dt}};
}

// For settings and a `dt` that have been checked.
orb_response orb_halflife_response(float halflife, float dt);
orb_response orb_spring_response(orb_spring_def spring, float dt);

// A half-life obeys the same rule as a `dt`.
static inline orb_status check_halflife_and_dt(float halflife, float dt) {
    const orb_status status = check_dt(halflife);
    return status == ORB_OK ? check_dt(dt) : status;
}

// Radians a second.
static inline double spring_rate(orb_spring_def spring) {
    return 2 * ORB_PI_DOUBLE * (double)spring.frequency;
}

// A critically damped spring is half way when rate * time is this: (1 + x) e^-x = 1/2.
#define ORB_SPRING_HALF_WAY 1.6783469900166605

static inline double exp_of_negative(double x) { return orb_exp2_double(-x / ORB_LN2_DOUBLE); }

// Steps a lag and a velocity behind a goal that moved by `moved`. They may overflow.
void orb_respond(const orb_response *response, orb_vec3 moved, orb_vec3 *lag, orb_vec3 *velocity);

// What the public damping and spring calls share. Each fails on a result that is not finite.
orb_status orb_smooth_float_step(orb_smooth_float *state, float goal, orb_response response,
                                 float *value);
orb_status orb_smooth_angle_step(orb_smooth_float *state, float goal, orb_response response,
                                 float *value);
orb_status orb_smooth_vec3_step(orb_smooth_vec3 *state, orb_vec3 goal, orb_response response,
                                orb_vec3 *value);
orb_status orb_smooth_quat_step(orb_smooth_quat *state, orb_quat goal, orb_response response,
                                orb_quat *value);

#endif
