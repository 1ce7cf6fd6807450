#include "motion/response.h"

static float response_weigh(const orb_response_row *row, float lag, float velocity, float moved) {
    return lag_flush((float)(row->lag * (double)lag + row->velocity * (double)velocity +
                             row->moved * (double)moved));
}

static void response_apply(const orb_response *response, float moved, float *lag, float *velocity) {
    const float old_lag = *lag;
    *lag = response_weigh(&response->lag, old_lag, *velocity, moved);
    *velocity = response_weigh(&response->velocity, old_lag, *velocity, moved);
}

void orb_respond(const orb_response *response, orb_vec3 moved, orb_vec3 *lag, orb_vec3 *velocity) {
    response_apply(response, moved.x, &lag->x, &velocity->x);
    response_apply(response, moved.y, &lag->y, &velocity->y);
    response_apply(response, moved.z, &lag->z, &velocity->z);
}

static orb_status smooth_float_store(orb_smooth_float *state, orb_smooth_float next, float *value) {
    const float result = next.goal + next.lag;
    if (!float_is_finite(result) || !float_is_finite(next.velocity)) {
        return ORB_ERROR_NOT_FINITE;
    }
    *state = next;
    *value = result;
    return ORB_OK;
}

orb_status orb_smooth_float_step(orb_smooth_float *state, float goal, orb_response response,
                                 float *value) {
    orb_smooth_float next = {goal, state->lag, state->velocity};
    response_apply(&response, goal - state->goal, &next.lag, &next.velocity);
    return smooth_float_store(state, next, value);
}

orb_status orb_smooth_angle_step(orb_smooth_float *state, float goal, orb_response response,
                                 float *value) {
    orb_smooth_float next = {goal, state->lag, state->velocity};
    response_apply(&response, orb_angle_delta(state->goal, goal), &next.lag, &next.velocity);
    next.lag = orb_angle_wrap(next.lag);
    return smooth_float_store(state, next, value);
}

orb_status orb_smooth_vec3_step(orb_smooth_vec3 *state, orb_vec3 goal, orb_response response,
                                orb_vec3 *value) {
    orb_smooth_vec3 next = {goal, state->lag, state->velocity};
    orb_respond(&response, vec3_sub(goal, state->goal), &next.lag, &next.velocity);
    const orb_vec3 result = vec3_add(goal, next.lag);
    if (!vec3_is_finite(result) || !vec3_is_finite(next.velocity)) {
        return ORB_ERROR_NOT_FINITE;
    }
    *state = next;
    *value = result;
    return ORB_OK;
}

// Rotations about different axes do not add, so work in rotation vectors relative to the goal at
// mid-step. The goal's own path is straight there, and the error is of second order.
orb_status orb_smooth_quat_step(orb_smooth_quat *state, orb_quat goal, orb_response response,
                                orb_quat *value) {
    orb_smooth_quat next = {orb_quat_normalize(goal), state->lag, state->velocity};
    // The stored goal has unit length already, unless the caller has just written it.
    const orb_vec3 moved = orb_quat_to_turn(
        orb_quat_mul(orb_quat_normalize(next.goal), quat_inverse(orb_quat_normalize(state->goal))));
    const orb_vec3 half_move = vec3_scale(moved, 0.5F);
    const orb_quat half_back = orb_quat_from_turn(vec3_negate(half_move));

    const orb_vec3 start = orb_quat_to_turn(orb_quat_mul(orb_quat_from_turn(next.lag), half_back));
    orb_vec3 lag = vec3_add(start, half_move);
    orb_respond(&response, moved, &lag, &next.velocity);
    const orb_quat behind = orb_quat_mul(orb_quat_from_turn(vec3_add(lag, half_move)), half_back);
    next.lag = orb_quat_to_turn(behind);

    const orb_quat result = orb_quat_normalize(orb_quat_mul(behind, next.goal));
    if (!quat_is_finite(result) || !vec3_is_finite(next.velocity)) {
        return ORB_ERROR_NOT_FINITE;
    }
    *state = next;
    *value = result;
    return ORB_OK;
}
