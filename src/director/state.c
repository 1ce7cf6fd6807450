#include "director/state.h"

#include "blend/tracked.h"
#include "view/jump.h"
#include "view/lens.h"

static const orb_table *influence_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(struct orb_influence, source, UINT)},
        {ORB_MEMBER(struct orb_influence, amount, INT)},
    };
    static const orb_table table = {ORB_TABLE("influence", struct orb_influence, fields)};
    return &table;
}

const orb_table *orb_camera_slot_state_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_camera_slot, raised_at, DOUBLE)},
        {ORB_MEMBER(orb_camera_slot, earned, INT)},
        {ORB_MEMBER(orb_camera_slot, has_view, BOOL)},
        {ORB_MEMBER(orb_camera_slot, view_refused, BOOL)},
        {ORB_MEMBER(orb_camera_slot, refreshed, BOOL)},
        {ORB_MEMBER(orb_camera_slot, jumped, BOOL)},
        {ORB_MEMBER(orb_camera_slot, warped, BOOL)},
        {ORB_MEMBER(orb_camera_slot, travels, BOOL)},
        {ORB_MEMBER(orb_camera_slot, view, STRUCT), .table = orb_view_table},
        {ORB_MEMBER(orb_camera_slot, frame, STRUCT), .table = orb_pose_table},
        {ORB_MEMBER(orb_camera_slot, last_frame, STRUCT), .table = orb_pose_table},
        {ORB_MEMBER(orb_camera_slot, influences, STRUCT), .table = influence_table,
         .flags = ORB_FLAG_LIST, .count_offset = offsetof(orb_camera_slot, influence_count),
         .capacity = ORB_MAX_INFLUENCES},
    };
    static const orb_table table = {ORB_TABLE("camera state", orb_camera_slot, fields)};
    return &table;
}

static const orb_table *anchor_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_anchor, camera, INT), .flags = ORB_FLAG_CAMERA_ID},
        {ORB_MEMBER(orb_anchor, point, VEC3), ORB_POINT},
        {ORB_MEMBER(orb_anchor, marked, VEC3), ORB_POINT},
        {ORB_MEMBER(orb_anchor, velocity, VEC3)},
        {ORB_MEMBER(orb_anchor, earlier_velocity, VEC3)},
        {ORB_MEMBER(orb_anchor, drift, VEC3)},
        {ORB_MEMBER(orb_anchor, up, VEC3)},
        {ORB_MEMBER(orb_anchor, pose, STRUCT), .table = orb_pose_table},
        {ORB_MEMBER(orb_anchor, has_pose, BOOL)},
        {ORB_MEMBER(orb_anchor, has_mark, BOOL)},
        {ORB_MEMBER(orb_anchor, has_velocity, BOOL)},
    };
    static const orb_table table = {ORB_TABLE("anchor", orb_anchor, fields)};
    return &table;
}

static const orb_table *momentum_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_momentum, velocity, VEC3)},
        {ORB_MEMBER(orb_momentum, swing, VEC3)},
        {ORB_MEMBER(orb_momentum, drift, VEC3)},
        {ORB_MEMBER(orb_momentum, yaw_rate, FLOAT)},
        {ORB_MEMBER(orb_momentum, radial_speed, FLOAT)},
        {ORB_MEMBER(orb_momentum, zoom_rate, FLOAT)},
        {ORB_MEMBER(orb_momentum, least_radius, FLOAT)},
        {ORB_MEMBER(orb_momentum, room, FLOAT)},
        {ORB_MEMBER(orb_momentum, travel_time, FLOAT)},
        {ORB_MEMBER(orb_momentum, turn_time, FLOAT)},
        {ORB_MEMBER(orb_momentum, polar, BOOL)},
    };
    static const orb_table table = {ORB_TABLE("momentum", orb_momentum, fields)};
    return &table;
}

static const orb_table *running_blend_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_running_blend, rule, STRUCT), .table = orb_rule_table},
        {ORB_MEMBER(orb_running_blend, elapsed, DOUBLE), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(orb_running_blend, leg_start, DOUBLE), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(orb_running_blend, snapshot, STRUCT), .table = orb_view_table},
        {ORB_MEMBER(orb_running_blend, momentum, STRUCT), .table = momentum_table},
        {ORB_MEMBER(orb_running_blend, closest, FLOAT)},
        {ORB_MEMBER(orb_running_blend, way_back, FLOAT), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(orb_running_blend, heading, FLOAT)},
        {ORB_MEMBER(orb_running_blend, tilt, VEC3)},
        {ORB_MEMBER(orb_running_blend, nearness, FLOAT), .maximum = 1},
        {ORB_MEMBER(orb_running_blend, has_heading, BOOL)},
        {ORB_MEMBER(orb_running_blend, route, STRUCT), .table = orb_tracked_blend_table},
        {ORB_MEMBER(orb_running_blend, facing, QUAT)},
        {ORB_MEMBER(orb_running_blend, up, VEC3)},
        {ORB_MEMBER(orb_running_blend, swing, VEC3)},
        {ORB_MEMBER(orb_running_blend, up_has_momentum, BOOL)},
        {ORB_MEMBER(orb_running_blend, easings, UINT), .maximum = orb_most_easings},
        {ORB_MEMBER(orb_running_blend, running, BOOL)},
        {ORB_MEMBER(orb_running_blend, from_snapshot, BOOL)},
    };
    static const orb_table table = {ORB_TABLE("blend", orb_running_blend, fields)};
    return &table;
}

