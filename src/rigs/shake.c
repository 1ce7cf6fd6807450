#include "motion/noise.h"
#include "rigs/rig.h"

#include <orbital/shake.h>

typedef struct orb_running_impulse shake_impulse;

orb_shake_def orb_shake_defaults(void) {
    return (orb_shake_def){.amplitude = 0.1F,
                           .frequency = 10,
                           .trauma = 1,
                           .axes = orb_axes_gltf(),
                           .move_weights = {1, 1, 1},
                           .turn_weights = {1, 1, 1}};
}

orb_impulse orb_impulse_defaults(void) {
    return (orb_impulse){.trauma = 1, .duration = 1, .reach = INFINITY};
}

ORB_DEFAULTS_WRITER(shake, orb_shake_def)
ORB_DEFAULTS_WRITER(impulse, orb_impulse)

const orb_table *orb_shake_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_shake_def, amplitude, FLOAT), ORB_LIVE(LENGTH, ORB_FLAG_NOT_NEGATIVE),
         .slider_maximum = 1, .help = "The furthest that the camera moves, at full trauma."},
        {ORB_MEMBER(orb_shake_def, angle, FLOAT), ORB_LIVE(ANGLE, 0), .maximum = ORB_PI_DOUBLE,
         .slider_maximum = ORB_PI_DOUBLE / 12,
         .help = "The furthest that the camera turns, at full trauma."},
        {ORB_MEMBER(orb_shake_def, frequency, FLOAT), ORB_LIVE(HERTZ, ORB_FLAG_NOT_NEGATIVE),
         .help = "The rate of the quickest swings. Changing it makes no jump. Try 1 for a "
                 "hand-held look."},
        {ORB_MEMBER(orb_shake_def, seed, UINT), ORB_LIVE(NONE, 0),
         .help = "Picks the pattern of noise. Give each camera its own."},
        {ORB_MEMBER(orb_shake_def, trauma, FLOAT), ORB_LIVE(NONE, 0), .maximum = 1,
         .help = "The steady level of shake, from 0 to 1, to which impulses add. The shake's "
                 "strength is the square of the total. With 0, only impulses shake the camera."},
        {ORB_AXES_ROW(orb_shake_def, axes)},
        {ORB_MEMBER(orb_shake_def, move_weights, VEC3), ORB_LIVE(NONE, 0), .maximum = 1,
         .help = "Scales the movement along the camera's right, up and forward, each from 0 to 1."},
        {ORB_MEMBER(orb_shake_def, turn_weights, VEC3), ORB_LIVE(NONE, 0), .maximum = 1,
         .help = "Scales the turn in pitch, yaw and roll, each from 0 to 1."},
    };
    static const orb_table table = {ORB_TABLE("shake", orb_shake_def, fields),
                                    .defaults = write_shake_defaults};
    return &table;
}

const orb_table *orb_impulse_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_impulse, trauma, FLOAT), .flags = ORB_FLAG_NOT_NEGATIVE,
         .help = "How much the impulse adds to the shake's trauma, at its start and at its "
                 "position. The total is capped at 1."},
        {ORB_MEMBER(orb_impulse, duration, FLOAT), ORB_FIXED(SECONDS, ORB_FLAG_POSITIVE),
         .help = "How long the impulse takes to fade steadily to nothing."},
        {ORB_MEMBER(orb_impulse, position, VEC3), ORB_FIXED(LENGTH, ORB_FLAG_POINT),
         .help = "Where the impulse happens, in world space. It matters only if \"reach\" has a "
                 "limit."},
        {ORB_MEMBER(orb_impulse, reach, FLOAT),
         ORB_FIXED(LENGTH, ORB_FLAG_POSITIVE | ORB_FLAG_LIMIT),
         .help = "The distance from \"position\" at which the impulse has faded to nothing."},
        {ORB_MEMBER(orb_impulse, direction, VEC3),
         .help =
             "For a recoil or a landing: instead of making noise, the impulse swings the camera to "
             "and fro along this line in world space, starting this way. Zero makes noise."},
    };
    static const orb_table table = {ORB_TABLE("impulse", orb_impulse, fields),
                                    .defaults = write_impulse_defaults};
    return &table;
}

