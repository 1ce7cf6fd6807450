// Writes any struct through its table.
#include "shot/write/saver.h"

#include "director/state.h"
#include "math/memory.h"

#include <stdio.h>
#include <string.h>

const char *orb_saved_name(orb_saver *saver, orb_node node) {
    const char *name = orb_node_name(saver->world, node);
    if (name[0] != '\0') {
        return name;
    }
    unsigned long tries = 0;
    do {
        snprintf(saver->name, sizeof saver->name, tries == 0 ? "node %lu" : "node %lu.%lu",
                 (unsigned long)node.index, tries);
        ++tries;
    } while (orb_node_find(saver->world, saver->name, &(orb_node){0}) == ORB_OK);
    return saver->name;
}

// ---- Values ----

static bool loads_as(const orb_field *field, double degrees, double radians) {
    const double back = radians_from_degrees(degrees);
    return (field->type == ORB_FIELD_DOUBLE ? back : (double)(float)back) == radians;
}

// Degrees with the fewest decimals that load as the same radians. For a double there may be none,
// which is why rigs also save their yaw in their state, in radians.
static double typed_degrees(const orb_field *field, double radians) {
    const double degrees = degrees_from_radians(radians);
    if (double_is_finite(radians) && !double_is_finite(degrees)) {
        return radians < 0 ? -DBL_MAX : DBL_MAX;
    }
    double scale = 1;
    for (int decimals = 0; decimals <= DBL_DIG && radians != 0; ++decimals) {
        const double typed = double_round(degrees * scale) / scale;
        if (loads_as(field, typed, radians)) {
            return typed;
        }
        scale *= 10;
    }
    return degrees;
}

static bool is_in_degrees(const orb_saver *saver, const orb_field *field) {
    return !saver->in_state && field_is_angular(field);
}

static orb_value value_at(const orb_saver *saver, const orb_field *field, const void *place) {
    orb_value value = {{0}};
    orb_field_read(field, place, value.numbers);
    for (size_t i = 0; i < orb_field_width(field) && is_in_degrees(saver, field); ++i) {
        value.numbers[i] = typed_degrees(field, value.numbers[i]);
    }
    return value;
}

// `as_floats` is for numbers that were floats, and so need fewer digits.
static void put_numbers(orb_saver *saver, const char *key, const double *numbers, size_t width,
                        bool as_floats) {
    if (width > 1) {
        orb_json_open(saver->out, key, '[', orb_json_one_line);
        key = NULL;
    }
    for (size_t i = 0; i < width; ++i) {
        if (as_floats) {
            orb_json_put_float(saver->out, key, (float)numbers[i]);
        } else {
            orb_json_put_double(saver->out, key, numbers[i]);
        }
    }
    if (width > 1) {
        orb_json_close(saver->out);
    }
}

static void put_node(orb_saver *saver, const char *key, orb_node node) {
    if (orb_node_exists(saver->world, node)) {
        orb_json_put_string(saver->out, key, orb_saved_name(saver, node));
    } else {
        orb_json_put_raw(saver->out, key, "null");
    }
}

static void put_tie(orb_saver *saver, const char *key, const orb_value *value) {
    const double nowhere[3] = {0};
    const bool was_seen = memcmp(value->numbers, nowhere, sizeof nowhere) != 0;
    if (!was_seen && orb_node_exists(saver->world, value->node)) {
        put_node(saver, key, value->node);
        return;
    }
    orb_json_open(saver->out, key, '{', orb_json_one_line);
    put_node(saver, "node", value->node);
    if (was_seen) {
        put_numbers(saver, "at", value->numbers, ORB_COUNT(nowhere), true);
    }
    orb_json_close(saver->out);
}

static void put_camera_id(orb_saver *saver, const char *key, int32_t id) {
    const orb_node node = orb_node_at(saver->world, id);
    if (id == ORB_CAMERA_NONE || !is_null_node(node)) {
        put_node(saver, key, node);
    } else {
        orb_json_put_string(saver->out, key, id == ORB_CAMERA_ANY ? "any" : "");
    }
}

