// Writes keyed values into the world.
#include "shot/shot.h"

#include <orbital/look_at.h>
#include <string.h>

static size_t list_bytes(const orb_field *field, const void *settings) {
    return field_points_to_list(field) ? orb_field_count(field, settings) * orb_field_size(field)
                                       : 0;
}

size_t orb_settings_size(const orb_table *table, const void *settings) {
    size_t size = aligned_size(table->size);
    for (size_t i = 0; i < table->count; ++i) {
        size += aligned_size(list_bytes(&table->fields[i], settings));
    }
    return size;
}

// The settings of one node or component while its keys are written into them.
typedef struct key_edit {
    orb_shot *shot;
    const orb_table *table;       // of the component's settings; null for a node
    const orb_key_track *changed; // the last track written; null until the settings are read
    bool owns_lists, teleports;
} key_edit;

// The lists that a component's settings point to are the world's, and must not be written in place.
static bool take_lists(key_edit *edit) {
    const orb_table *table = edit->table;
    char *settings = edit->shot->scratch;
    if (orb_settings_size(table, settings) > edit->shot->scratch_size) {
        return false;
    }
    char *room = settings + aligned_size(table->size);
    for (const orb_field *field = table->fields; field != table_end(table); ++field) {
        const size_t size = list_bytes(field, settings);
        if (size != 0) {
            memcpy(room, orb_field_at(field, settings, 0), size);
            memcpy(settings + field->offset, &room, sizeof room);
            room += aligned_size(size);
        }
    }
    return edit->owns_lists = true;
}

static orb_vec3 point_at_time(const orb_shot *shot, orb_key_track track, double time) {
    if (track.passed > 0 && time < track.keys[track.passed - 1].time) {
        track.passed = 0;
    }
    orb_key_track_pass(&track, time);
    const orb_value value = orb_key_track_value(&track, time, &shot->axes);
    return value_point(&value);
}

// Turns the node to face where its keys take it after `look_ahead`. At either end of the path it
// uses the first or the last stretch of that length. While it stands still, it keeps its rotation.
static void face_ahead(const orb_shot *shot, const orb_key_track *track, double time,
                       orb_quat *rotation) {
    const double lap = shot->timing.duration, ahead = (double)track->path.look_ahead;
    const double first = track->keys[0].time, last = track->keys[track->count - 1].time;
    const double from = track->closed ? time : double_max(double_min(time, last - ahead), first);
    const double to = track->closed ? fmod(from + ahead, lap) : from + ahead;
    const orb_pose eye = {point_at_time(shot, *track, from), *rotation};
    const orb_pose goal = {point_at_time(shot, *track, to), orb_quat_identity()};
    // Unlike orb_look_rotation, a look-at keeps its heading on a path that goes straight up.
    orb_look_at_def def = orb_look_at_defaults();
    def.axes = shot->axes;
    orb_look_at aim;
    ORB_MUST(orb_look_at_init(&aim, &def));
    orb_look_at_step(&aim, eye, goal, 0, rotation);
}

void orb_keys_face_ahead(const orb_shot *shot) {
    for (uint32_t i = 0; i < shot->track_count; ++i) {
        const orb_key_track *track = &shot->tracks[i];
        if (track->path.look_ahead > 0) {
            orb_transform transform = node_settings(shot->world, track->node).transform;
            face_ahead(shot, track, shot->time, &transform.rotation);
            orb_node_set_transform(shot->world, track->node, &transform);
        }
    }
}

static void write_value(key_edit *edit, const orb_key_track *track, const orb_value *value) {
    const orb_world *world = edit->shot->world;
    void *settings = edit->shot->scratch;
    if (!edit->changed && edit->table) {
        orb_component_get_def(world, track->component, settings, edit->table->size);
    } else if (!edit->changed) {
        *(orb_node_settings *)settings = node_settings(world, track->node);
    }
    edit->changed = track;
    // The component may have been retuned with lists of other lengths.
    const orb_field *top = track->address.top;
    if (track->address.index >= orb_field_count(top, settings) ||
        (edit->table && field_points_to_list(top) && !edit->owns_lists && !take_lists(edit))) {
        return;
    }
    orb_value_store(track->field, value, true, &edit->shot->axes,
                    address_in(&track->address, settings));
    edit->teleports =
        edit->teleports ||
        (!edit->table && top->offset == offsetof(orb_node_settings, transform.position));
}

static orb_status commit_edit(const key_edit *edit, bool jumps) {
    orb_world *world = edit->shot->world;
    const orb_key_track *track = edit->changed;
    if (edit->table) {
        return (jumps ? orb_component_set : orb_component_steer)(
            world, track->component, edit->shot->scratch, edit->table->size);
    }
    const orb_node_settings *node = edit->shot->scratch;
    if (jumps) {
        orb_node_set_enabled(world, track->node, node->enabled);
        orb_node_set_authority(world, track->node, node->authority);
    }
    return (jumps && edit->teleports ? orb_node_teleport : orb_node_set_transform)(
        world, track->node, &node->transform);
}

