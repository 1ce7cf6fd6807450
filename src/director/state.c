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

static const orb_table *trail_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_trail, last, STRUCT), .table = orb_pose_table},
        {ORB_MEMBER(orb_trail, has_last, BOOL)},
        {ORB_MEMBER(orb_trail, samples, STRUCT), .table = orb_pose_table, .flags = ORB_FLAG_LIST,
         .count_offset = offsetof(orb_trail, sample_count), .capacity = orb_history_length},
    };
    static const orb_table table = {ORB_TABLE("trail", orb_trail, fields)};
    return &table;
}

const orb_table *orb_camera_slot_state_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_camera_slot, raised_at, DOUBLE)},
        {ORB_MEMBER(orb_camera_slot, earned, INT)},
        {ORB_MEMBER(orb_camera_slot, influences, STRUCT), .table = influence_table,
         .flags = ORB_FLAG_LIST, .count_offset = offsetof(orb_camera_slot, influence_count),
         .capacity = ORB_MAX_INFLUENCES},
        {ORB_MEMBER(orb_camera_slot, view, STRUCT), .table = orb_view_table},
        {ORB_MEMBER(orb_camera_slot, last_pose, STRUCT), .table = orb_pose_table},
        {ORB_MEMBER_AS("frame_rotation", orb_camera_slot, frame, QUAT)},
        {ORB_MEMBER(orb_camera_slot, twist, FLOAT)},
        {ORB_MEMBER(orb_camera_slot, trail, STRUCT), .table = trail_table},
        {ORB_MEMBER(orb_camera_slot, has_view, BOOL)},
        {ORB_MEMBER(orb_camera_slot, view_refused, BOOL)},
        {ORB_MEMBER(orb_camera_slot, has_frame, BOOL)},
        {ORB_MEMBER(orb_camera_slot, restarted, BOOL)},
        {ORB_MEMBER(orb_camera_slot, travels, BOOL)},
        {ORB_MEMBER(orb_camera_slot, warped, BOOL)},
    };
    static const orb_table table = {ORB_TABLE("camera state", orb_camera_slot, fields)};
    return &table;
}

static void write_level_view_defaults(void *value) {
    *(orb_level_view *)value = (orb_level_view){.view = orb_view_defaults()};
}

static const orb_table *level_view_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_level_view, view, STRUCT), .table = orb_view_table},
        {ORB_MEMBER(orb_level_view, up, VEC3)},
    };
    static const orb_table table = {ORB_TABLE("level view", orb_level_view, fields),
                                    .defaults = write_level_view_defaults};
    return &table;
}

static const orb_table *view_history_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_view_history, samples, STRUCT), .table = level_view_table,
         .flags = ORB_FLAG_LIST, .count_offset = offsetof(orb_view_history, sample_count),
         .capacity = orb_history_length},
        {ORB_MEMBER_AS("span", orb_view_history, spans[0], FLOAT)},
        {ORB_MEMBER_AS("earlier_span", orb_view_history, spans[1], FLOAT)},
        {ORB_MEMBER(orb_view_history, age, FLOAT)},
    };
    static const orb_table table = {ORB_TABLE("history", orb_view_history, fields)};
    return &table;
}