static void put_value(orb_saver *saver, const char *key, const orb_field *field,
                      const orb_value *value, bool from_memory) {
    const double first = value->numbers[0];
    if (value->kind == orb_value_nothing) {
        orb_json_put_raw(saver->out, key, "null");
    } else if (value->kind == orb_value_node) {
        put_tie(saver, key, value);
    } else if (value_is_angular(value)) {
        const orb_table *table =
            value->kind == orb_value_angles ? orb_angles_table() : orb_heading_table();
        orb_json_open(saver->out, key, '{', orb_json_one_line);
        for (size_t i = 0; i < table->count; ++i) {
            orb_json_put_double(saver->out, table->fields[i].name, value->numbers[i]);
        }
        orb_json_close(saver->out);
    } else if (field->type == ORB_FIELD_BOOL) {
        orb_json_put_raw(saver->out, key, first != 0 ? "true" : "false");
    } else if (field->type == ORB_FIELD_ENUM) {
        const char *name = orb_enum_name(field->choices(), (int32_t)first);
        orb_json_fail(saver->out, name ? ORB_OK : ORB_ERROR_OUT_OF_RANGE);
        orb_json_put_string(saver->out, key, name ? name : "");
    } else if (field->flags & ORB_FLAG_CAMERA_ID) {
        put_camera_id(saver, key, (int32_t)first);
    } else {
        put_numbers(saver, key, value->numbers, orb_field_width(field),
                    from_memory && field->type != ORB_FIELD_DOUBLE && !field_is_discrete(field) &&
                        !is_in_degrees(saver, field));
    }
}

void orb_save_value(orb_saver *saver, const char *key, const orb_field *field, const void *place) {
    const orb_value value = value_at(saver, field, place);
    put_value(saver, key, field, &value, true);
}

// ---- Keys ----

static bool is_own_track(const orb_saver *saver, const orb_key_track *track) {
    return track->component.index == saver->component.index &&
           track->component.generation == saver->component.generation;
}

// With `exactly` false, any track within the address's `top` will do.
static const orb_key_track *find_track(const orb_saver *saver, const orb_address *address,
                                       bool exactly) {
    for (const orb_key_track *track = saver->tracks.first; track != saver->tracks.end; ++track) {
        const orb_address *keyed = &track->address;
        if (keyed->top == address->top && is_own_track(saver, track) &&
            (!exactly || (keyed->index == address->index && keyed->offset == address->offset))) {
            return track;
        }
    }
    return NULL;
}

static bool same_when_stored(const orb_saver *saver, const orb_field *field, const orb_value *a,
                             const orb_value *b) {
    orb_stored_value stored[2];
    orb_value_store(field, a, true, &saver->setup.axes, &stored[0]);
    orb_value_store(field, b, true, &saver->setup.axes, &stored[1]);
    const bool same_kind =
        a->kind == b->kind || (value_is_angular(a) && b->kind == orb_value_numbers);
    const bool same_node =
        orb_node_equal(a->node, b->node) ||
        (!orb_node_exists(saver->world, a->node) && !orb_node_exists(saver->world, b->node));
    return same_kind && same_node && memcmp(&stored[0], &stored[1], orb_field_size(field)) == 0;
}

// Returns the value that the loader will start from.
static orb_value put_track(orb_saver *saver, const char *key, const orb_key_track *track,
                           const orb_value *now) {
    orb_json_open(saver->out, key, '{', orb_json_one_line);
    orb_json_open(saver->out, "keys", '[', 0);
    const orb_key *end = track->keys + track->count - track->added_after;
    for (const orb_key *item = track->keys + track->added_before; item < end; ++item) {
        orb_json_open(saver->out, NULL, '[', 0);
        orb_json_put_double(saver->out, NULL, item->time);
        put_value(saver, NULL, track->field, &item->value, false);
        if (item->curve != track->path.curve) {
            orb_save_value(saver, NULL, orb_key_path_table()->fields, &item->curve);
        }
        orb_json_close(saver->out);
    }
    orb_json_close(saver->out);
    if (track->path.curve != ORB_CURVE_LINEAR) {
        orb_json_put_string(saver->out, "curve",
                            orb_enum_name(orb_curve_enum(), (int32_t)track->path.curve));
    }
    if (path_is_smooth(&track->path)) {
        orb_json_put_string(saver->out, "interpolation",
                            track->path.interpolation == orb_keys_smooth ? "smooth" : "round");
    }
    if (track->path.look_ahead > 0) {
        orb_save_value(saver, "look_ahead", orb_table_find(orb_key_path_table(), "look_ahead"),
                       &track->path.look_ahead);
    }
    if (track->path.shape != ORB_BLEND_LINEAR) {
        const orb_table *table = orb_key_path_table();
        orb_save_value(saver, "shape", orb_table_find(table, "shape"), &track->path.shape);
        orb_save_value(saver, "pivot", orb_table_find(table, "pivot"), &track->path.pivot);
    }
    const orb_value keyed = orb_key_track_value(track, saver->shot->time, &saver->setup.axes);
    const bool agree = same_when_stored(saver, track->field, &keyed, now);
    if (!agree) {
        put_value(saver, "now", track->field, now, true);
    }
    orb_json_close(saver->out);
    return agree ? keyed : *now;
}