static const orb_table *shake_impulse_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(shake_impulse, age, DOUBLE), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(shake_impulse, delay, DOUBLE), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(shake_impulse, position, VEC3), ORB_POINT},
        {ORB_MEMBER(shake_impulse, trauma, FLOAT), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(shake_impulse, duration, FLOAT), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(shake_impulse, falloff, FLOAT), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(shake_impulse, direction, VEC3)},
        {ORB_MEMBER(shake_impulse, frequency, FLOAT), .flags = ORB_FLAG_NOT_NEGATIVE},
    };
    static const orb_table table = {ORB_TABLE("impulse state", shake_impulse, fields)};
    return &table;
}

static const orb_table *shake_state_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_shake, phase, DOUBLE), .maximum = ORB_NOISE_PERIOD},
        {ORB_MEMBER(orb_shake, last_frequency, FLOAT), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(orb_shake, impulses, STRUCT), .table = shake_impulse_table,
         .flags = ORB_FLAG_LIST, .count_offset = offsetof(orb_shake, impulse_count),
         .capacity = ORB_MAX_IMPULSES},
        {ORB_MEMBER(orb_shake, stirred, BOOL)},
    };
    static const orb_table table = {ORB_TABLE("shake state", orb_shake, fields)};
    return &table;
}

orb_status orb_shake_init(orb_shake *rig, const orb_shake_def *def) {
    const orb_status status = orb_table_check(orb_shake_table(), def, NULL);
    if (status == ORB_OK) {
        *rig = (orb_shake){.def = *def, .last_frequency = def->frequency};
    }
    return status;
}

orb_shake_def orb_shake_get_def(const orb_shake *rig) { return rig->def; }
uint32_t orb_shake_skipped_steps(const orb_shake *rig) { return rig->skipped_steps; }
void orb_shake_reset(orb_shake *rig) {
    rig->stirred = rig->stirred || rig->impulse_count != 0;
    rig->impulse_count = 0;
}

static void shake_change(orb_shake *rig, const orb_shake_def *def, bool steady) {
    if (!steady && def->frequency != rig->def.frequency) {
        rig->last_frequency = def->frequency;
    }
    rig->stirred = rig->stirred || orb_table_differs(orb_shake_table(), &rig->def, def);
    rig->def = *def;
}

orb_status orb_shake_set(orb_shake *rig, const orb_shake_def *def) {
    return orb_rig_change(&orb_shake_component, rig, def, false);
}

orb_status orb_shake_steer(orb_shake *rig, const orb_shake_def *def) {
    return orb_rig_change(&orb_shake_component, rig, def, true);
}

static double impulse_left(const shake_impulse *impulse) {
    const double duration = (double)impulse->duration;
    return impulse->age < duration ? (double)impulse->trauma * (1 - impulse->age / duration) : 0;
}

orb_status orb_shake_add_impulse(orb_shake *rig, const orb_impulse *impulse) {
    const orb_status status = orb_table_check(orb_impulse_table(), impulse, NULL);
    if (status != ORB_OK) {
        return status;
    }
    const shake_impulse added = {0,
                                 0,
                                 impulse->position,
                                 impulse->trauma,
                                 impulse->duration,
                                 float_min(1 / impulse->reach, FLT_MAX),
                                 orb_vec3_normalize(impulse->direction),
                                 rig->def.frequency};
    if (rig->impulse_count < ORB_MAX_IMPULSES) {
        rig->impulses[rig->impulse_count++] = added;
        return ORB_OK;
    }
    shake_impulse *weakest = rig->impulses;
    for (shake_impulse *other = weakest + 1; other < rig->impulses + ORB_MAX_IMPULSES; ++other) {
        weakest = impulse_left(other) < impulse_left(weakest) ? other : weakest;
    }
    if (impulse_left(weakest) < impulse_left(&added)) {
        *weakest = added;
    }
    return ORB_OK;
}

