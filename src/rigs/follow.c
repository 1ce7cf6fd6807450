// The follow rig's settings and state, and what changes them between steps.
#include "rigs/follow.h"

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
         .help = "Where the camera stands, measured from the target. In glTF's axes, (0, 2, 5) is "
                 "above and behind."},
        {ORB_MEMBER(orb_follow_def, frame, ENUM), .choices = orb_follow_frame_enum,
         ORB_LIVE(NONE, 0),
         .help =
             "What the offset turns with. \"world\" is nothing, for a side-on or top-down game. "
             "\"target\" is the target's whole rotation, for a plane or a boom. \"heading\" is "
             "only its turn about up, for a car. \"toward\" is the level direction from the target "
             "to the point \"toward\", and holds still while that point is overhead."},
        {ORB_MEMBER(orb_follow_def, toward, VEC3), ORB_LIVE(LENGTH, ORB_FLAG_TARGET),
         .help = "The point or node that the camera lines up with, from behind the target, when "
                 "\"frame\" is \"toward\"."},
        {ORB_MEMBER(orb_follow_def, halflife, FLOAT), ORB_LIVE_TIME,
         .help = "The half-life with which the camera follows its goal. It trails by 1.44 times "
                 "this times the target's speed. 0 is no damping."},
        {ORB_MEMBER(orb_follow_def, spring, STRUCT), .table = orb_spring_table, ORB_LIVE(NONE, 0),
         .help = "A spring to damp the camera with, instead of \"halflife\" and \"axis_halflife\", "
                 "which must then be 0. A frequency of 0 is no spring."},
        {ORB_AXES_ROW(orb_follow_def, axes)},
        {ORB_MEMBER(orb_follow_def, turn_halflife, FLOAT), ORB_LIVE_TIME,
         .help = "The half-life with which the offset turns, so that the camera swings around the "
                 "target instead of cutting the corner. With 0, \"halflife\" or the spring damps "
                 "the turn."},
        {ORB_MEMBER(orb_follow_def, axis_halflife, VEC3), ORB_LIVE_TIME,
         .help = "Separate half-lives along the offset's right, up and back. Where one is 0, "
                 "\"halflife\" is used."},
        {ORB_MEMBER(orb_follow_def, max_lag, FLOAT), ORB_LIVE(LENGTH, ORB_FLAG_NOT_NEGATIVE),
         .help = "The furthest that the camera may trail its goal. The limit eases in from half "
                 "this distance, so there is no jerk. 0 is no limit."},
    };
    static const orb_table table = {ORB_TABLE("follow-rig", orb_follow_def, fields),
                                    .defaults = write_follow_defaults, .check = follow_check};
    return &table;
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
        {ORB_MEMBER(orb_follow, stirred, BOOL)},
    };
    static const orb_table table = {ORB_TABLE("follow-rig state", orb_follow, fields)};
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

// After a teleport, takes the offset's new rotation, and turns the lags with it.
static void follow_realign(orb_follow *rig, orb_quat frame) {
    const orb_quat turn = orb_quat_mul(frame, quat_inverse(rig->last_frame));
    rig->lag = orb_quat_rotate(turn, rig->lag);
    rig->velocity = orb_quat_rotate(turn, rig->velocity);
    rig->turn_lag = orb_quat_rotate(turn, rig->turn_lag);
    rig->turn_velocity = orb_quat_rotate(turn, rig->turn_velocity);
    rig->center_lag = orb_quat_rotate(turn, rig->center_lag);
    rig->center_velocity = orb_quat_rotate(turn, rig->center_velocity);
    rig->last_frame = frame;
    follow_snap_on_overflow(rig);
}

