// Opens files of earlier formats. No table or rig has code for them.
//
// Settings keep their meaning. Running state is private to a release: what today's tables still
// have is read, and the rest is skipped.
#include "shot/read/reader.h"

#include "rigs/orbit.h"

#include <string.h>

static bool is_version_1(const orb_reader *reader) { return reader->version == 1; }

static bool is_reading(const orb_reader *reader, const char *type) {
    return reader->component && strcmp(reader->component, type) == 0;
}

// Null unless the table has such a row.
static void *find_row(const orb_table *table, void *owner, const char *name, orb_field_type type) {
    const orb_field *field = orb_table_find(table, name);
    return field && field->type == type ? orb_field_at(field, owner, 0) : NULL;
}

// ---- Settings ----

void orb_migrate_value(const orb_reader *reader, const orb_field *field, orb_value *value) {
    double *numbers = value->numbers;
    if (field_is_sensor_height(field) && numbers[0] == 0) {
        numbers[0] = (double)orb_lens_defaults().sensor_height;
    }
    const bool is_weights =
        is_version_1(reader) && is_reading(reader, "shake") &&
        (strcmp(field->name, "move_weights") == 0 || strcmp(field->name, "turn_weights") == 0);
    if (is_weights && numbers[0] == 0 && numbers[1] == 0 && numbers[2] == 0) {
        numbers[0] = numbers[1] = numbers[2] = 1;
    }
}

void orb_migrate_defaults(const orb_reader *reader, const orb_table *table, void *settings) {
    if (is_version_1(reader) && is_reading(reader, "track-rig")) {
        *(float *)find_row(table, settings, "halflife", ORB_FIELD_FLOAT) = 0;
    }
    if (is_version_1(reader) && is_reading(reader, "framing")) {
        *(float *)find_row(table, settings, "min_ortho_height", ORB_FIELD_FLOAT) = 1;
    }
}

void orb_migrate_path(const orb_reader *reader, orb_key_path *path) {
    if (is_version_1(reader) && path->interpolation == orb_keys_smooth) {
        path->interpolation = orb_keys_round;
    }
}

// ---- Running state ----

bool orb_migrate_skips_unknown(const orb_reader *reader, const char *key) {
    // Settings that collision no longer has. A file need not give its version, so skip them in any.
    static const char *const dropped[] = {"soft_radius", "softRadius", "delay", "hold"};
    bool is_dropped = false;
    for (size_t i = 0; i < ORB_COUNT(dropped) && is_reading(reader, "collision"); ++i) {
        is_dropped = is_dropped || strcmp(key, dropped[i]) == 0;
    }
    return is_dropped || (is_version_1(reader) && reader->in_state);
}

// Release 0.1.0 saved some lags with no `unrest`. Such a rig would snap to its goal, and not ease.
static void keep_lag_easing(const orb_json *json, const orb_table *table, void *state) {
    float *unrest = find_row(table, state, "unrest", ORB_FIELD_FLOAT);
    if (unrest && orb_json_member(json, "lag") && !orb_json_member(json, "unrest")) {
        *unrest = 1;
    }
}

// A look-at with no lag saved its line of sight as `faced`, and left the angles of `goal` stale.
static void restore_goal(orb_reader *reader, const orb_json *json, const orb_table *table,
                         void *state) {
    static const orb_field row = {"faced", ORB_FIELD_VEC3};
    const orb_json *faced = orb_json_member(json, row.name);
    orb_vec2 *goal = find_row(table, state, "goal", ORB_FIELD_VEC2);
    orb_value value;
    if (faced && goal && orb_read_value(reader, &row, false, faced, &value)) {
        orb_vec3 sight;
        orb_field_write(&row, &sight, value.numbers);
        orb_sight_angles(sight, &reader->setup.axes, &goal->x, &goal->y);
    }
}

// Sets `run`, so that a position composer that was looking ahead does not wait to start again.
static void keep_looking_ahead(const orb_table *table, void *state) {
    static const char *const names[][2] = {{"velocity_right", "run_right"},
                                           {"velocity_up", "run_up"}};
    for (size_t i = 0; i < ORB_COUNT(names); ++i) {
        const double *velocity = find_row(table, state, names[i][0], ORB_FIELD_DOUBLE);
        float *run = find_row(table, state, names[i][1], ORB_FIELD_FLOAT);
        if (velocity && run) {
            *run = (float)((*velocity > 0) - (*velocity < 0));
        }
    }
}

