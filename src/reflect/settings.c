#include "reflect/path.h"

#include "math/memory.h"
#include "reflect/lists.h"

#include <orbital/settings.h>
#include <string.h>

// The memory of a list that the struct points to, or that an item of such a list does.
typedef struct settings_list {
    struct settings_list *next;
    size_t size; // of `items`
    _Alignas(max_align_t) unsigned char items[];
} settings_list;

struct orb_settings {
    const orb_table *table;
    orb_allocator allocator;
    orb_refusal refusal;
    settings_list *lists;
    _Alignas(max_align_t) unsigned char data[];
};

static size_t settings_bytes(const orb_table *table) {
    return sizeof(orb_settings) + aligned_size(table->size);
}

// Takes the list out of the chain.
static void settings_release(orb_settings *settings, settings_list **link) {
    settings_list *list = *link;
    *link = list->next;
    orb_release(&settings->allocator, list, sizeof *list + list->size, 1);
}

orb_status orb_settings_create(const orb_table *table, const orb_allocator *allocator,
                               orb_settings **settings) {
    if (!table) {
        return ORB_ERROR_NOT_FOUND;
    }
    orb_settings *created = orb_allocate(allocator, settings_bytes(table), 1);
    if (!created) {
        return ORB_ERROR_OUT_OF_MEMORY;
    }
    created->table = table;
    created->allocator = allocator ? *allocator : (orb_allocator){0};
    orb_table_defaults(table, created->data);
    *settings = created;
    return ORB_OK;
}

void orb_settings_destroy(orb_settings *settings) {
    if (!settings) {
        return;
    }
    const orb_allocator allocator = settings->allocator;
    while (settings->lists) {
        settings_release(settings, &settings->lists);
    }
    orb_release(&allocator, settings, settings_bytes(settings->table), 1);
}

void *orb_settings_data(orb_settings *settings) { return settings->data; }

orb_fault orb_settings_fault(const orb_settings *settings) {
    return refusal_fault(&settings->refusal);
}

// The link that points to the list at `items`, or the chain's null end if we do not own that list.
static settings_list **settings_find(orb_settings *settings, const void *items) {
    settings_list **link = &settings->lists;
    while (*link && (*link)->items != items) {
        link = &(*link)->next;
    }
    return link;
}

static bool settings_points_to(const orb_table *table, const void *owner, const void *items) {
    bool found = false;
    for (const orb_field *field = table->fields; field != table_end(table) && !found; ++field) {
        const void *first = field_is_pointer_list(field) ? orb_field_at(field, owner, 0) : NULL;
        const uint32_t count =
            first && orb_field_has_inner_lists(field) ? orb_field_count(field, owner) : 0;
        found = first == items;
        for (uint32_t i = 0; i < count && !found; ++i) {
            found = settings_points_to(field->table(), orb_field_at(field, owner, i), items);
        }
    }
    return found;
}

// Frees the lists that nothing points to any more. The caller may have overwritten the struct, or
// removed items that had lists.
static void settings_drop_unused(orb_settings *settings) {
    for (settings_list **link = &settings->lists; *link;) {
        if (settings_points_to(settings->table, settings->data, (*link)->items)) {
            link = &(*link)->next;
        } else {
            settings_release(settings, link);
        }
    }
}

// Copy on write: if the field is a pointer list, makes sure that we own its memory, and that it has
// room for `length` items.
static orb_status settings_own_list(orb_settings *settings, const orb_field *field, void *owner,
                                    uint32_t length) {
    if (!field_is_pointer_list(field) || length == 0) {
        return ORB_OK;
    }
    const void *present = orb_field_at(field, owner, 0);
    const settings_list *own = *settings_find(settings, present);
    const uint64_t size = (uint64_t)length * orb_field_size(field);
    if (own && own->size >= size) {
        return ORB_OK;
    }
    const uint64_t room = own && 2 * (uint64_t)own->size > size ? 2 * (uint64_t)own->size : size;
    settings_list *list = room < SIZE_MAX / 2
                              ? orb_allocate(&settings->allocator, sizeof *list + (size_t)room, 1)
                              : NULL;
    if (!list) {
        return orb_refusal_note(&settings->refusal, ORB_ERROR_OUT_OF_MEMORY,
                                (orb_fault){field->name, NULL, 0});
    }
    const uint32_t count = orb_field_count(field, owner);
    if (present) {
        memcpy(list->items, present, (count < length ? count : length) * orb_field_size(field));
    }
    list->next = settings->lists;
    list->size = (size_t)room;
    settings->lists = list;
    const void *items = list->items;
    memcpy((char *)owner + field->offset, (const void *)&items, sizeof items);
    // A shorter copy needs its count now, or settings_drop_unused would read past its end.
    const uint32_t kept = count < length ? count : length;
    memcpy((char *)owner + field->count_offset, &kept, sizeof kept);
    settings_drop_unused(settings);
    return ORB_OK;
}

