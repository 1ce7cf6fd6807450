// A whole file, in the order that its parts depend on each other.
#include "shot/read/reader.h"

#include "math/memory.h"

bool orb_read_version(orb_reader *reader, const orb_json *root) {
    static const orb_field row = {"orbital", ORB_FIELD_UINT, .flags = ORB_FLAG_POSITIVE};
    const orb_json *json = orb_json_member(root, row.name);
    orb_value version = {{orb_format_version}};
    enter_key(reader, row.name);
    bool good = !json || orb_read_value(reader, &row, false, json, &version);
    if (good && version.numbers[0] > (double)orb_format_version) {
        good = orb_refuse(
            reader,
            "format version %s is newer than Orbital %s, which reads up to version %d; "
            "update Orbital",
            orb_number_for_people(version.numbers[0]).text, orb_version(), orb_format_version);
    }
    leave(reader);
    reader->version = good ? (uint32_t)version.numbers[0] : orb_format_version;
    return good;
}

void orb_reader_release(orb_reader *reader, const orb_allocator *allocator) {
    orb_release(allocator, reader->settings, reader->settings_capacity, 1);
    orb_release(allocator, reader->ties, reader->tie_capacity, sizeof *reader->ties);
}

static orb_axes read_axes(orb_reader *reader, const orb_json *json) {
    static const orb_field row = {"axes", ORB_FIELD_ENUM, .choices = orb_axes_preset_enum};
    orb_axes axes = orb_axes_gltf();
    orb_value preset;
    enter_key(reader, row.name);
    if (json && json->kind == orb_json_object) {
        axes =
            orb_read_struct(reader, json, orb_axes_table(), NULL, &axes) ? axes : orb_axes_gltf();
    } else if (json && orb_read_value(reader, &row, false, json, &preset)) {
        axes = orb_axes_from_preset((orb_axes_preset)preset.numbers[0]);
    }
    leave(reader);
    return axes;
}

static void create_world(orb_reader *reader, const orb_json *root, const orb_playhead *playhead) {
    orb_shot *shot = reader->shot;
    orb_world_def def = reader->setup;
    def.axes = shot->axes = read_axes(reader, orb_json_member(root, "axes"));
    def.allocator = shot->allocator;
    def.fixed_step = playhead->fixed_step;
    def.max_steps = playhead->max_steps;
    orb_status status = orb_world_create(&def, &shot->world);
    for (size_t i = 0; i < shot->origin.type_count && status == ORB_OK; ++i) {
        status = orb_world_register_type(shot->world, shot->origin.types[i]);
    }
    reader->world = shot->world;
    reader->setup = def;
    reader->status = status == ORB_OK ? reader->status : status;
}

static uint32_t count_cameras(const orb_world *world) {
    uint32_t count = 0;
    for (orb_node node = {0}; (node = orb_node_next(world, node)).index != 0;) {
        count += is_camera(world, node);
    }
    return count;
}

static void read_parts(orb_reader *reader, const orb_json *root) {
    static const char *const others[] = {"orbital",  "$schema",   "axes",  "nodes", "blends",
                                         "sequence", "obstacles", "state", NULL};
    orb_shot *shot = reader->shot;
    const orb_json *state = orb_json_member(root, "state");
    reader->resumes = state != NULL;
    orb_table_defaults(orb_timing_table(), &shot->timing);
    orb_read_struct(reader, root, orb_timing_table(), others, &shot->timing);
    if (shot->timing.loop && orb_json_member(root, "duration")) {
        reader->lap = shot->timing.duration;
    }
    orb_playhead playhead;
    orb_read_playhead(reader, state, &playhead);
    shot->time = playhead.time;
    create_world(reader, root, &playhead);
    void (*const parts[])(orb_reader *, const orb_json *) = {orb_read_nodes, orb_read_blends,
                                                             orb_read_sequence, orb_read_obstacles};
    for (size_t i = 0; i < ORB_COUNT(parts) && reader_goes_on(reader); ++i) {
        parts[i](reader, root);
    }
    if (!reader_goes_on(reader)) {
        return;
    }
    if (!state && reader->def->needs_camera && count_cameras(shot->world) == 0) {
        orb_refuse(reader, "the shot has no camera; give one of its \"nodes\" the \"components\" "
                           "[{\"type\": \"camera\"}]");
    }
    // After a fault, the components that the state describes may be missing or different.
    if (state && reader->status == ORB_OK) {
        orb_read_state(reader, state);
    }
}