static const orb_table *view_history_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_view_history, earliest, STRUCT), .table = orb_view_table},
        {ORB_MEMBER(orb_view_history, earlier, STRUCT), .table = orb_view_table},
        {ORB_MEMBER(orb_view_history, marked, STRUCT), .table = orb_view_table},
        {ORB_MEMBER(orb_view_history, earlier_span, FLOAT)},
        {ORB_MEMBER(orb_view_history, span, FLOAT)},
        {ORB_MEMBER(orb_view_history, age, FLOAT)},
        {ORB_MEMBER(orb_view_history, has_mark, BOOL)},
    };
    static const orb_table table = {ORB_TABLE("history", orb_view_history, fields)};
    return &table;
}

const orb_table *orb_director_state_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_director, raises, DOUBLE)},
        {ORB_MEMBER(orb_director, live, INT), .flags = ORB_FLAG_CAMERA_ID},
        {ORB_MEMBER(orb_director, live_for, DOUBLE), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(orb_director, previous, INT), .flags = ORB_FLAG_CAMERA_ID},
        {ORB_MEMBER(orb_director, ordered, INT), .flags = ORB_FLAG_CAMERA_ID},
        {ORB_MEMBER(orb_director, next_rule_leads_to, INT), .flags = ORB_FLAG_CAMERA_ID},
        {ORB_MEMBER(orb_director, next_rule, STRUCT), .table = orb_rule_table},
        {ORB_MEMBER(orb_director, parting_rule_leads_to, INT), .flags = ORB_FLAG_CAMERA_ID},
        {ORB_MEMBER(orb_director, parting_rule, STRUCT), .table = orb_rule_table},
        {ORB_MEMBER(orb_director, view, STRUCT), .table = orb_view_table},
        {ORB_MEMBER(orb_director, history, STRUCT), .table = view_history_table},
        {ORB_MEMBER(orb_director, pace, STRUCT), .table = orb_pace_table},
        {ORB_MEMBER(orb_director, live_anchor, STRUCT), .table = anchor_table},
        {ORB_MEMBER(orb_director, carrier, STRUCT), .table = anchor_table},
        {ORB_MEMBER(orb_director, blend, STRUCT), .table = running_blend_table},
        {ORB_MEMBER(orb_director, warp_from, VEC3)},
        {ORB_MEMBER(orb_director, warp_to, STRUCT), .table = orb_pose_table},
        {ORB_MEMBER(orb_director, up, VEC3)},
        {ORB_MEMBER(orb_director, has_view, BOOL)},
        {ORB_MEMBER(orb_director, has_frames, BOOL)},
        {ORB_MEMBER(orb_director, live_removed, BOOL)},
        {ORB_MEMBER(orb_director, cuts_next, BOOL)},
        {ORB_MEMBER(orb_director, warped, BOOL)},
    };
    static const orb_table table = {ORB_TABLE("director state", orb_director, fields)};
    return &table;
}

const orb_table *orb_director_output_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_director_output, view, STRUCT), .table = orb_view_table},
        {ORB_MEMBER(orb_director_output, live, INT), .flags = ORB_FLAG_CAMERA_ID},
        {ORB_MEMBER(orb_director_output, previous, INT), .flags = ORB_FLAG_CAMERA_ID},
        {ORB_MEMBER(orb_director_output, events, UINT)},
        {ORB_MEMBER(orb_director_output, blending, BOOL)},
        {ORB_MEMBER(orb_director_output, progress, FLOAT)},
    };
    static const orb_table table = {ORB_TABLE("output", orb_director_output, fields)};
    return &table;
}

const orb_table *orb_camera_change_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_camera_change, from, INT), .flags = ORB_FLAG_CAMERA_ID},
        {ORB_MEMBER(orb_camera_change, to, INT), .flags = ORB_FLAG_CAMERA_ID},
        {ORB_MEMBER(orb_camera_change, rule, STRUCT), .table = orb_rule_table},
        {ORB_MEMBER(orb_camera_change, view, STRUCT), .table = orb_view_table},
    };
    static const orb_table table = {ORB_TABLE("camera change", orb_camera_change, fields)};
    return &table;
}