// ---- Targets ----

static bool is_point(const orb_target *target) {
    return target->kind == ORB_TARGET_POINT || target->kind == ORB_TARGET_POINTER;
}

// If the field is tied to a target, replaces `value` with that node or point.
static void follow_link(orb_saver *saver, const orb_target *target, orb_value *value) {
    if (target->kind == ORB_TARGET_NODE && !saver->drops_nodes) {
        value->kind = orb_value_node;
        value->node = target->node;
    } else if (is_point(target)) {
        const orb_vec3 *point = target->kind == ORB_TARGET_POINT ? &target->point : target->pointer;
        orb_json_fail(saver->out, vec3_is_finite(*point) ? ORB_OK : ORB_ERROR_NOT_FINITE);
        *value = value_at(saver, orb_target_row(), point);
    }
}

// For a target that has no point of its own in the settings. `track` may be null.
static void save_tie(orb_saver *saver, const char *key, orb_target target,
                     const orb_key_track *track) {
    orb_value value = {.kind = orb_value_nothing};
    follow_link(saver, &target, &value);
    if (track) {
        put_track(saver, key, track, &value);
    } else if (value.kind != orb_value_nothing) {
        put_value(saver, key, orb_target_row(), &value, true);
    }
}

void orb_save_own_target(orb_saver *saver) {
    save_tie(saver, "target", component_info(saver->world, saver->component).target,
             find_track(saver, &(orb_address){0}, true));
}

// ---- Structs and lists ----

// Where a walk through a struct has got to.
typedef struct save_walk {
    const void *root;
    uint32_t depth;
    orb_address address;
    const char *item; // of `address.top`, or null in a list that this points to
    bool in_form;     // a form such as a box, whose rows are written even at their defaults
} save_walk;

static void save_members(orb_saver *saver, const orb_table *table, const void *owner, void *loaded,
                         save_walk walk);

// A list's item has no key, and cannot be left out.
static void save_leaf(orb_saver *saver, const char *key, const orb_field *field, const void *place,
                      void *loaded, save_walk walk) {
    ORB_ASSERT(place != NULL);
    walk.address.offset = walk.item ? (size_t)((const char *)place - walk.item) : 0;
    const orb_key_track *track = walk.item ? find_track(saver, &walk.address, true) : NULL;
    const bool is_tied =
        saver->component.index != 0 && field_is_tied(field, walk.address.top, walk.depth);
    const bool is_required = walk.in_form && !(field->flags & ORB_FLAG_OPTIONAL);
    const bool differs = is_required || memcmp(place, loaded, orb_field_size(field)) != 0;
    if (key && !differs && !track && !is_tied) {
        return;
    }
    orb_value value = value_at(saver, field, place);
    const orb_target target = is_tied
                                  ? orb_component_link(saver->world, saver->component, walk.root,
                                                       walk.address.top, walk.address.index)
                                  : orb_target_nothing();
    if (is_tied && address_ties_points(&walk.address)) {
        save_tie(saver, key, target, track);
        return;
    }
    if (is_point(&target)) {
        orb_value point = {{0}};
        follow_link(saver, &target, &point);
        orb_json_open(saver->out, key, '{', orb_json_one_line);
        put_value(saver, "point", field, &point, true);
        key = "at";
    } else {
        follow_link(saver, &target, &value);
    }
    if (track) {
        value = put_track(saver, key, track, &value);
    } else if (!key || differs || target.kind != ORB_TARGET_NOTHING) {
        put_value(saver, key, field, &value, true);
    }
    if (is_point(&target)) {
        orb_json_close(saver->out);
    }
    orb_value_store(field, &value, !saver->in_state, &saver->setup.axes, loaded);
}

