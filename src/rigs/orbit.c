#include "rigs/pursuit.h"

#include <orbital/aim.h>

orb_orbit_def orb_orbit_defaults(void) {
    // Short of the pole, where a level camera has no heading.
    const float steepest = (float)(ORB_PI_DOUBLE / 2 - 0.001);
    return (orb_orbit_def){.distance = 1,
                           .min_yaw = -INFINITY,
                           .max_yaw = INFINITY,
                           .min_pitch = -steepest,
                           .max_pitch = steepest,
                           .min_distance = 0.001F,
                           .max_distance = INFINITY,
                           .axes = orb_axes_gltf()};
}

ORB_DEFAULTS_WRITER(orbit, orb_orbit_def)

orb_status orb_orbit_check_limits(const void *value, orb_fault *fault) {
    const orb_orbit_def *def = value;
    const struct {
        float low, high;
        const char *low_name, *high_name, *crossed;
    } ranges[] = {
        {def->min_yaw, def->max_yaw, "min_yaw", "max_yaw", "must not be above max_yaw"},
        {def->min_pitch, def->max_pitch, "min_pitch", "max_pitch", "must not be above max_pitch"},
        {def->min_distance, def->max_distance, "min_distance", "max_distance",
         "must not be above max_distance"},
    };
    for (size_t i = 0; i < ORB_COUNT(ranges); ++i) {
        if (ranges[i].low > ranges[i].high) {
            return refuse_field(fault, ORB_ERROR_OUT_OF_RANGE, ranges[i].low_name,
                                ranges[i].crossed);
        }
        if (ranges[i].low > FLT_MAX || ranges[i].high < -FLT_MAX) {
            return refuse_field(fault, ORB_ERROR_OUT_OF_RANGE,
                                ranges[i].low > 0 ? ranges[i].low_name : ranges[i].high_name,
                                "must allow a finite value");
        }
    }
    return ORB_OK;
}

const orb_table *orb_orbit_table(void) {
    static const orb_field fields[] = {ORB_ORBIT_ROWS(orb_orbit_def, , 0)};
    static const orb_table table = {ORB_TABLE("orbit-rig", orb_orbit_def, fields),
                                    .defaults = write_orbit_defaults,
                                    .check = orb_orbit_check_limits};
    return &table;
}

// A file can hold any state, but the rig relies on being within its limits.
static orb_status orbit_check_state(const void *value, orb_fault *fault) {
    const orb_orbit_def *def = &((const orb_orbit *)value)->def;
    const char *outside = NULL;
    if (def->yaw < (double)def->min_yaw || def->yaw > (double)def->max_yaw) {
        outside = "yaw";
    } else if (def->pitch < def->min_pitch || def->pitch > def->max_pitch) {
        outside = "pitch";
    } else if (def->distance < def->min_distance || def->distance > def->max_distance) {
        outside = "distance";
    }
    return outside ? refuse_field(fault, ORB_ERROR_OUT_OF_RANGE, outside, "is outside its limits")
                   : ORB_OK;
}

static const orb_table *orbit_state_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER_AS("yaw", orb_orbit, def.yaw, DOUBLE)},
        {ORB_MEMBER_AS("pitch", orb_orbit, def.pitch, FLOAT)},
        {ORB_MEMBER_AS("distance", orb_orbit, def.distance, FLOAT)},
    };
    static const orb_table table = {ORB_TABLE("orbit-rig state", orb_orbit, fields),
                                    .check = orbit_check_state};
    return &table;
}

const orb_table *orb_orbit_state_table(void) { return orbit_state_table(); }

static float orbit_clamp_pitch(const orb_orbit_def *def, float pitch) {
    return float_clamp(pitch, def->min_pitch, def->max_pitch);
}

static float orbit_clamp_distance(const orb_orbit_def *def, float distance) {
    return float_clamp(distance, def->min_distance, def->max_distance);
}

