// Springs whose output drives something else: a second spring, a position, or a velocity.
//
// With s the fraction of the step gone and x = rate * dt, the lag of a critically damped spring
// behind a goal that moves by d is
//
//     -2 d / x + (P + Q s) e^(-x s),  P = lag + 2 d / x,  Q = x lag + dt velocity + d.
//
// Whatever it drives has a closed form in P and Q, and so is a weighted sum of lag, velocity and d.
#include "motion/response.h"

// Below this x, 2 d / x would swamp the other terms, and the spring's effect is negligible.
static const double chain_brief = 1e-8;

static orb_vec3 chain_weigh(orb_response_row row, const orb_smooth_vec3 *state, orb_vec3 goal) {
    const orb_response response = {.lag = row};
    orb_vec3 sum = state->lag;
    orb_vec3 unwanted = state->velocity;
    orb_respond(&response, vec3_sub(goal, state->goal), &sum, &unwanted);
    return sum;
}

// of_steady * (-2 d / x) + of_p * P + of_q * Q.
static orb_response_row chain_row(double of_steady, double of_p, double of_q, double x, double dt) {
    return (orb_response_row){of_p + of_q * x, of_q * dt, 2 * (of_p - of_steady) / x + of_q};
}

// What the first stage's lag adds to the second's, on top of the second's own response to the goal.
static orb_response chain_coupling(double rate, double dt) {
    const double x = rate * dt;
    if (x < chain_brief) {
        return (orb_response){{0, 0, 0}, {0, 0, 0}};
    }
    const double fade = exp_of_negative(x);
    const double of_p = x * x * fade / 2;
    const double of_q = of_p / 3;
    return (orb_response){
        chain_row(1 - (1 + x) * fade, of_p, of_q, x, dt),
        chain_row(x * x * fade / dt, of_p * (2 - x) / dt, of_q * (3 - x) / dt, x, dt)};
}

orb_status orb_double_spring(orb_smooth_vec3 stages[2], orb_vec3 goal, float halflife, float dt,
                             orb_vec3 *value) {
    orb_status status = check_halflife_and_dt(halflife, dt);
    if (status != ORB_OK) {
        return status;
    }
    // The pair is half way when (1 + x + x^2 / 2 + x^3 / 6) e^-x = 1/2.
    const double pair_half_way = 3.6720607488508961;
    const orb_spring_def each =
        orb_spring_from_halflife(halflife * (float)(ORB_SPRING_HALF_WAY / pair_half_way));
    const orb_response response = orb_spring_response(each, dt);
    const orb_response coupling = chain_coupling(spring_rate(each), (double)dt);

    orb_smooth_vec3 first = stages[0];
    orb_smooth_vec3 second = stages[1];
    orb_vec3 unwanted;
    status = orb_smooth_vec3_step(&first, goal, response, &unwanted);
    orb_respond(&response, vec3_sub(goal, second.goal), &second.lag, &second.velocity);
    second.goal = goal;
    second.lag = vec3_add(second.lag, chain_weigh(coupling.lag, &stages[0], goal));
    second.velocity = vec3_add(second.velocity, chain_weigh(coupling.velocity, &stages[0], goal));
    const orb_vec3 result = vec3_add(goal, second.lag);
    if (status != ORB_OK || !vec3_is_finite(result) || !vec3_is_finite(second.velocity)) {
        return ORB_ERROR_NOT_FINITE;
    }
    stages[0] = first;
    stages[1] = second;
    *value = result;
    return ORB_OK;
}

// The integrals of e^(-x s), s e^(-x s) and s^2 e^(-x s) over 0..1.
static void chain_moments(double x, double moments[3]) {
    const double fade = exp_of_negative(x);
    // A recurrence links each moment to the next. It is stable upward for a large x, and downward
    // for a small one. Going down, start at a power high enough that the error of starting from 0
    // dies out.
    if (x >= 1) {
        moments[0] = (1 - fade) / x;
        moments[1] = (moments[0] - fade) / x;
        moments[2] = (2 * moments[1] - fade) / x;
        return;
    }
    const int far_up = 20;
    double moment = 0;
    for (int power = far_up; power > 0; --power) {
        moment = (x * moment + fade) / power;
        if (power <= 3) {
            moments[power - 1] = moment;
        }
    }
}

// The value's mean over the step, and its mean weighted by the time still to go.
typedef struct chain_means {
    orb_vec3 plain, early;
} chain_means;

static chain_means chain_means_over(const orb_smooth_vec3 *state, orb_vec3 goal,
                                    orb_spring_def spring, float dt) {
    chain_means means = {orb_vec3_lerp(state->goal, goal, 0.5F),
                         orb_vec3_lerp(state->goal, goal, 1.0F / 3)};
    if (spring.frequency == 0) {
        return means;
    }
    const double x = spring_rate(spring) * (double)dt;
    orb_response_row plain = {1, (double)dt / 2, -1.0 / 2};
    orb_response_row early = {1, (double)dt / 3, -1.0 / 3};
    if (x >= chain_brief) {
        double m[3];
        chain_moments(x, m);
        plain = chain_row(1, m[0], m[1], x, (double)dt);
        early = chain_row(1, 2 * (m[0] - m[1]), 2 * (m[1] - m[2]), x, (double)dt);
    }
    means.plain = vec3_add(means.plain, chain_weigh(plain, state, goal));
    means.early = vec3_add(means.early, chain_weigh(early, state, goal));
    return means;
}

// Steps a copy of the spring, for the caller to store once all else is known to be finite.
static orb_status chain_step(orb_smooth_vec3 *copy, orb_vec3 goal, float halflife, float dt,
                             chain_means *means) {
    const orb_status status = check_halflife_and_dt(halflife, dt);
    if (status != ORB_OK) {
        return status;
    }
    const orb_spring_def spring = orb_spring_from_halflife(halflife);
    *means = chain_means_over(copy, goal, spring, dt);
    orb_vec3 unwanted;
    return orb_smooth_vec3_step(copy, goal, orb_spring_response(spring, dt), &unwanted);
}

orb_status orb_velocity_spring(orb_smooth_vec3 *velocity, orb_vec3 goal, float halflife, float dt,
                               orb_vec3 *position) {
    orb_smooth_vec3 next = *velocity;
    chain_means means;
    const orb_status status = chain_step(&next, goal, halflife, dt, &means);
    if (status != ORB_OK) {
        return status;
    }
    const orb_vec3 reached = vec3_add_scaled(*position, means.plain, dt);
    if (!vec3_is_finite(reached)) {
        return ORB_ERROR_NOT_FINITE;
    }
    *velocity = next;
    *position = reached;
    return ORB_OK;
}

orb_status orb_acceleration_spring(orb_smooth_vec3 *acceleration, orb_vec3 goal, float halflife,
                                   float dt, orb_vec3 *velocity, orb_vec3 *position) {
    orb_smooth_vec3 next = *acceleration;
    chain_means means;
    const orb_status status = chain_step(&next, goal, halflife, dt, &means);
    if (status != ORB_OK) {
        return status;
    }
    const orb_vec3 mean_velocity = vec3_add_scaled(*velocity, means.early, dt / 2);
    const orb_vec3 reached = vec3_add_scaled(*position, mean_velocity, dt);
    const orb_vec3 last_velocity = vec3_add_scaled(*velocity, means.plain, dt);
    if (!vec3_is_finite(reached) || !vec3_is_finite(last_velocity)) {
        return ORB_ERROR_NOT_FINITE;
    }
    *acceleration = next;
    *velocity = last_velocity;
    *position = reached;
    return ORB_OK;
}
