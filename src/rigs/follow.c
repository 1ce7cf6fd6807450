// The camera stands at target + offset + lag, with the offset turned by a frame that may lag too.
// The centre's lag is the part of the lag that the target's travel caused. Only aims read it.
#include "motion/response.h"
#include "rigs/pursuit.h"

#include <orbital/follow.h>

const orb_enum *orb_follow_frame_enum(void) {
    static const orb_enum_item items[] = {
        {ORB_FOLLOW_WORLD, "world", "World"},
        {ORB_FOLLOW_TARGET, "target", "Target"},
        {ORB_FOLLOW_TOWARD, "toward", "Toward a point"},
        {ORB_FOLLOW_HEADING, "heading", "Target's heading"},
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
    if (!vec3_is_zero(def->axis_halflife) && def->spring.frequency > 0) {
        return refuse_field(fault, ORB_ERROR_OUT_OF_RANGE, "axis_halflife",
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
        {ORB_MEMBER(orb_follow_def, turn_halflife, FLOAT), ORB_LIVE_TIME,
         .help = "The time to go half of the way round when the frame turns"},
        {ORB_MEMBER(orb_follow_def, axis_halflife, VEC3), ORB_LIVE_TIME,
         .help = "Half-lives along the frame's right, up and back; each 0 means halflife"},
        {ORB_MEMBER(orb_follow_def, max_lag, FLOAT), ORB_LIVE(LENGTH, ORB_FLAG_NOT_NEGATIVE),
         .help = "The furthest that it trails; 0 is no limit"},
    };
    static const orb_table table = {ORB_TABLE("follow-rig", orb_follow_def, fields),
                                    .defaults = write_follow_defaults, .check = follow_check};
    return &table;
}

// The square of a lag's distance from rest. A spring's velocity is a lag yet to come.
static double follow_energy(const orb_follow *rig, orb_vec3 lag, orb_vec3 velocity) {
    const double rate = spring_rate(rig->def.spring);
    return vec3_dot_double(lag, lag) +
           (rate > 0 ? vec3_dot_double(velocity, velocity) / rate / rate : 0);
}

// How far it is from rest, as a length.
static float follow_lag_size(const orb_follow *rig) {
    const double swing = follow_energy(rig, rig->turn_lag, rig->turn_velocity) *
                         vec3_dot_double(rig->def.offset, rig->def.offset);
    return (float)double_min(sqrt(follow_energy(rig, rig->lag, rig->velocity) + swing),
                             (double)FLT_MAX);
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
        {ORB_MEMBER(orb_follow, turn_lag, VEC3)},
        {ORB_MEMBER(orb_follow, turn_velocity, VEC3)},
        {ORB_MEMBER(orb_follow, center_lag, VEC3)},
        {ORB_MEMBER(orb_follow, center_velocity, VEC3)},
        {ORB_MEMBER(orb_follow, warp_turn, FLOAT)},
        {ORB_MEMBER(orb_follow, stirred, BOOL)},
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

static orb_quat follow_level_frame(const orb_follow_def *def, float heading) {
    return orb_quat_about(axes_yaw_axis(&def->axes), (double)heading);
}

// The rotation that the offset turns with. `heading` is the one to hold, and becomes the new one.
static orb_quat follow_frame(const orb_follow *rig, orb_pose target, float *heading) {
    const orb_follow_def *def = &rig->def;
    if (def->frame == ORB_FOLLOW_WORLD || def->frame == ORB_FOLLOW_TARGET) {
        return def->frame == ORB_FOLLOW_TARGET ? orb_quat_normalize(target.rotation)
                                               : quat_identity();
    }
    if (def->frame == ORB_FOLLOW_TOWARD) {
        orb_sight_angles(vec3_sub(def->toward, target.position), &def->axes, heading, NULL);
    } else {
        *heading = orb_tumbling_heading(target.rotation, &def->axes, rig->started ? heading : NULL);
    }
    return follow_level_frame(def, *heading);
}

// Whether the frame's turn has a lag of its own. If not, it adds to the lag of the position.
static bool follow_arcs(const orb_follow_def *def) {
    return def->frame == ORB_FOLLOW_TOWARD || def->turn_halflife > 0 ||
           !vec3_is_zero(def->axis_halflife);
}

static bool follow_is_rigid(const orb_follow_def *def) {
    return def->halflife == 0 && def->spring.frequency == 0 && def->turn_halflife == 0 &&
           vec3_is_zero(def->axis_halflife);
}

// A frame as the camera has it, behind by the lag of the turn.
static orb_quat follow_lagged(const orb_follow *rig, orb_quat frame) {
    return vec3_is_zero(rig->turn_lag) ? frame : quat_mul(orb_quat_from_turn(rig->turn_lag), frame);
}

// From the target to where the camera would stand with no lag of position, as of the last step.
static orb_vec3 follow_last_arm(const orb_follow *rig) {
    return quat_rotate(follow_lagged(rig, rig->last_frame), rig->last_offset);
}

static void follow_land(orb_follow *rig) {
    rig->lag = rig->velocity = rig->turn_lag = rig->turn_velocity = vec3_zero();
    rig->center_lag = rig->center_velocity = vec3_zero();
}

// A lag that has overflowed lands instead, so that the rig is never stuck.
static void follow_land_if_lost(orb_follow *rig) {
    if (!vec3_is_finite(rig->lag) || !vec3_is_finite(rig->velocity) ||
        !vec3_is_finite(rig->turn_lag) || !vec3_is_finite(rig->turn_velocity) ||
        !vec3_is_finite(rig->center_lag) || !vec3_is_finite(rig->center_velocity)) {
        follow_land(rig);
    }
}

// Takes up the frame that a warp has left, and turns the lags with it.
static void follow_realign(orb_follow *rig, orb_quat frame) {
    const orb_quat turn = quat_mul(frame, quat_inverse(rig->last_frame));
    rig->lag = quat_rotate(turn, rig->lag);
    rig->velocity = quat_rotate(turn, rig->velocity);
    rig->turn_lag = quat_rotate(turn, rig->turn_lag);
    rig->turn_velocity = quat_rotate(turn, rig->turn_velocity);
    rig->center_lag = quat_rotate(turn, rig->center_lag);
    rig->center_velocity = quat_rotate(turn, rig->center_velocity);
    rig->last_frame = frame;
    follow_land_if_lost(rig);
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
    const float carried = (float)orb_angle_wrap_double(
        (double)rig->heading + (double)rig->warp_turn + pursuit_yaw_of(&teleport, &rig->def.axes));
    rig->last_target = target;
    rig->heading = rig->def.frame == ORB_FOLLOW_HEADING ? carried : rig->heading;
    follow_realign(rig, follow_frame(rig, target, &rig->heading));
    // The second target may have teleported too, which only its next position will show.
    rig->warped = rig->def.frame == ORB_FOLLOW_TOWARD;
    rig->warp_turn = rig->warped ? orb_angle_delta(rig->heading, carried) : 0;
    return ORB_OK;
}

// Finds the heading that a lock-on had just after a warp, from the one that it has a step later.
static void follow_finish_warp(orb_follow *rig, float heading) {
    const float one_step = 0.05F; // so small a turn is taken for motion, not for a part of the jump
    const float carried = orb_angle_wrap(rig->heading + rig->warp_turn);
    orb_quat frame = follow_frame(rig, rig->last_target, &rig->heading);
    if (rig->def.frame == ORB_FOLLOW_TOWARD &&
        fabsf(orb_angle_delta(carried, heading)) <
            float_max(fabsf(orb_angle_delta(rig->heading, heading)), one_step)) {
        frame = follow_level_frame(&rig->def, carried);
    }
    follow_realign(rig, frame);
}

orb_status orb_follow_steer(orb_follow *rig, const orb_follow_def *def) {
    return rig_stir(orb_follow_table(), &rig->def, def, &rig->stirred);
}

orb_status orb_follow_lock_on(orb_follow *rig, orb_vec3 toward) {
    if (!vec3_is_finite(toward)) {
        return ORB_ERROR_NOT_FINITE;
    }
    rig->stirred = rig->stirred ||
                   (rig->def.frame == ORB_FOLLOW_TOWARD && !vec3_equal(toward, rig->def.toward));
    rig->def.toward = toward;
    return ORB_OK;
}

// Adds a jump of the frame to the lag of the turn, the short way round.
static void follow_fall_behind(orb_follow *rig, orb_quat turn) {
    rig->turn_lag = orb_quat_to_turn(follow_lagged(rig, quat_inverse(turn)));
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
        follow_realign(rig, follow_frame(rig, rig->last_target, &rig->heading));
        rig->warp_turn = 0;
    }
    const orb_vec3 old_arm = follow_last_arm(rig);
    if (moves_frame) {
        const orb_quat frame = follow_frame(rig, rig->last_target, &rig->heading);
        if (follow_arcs(&rig->def)) {
            follow_fall_behind(rig, quat_mul(frame, quat_inverse(rig->last_frame)));
        }
        rig->last_frame = frame;
    }
    rig->last_offset = moves_offset ? def->offset : rig->last_offset;
    const orb_vec3 jump = vec3_sub(follow_last_arm(rig), old_arm);
    rig->lag = vec3_sub(rig->lag, jump);
    rig->unrest = moves_frame || !vec3_is_zero(jump) ? 1 : rig->unrest;
    follow_land_if_lost(rig);
    return ORB_OK;
}

static orb_response follow_response(const orb_follow_def *def, float dt) {
    if (def->halflife > 0) {
        return orb_halflife_response(def->halflife, dt);
    }
    return def->spring.frequency > 0 ? orb_spring_response(def->spring, dt) : (orb_response){0};
}

// Steps the lag of the turn while the frame turns steadily by `turn`.
static void follow_swing(orb_follow *rig, orb_vec3 turn, const orb_response *response, float dt) {
    const orb_follow_def *def = &rig->def;
    if (def->turn_halflife == 0 && def->spring.frequency > 0) {
        // Only a lock-on comes here, whose turns are all about one axis, and so add up.
        orb_respond(response, turn, &rig->turn_lag, &rig->turn_velocity);
        follow_fall_behind(rig, quat_identity());
        return;
    }
    const orb_decay decay =
        lag_decay(def->turn_halflife > 0 ? def->turn_halflife : def->halflife, dt);
    follow_fall_behind(rig, orb_quat_from_turn(vec3_scale(turn, decay.lead)));
    rig->turn_lag = vec3_scale(rig->turn_lag, decay.keep);
    follow_fall_behind(rig, orb_quat_from_turn(vec3_scale(turn, 1 - decay.lead)));
    rig->turn_velocity = vec3_zero();
}

// Steps a lag that is in the frame's own coordinates, as `moved` is, along each axis in turn.
static orb_vec3 follow_decay_by_axis(const orb_follow_def *def, orb_vec3 lag, orb_vec3 moved,
                                     float dt) {
    const orb_vec3 axes[] = {def->axes.right, def->axes.up, def->axes.forward};
    const float halflives[] = {def->axis_halflife.x, def->axis_halflife.y, def->axis_halflife.z};
    orb_vec3 left = vec3_zero();
    for (size_t i = 0; i < ORB_COUNT(axes); ++i) {
        const orb_decay decay = lag_decay(halflives[i] > 0 ? halflives[i] : def->halflife, dt);
        left = vec3_add_scaled(
            left, axes[i], decay_float(decay, vec3_dot(lag, axes[i]), vec3_dot(moved, axes[i])));
    }
    return left;
}

// One piece of a step in which the frame, as the camera has it, went from `before` to `after`.
static void follow_trail_in_frame(orb_follow *rig, orb_quat before, orb_quat after, orb_vec3 travel,
                                  orb_vec3 growth, const orb_response *response, float dt) {
    const orb_quat middle = orb_quat_slerp(before, after, 0.5F);
    const orb_vec3 moved = vec3_add(travel, quat_rotate(middle, growth));
    if (vec3_is_zero(rig->def.axis_halflife)) {
        orb_respond(response, moved, &rig->lag, &rig->velocity);
        orb_respond(response, travel, &rig->center_lag, &rig->center_velocity);
        return;
    }
    const orb_quat from_before = quat_inverse(before);
    const orb_quat from_middle = quat_inverse(middle);
    rig->lag =
        quat_rotate(after, follow_decay_by_axis(&rig->def, quat_rotate(from_before, rig->lag),
                                                quat_rotate(from_middle, moved), dt));
    rig->center_lag = quat_rotate(
        after, follow_decay_by_axis(&rig->def, quat_rotate(from_before, rig->center_lag),
                                    quat_rotate(from_middle, travel), dt));
    rig->velocity = rig->center_velocity = vec3_zero();
}

// Steps the lags while the target travels, the frame turns and the offset changes, all steadily.
static void follow_trail(orb_follow *rig, orb_vec3 travel, orb_quat frame, float dt) {
    const orb_follow_def *def = &rig->def;
    const orb_quat turn = quat_mul(frame, quat_inverse(rig->last_frame));
    const int32_t pieces = straight_pieces(2 * vec3_length(quat_vector(turn)));
    const float share = 1 / (float)pieces;
    const orb_response response = follow_response(def, dt * share);
    if (follow_arcs(def)) {
        const orb_vec3 swing = vec3_scale(orb_quat_to_turn(turn), share);
        const orb_vec3 growth = vec3_scale(vec3_sub(def->offset, rig->last_offset), share);
        orb_quat before = follow_lagged(rig, rig->last_frame);
        for (int32_t piece = 1; piece <= pieces; ++piece) {
            follow_swing(rig, swing, &response, dt * share);
            const orb_quat after = follow_lagged(
                rig, orb_quat_slerp(rig->last_frame, frame, (float)piece / (float)pieces));
            follow_trail_in_frame(rig, before, after, vec3_scale(travel, share), growth, &response,
                                  dt * share);
            before = after;
        }
        return;
    }
    // Any lag of the turn is left from other settings, and becomes lag of the position.
    orb_vec3 arm = follow_last_arm(rig);
    rig->turn_lag = rig->turn_velocity = vec3_zero();
    for (int32_t piece = 1; piece <= pieces; ++piece) {
        const float t = (float)piece / (float)pieces;
        const orb_vec3 next_arm = quat_rotate(orb_quat_slerp(rig->last_frame, frame, t),
                                              vec3_lerp(rig->last_offset, def->offset, t));
        orb_respond(&response, vec3_add_scaled(vec3_sub(next_arm, arm), travel, share), &rig->lag,
                    &rig->velocity);
        orb_respond(&response, vec3_scale(travel, share), &rig->center_lag, &rig->center_velocity);
        arm = next_arm;
    }
}

static void follow_damp(orb_follow *rig, orb_vec3 travel, orb_quat frame, float dt) {
    const bool still =
        vec3_is_zero(travel) && vec3_equal(quat_rotate(frame, rig->def.offset),
                                           quat_rotate(rig->last_frame, rig->last_offset));
    const float before = still ? follow_lag_size(rig) : 0;
    follow_trail(rig, travel, frame, dt);
    follow_land_if_lost(rig);
    // A spring has no half-life, so the share that it kept is measured.
    rig->unrest =
        !still ? 1 : unrest_fade(rig->unrest, before > 0 ? follow_lag_size(rig) / before : 0);
    if (rig->unrest == 0) {
        follow_land(rig);
    }
}

// A lag as it is shown. The limit does not feed back, so it is the same at every frame rate, and
// it bends in with no jump in velocity or acceleration.
static orb_vec3 follow_limit(const orb_follow_def *def, orb_vec3 lag) {
    const double knee = (double)def->max_lag / 2;
    const double length = knee > 0 ? sqrt(vec3_dot_double(lag, lag)) : 0;
    if (length <= knee) {
        return lag;
    }
    const double over = (length - knee) / knee;
    return vec3_scale(lag, (float)(knee * (1 + over / sqrt(1 + over * over)) / length));
}

static orb_vec3 follow_position(const orb_follow *rig) {
    return vec3_add(vec3_add(rig->last_target.position, follow_last_arm(rig)),
                    follow_limit(&rig->def, rig->lag));
}

orb_status orb_follow_step(orb_follow *rig, orb_pose target, float dt, orb_vec3 *position) {
    const orb_status status = check_dt(dt);
    if (status != ORB_OK) {
        return status;
    }
    const orb_follow_def *def = &rig->def;
    float heading = rig->heading;
    const orb_quat frame = follow_frame(rig, target, &heading);
    const orb_vec3 goal = vec3_add(target.position, quat_rotate(frame, def->offset));
    if (!pose_is_finite(target) || !vec3_is_finite(goal)) {
        ++rig->skipped_steps;
        return ORB_ERROR_NOT_FINITE;
    }
    const bool damps = rig->started && !follow_is_rigid(def);
    if (damps) {
        if (rig->warped) {
            follow_finish_warp(rig, heading);
        }
        follow_damp(rig, vec3_sub(target.position, rig->last_target.position), frame, dt);
    }
    rig->last_target = target;
    rig->last_frame = frame;
    rig->last_offset = def->offset;
    rig->heading = heading;
    rig->warp_turn = 0;
    rig->started = true;
    rig->warped = rig->stirred = false;
    const orb_vec3 placed = damps ? follow_position(rig) : goal;
    if (!damps || !vec3_is_finite(placed)) {
        follow_land(rig);
    }
    *position = vec3_is_finite(placed) ? placed : goal;
    return ORB_OK;
}

orb_vec3 orb_follow_center(const orb_follow *rig) {
    return vec3_add(rig->last_target.position, follow_limit(&rig->def, rig->center_lag));
}

bool orb_follow_at_rest(const orb_follow *rig) {
    return rig->started && !rig->stirred && vec3_is_zero(rig->lag) && vec3_is_zero(rig->velocity) &&
           vec3_is_zero(rig->turn_lag) && vec3_is_zero(rig->turn_velocity);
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
    const orb_status status =
        orb_follow_step(rig, step->target.pose, step->dt, &result->pose.position);
    result->center = (orb_pivot){orb_follow_center(rig), true};
    return status == ORB_OK;
}

static const orb_unused_setting follow_unused[] = {
    {"toward", "\"frame\" is not \"toward\"", "frame", ORB_FOLLOW_TOWARD, .differs = true},
    {"spring.damping_ratio", "the spring has no \"frequency\"", "spring.frequency", 0},
    {0},
};

const orb_component_type orb_follow_component = {
    .name = "follow-rig",
    .help = "Keeps its node at an offset from the target.",
    .stage = ORB_STAGE_PLACE,
    .needs_target = true,
    ORB_HOOKS_DAMPED(follow),
    .apply = apply_follow,
    .unused = follow_unused,
};
