// The follow rig's step.
#include "rigs/follow.h"

static bool follow_is_rigid(const orb_follow_def *def) {
    return def->halflife == 0 && def->spring.frequency == 0 && def->turn_halflife == 0 &&
           vec3_is_zero(def->axis_halflife);
}

static orb_response follow_response(const orb_follow_def *def, float dt) {
    if (def->halflife > 0) {
        return orb_halflife_response(def->halflife, dt);
    }
    return def->spring.frequency > 0 ? orb_spring_response(def->spring, dt) : (orb_response){0};
}

// The turn's lag, as a rotation, after a time in which the offset's goal turned steadily by `turn`.
static orb_quat follow_swing(orb_follow *rig, orb_quat behind, orb_vec3 turn,
                             const orb_response *response, float dt) {
    const orb_follow_def *def = &rig->def;
    if (def->turn_halflife == 0 && def->spring.frequency > 0) {
        // In the mode `toward`, the only one to get here, all turns are about up, so they simply
        // add.
        orb_vec3 lag = orb_quat_to_turn(behind);
        orb_respond(response, turn, &lag, &rig->turn_velocity);
        return orb_quat_from_turn(lag);
    }
    const orb_decay decay =
        lag_decay(def->turn_halflife > 0 ? def->turn_halflife : def->halflife, dt);
    const orb_quat early = orb_quat_from_turn(vec3_scale(turn, -decay.lead));
    const orb_quat late = orb_quat_from_turn(vec3_scale(turn, decay.lead - 1));
    const orb_vec3 lag = vec3_scale(orb_quat_to_turn(orb_quat_mul(behind, early)), decay.keep);
    rig->turn_velocity = vec3_zero();
    return orb_quat_mul(orb_quat_from_turn(lag), late);
}

// Damps a lag along each axis separately. `lag` and `moved` are in the offset's local space.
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

// One substep, in which the offset's lagged rotation went from `before` to `after`.
static void follow_trail_in_frame(orb_follow *rig, orb_quat before, orb_quat after, orb_vec3 travel,
                                  orb_vec3 growth, const orb_response *response, float dt) {
    const bool by_axis = !vec3_is_zero(rig->def.axis_halflife);
    const orb_quat middle =
        by_axis || !vec3_is_zero(growth) ? orb_quat_slerp(before, after, 0.5F) : after;
    const orb_vec3 moved = vec3_add(travel, orb_quat_rotate(middle, growth));
    if (!by_axis) {
        orb_respond(response, moved, &rig->lag, &rig->velocity);
        orb_respond(response, travel, &rig->center_lag, &rig->center_velocity);
        return;
    }
    const orb_quat from_before = quat_inverse(before);
    const orb_quat from_middle = quat_inverse(middle);
    rig->lag = orb_quat_rotate(
        after, follow_decay_by_axis(&rig->def, orb_quat_rotate(from_before, rig->lag),
                                    orb_quat_rotate(from_middle, moved), dt));
    rig->center_lag = orb_quat_rotate(
        after, follow_decay_by_axis(&rig->def, orb_quat_rotate(from_before, rig->center_lag),
                                    orb_quat_rotate(from_middle, travel), dt));
    rig->velocity = rig->center_velocity = vec3_zero();
}

// Steps the lags while the target moves and the offset turns and changes, all at steady rates.
static void follow_trail(orb_follow *rig, orb_vec3 travel, orb_quat frame, float dt) {
    const orb_follow_def *def = &rig->def;
    const orb_quat turn = orb_quat_mul(frame, quat_inverse(rig->last_frame));
    const int32_t pieces = straight_pieces(2 * orb_vec3_length(quat_vector(turn)));
    const float share = 1 / (float)pieces;
    const orb_response response = follow_response(def, dt * share);
    if (follow_arcs(def)) {
        const orb_vec3 swing = vec3_scale(orb_quat_to_turn(turn), share);
        const orb_vec3 growth = vec3_scale(vec3_sub(def->offset, rig->last_offset), share);
        orb_quat behind = orb_quat_from_turn(rig->turn_lag);
        orb_quat before = orb_quat_mul(behind, rig->last_frame);
        for (int32_t piece = 1; piece <= pieces; ++piece) {
            const orb_quat reached =
                piece == pieces ? frame
                                : orb_quat_mul(orb_quat_from_turn(vec3_scale(swing, (float)piece)),
                                               rig->last_frame);
            behind = follow_swing(rig, behind, swing, &response, dt * share);
            const orb_quat after = orb_quat_mul(behind, reached);
            follow_trail_in_frame(rig, before, after, vec3_scale(travel, share), growth, &response,
                                  dt * share);
            before = after;
        }
        rig->turn_lag = orb_quat_to_turn(behind);
        return;
    }
    // A turn lag can only be left from earlier settings. Fold it into the position's lag.
    orb_vec3 arm = follow_last_arm(rig);
    rig->turn_lag = rig->turn_velocity = vec3_zero();
    for (int32_t piece = 1; piece <= pieces; ++piece) {
        const float t = (float)piece / (float)pieces;
        const orb_vec3 next_arm = orb_quat_rotate(orb_quat_slerp(rig->last_frame, frame, t),
                                                  orb_vec3_lerp(rig->last_offset, def->offset, t));
        orb_respond(&response, vec3_add_scaled(vec3_sub(next_arm, arm), travel, share), &rig->lag,
                    &rig->velocity);
        orb_respond(&response, vec3_scale(travel, share), &rig->center_lag, &rig->center_velocity);
        arm = next_arm;
    }
}

// The squared distance from rest. A spring's velocity counts too, since it will become lag.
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

static void follow_damp(orb_follow *rig, orb_vec3 travel, orb_quat frame, float dt) {
    const bool still =
        vec3_is_zero(travel) && vec3_equal(orb_quat_rotate(frame, rig->def.offset),
                                           orb_quat_rotate(rig->last_frame, rig->last_offset));
    const float before = still ? follow_lag_size(rig) : 0;
    follow_trail(rig, travel, frame, dt);
    follow_snap_on_overflow(rig);
    // A spring has no half-life, so measure how much of the lag is left.
    rig->unrest =
        !still ? 1 : unrest_fade(rig->unrest, before > 0 ? follow_lag_size(rig) / before : 0);
    if (rig->unrest == 0) {
        follow_snap_to_goal(rig);
    }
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
    const orb_vec3 goal = vec3_add(target.position, orb_quat_rotate(frame, def->offset));
    if (!pose_is_finite(target) || !vec3_is_finite(goal)) {
        ++rig->skipped_steps;
        return ORB_ERROR_NOT_FINITE;
    }
    const bool damps = rig->started && !follow_is_rigid(def);
    if (damps) {
        orb_follow_finish_warp(rig);
        follow_damp(rig, vec3_sub(target.position, rig->last_target.position), frame, dt);
    }
    rig->last_target = target;
    rig->last_frame = frame;
    rig->last_offset = def->offset;
    rig->heading = heading;
    rig->started = true;
    rig->warped = rig->stirred = false;
    const orb_vec3 placed = damps ? follow_position(rig) : goal;
    if (!damps || !vec3_is_finite(placed)) {
        follow_snap_to_goal(rig);
    }
    *position = vec3_is_finite(placed) ? placed : goal;
    return ORB_OK;
}

orb_vec3 orb_follow_center(const orb_follow *rig) {
    return vec3_add(rig->last_target.position, follow_limit(&rig->def, rig->center_lag));
}
