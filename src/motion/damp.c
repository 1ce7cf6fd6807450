// Half-life damping of values that the caller keeps.
#include "motion/response.h"

orb_response orb_halflife_response(float halflife, float dt) {
    if (dt == 0 || halflife == 0) {
        return dt == 0 ? response_paused() : response_rigid(dt);
    }
    // The velocity is always the lag times this rate, toward the goal.
    const double rate = ORB_LN2_DOUBLE / (double)halflife;
    const orb_decay decay = orb_decay_over(halflife, dt);
    return (orb_response){{(double)decay.keep, 0, -(double)decay.trail},
                          {-rate * (double)decay.keep, 0, (double)decay.alpha / (double)dt}};
}

orb_status orb_damp_float(orb_smooth_float *state, float goal, float halflife, float dt,
                          float *value) {
    const orb_status status = check_halflife_and_dt(halflife, dt);
    return status == ORB_OK
               ? orb_smooth_float_step(state, goal, orb_halflife_response(halflife, dt), value)
               : status;
}

orb_status orb_damp_vec3(orb_smooth_vec3 *state, orb_vec3 goal, float halflife, float dt,
                         orb_vec3 *value) {
    const orb_status status = check_halflife_and_dt(halflife, dt);
    return status == ORB_OK
               ? orb_smooth_vec3_step(state, goal, orb_halflife_response(halflife, dt), value)
               : status;
}

orb_status orb_damp_angle(orb_smooth_float *state, float goal, float halflife, float dt,
                          float *value) {
    const orb_status status = check_halflife_and_dt(halflife, dt);
    return status == ORB_OK
               ? orb_smooth_angle_step(state, goal, orb_halflife_response(halflife, dt), value)
               : status;
}

orb_status orb_damp_quat(orb_smooth_quat *state, orb_quat goal, float halflife, float dt,
                         orb_quat *value) {
    const orb_status status = check_halflife_and_dt(halflife, dt);
    return status == ORB_OK
               ? orb_smooth_quat_step(state, goal, orb_halflife_response(halflife, dt), value)
               : status;
}
