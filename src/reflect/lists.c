#include "reflect/lists.h"

#include "math/memory.h"

#include <string.h>

bool orb_field_has_inner_lists(const orb_field *field) {
    const orb_table *item =
        field_is_pointer_list(field) && field->type == ORB_FIELD_STRUCT ? field->table() : NULL;
    for (size_t i = 0; item && i < item->count; ++i) {
        if (field_is_pointer_list(&item->fields[i])) {
            return true;
        }
    }
    return false;
}

// The number of items in the field, if they have lists of their own; otherwise 0.
static uint32_t lists_owner_count(const orb_field *field, const void *value) {
    return orb_field_has_inner_lists(field) && orb_field_at(field, value, 0)
               ? orb_field_count(field, value)
               : 0;
}

static size_t lists_bytes(const orb_field *field, const void *value) {
    return field_is_pointer_list(field) ? orb_field_count(field, value) * orb_field_size(field) : 0;
}

size_t orb_lists_size(const orb_table *table, const void *value) {
    size_t size = 0;
    for (const orb_field *field = table->fields; field != table_end(table); ++field) {
        size += aligned_size(lists_bytes(field, value));
        for (uint32_t i = 0, count = lists_owner_count(field, value); i < count; ++i) {
            size += orb_lists_size(field->table(), orb_field_at(field, value, i));
        }
    }
    return size;
}

unsigned char *orb_lists_copy(const orb_table *table, void *value, unsigned char *room) {
    for (const orb_field *field = table->fields; field != table_end(table); ++field) {
        const size_t size = lists_bytes(field, value);
        if (size == 0) {
            continue;
        }
        const void *items = orb_field_at(field, value, 0);
        if (items != room) {
            memmove(room, items, size);
        }
        memcpy((char *)value + field->offset, (const void *)&room, sizeof room);
        room += aligned_size(size);
        for (uint32_t i = 0, count = lists_owner_count(field, value); i < count; ++i) {
            room = orb_lists_copy(field->table(), orb_field_at(field, value, i), room);
        }
    }
    return room;
}

const orb_field *orb_lists_find_resized(const orb_table *table, const void *a, const void *b) {
    const orb_field *found = NULL;
    for (const orb_field *field = table->fields; field != table_end(table) && !found; ++field) {
        if (field_is_pointer_list(field) &&
            orb_field_count(field, a) != orb_field_count(field, b)) {
            return field;
        }
        for (uint32_t i = 0, count = lists_owner_count(field, b); i < count && !found; ++i) {
            found = orb_lists_find_resized(field->table(), orb_field_at(field, a, i),
                                           orb_field_at(field, b, i));
        }
    }
    return found;
}