static void shake_pass_time(orb_shake *rig, double dt) {
    // A swing to and fro takes two knots of noise, so the phase grows at twice the mean frequency.
    rig->phase =
        noise_wrap(rig->phase + ((double)rig->last_frequency + (double)rig->def.frequency) * dt);
    rig->last_frequency = rig->def.frequency;
    ORB_ASSERT(rig->impulse_count <= ORB_MAX_IMPULSES);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < rig->impulse_count; ++i) {
        // At a low frame rate, a swing could be sampled only at its zero crossings and never show.
        // So it advances by at most 0.4 of a cycle in a step.
        const double longest = 0.4 / (double)float_max(rig->impulses[i].frequency, FLT_MIN);
        rig->impulses[i].delay += double_max(dt - longest, 0);
        rig->impulses[i].age += dt;
        if (rig->impulses[i].age < (double)rig->impulses[i].duration) {
            rig->impulses[kept++] = rig->impulses[i];
        }
    }
    rig->impulse_count = kept;
}

// Where impulses are felt. Distance along `ignored`, a unit vector or zero, does not count.
typedef struct shake_listener {
    orb_vec3 position, ignored;
} shake_listener;

static double impulse_trauma_at(const shake_impulse *impulse, const shake_listener *listener) {
    const orb_vec3 way =
        orb_vec3_reject(vec3_sub(listener->position, impulse->position), listener->ignored);
    const float faded = impulse->falloff > 0 ? orb_vec3_length(way) * impulse->falloff : 0;
    return faded < 1 ? impulse_left(impulse) * (1 - (double)faded) : 0;
}

// The summed swing of the impulses that have a direction, as a fraction of the amplitude.
static orb_vec3 shake_swing_at(const orb_shake *rig, const shake_listener *listener) {
    orb_vec3 swing = vec3_zero();
    for (uint32_t i = 0; i < rig->impulse_count; ++i) {
        const shake_impulse *impulse = &rig->impulses[i];
        if (!vec3_is_zero(impulse->direction)) {
            const double trauma = double_min(impulse_trauma_at(impulse, listener), 1);
            const double cycles = (impulse->age - impulse->delay) * (double)impulse->frequency;
            const double wave =
                orb_sincos_double(2 * ORB_PI_DOUBLE * (cycles - double_round(cycles))).sine;
            swing = vec3_add_scaled(swing, impulse->direction, (float)(trauma * trauma * wave));
        }
    }
    return swing;
}

// The trauma that drives the noise: the steady one, plus the impulses that have no direction.
static float shake_trauma_at(const orb_shake *rig, const shake_listener *listener) {
    double trauma = (double)rig->def.trauma;
    for (uint32_t i = 0; i < rig->impulse_count; ++i) {
        const shake_impulse *impulse = &rig->impulses[i];
        trauma += vec3_is_zero(impulse->direction) ? impulse_trauma_at(impulse, listener) : 0;
    }
    return (float)double_min(trauma, 1);
}

// Weights the parts to the right, up and forward, and makes them a vector in camera space.
static orb_vec3 shake_vector(const orb_axes *axes, orb_vec3 parts, orb_vec3 weights) {
    parts = vec3_mul(parts, weights);
    const orb_vec3 across =
        vec3_add_scaled(vec3_scale(orb_axes_camera_right(axes), parts.x), axes->camera_up, parts.y);
    return vec3_add_scaled(across, axes->camera_forward, parts.z);
}

// A vector from three channels of noise, no longer than `most`.
static orb_vec3 shake_noise_vector(const orb_axes *axes, const float *noise, orb_vec3 weights,
                                   float most) {
    const float inverse_root_3 = 0.57735F;
    return vec3_scale(shake_vector(axes, (orb_vec3){noise[0], noise[1], noise[2]}, weights),
                      most * inverse_root_3);
}

// The noise and the swing together stay within the amplitude.
static orb_vec3 shake_add_swing(const orb_shake_def *def, orb_vec3 shift, orb_vec3 local_swing) {
    const orb_axes *axes = &def->axes;
    const orb_vec3 parts = {vec3_dot(local_swing, orb_axes_camera_right(axes)),
                            vec3_dot(local_swing, axes->camera_up),
                            vec3_dot(local_swing, axes->camera_forward)};
    shift = vec3_add_scaled(shift, shake_vector(axes, parts, def->move_weights), def->amplitude);
    const float length = orb_vec3_length(shift);
    return length > def->amplitude ? vec3_scale(shift, def->amplitude / length) : shift;
}

