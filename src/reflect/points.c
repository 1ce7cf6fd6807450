#include "reflect/points.h"

#include <orbital/shift.h>
#include <string.h>

static unsigned kind_of_point(const orb_field *field) {
    if (field->flags & ORB_FLAG_TARGET) {
        return orb_points_of_targets;
    }
    return field->flags & ORB_FLAG_POINT ? orb_points_of_scenery : 0;
}

unsigned orb_table_points(const orb_table *table) {
    unsigned kinds = 0;
    for (size_t i = 0; i < table->count; ++i) {
        const orb_field *field = &table->fields[i];
        const unsigned own = field->type == ORB_FIELD_STRUCT ? orb_table_points(field->table())
                                                             : kind_of_point(field);
        kinds |= own != 0 && !(field->flags & ORB_FLAG_LIVE) ? own | orb_points_fixed : own;
    }
    return kinds;
}

// Returns whether all of them can be shifted, and shifts them if `moves`.
static bool walk_points(const orb_table *table, const void *value, unsigned kinds, orb_vec3 by,
                        bool moves) {
    // Only the active form's points move: a sphere's unused box corners must stay zero.
    const orb_table rows = table_has_forms(table) ? orb_table_form_of(table, value) : *table;
    bool fits = true;
    for (size_t i = 0; i < rows.count; ++i) {
        const orb_field *field = &rows.fields[i];
        const bool is_struct = field->type == ORB_FIELD_STRUCT;
        if (!(is_struct || (kind_of_point(field) & kinds)) ||
            (field_is_pointer_list(field) && !(kinds & orb_points_behind_pointers))) {
            continue;
        }
        for (uint32_t item = 0; item < orb_field_count(field, value); ++item) {
            void *place = orb_field_at(field, value, item);
            if (is_struct) {
                fits = walk_points(field->table(), place, kinds, by, moves) && fits;
                continue;
            }
            orb_vec3 *point = place;
            fits = fits && point_can_shift(*point, by);
            if (moves) {
                *point = vec3_add(*point, by);
            }
        }
    }
    return fits;
}

bool orb_points_can_shift(const orb_table *table, const void *value, unsigned kinds, orb_vec3 by) {
    return vec3_is_finite(by) && walk_points(table, value, kinds, by, false);
}

void orb_points_shift(const orb_table *table, void *value, unsigned kinds, orb_vec3 by) {
    walk_points(table, value, kinds, by, true);
}

orb_status orb_table_shift(const orb_table *table, void *value, orb_vec3 by) {
    if (!orb_points_can_shift(table, value, orb_points_all, by)) {
        return ORB_ERROR_NOT_FINITE;
    }
    orb_points_shift(table, value, orb_points_all, by);
    return ORB_OK;
}

void orb_table_copy_rows(const orb_table *table, void *to, const void *from) {
    for (size_t i = 0; i < table->count; ++i) {
        const orb_field *field = &table->fields[i];
        ORB_ASSERT(!field_is_pointer_list(field));
        const uint32_t count = orb_field_count(field, from);
        if (field->flags & ORB_FLAG_LIST) {
            memcpy((char *)to + field->count_offset, &count, sizeof count);
        }
        for (uint32_t item = 0; item < count; ++item) {
            void *place = orb_field_at(field, to, item);
            if (field->type == ORB_FIELD_STRUCT) {
                orb_table_copy_rows(field->table(), place, orb_field_at(field, from, item));
            } else {
                memcpy(place, orb_field_at(field, from, item), orb_field_size(field));
            }
        }
    }
}