orb_status orb_follow_warp(orb_follow *rig, orb_pose from, orb_pose to) {
    orb_teleport teleport;
    const orb_status status = orb_teleport_between(from, to, &teleport);
    if (status != ORB_OK || !rig->started) {
        return status;
    }
    const orb_pose target = orb_teleport_pose(&teleport, rig->last_target);
    if (!pose_is_finite(target)) {
        return ORB_ERROR_NOT_FINITE;
    }
    const float carried = (float)orb_angle_wrap_double((double)rig->heading +
                                                       pursuit_yaw_of(&teleport, &rig->def.axes));
    rig->last_target = target;
    rig->heading = rig->def.frame == ORB_FOLLOW_HEADING ? carried : rig->heading;
    follow_realign(rig, follow_frame(rig, target, &rig->heading));
    // `toward` may have teleported too, which only its next position will show.
    rig->warped = rig->def.frame == ORB_FOLLOW_TOWARD;
    return ORB_OK;
}

void orb_follow_finish_warp(orb_follow *rig) {
    if (rig->warped) {
        follow_realign(rig, follow_frame(rig, rig->last_target, &rig->heading));
    }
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

// Adds a jump in the offset's rotation to the turn's lag, the short way round.
static void follow_fall_behind(orb_follow *rig, orb_quat turn) {
    rig->turn_lag = orb_quat_to_turn(follow_lagged(rig, quat_inverse(turn)));
}

static void follow_change(orb_follow *rig, const orb_follow_def *def, bool steady) {
    const bool moves_offset = !vec3_equal(def->offset, rig->def.offset);
    const bool moves_frame =
        def->frame != rig->def.frame || !vec3_equal(def->toward, rig->def.toward);
    // A world converts `toward` to a reference frame and back in every step, which must not count
    // as a change, or the rig would never rest. The world notices the game's own changes by itself.
    rig->def.toward = steady ? def->toward : rig->def.toward;
    rig->stirred = rig->stirred || orb_table_differs(orb_follow_table(), &rig->def, def);
    rig->def = *def;
    if (steady || !rig->started) {
        return;
    }
    orb_follow_finish_warp(rig);
    const orb_vec3 old_arm = follow_last_arm(rig);
    if (moves_frame) {
        const orb_quat frame = follow_frame(rig, rig->last_target, &rig->heading);
        if (follow_arcs(&rig->def)) {
            follow_fall_behind(rig, orb_quat_mul(frame, quat_inverse(rig->last_frame)));
        }
        rig->last_frame = frame;
    }
    rig->last_offset = moves_offset ? def->offset : rig->last_offset;
    const orb_vec3 jump = vec3_sub(follow_last_arm(rig), old_arm);
    rig->lag = vec3_sub(rig->lag, jump);
    rig->unrest = moves_frame || !vec3_is_zero(jump) ? 1 : rig->unrest;
    follow_snap_on_overflow(rig);
}

orb_status orb_follow_set(orb_follow *rig, const orb_follow_def *def) {
    return orb_rig_change(&orb_follow_component, rig, def, false);
}

orb_status orb_follow_steer(orb_follow *rig, const orb_follow_def *def) {
    const bool moves = !vec3_equal(def->toward, rig->def.toward);
    const orb_status status = orb_rig_change(&orb_follow_component, rig, def, true);
    rig->stirred = rig->stirred || (status == ORB_OK && moves);
    return status;
}

bool orb_follow_at_rest(const orb_follow *rig) {
    return rig->started && !rig->stirred && vec3_is_zero(rig->lag) && vec3_is_zero(rig->velocity) &&
           vec3_is_zero(rig->turn_lag) && vec3_is_zero(rig->turn_velocity);
}

// ---- As a component ----

ORB_ADAPT_DAMPED(follow)
ORB_ADAPT_WARP(follow)

static bool apply_follow(void *rig, const orb_step *step, orb_step_result *result) {
    // If the node that `toward` was tied to is gone, keep its last position.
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
    {.setting = "spring.damping_ratio",
     .why = "the spring has no \"frequency\"",
     .when = "spring.frequency"},
    {0},
};

const orb_component_type orb_follow_component = {
    .name = "follow-rig",
    .help = "Keeps the camera at an offset from its target, for a chase or top-down view.",
    .stage = ORB_STAGE_PLACE,
    .needs_target = true,
    ORB_HOOKS_DAMPED(follow),
    .warp = follow_adapt_warp,
    .apply = apply_follow,
    .unused = follow_unused,
};