static orb_pose shake_pose(const orb_shake *rig, orb_pose pose, float strength, orb_vec3 swing) {
    const orb_shake_def *def = &rig->def;
    float noise[orb_noise_channels];
    orb_noise(def->seed, rig->phase, noise);
    const orb_quat rotation = orb_quat_ensure_unit(pose.rotation);
    orb_vec3 shift =
        shake_noise_vector(&def->axes, noise, def->move_weights, def->amplitude * strength);
    if (!vec3_is_zero(swing)) {
        shift = shake_add_swing(def, shift, orb_quat_rotate(quat_inverse(rotation), swing));
    }
    pose.position = vec3_add(pose.position, orb_quat_rotate(rotation, shift));
    if (def->angle > 0) {
        // The quaternion (v, 1) turns by 2 atan |v|, which is never more than 2 |v|.
        const orb_vec3 v =
            shake_noise_vector(&def->axes, noise + 3, def->turn_weights,
                               def->angle * strength * orb_axes_handedness(&def->axes) / 2);
        const float w = 1 / sqrtf(1 + vec3_dot(v, v));
        pose.rotation = orb_quat_mul(rotation, (orb_quat){v.x * w, v.y * w, v.z * w, w});
    }
    return pose;
}

static orb_status shake_step(orb_shake *rig, orb_pose pose, const orb_lens *lens, float dt,
                             orb_pose *shaken) {
    const orb_status status = check_dt(dt);
    if (status != ORB_OK) {
        return status;
    }
    shake_pass_time(rig, (double)dt);
    if (pose_is_finite(pose)) {
        shake_listener listener = {.position = pose.position};
        if (rig->impulse_count != 0 && lens && lens->projection == ORB_PROJECTION_ORTHOGRAPHIC) {
            listener.ignored =
                orb_quat_rotate(orb_quat_ensure_unit(pose.rotation), rig->def.axes.camera_forward);
        }
        const float trauma = shake_trauma_at(rig, &listener);
        const orb_vec3 swing = shake_swing_at(rig, &listener);
        pose = trauma > 0 || !vec3_is_zero(swing) ? shake_pose(rig, pose, trauma * trauma, swing)
                                                  : pose;
    }
    if (!pose_is_finite(pose)) {
        ++rig->skipped_steps;
        return ORB_ERROR_NOT_FINITE;
    }
    *shaken = pose;
    rig->stirred = false;
    return ORB_OK;
}

orb_status orb_shake_step(orb_shake *rig, orb_pose pose, float dt, orb_pose *shaken) {
    return shake_step(rig, pose, NULL, dt, shaken);
}

orb_status orb_shake_step_view(orb_shake *rig, float dt, orb_view *view) {
    return shake_step(rig, view->pose, &view->lens, dt, &view->pose);
}

bool orb_shake_at_rest(const orb_shake *rig) {
    const orb_shake_def *def = &rig->def;
    return !rig->stirred && rig->impulse_count == 0 &&
           (def->trauma == 0 || def->frequency == 0 || (def->amplitude == 0 && def->angle == 0));
}

// ---- As a component ----

ORB_ADAPT_DAMPED(shake)

static bool apply_shake(void *rig, const orb_step *step, orb_step_result *result) {
    return shake_step(rig, result->pose, &result->lens, step->dt, &result->pose) == ORB_OK;
}

static orb_status add_shake_impulse(void *rig, const orb_impulse *impulse) {
    return orb_shake_add_impulse(rig, impulse);
}

static const orb_unused_setting shake_unused[] = {
    {.setting = "target", .why = "a shake works on its own node"},
    {0},
};

const orb_component_type orb_shake_component = {
    .name = "shake",
    .help = "Shakes the camera with noise: steadily for a hand-held look, or after impulses such "
            "as explosions.",
    .stage = ORB_STAGE_SHAKE,
    ORB_HOOKS_DAMPED(shake),
    .apply = apply_shake,
    .add_impulse = add_shake_impulse,
    .unused = shake_unused,
};
