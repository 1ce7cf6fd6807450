// The damped spring, in closed form.
#include "motion/response.h"
#include "reflect/field.h"

orb_spring_def orb_spring_defaults(void) { return (orb_spring_def){0, 1}; }

ORB_DEFAULTS_WRITER(spring, orb_spring_def)

const orb_table *orb_spring_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_spring_def, frequency, FLOAT), ORB_LIVE(HERTZ, ORB_FLAG_NOT_NEGATIVE),
         .help = "Oscillations a second, without damping; 0 is no spring"},
        {ORB_MEMBER(orb_spring_def, damping_ratio, FLOAT), ORB_LIVE(NONE, ORB_FLAG_NOT_NEGATIVE),
         .help = "Below 1 it overshoots, and above 1 it settles more slowly"},
    };
    static const orb_table table = {ORB_TABLE("spring", orb_spring_def, fields),
                                    .defaults = write_spring_defaults};
    return &table;
}

orb_spring_def orb_spring_from_halflife(float halflife) {
    orb_spring_def spring = orb_spring_defaults();
    if (check_dt(halflife) != ORB_OK) {
        spring.frequency = NAN;
    } else if (halflife > 0) {
        const double frequency = ORB_SPRING_HALF_WAY / (2 * ORB_PI_DOUBLE * (double)halflife);
        spring.frequency = (float)double_min(frequency, (double)FLT_MAX);
    }
    return spring;
}

orb_spring_def orb_spring_from_stiffness(float stiffness, float damping) {
    if (!(stiffness > 0)) {
        return (orb_spring_def){NAN, NAN};
    }
    const double rate = sqrt((double)stiffness);
    return (orb_spring_def){(float)(rate / (2 * ORB_PI_DOUBLE)),
                            (float)((double)damping / (2 * rate))};
}

// A spring's state after some time, with its goal at rest. Time is scaled by the natural frequency,
// so that the stiffness is 1.
typedef struct spring_swing {
    double left;   // what remains of a lag of 1, released from rest
    double closed; // 1 - left, computed without cancellation
    double reach;  // the lag after setting out from the goal at a velocity of 1
    double speed;  // and the velocity then
} spring_swing;

static spring_swing spring_underdamped(double ratio, double time) {
    const double rate = sqrt((1 - ratio) * (1 + ratio));
    const double fade = exp_of_negative(ratio * time);
    const orb_sine_cosine phase = orb_sincos_double(rate * time);
    const double reach = fade * phase.sine / rate;
    const double left = fade * phase.cosine + ratio * reach;
    // For a shorter time, 1 - left cancels, and the first term of its series is more accurate.
    const double brief = 1e-5;
    return (spring_swing){left, time < brief ? time * time / 2 : 1 - left, reach,
                          fade * phase.cosine - ratio * reach};
}

// The integral of e^(-rate t) from 0 to `time`.
static double spring_fade_integral(double rate, double time) {
    return rate == 0 ? time : -orb_exp2m1_double(-rate * time / ORB_LN2_DOUBLE) / rate;
}

// The sum of a slow decay and a fast one, arranged so that nothing cancels as they become the same
// at critical damping.
static spring_swing spring_overdamped(double ratio, double time) {
    const double spread = sqrt((ratio - 1) * (ratio + 1));
    const double fast = ratio + spread;
    const double slow = 1 / fast;
    const double fade = exp_of_negative(slow * time);
    const double reach = fade * spring_fade_integral(2 * spread, time);
    return (spring_swing){fade + slow * reach, slow * (spring_fade_integral(slow, time) - reach),
                          reach, exp_of_negative(fast * time) - slow * reach};
}

orb_response orb_spring_response(orb_spring_def spring, float dt) {
    if (dt == 0 || spring.frequency == 0) {
        return dt == 0 ? response_paused() : response_rigid(dt);
    }
    const double rate = spring_rate(spring);
    const double ratio = (double)spring.damping_ratio;
    const double time = rate * (double)dt;
    const spring_swing swing =
        ratio < 1 ? spring_underdamped(ratio, time) : spring_overdamped(ratio, time);
    // Seen from the moving goal, the spring starts with less velocity and feels a steady drag.
    const double trail = (swing.reach + 2 * ratio * swing.closed) / time;
    return (orb_response){{swing.left, swing.reach / rate, -trail},
                          {-swing.reach * rate, swing.speed, swing.closed / (double)dt}};
}

// The same result as the table's check, but cheap enough for every step.
static orb_status spring_check_step(orb_spring_def spring, float dt) {
    if (!float_is_finite(spring.frequency) || !float_is_finite(spring.damping_ratio)) {
        return ORB_ERROR_NOT_FINITE;
    }
    return spring.frequency < 0 || spring.damping_ratio < 0 ? ORB_ERROR_OUT_OF_RANGE : check_dt(dt);
}

orb_status orb_spring_float(orb_smooth_float *state, float goal, orb_spring_def spring, float dt,
                            float *value) {
    const orb_status status = spring_check_step(spring, dt);
    return status == ORB_OK
               ? orb_smooth_float_step(state, goal, orb_spring_response(spring, dt), value)
               : status;
}

orb_status orb_spring_vec3(orb_smooth_vec3 *state, orb_vec3 goal, orb_spring_def spring, float dt,
                           orb_vec3 *value) {
    const orb_status status = spring_check_step(spring, dt);
    return status == ORB_OK
               ? orb_smooth_vec3_step(state, goal, orb_spring_response(spring, dt), value)
               : status;
}

orb_status orb_spring_angle(orb_smooth_float *state, float goal, orb_spring_def spring, float dt,
                            float *value) {
    const orb_status status = spring_check_step(spring, dt);
    return status == ORB_OK
               ? orb_smooth_angle_step(state, goal, orb_spring_response(spring, dt), value)
               : status;
}

orb_status orb_spring_quat(orb_smooth_quat *state, orb_quat goal, orb_spring_def spring, float dt,
                           orb_quat *value) {
    const orb_status status = spring_check_step(spring, dt);
    return status == ORB_OK
               ? orb_smooth_quat_step(state, goal, orb_spring_response(spring, dt), value)
               : status;
}

// The cubic that takes the lag and its rate of change to 0 in `time_left`. It is the spring whose
// stiffness is 6 / time_left^2, so each step carries on the same cubic.
static orb_response spring_timed_response(float time_left, float dt) {
    if (dt == 0 || time_left <= dt) {
        return dt == 0 ? response_paused() : response_rigid(dt);
    }
    const double gone = (double)dt / (double)time_left;
    const double rest = 1 - gone;
    const double speed = rest * (1 - 3 * gone);
    return (orb_response){
        {rest * rest * (1 + 2 * gone), rest * rest * (double)dt, -rest * rest},
        {-6 * gone * rest / (double)time_left, speed, (4 - 3 * gone) / (double)time_left}};
}

orb_status orb_timed_spring(orb_smooth_vec3 *state, orb_vec3 goal, float time_left, float dt,
                            orb_vec3 *value) {
    const orb_status status = float_is_finite(time_left) ? check_dt(dt) : ORB_ERROR_NOT_FINITE;
    return status == ORB_OK
               ? orb_smooth_vec3_step(state, goal, spring_timed_response(time_left, dt), value)
               : status;
}