// Makes it safe to write at `place`, and updates `place` if copying a list moved it. If its field
// is a list, that gets room for `length` items.
static orb_status settings_own_place(orb_settings *settings, const char *path, orb_place *place,
                                     uint32_t length) {
    orb_status status = ORB_OK;
    if (place->field != place->top) {
        status = settings_own_list(settings, place->top, settings->data,
                                   orb_field_count(place->top, settings->data));
        orb_path_find(settings->table, settings->data, path, place, &settings->refusal);
    }
    status =
        status == ORB_OK ? settings_own_list(settings, place->field, place->owner, length) : status;
    orb_path_find(settings->table, settings->data, path, place, &settings->refusal);
    return status;
}

orb_status orb_settings_get_field(orb_settings *settings, const char *path, double *numbers,
                                  size_t count) {
    orb_place place;
    const orb_status status = orb_path_find_value(settings->table, settings->data, path, count,
                                                  &place, &settings->refusal);
    if (status == ORB_OK) {
        orb_field_read(place.field, place.value, numbers);
    }
    return status;
}

orb_status orb_settings_set_field(orb_settings *settings, const char *path, const double *numbers,
                                  size_t count) {
    orb_refusal *refusal = &settings->refusal;
    orb_place place;
    orb_any_value value;
    orb_status status =
        orb_path_find_value(settings->table, settings->data, path, count, &place, refusal);
    status =
        status == ORB_OK ? orb_path_accept(place.field, path, numbers, &value, refusal) : status;
    status = status == ORB_OK ? settings_own_place(settings, path, &place,
                                                   orb_field_count(place.field, place.owner))
                              : status;
    if (status == ORB_OK) {
        memcpy(place.value, &value, orb_field_size(place.field));
    }
    return status;
}

orb_status orb_settings_get_length(orb_settings *settings, const char *path, uint32_t *length) {
    orb_place place;
    const orb_status status =
        orb_path_find_list(settings->table, settings->data, path, &place, &settings->refusal);
    if (status == ORB_OK) {
        *length = orb_field_count(place.field, place.owner);
    }
    return status;
}

orb_status orb_settings_set_length(orb_settings *settings, const char *path, uint32_t length) {
    orb_place place;
    orb_status status =
        orb_path_find_list(settings->table, settings->data, path, &place, &settings->refusal);
    if (status != ORB_OK) {
        return status;
    }
    const orb_field *field = place.field;
    if (field->capacity == 0 || length <= field->capacity) {
        status = settings_own_place(settings, path, &place, length);
    } else {
        status = orb_refusal_note(&settings->refusal, ORB_ERROR_FULL,
                                  (orb_fault){path, "cannot hold that many items", 0});
    }
    if (status != ORB_OK) {
        return status;
    }
    for (uint32_t i = orb_field_count(field, place.owner); i < length; ++i) {
        orb_item_defaults(field, orb_field_at(field, place.owner, i));
    }
    memcpy((char *)place.owner + field->count_offset, &length, sizeof length);
    return ORB_OK;
}

orb_status orb_settings_check(orb_settings *settings, const orb_settings *running) {
    const orb_table *table = settings->table;
    orb_fault fault = {0};
    orb_status status = ORB_ERROR_WRONG_TYPE;
    if (!running || strcmp(running->table->name, table->name) == 0) {
        status = orb_table_check(table, settings->data, &fault);
    }
    if (running && status == ORB_OK) {
        status = orb_table_check_change(table, running->data, settings->data, &fault);
    }
    return orb_refusal_note(&settings->refusal, status, fault);
}
