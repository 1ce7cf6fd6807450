// Reads any struct through its table.
#include "shot/read/reader.h"

#include "math/memory.h"

#include <string.h>

// Where a walk through a struct has got to.
typedef struct field_walk {
    bool in_settings;
    bool live; // a struct on the way may change after init
    uint32_t depth;
    const orb_field *top;
    uint32_t index;
    const char *item; // of `top`
} field_walk;

static void read_members(orb_reader *reader, const orb_json *json, const orb_table *table,
                         void *owner, field_walk walk);

static void add_tie(orb_reader *reader, orb_tie tie) {
    orb_tie *ties =
        reader_needs(reader, orb_grow(&reader->setup.allocator, reader->ties, &reader->tie_capacity,
                                      reader->tie_count + 1, sizeof *ties));
    if (ties) {
        reader->ties = ties;
        ties[reader->tie_count++] = tie;
    }
}

// A save writes {"point": the fixed point that a field is tied to, "at": the field's own value}.
// Returns the second, or null after a refusal.
static const orb_json *read_point_tie(orb_reader *reader, const orb_json *json,
                                      const orb_key_track *track) {
    static const char *const keys[] = {"point", "at", NULL};
    orb_expect_object(reader, json, NULL, keys);
    orb_value point;
    enter_key(reader, "point");
    if (orb_read_value(reader, track->field, false, orb_json_member(json, "point"), &point)) {
        add_tie(reader, (orb_tie){track->address, orb_target_point(value_point(&point))});
    }
    leave(reader);
    return orb_require(reader, json, "at");
}

static void read_leaf(orb_reader *reader, const orb_json *json, const orb_field *field, void *place,
                      field_walk walk) {
    const orb_key_track track = {
        .field = field,
        .address = {walk.top, walk.index, (size_t)((char *)place - walk.item)},
        .is_target = walk.in_settings && field_is_tied(field, walk.top, walk.depth)};
    if (track.is_target && orb_json_member(json, "point")) {
        json = read_point_tie(reader, json, &track);
    }
    if (!json) {
        return;
    }
    orb_value value;
    const bool good = walk.in_settings ? orb_read_keyable(reader, json, &track, walk.live, &value)
                                       : orb_read_value(reader, field, false, json, &value);
    const bool only_ties = track.is_target && address_ties_points(&track.address);
    if (good && value.kind != orb_value_nothing && !only_ties) {
        orb_value_store(field, &value, !reader->in_state, &reader->setup.axes, place);
    }
    if (good && (value.kind == orb_value_node || only_ties)) {
        add_tie(reader, (orb_tie){track.address, orb_value_target(&value, &track.address)});
    }
}

// Which form the file means, such as a sphere or a box: the last that has one of the object's keys,
// or else the first.
static orb_table written_form(const orb_json *json, const orb_table *table) {
    orb_table written = orb_table_form(table, 0);
    orb_table form;
    for (size_t i = 1; (form = orb_table_form(table, i)).count != 0; ++i) {
        for (size_t row = 0; row < form.count; ++row) {
            written = orb_json_member(json, form.fields[row].name) ? form : written;
        }
    }
    return written;
}

// Checked here, so that a fault names its place in a list.
static bool read_form(orb_reader *reader, const orb_json *json, const orb_table *table, void *value,
                      field_walk walk) {
    const size_t faults = reader->fault_count;
    const orb_table form = written_form(json, table);
    if (orb_expect_object(reader, json, &form, NULL)) {
        read_members(reader, json, &form, value, walk);
    }
    for (size_t i = 0; i < form.count && reader->fault_count == faults; ++i) {
        if (!(form.fields[i].flags & ORB_FLAG_OPTIONAL)) {
            orb_require(reader, json, form.fields[i].name);
        }
    }
    if (reader->fault_count == faults && (form.fields[0].flags & ORB_FLAG_LIST) &&
        orb_field_count(form.fields, value) == 0) {
        return orb_refuse_fault(reader, table, (orb_fault){form.fields[0].name, "is empty"}, NULL);
    }
    orb_fault fault;
    return reader->fault_count == faults && (orb_table_check(table, value, &fault) == ORB_OK ||
                                             orb_refuse_fault(reader, table, fault, NULL));
}

static void read_item(orb_reader *reader, const orb_json *json, const orb_field *field, void *owner,
                      uint32_t index, field_walk walk) {
    void *place = orb_field_at(field, owner, index);
    if (walk.depth == 0) {
        walk.top = field;
        walk.index = index;
        walk.item = place;
    }
    walk.live = walk.live || (field->flags & ORB_FLAG_LIVE);
    if (field->type != ORB_FIELD_STRUCT) {
        read_leaf(reader, json, field, place, walk);
        return;
    }
    ++walk.depth;
    const orb_table *table = field->table();
    const orb_field *target = orb_table_target(table);
    if (target && (json->kind == orb_json_string || json->kind == orb_json_list) &&
        !(target->flags & ORB_FLAG_LIST)) {
        read_item(reader, json, target, place, 0, walk);
    } else if (orb_json_member(json, "keys") && !orb_table_find(table, "keys")) {
        orb_refuse(reader, "cannot be keyed as a whole; key the fields inside it");
    } else if (table_has_forms(table)) {
        read_form(reader, json, table, place, walk);
    } else if (orb_expect_object(reader, json, table, NULL)) {
        read_members(reader, json, table, place, walk);
    }
}

