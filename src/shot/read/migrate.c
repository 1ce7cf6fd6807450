// All that is done to open a file of an earlier format. No table or rig knows of it.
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
}

// ---- Running state ----

bool orb_migrate_skips_unknown(const orb_reader *reader) {
    return is_version_1(reader) && reader->in_state;
}

// Release 0.1.0 saved some lags with no `unrest`. Such a rig would land at once, and not ease out.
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

void orb_migrate_state(orb_reader *reader, const orb_json *json, const orb_table *table,
                       void *state) {
    if (is_version_1(reader) && reader->in_state) {
        keep_lag_easing(json, table, state);
        restore_goal(reader, json, table, state);
    }
}