static void read_and_start(orb_reader *reader) {
    orb_shot *shot = reader->shot;
    reader->setup = orb_world_defaults();
    if (orb_read_version(reader, shot->origin.document.root)) {
        read_parts(reader, shot->origin.document.root);
    }
    // The buffer has grown to fit every component's settings, so keep it for applying keys.
    shot->scratch = reader->settings;
    shot->scratch_size = reader->settings_capacity;
    reader->settings = NULL;
    orb_reader_release(reader, &shot->allocator);
    if (reader->status == ORB_OK) {
        reader->status = orb_shot_start(shot, reader->resumes);
    }
}

// ---- What only playback can find ----

static bool has_keyed_links(const orb_shot *shot) {
    for (uint32_t i = 0; i < shot->track_count; ++i) {
        for (uint32_t key = 1; shot->tracks[i].is_target && key < shot->tracks[i].count; ++key) {
            if (shot->tracks[i].keys[key].value.kind == orb_value_node) {
                return true;
            }
        }
    }
    return false;
}

static double end_of_blends(const orb_shot *shot) {
    const double ticks_a_second = 1e5; // coarser than the rounding of the steps that were summed
    const double left = orb_world_blend_time_left(shot->world);
    const double arrival = double_round((shot->time + left) * ticks_a_second) / ticks_a_second;
    const double end = left > 0 ? double_max(arrival, shot->time) : shot->time;
    return double_min(end, orb_time_row()->maximum);
}

// Plays a copy to its last key, to find when the last blend ends, and whether a keyed target makes
// a cycle.
static void rehearse(orb_reader *reader, bool wants_duration) {
    orb_shot *shot = reader->shot;
    orb_shot copy = {.allocator = shot->allocator, .origin = shot->origin};
    orb_reader silent = {.def = &(orb_load_def){0}, .shot = &copy, .lap = reader->lap};
    read_and_start(&silent);
    reader->status = silent.status;
    if (silent.status == ORB_OK) {
        orb_shot_advance_to(&copy, orb_shot_last_event(&copy));
        shot->timing.duration = wants_duration ? end_of_blends(&copy) : shot->timing.duration;
    }
    const orb_key_track *track = copy.refused.track;
    if (track && copy.refused.status == ORB_ERROR_CYCLE && !reader->resumes) {
        reader->node = name_or_null(copy.world, track->node);
        reader->component = component_info(copy.world, track->component).type->name;
        enter_key(reader, track->address.top ? track->address.top->name : "target");
        orb_refuse(reader, "makes a cycle at %s s: the new target depends on this node",
                   orb_number_for_people(copy.refused.time).text);
    }
    orb_shot_empty(&copy);
}

// `lap` is the duration of a shot that loops, if its file does not give one, and otherwise 0.
static orb_status read_with_lap(orb_shot *shot, const orb_load_def *def, double lap) {
    orb_reader reader = {.def = def, .shot = shot, .lap = lap};
    read_and_start(&reader);
    if (reader.status != ORB_OK) {
        return reader.status == ORB_ERROR_FULL ? ORB_ERROR_BAD_FILE : reader.status;
    }
    const bool lacks_duration = !orb_json_member(shot->origin.document.root, "duration");
    const bool wants_duration = lacks_duration && lap == 0;
    if (lacks_duration) {
        shot->timing.duration = wants_duration ? orb_shot_last_event(shot) : lap;
    }
    const bool may_blend = orb_shot_last_event(shot) > 0 && count_cameras(shot->world) > 1;
    if ((wants_duration && may_blend) || (!reader.resumes && has_keyed_links(shot))) {
        rehearse(&reader, wants_duration);
    }
    return reader.status;
}

// Looping smooth keys needs the duration, so a loop that does not give one is read twice.
orb_status orb_read_shot(orb_shot *shot, const orb_load_def *def) {
    const orb_json *root = shot->origin.document.root;
    double lap = 0;
    if (orb_json_member(root, "loop") && !orb_json_member(root, "duration")) {
        orb_shot open = {.allocator = shot->allocator, .origin = shot->origin};
        const orb_status status = read_with_lap(&open, &(orb_load_def){0}, 0);
        lap = status == ORB_OK && open.timing.loop ? open.timing.duration : 0;
        orb_shot_empty(&open);
        if (status == ORB_ERROR_OUT_OF_MEMORY) {
            return status;
        }
    }
    return read_with_lap(shot, def, lap);
}