// `start` is relative to the anchor, so it has no ORB_POINT: a shift of the origin leaves it alone.
static const orb_table *snapshot_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER_AS("position", orb_snapshot, start.view.pose.position, VEC3)},
        {ORB_MEMBER_AS("rotation", orb_snapshot, start.view.pose.rotation, QUAT)},
        {ORB_MEMBER_AS("lens", orb_snapshot, start.view.lens, STRUCT), .table = orb_lens_table},
        {ORB_MEMBER_AS("pivot_point", orb_snapshot, start.view.pivot.point, VEC3)},
        {ORB_MEMBER_AS("has_pivot", orb_snapshot, start.view.pivot.valid, BOOL)},
        {ORB_MEMBER_AS("up", orb_snapshot, start.up, VEC3)},
        {ORB_MEMBER_AS("pivot_rate", orb_snapshot, momentum.pivot, VEC3)},
        {ORB_MEMBER_AS("place_rate", orb_snapshot, momentum.place, VEC3)},
        {ORB_MEMBER_AS("swing_rate", orb_snapshot, momentum.swing, VEC3)},
        {ORB_MEMBER_AS("tilt_rate", orb_snapshot, momentum.tilt, VEC3)},
        {ORB_MEMBER_AS("yaw_rate", orb_snapshot, momentum.yaw, FLOAT)},
        {ORB_MEMBER_AS("fov_rate", orb_snapshot, momentum.fov, FLOAT)},
        {ORB_MEMBER_AS("ortho_height_rate", orb_snapshot, momentum.ortho_height, FLOAT)},
        {ORB_MEMBER(orb_snapshot, coast_time, FLOAT)},
        {ORB_MEMBER(orb_snapshot, across_time, FLOAT)},
        {ORB_MEMBER(orb_snapshot, closest, FLOAT)},
        {ORB_MEMBER(orb_snapshot, anchor, STRUCT), .table = orb_pose_table},
        {ORB_MEMBER(orb_snapshot, anchor_velocity, VEC3)},
        {ORB_MEMBER(orb_snapshot, follows_live, BOOL)},
    };
    static const orb_table table = {ORB_TABLE("snapshot", orb_snapshot, fields)};
    return &table;
}

static const orb_table *path_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_path, heading, FLOAT)},
        {ORB_MEMBER(orb_path, shaped, FLOAT), .maximum = 1},
        {ORB_MEMBER(orb_path, parted, FLOAT), .maximum = 1},
        {ORB_MEMBER(orb_path, started, BOOL)},
        {ORB_MEMBER(orb_path, tilt, VEC3)},
        {ORB_MEMBER(orb_path, swing, VEC3)},
        {ORB_MEMBER(orb_path, turn, VEC3)},
        {ORB_MEMBER(orb_path, route, STRUCT), .table = orb_tracked_blend_table},
    };
    static const orb_table table = {ORB_TABLE("path", orb_path, fields)};
    return &table;
}

static const orb_table *running_blend_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_running_blend, rule, STRUCT), .table = orb_rule_table},
        {ORB_MEMBER(orb_running_blend, elapsed, DOUBLE), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(orb_running_blend, leg_start, DOUBLE), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(orb_running_blend, weight, FLOAT), .maximum = 1},
        {ORB_MEMBER(orb_running_blend, way_back, FLOAT), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(orb_running_blend, snapshot, STRUCT), .table = snapshot_table},
        {ORB_MEMBER(orb_running_blend, path, STRUCT), .table = path_table},
        {ORB_MEMBER(orb_running_blend, easings, UINT), .maximum = orb_most_easings},
        {ORB_MEMBER(orb_running_blend, running, BOOL)},
        {ORB_MEMBER(orb_running_blend, from_snapshot, BOOL)},
    };
    static const orb_table table = {ORB_TABLE("blend", orb_running_blend, fields)};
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
        {ORB_MEMBER_AS("view", orb_director, shown.view, STRUCT), .table = orb_view_table},
        {ORB_MEMBER_AS("up", orb_director, shown.up, VEC3)},
        {ORB_MEMBER(orb_director, history, STRUCT), .table = view_history_table},
        {ORB_MEMBER(orb_director, live_trail, STRUCT), .table = trail_table},
        {ORB_MEMBER(orb_director, blend, STRUCT), .table = running_blend_table},
        {ORB_MEMBER(orb_director, pace, STRUCT), .table = orb_pace_table},
        {ORB_MEMBER(orb_director, has_view, BOOL)},
        {ORB_MEMBER(orb_director, live_removed, BOOL)},
        {ORB_MEMBER(orb_director, cuts_next, BOOL)},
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
