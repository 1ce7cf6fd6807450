#include "motion/response.h"
#include "rigs/orbit.h"

#include <orbital/follow.h>

const orb_enum *orb_follow_frame_enum(void) {
    static const orb_enum_item items[] = {
        {ORB_FOLLOW_WORLD, "world", "World"},
        {ORB_FOLLOW_TARGET, "target", "Target"},
        {ORB_FOLLOW_TOWARD, "toward", "Toward a point"},
    };
    static const orb_enum type = {"frame", items, ORB_COUNT(items)};
    return &type;
}

orb_follow_def orb_follow_defaults(void) {
    return (orb_follow_def){.spring = orb_spring_defaults(), .axes = orb_axes_gltf()};
}

ORB_DEFAULTS_WRITER(follow, orb_follow_def)

static orb_status follow_check(const void *value, orb_fault *fault) {
    const orb_follow_def *def = value;
    if (def->halflife > 0 && def->spring.frequency > 0) {
        return refuse_field(fault, ORB_ERROR_OUT_OF_RANGE, "halflife",
                            "must be 0 when there is a spring");
    }
    return ORB_OK;
}

const orb_table *orb_follow_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_follow_def, offset, VEC3), ORB_LIVE(LENGTH, 0),
         .help = "Where to stand, measured from the target"},
        {ORB_MEMBER(orb_follow_def, frame, ENUM), .choices = orb_follow_frame_enum,
         ORB_LIVE(NONE, 0), .help = "What the offset turns with"},
        {ORB_MEMBER(orb_follow_def, toward, VEC3), ORB_LIVE(LENGTH, ORB_FLAG_TARGET),
         .help = "The second target, which the toward frame faces"},
        {ORB_MEMBER(orb_follow_def, halflife, FLOAT), ORB_LIVE_TIME,
         .help = "The time to close half of the lag; 0 is rigid"},
        {ORB_MEMBER(orb_follow_def, spring, STRUCT), .table = orb_spring_table, ORB_LIVE(NONE, 0),
         .help = "A spring to follow on, instead of a half-life"},
        {ORB_AXES_ROW(orb_follow_def, axes)},
    };
    static const orb_table table = {ORB_TABLE("follow-rig", orb_follow_def, fields),
                                    .defaults = write_follow_defaults, .check = follow_check};
    return &table;
}

// How far it is from rest, as a length. A spring's velocity is a lag yet to come.
static float follow_lag_size(const orb_follow *rig) {
    const double rate = spring_rate(rig->def.spring);
    const double coming =
        rate > 0 ? vec3_dot_double(rig->velocity, rig->velocity) / rate / rate : 0;
    return (float)double_min(sqrt(vec3_dot_double(rig->lag, rig->lag) + coming), (double)FLT_MAX);
}

static const orb_table *follow_retired_table(void) {
    static const orb_field fields[] = {{.name = "rest_below", .type = ORB_FIELD_FLOAT}};
    static const orb_table table = {ORB_TABLE("retired follow-rig state", float, fields)};
    return &table;
}

static void follow_migrate(void *value, const void *rest_below) {
    orb_follow *rig = value;
    unrest_recover(&rig->unrest, follow_lag_size(rig), *(const float *)rest_below / ORB_REST_SHARE);
}

static const orb_table *follow_state_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_follow, last_target, STRUCT), .table = orb_pose_table},
        {ORB_MEMBER(orb_follow, last_frame, QUAT)},
        {ORB_MEMBER(orb_follow, last_offset, VEC3)},
        {ORB_MEMBER(orb_follow, lag, VEC3)},
        {ORB_MEMBER(orb_follow, velocity, VEC3)},
        {ORB_MEMBER(orb_follow, heading, FLOAT)},
        {ORB_MEMBER(orb_follow, unrest, FLOAT)},
        {ORB_MEMBER(orb_follow, started, BOOL)},
        {ORB_MEMBER(orb_follow, warped, BOOL)},
    };
    static const orb_table table = {ORB_TABLE("follow-rig state", orb_follow, fields),
                                    .retired = follow_retired_table, .migrate = follow_migrate};
    return &table;
}

