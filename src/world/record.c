// A component's memory and settings, apart from any node.
#include "world/world.h"

#include "math/memory.h"
#include "reflect/lists.h"
#include "reflect/points.h"
#include "rigs/confiner.h"

#include <string.h>

static size_t rig_size(const orb_component_type *type) {
    return aligned_size(type->init ? type->size : type->settings()->size);
}

static size_t extras_size(uint32_t count) {
    return aligned_size(count * (sizeof(orb_target) + sizeof(orb_step_target)));
}

orb_target *orb_record_link(const orb_component_record *record, uint32_t link) {
    ORB_ASSERT(link <= record->extra_count);
    return link == 0 ? (orb_target *)&record->target
                     : (orb_target *)(record->rig + rig_size(record->type)) + (link - 1);
}

orb_step_target *orb_record_resolved(const orb_component_record *record) {
    ORB_ASSERT(record->extra_count != 0);
    return (orb_step_target *)(orb_record_link(record, record->extra_count) + 1);
}

uint32_t orb_field_target_count(const orb_field *field, const void *def) {
    bool holds_target = (field->flags & ORB_FLAG_TARGET) != 0;
    if (field->type == ORB_FIELD_STRUCT) {
        const orb_table *table = field->table();
        for (size_t i = 0; i < table->count; ++i) {
            holds_target = holds_target || (table->fields[i].flags & ORB_FLAG_TARGET);
        }
    }
    return holds_target ? orb_field_count(field, def) : 0;
}

uint32_t orb_record_field_link(const orb_component_record *record, const void *def,
                               const orb_field *field, uint32_t index) {
    if (index >= orb_field_target_count(field, def)) {
        return 0;
    }
    uint32_t link = 1 + index;
    for (const orb_field *before = record->type->settings()->fields; before != field; ++before) {
        link += orb_field_target_count(before, def);
    }
    return link;
}

static bool has_spare_lists(const orb_component_record *record) {
    return record->has_scenery || record->extra_count != 0;
}

static unsigned char *room_for_lists(orb_component_record *record) {
    return record->rig + rig_size(record->type) + extras_size(record->extra_count);
}

bool orb_record_use_spare_lists(orb_component_record *record, void *def) {
    if (has_spare_lists(record)) {
        unsigned char *room = room_for_lists(record);
        room += ((unsigned char *)record + record->size - room) / 2;
        if (record->role == orb_role_confiner) {
            orb_confiner_make_shapes(def, (orb_volume *)room);
        }
        orb_lists_copy(record->type->settings(), def, room);
    }
    return has_spare_lists(record);
}

// Copies the lists that `def` points to into the record, and points `def` at the copies. Nested
// lists, such as polygons' corners, may already be the record's own in another order, so they go
// through the spare copy.
static void adopt_lists(orb_component_record *record, void *def) {
    const orb_table *table = record->type->settings();
    for (const orb_field *field = table->fields; field < table_end(table); ++field) {
        if (orb_field_has_inner_lists(field) &&
            orb_field_at(field, def, 0) != room_for_lists(record)) {
            orb_record_use_spare_lists(record, def);
        }
    }
    orb_lists_copy(table, def, room_for_lists(record));
}

static void fill_in_axes(const orb_table *table, void *def, const orb_axes *axes) {
    for (const orb_field *field = table->fields; field < table_end(table); ++field) {
        if (field->type == ORB_FIELD_AXES) {
            memcpy(orb_field_at(field, def, 0), axes, sizeof *axes);
        } else if (field->type == ORB_FIELD_STRUCT && !(field->flags & ORB_FLAG_LIST)) {
            fill_in_axes(field->table(), orb_field_at(field, def, 0), axes);
        }
    }
}

// By name, since a shared shot library has its own copy of the core, and so of each type.
static orb_role role_of(const orb_component_type *type) {
    static const char *const names[] = {[orb_role_camera] = "camera",
                                        [orb_role_output] = "output",
                                        [orb_role_reference] = "reference",
                                        [orb_role_collision] = "collision",
                                        [orb_role_third_person] = "third-person",
                                        [orb_role_position_composer] = "position-composer",
                                        [orb_role_framing] = "framing",
                                        [orb_role_confiner] = "confiner",
                                        [orb_role_pixel_snap] = "pixel-snap",
                                        [orb_role_group] = "group",
                                        [orb_role_zone] = "zone",
                                        [orb_role_shake] = "shake"};
    for (size_t role = orb_role_camera; role < ORB_COUNT(names); ++role) {
        if (strcmp(type->name, names[role]) == 0) {
            return (orb_role)role;
        }
    }
    return orb_role_rig;
}

// Leaves the caller's settings, with the world's axes, at the start of the scratch memory.
static orb_status stage_settings(orb_world *world, const orb_component_type *type, orb_role role,
                                 const void *def, size_t def_size) {
    const orb_table *table = type->settings();
    ORB_ASSERT(2 * table->size <= world->scratch_size);
    if (def && def_size != table->size) {
        return ORB_ERROR_WRONG_TYPE;
    }
    if (def) {
        memmove(world->scratch, def, table->size);
    } else {
        orb_table_defaults(table, world->scratch);
    }
    fill_in_axes(table, world->scratch, &world->def.axes);
    // Settings from `_get_def` point to `shapes`. If the caller has then set `rooms`, those win.
    orb_confiner_def *confiner = world->scratch;
    if (role == orb_role_confiner && confiner->rooms) {
        confiner->shapes = NULL;
    }
    return ORB_OK;
}

