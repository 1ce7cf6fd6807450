// Keyed fields: {"keys": [[time, value, curve]...], "curve", "interpolation", "shape", "pivot"}.
#include "shot/read/reader.h"

#include "math/memory.h"

#include <string.h>

static bool read_part(orb_reader *reader, const orb_field *field, const orb_json *key,
                      uint32_t index, bool is_target, orb_value *value) {
    enter_item(reader, index);
    const bool good = orb_read_value(reader, field, is_target, &key->items[index], value);
    leave(reader);
    return good;
}

static void check_key_value(orb_reader *reader, const orb_field *field, const orb_value *value) {
    bool is_zero = value->kind == orb_value_numbers;
    for (size_t i = 0; i < orb_most_numbers; ++i) {
        is_zero = is_zero && (float)value->numbers[i] == 0;
        if (!double_is_finite(value->numbers[i])) {
            orb_refuse(reader, "a key must be finite");
        }
    }
    if (is_zero && field->type == ORB_FIELD_QUAT) {
        orb_refuse(reader, "a rotation must not be all zeros");
    }
}

// `earlier` is the time of the key before, and becomes this one's.
static void read_key(orb_reader *reader, const orb_json *json, const orb_key_track *track,
                     orb_key *key, double *earlier) {
    if (json->kind != orb_json_list || json->count < 2 || json->count > 3) {
        orb_refuse_kind(reader, json, "[time, value] or [time, value, curve]");
        return;
    }
    orb_value part;
    if (read_part(reader, orb_time_row(), json, 0, false, &part)) {
        key->time = part.numbers[0];
        if (time_reach(key->time) < *earlier) {
            orb_refuse(reader, "keys are out of order: %s s comes after %s s",
                       orb_number_for_people(key->time).text, orb_number_for_people(*earlier).text);
        } else {
            key->time = double_max(key->time, *earlier);
        }
        *earlier = key->time;
    }
    if (read_part(reader, track->field, json, 1, track->is_target, &key->value)) {
        check_key_value(reader, track->field, &key->value);
    }
    key->curve = track->path.curve;
    if (json->count == 3 &&
        read_part(reader, orb_key_path_table()->fields, json, 2, false, &part)) {
        key->curve = (orb_curve)part.numbers[0];
        if (path_is_smooth(&track->path)) {
            orb_refuse(reader, "a smooth key takes no curve");
        }
    }
}

static void read_path(orb_reader *reader, const orb_json *json, orb_key_track *track) {
    static const char *const others[] = {"keys", "now", NULL};
    const bool has_pivot = orb_json_member(json, "pivot") != NULL;
    track->path.shape = has_pivot ? ORB_BLEND_CYLINDRICAL : ORB_BLEND_LINEAR;
    orb_read_struct(reader, json, orb_key_path_table(), others, &track->path);
    orb_migrate_path(reader, &track->path);
    if (track->path.look_ahead > 0 &&
        (reader->component || strcmp(track->field->name, "position") != 0)) {
        orb_refuse(reader, "only a node's position can \"look_ahead\"");
    }
    if (track->field->type != ORB_FIELD_VEC3 && (has_pivot || orb_json_member(json, "shape"))) {
        orb_refuse(reader, "only a point can travel by \"shape\" and \"pivot\"");
    }
    if (path_is_smooth(&track->path) &&
        (track->path.curve != ORB_CURVE_LINEAR || track->path.shape != ORB_BLEND_LINEAR)) {
        orb_refuse(reader, "smooth keys take no \"curve\", \"shape\" or \"pivot\"");
    }
}

// The shot owns the track from here on, even if its keys turn out to be faulty.
static orb_key_track *add_track(orb_reader *reader, const orb_key_track *wanted,
                                uint32_t key_count) {
    orb_shot *shot = reader->shot;
    orb_key_track *tracks =
        reader_needs(reader, orb_grow(&shot->allocator, shot->tracks, &shot->track_capacity,
                                      (size_t)shot->track_count + 1, sizeof *tracks));
    shot->tracks = tracks ? tracks : shot->tracks;
    const uint32_t capacity = key_count + (reader->lap > 0 ? orb_closing_keys : 0);
    orb_key *keys =
        tracks ? reader_needs(reader, orb_allocate(&shot->allocator, capacity, sizeof *keys))
               : NULL;
    if (!keys) {
        return NULL;
    }
    orb_key_track *track = &tracks[shot->track_count++];
    *track = *wanted;
    track->keys = keys;
    track->count = key_count;
    track->capacity = capacity;
    return track;
}