static void note_refusal(orb_shot *shot, const orb_key_track *track, double time,
                         orb_status status) {
    if (status != ORB_OK && !shot->refused.track) {
        shot->refused = (orb_refused_key){track, time, status};
    }
}

static void set_link(orb_shot *shot, const orb_key_track *track, double time, orb_target target) {
    const orb_address *address = &track->address;
    const orb_status status =
        address->top ? orb_component_set_field_target(shot->world, track->component,
                                                      address->top->name, address->index, target)
                     : orb_component_set_target(shot->world, track->component, target);
    note_refusal(shot, track, time, status == ORB_ERROR_STALE_HANDLE ? ORB_OK : status);
}

static void apply_track(key_edit *edit, const orb_key_track *track, double time,
                        orb_key_phase phase) {
    if (phase == orb_keys_unlink) {
        set_link(edit->shot, track, time, orb_target_nothing());
        return;
    }
    const orb_value value = orb_key_track_value(track, time, &edit->shot->axes);
    if (track->is_target && (phase == orb_keys_jump || address_ties_points(&track->address))) {
        set_link(edit->shot, track, time, orb_value_target(&value, &track->address));
    }
    if (!address_ties_points(&track->address) && value.kind != orb_value_node &&
        value.kind != orb_value_nothing) {
        write_value(edit, track, &value);
    }
}

// A focus pull: `focus` moves gradually between two keyed nodes, where any other target would
// switch at the second key.
static void pull_focus(orb_shot *shot, const orb_key_track *track, double time) {
    if (!track->is_target || track->passed == 0 || track->passed == track->count ||
        orb_key_track_is_moving(track) || strcmp(track->field->name, "focus") != 0 ||
        orb_keys_are_orphaned(shot->world, track)) {
        return;
    }
    const orb_key *keys = &track->keys[track->passed - 1];
    orb_vec3 ends[2];
    for (size_t i = 0; i < 2; ++i) {
        ends[i] = value_point(&keys[i].value);
        if (!value_can_travel(&keys[i].value) &&
            !orb_node_focus_point(shot->world, keys[i].value.node, &ends[i])) {
            return;
        }
    }
    const float share =
        (float)double_clamp((time - keys[0].time) / (keys[1].time - keys[0].time), 0, 1);
    if (share > 0 && !orb_node_equal(keys[0].value.node, keys[1].value.node)) {
        set_link(shot, track, time,
                 orb_target_point(
                     orb_vec3_lerp(ends[0], ends[1], orb_curve_value(keys[1].curve, share))));
    }
}

static bool track_acts(orb_key_track *track, double time, orb_key_phase phase) {
    if (phase == orb_keys_glide) {
        // It may have reached its last key during this step.
        const bool passed_keys = orb_key_track_approach(track, time);
        return orb_key_track_is_moving(track) ||
               (passed_keys && track->passed > 1 && !field_is_discrete(track->field) &&
                value_can_travel(&track->keys[track->passed - 1].value));
    }
    const bool jumps = orb_key_track_jumps(track, time);
    if (phase == orb_keys_jump) {
        orb_key_track_pass(track, time);
    }
    return jumps && (phase == orb_keys_jump || track->is_target);
}

bool orb_keys_are_orphaned(const orb_world *world, const orb_key_track *track) {
    return track->component.index != 0
               ? !orb_node_equal(component_info(world, track->component).host, track->node)
               : !orb_node_exists(world, track->node);
}

bool orb_keys_apply(orb_shot *shot, orb_key_tracks tracks, double time, orb_key_phase phase) {
    bool changed = false;
    for (orb_key_track *track = tracks.first; track != tracks.end;) {
        // Change all of one node's or component's fields together, since a check may compare them,
        // as it does min_fov and max_fov.
        const orb_key_track *first = track, *path = NULL;
        key_edit edit = {shot};
        for (; track != tracks.end && track->node.index == first->node.index &&
               track->component.index == first->component.index;
             ++track) {
            path = track->path.look_ahead > 0 ? track : path;
            if (track_acts(track, time, phase) && !orb_keys_are_orphaned(shot->world, track)) {
                const orb_component_type *type = component_info(shot->world, track->component).type;
                edit.table = type ? type->settings() : NULL;
                apply_track(&edit, track, time, phase);
                changed = true;
            }
            if (phase == orb_keys_glide) {
                pull_focus(shot, track, time);
            }
        }
        if (edit.changed && path) {
            face_ahead(shot, path, time, &((orb_node_settings *)shot->scratch)->transform.rotation);
        }
        if (edit.changed) {
            note_refusal(shot, edit.changed, time, commit_edit(&edit, phase == orb_keys_jump));
        }
    }
    return changed;
}
