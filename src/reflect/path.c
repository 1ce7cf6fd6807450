#include "reflect/path.h"

#include <orbital/inspect.h>
#include <string.h>

// Adds "[12]" to the field, if that fits.
static void note_index(orb_refusal *refusal, uint32_t index) {
    char text[] = "[4294967295]";
    char *first = text + sizeof text - 2;
    do {
        *--first = (char)('0' + index % 10);
        index /= 10;
    } while (index != 0);
    *--first = '[';
    const size_t length = strlen(refusal->field);
    orb_copy_text(refusal->field + length, sizeof refusal->field - length, first);
}

orb_status orb_refusal_note(orb_refusal *refusal, orb_status status, orb_fault fault) {
    if (status == ORB_OK) {
        return status;
    }
    orb_copy_text(refusal->field, sizeof refusal->field, fault.field ? fault.field : "");
    if (fault.item != 0) {
        note_index(refusal, fault.item - 1);
    }
    refusal->cause = fault.cause ? fault.cause : orb_status_text(status);
    return status;
}

// The field whose name starts `*path`, which moves past it. Null if there is none.
static const orb_field *path_take_name(const orb_table *table, const char **path) {
    char name[128];
    const size_t length = strcspn(*path, ".[");
    if (!table || length >= sizeof name) {
        return NULL;
    }
    memcpy(name, *path, length);
    name[length] = '\0';
    *path += length;
    return orb_table_find(table, name);
}

// Moves past "[12]". False if that is not what comes next.
static bool path_take_index(const char **path, uint64_t *index) {
    const char *digit = *path + 1;
    for (*index = 0; *digit >= '0' && *digit <= '9'; ++digit) {
        *index = *index > UINT32_MAX ? *index : *index * 10 + (uint64_t)(*digit - '0');
    }
    const bool good = *digit == ']' && digit != *path + 1;
    *path = good ? digit + 1 : *path;
    return good;
}

// Returns why the path leads nowhere, or null.
static const char *path_walk(const orb_table *table, void *owner, const char *path,
                             orb_place *place) {
    static const char no_field[] = "names no field";
    for (;; ++path) {
        const orb_field *field = path_take_name(table, &path);
        const bool has_index = *path == '[';
        const bool is_list = field && (field->flags & ORB_FLAG_LIST);
        uint64_t index = 0;
        if (!field || (has_index && !(is_list && path_take_index(&path, &index)))) {
            return no_field;
        }
        if (has_index && index >= orb_field_count(field, owner)) {
            return "is past the end of its list";
        }
        if (!place->top) {
            place->top = field;
            place->top_index = (uint32_t)index;
        }
        place->field = field;
        place->owner = owner;
        place->value = is_list == has_index ? orb_field_at(field, owner, (uint32_t)index) : NULL;
        place->live = place->live || (field->flags & ORB_FLAG_LIVE);
        place->in_axes = place->in_axes || field->type == ORB_FIELD_AXES;
        if (*path != '.' || !place->value) {
            return *path == '\0' ? NULL : no_field;
        }
        table = orb_field_table(field);
        owner = place->value;
    }
}

orb_status orb_path_find(const orb_table *table, void *root, const char *path, orb_place *place,
                         orb_refusal *refusal) {
    *place = (orb_place){0};
    const char *cause = path_walk(table, root, path, place);
    return orb_refusal_note(refusal, cause ? ORB_ERROR_NOT_FOUND : ORB_OK,
                            (orb_fault){path, cause, 0});
}

orb_status orb_path_find_list(const orb_table *table, void *root, const char *path,
                              orb_place *place, orb_refusal *refusal) {
    const orb_status status = orb_path_find(table, root, path, place, refusal);
    return status == ORB_OK && place->value
               ? orb_refusal_note(refusal, ORB_ERROR_WRONG_TYPE, (orb_fault){path, "is no list", 0})
               : status;
}

orb_status orb_path_find_value(const orb_table *table, void *root, const char *path, size_t count,
                               orb_place *place, orb_refusal *refusal) {
    static const char *const wants[orb_most_numbers + 1] = {
        "has fields of its own; name one of them", "is one number", "is two numbers",
        "is three numbers", "is four numbers"};
    const orb_status status = orb_path_find(table, root, path, place, refusal);
    if (status != ORB_OK) {
        return status;
    }
    const size_t width = orb_field_width(place->field);
    if (place->value && width != 0 && width == count) {
        return ORB_OK;
    }
    return orb_refusal_note(
        refusal, place->value && width != 0 ? ORB_ERROR_WRONG_TYPE : ORB_ERROR_NOT_FOUND,
        (orb_fault){path, place->value ? wants[width] : "is a list; name an item, as in [0]", 0});
}

// Whether the field's C type can hold the number.
static orb_status path_check_fit(const orb_field *field, double number, orb_fault *fault) {
    const bool may_be_infinite = (field->flags & ORB_FLAG_LIMIT) && !field_is_whole(field);
    if (may_be_infinite ? double_is_nan(number) : !double_is_finite(number)) {
        return refuse_field(fault, ORB_ERROR_NOT_FINITE, NULL, "must be a finite number");
    }
    if (field->type == ORB_FIELD_BOOL && number != 0 && number != 1) {
        return refuse_field(fault, ORB_ERROR_OUT_OF_RANGE, NULL, "must be 0 or 1");
    }
    if (field_is_whole(field) && number != double_round(number)) {
        return refuse_field(fault, ORB_ERROR_OUT_OF_RANGE, NULL, "must be a whole number");
    }
    if (field->type == ORB_FIELD_UINT && number < 0) {
        return refuse_field(fault, ORB_ERROR_OUT_OF_RANGE, NULL, "must not be negative");
    }
    bool fits = field->type == ORB_FIELD_DOUBLE || !double_is_finite(number) ||
                fabs(number) <= (double)FLT_MAX;
    if (field_is_whole(field)) {
        fits = number >= INT32_MIN &&
               number <= (field->type == ORB_FIELD_UINT ? (double)UINT32_MAX : (double)INT32_MAX);
    }
    return fits ? ORB_OK : refuse_field(fault, ORB_ERROR_OUT_OF_RANGE, NULL, "is too large");
}

orb_status orb_path_accept(const orb_field *field, const char *path, const double *numbers,
                           orb_any_value *value, orb_refusal *refusal) {
    orb_fault fault = {0};
    orb_status status = ORB_OK;
    for (size_t i = 0; i < orb_field_width(field) && status == ORB_OK; ++i) {
        status = path_check_fit(field, numbers[i], &fault);
    }
    if (status == ORB_OK) {
        orb_field_write(field, value, numbers);
        status = orb_field_check(field, value, &fault);
    }
    return orb_refusal_note(refusal, status, (orb_fault){path, fault.cause, 0});
}