static void save_item(orb_saver *saver, const orb_field *field, const void *owner, uint32_t index,
                      void *loaded, save_walk walk) {
    const char *key = field->flags & ORB_FLAG_LIST ? NULL : field->name;
    const void *place = orb_field_at(field, owner, index);
    if (walk.depth == 0) {
        walk.address = (orb_address){field, index};
        walk.item = place;
    }
    if (field->type != ORB_FIELD_STRUCT) {
        save_leaf(saver, key, field, place, loaded, walk);
        return;
    }
    ++walk.depth;
    orb_json_open(saver->out, key, '{', orb_json_one_line | (key ? orb_json_unless_empty : 0));
    save_members(saver, field->table(), place, loaded, walk);
    orb_json_close(saver->out);
}

static bool list_needs_saving(const orb_saver *saver, const orb_field *field, const void *owner,
                              const void *loaded, const save_walk *walk) {
    const uint32_t count = orb_field_count(field, owner);
    if (count != orb_field_count(field, loaded) || count == 0) {
        return count != orb_field_count(field, loaded);
    }
    return orb_field_target_count(field, owner) != 0 ||
           find_track(saver, &(orb_address){walk->depth == 0 ? field : walk->address.top}, false) ||
           memcmp(orb_field_at(field, owner, 0), orb_field_at(field, loaded, 0),
                  count * orb_field_size(field)) != 0;
}

static void save_list(orb_saver *saver, const orb_field *field, const void *owner, void *loaded,
                      save_walk walk) {
    const orb_allocator *allocator = &saver->setup.allocator;
    const uint32_t count = orb_field_count(field, owner);
    void *spare = field->capacity == 0 ? orb_allocate(allocator, 1, orb_field_size(field)) : NULL;
    if (field->capacity == 0 && !spare) {
        orb_json_fail(saver->out, ORB_ERROR_OUT_OF_MEMORY);
        return;
    }
    orb_json_open(saver->out, field->name, '[', orb_json_one_line);
    walk.item = spare ? NULL : walk.item;
    for (uint32_t i = 0; i < count; ++i) {
        void *item = spare ? spare : orb_field_at(field, loaded, i);
        orb_item_defaults(field, item);
        save_item(saver, field, owner, i, item, walk);
    }
    orb_json_close(saver->out);
    memcpy((char *)loaded + field->count_offset, &count, sizeof count);
    if (spare) {
        memcpy((char *)loaded + field->offset, (const char *)owner + field->offset, sizeof(void *));
    }
    orb_release(allocator, spare, 1, orb_field_size(field));
}

static void save_members(orb_saver *saver, const orb_table *table, const void *owner, void *loaded,
                         save_walk walk) {
    walk.in_form = table_has_forms(table);
    const orb_table rows = walk.in_form ? orb_table_form_of(table, owner) : *table;
    for (const orb_field *field = rows.fields; field != table_end(&rows); ++field) {
        if (field->type == ORB_FIELD_AXES) {
            memcpy((char *)loaded + field->offset, (const char *)owner + field->offset,
                   field->flags & ORB_FLAG_LIST ? 0 : sizeof(orb_axes));
        } else if (!(field->flags & ORB_FLAG_LIST)) {
            save_item(saver, field, owner, 0, orb_field_at(field, loaded, 0), walk);
        } else if (list_needs_saving(saver, field, owner, loaded, &walk)) {
            save_list(saver, field, owner, loaded, walk);
        }
    }
}

void orb_save_fields(orb_saver *saver, const orb_table *table, const void *value, void *loaded) {
    // Refuse to save what would not load again.
    const orb_status status = orb_table_check(table, value, NULL);
    orb_json_fail(saver->out, status);
    if (status == ORB_OK) {
        save_members(saver, table, value, loaded, (save_walk){value});
    }
}