static void orbit_take_values(orb_orbit_def *def, double yaw, float pitch, float distance) {
    ORB_ASSERT(def->min_yaw <= def->max_yaw && def->min_pitch <= def->max_pitch);
    ORB_ASSERT(def->min_distance <= def->max_distance);
    def->yaw = orbit_clamp_yaw(def, yaw);
    def->pitch = orbit_clamp_pitch(def, pitch);
    def->distance = orbit_clamp_distance(def, distance);
}

void orb_orbit_clamp(orb_orbit_def *def) {
    orbit_take_values(def, def->yaw, def->pitch, def->distance);
}

static void orbit_count_hit(orb_orbit *rig, float wanted_pitch) {
    rig->pitch_limit_hits += rig->def.pitch != wanted_pitch;
}

orb_status orb_orbit_init(orb_orbit *rig, const orb_orbit_def *def) {
    const orb_status status = orb_rig_init(orb_orbit_table(), rig, sizeof *rig, def);
    if (status == ORB_OK) {
        orb_orbit_clamp(&rig->def);
    }
    return status;
}

static void orbit_change(orb_orbit *rig, const orb_orbit_def *def, bool steady) {
    const float pitch = def->pitch;
    orbit_take_values(&rig->def, def->yaw, pitch, def->distance);
    if (!steady) {
        orbit_count_hit(rig, pitch);
    }
}

orb_status orb_orbit_set(orb_orbit *rig, const orb_orbit_def *def) {
    return orb_rig_change(&orb_orbit_component, rig, def, false);
}

orb_status orb_orbit_steer(orb_orbit *rig, const orb_orbit_def *def) {
    return orb_rig_change(&orb_orbit_component, rig, def, true);
}

orb_status orb_orbit_warp(orb_orbit *rig, orb_pose from, orb_pose to) {
    orb_teleport teleport;
    const orb_status status = orb_teleport_between(from, to, &teleport);
    return status == ORB_OK
               ? orb_orbit_set_yaw(rig, rig->def.yaw + pursuit_yaw_of(&teleport, &rig->def.axes))
               : status;
}

orb_status orb_orbit_set_yaw(orb_orbit *rig, double yaw) {
    if (!double_is_finite(yaw)) {
        return ORB_ERROR_NOT_FINITE;
    }
    rig->def.yaw = orbit_clamp_yaw(&rig->def, yaw);
    return ORB_OK;
}

orb_status orb_orbit_set_pitch(orb_orbit *rig, float pitch) {
    if (!float_is_finite(pitch)) {
        return ORB_ERROR_NOT_FINITE;
    }
    rig->def.pitch = orbit_clamp_pitch(&rig->def, pitch);
    orbit_count_hit(rig, pitch);
    return ORB_OK;
}

orb_status orb_orbit_set_distance(orb_orbit *rig, float distance) {
    if (!float_is_finite(distance)) {
        return ORB_ERROR_NOT_FINITE;
    }
    rig->def.distance = orbit_clamp_distance(&rig->def, distance);
    return ORB_OK;
}

orb_status orb_orbit_turn(orb_orbit *rig, float yaw_delta, float pitch_delta) {
    const double yaw = rig->def.yaw + (double)yaw_delta;
    const float pitch = rig->def.pitch + pitch_delta;
    if (!double_is_finite(yaw) || !float_is_finite(pitch)) {
        return ORB_ERROR_NOT_FINITE;
    }
    orbit_take_values(&rig->def, yaw, pitch, rig->def.distance);
    orbit_count_hit(rig, pitch);
    return ORB_OK;
}

orb_status orb_orbit_dolly(orb_orbit *rig, float delta) {
    return orb_orbit_set_distance(rig, rig->def.distance + delta);
}