orb_status orb_follow_init(orb_follow *rig, const orb_follow_def *def) {
    const orb_status status = orb_table_check(orb_follow_table(), def, NULL);
    if (status == ORB_OK) {
        *rig = (orb_follow){
            .def = *def, .last_target.rotation = quat_identity(), .last_frame = quat_identity()};
    }
    return status;
}

orb_follow_def orb_follow_get_def(const orb_follow *rig) { return rig->def; }
uint32_t orb_follow_skipped_steps(const orb_follow *rig) { return rig->skipped_steps; }
void orb_follow_reset(orb_follow *rig) { rig->started = false; }

// The rotation that the offset turns with. `heading` is the one to hold, and becomes the new one.
static orb_quat follow_frame(const orb_follow_def *def, orb_pose target, float *heading) {
    if (def->frame != ORB_FOLLOW_TOWARD) {
        return def->frame == ORB_FOLLOW_TARGET ? orb_quat_normalize(target.rotation)
                                               : quat_identity();
    }
    orb_sight_angles(vec3_sub(def->toward, target.position), &def->axes, heading, NULL);
    return orb_quat_about(axes_yaw_axis(&def->axes), (double)*heading);
}

// From the target to the goal, as of the last step.
static orb_vec3 follow_last_arm(const orb_follow *rig) {
    return quat_rotate(rig->last_frame, rig->last_offset);
}

// Stores a lag, unless it has overflowed: then the rig lands instead, so that it is never stuck.
static void follow_keep_lag(orb_follow *rig, orb_vec3 lag, orb_vec3 velocity) {
    const bool finite = vec3_is_finite(lag) && vec3_is_finite(velocity);
    rig->lag = finite ? lag : vec3_zero();
    rig->velocity = finite ? velocity : vec3_zero();
}

// Brings the frame up to date with a warped target, and turns the lag with it.
static void follow_realign(orb_follow *rig) {
    const orb_quat frame = follow_frame(&rig->def, rig->last_target, &rig->heading);
    const orb_quat turn = quat_mul(frame, quat_inverse(rig->last_frame));
    follow_keep_lag(rig, quat_rotate(turn, rig->lag), quat_rotate(turn, rig->velocity));
    rig->last_frame = frame;
}

orb_status orb_follow_warp(orb_follow *rig, orb_pose from, orb_pose to) {
    orb_teleport teleport;
    const orb_status status = orb_teleport_between(from, to, &teleport);
    if (status != ORB_OK || !rig->started) {
        return status;
    }
    const orb_pose target = teleport_pose(&teleport, rig->last_target);
    if (!pose_is_finite(target)) {
        return ORB_ERROR_NOT_FINITE;
    }
    rig->last_target = target;
    follow_realign(rig);
    // The second target may have teleported too, which only its next position will show.
    rig->warped = rig->def.frame == ORB_FOLLOW_TOWARD;
    return ORB_OK;
}

orb_status orb_follow_steer(orb_follow *rig, const orb_follow_def *def) {
    return rig_change(orb_follow_table(), &rig->def, def);
}

orb_status orb_follow_lock_on(orb_follow *rig, orb_vec3 toward) {
    if (!vec3_is_finite(toward)) {
        return ORB_ERROR_NOT_FINITE;
    }
    rig->def.toward = toward;
    return ORB_OK;
}

orb_status orb_follow_set(orb_follow *rig, const orb_follow_def *def) {
    const bool moves_offset = !vec3_equal(def->offset, rig->def.offset);
    const bool moves_frame =
        def->frame != rig->def.frame || !vec3_equal(def->toward, rig->def.toward);
    const orb_status status = orb_follow_steer(rig, def);
    if (status != ORB_OK || !rig->started) {
        return status;
    }
    if (rig->warped) {
        follow_realign(rig);
    }
    const orb_vec3 old_arm = follow_last_arm(rig);
    if (moves_frame) {
        rig->last_frame = follow_frame(def, rig->last_target, &rig->heading);
    }
    rig->last_offset = moves_offset ? def->offset : rig->last_offset;
    const orb_vec3 jump = vec3_sub(follow_last_arm(rig), old_arm);
    if (!vec3_is_zero(jump)) {
        follow_keep_lag(rig, vec3_sub(rig->lag, jump), rig->velocity);
        rig->unrest = 1;
    }
    return ORB_OK;
}

