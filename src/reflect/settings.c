#include "reflect/path.h"

#include "math/memory.h"

#include <orbital/settings.h>
#include <string.h>

// The memory of a list that the struct points to.
typedef struct settings_list {
    void *items;
    size_t capacity;
} settings_list;

// One allocation: this header, the struct, and a settings_list for each row of the table.
struct orb_settings {
    const orb_table *table;
    orb_allocator allocator;
    orb_refusal refusal;
    _Alignas(max_align_t) unsigned char data[];
};

static size_t settings_bytes(const orb_table *table) {
    return sizeof(orb_settings) + aligned_size(table->size) + table->count * sizeof(settings_list);
}

static settings_list *settings_lists(orb_settings *settings) {
    return (settings_list *)(settings->data + aligned_size(settings->table->size));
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
    const orb_table *table = settings->table;
    for (size_t i = 0; i < table->count; ++i) {
        const settings_list *list = &settings_lists(settings)[i];
        orb_release(&allocator, list->items, list->capacity, orb_field_size(&table->fields[i]));
    }
    orb_release(&allocator, settings, settings_bytes(table), 1);
}

void *orb_settings_data(orb_settings *settings) { return settings->data; }

orb_fault orb_settings_fault(const orb_settings *settings) {
    return refusal_fault(&settings->refusal);
}

// If `top` points to its list, makes that memory of our own, with room for `length` items.
static orb_status settings_own_list(orb_settings *settings, const orb_field *top, uint32_t length) {
    if (!field_is_pointer_list(top) || length == 0) {
        return ORB_OK;
    }
    settings_list *list = &settings_lists(settings)[top - settings->table->fields];
    const void *present = orb_field_at(top, settings->data, 0);
    const bool was_own = present == list->items;
    const size_t item_size = orb_field_size(top);
    void *items = orb_grow(&settings->allocator, list->items, &list->capacity, length, item_size);
    if (!items) {
        return orb_refusal_note(&settings->refusal, ORB_ERROR_OUT_OF_MEMORY,
                                (orb_fault){top->name, NULL});
    }
    const uint32_t count = orb_field_count(top, settings->data);
    if (!was_own && count != 0) {
        memcpy(items, present, (count < length ? count : length) * item_size);
    }
    list->items = items;
    memcpy(settings->data + top->offset, &items, sizeof items);
    return ORB_OK;
}

// Makes it safe to write at `place`, which may then be somewhere else.
static orb_status settings_own_place(orb_settings *settings, const char *path, orb_place *place) {
    const orb_status status =
        settings_own_list(settings, place->top, orb_field_count(place->top, settings->data));
    return status == ORB_OK
               ? orb_path_find(settings->table, settings->data, path, place, &settings->refusal)
               : status;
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
    status = status == ORB_OK ? settings_own_place(settings, path, &place) : status;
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
    if (field == place.top && field->capacity == 0) {
        status = settings_own_list(settings, field, length);
    } else if (length <= field->capacity) {
        status = settings_own_place(settings, path, &place);
    } else {
        status = orb_refusal_note(&settings->refusal, ORB_ERROR_FULL,
                                  (orb_fault){path, "cannot hold that many items"});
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