// `yaw` is within half a turn of the present one. If it is past a limit, the same heading a whole
// turn back may be allowed, or at least be nearer to the other limit.
static double orbit_allowed_turn(const orb_orbit_def *def, double yaw) {
    const double excess = yaw - orbit_clamp_yaw(def, yaw);
    const double other = yaw + (excess > 0 ? -2 : 2) * ORB_PI_DOUBLE;
    // An eye placed exactly on a limit measures slightly past it. That must not cost a whole turn.
    const double rounding = 1e-4;
    return fabs(other - orbit_clamp_yaw(def, other)) + rounding < fabs(excess) ? other : yaw;
}

orb_status orb_orbit_set_from(orb_orbit *rig, orb_vec3 eye, orb_vec3 target) {
    const orb_vec3 offset = vec3_sub(eye, target);
    const float distance = orb_vec3_length(offset);
    if (!float_is_finite(distance)) {
        return ORB_ERROR_NOT_FINITE;
    }
    if (distance == 0) {
        return ORB_ERROR_DEGENERATE;
    }
    const orb_orbit_angles angles = orb_orbit_angles_of(offset, rig->def.yaw, &rig->def.axes);
    orbit_take_values(&rig->def, orbit_allowed_turn(&rig->def, angles.yaw), angles.pitch, distance);
    orbit_count_hit(rig, angles.pitch);
    return ORB_OK;
}

void orb_orbit_reframe(orb_orbit_def *def, orb_quat turn) {
    const orb_vec3 direction =
        orb_quat_rotate(turn, orb_orbit_direction(def->yaw, def->pitch, &def->axes));
    const orb_orbit_angles angles = orb_orbit_angles_of(direction, def->yaw, &def->axes);
    orbit_take_values(def, orbit_allowed_turn(def, angles.yaw), angles.pitch, def->distance);
}

orb_status orb_orbit_inherit(orb_orbit *rig, orb_vec3 eye, orb_vec3 target) {
    const float distance = rig->def.distance;
    const orb_status status = orb_orbit_set_from(rig, eye, target);
    rig->def.distance = distance;
    return status;
}

orb_orbit_def orb_orbit_get_def(const orb_orbit *rig) { return rig->def; }
double orb_orbit_yaw(const orb_orbit *rig) { return rig->def.yaw; }
float orb_orbit_pitch(const orb_orbit *rig) { return rig->def.pitch; }
float orb_orbit_distance(const orb_orbit *rig) { return rig->def.distance; }
uint32_t orb_orbit_pitch_limit_hits(const orb_orbit *rig) { return rig->pitch_limit_hits; }

orb_vec3 orb_orbit_direction(double yaw, float pitch, const orb_axes *axes) {
    const orb_sine_cosine around = orb_sincos_double(yaw);
    const orb_sine_cosine above = orb_sincos_double((double)pitch);
    orb_vec3 direction = vec3_scale(axes->right, (float)(above.cosine * around.sine));
    direction = vec3_add_scaled(direction, axes->forward, (float)(-above.cosine * around.cosine));
    return vec3_add_scaled(direction, axes->up, (float)above.sine);
}

// Within this angle of the vertical, a heading is rounding error.
static const double orbit_rounding = 4 * (double)FLT_EPSILON;

// False, leaving `yaw` alone, when the offset has no heading.
static bool orbit_measure(orb_vec3 offset, const orb_axes *axes, double *yaw, float *pitch) {
    const double right = vec3_dot_double(offset, axes->right);
    const double behind = -vec3_dot_double(offset, axes->forward);
    const double height = vec3_dot_double(offset, axes->up);
    const double across = sqrt(right * right + behind * behind);
    if (pitch) {
        *pitch = (float)orb_atan2_double(height, across);
    }
    if (across <= orbit_rounding * fabs(height)) {
        return false;
    }
    *yaw = orb_atan2_double(right, behind);
    return true;
}