// Steps the lag while the target travels, the frame turns and the offset changes, all steadily.
static void follow_trail(orb_follow *rig, orb_vec3 travel, orb_quat frame, float dt) {
    const orb_follow_def *def = &rig->def;
    const orb_quat turn = quat_mul(frame, quat_inverse(rig->last_frame));
    const int32_t pieces = straight_pieces(2 * vec3_length(quat_vector(turn)));
    const float share = 1 / (float)pieces;
    const orb_response response = def->halflife > 0
                                      ? orb_halflife_response(def->halflife, dt * share)
                                      : orb_spring_response(def->spring, dt * share);
    orb_vec3 lag = rig->lag;
    orb_vec3 velocity = rig->velocity;
    orb_vec3 arm = follow_last_arm(rig);
    for (int32_t piece = 1; piece <= pieces; ++piece) {
        const float t = (float)piece / (float)pieces;
        const orb_vec3 next_arm = quat_rotate(orb_quat_slerp(rig->last_frame, frame, t),
                                              vec3_lerp(rig->last_offset, def->offset, t));
        orb_respond(&response, vec3_add_scaled(vec3_sub(next_arm, arm), travel, share), &lag,
                    &velocity);
        arm = next_arm;
    }
    follow_keep_lag(rig, lag, velocity);
}

static void follow_damp(orb_follow *rig, orb_vec3 travel, orb_quat frame, float dt) {
    const bool still = vec3_is_zero(travel) &&
                       vec3_equal(quat_rotate(frame, rig->def.offset), follow_last_arm(rig));
    const float before = still ? follow_lag_size(rig) : 0;
    follow_trail(rig, travel, frame, dt);
    // A spring has no half-life, so the share that it kept is measured.
    rig->unrest =
        !still ? 1 : unrest_fade(rig->unrest, before > 0 ? follow_lag_size(rig) / before : 0);
    if (rig->unrest == 0) {
        rig->lag = rig->velocity = vec3_zero();
    }
}

orb_status orb_follow_step(orb_follow *rig, orb_pose target, float dt, orb_vec3 *position) {
    const orb_status status = check_dt(dt);
    if (status != ORB_OK) {
        return status;
    }
    const orb_follow_def *def = &rig->def;
    float heading = rig->heading;
    const orb_quat frame = follow_frame(def, target, &heading);
    const orb_vec3 goal = vec3_add(target.position, quat_rotate(frame, def->offset));
    if (!pose_is_finite(target) || !vec3_is_finite(goal)) {
        ++rig->skipped_steps;
        return ORB_ERROR_NOT_FINITE;
    }
    const bool damps = rig->started && (def->halflife > 0 || def->spring.frequency > 0);
    if (damps) {
        if (rig->warped) {
            follow_realign(rig);
        }
        follow_damp(rig, vec3_sub(target.position, rig->last_target.position), frame, dt);
    }
    if (!damps || !vec3_is_finite(vec3_add(goal, rig->lag))) {
        rig->lag = rig->velocity = vec3_zero();
    }
    rig->last_target = target;
    rig->last_frame = frame;
    rig->last_offset = def->offset;
    rig->heading = heading;
    rig->started = true;
    rig->warped = false;
    *position = vec3_add(goal, rig->lag);
    return ORB_OK;
}

bool orb_follow_at_rest(const orb_follow *rig) {
    return rig->started && vec3_is_zero(rig->lag) && vec3_is_zero(rig->velocity);
}

// ---- As a component ----

ORB_ADAPT_DAMPED(follow)

static bool apply_follow(void *rig, const orb_step *step, orb_step_result *result) {
    // Once what it locked on to is gone, the last point stands.
    ORB_ASSERT(step->extra_target_count == 1);
    const orb_step_target *toward = &step->extra_targets[0];
    if (toward->presence == ORB_PRESENCE_THERE) {
        orb_follow_lock_on(rig, toward->pose.position);
    }
    return orb_follow_step(rig, step->target.pose, step->dt, &result->pose.position) == ORB_OK;
}

const orb_component_type orb_follow_component = {
    .name = "follow-rig",
    .help = "Keeps its node at an offset from the target.",
    .stage = ORB_STAGE_PLACE,
    .needs_target = true,
    ORB_HOOKS_DAMPED(follow),
    .apply = apply_follow,
};