static bool read_track(orb_reader *reader, const orb_json *json, const orb_json *keys,
                       const orb_key_track *wanted, orb_value *value) {
    const size_t faults = reader->fault_count;
    orb_key_track *track = add_track(reader, wanted, keys->count);
    if (!track) {
        return false;
    }
    read_path(reader, json, track);
    double earlier = 0;
    enter_key(reader, "keys");
    if (keys->kind != orb_json_list || keys->count == 0) {
        orb_refuse_kind(reader, keys, "a list of keys, such as [[0, 1], [2, 5]]");
    }
    for (uint32_t i = 0; keys->kind == orb_json_list && i < keys->count; ++i) {
        enter_item(reader, i);
        read_key(reader, &keys->items[i], track, &track->keys[i], &earlier);
        leave(reader);
    }
    leave(reader);
    if (reader->fault_count != faults) {
        return false;
    }
    if (path_is_smooth(&track->path)) {
        orb_smooth_prepare(track, reader->lap);
    }
    orb_key_track_pass(track, reader->shot->time);
    *value = orb_key_track_value(track, reader->shot->time, &reader->setup.axes);
    // A save adds "now" when the game has changed the value since the keys last set it.
    const orb_json *now = reader->resumes ? orb_json_member(json, "now") : NULL;
    return !now || orb_read_value(reader, track->field, track->is_target, now, value);
}

bool orb_read_keyable(orb_reader *reader, const orb_json *json, const orb_key_track *wanted,
                      bool live, orb_value *value) {
    const orb_json *keys = orb_json_member(json, "keys");
    const bool meant_keys = json->kind == orb_json_object && orb_field_width(wanted->field) == 1;
    if (!keys && !meant_keys) {
        return orb_read_value(reader, wanted->field, wanted->is_target, json, value);
    }
    if (!keys) {
        const size_t faults = reader->fault_count;
        read_path(reader, json, &(orb_key_track){.field = wanted->field});
        return reader->fault_count == faults && orb_require(reader, json, "keys");
    }
    if (!live) {
        return orb_refuse(reader, "cannot be keyed, since it may not change while the shot runs");
    }
    return reader->shot ? read_track(reader, json, keys, wanted, value)
                        : orb_refuse(reader, "can be keyed only in a shot");
}

// ---- Checking the settings all along their keys ----

static void store_tracks(const orb_reader *reader, orb_key_tracks tracks, double time) {
    const orb_axes *axes = &reader->setup.axes;
    for (const orb_key_track *track = tracks.first; track != tracks.end; ++track) {
        const orb_value value = orb_key_track_value(track, time, axes);
        if (value.kind != orb_value_nothing) {
            orb_value_store(track->field, &value, true, axes,
                            address_in(&track->address, reader->settings));
        }
    }
}

static bool holds_at(orb_reader *reader, const orb_table *table, orb_key_tracks tracks,
                     double time) {
    store_tracks(reader, tracks, time);
    orb_fault fault;
    return orb_table_check(table, reader->settings, &fault) == ORB_OK ||
           orb_refuse_fault(reader, table, fault, &time);
}

// The time of the next key, or DBL_MAX, and how many samples to check on the way. Linear keys fail
// a check at their ends or all along. A curve may overshoot, or overtake another field, in between.
static double next_stop(orb_key_tracks tracks, int *samples) {
    const int along_a_line = 2;
    const int along_a_curve = 48;
    double next = DBL_MAX;
    *samples = along_a_line;
    for (const orb_key_track *track = tracks.first; track != tracks.end; ++track) {
        if (track->passed < track->count) {
            next = double_min(next, track->keys[track->passed].time);
        }
        if (orb_key_track_is_moving(track) &&
            (track->keys[track->passed].curve != ORB_CURVE_LINEAR ||
             path_is_smooth(&track->path))) {
            *samples = along_a_curve;
        }
    }
    return next;
}

static void pass_tracks(orb_key_tracks tracks, double time, bool from_the_start) {
    for (orb_key_track *track = tracks.first; track != tracks.end; ++track) {
        track->passed = from_the_start ? 0 : track->passed;
        orb_key_track_pass(track, time);
    }
}

void orb_rehearse_keys(orb_reader *reader, const orb_table *table, uint32_t first) {
    const orb_shot *shot = reader->shot;
    if (first == shot->track_count) {
        return;
    }
    const orb_key_tracks tracks = {shot->tracks + first, shot->tracks + shot->track_count};
    bool holds = true;
    int samples;
    for (double time = 0, next; holds && (next = next_stop(tracks, &samples)) != DBL_MAX;) {
        for (int i = 1; holds && i <= samples; ++i) {
            holds = holds_at(reader, table, tracks, time + (next - time) * i / samples);
        }
        time = next;
        pass_tracks(tracks, time, false);
        holds = holds && holds_at(reader, table, tracks, time);
    }
    pass_tracks(tracks, 0, true);
    store_tracks(reader, tracks, 0);
}