static void read_list(orb_reader *reader, const orb_json *json, const orb_field *field, void *owner,
                      field_walk walk) {
    if (orb_json_member(json, "keys")) {
        orb_refuse(reader, "cannot be keyed as a whole");
        return;
    }
    if (json->kind != orb_json_list) {
        orb_refuse_kind(reader, json, "a list in [ ]");
        return;
    }
    if (field->capacity != 0 && json->count > field->capacity) {
        orb_refuse(reader, "has %lu items, and the most is %lu", (unsigned long)json->count,
                   (unsigned long)field->capacity);
        return;
    }
    memcpy((char *)owner + field->count_offset, &json->count, sizeof json->count);
    if (field->capacity == 0) {
        walk.in_settings = walk.in_settings && walk.depth == 0; // nested lists cannot be keyed
        memcpy((char *)owner + field->offset, &reader->list_room, sizeof reader->list_room);
        reader->list_room += aligned_size(json->count * orb_field_size(field));
    }
    for (uint32_t i = 0; i < json->count && reader_goes_on(reader); ++i) {
        orb_item_defaults(field, orb_field_at(field, owner, i));
        enter_item(reader, i);
        read_item(reader, &json->items[i], field, owner, i, walk);
        leave(reader);
    }
}

static void read_members(orb_reader *reader, const orb_json *json, const orb_table *table,
                         void *owner, field_walk walk) {
    for (const orb_field *field = table->fields; field != table_end(table); ++field) {
        const orb_json *member = orb_json_member(json, field->name);
        if (field->type == ORB_FIELD_AXES && !(field->flags & ORB_FLAG_LIST)) {
            *(orb_axes *)orb_field_at(field, owner, 0) = reader->setup.axes;
        } else if (member && field->type != ORB_FIELD_AXES) {
            enter_key(reader, field->name);
            if (field->flags & ORB_FLAG_LIST) {
                read_list(reader, member, field, owner, walk);
            } else {
                read_item(reader, member, field, owner, 0, walk);
            }
            leave(reader);
        } else if (field->type == ORB_FIELD_STRUCT && !(field->flags & ORB_FLAG_LIST)) {
            read_members(reader, &(orb_json){orb_json_object}, field->table(),
                         orb_field_at(field, owner, 0), walk);
        }
    }
    orb_migrate_state(reader, json, table, owner);
}

// The table's check, which compares fields, runs only if each of them was read without a fault.
static bool read_and_check(orb_reader *reader, const orb_json *json, const orb_table *table,
                           const char *const *others, void *value, bool in_settings) {
    const size_t faults = reader->fault_count;
    if (!orb_expect_object(reader, json, table, others)) {
        return false;
    }
    const size_t faults_in_keys = reader->fault_count;
    read_members(reader, json, table, value, (field_walk){in_settings});
    if (reader->fault_count != faults_in_keys || !reader_goes_on(reader)) {
        return false;
    }
    orb_fault fault;
    return orb_table_check(table, value, &fault) == ORB_OK
               ? reader->fault_count == faults
               : orb_refuse_fault(reader, table, fault, NULL);
}

bool orb_read_struct(orb_reader *reader, const orb_json *json, const orb_table *table,
                     const char *const *others, void *value) {
    return table_has_forms(table) ? read_form(reader, json, table, value, (field_walk){0})
                                  : read_and_check(reader, json, table, others, value, false);
}

bool orb_reserve_settings(orb_reader *reader, size_t size) {
    void *settings = reader_needs(reader, orb_grow(&reader->setup.allocator, reader->settings,
                                                   &reader->settings_capacity, size, 1));
    reader->settings = settings ? settings : reader->settings;
    return settings != NULL;
}

// Enough for the lists that a struct will point to.
static uint64_t room_for_written_lists(const orb_json *json, const orb_table *table) {
    uint64_t size = 0;
    for (const orb_field *field = table->fields; field != table_end(table); ++field) {
        const orb_json *list =
            field_points_to_list(field) ? orb_json_member(json, field->name) : NULL;
        const uint32_t count = list && list->kind == orb_json_list ? list->count : 0;
        size += list ? (uint64_t)count * orb_field_size(field) + sizeof(max_align_t) : 0;
        for (uint32_t i = 0; i < count && field->type == ORB_FIELD_STRUCT; ++i) {
            size += room_for_written_lists(&list->items[i], field->table());
        }
    }
    return size;
}

bool orb_read_settings(orb_reader *reader, const orb_json *json, const orb_table *table,
                       const char *const *others) {
    const uint64_t size = aligned_size(table->size) + room_for_written_lists(json, table);
    if (!orb_reserve_settings(reader, size < SIZE_MAX ? (size_t)size : SIZE_MAX)) {
        return false;
    }
    orb_table_defaults(table, reader->settings);
    orb_migrate_defaults(reader, table, reader->settings);
    reader->list_room = (char *)reader->settings + aligned_size(table->size);
    reader->tie_count = 0;
    const uint32_t first = reader->shot ? reader->shot->track_count : 0;
    const size_t faults = reader->fault_count;
    if (read_and_check(reader, json, table, others, reader->settings, true) && reader->shot &&
        !reader->resumes) {
        orb_rehearse_keys(reader, table, first);
    }
    return reader->fault_count == faults && reader_goes_on(reader);
}