orb_status orb_record_create(orb_world *world, const orb_component_type *type, const void *def,
                             size_t def_size, orb_component_record **record, orb_fault *fault) {
    const orb_table *table = type->settings();
    orb_status status = stage_settings(world, type, role_of(type), def, def_size);
    status = status == ORB_OK ? orb_table_check(table, world->scratch, fault) : status;
    if (status != ORB_OK) {
        return status;
    }
    void *settings = world->scratch;
    uint32_t extra_count = 0;
    size_t size = sizeof(orb_component_record) + rig_size(type);
    for (size_t i = 0; i < table->count; ++i) {
        extra_count += orb_field_target_count(&table->fields[i], settings);
    }
    const bool has_scenery = (orb_table_points(table) & orb_points_of_scenery) != 0;
    size += extras_size(extra_count) +
            orb_lists_size(table, settings) * (has_scenery || extra_count != 0 ? 2 : 1);
    orb_component_record *created =
        (uint32_t)size == size ? orb_allocate(&world->def.allocator, size, 1) : NULL;
    if (!created) {
        return ORB_ERROR_OUT_OF_MEMORY;
    }
    created->type = type;
    created->role = role_of(type);
    world->third_person_count += created->role == orb_role_third_person;
    created->has_scenery = has_scenery;
    created->size = (uint32_t)size;
    created->extra_count = extra_count;
    adopt_lists(created, settings);
    if (type->init) {
        status = type->init(created->rig, settings);
    } else {
        memcpy(created->rig, settings, table->size);
    }
    if (status != ORB_OK) {
        orb_record_release(world, created);
        return status;
    }
    *record = created;
    return ORB_OK;
}

void orb_record_release(orb_world *world, orb_component_record *record) {
    if (record) {
        world->third_person_count -= record->role == orb_role_third_person;
        orb_release(&world->def.allocator, record, record->size, 1);
    }
}

void orb_record_get_def(const orb_component_record *record, void *def) {
    rig_read_def(record->type, record->rig, def);
}

// The record has room for just the lists and extra targets that it was made with.
static orb_status check_fit(const orb_table *table, const void *current, const void *next,
                            orb_fault *fault) {
    const orb_field *resized = orb_lists_find_resized(table, current, next);
    for (const orb_field *field = table->fields; field < table_end(table) && !resized; ++field) {
        if ((field->flags & ORB_FLAG_LIST) &&
            orb_field_target_count(field, current) != orb_field_target_count(field, next)) {
            resized = field;
        }
    }
    return resized ? refuse_field(fault, ORB_ERROR_FIXED_FIELD, resized->name,
                                  "may change its length only by retuning")
                   : ORB_OK;
}

orb_status orb_record_change(orb_world *world, orb_component_record *record, const void *def,
                             size_t def_size, bool steady, orb_fault *fault) {
    const orb_component_type *type = record->type;
    const orb_table *table = type->settings();
    orb_status status = stage_settings(world, type, record->role, def, def_size);
    if (status != ORB_OK) {
        return status;
    }
    void *next = world->scratch;
    void *current = second_scratch(world);
    orb_record_get_def(record, current);
    status = check_fit(table, current, next, fault);
    // The boxes must fit where the shapes were, so none of those may have been a polygon.
    if (status == ORB_OK && record->role == orb_role_confiner &&
        orb_lists_size(table, current) != orb_lists_size(table, next)) {
        status = refuse_field(fault, ORB_ERROR_FIXED_FIELD, "points",
                              "may change its length only by retuning");
    }
    status = status == ORB_OK ? orb_table_check_owned_change(table, current, next, fault) : status;
    if (status != ORB_OK) {
        return status;
    }
    adopt_lists(record, next);
    if (!type->init) {
        memcpy(record->rig, next, table->size);
    }
    const orb_reference *reference = orb_record_reference(world, record);
    if (reference && !steady && record->extra_count != 0 && type->init && type->set) {
        return orb_framed_set(reference, record, current, next);
    }
    // A type may do without `set` only if it has no live field, and then nothing differs.
    return type->init && type->set ? type->set(record->rig, next, steady) : ORB_OK;
}

void orb_record_reset(orb_component_record *record) {
    if (record->type->reset) {
        record->type->reset(record->rig);
    }
}

void orb_record_copy_targets(orb_world *world, const orb_component_record *from,
                             orb_component_record *to) {
    const orb_table *table = to->type->settings();
    void *from_def = world->scratch;
    void *to_def = second_scratch(world);
    orb_record_get_def(from, from_def);
    orb_record_get_def(to, to_def);
    to->target = from->target;
    for (const orb_field *field = table->fields; field < table_end(table); ++field) {
        for (uint32_t i = 0;; ++i) {
            const uint32_t from_link = orb_record_field_link(from, from_def, field, i);
            const uint32_t to_link = orb_record_field_link(to, to_def, field, i);
            if (from_link == 0 || to_link == 0) {
                break;
            }
            *orb_record_link(to, to_link) = *orb_record_link(from, from_link);
        }
    }
}