orb_orbit_angles orb_orbit_angles_of(orb_vec3 offset, double near_yaw, const orb_axes *axes) {
    orb_orbit_angles angles = {near_yaw, 0};
    double yaw;
    if (orbit_measure(offset, axes, &yaw, &angles.pitch)) {
        const double turn = orb_angle_wrap_double(yaw - near_yaw);
        // Half a turn, to within rounding, goes toward growing yaw.
        angles.yaw += turn < orbit_rounding - ORB_PI_DOUBLE ? turn + 2 * ORB_PI_DOUBLE : turn;
    }
    return angles;
}

void orb_sight_angles(orb_vec3 sight, const orb_axes *axes, float *yaw, float *pitch) {
    double heading;
    if (vec3_is_finite(sight) && !vec3_is_zero(sight) &&
        orbit_measure(vec3_negate(sight), axes, &heading, pitch)) {
        *yaw = (float)heading;
    }
}

orb_vec2 orb_rotation_angles(orb_quat rotation, float roll, const orb_axes *axes) {
    rotation = orb_quat_normalize(rotation);
    const orb_vec3 forward = orb_quat_rotate(rotation, axes->camera_forward);
    orb_vec2 angles = {0, 0};
    orb_sight_angles(forward, axes, &angles.x, &angles.y);
    // Steeper than this, the camera's right gives a more accurate heading than its forward.
    const float steep = 1.5F;
    if (fabsf(angles.y) > steep) {
        const orb_sine_cosine tip = orb_sincos_double((double)roll);
        const orb_vec3 level =
            vec3_add_scaled(vec3_scale(orb_axes_camera_right(axes), (float)tip.cosine),
                            axes->camera_up, (float)-tip.sine);
        const orb_vec3 right = orb_quat_rotate(rotation, level);
        angles.x = orb_atan2(vec3_dot(right, axes->forward), vec3_dot(right, axes->right));
    }
    return angles;
}

orb_status orb_orbit_place(const orb_orbit *rig, orb_vec3 target, orb_vec3 *position) {
    const orb_orbit_def *def = &rig->def;
    const orb_vec3 placed = vec3_add_scaled(
        target, orb_orbit_direction(def->yaw, def->pitch, &def->axes), def->distance);
    if (!vec3_is_finite(placed)) {
        return ORB_ERROR_NOT_FINITE;
    }
    *position = placed;
    return ORB_OK;
}

// ---- As a component ----

ORB_ADAPT(orbit)
ORB_ADAPT_WARP(orbit)

static bool apply_orbit(void *rig, const orb_step *step, orb_step_result *result) {
    result->center = (orb_pivot){step->target.pose.position, true};
    return orb_orbit_place(rig, step->target.pose.position, &result->pose.position) == ORB_OK;
}

static void inherit_orbit(void *rig, const orb_step *step, const orb_view *view) {
    const orb_vec3 target = step->target.pose.position;
    orb_orbit_inherit(rig, orb_inherited_eye(view, target, orb_orbit_distance(rig), step->axes),
                      target);
}

static void reframe_orbit(void *rig, orb_quat turn) {
    orb_orbit_reframe(&((orb_orbit *)rig)->def, turn);
}

static orb_status turn_orbit(void *rig, float yaw_delta, float pitch_delta) {
    return orb_orbit_turn(rig, yaw_delta, pitch_delta);
}

static orb_status dolly_orbit(void *rig, float delta) { return orb_orbit_dolly(rig, delta); }

const orb_component_type orb_orbit_component = {
    .name = "orbit-rig",
    .help = "Places the camera at a yaw, a pitch and a distance from its target, with no damping. "
            "It needs an aim to turn the camera.",
    .stage = ORB_STAGE_PLACE,
    .needs_target = true,
    ORB_HOOKS(orbit),
    .warp = orbit_adapt_warp,
    .reframe = reframe_orbit,
    .apply = apply_orbit,
    .inherit = inherit_orbit,
    .turn = turn_orbit,
    .dolly = dolly_orbit,
};