// Some rows have new names, and a camera now keeps only the rotation of its reference frame.
static void rename_rows(orb_reader *reader, const orb_json *json, const orb_table *table,
                        void *state) {
    bool *restarted = find_row(table, state, "restarted", ORB_FIELD_BOOL);
    orb_quat *rotation = find_row(table, state, "frame_rotation", ORB_FIELD_QUAT);
    const orb_json *frame = orb_json_member(json, "frame");
    uint32_t *new_targets = find_row(table, state, "new_targets", ORB_FIELD_UINT);
    orb_pose pose = {0};
    if (restarted) {
        *restarted = !orb_json_member(json, "jumped"); // which a save gave only when it was false
    }
    if (rotation && frame && orb_read_struct(reader, frame, orb_pose_table(), NULL, &pose)) {
        *rotation = orb_quat_ensure_unit(pose.rotation);
        *(bool *)find_row(table, state, "has_frame", ORB_FIELD_BOOL) = true;
    }
    if (new_targets && orb_json_member(json, "retargeted")) {
        *new_targets = UINT32_MAX;
    }
}

void orb_migrate_state(orb_reader *reader, const orb_json *json, const orb_table *table,
                       void *state) {
    if (is_version_1(reader) && reader->in_state) {
        keep_lag_easing(json, table, state);
        keep_looking_ahead(table, state);
        restore_goal(reader, json, table, state);
        rename_rows(reader, json, table, state);
    }
}

// ---- Channels ----

// Leaves `value` as it is if the save does not have that member.
static void read_part(orb_reader *reader, const orb_json *json, const char *key,
                      const orb_table *table, void *value) {
    const orb_json *member = orb_json_member(json, key);
    if (member && reader->status == ORB_OK) {
        enter_key(reader, key);
        orb_read_struct(reader, member, table, NULL, value);
        leave(reader);
    }
}

static const orb_table *old_history_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER_AS("marked", orb_earlier_channel, history[0], STRUCT), .table = orb_view_table},
        {ORB_MEMBER_AS("earlier", orb_earlier_channel, history[1], STRUCT),
         .table = orb_view_table},
        {ORB_MEMBER_AS("earliest", orb_earlier_channel, history[2], STRUCT),
         .table = orb_view_table},
        {ORB_MEMBER_AS("has_mark", orb_earlier_channel, has_history, BOOL)}};
    static const orb_table table = {ORB_TABLE("history", orb_earlier_channel, fields)};
    return &table;
}

static const orb_table *old_anchor_table(void) {
    static const orb_field fields[] = {{ORB_MEMBER(orb_earlier_channel, velocity, VEC3)}};
    static const orb_table table = {ORB_TABLE("anchor", orb_earlier_channel, fields)};
    return &table;
}

// In format 1, a "guard" kept a blend out of walls, and kept its aim point still in the picture.
typedef struct old_guard {
    orb_earlier_channel channel;
    bool running, waiting;
} old_guard;

static const orb_table *old_line_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_clearance, start, VEC3)},
        {ORB_MEMBER(orb_clearance, radius, FLOAT), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(orb_clearance, halflife, FLOAT), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(orb_clearance, valid, BOOL)}};
    static const orb_table table = {ORB_TABLE("clearance", orb_clearance, fields)};
    return &table;
}

static const orb_table *old_aim_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER_AS("offset", orb_earlier_channel, first_aim, VEC3)},
        {ORB_MEMBER_AS("weight", orb_earlier_channel, first_aim_weight, FLOAT), .maximum = 1}};
    static const orb_table table = {ORB_TABLE("aim", orb_earlier_channel, fields)};
    return &table;
}

static const orb_table *old_guard_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER_AS("from", old_guard, channel.first_line, STRUCT), .table = old_line_table},
        {ORB_MEMBER(old_guard, running, BOOL)},
        {ORB_MEMBER(old_guard, waiting, BOOL)}};
    static const orb_table table = {ORB_TABLE("guard", old_guard, fields)};
    return &table;
}

void orb_migrate_channel(orb_reader *reader, const orb_json *json, uint32_t channel) {
    if (!is_version_1(reader)) {
        return;
    }
    const orb_json *director = orb_json_member(json, "director");
    const orb_view blank = orb_view_defaults();
    old_guard guard = {.channel = {.previous = blank, .history = {blank, blank, blank}}};
    orb_earlier_channel *saved = &guard.channel;
    read_part(reader, json, "guard", old_guard_table(), &guard);
    read_part(reader, orb_json_member(json, "guard"), "aim_from", old_aim_table(), saved);
    read_part(reader, json, "previous", orb_view_table(), &saved->previous);
    read_part(reader, director, "history", old_history_table(), saved);
    // A camera that had only just gone live had no velocity yet, but the one before it had.
    const bool has_own = orb_json_member(orb_json_member(director, "live_anchor"), "has_velocity");
    read_part(reader, director, has_own ? "live_anchor" : "carrier", old_anchor_table(), saved);
    saved->avoids = guard.running && !guard.waiting;
    if (reader->status == ORB_OK) {
        orb_world_resume_picture(reader->world, channel, saved);
    }
}
